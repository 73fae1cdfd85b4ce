//! Plays the habits through one turn, and counts what each of their moves loses under the other rule sets.
//!
//! [`HabitChooser`] is the [`MoveChooser`] that `pass.rs` gives to the solver. For each stage the solver tells it the
//! chance of every hand, and asks for the moves. It answers with the base's best moves, and on the way compares them
//! with the best moves of the others.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};
use serde::{Deserialize, Serialize};

use super::similarity::{RowDivergence, Similarity};
use crate::analysis::example::Example;
use crate::analysis::mistakes::shape::MoveShape;
use crate::analysis::mistakes::{MistakeKind, Tallies, Tally};
use crate::dice::lattice::MOST_HANDS;
use crate::rules::{Action, BonusIcons, Decision, Rules, Spin, Stage};
use crate::solver::{
    Block, Lanes, Lattice, MoveChooser, Moves, Policy, SolvedTurn, TIE, decode, first_lane, highest_lane, only_in,
};

/// What the habits cost under one other rule set. Every figure is the expected amount in a game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct HabitCosts {
    /// The points that the legal habits lose.
    pub loss: f64,
    /// The decisions at which the habit is illegal or loses.
    pub changed_moves: f64,
    /// An illegal habit has no loss. Its cost here is what the move that replaces it would lose under the base.
    pub mistakes: Tallies<Example>,
}

/// Chooses the habits in the turns of one block. Each slice has an element for each rule set but the base.
pub(super) struct HabitChooser<'a> {
    pub similarity: Similarity,
    pub base: &'a Policy<'a>,
    pub others: &'a [Policy<'a>],
    pub block: &'a Block,
    /// The chance that a game played by habit reaches the state of each lane.
    pub state_chances: Lanes,
    pub costs: &'a mut [HabitCosts],
    pub divergences: &'a mut [Option<RowDivergence>],
    /// Scratch space for the moves of one stage, with the illegal habits replaced.
    pub legal_moves: &'a mut Lattice,
}

/// One decision of a turn, in all the lanes.
struct LaneDecision<'a> {
    stage: Stage,
    /// The same stage under the other rule set.
    other_stage: Stage,
    decision: Decision,
    /// The chance of the decision, given the lane's state.
    chances: &'a Lanes,
}

impl HabitCosts {
    pub fn merge(&mut self, other: Self) {
        self.loss += other.loss;
        self.changed_moves += other.changed_moves;
        self.mistakes.merge(other.mistakes);
    }
}

/// Whether a move from another rule set is legal in this turn.
#[inline(always)]
fn is_legal(turn: &SolvedTurn, stage: Stage, decision: Decision, action: Action) -> bool {
    match (action, decision) {
        (Action::Score(id), Decision::Rolled(dice)) => turn.allowed(dice).has(id),
        (Action::Keep(keep), _) => {
            stage.rolls_left > 0 && (keep.as_hand(turn.rules().dice()).is_none() || turn.rules().may_keep_all())
        }
        _ => true,
    }
}

/// What a move from another rule set loses in each lane of this turn, or `None` if it is illegal.
#[inline(always)]
fn losses<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, decision: Decision, action: Action) -> Option<f64x8<S>> {
    if !is_legal(turn, stage, decision, action) {
        return None;
    }
    let lost = turn.best_values(stage, decision).load(simd) - turn.values_of(stage, decision, action).load(simd);
    Some(only_in(lost.simd_gt(0.0), lost))
}

#[inline(always)]
fn sum<S: Simd>(numbers: f64x8<S>) -> f64 {
    Lanes(numbers.to_array()).sum()
}

impl HabitChooser<'_> {
    /// The stage of the other rule sets that has the same roll number, if they have one.
    fn other_stage(&self, stage: Stage) -> Option<Stage> {
        if self.similarity != Similarity::OnlySameBoxes {
            return Some(stage);
        }
        let other = &self.others.first()?.turn;
        let start = other.rules().turn_start(other.row());
        let roll = self.base.turn.rules().roll_number(self.block.row, stage, true);
        let is_regular = !stage.extra_spin && stage.extras.icons == BonusIcons::default();
        (is_regular && roll <= start.rolls_left).then(|| other.rules().after_rolls(start, roll))
    }

    /// The base's own form of a stage. The rule set that is played may differ in whether its first roll pays more.
    fn base_stage(&self, stage: Stage) -> Stage {
        let base = &self.base.turn;
        if base.rules().has_spins() { stage } else { base.rules().stage_with(base.row(), stage.rolls_left) }
    }

    /// Tallies the lanes in which the `habits` are not the `best` moves of `self.others[other]`, and what they lose.
    /// Returns the moves to play under that rule set: the habits where they are legal, and else the best moves.
    #[inline(always)]
    fn tally_and_choose<S: Simd>(
        &mut self,
        simd: S,
        other: usize,
        at: LaneDecision,
        habits: &Lanes,
        best: &Lanes,
    ) -> Lanes {
        let LaneDecision { stage, other_stage, decision, chances } = at;
        let base_turn = &self.base.turn;
        let other_turn = &self.others[other].turn;
        // The solver needs a legal move even in a lane that does not reach this decision.
        let mut played = best.load(simd);
        let chances = self.state_chances.load(simd) * chances.load(simd);
        let mut left = !habits.load(simd).simd_eq(best.load(simd)) & chances.simd_gt(0.0);
        // Neighbouring lanes mostly have the same two moves, so they are taken together.
        while let Some(first) = first_lane(left) {
            let mut lanes = left & habits.load(simd).simd_eq(habits.0[first]) & best.load(simd).simd_eq(best.0[first]);
            left &= !lanes;
            let habit = decode(habits.0[first]);
            let better = decode(best.0[first]);
            let lost = losses(simd, other_turn, other_stage, decision, habit);
            if let Some(lost) = lost {
                played = lanes.select(f64x8::splat(simd, other_turn.code(other_stage, decision, habit)), played);
                self.costs[other].loss += sum(only_in(lanes, chances * lost));
                lanes &= lost.simd_gt(TIE);
            }
            let Some(first) = first_lane(lanes) else { continue };
            let chances = only_in(lanes, chances);
            let times = sum(chances);
            self.costs[other].changed_moves += times;
            // If this roll is the last under only one of the rule sets, the moves differ only because the number of
            // rolls does. That is not a kind of mistake, unless it is about spending a spare roll.
            let spending = MistakeKind::of_spending(other_turn.rules(), other_turn.row(), other_stage, habit, better);
            if spending.is_none() && (stage.rolls_left == 0) != (other_stage.rolls_left == 0) {
                continue;
            }
            let (kind, lost) = match lost {
                Some(lost) if let Some(kind) = spending => (kind, Some(lost)),
                Some(lost) => (self.kind_of(other_turn.rules(), decision, habit, better), Some(lost)),
                None => (MistakeKind::Illegal, losses(simd, base_turn, self.base_stage(stage), decision, better)),
            };
            let costs = chances * lost.unwrap_or(f64x8::splat(simd, 0.0));
            let (lane, example_cost) = highest_lane(costs);
            let state = self.block.state(if example_cost > 0.0 { lane } else { first });
            let example = Example::new(base_turn.rules(), state, stage, decision);
            self.costs[other].mistakes.add_tally(Tally { kind, times, cost: sum(costs), example, example_cost });
        }
        Lanes(played.to_array())
    }

    /// Calls [`Self::tally_and_choose`] for each hand of a stage whose habit is not best under some rule set.
    #[inline(always)]
    fn tally_hands<S: Simd>(&mut self, simd: S, stage: Stage, other_stage: Stage, hands: &Lattice) {
        let habits = self.base.moves(stage);
        for (other, policy) in self.others.iter().enumerate() {
            let best = policy.moves(other_stage);
            // They are listed first, which saves an unpredictable branch.
            let mut differing = [0; MOST_HANDS];
            let mut found = 0;
            for hand in 0..hands.dice.hand_count() {
                differing[found] = hand as u16;
                found += usize::from(!habits[hand].load(simd).simd_eq(best[hand].load(simd)).all_true());
            }
            for hand in differing[..found].iter().map(|&hand| usize::from(hand)) {
                let decision = Decision::Rolled(hands.dice.hand(hand));
                let at = LaneDecision { stage, other_stage, decision, chances: &hands.hands[hand] };
                self.legal_moves.hands[hand] = self.tally_and_choose(simd, other, at, &habits[hand], &best[hand]);
            }
        }
    }

    /// [`Self::tally_and_choose`] for a decision on the reels, under the one other rule set.
    fn tally_spin(&mut self, stage: Stage, decision: Decision, chances: &Lanes, habits: &Lanes, best: &Lanes) -> Lanes {
        let at = LaneDecision { stage, other_stage: stage, decision, chances };
        dispatch!(self.base.turn.level(), simd => self.tally_and_choose(simd, 0, at, habits, best))
    }

    /// The kind of mistake that a legal habit is under the `other` rules.
    fn kind_of(&self, other: &Rules, decision: Decision, habit: Action, best: Action) -> MistakeKind {
        let base = self.base.turn.rules();
        let row = self.block.row;
        let made = MoveShape::of(base, row, decision, habit);
        let better = MoveShape::of(other, row, decision, best);
        let is_extra_yahtzee = base.yahtzee_box().is_some_and(|id| row.filled.has(id))
            && decision.dice().is_some_and(|dice| dice.five_alike().is_some());
        if made == MoveShape::Joker && MoveShape::of(other, row, decision, habit) == MoveShape::Zero {
            MistakeKind::FalseJoker
        } else if made != MoveShape::Joker && better == MoveShape::Joker {
            MistakeKind::MissedJoker
        } else if is_extra_yahtzee {
            MistakeKind::ExtraYahtzee
        } else {
            MistakeKind::Swap(made, better)
        }
    }

    /// Whether the turn is played under the one other rule set, and not under the base.
    fn plays_under_other(&self) -> bool {
        self.similarity == Similarity::SameDecisions
    }
}

impl MoveChooser for HabitChooser<'_> {
    fn choose_for_hands(&mut self, stage: Stage, hands: &Lattice) -> &Moves {
        let habits = self.base.moves(stage);
        let Some(other_stage) = self.other_stage(stage) else { return habits };
        if self.plays_under_other() {
            self.legal_moves.hands = *habits;
        }
        dispatch!(self.base.turn.level(), simd => self.tally_hands(simd, stage, other_stage, hands));
        let moves = if self.plays_under_other() { &self.legal_moves.hands } else { habits };
        let policy = if self.plays_under_other() { &self.others[0] } else { self.base };
        let turn = &policy.turn;
        for divergence in self.divergences.iter_mut().flatten() {
            dispatch!(turn.level(), simd => divergence.count(simd, turn.rules(), self.block, moves, hands));
        }
        moves
    }

    fn choose_icons(&mut self, stage: Stage, held: &[Lanes]) -> &Lattice {
        let habits = self.base.picks(stage);
        if !self.plays_under_other() {
            return habits;
        }
        let best = self.others[0].picks(stage);
        let wild_chance = self.others[0].turn.rules().spin_chance(Spin::Wild);
        for (keep, held) in habits.dice.keeps().zip(held) {
            let chances = &Lanes::from_fn(|lane| held.0[lane] * wild_chance);
            let index = keep.index();
            let mut played = *best.at(index);
            if !habits.at(index).has_bits_of(&played) {
                played = self.tally_spin(stage, Decision::Wilds(keep), chances, habits.at(index), &played);
            }
            *self.legal_moves.at_mut(index) = played;
        }
        self.legal_moves
    }

    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes {
        let habits = self.base.zeros(stage);
        if !self.plays_under_other() {
            return habits;
        }
        self.tally_spin(stage, Decision::LostTurn, &chances, &habits, &self.others[0].zeros(stage))
    }
}
