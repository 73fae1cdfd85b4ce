//! In a sheet with a row for each score, the key columns, which say whose card a row is on.
//!
//! A column headed as the player or the game is a key. A date, a round or a number without a heading may instead belong
//! to a single turn, so it is a key only if it stays the same through a card.

use rustc_hash::FxHashSet;

use super::headings::{Heading, LabelCell, Place};
use super::names::{Names, has_term, is_generic, may_be_score};
use super::roles::Role;
use super::strips::{Line, Strip};
use crate::rules::{Boxes, Term};

#[derive(Default)]
pub(super) struct Keys<'a> {
    pub columns: Vec<usize>,
    /// The last cell in each, which carries down over empty ones.
    pub carried: Vec<LabelCell<'a>>,
}

impl<'a> Keys<'a> {
    /// `heading` is the one above the first box.
    pub fn find(names: &Names, strip: &Strip<'a>, heading: &Heading<'a>) -> Self {
        if strip.grid.is_turned {
            return Self::default();
        }
        let box_lines: Vec<&Line> = strip.lines.iter().filter(|line| line.box_id().is_some()).collect();
        let cells =
            |column: usize| box_lines.iter().map(move |line| line.row.cells[column]).filter(|cell| !cell.is_empty());
        let role_of = |column: usize| {
            let over = heading.over(column).own;
            names.role_of(over).unwrap_or(if over.is_empty() { Role::Unheaded } else { Role::Ignored })
        };
        let is_words = |cell: &str| cell.contains(char::is_alphabetic) && !may_be_score(cell);
        // "Player 1" over scores is the name of a card.
        let holds_players = |column: usize| {
            role_of(column) == Role::Player && (column < strip.name_column || cells(column).any(is_words))
        };
        let has_player = strip.others().any(holds_players);
        let with_scores: Vec<usize> =
            strip.others().filter(|&column| cells(column).any(may_be_score)).take(2).collect();
        let has_other_scores =
            |column: usize| column < strip.name_column || with_scores.iter().any(|&other| other != column);

        let mut certain = Vec::new();
        let mut if_steady = Vec::new();
        for column in strip.others().filter(|&column| has_other_scores(column)) {
            let over = heading.over(column).own;
            let is_before = column < strip.name_column && !cells(column).all(is_section);
            match role_of(column) {
                Role::Player if holds_players(column) => certain.push(column),
                Role::Game if !has_term(over, &[Term::Stage]) || has_term(over, &[Term::Game]) => certain.push(column),
                Role::Game | Role::Date => if_steady.push(column),
                Role::Unheaded if is_before && cells(column).all(is_words) => certain.push(column),
                Role::Unheaded if is_before => if_steady.push(column),
                // A column such as "Team" gives no name, but it still keeps its cards apart.
                Role::Ignored if is_before && !has_player && names.role_of(over).is_none() => {
                    certain.extend(cells(column).all(is_words).then_some(column));
                }
                _ => {}
            }
        }
        let of = |columns: &[usize]| {
            let cell = |&column: &usize| LabelCell::new("", heading.over(column).own, role_of(column), Place::Own, 0);
            Self { columns: columns.to_vec(), carried: columns.iter().map(cell).collect() }
        };
        let first_card = of(&certain).first_card(strip);
        certain.extend(if_steady.into_iter().filter(|&column| is_steady(strip, column, &first_card)));
        certain.sort_unstable();
        of(&certain)
    }

    /// The rows of the boxes that share the first one's keys, up to a box that comes again.
    fn first_card(mut self, strip: &Strip<'a>) -> Vec<Line<'a>> {
        let mut first_key = None;
        let mut boxes = Boxes::default();
        let mut card = Vec::new();
        for line in &strip.lines {
            let key = self.carry(strip, line);
            match line.box_id().filter(|_| *first_key.get_or_insert_with(|| key.clone()) == key) {
                Some(id) if boxes.has(id) => break,
                Some(id) => boxes.add(id),
                None => continue,
            }
            card.push(*line);
        }
        card
    }

    /// Takes in a line, and gives what its card is known by.
    pub fn carry(&mut self, strip: &Strip<'a>, line: &Line<'a>) -> Vec<String> {
        for (cell, text) in self.carried.iter_mut().zip(self.columns.iter().map(|&column| line.row.cells[column])) {
            // A sum's name may stand in such a column, and so may its heading.
            let is_label = !std::ptr::eq(text, line.name) && (line.label.is_some() || text != cell.heading);
            if !text.is_empty() && is_label && (line.label.is_some() || !is_generic(text)) {
                *cell = LabelCell::new(text, cell.heading, cell.role, Place::Own, strip.line_of(line));
            } else {
                cell.place = Place::Carried;
            }
        }
        self.carried.iter().map(|cell| cell.text.to_lowercase()).collect()
    }
}

/// As "Upper" and "Lower section" are.
fn is_section(cell: &str) -> bool {
    is_generic(cell) && has_term(cell, &[Term::Upper, Term::Lower, Term::Filler])
}

/// Whether a column has few values among the rows of one card. One that counts turns has a new value for each score.
fn is_steady(strip: &Strip, column: usize, card: &[Line]) -> bool {
    let has_score = |line: &Line| {
        (strip.name_column + 1..strip.columns.end).any(|other| other != column && may_be_score(line.row.cells[other]))
    };
    let used = card.iter().filter(|line| has_score(line) || !line.row.cells[column].is_empty());
    let cells: Vec<&str> = used.map(|line| line.row.cells[column]).collect();
    let distinct = cells.iter().filter(|cell| !cell.is_empty()).collect::<FxHashSet<_>>().len();
    let has_more_cards = strip.lines.iter().filter(|line| line.box_id().is_some()).count() > card.len();
    2 * distinct <= cells.len() + 1 && (has_more_cards || distinct < cells.len())
}
