//! The order among moves, and their encoding as numbers. Advice, distributions, comparisons and simulated games
//! all follow this order.
//!
//! `Rules::actions` lists the moves in the order among equals, so the best move is the first that ties with the best
//! value. [`rank`] sorts moves in that way. The vector code numbers the moves in the same order:
//!
//! ```text
//! 0..1700      1700..2624  2624..2628
//! the entries  the keeps   the icons
//! ```
//!
//! A *code* is such a number added to 2^52, as an `f64`. That leaves the number in the lowest bits, and lets eight
//! lanes choose their moves at once.

use super::scoring::{ENTRY_NUMBERS, NUMBERS_PER_BOX};
use crate::dice::Keep;
use crate::dice::lattice::MOST_KEEPS;
use crate::rules::{Action, BoxId, Icon};
use crate::solver::lattice::KeepArray;

/// Values this close are equally good.
pub(crate) const TIE: f64 = 1e-9;

/// The lowest value that ties with `best`.
#[inline(always)]
pub(crate) fn tie_threshold(best: f64) -> f64 {
    best - TIE
}

/// How much worse a value is than the best. It is 0 if they tie.
#[inline]
pub(crate) fn loss_against(best: f64, value: f64) -> f64 {
    let loss = best - value;
    if loss > TIE { loss } else { 0.0 }
}

/// Sorts options that are in the order among equals, best first: by the first key, and among its ties by the next.
///
/// A comparison with a tolerance is no total order, so this takes the ties of the best, then those of the rest.
pub(crate) fn rank<T>(options: &mut [T], keys: &[fn(&T) -> f64]) {
    rank_best(options, keys, usize::MAX);
}

/// Puts the `wanted` best options in their places, and leaves the others after them in no order.
pub(crate) fn rank_best<T>(mut options: &mut [T], keys: &[fn(&T) -> f64], mut wanted: usize) {
    let Some((key, finer)) = keys.split_first() else { return };
    while wanted > 0
        && let Some(best) = options.iter().map(key).max_by(f64::total_cmp)
    {
        let mut tied = 0;
        for index in 0..options.len() {
            if key(&options[index]) >= tie_threshold(best) {
                options[tied..=index].rotate_right(1);
                tied += 1;
            }
        }
        assert!(tied > 0, "a move has the value {best}");
        let (ties, rest) = options.split_at_mut(tied);
        rank(ties, finer);
        options = rest;
        wanted = wanted.saturating_sub(tied);
    }
}

pub(super) const FIRST_KEEP: usize = ENTRY_NUMBERS;
const FIRST_ICON: usize = FIRST_KEEP + MOST_KEEPS;
/// Above the number of every move. It is a power of two, so that a mask gives a number that needs no bounds check.
pub(super) const MOVE_NUMBERS: usize = (FIRST_ICON + Icon::ALL.len()).next_power_of_two();
/// A float this large holds a whole number that is added to it in its lowest bits.
pub(in crate::solver) const CODE_BASE: f64 = (1u64 << 52) as f64;

/// A code for each hand and lane of a stage.
pub(crate) type Moves = KeepArray;

#[inline(always)]
pub(super) fn move_number(code: f64) -> usize {
    code.to_bits() as usize % MOVE_NUMBERS
}

/// The code of a move. For a box it is that of a zero there; `SolvedTurn::code` gives the entry that dice make.
#[inline(always)]
pub(crate) fn encode(action: Action) -> f64 {
    let number = match action {
        Action::Score(id) => id.index() * NUMBERS_PER_BOX,
        Action::Keep(keep) => FIRST_KEEP + keep.index(),
        Action::Pick(icon) => FIRST_ICON + icon as usize,
    };
    code_of(number)
}

#[inline(always)]
pub(super) fn code_of(number: usize) -> f64 {
    f64::from_bits(CODE_BASE.to_bits() + number as u64)
}

#[inline(always)]
pub(crate) fn decode(code: f64) -> Action {
    match move_number(code) {
        number @ ..FIRST_KEEP => Action::Score(BoxId::at(number / NUMBERS_PER_BOX)),
        number @ FIRST_KEEP..FIRST_ICON => Action::Keep(Keep::numbered(number - FIRST_KEEP)),
        number => Action::Pick(Icon::ALL[number - FIRST_ICON]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_near_ties_is_cut_at_the_best_values_tolerance() {
        let mut options = [('a', 1.0 - 1.6e-9), ('b', 1.0 - 0.8e-9), ('c', 1.0), ('d', 2.0)];
        rank(&mut options, &[|option| option.1]);
        assert_eq!(options.map(|option| option.0), ['d', 'b', 'c', 'a']);
    }

    #[test]
    fn a_second_key_orders_the_ties_of_the_first() {
        let mut options = [('a', 0.0, 9.0), ('b', 1.0, 1.0), ('c', 1.0, 2.0), ('d', 1.0, 2.0)];
        rank(&mut options, &[|option| option.1, |option| option.2]);
        assert_eq!(options.map(|option| option.0), ['c', 'd', 'b', 'a']);
    }
}
