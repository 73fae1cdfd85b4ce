//! The backward sweep that fills a book. [`RingBuffer::sweep`] is the entry point.
//!
//! Each state's turn is played with the best moves. Its forecast is then the sum over its outcomes of the next state's
//! forecast, shifted by the outcome's points and weighted by its chance.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};
use rayon::prelude::*;

use super::box_means::BoxMeansAccumulator;
use super::ring::RingBuffer;
use super::{Book, RowShape, StateNumbers};
use crate::rules::State;
use crate::solver::lattice::{LANES, Lanes};
use crate::solver::space::Block;
use crate::solver::turn::outcomes::{Outcome, TurnOutcomes};
use crate::solver::turn::policy::Policy;
use crate::solver::values::Values;
use crate::solver::work::{Pool, Task, pieces};
use crate::text::Result;

/// The rows of a sweep that are solved and not yet overwritten.
pub(crate) struct SolvedRows<'a> {
    book: &'a Book,
    starts: &'a [u64],
    /// The ring before the batch that is being written.
    before: &'a [f64],
    /// The ring after it.
    after: &'a [f64],
    /// Where `after` starts in the ring.
    after_start: usize,
}

struct RowSolver<'a> {
    values: &'a Values,
    policy: Policy<'a>,
    turn_outcomes: TurnOutcomes,
    accumulator: BoxMeansAccumulator,
}

impl RingBuffer {
    /// Solves every state of the book's space. `read` is called with the row numbers of each batch once it is solved,
    /// and `finish` with the rows that are left at the end.
    pub(crate) fn sweep<R>(
        &self,
        book: &Book,
        values: &Values,
        task: &Task,
        mut read: impl FnMut(&SolvedRows, &[usize]),
        finish: impl FnOnce(&SolvedRows) -> R,
    ) -> Result<R> {
        let mut memory = vec![0.0; self.length as usize + LANES];
        let starts = &self.starts[..];
        let misaligned = memory.as_ptr().align_offset(align_of::<Lanes>()).min(LANES);
        let ring = &mut memory[misaligned..];
        let solvers = Pool::new(|| RowSolver::new(values));
        for batch in &self.batches {
            let start = starts[batch[0]] as usize;
            let lengths = batch.iter().map(|&row| book.shapes[row].length());
            let end = start + lengths.clone().sum::<usize>();
            let (rest, after) = ring.split_at_mut(end);
            let (before, own) = rest.split_at_mut(start);
            let solved = SolvedRows { book, starts, before, after, after_start: end };
            let rows = batch.par_iter().zip(pieces(own, lengths)).with_max_len(1);
            rows.for_each(|(&row, out)| solvers.with(|solver| solver.solve(&solved, row, out)));
            read(&SolvedRows::whole(book, starts, ring), batch);
            task.advance(batch.iter().map(|&row| book.shapes[row].states).sum())?;
        }
        Ok(finish(&SolvedRows::whole(book, starts, ring)))
    }
}

impl<'a> SolvedRows<'a> {
    fn whole(book: &'a Book, starts: &'a [u64], ring: &'a [f64]) -> Self {
        Self { book, starts, before: ring, after: &[], after_start: ring.len() }
    }

    /// The numbers from the start of a row on.
    #[inline(always)]
    fn numbers_from(&self, number: usize) -> &'a [f64] {
        let start = self.starts[number] as usize;
        if start < self.after_start { &self.before[start..] } else { &self.after[start - self.after_start..] }
    }

    pub(crate) fn row(&self, number: usize) -> &'a [f64] {
        &self.numbers_from(number)[..self.book.shapes[number].length()]
    }

    /// The distribution of each state of a row.
    pub(crate) fn distributions(&self, number: usize) -> impl Iterator<Item = &'a [f64]> + use<'a> {
        let shape = self.book.shapes[number];
        let row = self.row(number);
        (0..shape.states).map(move |offset| shape.state(row, offset).without_gaps())
    }

    #[inline(always)]
    fn at(&self, state: State) -> StateNumbers<'a> {
        let number = self.book.space.row_number(state.row);
        self.book.shapes[number].state(self.numbers_from(number), self.book.space.offset_in_row(state))
    }
}

impl<'a> RowSolver<'a> {
    fn new(values: &'a Values) -> Box<Self> {
        Box::new(Self {
            values,
            policy: Policy::new(values),
            turn_outcomes: TurnOutcomes::new(),
            accumulator: BoxMeansAccumulator::new(),
        })
    }

    fn solve(&mut self, solved: &SolvedRows, number: usize, out: &mut [f64]) {
        let Book { rules, space, shapes, .. } = solved.book;
        let mut terms = Default::default();
        let row = space.all_rows()[number];
        let shape @ RowShape { states, means, distribution } = shapes[number];
        let (all_means, all_distributions) = out.split_at_mut(shape.distributions_start());
        all_means[states * means..].fill(0.0);
        if rules.open(row).is_empty() {
            // No points are to come, for certain.
            all_means.fill(0.0);
            for (offset, chance) in all_distributions.iter_mut().enumerate() {
                *chance = f64::from(offset % distribution == 0);
            }
            return;
        }
        let mut offset = 0;
        for (block, bonus) in Block::covering(rules, row, space.subtotals(row)) {
            self.policy.solve(&block, bonus);
            self.turn_outcomes.play(&self.policy.turn, block.used, &self.policy);
            let out_means = &mut all_means[offset * means..][..block.used * means];
            let out_distributions = &mut all_distributions[offset * distribution..][..block.used * distribution];
            let level = self.values.scoring.level;
            dispatch!(level, simd => self.write_block(simd, solved, &block, &mut terms, out_means, out_distributions));
            offset += block.used;
        }
    }

    /// Writes the box means and any distributions of a block whose turn has been played.
    #[inline(always)]
    fn write_block<'b, S: Simd>(
        &mut self,
        simd: S,
        solved: &SolvedRows<'b>,
        block: &Block,
        terms: &mut [Vec<Shifted<'b>>; LANES],
        out_means: &mut [f64],
        out_distributions: &mut [f64],
    ) {
        let turn = &self.policy.turn;
        let expected = Lanes::from_fn(|lane| self.values.at(block.state(lane)));
        let accumulator = &mut self.accumulator;
        let has_distributions = !out_distributions.is_empty();
        self.turn_outcomes.drain_groups(
            turn,
            #[inline(always)]
            |group| {
                accumulator.add(
                    simd,
                    turn,
                    block,
                    &expected,
                    group,
                    #[inline(always)]
                    |lane, next| {
                        let StateNumbers { means, distribution } = solved.at(next);
                        if has_distributions {
                            let shifted = |outcome: Outcome| Shifted {
                                distribution,
                                points: outcome.gain.total().into(),
                                chance: outcome.chance,
                            };
                            terms[lane].extend(group.in_lane(turn, block, lane).map(shifted));
                        }
                        means
                    },
                )
            },
        );
        accumulator.finish(turn.rules().open(block.row), out_means);
        for (terms, out) in
            terms.iter_mut().zip(out_distributions.chunks_mut(out_distributions.len().div_ceil(block.used).max(1)))
        {
            sum_shifted(simd, terms, out);
            terms.clear();
        }
    }
}

const VECTORS: usize = 4;
/// So many sums stay in registers while every term is added to them. A distribution has as many zeros on either side,
/// so that a shifted read needs no test for its ends.
pub(super) const GAP: usize = VECTORS * LANES;

/// A term of a sum: a distribution, shifted by some points and weighted by a chance.
struct Shifted<'a> {
    /// With the gap on either side.
    distribution: &'a [f64],
    points: usize,
    chance: f64,
}

/// Writes the sum of the terms and the gap after it. Both are whole vectors long.
#[inline(always)]
fn sum_shifted<S: Simd>(simd: S, terms: &[Shifted], out: &mut [f64]) {
    let length = out.len() - GAP;
    out[length..].fill(0.0);
    for start in (0..length).step_by(GAP) {
        let mut sums = [f64x8::splat(simd, 0.0); VECTORS];
        for &Shifted { distribution, points, chance } in terms {
            let first = (GAP + start).saturating_sub(points).min(distribution.len() - GAP);
            let (distribution, _) = distribution[first..][..GAP].as_chunks();
            for vector in 0..VECTORS {
                sums[vector] += f64x8::load_array_ref(simd, &distribution[vector]) * chance;
            }
        }
        // What reaches into the gap has no chance.
        let (out, _) = out[start..][..GAP].as_chunks_mut();
        for vector in 0..VECTORS {
            sums[vector].store_array(&mut out[vector]);
        }
    }
}
