//! The cells of one tab of a workbook, and the limits on the size of a sheet. A text file is a single tab.
//!
//! The readers of each format fill a [`Tab`] with [`Tab::push`]. It stores only the cells that are not empty, so a cell
//! far from the others costs no more than any other.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::notation::sheet::cell_text::clipped;
use crate::text::{Limit, Result, refuse};

const MOST_CELLS: u64 = 1_000_000;
const MOST_CARDS: usize = 250_000;

#[derive(Default)]
pub(crate) struct Tab {
    pub name: String,
    /// Whether the tab is a text whose cells are separated by tab characters.
    pub is_tab_delimited: bool,
    /// What was not read because it is hidden.
    pub hidden: Hidden,
    /// The texts of all the cells, joined without a separator.
    text: String,
    stored_cells: Vec<StoredCell>,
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

/// A cell that is not empty. Its text is the part of [`Tab::text`] from the previous cell's `end` to its own.
struct StoredCell {
    row: u32,
    column: u32,
    end: u32,
    is_whole_line: bool,
}

pub(crate) struct Cell<'a> {
    /// Rows count from 1, as messages show them, and columns from 0.
    pub row: u32,
    pub column: u32,
    pub text: &'a str,
    /// Whether the cell is a line of text with no delimiter.
    pub is_whole_line: bool,
}

pub(crate) fn check_cells(cells: u64) -> Result<()> {
    if cells > MOST_CELLS {
        refuse!(
            Limit,
            "too large: the limit for a score sheet is a million cells, empty ones among them; split it, or clear any stray cell far from the rest"
        );
    }
    Ok(())
}

pub(crate) fn check_cards(cards: usize) -> Result<()> {
    if cards > MOST_CARDS {
        refuse!(Limit, "too large: the limit for a score sheet is 250,000 cards or totals; split it");
    }
    Ok(())
}

impl Hidden {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { tabs: self.tabs + other.tabs, rows: self.rows + other.rows, columns: self.columns + other.columns }
    }

    /// Returns each count that is not 0, with the noun for what it counts.
    pub(crate) fn counts(self) -> impl Iterator<Item = (usize, &'static str)> {
        let all = [(self.tabs, "hidden tab"), (self.rows, "hidden row"), (self.columns, "hidden column")];
        all.into_iter().filter(|&(number, _)| number > 0)
    }
}

impl Tab {
    pub fn named(name: &str) -> Self {
        Self { name: clipped(name).to_owned(), ..Self::default() }
    }

    /// Adds a cell, unless it is blank.
    pub fn push(&mut self, cell: Cell) -> Result<()> {
        let Cell { row, column, text, is_whole_line } = cell;
        if text.trim().is_empty() {
            return Ok(());
        }
        check_cells(self.cell_count() + 1)?;
        Limit::SHEET.check(self.text.len() + text.len())?;
        self.text += text.trim();
        self.stored_cells.push(StoredCell { row, column, end: self.text.len() as u32, is_whole_line });
        Ok(())
    }

    /// Marks rows as skipped, and merges them with any adjacent run of skipped rows.
    pub fn skip_rows(&mut self, rows: Range<u32>) {
        if rows.is_empty() {
            return;
        }
        let end = self.skipped.remove(&rows.end).unwrap_or(rows.end);
        match self.skipped.range_mut(..=rows.start).next_back() {
            Some((_, earlier_end)) if *earlier_end >= rows.start => *earlier_end = end.max(*earlier_end),
            _ => {
                self.skipped.insert(rows.start, end);
            }
        }
    }

    /// Returns the number of the next row that is not skipped. That row may be empty.
    pub fn row_after(&self, row: u32) -> u32 {
        let next = row.saturating_add(1);
        self.skipped.get(&next).copied().unwrap_or(next)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let mut start = 0;
        self.stored_cells.iter().map(move |&StoredCell { row, column, end, is_whole_line }| {
            let text = &self.text[start..end as usize];
            start = end as usize;
            Cell { row, column, text, is_whole_line }
        })
    }

    pub fn cell_count(&self) -> u64 {
        self.stored_cells.len() as u64
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }
}
