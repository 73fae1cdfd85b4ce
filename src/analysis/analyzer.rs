//! [`Analyzer`] is a rule set and its table, with the cache and the limits that longer questions need. The engine makes
//! one for each question. Each feature in this folder adds its entry points to it as methods, in its own file.

use std::sync::Arc;

use super::{Advice, Distribution, RankBy, Table};
use crate::game::{Card, MOST_PLAYERS, Position};
use crate::rules::{Rules, RulesKey, State};
use crate::solver::{Accuracy, Block, Book, BookKind, Extent, Forecast, SolvedTurn, StateAndTotal, Values, Work};
use crate::store::{Cache, MemoryCache};
use crate::text::Result;

#[derive(Clone)]
pub(crate) struct Analyzer {
    /// They play the same as the table's rules, but may have other names.
    pub(crate) rules: Rules,
    pub(crate) table: Arc<Table>,
    pub(crate) cache: Cache,
    /// Whether what is solved for one card goes in the cache. The cards of a review never come up again.
    pub(crate) caches_each_card: bool,
    /// Whether only one question will be asked, so that a book's later layers are not worth keeping.
    pub(crate) is_one_shot: bool,
    pub(crate) recent: Arc<RecentForecasts>,
    pub(crate) work: Work,
}

/// The forecasts that were used last. An engine shares them among its questions.
pub(crate) struct RecentForecasts {
    /// The key is what the book was made for: a state, and a number of turns after it.
    pub(super) books: MemoryCache<(RulesKey, BookKind, State, usize), Arc<Book>>,
    /// Each turn of a game needs the forecast of every player's card, and only one of them is new.
    pub(super) forecasts: MemoryCache<(RulesKey, State, Accuracy), Arc<Forecast>>,
    /// The same for the distributions that are read from books, which may not all fit.
    pub(super) distributions: MemoryCache<(RulesKey, State), Distribution>,
}

impl Default for RecentForecasts {
    fn default() -> Self {
        Self {
            books: MemoryCache::weighted(64 << 20, |book| book.bytes()),
            forecasts: MemoryCache::new(2 * MOST_PLAYERS as u64),
            distributions: MemoryCache::new(2 * MOST_PLAYERS as u64),
        }
    }
}

impl Analyzer {
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Values that cover a state's turn.
    pub(crate) fn turn_values(&self, state: State) -> Result<Arc<Values>> {
        self.table.values(state, Extent::Turn, &self.work)
    }

    /// Values that cover the rest of the game from a state.
    pub(crate) fn game_values(&self, state: State) -> Result<Arc<Values>> {
        self.table.values(state, Extent::Game, &self.work)
    }

    /// The expected final score of a card whose total is known.
    pub(crate) fn expected_final(&self, card: &Card) -> Result<f64> {
        let remaining = if card.is_finished() { 0.0 } else { self.table.value(card.state(), &self.work)? };
        Ok(f64::from(card.checked_total()) + remaining)
    }

    /// The `wanted` best moves.
    pub(crate) fn rank_moves(&self, position: &Position, by: RankBy, wanted: usize) -> Result<Advice> {
        self.table.rank_moves(position, by, wanted, &self.work)
    }

    /// Calls `ask` with the card's turn, solved for expected score in its first lane.
    pub(crate) fn with_turn<R>(&self, card: &Card, ask: impl FnOnce(&SolvedTurn) -> R) -> Result<R> {
        let values = self.turn_values(card.state())?;
        Ok(self.table.with_spare_turn(|turn| {
            values.solve_turn(turn, &Block::of(card.state()));
            ask(turn)
        }))
    }

    /// A copy that refuses any long solve of a large game. It is for the figures that nobody has asked for.
    pub(crate) fn without_waiting(&self) -> Self {
        Self { work: Work { may_wait: false, ..self.work.clone() }, ..self.clone() }
    }
}

impl StateAndTotal {
    /// The card's total must be known.
    pub(crate) fn of(card: &Card) -> Self {
        Self { state: card.state(), total: card.checked_total() }
    }
}
