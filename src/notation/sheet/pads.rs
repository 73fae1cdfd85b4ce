//! Which columns of a block are cards.

use super::blocks::Block;
use super::columns::Column;
use super::headings::{LabelCell, Place};
use super::identity::is_summary_row;
use super::labels::CardCells;
use super::names::{first_term, is_generic};
use super::roles::Role;
use super::strips::Strip;
use super::tab::Tab;
use crate::notation::paper::{Written, read_score};
use crate::rules::{Boxes, Rules, Term, is_also_person};
use crate::text::{Result, refuse};

/// The cards of one block, or of blocks that stand side by side.
pub(super) struct Pad<'a> {
    pub boxes: Boxes,
    /// The labels that all its cards have.
    pub shared: Vec<LabelCell<'a>>,
    pub cards: Vec<Column<'a>>,
    /// The columns that sum up the games, such as "Best".
    pub summaries: Vec<Column<'a>>,
    /// The columns that are no cards, and why.
    pub aside: Vec<(Column<'a>, &'static str)>,
}

impl<'a> Pad<'a> {
    /// `keys` are the columns that say whose card a row is on. `number` is the place of the block in its strip.
    pub fn new(
        rules: &Rules,
        strip: &Strip<'a>,
        keys: &[usize],
        block: &Block<'a>,
        number: usize,
        is_only_block: bool,
    ) -> Result<Self> {
        let shared = block.heading.titles.iter().chain(&block.keys).filter(|cell| !cell.text.is_empty());
        let cards = possible_cards(strip, keys, block)?;
        let mut pad = Self {
            boxes: block.boxes,
            shared: shared.copied().collect(),
            cards,
            summaries: Vec::new(),
            aside: Vec::new(),
        };

        pad.set_aside(|it| (!it.is_empty() && !it.has_score()).then_some("it holds descriptions"));
        pad.take_summaries(&strip.grid.tab.name);
        if !strip.grid.is_turned {
            let is_remark = |heading: &str| first_term(heading) == Some(Term::Remark) && !is_also_person(heading);
            pad.set_aside(|it| is_remark(it.heading).then_some("of its heading"));
        }
        pad.set_aside(|it| it.is_before.then_some("it stands before the names"));
        if !strip.grid.is_turned {
            pad.join_aligned(strip.grid.tab.is_tab_delimited);
        }
        pad.set_aside(|it| it.printed(rules));
        pad.prefer_score(!keys.is_empty())?;
        if !strip.grid.is_turned {
            pad.check_headed()?;
        }
        if pad.cards.is_empty() {
            let names = Column::new(strip, block, strip.name_column);
            pad.cards.push(Column { rows: Vec::new(), labels: Vec::new(), ..names });
        }
        let has_row_for_each_score = !keys.is_empty() && pad.cards.len() == 1;
        for card in pad.cards.iter_mut().chain(&mut pad.summaries) {
            let breaks = block.heading.over(card.place).breaks;
            let within_strip = match (strip.grid.is_turned, is_only_block) {
                (true, true) => [breaks, 0],
                // Several cards stand in one row of the sheet.
                (true, false) => [breaks, card.place],
                (false, _) if has_row_for_each_score => [block.gaps_before, 0],
                (false, _) => [0, number + 1],
            };
            card.block = [strip.columns.start, within_strip[0], within_strip[1]];
        }
        Ok(pad)
    }

    /// All that labels one of its columns. `place` is that of the tab among the file's tabs.
    pub fn cells_of(&self, column: &Column<'a>, place: usize, tab: &'a Tab) -> CardCells<'a> {
        let cells = [&self.shared[..], &column.labels].concat();
        CardCells { cells, tab: place, tab_name: &tab.name, block: column.block }
    }

    fn take_summaries(&mut self, tab_name: &'a str) {
        let tab = LabelCell::new(tab_name, "", Role::Unheaded, Place::Title, 0);
        let shared = &self.shared;
        let is_summary =
            |card: &mut Column| card.has_score() && is_summary_row(&[&[tab], &shared[..], &card.labels].concat());
        self.summaries = self.cards.extract_if(.., is_summary).collect();
    }

    /// Sets aside the columns that there is a reason for, from the left, while another remains.
    fn set_aside(&mut self, reason: impl Fn(&Column) -> Option<&'static str>) {
        let mut remaining = self.cards.len();
        for column in std::mem::take(&mut self.cards) {
            match (remaining > 1).then(|| reason(&column)).flatten() {
                Some(reason) => {
                    remaining -= 1;
                    self.aside.push((column, reason));
                }
                None => self.cards.push(column),
            }
        }
    }

    /// Tabs that line the scores up put them in different columns, of which one at most has a heading.
    fn join_aligned(&mut self, has_tabs: bool) {
        let headed: Vec<&Column> =
            self.cards.iter().filter(|it| !it.labels.is_empty() || !it.heading.is_empty()).collect();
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

    /// A column headed Score wins. So does one headed Points where each score has a row, since it is no player there.
    fn prefer_score(&mut self, has_keys: bool) -> Result<()> {
        let wins = |it: &Column| it.term == Some(Term::Score) || (it.term == Some(Term::Points) && has_keys);
        let headed_score = self.cards.iter().find(|it| it.term == Some(Term::Score));
        if self.cards.iter().any(|it| wins(it) && it.has_score()) {
            self.set_aside(|it| (!wins(it)).then_some("another is headed Score"));
        } else if let Some((empty, other)) = headed_score.zip(self.cards.iter().find(|it| it.has_score())) {
            let empty = &empty.name;
            let other = &other.name;
            refuse!(Card, "{empty} is empty, but {other} has scores; take out the column that is not the card");
        }
        Ok(())
    }

    /// Scores without a heading, beside some with one, may have slipped from under it.
    fn check_headed(&self) -> Result<()> {
        let scored = || self.cards.iter().filter(|it| it.has_score());
        let bare = scored().find(|it| it.labels.is_empty() && it.heading.is_empty());
        if let Some((bare, headed)) = bare.zip(scored().find(|it| !it.heading.is_empty())) {
            let advice = "give it one, or line the scores up under theirs";
            refuse!(Card, "{} has scores but no heading, as {} has; {advice}", bare.name, headed.name);
        }
        Ok(())
    }
}

/// The columns that have a score, and those after the names that have words or a heading.
fn possible_cards<'a>(strip: &Strip<'a>, keys: &[usize], block: &Block<'a>) -> Result<Vec<Column<'a>>> {
    let column = |place: usize| Column::new(strip, block, place);
    let is_used = |&place: &usize| {
        let is_headed = place > strip.name_column && !block.heading.over(place).own.is_empty();
        keys.binary_search(&place).is_err()
            && (is_headed || block.lines.iter().any(|line| !line.row.cells[place].is_empty()))
    };
    let mut columns: Vec<Column> = strip.others().filter(is_used).map(column).collect();
    columns.retain(|it| it.has_score() || !(it.is_before || (it.is_empty() && it.heading.is_empty())));
    if columns.iter().all(|it| it.is_before) {
        let unheaded_keys = keys.iter().map(|&place| column(place)).filter(|it| it.heading.is_empty());
        let mut rows = unheaded_keys.chain(columns.iter().cloned()).flat_map(|it| it.rows);
        if let Some(row @ Written { name, score, .. }) = rows.find(|row| read_score(row.score).is_some()) {
            let advice = format!("put the box first, as in {name},{score}, or head its column Score");
            return Err(row.refusal(format!("the score stands before the name; {advice}")));
        }
    }
    Ok(columns)
}
