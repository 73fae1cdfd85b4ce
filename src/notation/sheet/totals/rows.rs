//! Reads the rows of each table of totals.
//!
//! A total has no boxes to check it against, so [`read`] is stricter than the reader of cards about a row that may not
//! be a game. It also recognises a row without a label that holds the sums or the means of the rows above.

use rustc_hash::FxHashSet;

use super::columns::{ColumnMeaning, TotalColumns};
use super::{points_in, tables};
use crate::game::card_checks::possible_totals;
use crate::notation::sheet::Ignored;
use crate::notation::sheet::cell_text::{check_has_value, is_distinctive};
use crate::notation::sheet::file::check_cards;
use crate::notation::sheet::labels::{
    BlockId, LabelCell, LabelMeaning, LabelSource, Role, Scope, is_summary, is_summary_row,
};
use crate::notation::sheet::layout::{Grid, Header, Region, RegionRow};
use crate::notation::sheet::vocabulary::Vocabulary;
use crate::rules::Term;
use crate::text::{Error, ErrorKind, Result, quote, refuse};

/// One cell of a column of totals.
pub(super) struct TotalCell<'a> {
    pub source: LabelSource<'a>,
    /// The final score, or why the cell is not one.
    pub points: Result<u32>,
    /// Whether the cell's row sums up the games.
    pub is_summary: bool,
    pub line: usize,
}

/// Returns the totals of one transposed grid, row by row. `tab` is the index of its tab in the file.
pub(super) fn read<'a>(
    vocabulary: &Vocabulary<'a>,
    grid: &'a Grid<'a>,
    tab: usize,
    ignored: &mut Vec<Ignored>,
) -> Result<Vec<TotalCell<'a>>> {
    let mut totals = Vec::new();
    for region in tables::find(vocabulary, grid) {
        let Some(columns) = TotalColumns::find(vocabulary, &region)? else { continue };
        let holds_labels =
            |column: &&RegionRow| columns.totals.binary_search_by_key(&column.number(), RegionRow::number).is_err();
        let label_columns: Vec<RegionRow> = region.rows.iter().filter(holds_labels).copied().collect();
        let header = Header::read(vocabulary, &region, &label_columns);
        let table = TotalsTable { vocabulary, region: &region, header: &header, columns: &columns };
        if table.has_identifiable_rows() {
            ignored.extend(header.ignored.iter().map(|name| Ignored::without_note(quote(name))));
            table.read(tab, &mut totals)?;
        }
    }
    Ok(totals)
}

/// Whether a cell says that the player missed the game.
fn is_away(cell: &str) -> bool {
    cell.is_empty() || points_in(cell) == Some(0) || Term::of(cell) == Some(Term::Away)
}

struct TotalsTable<'t, 'a> {
    vocabulary: &'t Vocabulary<'a>,
    region: &'t Region<'a>,
    /// The titles of the table, and the labels of each row.
    header: &'t Header<'a>,
    columns: &'t TotalColumns<'a>,
}

impl<'a> TotalsTable<'_, 'a> {
    fn rows(&self) -> std::ops::Range<usize> {
        self.region.value_columns()
    }

    fn labels(&self) -> impl Iterator<Item = &LabelCell<'a>> {
        self.rows().flat_map(|row| &self.header.over(row).labels)
    }

    /// Whether the rows have a player, a date or a game, or else no words before their totals. Any other list of words
    /// and numbers could be something else, such as a card in an unknown language.
    fn has_identifiable_rows(&self) -> bool {
        let is_unexplained = |cell: &LabelCell| match cell.role {
            _ if is_summary(cell.text, cell.role) || !is_distinctive(cell.text) => false,
            Role::Unheaded => {
                self.columns.meaning != ColumnMeaning::Games && LabelMeaning::of(cell.text).name.is_some()
            }
            Role::Ignored => self.region.rows[0].name == cell.heading && cell.text.contains(char::is_alphabetic),
            Role::Player | Role::Date | Role::Game => false,
        };
        let lists_boxes =
            self.labels().any(|cell| cell.role == Role::Unheaded && self.vocabulary.box_in(cell.text).is_some());
        let has_roles = self.labels().any(|cell| matches!(cell.role, Role::Player | Role::Date | Role::Game));
        !lists_boxes && (has_roles || !self.labels().any(is_unexplained))
    }

    fn names_game(&self, cell: &LabelCell) -> bool {
        cell.role.is_date_or_game() || (cell.role == Role::Unheaded && self.columns.meaning == ColumnMeaning::Players)
    }

    fn read(&self, tab: usize, totals: &mut Vec<TotalCell<'a>>) -> Result<()> {
        let tab_name = &self.region.grid.tab.name;
        let titles = [&[LabelCell::title(tab_name, 0)], &self.header.titles[..]].concat();
        let has_digit = |cell: &LabelCell| cell.text.contains(char::is_numeric);
        let numbered_headings: FxHashSet<&str> =
            self.labels().filter(|cell| self.names_game(cell) && has_digit(cell)).map(|cell| cell.heading).collect();
        let mut sums = vec![ColumnSum::default(); self.columns.totals.len()];
        for row in self.rows() {
            let header = self.header.over(row);
            let filled = || self.columns.totals.iter().enumerate().filter(|(_, column)| !is_away(column.cell(row)));
            let own_labels =
                || header.labels.iter().filter(|cell| cell.scope == Scope::Own && cell.role != Role::Ignored);
            // This finds words in a column where other rows have a date or a number.
            let odd_label = own_labels()
                .find(|cell| self.names_game(cell) && !has_digit(cell) && numbered_headings.contains(cell.heading));
            let is_summary = is_summary_row(&[&titles[..], &header.labels].concat())
                || odd_label.is_some_and(|cell| !is_distinctive(cell.text))
                || (own_labels().next().is_none()
                    && are_sums_or_means(filled().map(|(index, column)| (sums[index], column.cell(row)))));
            if let Some(cell) = odd_label
                && !is_summary
                && filled().next().is_some()
            {
                let advice = "give the row its own, or label it Total if it is not a game";
                let cause = format!("{} is not a date or a number, as the other rows have; {advice}", quote(cell.text));
                return Err(Error::new(ErrorKind::Card, cause).on_line(cell.line));
            }

            let block = BlockId {
                first_column: self.region.columns.start,
                gaps_before: header.gaps_before,
                number: if self.columns.has_game_in_each_row() { row } else { 0 },
            };
            for (index, column) in filled() {
                let line = self.region.grid.line_number(column.grid_row, row);
                let points = self.points(column.cell(row)).map_err(|error| error.on_line(line));
                if !is_summary && let Ok(points) = points {
                    sums[index].add(points);
                }
                let source = LabelSource { cells: self.labels_of(row, column), tab, tab_name, block };
                check_cards(totals.len() + 1)?;
                totals.push(TotalCell { source, points, is_summary, line });
            }
        }
        Ok(())
    }

    /// Returns the labels of one total: the titles, the labels of its row, and the heading of its column.
    fn labels_of(&self, row: usize, column: &RegionRow<'a>) -> Vec<LabelCell<'a>> {
        // A row with several players has a column of names before each column of totals.
        let own_players = if self.columns.has_game_in_each_row() { self.columns.player_before(column) } else { None };
        let applies = |cell: &&LabelCell| {
            cell.role != Role::Player
                || own_players.is_none_or(|players| players.name.as_ptr() == cell.heading.as_ptr())
        };
        let mut labels = self.header.titles.clone();
        labels.extend(self.header.over(row).labels.iter().filter(applies));
        if self.columns.meaning != ColumnMeaning::Scores {
            labels.push(LabelCell::new(column.name, "", Role::Unheaded, Scope::Own, self.region.line_number(column)));
        }
        labels
    }

    fn points(&self, cell: &str) -> Result<u32> {
        check_has_value(cell)?;
        let possible = possible_totals(self.vocabulary.rules);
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
struct ColumnSum {
    points: f64,
    games: f64,
}

impl ColumnSum {
    fn add(&mut self, points: u32) {
        self.points += f64::from(points);
        self.games += 1.0;
    }
}

/// Whether every cell is the sum of its column so far, or every cell is the mean. A single whole number does not count
/// as a mean, because it may be one by chance.
fn are_sums_or_means<'a>(cells: impl Iterator<Item = (ColumnSum, &'a str)>) -> bool {
    let mut numbers = Vec::new();
    for (sum, cell) in cells {
        let Ok(number) = cell.replace(',', ".").parse::<f64>() else { return false };
        numbers.push((sum, number));
    }
    let are_sums = numbers.iter().all(|(sum, number)| *number == sum.points);
    let are_means = numbers.iter().all(|(sum, number)| (number - sum.points / sum.games).abs() <= 0.5);
    let is_beyond_chance = numbers.len() > 1 || numbers.iter().any(|(_, number)| number.fract() != 0.0);
    numbers.iter().any(|(sum, _)| sum.games > 1.0) && (are_sums || (are_means && is_beyond_chance))
}
