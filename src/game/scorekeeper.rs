//! A table of players. The record is the whole truth: the game is what its lines replay to.

use std::sync::Arc;

use super::history::{Amended, Deed, Version};
use super::{Change, CoachMode, Correction, Draws, Dropped, Game, Line, Phase, Player, Position, Record, Scored, Step};
use crate::rules::Action;
use crate::text::{Result, refuse};

pub(crate) struct Scorekeeper {
    pub(super) now: Version,
    pub(super) game: Game,
    /// What stood before each undo, since anything else was done. The earliest comes first.
    pub(super) undone: Vec<Version>,
}

/// A step that has been taken.
pub(crate) struct Taken {
    pub(crate) step: Step,
    pub(crate) before: Game,
    pub(crate) scored: Option<Scored>,
    /// Whether nobody had to type it.
    pub(crate) is_automatic: bool,
}

/// Any change to a game but its next step.
pub(crate) enum Amendment {
    /// A player who is new to the game, and the seed for a bot to roll from if the game has none.
    Newcomer(Player, Option<u64>),
    /// A line that does not wait for the turn under way.
    Insert(Line),
    Rename(usize, String),
    Correct(Correction),
}

/// An amendment that is legal, with the record that it makes.
pub(crate) struct Proposal {
    pub(crate) amendment: Amendment,
    pub(crate) dropped: Dropped,
    pub(crate) game: Game,
    record: Record,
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
        let (turn, seed) = (game.turn(), self.seed.filter(|_| self.rolls_for(game.seat())));
        match (game.position(), turn.held.whole()) {
            _ if game.is_over() => None,
            (Some(position), _) => self.players[game.seat()].bot.map(|_| Automatic::BotMove(position)),
            (None, Some(dice)) if turn.phase == Phase::Drop => Some(Automatic::Luck(Step::Roll(dice))),
            (None, _) => Draws::of(game, seed?, 0).next(game.rules(), turn).ok().map(Automatic::Luck),
        }
    }
}

/// A record has to leave room for the rest of its game, and undo keeps a copy of it for each amendment.
fn check_changes(so_far: usize) -> Result<()> {
    const MOST: usize = Record::MOST_LINES / 2;
    if so_far >= MOST {
        refuse!(
            Limit,
            "this game has had too many changes: the limit is {MOST}; play it to its end as it is, or begin another"
        );
    }
    Ok(())
}

impl Scorekeeper {
    pub(crate) fn new(record: Record) -> Result<Self> {
        Ok(Self { game: record.replay()?, now: Version { record, last: None, amendments: 0 }, undone: Vec::new() })
    }

    pub(crate) fn record(&self) -> &Record {
        &self.now.record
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
        self.now.record.coach = Some(coach);
    }

    /// Takes a person's step, or refuses it and changes nothing.
    pub(crate) fn take(&mut self, step: Step) -> Result<Taken> {
        let before = self.game.clone();
        let scored = self.now.record.take(&mut self.game, step)?;
        self.undone.clear();
        Ok(Taken { step, before, scored, is_automatic: false })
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
        Ok(Some(Taken { is_automatic: true, ..self.take(step)? }))
    }

    /// Works out an amendment, and changes nothing.
    pub(crate) fn propose(&self, amendment: Amendment) -> Result<Proposal> {
        check_changes(self.now.amendments)?;
        let (mut record, mut dropped) = (self.record().clone(), Dropped::default());
        match &amendment {
            Amendment::Newcomer(player, seed) => {
                record.players.push(player.clone());
                record.seed_bots(*seed)?;
                self.insert(&mut record, Line::change(self.game.cards().len(), Change::Joins))?;
            }
            Amendment::Insert(line) => self.insert(&mut record, line.clone())?,
            Amendment::Rename(seat, name) => record.players[*seat].name.clone_from(name),
            Amendment::Correct(correction) => (record, dropped) = correction.apply(&record)?,
        }
        record.check_players()?;
        let game = record.replay()?;
        // A turn that is due and has no step yet needs no line.
        let is_idle = |line: &mut Line| line.change.is_none() && line.steps.is_empty() && !game.is_turn_begun();
        record.lines.pop_if(is_idle);
        Ok(Proposal { amendment, dropped, game, record })
    }

    /// Puts a line before the turn under way, which it ends if it takes that turn from its player.
    fn insert(&self, record: &mut Record, line: Line) -> Result<()> {
        check_changes(record.lines.len())?;
        let (seat, under_way) = (self.game.seat(), record.lines.pop_if(|_| self.game.is_turn_begun()));
        let is_open = line.change.is_none() && self.game.for_seat(line.seat).try_out(&line.steps)?.is_none();
        if is_open && self.has_typed_in_turn()? {
            refuse!(Usage, "{}'s turn is under way; finish it or skip it first, or give only a score", self.name(seat));
        }
        // Dice that the program rolled come back the same.
        let is_kept = !is_open && line.seat != seat;
        record.lines.extend([line].into_iter().chain(under_way.filter(|_| is_kept)));
        Ok(())
    }

    /// Takes what was proposed for the game as it stands. Gives the seat that it concerns.
    pub(crate) fn adopt(&mut self, Proposal { amendment, game, record, .. }: Proposal) -> usize {
        let (seat, deed) = match amendment {
            Amendment::Newcomer(..) => (record.players.len() - 1, Deed::Change(Change::Joins)),
            Amendment::Insert(line) => (line.seat, Deed::of_line(&line)),
            Amendment::Rename(seat, _) => (seat, Deed::Rename),
            Amendment::Correct(correction) => (correction.seat, Deed::Correction(correction.wrong)),
        };
        let amended = Amended::new(self.now.clone(), &record, seat, deed);
        (self.now, self.game) =
            (Version { record, last: Some(Arc::new(amended)), amendments: self.now.amendments + 1 }, game);
        self.undone.clear();
        seat
    }

    /// Whether a person has typed any of the turn under way.
    pub(super) fn has_typed_in_turn(&self) -> Result<bool> {
        let mut has_typed = false;
        self.record().walk(|game, _| {
            has_typed = (has_typed && !game.is_between_turns()) || self.record().automatic(game).is_none();
            Ok(())
        })?;
        Ok(has_typed && !self.game.is_between_turns())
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
