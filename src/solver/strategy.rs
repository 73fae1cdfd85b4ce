//! The best move for every hand of a solved turn at once. It is `SolvedTurn::best`, eight lanes at a time.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::flow::{Chooser, Decision, Moves, encode};
use super::passes::Lattice;
use super::ranking::TIE;
use super::scoring::worth;
use super::solved_turn::SolvedTurn;
use super::space::Block;
use super::stages::{EVERY_STAGE, StageLattices};
use super::values::Values;
use crate::dice::Dice;
use crate::rules::{Action, Round};

/// Play for expected score, in one block of states.
pub(crate) struct Strategy<'a> {
    values: &'a Values,
    pub(crate) turn: SolvedTurn,
    moves: StageLattices,
}

impl<'a> Strategy<'a> {
    pub(crate) fn new(values: &'a Values) -> Self {
        Self { values, turn: values.turn(), moves: StageLattices::new() }
    }

    pub(crate) fn solve(&mut self, block: &Block) {
        self.values.solve_turn(&mut self.turn, block);
        self.list_moves();
    }

    /// Finds the moves of `turn`, as it was last solved.
    pub(crate) fn list_moves(&mut self) {
        self.moves.forget(EVERY_STAGE);
        for round in self.turn.rounds() {
            let (turn, moves) = (&self.turn, &mut self.moves.get_mut(self.turn.stage(round)).hands);
            dispatch!(turn.scoring.level, simd => choose(simd, turn, round, moves));
        }
    }

    pub(crate) fn moves(&self, round: Round) -> &Moves {
        &self.moves.get(self.turn.stage(round)).hands
    }
}

impl Chooser for &Strategy<'_> {
    fn choose_for_hands(&mut self, round: Round, _: &Lattice) -> &Moves {
        self.moves(round)
    }

    fn choose(&mut self, at: Decision) -> Action {
        self.turn.best(at.lane, at.round, at.prompt)
    }
}

/// Goes through the moves from last to first, so that the first that ties with the best is the one left standing.
#[inline(always)]
fn choose<S: Simd>(simd: S, turn: &SolvedTurn, round: Round, moves: &mut Moves) {
    let (values, scores, worths) = (turn.values(round), turn.scores(round), turn.worths(round.spun));
    let holds = (round.left > 0).then(|| turn.holds(round));
    for dice in Dice::all() {
        let floor = values.hands[dice.index()].load(simd) - TIE;
        // Holding all five comes last, so it stands if nothing else does.
        let mut code = f64x8::splat(simd, encode(Action::Keep(dice.kept())));
        if let Some(holds) = holds {
            for keep in dice.parts().rev() {
                let ties = holds.parts[keep.index()].load(simd).simd_ge(floor);
                code = ties.select(f64x8::splat(simd, encode(Action::Keep(keep))), code);
            }
        }
        if scores.hands[dice.index()].load(simd).simd_ge(floor).any_true() {
            let (allowed, numbers) = turn.scoring.options(&turn.layout, dice);
            for id in allowed.iter_back() {
                let ties = worth(simd, worths, numbers[id.index()]).simd_ge(floor);
                code = ties.select(f64x8::splat(simd, encode(Action::Score(id))), code);
            }
        }
        moves[dice.index()].store(code);
    }
}
