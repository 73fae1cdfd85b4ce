//! Reads a text file as cells: delimited text, a Markdown table, or columns that are aligned with spaces.
//!
//! [`read`] drops comments and ruled lines, and then tries each way to split the lines. It takes the one that gives the
//! most cells which are box names or scores.

use super::aligned;
use super::tab::{Cell, Tab, check_cells};
use crate::notation::paper::read_score;
use crate::notation::sheet::cell_text::is_error_value;
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Result};

/// The delimiter is chosen from this many lines at the start of a file, and this many cells of each.
const SAMPLED_LINES: usize = 1000;
const SAMPLED_CELLS: usize = 100;

pub(crate) fn read(rules: &Rules, text: &str) -> Result<Tab> {
    let mut tab = Tab::default();
    let mut lines = Vec::new();
    for (row, line) in (1..).zip(text.lines()) {
        let is_skipped = is_comment(line) || (is_ruled_line(line) && line.contains(['|', '+']));
        if is_skipped {
            tab.skip_rows(row..row + 1);
        }
        lines.push(if is_skipped || is_ruled_line(line) { "" } else { line });
    }
    match choose_delimiter(rules, &lines) {
        Some(delimiter) => read_delimited(&mut tab, &lines, delimiter)?,
        None => aligned::read(&mut tab, &lines)?,
    }
    Ok(tab)
}

/// A first cell of `#` or `#1` numbers the rows, and `#REF!` is an error value. Neither begins a comment.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    let cell_end = line.find([',', ';', '\t', '|']).into_iter().chain(line.find("  ")).min();
    let first_cell = line[..cell_end.unwrap_or(line.len())].trim_end_matches([' ', '"']);
    let numbers_rows = cell_end.is_some() && first_cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit()) == "#";
    (line.starts_with('#') && !numbers_rows && !is_error_value(first_cell))
        || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

/// Whether a line only draws a rule, as `|---|:-:|` and `=====` do.
fn is_ruled_line(line: &str) -> bool {
    let has_stroke = ["--", "==", ":-", "-:", "```", "|-|"].iter().any(|stroke| line.contains(stroke));
    has_stroke && line.chars().all(|symbol| "-=:+|` ".contains(symbol))
}

/// How well one way of splitting lines fits a text. The fields are compared in order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct SplitQuality {
    /// The number of cells that are a box name or a score.
    known_cells: usize,
    /// The number of lines that are split into several cells.
    split_lines: usize,
}

fn split_quality(rules: &Rules, lines: &[&str], split: &dyn Fn(&str) -> Vec<&str>) -> SplitQuality {
    let is_known = |cell: &str| {
        let cell = without_emphasis(cell.trim_matches([' ', '"']));
        read_score(cell).is_some() || rules.known_box(cell).is_some()
    };
    let mut quality = SplitQuality::default();
    for line in lines.iter().take(SAMPLED_LINES) {
        let cells = split(line);
        if cells.len() > 1 {
            quality.known_cells += cells.iter().filter(|cell| is_known(cell)).count();
            quality.split_lines += 1;
        }
    }
    quality
}

/// Returns the delimiter that fits best, or `None` if runs of spaces separate more names and scores than it does.
fn choose_delimiter(rules: &Rules, lines: &[&str]) -> Option<u8> {
    let quality_of = |delimiter: u8| {
        split_quality(rules, lines, &|line| line.split(char::from(delimiter)).take(SAMPLED_CELLS).collect())
    };
    let best = [b'|', b'\t', b';', b','].into_iter().max_by_key(|&delimiter| quality_of(delimiter))?;
    let by_spaces = split_quality(rules, lines, &|line| aligned::cells_of(line).take(SAMPLED_CELLS).collect());
    (by_spaces.known_cells <= quality_of(best).known_cells).then_some(best)
}

/// Removes the Markdown marks around a cell, as in `**Total**`.
fn without_emphasis(cell: &str) -> &str {
    cell.trim_matches(['*', '_', '`'])
}

fn read_delimited(tab: &mut Tab, lines: &[&str], delimiter: u8) -> Result<()> {
    tab.is_tab_delimited = delimiter == b'\t';
    // The CSV reader reports no error for a quote that is never closed. A last line of NUL detects one, because it
    // then ends up inside a cell instead of in a row of its own.
    let text = lines.join("\n") + "\n\0";
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut cells = 0;
    while reader.read_record(&mut record).map_err(|cause| Error::new(ErrorKind::Card, cause.to_string()))? {
        // The position that the reader reports includes any blank lines before the row.
        let start = record.position().cloned().unwrap_or_else(csv::Position::new);
        let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let row = start.line() as u32 + blank_lines as u32;
        match record.iter().next_back() {
            Some("\0") => break,
            Some(last) if last.ends_with('\0') => {
                return Err(Error::new(ErrorKind::Card, "a quote is opened and never closed").on_line(row as usize));
            }
            _ => cells += record.len() as u64,
        }
        check_cells(cells)?;
        // The further lines of a cell in quotes are not empty rows.
        tab.skip_rows(row + 1..row + 1 + record.as_slice().matches('\n').count() as u32);
        for (column, cell) in (0..).zip(&record) {
            // A space before the opening quote makes the reader keep the quotes.
            let text = cell.trim().trim_matches('"');
            let text = if delimiter == b'|' { without_emphasis(text) } else { text };
            tab.push(Cell { row, column, text, is_whole_line: record.len() == 1 })?;
        }
    }
    Ok(())
}
