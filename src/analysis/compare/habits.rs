//! One rule set's habits under others, in one turn: what they cost there, and where they clash.

use crate::analysis::clashes::{Clash, Clashes};
use crate::analysis::compare::encounters::{Difference, Encounters};
use crate::analysis::compare::kinds::{Kind, Kinds};
use crate::analysis::compare::similarity::Setting;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, Decision, Spin, Stage};
use crate::solver::{Block, LANES, Lanes, Lattice, MoveChooser, Moves, Policy, SolvedTurn, TIE, decode};

/// A decision that a lane comes to.
#[derive(Clone, Copy)]
struct LaneDecision {
    lane: usize,
    stage: Stage,
    decision: Decision,
}

/// The habits at work in one block.
pub(crate) struct HabitChooser<'a> {
    pub setting: Setting,
    pub usual: &'a Policy<'a>,
    pub others: &'a [Policy<'a>],
    pub block: &'a Block,
    /// How likely the state of each lane is.
    pub chances: [f64; LANES],
    /// For each of the others.
    pub tallies: &'a mut [(Clashes, Kinds)],
    pub differences: &'a [Option<Difference<'a>>],
    pub encounters: &'a mut [Encounters],
    pub most_clashes: usize,
    /// The moves of the stage at hand under other rules, where they differ from the usual.
    pub played: &'a mut Lattice,
}

/// What a move loses, if it is legal.
#[inline(always)]
fn loss(turn: &SolvedTurn, LaneDecision { lane, stage, decision }: LaneDecision, action: Action) -> Option<f64> {
    let is_legal = match (action, decision) {
        (Action::Score(id), Decision::Rolled(dice)) => turn.rules().allowed(turn.row(), dice).has(id),
        (Action::Keep(keep), _) => stage.left > 0 && (keep.whole().is_none() || turn.rules().may_keep_all()),
        _ => true,
    };
    is_legal.then(|| (turn.best_value(lane, stage, decision) - turn.value(lane, stage, decision, action)).max(0.0))
}

impl HabitChooser<'_> {
    /// The same round under the other rules, if they have it.
    fn translate(&self, stage: Stage) -> Option<Stage> {
        if self.setting != Setting::Unlike {
            return Some(stage);
        }
        let roll = self.usual.turn.rules().roll_number(stage, true);
        let left = self.others[0].turn.rules().rolls().checked_sub(roll)?;
        (stage == Stage { left: stage.left, ..Stage::default() }).then_some(Stage { left, ..stage })
    }

    /// Counts the lanes whose usual move and best move differ under one other set, where the round is `translated`.
    /// Gives the moves that are played there: the usual ones, if they are legal.
    #[inline(always)]
    fn settle(
        &mut self,
        (other, translated): (usize, Stage),
        (stage, decision, chances): (Stage, Decision, &Lanes),
        [usual, best]: [&Lanes; 2],
    ) -> Lanes {
        // Even a move that is not reached has to be legal.
        let mut played = *best;
        let rules = self.usual.turn.rules();
        let (tally, kinds) = &mut self.tallies[other];
        let mut last_kind = None;
        for lane in
            (0..LANES).filter(|&lane| usual.0[lane] != best.0[lane] && self.chances[lane] * chances.0[lane] > 0.0)
        {
            let at = LaneDecision { lane, stage, decision };
            let chance = self.chances[lane] * chances.0[lane];
            let lost = loss(&self.others[other].turn, LaneDecision { stage: translated, ..at }, decode(usual.0[lane]));
            tally.loss += chance * lost.unwrap_or(0.0);
            played.0[lane] = if lost.is_some() { usual.0[lane] } else { best.0[lane] };
            if lost.is_some_and(|lost| lost <= TIE) {
                continue;
            }
            tally.changed_moves += chance;
            let cost = lost.or_else(|| loss(&self.usual.turn, at, decode(best.0[lane]))).unwrap_or(0.0);
            let clash = Clash::new(rules, self.block.state(lane), (stage, decision), chance, cost);
            tally.consider(clash, self.most_clashes);
            // To stop on what is no longer the last roll, or to roll past it, is not a habit that anyone would keep.
            if (stage.left == 0) != (translated.left == 0) {
                continue;
            }
            // Neighbouring lanes mostly clash alike.
            let codes = [usual.0[lane], best.0[lane]];
            let (_, place) = last_kind.filter(|&(known, _)| known == codes).unwrap_or_else(|| {
                let moves = [(rules, decode(codes[0])), (self.others[other].turn.rules(), decode(codes[1]))];
                (codes, kinds.place(lost.map_or(Kind::Barred, |_| Kind::of(self.block.row, decision, moves)), clash))
            });
            last_kind = Some((codes, place));
            kinds.0[place].count(chance, clash.weight(), clash);
        }
        played
    }
}

impl MoveChooser for HabitChooser<'_> {
    fn choose_for_hands(&mut self, stage: Stage, arrivals: &Lattice) -> &Moves {
        let usual = self.usual.moves(stage);
        let is_adapted = self.setting == Setting::Other;
        let Some(translated) = self.translate(stage) else { return usual };
        if is_adapted {
            self.played.hands = *usual;
        }
        for (other, best) in self.others.iter().map(|other| other.moves(translated)).enumerate() {
            for (dice, hand) in Dice::all().zip(0..).filter(|&(_, hand)| !usual[hand].has_bits_of(&best[hand])) {
                let at = (stage, Decision::Rolled(dice), &arrivals.hands[hand]);
                self.played.hands[hand] = self.settle((other, translated), at, [&usual[hand], &best[hand]]);
            }
        }
        let (moves, turn) =
            if is_adapted { (&self.played.hands, &self.others[0].turn) } else { (usual, &self.usual.turn) };
        for (difference, encounters) in self.differences.iter().zip(&mut *self.encounters) {
            difference.iter().for_each(|it| it.count((turn.rules(), self.block), moves, arrivals, encounters));
        }
        moves
    }

    fn choose_icons(&mut self, stage: Stage, held: &[Lanes]) -> &Lattice {
        let usual = self.usual.picks(stage);
        if self.setting != Setting::Other {
            return usual;
        }
        let best = self.others[0].picks(stage);
        let wild = self.others[0].turn.rules().spin_chance(Spin::Wild);
        for (keep, held) in Keep::all().zip(held) {
            let at = (stage, Decision::Wilds(keep), &Lanes::from_fn(|lane| held.0[lane] * wild));
            *self.played.at_mut(keep.index()) =
                self.settle((0, stage), at, [usual, best].map(|it| it.at(keep.index())));
        }
        self.played
    }

    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes {
        let usual = self.usual.zeros(stage);
        let at = (stage, Decision::LostTurn, &chances);
        match self.setting {
            Setting::Other => self.settle((0, stage), at, [&usual, &self.others[0].zeros(stage)]),
            Setting::Shared | Setting::Unlike => usual,
        }
    }
}
