//! A *book* holds a forecast for each state: what play for expected score leads to from there. A forecast is the
//! state's [`BoxMeans`] and, in a book of distributions, the chances of 0, 1, 2... points still to come, up to the most
//! that the row allows. [`sweep`] computes the rows in a buffer that [`ring`] lays out, and `analysis::forecast`
//! decides which rows to keep and to cache.
//!
//! ```text
//! a row:  the box means of each state | gap | the distribution of a state | gap | that of the next | gap ...
//! ```
//!
//! A gap is a run of zeros. A book of box means has neither distributions nor gaps. A state's forecast has the same
//! bits in every book, whichever card that was solved from.

pub(super) mod box_means;
pub(super) mod ring;
pub(super) mod sweep;

use std::ops::Range;

use fearless_simd::dispatch;

use super::lattice::{LANES, Lanes};
use super::space::{Block, StateSpace, most_remaining};
use super::turn::SolvedTurn;
use super::turn::outcomes::{Outcome, TurnOutcomes};
use super::work::bytes_of;
use crate::rules::{Row, Rules, State};
use box_means::{BoxMeans, BoxMeansAccumulator};
use sweep::GAP;

/// Each kind includes the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) enum BookKind {
    BoxMeans,
    Distributions,
}

pub(crate) struct Book {
    pub(crate) rules: Rules,
    pub(crate) kind: BookKind,
    pub(crate) space: StateSpace,
    /// For each row of the space.
    pub(super) shapes: Vec<RowShape>,
    /// Empty for a row that is not held.
    pub(crate) rows: Vec<Vec<f64>>,
}

/// The layout of one row.
#[derive(Clone, Copy)]
pub(super) struct RowShape {
    pub states: usize,
    /// How many numbers a state has for its box means.
    pub means: usize,
    /// How many it has for its distribution, with the gap after it.
    pub distribution: usize,
}

/// The numbers of one state.
#[derive(Clone, Copy)]
pub(super) struct StateNumbers<'a> {
    pub means: &'a [f64],
    /// With the gap on either side, or else empty.
    pub distribution: &'a [f64],
}

/// A row of the layer that is some turns after a card.
pub(crate) struct LayerRow {
    pub(crate) number: usize,
    /// Whether the card can lead to it, as far as the filled boxes tell.
    pub(crate) is_reachable: bool,
}

/// A row of a stored layer. The rows that are not wanted are skipped when the layer is read.
#[derive(Clone, Copy)]
pub(crate) struct StoredRow {
    pub(crate) length: usize,
    pub(crate) is_wanted: bool,
}

impl RowShape {
    /// Where the first state's distribution begins.
    #[inline(always)]
    pub fn distributions_start(self) -> usize {
        self.states * self.means + self.distribution.min(GAP)
    }

    pub fn length(self) -> usize {
        self.distributions_start() + self.states * self.distribution
    }

    #[inline(always)]
    pub fn state(self, row: &[f64], offset: usize) -> StateNumbers<'_> {
        let start = self.states * self.means + offset * self.distribution;
        let distribution = &row[start..][..self.distribution.min(GAP) + self.distribution];
        StateNumbers { means: &row[offset * self.means..][..self.means], distribution }
    }
}

impl<'a> StateNumbers<'a> {
    pub fn without_gaps(self) -> &'a [f64] {
        &self.distribution[GAP..self.distribution.len() - GAP]
    }
}

impl Book {
    /// The *opening book* is the first layers from the empty card. It is built when a card with fewer filled boxes than
    /// this needs it, since a sweep from that card alone would take a quarter of the time or more.
    pub(crate) const OPENING_TURNS: usize = 3;

    /// Whether a state's distribution is taken from a book, and not from a forward pass. The state alone decides, so
    /// that the last digits are the same whatever is cached.
    pub(crate) fn is_opening(state: State) -> bool {
        state.row.filled.len() <= Self::OPENING_TURNS
    }

    /// A book that holds no row yet.
    pub(crate) fn new(rules: &Rules, kind: BookKind, root: State) -> Self {
        let space = StateSpace::new(rules, root);
        let distribution =
            |row| (most_remaining(rules, State { row, upper: 0 }) as usize + 1).next_multiple_of(LANES) + GAP;
        let shape = |&row: &Row| RowShape {
            states: space.subtotals(row).len(),
            means: box_means::width(rules.open(row)),
            distribution: if kind == BookKind::Distributions { distribution(row) } else { 0 },
        };
        let shapes: Vec<_> = space.all_rows().iter().map(shape).collect();
        Self { rules: rules.clone(), kind, rows: vec![Vec::new(); shapes.len()], space, shapes }
    }

    /// How many numbers these rows have, held or not.
    pub(crate) fn length(&self, rows: Range<usize>) -> u64 {
        self.shapes[rows].iter().map(|shape| shape.length() as u64).sum()
    }

    /// The bytes that it holds. Each row also takes a few dozen bytes of index, in the book and in its space.
    pub(crate) fn bytes(&self) -> u64 {
        self.rows.iter().map(|row| size_of_val(&row[..]) as u64 + 80).sum::<u64>()
            + bytes_of::<u64>(3 << self.rules.boxes().len())
    }

    /// The bytes of so many of the first layers.
    pub(crate) fn layer_bytes(&self, layers: usize) -> u64 {
        bytes_of::<f64>(self.length(0..self.space.row_numbers(layers - 1).end))
    }

    /// How many of the first layers fit in so many bytes.
    pub(crate) fn layers_within(&self, bytes: u64) -> usize {
        (1..=self.space.turns() + 1).take_while(|&layers| self.layer_bytes(layers) <= bytes).count()
    }

    /// The rows of the layer that is so many turns after `from`.
    pub(crate) fn rows_after(&self, from: Row, turns: usize) -> impl Iterator<Item = LayerRow> + use<'_> {
        self.space.row_numbers(self.space.layer_of(from) + turns).map(move |number| LayerRow {
            number,
            is_reachable: from.filled.without(self.space.all_rows()[number].filled).is_empty(),
        })
    }

    /// Whether it holds every state that can follow this one so many turns later.
    pub(crate) fn covers(&self, state: State, turns: usize) -> bool {
        let is_held = |row: LayerRow| !row.is_reachable || !self.rows[row.number].is_empty();
        self.space.has(state) && self.rows_after(state.row, turns).all(is_held)
    }

    /// Loads the rows that `from` can reach in so many turns. `read` is given the rows of the stored layer, and returns
    /// the numbers of each, which are empty if it is not wanted.
    pub(crate) fn restore(
        &mut self,
        from: Row,
        turns: usize,
        read: impl FnOnce(&[StoredRow]) -> Option<Vec<Vec<f64>>>,
    ) -> Option<()> {
        let rows: Vec<_> = self.rows_after(from, turns).collect();
        let stored =
            |row: &LayerRow| StoredRow { length: self.shapes[row.number].length(), is_wanted: row.is_reachable };
        let stored: Vec<_> = rows.iter().map(stored).collect();
        for (row, numbers) in rows.into_iter().zip(read(&stored)?) {
            self.rows[row.number] = numbers;
        }
        Some(())
    }

    fn at(&self, state: State) -> StateNumbers<'_> {
        let number = self.space.row_number(state.row);
        self.shapes[number].state(&self.rows[number], self.space.offset_in_row(state))
    }

    /// The chance of each number of points still to come. The book must hold the state and its distribution.
    pub(crate) fn distribution(&self, state: State) -> &[f64] {
        self.at(state).without_gaps()
    }

    pub(crate) fn box_means(&self, state: State) -> BoxMeans {
        BoxMeans { open: self.rules.open(state.row), numbers: self.at(state).means.to_vec() }
    }

    /// The outcomes of a state's turn and the box means, after a move whose value is `expected`. `turn_outcomes` must
    /// have played the rest of the turn.
    pub(crate) fn after_move(
        &self,
        turn: &SolvedTurn,
        turn_outcomes: &mut TurnOutcomes,
        state: State,
        expected: f64,
    ) -> (Vec<Outcome>, BoxMeans) {
        let open = self.rules.open(state.row);
        let block = Block::of(state);
        let expected = Lanes([expected; LANES]);
        let mut accumulator = BoxMeansAccumulator::new();
        let mut numbers = vec![0.0; box_means::width(open)];
        let mut outcomes = Vec::new();
        turn_outcomes.drain_groups(turn, |group| {
            outcomes.extend(group.in_lane(turn, &block, 0));
            let later = |_, next| self.at(next).means;
            dispatch!(turn.level(), simd => accumulator.add(simd, turn, &block, &expected, group, later))
        });
        accumulator.finish(open, &mut numbers);
        (outcomes, BoxMeans { open, numbers })
    }
}
