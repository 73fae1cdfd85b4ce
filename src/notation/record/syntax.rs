//! The keywords of a record, and the quoting of names. The reader and the writer both use them.

use crate::rules::words;
use crate::text::fold;

/// The formats that are read. Each only adds lines that the earlier ones refuse, so one reader serves them all.
pub(super) const FORMATS: [&str; 3] = ["1", "2", FORMAT];
/// The format that is written.
pub(super) const FORMAT: &str = "3";
const HEADER_KEYS: [&str; 13] = [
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
pub(super) const GOAL: &str = "goal";
/// Each line of the history begins with this.
pub(super) const HISTORY_MARK: char = '~';
pub(super) const OUT_OF_TURN: &str = "out of turn";
pub(super) const PLAYS: &str = "plays";

words!(pub(super) DiceSource, "a source of dice" { Real = "real", Seeded = "seeded" });
words!(pub(crate) YesOrNo, "an answer" { Yes = "yes", No = "no" });

impl YesOrNo {
    pub(super) fn of(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

/// Returns the header key that a label spells, ignoring case and punctuation.
pub(super) fn known_key(label: &str) -> Option<&'static str> {
    let label = fold(label);
    HEADER_KEYS.into_iter().find(|key| key.chars().filter(|&c| c != '-').eq(label.chars()))
}

/// Returns the text after some leading words, which may be in any case.
pub(super) fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(words.len())?;
    let is_there = start.eq_ignore_ascii_case(words) && !rest.starts_with(char::is_alphanumeric);
    is_there.then(|| rest.trim_start_matches([' ', '\t', ',', ';']))
}

/// Reads a name in double quotes, in which a quote is doubled. Returns it with the text after it.
pub(super) fn unquote(text: &str) -> Option<(String, &str)> {
    let mut name = String::new();
    let mut rest = text.strip_prefix('"')?;
    loop {
        let (part, after) = rest.split_once('"')?;
        name += part;
        let Some(more) = after.strip_prefix('"') else { return Some((name, after)) };
        name.push('"');
        rest = more;
    }
}

/// Writes a name, in quotes if it has unusual characters or is also the key of a header.
pub(super) fn quoted(name: &str) -> String {
    let is_simple = name.chars().all(|c| c.is_alphanumeric() || " -_.'".contains(c)) && known_key(name).is_none();
    if is_simple { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}
