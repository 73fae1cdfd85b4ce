//! The cells of one tab of a workbook. A text file is a single tab.

use std::collections::BTreeMap;
use std::ops::Range;

use super::names::clipped;
use super::{text_grid, workbook};
use crate::rules::Rules;
use crate::text::{Limit, Result, decode, refuse};

const MOST_CELLS: u64 = 1_000_000;
const MOST_CARDS: usize = 250_000;

/// What a file holds.
pub(crate) enum Content<'a> {
    Text(String),
    Workbook(&'a [u8]),
}

#[derive(Default)]
pub(super) struct Tab {
    pub name: String,
    /// Whether the tab is a text whose cells are parted by tab characters.
    pub is_tab_delimited: bool,
    /// What was not read because it is hidden.
    pub hidden: Hidden,
    text: String,
    spots: Vec<Spot>,
    /// The rows that count neither as cells nor as an empty row, such as comments and hidden rows. Each run of them is
    /// stored as its first row and the row after its last.
    skipped: BTreeMap<u32, u32>,
}

/// How many hidden tabs there are, and how many hidden rows and columns that are not empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hidden {
    pub(crate) tabs: usize,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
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

pub(super) fn check_cards(cards: usize) -> Result<()> {
    if cards > MOST_CARDS {
        refuse!(Limit, "too large: the limit for a score sheet is 250,000 cards or totals; split it");
    }
    Ok(())
}

impl<'a> Content<'a> {
    pub(crate) fn of(bytes: &'a [u8]) -> Result<Self> {
        if workbook::is_meant(bytes) { Ok(Self::Workbook(bytes)) } else { decode(bytes).map(Self::Text) }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn tabs(&self, rules: &Rules) -> Result<Vec<Tab>> {
        match self {
            Self::Text(text) => Ok(vec![text_grid::read(rules, text)?]),
            Self::Workbook(bytes) => workbook::tabs(bytes),
        }
    }
}

impl Hidden {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { tabs: self.tabs + other.tabs, rows: self.rows + other.rows, columns: self.columns + other.columns }
    }

    /// Each count that is not 0, with what it counts.
    pub(crate) fn counts(self) -> impl Iterator<Item = (usize, &'static str)> {
        let all = [(self.tabs, "hidden tab"), (self.rows, "hidden row"), (self.columns, "hidden column")];
        all.into_iter().filter(|&(number, _)| number > 0)
    }
}

impl Tab {
    pub fn named(name: &str) -> Self {
        Self { name: clipped(name).to_owned(), ..Self::default() }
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

    pub fn skip_rows(&mut self, rows: Range<u32>) {
        if rows.is_empty() {
            return;
        }
        let end = self.skipped.remove(&rows.end).unwrap_or(rows.end);
        match self.skipped.range_mut(..=rows.start).next_back() {
            Some((_, earlier_end)) if *earlier_end >= rows.start => *earlier_end = end.max(*earlier_end),
            _ => drop(self.skipped.insert(rows.start, end)),
        }
    }

    /// The next row that a reader of the sheet sees, empty or not.
    pub fn row_after(&self, row: u32) -> u32 {
        let next = row.saturating_add(1);
        self.skipped.get(&next).copied().unwrap_or(next)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.spots.iter().scan(0, |start, &Spot { row, column, end, is_whole_line }| {
            let text = &self.text[std::mem::replace(start, end) as usize..end as usize];
            Some(Cell { row, column, text, is_whole_line })
        })
    }

    pub fn cell_count(&self) -> u64 {
        self.spots.len() as u64
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }
}
