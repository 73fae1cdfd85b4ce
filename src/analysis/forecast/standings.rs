//! Each player's chance of winning, if all play on for expected score. [`Analyzer::standings`] sets each card's
//! distribution against those of the others.

use std::collections::BTreeSet;

use super::distribution::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::payoff;
use crate::game::Card;
use crate::rules::State;
use crate::solver::{Accuracy, Book, BookKind};
use crate::text::Result;

/// The time to build the opening book, divided by that of a forward pass from the empty card.
const BOOK_TIME_IN_PASSES: f64 = 2.5;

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
    /// the opening book is quicker, and there is room for it.
    fn all_final_scores(&self, cards: &[Card], accuracy: Accuracy) -> Result<Vec<Distribution>> {
        let is_early = |state: &State| state.row.filled.len() < Book::OPENING_TURNS;
        let early: BTreeSet<State> = cards.iter().map(Card::state).filter(is_early).collect();
        // Each filled box halves the time of a pass.
        let passes = early.iter().fold(0.0, |sum, state| sum + 1.0 / f64::from(1 << state.row.filled.len()));
        let final_scores = |card: &Card| {
            let state = card.state();
            if passes > BOOK_TIME_IN_PASSES
                && is_early(&state)
                && let Some(book) = self.opening_book(BookKind::distributions_for(state), state, 0)?
            {
                return Ok(Distribution::new(book.at(state)).shifted(card.checked_total()));
            }
            Ok(self.forecast(state, accuracy)?.final_scores(card.checked_total()))
        };
        cards.iter().map(final_scores).collect()
    }

    /// The cards are between turns, and their totals are known.
    pub(crate) fn standings(&self, cards: &[Card], accuracy: Accuracy) -> Result<Vec<WinChance>> {
        let all = self.all_final_scores(cards, accuracy)?;
        let of_card = |(seat, card): (usize, &Card)| {
            let payoff = payoff::against(&[&all[..seat], &all[seat + 1..]].concat(), None);
            let chance = all[seat].iter().fold(0.0, |sum, (total, chance)| sum + chance * payoff.at(total as i32));
            Ok(WinChance {
                total: card.checked_total(),
                expected_final: self.expected_final(card)?,
                chance: chance.min(1.0),
            })
        };
        cards.iter().enumerate().map(of_card).collect()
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
    /// `None` if it would need a long solve.
    pub(crate) expected_final: Option<f64>,
}
