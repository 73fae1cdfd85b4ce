//! The rows of a strip, sorted into blocks that each hold a card to a column. Every other row is a heading, gets a
//! note, or is refused.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::headings::{Heading, Part, Source};
use super::keys::Keys;
use super::names::{
    Names, counts_up, first_term, is_caption_like, is_generic, is_year, may_be_score, scored_name, typed_entries,
};
use super::strips::{Line, Strip};
use crate::notation::entries::{BareName, read_entries, word_ends};
use crate::notation::paper::Label;
use crate::rules::{BoxId, Boxes, Rules, Term};
use crate::text::{Error, Result, quote, refuse};

pub(super) struct Block<'a> {
    pub heading: Rc<Heading<'a>>,
    pub keys: Vec<Part<'a>>,
    /// Each has a label.
    pub lines: Vec<Line<'a>>,
    pub boxes: Boxes,
    /// How many gaps the strip had before the last of these lines.
    gaps: usize,
}

/// Where rows without a label stand.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    AboveAll,
    AmongBoxes,
    /// After a card's last line, which may be a total.
    Below {
        has_total: bool,
    },
}

pub(super) struct Blocks<'a> {
    rules: &'a Rules,
    names: &'a Names<'a>,
    strip: &'a Strip<'a>,
    /// Those that the strip names.
    boxes: Boxes,
    pub keys: Keys<'a>,
    pub all: Vec<Block<'a>>,
    pub notes: Vec<String>,
}

impl<'a> Blocks<'a> {
    pub fn find(names: &'a Names<'a>, strip: &'a Strip<'a>) -> Result<Self> {
        let rules = names.rules;
        let mut found = Self {
            rules,
            names,
            strip,
            boxes: strip.boxes(),
            keys: Keys::default(),
            all: Vec::new(),
            notes: Vec::new(),
        };
        let first = strip.lines.iter().position(|line| line.label.is_some() && !found.may_be_title(line));
        let (above, rest) = strip.lines.split_at(first.unwrap_or(strip.lines.len()));
        // Where a card is a row, its player may stand after its boxes.
        let (late, rest): (Vec<Line>, Vec<Line>) =
            rest.iter().partition(|line| strip.grid.is_turned && Source::under(line.name).is_some());
        found.boxes = rest.iter().filter_map(Line::box_id).collect();
        let above = found.headings_among(&[above, &late].concat(), Place::AboveAll)?;
        let mut heading = Rc::new(Heading::read(strip, &above));
        found.keys = Keys::find(strip, &heading);
        above.iter().for_each(|line| drop(found.keys.carry(line)));

        let (mut open, mut between, mut gaps) = (FxHashMap::<_, usize>::default(), Vec::new(), 0);
        let mut last: Option<Line> = None;
        for line in rest {
            let key = found.keys.carry(&line);
            let block = open.get(&key).map(|&place| &found.all[place]);
            let is_title =
                found.may_be_title(&line) && block.is_some_and(|it| line.box_id().is_some_and(|id| it.boxes.has(id)));
            if line.label.is_none() || is_title {
                between.push(line);
                continue;
            }
            gaps += usize::from(last.is_some_and(|last| line.row.number > last.row.number.saturating_add(1)));
            let has_total = last.is_some_and(|last| matches!(last.label, Some(Label::Total(_))));
            let repeats = block.is_none_or(|block| found.starts_again(block, &line, gaps));
            if !between.is_empty() {
                let place = if repeats { Place::Below { has_total } } else { Place::AmongBoxes };
                let lines = found.headings_among(&std::mem::take(&mut between), place)?;
                let next = Heading::read(strip, &lines).going_on_from(&heading);
                let block = open.get(&key).map(|&place| &found.all[place]);
                let is_next_section = block.is_some_and(|block| found.is_next_section(block, line.box_id()));
                if repeats || next.has_other_head(&heading) || (next.has_other_title(&heading) && !is_next_section) {
                    heading = Rc::new(next);
                } else {
                    found.pass_over(lines.iter().filter(|line| !is_generic(line.name) && !is_heading(line.name)));
                }
            }
            let known = open.get(&key).copied().filter(|&place| !repeats && found.all[place].goes_on_under(&heading));
            let place = known.unwrap_or_else(|| {
                let (heading, keys) = (Rc::clone(&heading), found.keys.carried.clone());
                found.all.push(Block { heading, keys, lines: Vec::new(), boxes: Boxes::default(), gaps });
                open.insert(key, found.all.len() - 1);
                found.all.len() - 1
            });
            let block = &mut found.all[place];
            block.lines.push(line);
            line.box_id().into_iter().for_each(|id| block.boxes.add(id));
            (block.gaps, last) = (gaps, Some(line));
        }
        let has_total = last.is_some_and(|last| matches!(last.label, Some(Label::Total(_))));
        let below = found.headings_among(&between, Place::Below { has_total })?;
        found.pass_over(below.iter().filter(|line| strip.values(line).next().is_some() && !is_heading(line.name)));
        Ok(found)
    }

    /// The name of the game, or a word such as "Total", may stand in the corner of a header.
    fn may_be_title(&self, line: &Line<'a>) -> bool {
        let is_game = line.box_id().is_none() || line.box_id() == self.rules.yahtzee_box();
        is_game
            && self.strip.others().all(|it| it > self.strip.name_column || !may_be_score(line.row.cells[it]))
            && !self.strip.has_score(line)
    }

    /// Whether a box that a block has already begins another card, rather than being given twice.
    fn starts_again(&self, block: &Block, line: &Line, gaps: usize) -> bool {
        let is_first = block.lines.iter().find_map(Line::box_id) == line.box_id();
        let is_whole =
            block.boxes == self.rules.boxes() || (block.boxes == self.boxes && self.boxes.len() >= 6 && is_first);
        line.box_id().is_some_and(|id| block.boxes.has(id)) && (gaps > block.gaps || is_whole)
    }

    fn is_next_section(&self, block: &Block, next: Option<BoxId>) -> bool {
        block.boxes == self.rules.upper_boxes() && next.is_none_or(|id| !block.boxes.has(id))
    }

    /// Gives the lines that may head the boxes below them. A line that may hold a score is none.
    fn headings_among(&mut self, lines: &[Line<'a>], place: Place) -> Result<Vec<Line<'a>>> {
        let mut headings = Vec::new();
        for line in lines {
            match self
                .check(line, place)
                .map_err(|error| error.on_line(self.strip.grid.line(line.row, self.strip.name_column)))?
            {
                true => headings.push(*line),
                false => self.pass_over([line]),
            }
        }
        Ok(headings)
    }

    /// Whether a line without a label is a heading, rather than a remark below a card.
    fn check(&mut self, line: &Line<'a>, place: Place) -> Result<bool> {
        let (rules, has_values) = (self.rules, self.strip.values(line).next().is_some());
        let cells = || self.strip.columns.clone().map(|column| line.row.cells[column]);
        if let Some(cell) =
            cells().find(|cell| typed_entries(rules, cell).is_some_and(|it| !is_caption_like(rules, &it)))
        {
            refuse!(
                Card,
                "{} is an entry, among other cells; give the box and its score a cell each, or a line of their own",
                quote(cell)
            );
        }
        let scored = scored_name(line.name).filter(|_| !is_heading(line.name));
        let name = scored.map_or(line.name, |(name, _)| name);
        let begun = word_ends(name).rev().find_map(|end| rules.known_box(&name[..end]));
        let has_figure = !is_generic(name) && self.strip.values(line).any(|cell| may_be_score(cell) && !is_date(cell));
        let has_score =
            (self.strip.has_score(line) || (has_figure && !counts_up(self.strip.values(line)))) && !is_heading(name);
        let is_near = || self.names.is_near_miss(name);
        let is_entry = line.name.contains('=') || (scored.is_some() && (line.name.contains(':') || is_near()));
        let is_unscored = begun.is_some() && !is_generic(name);
        let is_slip = match place {
            _ if is_entry || (has_score && is_near()) => true,
            // With a row for every box, this one can only tell about the game.
            Place::AboveAll => has_score && self.boxes != rules.boxes(),
            Place::AmongBoxes => {
                has_score
                    || scored.is_some()
                    || may_be_score(name)
                    || is_unscored
                    || (has_values && !is_generic(name) && is_near())
            }
            Place::Below { has_total } => {
                (has_score && !has_total) || (is_unscored && begun.is_some_and(|id| !self.boxes.has(id)))
            }
        };
        if is_slip {
            return Err(unknown(rules, line, name));
        }
        if let Some(id) = begun.filter(|&id| !self.boxes.has(id) && (has_values || rules.known_box(name).is_none())) {
            let (row, name) =
                (cells().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(","), &rules.category(id).name);
            self.notes.push(format!("took {} for a title, so {name} is open", quote(&row)));
        }
        Ok(place == Place::AboveAll || !has_score)
    }

    fn pass_over<'b>(&mut self, lines: impl IntoIterator<Item = &'b Line<'b>>) {
        let note = |line: &Line| match line.name {
            "" => format!(
                "passed over line {}, which names no box",
                self.strip.grid.line(line.row, self.strip.name_column)
            ),
            name => format!("passed over {}, which is no box", quote(name)),
        };
        let notes: Vec<String> = lines.into_iter().map(note).collect();
        self.notes.extend(notes);
    }
}

impl Block<'_> {
    /// A header that is repeated, as on each printed page, begins no new card.
    fn goes_on_under(&self, heading: &Rc<Heading>) -> bool {
        std::ptr::addr_eq(Rc::as_ptr(&self.heading), Rc::as_ptr(heading))
            || !(heading.has_other_head(&self.heading) || heading.has_other_title(&self.heading))
    }
}

fn is_date(cell: &str) -> bool {
    is_year(cell) || cell.matches(['-', '/', '.']).count() > 1 || cell.contains('/')
}

/// Whether a row is about the game, as "Date" or "Game 2" is. It may have numbers beside it.
fn is_heading(name: &str) -> bool {
    matches!(first_term(name), Some(Term::Player | Term::Game | Term::Round | Term::Date | Term::Remark))
}

fn unknown(rules: &Rules, line: &Line, name: &str) -> Error {
    let row = || line.row.cells.iter().copied().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(",");
    let refusal = || -> Result<()> {
        if !name.contains(char::is_alphabetic) {
            refuse!(Card, "{} has no box's name", quote(&row()));
        }
        if line.row.is_whole_line && (line.name.contains('=') || rules.nearest_box(name).is_none()) {
            read_entries(rules, line.name, BareName::BeforeScore)?;
        }
        Label::find(rules, name)?;
        refuse!(Card, "{} is not clearly a box and its score; write it as in Aces,3", quote(&row()))
    };
    refusal().err().unwrap_or_else(|| unreachable!("it ends in a refusal"))
}
