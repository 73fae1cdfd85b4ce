//! What the text of one cell is: a name, perhaps with a caption; entries; a score; or a heading.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::roles::{OwnHeadings, Role};
use crate::notation::entries::{BareName, begins_with_label, begun_box, read_entries};
use crate::notation::paper::{Label, Written, read_score};
use crate::rules::{BoxId, Rules, Term, is_also_person};
use crate::text::{Result, quote, refuse};

/// The text that stands for a formula with no saved result. It has the form of an error value.
pub(super) const UNSAVED_FORMULA: &str = "#FORMULA?";

/// A longer cell is prose, whatever it begins with.
const LONGEST_NAME: usize = 200;

/// As much of a label as is read. One cell may stand over thousands of cards, and is read for each.
pub(super) fn clipped(label: &str) -> &str {
    &label[..label.floor_char_boundary(400)]
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    pub label: Label,
    /// Whether more follows the name of its box, as in "Full House (25)".
    pub has_caption: bool,
}

/// It remembers, since a season has each name thousands of times.
pub(super) struct Names<'a> {
    pub rules: &'a Rules,
    pub own_headings: &'a OwnHeadings,
    known: RefCell<FxHashMap<&'a str, Option<Name>>>,
    near_misses: RefCell<FxHashMap<&'a str, bool>>,
}

impl<'a> Names<'a> {
    pub fn new(rules: &'a Rules, own_headings: &'a OwnHeadings) -> Self {
        Self { rules, own_headings, known: RefCell::default(), near_misses: RefCell::default() }
    }

    /// The role that a heading gives to its row or column, if it gives one.
    pub fn role_of(&self, heading: &str) -> Option<Role> {
        self.own_headings.role_of(heading)
    }

    pub fn read(&self, cell: &'a str) -> Option<Name> {
        if !cell.contains(char::is_alphabetic) || cell.len() > LONGEST_NAME {
            return self
                .rules
                .known_box(cell)
                .filter(|_| read_score(cell).is_none())
                .map(|id| Name { label: Label::Box(id), has_caption: false });
        }
        *self.known.borrow_mut().entry(cell).or_insert_with(|| name(self.rules, cell))
    }

    pub fn is_near_miss(&self, name: &'a str) -> bool {
        name.contains(char::is_alphabetic)
            && *self.near_misses.borrow_mut().entry(name).or_insert_with(|| self.rules.nearest_box(name).is_some())
    }

    pub fn box_in(&self, cell: &'a str) -> Option<BoxId> {
        self.read(cell)?.label.box_id()
    }
}

fn name(rules: &Rules, cell: &str) -> Option<Name> {
    match (Label::read(rules, cell), begun_box(rules, cell)) {
        // "Running total" and "Season total" are not sums of the card.
        (Some(Label::Total(_)), None) if has_term(cell, &[Term::Remark, Term::Summary, Term::Period]) => None,
        // "Chance, total of all dice" is a box, and "Yahtzee bonus" is none.
        (Some(label @ (Label::Box(_) | Label::YahtzeeBonus)), _) | (Some(label), None) => {
            Some(Name { label, has_caption: false })
        }
        _ if typed_entries(rules, cell).is_some_and(|entries| !is_caption_like(rules, &entries)) => None,
        (_, captioned) => captioned.map(|id| Name { label: Label::Box(id), has_caption: true }),
    }
}

/// The entries of a cell such as `Aces: 3` or `ones=3 fh=25`.
pub(super) fn typed_entries<'a>(rules: &Rules, cell: &'a str) -> Option<Vec<Written<'a>>> {
    if !cell.contains(['=', ':', ' ', '\t', ',', ';']) || !cell.contains(char::is_alphabetic) {
        return None;
    }
    let one = scored_name(cell).and_then(|(name, score)| Some((Label::Box(rules.known_box(name)?), name, score)));
    let entries = match one {
        Some((label, name, score)) => vec![Written { label, name, score, line: None }],
        None if rules.known_box(cell).is_some() || !begins_with_label(rules, cell) => return None,
        None => read_entries(rules, cell, BareName::BeforeScore).ok()?,
    };
    Some(entries)
        .filter(|entries| entries.iter().all(|entry| !entry.score.is_empty() || entries.len() > 1))
        .filter(|entries| !entries.is_empty() && !entries.iter().any(|entry| is_year(entry.score)))
}

/// The words of a cell that ends in a score, and the score.
pub(super) fn scored_name(cell: &str) -> Option<(&str, &str)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "=:,;".contains(symbol);
    let (name, score) = cell.rsplit_once(is_gap)?;
    (read_score(score).is_some() && !is_year(score)).then(|| (name.trim_end_matches(is_gap), score))
}

pub(super) fn is_year(text: &str) -> bool {
    matches!(text.parse(), Ok(1900..2200))
}

/// Whether entries say no more than a pad prints: the face of an upper box, or what a box or a bonus pays.
pub(super) fn is_caption_like(rules: &Rules, entries: &[Written]) -> bool {
    let [entry] = entries else { return false };
    let printed = match entry.label {
        Label::Box(id) => rules.category(id).face().map(u16::from).or(rules.fixed_pay(id)),
        Label::YahtzeeBonus => Some(rules.yahtzee_bonus()),
        Label::UpperBonus | Label::Total(_) => return true,
    };
    read_score(entry.score).is_none_or(|points| Some(points) == printed.map(u32::from))
}

/// A cell without the "points" after its number.
pub(super) fn without_unit(cell: &str) -> &str {
    let (number, unit) = cell.split_at(cell.find(|c: char| !c.is_ascii_digit()).unwrap_or(cell.len()));
    if !number.is_empty() && !unit.is_empty() && Term::of(unit) == Some(Term::Points) { number } else { cell }
}

/// Whether a cell is a spreadsheet's error value, in any language: `#REF!`, `#N/A`, `#BEZUG!` or `Err:502`.
pub(super) fn is_error_value(cell: &str) -> bool {
    let Some(code) = cell.strip_prefix('#') else { return cell.starts_with("Err:") };
    let is_code = code.ends_with(['!', '?']) || ["N/A", "NV", "N/B", "N/D", "I/T"].contains(&code);
    is_code && !code.contains(|symbol: char| symbol.is_lowercase() || symbol.is_whitespace())
}

/// Refuses an error value, and a formula with no saved result. The caller adds where it stands.
pub(super) fn check_has_value(cell: &str) -> Result<()> {
    if cell == UNSAVED_FORMULA {
        refuse!(Card, "this is a formula with no saved result; open the file in a spreadsheet and save it again");
    }
    if is_error_value(cell) {
        refuse!(Card, "{} is an error value; correct the cell", quote(cell));
    }
    Ok(())
}

/// Whether a cell is a score, or may be meant for one, as `4.5` may.
pub(super) fn may_be_score(cell: &str) -> bool {
    let is_figure = |cell: &str| {
        cell.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) && !cell.contains(char::is_alphabetic)
    };
    let cell = without_unit(cell);
    read_score(cell).is_some() || (is_figure(cell) && cell.contains(|c: char| c.is_ascii_digit()))
}

/// Whether each of two or more cells is one more than the last, or the only one is 1.
pub(super) fn counts_up<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u32>> =
        cells.into_iter().map(|cell| read_score(cell.trim_matches(['#', '.', ')']))).collect();
    numbers.is_some_and(|all| {
        all == [1] || (all.len() > 1 && all.windows(2).all(|it| it[0].checked_add(1) == Some(it[1])))
    })
}

/// What the first word of a cell means.
pub(super) fn first_term(cell: &str) -> Option<Term> {
    Term::all_in(cell).first().copied().flatten()
}

/// Whether any word of a cell has one of these meanings.
pub(super) fn has_term(cell: &str, terms: &[Term]) -> bool {
    Term::all_in(cell).iter().flatten().any(|term| terms.contains(term))
}

/// Whether a heading could stand on any sheet, as "Upper section" and "How to score" could, and "Max" could not.
pub(super) fn is_generic(cell: &str) -> bool {
    let terms = Term::all_in(cell);
    let is_rule = cell.chars().all(|symbol| symbol.is_ascii_punctuation() || "–—→ ".contains(symbol));
    let is_stock = |term: &Option<Term>| term.is_some_and(|term| term != Term::Max);
    is_rule
        || terms.first() == Some(&Some(Term::Remark))
        || (!terms.is_empty() && terms.iter().all(is_stock) && !cell.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a label can tell one card from another. "Major" can, although it is also a stock word.
pub(super) fn is_telling(cell: &str) -> bool {
    !is_generic(cell) || is_also_person(cell)
}
