//! Each player's chance of winning, if all play on for expected score. [`Analyzer::standings`] sets each card's
//! distribution against those of the others.

use std::collections::BTreeSet;

use super::distribution::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::payoff;
use crate::game::Card;
use crate::rules::State;
use crate::solver::{Accuracy, if_it_fits};
use crate::text::Result;

/// The opening book takes about as long as so many forward passes from the empty card.
const PASSES_IN_A_BOOK: f64 = 2.5;

/// One card's place in the standings.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct WinChance {
    pub(crate) total: u32,
    pub(crate) expected_final: f64,
    /// A tie among k counts as 1/k, so the chances add up to 1.
    pub(crate) chance: f64,
}

impl Analyzer {
    /// The final scores of each card. A forward pass finds those of one card, unless there are so many early cards that
    /// one book for all of them is quicker.
    fn all_final_scores(&self, cards: &[Card], accuracy: Accuracy) -> Result<Vec<Distribution>> {
        let states: BTreeSet<State> = cards.iter().map(Card::state).collect();
        // Each filled box halves the time of a pass.
        let passes = states.iter().fold(0.0, |sum, state| sum + 1.0 / f64::from(1 << state.row.filled.len()));
        if passes > PASSES_IN_A_BOOK
            && let Some(all) = if_it_fits(cards.iter().map(|card| self.final_scores_by_book(card)).collect())?
        {
            return Ok(all);
        }
        cards.iter().map(|card| Ok(self.forecast(card.state(), accuracy)?.final_scores(card.checked_total()))).collect()
    }

    /// The cards are between turns, and their totals are known.
    pub(crate) fn standings(&self, cards: &[Card], accuracy: Accuracy) -> Result<Vec<WinChance>> {
        let all = self.all_final_scores(cards, accuracy)?;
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

/// The chances of winning that a game shows.
pub(crate) enum ShownChances {
    /// One for each card.
    Now(Vec<WinChance>),
    /// They will fit in memory by this turn.
    ByTurn(usize),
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
