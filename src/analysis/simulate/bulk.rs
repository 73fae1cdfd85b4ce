//! Many games at once: a batch advances a turn at a time, grouped by state, so that each state's turn is solved once.

use rayon::prelude::*;

use super::Plan;
use super::summary::{Finish, Summary, count};
use crate::analysis::analyst::Analyst;
use crate::analysis::policy::{Mind, Policy};
use crate::game::{Draws, Progress, Step};
use crate::solver::{LANES, Pool};
use crate::text::Result;

/// The games of all seats that are held at one time. More games take more batches, not more memory.
const BATCH: usize = 1 << 20;
/// The most games in one job, so that the first turns, which have few states, still use every thread.
const JOB: usize = 2048;

#[derive(Clone, Copy, Default)]
struct Runner {
    /// Runners with equal keys share a lane.
    key: u64,
    game: u32,
    finish: Finish,
}

pub(super) fn play(analyst: &Analyst, plan: Plan, policies: &[&Policy]) -> Result<Vec<Summary>> {
    let (batch, turns) = (BATCH / policies.len(), plan.start.open().len());
    let steps = plan.games as usize * policies.len() * turns;
    let task = analyst.work.begin("playing games", steps, BATCH * size_of::<Runner>())?;
    let start = Finish::new(plan.start.state(), plan.start.total().unwrap_or(0));
    let mut summaries: Vec<Summary> = policies.iter().map(|_| Summary::default()).collect();
    let mut seats = vec![vec![Runner::default(); batch]; policies.len()];
    for first_game in (0..plan.games).step_by(batch) {
        let games = (plan.games - first_game).min(batch as u64) as usize;
        for (seat, (&policy, runners)) in policies.iter().zip(&mut seats).enumerate() {
            let runners = &mut runners[..games];
            (0..).zip(&mut *runners).for_each(|(game, runner)| *runner = Runner { key: 0, game, finish: start });
            let minds = Pool::new(|| Mind::new(analyst.values(), policy));
            let seating = Seating { analyst, policy, seed: plan.seed, first_game, seat };
            for _ in 0..turns {
                runners.par_sort_unstable_by_key(|runner| runner.key);
                runners.par_chunks_mut(JOB).for_each(|job| minds.with(|mind| seating.play_turn(mind, job)));
                task.advance(games)?;
            }
            if policies.len() > 1 {
                runners.par_sort_unstable_by_key(|runner| runner.game);
            }
        }
        (0..games).for_each(|game| count(analyst.rules(), &mut summaries, seats.iter().map(|seat| seat[game].finish)));
    }
    Ok(summaries)
}

/// One seat of one batch.
struct Seating<'a> {
    analyst: &'a Analyst,
    policy: &'a Policy,
    seed: u64,
    first_game: u64,
    seat: usize,
}

impl Seating<'_> {
    fn play_turn(&self, mind: &mut Mind, runners: &mut [Runner]) {
        for row in runners.chunk_by_mut(|a, b| a.key >> 32 == b.key >> 32) {
            let mut groups: Vec<&mut [Runner]> = row.chunk_by_mut(|a, b| a.key == b.key).collect();
            for block in groups.chunks_mut(LANES) {
                mind.solve(
                    &block.iter().map(|group| (group[0].finish.state, group[0].finish.total)).collect::<Vec<_>>(),
                );
                mind.prepare_for(block.iter().map(|group| group.len()).sum());
                for (lane, group) in block.iter_mut().enumerate() {
                    group.iter_mut().for_each(|runner| self.play_runner(mind, lane, runner));
                }
            }
        }
    }

    fn play_runner(&self, mind: &Mind, lane: usize, runner: &mut Runner) {
        let (rules, finish) = (self.analyst.rules(), &mut runner.finish);
        let draws = Draws::new(self.seed, self.first_game + u64::from(runner.game), self.seat, finish.state.row);
        let mut turn = Progress::start(rules, finish.state.row);
        let entry = loop {
            let step = draws.next(rules, &turn).unwrap_or_else(|prompt| {
                let action = mind.choose(lane, &turn, prompt, &draws);
                if !matches!(self.policy, Policy::Optimal) {
                    finish.lose(mind.loss(lane, &turn, prompt, action));
                }
                Step::Move(action)
            });
            if let Some(entry) = turn.apply(rules, step) {
                break entry;
            }
        };
        let (state, gain) = rules.advance(finish.state, turn.round.spun, entry);
        (finish.state, finish.total) = (state, finish.total + u32::from(gain.total()));

        let row = u64::from(state.row.filled.0) << 1 | u64::from(state.row.yahtzee);
        let total = if matches!(self.policy, Policy::Target(_)) { finish.total } else { 0 };
        runner.key = row << 32 | u64::from(self.analyst.values().place_in_row(state)) << 24 | u64::from(total);
    }
}
