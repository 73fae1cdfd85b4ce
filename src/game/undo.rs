//! Cutting the latest steps off a record. It needs no history, so it works on any record, a typed one too.
//!
//! Undo counts only what people typed. The dice that the program rolled and the moves of bots go with the typed step
//! before them.

use super::{Change, Game, Line, Record, Step};
use crate::rules::Entry;
use crate::text::Result;

/// How far to go back.
#[derive(Clone, Copy)]
pub(crate) enum Undo {
    /// So many things that were typed.
    Steps(usize),
    /// So many turns of people, of which one under way is the first.
    Turns(usize),
}

/// One thing that a player did.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlayerEvent {
    Step(Step),
    /// The step that ends a turn.
    Score(Entry),
    OutOfTurn,
    Change(Change),
}

/// A deed in a record.
struct Mark {
    line: usize,
    /// The step's place in its line, or nothing for a deed that is the line's own start.
    step: Option<usize>,
    /// How many steps of the record come before it, and itself if it is one.
    steps_so_far: usize,
    seat: usize,
    deed: PlayerEvent,
    is_typed: bool,
    /// Whether it is the first that was typed in a turn.
    begins_turn: bool,
    /// Whether it was typed with the deed before it: a second roll that `roll 3` passes over, or a score out of turn
    /// after the start of its line.
    continues: bool,
}

impl PlayerEvent {
    pub(crate) fn of_line(line: &Line) -> Self {
        match (line.change, &line.steps[..]) {
            (Some(change), _) => Self::Change(change),
            (None, &[Step::Write(entry, _)]) => Self::Score(entry),
            (None, _) => Self::OutOfTurn,
        }
    }
}

impl Undo {
    /// Counts one typed deed as taken back.
    pub(crate) fn count_off(&mut self, is_turn: bool) {
        match self {
            Self::Steps(steps) => *steps -= 1,
            Self::Turns(turns) => *turns -= usize::from(is_turn),
        }
    }

    pub(crate) fn is_done(self) -> bool {
        matches!(self, Self::Steps(0) | Self::Turns(0))
    }
}

impl Record {
    /// Removes up to `remaining` steps or turns from the end of the record, and subtracts them from `remaining`. The
    /// first `edited_at` steps are kept, because they came before the latest edit.
    ///
    /// Returns the removed deeds with their players' names, the latest first. A whole turn is returned as its score.
    pub(crate) fn cut_steps(
        &mut self,
        remaining: &mut Undo,
        edited_at: Option<usize>,
    ) -> Result<Vec<(PlayerEvent, String)>> {
        let mut marks = self.marks()?;
        // What follows an edit was typed by itself.
        marks.retain(|mark| !mark.continues || edited_at == Some(mark.steps_so_far - 1));
        let is_after_edit = |mark: &Mark| edited_at.is_none_or(|steps| mark.steps_so_far > steps);
        let mut first = None;
        for (place, mark) in marks.iter().enumerate().rev().take_while(|(_, mark)| is_after_edit(mark)) {
            if mark.is_typed && !remaining.is_done() {
                first = Some(place);
                remaining.count_off(mark.begins_turn);
            }
        }
        let Some(first) = first else { return Ok(Vec::new()) };
        let mut deeds = Vec::new();
        let mut scored_line = None;
        for mark in marks[first..].iter().rev() {
            let is_score = matches!(mark.deed, PlayerEvent::Score(_));
            if is_score || (mark.is_typed && scored_line != Some(mark.line)) {
                deeds.push((mark.deed, self.players[mark.seat].name.clone()));
            }
            if is_score {
                scored_line = Some(mark.line);
            }
        }
        self.cut_from(&marks[first]).map(|()| deeds)
    }

    /// How many turns have a step that a person typed.
    pub(crate) fn typed_turns(&self) -> Result<usize> {
        Ok(self.marks()?.iter().filter(|mark| mark.begins_turn).count())
    }

    pub(crate) fn can_undo(&self) -> Result<bool> {
        Ok(!self.history.edits.is_empty() || self.marks()?.iter().any(|mark| mark.is_typed))
    }

    /// Whether the record holds anything worth keeping: a part-filled card, a typed turn, or something to redo.
    pub(crate) fn is_begun(&self) -> Result<bool> {
        let has_card = self.players.iter().any(|player| !player.start.state().row.filled.is_empty());
        let is_play = |mark: &Mark| mark.is_typed && !matches!(mark.deed, PlayerEvent::Change(Change::Goal(_)));
        Ok(has_card || !self.history.undos.is_empty() || self.marks()?.iter().any(is_play))
    }

    fn marks(&self) -> Result<Vec<Mark>> {
        let mut game = self.start();
        let mut marks = Vec::new();
        let mut steps_so_far = 0;
        for (number, line) in self.lines.iter().enumerate() {
            self.begin(&mut game, line)?;
            let start = own_start(&game, number, line).map(|deed| Mark {
                line: number,
                step: None,
                steps_so_far,
                seat: line.seat,
                deed,
                is_typed: true,
                begins_turn: line.change.is_none(),
                continues: false,
            });
            let is_score_alone = matches!(start, Some(Mark { deed: PlayerEvent::Score(_), .. }));
            let mut is_begun = start.is_some();
            marks.extend(start);
            for (place, &step) in line.steps.iter().enumerate() {
                let is_typed = self.automatic(&game).is_none();
                steps_so_far += 1;
                marks.push(Mark {
                    line: number,
                    step: Some(place),
                    steps_so_far,
                    seat: line.seat,
                    deed: game.apply(step)?.map_or(PlayerEvent::Step(step), |scored| PlayerEvent::Score(scored.entry)),
                    is_typed,
                    begins_turn: is_typed && !is_begun,
                    continues: is_score_alone || line.steps[..=place].ends_with(&[Step::Unseen; 2]),
                });
                is_begun |= is_typed;
            }
        }
        Ok(marks)
    }

    /// Takes off a deed and all that follows it, with the players who joined since.
    fn cut_from(&mut self, mark: &Mark) -> Result<()> {
        while self.lines.len() > mark.line + usize::from(mark.step.is_some()) {
            self.remove_line(self.lines.len() - 1);
        }
        if let Some(step) = mark.step {
            self.lines[mark.line].steps.truncate(step);
        }
        let game = self.replay_without_idle_line()?;
        self.players.truncate(game.cards().len());
        Ok(())
    }
}

/// The deed that a line is before its steps, in the game that has just begun it. A goal from the start is none.
fn own_start(game: &Game, number: usize, line: &Line) -> Option<PlayerEvent> {
    let is_first_goal = number == 0 && line.is_goal();
    ((line.change.is_some() && !is_first_goal) || game.is_out_of_turn()).then(|| PlayerEvent::of_line(line))
}
