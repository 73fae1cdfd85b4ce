//! A worked example: one turn from the empty card, played by the guide.

use std::cmp::Reverse;

use super::ratings::printed_rating;
use crate::analysis::guide::definition::Guide;
use crate::dice::lattice::MOST_DICE;
use crate::dice::{Dice, Keep};
use crate::rules::{BoxId, Rules};
use crate::text::list;
use crate::wording::capital;

/// What each roll brings. A roll of fewer dice takes the first of these faces, and later rolls repeat the last row.
const ROLLS: [[u8; MOST_DICE]; 3] = [[5, 5, 1, 3, 6, 2], [5, 2, 4, 1, 1, 3], [4, 6, 2, 3, 3, 1]];
/// How many boxes the example rates.
const BOXES_RATED: usize = 3;

pub(super) fn first_turn(rules: &Rules, guide: &Guide) -> String {
    let row = rules.start_state().row;
    let roll = |keep: Keep, number: usize| keep.completed_with(ROLLS[number.min(ROLLS.len() - 1)], rules.dice());
    let mut dice = roll(Keep::NONE, 0);
    let mut rolls = 1;
    let mut text = format!("Example: in the first turn you roll {dice}");
    while let Some((index, keep)) = guide.keep(rules, row, rules.rolls() - rolls, dice) {
        let rule = if index < guide.keep_rules.len() {
            format!("Rule {}", index + 1)
        } else {
            "No rule fits, so \"Otherwise\"".to_owned()
        };
        if keep.as_hand(rules.dice()).is_some() {
            text += &format!(". {rule} stops");
            break;
        }
        dice = roll(keep, rolls.into());
        rolls += 1;
        text += &format!(". {rule} keeps {keep}, and you get {dice}");
    }
    format!("{text}. {}.", choice_of_box(rules, guide, dice, rolls == 1))
}

fn choice_of_box(rules: &Rules, guide: &Guide, dice: Dice, is_first_roll: bool) -> String {
    let row = rules.start_state().row;
    let points = |id| rules.entry_on_roll(row, dice, id, is_first_roll).points;
    let rating = |id| printed_rating(rules, guide, id, points(id));
    let mut boxes: Vec<BoxId> = rules.allowed(row, dice).iter().collect();
    boxes.sort_by_key(|&id| Reverse(rating(id)));
    let choice = format!("write {} in {}", points(boxes[0]), rules.box_name(boxes[0]));
    if boxes.len() == 1 {
        return capital(&choice);
    }
    let rated = boxes.iter().take(BOXES_RATED).map(|&id| format!("{} {}", rules.box_name(id), rating(id)));
    format!("The highest ratings are {}, so {choice}", list(rated, "and"))
}
