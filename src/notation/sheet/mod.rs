//! Score sheets as people keep them. Nothing that could be a score is passed over in silence.
//!
//! A file goes through these steps, in order. `names` says what the text of one cell is, for all of them.
//!
//! ```text
//! tab       the cells of a `text_grid`, or of each tab of a `workbook`
//! grid      their rows and columns, turned so that the boxes run down the side
//! strips    each column of names, with the columns beside it
//! blocks    a strip's rows, card under card: by their `headings`, or by `keys` where each score has a row
//! strays    every other row: a heading, a note or a refusal
//! pads      every one of a block's `columns`: a card, a note or a refusal
//! sections  blocks side by side, joined
//! totals    in place of the five steps above, for a season without boxes
//! identity  the player and the game of each card, by the `roles` of its labels
//! labels    what sets each card apart
//! choice    the cards that are asked for
//! ```

mod aligned;
mod blocks;
mod choice;
mod columns;
mod grid;
mod headings;
mod identity;
mod keys;
mod labels;
mod markup;
mod names;
mod pads;
mod roles;
mod sections;
mod strays;
mod strips;
mod tab;
#[cfg(test)]
mod tests;
mod text_grid;
mod totals;
mod workbook;

use super::card::Foreign;
use crate::game::Card;
use crate::rules::{Boxes, Rules};
use crate::text::{Error, Result, quote};
pub(crate) use choice::Chosen;
use columns::Column;
use grid::Grid;
pub(crate) use identity::Origin;
pub(super) use identity::{Identity, tidy};
pub(super) use labels::BlockId;
use labels::{CardLabel, label_all};
use names::{Names, is_generic, may_be_score};
use pads::Pad;
pub(super) use roles::Meaning;
pub(crate) use roles::{OwnHeadings, is_same_heading};
use strips::{Line, Strip};
use tab::Tab;
pub(crate) use tab::{Content, Hidden};
pub(crate) use workbook::is_meant as is_workbook;

pub(crate) struct Sheet {
    columns: Vec<SheetColumn>,
    ignored: Vec<Ignored>,
    hidden: Hidden,
    /// The name of each tab that has a card, by its place among all the tabs.
    tab_names: Vec<Option<String>>,
}

/// What a sheet says of one player's game.
pub(crate) enum Scores {
    Boxes(Card),
    /// The final total alone.
    Total(u32),
}

/// A row, a column or a tab that was not read.
pub(crate) struct Ignored {
    /// What to call it in a list.
    pub(crate) name: String,
    /// What to tell someone who asked for one card. There is none if it holds nothing like a score.
    note: Option<String>,
}

struct SheetColumn {
    label: CardLabel,
    status: Status,
    /// A slip in one card does not keep the others from being read.
    scores: Result<(Scores, Foreign)>,
}

enum Status {
    Card,
    /// It has no score, and another has.
    Empty,
    /// It sums up the games.
    Summary,
    SetAside(Ignored),
}

impl Scores {
    pub(crate) fn card(&self) -> Option<&Card> {
        if let Self::Boxes(card) = self { Some(card) } else { None }
    }

    pub(crate) fn total(&self) -> u32 {
        match self {
            Self::Boxes(card) => card.checked_total(),
            Self::Total(total) => *total,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.card().is_none_or(Card::is_finished)
    }

    /// How many scores it has.
    pub(crate) fn entries(&self) -> usize {
        self.card().map_or(1, |card| card.state().row.filled.len())
    }
}

impl Ignored {
    fn quietly(name: String) -> Self {
        Self { name, note: None }
    }

    fn because(name: String, reason: &str) -> Self {
        Self { note: Some(format!("passed over {name}, {reason}")), name }
    }
}

impl Sheet {
    /// Reads the cards of a file. Returns `None` if it has text, but no cell names a box.
    pub(crate) fn of_cards(rules: &Rules, content: &Content) -> Result<Option<Self>> {
        Self::read(rules, content, &OwnHeadings::default(), false)
    }

    /// As [`Self::of_cards`], and a table of totals will do too.
    pub(crate) fn of_season(rules: &Rules, content: &Content, own_headings: &OwnHeadings) -> Result<Option<Self>> {
        Self::read(rules, content, own_headings, true)
    }

    fn read(rules: &Rules, content: &Content, own_headings: &OwnHeadings, takes_totals: bool) -> Result<Option<Self>> {
        let tabs = content.tabs(rules)?;
        let names = Names::new(rules, own_headings);
        let hidden = tabs.iter().fold(Hidden::default(), |hidden, tab| hidden.plus(tab.hidden));
        let mut ignored = Vec::new();

        let grids = grids_of(&tabs, |tab| Grid::new(&names, tab))?;
        let strips: Vec<Vec<Strip>> = grids.iter().map(|grid| Strip::all_in(&names, grid)).collect();
        // A table of totals may have "Yahtzee" as its title, or a player called Chance.
        let boxes: Boxes = strips.iter().flatten().flat_map(|strip| &strip.lines).filter_map(Line::box_id).collect();
        let may_be_totals = takes_totals && boxes.len() < rules.boxes().len().min(3);
        let mut columns = if may_be_totals { totals_of(&names, &tabs, &mut ignored)? } else { Vec::new() };
        if columns.is_empty() {
            let mut pads = Vec::new();
            for (place, strips) in strips.iter().enumerate() {
                let found =
                    sections::pads_of(&names, strips, &mut ignored).map_err(|error| in_tab(&tabs, place, error))?;
                pads.extend(found.into_iter().map(|pad| (place, pad)));
            }
            tab::check_cards(pads.iter().map(|(_, pad)| pad.cards.len()).sum())?;
            columns = columns_of(rules, &tabs, pads, &mut ignored);
        }

        if columns.is_empty() {
            tabs.iter().try_for_each(|tab| strays::check_unnamed(&names, tab))?;
            let mut cells = tabs.iter().flat_map(Tab::cells);
            if cells.any(|cell| cell.text.contains(char::is_alphanumeric) && !is_generic(cell.text)) {
                return Ok(None);
            }
        }
        let mut tab_names = vec![None; tabs.len()];
        for column in &columns {
            tab_names[column.label.tab].get_or_insert_with(|| tabs[column.label.tab].name.clone());
        }
        for (tab, _) in tabs.iter().zip(&tab_names).filter(|(_, name)| name.is_none()) {
            if tab.cells().any(|cell| may_be_score(cell.text)) {
                ignored.push(Ignored::because(format!("the tab {}", quote(&tab.name)), "which names no box"));
            }
        }
        Ok(Some(Self { columns, ignored, hidden, tab_names }))
    }

    /// Whether a file is laid out as a sheet, whatever is wrong in it: two cells name a box or a role, beside others.
    pub(crate) fn is_meant(rules: &Rules, content: &Content) -> bool {
        let own_headings = OwnHeadings::default();
        let is_name = |text: &str| rules.known_box(text).is_some() || own_headings.role_of(text).is_some();
        let has_names = |tab: &Tab| {
            let is_score = |text: &str| text.len() < 5 && may_be_score(text);
            let cells = || tab.cells().filter(|cell| !cell.is_whole_line);
            let names = cells().filter(|cell| is_name(cell.text)).take(2).count();
            names > 0 && names + cells().filter(|cell| is_score(cell.text)).take(3).count() >= 4
        };
        content.tabs(rules).is_ok_and(|tabs| tabs.iter().any(has_names))
    }
}

fn in_tab(tabs: &[Tab], place: usize, error: Error) -> Error {
    if tabs.len() > 1 { error.within(format!("tab {}", quote(&tabs[place].name))) } else { error }
}

fn grids_of<'a>(tabs: &'a [Tab], grid_of: impl Fn(&'a Tab) -> Result<Grid<'a>>) -> Result<Vec<Grid<'a>>> {
    let grids = tabs.iter().map(grid_of).collect::<Result<Vec<_>>>()?;
    tab::check_cells(grids.iter().map(|grid| (grid.rows.len() * grid.width()) as u64 / 2).sum())?;
    Ok(grids)
}

/// `pads` come with the place of their tab.
fn columns_of(
    rules: &Rules,
    tabs: &[Tab],
    mut pads: Vec<(usize, Pad)>,
    ignored: &mut Vec<Ignored>,
) -> Vec<SheetColumn> {
    let has_score = |pads: &[(usize, Pad)]| pads.iter().flat_map(|(_, pad)| &pad.cards).any(Column::has_score);
    // A sheet is never all summary: its one card may be headed "Total".
    if !has_score(&pads) {
        for (_, pad) in pads.iter_mut().filter(|(_, pad)| !pad.summaries.is_empty()) {
            pad.cards.retain(|card| !card.rows.is_empty());
            pad.cards.append(&mut pad.summaries);
        }
    }
    let is_any_scored = has_score(&pads);
    let cards = pads.iter().flat_map(|(tab, pad)| pad.cards.iter().map(|card| pad.cells_of(card, *tab, &tabs[*tab])));
    let mut labels = label_all(&cards.collect::<Vec<_>>()).into_iter();
    let mut all = Vec::new();
    for (tab, pad) in &pads {
        let aside = |column: &Column, status| SheetColumn {
            label: CardLabel::aside(&pad.cells_of(column, *tab, &tabs[*tab]), &column.name),
            status,
            scores: column.read(rules),
        };
        for (card, label) in pad.cards.iter().zip(labels.by_ref()) {
            let status = if card.has_score() || !is_any_scored { Status::Card } else { Status::Empty };
            all.push(SheetColumn { label, status, scores: card.read(rules) });
        }
        all.extend(pad.summaries.iter().map(|column| aside(column, Status::Summary)));
        for (column, reason) in &pad.aside {
            let name = column.name.clone();
            if column.has_score() {
                let note = Some(format!("passed over the numbers in {name}, because {reason}"));
                all.push(aside(column, Status::SetAside(Ignored { name, note })));
            } else if !column.is_empty() {
                ignored.push(Ignored::quietly(name));
            }
        }
    }
    all
}

fn totals_of(names: &Names, tabs: &[Tab], ignored: &mut Vec<Ignored>) -> Result<Vec<SheetColumn>> {
    let grids = grids_of(tabs, |tab| Grid::of(tab, true))?;
    let names = Names::new(names.rules, names.own_headings);
    let mut totals = Vec::new();
    for (place, grid) in grids.iter().enumerate() {
        totals.extend(totals::read(&names, grid, place, ignored).map_err(|error| in_tab(tabs, place, error))?);
    }
    tab::check_cards(totals.len())?;
    // A sheet is never all summary: its title may be "High scores".
    let has_games = totals.iter().any(|total| !total.is_summary);
    let mut summaries: Vec<_> = totals.extract_if(.., |total| total.is_summary && has_games).collect();
    summaries.dedup_by_key(|total| (total.card.tab, total.line));
    let (cards, points): (Vec<_>, Vec<_>) = totals.into_iter().map(|total| (total.card, total.points)).unzip();
    let column = |label, status, points: Result<u32>| SheetColumn {
        label,
        status,
        scores: points.map(|points| (Scores::Total(points), None)),
    };
    let games = label_all(&cards).into_iter().zip(points).map(|(label, points)| column(label, Status::Card, points));
    let summary =
        |total: totals::Total| column(CardLabel::aside(&total.card, "summary"), Status::Summary, total.points);
    Ok(games.chain(summaries.into_iter().map(summary)).collect())
}
