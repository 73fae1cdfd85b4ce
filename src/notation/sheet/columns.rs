//! One column of a block. It is judged by what it holds, since Max may be a player.

use super::Scores;
use super::blocks::Block;
use super::headings::LabelCell;
use super::labels::BlockId;
use super::names::{
    UNSAVED_FORMULA, check_has_value, counts_up, first_term, is_error_value, may_be_score, without_unit,
};
use super::strips::{Line, Strip};
use crate::notation::card::{Foreign, from_rows};
use crate::notation::paper::{Label, Written, read_score};
use crate::rules::{BoxId, Rules, Term};
use crate::text::{Error, Result, quote};

#[derive(Clone)]
pub(super) struct Column<'a> {
    /// Its number in the grid.
    pub place: usize,
    /// Whether it stands to the left of the names, with no heading to say that it is the score.
    pub is_before: bool,
    /// The cell right over it.
    pub heading: &'a str,
    /// What that means, if it is a stock word.
    pub term: Option<Term>,
    /// What to call it in a note.
    pub name: String,
    pub labels: Vec<LabelCell<'a>>,
    /// It is equal for the cards of one block.
    pub block: BlockId,
    /// One for each line of its block, scored or not.
    pub rows: Vec<Written<'a>>,
}

impl<'a> Column<'a> {
    pub fn new(strip: &Strip<'a>, block: &Block<'a>, place: usize) -> Self {
        let written = |line: &Line<'a>| {
            // The name of a sum may stand in this column.
            let cell = Some(line.row.cells[place]).filter(|&cell| !std::ptr::eq(cell, line.name)).unwrap_or_default();
            let number = strip.grid.line(line.row, place);
            Some(Written { label: line.label?, name: line.name, score: without_unit(cell), line: Some(number) })
        };
        let head = block.heading.over(place);
        let term = Term::of(head.own);
        Self {
            place,
            is_before: place < strip.name_column && !matches!(term, Some(Term::Score | Term::Points)),
            heading: head.own,
            term,
            name: if head.own.is_empty() { strip.grid.column_name(place) } else { quote(head.own) },
            labels: head.cells.clone(),
            block: BlockId::default(),
            rows: block.lines.iter().filter_map(written).collect(),
        }
    }

    pub fn read(&self, rules: &Rules) -> Result<(Scores, Foreign)> {
        // The boxes give these sums, so nothing is lost where a formula for one has no result.
        let is_derived = |row: &Written| match row.label {
            Label::Total(_) => true,
            Label::UpperBonus => rules.machine().is_none(),
            Label::Box(_) | Label::YahtzeeBonus => false,
        };
        let mut rows = self.rows.clone();
        for row in &mut rows {
            if row.score == UNSAVED_FORMULA && is_derived(row) {
                row.score = "";
            }
            let in_row = |error: Error| error.within(quote(row.name)).on_line(row.line.unwrap_or_default());
            check_has_value(row.score).map_err(in_row)?;
        }
        from_rows(rules, rows).map(|(card, foreign)| (Scores::Boxes(card), foreign))
    }

    /// What it has in the row of each box.
    fn cells(&self) -> impl Iterator<Item = (BoxId, &'a str)> + Clone {
        self.rows.iter().filter_map(|row| Some((row.label.box_id()?, row.score)))
    }

    /// Those cells, or all that it has in a block of sums alone.
    fn texts(&self) -> impl Iterator<Item = &'a str> {
        let has_boxes = self.cells().next().is_some();
        self.rows.iter().filter(move |row| !has_boxes || row.label.box_id().is_some()).map(|row| row.score)
    }

    pub fn has_score(&self) -> bool {
        self.texts().any(|cell| may_be_score(cell) || is_error_value(cell))
    }

    pub fn is_empty(&self) -> bool {
        self.texts().all(str::is_empty)
    }

    /// The numbers that it holds in place of a card's, if it does.
    pub fn printed(&self, rules: &Rules) -> Option<&'static str> {
        let numbers = self.cells().filter(|(_, cell)| is_number(cell)).count();
        // A player who has just made Full House holds its pay too, so a few numbers need more to vouch for them.
        let is_sure = |heading| {
            let fixed = rules.boxes().iter().filter(|&id| rules.fixed_pay(id).is_some()).count();
            numbers >= fixed.max(3)
                || self.cells().any(|(_, cell)| is_words(cell))
                || first_term(self.heading) == Some(heading)
        };
        if numbers == 0 {
            None
        } else if self.holds(|id| rules.fixed_pay(id)) {
            is_sure(Term::Points).then_some("it holds what the boxes pay")
        } else if self.holds(|id| rules.scores(id).last().copied()) {
            (is_sure(Term::Max) || is_sure(Term::Points)).then_some("it holds the most that each box can")
        } else {
            (self.numbers_rows() && (is_sure(Term::Stage) || is_sure(Term::Number))).then_some("it numbers the rows")
        }
    }

    /// Whether it gives these points for each box that has any, and no other number. "Score 25" gives them too.
    fn holds(&self, points: impl Fn(BoxId) -> Option<u16>) -> bool {
        self.cells().all(|(id, cell)| match points(id) {
            Some(points) => read_score(cell) == Some(points.into()) || is_words(cell),
            None => !is_number(cell),
        })
    }

    /// With the rows of the sums, or without.
    fn numbers_rows(&self) -> bool {
        let rows = self.rows.iter().filter(|row| row.label.box_id().is_some() || !row.score.is_empty());
        counts_up(rows.map(|row| row.score)) || counts_up(self.cells().map(|(_, cell)| cell))
    }
}

fn is_number(cell: &str) -> bool {
    may_be_score(cell) && cell.contains(|c: char| c.is_ascii_digit())
}

fn is_words(cell: &str) -> bool {
    !cell.is_empty() && !may_be_score(cell)
}
