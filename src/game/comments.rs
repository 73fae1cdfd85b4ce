//! The comments of a game record.
//!
//! They are kept so that a record that a person typed loses none when it is saved. Edits and undo use
//! [`Record::insert_line`] and [`Record::remove_line`], which keep each comment with its line.

use std::sync::Arc;

use super::{Line, Record};

/// The comments that belong to one line of a record's text.
#[derive(Clone, Debug)]
pub(crate) struct LineComments {
    pub(crate) at: CommentAnchor,
    /// The whole lines of comment above the line.
    pub(crate) above: String,
    /// The comment at the end of the line.
    pub(crate) beside: String,
}

/// The line that comments belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CommentAnchor {
    Top,
    /// A header line, by its key and, for a header about a player, the seat.
    Header(&'static str, usize),
    /// An index in `Record::lines`. The index after the last line holds the comments at the end of the record.
    Line(usize),
}

/// Removes the blank lines from comments whose own line is gone.
pub(crate) fn without_blank_lines(comments: &str) -> String {
    comments.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

impl Record {
    /// Puts a line before the one at `place`, or after the last.
    pub(crate) fn insert_line(&mut self, place: usize, line: Line) {
        if place < self.lines.len() {
            self.renumber_comments(place, |number| number + 1);
        }
        self.lines.insert(place, line);
    }

    /// Removes a line. Its comments stay in its place, as whole lines above the next.
    pub(crate) fn remove_line(&mut self, place: usize) {
        self.lines.remove(place);
        let at = CommentAnchor::Line(place);
        let removed = Arc::make_mut(&mut self.comments).extract_if(.., |line_comments| line_comments.at == at).next();
        self.renumber_comments(place + 1, |number| number - 1);
        let text = removed.map_or(String::new(), |lost| without_blank_lines(&(lost.above + &lost.beside)));
        let all_comments = Arc::make_mut(&mut self.comments);
        match all_comments.iter_mut().find(|line_comments| line_comments.at == at) {
            // The first turn follows a blank line already.
            Some(next) if place == 0 && text.is_empty() => next.above = next.above.trim_start().to_owned(),
            Some(next) => next.above.insert_str(0, &text),
            None if text.is_empty() => {}
            None => all_comments.push(LineComments { at, above: text, beside: String::new() }),
        }
    }

    /// Renumbers the comments of the lines from `from` on.
    fn renumber_comments(&mut self, from: usize, renumber: fn(usize) -> usize) {
        for line_comments in Arc::make_mut(&mut self.comments) {
            if let CommentAnchor::Line(number) = &mut line_comments.at
                && *number >= from
            {
                *number = renumber(*number);
            }
        }
    }
}
