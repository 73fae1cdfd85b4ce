//! A game record as text. docs/records.md has the format.

mod change_line;
mod history;
mod labels;
mod lines;
mod read;
mod turn_line;
mod write;

use crate::rules::words;
pub(super) use change_line::read_goal;
pub(crate) use read::RuleSource;

/// Each format only adds lines that the earlier ones refuse, so one reader serves them all.
const FORMATS: [&str; 3] = ["1", "2", FORMAT];
/// The one that is written.
const FORMAT: &str = "3";
const KEYS: [&str; 13] = [
    "format",
    "rules",
    "player",
    "bot",
    "card",
    "seed",
    "dice",
    "coach",
    "threshold",
    "date",
    "goal",
    "quick",
    "final-dice",
];
const OUT_OF_TURN: &str = "out of turn";
const PLAYS: &str = "plays";

words!(DiceSource, "a source of dice" { Real = "real", Seeded = "seeded" });
words!(pub(super) YesOrNo, "an answer" { Yes = "yes", No = "no" });

impl YesOrNo {
    fn of(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}
