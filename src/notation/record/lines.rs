//! Splits the text of a record into lines, and each line into its key or name, its text and its comments.
//!
//! [`split`] is the first step in reading a record. It needs no rules, so it can find the line that names them.

use super::change_line;
use super::syntax::{GOAL, HISTORY_MARK, PLAYS, YesOrNo, known_key, strip_words, unquote};
use crate::dice::Dice;
use crate::game::{Change, Record, without_blank_lines};
use crate::text::{Error, ErrorKind, Limit, Result, escape_controls, fold};

/// One line of a record. Before its colon it has the key of a header, a player's name, or neither.
pub(super) struct TextLine<'a> {
    /// The number of the line in the file, from 1.
    pub number: usize,
    /// The key of a header, in lower case.
    pub key: Option<&'static str>,
    pub name: Option<String>,
    /// The text after the key or the name, without the comment.
    pub text: &'a str,
    /// The text together with any key or unquoted name before it.
    pub labelled_text: &'a str,
    /// The number that the line gives its turn, as in `3: 12345 score ls`.
    pub turn: Option<usize>,
    /// The comments and blank lines since the previous line.
    pub comments_above: String,
    pub comment_beside: &'a str,
    /// Whether the line has nothing but a comment, or the delimiters that a spreadsheet leaves in an empty row.
    is_blank: bool,
}

impl<'a> TextLine<'a> {
    fn read(number: usize, line: &'a str) -> Self {
        let (quoted_name, rest) = match unquote(line) {
            Some((name, rest)) if rest.trim_start().starts_with(':') => (Some(name), &rest.trim_start()[1..]),
            _ => (None, line),
        };
        let (labelled_text, comment_beside) = rest.split_at(comment_start(rest).unwrap_or(rest.len()));
        let (label, text) = match labelled_text.split_once(':') {
            Some((label, text)) if quoted_name.is_none() => (label.trim(), text),
            _ => ("", labelled_text),
        };
        let key = header_key(label, text.trim());
        let name = match quoted_name {
            Some(name) => Some(escape_controls(&name)),
            None if key.is_none() && !label.is_empty() => Some(escape_controls(label)),
            None => None,
        };
        let is_blank = key.is_none() && name.is_none() && text.trim_matches([' ', '\t', '"', ',', ';']).is_empty();
        Self {
            number,
            key,
            name,
            text: text.trim(),
            labelled_text: labelled_text.trim(),
            turn: None,
            comments_above: String::new(),
            comment_beside,
            is_blank,
        }
    }

    pub fn declares_player(&self) -> bool {
        matches!(self.key, Some("player" | "bot"))
    }

    pub fn change(&self) -> Option<Change> {
        if self.key.is_none() { change_line::read(self.text) } else { None }
    }

    /// Returns the kind of bot in a line such as `Hal: plays greedy`.
    pub fn bot_kind(&self) -> Option<&str> {
        if self.name.is_none() || self.text.contains('=') || self.text.split_whitespace().count() != 2 {
            return None;
        }
        strip_words(self.text, PLAYS).filter(|kind| kind.starts_with(char::is_alphabetic))
    }
}

/// The lines of a record, without any embedded rules.
pub(super) struct SplitRecord<'a> {
    pub lines: Vec<TextLine<'a>>,
    /// The comments after the last line.
    pub closing_comments: String,
    /// The lines of the history, each without its mark.
    pub history: Vec<&'a str>,
}

/// Returns the key if a line is a header. A typed record may have a player named Goal or Quick, so for those keys the
/// value decides.
fn header_key(label: &str, value: &str) -> Option<&'static str> {
    let key = known_key(label)?;
    let is_header = match key {
        GOAL => value.eq_ignore_ascii_case("none") || (value.parse::<u64>().is_ok() && value.parse::<Dice>().is_err()),
        "quick" | "final-dice" => value.parse::<YesOrNo>().is_ok(),
        _ => true,
    };
    is_header.then_some(key)
}

pub(super) fn split(text: &str) -> Result<SplitRecord<'_>> {
    let mut lines = Vec::new();
    let mut comments = String::new();
    let mut history = Vec::new();
    // In formats 1 and 2, a player's name may begin with the mark of the history.
    let mut may_have_history = false;
    for (number, raw) in (1..).zip(text.lines()) {
        let trimmed = raw.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        if may_have_history && let Some(rest) = trimmed.strip_prefix(HISTORY_MARK) {
            history.push(rest.trim_start());
            continue;
        }
        Limit::LINE.check(raw.len()).map_err(|error| error.on_line(number))?;
        // These lines hold embedded rules, which `embedded_rules` reads.
        if trimmed.starts_with('|') {
            continue;
        }
        let line = TextLine::read(number, trimmed);
        may_have_history |= line.key == Some("format") && !matches!(line.text, "1" | "2");
        let follows_blank_line = comments == "\n" || comments.ends_with("\n\n");
        if !line.is_blank {
            lines.push(TextLine { comments_above: std::mem::take(&mut comments), ..line });
        } else if !line.comment_beside.is_empty() || !follows_blank_line {
            comments.extend([line.comment_beside, "\n"]);
        }
        if lines.len() > Record::MOST_LINES {
            let reason = "there are more lines than any game has; a record holds one game";
            return Err(Error::new(ErrorKind::Record, reason).on_line(number));
        }
    }
    Ok(SplitRecord { lines, closing_comments: without_blank_lines(&comments), history })
}

/// Returns the offset of a line's comment. A value in quotes may contain `#`. Only a player's name is known to end at
/// its closing quote, so no other quoted value can have a comment after it.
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
