//! The arrays that a turn is solved in, and the vector types for working on them.
//!
//! A *keep* is a set of dice. A *hand* is a keep of all the dice, and a *part* is a keep of fewer. Five dice have 252
//! hands and 210 parts, and six dice have 462 of each. Ordered by inclusion the keeps form a *lattice*, and a
//! [`Lattice`] holds a number for each. The mean over a roll and the maximum over keeps are then passes between keeps
//! that differ by one die. [`passes`] has those passes, and [`traversal`] the order in which they visit the keeps.
//!
//! Each number is really [`Lanes`]: eight numbers, for eight independent problems with the same legal moves, so that
//! one vector instruction works on all of them. A *lane* is one of those problems, such as one upper subtotal.

pub(super) mod passes;
pub(super) mod traversal;

use fearless_simd::{Simd, f64x8, mask64x8, prelude::*};

use crate::dice::DiceCount;

pub(crate) const LANES: usize = 8;
/// The most keeps in one run of a column. See [`traversal`].
pub(super) const LONGEST_RUN: usize = 28;
/// A power of two above the index of every part and every hand. An index modulo this needs no bounds check.
pub(super) const KEEP_INDICES: usize = 512;
/// Has room for a run that starts at any such index. The padding makes the hands start 21 cache lines further into a
/// page than the parts do. Without it, the averaging pass is a tenth slower.
pub(super) const KEEP_ARRAY_LENGTH: usize = (KEEP_INDICES + LONGEST_RUN).next_multiple_of(64) + 21;

/// The index of a part or a hand, in a form that needs no bounds check. With five dice the modulus is free, since
/// it only loads the index's low byte.
#[inline(always)]
pub(super) const fn in_bounds<const DICE: usize>(index: u16) -> usize {
    index as usize % if DICE == 5 { 256 } else { KEEP_INDICES }
}

/// Repeats the body for each value of a constant. A loop would stay a loop, with its values in memory.
macro_rules! unroll {
    ($name:ident in offsets, $body:expr) => {
        unroll!($name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27], $body)
    };
    ($name:ident in [$($value:literal)+], $body:expr) => {{ $({ const $name: usize = $value; $body; })+ }};
}
pub(super) use unroll;

/// Compiles the body for five dice and for six, with their number as a constant, and runs the one for `$count`.
macro_rules! for_dice {
    ($name:ident = $count:expr, $body:expr) => {
        match $count {
            $crate::dice::DiceCount::Five => {
                const $name: usize = 5;
                $body
            }
            $crate::dice::DiceCount::Six => {
                const $name: usize = 6;
                $body
            }
        }
    };
}
pub(super) use for_dice;

/// One number for each lane.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f64; LANES]);

/// A value for every part, or for every hand.
pub(crate) type KeepArray = [Lanes; KEEP_ARRAY_LENGTH];

/// A value for every keep.
pub(crate) struct Lattice {
    pub(crate) parts: KeepArray,
    pub(crate) hands: KeepArray,
    pub(crate) dice: DiceCount,
}

impl Lanes {
    /// It does not use `array::from_fn`, which is not inlined in the web app's build.
    #[inline(always)]
    pub(crate) fn from_fn(mut number: impl FnMut(usize) -> f64) -> Self {
        let mut lanes = Self::default();
        for lane in 0..LANES {
            lanes.0[lane] = number(lane);
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].max(other.0[lane]))
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        *self = Self::from_fn(|lane| self.0[lane] + other.0[lane]);
    }

    #[inline(always)]
    pub(crate) fn times(&self, other: &Self) -> Self {
        Self::from_fn(|lane| self.0[lane] * other.0[lane])
    }

    /// The sum of the lanes, in a fixed order.
    #[inline(always)]
    pub(crate) fn sum(&self) -> f64 {
        let [a, b, c, d, e, f, g, h] = self.0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// Compares without a branch, and without the call to `memcmp` that comparing arrays makes.
    #[inline(always)]
    pub(crate) fn has_bits_of(&self, other: &Self) -> bool {
        (0..LANES).fold(0, |bits, lane| bits | (self.0[lane].to_bits() ^ other.0[lane].to_bits())) == 0
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, vector: f64x8<S>) {
        vector.store_array(&mut self.0);
    }

    #[inline(always)]
    pub(crate) fn increase<S: Simd>(&mut self, term: f64x8<S>) {
        self.store(self.load(term.simd) + term);
    }
}

/// The first lane of a mask, unless it has none.
#[inline(always)]
pub(crate) fn first_lane<S: Simd>(lanes: mask64x8<S>) -> Option<usize> {
    let bits = lanes.to_bitmask();
    (bits != 0).then_some(bits.trailing_zeros() as usize)
}

/// The first lane that has the highest number, and that number.
#[inline(always)]
pub(crate) fn highest_lane<S: Simd>(numbers: f64x8<S>) -> (usize, f64) {
    let highest = numbers.reduce_max();
    (first_lane(numbers.simd_eq(highest)).unwrap_or(0), highest)
}

/// The numbers of some lanes, with 0 in the others.
#[inline(always)]
pub(crate) fn only_in<S: Simd>(lanes: mask64x8<S>, numbers: f64x8<S>) -> f64x8<S> {
    lanes.select(numbers, f64x8::splat(numbers.simd, 0.0))
}

impl Lattice {
    pub(crate) fn zeroed(dice: DiceCount) -> Box<Self> {
        Box::new(Self { parts: [Lanes([0.0; LANES]); _], hands: [Lanes([0.0; LANES]); _], dice })
    }

    /// The value of the keep with this number.
    #[inline(always)]
    pub(crate) fn at(&self, keep: usize) -> &Lanes {
        let parts = self.dice.part_count();
        if keep < parts { &self.parts[keep] } else { &self.hands[keep - parts] }
    }

    #[inline(always)]
    pub(crate) fn at_mut(&mut self, keep: usize) -> &mut Lanes {
        let parts = self.dice.part_count();
        if keep < parts { &mut self.parts[keep] } else { &mut self.hands[keep - parts] }
    }

    /// The parts and the hands, without the spare room after each.
    #[inline(always)]
    pub(crate) fn halves_mut(&mut self) -> [&mut [Lanes]; 2] {
        [&mut self.parts[..self.dice.part_count()], &mut self.hands[..self.dice.hand_count()]]
    }

    /// Takes the parts of one lattice and the hands of another.
    #[inline]
    pub(crate) fn copy_from(&mut self, with_parts: &Self, with_hands: &Self) {
        let [parts, hands] = self.halves_mut();
        parts.copy_from_slice(&with_parts.parts[..parts.len()]);
        hands.copy_from_slice(&with_hands.hands[..hands.len()]);
    }
}

/// As many of the lanes as one register holds. A pass works on one chunk at a time, because a run of all eight lanes
/// would not fit in narrow registers.
#[derive(Clone, Copy)]
pub(super) struct LaneChunk<S> {
    simd: S,
    first_lane: usize,
}

impl<S: Simd> LaneChunk<S> {
    /// The chunks that hold the first `used` lanes.
    #[inline(always)]
    pub(super) fn over(simd: S, used: usize) -> impl Iterator<Item = Self> {
        (0..used.min(LANES).div_ceil(S::f64s::LEN)).map(move |chunk| Self { simd, first_lane: chunk * S::f64s::LEN })
    }

    #[inline(always)]
    pub(super) fn splat(self, value: f64) -> S::f64s {
        S::f64s::splat(self.simd, value)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn load(self, lanes: &Lanes) -> S::f64s {
        S::f64s::from_slice(self.simd, &lanes.0[self.first_lane..][..S::f64s::LEN])
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn store(self, lanes: &mut Lanes, vector: S::f64s) {
        vector.store_slice(&mut lanes.0[self.first_lane..][..S::f64s::LEN]);
    }
}

/// The maximum in each lane. No value may be NaN.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub(super) fn larger<S: Simd, V: SimdFloat<S, Element = f64>>(one: V, other: V) -> V {
    one.max(other)
}

/// WebAssembly's `max` handles NaN, which no value here is, and so takes eight instructions where `pmax` takes one.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub(super) fn larger<S: Simd, V: SimdFloat<S, Element = f64>>(mut one: V, other: V) -> V {
    use std::arch::wasm32::{f64x2, f64x2_extract_lane, f64x2_pmax};
    let ones = one.as_mut_slice().as_chunks_mut().0;
    let others = other.as_slice().as_chunks().0;
    unroll!(PAIR in [0 1 2 3], if let (Some([a, b]), Some(&[c, d])) = (ones.get_mut(PAIR), others.get(PAIR)) {
        let most = f64x2_pmax(f64x2(*a, *b), f64x2(c, d));
        *a = f64x2_extract_lane::<0>(most);
        *b = f64x2_extract_lane::<1>(most);
    });
    one
}
