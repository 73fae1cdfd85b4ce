//! Bounds on the points that a card has scored and can still score. Goals and distributions hold numbers only for the
//! totals within these bounds.

use super::space::StateSpace;
use crate::rules::{Boxes, Row, Rules, State};

/// Bounds on the points behind and ahead of a state. They limit the totals that a goal is solved for.
///
/// The bounds need not be tight, but they are closed: a total within the bounds of one state stays within those of
/// every state that follows.
#[derive(Clone, Copy)]
pub(crate) struct ScoreBounds {
    /// The fewest and the most points that can have been added since the root.
    pub(crate) least: i32,
    pub(crate) most: i32,
    /// The most points still to come.
    pub(crate) ahead: i32,
}

/// Gives the [`ScoreBounds`] of the states of a space.
pub(crate) struct BoundsTable<'a> {
    rules: &'a Rules,
    space: &'a StateSpace,
}

fn most_box_points(rules: &Rules, boxes: Boxes) -> i32 {
    boxes.iter().map(|id| i32::from(rules.scores(id).last().copied().unwrap_or(0))).sum()
}

/// A Yahtzee bonus needs a turn that begins with the Yahtzee box scored.
fn most_yahtzee_bonus_points(rules: &Rules, turns: Boxes, are_possible: bool) -> i32 {
    let turns = turns.without(rules.yahtzee_box().into_iter().collect());
    let each = rules.yahtzee_bonus();
    i32::from(are_possible) * turns.len() as i32 * i32::from(each * rules.most_yahtzee_bonuses_a_turn())
}

/// The most points still to come.
pub(crate) fn most_remaining(rules: &Rules, state: State) -> i32 {
    let State { row, upper } = state;
    let open = rules.open(row);
    let upper_bonus = i32::from(upper < rules.threshold()) * i32::from(rules.upper_bonus());
    let may_earn = row.yahtzee || rules.yahtzee_box().is_some_and(|id| open.has(id));
    most_box_points(rules, open) + most_yahtzee_bonus_points(rules, open, may_earn) + upper_bonus
}

/// The fewest points still to come.
pub(crate) fn least_remaining(rules: &Rules, row: Row) -> i32 {
    rules.open(row).iter().map(|id| i32::from(rules.scores(id).first().copied().unwrap_or(0))).sum()
}

impl<'a> BoundsTable<'a> {
    pub(crate) fn new(rules: &'a Rules, space: &'a StateSpace) -> Self {
        Self { rules, space }
    }

    /// The bounds of each state of a layer, in order.
    pub(crate) fn of_layer(&self, layer: usize) -> Vec<ScoreBounds> {
        self.space.rows(layer).iter().flat_map(|&row| self.of_row(row)).collect()
    }

    pub(crate) fn of_row(&self, row: Row) -> impl Iterator<Item = ScoreBounds> {
        let rules = self.rules;
        let root = self.space.root();
        let since = row.filled.without(root.row.filled);
        let lower_behind = most_box_points(rules, since.without(rules.upper_boxes()))
            + most_yahtzee_bonus_points(rules, since, row.yahtzee);
        let upper_behind = most_box_points(rules, since.intersection(rules.upper_boxes()));
        let ahead = most_remaining(rules, State { row, upper: rules.threshold() });
        let bonus_if = |unwon: bool| i32::from(unwon) * i32::from(rules.upper_bonus());

        self.space.subtotals(row).iter().map(move |&upper| {
            let ahead = ahead + bonus_if(upper < rules.threshold());
            if self.space.is_exact(State { row, upper }) {
                let least = i32::from(upper - root.upper);
                ScoreBounds { least, most: least + lower_behind, ahead }
            } else {
                let won_since = root.upper < rules.threshold() && upper == rules.threshold();
                ScoreBounds { least: 0, most: lower_behind + upper_behind + bonus_if(won_since), ahead }
            }
        })
    }
}
