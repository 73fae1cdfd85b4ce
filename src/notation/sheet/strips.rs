//! The columns of names in a grid. Each makes a strip with the columns beside it, and a pad may have two side by side.

use std::ops::Range;

use super::grid::{Grid, Row};
use super::names::{Name, Names, counts_up, is_generic, is_year, may_be_score, without_unit};
use crate::game::claims::Section;
use crate::notation::paper::{Label, read_score};
use crate::rules::{BoxId, Boxes, Term};

pub(super) struct Strip<'a> {
    pub grid: &'a Grid<'a>,
    pub columns: Range<usize>,
    pub name_column: usize,
    /// The rows that are not empty here.
    pub lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub row: &'a Row<'a>,
    pub name: &'a str,
    /// Nothing for a title, a header or a slip.
    pub label: Option<Label>,
}

impl Line<'_> {
    pub fn box_id(&self) -> Option<BoxId> {
        self.label?.box_id()
    }
}

impl<'a> Strip<'a> {
    pub fn all_in(names: &Names<'a>, grid: &'a Grid<'a>) -> Vec<Self> {
        let name_columns = name_columns(names, grid);
        // What stands after a gap and before the next names, and is no score, belongs to those names.
        let start = |pair: &[usize]| {
            let named = || grid.rows.iter().filter(|row| names.box_in(row.cells[pair[0]]).is_some());
            let last_used = (pair[0]..pair[1]).rfind(|&column| named().any(|row| may_be_score(row.cells[column])));
            let is_gap = |&column: &usize| grid.rows.iter().all(|row| row.cells[column].is_empty());
            (last_used.unwrap_or(pair[0] + 1)..pair[1]).find(is_gap).unwrap_or(pair[1])
        };
        let edges: Vec<usize> =
            [0].into_iter().chain(name_columns.windows(2).map(start)).chain([grid.width()]).collect();
        let strip = |(name_column, edges): (usize, &[usize])| Self::new(names, grid, edges[0]..edges[1], name_column);
        name_columns.into_iter().zip(edges.windows(2)).map(strip).collect()
    }

    pub fn new(names: &Names<'a>, grid: &'a Grid<'a>, columns: Range<usize>, name_column: usize) -> Self {
        let rows = || grid.rows.iter().filter(|row| row.cells[columns.clone()].iter().any(|cell| !cell.is_empty()));
        let cells = || rows().map(|row| row.cells[name_column]);
        let plain: Boxes =
            cells().filter_map(|cell| names.read(cell).filter(|it| !it.has_caption)?.label.box_id()).collect();
        let has_faces = cells().filter_map(face).take(6).eq(1..=6);
        let line = |row: &'a Row<'a>| {
            let name = row.cells[name_column];
            // The name of a sum often spans the columns to the left.
            let spanning = || row.cells[columns.start..name_column].iter().copied().rfind(|cell| !cell.is_empty());
            let sum =
                spanning().filter(|it| name.is_empty() && names.read(it).is_some_and(|it| it.label.box_id().is_none()));
            let name = sum.unwrap_or(name);
            let label = match names.read(name) {
                // "House rules" is a title where Full House has a row of its own, and "Aces three" is a slip.
                Some(Name { label: Label::Box(id), has_caption: true })
                    if plain.has(id) || (row.is_whole_line && !name.ends_with(')')) =>
                {
                    None
                }
                Some(name) => Some(name.label),
                None => face(name).filter(|_| has_faces).and_then(|face| names.rules.upper_box(face)).map(Label::Box),
            };
            Line { row, name, label }
        };
        let strip = Self { grid, columns: columns.clone(), name_column, lines: Vec::new() };
        let lines =
            rows().map(line).map(|line| Line { label: line.label.or_else(|| strip.sum(&line)), ..line }).collect();
        Self { lines, ..strip }
    }

    /// The line of the file that a name is on.
    pub fn line_of(&self, line: &Line) -> usize {
        self.grid.line(line.row, self.name_column)
    }

    /// Those that are not empty.
    pub fn cells(&self, line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        line.row.cells[self.columns.clone()].iter().copied().filter(|cell| !cell.is_empty())
    }

    pub fn text_of(&self, line: &Line<'a>) -> String {
        self.cells(line).collect::<Vec<_>>().join(",")
    }

    /// The columns but that of the names.
    pub fn others(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let name_column = self.name_column;
        self.columns.clone().filter(move |&column| column != name_column)
    }

    /// What a line has to the right of its name.
    pub fn values(&self, line: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        line.row.cells[self.name_column + 1..self.columns.end].iter().copied().filter(|cell| !cell.is_empty())
    }

    /// Whether a line has a score to the right of its name, rather than the numbers or the dates of games.
    pub fn has_score(&self, line: &Line<'a>) -> bool {
        let scores = self.values(line).filter(|cell| read_score(without_unit(cell)).is_some() && !is_year(cell));
        scores.clone().next().is_some() && !counts_up(scores)
    }

    /// A row called only "Upper section" or "Score" is a sum, if it has one.
    fn sum(&self, line: &Line<'a>) -> Option<Label> {
        let section = Term::all_in(line.name).into_iter().find_map(|term| match term? {
            Term::Upper => Some(Section::Upper),
            Term::Lower => Some(Section::Lower),
            Term::Score | Term::Points => Some(Section::Any),
            _ => None,
        });
        section.filter(|_| is_generic(line.name) && self.has_score(line)).map(Label::Total)
    }
}

/// Some pads have a digit or a die for each upper box.
fn face(cell: &str) -> Option<u8> {
    let mut symbols = cell.chars().filter(|&symbol| !crate::dice::is_gap(symbol));
    let face = symbols.next().and_then(crate::dice::pips).filter(|face| (1..=6).contains(face))?;
    symbols.next().is_none().then_some(face)
}

/// The column with the most boxes, and any other that is mostly names and has room for scores before the next.
fn name_columns<'a>(names: &Names<'a>, grid: &Grid<'a>) -> Vec<usize> {
    let column = |column: usize| grid.rows.iter().map(move |row| row.cells[column]).filter(|cell| !cell.is_empty());
    let boxes = |place: usize| column(place).filter_map(|cell| names.box_in(cell));
    let counts: Vec<usize> = (0..grid.width()).map(|place| boxes(place).collect::<Boxes>().len()).collect();
    let Some(main) = (0..grid.width()).rev().max_by_key(|&place| counts[place]).filter(|&it| counts[it] > 0) else {
        return Vec::new();
    };
    // "Sum" alone may describe a box, and "Bonus" head a column.
    let is_sum = |row: &Row<'a>, place: usize| {
        let is_exact = names.read(row.cells[place]).is_some_and(|it| it.label != Label::Total(Section::Any));
        is_exact && is_generic(row.cells[place]) && row.cells[place..].iter().any(|cell| may_be_score(cell))
    };
    let is_mostly_names = |place: usize| {
        let rows = grid.rows.iter().skip_while(|row| names.box_in(row.cells[place]).is_none() && !is_sum(row, place));
        let below = rows.map(|row| row.cells[place]).filter(|cell| !cell.is_empty());
        // A player may be called Chance.
        let is_one_player = counts[place] == 1 && boxes(place).nth(1).is_some();
        !is_one_player && 2 * below.clone().filter(|cell| names.read(cell).is_some()).count() > below.count()
    };
    let mut all: Vec<usize> = Vec::new();
    // Where a card is a row, a remark such as "Yahtzee!" does not make that row a header.
    let has_enough = |place: usize| if grid.is_turned { counts[place] > 1 } else { place > main || counts[place] > 0 };
    let is_names = |place: usize| has_enough(place) && place.abs_diff(main) > 1 && is_mostly_names(place);
    for place in (0..grid.width()).filter(|&place| place == main || is_names(place)) {
        if all.last().is_none_or(|last| place > last + 1) {
            all.push(place);
        }
    }
    all
}
