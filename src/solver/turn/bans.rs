//! A [`Ban`] forbids some moves, to find what following a tip costs. Each stage of a turn is solved as usual, and then
//! [`SolvedTurn::apply_bans`] corrects the hands that have a ban.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::SolvedTurn;
use super::moves::{FIRST_KEEP, MOVE_NUMBERS, move_number};
use super::scoring::{NUMBERS_PER_BOX, load_value};
use crate::dice::lattice::MOST_KEEPS;
use crate::dice::{Dice, DiceCount, Keep};
use crate::rules::{Action, Boxes, Decision, Row, Rules, Stage};
use crate::solver::lattice::{KEEP_INDICES, LANES, Lanes, Lattice, larger};

/// Below the value of every move.
static NO_MOVE: Lanes = Lanes([f64::NEG_INFINITY; LANES]);

/// What is forbidden at one decision. A ban on every legal move forbids nothing.
///
/// The 64-bit tag aligns each variant's field to a word. Otherwise a ban is copied in pieces, and reading it stalls.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(crate) enum Ban {
    Boxes(Boxes),
    Keeps(&'static KeepSet),
    /// A keep has to be a part of the dice.
    AllBut(Action),
}

/// Some keeps, as tables.
pub(crate) struct KeepSet {
    /// By the number of a move.
    has_number: [bool; MOVE_NUMBERS],
    /// By the number of a hand as a keep.
    has_part_of: [bool; MOST_KEEPS],
}

/// The bans of one row. They do not depend on its spare rolls.
#[derive(Default)]
pub(crate) struct Bans {
    pub(crate) hands: Vec<(Dice, Ban)>,
    pub(crate) lost_turn: Option<Ban>,
}

/// Says which moves are forbidden. A tip is one.
pub(crate) trait BanSource: Sync {
    /// Whether any decision of the row, or of a row that it leads to, may have a ban.
    fn applies_to(&self, row: Row) -> bool;
    fn ban(&self, row: Row, decision: Decision) -> Option<Ban>;
}

impl Ban {
    /// A ban that forces one keep does not apply where that keep would spend a spare roll.
    #[inline(always)]
    pub(crate) fn applies_at(self, rules: &Rules, row: Row, stage: Stage) -> bool {
        !(matches!(self, Self::AllBut(Action::Keep(_))) && rules.keep_spends(row, stage))
    }

    #[inline]
    pub(crate) fn forbids(self, action: Action) -> bool {
        match (self, action) {
            (Self::Boxes(boxes), Action::Score(id)) => boxes.has(id),
            (Self::Keeps(keeps), Action::Keep(keep)) => keeps.has(keep),
            (Self::AllBut(only), _) => action != only,
            _ => false,
        }
    }

    /// Those of some boxes that it does not forbid.
    #[inline(always)]
    pub(crate) fn allowed_boxes(self, boxes: Boxes) -> Boxes {
        match self {
            Self::Boxes(banned) => boxes.without(banned),
            Self::Keeps(_) => boxes,
            Self::AllBut(Action::Score(id)) => boxes.intersection(Boxes::default().with(id)),
            Self::AllBut(_) => Boxes::default(),
        }
    }
}

impl KeepSet {
    pub(crate) fn new(has: fn(Keep) -> bool) -> Self {
        let mut has_number = [false; _];
        DiceCount::Six.keeps().for_each(|keep| has_number[FIRST_KEEP + keep.index()] = has(keep));
        let mut has_part_of = [false; _];
        for dice in DiceCount::Five.hands().chain(DiceCount::Six.hands()) {
            has_part_of[dice.kept().index()] = dice.partial_keeps().any(|keep| has_number[FIRST_KEEP + keep.index()]);
        }
        Self { has_number, has_part_of }
    }

    #[inline(always)]
    pub(super) fn has(&self, keep: Keep) -> bool {
        // The modulus saves a bounds check.
        self.has_number[(FIRST_KEEP + keep.index()) % MOVE_NUMBERS]
    }

    pub(crate) fn has_part_of(&self, dice: Dice) -> bool {
        self.has_part_of[dice.kept().index()]
    }
}

impl Bans {
    pub(crate) fn of(source: &impl BanSource, row: Row, dice: DiceCount) -> Self {
        if !source.applies_to(row) {
            return Self::default();
        }
        let mut hands = Vec::with_capacity(dice.hand_count());
        hands.extend(dice.hands().filter_map(|dice| Some((dice, source.ban(row, Decision::Rolled(dice))?))));
        Self { hands, lost_turn: source.ban(row, Decision::LostTurn) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.hands.is_empty() && self.lost_turn.is_none()
    }
}

/// The moves that the lanes make at one decision, in a form that clears most bans quickly.
#[derive(Clone, Copy)]
pub(crate) struct ChosenMoves<'a> {
    codes: &'a Lanes,
    boxes: Boxes,
}

impl<'a> ChosenMoves<'a> {
    #[inline(always)]
    pub(crate) fn new(codes: &'a Lanes) -> Self {
        // The numbers of the keeps give bits above those of the boxes, which no ban has.
        let bits = codes.0.iter().fold(0u64, |bits, &code| bits | 1 << (move_number(code) / NUMBERS_PER_BOX));
        Self { codes, boxes: Boxes(bits as u32) }
    }

    /// It is true if the ban forbids any of them.
    #[inline(always)]
    pub(crate) fn may_break(&self, ban: Ban) -> bool {
        match ban {
            Ban::Boxes(banned) => !self.boxes.intersection(banned).is_empty(),
            Ban::Keeps(keeps) => {
                self.codes.0.iter().fold(false, |any, &code| any | keeps.has_number[move_number(code)])
            }
            Ban::AllBut(_) => true,
        }
    }
}

impl SolvedTurn {
    /// Gives each hand with a ban the value of its best move that is not banned.
    pub(super) fn apply_bans(&self, bans: &Bans, stage: Stage, lattice: &mut Lattice) {
        #[inline(always)]
        fn apply<S: Simd>(simd: S, turn: &SolvedTurn, bans: &Bans, stage: Stage, lattice: &mut Lattice) {
            // Such a stage takes its best box from the last roll, where the ban is already applied.
            let has_banned_boxes = stage.rolls_left > 0 && turn.rules().scoring_stage(stage).rolls_left == 0;
            for &(dice, ban) in &bans.hands {
                let is_right = match ban {
                    Ban::Boxes(_) => has_banned_boxes && !ban.allowed_boxes(turn.allowed(dice)).is_empty(),
                    Ban::Keeps(_) => stage.rolls_left == 0,
                    Ban::AllBut(_) => false,
                };
                if !is_right && let Some(value) = turn.best_for_dice(simd, ban, stage, dice) {
                    lattice.hands[dice.index()].store(value);
                }
            }
        }
        dispatch!(self.level(), simd => apply(simd, self, bans, stage, lattice));
    }

    /// The value of the best move that a ban allows, if it allows any. No icon is ever banned.
    #[inline(always)]
    pub(crate) fn best_value_with_ban<S: Simd>(
        &self,
        simd: S,
        ban: Ban,
        stage: Stage,
        decision: Decision,
    ) -> Option<f64x8<S>> {
        let Decision::Rolled(dice) = decision else { return Some(self.best_zero(ban, stage)?.load(simd)) };
        self.best_for_dice(simd, ban, stage, dice)
    }

    /// The value of the best box that a ban allows for a lost turn, if it allows any.
    pub(super) fn best_zero(&self, ban: Ban, stage: Stage) -> Option<Lanes> {
        let boxes = ban.allowed_boxes(self.rules().available_boxes(self.row()));
        boxes
            .iter()
            .map(|id| self.entry_values(stage.extras)[self.entry_number(stage, Decision::LostTurn, id)])
            .reduce(Lanes::max)
    }

    #[inline(always)]
    fn best_for_dice<S: Simd>(&self, simd: S, ban: Ban, stage: Stage, dice: Dice) -> Option<f64x8<S>> {
        if !ban.applies_at(self.rules(), self.row(), stage) {
            return None;
        }
        let entry_values = self.entry_values(stage.extras);
        let (allowed, numbers) = self.scoring.options(&self.layout, stage, dice);
        let mut best = NO_MOVE.load(simd);
        for id in ban.allowed_boxes(allowed).iter() {
            best = larger(best, load_value(simd, entry_values, numbers[id.index()]));
        }
        if stage.rolls_left > 0 {
            let keep_values = self.keep_values(stage);
            if let Ban::AllBut(only) = ban {
                if let Action::Keep(keep) = only {
                    best = keep_values.at(keep.index()).load(simd);
                }
            } else {
                let allowed_value =
                    |keep, value| select_unpredictable(ban.forbids(Action::Keep(keep)), &NO_MOVE, value);
                for keep in dice.partial_keeps() {
                    best =
                        larger(best, allowed_value(keep, &keep_values.parts[keep.index() % KEEP_INDICES]).load(simd));
                }
                if self.rules().may_keep_all() {
                    best = larger(best, allowed_value(dice.kept(), &keep_values.hands[dice.index()]).load(simd));
                }
            }
        }
        (best.to_array()[0] >= 0.0).then_some(best)
    }
}
