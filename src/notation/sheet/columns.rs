//! Which columns of a block are cards. Each is judged by what it holds, since Max may be a player.

use super::blocks::Block;
use super::headings::{Part, Source};
use super::names::{counts_up, first_term, is_generic, may_be_score, without_unit};
use super::strips::{Line, Strip};
use crate::notation::paper::{Written, read_score};
use crate::rules::{BoxId, Boxes, Rules, Term};
use crate::text::{Result, count, quote, refuse};

#[derive(Clone)]
pub(super) struct Column<'a> {
    place: usize,
    /// The cell right over it.
    pub heading: &'a str,
    /// What to call it in a note.
    pub name: String,
    pub parts: Vec<Part<'a>>,
    /// One for each line of its block, scored or not.
    pub rows: Vec<Written<'a>>,
}

/// The cards of one block, or of blocks that stand side by side.
pub(super) struct Pad<'a> {
    pub boxes: Boxes,
    /// The parts of a label that all its cards have.
    pub shared: Vec<Part<'a>>,
    pub cards: Vec<Column<'a>>,
    /// The columns of numbers that are no cards, and why.
    pub aside: Vec<(Column<'a>, &'static str)>,
}

impl<'a> Column<'a> {
    fn cells(&self) -> impl Iterator<Item = (BoxId, &'a str)> + Clone {
        self.rows.iter().filter_map(|row| Some((row.label.box_id()?, row.score)))
    }

    pub fn has_score(&self) -> bool {
        self.cells().any(|(_, cell)| may_be_score(cell))
    }

    fn is_empty(&self) -> bool {
        self.cells().all(|(_, cell)| cell.is_empty())
    }

    fn term(&self) -> Option<Term> {
        Term::of(self.heading)
    }

    /// What it holds in place of a card, if anything.
    fn printed(&self, rules: &Rules) -> Option<&'static str> {
        let numbers =
            self.cells().filter(|(_, cell)| may_be_score(cell) && cell.contains(|c: char| c.is_ascii_digit()));
        let holds = |points: &dyn Fn(BoxId) -> Option<u16>| {
            let fits =
                |(id, cell): (BoxId, &str)| points(id).is_some_and(|points| read_score(cell) == Some(points.into()));
            // "Score 25" is a description, and gives the pay as well.
            let gives = |(id, cell): (BoxId, &str)| {
                points(id).is_none() || fits((id, cell)) || (!cell.is_empty() && !may_be_score(cell))
            };
            numbers.clone().all(fits) && self.cells().all(gives)
        };
        // A player who has just made Full House holds its pay too, so a few numbers need more to vouch for them.
        let fixed = rules.boxes().iter().filter(|&id| rules.fixed_pay(id).is_some()).count();
        let has_words = self.cells().any(|(_, cell)| !cell.is_empty() && !may_be_score(cell));
        let is_sure =
            |heading| numbers.clone().count() >= fixed.max(3) || has_words || first_term(self.heading) == Some(heading);
        let rows = self.rows.iter().filter(|row| row.label.box_id().is_some() || !row.score.is_empty());
        let is_numbered = || counts_up(rows.map(|row| row.score)) || counts_up(self.cells().map(|(_, cell)| cell));
        match numbers.clone().next()? {
            _ if holds(&|id| rules.fixed_pay(id)) => is_sure(Term::Points).then_some("it holds what the boxes pay"),
            _ if holds(&|id| rules.scores(id).last().copied()) => {
                (is_sure(Term::Max) || is_sure(Term::Points)).then_some("it holds the most that each box can")
            }
            _ => (is_sure(Term::Round) && is_numbered()).then_some("it numbers the rows"),
        }
    }
}

impl<'a> Pad<'a> {
    pub fn new(rules: &Rules, strip: &Strip<'a>, keys: &[usize], block: &Block<'a>) -> Result<Self> {
        let column = |place: usize| {
            let written = |line: &Line<'a>| {
                let cell =
                    Some(line.row.cells[place]).filter(|&cell| !std::ptr::eq(cell, line.name)).unwrap_or_default();
                Some(Written {
                    label: line.label?,
                    name: line.name,
                    score: without_unit(cell),
                    line: Some(strip.grid.line(line.row, place)),
                })
            };
            let (head, rows) = (block.heading.over(place), block.lines.iter().filter_map(written).collect());
            let name = if head.own.is_empty() { strip.grid.column_name(place) } else { quote(head.own) };
            Column { place, heading: head.own, name, parts: head.parts.clone(), rows }
        };
        let is_used = |&place: &usize| {
            let is_headed = place > strip.name_column && !block.heading.over(place).own.is_empty();
            keys.binary_search(&place).is_err()
                && (is_headed || block.lines.iter().any(|line| !line.row.cells[place].is_empty()))
        };
        let tab = Part { text: &strip.grid.page.name, over: "", source: Source::Tab };
        let shared = [tab]
            .iter()
            .chain(&block.heading.titles)
            .chain(&block.keys)
            .copied()
            .filter(|it| !it.text.is_empty())
            .collect();
        let mut pad = Self {
            boxes: block.boxes,
            shared,
            cards: strip.others().filter(is_used).map(column).collect(),
            aside: Vec::new(),
        };

        let is_before = |column: &Column| {
            column.place < strip.name_column && !matches!(column.term(), Some(Term::Score | Term::Points))
        };
        pad.cards.retain(|it| it.has_score() || !(is_before(it) || (it.is_empty() && it.heading.is_empty())));
        let before = keys
            .iter()
            .map(|&place| column(place))
            .chain(pad.cards.iter().cloned())
            .filter(|_| pad.cards.iter().all(is_before));
        if let Some(row) = before
            .filter(|it| it.heading.is_empty() || !keys.contains(&it.place))
            .flat_map(|it| it.rows)
            .find(|row| read_score(row.score).is_some())
        {
            let Written { name, score, .. } = row;
            return Err(row.refusal(format!(
                "the score stands before the name; put the box first, as in {name},{score}, or head its column Score"
            )));
        }
        pad.set_aside(|it| (!it.is_empty() && !it.has_score()).then_some(""));
        pad.set_aside(|it| {
            (first_term(it.heading) == Some(Term::Remark) || it.term() == Some(Term::Total)).then_some("of its heading")
        });
        pad.set_aside(|it| is_before(it).then_some("it stands before the names"));
        if !strip.grid.is_turned {
            pad.join_aligned(strip.grid.page.delimiter == Some(b'\t'));
        }
        pad.set_aside(|it| it.printed(rules));
        // In a row for each score no player is called Points.
        let wins =
            |it: &Column| it.term() == Some(Term::Score) || (it.term() == Some(Term::Points) && !keys.is_empty());
        if pad.cards.iter().any(|it| wins(it) && it.has_score()) {
            pad.set_aside(|it| (!wins(it)).then_some("another is headed Score"));
        } else if let Some((empty, other)) =
            pad.cards.iter().find(|it| it.term() == Some(Term::Score)).zip(pad.cards.iter().find(|it| it.has_score()))
        {
            refuse!(
                Card,
                "{} is empty, but {} has scores; take out the column that is not the card",
                empty.name,
                other.name
            );
        }
        let scored = || pad.cards.iter().filter(|it| it.has_score() && !strip.grid.is_turned);
        if let Some((bare, headed)) = scored()
            .find(|it| it.parts.is_empty() && it.heading.is_empty())
            .zip(scored().find(|it| !it.heading.is_empty()))
        {
            refuse!(
                Card,
                "{} has scores but no heading, as {} has; give it one, or line the scores up under theirs",
                bare.name,
                headed.name
            );
        }
        if pad.cards.is_empty() {
            pad.cards.push(Column { rows: Vec::new(), parts: Vec::new(), ..column(strip.name_column) });
        }
        Ok(pad)
    }

    /// Sets aside the columns that there is a reason for, from the left, while another remains.
    fn set_aside(&mut self, reason: impl Fn(&Column) -> Option<&'static str>) {
        let mut remaining = self.cards.len();
        for column in std::mem::take(&mut self.cards) {
            match reason(&column).filter(|_| remaining > 1) {
                Some(reason) => {
                    remaining -= 1;
                    self.aside.extend(column.has_score().then_some((column, reason)));
                }
                None => self.cards.push(column),
            }
        }
    }

    /// Tabs that line the scores up put them in different columns, of which one at most has a heading.
    fn join_aligned(&mut self, has_tabs: bool) {
        let headed: Vec<&Column> = self.cards.iter().filter(|it| !it.parts.is_empty()).collect();
        let is_one = headed.len() <= 1 && headed.iter().all(|it| has_tabs || is_generic(it.heading));
        let Some(&first) = headed.first().or(self.cards.first().as_ref()).filter(|_| is_one && self.cards.len() > 1)
        else {
            return;
        };
        let mut joined = first.clone();
        for (place, row) in joined.rows.iter_mut().enumerate() {
            let mut cells = self.cards.iter().map(|it| it.rows[place].score).filter(|cell| !cell.is_empty());
            row.score = cells.next().unwrap_or_default();
            if cells.next().is_some() {
                return;
            }
        }
        self.cards = vec![joined];
    }

    /// Whether a pad to the right has the rest of these cards, rather than other players'.
    pub fn goes_on_in(&self, rules: &Rules, next: &Self) -> bool {
        let is_known = |part: &Part| is_generic(part.text) || self.parts().any(|known| known.text == part.text);
        let is_next_section = self.boxes == rules.upper_boxes() || next.boxes == rules.upper_boxes();
        self.boxes.among(next.boxes).is_empty() && (is_next_section || next.parts().all(is_known))
    }

    fn parts(&self) -> impl Iterator<Item = &Part<'a>> {
        self.shared.iter().chain(self.cards.iter().flat_map(|card| &card.parts))
    }

    /// Pairs the columns in order, unless their headings say otherwise.
    pub fn join(&mut self, mut next: Self) -> Result<()> {
        self.boxes = Boxes(self.boxes.0 | next.boxes.0);
        self.aside.append(&mut next.aside);
        if !next.cards.iter().any(|it| !it.is_empty()) {
            return Ok(());
        }
        // The upper boxes have no fixed pay, so the column for it is empty there.
        let (longer, shorter) = if self.cards.len() > next.cards.len() {
            (&mut self.cards, &next.cards)
        } else {
            (&mut next.cards, &self.cards)
        };
        let is_spare = |it: &Column| it.is_empty() && matches!(it.term(), Some(Term::Points | Term::Max));
        if let Some(spare) = longer.iter().position(is_spare).filter(|_| longer.len() > shorter.len()) {
            longer.remove(spare);
        }
        if self.cards.iter().all(Column::is_empty) && self.cards.len() != next.cards.len() {
            self.cards = next.cards;
            return Ok(());
        }
        if self.cards.len() != next.cards.len() {
            let [left, right] = [&self.cards, &next.cards].map(|cards| count(cards.len(), "column"));
            refuse!(
                Card,
                "the sections side by side have {left} and {right} of scores; give both the same columns, with headings"
            );
        }
        let order = |cards: &[Column<'a>]| {
            let mut order: Vec<(&str, usize)> = cards.iter().map(|it| it.heading).zip(0..).collect();
            order.sort_unstable();
            order
        };
        let (own, other) = (order(&self.cards), order(&next.cards));
        let is_same = own.iter().map(|it| it.0).eq(other.iter().map(|it| it.0));
        for ((_, place), (_, namesake)) in own.into_iter().zip(other) {
            self.cards[place].rows.append(&mut next.cards[if is_same { namesake } else { place }].rows);
        }
        Ok(())
    }
}
