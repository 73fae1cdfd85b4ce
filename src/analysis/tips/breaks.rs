//! Where best play breaks the tips. [`count_breaks`] runs one forward pass under best play, and counts the decisions at
//! which each tip forbids every best move.

use fearless_simd::{Simd, dispatch, prelude::*};
use serde::{Deserialize, Serialize};

use super::RulesTip;
use crate::analysis::example::Example;
use crate::dice::lattice::MOST_HANDS;
use crate::rules::{Decision, Row, Stage};
use crate::solver::{
    Ban, Bans, Block, Chances, ChosenMoves, ForwardPass, Lanes, Lattice, MoveChooser, Moves, Outflows, Policy,
    ReachedBlock, StateSpace, TIE, Task, TurnOutcomes, Values, forward_pass, highest_lane, only_in,
};
use crate::text::Result;

/// The decisions at which following one tip would lose.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Breaks {
    /// How many there are in a game.
    pub times: f64,
    /// The one whose chance times its loss is highest.
    pub exception: Option<Example>,
    /// That product.
    exception_weight: f64,
}

/// The breaks of each tip, in a best-played game from the root of the space.
pub(super) fn count_breaks(values: &Values, tips: &[RulesTip], space: &StateSpace, task: &Task) -> Result<Vec<Breaks>> {
    let mut all = vec![Breaks::default(); tips.len()];
    forward_pass(&TipsPass { values, tips }, space, Chances::at_root(space, [1.0]), task, |sums| {
        for (breaks, of_row) in all.iter_mut().zip(sums) {
            breaks.times += of_row.times;
            if of_row.exception_weight > breaks.exception_weight {
                *breaks = Breaks { times: breaks.times, ..of_row };
            }
        }
        Ok(())
    })?;
    Ok(all)
}

struct TipsPass<'a> {
    values: &'a Values,
    tips: &'a [RulesTip],
}

impl<'a> ForwardPass for TipsPass<'a> {
    type Flow = Chances<1>;
    type Scratch = (Policy<'a>, TurnOutcomes);
    type RowSums = Vec<Breaks>;

    fn scratch(&self) -> Self::Scratch {
        (Policy::new(self.values), TurnOutcomes::new(self.values.rules().dice()))
    }

    fn play(
        &self,
        (policy, outcomes): &mut Self::Scratch,
        row: Row,
        inflow: Chances<1>,
        outflows: &mut Outflows<Chances<1>>,
    ) -> Vec<Breaks> {
        let bans: Vec<Bans> = self.tips.iter().map(|tip| Bans::of(tip, row, self.values.rules().dice())).collect();
        let mut sums = vec![Breaks::default(); self.tips.len()];
        for ReachedBlock { block, bonus, chances: [state_chances] } in
            inflow.reached(self.values.rules(), outflows.space, row)
        {
            policy.solve(&block, bonus);
            let counter = BreakCounter { policy, block: &block, state_chances, bans: &bans, sums: &mut sums };
            outcomes.play(&policy.turn, block.used, counter);
            outcomes.drain(&policy.turn, &block, |group| {
                outflows.add(&group.next, 0, &[group.total.times(&state_chances)])
            });
        }
        sums
    }
}

/// Chooses the best moves in one block, and counts those that break a tip. Each slice has an element for each tip.
struct BreakCounter<'a> {
    policy: &'a Policy<'a>,
    block: &'a Block,
    state_chances: Lanes,
    bans: &'a [Bans],
    sums: &'a mut [Breaks],
}

impl BreakCounter<'_> {
    #[inline(always)]
    fn count_hands<S: Simd>(&mut self, simd: S, stage: Stage, moves: &Moves, hands: &Lattice) {
        let mut chosen = [ChosenMoves::new(&moves[0]); MOST_HANDS];
        // `array::from_fn` would not be inlined, and so would lose the vector instructions.
        for (chosen, codes) in chosen[..hands.dice.hand_count()].iter_mut().zip(moves) {
            *chosen = ChosenMoves::new(codes);
        }
        for (tip, bans) in self.bans.iter().enumerate() {
            for &(dice, ban) in &bans.hands {
                if chosen[dice.index()].may_break(ban) {
                    self.count(simd, tip, ban, stage, Decision::Rolled(dice), &hands.hands[dice.index()]);
                }
            }
        }
    }

    /// Counts one decision for one tip. `chances` are those of the decision, given each lane's state.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, tip: usize, ban: Ban, stage: Stage, decision: Decision, chances: &Lanes) {
        let turn = &self.policy.turn;
        let Some(best_allowed) = turn.best_value_with_ban(simd, ban, stage, decision) else { return };
        let losses = turn.best_values(stage, decision).load(simd) - best_allowed;
        let chances = only_in(losses.simd_gt(TIE), self.state_chances.load(simd) * chances.load(simd));
        let weights = chances * losses;
        let breaks = &mut self.sums[tip];
        breaks.times += Lanes(chances.to_array()).sum();
        if weights.simd_gt(breaks.exception_weight).any_true() {
            let (lane, weight) = highest_lane(weights);
            breaks.exception = Some(Example::new(turn.rules(), self.block.state(lane), stage, decision));
            breaks.exception_weight = weight;
        }
    }
}

impl MoveChooser for BreakCounter<'_> {
    fn choose_for_hands(&mut self, stage: Stage, hands: &Lattice) -> &Moves {
        let moves = self.policy.moves(stage);
        dispatch!(self.policy.turn.level(), simd => self.count_hands(simd, stage, moves, hands));
        moves
    }

    fn choose_icons(&mut self, stage: Stage, _: &[Lanes]) -> &Lattice {
        self.policy.picks(stage)
    }

    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes {
        for (tip, bans) in self.bans.iter().enumerate() {
            if let Some(ban) = bans.lost_turn {
                let level = self.policy.turn.level();
                dispatch!(level, simd => self.count(simd, tip, ban, stage, Decision::LostTurn, &chances));
            }
        }
        self.policy.zeros(stage)
    }
}
