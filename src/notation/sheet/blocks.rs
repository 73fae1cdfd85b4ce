//! The rows of a strip, sorted into blocks that each hold a card to a column.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::headings::{Heading, LabelCell};
use super::keys::Keys;
use super::names::{Names, is_generic, may_be_score};
use super::strays::{Place, Strays};
use super::strips::{Line, Strip};
use crate::notation::paper::Label;
use crate::rules::{Boxes, Rules};
use crate::text::Result;

pub(super) struct Block<'a> {
    pub heading: Rc<Heading<'a>>,
    pub keys: Vec<LabelCell<'a>>,
    /// Each has a label.
    pub lines: Vec<Line<'a>>,
    pub boxes: Boxes,
    /// How many gaps the strip had before the first of these lines.
    pub gaps_before: usize,
    /// How many gaps the strip had before the last of these lines.
    gaps: usize,
}

/// A strip as it is read from top to bottom.
pub(super) struct Blocks<'a> {
    pub all: Vec<Block<'a>>,
    pub keys: Keys<'a>,
    pub strays: Strays<'a>,
    rules: &'a Rules,
    /// The latest, which later blocks share until another comes.
    heading: Rc<Heading<'a>>,
    /// For each key, the place of its latest block.
    latest: FxHashMap<Vec<String>, usize>,
    /// The last line that went into a block, and the strays since.
    last: Option<Line<'a>>,
    waiting: Vec<Line<'a>>,
    /// The runs of rows so far that went into no block.
    gaps: usize,
}

impl<'a> Blocks<'a> {
    pub fn find(names: &'a Names<'a>, strip: &'a Strip<'a>) -> Result<Self> {
        let rules = names.rules;
        let first = strip.lines.iter().position(|line| line.label.is_some() && !may_be_title(rules, strip, line));
        let (above, rest) = strip.lines.split_at(first.unwrap_or(strip.lines.len()));
        let boxes: Boxes = rest.iter().filter_map(Line::box_id).collect();
        // Labels may stand after the boxes too, unless they could head another card.
        let has_one_block = rest.iter().filter_map(Line::box_id).count() == boxes.len();
        let last_box = rest.iter().rev().find(|line| line.box_id().is_some()).map_or(0, |line| line.row.number);
        let is_late = |line: &&Line| {
            let is_label = || line.row.number > last_box && names.role_of(line.name).is_some();
            has_one_block && line.label.is_none() && (strip.grid.is_turned || is_label())
        };
        let (late, rest): (Vec<Line>, Vec<Line>) = rest.iter().partition(is_late);
        let mut strays = Strays { names, strip, boxes, ignored: Vec::new() };
        let above = strays.headings_among(&[above, &late].concat(), Place::AboveAll)?;
        let heading = Rc::new(strays.read_heading(&above));
        let mut keys = Keys::find(names, strip, &heading);
        above.iter().for_each(|line| drop(keys.carry(strip, line)));

        let (all, latest, waiting) = Default::default();
        let mut blocks = Self { all, keys, strays, rules, heading, latest, last: None, waiting, gaps: 0 };
        rest.into_iter().try_for_each(|line| blocks.take(line))?;
        blocks.strays.end_with(&blocks.waiting, blocks.place_below())?;
        Ok(blocks)
    }

    fn take(&mut self, line: Line<'a>) -> Result<()> {
        let key = self.keys.carry(self.strays.strip, &line);
        let latest = self.latest.get(&key).copied();
        let is_again = latest.zip(line.box_id()).is_some_and(|(place, id)| self.all[place].boxes.has(id));
        if line.label.is_none() || (is_again && may_be_title(self.rules, self.strays.strip, &line)) {
            self.waiting.push(line);
            return Ok(());
        }
        self.gaps += usize::from(self.last.is_some_and(|last| self.strays.strip.grid.has_gap(last.row, line.row)));
        let open = latest.filter(|&place| !(is_again && self.is_over(&self.all[place], &line)));
        if !self.waiting.is_empty() {
            self.read_heading(open, &line)?;
        }
        let place = open.filter(|&place| self.all[place].goes_on_under(&self.heading));
        let place = place.unwrap_or_else(|| self.begin(key));
        let block = &mut self.all[place];
        block.lines.push(line);
        if let Some(id) = line.box_id() {
            block.boxes.add(id);
        }
        block.gaps = self.gaps;
        self.last = Some(line);
        Ok(())
    }

    fn begin(&mut self, key: Vec<String>) -> usize {
        let heading = Rc::clone(&self.heading);
        let keys = self.keys.carried.clone();
        self.latest.insert(key, self.all.len());
        let gaps = self.gaps;
        self.all.push(Block { heading, keys, lines: Vec::new(), boxes: Boxes::default(), gaps_before: gaps, gaps });
        self.all.len() - 1
    }

    /// Whether a box that a block has already begins another card, rather than being given twice.
    fn is_over(&self, block: &Block, line: &Line) -> bool {
        let is_first = block.lines.iter().find_map(Line::box_id) == line.box_id();
        let comes_round = is_first && block.boxes == self.strays.boxes && block.boxes.len() >= 6;
        self.gaps > block.gaps || block.boxes == self.rules.boxes() || comes_round
    }

    fn place_below(&self) -> Place {
        match self.last.and_then(|last| last.label) {
            Some(Label::Total(_)) => Place::BelowTotal,
            _ => Place::BelowBoxes,
        }
    }

    /// Takes the waiting strays as a heading, unless the `open` block goes on under them with the `next` line.
    fn read_heading(&mut self, open: Option<usize>, next: &Line<'a>) -> Result<()> {
        let place = if open.is_some() { Place::AmongBoxes } else { self.place_below() };
        let lines = self.strays.headings_among(&std::mem::take(&mut self.waiting), place)?;
        let heading = self.strays.read_heading(&lines).going_on_from(&self.heading, self.strays.strip.grid.is_turned);
        let goes_on = |block: &Block| {
            let is_next_section =
                block.boxes == self.rules.upper_boxes() && next.box_id().is_none_or(|id| !block.boxes.has(id));
            !heading.has_other_head(&self.heading) && (is_next_section || !heading.has_other_title(&self.heading))
        };
        if open.is_some_and(|place| goes_on(&self.all[place])) {
            self.strays.pass_over(lines.iter().filter(|line| !is_generic(line.name)));
        } else {
            self.heading = Rc::new(heading);
        }
        Ok(())
    }
}

impl<'a> Block<'a> {
    /// A header that is repeated, as on each printed tab, begins no new card.
    fn goes_on_under(&self, heading: &Rc<Heading<'a>>) -> bool {
        Rc::ptr_eq(&self.heading, heading)
            || !(heading.has_other_head(&self.heading) || heading.has_other_title(&self.heading))
    }
}

/// The name of the game, or a word such as "Total", may stand in the corner of a header.
fn may_be_title<'a>(rules: &Rules, strip: &Strip<'a>, line: &Line<'a>) -> bool {
    let has_number_before = (strip.columns.start..strip.name_column).any(|it| may_be_score(line.row.cells[it]));
    let has_score = has_number_before || strip.has_score(line) || strip.values(line).any(|cell| cell == "0");
    line.box_id().is_none_or(|id| Some(id) == rules.yahtzee_box()) && !has_score
}
