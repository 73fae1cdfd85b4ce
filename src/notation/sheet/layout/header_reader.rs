//! Builds a [`Header`] from the rows above some boxes.
//!
//! [`Header::read`] takes each row as one of three things: titles of the whole block, a label for each column, or a row
//! to ignore. `cards` and `totals` both call it.

use std::rc::Rc;

use super::header::{ColumnHeader, Header};
use super::regions::{Region, RegionRow};
use crate::notation::sheet::cell_text::{is_distinctive, is_generic};
use crate::notation::sheet::labels::{LabelCell, LabelMeaning, Role, Scope};
use crate::notation::sheet::vocabulary::Vocabulary;

/// The most rows of a header that are read, from the bottom, unless the grid is transposed. It also limits the titles.
const MOST_ROWS: usize = 8;

/// The most labels that one card keeps. Ignored labels are dropped once it has `MOST_IGNORED` labels.
const MOST_LABELS: usize = 256;
const MOST_IGNORED: usize = 16;

/// A [`Header`] while it is built, from the top down.
struct HeaderReader<'s, 'a> {
    vocabulary: &'s Vocabulary<'a>,
    region: &'s Region<'a>,
    titles: Vec<LabelCell<'a>>,
    ignored: Vec<&'a str>,
    columns: Vec<ColumnHeader<'a>>,
}

impl<'a> Header<'a> {
    pub fn read(vocabulary: &Vocabulary<'a>, region: &Region<'a>, rows: &[RegionRow<'a>]) -> Self {
        let is_transposed = region.grid.is_transposed;
        let rows = if is_transposed { rows } else { &rows[rows.len().saturating_sub(MOST_ROWS)..] };
        let columns = vec![ColumnHeader::default(); region.columns.len()];
        let mut reader = HeaderReader { vocabulary, region, titles: Vec::new(), ignored: Vec::new(), columns };

        let roles: Vec<Role> = (0..rows.len()).map(|index| reader.role_of(rows, index)).collect();
        let last_label_row = rows.iter().zip(&roles).rposition(|(row, &role)| {
            role != Role::Ignored
                && !reader.is_form_row(row)
                && region.other_columns().any(|column| !row.cell(column).is_empty())
        });
        let title_columns = if is_transposed { reader.take_title_columns(rows) } else { Vec::new() };
        for (index, (row, role)) in rows.iter().zip(roles).enumerate() {
            let is_last = Some(index) == last_label_row;
            if is_transposed || !reader.take_titles(row, is_last) {
                let carries_over = is_transposed || !is_last || role.is_date_or_game();
                reader.take_labels(row, role, carries_over, &title_columns);
            }
        }

        let HeaderReader { mut titles, ignored, columns, .. } = reader;
        titles.drain(..titles.len().saturating_sub(MOST_ROWS));
        let has_labels =
            is_transposed || columns.iter().any(|column| !column.heading.is_empty() || !column.labels.is_empty());
        let columns = if has_labels { columns.into() } else { Rc::default() };
        Self { titles, ignored, columns, first_column: region.columns.start, blank: ColumnHeader::default() }
    }
}

impl<'a> HeaderReader<'_, 'a> {
    /// Whether the name of a row says nothing about its other cells, as "", "Box" and "Game 2" do.
    fn has_neutral_name(&self, row: &RegionRow) -> bool {
        let meaning = LabelMeaning::of(row.name);
        self.vocabulary.role_of(row.name).is_none()
            && (is_generic(row.name) || (meaning.names_game() && meaning.name.is_none()))
    }

    /// Returns the role of the cells in `rows[index]`.
    fn role_of(&self, rows: &[RegionRow<'a>], index: usize) -> Role {
        let row = &rows[index];
        let is_transposed = self.region.grid.is_transposed;
        if let Some(role) = self.vocabulary.role_of(row.name) {
            // A table beside the cards, such as the standings, has its own column of players.
            let earlier = &rows[index.saturating_sub(MOST_LABELS)..index];
            let is_repeated = is_transposed && earlier.iter().any(|other| other.name == row.name);
            return if is_repeated && self.follows_gap(row) { Role::Ignored } else { role };
        }
        let has_labels = if is_transposed {
            self.has_unheaded_labels(rows, index)
        } else {
            self.has_neutral_name(row) || self.has_corner_title(rows, index)
        };
        if has_labels { Role::Unheaded } else { Role::Ignored }
    }

    /// Whether a row of a transposed grid holds labels without a heading. Such rows come before the boxes, and only the
    /// first of them may have a title in place of its heading.
    fn has_unheaded_labels(&self, rows: &[RegionRow<'a>], index: usize) -> bool {
        let row = &rows[index];
        let mut earlier = self.region.rows.iter().take_while(|other| other.number() < row.number());
        let is_before_boxes = index < MOST_ROWS && earlier.all(|other| other.kind.is_none());
        let is_first = || rows[..index].iter().all(|other| self.region.values(other).next().is_none());
        is_before_boxes && (row.name.is_empty() || (is_first() && self.has_neutral_name(row)))
    }

    /// Whether a row is the first row of labels, with a title in its corner, as in "Friday,Ada,Ivo".
    fn has_corner_title(&self, rows: &[RegionRow<'a>], index: usize) -> bool {
        let label_count =
            |row: &RegionRow<'a>| self.region.values(row).filter(|cell| is_distinctive(cell)).take(2).count();
        let needed = label_count(&rows[index]).max(1);
        let is_label_row = |row: &RegionRow<'a>| label_count(row) >= needed && !self.is_form_row(row);
        !rows[..index].iter().any(is_label_row)
            && !rows[index + 1..].iter().any(|row| is_label_row(row) && self.has_neutral_name(row))
    }

    /// Whether a row is fields of a form, each a heading and one value, as in "Name,Ada,Date,9 May". The row
    /// "Player,Player 1" is not.
    fn is_form_row(&self, row: &RegionRow<'a>) -> bool {
        let cells: Vec<&str> = self.region.cells(row).collect();
        let has_role = |cell: &str| self.vocabulary.role_of(cell).is_some();
        // A form may leave its last field blank.
        let (fields, blank_field) = cells.as_chunks::<2>();
        !fields.is_empty()
            && fields.iter().all(|[heading, value]| has_role(heading) && is_distinctive(value) && !has_role(value))
            && blank_field.iter().all(|cell| has_role(cell))
    }

    /// Takes the titles from a row that is about the whole block, and returns whether it is one. Such a row is a title
    /// alone, as in "Friday", or the fields of a form.
    fn take_titles(&mut self, row: &RegionRow<'a>, is_last_label_row: bool) -> bool {
        let cells: Vec<&'a str> = self.region.cells(row).collect();
        let line = self.region.line_number(row);
        if self.is_form_row(row) {
            for [heading, value] in cells.as_chunks::<2>().0 {
                self.add_title(value, heading, line);
            }
            return true;
        }
        let has_one_value_at_most = self.region.values(row).nth(1).is_none();
        let is_title = (has_one_value_at_most && !is_last_label_row) || (cells.len() == 1 && !row.name.is_empty());
        if is_title {
            for cell in cells {
                self.add_title(cell, "", line);
            }
        }
        is_title
    }

    /// Adds a title. The text may include its own heading, as "Name: Ada" does.
    fn add_title(&mut self, text: &'a str, heading: &'a str, line: usize) {
        let (heading, text) = match text.split_once(':') {
            Some((own_heading, rest)) if self.vocabulary.role_of(own_heading).is_some() => (own_heading, rest.trim()),
            _ => (heading, text),
        };
        match self.vocabulary.role_of(heading).unwrap_or(Role::Unheaded) {
            Role::Ignored => self.ignored.push(heading),
            _ if text.is_empty() || (heading.is_empty() && is_generic(text)) => {}
            role => self.titles.push(LabelCell::new(text, heading, role, Scope::Title, line)),
        }
    }

    /// Returns the columns of a transposed grid that hold only a date or a game. Each is a line of the file that gives
    /// a title to the lines below it. It also sets `gaps_before`, which counts these lines and the empty ones.
    fn take_title_columns(&mut self, header_rows: &[RegionRow<'a>]) -> Vec<usize> {
        let region = self.region;
        let mut title_columns = Vec::new();
        let mut title = None;
        let mut gaps = 0;
        for column in region.value_columns() {
            let mut filled = region.rows.iter().filter(|row| !row.cell(column).is_empty());
            match (filled.next(), filled.next()) {
                (None, _) => gaps += 1,
                (Some(only), None) if header_rows.iter().any(|row| row.number() == only.number()) => {
                    let text = only.cell(column);
                    let meaning = LabelMeaning::of(text);
                    // Under a heading such as "Date", the cell carries over as an ordinary label.
                    let is_headed = self.vocabulary.role_of(only.name).is_some_and(Role::is_date_or_game);
                    if !is_headed && meaning.name.is_none() && meaning.names_game() {
                        title = Some(LabelCell::title(text, region.grid.line_number(only.grid_row, column)));
                        title_columns.push(column);
                        gaps += 1;
                    }
                }
                _ => {}
            }
            let header = &mut self.columns[column - region.columns.start];
            header.labels.extend(title);
            header.gaps_before = gaps;
        }
        title_columns
    }

    /// Takes the cells of a row as the labels of their columns. With `carries_over`, an empty cell repeats the label to
    /// its left, which is how a merged cell is saved.
    fn take_labels(&mut self, row: &RegionRow<'a>, role: Role, carries_over: bool, title_columns: &[usize]) {
        let region = self.region;
        let is_ignored = role == Role::Ignored;
        if is_ignored && !row.name.is_empty() && region.values(row).next().is_some() {
            self.ignored.push(row.name);
        }
        let heading = if role == Role::Unheaded { "" } else { row.name };
        let most_labels = if is_ignored { MOST_IGNORED } else { MOST_LABELS };
        let mut label: Option<LabelCell> = None;
        for column in region.columns.clone() {
            let text = row.cell(column);
            let line = region.grid.line_number(row.grid_row, column);
            if column < region.name_column || (column == region.name_column && role == Role::Unheaded) {
                // A transposed grid has a title such as "Name,Ada" in two rows, so its heading is in the row before.
                self.add_title(text, self.heading_above(row, column), line);
            }
            if column == region.name_column || title_columns.binary_search(&column).is_ok() {
                continue;
            }
            let header = &mut self.columns[column - region.columns.start];
            if !text.is_empty() && !is_ignored {
                header.heading = text;
            }
            if column < region.name_column {
                continue;
            }
            label = if !text.is_empty() {
                Some(LabelCell::new(text, heading, role, Scope::Own, line))
            } else if carries_over && !is_ignored {
                label.map(|cell| LabelCell { scope: Scope::Carried, ..cell })
            } else {
                None
            };
            if header.labels.len() < most_labels {
                header.labels.extend(label);
            }
        }
    }

    fn row_before(&self, row: &RegionRow<'a>) -> Option<&RegionRow<'a>> {
        let rows = &self.region.rows;
        rows[..rows.partition_point(|other| other.number() < row.number())].last()
    }

    fn follows_gap(&self, row: &RegionRow<'a>) -> bool {
        self.row_before(row).is_some_and(|before| self.region.grid.has_gap(before.grid_row, row.grid_row))
    }

    /// Returns the cell above a title in a transposed grid if that is a heading, and else an empty text.
    fn heading_above(&self, row: &RegionRow<'a>, column: usize) -> &'a str {
        if self.region.grid.is_transposed
            && column < self.region.name_column
            && let Some(before) = self.row_before(row)
            && self.vocabulary.role_of(before.cell(column)).is_some()
        {
            return before.cell(column);
        }
        ""
    }
}
