//! Splits a grid into regions. A region is a column of row names, with the columns beside it that belong to it.
//!
//! Most grids are one region. A card with its upper and lower sections side by side makes two. [`Region::find_all`]
//! finds them, and decides for each row whether it is a box, a bonus, a total or none of these.

use std::ops::Range;

use super::grid::{Grid, GridRow};
use crate::dice::{is_gap, pips};
use crate::game::card_checks::Section;
use crate::notation::paper::{RowKind, read_score};
use crate::notation::sheet::cell_text::{counts_up, is_generic, is_year, may_be_score, without_unit};
use crate::notation::sheet::vocabulary::{RowName, Vocabulary};
use crate::rules::{BoxId, Boxes, Term};

pub(crate) struct Region<'a> {
    pub grid: &'a Grid<'a>,
    pub columns: Range<usize>,
    pub name_column: usize,
    /// The rows that are not empty within these columns.
    pub rows: Vec<RegionRow<'a>>,
}

/// A row of the grid, with the name that it has in one region.
#[derive(Clone, Copy)]
pub(crate) struct RegionRow<'a> {
    pub grid_row: &'a GridRow<'a>,
    pub name: &'a str,
    /// The row of the card that it names. A title, a header or a misspelt name has none.
    pub kind: Option<RowKind>,
}

impl<'a> RegionRow<'a> {
    pub fn box_id(&self) -> Option<BoxId> {
        self.kind?.box_id()
    }

    pub fn cell(&self, column: usize) -> &'a str {
        self.grid_row.cells[column]
    }

    pub fn number(&self) -> u32 {
        self.grid_row.number
    }
}

impl<'a> Region<'a> {
    /// Returns the regions from left to right. There are none if no cell names a box.
    pub fn find_all(vocabulary: &Vocabulary<'a>, grid: &'a Grid<'a>) -> Vec<Self> {
        let name_columns = name_columns(vocabulary, grid);
        let mut regions = Vec::new();
        let mut start = 0;
        for (index, &name_column) in name_columns.iter().enumerate() {
            let end = match name_columns.get(index + 1) {
                Some(&next) => boundary_between(vocabulary, grid, name_column, next),
                None => grid.width(),
            };
            regions.push(Self::new(vocabulary, grid, start..end, name_column));
            start = end;
        }
        regions
    }

    pub fn new(vocabulary: &Vocabulary<'a>, grid: &'a Grid<'a>, columns: Range<usize>, name_column: usize) -> Self {
        let rows = || grid.rows.iter().filter(|row| row.cells[columns.clone()].iter().any(|cell| !cell.is_empty()));
        let names = || rows().map(|row| row.cells[name_column]);
        let uncaptioned: Boxes = names()
            .filter_map(|name| vocabulary.row_name(name))
            .filter(|name| !name.has_caption)
            .filter_map(|name| name.kind.box_id())
            .collect();
        let has_faces = names().filter_map(die_face).take(6).eq(1..=6);

        let mut region = Self { grid, columns: columns.clone(), name_column, rows: Vec::new() };
        for grid_row in rows() {
            let name = region.name_in(vocabulary, grid_row);
            let kind = match vocabulary.row_name(name) {
                // "House rules" is a title if Full House has a row of its own, and "Aces three" is a typing error.
                Some(RowName { kind: RowKind::Box(id), has_caption: true })
                    if uncaptioned.has(id) || (grid_row.is_whole_line && !name.ends_with(')')) =>
                {
                    None
                }
                Some(name) => Some(name.kind),
                None if has_faces => die_face(name).and_then(|face| vocabulary.rules.upper_box(face)).map(RowKind::Box),
                None => None,
            };
            let mut row = RegionRow { grid_row, name, kind };
            row.kind = kind.or_else(|| region.implied_total(&row));
            region.rows.push(row);
        }
        region
    }

    /// Returns the name of a row. That of a total or a bonus is often in a merged cell which starts further left.
    fn name_in(&self, vocabulary: &Vocabulary<'a>, row: &GridRow<'a>) -> &'a str {
        let name = row.cells[self.name_column];
        if name.is_empty()
            && let Some(&left) = row.cells[self.columns.start..self.name_column].iter().rfind(|cell| !cell.is_empty())
            && vocabulary.row_name(left).is_some_and(|name| name.kind.box_id().is_none())
        {
            return left;
        }
        name
    }

    /// A row that is called only "Upper section" or "Score" is a total, if it has a score.
    fn implied_total(&self, row: &RegionRow<'a>) -> Option<RowKind> {
        let section = Term::all_in(row.name).into_iter().find_map(|term| match term? {
            Term::Upper => Some(Section::Upper),
            Term::Lower => Some(Section::Lower),
            Term::Score | Term::Points => Some(Section::Any),
            _ => None,
        })?;
        (is_generic(row.name) && self.has_score(row)).then_some(RowKind::Total(section))
    }

    /// Returns the line of the file that a row's name is on.
    pub fn line_number(&self, row: &RegionRow) -> usize {
        self.grid.line_number(row.grid_row, self.name_column)
    }

    /// Returns the cells of a row that are not empty, including its name.
    pub fn cells(&self, row: &RegionRow<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        row.grid_row.cells[self.columns.clone()].iter().copied().filter(|cell| !cell.is_empty())
    }

    /// Returns a row as a message quotes it.
    pub fn text_of(&self, row: &RegionRow<'a>) -> String {
        self.cells(row).collect::<Vec<_>>().join(",")
    }

    /// Returns every column except that of the names.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let name_column = self.name_column;
        self.columns.clone().filter(move |&column| column != name_column)
    }

    /// Returns the columns to the right of the names.
    pub fn value_columns(&self) -> Range<usize> {
        self.name_column + 1..self.columns.end
    }

    /// Returns the cells to the right of a row's name that are not empty.
    pub fn values(&self, row: &RegionRow<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        row.grid_row.cells[self.value_columns()].iter().copied().filter(|cell| !cell.is_empty())
    }

    /// Whether a row has a score to the right of its name. Years and the numbers of games do not count.
    pub fn has_score(&self, row: &RegionRow<'a>) -> bool {
        let scores = self.values(row).filter(|cell| read_score(without_unit(cell)).is_some() && !is_year(cell));
        scores.clone().next().is_some() && !counts_up(scores)
    }
}

/// Reads a cell that is one digit or one picture of a die. Some printed cards name the upper boxes in this way.
fn die_face(cell: &str) -> Option<u8> {
    let mut symbols = cell.chars().filter(|&symbol| !is_gap(symbol));
    let face = symbols.next().and_then(pips).filter(|face| (1..=6).contains(face))?;
    symbols.next().is_none().then_some(face)
}

/// Returns the first column of the right-hand region, given two columns of names. That is the first empty column after
/// the scores of the left-hand region, or else the right-hand names.
fn boundary_between<'a>(vocabulary: &Vocabulary<'a>, grid: &Grid<'a>, left: usize, right: usize) -> usize {
    let box_rows = || grid.rows.iter().filter(|row| vocabulary.box_in(row.cells[left]).is_some());
    let last_scored = (left..right).rfind(|&column| box_rows().any(|row| may_be_score(row.cells[column])));
    let is_empty = |&column: &usize| grid.filled_in(column).next().is_none();
    (last_scored.unwrap_or(left + 1)..right).find(is_empty).unwrap_or(right)
}

/// Returns the column that names the most boxes, and any other that holds mostly names. It leaves room for a column of
/// scores between any two.
fn name_columns<'a>(vocabulary: &Vocabulary<'a>, grid: &Grid<'a>) -> Vec<usize> {
    let boxes_in = |column: usize| grid.filled_in(column).filter_map(|cell| vocabulary.box_in(cell));
    let box_counts: Vec<usize> = (0..grid.width()).map(|column| boxes_in(column).collect::<Boxes>().len()).collect();
    let main = (0..grid.width()).rev().max_by_key(|&column| box_counts[column]);
    let Some(main) = main.filter(|&column| box_counts[column] > 0) else { return Vec::new() };

    let is_further_name_column = |column: usize| {
        // Where each card is a line of the file, one remark such as "Yahtzee!" does not make its line a header.
        let has_enough_boxes =
            if grid.is_transposed { box_counts[column] > 1 } else { column > main || box_counts[column] > 0 };
        // One name that repeats may be a player called Chance.
        let is_one_player = || box_counts[column] == 1 && boxes_in(column).nth(1).is_some();
        has_enough_boxes && column.abs_diff(main) > 1 && !is_one_player() && is_mostly_names(vocabulary, grid, column)
    };
    let mut found: Vec<usize> = Vec::new();
    for column in (0..grid.width()).filter(|&column| column == main || is_further_name_column(column)) {
        if found.last().is_none_or(|last| column > last + 1) {
            found.push(column);
        }
    }
    found
}

/// Whether more than half of a column's cells are row names, counted from its first box, bonus or total.
fn is_mostly_names<'a>(vocabulary: &Vocabulary<'a>, grid: &Grid<'a>, column: usize) -> bool {
    // "Sum" alone may describe a box and "Bonus" may head a column, so this asks for a specific name and a score.
    let is_bonus_or_total = |row: &GridRow<'a>| {
        let cell = row.cells[column];
        let is_specific = vocabulary.row_name(cell).is_some_and(|name| name.kind != RowKind::Total(Section::Any));
        is_specific && is_generic(cell) && row.cells[column..].iter().any(|cell| may_be_score(cell))
    };
    let rows =
        grid.rows.iter().skip_while(|row| vocabulary.box_in(row.cells[column]).is_none() && !is_bonus_or_total(row));
    let cells = rows.map(|row| row.cells[column]).filter(|cell| !cell.is_empty());
    2 * cells.clone().filter(|cell| vocabulary.row_name(cell).is_some()).count() > cells.count()
}
