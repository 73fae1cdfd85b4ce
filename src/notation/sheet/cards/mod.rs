//! Finds the cards in the regions of a sheet that names boxes.
//!
//! `Sheet::read` calls [`read`], which takes these steps for each region.
//!
//! ```text
//! blocks        splits the rows into blocks, each of which has a box at most once
//! key_columns   finds the columns that say whose card a row is on, in a sheet with a row for each score
//! unknown_rows  takes each row that is not part of a card as a header, gives it a note, or refuses it
//! columns       reads one column of a block
//! groups        takes each column of a block as a card, a summary or something to set aside
//! side_by_side  joins the upper and lower sections of cards that span two regions
//! ```

mod blocks;
mod columns;
mod groups;
mod key_columns;
mod side_by_side;
mod unknown_rows;

use super::file::{Tab, check_cards};
use super::labels::{CardLabel, LabelSource, label_all};
use super::layout::Region;
use super::vocabulary::Vocabulary;
use super::{Candidate, Ignored, Status, in_tab};
use crate::rules::Rules;
use crate::text::Result;
use columns::BlockColumn;
use groups::CardGroup;
pub(super) use unknown_rows::check_no_near_miss;

/// Returns every column that is or may be a card. The rows and columns that are not read go into `ignored`.
pub(super) fn read<'a>(
    vocabulary: &'a Vocabulary<'a>,
    tabs: &[Tab],
    regions_by_tab: &'a [Vec<Region<'a>>],
    ignored: &mut Vec<Ignored>,
) -> Result<Vec<Candidate>> {
    let mut groups = Vec::new();
    for (tab, regions) in regions_by_tab.iter().enumerate() {
        let found = groups_in_tab(vocabulary, tab, regions, ignored).map_err(|error| in_tab(tabs, tab, error))?;
        groups.extend(found);
    }
    check_cards(groups.iter().map(|group| group.cards.len()).sum())?;

    // A sheet is never all summaries: its only card may be headed "Total".
    if !has_scored_card(&groups) {
        for group in groups.iter_mut().filter(|group| !group.summaries.is_empty()) {
            group.cards.retain(|card| !card.rows.is_empty());
            group.cards.append(&mut group.summaries);
        }
    }
    Ok(candidates_of(vocabulary.rules, &groups, ignored))
}

fn groups_in_tab<'a>(
    vocabulary: &'a Vocabulary<'a>,
    tab: usize,
    regions: &'a [Region<'a>],
    ignored: &mut Vec<Ignored>,
) -> Result<Vec<CardGroup<'a>>> {
    let rules = vocabulary.rules;
    let mut groups = Vec::new();
    // The groups from this index on are those that the next region may continue.
    let mut first_open = 0;
    for region in regions {
        let (blocks, key_columns) = blocks::find(vocabulary, region, ignored)?;
        let mut right = Vec::new();
        for index in 0..blocks.len() {
            right.push(CardGroup::new(rules, tab, region, &key_columns, &blocks, index)?);
        }
        if side_by_side::are_same_cards(rules, &groups[first_open..], &right) {
            side_by_side::join_all(&mut groups[first_open..], right)?;
        } else {
            first_open = groups.len();
            groups.extend(right);
        }
    }
    Ok(groups)
}

fn has_scored_card(groups: &[CardGroup]) -> bool {
    groups.iter().flat_map(|group| &group.cards).any(BlockColumn::has_score)
}

/// Labels each column and reads its scores. A column that was set aside is kept if it has a score, so that a user can
/// still choose it by its label.
fn candidates_of(rules: &Rules, groups: &[CardGroup], ignored: &mut Vec<Ignored>) -> Vec<Candidate> {
    let is_any_scored = has_scored_card(groups);
    let sources: Vec<LabelSource> =
        groups.iter().flat_map(|group| group.cards.iter().map(|card| group.label_source(card))).collect();
    let mut labels = label_all(&sources).into_iter();
    // A large season has many sources, so they are freed before the cards are made.
    drop(sources);

    let mut candidates = Vec::new();
    for group in groups {
        for (card, label) in group.cards.iter().zip(labels.by_ref()) {
            let status = if card.has_score() || !is_any_scored { Status::Card } else { Status::Empty };
            candidates.push(Candidate { label, status, scores: card.read(rules) });
        }
        let non_card = |column: &BlockColumn, status| Candidate {
            label: CardLabel::of_non_card(&group.label_source(column), &column.name),
            status,
            scores: column.read(rules),
        };
        candidates.extend(group.summaries.iter().map(|column| non_card(column, Status::Summary)));
        for (column, reason) in &group.set_aside {
            let name = column.name.clone();
            if column.has_score() {
                let note = Some(format!("passed over the numbers in {name}, because {reason}"));
                candidates.push(non_card(column, Status::SetAside(Ignored { name, note })));
            } else if !column.is_empty() {
                ignored.push(Ignored::without_note(name));
            }
        }
    }
    candidates
}
