//! The sum of distributions, each shifted by an ending's points and weighted by its chance.

use fearless_simd::{Simd, f64x8, prelude::*};

use super::lanes::LANES;

const VECTORS: usize = 4;
/// So many sums stay in registers while every term is added to them. A distribution lies between as many zeros, so
/// that no shift of it has an edge to mind.
pub(super) const GAP: usize = VECTORS * LANES;

pub(super) struct Shifted<'a> {
    /// With the gap on either side.
    pub scores: &'a [f64],
    pub points: usize,
    pub chance: f64,
}

/// Writes a distribution and the gap after it, which are whole vectors.
#[inline(always)]
pub(super) fn sum<S: Simd>(simd: S, terms: &[Shifted], out: &mut [f64]) {
    let length = out.len() - GAP;
    out[length..].fill(0.0);
    for start in (0..length).step_by(GAP) {
        let mut sums = [f64x8::splat(simd, 0.0); VECTORS];
        for &Shifted { scores, points, chance } in terms {
            let first = (GAP + start).saturating_sub(points).min(scores.len() - GAP);
            let (scores, _) = scores[first..][..GAP].as_chunks();
            for vector in 0..VECTORS {
                sums[vector] += f64x8::load_array_ref(simd, &scores[vector]) * chance;
            }
        }
        // What reaches into the gap has no chance.
        let (out, _) = out[start..][..GAP].as_chunks_mut();
        for vector in 0..VECTORS {
            sums[vector].store_array(&mut out[vector]);
        }
    }
}
