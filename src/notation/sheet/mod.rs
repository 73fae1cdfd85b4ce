//! Score sheets as people keep them. Nothing that could be a score is passed over in silence.
//!
//! ```text
//! page     the cells of a file: delimited text, or a tab of a workbook
//! grid     its rows and columns, turned so that the boxes run down the side
//! strips   each column of names, with the columns beside it
//! blocks   a strip's rows, card under card: by their headings, and by their keys where each score has a row
//! columns  which columns of a block are cards
//! labels   what sets each card apart
//! ```

mod blocks;
mod columns;
mod grid;
mod headings;
mod keys;
mod labels;
mod names;
mod page;
mod strips;
#[cfg(test)]
mod tests;
mod workbook;

use rustc_hash::FxHashSet;

use super::card::{Foreign, from_rows};
use super::players::near_misses;
use crate::game::Card;
use crate::rules::Rules;
use crate::text::{Error, Key, Result, list, message, quote, refuse};
use blocks::Blocks;
use columns::{Column, Pad};
use grid::Grid;
pub(crate) use labels::CardLabel;
use labels::{joined, label_all, words};
use names::{Names, is_generic, may_be_score};
use page::Page;
use strips::Strip;
pub(crate) use workbook::is_meant as is_workbook;

/// The most labels or notes to list.
const MOST_LISTED: usize = 12;

pub(crate) struct Sheet {
    columns: Vec<SheetColumn>,
    notes: Vec<String>,
}

struct SheetColumn {
    label: CardLabel,
    role: Role,
    /// A slip in one card does not keep the others from being read.
    card: Result<(Card, Foreign)>,
}

#[derive(PartialEq)]
enum Role {
    Card,
    /// It has no score, and another has.
    Empty,
    /// With the note that says so.
    SetAside(String),
}

pub(crate) struct SheetCard {
    pub(crate) label: CardLabel,
    pub(crate) card: Card,
    pub(crate) foreign: Foreign,
}

/// Some cards of a sheet, and what was passed over.
pub(crate) struct Chosen {
    pub(crate) cards: Vec<SheetCard>,
    pub(crate) notes: Vec<String>,
}

impl Sheet {
    /// Nothing if no cell names a box, and some have text.
    pub(crate) fn read(rules: &Rules, bytes: &[u8]) -> Result<Option<Self>> {
        let (pages, names, mut notes) = (Page::all_of(rules, bytes)?, Names::new(rules), Vec::new());
        let in_tab = |page: &Page, error: Error| {
            if pages.len() > 1 { error.within(format!("tab {}", quote(&page.name))) } else { error }
        };
        let grids = pages.iter().map(|page| Grid::new(&names, page)).collect::<Result<Vec<_>>>()?;
        page::check_cells(grids.iter().map(|grid| (grid.rows.len() * grid.width()) as u64 / 2).sum())?;
        let strips: Vec<Vec<Strip>> = grids.iter().map(|grid| Strip::all_in(&names, grid)).collect();
        let mut pads = Vec::new();
        for (page, strips) in pages.iter().zip(&strips) {
            let found = pads_of(&names, strips, &mut notes).map_err(|error| in_tab(page, error))?;
            if found.is_empty() && page.cells().any(|cell| may_be_score(cell.text)) {
                notes.push(format!("passed over the tab {}, which names no box", quote(&page.name)));
            }
            pads.extend(found);
        }
        let has_text = || {
            pages
                .iter()
                .flat_map(Page::cells)
                .any(|cell| cell.text.contains(char::is_alphanumeric) && !is_generic(cell.text))
        };
        Ok((!pads.is_empty() || !has_text()).then(|| Self { columns: columns_of(rules, pads), notes }))
    }

    /// The cards whose labels have all these words; without any, every card.
    pub(crate) fn all(self, wanted: Option<&str>) -> Result<Chosen> {
        let places = self.find(wanted)?;
        self.take(&places)
    }

    /// As [`Self::all`], where just one is wanted.
    pub(crate) fn one(mut self, wanted: Option<&str>) -> Result<Chosen> {
        let mut places = self.find(wanted)?;
        // "Ada" is Ada, although there is an Ada Lee.
        let is_exact = |&place: &usize| wanted.is_some_and(|it| words(it) == words(&self.columns[place].label.text));
        places = places.iter().copied().find(is_exact).map_or(places, |place| vec![place]);
        if let [first, _, ..] = places[..] {
            let fit = wanted.map_or("this sheet has".to_owned(), |wanted| format!("{} fits", quote(wanted)));
            let example = Key::CardOf.text(&self.columns[first].label.text);
            refuse!(Card at Key::CardOf; format!("{fit} {} cards: {}; choose one, as in ", places.len(), self.labels(&places)), example);
        }
        // A slip in a name takes a score from this card.
        let filled = |it: &SheetColumn| it.card.as_ref().map_or(0, |(card, _)| card.state().row.filled.len());
        let cards = self.columns.iter().filter(|it| it.role == Role::Card);
        let slips = near_misses(cards.filter_map(|it| Some((it.label.player.as_deref()?, filled(it)))));
        self.notes.extend(slips);
        self.take(&places)
    }

    fn find(&self, wanted: Option<&str>) -> Result<Vec<usize>> {
        let among = |is_wanted: &dyn Fn(&SheetColumn) -> bool| -> Vec<usize> {
            (0..self.columns.len()).filter(|&place| is_wanted(&self.columns[place])).collect()
        };
        let cards = among(&|it| it.role == Role::Card);
        let Some((typed, wanted)) = wanted.map(|typed| (typed, words(typed))) else { return Ok(cards) };
        let has_all =
            |text: &str| Some(words(text)).is_some_and(|words| wanted.iter().all(|word| words.contains(word)));
        let tries: [&dyn Fn(&SheetColumn) -> bool; 4] = [
            &|it| it.role == Role::Card && has_all(&it.label.text),
            &|it| has_all(&it.label.text),
            &|it| it.role == Role::Card && has_all(&it.label.in_full),
            &|it| has_all(&it.label.in_full),
        ];
        match tries.into_iter().map(among).find(|places| !places.is_empty()) {
            Some(places) => Ok(places),
            None if cards.len() > 1 => {
                refuse!(Card at Key::CardOf, "no card is labelled {}; this sheet has {}", quote(typed), self.labels(&cards))
            }
            None => {
                let label = cards.first().map_or("", |&only| &self.columns[only].label.in_full);
                let label =
                    if label.is_empty() { "has no label".to_owned() } else { format!("is labelled {}", quote(label)) };
                refuse!(Card at Key::CardOf; format!("no card is labelled {}; the only one {label}, so leave out ", quote(typed)), Key::CardOf)
            }
        }
    }

    fn labels(&self, places: &[usize]) -> String {
        let listed = places.iter().take(MOST_LISTED).map(|&place| quote(&self.columns[place].label.text));
        list(listed.chain((places.len() > MOST_LISTED).then(|| format!("{} more", places.len() - MOST_LISTED))), "and")
    }

    /// `places` ascend.
    fn take(self, places: &[usize]) -> Result<Chosen> {
        let (mut cards, mut notes) = (Vec::new(), self.notes);
        for (place, SheetColumn { label, role, card }) in self.columns.into_iter().enumerate() {
            match (places.binary_search(&place), role) {
                (Ok(_), _) => {
                    let of_card = |error: Error| {
                        if label.text.is_empty() { error } else { error.within(message!("card ", quote(&label.text))) }
                    };
                    let (card, foreign) = card.map_err(of_card)?;
                    cards.push(SheetCard { label, card, foreign });
                }
                (Err(_), Role::SetAside(note)) => notes.push(note),
                (Err(_), _) => {}
            }
        }
        let mut seen = FxHashSet::default();
        notes.retain(|note| seen.insert(note.clone()));
        if notes.len() > MOST_LISTED {
            let more = notes.split_off(MOST_LISTED - 1).len();
            notes.push(format!("passed over {more} more rows or columns"));
        }
        Ok(Chosen { cards, notes })
    }
}

/// The pads of one page. Strips side by side are the sections of the same cards, or else cards of their own.
fn pads_of<'a>(names: &'a Names<'a>, strips: &'a [Strip<'a>], notes: &mut Vec<String>) -> Result<Vec<Pad<'a>>> {
    let (rules, mut all, mut open) = (names.rules, Vec::<Pad>::new(), 0);
    for strip in strips {
        let mut blocks = Blocks::find(names, strip)?;
        notes.append(&mut blocks.notes);
        let pads = blocks
            .all
            .iter()
            .map(|block| Pad::new(rules, strip, &blocks.keys.columns, block))
            .collect::<Result<Vec<_>>>()?;
        let left = &mut all[open..];
        if !left.first().zip(pads.first()).is_some_and(|(left, right)| left.goes_on_in(rules, right)) {
            open = all.len();
            all.extend(pads);
        } else if left.len() == pads.len() {
            left.iter_mut().zip(pads).try_for_each(|(left, right)| left.join(right))?;
        } else {
            refuse!(
                Card,
                "the sections side by side have {} and {} blocks; leave an empty row between cards",
                left.len(),
                pads.len()
            );
        }
    }
    Ok(all)
}

fn columns_of(rules: &Rules, pads: Vec<Pad>) -> Vec<SheetColumn> {
    let is_any_scored = pads.iter().flat_map(|pad| &pad.cards).any(Column::has_score);
    let mut described = Vec::new();
    for (number, pad) in pads.iter().enumerate() {
        let is_lone = pad.cards.len() == 1;
        for card in &pad.cards {
            let own = card.parts.iter().filter(|part| !(is_lone && is_generic(part.text)));
            described.push(((!is_lone).then_some(number), pad.shared.iter().chain(own).copied().collect()));
        }
    }
    let (mut labels, mut all) = (label_all(&described).into_iter(), Vec::new());
    for pad in pads {
        for (card, label) in pad.cards.into_iter().zip(labels.by_ref()) {
            let role = if card.has_score() || !is_any_scored { Role::Card } else { Role::Empty };
            all.push(SheetColumn { label, role, card: from_rows(rules, card.rows) });
        }
        for (column, reason) in pad.aside {
            let in_full =
                joined(pad.shared.iter().chain(&column.parts).map(|part| part.text).chain([column.name.as_str()]));
            let label = CardLabel {
                text: joined([column.name.trim_matches('\'')].into_iter()),
                in_full,
                player: None,
                game: usize::MAX - all.len(),
            };
            let role = Role::SetAside(format!("passed over the numbers in {}, because {reason}", column.name));
            all.push(SheetColumn { label, role, card: from_rows(rules, column.rows) });
        }
    }
    all
}
