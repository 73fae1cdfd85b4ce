//! The value of holding dice and pulling the lever: each icon's value, mixed by its chance.

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use super::passes::{Lanes, Lattice};
use crate::dice::lattice::{HANDS, PARTS};
use crate::rules::Spin;

/// What an icon leads to.
#[derive(Clone, Copy)]
pub(super) enum Sequel<'a> {
    /// A drop, with the value of each keep.
    Drop(&'a Lattice),
    /// The end of the turn, whatever is held.
    End(Lanes),
}

pub(super) struct Pull<'a> {
    /// In the order of `Spin::ALL`.
    pub chances: [f64; 6],
    pub no_match: Sequel<'a>,
    /// In the order of `Icon::ALL`.
    pub icons: [Sequel<'a>; 4],
}

impl Sequel<'_> {
    #[inline(always)]
    pub fn at(&self, keep: usize) -> &Lanes {
        match self {
            Self::Drop(lattice) => lattice.at(keep),
            Self::End(value) => value,
        }
    }
}

impl Pull<'_> {
    #[inline(always)]
    fn mix<S: Simd>(&self, simd: S, keep: usize) -> f64x8<S> {
        let mut mean = self.no_match.at(keep).load(simd) * self.chances[Spin::NoMatch as usize];
        let mut best = f64x8::splat(simd, f64::NEG_INFINITY);
        for icon in 0..4 {
            let value = self.icons[icon].at(keep).load(simd);
            mean += value * self.chances[icon];
            best = best.max(value);
        }
        mean + best * self.chances[Spin::Wild as usize]
    }

    pub fn holding_none(&self, level: Level) -> Lanes {
        dispatch!(level, simd => Lanes(self.mix(simd, 0).to_array()))
    }

    /// Writes the value of holding each keep.
    pub fn holding_each(&self, level: Level, out: &mut Lattice) {
        #[inline(always)]
        fn pass<S: Simd>(simd: S, pull: &Pull, out: &mut Lattice) {
            for part in 0..PARTS {
                out.parts[part].store(pull.mix(simd, part));
            }
            for hand in 0..HANDS {
                out.hands[hand].store(pull.mix(simd, PARTS + hand));
            }
        }
        dispatch!(level, simd => pass(simd, self, out));
    }
}

/// Lets each hand stop and score instead: it becomes the better of the two, or the score where all five may not be held.
pub(super) fn allow_stopping(level: Level, scores: &Lattice, may_hold_all: bool, out: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, scores: &Lattice, out: &mut Lattice) {
        for (hand, score) in out.hands[..HANDS].iter_mut().zip(&scores.hands) {
            hand.store(hand.load(simd).max(score.load(simd)));
        }
    }
    if may_hold_all {
        dispatch!(level, simd => pass(simd, scores, out));
    } else {
        out.hands = scores.hands;
    }
}
