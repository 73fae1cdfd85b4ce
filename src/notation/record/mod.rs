//! A game record as text. docs/records.md has the format.

mod labels;
mod lines;
mod read;
mod turn_line;
mod write;

use crate::rules::words;
pub(crate) use read::RuleSource;

/// Format 2 adds lines that format 1 refuses, so one reader serves both.
const FORMATS: [&str; 2] = ["1", "2"];
const KEYS: [&str; 10] = ["format", "rules", "player", "bot", "card", "seed", "dice", "coach", "threshold", "date"];
const OUT_OF_TURN: &str = "out of turn";
const AS_WRITTEN: &str = "as written";
const PLAYS: &str = "plays";

words!(DiceSource, "a source of dice" { Real = "real", Seeded = "seeded" });
