//! The distribution of the points to come from every state, in 16 bits a score, for a player who looks ahead in every
//! turn of many games. Whole, they would take six times the memory.
//!
//! It is the running sum that is rounded, so a chance that comes of them is within 1/65,535 of the true one for each
//! card in it, and what is certain stays so.

use fearless_simd::Level;
use rayon::prelude::*;

use super::distribution::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::lookahead::FinalPayoffs;
use crate::analysis::memory::Need;
use crate::game::Card;
use crate::rules::State;
use crate::solver::{Book, BookKind, RingBuffer, SolvedRows, StateAndTotal, StateSpace};
use crate::text::Result;

/// The weights of a state add up to this.
const WHOLE: f64 = u16::MAX as f64;

pub(crate) struct QuantizedDistributions {
    space: StateSpace,
    /// For each state of each row.
    sketches: Vec<Vec<QuantizedDistribution>>,
}

#[derive(Clone)]
struct QuantizedDistribution {
    /// The points that the first weight is for.
    first: u32,
    weights: Box<[u16]>,
}

impl QuantizedDistribution {
    fn of(chances: &[f64]) -> Self {
        let mut weights = Vec::with_capacity(chances.len());
        let mut sum = 0.0;
        let mut reached = 0;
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

impl QuantizedDistributions {
    /// Those of every state that a card can reach.
    pub(crate) fn new(analyzer: &Analyzer, start: &Card) -> Result<Self> {
        let rules = analyzer.rules();
        let book = Book::new(rules, BookKind::Distributions, start.state());
        let name = format!("playing out {}", rules.name());
        let task = analyzer.work.begin(&name, book.space.len() as u64, Need::Quantized(start).bytes())?;
        let mut sketches = vec![Vec::new(); book.rows.len()];
        let read = |all: &SolvedRows, rows: &[usize]| {
            let made: Vec<_> =
                rows.par_iter().map(|&row| all.distributions(row).map(QuantizedDistribution::of).collect()).collect();
            rows.iter().zip(made).for_each(|(&row, made)| sketches[row] = made);
        };
        RingBuffer::new(&book, 1).sweep(&book, analyzer.values(), &task, read, |_| {})?;
        Ok(Self { space: book.space, sketches })
    }

    #[cfg(test)]
    pub(crate) fn measured_bytes(&self) -> u64 {
        self.sketches.iter().flatten().map(|it| (size_of_val(it) + size_of_val(&*it.weights)) as u64).sum()
    }

    fn at(&self, state: State) -> &QuantizedDistribution {
        &self.sketches[self.space.row_number(state.row)][self.space.offset_in_row(state)]
    }

    pub(crate) fn final_scores(&self, from: StateAndTotal) -> Distribution {
        let QuantizedDistribution { first, weights } = self.at(from.state);
        Distribution {
            first: from.total + first,
            chances: weights.iter().map(|&it| f64::from(it) * (1.0 / WHOLE)).collect(),
        }
    }

    /// The mean prize of play for expected score from a state and total.
    pub(crate) fn mean_prize(&self, level: Level, prizes: &FinalPayoffs, from: StateAndTotal) -> f64 {
        let QuantizedDistribution { first, weights } = self.at(from.state);
        prizes.weighted(level, from.total + first, weights) / WHOLE
    }
}
