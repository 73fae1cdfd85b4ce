//! The keys that state what to play for: a target, opponents or this turn's points. [`GoalRequest::check`] returns the
//! `Goal`, if there is one.

use super::request;
use crate::game::{Card, Goal, Opponents};
use crate::text::{Key, Result, refuse};

request! {
    /// What to play for. With no key it is the highest expected score.
    #[command(next_help_heading = "Your goal (default: the highest expected score)")]
    struct GoalRequest {
        /// Play for a final total of at least N
        #[arg(long, value_name = "N")]
        target: Option<u32>,
        /// Play to beat an opponent with this card; once for each opponent
        #[arg(long, value_name = "CARD")]
        against: Vec<String>,
        /// Play to beat an opponent who finished with N; once for each
        #[arg(long, value_name = "N")]
        against_score: Vec<u32>,
        /// Play to top N unseen opponents, as in an app's tournament
        #[arg(long, value_name = "N")]
        field: Option<u32>,
        // It changes nothing without a goal, so a caller may always give it.
        /// Answer a goal at once: play this turn for it, and the later ones for score
        #[arg(long)]
        quick: bool,
        /// Play for the most points in this turn alone
        #[arg(long)]
        this_turn: bool,
    }
}

impl GoalRequest {
    /// `None` if the moves are ranked by points, of the game or of this turn.
    pub(crate) fn check(&self, card: &Card) -> Result<Option<Goal>> {
        let has_opponents = !self.against.is_empty() || !self.against_score.is_empty() || self.field.is_some();
        let goal = match (self.target, has_opponents) {
            (None, false) => return Ok(None),
            _ if self.this_turn => refuse!(
                Usage at Key("this_turn");
                Key("this_turn"), " does not mix with a target or opponents; play for one or the other"
            ),
            (Some(target), true) => refuse!(
                Usage at Key("target");
                Key("target").number(target), " does not mix with opponents; play for one or the other"
            ),
            (Some(target), false) => Goal::target(target)?,
            (None, true) => Goal::against(self.opponents(card)?)?,
        };
        card.known_total("a goal")?;
        Ok(Some(goal.quick_if(self.quick)))
    }

    fn opponents(&self, card: &Card) -> Result<Opponents> {
        if self.field == Some(0) {
            refuse!(Usage at Key("field"); Key("field").number(0), " has nobody to beat; use 1 to 1,000,000");
        }
        if let Some(score) = self.against.iter().find_map(|text| text.parse::<u32>().ok()) {
            let remedy = Key("against_score").number(score);
            refuse!(Usage at Key("against"); Key("against"), " takes a card; for a finished game, use ", remedy);
        }
        let known =
            Opponents { scores: self.against_score.clone(), field: self.field.unwrap_or(0), ..Opponents::default() };
        known.check_count(self.against.len())?;
        let read = |(number, text): (u32, &String)| {
            Card::parse(card.rules(), text)
                .map_err(|error| error.within(format!("opponent {number}")).at(Key("against")))
        };
        Ok(Opponents { cards: (1..).zip(&self.against).map(read).collect::<Result<_>>()?, ..known })
    }
}
