//! Recognises the names of a card's rows, and the headings that give a role to a row or a column.
//!
//! `Sheet::read` makes a [`Vocabulary`] and passes it to the later steps. It caches its answers, because a season
//! repeats each name thousands of times.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::cell_text::{has_term, is_caption_like, typed_entries};
use super::labels::{CustomHeadings, Role};
use crate::notation::entries::leading_box;
use crate::notation::paper::{RowKind, read_score};
use crate::rules::{BoxId, Rules, Term};

/// A cell with more bytes is prose, whatever it begins with.
const LONGEST_NAME: usize = 200;

/// A cell that names a row of the card.
#[derive(Clone, Copy)]
pub(super) struct RowName {
    pub kind: RowKind,
    /// Whether more text follows the name of a box, as in "Full House (25)".
    pub has_caption: bool,
}

/// The names that the rules give to rows, and the headings that the user has named.
pub(super) struct Vocabulary<'a> {
    pub rules: &'a Rules,
    pub custom_headings: &'a CustomHeadings,
    row_names: RefCell<FxHashMap<&'a str, Option<RowName>>>,
    near_misses: RefCell<FxHashMap<&'a str, bool>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(rules: &'a Rules, custom_headings: &'a CustomHeadings) -> Self {
        Self { rules, custom_headings, row_names: RefCell::default(), near_misses: RefCell::default() }
    }

    /// Returns the role that a heading gives to its row or column, if it gives one.
    pub fn role_of(&self, heading: &str) -> Option<Role> {
        self.custom_headings.role_of(heading)
    }

    pub fn row_name(&self, cell: &'a str) -> Option<RowName> {
        if cell.contains(char::is_alphabetic) && cell.len() <= LONGEST_NAME {
            return *self.row_names.borrow_mut().entry(cell).or_insert_with(|| read_row_name(self.rules, cell));
        }
        // Any other cell is a name only if it is exactly a box's name, and not a score.
        let id = self.rules.known_box(cell)?;
        read_score(cell).is_none().then_some(RowName { kind: RowKind::Box(id), has_caption: false })
    }

    /// Returns the box that a cell names.
    pub fn box_in(&self, cell: &'a str) -> Option<BoxId> {
        self.row_name(cell)?.kind.box_id()
    }

    /// Whether a text may be the misspelt name of a box.
    pub fn is_near_miss(&self, name: &'a str) -> bool {
        name.contains(char::is_alphabetic)
            && *self.near_misses.borrow_mut().entry(name).or_insert_with(|| self.rules.nearest_box(name).is_some())
    }
}

fn read_row_name(rules: &Rules, cell: &str) -> Option<RowName> {
    match (RowKind::read(rules, cell), leading_box(rules, cell)) {
        // "Running total" and "Season total" are not sums of the card.
        (Some(RowKind::Total(_)), None) if has_term(cell, &[Term::Remark, Term::Summary, Term::Period]) => None,
        // A leading box name overrides a total, as in "Chance, total of all dice", but not "Yahtzee bonus".
        (Some(kind @ (RowKind::Box(_) | RowKind::YahtzeeBonus)), _) | (Some(kind), None) => {
            Some(RowName { kind, has_caption: false })
        }
        _ if typed_entries(rules, cell).is_some_and(|entries| !is_caption_like(rules, &entries)) => None,
        (_, captioned) => captioned.map(|id| RowName { kind: RowKind::Box(id), has_caption: true }),
    }
}
