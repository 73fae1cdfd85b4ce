//! Strips side by side, which are the sections of the same cards, or else cards of their own.

use super::Ignored;
use super::blocks::Blocks;
use super::columns::Column;
use super::headings::LabelCell;
use super::names::{Names, is_generic};
use super::pads::Pad;
use super::roles::Role;
use super::strips::Strip;
use crate::rules::{Boxes, Rules, Term};
use crate::text::{Result, count, quote, refuse};

/// The pads of one tab.
pub(super) fn pads_of<'a>(
    names: &'a Names<'a>,
    strips: &'a [Strip<'a>],
    ignored: &mut Vec<Ignored>,
) -> Result<Vec<Pad<'a>>> {
    let rules = names.rules;
    let mut all = Vec::<Pad>::new();
    let mut last_strip = 0;
    for strip in strips {
        let mut blocks = Blocks::find(names, strip)?;
        ignored.append(&mut blocks.strays.ignored);
        let ignored_keys = blocks.keys.carried.iter().filter(|key| key.role == Role::Ignored);
        ignored.extend(ignored_keys.map(|key| Ignored::quietly(quote(key.heading))));
        let pad = |(number, block)| Pad::new(rules, strip, &blocks.keys.columns, block, number, blocks.all.len() == 1);
        let right = blocks.all.iter().enumerate().map(pad);
        let left = &mut all[last_strip..];
        let right = right.collect::<Result<Vec<_>>>()?;
        if !left.first().zip(right.first()).is_some_and(|(left, right)| goes_on(rules, left, right)) {
            last_strip = all.len();
            all.extend(right);
        } else if left.len() == right.len() {
            left.iter_mut().zip(right).try_for_each(|(left, right)| join(left, right))?;
        } else {
            let left = left.len();
            let right = right.len();
            refuse!(Card, "the sections side by side have {left} and {right} blocks; leave an empty row between cards");
        }
    }
    Ok(all)
}

/// Whether a pad to the right has the rest of these cards, rather than other players'.
fn goes_on(rules: &Rules, left: &Pad, right: &Pad) -> bool {
    let is_known = |label: &LabelCell| is_generic(label.text) || labels(left).any(|known| known.text == label.text);
    let is_next_section = left.boxes == rules.upper_boxes() || right.boxes == rules.upper_boxes();
    left.boxes.among(right.boxes).is_empty() && (is_next_section || labels(right).all(is_known))
}

fn labels<'a>(pad: &'a Pad<'a>) -> impl Iterator<Item = &'a LabelCell<'a>> {
    pad.shared.iter().chain(pad.cards.iter().flat_map(|card| &card.labels))
}

fn join<'a>(left: &mut Pad<'a>, mut right: Pad<'a>) -> Result<()> {
    left.boxes = Boxes(left.boxes.0 | right.boxes.0);
    left.aside.append(&mut right.aside);
    if left.summaries.len() == right.summaries.len() {
        pair(&mut left.summaries, right.summaries);
    }
    let left = &mut left.cards;
    let mut right = right.cards;
    drop_spare(left, right.len());
    drop_spare(&mut right, left.len());
    if left.len() == right.len() {
        pair(left, right);
    } else if left.iter().all(Column::is_empty) && !right.iter().all(Column::is_empty) {
        *left = right;
    } else if !right.iter().all(Column::is_empty) {
        let [left, right] = [left.len(), right.len()].map(|columns| count(columns, "column"));
        let advice = "give both the same columns, with headings";
        refuse!(Card, "the sections side by side have {left} and {right} of scores; {advice}");
    }
    Ok(())
}

/// The upper boxes have no fixed pay, so the column for it is empty there, and was not set aside.
fn drop_spare(columns: &mut Vec<Column>, wanted: usize) {
    let is_spare = |it: &Column| it.is_empty() && matches!(it.term, Some(Term::Points | Term::Max));
    if let Some(spare) = columns.iter().position(is_spare).filter(|_| columns.len() > wanted) {
        columns.remove(spare);
    }
}

/// In order, unless both sides have the same headings in another.
fn pair<'a>(left: &mut [Column<'a>], mut right: Vec<Column<'a>>) {
    let by_heading = |columns: &[Column<'a>]| {
        let mut order: Vec<(&str, usize)> = columns.iter().map(|it| it.heading).zip(0..).collect();
        order.sort_unstable();
        order
    };
    let own = by_heading(left);
    let other = by_heading(&right);
    let is_same = own.iter().map(|it| it.0).eq(other.iter().map(|it| it.0));
    for ((_, place), (_, namesake)) in own.into_iter().zip(other) {
        left[place].rows.append(&mut right[if is_same { namesake } else { place }].rows);
    }
}
