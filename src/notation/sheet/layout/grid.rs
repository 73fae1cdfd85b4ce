//! A tab as a rectangle of cells, with the boxes down the side.
//!
//! [`Grid::new`] transposes a tab that has the boxes across the top, so later steps handle one orientation. In those
//! steps, "row" and "column" mean those of the grid, and "line" means a line or row of the file.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::notation::paper::WrittenRow;
use crate::notation::sheet::cell_text::{is_caption_like, may_be_score, typed_entries};
use crate::notation::sheet::file::{Cell, Tab, check_cells};
use crate::notation::sheet::vocabulary::Vocabulary;
use crate::rules::{Boxes, Rules};
use crate::text::Result;

pub(crate) struct Grid<'a> {
    pub tab: &'a Tab,
    /// The rows that are not empty. All have the same length.
    pub rows: Vec<GridRow<'a>>,
    /// The number of each column on the tab. One empty column stands for a run of them.
    columns: Vec<u32>,
    /// Whether the tab has the boxes across the top.
    pub is_transposed: bool,
}

pub(crate) struct GridRow<'a> {
    /// The number of the row on the tab, or of the column if the grid is transposed.
    pub number: u32,
    pub cells: Vec<&'a str>,
    /// Whether the row is a line of text with no delimiter.
    pub is_whole_line: bool,
}

impl<'a> GridRow<'a> {
    fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    /// Returns the entries in the row, if every cell that is not empty holds typed entries.
    fn entries(&self, rules: &Rules) -> Option<Vec<WrittenRow<'a>>> {
        let mut entries = Vec::new();
        for cell in self.filled() {
            entries.extend(typed_entries(rules, cell)?);
        }
        Some(entries)
    }
}

impl<'a> Grid<'a> {
    /// Arranges a tab with the boxes down the side.
    pub fn new(vocabulary: &Vocabulary<'a>, tab: &'a Tab) -> Result<Self> {
        let mut grid = Self::with_orientation(tab, false)?;
        grid.expand_entries(vocabulary.rules)?;
        if grid.has_boxes_across(vocabulary) { Self::with_orientation(tab, true) } else { Ok(grid) }
    }

    /// Whether a row without scores names more boxes than any column does.
    fn has_boxes_across(&self, vocabulary: &Vocabulary<'a>) -> bool {
        let mut most_across = 0;
        let mut boxes_by_column = FxHashMap::<usize, Boxes>::default();
        let mut has_score_beside_name = false;
        for row in &self.rows {
            let mut boxes = Boxes::default();
            for (column, cell) in row.cells.iter().enumerate() {
                if let Some(id) = vocabulary.box_in(cell) {
                    boxes.add(id);
                    boxes_by_column.entry(column).or_default().add(id);
                }
            }
            if row.filled().any(may_be_score) {
                has_score_beside_name |= !boxes.is_empty();
            } else {
                most_across = most_across.max(boxes.len());
            }
        }
        let most_down = boxes_by_column.values().map(|boxes| boxes.len()).max().unwrap_or(0);
        // A single box fits both orientations, so the position of its score decides.
        let has_score_below =
            || boxes_by_column.keys().any(|&column| self.rows.iter().any(|row| may_be_score(row.cells[column])));
        most_down < most_across || (most_down == 1 && !has_score_beside_name && has_score_below())
    }

    pub fn with_orientation(tab: &'a Tab, is_transposed: bool) -> Result<Self> {
        let position = |cell: &Cell| if is_transposed { (cell.column, cell.row) } else { (cell.row, cell.column) };
        let (rows, used_columns): (BTreeSet<u32>, BTreeSet<u32>) = tab.cells().map(|cell| position(&cell)).unzip();
        check_cells(rows.len() as u64 * used_columns.len() as u64)?;
        let next = |column: u32| if is_transposed { tab.row_after(column) } else { column.saturating_add(1) };
        let columns: BTreeSet<u32> = used_columns.iter().flat_map(|&column| [column, next(column)]).collect();
        let columns: Vec<u32> = columns.into_iter().collect();
        let empty_row = |number| (number, GridRow { number, cells: vec![""; columns.len()], is_whole_line: false });
        let mut rows: BTreeMap<_, _> = rows.into_iter().map(empty_row).collect();
        for cell in tab.cells() {
            let (number, column) = position(&cell);
            if let (Some(row), Ok(column)) = (rows.get_mut(&number), columns.binary_search(&column)) {
                row.cells[column] = cell.text;
                row.is_whole_line = cell.is_whole_line && !is_transposed;
            }
        }
        Ok(Self { tab, rows: rows.into_values().collect(), columns, is_transposed })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Returns the cells of a column that are not empty.
    pub fn filled_in(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.cells[column]).filter(|cell| !cell.is_empty())
    }

    /// Returns the line of the file that a cell is on.
    pub fn line_number(&self, row: &GridRow, column: usize) -> usize {
        (if self.is_transposed { self.columns[column] } else { row.number }) as usize
    }

    /// Whether there is an empty row between two rows.
    pub fn has_gap(&self, upper: &GridRow, lower: &GridRow) -> bool {
        lower.number
            > if self.is_transposed { upper.number.saturating_add(1) } else { self.tab.row_after(upper.number) }
    }

    /// Returns what a message calls a column that has no heading.
    pub fn column_name(&self, column: usize) -> String {
        if self.is_transposed {
            format!("line {}", self.columns[column])
        } else {
            format!("column {}", self.columns[column] + 1)
        }
    }

    /// Replaces each row of typed entries, such as `ones=3 fh=25` or `Aces 3`, by one row for each entry.
    ///
    /// A printed card has captions that look like entries, such as `Aces = 1`. They stay as they are if the grid has a
    /// column of scores beside them.
    fn expand_entries(&mut self, rules: &Rules) -> Result<()> {
        let entries_by_row: Vec<Option<Vec<WrittenRow>>> = self.rows.iter().map(|row| row.entries(rules)).collect();
        // These rows have several cells, and not all of the cells are entries.
        let table_rows: Vec<&GridRow> = self
            .rows
            .iter()
            .zip(&entries_by_row)
            .filter(|(row, entries)| entries.is_none() && row.filled().nth(1).is_some())
            .map(|(row, _)| row)
            .collect();
        let has_captions =
            table_rows.iter().filter_map(|row| row.filled().next()).any(|first| typed_entries(rules, first).is_some());
        let may_have_captions =
            !table_rows.is_empty() && entries_by_row.iter().flatten().all(|entries| is_caption_like(rules, entries));

        for (row, entries) in std::mem::take(&mut self.rows).into_iter().zip(entries_by_row) {
            let may_be_caption = has_captions || (may_have_captions && !row.is_whole_line);
            match entries {
                Some(entries) if !(may_be_caption && is_caption_like(rules, &entries)) => {
                    self.push_entries(&row, &entries)?
                }
                _ => self.rows.push(GridRow { is_whole_line: row.is_whole_line && !has_captions, ..row }),
            }
        }
        Ok(())
    }

    /// Adds a row with a name and a score for each entry, starting in the column where `source` starts.
    fn push_entries(&mut self, source: &GridRow, entries: &[WrittenRow<'a>]) -> Result<()> {
        let first = source.cells.iter().take_while(|cell| cell.is_empty()).count();
        for entry in entries {
            check_cells((self.rows.len() * self.width()) as u64 / 2)?;
            let mut cells = vec![""; self.width()];
            cells[first] = entry.name;
            if let Some(next) = cells.get_mut(first + 1) {
                *next = entry.score;
            }
            self.rows.push(GridRow { number: source.number, cells, is_whole_line: false });
        }
        Ok(())
    }
}
