//! Seeded games that are stepped side by side, as a vectorised environment for reinforcement learning.

use serde::{Deserialize, Serialize};

use super::encoding::{Encoding, Observations, PackedPosition};
use super::game::SeededGame;
use super::{Positions, check_length, chunk_length, for_each_chunk};
use crate::engine::Engine;
use crate::game::Card;
use crate::text::{Error, ErrorKind, Key, Result, refuse};

/// The most games side by side. They take about 1 GiB.
const MOST_GAMES: usize = 1 << 22;

/// Solitaire games that each take one action in a step.
///
/// The games of a seed are numbered from 0, and have the dice that `simulate` gives them. With `n` games side by side,
/// row `i` plays games `i`, `i + n`, `i + 2n`, and so on.
#[derive(Clone, Debug)]
pub struct Games {
    encoding: Encoding,
    start: Card,
    seed: u64,
    episodes: Vec<Episode>,
    /// The position of each game.
    positions: Positions,
}

/// What one step did in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepResult {
    /// The points gained. In Slots, those that the reels pay before a game's first decision count for its first step.
    pub reward: u32,
    /// Whether the game is over.
    pub has_ended: bool,
    /// Whether the action was illegal, and so changed nothing.
    pub is_illegal: bool,
}

#[derive(Clone, Debug)]
struct Episode {
    game: SeededGame,
    /// The total when the last reward was given.
    rewarded_total: u32,
    /// The actions that were taken. With the game's number, they are all that is needed to restore it.
    actions: Vec<u8>,
}

/// What [`Games::save`] writes.
#[derive(Serialize, Deserialize)]
struct SavedGames {
    seed: u64,
    /// The number and the actions of each game.
    episodes: Vec<(u64, Vec<u8>)>,
}

impl Games {
    /// Deals `count` games, which all start from this card.
    ///
    /// # Errors
    /// If the card is finished or does not give its total, or `count` is not from 1 to 4,194,304.
    pub fn new(start: &Card, seed: u64, count: usize) -> Result<Self, Error> {
        if !(1..=MOST_GAMES).contains(&count) {
            refuse!(Limit, "{count} games cannot be played side by side; use 1 to {MOST_GAMES}");
        }
        check_start(start)?;
        let encoding = Encoding::new(start.rules());
        let episodes: Vec<_> = (0..count as u64).map(|number| Episode::new(start, seed, number)).collect();
        let rows = episodes.iter().map(|episode| episode.game.packed()).collect();
        let positions = Positions { encoding: encoding.clone(), rows };
        Ok(Self { encoding, start: start.clone(), seed, episodes, positions })
    }

    /// Starts a new game in every row. With a seed, the rows start that seed's first games. Without one, each row
    /// starts its next game.
    pub fn reset(&mut self, seed: Option<u64>) {
        let count = self.episodes.len() as u64;
        self.seed = seed.unwrap_or(self.seed);
        for ((episode, position), row) in self.episodes.iter_mut().zip(&mut self.positions.rows).zip(0..) {
            let number = if seed.is_some() { row } else { episode.game.number.wrapping_add(count) };
            episode.restart(&self.start, self.seed, number);
            *position = episode.game.packed();
        }
    }

    /// The position of each game. Its dice are in ascending order.
    pub fn positions(&self) -> &Positions {
        &self.positions
    }

    /// What a policy is shown of each game. Every game that has not ended has a legal action: one that the reels
    /// finished before any decision has action 0, which only collects its reward.
    pub fn observe(&self) -> Observations {
        let mut observations = self.positions.observe();
        for (row, position) in self.positions.rows.iter().enumerate() {
            if position.decision.is_none() && !self.episodes[row].has_ended() {
                observations.masks[row * self.encoding.action_count()] = 1;
            }
        }
        observations
    }

    /// The total of each game so far, with bonuses.
    pub fn totals(&self) -> impl Iterator<Item = u32> {
        self.iter().map(|game| game.card().checked_total())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &SeededGame> {
        self.episodes.iter().map(|episode| &episode.game)
    }

    /// Takes an action in each game, and deals up to the next decision. If it `restarts`, a game that ended in an
    /// earlier step ignores its action, and a new one starts in its place.
    ///
    /// # Errors
    /// If there is not one action for each game, or a number is no action at all. No game is then changed.
    pub fn step(&mut self, actions: &[i64], restarts: bool) -> Result<Vec<StepResult>, Error> {
        let actions = self.encoding.check_actions(actions, self.episodes.len())?;
        let count = actions.len();
        let length = chunk_length(count);
        let mut results = vec![StepResult::default(); count];
        let games = self.episodes.chunks_mut(length).zip(self.positions.rows.chunks_mut(length));
        let steps = actions.chunks(length).zip(results.chunks_mut(length));
        for_each_chunk(games.zip(steps), |((episodes, positions), (actions, results))| {
            for (row, episode) in episodes.iter_mut().enumerate() {
                if restarts && episode.has_ended() {
                    episode.restart(&self.start, self.seed, episode.game.number.wrapping_add(count as u64));
                } else {
                    results[row] = episode.step(&self.encoding, &positions[row], actions[row]);
                }
                positions[row] = episode.game.packed();
            }
            Ok(())
        })?;
        Ok(results)
    }

    /// The expected points that an action would lose in each game, against the best. An illegal action loses nothing.
    ///
    /// # Errors
    /// As [`Games::step`], and if the values from the starting card need more memory than is allowed.
    pub fn losses(&self, engine: &Engine, actions: &[i64]) -> Result<Vec<f64>, Error> {
        let actions = self.encoding.check_actions(actions, self.episodes.len())?;
        engine.solve_from(&self.start)?;
        let grades = engine.grade_actions(&self.positions, &actions)?;
        Ok(grades.into_iter().map(|grade| grade.map_or(0.0, |grade| grade.loss)).collect())
    }

    /// The seed and the progress of the games, as JSON for [`Games::restore`].
    pub fn save(&self) -> String {
        let episodes = self.episodes.iter().map(|episode| (episode.game.number, episode.actions.clone())).collect();
        serde_json::to_string(&SavedGames { seed: self.seed, episodes })
            .unwrap_or_else(|cause| unreachable!("numbers can always be written: {cause}"))
    }

    /// Plays saved games again, from the card that they started with.
    ///
    /// # Errors
    /// If the text is not from [`Games::save`], or its actions do not fit the card.
    pub fn restore(start: &Card, saved: &str) -> Result<Self, Error> {
        let refusal = |cause: String| Error::new(ErrorKind::Record, format!("cannot restore the games: {cause}"));
        let saved: SavedGames = serde_json::from_str(saved).map_err(|cause| refusal(cause.to_string()))?;
        let mut games = Self::new(start, saved.seed, saved.episodes.len())?;
        let rows = games.episodes.iter_mut().zip(&mut games.positions.rows);
        for ((episode, position), (number, actions)) in rows.zip(saved.episodes) {
            episode.restart(start, saved.seed, number);
            for action in actions {
                let action = games.encoding.check_action(action.into())?;
                if episode.step(&games.encoding, &episode.game.packed(), action).is_illegal {
                    return Err(refusal(format!("action {action} is illegal in game {number}")));
                }
            }
            *position = episode.game.packed();
        }
        Ok(games)
    }
}

impl Episode {
    fn new(start: &Card, seed: u64, number: u64) -> Self {
        Self { game: SeededGame::new(start, seed, number), rewarded_total: start.checked_total(), actions: Vec::new() }
    }

    /// As [`Self::new`], but reuses the memory of the actions.
    fn restart(&mut self, start: &Card, seed: u64, number: u64) {
        self.game = SeededGame::new(start, seed, number);
        self.rewarded_total = start.checked_total();
        self.actions.clear();
    }

    /// Whether a step has reported the end of the game. In Slots the reels can fill a last box before any decision, and
    /// such a game still takes one step.
    #[inline]
    fn has_ended(&self) -> bool {
        self.game.is_over() && !self.actions.is_empty()
    }

    /// `position` is the game's.
    #[inline]
    fn step(&mut self, encoding: &Encoding, position: &PackedPosition, number: usize) -> StepResult {
        match encoding.legal_action(position, number) {
            Some(action) => self.game.play(action),
            None if number == 0 && self.game.is_over() && !self.has_ended() => {}
            None => return StepResult { reward: 0, has_ended: self.has_ended(), is_illegal: true },
        }
        self.actions.push(number as u8);
        let total = self.game.card().checked_total();
        let reward = total - std::mem::replace(&mut self.rewarded_total, total);
        StepResult { reward, has_ended: self.game.is_over(), is_illegal: false }
    }
}

impl Encoding {
    /// Refuses a list that does not have an action for each of so many games.
    pub(super) fn check_actions(&self, actions: &[i64], games: usize) -> Result<Vec<usize>> {
        check_length("actions", actions.len(), games)?;
        let mut checked = Vec::with_capacity(games);
        for (row, &action) in actions.iter().enumerate() {
            checked.push(self.check_action(action).map_err(|error| if games > 1 { error.in_row(row) } else { error })?);
        }
        Ok(checked)
    }
}

/// Refuses a card that games cannot start from.
pub(super) fn check_start(start: &Card) -> Result<()> {
    if start.is_finished() {
        refuse!(Card at Key("card"), "the card is finished, so there is no game to play");
    }
    start.require_stated_total("a game").map(drop)
}
