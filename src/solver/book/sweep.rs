//! The backward sweep that fills a book. [`RingBuffer::sweep`] is the entry point.
//!
//! Each state's turn is played with the best moves. Its numbers are then the sum over its outcomes of the next state's,
//! weighted by the outcome's chance. A distribution is also shifted by the outcome's points.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, dispatch, f64x8, prelude::*};
use rayon::prelude::*;

use super::packed::{pack, unpack};
use super::ring::RingBuffer;
use super::{Book, BookKind, RowShape};
use crate::solver::box_means::BackwardMeans;
use crate::solver::lattice::{LANES, Lanes};
use crate::solver::space::Block;
use crate::solver::turn::outcomes::{NextStates, TurnOutcomes};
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
    means: BackwardMeans,
    /// A distribution before it is packed.
    unpacked: Vec<f64>,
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
            let lengths = batch.iter().map(|&row| book.shapes[row].length_in_ring());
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

/// The solved states that a group of outcomes leads to.
struct NextRow<'a> {
    shape: RowShape,
    /// The ring from the start of their row on.
    numbers: &'a [f64],
    /// The offset of each lane's state.
    offsets: [u8; LANES],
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

    /// The numbers of a row that is not packed.
    pub(crate) fn row(&self, number: usize) -> &'a [f64] {
        assert!(!self.book.shapes[number].is_packed, "a packed row is only for the sweep");
        &self.numbers_from(number)[..self.book.shapes[number].length()]
    }

    /// The distribution of each state of a row that is not packed.
    pub(crate) fn distributions(&self, number: usize) -> impl Iterator<Item = &'a [f64]> + use<'a> {
        let shape = self.book.shapes[number];
        let row = self.row(number);
        (0..shape.states).map(move |offset| shape.without_gaps(row, offset))
    }

    #[inline(always)]
    fn next_row(&self, next: &NextStates) -> NextRow<'a> {
        let space = &self.book.space;
        let number = space.row_number(next.row);
        let offsets = space.offsets_in_row(next.row, next.subtotals);
        NextRow { shape: self.book.shapes[number], numbers: self.numbers_from(number), offsets }
    }
}

impl<'a> NextRow<'a> {
    #[inline(always)]
    fn box_means(&self, lane: usize) -> &'a [f64] {
        self.shape.with_gaps(self.numbers, self.offsets[lane].into())
    }

    /// A lane's distribution, and what to multiply it by.
    #[inline(always)]
    fn distribution(&self, lane: usize) -> (Stored<'a>, f64) {
        let offset = usize::from(self.offsets[lane]);
        if !self.shape.is_packed {
            return (Stored::Chances(self.shape.with_gaps(self.numbers, offset)), 1.0);
        }
        let (scales, roots) = self.numbers.split_at(self.shape.scales());
        (Stored::Roots(self.shape.with_gaps(cast_slice(roots), offset)), scales[offset])
    }
}

impl<'a> RowSolver<'a> {
    fn new(values: &'a Values) -> Box<Self> {
        Box::new(Self {
            values,
            policy: Policy::new(values),
            turn_outcomes: TurnOutcomes::new(values.rules().dice()),
            means: BackwardMeans::new(),
            unpacked: Vec::new(),
        })
    }

    fn solve(&mut self, solved: &SolvedRows, number: usize, out: &mut [f64]) {
        let Book { rules, kind, space, shapes, .. } = solved.book;
        let row = space.all_rows()[number];
        let shape = shapes[number];
        if rules.open(row).is_empty() {
            out.fill(0.0);
            if *kind != BookKind::BoxMeans {
                // No points are to come, for certain.
                out[shape.gap..].iter_mut().step_by(shape.stride).for_each(|chance| *chance = 1.0);
            }
            return;
        }
        let level = self.values.scoring.level;
        let mut terms: [Vec<Shifted>; LANES] = Default::default();
        let mut first = 0;
        for (block, bonus) in Block::covering(rules, row, space.subtotals(row)) {
            self.policy.solve(&block, bonus);
            self.turn_outcomes.play(&self.policy.turn, block.used, &self.policy);
            if *kind == BookKind::BoxMeans {
                let out = &mut out[first * shape.stride..][..block.used * shape.stride];
                dispatch!(level, simd => self.write_box_means(simd, solved, &block, out));
            } else {
                self.list_terms(solved, &block, &mut terms);
                for (offset, terms) in (first..).zip(&terms[..block.used]) {
                    dispatch!(level, simd => self.write_distribution(simd, terms, shape, offset, out));
                }
            }
            first += block.used;
        }
    }

    /// Writes the box means of a block whose turn has been played.
    #[inline(always)]
    fn write_box_means<S: Simd>(&mut self, simd: S, solved: &SolvedRows, block: &Block, out: &mut [f64]) {
        let open = self.values.rules().open(block.row);
        let expected = Lanes::from_fn(|lane| self.values.at(block.state(lane)));
        self.turn_outcomes.drain(
            &self.policy.turn,
            block,
            #[inline(always)]
            |group| {
                let next = solved.next_row(&group.next);
                self.means.add(simd, open, block.used, &expected, group, |lane| next.box_means(lane));
            },
        );
        self.means.finish(open, out);
    }

    /// Lists the terms of each lane's distribution, for a block whose turn has been played.
    fn list_terms<'b>(&mut self, solved: &SolvedRows<'b>, block: &Block, terms: &mut [Vec<Shifted<'b>>; LANES]) {
        terms.iter_mut().for_each(Vec::clear);
        self.turn_outcomes.drain(&self.policy.turn, block, |group| {
            let next = solved.next_row(&group.next);
            for (lane, terms) in terms[..block.used].iter_mut().enumerate() {
                let (distribution, scale) = next.distribution(lane);
                for outcome in group.in_lane(lane) {
                    let points = outcome.gain.total().into();
                    terms.push(Shifted { distribution, points, weight: outcome.chance * scale });
                }
            }
        });
    }

    /// Writes the sum of the terms as the distribution at an offset of a row, with the gap on either side.
    #[inline(always)]
    fn write_distribution<S: Simd>(
        &mut self,
        simd: S,
        terms: &[Shifted],
        shape: RowShape,
        offset: usize,
        row: &mut [f64],
    ) {
        let start = offset * shape.stride;
        if !shape.is_packed {
            return sum_shifted(simd, terms, &mut row[start..][..GAP + shape.stride]);
        }
        self.unpacked.resize(GAP + shape.stride, 0.0);
        sum_shifted(simd, terms, &mut self.unpacked);
        let (scales, roots) = row.split_at_mut(shape.scales());
        scales[offset] = pack(simd, &self.unpacked, &mut cast_slice_mut(roots)[start..]);
    }
}

const VECTORS: usize = 4;
/// So many sums stay in registers while every term is added to them. A distribution has as many zeros on either side,
/// so that a shifted read needs no test for its ends.
pub(super) const GAP: usize = VECTORS * LANES;

/// A distribution in the ring, with the gap on either side.
#[derive(Clone, Copy)]
enum Stored<'a> {
    Chances(&'a [f64]),
    /// See [`super::packed`].
    Roots(&'a [i32]),
}

/// A term of a sum: a distribution, shifted by some points and weighted.
struct Shifted<'a> {
    distribution: Stored<'a>,
    points: usize,
    weight: f64,
}

/// Writes the sum of the terms, with a gap on either side. It is a whole number of vectors long.
#[inline(always)]
fn sum_shifted<S: Simd>(simd: S, terms: &[Shifted], out: &mut [f64]) {
    /// The numbers that a shift by so many points takes to `start` and after.
    #[inline(always)]
    fn window<T>(distribution: &[T], start: usize, points: usize) -> &[[T; LANES]] {
        distribution[start.saturating_sub(points).min(distribution.len() - GAP)..][..GAP].as_chunks().0
    }
    let end = out.len() - GAP;
    out[..GAP].fill(0.0);
    out[end..].fill(0.0);
    for start in (GAP..end).step_by(GAP) {
        let mut sums = [f64x8::splat(simd, 0.0); VECTORS];
        for &Shifted { distribution, points, weight } in terms {
            match distribution {
                Stored::Chances(chances) => {
                    for (sum, chances) in sums.iter_mut().zip(window(chances, start, points)) {
                        *sum += f64x8::load_array_ref(simd, chances) * weight;
                    }
                }
                Stored::Roots(roots) => {
                    for (sum, roots) in sums.iter_mut().zip(window(roots, start, points)) {
                        *sum += unpack(simd, roots) * weight;
                    }
                }
            }
        }
        // What reaches into the gap has no chance.
        for (sum, out) in sums.into_iter().zip(out[start..][..GAP].as_chunks_mut().0) {
            sum.store_array(out);
        }
    }
}
