//! The rows above some boxes: their titles, and the labels over each column.
//!
//! Where the boxes run across the top, the grid is turned, so these rows are the sheet's columns of players and dates.

mod reader;

use std::rc::Rc;

use super::names::{clipped, is_generic};
use super::roles::Role;

/// A cell that says something about a card.
#[derive(Clone, Copy)]
pub(super) struct LabelCell<'a> {
    pub text: &'a str,
    /// The heading of its row or column, if that has one.
    pub heading: &'a str,
    pub role: Role,
    pub place: Place,
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// In the card's own row or column.
    Own,
    /// In that of an earlier card, from which it carries over empty cells.
    Carried,
    /// Over the whole block.
    Title,
}

/// What stands over one column.
#[derive(Clone, Default)]
pub(super) struct Head<'a> {
    /// The nearest cell over this very column that is not ignored.
    pub own: &'a str,
    pub cells: Vec<LabelCell<'a>>,
    /// In a turned grid, how many empty rows and title rows of the sheet come before this one.
    pub breaks: usize,
}

#[derive(Default)]
pub(super) struct Heading<'a> {
    /// The outermost first.
    pub titles: Vec<LabelCell<'a>>,
    /// The headings of the rows that are ignored.
    pub ignored: Vec<&'a str>,
    /// From the strip's first column on, or else empty.
    heads: Rc<[Head<'a>]>,
    first_column: usize,
    none: Head<'a>,
}

impl<'a> LabelCell<'a> {
    pub fn new(text: &'a str, heading: &'a str, role: Role, place: Place, line: usize) -> Self {
        Self { text: clipped(text), heading: clipped(heading), role, place, line }
    }
}

impl<'a> Heading<'a> {
    pub fn over(&self, column: usize) -> &Head<'a> {
        self.heads.get(column - self.first_column).unwrap_or(&self.none)
    }

    /// Fills in what it leaves unsaid from the heading before it, as "Ivo" goes on from "Friday" and "Ada".
    pub fn going_on_from(mut self, earlier: &Self, is_turned: bool) -> Self {
        let own_titles = self.titles.clone();
        let is_restated = |cell: &LabelCell| {
            cell.role != Role::Unheaded && own_titles.iter().any(|title| title.heading == cell.heading)
        };
        let outer = &earlier.titles[..earlier.titles.len().saturating_sub(self.titles.len())];
        let outer: Vec<LabelCell> = outer.iter().copied().filter(|cell| !is_restated(cell)).collect();
        self.titles.splice(..0, outer);
        if self.heads.iter().all(|head| head.cells.iter().all(|cell| cell.role == Role::Ignored)) {
            let without_restated = |head: &Head<'a>| Head {
                cells: head.cells.iter().copied().filter(|cell| !is_restated(cell)).collect(),
                ..*head
            };
            let is_any_restated = earlier.heads.iter().flat_map(|head| &head.cells).any(is_restated);
            self.heads = if is_any_restated {
                earlier.heads.iter().map(without_restated).collect()
            } else {
                Rc::clone(&earlier.heads)
            };
        } else if is_turned {
            // Several cards stand in one row of the sheet, and share its date and game.
            let shared = |head: &Head<'a>, earlier: &Head<'a>| {
                let is_new = |cell: &LabelCell| head.cells.iter().all(|own| own.heading != cell.heading);
                let is_shared = |cell: &&LabelCell| matches!(cell.role, Role::Date | Role::Game) && is_new(cell);
                let cells = earlier.cells.iter().filter(is_shared).chain(&head.cells).copied().collect();
                Head { cells, ..*head }
            };
            self.heads = self.heads.iter().zip(&*earlier.heads).map(|(head, earlier)| shared(head, earlier)).collect();
        }
        self
    }

    /// Whether both have titles, and this has one that the other lacks.
    pub fn has_other_title(&self, earlier: &Self) -> bool {
        let is_new = |title: &LabelCell| earlier.titles.iter().all(|other| other.text != title.text);
        !earlier.titles.is_empty() && self.titles.iter().any(is_new)
    }

    /// Whether it names someone else over a column.
    pub fn has_other_head(&self, earlier: &Self) -> bool {
        let differ = |(new, old): (&Head, &Head)| {
            new.own.to_lowercase() != old.own.to_lowercase() && ![new, old].iter().any(|head| is_generic(head.own))
        };
        !Rc::ptr_eq(&self.heads, &earlier.heads) && self.heads.iter().zip(&*earlier.heads).any(differ)
    }
}
