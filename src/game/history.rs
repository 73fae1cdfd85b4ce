//! Undo and redo. Steps are taken back from the record itself, so they can be after a resume too. An amendment
//! rewrites the record, so the one before it is kept.

use std::sync::Arc;

use super::{Change, Line, Record, Scorekeeper, Step};
use crate::rules::{BoxId, Entry};
use crate::text::Result;

#[derive(Clone)]
pub(super) struct Version {
    pub(super) record: Record,
    pub(super) last: Option<Arc<Amended>>,
    /// How many lie behind it.
    pub(super) amendments: usize,
}

pub(super) struct Amended {
    before: Version,
    /// Where the record ended, once amended.
    end: Place,
    done: Done,
}

/// A line's number, and in it 0 for its start or else a step's number.
type Place = (usize, usize);

/// How far to go back.
#[derive(Clone, Copy)]
pub(crate) enum Undo {
    /// So many things that were typed.
    Steps(usize),
    /// So many turns of people, of which one under way is the first.
    Turns(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Deed {
    Step(Step),
    /// The step that ends a turn.
    Score(Entry),
    OutOfTurn,
    Change(Change),
    Correction(BoxId),
    Rename,
}

/// A deed, and the name of its player.
pub(crate) type Done = (String, Deed);

/// A deed in a record.
struct Mark {
    place: Place,
    seat: usize,
    deed: Deed,
    is_typed: bool,
    /// Whether it is the first that was typed in a turn.
    begins_turn: bool,
}

impl Deed {
    /// Whether it leaves the cards and the order of play as they are.
    pub(crate) fn is_within_turn(self) -> bool {
        matches!(self, Self::Step(_))
    }

    pub(super) fn of_line(line: &Line) -> Self {
        match (line.change, &line.steps[..]) {
            (Some(change), _) => Self::Change(change),
            (None, &[Step::Write(entry, _)]) => Self::Score(entry),
            (None, _) => Self::OutOfTurn,
        }
    }
}

impl Amended {
    pub(super) fn new(before: Version, after: &Record, seat: usize, deed: Deed) -> Self {
        let end = after.lines.last().map_or((0, 0), |line| (after.lines.len() - 1, line.steps.len() + 1));
        Self { before, end, done: (after.players[seat].name.clone(), deed) }
    }
}

impl Undo {
    /// What is left of it once a typed deed is taken back.
    fn less(self, is_turn: bool) -> Self {
        match self {
            Self::Steps(steps) => Self::Steps(steps - 1),
            Self::Turns(turns) => Self::Turns(turns - usize::from(is_turn)),
        }
    }

    fn is_done(self) -> bool {
        matches!(self, Self::Steps(0) | Self::Turns(0))
    }
}

impl Record {
    fn marks(&self) -> Result<Vec<Mark>> {
        let (mut game, mut marks) = (self.start(), Vec::new());
        for (number, line) in self.lines.iter().enumerate() {
            self.begin(&mut game, line)?;
            let (seat, deed, mut is_fresh) = (line.seat, Deed::of_line(line), line.change.is_none());
            let mut mark = |step, deed, is_typed| {
                let begins_turn = is_typed && std::mem::take(&mut is_fresh);
                marks.push(Mark { place: (number, step), seat, deed, is_typed, begins_turn });
            };
            let has_own_start = line.change.is_some() || game.is_out_of_turn();
            if has_own_start {
                mark(0, deed, true);
            }
            for (place, &step) in (1..).zip(&line.steps) {
                let is_typed = self.automatic(&game).is_none();
                let scored = game.apply(step)?;
                // A score out of turn is one deed with its line.
                if !has_own_start || deed == Deed::OutOfTurn {
                    mark(place, scored.map_or(Deed::Step(step), |it| Deed::Score(it.entry)), is_typed);
                }
            }
        }
        Ok(marks)
    }

    /// Takes off all from a place on, and the players who joined there.
    fn cut(&mut self, (line, step): Place) -> Result<()> {
        self.lines.truncate(line + usize::from(step > 0));
        if let Some(line) = self.lines.get_mut(line) {
            line.steps.truncate(step - 1);
        }
        let game = self.replay()?;
        self.lines.pop_if(|_| step == 1 && !game.is_turn_begun());
        self.players.truncate(game.cards().len());
        Ok(())
    }

    fn typed_turns(&self) -> Result<usize> {
        Ok(self.marks()?.iter().filter(|mark| mark.begins_turn).count())
    }
}

impl Scorekeeper {
    /// Goes back so far, or as far as it can. Gives what it took back, the latest first, with a whole turn as its score.
    pub(crate) fn undo(&mut self, mut left: Undo) -> Result<Vec<Done>> {
        let (mut version, mut all) = (self.now.clone(), Vec::new());
        while !left.is_done() {
            let (marks, end) = (version.record.marks()?, version.last.as_ref().map_or((0, 0), |last| last.end));
            let mut first = None;
            for mark in marks.iter().rev().take_while(|mark| mark.place >= end).filter(|mark| mark.is_typed) {
                if !left.is_done() {
                    (first, left) = (Some(mark.place), left.less(mark.begins_turn));
                }
            }
            let amended = version.last.clone().filter(|_| !left.is_done());
            let Some(from) = amended.as_ref().map(|_| end).or(first) else { break };
            let mut scored_line = None;
            for mark in marks.iter().rev().take_while(|mark| mark.place >= from) {
                let is_score = matches!(mark.deed, Deed::Score(_));
                if scored_line != Some(mark.place.0) && (mark.is_typed || is_score) {
                    all.push((version.record.players[mark.seat].name.clone(), mark.deed));
                }
                scored_line = is_score.then_some(mark.place.0).or(scored_line);
            }
            let Some(amended) = amended else {
                version.record.cut(from)?;
                break;
            };
            all.push(amended.done.clone());
            (version, left) =
                (amended.before.clone(), left.less(matches!(amended.done.1, Deed::Score(_) | Deed::OutOfTurn)));
        }
        if !all.is_empty() {
            let before = self.restore(version)?;
            self.undone.push(before);
        }
        Ok(all)
    }

    /// Takes back the last undo. Returns whether there was one.
    pub(crate) fn redo(&mut self) -> Result<bool> {
        let Some(version) = self.undone.pop() else { return Ok(false) };
        self.restore(version).map(|_| true)
    }

    /// The turns of people that only redo can bring back, beside the one that is being played again.
    pub(crate) fn turns_at_stake(&self) -> Result<usize> {
        let Some(fullest) = self.undone.first() else { return Ok(0) };
        let at_hand = usize::from(!self.has_typed_in_turn()?);
        Ok(fullest.record.typed_turns()?.saturating_sub(self.record().typed_turns()? + at_hand))
    }

    /// Gives the version that it replaces. The coach is no part of the game, and stays as it is.
    fn restore(&mut self, mut version: Version) -> Result<Version> {
        (self.game, version.record.coach) = (version.record.replay()?, self.record().coach);
        Ok(std::mem::replace(&mut self.now, version))
    }
}
