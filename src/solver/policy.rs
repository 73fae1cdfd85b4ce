//! The best move for every hand of a solved turn at once. It is `SolvedTurn::best`, eight lanes at a time.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::lanes::{Half, Lanes, Lattice};
use super::moves::{CODE_BASE, FIRST_KEEP, Moves, encode};
use super::outcomes::MoveChooser;
use super::passes;
use super::ranking::TIE;
use super::scoring::worth;
use super::solved_turn::{BonusStages, SolvedTurn};
use super::space::Block;
use super::stages::StageLattices;
use super::values::Values;
use crate::dice::Dice;
use crate::dice::lattice::{HANDS, KEEPS, PARTS};
use crate::rules::{Action, AfterKeep, Decision, Icon, Stage};

/// In place of a code, where moves are so nearly a tie apart that each has to be looked at.
const UNSURE: f64 = 0.0;

/// Play for expected score, in one block of states.
pub(crate) struct Policy<'a> {
    values: &'a Values,
    pub(crate) turn: SolvedTurn,
    moves: StageLattices,
    /// In Slots, the icon for three Wilds with each keep, by the round before the spin.
    picks: StageLattices,
    /// The tag of the best box for each hand.
    boxes: Box<Half>,
    scratch: Box<Lattice>,
}

impl<'a> Policy<'a> {
    pub(crate) fn new(values: &'a Values) -> Self {
        Self {
            values,
            turn: values.turn(),
            moves: StageLattices::new(),
            picks: StageLattices::new(),
            boxes: Box::new(Lattice::ZERO.hands),
            scratch: Lattice::zeroed(),
        }
    }

    pub(crate) fn solve(&mut self, block: &Block, bonus: BonusStages) {
        self.values.solve_block(&mut self.turn, block, bonus);
        self.list_moves(bonus);
        let turn = &self.turn;
        let is_before_spin = |&stage: &Stage| stage.rolls_left > 0 && turn.rules().after_keep(stage) == AfterKeep::Spin;
        self.picks.forget(bonus.stale());
        let before_spins = turn.stages().chain([turn.rules().turn_start()]).filter(is_before_spin);
        for stage in before_spins.filter(|&stage| bonus.is_due(stage)) {
            dispatch!(turn.scoring.level, simd => pick(simd, turn, stage, self.picks.get_mut(turn.slot(stage))));
        }
    }

    /// Finds the move for each hand of `turn`, as it was last solved.
    pub(crate) fn list_moves(&mut self, bonus: BonusStages) {
        self.moves.forget(bonus.stale());
        for stage in self.turn.stages().filter(|&stage| bonus.is_due(stage)) {
            let turn = &self.turn;
            let level = self.turn.level();
            let boxes = &mut self.boxes;
            let moves = &mut self.moves.get_mut(turn.slot(stage)).hands;
            // The last roll comes first of all the rounds with its icons.
            if stage.rolls_left == 0 {
                dispatch!(level, simd => tag_boxes(simd, turn, stage, boxes));
            }
            if !dispatch!(level, simd => choose(simd, turn, stage, boxes, &mut self.scratch, moves)) {
                for (dice, codes) in Dice::all().zip(moves) {
                    let unsure = codes.0.iter_mut().enumerate().filter(|(_, code)| **code == UNSURE);
                    unsure.for_each(|(lane, code)| *code = encode(turn.best(lane, stage, Decision::Rolled(dice))));
                }
            }
        }
    }

    pub(crate) fn moves(&self, stage: Stage) -> &Moves {
        &self.moves.get(self.turn.slot(stage)).hands
    }

    pub(crate) fn picks(&self, stage: Stage) -> &Lattice {
        self.picks.get(self.turn.slot(stage))
    }

    pub(crate) fn zeros(&self, stage: Stage) -> Lanes {
        dispatch!(self.turn.scoring.level, simd => zero(simd, &self.turn, stage))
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

/// A move's tag is its number less its value. Among moves that tie, the least tag is the first move's; and with the best
/// value added it is that move's number, and a fraction that says how far it falls short.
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
fn tag_boxes<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, tags: &mut Half) {
    let scores = turn.scores(stage);
    let worths = turn.worths(stage.icons);
    for dice in Dice::all() {
        let floor = scores.hands[dice.index()].load(simd) - TIE;
        let mut least = f64x8::splat(simd, f64::INFINITY);
        let (allowed, numbers) = turn.scoring.options(&turn.layout, dice);
        for id in allowed.iter() {
            let value = worth(simd, worths, numbers[id.index()]);
            least = value.simd_ge(floor).select(least.min(tag(simd, id.index(), value)), least);
        }
        tags[dice.index()].store(least);
    }
}

/// The choice of a move for each hand of one stage.
struct HandChoices<'a, S: Simd> {
    simd: S,
    values: &'a Half,
    scores: &'a Half,
    boxes: &'a Half,
    /// The value of holding all five, where that is a move.
    wholes: Option<&'a Half>,
    moves: &'a mut Moves,
    is_sure: bool,
}

impl<S: Simd> HandChoices<'_, S> {
    /// Takes the least tag among the parts that tie.
    #[inline(always)]
    fn make(&mut self, hand: usize, mut least: f64x8<S>) {
        let simd = self.simd;
        let best = self.values[hand].load(self.simd);
        least = self.scores[hand].load(simd).simd_ge(best - TIE).select(self.boxes[hand].load(simd), least);
        if let Some(wholes) = self.wholes {
            let whole = wholes[hand].load(simd);
            least = whole.simd_ge(best - TIE).select(least.min(tag(simd, FIRST_KEEP + PARTS + hand, whole)), least);
        }
        let code = (least + best) + CODE_BASE;
        let is_sure = ((least + best) - (code - CODE_BASE)).simd_lt(TIE / 2.0);
        self.moves[hand].store(is_sure.select(code, f64x8::splat(simd, UNSURE)));
        self.is_sure &= is_sure.all_true();
    }
}

/// Returns whether no move is left [`UNSURE`].
#[inline(always)]
fn choose<S: Simd>(
    simd: S,
    turn: &SolvedTurn,
    stage: Stage,
    boxes: &Half,
    scratch: &mut Lattice,
    moves: &mut Moves,
) -> bool {
    let values = &turn.values(stage).hands;
    let scores = &turn.scores(stage).hands;
    let holds = (stage.rolls_left > 0).then(|| turn.holds(stage));
    let wholes = holds.filter(|_| turn.rules().may_keep_all()).map(|holds| &holds.hands);
    let mut choice = HandChoices { simd, values, scores, boxes, wholes, moves, is_sure: true };
    match holds {
        Some(holds) => passes::least_tags(
            simd,
            (&holds.parts, values, TIE),
            scratch,
            #[inline(always)]
            |part, value| tag(simd, FIRST_KEEP + part, value),
            #[inline(always)]
            |hand, least| choice.make(hand, least),
        ),
        None => {
            for hand in 0..HANDS {
                choice.make(hand, f64x8::splat(simd, f64::INFINITY));
            }
        }
    }
    choice.is_sure
}

#[inline(always)]
fn pick<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, picks: &mut Lattice) {
    let sequels: [_; 4] = std::array::from_fn(|icon| turn.sequel(stage, Icon::ALL[icon]));
    let codes: [_; 4] = std::array::from_fn(|icon| encode(Action::Pick(Icon::ALL[icon])));
    for keep in 0..KEEPS {
        let a = &sequels[0];
        let b = &sequels[1];
        let c = &sequels[2];
        let d = &sequels[3];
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
fn zero<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage) -> Lanes {
    let open = turn.rules().open(turn.row());
    let worths = turn.worths(stage.icons);
    let mut best = f64x8::splat(simd, f64::NEG_INFINITY);
    let mut code = f64x8::splat(simd, 0.0);
    for id in open.iter() {
        best = best.max(worths[turn.entry_number(Decision::LostTurn, id)].load(simd));
    }
    for id in open.iter_back() {
        let ties = worths[turn.entry_number(Decision::LostTurn, id)].load(simd).simd_ge(best - TIE);
        code = ties.select(f64x8::splat(simd, encode(Action::Score(id))), code);
    }
    Lanes(code.to_array())
}
