//! The best move for every hand of a solved turn at once. [`Policy`] gives the same moves as `SolvedTurn::best`, eight
//! lanes at a time. Forward passes, book sweeps and simulations use it.
//!
//! To find the first of the moves that tie without a branch, each move gets a [`tag`], and the least tag is taken.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::SolvedTurn;
use super::moves::{CODE_BASE, FIRST_KEEP, Moves, TIE, encode};
use super::outcomes::MoveChooser;
use super::scoring::load_value;
use super::stages::{BonusStages, StageLattices};
use crate::dice::Dice;
use crate::dice::lattice::{HANDS, KEEPS, PARTIAL_KEEPS};
use crate::rules::{Action, AfterKeep, Decision, Icon, Stage};
use crate::solver::lattice::{KeepArray, Lanes, Lattice, passes};
use crate::solver::space::Block;
use crate::solver::values::Values;

/// Stands in place of a code where values are about one tolerance apart, so that `SolvedTurn::best` has to decide.
const UNSURE: f64 = 0.0;

/// Play for expected score, in one block of states.
pub(crate) struct Policy<'a> {
    values: &'a Values,
    pub(crate) turn: SolvedTurn,
    moves: StageLattices,
    /// In Slots, the icon for three Wilds with each keep, by the stage before the spin.
    picks: StageLattices,
    /// The tag of the best box for each hand.
    box_tags: Box<KeepArray>,
    scratch: Box<Lattice>,
}

impl<'a> Policy<'a> {
    pub(crate) fn new(values: &'a Values) -> Self {
        Self {
            values,
            turn: values.turn(),
            moves: StageLattices::new(),
            picks: StageLattices::new(),
            box_tags: Box::new(Lattice::ZERO.hands),
            scratch: Lattice::zeroed(),
        }
    }

    /// Solves the turns of a block, and finds all their moves.
    pub(crate) fn solve(&mut self, block: &Block, bonus: BonusStages) {
        self.values.solve_block(&mut self.turn, block, bonus);
        self.list_moves(bonus);
        let turn = &self.turn;
        let is_before_spin = |&stage: &Stage| stage.rolls_left > 0 && turn.rules().after_keep(stage) == AfterKeep::Spin;
        self.picks.forget(bonus.stale());
        let before_spins = turn.stages().chain([turn.rules().turn_start()]).filter(is_before_spin);
        for stage in before_spins.filter(|&stage| bonus.is_due(stage)) {
            let picks = self.picks.get_mut(turn.stage_index(stage));
            dispatch!(turn.scoring.level, simd => choose_icons(simd, turn, stage, picks));
        }
    }

    /// Finds the move for each hand of `turn`, as it was last solved.
    pub(crate) fn list_moves(&mut self, bonus: BonusStages) {
        self.moves.forget(bonus.stale());
        for stage in self.turn.stages().filter(|&stage| bonus.is_due(stage)) {
            let turn = &self.turn;
            let level = self.turn.level();
            let box_tags = &mut self.box_tags;
            let moves = &mut self.moves.get_mut(turn.stage_index(stage)).hands;
            // Of the stages with the same icons, the last roll comes first, so the others reuse its tags.
            if stage.rolls_left == 0 {
                dispatch!(level, simd => tag_boxes(simd, turn, stage, box_tags));
            }
            if !dispatch!(level, simd => choose_moves(simd, turn, stage, box_tags, &mut self.scratch, moves)) {
                for (dice, codes) in Dice::all().zip(moves) {
                    let unsure = codes.0.iter_mut().enumerate().filter(|(_, code)| **code == UNSURE);
                    unsure.for_each(|(lane, code)| *code = encode(turn.best(lane, stage, Decision::Rolled(dice))));
                }
            }
        }
    }

    pub(crate) fn moves(&self, stage: Stage) -> &Moves {
        &self.moves.get(self.turn.stage_index(stage)).hands
    }

    pub(crate) fn picks(&self, stage: Stage) -> &Lattice {
        self.picks.get(self.turn.stage_index(stage))
    }

    /// The box that gets the zero of a lost turn.
    pub(crate) fn zeros(&self, stage: Stage) -> Lanes {
        dispatch!(self.turn.scoring.level, simd => choose_zero(simd, &self.turn, stage))
    }
}

impl MoveChooser for &Policy<'_> {
    fn choose_for_hands(&mut self, stage: Stage, _: &Lattice) -> &Moves {
        self.moves(stage)
    }

    fn choose_icons(&mut self, stage: Stage, _: &[Lanes]) -> &Lattice {
        self.picks(stage)
    }

    fn choose_zero(&mut self, stage: Stage, _: Lanes) -> Lanes {
        self.zeros(stage)
    }
}

/// A move's tag is its number less its value. Among moves that tie, the first has the least tag. That tag plus the best
/// value is the move's number, plus a fraction that says how far it falls short of the best.
#[inline(always)]
fn tag<S: Simd>(simd: S, number: usize, value: f64x8<S>) -> f64x8<S> {
    // A table, since a conversion would cost more than all the rest.
    static NUMBERS: [f64; 512] = {
        let mut all = [0.0; 512];
        let mut number = 0;
        while number < all.len() {
            all[number] = number as f64;
            number += 1;
        }
        all
    };
    f64x8::splat(simd, NUMBERS[number]) - value
}

/// Writes the tag of the best box for each hand.
#[inline(always)]
fn tag_boxes<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, tags: &mut KeepArray) {
    let box_values = turn.box_values(stage);
    let entry_values = turn.entry_values(stage.icons);
    for dice in Dice::all() {
        let floor = box_values.hands[dice.index()].load(simd) - TIE;
        let mut least = f64x8::splat(simd, f64::INFINITY);
        let (allowed, numbers) = turn.scoring.options(&turn.layout, dice);
        for id in allowed.iter() {
            let value = load_value(simd, entry_values, numbers[id.index()]);
            least = value.simd_ge(floor).select(least.min(tag(simd, id.index(), value)), least);
        }
        tags[dice.index()].store(least);
    }
}

/// The choice of a move for each hand of one stage.
struct HandChoices<'a, S: Simd> {
    simd: S,
    values: &'a KeepArray,
    box_values: &'a KeepArray,
    box_tags: &'a KeepArray,
    /// The value of keeping all five dice, where that is a move.
    keep_all_values: Option<&'a KeepArray>,
    moves: &'a mut Moves,
    is_sure: bool,
}

impl<S: Simd> HandChoices<'_, S> {
    /// Chooses the move for a hand. `least` is the least tag among its parts that tie with the best move.
    #[inline(always)]
    fn choose(&mut self, hand: usize, mut least: f64x8<S>) {
        let simd = self.simd;
        let best = self.values[hand].load(self.simd);
        least = self.box_values[hand].load(simd).simd_ge(best - TIE).select(self.box_tags[hand].load(simd), least);
        if let Some(keep_all_values) = self.keep_all_values {
            let keep_all = keep_all_values[hand].load(simd);
            least = keep_all
                .simd_ge(best - TIE)
                .select(least.min(tag(simd, FIRST_KEEP + PARTIAL_KEEPS + hand, keep_all)), least);
        }
        let code = (least + best) + CODE_BASE;
        let is_sure = ((least + best) - (code - CODE_BASE)).simd_lt(TIE / 2.0);
        self.moves[hand].store(is_sure.select(code, f64x8::splat(simd, UNSURE)));
        self.is_sure &= is_sure.all_true();
    }
}

/// Writes the move for each hand. Returns whether none is [`UNSURE`].
#[inline(always)]
fn choose_moves<S: Simd>(
    simd: S,
    turn: &SolvedTurn,
    stage: Stage,
    box_tags: &KeepArray,
    scratch: &mut Lattice,
    moves: &mut Moves,
) -> bool {
    let values = &turn.values(stage).hands;
    let box_values = &turn.box_values(stage).hands;
    let keep_values = (stage.rolls_left > 0).then(|| turn.keep_values(stage));
    let keep_all_values = keep_values.filter(|_| turn.rules().may_keep_all()).map(|keep_values| &keep_values.hands);
    let mut choices = HandChoices { simd, values, box_values, box_tags, keep_all_values, moves, is_sure: true };
    match keep_values {
        Some(keep_values) => passes::least_tags(
            simd,
            &keep_values.parts,
            values,
            TIE,
            scratch,
            #[inline(always)]
            |part, value| tag(simd, FIRST_KEEP + part, value),
            #[inline(always)]
            |hand, least| choices.choose(hand, least),
        ),
        None => {
            for hand in 0..HANDS {
                choices.choose(hand, f64x8::splat(simd, f64::INFINITY));
            }
        }
    }
    choices.is_sure
}

/// Writes the best icon for three Wilds with each keep.
#[inline(always)]
fn choose_icons<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, picks: &mut Lattice) {
    let icon_values: [_; 4] = std::array::from_fn(|icon| turn.icon_value(stage, Icon::ALL[icon]));
    let codes: [_; 4] = std::array::from_fn(|icon| encode(Action::Pick(Icon::ALL[icon])));
    for keep in 0..KEEPS {
        let [a, b, c, d] = &icon_values;
        let values = [a.at(keep).load(simd), b.at(keep).load(simd), c.at(keep).load(simd), d.at(keep).load(simd)];
        let floor = values[0].max(values[1]).max(values[2].max(values[3])) - TIE;
        let mut code = f64x8::splat(simd, codes[3]);
        for icon in [2, 1, 0] {
            code = values[icon].simd_ge(floor).select(f64x8::splat(simd, codes[icon]), code);
        }
        picks.at_mut(keep).store(code);
    }
}

#[inline(always)]
fn choose_zero<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage) -> Lanes {
    let open = turn.rules().open(turn.row());
    let entry_values = turn.entry_values(stage.icons);
    let mut best = f64x8::splat(simd, f64::NEG_INFINITY);
    let mut code = f64x8::splat(simd, 0.0);
    for id in open.iter() {
        best = best.max(entry_values[turn.entry_number(Decision::LostTurn, id)].load(simd));
    }
    for id in open.iter_back() {
        let ties = entry_values[turn.entry_number(Decision::LostTurn, id)].load(simd).simd_ge(best - TIE);
        code = ties.select(f64x8::splat(simd, encode(Action::Score(id))), code);
    }
    Lanes(code.to_array())
}
