//! Plays many games at once. A batch of games advances one turn at a time. Before each turn the games are sorted by
//! state, so that a state's turn is solved once for all the games that are in it.

use rayon::prelude::*;

use super::SimulationPlan;
use super::bots::{Bot, BotPlayer};
use super::summary::{SeatScore, Summary, add_game};
use crate::analysis::analyzer::Analyzer;
use crate::game::{SeededDraws, Step, Turn};
use crate::rules::Row;
use crate::solver::{LANES, Pool, StateAndTotal, Values, bytes_of};
use crate::text::Result;

/// The games of all seats that are held at one time. More games take more batches, not more memory.
const BATCH: usize = 1 << 20;
/// The most games in one job, so that the first turns, which have few states, still use every thread.
const JOB: usize = 2048;
/// The same for a player who solves a turn for each game.
const JOB_FOR_THE_WIN: usize = 128;

/// Games with equal keys share a lane.
#[derive(Clone, Copy, PartialEq, Eq)]
struct LaneKey {
    row: Row,
    offset_in_row: u8,
    /// What else the bot's moves depend on: nothing, the total, or the number of the game, which stands for its
    /// opponents.
    extra: u32,
}

impl LaneKey {
    /// Sorts by the fields in their order, in one comparison.
    fn order(self) -> u64 {
        let row =
            u64::from(self.row.filled.0) << 9 | u64::from(self.row.yahtzee) << 8 | u64::from(self.row.spare_rolls);
        // The row takes 29 bits. The extra is below 2^24: a total, or the number of a game in its batch.
        row << 32 | u64::from(self.offset_in_row) << 24 | u64::from(self.extra)
    }
}

/// One seat of one game.
#[derive(Clone, Copy)]
struct SeatGame {
    key: LaneKey,
    game: u32,
    score: SeatScore,
}

/// The memory that a run takes, beside what its players hold.
pub(crate) const BATCH_BYTES: u64 = (BATCH * (size_of::<SeatGame>() + size_of::<StateAndTotal>())) as u64;

pub(super) fn play(analyzer: &Analyzer, plan: SimulationPlan, policies: &[&Bot]) -> Result<Vec<Summary>> {
    let batch = BATCH / policies.len();
    let turns = plan.start.open().len();
    let steps = plan.games * (policies.len() * turns) as u64;
    let are_cards_needed = policies.iter().any(|bot| matches!(bot, Bot::Win(_)));
    let bytes = if are_cards_needed { BATCH_BYTES } else { bytes_of::<SeatGame>(BATCH as u64) };
    let values = &*analyzer.game_values(plan.start.state())?;
    let task = analyzer.work.begin("playing games", steps, bytes)?;
    let start = SeatScore::new(plan.start.state(), plan.start.checked_total());
    let mut summaries: Vec<Summary> = policies.iter().map(|_| Summary::default()).collect();
    let players: Vec<_> = policies.iter().map(|bot| Pool::new(|| BotPlayer::new(values, bot))).collect();
    for first_game in (0..plan.games).step_by(batch) {
        let games = (plan.games - first_game).min(batch as u64) as usize;
        let seat_games = |&policy| (0..games as u32).map(|game| SeatGame::new(values, policy, game, start)).collect();
        let mut seats: Vec<Vec<SeatGame>> = policies.iter().map(seat_games).collect();
        let mut cards = vec![vec![start.state_and_total(); if are_cards_needed { games } else { 0 }]; policies.len()];
        for seat in (0..turns).flat_map(|_| 0..policies.len()) {
            let policy = policies[seat];
            let seat_games = &mut seats[seat];
            let batch_seat = BatchSeat { values, policy, seed: plan.seed, first_game, seat, cards: &cards };
            let job = if matches!(policy, Bot::Win(_)) { JOB_FOR_THE_WIN } else { JOB };
            seat_games.par_sort_unstable_by_key(|seat_game| seat_game.key.order());
            seat_games
                .par_chunks_mut(job)
                .for_each(|job| players[seat].with(|player| batch_seat.play_turn(player, job)));
            for SeatGame { game, score, .. } in seat_games.iter().filter(|_| are_cards_needed) {
                cards[seat][*game as usize] = score.state_and_total();
            }
            task.advance(games)?;
        }
        if policies.len() > 1 {
            seats.iter_mut().for_each(|seat_games| seat_games.par_sort_unstable_by_key(|seat_game| seat_game.game));
        }
        (0..games)
            .for_each(|game| add_game(analyzer.rules(), &mut summaries, seats.iter().map(|seat| seat[game].score)));
    }
    Ok(summaries)
}

impl SeatGame {
    #[inline]
    fn new(values: &Values, policy: &Bot, game: u32, score: SeatScore) -> Self {
        let extra = match policy {
            Bot::Goal(_) => score.total,
            Bot::Win(_) => game,
            Bot::Optimal | Bot::Greedy | Bot::Random | Bot::Guide(_) => 0,
        };
        let offset_in_row = values.offset_in_row(score.state);
        Self { key: LaneKey { row: score.state.row, offset_in_row, extra }, game, score }
    }
}

/// One seat of one batch.
struct BatchSeat<'a> {
    values: &'a Values,
    policy: &'a Bot,
    seed: u64,
    first_game: u64,
    seat: usize,
    /// The state and the total of each seat in each game, if any player looks at them.
    cards: &'a [Vec<StateAndTotal>],
}

impl BatchSeat<'_> {
    fn play_turn(&self, player: &mut BotPlayer, seat_games: &mut [SeatGame]) {
        for row in seat_games.chunk_by_mut(|a, b| a.key.row == b.key.row) {
            let mut groups: Vec<&mut [SeatGame]> = row.chunk_by_mut(|a, b| a.key == b.key).collect();
            for block in groups.chunks_mut(LANES) {
                let lanes: Vec<_> = block.iter().map(|group| group[0].score.state_and_total()).collect();
                let others = || self.cards[..self.seat].iter().chain(&self.cards[self.seat + 1..]);
                player.solve(&lanes, |lane| others().map(|cards| cards[block[lane][0].game as usize]).collect());
                player.prepare_for(block.iter().map(|group| group.len()).sum());
                for (lane, group) in block.iter_mut().enumerate() {
                    group.iter_mut().for_each(|seat_game| self.play_game(player, lane, seat_game));
                }
            }
        }
    }

    fn play_game(&self, player: &BotPlayer, lane: usize, seat_game: &mut SeatGame) {
        let rules = self.values.rules();
        let score = &mut seat_game.score;
        let draws =
            SeededDraws::new(self.seed, self.first_game + u64::from(seat_game.game), self.seat, score.state.row);
        let mut turn = Turn::start(rules, score.state.row);
        let entry = loop {
            let step = draws.next(rules, &turn).unwrap_or_else(|decision| {
                let action = player.choose(lane, &turn, decision, &draws);
                if !matches!(self.policy, Bot::Optimal) {
                    score.add_loss(player.loss(lane, &turn, decision, action));
                }
                Step::Move(action)
            });
            if let Some(entry) = turn.apply(rules, step) {
                break entry;
            }
        };
        let (state, gain) = rules.advance(score.state, turn.stage.extras, entry);
        score.state = state;
        score.total += u32::from(gain.total());
        *seat_game = SeatGame::new(self.values, self.policy, seat_game.game, seat_game.score);
    }
}
