//! The history that a record carries for undo and redo.
//!
//! A record's lines are always the game as it now stands, and its latest steps are undone by cutting them off
//! (`undo.rs`). The history holds what those lines cannot tell: the game before each edit, such as a correction, and
//! the game before each undo. Each of these versions is a [`Delta`], which lists only the lines of text that differ.
//!
//! `notation/record/history.rs` reads, writes and applies deltas. `engine/session/undo.rs` keeps the history.

use std::ops::Range;

use crate::text::{Result, refuse, size};

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The edits that undo can take back, the latest last.
    pub(crate) edits: Vec<RecordedEdit>,
    /// The undos that redo can take back, the latest last. Any new entry clears them.
    pub(crate) undos: Vec<RecordedUndo>,
    /// Whether the record's history was dropped because it did not fit the record, as after a change by hand.
    pub(crate) is_dropped: bool,
}

/// A change to the game other than its next step.
#[derive(Clone, Debug)]
pub(crate) struct RecordedEdit {
    /// The edit, in words that follow "Took back".
    pub(crate) description: String,
    /// How many steps the record had just after the edit. Later steps are undone first.
    pub(crate) steps: usize,
    pub(crate) before: Delta,
}

/// One undo, which may have taken back several things.
#[derive(Clone, Debug)]
pub(crate) struct RecordedUndo {
    pub(crate) description: String,
    pub(crate) before: Delta,
    /// The edits that it took back, the latest last.
    pub(crate) edits: Vec<RecordedEdit>,
}

/// The text of one version of a game, in terms of the next version's text.
pub(crate) type Delta = Vec<DeltaPiece>;

#[derive(Clone, Debug)]
pub(crate) enum DeltaPiece {
    /// These lines of the next version, counted from 0. The ranges of a delta ascend, and do not overlap.
    Shared(Range<usize>),
    Line(String),
}

impl History {
    /// The most edits, and the most undos in a row.
    pub(crate) const MOST_CHANGES: usize = 2048;
    /// This leaves room for any game in a record of the largest size.
    const MOST_BYTES: u64 = 8 << 20;

    pub(crate) fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.undos.is_empty()
    }

    /// About the memory that the history takes, and at least the length of its text.
    pub(crate) fn bytes(&self) -> u64 {
        let of_piece = |piece: &DeltaPiece| {
            size_of::<DeltaPiece>() + if let DeltaPiece::Line(line) = piece { line.len() } else { 0 }
        };
        let of_entry = |description: &str, delta: &Delta| {
            size_of::<RecordedUndo>() + description.len() + delta.iter().map(of_piece).sum::<usize>()
        };
        let edits = self.edits.iter().chain(self.undos.iter().flat_map(|undone| &undone.edits));
        let edits: usize = edits.map(|edit| of_entry(&edit.description, &edit.before)).sum();
        let undos: usize = self.undos.iter().map(|undone| of_entry(&undone.description, &undone.before)).sum();
        (edits + undos) as u64
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        if self.edits.len().max(self.undos.len()) > Self::MOST_CHANGES || self.bytes() > Self::MOST_BYTES {
            refuse!(
                Limit,
                "this game has had too many changes: the limit is {}, in {}; play it to its end as it is, or begin another",
                Self::MOST_CHANGES,
                size(Self::MOST_BYTES)
            );
        }
        Ok(())
    }
}
