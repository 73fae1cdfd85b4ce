//! What many games add up to. The sums are whole numbers, so their order cannot matter.

use std::collections::BTreeMap;

use crate::analysis::mistakes::{Tallies, Tally};
use crate::analysis::review::GradedMove;
use crate::rules::{Rules, State};
use crate::solver::StateAndTotal;

/// Losses are summed in units of 2^-40 points.
const LOSS_UNITS: f64 = (1u64 << 40) as f64;

/// How one seat finished one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Finish {
    pub state: State,
    pub total: u32,
    loss: u64,
}

#[derive(Default)]
pub(crate) struct Summary {
    games: u64,
    /// How many games ended with each total.
    totals: Vec<u64>,
    upper_bonuses: u64,
    yahtzees: u64,
    loss: u128,
    loss_squares: u128,
    /// How many games were won, by how many shared the win.
    wins: BTreeMap<usize, u64>,
    mistakes: Tallies<GradedMove>,
}

impl Finish {
    pub fn new(state: State, total: u32) -> Self {
        Self { state, total, loss: 0 }
    }

    #[inline]
    pub fn state_and_total(&self) -> StateAndTotal {
        StateAndTotal { state: self.state, total: self.total }
    }

    #[inline]
    pub fn lose(&mut self, points: f64) {
        self.loss += (points * LOSS_UNITS) as u64;
    }
}

/// Counts one game for every seat.
pub(super) fn count(rules: &Rules, summaries: &mut [Summary], finishes: impl Iterator<Item = Finish> + Clone) {
    let top = finishes.clone().map(|finish| finish.total).max().unwrap_or(0);
    let winners = finishes.clone().filter(|finish| finish.total == top).count();
    for (summary, finish) in summaries.iter_mut().zip(finishes) {
        if summary.totals.len() <= finish.total as usize {
            summary.totals.resize(finish.total as usize + 1, 0);
        }
        summary.games += 1;
        summary.totals[finish.total as usize] += 1;
        summary.upper_bonuses += u64::from(rules.upper_bonus() > 0 && finish.state.upper == rules.threshold());
        summary.yahtzees += u64::from(finish.state.row.yahtzee);
        summary.loss += u128::from(finish.loss);
        summary.loss_squares += u128::from(finish.loss >> 20).pow(2);
        if finish.total == top {
            *summary.wins.entry(winners).or_default() += 1;
        }
    }
}

impl Summary {
    pub(crate) fn per_game(&self, sum: f64) -> f64 {
        sum / self.games as f64
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        (0..).zip(&self.totals).fold(0.0, |sum, (total, &games): (u32, _)| sum + term(total.into()) * games as f64)
    }

    pub(crate) fn mean(&self) -> f64 {
        self.per_game(self.sum(|total| total))
    }

    pub(crate) fn sd(&self) -> f64 {
        let mean = self.mean();
        (self.sum(|total| (total - mean) * (total - mean)) / (self.games - 1).max(1) as f64).sqrt()
    }

    pub(crate) fn standard_error(&self) -> f64 {
        self.sd() / (self.games as f64).sqrt()
    }

    /// The lowest total that half the games do not exceed.
    pub(crate) fn median(&self) -> usize {
        let mut seen = 0;
        let reaches_half = |&games: &u64| {
            seen += games;
            2 * seen >= self.games
        };
        self.totals.iter().position(reaches_half).unwrap_or(0)
    }

    pub(crate) fn at_least(&self, target: u32) -> f64 {
        self.per_game(self.totals.iter().skip(target as usize).sum::<u64>() as f64)
    }

    pub(crate) fn upper_bonus_rate(&self) -> f64 {
        self.per_game(self.upper_bonuses as f64)
    }

    /// The share of games with more than 0 in the Yahtzee box.
    pub(crate) fn yahtzee_rate(&self) -> f64 {
        self.per_game(self.yahtzees as f64)
    }

    pub(crate) fn loss(&self) -> f64 {
        self.per_game(self.loss as f64 / LOSS_UNITS)
    }

    pub(crate) fn loss_error(&self) -> f64 {
        self.error_of(self.loss(), self.per_game(self.loss_squares as f64 / LOSS_UNITS))
    }

    /// The mean of 0 for a lost game, and else of 1 over a function of how many shared the win.
    fn mean_share(&self, term: fn(f64) -> f64) -> f64 {
        self.per_game(self.wins.iter().fold(0.0, |sum, (&winners, &games)| sum + games as f64 / term(winners as f64)))
    }

    pub(crate) fn wins(&self) -> f64 {
        self.mean_share(|winners| winners)
    }

    pub(crate) fn wins_error(&self) -> f64 {
        self.error_of(self.wins(), self.mean_share(|winners| winners * winners))
    }

    /// The standard error of a mean, from the mean square.
    fn error_of(&self, mean: f64, square: f64) -> f64 {
        ((square - mean * mean).max(0.0) / (self.games - 1).max(1) as f64).sqrt()
    }

    /// The kinds of mistake that an external bot made, the costliest first. Each cost is in points a game.
    pub(crate) fn mistakes(&self) -> Vec<Tally<GradedMove>> {
        let mut kinds = self.mistakes.clone().summarised();
        kinds.iter_mut().for_each(|kind| kind.cost = self.per_game(kind.cost));
        kinds
    }

    pub(super) fn add_mistake(&mut self, graded: GradedMove) {
        self.mistakes.add(graded.swap(), 1.0, graded.loss, graded);
    }
}
