//! How far two rule sets have the same positions.

use crate::dice::Dice;
use crate::rules::{Row, Rules};

pub(crate) fn have_same_boxes(a: &Rules, b: &Rules) -> bool {
    a.box_ids().eq(b.box_ids()) && (1..=6).all(|face| a.upper_box(face) == b.upper_box(face))
}

/// Whether every position of one rule set is a position of the other, so that habits carry over.
pub(crate) fn are_alike(a: &Rules, b: &Rules) -> bool {
    let shape = |rules: &Rules| (rules.rolls(), rules.threshold(), rules.machine().is_some());
    have_same_boxes(a, b) && a.has_order_of(b) && shape(a) == shape(b)
}

/// Whether the habits lead to the same states under the other rules as under their own, so that they need no play there.
fn lead_alike(habit: &Rules, other: &Rules) -> bool {
    let rows = habit.filled_sets().flat_map(|filled| [false, true].map(|yahtzee| Row { filled, yahtzee }));
    let is_legal = |row, dice| habit.allowed(row, dice).without(other.allowed(row, dice)).is_empty();
    let fills_yahtzee = |rules: &Rules, dice| rules.yahtzee_box().map(|id| (id, rules.points(id, dice) > 0));
    are_alike(habit, other)
        && habit.machine().is_none()
        && Dice::all().all(|dice| fills_yahtzee(habit, dice) == fills_yahtzee(other, dice))
        && rows.into_iter().all(|row| (1..=6).all(|face| is_legal(row, Dice::alike(face))))
}

/// Under which rules the habits are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    /// Their own, which stand for any number of others.
    Shared,
    /// The one other set, whose best move is played where the habit is illegal.
    Other,
    /// Their own, since the one other set is not alike. It is only asked about the positions that both have.
    Unlike,
}

impl Setting {
    pub fn of(habit: &Rules, other: &Rules) -> Self {
        match are_alike(habit, other) {
            true if lead_alike(habit, other) => Self::Shared,
            true => Self::Other,
            false => Self::Unlike,
        }
    }
}
