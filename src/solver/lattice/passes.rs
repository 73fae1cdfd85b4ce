//! The passes over a lattice, for eight lanes at once. A turn alternates [`average`], the mean over a roll, with
//! [`maximise`], the choice of a keep. [`distribute`] goes the other way, and moves probability through a roll.
//!
//! Each lane is summed in one fixed order, so the bits are the same on every instruction set. A pass that is told how
//! many lanes are `used` may leave the others as they are.

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use super::traversal::{Hands, Recurrence, downward, upward};
use super::{KeepArray, LANES, Lanes, Lattice, for_dice, in_bounds, larger, unroll};
use crate::dice::lattice::{FIRST, WAYS};

struct Average;

impl<S: Simd> Recurrence<S> for Average {
    #[inline(always)]
    fn join(sum: S::f64s, next: S::f64s) -> S::f64s {
        sum + next
    }

    #[inline(always)]
    fn finish(_: S::f64s, sum: S::f64s) -> S::f64s {
        sum * (1.0 / 6.0)
    }
}

/// Downward: each part becomes the mean of the six keeps with one more die, which is its value when the rest are
/// rolled.
pub(crate) fn average(level: Level, used: usize, lattice: &mut Lattice) {
    for_dice!(DICE = lattice.dice, dispatch!(level, simd => downward::<_, Average, DICE>(simd, used, lattice)));
}

struct Maximise;

impl<S: Simd> Recurrence<S> for Maximise {
    #[inline(always)]
    fn join(best: S::f64s, next: S::f64s) -> S::f64s {
        larger(best, next)
    }

    #[inline(always)]
    fn finish(own: S::f64s, best: S::f64s) -> S::f64s {
        larger(best, own)
    }
}

/// Upward: each keep becomes the best of itself and all the keeps inside it.
pub(crate) fn maximise(level: Level, used: usize, lattice: &mut Lattice) {
    for_dice!(DICE = lattice.dice, dispatch!(level, simd => upward::<_, Maximise, DICE, DICE>(simd, used, lattice)));
}

/// As [`maximise`], for the parts alone. [`each_maximum`] then finishes the pass.
pub(crate) fn maximise_parts(level: Level, used: usize, lattice: &mut Lattice) {
    for_dice!(
        DICE = lattice.dice,
        dispatch!(level, simd => upward::<_, Maximise, DICE, { DICE - 1 }>(simd, used, lattice))
    );
}

/// Calls `found` with the index of each hand and its maximum, after [`maximise_parts`]. It writes nothing.
#[inline(always)]
pub(crate) fn each_maximum<S: Simd, const DICE: usize>(
    simd: S,
    lattice: &Lattice,
    mut found: impl FnMut(usize, f64x8<S>),
) {
    unroll!(FACES in [1 2 3 4 5 6], {
        for (hand, smaller) in Hands::<DICE, FACES>::ALL {
            let hand = in_bounds::<DICE>(*hand);
            found(hand, best::<S, DICE, FACES>(simd, &lattice.hands[hand], &lattice.parts, smaller));
        }
    });
}

/// The mean of [`maximise`] over a roll of all the dice. A change to the order of its sum would change the solved
/// values.
pub(crate) fn first_roll(level: Level, used: usize, lattice: &mut Lattice) -> Lanes {
    #[inline(always)]
    fn mean<S: Simd, const DICE: usize>(simd: S, lattice: &Lattice) -> Lanes {
        let mut total = f64x8::splat(simd, 0.0);
        each_maximum::<S, DICE>(
            simd,
            lattice,
            #[inline(always)]
            |hand, best| total += best * WAYS[FIRST[DICE] + hand],
        );
        Lanes((total / lattice.dice.ways()).to_array())
    }
    maximise_parts(level, used, lattice);
    for_dice!(DICE = lattice.dice, dispatch!(level, simd => mean::<_, DICE>(simd, lattice)))
}

struct Distribute;

impl<S: Simd> Recurrence<S> for Distribute {
    #[inline(always)]
    fn join(sum: S::f64s, next: S::f64s) -> S::f64s {
        sum + next
    }

    #[inline(always)]
    fn finish(own: S::f64s, sum: S::f64s) -> S::f64s {
        own + sum * (1.0 / 6.0)
    }
}

/// Forward: the chance of holding each keep becomes, in the hands, the chance of each hand after the roll.
pub(crate) fn distribute(level: Level, lattice: &mut Lattice) {
    for_dice!(DICE = lattice.dice, dispatch!(level, simd => upward::<_, Distribute, DICE, DICE>(simd, LANES, lattice)));
}

/// The maximum of `own` and of some parts.
#[inline(always)]
fn best<S: Simd, const DICE: usize, const N: usize>(
    simd: S,
    own: &Lanes,
    parts: &KeepArray,
    among: &[u16; N],
) -> f64x8<S> {
    let mut best = own.load(simd);
    for &part in among {
        best = larger(best, parts[in_bounds::<DICE>(part)].load(simd));
    }
    best
}

/// The dot product of the weights and the values.
pub(crate) fn weighted_sum<W: Copy + Into<f64>>(level: Level, weights: &[W], values: &[f64]) -> f64 {
    #[inline(always)]
    fn pass<S: Simd, W: Copy + Into<f64>>(simd: S, weights: &[W], values: &[f64]) -> f64 {
        let (values, last_values) = values[..weights.len()].as_chunks();
        let (weights, last) = weights.as_chunks();
        let mut sums = f64x8::splat(simd, 0.0);
        for (weights, values) in weights.iter().zip(values) {
            let weights: &[W; LANES] = weights;
            sums += Lanes::from_fn(|lane| weights[lane].into()).load(simd) * f64x8::load_array_ref(simd, values);
        }
        let last = last.iter().zip(last_values).map(|(&weight, value)| weight.into() * value);
        sums.to_array().into_iter().chain(last).fold(0.0, |sum, term| sum + term)
    }
    dispatch!(level, simd => pass(simd, weights, values))
}
