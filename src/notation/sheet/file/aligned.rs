//! Reads text whose columns are aligned with spaces. `text` calls [`read`] when no delimiter fits better.
//!
//! Two or more spaces separate cells. The lines with the most cells define where the columns are. In a line with fewer,
//! each word goes to the column that it overlaps, so an open box can be left blank.

use std::ops::Range;

use super::tab::{Cell, Tab, check_cells};
use crate::text::{Error, ErrorKind, Result, quote};

/// Some text, and the characters of its line that it covers.
struct Positioned<'a> {
    text: &'a str,
    span: Range<usize>,
}

pub(super) fn cells_of(line: &str) -> impl Iterator<Item = &str> {
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty())
}

pub(super) fn read(tab: &mut Tab, lines: &[&str]) -> Result<()> {
    check_cells(lines.iter().map(|line| cells_of(line).count() as u64).sum())?;
    let columns = column_spans(lines);
    for (row, line) in (1..).zip(lines) {
        let cells: Vec<&str> = cells_of(line).collect();
        let is_indented =
            positions_in(line, cells_of(line)).first().is_some_and(|first| first.span.start >= columns[0].end);
        let is_whole_line = cells.len() == 1 && !is_indented;
        let by_column = if cells.len() == columns.len() || is_whole_line {
            (0..).zip(cells).collect()
        } else {
            assign_columns(line, &columns).map_err(|error| error.on_line(row as usize))?
        };
        for (column, text) in by_column {
            tab.push(Cell { row, column, text, is_whole_line })?;
        }
    }
    Ok(())
}

/// Finds the positions of `parts`, which must be slices of `line` in order.
fn positions_in<'a>(line: &str, parts: impl Iterator<Item = &'a str>) -> Vec<Positioned<'a>> {
    let mut bytes_before = 0;
    let mut characters_before = 0;
    let position = |text: &'a str| {
        let offset = offset_in(line, text);
        let start = characters_before + line[bytes_before..offset].chars().count();
        bytes_before = offset + text.len();
        characters_before = start + text.chars().count();
        Positioned { text, span: start..characters_before }
    };
    parts.map(position).collect()
}

fn offset_in(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// Returns the characters that each column covers. There is at least one column.
fn column_spans(lines: &[&str]) -> Vec<Range<usize>> {
    let most = lines.iter().map(|line| cells_of(line).count()).max().unwrap_or(0).max(1);
    let mut columns = vec![Range { start: usize::MAX, end: 0 }; most];
    for line in lines.iter().filter(|line| cells_of(line).count() == most) {
        for (column, cell) in columns.iter_mut().zip(positions_in(line, cells_of(line))) {
            *column = column.start.min(cell.span.start)..column.end.max(cell.span.end);
        }
    }
    columns
}

/// Returns each cell of a line that has fewer cells than there are columns, with the number of its column.
fn assign_columns<'a>(line: &'a str, columns: &[Range<usize>]) -> Result<Vec<(u32, &'a str)>> {
    let mut cells: Vec<(u32, &str)> = Vec::new();
    for cell in positions_in(line, cells_of(line)) {
        // One space may separate the cells of narrow columns, as in `178 220`.
        let parts = match columns_under(&cell.span, columns).len() {
            0 | 1 => vec![cell],
            _ => positions_in(cell.text, cell.text.split_whitespace())
                .into_iter()
                .map(|word| Positioned {
                    span: cell.span.start + word.span.start..cell.span.start + word.span.end,
                    ..word
                })
                .collect(),
        };
        for part in parts {
            let under = columns_under(&part.span, columns);
            let column = under.start as u32;
            if under.len() != 1 || cells.last().is_some_and(|&(last, _)| last >= column) {
                let advice = "line it up with the others, or put commas between the cells";
                return Err(Error::new(ErrorKind::Card, format!("{} is in no one column; {advice}", quote(part.text))));
            }
            cells.push((column, part.text));
        }
    }
    Ok(cells)
}

/// Returns the columns that a span of characters overlaps. If there are none, it allows a gap of one character.
fn columns_under(span: &Range<usize>, columns: &[Range<usize>]) -> Range<usize> {
    let within = |margin: usize| {
        columns.partition_point(|column| column.end + margin <= span.start)
            ..columns.partition_point(|column| column.start < span.end + margin)
    };
    if within(0).is_empty() { within(2) } else { within(0) }
}
