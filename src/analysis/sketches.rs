//! The distribution of the points to come from every state, in 16 bits a score, for a player who looks ahead in every
//! turn of many games. Whole, they would take six times the memory.
//!
//! It is the running sum that is rounded, so a chance that comes of them is within 1/65,535 of the true one for each
//! card in it, and what is certain stays so.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;

use super::analyst::Analyst;
use super::distribution::Distribution;
use super::lookahead::Prizes;
use crate::rules::{Rules, State};
use crate::solver::{Book, BookKind, SolvedRows, Space, Sweep, bytes_of};
use crate::text::Result;

/// The weights of a state add up to this.
const WHOLE: f64 = u16::MAX as f64;

pub(crate) struct Sketches {
    space: Space,
    /// By the number of the state.
    sketches: Vec<Sketch>,
}

#[derive(Clone, Default)]
struct Sketch {
    /// The points that the first weight is for.
    first: u32,
    weights: Box<[u16]>,
}

impl Sketch {
    fn of(chances: &[f64]) -> Self {
        let (mut weights, mut sum, mut reached) = (Vec::with_capacity(chances.len()), 0.0, 0);
        for chance in chances {
            sum += chance;
            let before = std::mem::replace(&mut reached, (sum * WHOLE + 0.5) as u16);
            weights.push(reached - before);
            if reached == u16::MAX {
                break;
            }
        }
        let first = weights.iter().take_while(|&&weight| weight == 0).count();
        Self { first: first as u32, weights: weights[first..].into() }
    }
}

impl Sketches {
    /// The memory that is enough to make them, for every state that one can lead to.
    pub(crate) fn peak_bytes(rules: &Rules, start: State) -> u64 {
        let book = Book::new(rules, BookKind::Scores, start);
        let whole = book.bytes_of(book.space.turns() + 1);
        Sweep::new(&book, 1).bytes() + whole / 4 + bytes_of::<Sketch>(book.space.len() as u64)
    }

    pub(crate) fn new(analyst: &Analyst, start: State) -> Result<Self> {
        let (rules, book) = (analyst.rules(), Book::new(analyst.rules(), BookKind::Scores, start));
        let (states, bytes) = (book.space.len(), Self::peak_bytes(rules, start));
        let task = analyst.work.begin(&format!("playing out {}", rules.name()), states as u64, bytes)?;
        let mut sketches = vec![Sketch::default(); states];
        let read = |all: &SolvedRows, rows: Range<usize>| {
            let scores: Vec<_> = rows.clone().flat_map(|row| all.scores(row)).collect();
            let outs = sketches[book.space.first_of(rows.start)..].par_iter_mut();
            outs.zip(scores).for_each(|(out, scores)| *out = Sketch::of(scores));
        };
        Sweep::new(&book, 1).run((&book, analyst.values()), &task, read, |_| {})?;
        Ok(Self { space: book.space, sketches })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.sketches.iter().map(|it| (size_of_val(it) + size_of_val(&*it.weights)) as u64).sum()
    }

    pub(super) fn final_scores(&self, (state, total): (State, u32)) -> Distribution {
        let Sketch { first, weights } = &self.sketches[self.space.number(state)];
        Distribution {
            first: total + first,
            chances: weights.iter().map(|&it| f64::from(it) * (1.0 / WHOLE)).collect(),
        }
    }

    /// The mean prize of play for expected score from a state and total.
    pub(super) fn mean_prize(&self, level: Level, prizes: &Prizes, (state, total): (State, u32)) -> f64 {
        let Sketch { first, weights } = &self.sketches[self.space.number(state)];
        prizes.weighted(level, total + first, weights) / WHOLE
    }
}
