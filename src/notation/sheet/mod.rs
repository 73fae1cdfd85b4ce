//! Score sheets as people keep them. Nothing that could be a score is passed over in silence.
//!
//! A file goes through these steps, in order. `names` says what the text of one cell is, for all of them.
//!
//! ```text
//! page      the cells of delimited text, or of each tab of a `workbook`
//! grid      their rows and columns, turned so that the boxes run down the side
//! strips    each column of names, with the columns beside it
//! blocks    a strip's rows, card under card: by their `headings`, or by `keys` where each score has a row
//! strays    every other row: a heading, a note or a refusal
//! pads      every one of a block's `columns`: a card, a note or a refusal
//! sections  blocks side by side, joined
//! labels    what sets each card apart
//! choice    the cards that are asked for
//! ```

mod blocks;
mod choice;
mod columns;
mod grid;
mod headings;
mod keys;
mod labels;
mod names;
mod pads;
mod page;
mod sections;
mod strays;
mod strips;
#[cfg(test)]
mod tests;
mod workbook;

use super::card::{Foreign, from_rows};
use crate::game::Card;
use crate::rules::Rules;
use crate::text::{Error, Result, quote};
pub(crate) use choice::{Chosen, SheetCard};
use columns::Column;
use grid::Grid;
use labels::{CardLabel, label_all};
use names::{Names, is_generic, may_be_score};
use pads::Pad;
use page::Page;
use strips::Strip;
pub(crate) use workbook::is_meant as is_workbook;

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
            let found = sections::pads_of(&names, strips, &mut notes).map_err(|error| in_tab(page, error))?;
            if found.is_empty() && page.cells().any(|cell| may_be_score(cell.text)) {
                notes.push(format!("passed over the tab {}, which names no box", quote(&page.name)));
            }
            pads.extend(found);
        }
        if pads.is_empty() {
            pages.iter().try_for_each(|page| strays::check_unnamed(&names, page))?;
        }
        let has_text = || {
            pages
                .iter()
                .flat_map(Page::cells)
                .any(|cell| cell.text.contains(char::is_alphanumeric) && !is_generic(cell.text))
        };
        Ok((!pads.is_empty() || !has_text()).then(|| Self { columns: columns_of(rules, pads), notes }))
    }
}

fn columns_of(rules: &Rules, pads: Vec<Pad>) -> Vec<SheetColumn> {
    let is_any_scored = pads.iter().flat_map(|pad| &pad.cards).any(Column::has_score);
    let (mut labels, mut all) = (label_all(&pads).into_iter(), Vec::new());
    for pad in pads {
        for (card, label) in pad.cards.into_iter().zip(labels.by_ref()) {
            let role = if card.has_score() || !is_any_scored { Role::Card } else { Role::Empty };
            all.push(SheetColumn { label, role, card: from_rows(rules, card.rows) });
        }
        for (column, reason) in pad.aside {
            let label = CardLabel::aside(&pad.shared, &column, all.len());
            let role = Role::SetAside(format!("passed over the numbers in {}, because {reason}", column.name));
            all.push(SheetColumn { label, role, card: from_rows(rules, column.rows) });
        }
    }
    all
}
