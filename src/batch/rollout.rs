//! Plays a number of seeded games to their ends under a policy that answers in batches, and marks it as `simulate`
//! marks a bot.

use std::fmt;
use std::ops::Range;

use super::encoding::{Encoding, PackedPosition};
use super::game::SeededGame;
use super::games::check_start;
use super::values::MoveGrade;
use super::{Positions, chunk_length, for_each_chunk};
use crate::analysis::review::GradedMove;
use crate::analysis::simulate::{SeatScore, SimulatedSeat, Simulation, Summary, add_game};
use crate::engine::Engine;
use crate::engine::questions::simulate::SimulateReply;
use crate::game::Card;
use crate::rules::Action;
use crate::text::{Error, Result, refuse};
use crate::wording::position::situation;

/// The most games in progress, and so the most positions that a policy is asked about at once.
const GAMES_AT_ONCE: usize = 1 << 14;

/// Some games of a seed, which a policy plays a step at a time. They have the dice that `simulate` gives them.
///
/// ```
/// use yahtzee_solver::batch::Rollout;
/// use yahtzee_solver::{Card, Engine};
///
/// let engine = Engine::new();
/// let mut rollout = Rollout::new(&engine, &Card::new(&"yacht".parse()?), 0, 0..100)?;
/// while !rollout.is_over() {
///     let actions = engine.best_actions(&rollout.positions())?;
///     rollout.play_and_mark(&engine, &actions)?;
/// }
/// assert!(rollout.report()?.to_json().contains(r#""loss":0.0,"#));
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
pub struct Rollout {
    encoding: Encoding,
    start: Card,
    seed: u64,
    /// The mean final score of best play.
    par: f64,
    /// The numbers of the games that are not dealt yet.
    waiting: Range<u64>,
    playing: Vec<GameInProgress>,
    summary: Summary,
}

struct GameInProgress {
    game: SeededGame,
    position: PackedPosition,
    /// The loss so far. Its state and total are set when the game is over.
    score: SeatScore,
}

/// The results of the finished games of a [`Rollout`].
pub struct Report {
    pub(crate) reply: SimulateReply,
}

impl Rollout {
    /// Starts a range of the seed's games from a card. It first calls [`Engine::solve_from`] with that card.
    ///
    /// # Errors
    /// If the card is finished or does not give its total, or the solve needs more memory than is allowed.
    pub fn new(engine: &Engine, start: &Card, seed: u64, numbers: Range<u64>) -> Result<Self, Error> {
        check_start(start)?;
        engine.solve_from(start)?;
        let mut rollout = Self {
            encoding: Encoding::new(start.rules()),
            start: start.clone(),
            seed,
            par: engine.analyzer(start.rules())?.expected_final(start)?,
            waiting: numbers,
            playing: Vec::new(),
            summary: Summary::default(),
        };
        rollout.replace_finished();
        Ok(rollout)
    }

    /// Whether every game is finished.
    pub fn is_over(&self) -> bool {
        self.playing.is_empty() && self.waiting.is_empty()
    }

    /// The position of each game in progress. There are at most 16,384, and each has a legal action.
    pub fn positions(&self) -> Positions {
        Positions {
            encoding: self.encoding.clone(),
            rows: self.playing.iter().map(|playing| playing.position).collect(),
        }
    }

    /// The number of the game of each position.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.playing.iter().map(|playing| playing.game.number)
    }

    /// Takes an action in each position, without marking it.
    ///
    /// # Errors
    /// If there is not one legal action for each position. No game is then changed.
    pub fn play(&mut self, actions: &[i64]) -> Result<(), Error> {
        let numbers = self.encoding.check_actions(actions, self.playing.len())?;
        let moves = self.legal_moves(&numbers)?;
        self.make_moves(&moves)
    }

    /// As [`Rollout::play`], and counts what each action loses against the best.
    ///
    /// # Errors
    /// As [`Rollout::play`].
    pub fn play_and_mark(&mut self, engine: &Engine, actions: &[i64]) -> Result<(), Error> {
        let numbers = self.encoding.check_actions(actions, self.playing.len())?;
        let moves = self.legal_moves(&numbers)?;
        engine.solve_from(&self.start)?;
        let grades = engine.grade_actions(&self.positions(), &numbers)?;
        for (GameInProgress { game, score, .. }, grade) in self.playing.iter_mut().zip(grades) {
            if let Some(MoveGrade { played, best, loss }) = grade.filter(|grade| grade.loss > 0.0)
                && let Some(position) = game.position()
            {
                score.add_loss(loss);
                self.summary.add_mistake(GradedMove { number: 0, position, played, best, loss, goal: None });
            }
        }
        self.make_moves(&moves)
    }

    /// The scores of the games, and the losses and mistakes of the actions that were marked.
    ///
    /// # Errors
    /// If there were no games, or some are not finished.
    pub fn report(&self) -> Result<Report, Error> {
        let games = self.summary.games();
        if games == 0 || !self.is_over() {
            refuse!(Usage, "a report needs at least one game, and every game finished");
        }
        let seats = vec![SimulatedSeat { name: "Policy".to_owned(), summary: self.summary.clone(), target: None }];
        let rules = self.encoding.rules.clone();
        Ok(Report { reply: SimulateReply::new(Simulation { rules, games, seed: self.seed, par: self.par, seats }) })
    }

    fn legal_moves(&self, numbers: &[usize]) -> Result<Vec<Action>> {
        let legal_move = |row: usize| {
            let action = self.encoding.legal_action(&self.playing[row].position, numbers[row]);
            action.map_or_else(|| self.refuse_illegal(row, numbers[row]), Ok).map_err(|error| error.in_row(row))
        };
        (0..numbers.len()).map(legal_move).collect()
    }

    #[cold]
    fn refuse_illegal(&self, row: usize, number: usize) -> Result<Action> {
        let name = &self.encoding.action_names()[number];
        let position = self.playing[row].game.position();
        let situation = position.as_ref().map(situation).unwrap_or_default();
        refuse!(Position, "action {number}, '{name}', is illegal {situation}; choose one that the mask allows")
    }

    fn make_moves(&mut self, moves: &[Action]) -> Result<()> {
        let length = chunk_length(moves.len());
        for_each_chunk(self.playing.chunks_mut(length).zip(moves.chunks(length)), |(games, moves)| {
            for (GameInProgress { game, position, .. }, &action) in games.iter_mut().zip(moves) {
                game.play(action);
                *position = game.packed();
            }
            Ok(())
        })?;
        self.replace_finished();
        Ok(())
    }

    /// Counts the finished games. It deals more only when none is left, so that the games in progress are all at about
    /// the same turn. In Slots they then share more of their solves.
    fn replace_finished(&mut self) {
        self.count_finished();
        if self.playing.is_empty() {
            for number in self.waiting.by_ref().take(GAMES_AT_ONCE) {
                let game = SeededGame::new(&self.start, self.seed, number);
                self.playing.push(GameInProgress { position: game.packed(), game, score: SeatScore::default() });
            }
            self.count_finished();
        }
    }

    fn count_finished(&mut self) {
        for GameInProgress { game, mut score, .. } in self.playing.extract_if(.., |playing| playing.game.is_over()) {
            score.state = game.card().state();
            score.total = game.card().checked_total();
            add_game(&self.encoding.rules, std::slice::from_mut(&mut self.summary), std::iter::once(score));
        }
    }
}

impl Report {
    /// The JSON that `simulate` gives for a single player.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.reply)
            .unwrap_or_else(|cause| unreachable!("a reply is an object with text for its keys: {cause}"))
    }
}

impl fmt::Debug for Rollout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Rollout").field("seed", &self.seed).field("waiting", &self.waiting).finish_non_exhaustive()
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Report").field(&self.to_json()).finish()
    }
}
