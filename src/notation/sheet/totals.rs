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
    let mut headers = Vec::new();
    let mut starts = Vec::new();
    let mut after_totals = 0;
    for row in (0..grid.width()).filter(|&row| has_total(row)) {
        let is_header = |&above: &usize| {
            let is_wide = cells(above).nth(1).is_some() || grid.rows.len() == 1;
            is_wide && cells(above).filter(|cell| is_heading(cell)).count() * 2 >= cells(above).count()
        };
        let is_first = headers.is_empty();
        let mut above = (after_totals..row).rev().filter(|&above| cells(above).next().is_some());
        // A later table has its header right above it.
        let header = if is_first { above.find(is_header) } else { above.next().filter(is_header) };
        if let Some(header) = header.filter(|&header| is_first || is_like(grid, header, headers[0])) {
            headers.push(header);
            starts.push(if is_first { 0 } else { after_totals });
        }
        after_totals = row + 1;
    }
    let ends = starts.iter().skip(1).copied().chain([grid.width()]);
    starts
        .iter()
        .zip(ends)
        .zip(headers)
        .map(|((&start, end), header)| Strip::new(names, grid, start..end, header))
        .collect()
}

fn is_total(names: &Names, cell: &str) -> bool {
    read_score(without_unit(cell)).is_some_and(|points| points > 0 && possible_totals(names.rules).contains(&points))
}

/// Any text but a mark for "did not play".
fn is_heading(cell: &str) -> bool {
    read_score(cell) != Some(0)
}

/// Whether a row begins as the first header does, or follows an empty row.
fn is_like(grid: &Grid, row: usize, first_header: usize) -> bool {
    let corner = |row: usize| grid.rows.first().map_or("", |line| line.cells[row]);
    let follows_gap = grid.rows.iter().all(|line| line.cells[row - 1].is_empty());
    corner(row) == corner(first_header) || (follows_gap && Meaning::of(corner(row)).name.is_some())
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

/// The columns of a table that hold totals.
fn total_columns<'a>(names: &Names<'a>, table: &Strip<'a>) -> Vec<Line<'a>> {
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
        !is_summary(line.name, Role::Unheaded)
            && (names_game || (meaning.name.is_some() && !has_player_column(names, table)))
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
    scores.dedup_by_key(|line| player_column(names, table, line));
    scores.reverse();
    scores
}

fn player_columns<'s, 'a>(names: &'s Names, table: &'s Strip<'a>) -> impl Iterator<Item = &'s Line<'a>> {
    let is_player = |line: &&Line<'a>| {
        names.role_of(line.name) == Some(Role::Player)
            && (is_generic(line.name) || !table.values(line).any(|cell| is_total(names, cell)))
    };
    table.lines.iter().filter(is_player)
}

fn has_player_column(names: &Names, table: &Strip) -> bool {
    player_columns(names, table).next().is_some()
}

/// The nearest column of players before a column of scores, as in "Player 1,Score,Player 2,Score".
fn player_column(names: &Names, table: &Strip, scores: &Line) -> Option<u32> {
    player_columns(names, table).map(|line| line.row.number).take_while(|&number| number < scores.row.number).last()
}

/// The totals of one table, row by row.
pub(super) fn read<'a>(names: &Names<'a>, table: &Strip<'a>, tab: usize, ignored: &mut Vec<Ignored>) -> Vec<Total<'a>> {
    let columns = total_columns(names, table);
    let is_label = |line: &&Line| columns.binary_search_by_key(&line.row.number, |column| column.row.number).is_err();
    let label_lines: Vec<Line> = table.lines.iter().filter(is_label).copied().collect();
    let heading = Heading::read(names, table, &label_lines);
    if columns.is_empty() || !says_what_rows_are(names, table, &heading, &columns) {
        return Vec::new();
    }
    ignored.extend(heading.ignored.iter().map(|name| Ignored::quietly(quote(name))));
    let is_paired = columns.len() > 1 && is_score_heading(&columns[0]);
    let own_players: Vec<Option<&str>> = (columns.iter())
        .map(|column| {
            let number = player_column(names, table, column).filter(|_| is_paired)?;
            table.lines.iter().find(|line| line.row.number == number).map(|line| line.name)
        })
        .collect();
    let rows_are_games = columns.len() > 1 && (is_paired || Meaning::of(columns[0].name).name.is_some());

    let mut totals = Vec::new();
    for row in table.name_column + 1..table.columns.end {
        let head = heading.over(row);
        for (column, own_player) in columns.iter().zip(&own_players) {
            let text = without_unit(column.row.cells[row]);
            // A player who was away has an empty cell, a dash or 0.
            if text.is_empty() || read_score(text) == Some(0) {
                continue;
            }
            let line = table.grid.line(column.row, row);
            let is_own = |cell: &&LabelCell| {
                cell.role != Role::Player || own_player.is_none_or(|own| own.as_ptr() == cell.heading.as_ptr())
            };
            let mut cells: Vec<LabelCell> =
                heading.titles.iter().chain(head.cells.iter().filter(is_own)).copied().collect();
            let is_summary = is_summary_row(&cells);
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
