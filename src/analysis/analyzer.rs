//! [`Analyzer`] is a rule set and its table, with the cache and the limits that longer questions need. The engine makes
//! one for each question. Each feature in this folder adds its entry points to it as methods, in its own file.

use std::sync::Arc;

use super::{Distribution, Table};
use crate::game::{Card, MOST_PLAYERS};
use crate::rules::{Rules, RulesKey, State};
use crate::solver::{Accuracy, Book, BookKind, Forecast, StateAndTotal, Values, Work};
use crate::store::{Cache, MemoryCache};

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

    pub(crate) fn values(&self) -> &Values {
        &self.table.values
    }

    /// The expected final score of a card whose total is known.
    pub(crate) fn expected_final(&self, card: &Card) -> f64 {
        f64::from(card.checked_total()) + self.values().at(card.state())
    }
}

impl StateAndTotal {
    /// The card's total must be known.
    pub(crate) fn of(card: &Card) -> Self {
        Self { state: card.state(), total: card.checked_total() }
    }
}
