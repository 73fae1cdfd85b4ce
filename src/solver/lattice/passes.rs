//! The passes over a lattice, for eight lanes at once. A turn alternates [`average`], the mean over a roll, with
//! [`maximise`], the choice of a keep. [`distribute`] goes the other way, and moves probability through a roll.
//!
//! Each lane is summed in one fixed order, so the bits are the same on every instruction set. A pass that is told how
//! many lanes are `used` may leave the others as they are.

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use super::traversal::{OneFewer, Recurrence, by_faces, downward, one_fewer, upward};
use super::{KeepArray, LANES, Lanes, Lattice, larger};
use crate::dice::lattice::WAYS;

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
    dispatch!(level, simd => downward::<_, Average>(simd, used, lattice));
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
    dispatch!(level, simd => upward::<_, Maximise, 5>(simd, used, lattice));
}

/// As [`maximise`], but it leaves the hands as they are, and calls `found` with each hand and its maximum.
#[inline(always)]
pub(crate) fn maximise_each<S: Simd>(
    simd: S,
    used: usize,
    lattice: &mut Lattice,
    mut found: impl FnMut(usize, f64x8<S>),
) {
    upward::<S, Maximise, 4>(simd, used, lattice);
    let Lattice { parts, hands } = lattice;
    by_faces!(|hand, smaller| found(hand, best(simd, &hands[hand], parts, smaller)));
}

/// The mean of [`maximise`] over a roll of all five dice. A change to the order of its sum would change the solved
/// values.
pub(crate) fn first_roll(level: Level, used: usize, lattice: &mut Lattice) -> Lanes {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, used: usize, lattice: &mut Lattice) -> Lanes {
        let mut total = f64x8::splat(simd, 0.0);
        maximise_each(
            simd,
            used,
            lattice,
            #[inline(always)]
            |hand, best| total += best * WAYS.get(hand).copied().unwrap_or_default(),
        );
        Lanes((total / 7776.0).to_array())
    }
    dispatch!(level, simd => pass(simd, used, lattice))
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
    dispatch!(level, simd => upward::<_, Distribute, 5>(simd, LANES, lattice));
}

/// The maximum of `own` and of some parts.
#[inline(always)]
fn best<S: Simd, const N: usize>(simd: S, own: &Lanes, parts: &KeepArray, among: &[u8; N]) -> f64x8<S> {
    let mut best = own.load(simd);
    for &part in among {
        best = larger(best, parts[usize::from(part)].load(simd));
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
