//! Sums up the games of one seat. [`add_game`] counts a finished game, and [`Summary`] gives the means and their
//! errors. The sums are whole numbers, so they do not depend on the order of the games.

use std::collections::BTreeMap;

use crate::analysis::mistakes::{Tallies, Tally};
use crate::analysis::review::GradedMove;
use crate::rules::{Rules, State};
use crate::solver::StateAndTotal;

/// Losses are summed in units of 2^-40 points.
const LOSS_UNITS: f64 = (1u64 << 40) as f64;

/// One seat's state, total and loss so far in a game.
#[derive(Clone, Copy, Default)]
pub(crate) struct SeatScore {
    pub state: State,
    pub total: u32,
    loss: u64,
}

#[derive(Clone, Default)]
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

impl SeatScore {
    pub fn new(state: State, total: u32) -> Self {
        Self { state, total, loss: 0 }
    }

    #[inline]
    pub fn state_and_total(&self) -> StateAndTotal {
        StateAndTotal { state: self.state, total: self.total }
    }

    #[inline]
    pub fn add_loss(&mut self, points: f64) {
        self.loss += (points * LOSS_UNITS) as u64;
    }
}

/// Counts one game for every seat.
pub(crate) fn add_game(rules: &Rules, summaries: &mut [Summary], scores: impl Iterator<Item = SeatScore> + Clone) {
    let top = scores.clone().map(|score| score.total).max().unwrap_or(0);
    let winners = scores.clone().filter(|score| score.total == top).count();
    for (summary, score) in summaries.iter_mut().zip(scores) {
        if summary.totals.len() <= score.total as usize {
            summary.totals.resize(score.total as usize + 1, 0);
        }
        summary.games += 1;
        summary.totals[score.total as usize] += 1;
        summary.upper_bonuses += u64::from(rules.upper_bonus() > 0 && score.state.upper == rules.threshold());
        summary.yahtzees += u64::from(score.state.row.yahtzee);
        summary.loss += u128::from(score.loss);
        summary.loss_squares += u128::from(score.loss >> 20).pow(2);
        if score.total == top {
            *summary.wins.entry(winners).or_default() += 1;
        }
    }
}

impl Summary {
    pub(crate) fn games(&self) -> u64 {
        self.games
    }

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

    /// The mean over the games of 1 / `term(winners)` for a win, and 0 for a loss.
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

    pub(crate) fn add_mistake(&mut self, graded: GradedMove) {
        self.mistakes.add(graded.mistake_kind(), 1.0, graded.loss, graded);
    }
}
