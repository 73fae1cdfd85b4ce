//! Plays the habits through one turn, and counts what each of their moves loses under the other rule sets.
//!
//! [`HabitChooser`] is the [`MoveChooser`] that `pass.rs` gives to the solver. For each stage the solver tells it the
//! chance of every hand, and asks for the moves. It answers with the base's best moves, and on the way compares them
//! with the best moves of the others.

use serde::{Deserialize, Serialize};

use super::similarity::{Divergence, DivergenceChances, Similarity};
use crate::analysis::example::Example;
use crate::analysis::mistakes::shape::MoveShape;
use crate::analysis::mistakes::{MistakeKind, Tallies};
use crate::dice::{Dice, Keep};
use crate::rules::{Action, Decision, Rules, Spin, Stage};
use crate::solver::{Block, LANES, Lanes, Lattice, MoveChooser, Moves, Policy, SolvedTurn, TIE, decode};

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
    pub state_chances: [f64; LANES],
    pub costs: &'a mut [HabitCosts],
    pub divergences: &'a [Option<Divergence<'a>>],
    pub divergence_chances: &'a mut [DivergenceChances],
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

/// What a move from another rule set loses in this turn, or `None` if it is illegal.
#[inline(always)]
fn loss(turn: &SolvedTurn, lane: usize, stage: Stage, decision: Decision, action: Action) -> Option<f64> {
    let is_legal = match (action, decision) {
        (Action::Score(id), Decision::Rolled(dice)) => turn.rules().allowed(turn.row(), dice).has(id),
        (Action::Keep(keep), _) => stage.rolls_left > 0 && (keep.as_hand().is_none() || turn.rules().may_keep_all()),
        _ => true,
    };
    is_legal.then(|| (turn.best_value(lane, stage, decision) - turn.value(lane, stage, decision, action)).max(0.0))
}

impl HabitChooser<'_> {
    /// The stage of the other rule sets that has the same roll number, if they have one.
    fn other_stage(&self, stage: Stage) -> Option<Stage> {
        if self.similarity != Similarity::OnlySameBoxes {
            return Some(stage);
        }
        let regular = Stage { rolls_left: stage.rolls_left, ..Stage::default() };
        let roll = self.base.turn.rules().roll_number(stage, true);
        let rolls_left = self.others[0].turn.rules().rolls().checked_sub(roll)?;
        (stage == regular).then_some(Stage { rolls_left, ..regular })
    }

    /// Tallies the lanes in which the `habits` are not the `best` moves of `self.others[other]`, and what they lose.
    /// Returns the moves to play under that rule set: the habits where they are legal, and else the best moves.
    #[inline(always)]
    fn tally_and_choose(&mut self, other: usize, at: LaneDecision, habits: &Lanes, best: &Lanes) -> Lanes {
        let LaneDecision { stage, other_stage, decision, chances } = at;
        let base_turn = &self.base.turn;
        let other_turn = &self.others[other].turn;
        // The solver needs a legal move even in a lane that does not reach this decision.
        let mut played = *best;
        // Neighbouring lanes mostly have the same two moves, and so the same kind of mistake.
        let mut last_kind: Option<([Action; 2], MistakeKind)> = None;
        for lane in 0..LANES {
            let chance = self.state_chances[lane] * chances.0[lane];
            if habits.0[lane] == best.0[lane] || chance == 0.0 {
                continue;
            }
            let habit = decode(habits.0[lane]);
            let better = decode(best.0[lane]);
            let lost = loss(other_turn, lane, other_stage, decision, habit);
            if let Some(lost) = lost {
                played.0[lane] = habits.0[lane];
                self.costs[other].loss += chance * lost;
                if lost <= TIE {
                    continue;
                }
            }
            self.costs[other].changed_moves += chance;
            // If this roll is the last under only one of the rule sets, the moves differ only because the number of
            // rolls does. That is not a kind of mistake.
            if (stage.rolls_left == 0) != (other_stage.rolls_left == 0) {
                continue;
            }
            let kind = match last_kind {
                Some((moves, kind)) if moves == [habit, better] => kind,
                _ if lost.is_none() => MistakeKind::Illegal,
                _ => self.kind_of(other_turn.rules(), decision, habit, better),
            };
            last_kind = Some(([habit, better], kind));
            let cost = lost.or_else(|| loss(base_turn, lane, stage, decision, better)).unwrap_or(0.0);
            let example = Example::new(base_turn.rules(), self.block.state(lane), stage, decision);
            self.costs[other].mistakes.add(kind, chance, chance * cost, example);
        }
        played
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
        for (other, policy) in self.others.iter().enumerate() {
            let best = policy.moves(other_stage);
            for dice in Dice::all() {
                let hand = dice.index();
                if !habits[hand].has_bits_of(&best[hand]) {
                    let at = LaneDecision {
                        stage,
                        other_stage,
                        decision: Decision::Rolled(dice),
                        chances: &hands.hands[hand],
                    };
                    self.legal_moves.hands[hand] = self.tally_and_choose(other, at, &habits[hand], &best[hand]);
                }
            }
        }
        let moves = if self.plays_under_other() { &self.legal_moves.hands } else { habits };
        let policy = if self.plays_under_other() { &self.others[0] } else { self.base };
        for (divergence, chances) in self.divergences.iter().zip(&mut *self.divergence_chances) {
            if let Some(divergence) = divergence {
                divergence.count(policy.turn.rules(), self.block, moves, hands, chances);
            }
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
        for (keep, held) in Keep::all().zip(held) {
            let chances = &Lanes::from_fn(|lane| held.0[lane] * wild_chance);
            let at = LaneDecision { stage, other_stage: stage, decision: Decision::Wilds(keep), chances };
            let index = keep.index();
            *self.legal_moves.at_mut(index) = self.tally_and_choose(0, at, habits.at(index), best.at(index));
        }
        self.legal_moves
    }

    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes {
        let habits = self.base.zeros(stage);
        if !self.plays_under_other() {
            return habits;
        }
        let at = LaneDecision { stage, other_stage: stage, decision: Decision::LostTurn, chances: &chances };
        self.tally_and_choose(0, at, &habits, &self.others[0].zeros(stage))
    }
}
