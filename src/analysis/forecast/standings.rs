//! Each player's chance of winning, if all play on for expected score. [`Analyzer::standings`] sets each card's
//! distribution against those of the others.

use super::distribution::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::payoff;
use crate::game::Card;
use crate::text::Result;

/// One card's place in the standings.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct WinChance {
    pub(crate) total: u32,
    pub(crate) expected_final: f64,
    /// A tie among k counts as 1/k, so the chances add up to 1.
    pub(crate) chance: f64,
}

impl Analyzer {
    /// The cards are between turns, and their totals are known.
    pub(crate) fn standings(&self, cards: &[Card]) -> Result<Vec<WinChance>> {
        let all: Vec<Distribution> = cards.iter().map(|card| self.final_scores_by_book(card)).collect::<Result<_>>()?;
        let of_card = |(seat, card): (usize, &Card)| {
            let payoff = payoff::against(&[&all[..seat], &all[seat + 1..]].concat(), None);
            let chance = all[seat].iter().fold(0.0, |sum, (total, chance)| sum + chance * payoff.at(total as i32));
            WinChance {
                total: card.checked_total(),
                expected_final: self.expected_final(card),
                chance: chance.min(1.0),
            }
        };
        Ok(cards.iter().enumerate().map(of_card).collect())
    }
}

/// The players of a game, with their cards as they stood when the turn began. It holds only what is known at once, so
/// it can be shown while the chances are computed.
#[derive(Clone)]
pub(crate) struct Scoreboard {
    /// The round that has just ended, or `None` if the user asked for the standings.
    pub(crate) rounds: Option<u32>,
    pub(crate) players: Vec<ScoreboardRow>,
}

#[derive(Clone)]
pub(crate) struct ScoreboardRow {
    pub(crate) name: String,
    pub(crate) card: Card,
    pub(crate) expected_final: f64,
}
