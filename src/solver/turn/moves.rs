//! The order among moves, their encoding as numbers, and bans on them. Advice, distributions, comparisons and simulated
//! games all follow this order.
//!
//! `Rules::actions` lists the moves in the order among equals, so the best move is the first that ties with the best
//! value. [`rank`] sorts moves in that way. The vector code numbers the moves in the same order:
//!
//! ```text
//! 0..16     16..478    478..482
//! the boxes the keeps  the icons
//! ```
//!
//! A *code* is such a number added to 2^52, as an `f64`. That leaves the number in the lowest bits, and lets eight
//! lanes choose their moves at once.
//!
//! A [`Ban`] forbids some moves, to find what following a tip costs. The turn is solved as usual, and then the few
//! hands whose best move is banned are corrected.

/// Values this close are equally good.
pub(crate) const TIE: f64 = 1e-9;

/// The lowest value that ties with `best`.
#[inline(always)]
pub(crate) fn tie_threshold(best: f64) -> f64 {
    best - TIE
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

use crate::dice::lattice::KEEPS;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Boxes, Decision, Icon, MOST_BOXES, Row};
use crate::solver::lattice::KeepArray;

pub(super) const FIRST_KEEP: usize = MOST_BOXES;
const FIRST_ICON: usize = FIRST_KEEP + KEEPS;
/// Adding this to a float stages it to a whole number.
pub(super) const CODE_BASE: f64 = (1u64 << 52) as f64;

/// A code for each hand and lane of a stage.
pub(crate) type Moves = KeepArray;

#[inline(always)]
pub(super) fn move_number(code: f64) -> usize {
    (code.to_bits() as u16).into()
}

#[inline(always)]
pub(crate) fn encode(action: Action) -> f64 {
    let number = match action {
        Action::Score(id) => id.index(),
        Action::Keep(keep) => FIRST_KEEP + keep.index(),
        Action::Pick(icon) => FIRST_ICON + icon as usize,
    };
    f64::from_bits(CODE_BASE.to_bits() + number as u64)
}

#[inline(always)]
pub(crate) fn decode(code: f64) -> Action {
    match move_number(code) {
        number @ ..FIRST_KEEP => Action::Score(BoxId::at(number)),
        number @ FIRST_KEEP..FIRST_ICON => Action::Keep(Keep::numbered(number - FIRST_KEEP)),
        number => Action::Pick(Icon::ALL[number - FIRST_ICON]),
    }
}

/// What is forbidden at one decision. A ban on every legal move forbids nothing.
#[derive(Clone, Copy)]
pub(crate) enum Ban {
    Boxes(Boxes),
    Keeps(fn(Keep) -> bool),
    AllBut(Action),
}

/// The bans of one row.
#[derive(Default)]
pub(crate) struct Bans {
    pub(crate) hands: Vec<(Dice, Ban)>,
    pub(crate) lost_turn: Option<Ban>,
}

/// Says which moves are forbidden. A tip is one.
pub(crate) trait BanSource: Sync {
    /// Whether any decision of the row may have a ban.
    fn applies_to(&self, row: Row) -> bool;
    fn ban(&self, row: Row, decision: Decision) -> Option<Ban>;
}

impl Ban {
    #[inline]
    pub(crate) fn forbids(self, action: Action) -> bool {
        match (self, action) {
            (Self::Boxes(boxes), Action::Score(id)) => boxes.has(id),
            (Self::Keeps(is_banned), Action::Keep(keep)) => is_banned(keep),
            (Self::AllBut(only), _) => action != only,
            _ => false,
        }
    }
}

impl Bans {
    pub(crate) fn of(source: &impl BanSource, row: Row) -> Self {
        if !source.applies_to(row) {
            return Self::default();
        }
        let hands = Dice::all().filter_map(|dice| Some((dice, source.ban(row, Decision::Rolled(dice))?))).collect();
        Self { hands, lost_turn: source.ban(row, Decision::LostTurn) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.hands.is_empty() && self.lost_turn.is_none()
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
