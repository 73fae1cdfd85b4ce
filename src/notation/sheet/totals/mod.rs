//! A sheet with totals alone: a column for each player or game, or a row for each total.
//!
//! The grid is turned, as for cards that are rows, so the labels of each row are read in the same way. A total has no
//! boxes to check it against, so a row that may not be a game gets more scrutiny here than a card does.

mod columns;
mod tables;

use rustc_hash::FxHashSet;

use super::Ignored;
use super::grid::Grid;
use super::headings::{Heading, LabelCell, Place};
use super::identity::is_summary_row;
use super::labels::CardCells;
use super::names::{Names, check_has_value, is_telling, without_unit};
use super::roles::{Meaning, Role, is_summary};
use super::strips::{Line, Strip};
use super::tab::check_cards;
use crate::game::claims::possible_totals;
use crate::notation::paper::read_score;
use crate::rules::Term;
use crate::text::{Error, ErrorKind, Result, quote, refuse};
use columns::{Layout, TotalColumns};

/// One final score, or why its cell is not one.
pub(super) struct Total<'a> {
    pub card: CardCells<'a>,
    pub points: Result<u32>,
    /// Whether its row sums up the games.
    pub is_summary: bool,
    pub line: usize,
}

/// The totals of one turned grid, row by row. `tab` is its place among the file's tabs.
pub(super) fn read<'a>(
    names: &Names<'a>,
    grid: &'a Grid<'a>,
    tab: usize,
    ignored: &mut Vec<Ignored>,
) -> Result<Vec<Total<'a>>> {
    let mut totals = Vec::new();
    for table in tables::find(names, grid) {
        let Some(columns) = TotalColumns::find(names, &table)? else { continue };
        let is_label =
            |line: &&Line| columns.totals.binary_search_by_key(&line.row.number, |it| it.row.number).is_err();
        let label_lines: Vec<Line> = table.lines.iter().filter(is_label).copied().collect();
        let heading = Heading::read(names, &table, &label_lines);
        let table = Table { names, strip: &table, heading: &heading, columns: &columns };
        if table.says_what_rows_are() {
            ignored.extend(heading.ignored.iter().map(|name| Ignored::quietly(quote(name))));
            table.read(tab, &mut totals)?;
        }
    }
    Ok(totals)
}

fn is_total(names: &Names, cell: &str) -> bool {
    points_in(cell).is_some_and(|points| points > 0 && possible_totals(names.rules).contains(&points))
}

/// A star may mark the winner.
fn points_in(cell: &str) -> Option<u32> {
    read_score(without_unit(cell.trim_matches(['*', ' '])))
}

fn is_away(cell: &str) -> bool {
    cell.is_empty() || points_in(cell) == Some(0) || Term::of(cell) == Some(Term::Away)
}

struct Table<'t, 'a> {
    names: &'t Names<'a>,
    strip: &'t Strip<'a>,
    heading: &'t Heading<'a>,
    columns: &'t TotalColumns<'a>,
}

impl<'a> Table<'_, 'a> {
    fn rows(&self) -> std::ops::Range<usize> {
        self.strip.name_column + 1..self.strip.columns.end
    }

    fn labels(&self) -> impl Iterator<Item = &LabelCell<'a>> {
        self.rows().flat_map(|row| &self.heading.over(row).cells)
    }

    /// A list of words with numbers beside them could be anything, such as a card in an unknown language. So the rows
    /// have to have a player, a date or a game, or else no words before their totals.
    fn says_what_rows_are(&self) -> bool {
        let is_unexplained = |cell: &LabelCell| match cell.role {
            _ if is_summary(cell.text, cell.role) || !is_telling(cell.text) => false,
            Role::Unheaded => self.columns.layout != Layout::Games && Meaning::of(cell.text).name.is_some(),
            Role::Ignored => self.strip.lines[0].name == cell.heading && cell.text.contains(char::is_alphabetic),
            Role::Player | Role::Date | Role::Game => false,
        };
        let lists_boxes =
            self.labels().any(|cell| cell.role == Role::Unheaded && self.names.box_in(cell.text).is_some());
        let has_roles = self.labels().any(|cell| matches!(cell.role, Role::Player | Role::Date | Role::Game));
        !lists_boxes && (has_roles || !self.labels().any(is_unexplained))
    }

    fn read(&self, tab: usize, totals: &mut Vec<Total<'a>>) -> Result<()> {
        let tab_name = &self.strip.grid.tab.name;
        let titles =
            [&[LabelCell::new(tab_name, "", Role::Unheaded, Place::Title, 0)], &self.heading.titles[..]].concat();
        let names_game = |cell: &LabelCell| match cell.role {
            Role::Date | Role::Game => true,
            Role::Unheaded => self.columns.layout == Layout::Players,
            Role::Player | Role::Ignored => false,
        };
        let is_numbered = |cell: &LabelCell| names_game(cell) && cell.text.contains(char::is_numeric);
        let numbered: FxHashSet<&str> =
            self.labels().filter(|cell| is_numbered(cell)).map(|cell| cell.heading).collect();
        let mut sums = vec![Sum::default(); self.columns.totals.len()];
        for row in self.rows() {
            let head = self.heading.over(row);
            let filled =
                || self.columns.totals.iter().enumerate().filter(|(_, column)| !is_away(column.row.cells[row]));
            let mut own =
                head.cells.iter().filter(|cell| cell.place == Place::Own && cell.role != Role::Ignored).peekable();
            let is_unlabelled = own.peek().is_none();
            // Words stand where the other rows have a date or a number.
            let odd = own.find(|cell| names_game(cell) && !is_numbered(cell) && numbered.contains(cell.heading));
            let is_summary = is_summary_row(&[&titles[..], &head.cells].concat())
                || odd.is_some_and(|cell| !is_telling(cell.text))
                || (is_unlabelled && Sum::are_all_met(filled().map(|(place, it)| (sums[place], it.row.cells[row]))));
            if let Some(cell) = odd.filter(|_| !is_summary && filled().next().is_some()) {
                let advice = "give the row its own, or label it Total if it is not a game";
                let cause = format!("{} is not a date or a number, as the other rows have; {advice}", quote(cell.text));
                return Err(Error::new(ErrorKind::Card, cause).on_line(cell.line));
            }
            for (place, column) in filled() {
                let line = self.strip.grid.line(column.row, row);
                let points = self.points(column.row.cells[row]).map_err(|error| error.on_line(line));
                if let (Ok(points), false) = (&points, is_summary) {
                    sums[place].add(*points);
                }
                let block =
                    [self.strip.columns.start, head.breaks, if self.columns.has_game_in_each_row() { row } else { 0 }];
                let card = CardCells { cells: self.labels_of(row, column), tab, tab_name, block };
                check_cards(totals.len() + 1)?;
                totals.push(Total { card, points, is_summary, line });
            }
        }
        Ok(())
    }

    /// The labels of one total: the titles, those of its row, and the heading of its column.
    fn labels_of(&self, row: usize, column: &Line<'a>) -> Vec<LabelCell<'a>> {
        let own_player = self.columns.player_before(column).filter(|_| self.columns.has_game_in_each_row());
        let is_own = |cell: &&LabelCell| {
            cell.role != Role::Player || own_player.is_none_or(|own| own.name.as_ptr() == cell.heading.as_ptr())
        };
        let of_row = self.heading.over(row).cells.iter().filter(is_own);
        let of_column = (self.columns.layout != Layout::Scores)
            .then(|| LabelCell::new(column.name, "", Role::Unheaded, Place::Own, self.strip.line_of(column)));
        self.heading.titles.iter().chain(of_row).copied().chain(of_column).collect()
    }

    fn points(&self, cell: &str) -> Result<u32> {
        check_has_value(cell)?;
        let possible = possible_totals(self.names.rules);
        match points_in(cell) {
            Some(points) if possible.contains(&points) => Ok(points),
            _ => refuse!(
                Card,
                "{} is not a final score, which is a whole number from {} to {}; leave the cell empty for a player who \
                 was away",
                quote(cell),
                possible.start(),
                possible.end()
            ),
        }
    }
}

/// The totals so far in one column.
#[derive(Clone, Copy, Default)]
struct Sum {
    points: f64,
    games: f64,
}

impl Sum {
    fn add(&mut self, points: u32) {
        self.points += f64::from(points);
        self.games += 1.0;
    }

    /// Whether each cell is the sum of its column so far, or each is the mean. One whole number may be a mean by chance.
    fn are_all_met<'a>(cells: impl Iterator<Item = (Self, &'a str)>) -> bool {
        let number = |(sum, cell): (Self, &str)| Some((sum, cell.replace(',', ".").parse::<f64>().ok()?));
        let Some(cells) = cells.map(number).collect::<Option<Vec<_>>>() else { return false };
        let are_sums = cells.iter().all(|(sum, number)| *number == sum.points);
        let are_means = cells.iter().all(|(sum, number)| (number - sum.points / sum.games).abs() <= 0.5);
        let is_telling = cells.len() > 1 || cells.iter().any(|(_, number)| number.fract() != 0.0);
        cells.iter().any(|(sum, _)| sum.games > 1.0) && (are_sums || (are_means && is_telling))
    }
}
