//! The cells of a file: one page for delimited text, and one for each tab of a workbook.

use super::workbook;
use crate::notation::paper::read_score;
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Limit, Result, decode, refuse};

const MOST_CELLS: u64 = 1_000_000;

#[derive(Default)]
pub(super) struct Page {
    /// That of the tab.
    pub name: String,
    /// Nothing for a workbook.
    pub delimiter: Option<u8>,
    text: String,
    spots: Vec<Spot>,
}

/// A cell that is not empty. Its text ends at `end`, where that of the next begins.
struct Spot {
    row: u32,
    column: u32,
    end: u32,
    is_whole_line: bool,
}

pub(super) struct Cell<'a> {
    /// From 1.
    pub row: u32,
    pub column: u32,
    pub text: &'a str,
    /// Whether it is a line of text with no delimiter.
    pub is_whole_line: bool,
}

pub(super) fn check_cells(cells: u64) -> Result<()> {
    if cells > MOST_CELLS {
        refuse!(
            Limit,
            "too large: the limit for a score sheet is a million cells, empty ones among them; split it, or clear any stray cell far from the rest"
        );
    }
    Ok(())
}

impl Page {
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn push(&mut self, cell: Cell) -> Result<()> {
        let Cell { row, column, text, is_whole_line } = cell;
        if !text.trim().is_empty() {
            check_cells(self.spots.len() as u64 + 1).and(Limit::SHEET.check(self.text.len() + text.len()))?;
            self.text += text.trim();
            self.spots.push(Spot { row, column, end: self.text.len() as u32, is_whole_line });
        }
        Ok(())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.spots.iter().scan(0, |start, &Spot { row, column, end, is_whole_line }| {
            let text = &self.text[std::mem::replace(start, end) as usize..end as usize];
            Some(Cell { row, column, text, is_whole_line })
        })
    }

    /// Its cells, and the bytes of their text.
    pub fn size(&self) -> (u64, usize) {
        (self.spots.len() as u64, self.text.len())
    }

    pub fn all_of(rules: &Rules, bytes: &[u8]) -> Result<Vec<Self>> {
        if workbook::is_meant(bytes) {
            workbook::pages(bytes)
        } else {
            Ok(vec![Self::of_text(rules, &decode(bytes)?)?])
        }
    }

    fn of_text(rules: &Rules, text: &str) -> Result<Self> {
        let (delimiter, mut record) = (delimiter(rules, text), csv::StringRecord::new());
        // The reader ends an open quote with the text, without a word. Then this last line is no row of its own.
        let text: String =
            text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).chain(["\0"]).collect();
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let (mut page, mut cells) = (Self { delimiter: Some(delimiter), ..Self::default() }, 0);
        while reader.read_record(&mut record).map_err(|cause| Error::new(ErrorKind::Card, cause.to_string()))? {
            // A row's position is that of any blank lines before it.
            let start = record.position().cloned().unwrap_or_else(csv::Position::new);
            let row =
                start.line() as usize + text[start.byte() as usize..].bytes().take_while(|&it| it == b'\n').count();
            match record.iter().next_back() {
                Some("\0") => break,
                Some(last) if last.ends_with('\0') => {
                    return Err(Error::new(ErrorKind::Card, "a quote is opened and never closed").on_line(row));
                }
                _ => cells += record.len() as u64,
            }
            check_cells(cells)?;
            for (column, cell) in (0..).zip(&record) {
                // A space before the opening quote hides it from the reader.
                let text = cell.trim().trim_matches('"');
                page.push(Cell { row: row as u32, column, text, is_whole_line: record.len() == 1 })?;
            }
        }
        Ok(page)
    }
}

/// `#` and `#1` in a cell of their own number the rows.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    let numbers_rows =
        |rest: &str| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '"').starts_with([',', ';', '\t']);
    line.strip_prefix('#').is_some_and(|rest| !numbers_rows(rest))
        || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

/// The one that sets the most names and scores apart, or else is in the most lines.
fn delimiter(rules: &Rules, text: &str) -> u8 {
    let merit = |&delimiter: &u8| {
        let delimiter = char::from(delimiter);
        let lines = text.lines().take(1000).filter(|line| line.contains(delimiter) && !is_comment(line));
        let cells =
            lines.clone().flat_map(|line| line.split(delimiter).take(100)).map(|cell| cell.trim_matches([' ', '"']));
        (cells.filter(|cell| read_score(cell).is_some() || rules.known_box(cell).is_some()).count(), lines.count())
    };
    [b'|', b'\t', b';', b','].into_iter().max_by_key(merit).unwrap_or(b',')
}
