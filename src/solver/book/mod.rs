//! A *book* says, for each of many states, what play for expected score leads to from there. One kind has the
//! [`BoxMeans`] of each state. The other has its distribution: the chances of 0, 1, 2... points still to come, up to
//! the most that the row allows. [`sweep`] computes the rows in a buffer that [`ring`] lays out, and
//! `analysis::forecast` decides which rows to keep and to cache.
//!
//! ```text
//! a row:  gap | the numbers of a state | gap | those of the next | gap ...
//! ```
//!
//! A gap is a run of zeros, and a book of box means has none. A state's numbers have the same bits in every book of one
//! kind, whichever card that was solved from.

mod packed;
pub(super) mod ring;
pub(super) mod sweep;

use std::ops::Range;

use fearless_simd::dispatch;

use super::bounds::most_remaining;
use super::box_means::{self, BackwardMeans, BoxMeans};
use super::lattice::{LANES, Lanes};
use super::space::{Block, StateSpace};
use super::turn::SolvedTurn;
use super::turn::outcomes::{Outcome, TurnOutcomes};
use super::work::bytes_of;
use crate::rules::{Row, Rules, State};
use sweep::GAP;

/// A row of a wide layer has at least so many boxes filled, and so many open.
const WIDE_LAYER_BOXES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) enum BookKind {
    BoxMeans,
    Distributions,
    /// Distributions from a sweep that holds its wide layers [`packed`].
    PackedDistributions,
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
    /// How many numbers a state has, with the gap after them.
    pub stride: usize,
    pub gap: usize,
    /// Whether a sweep holds the row packed. It is then the scale of each state, and the numbers at two to an `f64`.
    pub is_packed: bool,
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
    pub fn length(self) -> usize {
        self.gap + self.states * self.stride
    }

    /// The room that the scales of a packed row take.
    #[inline(always)]
    pub fn scales(self) -> usize {
        self.states.next_multiple_of(LANES)
    }

    /// The room that the row takes in a sweep.
    pub fn length_in_ring(self) -> usize {
        if self.is_packed { self.scales() + (self.length() / 2).next_multiple_of(LANES) } else { self.length() }
    }

    /// The numbers of a state, with the gap on either side.
    #[inline(always)]
    pub fn with_gaps<T>(self, row: &[T], offset: usize) -> &[T] {
        &row[offset * self.stride..][..self.gap + self.stride]
    }

    pub fn without_gaps(self, row: &[f64], offset: usize) -> &[f64] {
        &self.with_gaps(row, offset)[self.gap..self.stride]
    }
}

impl BookKind {
    /// The kind that has the distributions for a card. Only the sweep from an early card is large enough to pack. The
    /// state alone decides, so that the last digits are the same whatever is cached.
    pub(crate) fn distributions_for(state: State) -> Self {
        if state.row.filled.len() <= Book::OPENING_TURNS { Self::PackedDistributions } else { Self::Distributions }
    }
}

impl Book {
    /// The *opening book* is the first layers from the empty card. It is built when a card with fewer filled boxes than
    /// this needs it, since a sweep from that card alone would take a quarter of the time or more.
    pub(crate) const OPENING_TURNS: usize = 3;

    /// A book that holds no row yet.
    pub(crate) fn new(rules: &Rules, kind: BookKind, root: State) -> Self {
        let space = StateSpace::new(rules, root);
        let shape = |&row: &Row| {
            let states = space.subtotals(row).len();
            if kind == BookKind::BoxMeans {
                return RowShape { states, stride: box_means::width(rules.open(row)), gap: 0, is_packed: false };
            }
            let scores = most_remaining(rules, State { row, upper: 0 }) as usize + 1;
            let is_wide = row.filled.len().min(rules.open(row).len()) >= WIDE_LAYER_BOXES;
            let is_packed = is_wide && kind == BookKind::PackedDistributions;
            RowShape { states, stride: scores.next_multiple_of(LANES) + GAP, gap: GAP, is_packed }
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

    /// How many of the first layers can be kept in so many bytes. A packed layer cannot be kept.
    pub(crate) fn layers_within(&self, bytes: u64) -> usize {
        let is_packed = |layer| self.shapes[self.space.row_numbers(layer).start].is_packed;
        (0..=self.space.turns()).take_while(|&layer| !is_packed(layer) && self.layer_bytes(layer + 1) <= bytes).count()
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

    /// The numbers of a state that the book holds. Those of a distribution are the chance of each number of points
    /// still to come.
    pub(crate) fn at(&self, state: State) -> &[f64] {
        let number = self.space.row_number(state.row);
        self.shapes[number].without_gaps(&self.rows[number], self.space.offset_in_row(state))
    }

    pub(crate) fn box_means(&self, state: State) -> BoxMeans {
        BoxMeans { open: self.rules.open(state.row), numbers: self.at(state).to_vec() }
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
        let expected = Lanes([expected; LANES]);
        let mut accumulator = BackwardMeans::new();
        let mut numbers = vec![0.0; box_means::width(open)];
        let mut outcomes = Vec::new();
        turn_outcomes.drain(turn, &Block::of(state), |group| {
            outcomes.extend(group.in_lane(0));
            let later = |lane: usize| self.at(State { row: group.next.row, upper: group.next.subtotals[lane] });
            dispatch!(turn.level(), simd => accumulator.add(simd, open, 1, &expected, group, later))
        });
        accumulator.finish(open, &mut numbers);
        (outcomes, BoxMeans { open, numbers })
    }
}
