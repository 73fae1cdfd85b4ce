//! The cells of a text file: delimited text, a Markdown table, or columns that are aligned with spaces.

use super::aligned;
use super::names::is_error_value;
use super::tab::{Cell, Tab, check_cells};
use crate::notation::paper::read_score;
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Result};

/// The layout is chosen from the start of a file.
const LINES_TO_JUDGE: usize = 1000;
const CELLS_TO_JUDGE: usize = 100;

pub(super) fn read(rules: &Rules, text: &str) -> Result<Tab> {
    let mut tab = Tab::default();
    let mut lines = Vec::new();
    for (row, line) in (1..).zip(text.lines()) {
        let is_skipped = is_comment(line) || (is_ruling(line) && line.contains(['|', '+']));
        if is_skipped {
            tab.skip_rows(row..row + 1);
        }
        lines.push(if is_skipped || is_ruling(line) { "" } else { line });
    }
    match delimiter(rules, &lines) {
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

/// Whether a line is only drawn, as `|---|:-:|` and `=====` are.
fn is_ruling(line: &str) -> bool {
    let has_stroke = ["--", "==", ":-", "-:", "```", "|-|"].iter().any(|stroke| line.contains(stroke));
    has_stroke && line.chars().all(|symbol| "-=:+|` ".contains(symbol))
}

/// The delimiter that sets the most names and scores apart, or else is in the most lines. It is `None` where runs of
/// spaces set more apart.
fn delimiter(rules: &Rules, lines: &[&str]) -> Option<u8> {
    let merit = |split: &dyn Fn(&str) -> Vec<&str>| {
        let rows = lines.iter().take(LINES_TO_JUDGE).map(|line| split(line)).filter(|cells| cells.len() > 1);
        let is_known = |cell: &&&str| {
            let cell = without_emphasis(cell.trim_matches([' ', '"']));
            read_score(cell).is_some() || rules.known_box(cell).is_some()
        };
        rows.fold((0, 0), |(known, rows), cells| (known + cells.iter().filter(is_known).count(), rows + 1))
    };
    let merit_of = |delimiter: u8| merit(&|line| line.split(char::from(delimiter)).take(CELLS_TO_JUDGE).collect());
    let best = [b'|', b'\t', b';', b','].into_iter().max_by_key(|&delimiter| merit_of(delimiter))?;
    let of_spaces = merit(&|line| aligned::cells_of(line).take(CELLS_TO_JUDGE).collect());
    (of_spaces.0 <= merit_of(best).0).then_some(best)
}

/// A cell of Markdown without the marks around it, as in `**Total**`.
fn without_emphasis(cell: &str) -> &str {
    cell.trim_matches(['*', '_', '`'])
}

fn read_delimited(tab: &mut Tab, lines: &[&str], delimiter: u8) -> Result<()> {
    tab.is_tab_delimited = delimiter == b'\t';
    // The reader ends an open quote with the text, without a word. Then this last line is no row of its own.
    let text = lines.join("\n") + "\n\0";
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut cells = 0;
    while reader.read_record(&mut record).map_err(|cause| Error::new(ErrorKind::Card, cause.to_string()))? {
        // A row's position is that of any blank lines before it.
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
            // A space before the opening quote hides it from the reader.
            let text = cell.trim().trim_matches('"');
            let text = if delimiter == b'|' { without_emphasis(text) } else { text };
            tab.push(Cell { row, column, text, is_whole_line: record.len() == 1 })?;
        }
    }
    Ok(())
}
