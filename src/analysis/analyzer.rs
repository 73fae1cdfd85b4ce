//! A rule set and its table, with the cache and the limits that longer questions need.

use std::sync::Arc;

use crate::analysis::Table;
use crate::analysis::forecast::books::Shelf;
use crate::game::Card;
use crate::rules::Rules;
use crate::solver::{Values, Work};
use crate::store::Cache;

#[derive(Clone)]
pub(crate) struct Analyzer {
    /// They play as the table's do, and may have other names.
    pub(crate) rules: Rules,
    pub(crate) table: Arc<Table>,
    pub(crate) cache: Cache,
    /// Whether what is solved for one card goes in the cache. The cards of a review never come up again.
    pub(crate) caches_each_card: bool,
    /// Whether it will be asked just one question, so that to keep a book's later layers is waste.
    pub(crate) is_one_shot: bool,
    pub(crate) shelf: Arc<Shelf>,
    pub(crate) work: Work,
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
