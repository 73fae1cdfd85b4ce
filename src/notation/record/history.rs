//! Reads and writes the history of a record, and computes its deltas. docs/records.md describes the format.
//!
//! The history stores each earlier version of the game as a delta. [`Record::delta_to`] makes one for an edit or an
//! undo, and [`Record::after_deltas`] restores the version.
//!
//! A delta is over the lines of the *game text*: the record as it is written, from its first player on. The settings
//! above that, such as the coach, are no part of any version, so undo leaves them as they are.

use std::fmt::{self, Write};

use super::syntax::HISTORY_MARK;
use crate::game::{Delta, DeltaPiece, History, Record, RecordedEdit, RecordedUndo};
use crate::text::{Error, ErrorKind, Result, escape_controls};

fn checksum(game_text: &str) -> String {
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(game_text.as_bytes()) as u32)
}

impl Record {
    /// Whether two records differ only in their settings and their history.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.game_text() == other.game_text()
    }

    /// Returns the delta that leads from this version to another.
    pub(crate) fn delta_to(&self, other: &Self) -> Delta {
        let text = self.game_text();
        let mut shareable: Vec<&str> = text.lines().collect();
        // The last turn may gain steps before the delta is applied, so it is never shared.
        shareable.truncate(shareable.iter().rposition(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or(0));
        let mut delta = Delta::new();
        let mut next = 0;
        for line in other.game_text().lines() {
            let Some(skipped) = shareable[next..].iter().position(|&own| own == line) else {
                delta.push(DeltaPiece::Line(line.to_owned()));
                continue;
            };
            next += skipped + 1;
            match delta.last_mut() {
                Some(DeltaPiece::Shared(lines)) if skipped == 0 => lines.end = next,
                _ => delta.push(DeltaPiece::Shared(next - 1..next)),
            }
        }
        delta
    }

    /// Returns the version that these deltas lead to, applied in order. It has this record's settings, and no history.
    pub(crate) fn after_deltas<'a>(&self, deltas: impl IntoIterator<Item = &'a Delta>) -> Result<Self> {
        let damaged = || {
            let reason =
                format!("the record's history is damaged; to go on without it, delete its lines with '{HISTORY_MARK}'");
            Error::new(ErrorKind::Record, reason)
        };
        let text = self.game_text();
        let mut lines: Vec<&str> = text.lines().collect();
        for delta in deltas {
            let mut next = Vec::new();
            for piece in delta {
                match piece {
                    DeltaPiece::Shared(range) => next.extend(lines.get(range.clone()).ok_or_else(damaged)?),
                    DeltaPiece::Line(line) => next.push(line.as_str()),
                }
            }
            lines = next;
        }
        let whole = self.settings_text() + &lines.join("\n");
        Self::parse(&whole, |_| Ok(self.rules().clone())).map_err(|_| damaged())
    }

    /// Reads the lines of the history, without their marks. A history that is damaged or belongs to another text is
    /// dropped.
    pub(super) fn read_history(&mut self, lines: &[&str]) {
        let Some((first, rest)) = lines.split_first() else { return };
        let matches_game = first.strip_prefix("history of ") == Some(&checksum(&self.game_text()));
        let history = read_entries(rest).filter(|history| matches_game && history.check_size().is_ok());
        self.history = history.unwrap_or(History { is_dropped: true, ..History::default() }).into();
    }
}

fn read_entries(lines: &[&str]) -> Option<History> {
    let mut history = History::default();
    // Each entry is a heading, and the lines of its delta.
    for entry in lines.chunk_by(|_, line| line.starts_with('+') || line.starts_with("lines ")) {
        let (heading, description) = entry[0].split_once(": ")?;
        let description = escape_controls(description);
        let before = read_delta(&entry[1..])?;
        if heading == "undo" {
            history.undos.push(RecordedUndo { description, before, edits: Vec::new() });
            continue;
        }
        let steps = heading.strip_prefix("edit at step ")?.parse().ok()?;
        let edits = history.undos.last_mut().map_or(&mut history.edits, |undone| &mut undone.edits);
        edits.push(RecordedEdit { description, steps, before });
    }
    Some(history)
}

fn read_delta(lines: &[&str]) -> Option<Delta> {
    let mut delta = Delta::new();
    let mut next = 0;
    for line in lines {
        let Some(numbers) = line.strip_prefix("lines ") else {
            delta.push(DeltaPiece::Line(line[1..].trim().to_owned()));
            continue;
        };
        let (first, last) = numbers.split_once('-')?;
        let range = first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?;
        // The ranges must ascend, so that a delta cannot make a text grow by repeating its lines.
        if range.start < next || range.is_empty() {
            return None;
        }
        next = range.end;
        delta.push(DeltaPiece::Shared(range));
    }
    Some(delta)
}

pub(super) fn write(out: &mut dyn Write, history: &History, game_text: &str) -> fmt::Result {
    if history.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{HISTORY_MARK} history of {}", checksum(game_text))?;
    write_edits(out, &history.edits)?;
    for undone in &history.undos {
        writeln!(out, "{HISTORY_MARK} undo: {}", undone.description)?;
        write_delta(out, &undone.before)?;
        write_edits(out, &undone.edits)?;
    }
    Ok(())
}

fn write_edits(out: &mut dyn Write, edits: &[RecordedEdit]) -> fmt::Result {
    for edit in edits {
        writeln!(out, "{HISTORY_MARK} edit at step {}: {}", edit.steps, edit.description)?;
        write_delta(out, &edit.before)?;
    }
    Ok(())
}

fn write_delta(out: &mut dyn Write, delta: &Delta) -> fmt::Result {
    delta.iter().try_for_each(|piece| match piece {
        DeltaPiece::Shared(lines) => writeln!(out, "{HISTORY_MARK}   lines {}-{}", lines.start + 1, lines.end),
        DeltaPiece::Line(line) if line.is_empty() => writeln!(out, "{HISTORY_MARK}   +"),
        DeltaPiece::Line(line) => writeln!(out, "{HISTORY_MARK}   + {line}"),
    })
}
