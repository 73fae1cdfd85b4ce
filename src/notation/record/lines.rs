//! The lines of a record, each parted into its label, its text and its comments.

use super::change_line::{self, GOAL};
use super::{KEYS, PLAYS, YesOrNo, history};
use crate::dice::Dice;
use crate::game::{Change, Record, without_blank_lines};
use crate::text::{Error, ErrorKind, Limit, Result, fold, plain};

/// A line that is not blank.
pub(super) struct RecordLine<'a> {
    pub number: usize,
    /// A header's key, in lower case.
    pub key: Option<&'static str>,
    /// Or a player's name.
    pub name: Option<String>,
    pub text: &'a str,
    /// The text with any name before it.
    pub whole: &'a str,
    /// The number that a turn is given.
    pub turn: Option<usize>,
    /// The comments and blank lines since the line before it.
    pub above: String,
    pub beside: &'a str,
}

impl RecordLine<'_> {
    pub fn declares_player(&self) -> bool {
        matches!(self.key, Some("player" | "bot"))
    }

    pub fn change(&self) -> Option<Change> {
        change_line::read(self.text).filter(|_| self.key.is_none())
    }

    /// The kind that a bot is said to play as.
    pub fn plays(&self) -> Option<&str> {
        let is_said = self.name.is_some() && !self.text.contains('=') && self.text.split_whitespace().count() == 2;
        after_words(self.text, PLAYS).filter(|kind| is_said && kind.starts_with(char::is_alphabetic))
    }
}

/// The lines of a text by kind, without the rules that it carries.
pub(super) struct SplitRecord<'a> {
    pub lines: Vec<RecordLine<'a>>,
    /// The comments after the last line.
    pub closing: String,
    pub history: Vec<&'a str>,
}

/// The key of a header. A typed record may have a player named Goal or Quick, whose turns are no such values.
fn header_key(label: &str, value: &str) -> Option<&'static str> {
    let key = known_key(label)?;
    let is_header = match key {
        GOAL => value.eq_ignore_ascii_case("none") || (value.parse::<u64>().is_ok() && value.parse::<Dice>().is_err()),
        "quick" | "final-dice" => value.parse::<YesOrNo>().is_ok(),
        _ => true,
    };
    is_header.then_some(key)
}

fn known_key(label: &str) -> Option<&'static str> {
    let label = fold(label);
    KEYS.into_iter().find(|key| key.chars().filter(|&c| c != '-').eq(label.chars()))
}

pub(super) fn split(text: &str) -> Result<SplitRecord<'_>> {
    let mut lines: Vec<RecordLine> = Vec::new();
    let mut above = String::new();
    let mut history = Vec::new();
    // Before format 3, the name of a player could begin with the mark.
    let mut may_have_history = false;
    for (number, whole) in (1..).zip(text.lines()) {
        let length = whole.len();
        let whole = whole.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        if let Some(rest) = whole.strip_prefix(history::MARK).filter(|_| may_have_history) {
            history.push(rest.trim_start());
            continue;
        }
        Limit::LINE.check(length).map_err(|error| error.on_line(number))?;
        if whole.starts_with('|') {
            continue;
        }
        let (name, rest) = match unquote(whole) {
            Some((name, rest)) if rest.trim_start().starts_with(':') => (Some(name), &rest.trim_start()[1..]),
            _ => (None, whole),
        };
        let (rest, beside) = rest.split_at(comment_start(rest).unwrap_or(rest.len()));
        let (label, after) = rest.split_once(':').filter(|_| name.is_none()).unwrap_or(("", rest));
        let key = header_key(label, after.trim());
        may_have_history |= key == Some("format") && !matches!(after.trim(), "1" | "2");
        let name = name.or((key.is_none() && !label.trim().is_empty()).then(|| label.trim().to_owned()));
        if key.is_some() || name.is_some() || !after.trim_matches([' ', '\t', '"', ',', ';']).is_empty() {
            let name = name.as_deref().map(plain);
            let above = std::mem::take(&mut above);
            lines.push(RecordLine {
                number,
                key,
                name,
                text: after.trim(),
                whole: rest.trim(),
                turn: None,
                above,
                beside,
            });
        } else if !beside.is_empty() || !(above == "\n" || above.ends_with("\n\n")) {
            above.extend([beside, "\n"]);
        }
        if lines.len() > Record::MOST_LINES {
            let reason = "there are more lines than any game has; a record holds one game";
            return Err(Error::new(ErrorKind::Record, reason).on_line(number));
        }
    }
    Ok(SplitRecord { lines, closing: without_blank_lines(&above), history })
}

/// A value in quotes may hold a `#`, and only a name is known to end with its quotes.
fn comment_start(line: &str) -> Option<usize> {
    match line.split_once(':').filter(|(key, value)| !key.contains('#') && value.trim_start().starts_with('"')) {
        Some((key, value)) if matches!(fold(key).as_str(), "player" | "bot") => {
            let rest = unquote(value.trim_start())?.1;
            Some(line.len() - rest.len() + rest.find('#')?)
        }
        Some(_) => None,
        None => line.find('#'),
    }
}

/// What follows some words, in any case, that a text begins with.
pub(super) fn after_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(words.len())?;
    let is_there = start.eq_ignore_ascii_case(words) && !rest.starts_with(char::is_alphanumeric);
    is_there.then(|| rest.trim_start_matches([' ', '\t', ',', ';']))
}

/// A name in double quotes, in which a quote is doubled, and the text after it.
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

pub(super) fn quoted(name: &str) -> String {
    let is_simple = name.chars().all(|c| c.is_alphanumeric() || " -_.'".contains(c)) && known_key(name).is_none();
    if is_simple { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}
