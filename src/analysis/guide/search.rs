//! The search for a guide is seeded hill climbing, run twice. It has a fixed number of steps, so [`search`] finds the
//! same guide on any machine.
//!
//! Both runs start from a draft, whose keep rules are added one at a time. Each step replaces a few rules with those
//! that do best on a sample of turns, and rates the result by its exact mean, less the penalty for its [`Blunders`]. A
//! slightly worse guide is accepted too, less readily with each step, because rules often gain only in pairs.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::blunders::Blunders;
use super::definition::{Guide, KeepRule};
use super::evaluation::Evaluator;
use super::keep_pattern::{KeepPattern, UpperBoxRole};
use super::sample::{SampledTurn, par_moves, sample_turns, sample_value, sampled_rolls, with_one_more_rule};
use crate::analysis::memory::Need;
use crate::rules::{Boxes, Rules};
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

/// A guide with its exact mean or its value in a sample, less its penalty.
#[derive(Clone)]
struct RatedGuide {
    value: f64,
    guide: Guide,
}

/// One run of the search.
struct HillClimb<'a> {
    evaluator: &'a Evaluator,
    patterns: &'a [KeepPattern],
    blunders: &'a Blunders<'a>,
    random: ChaCha8Rng,
    current: RatedGuide,
    /// The value of each state under the current guide.
    values: Vec<f64>,
    best: RatedGuide,
}

impl<'a> HillClimb<'a> {
    fn new(
        evaluator: &'a Evaluator,
        patterns: &'a [KeepPattern],
        blunders: &'a Blunders,
        seed: usize,
        guide: Guide,
    ) -> Self {
        let random = ChaCha8Rng::seed_from_u64(seed as u64);
        let values = evaluator.values(&guide);
        let current = RatedGuide { value: values[0] - blunders.penalty(evaluator, &guide), guide };
        Self { evaluator, patterns, blunders, random, best: current.clone(), current, values }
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
        sample_turns(self.evaluator, &self.current.guide, &self.values, offset)
    }

    /// Moves to a guide that loses less than `slack`, and returns whether it did.
    fn try_guide(&mut self, guide: Guide, slack: f64) -> bool {
        if guide == self.current.guide {
            return false;
        }
        let values = self.evaluator.values(&guide);
        let value = values[0] - self.blunders.penalty(self.evaluator, &guide);
        if value <= self.current.value + LEAST_GAIN - slack {
            return false;
        }
        self.current = RatedGuide { value, guide };
        self.values = values;
        if value > self.best.value {
            self.best = self.current.clone();
        }
        true
    }

    /// Returns whether it gained.
    fn tune_pars(&mut self) -> bool {
        let turns = self.sample();
        let moves = par_moves(self.evaluator, &self.current.guide, &turns);
        // All the changes are tried together, and then only the two best.
        for count in [moves.len(), 2] {
            let mut guide = self.current.guide.clone();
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
            self.try_guide(self.current.guide.with_weight_changed(&self.evaluator.rules, change), 0.0);
        }
        for change in [5, 1, -1] {
            while self.try_guide(self.current.guide.with_stake_changed(change), 0.0) {}
        }
    }

    fn rated_in_sample(&self, guide: Guide, turns: &[SampledTurn]) -> RatedGuide {
        let value = sample_value(self.evaluator, &guide, turns) - self.blunders.penalty(self.evaluator, &guide);
        RatedGuide { value, guide }
    }

    /// The guide with the best new rule of these patterns, and its value in the sample.
    fn lengthened(&self, guide: &Guide, patterns: &[KeepPattern], turns: &[SampledTurn]) -> RatedGuide {
        let mut rolls = sampled_rolls(self.evaluator, guide, turns);
        rolls.extend(self.blunders.rolls(self.evaluator, guide));
        let guides = with_one_more_rule(self.evaluator, patterns, guide, &rolls).into_iter().take(3);
        let guides = guides.map(|guide| self.rated_in_sample(guide, turns));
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

    fn add_rules(&mut self, length: usize, task: &Task) -> Result<()> {
        for _ in self.current.guide.keep_rules.len()..length {
            self.tune_pars();
            let turns = self.sample();
            self.try_guide(self.lengthened(&self.current.guide, self.patterns, &turns).guide, f64::INFINITY);
            task.advance(1)?;
        }
        Ok(())
    }

    fn run(mut self, length: usize, task: &Task) -> Result<RatedGuide> {
        for step in 0..STEPS {
            let turns = self.sample();
            let slack = SLACK / length.max(8) as f64 * (1.0 - step as f64 / STEPS as f64);
            let mut found = self.rated_in_sample(self.current.guide.clone(), &turns);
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
        Ok(self.current)
    }

    /// Drops each rule, each condition and each box to stop for that gains nothing, and makes the lowest par 0.
    fn simplify(&mut self) {
        let lowest = self.current.guide.pars.iter().copied().min().unwrap_or(0);
        self.evaluator.rules.boxes().iter().for_each(|id| self.current.guide.raise_par(id, -lowest));
        for index in (0..self.current.guide.keep_rules.len()).rev() {
            for condition in (0..self.current.guide.keep_rules[index].when.len()).rev() {
                let mut guide = self.current.guide.clone();
                guide.keep_rules[index].when.remove(condition);
                self.try_guide(guide, 2.0 * LEAST_GAIN);
            }
            for id in self.evaluator.rules.boxes().iter() {
                let mut guide = self.current.guide.clone();
                if let KeepPattern::Made(boxes) = &mut guide.keep_rules[index].keep
                    && boxes.len() > 1
                {
                    *boxes = boxes.without(Boxes::default().with(id));
                    self.try_guide(guide, 2.0 * LEAST_GAIN);
                }
            }
            let mut guide = self.current.guide.clone();
            guide.keep_rules.remove(index);
            self.try_guide(guide, 2.0 * LEAST_GAIN);
        }
    }
}

/// The start of the draft. To keep four alike gains too little for a draft to pick it, and once the other rules are in
/// place, no single step makes room for it. Where each turn has its own box, the rule would mostly be wrong.
fn first_rule(rules: &Rules, length: usize) -> Guide {
    let mut guide = Guide::blank(rules);
    if length > 0 && rules.yahtzee_box().is_some() && !rules.is_written_in_order() {
        let keep = KeepPattern::Alike { least: 4, lowest: 1, upper: UpperBoxRole::Ignored };
        guide.keep_rules.push(KeepRule { keep, when: Vec::new() });
    }
    guide
}

pub(super) fn search(rules: &Rules, length: usize, work: &Work) -> Result<Guide> {
    let start = first_rule(rules, length);
    let steps = length - start.keep_rules.len() + RUNS * (STEPS + length);
    let task =
        work.begin(&format!("writing a guide to {}", rules.name()), steps as u64, Need::GuideSearch(rules).bytes())?;
    let patterns = KeepPattern::all(rules);
    let evaluator = Evaluator::new(rules, patterns.iter().copied());
    let no_penalty = Blunders::default();
    let mut draft = HillClimb::new(&evaluator, &patterns, &no_penalty, RUNS, start);
    draft.add_rules(length, &task)?;
    // Where each turn has its own box, the penalty costs a long guide more points than its extra rules gain.
    let turns = if rules.is_written_in_order() { Vec::new() } else { draft.sample() };
    let draft = draft.current.guide;
    let blunders = Blunders::new(&evaluator, &draft, &turns);
    let run = |seed| HillClimb::new(&evaluator, &patterns, &blunders, seed, draft.clone()).run(length, &task);
    let found = (0..RUNS).into_par_iter().map(run).collect::<Result<Vec<_>>>()?;
    Ok(found
        .into_iter()
        .max_by(|a, b| a.value.total_cmp(&b.value))
        .map_or_else(|| Guide::blank(rules), |best| best.guide))
}
