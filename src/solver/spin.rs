//! The value of holding dice and pulling the lever: each icon's value, mixed by its chance.

use fearless_simd::{Level, Simd, dispatch};

use super::lanes::{Half, LANES, Lanes, Lattice, larger};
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
    pub no_match: &'a Lattice,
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
    pub fn holding_none(&self, level: Level) -> Lanes {
        let mut value = [Lanes::default()];
        self.mix(level, |lattice| &lattice.parts, &mut value);
        value[0]
    }

    /// Writes the value of holding each keep.
    pub fn holding_each(&self, level: Level, out: &mut Lattice) {
        self.mix(level, |lattice| &lattice.parts, &mut out.parts[..PARTS]);
        self.mix(level, |lattice| &lattice.hands, &mut out.hands[..HANDS]);
    }

    fn mix(&self, level: Level, half: fn(&Lattice) -> &Half, out: &mut [Lanes]) {
        let no_match = (half(self.no_match), self.chances[Spin::NoMatch as usize]);
        let mut mix = Mix {
            outcome: Lanes::default(),
            best_ending: Lanes([f64::NEG_INFINITY; LANES]),
            no_match,
            drops: [no_match; 4],
            wild: self.chances[Spin::Wild as usize],
        };
        let mut drops = 0;
        for (sequel, &chance) in self.icons.iter().zip(&self.chances) {
            match sequel {
                Sequel::Drop(lattice) => (mix.drops[drops], drops) = ((half(lattice), chance), drops + 1),
                Sequel::End(value) => {
                    mix.outcome = Lanes::from_fn(|lane| mix.outcome.0[lane] + value.0[lane] * chance);
                    mix.best_ending = mix.best_ending.max(*value);
                }
            }
        }
        // The Bonus and Extra Spin icons always lead to a drop, Lose Your Turn never does, and Yahtzee may.
        match drops {
            2 => dispatch!(level, simd => mix.write::<_, 2>(simd, out)),
            _ => dispatch!(level, simd => mix.write::<_, 3>(simd, out)),
        }
    }
}

/// A value for each keep, and the chance of the spin that leads to them.
type SpinTerm<'a> = (&'a Half, f64);

/// A pull in which the icons that end the turn are taken together, since they are worth the same whatever is held.
struct Mix<'a> {
    outcome: Lanes,
    best_ending: Lanes,
    no_match: SpinTerm<'a>,
    drops: [SpinTerm<'a>; 4],
    wild: f64,
}

impl Mix<'_> {
    #[inline(always)]
    fn write<S: Simd, const DROPS: usize>(&self, simd: S, out: &mut [Lanes]) {
        let Self { outcome, best_ending, no_match, drops, wild } = *self;
        for (keep, out) in (0..256).zip(out) {
            let mut mean = outcome.load(simd) + no_match.0[keep].load(simd) * no_match.1;
            let mut best = best_ending.load(simd);
            for (values, chance) in &drops[..DROPS] {
                let value = values[keep].load(simd);
                mean += value * *chance;
                best = larger(best, value);
            }
            out.store(mean + best * wild);
        }
    }
}

/// Lets each hand stop and score instead: it becomes the better of the two, or the score where all five may not be held.
pub(super) fn allow_stopping(level: Level, scores: &Lattice, may_hold_all: bool, out: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, scores: &Lattice, out: &mut Lattice) {
        for (hand, score) in out.hands[..HANDS].iter_mut().zip(&scores.hands) {
            hand.store(larger(hand.load(simd), score.load(simd)));
        }
    }
    if may_hold_all {
        dispatch!(level, simd => pass(simd, scores, out));
    } else {
        out.hands = scores.hands;
    }
}
