//! A table, with the cache and the limits that longer questions need.

use xxhash_rust::xxh3::xxh3_128;

use super::Table;
use crate::rules::{Rules, State};
use crate::solver::{Values, Work};
use crate::store::Cache;

pub(crate) struct Analyst {
    pub(crate) table: Table,
    pub(crate) cache: Cache,
    pub(crate) work: Work,
}

impl Analyst {
    pub(crate) fn rules(&self) -> &Rules {
        self.table.rules()
    }

    pub(crate) fn values(&self) -> &Values {
        &self.table.values
    }

    /// The cache key of something that depends on the rules, these states and these numbers alone.
    pub(super) fn key(&self, states: &[State], numbers: impl IntoIterator<Item = f64>) -> u128 {
        let mut bytes = self.rules().key().to_le_bytes().to_vec();
        bytes.push(states.len() as u8);
        for state in states {
            bytes.extend(state.row.filled.0.to_le_bytes().into_iter().chain([state.row.yahtzee.into(), state.upper]));
        }
        bytes.extend(numbers.into_iter().flat_map(f64::to_le_bytes));
        xxh3_128(&bytes)
    }
}
