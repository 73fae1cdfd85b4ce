//! In a sheet with a row for each score, the columns that say whose card a row is on: player, game, date.

use rustc_hash::FxHashSet;

use super::headings::{Heading, Part, Source};
use super::names::{first_term, is_generic, may_be_score};
use super::strips::{Line, Strip};
use crate::rules::{Boxes, Term};

#[derive(Default)]
pub(super) struct Keys<'a> {
    pub columns: Vec<usize>,
    /// The last cell in each, which carries down over empty ones.
    pub carried: Vec<Part<'a>>,
}

/// The rows of a strip's boxes, as evidence of what each column is for.
struct Evidence<'s, 'a> {
    strip: &'s Strip<'a>,
    /// The one above the first box.
    heading: &'s Heading<'a>,
    lines: Vec<&'s Line<'a>>,
    /// Those of the lines that have a score.
    scored: Vec<&'s Line<'a>>,
    /// Those headed Score, or else all that may hold scores.
    score_columns: Vec<usize>,
    /// Without a box that comes twice, the rows may all be of one card.
    has_repeats: bool,
}

impl<'s, 'a> Evidence<'s, 'a> {
    fn new(strip: &'s Strip<'a>, heading: &'s Heading<'a>) -> Self {
        let lines: Vec<_> = strip.lines.iter().filter(|line| line.box_id().is_some()).collect();
        let has_repeats = lines.iter().filter_map(|line| line.box_id()).collect::<Boxes>().len() < lines.len();
        let all = Self { strip, heading, lines, scored: Vec::new(), score_columns: Vec::new(), has_repeats };
        let may_hold_scores = |&column: &usize| match all.term(column) {
            Some(Term::Player | Term::Game | Term::Date | Term::Round) => false,
            Some(Term::Score | Term::Points) => true,
            _ => all.cells(column).any(may_be_score),
        };
        let (headed, others): (Vec<_>, Vec<_>) = (strip.name_column + 1..strip.columns.end)
            .filter(may_hold_scores)
            .partition(|&column| all.term(column) == Some(Term::Score));
        let all = Self { score_columns: if headed.is_empty() { others } else { headed }, ..all };
        Self { scored: all.lines.iter().copied().filter(|line| all.scores(line).any(|it| it)).collect(), ..all }
    }

    fn term(&self, column: usize) -> Option<Term> {
        Term::of(self.heading.over(column).own)
    }

    /// Those that are not empty.
    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.lines.iter().map(move |line| line.row.cells[column]).filter(|cell| !cell.is_empty())
    }

    /// Whether a line has a cell, for each column of scores.
    fn scores(&self, line: &Line) -> impl Iterator<Item = bool> {
        self.score_columns.iter().map(|&column| !line.row.cells[column].is_empty())
    }

    /// Whether a column has a heading that no key is known to have, such as "Rolls" or "Status", and no box needs it.
    fn is_doubtful(&self, column: usize) -> bool {
        let heading = self.heading.over(column).own;
        let is_known = matches!(first_term(heading), Some(Term::Player | Term::Game | Term::Date | Term::Round));
        !self.has_repeats && !heading.is_empty() && !is_known
    }

    fn may_be_key(&self, column: usize) -> bool {
        let is_section = |cell| {
            is_generic(cell)
                && Term::all_in(cell).iter().any(|it| matches!(it, Some(Term::Upper | Term::Lower | Term::Filler)))
        };
        !self.strip.grid.is_turned
            && (column < self.strip.name_column || !self.score_columns.is_empty())
            && !matches!(self.term(column), Some(Term::Score | Term::Points | Term::Max))
            && first_term(self.heading.over(column).own) != Some(Term::Remark)
            && !self.cells(column).all(is_section)
    }

    fn names_player_or_game(&self, column: usize) -> bool {
        let is_words = |cell: &str| cell.contains(char::is_alphabetic) && !may_be_score(cell);
        // To the right of the names words are mostly descriptions, which are longer and more varied than players.
        let is_players = || {
            let (names, rows) = (self.cells(column).collect::<FxHashSet<_>>(), self.lines.len());
            let is_name = |cell: &&str| cell.split(' ').count() <= 2 && !cell.contains(|c: char| c.is_ascii_digit());
            (2..=rows / 2).contains(&names.len()) && self.cells(column).count() == rows && names.iter().all(is_name)
        };
        // "Done" and "open" have all the scores on one side.
        let parts_scores = || self.scored.iter().map(|line| line.row.cells[column]).collect::<FxHashSet<_>>().len() > 1;
        match self.term(column) {
            Some(Term::Player | Term::Game) => true,
            Some(Term::Date | Term::Round) => false,
            _ => {
                self.cells(column).all(is_words)
                    && (column < self.strip.name_column || is_players())
                    && (!self.is_doubtful(column) || parts_scores())
            }
        }
    }

    /// A column that counts turns, or gives their dice or their time, has a new cell for each score of a card. Each
    /// line comes with whether it has every score.
    fn is_steady(&self, column: usize, card: &[(&Line, bool)]) -> bool {
        let used = card.iter().filter(|(line, is_full)| *is_full || !line.row.cells[column].is_empty());
        let cells: Vec<&str> = used.map(|(line, _)| line.row.cells[column]).collect();
        let distinct = cells.iter().filter(|cell| !cell.is_empty()).collect::<FxHashSet<_>>().len();
        (column < self.strip.name_column || matches!(self.term(column), Some(Term::Date | Term::Round)))
            && !self.is_doubtful(column)
            && 2 * distinct <= cells.len() + 1
            && (self.has_repeats || distinct < cells.len())
    }
}

impl<'a> Keys<'a> {
    /// `heading` is the one above the first box.
    pub fn find(strip: &Strip<'a>, heading: &Heading<'a>) -> Self {
        let evidence = Evidence::new(strip, heading);
        let possible = strip.others().filter(|&column| evidence.may_be_key(column));
        let (mut columns, others): (Vec<_>, Vec<_>) = possible.partition(|&it| evidence.names_player_or_game(it));
        let first_card = Self::of(&columns, heading).first_card(strip);
        let first_card: Vec<_> = first_card.iter().map(|line| (line, evidence.scores(line).all(|it| it))).collect();
        columns.extend(others.into_iter().filter(|&column| evidence.is_steady(column, &first_card)));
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
        self.carried.iter().map(|part| part.clipped().text.to_lowercase()).collect()
    }
}
