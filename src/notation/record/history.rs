//! The history of a record as text, and the deltas that it is made of. docs/records.md has the format.
//!
//! A delta is over the lines of the *game text*: the record as it is written, from its first player on. The settings
//! above that, such as the coach, are no part of any version, so undo leaves them as they are.

use std::fmt::{self, Write};

use crate::game::{Delta, History, Piece, Record, RecordedEdit, Undone};
use crate::text::{Error, ErrorKind, Result, plain};

/// Each line of a history begins with it.
pub(super) const MARK: char = '~';

fn checksum(game_text: &str) -> String {
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(game_text.as_bytes()) as u32)
}

impl Record {
    /// Whether two records differ only in their settings and their history.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.game_text() == other.game_text()
    }

    /// The delta that leads from this version to another.
    pub(crate) fn delta_to(&self, other: &Self) -> Delta {
        let text = self.game_text();
        let mut own: Vec<&str> = text.lines().collect();
        // The last turn may gain steps before the delta is applied, so it is never shared.
        own.truncate(own.iter().rposition(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or(0));
        let mut delta = Delta::new();
        let mut next = 0;
        for line in other.game_text().lines() {
            let Some(skipped) = own[next..].iter().position(|&it| it == line) else {
                delta.push(Piece::Line(line.to_owned()));
                continue;
            };
            next += skipped + 1;
            match delta.last_mut() {
                Some(Piece::Shared(lines)) if skipped == 0 => lines.end = next,
                _ => delta.push(Piece::Shared(next - 1..next)),
            }
        }
        delta
    }

    /// The version that these deltas lead to, one after another. It has this record's settings, and no history.
    pub(crate) fn after_deltas<'a>(&self, deltas: impl IntoIterator<Item = &'a Delta>) -> Result<Self> {
        let damaged = |_| {
            let reason =
                format!("the record's history is damaged; to go on without it, delete its lines with '{MARK}'");
            Error::new(ErrorKind::Record, reason)
        };
        let text = self.game_text();
        let mut lines: Vec<&str> = text.lines().collect();
        for delta in deltas {
            let mut next = Vec::new();
            for piece in delta {
                match piece {
                    Piece::Shared(range) => next.extend(lines.get(range.clone()).ok_or(()).map_err(damaged)?),
                    Piece::Line(line) => next.push(line.as_str()),
                }
            }
            lines = next;
        }
        let whole = self.settings_text() + &lines.join("\n");
        Self::parse(&whole, |_| Ok(self.rules().clone())).map_err(drop).map_err(damaged)
    }

    /// `lines` are those of a text that begin with the mark, each without it.
    pub(super) fn read_history(&mut self, lines: &[&str]) {
        let Some((first, rest)) = lines.split_first() else { return };
        let fits = first.strip_prefix("history of ") == Some(&checksum(&self.game_text()));
        let history = read_entries(rest).filter(|history| fits && history.check_size().is_ok());
        self.history = history.unwrap_or(History { is_dropped: true, ..History::default() }).into();
    }
}

fn read_entries(lines: &[&str]) -> Option<History> {
    let mut history = History::default();
    // Each entry is a heading, and the lines of its delta.
    for entry in lines.chunk_by(|_, line| line.starts_with('+') || line.starts_with("lines ")) {
        let (heading, description) = entry[0].split_once(": ")?;
        let description = plain(description);
        let before = read_delta(&entry[1..])?;
        if heading == "undo" {
            history.undos.push(Undone { description, before, edits: Vec::new() });
            continue;
        }
        let steps = heading.strip_prefix("edit at step ")?.parse().ok()?;
        let edits = history.undos.last_mut().map_or(&mut history.edits, |undone| &mut undone.edits);
        edits.push(RecordedEdit { description, steps, before });
    }
    Some(history)
}

fn read_delta(lines: &[&str]) -> Option<Delta> {
    let mut next = 0;
    let read = |line: &&str| {
        let Some(numbers) = line.strip_prefix("lines ") else { return Some(Piece::Line(line[1..].trim().to_owned())) };
        let (first, last) = numbers.split_once('-')?;
        let range = first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?;
        // Ranges that ascend cannot make a text grow.
        let ascends = next <= range.start && range.start < range.end;
        next = range.end;
        ascends.then_some(Piece::Shared(range))
    };
    lines.iter().map(read).collect()
}

pub(super) fn write(out: &mut impl Write, history: &History, game_text: &str) -> fmt::Result {
    if history.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{MARK} history of {}", checksum(game_text))?;
    write_edits(out, &history.edits)?;
    for undone in &history.undos {
        writeln!(out, "{MARK} undo: {}", undone.description)?;
        write_delta(out, &undone.before)?;
        write_edits(out, &undone.edits)?;
    }
    Ok(())
}

fn write_edits(out: &mut impl Write, edits: &[RecordedEdit]) -> fmt::Result {
    edits.iter().try_for_each(|edit| {
        writeln!(out, "{MARK} edit at step {}: {}", edit.steps, edit.description)?;
        write_delta(out, &edit.before)
    })
}

fn write_delta(out: &mut impl Write, delta: &Delta) -> fmt::Result {
    delta.iter().try_for_each(|piece| match piece {
        Piece::Shared(lines) => writeln!(out, "{MARK}   lines {}-{}", lines.start + 1, lines.end),
        Piece::Line(line) if line.is_empty() => writeln!(out, "{MARK}   +"),
        Piece::Line(line) => writeln!(out, "{MARK}   + {line}"),
    })
}
