//! A sheet with totals alone: a column for each player, or a row for each total.
//!
//! The grid is turned, as for cards that are rows, so the labels of each row are read in the same way.

use super::Ignored;
use super::grid::{Grid, Row};
use super::headings::{Heading, LabelCell, Place};
use super::identity::is_summary_row;
use super::labels::CardCells;
use super::names::{Names, check_has_value, counts_up, has_term, is_error_value, is_generic, is_year, without_unit};
use super::roles::{Meaning, Role, is_summary};
use super::strips::{Line, Strip};
use crate::game::claims::{Section, possible_totals};
use crate::notation::paper::{Label, read_score};
use crate::rules::Term;
use crate::text::{Result, quote, refuse};

/// One final score, or why its cell is not one.
pub(super) struct Total<'a> {
    pub card: CardCells<'a>,
    pub points: Result<u32>,
    /// Whether its row sums up the games.
    pub is_summary: bool,
    pub line: usize,
}

/// The tables of a turned grid. Each is a header with the rows below it, and the titles above.
pub(super) fn tables<'a>(names: &Names<'a>, grid: &'a Grid<'a>) -> Vec<Strip<'a>> {
    let cells =
        |row: usize| grid.rows.iter().map(move |line: &Row<'a>| line.cells[row]).filter(|cell| !cell.is_empty());
    let has_total = |row: usize| {
        let numbers = || cells(row).filter(|cell| read_score(without_unit(cell)).is_some() && !is_year(cell));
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

    // A later header begins as the first does. If that is with a player, it follows an empty row.
    let corner = |row: usize| grid.rows[0].cells[row];
    let is_name = |cell: &str| names.role_of(cell).is_none() && Meaning::of(cell).name.is_some();
    let is_header = |row: usize| {
        let begins_alike = if is_name(corner(first_header)) {
            is_name(corner(row)) && cells(row - 1).next().is_none()
        } else {
            corner(row) == corner(first_header)
        };
        begins_alike && cells(row).any(|cell| cell != corner(row) && read_score(cell).is_none())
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
    tables
}

fn is_total(names: &Names, cell: &str) -> bool {
    read_score(without_unit(cell)).is_some_and(|points| points > 0 && possible_totals(names.rules).contains(&points))
}

/// Whether a heading says that its column holds the totals, and not whose they are.
fn is_score_heading(line: &Line) -> bool {
    let is_sum = matches!(line.label, Some(Label::Total(Section::Grand | Section::Any)));
    let words = line.name.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let is_part = has_term(&words, &[Term::Upper, Term::Lower, Term::Bonus, Term::Remark, Term::Summary]);
    is_generic(&words)
        && !is_part
        && (is_sum || has_term(&words, &[Term::Score, Term::Points]))
        && Meaning::of(line.name).name.is_none()
}

/// The columns of a table that hold totals. `players` are those that hold the players.
fn total_columns<'a>(names: &Names<'a>, table: &Strip<'a>, players: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_candidate = |line: &&Line<'a>| {
        // "Player 1" over numbers is a name.
        let is_numbered_player = names.role_of(line.name) == Some(Role::Player) && !is_generic(line.name);
        let has_role = names.role_of(line.name).is_some() && !crate::rules::is_also_person(line.name);
        (!has_role || is_numbered_player)
            && !line.name.is_empty()
            && table.values(line).any(|cell| is_total(names, cell) || is_error_value(cell))
    };
    let candidates: Vec<Line> = table.lines.iter().filter(is_candidate).copied().collect();
    let is_labelled = |line: &Line| {
        let meaning = Meaning::of(line.name);
        let names_game = meaning.is_date || !meaning.numbers.is_empty();
        !is_summary(line.name, Role::Unheaded) && (names_game || (meaning.name.is_some() && players.is_empty()))
    };
    // After the players' columns, "Total" is their sum. Before any other, it is the score.
    let first = candidates.iter().find(|line| line.box_id().is_none() && (is_score_heading(line) || is_labelled(line)));
    let Some(first) = first else { return Vec::new() };
    if !is_score_heading(first) {
        return candidates.into_iter().filter(is_labelled).collect();
    }
    let mut scores: Vec<Line> = candidates.into_iter().filter(is_score_heading).collect();
    // Of "Subtotal" and "Total" for the same player, the last counts.
    scores.reverse();
    scores.dedup_by_key(|line| player_before(players, line).map(|player| player.row.number));
    scores.reverse();
    scores
}

fn player_columns<'a>(names: &Names, table: &Strip<'a>) -> Vec<Line<'a>> {
    let is_player = |line: &&Line<'a>| {
        names.role_of(line.name) == Some(Role::Player)
            && (is_generic(line.name) || !table.values(line).any(|cell| is_total(names, cell)))
    };
    table.lines.iter().filter(is_player).copied().collect()
}

/// The nearest column of players before a column of scores, as in "Player 1,Score,Player 2,Score".
fn player_before<'a>(players: &[Line<'a>], scores: &Line) -> Option<Line<'a>> {
    players[..players.partition_point(|player| player.row.number < scores.row.number)].last().copied()
}

/// The totals of one table, row by row.
pub(super) fn read<'a>(names: &Names<'a>, table: &Strip<'a>, tab: usize, ignored: &mut Vec<Ignored>) -> Vec<Total<'a>> {
    let players = player_columns(names, table);
    let columns = total_columns(names, table, &players);
    let is_label = |line: &&Line| columns.binary_search_by_key(&line.row.number, |column| column.row.number).is_err();
    let label_lines: Vec<Line> = table.lines.iter().filter(is_label).copied().collect();
    let heading = Heading::read(names, table, &label_lines);
    if columns.is_empty() || !says_what_rows_are(names, table, &heading, &columns) {
        return Vec::new();
    }
    ignored.extend(heading.ignored.iter().map(|name| Ignored::quietly(quote(name))));
    let is_paired = columns.len() > 1 && is_score_heading(&columns[0]);
    let rows_are_games = columns.len() > 1 && (is_paired || Meaning::of(columns[0].name).name.is_some());

    let mut totals = Vec::new();
    for row in table.name_column + 1..table.columns.end {
        let head = heading.over(row);
        let is_summary = is_summary_row(&[&heading.titles[..], &head.cells].concat());
        for column in &columns {
            let text = without_unit(column.row.cells[row]);
            // A player who was away has an empty cell, a dash or 0.
            if text.is_empty() || read_score(text) == Some(0) {
                continue;
            }
            let line = table.grid.line(column.row, row);
            let own_player = player_before(&players, column).filter(|_| is_paired);
            let is_own = |cell: &&LabelCell| {
                cell.role != Role::Player || own_player.is_none_or(|own| own.name.as_ptr() == cell.heading.as_ptr())
            };
            let mut cells: Vec<LabelCell> =
                heading.titles.iter().chain(head.cells.iter().filter(is_own)).copied().collect();
            if !is_score_heading(column) {
                cells.push(LabelCell::new(column.name, "", Role::Unheaded, Place::Own, table.line_of(column)));
            }
            let block = [table.columns.start, head.breaks, if rows_are_games { row } else { 0 }];
            let card = CardCells { cells, tab, tab_name: &table.grid.tab.name, block };
            let points = read_total(names, text).map_err(|error| error.on_line(line));
            totals.push(Total { card, points, is_summary, line });
        }
    }
    totals
}

/// A list of words with numbers beside them could be anything, such as a card in an unknown language. So the rows have
/// to have a player, a date or a game, or else no words before their totals.
fn says_what_rows_are<'a>(names: &Names<'a>, table: &Strip, heading: &Heading<'a>, columns: &[Line]) -> bool {
    let names_players = Meaning::of(columns[0].name).name.is_some();
    let names_games = !names_players && !is_score_heading(&columns[0]);
    let cells = || (table.name_column + 1..table.columns.end).flat_map(|row| &heading.over(row).cells);
    let is_unexplained = |cell: &LabelCell| match cell.role {
        _ if is_summary(cell.text, cell.role) => false,
        Role::Unheaded => !names_games && Meaning::of(cell.text).name.is_some(),
        Role::Ignored => table.lines[0].name == cell.heading && cell.text.contains(char::is_alphabetic),
        Role::Player | Role::Date | Role::Game => false,
    };
    let lists_boxes = cells().any(|cell| cell.role == Role::Unheaded && names.box_in(cell.text).is_some());
    let has_roles = cells().any(|cell| matches!(cell.role, Role::Player | Role::Date | Role::Game));
    !lists_boxes && (has_roles || !cells().any(is_unexplained))
}

fn read_total(names: &Names, cell: &str) -> Result<u32> {
    check_has_value(cell)?;
    let possible = possible_totals(names.rules);
    match read_score(cell) {
        Some(points) if possible.contains(&points) => Ok(points),
        _ => refuse!(
            Card,
            "{} is not a final score, which is a whole number from {} to {}; leave the cell empty for a player who was away",
            quote(cell),
            possible.start(),
            possible.end()
        ),
    }
}
