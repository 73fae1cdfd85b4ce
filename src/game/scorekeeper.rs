//! A table of players. The record is the whole truth: the game is what its lines replay to.

use std::sync::Arc;

use super::{CoachMode, Game, Phase, Position, Record, Scored, SeededDraws, Step};
use crate::rules::Action;
use crate::text::{Date, Result, refuse};

pub(crate) struct Scorekeeper {
    record: Record,
    game: Game,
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
pub(super) enum Automatic {
    Luck(Step),
    BotMove(Position),
}

impl Record {
    /// Whether the program rolls for a player.
    pub(crate) fn rolls_for(&self, seat: usize) -> bool {
        self.seed.is_some() && (self.players[seat].bot.is_some() || !self.has_real_dice)
    }

    pub(super) fn automatic(&self, game: &Game) -> Option<Automatic> {
        let turn = game.turn();
        let seed = self.seed.filter(|_| self.rolls_for(game.seat()));
        match (game.position(), turn.held.whole()) {
            _ if game.is_over() => None,
            (Some(position), _) => self.players[game.seat()].bot.map(|_| Automatic::BotMove(position)),
            (None, Some(dice)) if turn.phase == Phase::Drop => Some(Automatic::Luck(Step::Roll(dice))),
            (None, _) => SeededDraws::of(game, seed?, 0).next(game.rules(), turn).ok().map(Automatic::Luck),
        }
    }
}

impl Scorekeeper {
    pub(crate) fn new(record: Record) -> Result<Self> {
        Ok(Self { game: record.replay()?, record })
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn name(&self, seat: usize) -> &str {
        &self.record().players[seat].name
    }

    pub(crate) fn coach(&self) -> CoachMode {
        self.record().coach.unwrap_or(CoachMode::Advise)
    }

    pub(crate) fn set_coach(&mut self, coach: CoachMode) {
        self.record.coach = Some(coach);
    }

    pub(crate) fn set_final_dice(&mut self, are_final: bool) {
        self.record.final_dice = Some(are_final);
    }

    /// A game that has a date keeps it.
    pub(crate) fn set_missing_date(&mut self, date: Option<Date>) {
        self.record.date = self.record.date.take().or(date.map(|date| date.to_string()));
    }

    /// Whether the game waits for a bot to roll or to move.
    pub(crate) fn waits_for_bot(&self) -> bool {
        self.record.players[self.game.seat()].bot.is_some() && self.record.automatic(&self.game).is_some()
    }

    /// Refuses a person's step in a bot's turn.
    pub(crate) fn check_person_is_due(&self) -> Result<()> {
        if self.waits_for_bot() {
            refuse!(Position, "{} is still playing; wait for that turn to end", self.name(self.game.seat()));
        }
        Ok(())
    }

    /// Takes a person's step, or refuses it and changes nothing.
    pub(crate) fn take(&mut self, step: Step) -> Result<Taken> {
        self.check_person_is_due()?;
        let taken = self.record_step(step, false)?;
        if !self.record.history.undos.is_empty() {
            Arc::make_mut(&mut self.record.history).undos.clear();
        }
        Ok(taken)
    }

    fn record_step(&mut self, step: Step, is_automatic: bool) -> Result<Taken> {
        let before = self.game.clone();
        let scored = self.record.take(&mut self.game, step)?;
        Ok(Taken { step, before, scored, is_automatic })
    }

    /// Takes the step that nobody has to type, if the game waits for one. `bot` makes the moves of the bots.
    pub(crate) fn take_automatic(
        &mut self,
        bot: impl FnOnce(&Record, &Game, Position) -> Result<Action>,
    ) -> Result<Option<Taken>> {
        let step = match self.record().automatic(&self.game) {
            Some(Automatic::Luck(step)) => step,
            Some(Automatic::BotMove(position)) => Step::Move(bot(self.record(), &self.game, position)?),
            None => return Ok(None),
        };
        self.record_step(step, true).map(Some)
    }

    /// Whether a person has typed any of the turn under way.
    pub(crate) fn has_typed_in_turn(&self) -> Result<bool> {
        let mut has_typed = false;
        self.record().walk(|game, _| {
            has_typed = (has_typed && !game.is_between_turns()) || self.record().automatic(game).is_none();
            Ok(())
        })?;
        Ok(has_typed && !self.game.is_between_turns())
    }

    /// The game as it was before the first step of the turn under way, and that turn's steps.
    pub(crate) fn turn_under_way(&self) -> Result<(Game, Vec<Step>)> {
        let mut record = self.record.clone();
        let line = record.lines.last_mut().filter(|_| self.game.is_turn_begun());
        let steps = line.map(|line| std::mem::take(&mut line.steps)).unwrap_or_default();
        Ok((record.replay()?, steps))
    }

    /// The last move that a person made, with the game before it.
    pub(crate) fn last_move(&self) -> Result<Option<(Action, Game)>> {
        let mut last = None;
        self.record().walk(|game, step| {
            if let (Step::Move(action), None) = (step, self.record().automatic(game)) {
                last = Some((action, game.clone()));
            }
            Ok(())
        })?;
        Ok(last)
    }

    /// The position of the dice that were last seen in this turn: those on the table, or those of the last keep.
    pub(crate) fn last_roll(&self) -> Result<Option<Position>> {
        let earlier = self.last_move()?.filter(|_| self.game.turn().roll > 1).and_then(|(_, game)| game.position());
        Ok(self.game.position().into_iter().chain(earlier).find(|position| position.dice().is_some()))
    }

    /// The highest total of those who have not left, and the names of the players who have it.
    pub(crate) fn leaders(&self) -> (u32, Vec<&str>) {
        let total = |seat: usize| self.game.cards()[seat].checked_total();
        let top = self.game.present().map(total).max().unwrap_or(0);
        (top, self.game.present().filter(|&seat| total(seat) == top).map(|seat| self.name(seat)).collect())
    }
}
