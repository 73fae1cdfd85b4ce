//! Handles the rows of a region that name no box, bonus or total. Each becomes part of a header, gets a note, or is
//! refused.
//!
//! The aim is that a misspelt box never loses its score in silence. `blocks` passes each run of such rows to
//! [`UnknownRows::header_rows_among`], with its position. The closer a row is to the boxes, the more readily it is
//! refused.

use crate::notation::entries::{BareName, leading_box, read_entries};
use crate::notation::paper::{RowKind, read_score};
use crate::notation::sheet::Ignored;
use crate::notation::sheet::cell_text::{
    counts_up, first_term, has_term, is_caption_like, is_generic, is_year, may_be_score, split_final_score,
    typed_entries,
};
use crate::notation::sheet::file::Tab;
use crate::notation::sheet::labels::LabelMeaning;
use crate::notation::sheet::layout::{Header, Region, RegionRow};
use crate::notation::sheet::vocabulary::Vocabulary;
use crate::rules::{Boxes, StockName, Term};
use crate::text::{Error, ErrorKind, Result, fold, quote};

/// Where a row is, relative to the boxes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowPosition {
    AboveAll,
    AmongBoxes,
    /// After a card's last box, with no total yet.
    BelowBoxes,
    BelowTotal,
}

pub(super) struct UnknownRows<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub region: &'a Region<'a>,
    /// The boxes that have a row in the region.
    pub boxes: Boxes,
    /// The rows that were not read.
    pub ignored: Vec<Ignored>,
}

impl<'a> UnknownRows<'a> {
    pub fn read_header(&mut self, rows: &[RegionRow<'a>]) -> Header<'a> {
        let header = Header::read(self.vocabulary, self.region, rows);
        self.ignored.extend(header.ignored.iter().map(|name| Ignored::without_note(quote(name))));
        header
    }

    /// Returns the rows that may form a header. Once the boxes have begun, a row with a score gets a note instead.
    pub fn header_rows_among(&mut self, rows: &[RegionRow<'a>], position: RowPosition) -> Result<Vec<RegionRow<'a>>> {
        let mut header_rows = Vec::new();
        for row in rows {
            if self.is_surely_not_box(row) {
                header_rows.push(*row);
                continue;
            }
            self.check_not_meant_as_box(row, position).map_err(|error| error.on_line(self.region.line_number(row)))?;
            self.note_doubtful_title(row, position == RowPosition::AboveAll);
            if position == RowPosition::AboveAll || !self.has_score(row) {
                header_rows.push(*row);
            } else {
                self.note(row);
            }
        }
        Ok(header_rows)
    }

    /// Refuses or notes the rows after the region's last box or total, which cannot be a header.
    pub fn check_final_rows(&mut self, rows: &[RegionRow<'a>], position: RowPosition) -> Result<()> {
        for row in self.header_rows_among(rows, position)? {
            let has_values = self.region.values(&row).next().is_some();
            if self.is_surely_not_box(&row) {
                if has_values {
                    self.ignored.push(Ignored::without_note(quote(row.name)));
                }
                continue;
            }
            let has_score = name_without_score(&row) != row.name || self.is_lone_score(&row);
            if has_score && position == RowPosition::BelowBoxes {
                return Err(self.why_unreadable(&row).on_line(self.region.line_number(&row)));
            }
            if has_score || has_values {
                self.note_unused_header(&row);
            }
        }
        Ok(())
    }

    /// Notes a row that looked like a header but heads nothing, unless it is about the game, as "Date" is.
    pub fn note_unused_header(&mut self, row: &RegionRow) {
        if !is_about_game(row.name) {
            self.note(row);
        }
    }

    fn note(&mut self, row: &RegionRow) {
        self.ignored.push(match row.name {
            "" => Ignored::with_reason(format!("line {}", self.region.line_number(row)), "which names no box"),
            name => Ignored::with_reason(quote(name), "which is no box"),
        });
    }

    /// Whether a row is surely not meant as a box: its heading has a role, or it is an extra column of a file that has
    /// a column for every box. A column for another game's box or for a misspelt bonus does not count as extra.
    fn is_surely_not_box(&self, row: &RegionRow<'a>) -> bool {
        let has_role = self.vocabulary.role_of(row.name).is_some() && !row.grid_row.is_whole_line;
        let has_every_box = self.boxes == self.vocabulary.rules.boxes();
        has_role || (self.region.grid.is_transposed && has_every_box && !may_hold_points(row.name))
    }

    /// Notes a title that could also be a box or a score. For example, "Yahtzee score card" is taken as a title, and
    /// gets a note if the Yahtzee box has no other row.
    fn note_doubtful_title(&mut self, row: &RegionRow<'a>, is_above_all: bool) {
        let rules = self.vocabulary.rules;
        let name = name_without_score(row);
        let is_bare = rules.known_box(name).is_some() && self.region.values(row).next().is_none();
        if let Some(id) = leading_box(rules, name).filter(|&id| !self.boxes.has(id) && !is_bare) {
            let text = quote(&self.region.text_of(row));
            let name = &rules.box_definition(id).name;
            self.ignored
                .push(Ignored { note: Some(format!("took {text} for a title, so {name} is open")), name: text });
        } else if is_above_all && self.is_lone_score(row) && self.boxes != rules.boxes() {
            let text = quote(&self.region.text_of(row));
            self.ignored.push(Ignored { note: Some(format!("took {text} for a title")), name: text });
        }
    }

    /// Whether a row is a score and nothing else. A dash alone is taken as a ruled line, not as 0.
    fn is_lone_score(&self, row: &RegionRow<'a>) -> bool {
        let is_score = |cell| read_score(cell).is_some() && !is_year(cell) && !is_generic(cell);
        self.region.cells(row).nth(1).is_none() && self.region.cells(row).any(is_score)
    }

    /// Whether a row may hold a score. It accepts more than [`Region::has_score`], such as `4.5`.
    fn has_score(&self, row: &RegionRow<'a>) -> bool {
        let name = name_without_score(row);
        let values = self.region.values(row);
        let has_figure = values.clone().any(|cell| may_be_score(cell) && !is_date(cell)) && !counts_up(values);
        !is_about_game(name) && (self.region.has_score(row) || (has_figure && !is_generic(name)))
    }

    /// Refuses a row that may be meant as a box.
    fn check_not_meant_as_box(&self, row: &RegionRow<'a>, position: RowPosition) -> Result<()> {
        let rules = self.vocabulary.rules;
        let is_entry =
            |cell: &&str| typed_entries(rules, cell).is_some_and(|entries| !is_caption_like(rules, &entries));
        if let Some(cell) = self.region.cells(row).find(is_entry) {
            return Err(entry_among_cells(cell));
        }
        if self.may_be_meant_as_box(row, position) { Err(self.why_unreadable(row)) } else { Ok(()) }
    }

    fn may_be_meant_as_box(&self, row: &RegionRow<'a>, position: RowPosition) -> bool {
        let rules = self.vocabulary.rules;
        let name = name_without_score(row);
        let has_score = self.has_score(row);
        let ends_in_score = name != row.name;
        let is_near_miss = || self.vocabulary.is_near_miss(name);
        let looks_like_entry = row.name.contains('=') || (ends_in_score && row.name.contains(':'));
        if looks_like_entry
            || ((has_score || ends_in_score) && is_near_miss())
            || (has_score && may_hold_points(name) && self.region.grid.is_transposed)
        {
            return true;
        }
        let leading = leading_box(rules, name).filter(|_| !is_generic(name));
        let begins_with_missing_box = leading.is_some_and(|id| !self.boxes.has(id));
        match position {
            // If every box has a row, this one can only be about the game.
            RowPosition::AboveAll => has_score && self.boxes != rules.boxes(),
            RowPosition::AmongBoxes => {
                let is_misspelt = || self.region.values(row).next().is_some() && !is_generic(name) && is_near_miss();
                has_score || ends_in_score || may_be_score(name) || leading.is_some() || is_misspelt()
            }
            RowPosition::BelowBoxes => has_score || begins_with_missing_box,
            RowPosition::BelowTotal => begins_with_missing_box,
        }
    }

    /// Returns the most specific error for a row that may be meant as a box.
    fn why_unreadable(&self, row: &RegionRow<'a>) -> Error {
        let rules = self.vocabulary.rules;
        let name = name_without_score(row);
        let text = quote(&self.region.text_of(row));
        if !name.contains(char::is_alphabetic) {
            return refusal(format!("{text} has no box's name"));
        }
        let is_typed = row.grid_row.is_whole_line && (row.name.contains('=') || rules.nearest_box(name).is_none());
        if is_typed && let Err(error) = read_entries(rules, row.name, BareName::BeforeScore) {
            return error;
        }
        match RowKind::find(rules, name) {
            Err(error) => error,
            Ok(_) => refusal(format!("{text} is not clearly a box and its score; write it as in Aces,3")),
        }
    }
}

/// Whether a name is that of another game's box, or may be meant for the Yahtzee bonus.
fn may_hold_points(name: &str) -> bool {
    let may_be_bonus = || has_term(name, &[Term::Extra]) || RowKind::is_near_bonus(name);
    StockName::find(&fold(name)).is_some() || (may_be_bonus() && !has_term(name, &[Term::Remark]))
}

/// Returns a row's name without any score at its end. The number in a name such as "Game 2" is not a score.
fn name_without_score<'a>(row: &RegionRow<'a>) -> &'a str {
    match split_final_score(row.name) {
        Some((name, _)) if !is_about_game(row.name) => name,
        _ => row.name,
    }
}

fn is_date(cell: &str) -> bool {
    is_year(cell) || cell.matches(['-', '/', '.']).count() > 1 || cell.contains('/')
}

/// Whether a name is about the game, as "Date" and "Game 2" are. Such a row may hold numbers that are not scores.
fn is_about_game(name: &str) -> bool {
    use Term::{Date, Game, Number, Period, Player, Remark, Round, Summary};
    matches!(first_term(name), Some(Player | Date | Period | Game | Round | Number | Remark | Summary))
        || LabelMeaning::of(name).is_date
}

fn refusal(cause: String) -> Error {
    Error::new(ErrorKind::Card, cause)
}

fn entry_among_cells(entry: &str) -> Error {
    let advice = "give the box and its score a cell each, or a line of their own";
    refusal(format!("{} is an entry, among other cells; {advice}", quote(entry)))
}

/// Refuses the first cell that nearly names a box. It is for a tab in which no cell names one exactly.
pub(crate) fn check_no_near_miss<'a>(vocabulary: &Vocabulary<'a>, tab: &'a Tab) -> Result<()> {
    let rules = vocabulary.rules;
    for cell in tab.cells().take(200).filter(|cell| !is_generic(cell.text)) {
        let on_line = |error: Error| error.on_line(cell.row as usize);
        let name = split_final_score(cell.text).map_or(cell.text, |(name, _)| name);
        if cell.text.contains('=') || leading_box(rules, name).is_some() {
            read_entries(rules, cell.text, BareName::BeforeScore).map_err(on_line)?;
            return Err(on_line(entry_among_cells(cell.text)));
        }
        if vocabulary.is_near_miss(name) {
            RowKind::find(rules, name).map_err(on_line)?;
        }
    }
    Ok(())
}
