//! Bounds on the points behind and ahead of a state, which say what totals are worth solving for.
//!
//! The bounds need not be tight, but they are closed: a total within a state's bounds stays within those of every state
//! that follows.

use super::space::Space;
use crate::rules::{Boxes, Row, Rules, State};

#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The fewest and the most points that can have been added since the root.
    pub(crate) least: i32,
    pub(crate) most: i32,
    /// The most points still to come.
    pub(crate) ahead: i32,
}

pub(crate) struct Bounds<'a> {
    rules: &'a Rules,
    space: &'a Space,
    highest: Vec<i32>,
}

impl<'a> Bounds<'a> {
    pub(crate) fn new(rules: &'a Rules, space: &'a Space) -> Self {
        let highest = rules.boxes().iter().map(|id| rules.scores(id).last().copied().unwrap_or(0).into()).collect();
        Self { rules, space, highest }
    }

    /// The reach of each state in a layer.
    pub(crate) fn of_layer(&self, layer: usize) -> Vec<Reach> {
        self.space.rows(layer).iter().flat_map(|&row| self.of_row(row)).collect()
    }

    pub(crate) fn of_row(&self, row: Row) -> impl Iterator<Item = Reach> {
        let (rules, root) = (self.rules, self.space.root());
        let highest = |boxes: Boxes| boxes.iter().map(|id| self.highest[id.index()]).sum::<i32>();
        let (since, open) = (row.filled.without(root.row.filled), rules.open(row));
        // A Yahtzee bonus needs a turn that begins with the Yahtzee box scored.
        let yahtzee: Boxes = rules.yahtzee_box().into_iter().collect();
        let bonuses = |turns: Boxes, possible: bool| {
            let each = rules.yahtzee_bonus() * rules.yahtzee_bonuses_a_turn();
            i32::from(possible) * turns.without(yahtzee).len() as i32 * i32::from(each)
        };
        let lower_behind = highest(since.without(rules.upper_boxes())) + bonuses(since, row.yahtzee);
        let upper_behind = highest(since.among(rules.upper_boxes()));
        let ahead = highest(open) + bonuses(open, row.yahtzee || !open.among(yahtzee).is_empty());
        let bonus_if = |unwon: bool| i32::from(unwon) * i32::from(rules.upper_bonus());

        self.space.uppers(row).iter().map(move |&upper| {
            let ahead = ahead + bonus_if(upper < rules.threshold());
            if self.space.is_exact(State { row, upper }) {
                let least = i32::from(upper - root.upper);
                Reach { least, most: least + lower_behind, ahead }
            } else {
                let won_since = root.upper < rules.threshold() && upper == rules.threshold();
                Reach { least: 0, most: lower_behind + upper_behind + bonus_if(won_since), ahead }
            }
        })
    }
}
