//! Undo and redo, for every front end. All that they need is in the record's history, so they still work after a resume
//! or a reload.

use std::sync::Arc;

use super::Session;
use crate::game::{History, Record, RecordedEdit, RecordedUndo, Scorekeeper, Undo};
use crate::text::{Result, refuse};
use crate::wording::{self, Document};

impl Session<'_> {
    /// Replaces the game with an edited one, which undo can take back. An edit that changes nothing is not kept.
    pub(super) fn commit_edit(&mut self, edited: Record, description: String) -> Result<()> {
        let record = self.scorekeeper.record();
        if record.is_same_game(&edited) {
            return Ok(());
        }
        let mut edits = record.history.edits.clone();
        edits.push(RecordedEdit { description, steps: edited.steps().count(), before: edited.delta_to(record) });
        self.replace_game(edited, History { edits, ..History::default() })
    }

    /// Goes back by `remaining`, or as far as it can. Returns whether there was anything to take back.
    pub(super) fn undo(&mut self, mut remaining: Undo, doc: &mut Document) -> Result<bool> {
        let record = self.scorekeeper.record();
        let mut earlier = record.clone();
        let mut history = History::clone(&record.history);
        let mut reverted = Vec::new();
        let mut taken_back = Vec::new();
        loop {
            let events = earlier.cut_steps(&mut remaining, history.edits.last().map(|edit| edit.steps))?;
            taken_back.extend(
                events.iter().map(|(event, name)| wording::play::history::describe_event(record.rules(), *event, name)),
            );
            let Some(edit) = history.edits.pop_if(|_| !remaining.is_done()) else { break };
            let turns = earlier.typed_turns()?;
            earlier = earlier.after_deltas([&edit.before])?;
            remaining.count_off(earlier.typed_turns()? < turns);
            taken_back.push(edit.description.clone());
            reverted.push(edit);
        }
        if taken_back.is_empty() {
            return Ok(false);
        }
        reverted.reverse();
        let description = wording::play::history::summary(taken_back);
        history.undos.push(RecordedUndo {
            description: description.clone(),
            before: earlier.delta_to(record),
            edits: reverted,
        });
        self.replace_game(earlier, history)?;
        wording::play::history::undone(doc, &description);
        Ok(true)
    }

    pub(super) fn redo(&mut self, doc: &mut Document) -> Result<()> {
        let record = self.scorekeeper.record();
        let mut history = History::clone(&record.history);
        let Some(undone) = history.undos.pop() else { refuse!(Usage, "there is no undo to take back") };
        history.edits.extend(undone.edits);
        self.replace_game(record.after_deltas([&undone.before])?, history)?;
        wording::play::history::redone(doc, &undone.description);
        Ok(())
    }

    /// How many undone turns of people a new input would discard, apart from the one that is being played again.
    pub(crate) fn turns_at_stake(&self) -> Result<usize> {
        let record = self.scorekeeper.record();
        if record.history.undos.is_empty() {
            return Ok(0);
        }
        // A history that is damaged has nothing to bring back.
        let Ok(fullest) = record.after_deltas(record.history.undos.iter().rev().map(|undone| &undone.before)) else {
            return Ok(0);
        };
        let current_turn = usize::from(!self.scorekeeper.has_typed_in_turn()?);
        Ok(fullest.typed_turns()?.saturating_sub(record.typed_turns()? + current_turn))
    }

    fn replace_game(&mut self, mut record: Record, history: History) -> Result<()> {
        history.check_size()?;
        record.history = Arc::new(history);
        let old = std::mem::replace(&mut self.scorekeeper, Scorekeeper::new(record)?);
        let standing = |scorekeeper: &Scorekeeper| {
            let game = scorekeeper.game();
            let cards: Vec<_> = game.cards().iter().map(|card| card.key()).collect();
            (cards, game.seat(), game.present_seats().count())
        };
        self.next_screen.cards |= standing(&old) != standing(&self.scorekeeper);
        Ok(())
    }
}
