//! Play with some moves forbidden. A turn is solved as ever, and the few hands whose best move is banned are put right.

use crate::dice::{Dice, Keep};
use crate::rules::{Action, Boxes, Decision, Row};

/// What is forbidden at one decision. Where that is every legal move, it forbids nothing.
#[derive(Clone, Copy)]
pub(crate) enum Ban {
    Boxes(Boxes),
    Keeps(fn(Keep) -> bool),
    AllBut(Action),
}

/// The bans of one row.
#[derive(Default)]
pub(crate) struct Bans {
    pub(crate) hands: Vec<(Dice, Ban)>,
    pub(crate) lost_turn: Option<Ban>,
}

/// Gives the ban at each decision of a row, or nothing for a row that has none.
pub(crate) trait Banning: Sync {
    fn binds(&self, row: Row) -> bool;
    fn ban(&self, row: Row, decision: Decision) -> Option<Ban>;
}

impl Ban {
    #[inline]
    pub(crate) fn forbids(self, action: Action) -> bool {
        match (self, action) {
            (Self::Boxes(boxes), Action::Score(id)) => boxes.has(id),
            (Self::Keeps(is_banned), Action::Keep(keep)) => is_banned(keep),
            (Self::AllBut(only), _) => action != only,
            _ => false,
        }
    }
}

impl Bans {
    pub(crate) fn of(banning: &impl Banning, row: Row) -> Self {
        if !banning.binds(row) {
            return Self::default();
        }
        let hands = Dice::all().filter_map(|dice| Some((dice, banning.ban(row, Decision::Rolled(dice))?))).collect();
        Self { hands, lost_turn: banning.ban(row, Decision::LostTurn) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.hands.is_empty() && self.lost_turn.is_none()
    }
}
