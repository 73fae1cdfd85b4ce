//! Many games at once: a batch advances a turn at a time, grouped by state, so that each state's turn is solved once.

use rayon::prelude::*;

use super::SimulationPlan;
use super::bots::{Bot, BotPlayer};
use super::summary::{Finish, Summary, count};
use crate::analysis::analyzer::Analyzer;
use crate::game::{SeededDraws, Step, Turn};
use crate::rules::Row;
use crate::solver::{LANES, Pool, StateAndTotal, bytes_of};
use crate::text::Result;

/// The games of all seats that are held at one time. More games take more batches, not more memory.
const BATCH: usize = 1 << 20;
/// The most games in one job, so that the first turns, which have few states, still use every thread.
const JOB: usize = 2048;
/// The same for a player who solves a turn for each game.
const JOB_FOR_THE_WIN: usize = 128;

/// Runners with equal keys share a lane.
#[derive(Clone, Copy, PartialEq, Eq)]
struct LaneKey {
    row: Row,
    offset_in_row: u8,
    /// What else the player minds: nothing, the total, or the number of the game, which stands for its opponents.
    minded: u32,
}

impl LaneKey {
    /// Sorts by the fields in their order, in one comparison.
    fn order(self) -> u64 {
        let row = u64::from(self.row.filled.0) << 1 | u64::from(self.row.yahtzee);
        row << 40 | u64::from(self.offset_in_row) << 32 | u64::from(self.minded)
    }
}

#[derive(Clone, Copy)]
struct Runner {
    key: LaneKey,
    game: u32,
    finish: Finish,
}

/// The memory that a run takes, beside what its players hold.
pub(crate) const BATCH_BYTES: u64 = (BATCH * (size_of::<Runner>() + size_of::<StateAndTotal>())) as u64;

pub(super) fn play(analyzer: &Analyzer, plan: SimulationPlan, policies: &[&Bot]) -> Result<Vec<Summary>> {
    let batch = BATCH / policies.len();
    let turns = plan.start.open().len();
    let steps = plan.games * (policies.len() * turns) as u64;
    let is_watched = policies.iter().any(|it| matches!(it, Bot::Win(_)));
    let bytes = if is_watched { BATCH_BYTES } else { bytes_of::<Runner>(BATCH as u64) };
    let task = analyzer.work.begin("playing games", steps, bytes)?;
    let start = Finish::new(plan.start.state(), plan.start.checked_total());
    let mut summaries: Vec<Summary> = policies.iter().map(|_| Summary::default()).collect();
    let players: Vec<_> = policies.iter().map(|it| Pool::new(|| BotPlayer::new(analyzer.values(), it))).collect();
    for first_game in (0..plan.games).step_by(batch) {
        let games = (plan.games - first_game).min(batch as u64) as usize;
        let runners = |&policy| (0..games as u32).map(|game| Runner::new(analyzer, policy, game, start)).collect();
        let mut seats: Vec<Vec<Runner>> = policies.iter().map(runners).collect();
        let mut cards = vec![vec![start.state_and_total(); if is_watched { games } else { 0 }]; policies.len()];
        for seat in (0..turns).flat_map(|_| 0..policies.len()) {
            let policy = policies[seat];
            let runners = &mut seats[seat];
            let seating = Seating { analyzer, policy, seed: plan.seed, first_game, seat, cards: &cards };
            let job = if matches!(policy, Bot::Win(_)) { JOB_FOR_THE_WIN } else { JOB };
            runners.par_sort_unstable_by_key(|runner| runner.key.order());
            runners.par_chunks_mut(job).for_each(|job| players[seat].with(|player| seating.play_turn(player, job)));
            for Runner { game, finish, .. } in runners.iter().filter(|_| is_watched) {
                cards[seat][*game as usize] = finish.state_and_total();
            }
            task.advance(games)?;
        }
        if policies.len() > 1 {
            seats.iter_mut().for_each(|runners| runners.par_sort_unstable_by_key(|runner| runner.game));
        }
        (0..games).for_each(|game| count(analyzer.rules(), &mut summaries, seats.iter().map(|seat| seat[game].finish)));
    }
    Ok(summaries)
}

impl Runner {
    #[inline]
    fn new(analyzer: &Analyzer, policy: &Bot, game: u32, finish: Finish) -> Self {
        let minded = match policy {
            Bot::Goal(_) => finish.total,
            Bot::Win(_) => game,
            Bot::Optimal | Bot::Greedy | Bot::Random | Bot::Guide(_) => 0,
        };
        let offset_in_row = analyzer.values().offset_in_row(finish.state);
        Self { key: LaneKey { row: finish.state.row, offset_in_row, minded }, game, finish }
    }
}

/// One seat of one batch.
struct Seating<'a> {
    analyzer: &'a Analyzer,
    policy: &'a Bot,
    seed: u64,
    first_game: u64,
    seat: usize,
    /// The state and the total of each seat in each game, if any player looks at them.
    cards: &'a [Vec<StateAndTotal>],
}

impl Seating<'_> {
    fn play_turn(&self, player: &mut BotPlayer, runners: &mut [Runner]) {
        for row in runners.chunk_by_mut(|a, b| a.key.row == b.key.row) {
            let mut groups: Vec<&mut [Runner]> = row.chunk_by_mut(|a, b| a.key == b.key).collect();
            for block in groups.chunks_mut(LANES) {
                let lanes: Vec<_> = block.iter().map(|group| group[0].finish.state_and_total()).collect();
                let others = || self.cards[..self.seat].iter().chain(&self.cards[self.seat + 1..]);
                player.solve(&lanes, |lane| others().map(|cards| cards[block[lane][0].game as usize]).collect());
                player.prepare_for(block.iter().map(|group| group.len()).sum());
                for (lane, group) in block.iter_mut().enumerate() {
                    group.iter_mut().for_each(|runner| self.play_runner(player, lane, runner));
                }
            }
        }
    }

    fn play_runner(&self, player: &BotPlayer, lane: usize, runner: &mut Runner) {
        let rules = self.analyzer.rules();
        let finish = &mut runner.finish;
        let draws = SeededDraws::new(self.seed, self.first_game + u64::from(runner.game), self.seat, finish.state.row);
        let mut turn = Turn::start(rules, finish.state.row);
        let entry = loop {
            let step = draws.next(rules, &turn).unwrap_or_else(|decision| {
                let action = player.choose(lane, &turn, decision, &draws);
                if !matches!(self.policy, Bot::Optimal) {
                    finish.lose(player.loss(lane, &turn, decision, action));
                }
                Step::Move(action)
            });
            if let Some(entry) = turn.apply(rules, step) {
                break entry;
            }
        };
        let (state, gain) = rules.advance(finish.state, turn.stage.icons, entry);
        finish.state = state;
        finish.total += u32::from(gain.total());
        *runner = Runner::new(self.analyzer, self.policy, runner.game, runner.finish);
    }
}
