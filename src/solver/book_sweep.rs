//! The sweep that fills a book, from the full card back along best play: a state's numbers are those of the states
//! that its turn leads to, shifted by each ending's points and weighted by its chance.

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::book::{Book, RowShape, StateNumbers};
use super::box_means::Mixer;
use super::lanes::{LANES, Lanes};
use super::outcomes::{Outcome, TurnOutcomes};
use super::policy::Policy;
use super::ring::RingBuffer;
use super::shifts::{self, Shifted};
use super::space::Block;
use super::values::Values;
use super::work::{Pool, Task, pieces};
use crate::rules::State;
use crate::text::Result;

/// The rows of a sweep that are solved and not yet spent.
pub(crate) struct SolvedRows<'a> {
    book: &'a Book,
    starts: &'a [u64],
    /// The ring before a batch that is being written, and after it, from this place on.
    before: &'a [f64],
    after: (usize, &'a [f64]),
}

struct RowSolver<'a> {
    values: &'a Values,
    policy: Policy<'a>,
    turn_outcomes: TurnOutcomes,
    mixer: Mixer,
}

impl RingBuffer {
    /// Solves every state of the book's space. `read` is given the rows of each batch, and `finish` what is left.
    pub(crate) fn sweep<R>(
        &self,
        (book, values): (&Book, &Values),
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
            let solved = SolvedRows { book, starts, before, after: (end, after) };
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
        Self { book, starts, before: ring, after: (ring.len(), &[]) }
    }

    /// The numbers from the start of a row on.
    #[inline(always)]
    fn onward(&self, number: usize) -> &'a [f64] {
        let start = self.starts[number] as usize;
        start.checked_sub(self.after.0).map_or_else(|| &self.before[start..], |start| &self.after.1[start..])
    }

    pub(crate) fn row(&self, number: usize) -> &'a [f64] {
        &self.onward(number)[..self.book.shapes[number].length()]
    }

    /// The scores of each state of a row.
    pub(crate) fn scores(&self, number: usize) -> impl Iterator<Item = &'a [f64]> + use<'a> {
        let shape = self.book.shapes[number];
        let row = self.row(number);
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
        Box::new(Self { values, policy: Policy::new(values), turn_outcomes: TurnOutcomes::new(), mixer: Mixer::new() })
    }

    fn solve(&mut self, solved: &SolvedRows, number: usize, out: &mut [f64]) {
        let Book { rules, space, shapes, .. } = solved.book;
        let mut terms = Default::default();
        let row = space.all_rows()[number];
        let shape @ RowShape { states, shares, scores } = shapes[number];
        let (all_shares, all_scores) = out.split_at_mut(shape.first_score());
        all_shares[states * shares..].fill(0.0);
        if rules.open(row).is_empty() {
            // No points are to come, for certain.
            all_shares.fill(0.0);
            return all_scores.iter_mut().enumerate().for_each(|(place, it)| *it = f64::from(place % scores == 0));
        }
        let mut place = 0;
        for (block, bonus) in Block::covering(rules, row, space.uppers(row)) {
            self.policy.solve(&block, bonus);
            self.turn_outcomes.play(&self.policy.turn, block.used, &self.policy);
            let outs = [
                &mut all_shares[place * shares..][..block.used * shares],
                &mut all_scores[place * scores..][..block.used * scores],
            ];
            dispatch!(self.values.scoring.level, simd => self.mix(simd, solved, &block, &mut terms, outs));
            place += block.used;
        }
    }

    /// Writes the shares and any scores of a block whose turn has been played.
    #[inline(always)]
    fn mix<'b, S: Simd>(
        &mut self,
        simd: S,
        solved: &SolvedRows<'b>,
        block: &Block,
        terms: &mut [Vec<Shifted<'b>>; LANES],
        [out_shares, out_scores]: [&mut [f64]; 2],
    ) {
        let turn = &self.policy.turn;
        let expected = Lanes::from_fn(|lane| self.values.at(block.state(lane)));
        let mixer = &mut self.mixer;
        let has_scores = !out_scores.is_empty();
        self.turn_outcomes.drain_groups(
            turn,
            #[inline(always)]
            |group| {
                mixer.add(
                    simd,
                    (turn, block, &expected),
                    group,
                    #[inline(always)]
                    |lane, next| {
                        let StateNumbers { shares, scores } = solved.at(next);
                        if has_scores {
                            let shifted =
                                |it: Outcome| Shifted { scores, points: it.gain.total().into(), chance: it.chance };
                            terms[lane].extend(group.endings(turn, block, lane).map(shifted));
                        }
                        shares
                    },
                )
            },
        );
        mixer.finish(turn.rules().open(block.row), out_shares);
        for (terms, out) in terms.iter_mut().zip(out_scores.chunks_mut(out_scores.len().div_ceil(block.used).max(1))) {
            shifts::sum(simd, terms, out);
            terms.clear();
        }
    }
}
