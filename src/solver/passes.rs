//! The passes over the lattice of keeps, for eight lanes at once.
//!
//! Every index is a `u8` into an array of 256, so the loops have no bounds check. Each lane is summed in one fixed
//! order, so the bits are the same on every instruction set.

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use crate::dice::lattice::{COUNTS, FIRST, KEEPS, LARGER, PARTS, WAYS, number};

pub(crate) const LANES: usize = 8;

/// Eight problems that have the same legal moves.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f64; LANES]);

/// A value for every keep.
#[derive(Clone)]
pub(crate) struct Lattice {
    pub(crate) parts: [Lanes; 256],
    pub(crate) hands: [Lanes; 256],
}

impl Lanes {
    #[inline(always)]
    pub(crate) fn from_fn(lane: impl FnMut(usize) -> f64) -> Self {
        Self(std::array::from_fn(lane))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].max(other.0[lane]))
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        *self = Self::from_fn(|lane| self.0[lane] + other.0[lane]);
    }

    /// Without a branch, or the call to `memcmp` that comparing arrays makes.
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
}

impl Lattice {
    pub(crate) const ZERO: Self = Self { parts: [Lanes([0.0; LANES]); 256], hands: [Lanes([0.0; LANES]); 256] };

    pub(crate) fn zeroed() -> Box<Self> {
        Box::new(Self::ZERO)
    }

    #[inline(always)]
    pub(crate) fn at(&self, keep: usize) -> &Lanes {
        if keep < PARTS { &self.parts[keep] } else { &self.hands[keep - PARTS] }
    }

    #[inline(always)]
    pub(crate) fn at_mut(&mut self, keep: usize) -> &mut Lanes {
        if keep < PARTS { &mut self.parts[keep] } else { &mut self.hands[keep - PARTS] }
    }
}

/// For each part, the six keeps with one more die: hands for a part of four dice, else parts.
static ONE_MORE: [[u8; 6]; PARTS] = {
    let mut all = [[0; 6]; PARTS];
    let mut edge = 0;
    while edge < PARTS * 6 {
        all[edge / 6][edge % 6] = slot(LARGER[edge / 6][edge % 6] as usize);
        edge += 1;
    }
    all
};

const fn slot(keep: usize) -> u8 {
    (if keep < PARTS { keep } else { keep - PARTS }) as u8
}

/// A keep that shows `FACES` faces, and the parts with one die fewer.
type OneFewer<const FACES: usize> = (u8, [u8; FACES]);

const fn one_fewer<const FACES: usize, const COUNT: usize>(mut keep: usize, end: usize) -> [OneFewer<FACES>; COUNT] {
    let (mut all, mut found) = ([(0, [0; FACES]); COUNT], 0);
    while keep < end {
        let (mut smaller, mut faces, mut face) = ([0; FACES], 0, 0);
        while face < 6 {
            let mut counts = COUNTS[keep];
            if counts[face] > 0 {
                counts[face] -= 1;
                smaller[faces % FACES] = number(counts) as u8;
                faces += 1;
            }
            face += 1;
        }
        if faces == FACES {
            all[found] = (slot(keep), smaller);
            found += 1;
        }
        keep += 1;
    }
    assert!(found == COUNT);
    all
}

/// Runs the body for every part, or every hand, after all the keeps inside it. Keeps are grouped by their number of
/// faces, so that each group's loop has a fixed shape.
macro_rules! upward {
    (parts, $($rest:tt)+) => { upward!(@ 0, PARTS, [1 24, 2 90, 3 80, 4 15], $($rest)+) };
    (hands, $($rest:tt)+) => { upward!(@ PARTS, KEEPS, [1 6, 2 60, 3 120, 4 60, 5 6], $($rest)+) };
    (@ $from:expr, $to:expr, [$($faces:literal $count:literal),+], |$keep:ident, $smaller:ident| $body:expr) => {$({
        static GROUP: [OneFewer<$faces>; $count] = one_fewer($from, $to);
        for ($keep, $smaller) in &GROUP {
            let $keep = usize::from(*$keep);
            $body;
        }
    })+};
}

#[inline(always)]
fn best<S: Simd, const N: usize>(simd: S, own: &Lanes, parts: &[Lanes; 256], among: &[u8; N]) -> f64x8<S> {
    let mut best = own.load(simd);
    for &part in among {
        best = best.max(parts[usize::from(part)].load(simd));
    }
    best
}

#[inline(always)]
fn sum<S: Simd, const N: usize>(simd: S, values: &[Lanes; 256], among: &[u8; N]) -> f64x8<S> {
    let mut sum = values[usize::from(among[0])].load(simd);
    for &keep in &among[1..] {
        sum += values[usize::from(keep)].load(simd);
    }
    sum
}

/// Downward: each part becomes the mean of the six keeps with one more die, which is its value when the rest are rolled.
pub(crate) fn average(level: Level, lattice: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, Lattice { parts, hands }: &mut Lattice) {
        for (part, larger) in parts[FIRST[4]..PARTS].iter_mut().zip(&ONE_MORE[FIRST[4]..]) {
            part.store(sum(simd, hands, larger) * (1.0 / 6.0));
        }
        for part in (0..FIRST[4]).rev() {
            let mean = sum(simd, parts, &ONE_MORE[part]) * (1.0 / 6.0);
            parts[part].store(mean);
        }
    }
    dispatch!(level, simd => pass(simd, lattice));
}

#[inline(always)]
fn maximise_parts<S: Simd>(simd: S, parts: &mut [Lanes; 256]) {
    upward!(parts, |part, smaller| {
        let best = best(simd, &parts[part], parts, smaller);
        parts[part].store(best);
    });
}

/// Upward: each keep becomes the best of itself and all the keeps inside it.
pub(crate) fn maximise(level: Level, lattice: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, Lattice { parts, hands }: &mut Lattice) {
        maximise_parts(simd, parts);
        upward!(hands, |hand, smaller| {
            let best = best(simd, &hands[hand], parts, smaller);
            hands[hand].store(best);
        });
    }
    dispatch!(level, simd => pass(simd, lattice));
}

/// As [`maximise`], into another lattice, from the values of keeping each part and of scoring each hand.
pub(crate) fn maximise_into(level: Level, keeps: &[Lanes; 256], scores: &[Lanes; 256], out: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, keeps: &[Lanes; 256], scores: &[Lanes; 256], Lattice { parts, hands }: &mut Lattice) {
        parts[0] = keeps[0];
        upward!(parts, |part, smaller| {
            let best = best(simd, &keeps[part], parts, smaller);
            parts[part].store(best);
        });
        upward!(hands, |hand, smaller| hands[hand].store(best(simd, &scores[hand], parts, smaller)));
    }
    dispatch!(level, simd => pass(simd, keeps, scores, out));
}

/// Upward, for the first of the best keeps. Each part has a tag, which is least for the first. `found` is given each
/// hand, and the least tag among the parts inside it that tie with its best. `most` and `tags` are scratch.
///
/// A keep passes up one tag, for all that are within `tie` of its best. So the tag found may be of a part that is up
/// to five times `tie` short of the best; if it does tie, it is the right one.
#[inline(always)]
pub(crate) fn least_tags<S: Simd>(
    simd: S,
    (values, best_of_hands, tie): (&[Lanes; 256], &[Lanes; 256], f64),
    Lattice { parts: most, hands: tags }: &mut Lattice,
    tag: impl Fn(usize, f64x8<S>) -> f64x8<S>,
    mut found: impl FnMut(usize, f64x8<S>),
) {
    #[inline(always)]
    fn least<S: Simd, const N: usize>(
        simd: S,
        mut least: f64x8<S>,
        floor: f64x8<S>,
        of: [&[Lanes; 256]; 2],
        among: &[u8; N],
    ) -> f64x8<S> {
        for &part in among {
            let (most, tag) = (of[0][usize::from(part)].load(simd), of[1][usize::from(part)].load(simd));
            least = most.simd_ge(floor).select(least.min(tag), least);
        }
        least
    }
    let none = f64x8::splat(simd, f64::INFINITY);
    most[0] = values[0];
    tags[0].store(tag(0, values[0].load(simd)));
    upward!(parts, |part, smaller| {
        let (own, best) = (values[part].load(simd), best(simd, &values[part], most, smaller));
        let own = own.simd_ge(best - tie).select(tag(part, own), none);
        let least = least(simd, own, best - tie, [most, tags], smaller);
        most[part].store(best);
        tags[part].store(least);
    });
    upward!(hands, |hand, smaller| found(
        hand,
        least(simd, none, best_of_hands[hand].load(simd) - tie, [most, tags], smaller)
    ));
}

/// The mean of [`maximise`] over a first roll, without storing the hands.
pub(crate) fn first_roll(level: Level, lattice: &mut Lattice) -> Lanes {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, Lattice { parts, hands }: &mut Lattice) -> Lanes {
        maximise_parts(simd, parts);
        let mut total = f64x8::splat(simd, 0.0);
        upward!(hands, |hand, smaller| {
            total += best(simd, &hands[hand], parts, smaller) * WAYS.get(hand).copied().unwrap_or_default()
        });
        Lanes((total / 7776.0).to_array())
    }
    dispatch!(level, simd => pass(simd, lattice))
}

/// Forward: the chance of holding each keep becomes, in the hands, the chance of each hand after the roll.
pub(crate) fn spread(level: Level, lattice: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, Lattice { parts, hands }: &mut Lattice) {
        upward!(parts, |part, smaller| {
            let chance = parts[part].load(simd) + sum(simd, parts, smaller) * (1.0 / 6.0);
            parts[part].store(chance);
        });
        upward!(hands, |hand, smaller| {
            let chance = hands[hand].load(simd) + sum(simd, parts, smaller) * (1.0 / 6.0);
            hands[hand].store(chance);
        });
    }
    dispatch!(level, simd => pass(simd, lattice));
}

/// Adds a multiple of one run of numbers to another.
pub(crate) fn add_scaled(level: Level, sums: &mut [f64], terms: &[f64], factor: f64) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, sums: &mut [f64], terms: &[f64], factor: f64) {
        let ((sums, last_sums), (terms, last_terms)) = (sums[..terms.len()].as_chunks_mut(), terms.as_chunks());
        for (sum, term) in sums.iter_mut().zip(terms) {
            (f64x8::load_array_ref(simd, sum) + f64x8::load_array_ref(simd, term) * factor).store_array(sum);
        }
        last_sums.iter_mut().zip(last_terms).for_each(|(sum, term)| *sum += term * factor);
    }
    dispatch!(level, simd => pass(simd, sums, terms, factor));
}

/// The sum of each weight times the value at its place.
pub(crate) fn weighted_sum<W: Copy + Into<f64>>(level: Level, weights: &[W], values: &[f64]) -> f64 {
    #[inline(always)]
    fn pass<S: Simd, W: Copy + Into<f64>>(simd: S, weights: &[W], values: &[f64]) -> f64 {
        let ((values, last_values), (weights, last)) = (values[..weights.len()].as_chunks(), weights.as_chunks());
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
