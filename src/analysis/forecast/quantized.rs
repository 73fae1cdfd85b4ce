//! The distribution of the points to come from every state, in 16 bits for each score. The simulated bot that plays for
//! the win looks ahead in every turn of many games, so it needs them all at once. At full precision they would take six
//! times the memory.
//!
//! The running sum is what is rounded. So a chance that is computed from them is within 1/65,535 of the true one for
//! each card involved, and what is certain stays so.

use fearless_simd::Level;
use rayon::prelude::*;

use super::distribution::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::payoff::FinalPayoffs;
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
    rows: Vec<Vec<QuantizedDistribution>>,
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
        let name = analyzer.playing_out();
        analyzer.work.require(&name, &[Need::Quantized(start)])?;
        let values = analyzer.game_values(start.state())?;
        let book = Book::new(rules, BookKind::Distributions, start.state());
        let task = analyzer.work.begin(&name, book.space.len() as u64, Need::Quantized(start).bytes())?;
        let mut rows = vec![Vec::new(); book.rows.len()];
        let read = |solved: &SolvedRows, batch: &[usize]| {
            let quantize = |&number: &usize| solved.distributions(number).map(QuantizedDistribution::of).collect();
            let quantized: Vec<_> = batch.par_iter().map(quantize).collect();
            for (&number, row) in batch.iter().zip(quantized) {
                rows[number] = row;
            }
        };
        RingBuffer::new(&book, 1).sweep(&book, &values, &task, read, |_| {})?;
        Ok(Self { space: book.space, rows })
    }

    #[cfg(test)]
    pub(crate) fn measured_bytes(&self) -> u64 {
        self.rows.iter().flatten().map(|state| (size_of_val(state) + size_of_val(&*state.weights)) as u64).sum()
    }

    fn at(&self, state: State) -> &QuantizedDistribution {
        &self.rows[self.space.row_number(state.row)][self.space.offset_in_row(state)]
    }

    pub(crate) fn final_scores(&self, from: StateAndTotal) -> Distribution {
        let QuantizedDistribution { first, weights } = self.at(from.state);
        Distribution {
            first: from.total + first,
            chances: weights.iter().map(|&weight| f64::from(weight) * (1.0 / WHOLE)).collect(),
        }
    }

    /// The mean payoff of play for expected score from a state and total.
    pub(crate) fn mean_payoff(&self, level: Level, payoffs: &FinalPayoffs, from: StateAndTotal) -> f64 {
        let QuantizedDistribution { first, weights } = self.at(from.state);
        payoffs.weighted(level, from.total + first, weights) / WHOLE
    }
}
