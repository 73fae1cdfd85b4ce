//! Reading the rows above some boxes: each is a title, a row of labels with one role, or ignored.

use std::rc::Rc;

use super::{Head, Heading, LabelCell, Place};
use crate::notation::sheet::names::{Names, is_generic, is_telling};
use crate::notation::sheet::roles::{Meaning, Role};
use crate::notation::sheet::strips::{Line, Strip};

/// Rows further up than this are not looked at for a label, unless the grid is turned.
const MOST_ROWS: usize = 8;

/// The most labels of one card, and the most of them that are ignored.
const MOST_LABELS: usize = 256;
const MOST_IGNORED: usize = 16;

/// Builds a [`Heading`] from the top down.
struct HeadingReader<'s, 'a> {
    names: &'s Names<'a>,
    strip: &'s Strip<'a>,
    titles: Vec<LabelCell<'a>>,
    ignored: Vec<&'a str>,
    heads: Vec<Head<'a>>,
}

impl<'a> Heading<'a> {
    pub fn read(names: &Names<'a>, strip: &Strip<'a>, lines: &[Line<'a>]) -> Self {
        let is_turned = strip.grid.is_turned;
        let lines = if is_turned { lines } else { &lines[lines.len().saturating_sub(MOST_ROWS)..] };
        let heads = vec![Head::default(); strip.columns.len()];
        let mut reader = HeadingReader { names, strip, titles: Vec::new(), ignored: Vec::new(), heads };
        let roles: Vec<Role> = (0..lines.len()).map(|place| reader.role_of(lines, place)).collect();
        let is_header = |(line, &role): (&Line<'a>, &Role)| {
            role != Role::Ignored
                && !reader.is_pairs(line)
                && strip.others().any(|column| !line.row.cells[column].is_empty())
        };
        let last_header = lines.iter().zip(&roles).rposition(is_header);
        let title_rows = if is_turned { reader.take_title_rows(lines) } else { Vec::new() };
        for (place, (line, role)) in lines.iter().zip(roles).enumerate() {
            let is_last = Some(place) == last_header;
            if is_turned || !reader.take_titles(line, is_last) {
                let carry = is_turned || !is_last || matches!(role, Role::Date | Role::Game);
                reader.take_labels(line, role, carry, &title_rows);
            }
        }
        let HeadingReader { mut titles, ignored, heads, .. } = reader;
        titles.drain(..titles.len().saturating_sub(MOST_ROWS));
        let is_used = is_turned || heads.iter().any(|head| !head.own.is_empty() || !head.cells.is_empty());
        let heads = if is_used { heads.into() } else { Rc::default() };
        Self { titles, ignored, heads, first_column: strip.columns.start, none: Head::default() }
    }
}

impl<'a> HeadingReader<'_, 'a> {
    /// Whether the name of a line leaves its cells without a heading, as "", "Box" and "Game 2" do.
    fn is_open(&self, line: &Line) -> bool {
        let meaning = Meaning::of(line.name);
        self.names.role_of(line.name).is_none()
            && (is_generic(line.name) || (meaning.names_game() && meaning.name.is_none()))
    }

    fn role_of(&self, lines: &[Line<'a>], place: usize) -> Role {
        let line = &lines[place];
        if let Some(role) = self.names.role_of(line.name) {
            // A table beside the cards, such as the standings, has a column of players of its own.
            let earlier = &lines[place.saturating_sub(MOST_LABELS)..place];
            let is_repeated = self.strip.grid.is_turned && earlier.iter().any(|other| other.name == line.name);
            return if is_repeated && self.follows_gap(line) { Role::Ignored } else { role };
        }
        if self.strip.grid.is_turned {
            // Labels without a heading stand before the boxes, and only the first may have a title above it.
            let mut earlier = self.strip.lines.iter().take_while(|other| other.row.number < line.row.number);
            let is_before_boxes = place < MOST_ROWS && earlier.all(|other| other.label.is_none());
            let is_first = || lines[..place].iter().all(|other| self.strip.values(other).next().is_none());
            let is_unheaded = is_before_boxes && (line.name.is_empty() || (is_first() && self.is_open(line)));
            return if is_unheaded { Role::Unheaded } else { Role::Ignored };
        }
        // A title may stand in the corner of the first header, as in "Friday,Ada,Ivo".
        let labels = |line: &Line<'a>| self.strip.values(line).filter(|cell| is_telling(cell)).take(2).count();
        let is_header = |other: &&Line<'a>| labels(other) >= labels(line).max(1) && !self.is_pairs(other);
        let has_corner_title = !lines[..place].iter().any(|other| is_header(&other))
            && !lines[place + 1..].iter().filter(is_header).any(|other| self.is_open(other));
        if self.is_open(line) || has_corner_title { Role::Unheaded } else { Role::Ignored }
    }

    /// Whether a line is headings with one value each, as in "Name,Ada,Date,9 May". "Player,Player 1" is a header.
    fn is_pairs(&self, line: &Line<'a>) -> bool {
        let cells: Vec<&str> = self.strip.cells(line).collect();
        let has_role = |cell: &str| self.names.role_of(cell).is_some();
        let is_pair = |pair: &[&str]| matches!(pair, [heading, value] if has_role(heading) && is_telling(value) && !has_role(value));
        // A form may leave its last field blank.
        let (pairs, last) = cells.split_at(cells.len() / 2 * 2);
        !pairs.is_empty() && pairs.chunks(2).all(is_pair) && last.iter().all(|cell| has_role(cell))
    }

    /// Takes a line that is about the whole block, and returns whether it is one: a title alone, as in "Friday", or
    /// headings with one value each.
    fn take_titles(&mut self, line: &Line<'a>, is_last_header: bool) -> bool {
        let cells: Vec<&'a str> = self.strip.cells(line).collect();
        let is_lone = self.strip.values(line).nth(1).is_none() && !is_last_header;
        let number = self.strip.line_of(line);
        if self.is_pairs(line) {
            cells.chunks_exact(2).for_each(|pair| self.add_title(pair[1], pair[0], number));
        } else if is_lone || (cells.len() == 1 && !line.name.is_empty()) {
            cells.iter().for_each(|cell| self.add_title(cell, "", number));
        } else {
            return false;
        }
        true
    }

    /// A title may hold its own heading, as "Name: Ada" does.
    fn add_title(&mut self, text: &'a str, heading: &'a str, line: usize) {
        let own_heading = text.split_once(':').filter(|(own, _)| self.names.role_of(own).is_some());
        let (heading, text) = own_heading.map_or((heading, text), |(own, rest)| (own, rest.trim()));
        match self.names.role_of(heading).unwrap_or(Role::Unheaded) {
            Role::Ignored => self.ignored.push(heading),
            _ if text.is_empty() || (heading.is_empty() && is_generic(text)) => {}
            role => self.titles.push(LabelCell::new(text, heading, role, Place::Title, line)),
        }
    }

    /// In a turned grid, finds the rows of the sheet that hold only a date or a game, and are the title of the rows
    /// below. Returns them, and counts them and the empty rows as breaks.
    fn take_title_rows(&mut self, lines: &[Line<'a>]) -> Vec<usize> {
        let strip = self.strip;
        let mut title_rows = Vec::new();
        let mut title = None;
        let mut breaks = 0;
        for column in strip.name_column + 1..strip.columns.end {
            let mut filled = strip.lines.iter().filter(|line| !line.row.cells[column].is_empty());
            match (filled.next(), filled.next()) {
                (None, _) => breaks += 1,
                (Some(only), None) if lines.iter().any(|line| line.row.number == only.row.number) => {
                    let text = only.row.cells[column];
                    let meaning = Meaning::of(text);
                    let carries_down = matches!(self.names.role_of(only.name), Some(Role::Date | Role::Game));
                    if !carries_down && meaning.name.is_none() && meaning.names_game() {
                        let line = strip.grid.line(only.row, column);
                        title = Some(LabelCell::new(text, "", Role::Unheaded, Place::Title, line));
                        title_rows.push(column);
                        breaks += 1;
                    }
                }
                _ => {}
            }
            let head = &mut self.heads[column - strip.columns.start];
            head.cells.extend(title);
            head.breaks = breaks;
        }
        title_rows
    }

    /// Takes the cells of a header. If they `carry`, a merged or omitted cell is that of the column before.
    fn take_labels(&mut self, line: &Line<'a>, role: Role, carry: bool, title_rows: &[usize]) {
        let strip = self.strip;
        if role == Role::Ignored && !line.name.is_empty() && strip.values(line).next().is_some() {
            self.ignored.push(line.name);
        }
        let heading = if role == Role::Unheaded { "" } else { line.name };
        let mut last: Option<LabelCell> = None;
        for column in strip.columns.clone() {
            let text = line.row.cells[column];
            let number = strip.grid.line(line.row, column);
            let is_title =
                if column == strip.name_column { role == Role::Unheaded } else { column < strip.name_column };
            if is_title {
                // A turned grid has a title such as "Name,Ada" in two lines, and the second takes the first's heading.
                self.add_title(text, self.heading_beside(line, column), number);
            }
            if column == strip.name_column || title_rows.binary_search(&column).is_ok() {
                continue;
            }
            let head = &mut self.heads[column - strip.columns.start];
            if !text.is_empty() && role != Role::Ignored {
                head.own = text;
            }
            if column > strip.name_column {
                let carried = last.filter(|_| carry && role != Role::Ignored);
                let own = Some(LabelCell::new(text, heading, role, Place::Own, number)).filter(|_| !text.is_empty());
                last = own.or(carried.map(|cell| LabelCell { place: Place::Carried, ..cell }));
                let has_room = head.cells.len() < if role == Role::Ignored { MOST_IGNORED } else { MOST_LABELS };
                head.cells.extend(last.filter(|_| has_room));
            }
        }
    }

    fn line_before(&self, line: &Line<'a>) -> Option<&Line<'a>> {
        let lines = &self.strip.lines;
        lines[..lines.partition_point(|other| other.row.number < line.row.number)].last()
    }

    fn follows_gap(&self, line: &Line<'a>) -> bool {
        self.line_before(line).is_some_and(|before| self.strip.grid.has_gap(before.row, line.row))
    }

    /// The cell to the left of a title in a turned grid, if that is a heading.
    fn heading_beside(&self, line: &Line<'a>, column: usize) -> &'a str {
        let before = self.line_before(line).filter(|_| self.strip.grid.is_turned && column < self.strip.name_column);
        before
            .map(|before| before.row.cells[column])
            .filter(|cell| self.names.role_of(cell).is_some())
            .unwrap_or_default()
    }
}
