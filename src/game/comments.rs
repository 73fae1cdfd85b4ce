//! The comments of a record, which stay with their lines as lines come and go.

use std::sync::Arc;

use super::{Line, Record};

/// The comments at one line, kept so that a typed record loses none when it is written again.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub(crate) at: Anchor,
    /// Whole lines.
    pub(crate) above: String,
    pub(crate) beside: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Top,
    /// A header's key, and for those about a player, the seat.
    Header(&'static str, usize),
    /// A place in `Record::lines`. The place after the last has the comments that close the record.
    Line(usize),
}

/// For comments that stand above no line of their own.
pub(crate) fn without_blank_lines(comments: &str) -> String {
    comments.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

impl Record {
    /// Puts a line before the one at `place`, or after the last.
    pub(crate) fn insert_line(&mut self, place: usize, line: Line) {
        if place < self.lines.len() {
            self.move_remarks(place, |number| number + 1);
        }
        self.lines.insert(place, line);
    }

    /// The line's comments stay where it was, on lines of their own.
    pub(crate) fn remove_line(&mut self, place: usize) {
        self.lines.remove(place);
        let at = Anchor::Line(place);
        let orphan = Arc::make_mut(&mut self.remarks).extract_if(.., |remark| remark.at == at).next();
        self.move_remarks(place + 1, |number| number - 1);
        let comments = orphan.map_or(String::new(), |it| without_blank_lines(&(it.above + &it.beside)));
        let remarks = Arc::make_mut(&mut self.remarks);
        match remarks.iter_mut().find(|remark| remark.at == at) {
            // The first turn follows a blank line already.
            Some(next) if place == 0 && comments.is_empty() => next.above = next.above.trim_start().to_owned(),
            Some(next) => next.above.insert_str(0, &comments),
            None if comments.is_empty() => {}
            None => remarks.push(Remark { at, above: comments, beside: String::new() }),
        }
    }

    /// Renumbers the comments from one line on.
    fn move_remarks(&mut self, from: usize, renumber: fn(usize) -> usize) {
        for remark in Arc::make_mut(&mut self.remarks) {
            if let Anchor::Line(number) = &mut remark.at
                && *number >= from
            {
                *number = renumber(*number);
            }
        }
    }
}
