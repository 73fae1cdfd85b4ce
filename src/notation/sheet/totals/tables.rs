//! Finds the tables of totals in a tab.
//!
//! [`find`] looks for the first row with a total, and takes the most likely row above it as the header. A later row
//! that looks like a header begins another table.

use rustc_hash::FxHashSet;

use super::{is_total, points_in};
use crate::notation::paper::read_score;
use crate::notation::sheet::cell_text::{counts_up, is_generic, is_year};
use crate::notation::sheet::labels::{LabelMeaning, Role};
use crate::notation::sheet::layout::{Grid, Region, RegionRow};
use crate::notation::sheet::vocabulary::Vocabulary;

/// Returns the tables of a transposed grid. Each is a header with the rows below it and the titles above it.
pub(super) fn find<'a>(vocabulary: &Vocabulary<'a>, grid: &'a Grid<'a>) -> Vec<Region<'a>> {
    let cells = |row: usize| grid.filled_in(row);
    let Some(first_total) = (0..grid.width()).find(|&row| has_total(vocabulary, grid, row)) else { return Vec::new() };
    let Some(first_header) = header_above(grid, first_total) else { return Vec::new() };

    // A later header begins with a heading that has a role, or with the same cell as the first header. If that cell is
    // a player's name, any name after an empty row will do.
    let corner = |row: usize| grid.rows[0].cells[row];
    let is_name = |cell: &str| vocabulary.role_of(cell).is_none() && LabelMeaning::of(cell).name.is_some();
    let is_header = |row: usize| {
        let begins_alike = if is_name(corner(first_header)) {
            is_name(corner(row)) && cells(row - 1).next().is_none()
        } else {
            corner(row) == corner(first_header)
        };
        let has_role = matches!(vocabulary.role_of(corner(row)), Some(Role::Player | Role::Date | Role::Game));
        (begins_alike || has_role) && cells(row).any(|cell| cell != corner(row) && read_score(cell).is_none())
    };
    let mut tables = Vec::new();
    let mut start = 0;
    let mut header = first_header;
    let mut after_totals = first_total + 1;
    for row in first_total + 1..grid.width() {
        if has_total(vocabulary, grid, row) {
            after_totals = row + 1;
        } else if after_totals > header && is_header(row) {
            tables.push(Region::new(vocabulary, grid, start..after_totals, header));
            start = after_totals;
            header = row;
        }
    }
    tables.push(Region::new(vocabulary, grid, start..grid.width(), header));
    tables.into_iter().map(|table| without_side_table(vocabulary, table)).collect()
}

fn has_total(vocabulary: &Vocabulary, grid: &Grid, row: usize) -> bool {
    let numbers = || grid.filled_in(row).filter(|cell| points_in(cell).is_some() && !is_year(cell));
    // The header of "Player,1,2,3" has the numbers of the games.
    let numbers_games = numbers().next() == Some("1") && counts_up(numbers());
    numbers().any(|cell| is_total(vocabulary, cell)) && !numbers_games
}

/// Returns the row above the first total that looks most like a header. Titles may come before the header, and rows
/// without a total may follow it.
fn header_above(grid: &Grid, first_total: usize) -> Option<usize> {
    let rows = (0..first_total).rev().filter(|&row| grid.filled_in(row).next().is_some());
    rows.max_by_key(|&row| {
        let generic_headings = grid.filled_in(row).filter(|cell| is_generic(cell)).count();
        let cells_after_corner = grid.rows.iter().skip(1).filter(|column| !column.cells[row].is_empty()).count();
        (generic_headings > 1, cells_after_corner, generic_headings)
    })
}

/// Drops the columns after an empty one, where they are another table, such as the standings beside a log. An empty
/// column may also only separate two players.
fn without_side_table<'a>(vocabulary: &Vocabulary, mut table: Region<'a>) -> Region<'a> {
    let holds_totals = |column: &RegionRow<'a>| table.values(column).any(|cell| is_total(vocabulary, cell));
    let first = table.rows.iter().position(holds_totals).unwrap_or(0);
    let mut headings = FxHashSet::default();
    let starts_table = |pair: &[RegionRow<'a>]| {
        headings.insert(pair[0].name);
        let is_new_player = LabelMeaning::of(pair[1].name).name.is_some() && !headings.contains(pair[1].name);
        table.grid.has_gap(pair[0].grid_row, pair[1].grid_row) && !is_new_player
    };
    if let Some(last) = table.rows[first..].windows(2).position(starts_table) {
        table.rows.truncate(first + last + 1);
    }
    table
}
