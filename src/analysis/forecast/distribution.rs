//! [`Distribution`] is the chance of each score, stored from the lowest score on. The library exports it with its
//! queries. The forward pass builds one with `add` and `drop_tails`.

use std::sync::LazyLock;

use fearless_simd::Level;

use crate::solver::add_scaled;

/// Each state drops this much from either end of its distribution at most. No rule set has 10^7 states, so under 10^-16
/// is lost in all: less than one rounding of a sum near 1.
const NEGLIGIBLE: f64 = 4e-24;

/// The chance of each final score. It leaves out far tails that hold less than 1e-16 in all.
#[derive(Clone, Debug)]
pub struct Distribution {
    pub(crate) first: u32,
    pub(crate) chances: Vec<f64>,
}

/// Lets the cache store a distribution, without adding serde to its public interface.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Distribution")]
pub(super) struct Fields {
    first: u32,
    chances: Vec<f64>,
}

impl Distribution {
    /// No score has any chance.
    pub(crate) const EMPTY: Self = Self { first: 0, chances: Vec::new() };

    pub(crate) fn certain(score: u32) -> Self {
        Self { first: score, chances: vec![1.0] }
    }

    pub(crate) fn shifted(mut self, points: u32) -> Self {
        self.first += points;
        self
    }

    /// One more than the highest score.
    pub(crate) fn end(&self) -> u32 {
        self.first + self.chances.len() as u32
    }

    /// The scores that can come up, ascending, with their chances.
    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> {
        (self.first..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    pub(crate) fn at(&self, score: u32) -> f64 {
        score.checked_sub(self.first).and_then(|index| self.chances.get(index as usize)).copied().unwrap_or(0.0)
    }

    /// The chance of this score or more.
    pub fn at_least(&self, score: u32) -> f64 {
        if score <= self.first {
            return 1.0;
        }
        // Summed from the top, so that a small tail keeps its digits.
        let tail = self.chances.get((score - self.first) as usize..).unwrap_or_default();
        tail.iter().rev().fold(0.0, |sum, chance| sum + chance).min(1.0)
    }

    pub(crate) fn below(&self, score: u32) -> f64 {
        self.iter().take_while(|&(lower, _)| lower < score).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
    }

    /// The lowest score whose cumulative chance reaches `share`.
    pub fn quantile(&self, share: f64) -> u32 {
        let mut sum = 0.0;
        let reached = self.iter().find(|&(_, chance)| {
            sum += chance;
            // An exact half may be summed a rounding short.
            sum >= share - 1e-12
        });
        reached.map_or(self.end().saturating_sub(1), |(score, _)| score)
    }

    /// Adds `factor` times `source`, with `gain` more points.
    #[inline]
    pub(crate) fn add(&mut self, source: &Self, gain: u32, factor: f64) {
        static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
        let first = source.first + gain;
        if self.chances.is_empty() {
            self.first = first;
        } else if first < self.first {
            self.chances.splice(0..0, std::iter::repeat_n(0.0, (self.first - first) as usize));
            self.first = first;
        }
        let start = (first - self.first) as usize;
        if self.chances.len() < start + source.chances.len() {
            self.chances.resize(start + source.chances.len(), 0.0);
        }
        add_scaled(*LEVEL, &mut self.chances[start..], &source.chances, factor);
    }

    pub(crate) fn drop_tails(&mut self) {
        fn negligible<'a>(chances: impl Iterator<Item = &'a f64>) -> usize {
            let sums = chances.scan(0.0, |sum, chance| {
                *sum += chance;
                Some(*sum)
            });
            sums.take_while(|&sum| sum < NEGLIGIBLE).count()
        }
        self.chances.truncate(self.chances.len() - negligible(self.chances.iter().rev()));
        let low = negligible(self.chances.iter());
        self.chances.drain(..low);
        self.chances.shrink_to_fit();
        self.first += low as u32;
    }
}
