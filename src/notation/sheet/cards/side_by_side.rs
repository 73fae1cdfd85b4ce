//! Joins cards whose sections are side by side, with the upper boxes in one region and the lower boxes in the next.
//!
//! Two adjacent regions may also hold different cards. `cards::read` asks [`are_same_cards`], and then calls
//! [`join_all`].

use super::columns::BlockColumn;
use super::groups::CardGroup;
use crate::notation::sheet::cell_text::is_generic;
use crate::notation::sheet::labels::LabelCell;
use crate::rules::{Boxes, Rules, Term};
use crate::text::{Result, count, refuse};

/// Whether the groups on the right hold the rest of the cards on the left. The first group of each side decides.
pub(super) fn are_same_cards(rules: &Rules, left: &[CardGroup], right: &[CardGroup]) -> bool {
    let (Some(left), Some(right)) = (left.first(), right.first()) else { return false };
    let is_known = |label: &LabelCell| is_generic(label.text) || labels(left).any(|known| known.text == label.text);
    let is_next_section = left.boxes == rules.upper_boxes() || right.boxes == rules.upper_boxes();
    left.boxes.intersection(right.boxes).is_empty() && (is_next_section || labels(right).all(is_known))
}

fn labels<'a>(group: &'a CardGroup<'a>) -> impl Iterator<Item = &'a LabelCell<'a>> {
    group.shared_labels.iter().chain(group.cards.iter().flat_map(|card| &card.labels))
}

/// Appends each group on the right to the group in the same position on the left.
pub(super) fn join_all<'a>(left: &mut [CardGroup<'a>], right: Vec<CardGroup<'a>>) -> Result<()> {
    if left.len() != right.len() {
        let advice = "leave an empty row between cards";
        refuse!(Card, "the sections side by side have {} and {} blocks; {advice}", left.len(), right.len());
    }
    left.iter_mut().zip(right).try_for_each(|(left, right)| join(left, right))
}

fn join<'a>(left: &mut CardGroup<'a>, mut right: CardGroup<'a>) -> Result<()> {
    left.boxes = Boxes(left.boxes.0 | right.boxes.0);
    left.set_aside.append(&mut right.set_aside);
    if left.summaries.len() == right.summaries.len() {
        append_rows(&mut left.summaries, right.summaries);
    }
    let left = &mut left.cards;
    let mut right = right.cards;
    drop_empty_points_column(left, right.len());
    drop_empty_points_column(&mut right, left.len());
    if left.len() == right.len() {
        append_rows(left, right);
    } else if left.iter().all(BlockColumn::is_empty) && !right.iter().all(BlockColumn::is_empty) {
        *left = right;
    } else if !right.iter().all(BlockColumn::is_empty) {
        let left = count(left.len(), "column");
        let right = count(right.len(), "column");
        let advice = "give both the same columns, with headings";
        refuse!(Card, "the sections side by side have {left} and {right} of scores; {advice}");
    }
    Ok(())
}

/// Drops an empty column that is headed Points or Max, if there are more columns than `wanted`. The upper boxes have no
/// fixed pay, so in their section that column is empty and was not recognised as preprinted.
fn drop_empty_points_column(columns: &mut Vec<BlockColumn>, wanted: usize) {
    let is_spare = |column: &BlockColumn| column.is_empty() && matches!(column.term, Some(Term::Points | Term::Max));
    if columns.len() > wanted
        && let Some(spare) = columns.iter().position(is_spare)
    {
        columns.remove(spare);
    }
}

/// Appends the rows of each column on the right to a column on the left. It matches the columns by heading if both
/// sides have the same headings, and else by position.
fn append_rows<'a>(left: &mut [BlockColumn<'a>], mut right: Vec<BlockColumn<'a>>) {
    let order_by_heading = |columns: &[BlockColumn]| {
        let mut order: Vec<usize> = (0..columns.len()).collect();
        order.sort_by_key(|&index| columns[index].heading);
        order
    };
    let pairs: Vec<(usize, usize)> = order_by_heading(left).into_iter().zip(order_by_heading(&right)).collect();
    let have_same_headings = pairs.iter().all(|&(in_left, in_right)| left[in_left].heading == right[in_right].heading);
    for (in_left, in_right) in pairs {
        let partner = if have_same_headings { in_right } else { in_left };
        left[in_left].rows.append(&mut right[partner].rows);
    }
}
