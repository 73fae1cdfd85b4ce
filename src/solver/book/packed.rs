//! Distributions in half the memory, for the widest layers of a sweep from an early card.
//!
//! Each chance is stored as its square root, in a 31-bit integer that is scaled to the state's highest chance. The root
//! keeps digits for the small chances too, and no chance becomes zero. Each state has a scale that makes its chances
//! add up to 1, so what is certain stays so. The rounding errors are unbiased, and mostly cancel over the many states
//! that can follow a card. They change the chance of a goal by about 1e-11.

use fearless_simd::{Simd, f64x8, prelude::*};

use crate::solver::lattice::{LANES, Lanes, larger};
use crate::solver::turn::moves::CODE_BASE;

/// Writes the roots of some chances, which are a whole number of vectors, and returns their scale.
#[inline(always)]
pub(super) fn pack<S: Simd>(simd: S, chances: &[f64], roots: &mut [i32]) -> f64 {
    let zero = f64x8::splat(simd, 0.0);
    let (chances, _) = chances.as_chunks::<LANES>();
    let mut highest = zero;
    for chances in chances {
        highest = larger(highest, f64x8::load_array_ref(simd, chances));
    }
    let factor = f64::from(i32::MAX - 1) / highest.reduce_max().sqrt();
    let mut sums = zero;
    for (chances, roots) in chances.iter().zip(roots.as_chunks_mut().0) {
        let root = f64x8::load_array_ref(simd, chances).sqrt() * factor;
        let root = root.simd_gt(zero).select(larger(root, f64x8::splat(simd, 1.0)), zero);
        // The sum rounds to a whole number, which is in its lowest bits.
        *roots = (root + CODE_BASE).to_array().map(|sum| sum.to_bits() as i32);
        sums += unpack(simd, roots);
    }
    1.0 / Lanes(sums.to_array()).sum()
}

/// The chances, before they are multiplied by their scale.
#[inline(always)]
pub(super) fn unpack<S: Simd>(simd: S, roots: &[i32; LANES]) -> f64x8<S> {
    let roots = Lanes::from_fn(|lane| roots[lane].into()).load(simd);
    roots * roots
}
