//! The tables of totals in a tab: where each has its header, and where it ends.

use rustc_hash::FxHashSet;

use super::{is_total, points_in};
use crate::notation::paper::read_score;
use crate::notation::sheet::grid::{Grid, Row};
use crate::notation::sheet::names::{Names, counts_up, is_generic, is_year};
use crate::notation::sheet::roles::{Meaning, Role};
use crate::notation::sheet::strips::{Line, Strip};

/// The tables of a turned grid. Each is a header with the rows below it, and the titles above.
pub(super) fn find<'a>(names: &Names<'a>, grid: &'a Grid<'a>) -> Vec<Strip<'a>> {
    let cells =
        |row: usize| grid.rows.iter().map(move |line: &Row<'a>| line.cells[row]).filter(|cell| !cell.is_empty());
    let has_total = |row: usize| {
        let numbers = || cells(row).filter(|cell| points_in(cell).is_some() && !is_year(cell));
        // The header of "Player,1,2,3" has the numbers of the games.
        let numbers_games = numbers().next() == Some("1") && counts_up(numbers());
        numbers().any(|cell| is_total(names, cell)) && !numbers_games
    };
    let Some(first_total) = (0..grid.width()).find(|&row| has_total(row)) else { return Vec::new() };
    // Titles stand above the header, and rows without a total may stand below it.
    let merit = |&row: &usize| {
        let stock_headings = cells(row).filter(|cell| is_generic(cell)).count();
        let after_corner = grid.rows.iter().skip(1).filter(|line| !line.cells[row].is_empty()).count();
        (stock_headings > 1, after_corner, stock_headings)
    };
    let above = (0..first_total).rev().filter(|&row| cells(row).next().is_some());
    let Some(first_header) = above.max_by_key(merit) else { return Vec::new() };

    // A later header begins with a role, or as the first does. If that is with a player, it follows an empty row.
    let corner = |row: usize| grid.rows[0].cells[row];
    let is_name = |cell: &str| names.role_of(cell).is_none() && Meaning::of(cell).name.is_some();
    let is_header = |row: usize| {
        let begins_alike = if is_name(corner(first_header)) {
            is_name(corner(row)) && cells(row - 1).next().is_none()
        } else {
            corner(row) == corner(first_header)
        };
        let has_role = matches!(names.role_of(corner(row)), Some(Role::Player | Role::Date | Role::Game));
        (begins_alike || has_role) && cells(row).any(|cell| cell != corner(row) && read_score(cell).is_none())
    };
    let mut tables = Vec::new();
    let mut start = 0;
    let mut header = first_header;
    let mut after_totals = first_total + 1;
    for row in first_total + 1..grid.width() {
        if has_total(row) {
            after_totals = row + 1;
        } else if after_totals > header && is_header(row) {
            tables.push(Strip::new(names, grid, start..after_totals, header));
            start = after_totals;
            header = row;
        }
    }
    tables.push(Strip::new(names, grid, start..grid.width(), header));
    tables.into_iter().map(|table| without_side_table(names, table)).collect()
}

/// Drops the columns after an empty one, where they are another table, such as the standings beside a log. An empty
/// column may also only separate two players.
fn without_side_table<'a>(names: &Names, mut table: Strip<'a>) -> Strip<'a> {
    let has_total = |line: &Line<'a>| table.values(line).any(|cell| is_total(names, cell));
    let first = table.lines.iter().position(has_total).unwrap_or(0);
    let mut headings = FxHashSet::default();
    let starts_table = |pair: &[Line<'a>]| {
        headings.insert(pair[0].name);
        let is_new_player = Meaning::of(pair[1].name).name.is_some() && !headings.contains(pair[1].name);
        table.grid.has_gap(pair[0].row, pair[1].row) && !is_new_player
    };
    if let Some(last) = table.lines[first..].windows(2).position(starts_table) {
        table.lines.truncate(first + last + 1);
    }
    table
}
