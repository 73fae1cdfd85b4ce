//! Play with some moves forbidden. A turn is solved as ever, and the few hands whose best move is banned are put right.

use super::lanes::{LANES, Lanes};
use super::solved_turn::SolvedTurn;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Boxes, Decision, Row, Stage};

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

impl SolvedTurn {
    /// The value of the best move that a ban leaves, where that may be less than `best`. No icon is ever banned.
    pub(crate) fn value_under(&self, ban: Ban, stage: Stage, decision: Decision, best: &Lanes) -> Option<Lanes> {
        let worths = self.worths(stage.icons);
        let Decision::Rolled(dice) = decision else {
            let boxes = self.rules().writable(self.row()).iter().filter(|&id| !ban.forbids(Action::Score(id)));
            return boxes.map(|id| worths[self.entry_number(decision, id)]).reduce(Lanes::max);
        };
        let (allowed, numbers) = self.scoring.options(&self.layout, dice);
        let worth = |id: BoxId| &worths[usize::from(numbers[id.index()])];
        let is_best = |id| (0..LANES).fold(false, |is_best, lane| is_best | (worth(id).0[lane] >= best.0[lane]));
        let may_bind = match ban {
            Ban::Boxes(boxes) => boxes.among(allowed).iter().any(is_best),
            Ban::Keeps(_) => stage.left > 0,
            Ban::AllBut(_) => true,
        };
        // No value is negative.
        let mut most = may_bind.then_some([-1.0; LANES])?;
        let mut allow = |action, value: &Lanes| {
            if !ban.forbids(action) {
                most = std::array::from_fn(|lane| if value.0[lane] > most[lane] { value.0[lane] } else { most[lane] });
            }
        };
        allowed.iter().for_each(|id| allow(Action::Score(id), worth(id)));
        if stage.left > 0 {
            let holds = self.holds(stage);
            let whole = self.rules().may_keep_all().then(|| dice.kept());
            dice.parts().chain(whole).for_each(|keep| allow(Action::Keep(keep), holds.at(keep.index())));
        }
        (most[0] >= 0.0).then_some(Lanes(most))
    }
}
