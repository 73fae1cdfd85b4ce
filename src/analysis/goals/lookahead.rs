//! Lookahead: one turn for a goal, in which an ending is worth what play for expected score then makes of it.

use fearless_simd::Level;

use crate::rules::Rules;
use crate::solver::{Payoff, StateAndTotal, most_remaining, weighted_sum};

/// What each final total that a card can reach pays.
pub(crate) struct FinalPayoffs {
    total: u32,
    /// From `total` up.
    prizes: Vec<f64>,
}

impl FinalPayoffs {
    /// A total less `mark` is a standing of the payoff.
    pub fn new(rules: &Rules, start: StateAndTotal, payoff: &Payoff, mark: i32) -> Self {
        let StateAndTotal { state, total } = start;
        let standing = total as i32 - mark;
        Self { total, prizes: (standing..=standing + most_remaining(rules, state)).map(|it| payoff.at(it)).collect() }
    }

    /// The prizes by their weights, which are those of each final total from `lowest` up.
    pub fn weighted<W: Copy + Into<f64>>(&self, level: Level, lowest: u32, weights: &[W]) -> f64 {
        // What a card cannot reach has no weight.
        let prizes = self.prizes.get((lowest - self.total) as usize..).unwrap_or_default();
        weighted_sum(level, &weights[..weights.len().min(prizes.len())], prizes)
    }
}
