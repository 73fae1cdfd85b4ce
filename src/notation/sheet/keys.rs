//! In a sheet with a row for each score, the columns that say whose card a row is on: player, game, date.

use rustc_hash::FxHashSet;

use super::headings::{Heading, Part, Source};
use super::names::{is_generic, may_be_score};
use super::strips::{Line, Strip};
use crate::rules::{Boxes, Term};

#[derive(Default)]
pub(super) struct Keys<'a> {
    pub columns: Vec<usize>,
    /// The last cell in each, which carries down over empty ones.
    pub carried: Vec<Part<'a>>,
}

impl<'a> Keys<'a> {
    /// `heading` is the one above the first box.
    pub fn find(strip: &Strip<'a>, heading: &Heading<'a>) -> Self {
        let lines = || strip.lines.iter().filter(|line| line.box_id().is_some());
        let cells = |column: usize| lines().map(move |line| line.row.cells[column]).filter(|cell| !cell.is_empty());
        let term = |column: usize| Term::of(heading.over(column).own);
        let is_score_column = |column: usize| {
            column > strip.name_column
                && !matches!(term(column), Some(Term::Player | Term::Game | Term::Date | Term::Round))
                && (cells(column).any(may_be_score) || matches!(term(column), Some(Term::Score | Term::Points)))
        };
        let has_scores = strip.others().any(is_score_column);
        let is_possible = |&column: &usize| {
            let is_section = |cell| {
                is_generic(cell)
                    && Term::all_in(cell).iter().any(|it| matches!(it, Some(Term::Upper | Term::Lower | Term::Filler)))
            };
            !strip.grid.is_turned
                && (column < strip.name_column || has_scores)
                && !matches!(term(column), Some(Term::Score | Term::Points | Term::Remark))
                && !cells(column).all(is_section)
        };
        let is_words =
            |column: usize| cells(column).all(|cell| cell.contains(char::is_alphabetic) && !may_be_score(cell));
        // To the right of the names words are mostly descriptions, which are longer and more varied than players.
        let is_players = |column: usize| {
            let (names, rows) = (cells(column).collect::<FxHashSet<_>>(), lines().count());
            let is_name = |cell: &&str| cell.split(' ').count() <= 2 && !cell.contains(|c: char| c.is_ascii_digit());
            (2..=rows / 2).contains(&names.len()) && cells(column).count() == rows && names.iter().all(is_name)
        };
        let is_certain = |&column: &usize| match term(column) {
            Some(Term::Player | Term::Game) => true,
            Some(Term::Date | Term::Round) => false,
            _ => is_words(column) && (column < strip.name_column || is_players(column)),
        };
        let (certain, others): (Vec<_>, Vec<_>) = strip.others().filter(is_possible).partition(is_certain);
        let first_card = Self::of(&certain, heading).first_card(strip);
        // A column that counts turns, or gives their dice or their time, has no cell twice on one card.
        let is_steady = |&column: &usize| {
            let distinct: FxHashSet<_> =
                first_card.iter().map(|line| line.row.cells[column]).filter(|it| !it.is_empty()).collect();
            let may_be_key = column < strip.name_column || matches!(term(column), Some(Term::Date | Term::Round));
            may_be_key && 2 * distinct.len() <= first_card.len() + 1
        };
        let mut columns: Vec<usize> = others.into_iter().filter(is_steady).chain(certain).collect();
        columns.sort_unstable();
        Self::of(&columns, heading)
    }

    fn of(columns: &[usize], heading: &Heading<'a>) -> Self {
        let part = |&column: &usize| {
            let over = heading.over(column).own;
            Part { text: "", over, source: Source::under(over).unwrap_or(Source::Key) }
        };
        Self { columns: columns.to_vec(), carried: columns.iter().map(part).collect() }
    }

    /// The rows of the boxes that share the first one's keys, up to a box that comes again.
    fn first_card(mut self, strip: &Strip<'a>) -> Vec<Line<'a>> {
        let (mut first, mut boxes, mut card) = (None, Boxes::default(), Vec::new());
        for line in &strip.lines {
            let key = self.carry(line);
            match line.box_id().filter(|_| *first.get_or_insert_with(|| key.clone()) == key) {
                Some(id) if boxes.has(id) => break,
                Some(id) => boxes.add(id),
                None => continue,
            }
            card.push(*line);
        }
        card
    }

    /// Takes in a line, and gives what its card is known by.
    pub fn carry(&mut self, line: &Line<'a>) -> Vec<String> {
        for (part, cell) in self.carried.iter_mut().zip(self.columns.iter().map(|&column| line.row.cells[column])) {
            // A sum's name may stand in such a column, and so may its heading.
            if !cell.is_empty() && !std::ptr::eq(cell, line.name) && (line.label.is_some() || !is_generic(cell)) {
                part.text = cell;
            }
        }
        self.carried.iter().map(|part| part.text.to_lowercase()).collect()
    }
}
