//! The states that any page plays alike. It minds the upper subtotal only in the last upper box.

use std::ops::Range;

use super::definition::{Fact, dice_to_win};
use crate::rules::{Boxes, Rules, State};
use crate::solver::StateSpace;

/// Neighbouring states of one row.
pub(super) struct Spot {
    /// The first, and its place in the row.
    pub state: State,
    pub place: usize,
    pub numbers: Range<usize>,
    pub to_win: u8,
    /// The boxes that may be written.
    pub open: Boxes,
    /// The facts that hold, one bit for each: with one roll left, and with more.
    pub facts: [u64; 2],
}

impl Spot {
    /// Each comes before those that it leads to. A full card has none.
    pub fn all(rules: &Rules, space: &StateSpace, facts: &[Fact]) -> Vec<Self> {
        let mut all = Vec::new();
        for &row in (0..space.turns()).flat_map(|layer| space.rows(layer)) {
            let bits = |left| facts.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(it.holds(rules, row, left)));
            let open = rules.writable(row);
            let facts = [1, 2].map(bits);
            let to_win = |&upper: &u8| dice_to_win(rules, State { row, upper });
            for subtotals in space.subtotals(row).chunk_by(|a, b| to_win(a) == to_win(b)) {
                let state = State { row, upper: subtotals[0] };
                let first = space.number(state);
                let place = space.offset_in_row(state);
                all.push(Self {
                    state,
                    place,
                    numbers: first..first + subtotals.len(),
                    to_win: to_win(&subtotals[0]),
                    open,
                    facts,
                });
            }
        }
        all
    }

    pub fn facts(&self, left: u8) -> u64 {
        self.facts[usize::from(left > 1)]
    }
}
