//! The rows and cells of a spreadsheet's file, and which of its columns count.

use super::paper::{Label, read_score};
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Result, fold};

/// The most lines that a quoted cell may run over.
const MOST_LINES: usize = 16;

pub(super) struct SheetRow {
    pub number: usize,
    pub text: String,
    pub cells: Vec<String>,
}

/// What a header row has said about the columns.
#[derive(Default)]
pub(super) struct Columns {
    /// The one that is headed "Score".
    score: Option<usize>,
    /// Those that are headed as telling about the boxes.
    remarks: Vec<usize>,
}

pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    line.starts_with('#') || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

/// A row at a time, since a file may also hold lines of entries, in which quotes and delimiters mean other things.
pub(super) fn rows<'a>(rules: &Rules, text: &'a str) -> impl Iterator<Item = Result<SheetRow>> + use<'a> {
    let delimiter = delimiter(rules, text);
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !is_remark(line));
    let is_open = move |row: &str| {
        row.matches('"').count() % 2 == 1 && row.split(char::from(delimiter)).any(|cell| cell.starts_with('"'))
    };
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let (mut text, mut more) = (first.to_owned(), lines.by_ref().take(MOST_LINES));
        while is_open(&text) {
            let Some((_, line)) = more.next() else {
                return Some(Err(Error::new(ErrorKind::Card, "a quote is opened and never closed").on_line(number)));
            };
            text.extend([" ", line]);
        }
        Some(Ok(SheetRow { number, cells: split(&text, delimiter), text }))
    })
}

fn split(row: &str, delimiter: u8) -> Vec<String> {
    // A space before the opening quote hides it from the reader.
    let tidy = |cell: &str| cell.trim().trim_matches('"').trim().to_owned();
    // A reader is slow to set up, and only quotes need one.
    if !row.contains('"') {
        return row.split(char::from(delimiter)).map(tidy).collect();
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(row.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default().iter().map(tidy).collect()
}

/// The delimiter that puts a box's name in a cell of its own in the most rows.
fn delimiter(rules: &Rules, text: &str) -> u8 {
    let rows_split_by = |&delimiter: &u8| {
        let delimiter = char::from(delimiter);
        let names_a_box = |line: &&str| line.split(delimiter).any(|cell| rules.known_box(cell).is_some());
        text.lines().filter(|line| line.contains(delimiter)).filter(names_a_box).count()
    };
    [b'|', b'\t', b';', b','].into_iter().max_by_key(rows_split_by).unwrap_or(b',')
}

impl Columns {
    /// Takes in a row above the boxes. Returns whether it is a header that says something.
    pub fn learn(&mut self, rules: &Rules, cells: &[String]) -> bool {
        let headed = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..cells.len()).filter(|&column| is_wanted(&fold(&cells[column]))).collect()
        };
        let starts = ["how", "descr", "max", "possible", "pays", "note", "comment"];
        let scores = headed(&|heading| ["score", "myscore", "scored"].contains(&heading));
        let remarks = headed(&|heading| starts.iter().any(|start| heading.starts_with(start)));
        let headings = cells.iter().filter(|cell| !cell.is_empty());
        if headings.clone().any(|cell| read_score(cell).is_some() || rules.known_box(cell).is_some()) {
            return false;
        }
        match (&scores[..], headings.count()) {
            (&[score], 2..) => self.score = Some(score),
            // With one column beside the names, that is the score, whatever it is called.
            (_, 3..) if !remarks.is_empty() => self.remarks = remarks,
            _ => return false,
        }
        true
    }

    /// The cells of a row that are not empty and may count, with their columns. A headed score comes after its name.
    pub fn filled<'a>(&self, rules: &Rules, cells: &'a [String]) -> Vec<(usize, &'a str)> {
        let all = cells.iter().map(String::as_str).enumerate();
        let (score, others): (Vec<_>, Vec<_>) = all
            .filter(|(column, cell)| !cell.is_empty() && !self.remarks.contains(column))
            .partition(|&(column, _)| Some(column) == self.score);
        // A row that ends before the column of the scores is not laid out as the header says.
        if self.score.is_none_or(|column| column >= cells.len()) {
            return others;
        }
        let name = others.iter().find(|(_, cell)| Label::read(rules, cell).is_some()).or(others.first());
        name.copied().into_iter().chain(score).collect()
    }
}
