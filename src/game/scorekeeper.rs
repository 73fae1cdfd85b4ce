//! A table of players. The record is the whole truth: the game is what its steps replay to.

use super::{CoachMode, Draws, Game, Phase, Player, Position, Record, Scored, Step};
use crate::rules::Action;
use crate::text::Result;

pub(crate) struct Scorekeeper {
    record: Record,
    game: Game,
    /// The steps that each undo took off, since the last step was taken.
    undone: Vec<Vec<Step>>,
}

/// A step that has been taken.
pub(crate) struct Taken {
    pub(crate) step: Step,
    pub(crate) before: Game,
    pub(crate) scored: Option<Scored>,
    /// Whether nobody had to type it.
    pub(crate) is_automatic: bool,
}

/// What comes next without a person.
enum Automatic {
    Luck(Step),
    BotMove(Position),
}

impl Scorekeeper {
    pub(crate) fn new(record: Record) -> Result<Self> {
        Ok(Self { game: record.replay()?, record, undone: Vec::new() })
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The player to move in `game`, which is this one at any time.
    pub(crate) fn player(&self, game: &Game) -> &Player {
        &self.record.players[game.seat()]
    }

    pub(crate) fn coach(&self) -> CoachMode {
        self.record.coach.unwrap_or(CoachMode::Advise)
    }

    pub(crate) fn set_coach(&mut self, coach: CoachMode) {
        self.record.coach = Some(coach);
    }

    /// Takes a person's step, or refuses it and changes nothing.
    pub(crate) fn take(&mut self, step: Step) -> Result<Taken> {
        let before = self.game.clone();
        let scored = self.game.apply(step)?;
        self.record.steps.push(step);
        self.undone.clear();
        Ok(Taken { step, before, scored, is_automatic: false })
    }

    /// Takes the step that nobody has to type, if the game waits for one. `bot` makes the moves of the bots.
    pub(crate) fn take_automatic(&mut self, bot: impl FnOnce(&Position) -> Result<Action>) -> Result<Option<Taken>> {
        let step = match self.automatic(&self.game) {
            Some(Automatic::Luck(step)) => step,
            Some(Automatic::BotMove(position)) => Step::Move(bot(&position)?),
            None => return Ok(None),
        };
        Ok(Some(Taken { is_automatic: true, ..self.take(step)? }))
    }

    fn automatic(&self, game: &Game) -> Option<Automatic> {
        let (turn, is_bot) = (game.turn(), self.player(game).is_bot);
        let seed = self.record.seed.filter(|_| is_bot || !self.record.has_real_dice);
        match (game.position(), turn.held.whole()) {
            _ if game.is_over() => None,
            (Some(position), _) => is_bot.then_some(Automatic::BotMove(position)),
            (None, Some(dice)) if turn.phase == Phase::Drop => Some(Automatic::Luck(Step::Roll(dice))),
            (None, _) => Draws::of(game, seed?, 0).next(game.rules(), turn).ok().map(Automatic::Luck),
        }
    }

    /// The place of each step that a person typed, with the game before it.
    fn typed_steps(&self) -> Result<Vec<(usize, Game)>> {
        let (mut game, mut all) = (self.record.start(), Vec::new());
        for (place, &step) in self.record.steps.iter().enumerate() {
            all.extend(self.automatic(&game).is_none().then(|| (place, game.clone())));
            game.apply(step)?;
        }
        Ok(all)
    }

    /// Takes back so many typed steps, or as many as there are, and all that followed them. Returns how many.
    pub(crate) fn undo(&mut self, steps: usize) -> Result<usize> {
        let mut typed = self.typed_steps()?;
        let steps = steps.min(typed.len());
        if let Some((place, game)) = typed.drain(typed.len() - steps..).next() {
            self.undone.push(self.record.steps.split_off(place));
            self.game = game;
        }
        Ok(steps)
    }

    /// Takes back the last undo. Returns whether there was one.
    pub(crate) fn redo(&mut self) -> Result<bool> {
        let Some(steps) = self.undone.pop() else { return Ok(false) };
        self.record.steps.extend(steps);
        self.game = self.record.replay()?;
        Ok(true)
    }

    /// The last move that a person made, with the game before it.
    pub(crate) fn last_move(&self) -> Result<Option<(Action, Game)>> {
        let as_move =
            |(place, game)| if let Step::Move(action) = self.record.steps[place] { Some((action, game)) } else { None };
        Ok(self.typed_steps()?.into_iter().rev().find_map(as_move))
    }

    /// The position of the dice that were last seen in this turn: those on the table, or those of the last keep.
    pub(crate) fn last_roll(&self) -> Result<Option<Position>> {
        let earlier = self.last_move()?.filter(|_| self.game.turn().roll > 1).and_then(|(_, game)| game.position());
        Ok(self.game.position().into_iter().chain(earlier).find(|position| position.dice().is_some()))
    }

    /// The highest total, and the players who have it.
    pub(crate) fn leaders(&self) -> (u32, Vec<&Player>) {
        let totals = || self.game.cards().iter().map(|card| card.checked_total());
        let top = totals().max().unwrap_or(0);
        (top, self.record.players.iter().zip(totals()).filter(|&(_, total)| total == top).map(|(it, _)| it).collect())
    }
}
