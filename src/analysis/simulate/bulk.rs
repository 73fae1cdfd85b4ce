//! Many games at once: a batch advances a turn at a time, grouped by state, so that each state's turn is solved once.

use rayon::prelude::*;

use super::Plan;
use super::summary::{Finish, Summary, count};
use crate::analysis::analyst::Analyst;
use crate::analysis::policy::{Policy, PolicyPlayer};
use crate::game::{Draws, Step, Turn};
use crate::rules::Row;
use crate::solver::{LANES, Pool, bytes_of};
use crate::text::Result;

/// The games of all seats that are held at one time. More games take more batches, not more memory.
const BATCH: usize = 1 << 20;
/// The most games in one job, so that the first turns, which have few states, still use every thread.
const JOB: usize = 2048;

/// Runners with equal keys share a lane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct LaneKey {
    row: Row,
    place_in_row: u8,
    /// 0 for a player who does not mind it.
    total: u32,
}

impl LaneKey {
    /// Sorts by the fields in their order, in one comparison.
    fn order(self) -> u64 {
        let row = u64::from(self.row.filled.0) << 1 | u64::from(self.row.yahtzee);
        row << 40 | u64::from(self.place_in_row) << 32 | u64::from(self.total)
    }
}

#[derive(Clone, Copy, Default)]
struct Runner {
    key: LaneKey,
    game: u32,
    finish: Finish,
}

pub(super) fn play(analyst: &Analyst, plan: Plan, policies: &[&Policy]) -> Result<Vec<Summary>> {
    let (batch, turns) = (BATCH / policies.len(), plan.start.open().len());
    let steps = plan.games * (policies.len() * turns) as u64;
    let task = analyst.work.begin("playing games", steps, bytes_of::<Runner>(BATCH as u64))?;
    let start = Finish::new(plan.start.state(), plan.start.checked_total());
    let mut summaries: Vec<Summary> = policies.iter().map(|_| Summary::default()).collect();
    let mut seats = vec![vec![Runner::default(); batch]; policies.len()];
    for first_game in (0..plan.games).step_by(batch) {
        let games = (plan.games - first_game).min(batch as u64) as usize;
        for (seat, (&policy, runners)) in policies.iter().zip(&mut seats).enumerate() {
            let runners = &mut runners[..games];
            (0..)
                .zip(&mut *runners)
                .for_each(|(game, runner)| *runner = Runner { key: LaneKey::default(), game, finish: start });
            let players = Pool::new(|| PolicyPlayer::new(analyst.values(), policy));
            let seating = Seating { analyst, policy, seed: plan.seed, first_game, seat };
            for _ in 0..turns {
                runners.par_sort_unstable_by_key(|runner| runner.key.order());
                runners.par_chunks_mut(JOB).for_each(|job| players.with(|player| seating.play_turn(player, job)));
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
    fn play_turn(&self, player: &mut PolicyPlayer, runners: &mut [Runner]) {
        for row in runners.chunk_by_mut(|a, b| a.key.row == b.key.row) {
            let mut groups: Vec<&mut [Runner]> = row.chunk_by_mut(|a, b| a.key == b.key).collect();
            for block in groups.chunks_mut(LANES) {
                player.solve(
                    &block.iter().map(|group| (group[0].finish.state, group[0].finish.total)).collect::<Vec<_>>(),
                );
                player.prepare_for(block.iter().map(|group| group.len()).sum());
                for (lane, group) in block.iter_mut().enumerate() {
                    group.iter_mut().for_each(|runner| self.play_runner(player, lane, runner));
                }
            }
        }
    }

    fn play_runner(&self, player: &PolicyPlayer, lane: usize, runner: &mut Runner) {
        let (rules, finish) = (self.analyst.rules(), &mut runner.finish);
        let draws = Draws::new(self.seed, self.first_game + u64::from(runner.game), self.seat, finish.state.row);
        let mut turn = Turn::start(rules, finish.state.row);
        let entry = loop {
            let step = draws.next(rules, &turn).unwrap_or_else(|prompt| {
                let action = player.choose(lane, &turn, prompt, &draws);
                if !matches!(self.policy, Policy::Optimal) {
                    finish.lose(player.loss(lane, &turn, prompt, action));
                }
                Step::Move(action)
            });
            if let Some(entry) = turn.apply(rules, step) {
                break entry;
            }
        };
        let (state, gain) = rules.advance(finish.state, turn.round.spun, entry);
        (finish.state, finish.total) = (state, finish.total + u32::from(gain.total()));

        let total = if matches!(self.policy, Policy::Target(_)) { finish.total } else { 0 };
        runner.key = LaneKey { row: state.row, place_in_row: self.analyst.values().place_in_row(state), total };
    }
}
