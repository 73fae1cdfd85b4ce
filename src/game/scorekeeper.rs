//! Keeps score for a game in progress.
//!
//! A [`Scorekeeper`] holds a [`Record`], and the [`Game`] that it replays to. `engine/session/` passes it each step
//! that a person types, and then calls [`Scorekeeper::take_automatic`] for the seeded dice and the bots' moves.

use std::sync::Arc;

use super::{CoachMode, Game, Phase, Position, Record, ScoredTurn, SeededDraws, Step};
use crate::rules::Action;
use crate::text::{Date, Result, refuse};

pub(crate) struct Scorekeeper {
    record: Record,
    game: Game,
}

/// A step that has been taken.
pub(crate) struct TakenStep {
    pub(crate) step: Step,
    pub(crate) before: Game,
    pub(crate) scored: Option<ScoredTurn>,
    /// Whether nobody had to type it.
    pub(crate) is_automatic: bool,
}

/// A next step that no person has to type.
pub(super) enum AutomaticStep {
    /// A roll or a spin.
    Draw(Step),
    /// A bot has to move in this position.
    BotMove(Position),
}

impl Record {
    /// Whether the program rolls for a player.
    pub(crate) fn program_rolls_for(&self, seat: usize) -> bool {
        self.seed.is_some() && (self.players[seat].bot.is_some() || !self.has_real_dice)
    }

    pub(super) fn automatic_step(&self, game: &Game) -> Option<AutomaticStep> {
        if game.is_over() {
            return None;
        }
        if let Some(position) = game.position() {
            let is_bot = self.players[game.seat()].bot.is_some();
            return is_bot.then_some(AutomaticStep::BotMove(position));
        }
        let turn = game.turn();
        // With all the dice held, the result of the roll is known.
        if let Some(dice) = turn.held.as_hand(game.rules().dice())
            && turn.phase == Phase::Roll
        {
            return Some(AutomaticStep::Draw(Step::Roll(dice)));
        }
        if !self.program_rolls_for(game.seat()) {
            return None;
        }
        SeededDraws::of(game, self.seed?, 0).next(game.rules(), turn).ok().map(AutomaticStep::Draw)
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

    /// Sets the date, unless the game has one.
    pub(crate) fn set_missing_date(&mut self, date: Option<Date>) {
        self.record.date = self.record.date.take().or(date.map(|date| date.to_string()));
    }

    /// Whether the game waits for a bot to roll or to move.
    pub(crate) fn waits_for_bot(&self) -> bool {
        self.record.players[self.game.seat()].bot.is_some() && self.record.automatic_step(&self.game).is_some()
    }

    /// Refuses a person's step in a bot's turn.
    pub(crate) fn check_person_is_due(&self) -> Result<()> {
        if self.waits_for_bot() {
            refuse!(Position, "{} is still playing; wait for that turn to end", self.name(self.game.seat()));
        }
        Ok(())
    }

    /// Takes a person's step, or refuses it and changes nothing.
    pub(crate) fn take(&mut self, step: Step) -> Result<TakenStep> {
        self.check_person_is_due()?;
        let taken = self.record_step(step, false)?;
        if !self.record.history.undos.is_empty() {
            Arc::make_mut(&mut self.record.history).undos.clear();
        }
        Ok(taken)
    }

    fn record_step(&mut self, step: Step, is_automatic: bool) -> Result<TakenStep> {
        let before = self.game.clone();
        let scored = self.record.take(&mut self.game, step)?;
        Ok(TakenStep { step, before, scored, is_automatic })
    }

    /// Takes the step that nobody has to type, if the game waits for one. `bot` makes the moves of the bots.
    pub(crate) fn take_automatic(
        &mut self,
        bot: impl FnOnce(&Record, &Game, Position) -> Result<Action>,
    ) -> Result<Option<TakenStep>> {
        let step = match self.record().automatic_step(&self.game) {
            Some(AutomaticStep::Draw(step)) => step,
            Some(AutomaticStep::BotMove(position)) => Step::Move(bot(self.record(), &self.game, position)?),
            None => return Ok(None),
        };
        self.record_step(step, true).map(Some)
    }

    /// Whether a person has typed any of the turn under way.
    pub(crate) fn has_typed_in_turn(&self) -> Result<bool> {
        let mut has_typed = false;
        self.record().replay_with(|game, _| {
            has_typed = (has_typed && !game.is_between_turns()) || self.record().automatic_step(game).is_none();
            Ok(())
        })?;
        Ok(has_typed && !self.game.is_between_turns())
    }

    /// The game as it was before the first step of the turn under way, and that turn's steps.
    pub(crate) fn turn_under_way(&self) -> Result<(Game, Vec<Step>)> {
        let mut record = self.record.clone();
        let steps = match record.lines.last_mut() {
            Some(line) if self.game.is_turn_begun() => std::mem::take(&mut line.steps),
            _ => Vec::new(),
        };
        Ok((record.replay()?, steps))
    }

    /// The last move that a person made, with the game before it.
    pub(crate) fn last_move(&self) -> Result<Option<(Action, Game)>> {
        let mut last = None;
        self.record().replay_with(|game, step| {
            if let Step::Move(action) = step
                && self.record().automatic_step(game).is_none()
            {
                last = Some((action, game.clone()));
            }
            Ok(())
        })?;
        Ok(last)
    }

    /// The position of the latest dice in this turn: the current dice, or those from which the last keep was made.
    pub(crate) fn last_roll(&self) -> Result<Option<Position>> {
        let earlier = match self.last_move()? {
            Some((_, before)) if self.game.turn().roll > 1 => before.position(),
            _ => None,
        };
        Ok(self.game.position().into_iter().chain(earlier).find(|position| position.dice().is_some()))
    }

    /// The highest total of those who have not left, and the names of the players who have it.
    pub(crate) fn leaders(&self) -> (u32, Vec<&str>) {
        let total = |seat: usize| self.game.cards()[seat].checked_total();
        let top = self.game.present_seats().map(total).max().unwrap_or(0);
        (top, self.game.present_seats().filter(|&seat| total(seat) == top).map(|seat| self.name(seat)).collect())
    }
}
