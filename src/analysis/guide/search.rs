//! The search for a guide is seeded hill climbing, run twice. It has a fixed number of steps, so [`search`] finds the
//! same guide on any machine.
//!
//! Each run first adds keep rules one at a time. Each later step replaces a few rules with those that do best on a
//! sample of turns, and evaluates the result exactly. A slightly worse guide is accepted too, less readily with each
//! step, because rules often gain only in pairs.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::definition::Guide;
use super::evaluation::Evaluator;
use super::keep_pattern::KeepPattern;
use super::sample::{SampledTurn, par_moves, sample_turns, sample_value, with_one_more_rule};
use crate::analysis::memory::Need;
use crate::rules::Rules;
use crate::solver::{Task, Work};
use crate::text::Result;

const RUNS: usize = 2;
const STEPS: usize = 100;
/// How many rewrites are tried on one sample.
const TRIES: usize = 5;
/// One pattern in so many is tried for a new rule, as well as most of those that were removed.
const PATTERN_ODDS: usize = 4;
/// The most points that the first step may lose, times the number of keep rules.
const SLACK: f64 = 4.8;
/// Less than this is no gain.
const LEAST_GAIN: f64 = 1e-4;

/// A guide with its exact mean, or with its value in a sample.
struct RatedGuide {
    value: f64,
    guide: Guide,
}

/// One run of the search.
struct HillClimb<'a> {
    evaluator: &'a Evaluator,
    patterns: &'a [KeepPattern],
    random: ChaCha8Rng,
    guide: Guide,
    /// The value of each state under the guide.
    values: Vec<f64>,
    best: RatedGuide,
}

impl<'a> HillClimb<'a> {
    fn new(evaluator: &'a Evaluator, patterns: &'a [KeepPattern], seed: usize, guide: Guide) -> Self {
        let random = ChaCha8Rng::seed_from_u64(seed as u64);
        let values = evaluator.values(&guide);
        Self { evaluator, patterns, random, best: RatedGuide { value: values[0], guide: guide.clone() }, guide, values }
    }

    /// From 0 to 1.
    fn random_fraction(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / (1u64 << 32) as f64
    }

    fn random_below(&mut self, end: usize) -> usize {
        (self.random_fraction() * end as f64) as usize
    }

    fn sample(&mut self) -> Vec<SampledTurn<'a>> {
        let offset = self.random_fraction();
        sample_turns(self.evaluator, &self.guide, &self.values, offset)
    }

    /// Moves to a guide that loses less than `slack`, and returns whether it did.
    fn try_guide(&mut self, guide: Guide, slack: f64) -> bool {
        if guide == self.guide {
            return false;
        }
        let values = self.evaluator.values(&guide);
        if values[0] <= self.values[0] + LEAST_GAIN - slack {
            return false;
        }
        if values[0] > self.best.value {
            self.best = RatedGuide { value: values[0], guide: guide.clone() };
        }
        self.guide = guide;
        self.values = values;
        true
    }

    /// Returns whether it gained.
    fn tune_pars(&mut self) -> bool {
        let turns = self.sample();
        let moves = par_moves(self.evaluator, &self.guide, &turns);
        // All the changes are tried together, and then only the two best.
        for count in [moves.len(), 2] {
            let mut guide = self.guide.clone();
            for &(id, rise) in moves.iter().take(count) {
                guide.raise_par(id, rise);
            }
            if self.try_guide(guide, 0.0) {
                return true;
            }
        }
        false
    }

    fn tune_upper_boxes(&mut self) {
        for change in [1, -1] {
            self.try_guide(self.guide.with_weight_changed(&self.evaluator.rules, change), 0.0);
        }
        for change in [5, 1, -1] {
            while self.try_guide(self.guide.with_stake_changed(change), 0.0) {}
        }
    }

    /// The guide with the best new rule of these patterns, and its value in the sample.
    fn lengthened(&self, guide: &Guide, patterns: &[KeepPattern], turns: &[SampledTurn]) -> RatedGuide {
        let guides = with_one_more_rule(self.evaluator, patterns, guide, turns).into_iter().take(3);
        let guides = guides.map(|guide| RatedGuide { value: sample_value(self.evaluator, &guide, turns), guide });
        guides.max_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or_else(|| unreachable!("there is no pattern to try"))
    }

    /// The guide with one to three rules replaced, and perhaps its fallback rule. `None` if it has no rules.
    fn rewritten(&mut self, mut guide: Guide, turns: &[SampledTurn]) -> Option<RatedGuide> {
        if self.random_below(6) == 0 {
            let fallbacks: Vec<_> = self.patterns.iter().filter(|pattern| pattern.fits_every_roll()).collect();
            guide.otherwise = *fallbacks[self.random_below(fallbacks.len())];
        }
        let count = [1, 1, 1, 2, 2, 3][self.random_below(6)].min(guide.keep_rules.len());
        let removed: Vec<_> =
            (0..count).map(|_| guide.keep_rules.remove(self.random_below(guide.keep_rules.len())).keep).collect();
        let mut found: Option<RatedGuide> = None;
        for _ in 0..count {
            let mut patterns = Vec::new();
            for &pattern in self.patterns {
                if self.random_below(PATTERN_ODDS) == 0 || (removed.contains(&pattern) && self.random_below(3) > 0) {
                    patterns.push(pattern);
                }
            }
            patterns.push(guide.otherwise);
            found = Some(self.lengthened(found.as_ref().map_or(&guide, |found| &found.guide), &patterns, turns));
        }
        found
    }

    fn run(mut self, length: usize, task: &Task) -> Result<RatedGuide> {
        for _ in 0..length {
            self.tune_pars();
            let turns = self.sample();
            self.try_guide(self.lengthened(&self.guide, self.patterns, &turns).guide, f64::INFINITY);
            task.advance(1)?;
        }
        for step in 0..STEPS {
            let turns = self.sample();
            let slack = SLACK / length.max(8) as f64 * (1.0 - step as f64 / STEPS as f64);
            let mut found =
                RatedGuide { value: sample_value(self.evaluator, &self.guide, &turns), guide: self.guide.clone() };
            for _ in 0..TRIES {
                let other = self.rewritten(found.guide.clone(), &turns);
                let floor = found.value - slack * self.random_fraction();
                found = other.filter(|other| other.value > floor).unwrap_or(found);
            }
            let slack = slack * self.random_fraction();
            self.try_guide(found.guide, slack);
            if step % 3 == 0 {
                self.tune_pars();
            }
            if step % 30 == 10 {
                self.tune_upper_boxes();
            }
            task.advance(1)?;
        }
        self.try_guide(self.best.guide.clone(), f64::INFINITY);
        self.tune_upper_boxes();
        while self.tune_pars() {}
        self.simplify();
        task.advance(length)?;
        Ok(RatedGuide { value: self.values[0], guide: self.guide })
    }

    /// Drops each rule and each condition that gains nothing, and makes the lowest par 0.
    fn simplify(&mut self) {
        let lowest = self.guide.pars.iter().copied().min().unwrap_or(0);
        self.evaluator.rules.boxes().iter().for_each(|id| self.guide.raise_par(id, -lowest));
        self.values = self.evaluator.values(&self.guide);
        for index in (0..self.guide.keep_rules.len()).rev() {
            for condition in (0..self.guide.keep_rules[index].when.len()).rev() {
                let mut guide = self.guide.clone();
                guide.keep_rules[index].when.remove(condition);
                self.try_guide(guide, 2.0 * LEAST_GAIN);
            }
            let mut guide = self.guide.clone();
            guide.keep_rules.remove(index);
            self.try_guide(guide, 2.0 * LEAST_GAIN);
        }
    }
}

pub(super) fn search(rules: &Rules, length: usize, work: &Work) -> Result<Guide> {
    let steps = RUNS * (2 * length + STEPS);
    let task =
        work.begin(&format!("writing a guide to {}", rules.name()), steps as u64, Need::GuideSearch(rules).bytes())?;
    let patterns = KeepPattern::all(rules);
    let evaluator = Evaluator::new(rules, patterns.iter().copied());
    let run = |seed| HillClimb::new(&evaluator, &patterns, seed, Guide::blank(rules)).run(length, &task);
    let found = (0..RUNS).into_par_iter().map(run).collect::<Result<Vec<_>>>()?;
    Ok(found
        .into_iter()
        .max_by(|a, b| a.value.total_cmp(&b.value))
        .map_or_else(|| Guide::blank(rules), |best| best.guide))
}
