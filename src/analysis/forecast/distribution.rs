//! [`Distribution`] is the chance of each score, stored from the lowest score on. The library exports it with its
//! queries.

/// The chance of each final score. It leaves out far tails that hold less than 1e-16 in all.
#[derive(Clone, Debug)]
pub struct Distribution {
    pub(crate) first: u32,
    pub(crate) chances: Vec<f64>,
}

impl Distribution {
    /// From the chances of 0, 1, 2... points.
    pub(crate) fn new(chances: &[f64]) -> Self {
        let end = chances.iter().rposition(|&chance| chance > 0.0).map_or(0, |last| last + 1);
        let first = chances[..end].iter().take_while(|&&chance| chance == 0.0).count();
        Self { first: first as u32, chances: chances[first..end].to_vec() }
    }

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
}
