//! A tab as rows and columns, with the boxes down the side whichever way it was kept.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::names::{Names, is_caption_like, may_be_score, typed_entries};
use super::tab::{Cell, Tab, check_cells};
use crate::rules::Boxes;
use crate::text::Result;

pub(super) struct Grid<'a> {
    pub tab: &'a Tab,
    /// Those that are not empty. All are equally long.
    pub rows: Vec<Row<'a>>,
    /// The number of each column on the tab. One empty column stands for a run of them.
    columns: Vec<u32>,
    /// Whether the tab has the boxes across the top.
    pub is_turned: bool,
}

pub(super) struct Row<'a> {
    pub number: u32,
    pub cells: Vec<&'a str>,
    pub is_whole_line: bool,
}

impl<'a> Row<'a> {
    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }
}

impl<'a> Grid<'a> {
    pub fn new(names: &Names<'a>, tab: &'a Tab) -> Result<Self> {
        let mut grid = Self::of(tab, false)?;
        grid.spell_out_entries(names)?;
        let mut across = 0;
        let mut down = FxHashMap::<_, Boxes>::default();
        let mut has_scored_name = false;
        for row in &grid.rows {
            let boxes = row.cells.iter().enumerate().filter_map(|(column, cell)| Some((column, names.box_in(cell)?)));
            boxes.clone().for_each(|(column, id)| down.entry(column).or_default().add(id));
            let is_header = !row.filled().any(may_be_score);
            has_scored_name |= !is_header && boxes.clone().next().is_some();
            across = across.max(boxes.filter(|_| is_header).map(|(_, id)| id).collect::<Boxes>().len());
        }
        let most_down = down.values().map(|boxes| boxes.len()).max().unwrap_or(0);
        // One box by itself runs both ways.
        let has_score_below = || down.keys().any(|&column| grid.rows.iter().any(|row| may_be_score(row.cells[column])));
        let is_across = most_down < across || (most_down == 1 && !has_scored_name && has_score_below());
        if is_across { Self::of(tab, true) } else { Ok(grid) }
    }

    pub fn of(tab: &'a Tab, is_turned: bool) -> Result<Self> {
        let place = |cell: &Cell| if is_turned { (cell.column, cell.row) } else { (cell.row, cell.column) };
        let (rows, used): (BTreeSet<u32>, BTreeSet<u32>) = tab.cells().map(|cell| place(&cell)).unzip();
        check_cells(rows.len() as u64 * used.len() as u64)?;
        let next = |column: u32| if is_turned { tab.row_after(column) } else { column.saturating_add(1) };
        let columns: BTreeSet<u32> = used.iter().flat_map(|&column| [column, next(column)]).collect();
        let columns: Vec<u32> = columns.into_iter().collect();
        let empty = |number| (number, Row { number, cells: vec![""; columns.len()], is_whole_line: false });
        let mut rows: BTreeMap<_, _> = rows.into_iter().map(empty).collect();
        for cell in tab.cells() {
            let (number, column) = place(&cell);
            if let (Some(row), Ok(column)) = (rows.get_mut(&number), columns.binary_search(&column)) {
                row.cells[column] = cell.text;
                row.is_whole_line = cell.is_whole_line && !is_turned;
            }
        }
        Ok(Self { tab, rows: rows.into_values().collect(), columns, is_turned })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The line of the file that a cell is on.
    pub fn line(&self, row: &Row, column: usize) -> usize {
        (if self.is_turned { self.columns[column] } else { row.number }) as usize
    }

    /// Whether an empty row stands between two rows.
    pub fn has_gap(&self, upper: &Row, lower: &Row) -> bool {
        lower.number > if self.is_turned { upper.number.saturating_add(1) } else { self.tab.row_after(upper.number) }
    }

    /// What to call a column that has no heading.
    pub fn column_name(&self, column: usize) -> String {
        if self.is_turned {
            format!("line {}", self.columns[column])
        } else {
            format!("column {}", self.columns[column] + 1)
        }
    }

    /// Makes a row of each entry in a line such as `ones=3 fh=25` or `Aces 3`. Beside a column of scores, `Aces = 1`
    /// is a name with the caption that a pad gives it.
    fn spell_out_entries(&mut self, names: &Names<'a>) -> Result<()> {
        let rules = names.rules;
        let entries = |row: &Row<'a>| row.filled().map(|cell| typed_entries(rules, cell)).collect::<Option<Vec<_>>>();
        let typed: Vec<Option<Vec<_>>> = self.rows.iter().map(|row| entries(row).map(|all| all.concat())).collect();
        let wide =
            || self.rows.iter().zip(&typed).filter(|(row, typed)| typed.is_none() && row.filled().nth(1).is_some());
        let has_captions =
            wide().any(|(row, _)| row.filled().next().is_some_and(|it| typed_entries(rules, it).is_some()));
        let may_have_captions = wide().next().is_some() && typed.iter().flatten().all(|it| is_caption_like(rules, it));
        for (row, typed) in std::mem::take(&mut self.rows).into_iter().zip(typed) {
            let is_pad = has_captions || (may_have_captions && !row.is_whole_line);
            let Some(entries) = typed.filter(|entries| !(is_pad && is_caption_like(rules, entries))) else {
                self.rows.push(Row { is_whole_line: row.is_whole_line && !has_captions, ..row });
                continue;
            };
            let first = row.cells.iter().take_while(|cell| cell.is_empty()).count();
            for entry in entries {
                check_cells((self.rows.len() * self.width()) as u64 / 2)?;
                let mut cells = vec![""; self.width()];
                cells[first] = entry.name;
                if let Some(next) = cells.get_mut(first + 1) {
                    *next = entry.score;
                }
                self.rows.push(Row { number: row.number, cells, is_whole_line: false });
            }
        }
        Ok(())
    }
}
