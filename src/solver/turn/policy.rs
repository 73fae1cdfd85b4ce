//! The best move for every hand of a solved turn at once. [`Policy`] gives the same moves as `SolvedTurn::best`, eight
//! lanes at a time. Forward passes, book sweeps and simulations use it.
//!
//! The best move is the first that ties with the best value. To find it without a branch, each move gets a *sort key*:
//! its value, less a small penalty for its number, with that number written in the lowest bits. The passes that find
//! the best value then find the highest key. If that move ties with the best, it is the first that does, because an
//! earlier one would have a higher key. If it does not, which is rare, `SolvedTurn::best` decides.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*, u64x8};

use super::SolvedTurn;
use super::moves::{CODE_BASE, FIRST_KEEP, MOVE_NUMBERS, Moves, TIE, encode};
use super::outcomes::MoveChooser;
use super::scoring::{EntryValues, Scoring};
use super::stages::{BonusStages, StageLattices};
use crate::dice::lattice::FIRST;
use crate::rules::{Action, AfterKeep, Decision, Icon, Stage};
use crate::solver::lattice::{LANES, Lanes, Lattice, for_dice, larger, passes};
use crate::solver::space::Block;
use crate::solver::values::Values;

/// Stands in place of a code where `SolvedTurn::best` has to decide.
const UNSURE: f64 = 0.0;
/// The bits of a sort key that hold the number of its move.
const NUMBER_BITS: u64 = MOVE_NUMBERS as u64 - 1;
/// What a sort key loses for each earlier move. It has to be more than a tie.
const PENALTY: f64 = 2.0 * TIE;

/// The penalty of each number. It is a table because a conversion would cost more than all the rest of a key.
static PENALTIES: [f64; MOVE_NUMBERS] = {
    let mut all = [0.0; _];
    let mut number = 0;
    while number < all.len() {
        all[number] = number as f64 * PENALTY;
        number += 1;
    }
    all
};

/// Play for expected score, in one block of states.
pub(crate) struct Policy<'a> {
    values: &'a Values,
    pub(crate) turn: SolvedTurn,
    moves: StageLattices,
    /// In Slots, the icon for three Wilds with each keep, by the stage before the spin.
    picks: StageLattices,
    /// The sort key of each entry.
    entry_keys: Box<EntryValues>,
    /// The sort key of each part, and of the best box for each hand.
    keys: Box<Lattice>,
}

impl<'a> Policy<'a> {
    pub(crate) fn new(values: &'a Values) -> Self {
        let dice = values.rules().dice();
        Self {
            values,
            turn: values.turn(),
            moves: StageLattices::new(dice),
            picks: StageLattices::new(dice),
            entry_keys: Scoring::zeroed_values(),
            keys: Lattice::zeroed(dice),
        }
    }

    /// Solves the turns of a block, and finds all their moves.
    pub(crate) fn solve(&mut self, block: &Block, bonus: BonusStages) {
        self.values.solve_block(&mut self.turn, block, bonus);
        self.list_moves(bonus);
        let turn = &self.turn;
        let is_before_spin = |&stage: &Stage| stage.rolls_left > 0 && turn.rules().after_keep(stage) == AfterKeep::Spin;
        self.picks.forget(bonus);
        let before_spins = turn.stages().chain([turn.rules().turn_start(turn.row())]).filter(is_before_spin);
        for stage in before_spins.filter(|&stage| bonus.is_due(stage)) {
            let picks = self.picks.get_mut(turn.stage_index(stage));
            dispatch!(turn.scoring.level, simd => choose_icons(simd, turn, stage, picks));
        }
    }

    /// Finds the move for each hand of `turn`, as it was last solved.
    pub(crate) fn list_moves(&mut self, bonus: BonusStages) {
        self.moves.forget(bonus);
        for stage in self.turn.stages().filter(|&stage| bonus.is_due(stage)) {
            let turn = &self.turn;
            let level = self.turn.level();
            let moves = &mut self.moves.get_mut(turn.stage_index(stage)).hands;
            // Of the stages that pay alike, their scoring stage comes first, so the others reuse its keys.
            if turn.rules().scoring_stage(stage) == stage {
                dispatch!(level, simd => write_entry_keys(simd, turn, stage, &mut self.entry_keys));
                turn.score(stage, &self.entry_keys, &mut self.keys);
            }
            let keys = &mut *self.keys;
            let are_sure = for_dice!(DICE = keys.dice, {
                dispatch!(level, simd => choose_moves::<_, DICE>(simd, turn, stage, keys, moves))
            });
            if !are_sure {
                for (dice, codes) in turn.rules().dice().hands().zip(moves) {
                    let decision = Decision::Rolled(dice);
                    let unsure = codes.0.iter_mut().enumerate().filter(|(_, code)| **code == UNSURE);
                    unsure
                        .for_each(|(lane, code)| *code = turn.code(stage, decision, turn.best(lane, stage, decision)));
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

/// Makes and reads the sort keys of the stages that pay alike.
#[derive(Clone, Copy)]
struct SortKeys<S: Simd> {
    simd: S,
    /// A typical value, which is subtracted to keep the keys small. The number then takes the place of fewer digits.
    base: f64x8<S>,
}

impl<S: Simd> SortKeys<S> {
    #[inline(always)]
    fn new(simd: S, turn: &SolvedTurn, stage: Stage) -> Self {
        Self { simd, base: turn.values(turn.rules().scoring_stage(stage)).parts[0].load(simd) }
    }

    /// The key of the move with this number and value.
    #[inline(always)]
    fn key(self, number: usize, value: &Lanes) -> f64x8<S> {
        let bits: u64x8<S> = (value.load(self.simd) - self.base - PENALTIES[number]).bitcast();
        (bits & !NUMBER_BITS | number as u64).bitcast()
    }

    /// The code of the move with the highest key, or [`UNSURE`] unless that move clearly ties with the `best` value.
    #[inline(always)]
    fn code(self, highest: f64x8<S>, best: &Lanes) -> f64x8<S> {
        let code: f64x8<S> = (highest.bitcast::<u64x8<S>>() & NUMBER_BITS | CODE_BASE.to_bits()).bitcast();
        let shortfall = best.load(self.simd) - self.base - highest - (code - CODE_BASE) * PENALTY;
        // The number has changed the key by less than this.
        let error = highest.abs() * (MOVE_NUMBERS as f64 * f64::EPSILON);
        (shortfall + error).simd_lt(0.75 * TIE).select(code, f64x8::splat(self.simd, UNSURE))
    }
}

/// Writes the key of each entry at a stage.
#[inline(always)]
fn write_entry_keys<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, entry_keys: &mut EntryValues) {
    let keys = SortKeys::new(simd, turn, stage);
    let entry_values = turn.entry_values(stage.extras);
    for id in turn.rules().available_boxes(turn.row()).iter() {
        for number in turn.scoring.entry_numbers(turn.row(), id) {
            entry_keys[number].store(keys.key(number, &entry_values[number]));
        }
    }
}

/// Writes the move for each hand, and returns whether none is [`UNSURE`]. The hands of `lattice` hold the keys of their
/// best boxes, and its parts are scratch space.
#[inline(always)]
fn choose_moves<S: Simd, const DICE: usize>(
    simd: S,
    turn: &SolvedTurn,
    stage: Stage,
    lattice: &mut Lattice,
    moves: &mut Moves,
) -> bool {
    let keys = SortKeys::new(simd, turn, stage);
    let values = &turn.values(stage).hands;
    // `UNSURE` has no bit set, and every code has those of its base.
    let mut all_codes = u64x8::splat(simd, CODE_BASE.to_bits());
    if stage.rolls_left == 0 {
        for hand in 0..FIRST[DICE + 1] - FIRST[DICE] {
            let code = keys.code(lattice.hands[hand].load(simd), &values[hand]);
            moves[hand].store(code);
            all_codes &= code.bitcast::<u64x8<S>>();
        }
    } else {
        let keep_values = turn.keep_values(stage);
        let may_keep_all = turn.rules().may_keep_all();
        let parts = FIRST[DICE];
        for part in 0..parts {
            lattice.parts[part].store(keys.key(FIRST_KEEP + part, &keep_values.parts[part]));
        }
        passes::maximise_parts(turn.level(), LANES, lattice);
        passes::each_maximum::<S, DICE>(
            simd,
            lattice,
            #[inline(always)]
            |hand, mut highest| {
                if may_keep_all {
                    highest = larger(highest, keys.key(FIRST_KEEP + parts + hand, &keep_values.hands[hand]));
                }
                let code = keys.code(highest, &values[hand]);
                moves[hand].store(code);
                all_codes &= code.bitcast::<u64x8<S>>();
            },
        );
    }
    !all_codes.simd_eq(0).any_true()
}

/// Writes the best icon for three Wilds with each keep.
#[inline(always)]
fn choose_icons<S: Simd>(simd: S, turn: &SolvedTurn, stage: Stage, picks: &mut Lattice) {
    let icon_values: [_; 4] = std::array::from_fn(|icon| turn.icon_value(stage, Icon::ALL[icon]));
    let codes: [_; 4] = std::array::from_fn(|icon| encode(Action::Pick(Icon::ALL[icon])));
    for keep in 0..picks.dice.keep_count() {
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
    let entry_values = turn.entry_values(stage.extras);
    let mut best = f64x8::splat(simd, f64::NEG_INFINITY);
    let mut code = f64x8::splat(simd, 0.0);
    for id in open.iter() {
        best = best.max(entry_values[turn.entry_number(stage, Decision::LostTurn, id)].load(simd));
    }
    for id in open.iter_back() {
        let ties = entry_values[turn.entry_number(stage, Decision::LostTurn, id)].load(simd).simd_ge(best - TIE);
        code = ties.select(f64x8::splat(simd, encode(Action::Score(id))), code);
    }
    Lanes(code.to_array())
}
