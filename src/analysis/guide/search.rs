//! The search for a page. It is seeded and of fixed length, so it finds the same page on any machine.
//!
//! Each climber writes a page rule by rule. Then, round after round, it strikes out a few rules and writes the best
//! others in their place, as judged by a sample of turns, and has the result priced exactly. It takes a page that is a
//! little worse too, less and less readily, since rules often pay only in pairs.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::definition::Guide;
use super::hold::KeepPattern;
use super::pricing::Pricer;
use super::proposals::{longer, par_moves};
use super::survey::{SampledTurn, survey, worth};
use crate::analysis::memory::Need;
use crate::rules::Rules;
use crate::solver::{Task, Work};
use crate::text::Result;

const CLIMBERS: usize = 2;
const ROUNDS: usize = 100;
/// How many rewrites are tried on one sample.
const TRIES: usize = 5;
/// One hold in so many is tried for a place, beside those that were struck out.
const ODDS: usize = 4;
/// The most points that the first round may lose, times the keep rules.
const SLACK: f64 = 4.8;
/// Less than this is no gain.
const GAIN: f64 = 1e-4;

struct Climber<'a> {
    pricer: &'a Pricer,
    holds: &'a [KeepPattern],
    draws: ChaCha8Rng,
    page: Guide,
    /// Of each state, under the page.
    values: Vec<f64>,
    best: (f64, Guide),
}

impl<'a> Climber<'a> {
    fn new(pricer: &'a Pricer, holds: &'a [KeepPattern], seed: usize, page: Guide) -> Self {
        let draws = ChaCha8Rng::seed_from_u64(seed as u64);
        let values = pricer.values(&page);
        Self { pricer, holds, draws, best: (values[0], page.clone()), page, values }
    }

    /// From 0 to 1.
    fn draw(&mut self) -> f64 {
        f64::from(self.draws.next_u32()) / (1u64 << 32) as f64
    }

    fn below(&mut self, end: usize) -> usize {
        (self.draw() * end as f64) as usize
    }

    fn survey(&mut self) -> Vec<SampledTurn<'a>> {
        let offset = self.draw();
        survey(self.pricer, &self.page, &self.values, offset)
    }

    /// Moves to a page that loses less than `slack`, and returns whether it did.
    fn offer(&mut self, page: Guide, slack: f64) -> bool {
        let values = (page != self.page).then(|| self.pricer.values(&page));
        let Some(values) = values.filter(|values| values[0] > self.values[0] + GAIN - slack) else { return false };
        if values[0] > self.best.0 {
            self.best = (values[0], page.clone());
        }
        self.page = page;
        self.values = values;
        true
    }

    /// Returns whether it gained.
    fn tune_pars(&mut self) -> bool {
        let turns = self.survey();
        let moves = par_moves(self.pricer, &self.page, &turns);
        [moves.len(), 2].into_iter().any(|count| {
            let mut page = self.page.clone();
            moves.iter().take(count).for_each(|&(id, rise)| page.raise_par(id, rise));
            self.offer(page, 0.0)
        })
    }

    fn tune_upper_boxes(&mut self) {
        for change in [1, -1] {
            self.offer(self.page.reweighted(&self.pricer.rules, change), 0.0);
        }
        for change in [5, 1, -1] {
            while self.offer(self.page.restaked(change), 0.0) {}
        }
    }

    /// The page with the best new rule of these holds, and its worth in the sample.
    fn lengthened(&self, page: &Guide, holds: &[KeepPattern], turns: &[SampledTurn]) -> (f64, Guide) {
        let pages = longer(self.pricer, holds, page, turns).into_iter().take(3);
        let pages = pages.map(|page| (worth(self.pricer, &page, turns), page));
        pages.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_else(|| unreachable!("there is no hold to try"))
    }

    /// The page with one to three rules written anew, and perhaps its closing one.
    fn rewritten(&mut self, mut page: Guide, turns: &[SampledTurn]) -> Option<(f64, Guide)> {
        if self.below(6) == 0 {
            let closing: Vec<_> = self.holds.iter().filter(|hold| hold.fits_every_roll()).collect();
            page.otherwise = *closing[self.below(closing.len())];
        }
        let count = [1, 1, 1, 2, 2, 3][self.below(6)].min(page.keep_rules.len());
        let struck: Vec<_> =
            (0..count).map(|_| page.keep_rules.remove(self.below(page.keep_rules.len())).keep).collect();
        (0..count).fold(None, |found, _| {
            let all = self.holds;
            let is_tried = |hold: &KeepPattern| self.below(ODDS) == 0 || (struck.contains(hold) && self.below(3) > 0);
            let holds: Vec<_> = all.iter().copied().filter(is_tried).chain([page.otherwise]).collect();
            Some(self.lengthened(found.as_ref().map_or(&page, |(_, page)| page), &holds, turns))
        })
    }

    fn climb(mut self, length: usize, task: &Task) -> Result<(f64, Guide)> {
        for _ in 0..length {
            self.tune_pars();
            let turns = self.survey();
            self.offer(self.lengthened(&self.page, self.holds, &turns).1, f64::INFINITY);
            task.advance(1)?;
        }
        for round in 0..ROUNDS {
            let turns = self.survey();
            let slack = SLACK / length.max(8) as f64 * (1.0 - round as f64 / ROUNDS as f64);
            let mut found = (worth(self.pricer, &self.page, &turns), self.page.clone());
            for _ in 0..TRIES {
                let other = self.rewritten(found.1.clone(), &turns);
                let floor = found.0 - slack * self.draw();
                found = other.filter(|other| other.0 > floor).unwrap_or(found);
            }
            let slack = slack * self.draw();
            self.offer(found.1, slack);
            if round % 3 == 0 {
                self.tune_pars();
            }
            if round % 30 == 10 {
                self.tune_upper_boxes();
            }
            task.advance(1)?;
        }
        self.offer(self.best.1.clone(), f64::INFINITY);
        self.tune_upper_boxes();
        while self.tune_pars() {}
        self.tidy();
        task.advance(length)?;
        Ok((self.values[0], self.page))
    }

    /// Drops each rule and each condition that earns nothing, and makes the lowest par 0.
    fn tidy(&mut self) {
        let lowest = self.page.pars.iter().copied().min().unwrap_or(0);
        self.pricer.rules.boxes().iter().for_each(|id| self.page.raise_par(id, -lowest));
        self.values = self.pricer.values(&self.page);
        for place in (0..self.page.keep_rules.len()).rev() {
            for fact in (0..self.page.keep_rules[place].when.len()).rev() {
                let mut page = self.page.clone();
                page.keep_rules[place].when.remove(fact);
                self.offer(page, 2.0 * GAIN);
            }
            let mut page = self.page.clone();
            page.keep_rules.remove(place);
            self.offer(page, 2.0 * GAIN);
        }
    }
}

pub(super) fn search(rules: &Rules, length: usize, work: &Work) -> Result<Guide> {
    let steps = CLIMBERS * (2 * length + ROUNDS);
    let task =
        work.begin(&format!("writing a guide to {}", rules.name()), steps as u64, Need::GuideSearch(rules).bytes())?;
    let holds = KeepPattern::all(rules);
    let pricer = Pricer::new(rules, holds.iter().copied());
    let climb = |seed| Climber::new(&pricer, &holds, seed, Guide::blank(rules)).climb(length, &task);
    let found = (0..CLIMBERS).into_par_iter().map(climb).collect::<Result<Vec<_>>>()?;
    Ok(found.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| Guide::blank(rules), |(_, page)| page))
}
