//! The best move for every hand of a solved turn at once. It is `Turn::best`, eight lanes at a time.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::passes::Lanes;
use super::ranking::TIE;
use super::space::Block;
use super::turn::{Shelf, Turn};
use super::values::Values;
use crate::dice::lattice::KEEPS;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, MOST_BOXES, Prompt, Round};

/// Play for expected score, in one block of states.
pub(crate) struct Strategy<'a> {
    values: &'a Values,
    pub(crate) turn: Turn,
    /// In the hands, the number of the best keep, or `KEEPS` plus the place of the best box.
    moves: Shelf,
}

impl<'a> Strategy<'a> {
    pub(crate) fn new(values: &'a Values) -> Self {
        Self { values, turn: values.turn(), moves: Shelf::new() }
    }

    pub(crate) fn solve(&mut self, block: &Block) {
        self.values.solve_turn(&mut self.turn, block);
        for round in self.turn.rounds() {
            let (turn, moves) = (&self.turn, &mut self.moves.get_mut(self.turn.stage(round)).hands);
            dispatch!(turn.sheet.level, simd => choose(simd, turn, round, moves));
        }
    }

    #[inline]
    pub(crate) fn best(&self, lane: usize, round: Round, prompt: Prompt) -> Action {
        let Prompt::Rolled(dice) = prompt else { return self.turn.best(lane, round, prompt) };
        let code = self.moves.get(self.turn.stage(round)).hands[dice.index()].0[lane] as u32 as usize;
        code.checked_sub(KEEPS).map_or(Action::Keep(Keep::numbered(code)), |place| Action::Score(BoxId::at(place)))
    }
}

/// Goes through the moves from last to first, so that the first that ties with the best is the one left standing.
#[inline(always)]
fn choose<S: Simd>(simd: S, turn: &Turn, round: Round, moves: &mut [Lanes; 256]) {
    let (values, scores, worths) = (turn.values(round), turn.scores(round), turn.worths(round.spun));
    let holds = (round.left > 0).then(|| turn.holds(round));
    let open = turn.rules().open(turn.row());
    for dice in Dice::all() {
        let floor = values.hands[dice.index()].load(simd) - TIE;
        // Holding all five comes last, so it stands if nothing else does.
        let mut code = f64x8::splat(simd, dice.kept().index() as f64);
        if let Some(holds) = holds {
            for keep in dice.parts().rev() {
                let ties = holds.parts[keep.index() % 256].load(simd).simd_ge(floor);
                code = ties.select(f64x8::splat(simd, CODES[keep.index() % 256]), code);
            }
        }
        if scores.hands[dice.index()].load(simd).simd_ge(floor).any_true() {
            let allowed = if turn.layout.is_ordinary(dice) { open } else { turn.rules().allowed(turn.row(), dice) };
            for id in allowed.iter_back() {
                let ties = worths[turn.entry_number(Prompt::Rolled(dice), id)].load(simd).simd_ge(floor);
                code = ties.select(f64x8::splat(simd, CODES[KEEPS + id.index()]), code);
            }
        }
        moves[dice.index()].store(code);
    }
}

/// Each number as a float, since a load is quicker than a conversion.
static CODES: [f64; KEEPS + MOST_BOXES] = {
    let (mut all, mut code) = ([0.0; KEEPS + MOST_BOXES], 0);
    while code < all.len() {
        all[code] = code as f64;
        code += 1;
    }
    all
};
