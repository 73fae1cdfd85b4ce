//! A book: what play for expected score leads to, from the states of some rows.
//!
//! ```text
//! a row:  the shares of each state | gap | the scores of a state | gap | those of the next | gap ...
//! ```
//!
//! The scores are the chances of 0, 1, 2... points still to come, up to the most that the row allows. A book of shares
//! has neither them nor the gaps. A state has the same bits in every book, whatever card that was solved from.

use std::ops::Range;

use fearless_simd::dispatch;

use super::box_means::{self, BoxMeans, Mixer};
use super::lanes::{LANES, Lanes};
use super::outcomes::{Outcome, TurnOutcomes};
use super::reach::most_remaining;
use super::shifts::GAP;
use super::solved_turn::SolvedTurn;
use super::space::{Block, StateSpace};
use super::work::bytes_of;
use crate::rules::{Row, Rules, State};

/// Each has all that the one before it has.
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

#[derive(Clone, Copy)]
pub(super) struct RowShape {
    pub states: usize,
    /// How many numbers a state has for its shares, and for its scores with the gap after them.
    pub shares: usize,
    pub scores: usize,
}

/// The numbers of one state.
#[derive(Clone, Copy)]
pub(super) struct StateNumbers<'a> {
    pub shares: &'a [f64],
    /// With the gap on either side, or else empty.
    pub scores: &'a [f64],
}

impl RowShape {
    /// Where the first state's scores begin.
    #[inline(always)]
    pub fn first_score(self) -> usize {
        self.states * self.shares + self.scores.min(GAP)
    }

    pub fn length(self) -> usize {
        self.first_score() + self.states * self.scores
    }

    #[inline(always)]
    pub fn state(self, row: &[f64], place: usize) -> StateNumbers<'_> {
        let scores = &row[self.states * self.shares + place * self.scores..][..self.scores.min(GAP) + self.scores];
        StateNumbers { shares: &row[place * self.shares..][..self.shares], scores }
    }
}

impl<'a> StateNumbers<'a> {
    pub fn bare_scores(self) -> &'a [f64] {
        &self.scores[GAP..self.scores.len() - GAP]
    }
}

impl Book {
    /// A card with fewer filled boxes has the opening book built. By itself it would take a quarter of that time or more.
    pub(crate) const OPENING_TURNS: usize = 3;

    /// Whether a state's distribution is taken from a book, and not from a forward pass. The state alone decides, so
    /// that the last digits are the same whatever is cached.
    pub(crate) fn is_opening(state: State) -> bool {
        state.row.filled.len() <= Self::OPENING_TURNS
    }

    /// One that holds no row yet.
    pub(crate) fn new(rules: &Rules, kind: BookKind, root: State) -> Self {
        let space = StateSpace::new(rules, root);
        let scores = |row| (most_remaining(rules, State { row, upper: 0 }) as usize + 1).next_multiple_of(LANES) + GAP;
        let shape = |&row: &Row| RowShape {
            states: space.uppers(row).len(),
            shares: box_means::width(rules.open(row)),
            scores: if kind == BookKind::Distributions { scores(row) } else { 0 },
        };
        let shapes: Vec<_> = space.all_rows().iter().map(shape).collect();
        Self { rules: rules.clone(), kind, rows: vec![Vec::new(); shapes.len()], space, shapes }
    }

    /// How many numbers these rows have, held or not.
    pub(crate) fn length(&self, rows: Range<usize>) -> u64 {
        self.shapes[rows].iter().map(|shape| shape.length() as u64).sum()
    }

    /// The bytes that it holds. Each row has a few dozen of index, in the book and in its space.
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

    /// The rows that are so many turns on from `from`, as far as the filled boxes tell, among those of their layer.
    pub(crate) fn rows_after(&self, from: Row, turns: usize) -> impl Iterator<Item = (usize, bool)> + use<'_> {
        let follows = move |number: usize| from.filled.without(self.space.all_rows()[number].filled).is_empty();
        self.space.row_numbers(self.space.layer_of(from) + turns).map(move |number| (number, follows(number)))
    }

    /// Whether it holds all that a state can be so many turns later.
    pub(crate) fn covers(&self, state: State, turns: usize) -> bool {
        let is_held = |(number, follows): (usize, bool)| !follows || !self.rows[number].is_empty();
        self.space.has(state) && self.rows_after(state.row, turns).all(is_held)
    }

    /// Takes what covers a row so many turns later from a stored layer. `read` is told the length of each row and
    /// whether it is wanted, and gives each, or none of it.
    pub(crate) fn restore(
        &mut self,
        (from, turns): (Row, usize),
        read: impl FnOnce(&[(usize, bool)]) -> Option<Vec<Vec<f64>>>,
    ) -> Option<()> {
        let rows: Vec<_> = self.rows_after(from, turns).collect();
        let runs: Vec<_> = rows.iter().map(|&(number, follows)| (self.shapes[number].length(), follows)).collect();
        rows.into_iter().zip(read(&runs)?).for_each(|((number, _), numbers)| self.rows[number] = numbers);
        Some(())
    }

    fn at(&self, state: State) -> StateNumbers<'_> {
        let number = self.space.row_number(state.row);
        self.shapes[number].state(&self.rows[number], self.space.place_in_row(state))
    }

    /// The chance of each number of points still to come, from a state that a book of scores holds.
    pub(crate) fn scores(&self, state: State) -> &[f64] {
        self.at(state).bare_scores()
    }

    pub(crate) fn shares(&self, state: State) -> BoxMeans {
        BoxMeans { open: self.rules.open(state.row), numbers: self.at(state).shares.to_vec() }
    }

    /// The endings and the shares from within a state's turn, which is worth `expected` more points. `turn_outcomes` has played
    /// the rest of it.
    pub(crate) fn through(
        &self,
        (turn, turn_outcomes): (&SolvedTurn, &mut TurnOutcomes),
        state: State,
        expected: f64,
    ) -> (Vec<Outcome>, BoxMeans) {
        let open = self.rules.open(state.row);
        let block = Block::of(state);
        let expected = Lanes([expected; LANES]);
        let mut mixer = Mixer::new();
        let mut numbers = vec![0.0; box_means::width(open)];
        let mut endings = Vec::new();
        turn_outcomes.drain_groups(turn, |group| {
            endings.extend(group.endings(turn, &block, 0));
            dispatch!(turn.level(), simd => mixer.add(simd, (turn, &block, &expected), group, |_, next| self.at(next).shares))
        });
        mixer.finish(open, &mut numbers);
        (endings, BoxMeans { open, numbers })
    }
}
