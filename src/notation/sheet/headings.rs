//! The rows above some boxes: their titles, and what stands over each column.

use std::rc::Rc;

use super::names::{first_term, is_generic};
use super::strips::{Line, Strip};
use crate::rules::Term;

/// Rows further up than this are not looked at for a label.
const MOST_ROWS: usize = 8;

/// Some words of a card's label.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub text: &'a str,
    /// The heading that says what they are, such as "Game".
    pub over: &'a str,
    pub source: Source,
}

impl Part<'_> {
    /// As much as any label holds. One cell may stand over thousands of cards, and is read for each.
    pub fn clipped(self) -> Self {
        let [text, over] = [self.text, self.over].map(|text| &text[..text.floor_char_boundary(800)]);
        Self { text, over, ..self }
    }
}

/// The earlier are likelier to be a player's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Player,
    Column,
    Key,
    Title,
    Tab,
    /// A game or a date.
    Occasion,
}

#[derive(Clone, Default)]
pub(super) struct Head<'a> {
    /// The nearest cell that stands over this very column.
    pub own: &'a str,
    pub parts: Vec<Part<'a>>,
}

#[derive(Default)]
pub(super) struct Heading<'a> {
    pub titles: Vec<Part<'a>>,
    /// From the strip's first column on, or else empty.
    heads: Rc<[Head<'a>]>,
    first_column: usize,
    none: Head<'a>,
}

impl Source {
    /// Of the words under a heading, if that tells.
    pub fn under(heading: &str) -> Option<Self> {
        match Term::of(heading)? {
            Term::Player => Some(Self::Player),
            Term::Game | Term::Round | Term::Date => Some(Self::Occasion),
            _ => None,
        }
    }
}

impl<'a> Heading<'a> {
    pub fn read(strip: &Strip<'a>, lines: &[Line<'a>]) -> Self {
        let lines = &lines[lines.len().saturating_sub(if strip.grid.is_turned { 4 * MOST_ROWS } else { MOST_ROWS })..];
        let last_header =
            lines.iter().rposition(|line| strip.others().any(|column| !line.row.cells[column].is_empty()));
        let (mut titles, mut heads) = (Vec::new(), vec![Head::default(); strip.columns.len()]);
        for (place, line) in lines.iter().enumerate() {
            let (under, is_last) = (Source::under(line.name), Some(place) == last_header);
            let part = |text, source| Part {
                text,
                over: if under.is_some() { line.name } else { "" },
                source: under.unwrap_or(source),
            };
            let is_lone = strip.values(line).nth(1).is_none() && !strip.grid.is_turned && (under.is_some() || !is_last);
            let mut carried = "";
            for (column, head) in strip.columns.clone().zip(&mut heads) {
                let cell = line.row.cells[column];
                if (column <= strip.name_column || is_lone) && !cell.is_empty() && !is_generic(cell) {
                    titles.push(part(cell, Source::Title));
                }
                if column == strip.name_column || (is_lone && !is_last) {
                    continue;
                }
                // A merged cell is over all of its columns, and a label carries down a sheet that is turned.
                let carries = cell.is_empty() && (strip.grid.is_turned || !is_last);
                carried = if carries || column < strip.name_column { carried } else { cell };
                head.own = if cell.is_empty() { head.own } else { cell };
                head.parts.extend((!carried.is_empty()).then(|| part(carried, Source::Column)));
            }
        }
        titles.drain(..titles.len().saturating_sub(MOST_ROWS));
        let heads = if last_header.is_some() { heads.into() } else { Rc::default() };
        Self { titles, heads, first_column: strip.columns.start, none: Head::default() }
    }

    pub fn over(&self, column: usize) -> &Head<'a> {
        self.heads.get(column - self.first_column).unwrap_or(&self.none)
    }

    /// Fills in what it leaves unsaid from the heading before it, as "Ivo" goes on from "Friday" and "Ada".
    pub fn going_on_from(mut self, earlier: &Self) -> Self {
        let names_player = |part: &Part| part.source == Source::Player || first_term(part.text) == Some(Term::Player);
        let has_player = self.titles.iter().any(names_player);
        let outer = &earlier.titles[..earlier.titles.len().saturating_sub(self.titles.len())];
        self.titles.splice(..0, outer.iter().copied().filter(|part| !(has_player && names_player(part))));
        if self.heads.iter().all(|head| head.parts.is_empty()) {
            self.heads = Rc::clone(&earlier.heads);
        }
        self
    }

    /// Whether both have titles, and this has one that the other lacks.
    pub fn has_other_title(&self, earlier: &Self) -> bool {
        let is_new = |part: &Part| earlier.titles.iter().all(|other| other.text != part.text);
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
