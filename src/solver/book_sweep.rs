//! The sweep that fills a book, from the full card back along best play: a state's numbers are those of the states
//! that its turn leads to, shifted by each ending's points and weighted by its chance.
//!
//! The rows of a layer are solved in ascending order, and a later row is spent once the last that leads to it is
//! solved. Rows are spent in the order in which they were solved, so they lie in a ring of little more than one layer.
//!
//! ```text
//! | this layer, solved | the batch at hand | free |  the later layer, not yet spent  | this layer, solved |
//! ```

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::book::{Book, RowShape, StateNumbers};
use super::flow::{Ending, Flow};
use super::passes::{LANES, Lanes};
use super::shares;
use super::shifts::{self, Shifted};
use super::space::Block;
use super::strategy::Strategy;
use super::values::Values;
use super::work::{Pool, Task, bytes_of, pieces};
use crate::rules::State;
use crate::text::Result;

/// The rows that are solved at one time.
const BATCH: usize = 32;

/// The order of a sweep, and where in the ring each row is written.
pub(crate) struct Sweep {
    /// The rows of each batch, and where the first begins.
    batches: Vec<(Range<usize>, u64)>,
    ring_length: u64,
}

/// The rows of a sweep that are solved and not yet spent.
pub(crate) struct SolvedRows<'a> {
    book: &'a Book,
    starts: &'a [usize],
    /// The ring before a batch that is being written, and after it, from this place on.
    before: &'a [f64],
    after: (usize, &'a [f64]),
}

struct RowSolver<'a> {
    values: &'a Values,
    strategy: Strategy<'a>,
    flow: Flow,
    endings: [Vec<Ending>; LANES],
}

impl Sweep {
    /// One at whose end so many of the first layers are still there.
    pub(crate) fn new(book: &Book, kept_layers: usize) -> Self {
        let (space, kept) = (&book.space, book.space.row_numbers(kept_layers - 1).end);
        let (rows, root) = (space.all_rows(), space.root().row.filled);
        // Of the rows that lead to a row, the last lacks the first box that was filled since the root.
        let last_source =
            |number: usize| rows[number].filled.0 & !(1 << rows[number].filled.without(root).0.trailing_zeros());
        // The batches are first laid end to end, to see how far behind the one at hand the oldest that counts can be.
        let (mut batches, mut live) = (Vec::new(), VecDeque::<(Range<usize>, u64)>::new());
        let (mut end, mut most_live, mut longest) = (0, 0, 0);
        for layer in (0..=space.turns()).rev().map(|layer| space.row_numbers(layer)) {
            for batch in layer.clone().step_by(BATCH).map(|start| start..layer.end.min(start + BATCH)) {
                let is_spent = |(old, _): &(Range<usize>, u64)| {
                    let is_last_source_solved = || last_source(old.end - 1) < rows[batch.start].filled.0;
                    let is_two_layers_on = || rows[old.start].filled.len() > rows[batch.start].filled.len() + 1;
                    old.start >= layer.end.max(kept) && (is_two_layers_on() || is_last_source_solved())
                };
                while live.front().is_some_and(is_spent) {
                    live.pop_front();
                }
                live.push_back((batch.clone(), end));
                let length = book.length(batch.clone());
                (end, longest) = (end + length, longest.max(length));
                most_live = most_live.max(end - live[0].1);
                batches.push((batch, length));
            }
        }
        // A batch that would run off the end of the ring begins it again, which leaves less than a batch unused.
        let (ring_length, mut end) = ((most_live + longest).min(end), 0);
        for (_, place) in &mut batches {
            let start = if end + *place > ring_length { 0 } else { end };
            end = start + std::mem::replace(place, start);
        }
        Self { batches, ring_length }
    }

    pub(crate) fn bytes(&self) -> u64 {
        bytes_of::<f64>(self.ring_length)
    }

    /// Solves every state of the book's space. `read` is given the rows of each batch, and `finish` what is left.
    pub(crate) fn run<R>(
        &self,
        (book, values): (&Book, &Values),
        task: &Task,
        mut read: impl FnMut(&SolvedRows, Range<usize>),
        finish: impl FnOnce(&SolvedRows) -> R,
    ) -> Result<R> {
        let (mut memory, mut starts) = (vec![0.0; self.ring_length as usize + LANES], vec![0; book.shapes.len()]);
        let misaligned = memory.as_ptr().align_offset(align_of::<Lanes>()).min(LANES);
        let (ring, solvers) = (&mut memory[misaligned..], Pool::new(|| RowSolver::new(values)));
        for (batch, start) in &self.batches {
            let (shapes, start, mut end) = (&book.shapes[batch.clone()], *start as usize, *start as usize);
            for (row_start, shape) in starts[batch.clone()].iter_mut().zip(shapes) {
                (*row_start, end) = (end, end + shape.length());
            }
            let (rest, after) = ring.split_at_mut(end);
            let (before, own) = rest.split_at_mut(start);
            let solved = SolvedRows { book, starts: &starts, before, after: (end, after) };
            let outs = pieces(own, shapes.iter().map(|shape| shape.length()));
            let rows = batch.clone().into_par_iter().zip(outs).with_max_len(1);
            rows.for_each(|(number, out)| solvers.with(|solver| solver.solve(&solved, number, out)));
            read(&SolvedRows::whole(book, &starts, ring), batch.clone());
            task.advance(shapes.iter().map(|shape| shape.states).sum())?;
        }
        Ok(finish(&SolvedRows::whole(book, &starts, ring)))
    }
}

impl<'a> SolvedRows<'a> {
    fn whole(book: &'a Book, starts: &'a [usize], ring: &'a [f64]) -> Self {
        Self { book, starts, before: ring, after: (ring.len(), &[]) }
    }

    /// The numbers from the start of a row on.
    #[inline(always)]
    fn onward(&self, number: usize) -> &'a [f64] {
        let start = self.starts[number];
        start.checked_sub(self.after.0).map_or_else(|| &self.before[start..], |start| &self.after.1[start..])
    }

    pub(crate) fn row(&self, number: usize) -> &'a [f64] {
        &self.onward(number)[..self.book.shapes[number].length()]
    }

    /// The scores of each state of a row.
    pub(crate) fn scores(&self, number: usize) -> impl Iterator<Item = &'a [f64]> + use<'a> {
        let (shape, row) = (self.book.shapes[number], self.row(number));
        (0..shape.states).map(move |place| shape.state(row, place).bare_scores())
    }

    #[inline(always)]
    fn at(&self, state: State) -> StateNumbers<'a> {
        let number = self.book.space.row_number(state.row);
        self.book.shapes[number].state(self.onward(number), self.book.space.place_in_row(state))
    }
}

impl<'a> RowSolver<'a> {
    fn new(values: &'a Values) -> Box<Self> {
        Box::new(Self { values, strategy: Strategy::new(values), flow: Flow::new(), endings: Default::default() })
    }

    fn solve(&mut self, solved: &SolvedRows, number: usize, out: &mut [f64]) {
        let (Book { rules, space, shapes, .. }, mut terms) = (solved.book, Vec::new());
        let (row, shape @ RowShape { states, shares, scores }) = (space.all_rows()[number], shapes[number]);
        let (all_shares, all_scores) = out.split_at_mut(shape.first_score());
        all_shares[states * shares..].fill(0.0);
        if rules.open(row).is_empty() {
            // No points are to come, for certain.
            all_shares.fill(0.0);
            return all_scores.iter_mut().enumerate().for_each(|(place, it)| *it = f64::from(place % scores == 0));
        }
        let mut place = 0;
        for (block, bonus) in Block::covering(rules, row, space.uppers(row)) {
            self.strategy.solve(&block, bonus);
            self.flow.play(&self.strategy.turn, block.used, &self.strategy);
            self.flow.drain(&self.strategy.turn, &block, |lane, ending| self.endings[lane].push(ending));
            for (lane, endings) in self.endings[..block.used].iter_mut().enumerate() {
                let outs = [&mut all_shares[place * shares..][..shares], &mut all_scores[place * scores..][..scores]];
                let turn = (self.values, block.state(lane), &endings[..]);
                dispatch!(self.values.scoring.level, simd => mix(simd, solved, turn, &mut terms, outs));
                endings.clear();
                place += 1;
            }
        }
    }
}

/// Writes the shares and any scores of a state whose turn has these endings.
#[inline(always)]
fn mix<'a, S: Simd>(
    simd: S,
    solved: &SolvedRows<'a>,
    (values, state, endings): (&Values, State, &[Ending]),
    terms: &mut Vec<Shifted<'a>>,
    [out_shares, out_scores]: [&mut [f64]; 2],
) {
    let (open, expected, has_scores) = (values.rules().open(state.row), values.at(state), !out_scores.is_empty());
    terms.clear();
    shares::mix(
        simd,
        (open, endings),
        #[inline(always)]
        |endings| {
            let StateNumbers { shares, scores } = solved.at(endings[0].next);
            if has_scores {
                terms.extend(endings.iter().map(|it| Shifted {
                    scores,
                    points: it.gain.total().into(),
                    chance: it.chance,
                }));
            }
            (shares, values.at(endings[0].next) - expected)
        },
        out_shares,
    );
    if has_scores {
        shifts::sum(simd, terms, out_scores);
    }
}
