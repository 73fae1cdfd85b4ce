//! Finds the key columns of a sheet with a row for each score, such as `Game,Player,Box,Score`. They say whose card a
//! row is on, and `blocks` groups the rows by their values.
//!
//! A column that is headed as the player or the game is always a key. A date, a round or a number without a heading may
//! instead belong to a single turn, so it is a key only if it changes little within a card.

use rustc_hash::FxHashSet;

use crate::notation::sheet::cell_text::{has_term, is_generic, may_be_score};
use crate::notation::sheet::labels::{LabelCell, Role, Scope};
use crate::notation::sheet::layout::{Header, Region, RegionRow};
use crate::notation::sheet::vocabulary::Vocabulary;
use crate::rules::{Boxes, Term};

#[derive(Default)]
pub(super) struct KeyColumns<'a> {
    pub columns: Vec<usize>,
    /// The latest value in each of the columns. It carries down over empty cells.
    pub current: Vec<LabelCell<'a>>,
}

impl<'a> KeyColumns<'a> {
    /// Finds the key columns. `header` is the one above the region's first box.
    pub fn find(vocabulary: &Vocabulary, region: &Region<'a>, header: &Header<'a>) -> Self {
        if region.grid.is_transposed {
            return Self::default();
        }
        let box_rows: Vec<&RegionRow> = region.rows.iter().filter(|row| row.box_id().is_some()).collect();
        let cells = |column: usize| box_rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty());
        let role_of = |column: usize| {
            let heading = header.over(column).heading;
            vocabulary.role_of(heading).unwrap_or(if heading.is_empty() { Role::Unheaded } else { Role::Ignored })
        };
        let is_words = |cell: &str| cell.contains(char::is_alphabetic) && !may_be_score(cell);
        // "Player 1" over scores is the name of a card.
        let holds_players = |column: usize| {
            role_of(column) == Role::Player && (column < region.name_column || cells(column).any(is_words))
        };
        let has_player = region.other_columns().any(holds_players);
        let score_columns: Vec<usize> =
            region.other_columns().filter(|&column| cells(column).any(may_be_score)).take(2).collect();
        // The only column of scores cannot be a key.
        let has_other_scores =
            |column: usize| column < region.name_column || score_columns.iter().any(|&other| other != column);

        let mut keys = Vec::new();
        let mut possible_keys = Vec::new();
        for column in region.other_columns().filter(|&column| has_other_scores(column)) {
            let heading = header.over(column).heading;
            let is_before = column < region.name_column && !cells(column).all(names_section);
            match role_of(column) {
                Role::Player if holds_players(column) => keys.push(column),
                Role::Game if !has_term(heading, &[Term::Round]) || has_term(heading, &[Term::Game]) => {
                    keys.push(column)
                }
                Role::Game | Role::Date => possible_keys.push(column),
                Role::Unheaded if is_before && cells(column).all(is_words) => keys.push(column),
                Role::Unheaded if is_before => possible_keys.push(column),
                // A column such as "Team" names no player, but it still separates cards.
                Role::Ignored
                    if is_before
                        && !has_player
                        && vocabulary.role_of(heading).is_none()
                        && cells(column).all(is_words) =>
                {
                    keys.push(column)
                }
                _ => {}
            }
        }
        let with_columns = |columns: &[usize]| {
            let cell =
                |&column: &usize| LabelCell::new("", header.over(column).heading, role_of(column), Scope::Own, 0);
            Self { columns: columns.to_vec(), current: columns.iter().map(cell).collect() }
        };
        let first_card = with_columns(&keys).first_card(region);
        keys.extend(possible_keys.into_iter().filter(|&column| is_steady(region, column, &first_card)));
        keys.sort_unstable();
        with_columns(&keys)
    }

    /// Returns the box rows that have the same key as the first, up to a box that repeats.
    fn first_card(mut self, region: &Region<'a>) -> Vec<RegionRow<'a>> {
        let mut first_key = None;
        let mut boxes = Boxes::default();
        let mut card = Vec::new();
        for row in &region.rows {
            let key = self.advance(region, row);
            let Some(id) = row.box_id() else { continue };
            if *first_key.get_or_insert_with(|| key.clone()) != key {
                continue;
            }
            if boxes.has(id) {
                break;
            }
            boxes.add(id);
            card.push(*row);
        }
        card
    }

    /// Updates the current values from the next row, and returns them as the key of that row's card.
    pub fn advance(&mut self, region: &Region<'a>, row: &RegionRow<'a>) -> Vec<String> {
        for (cell, &column) in self.current.iter_mut().zip(&self.columns) {
            let text = row.cell(column);
            // A key column may also hold the name of a total, or its own heading again.
            let is_row_name = std::ptr::eq(text, row.name);
            let is_heading = || row.kind.is_none() && (text == cell.heading || is_generic(text));
            if text.is_empty() || is_row_name || is_heading() {
                cell.scope = Scope::Carried;
            } else {
                *cell = LabelCell::new(text, cell.heading, cell.role, Scope::Own, region.line_number(row));
            }
        }
        self.current.iter().map(|cell| cell.text.to_lowercase()).collect()
    }
}

/// Whether a cell names a section of the card, as "Upper" and "Lower section" do.
fn names_section(cell: &str) -> bool {
    is_generic(cell) && has_term(cell, &[Term::Upper, Term::Lower, Term::Filler])
}

/// Whether a column has few values among the rows of one card. One that counts turns has a new value for each score.
fn is_steady(region: &Region, column: usize, card: &[RegionRow]) -> bool {
    let has_score =
        |row: &RegionRow| region.value_columns().any(|other| other != column && may_be_score(row.cell(other)));
    let used = card.iter().filter(|row| has_score(row) || !row.cell(column).is_empty());
    let cells: Vec<&str> = used.map(|row| row.cell(column)).collect();
    let distinct = cells.iter().filter(|cell| !cell.is_empty()).collect::<FxHashSet<_>>().len();
    let has_more_cards = region.rows.iter().filter(|row| row.box_id().is_some()).count() > card.len();
    2 * distinct <= cells.len() + 1 && (has_more_cards || distinct < cells.len())
}
