//! The first pass of a turn: each hand is worth its best box.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::columns::{RUN, columns, high_keep};
use super::lanes::{LANES, Lanes, Lattice, Strip, larger, unroll};
use super::scoring::{EntryValues, Layout, Scoring, worth};
use crate::dice::Dice;
use crate::dice::lattice::{COUNTS, Counts, PARTS};

/// The worths of an upper box, by the count of its face. Eight of them need no bounds check.
type ByCount = [Lanes; 8];

static FILLED: ByCount = [Lanes([f64::NEG_INFINITY; LANES]); 8];

impl Scoring {
    /// Sets each hand to the worth of its best box, in the first `used` lanes at least. The parts are overwritten.
    pub(crate) fn score(&self, used: usize, layout: &Layout, worths: &EntryValues, lattice: &mut Lattice) {
        dispatch!(self.level, simd => self.score_with(simd, used, layout, worths, lattice));
    }

    #[inline(always)]
    fn score_with<S: Simd>(&self, simd: S, used: usize, layout: &Layout, worths: &EntryValues, lattice: &mut Lattice) {
        let classes = &mut lattice.parts[..self.classes];
        let (first, rest) = layout.lower.split_at(layout.lower.len().min(7));
        unroll!(OPEN in [0 1 2 3 4 5 6 7], if let Ok(boxes) = first.try_into() {
            self.score_classes::<S, OPEN, true>(simd, boxes, worths, classes);
        });
        for &place in rest {
            self.score_classes::<S, 1, false>(simd, [place], worths, classes);
        }
        for strip in Strip::over(simd, used) {
            self.score_hands(strip, layout, worths, lattice);
        }
        for (face, (allowed, numbers)) in (1..).zip(layout.five_alike.iter().flatten()) {
            let mut best = f64x8::splat(simd, f64::NEG_INFINITY);
            for id in allowed.iter() {
                best = larger(best, worth(simd, worths, numbers[id.index()]));
            }
            lattice.hands[Dice::alike(face).index()].store(best);
        }
    }

    /// Sets each class to the best of some lower boxes and, unless they are the `FIRST`, of itself.
    #[inline(always)]
    fn score_classes<S: Simd, const N: usize, const FIRST: bool>(
        &self,
        simd: S,
        boxes: [usize; N],
        worths: &EntryValues,
        classes: &mut [Lanes],
    ) {
        let boxes = boxes.map(|place| &self.boxes[place]).map(|entries| (entries.worths(worths), &entries.by_class));
        for (class, value) in (0..256).zip(classes) {
            let mut best = if FIRST { f64x8::splat(simd, f64::NEG_INFINITY) } else { value.load(simd) };
            for (worths, by_class) in boxes {
                best = larger(best, worths[usize::from(by_class[class])].load(simd));
            }
            value.store(best);
        }
    }

    /// An upper box minds only the count of its face. So the best for the low faces is one for a whole run of hands,
    /// and the best for the high faces is the same at one place of every run.
    #[inline(always)]
    fn score_hands<S: Simd>(&self, strip: Strip<S>, layout: &Layout, worths: &EntryValues, lattice: &mut Lattice) {
        let upper = layout.upper.map(|first| first.and_then(|first| worths[first..].first_chunk()).unwrap_or(&FILLED));
        unroll!(HIGH in [0 1 2 3 4 5], {
            let mut high = [strip.splat(0.0); RUN[HIGH]];
            unroll!(PLACE in places, if let Some(high) = high.get_mut(PLACE) {
                *high = best_of_three(strip, &upper, 3, const { &COUNTS[high_keep(HIGH, PLACE)] });
            });
            let (all, count) = const { &columns(5 - HIGH, 3, 1) };
            for column in &all[..*count] {
                let first = usize::from(column.own[HIGH]);
                let low = best_of_three(strip, &upper, 0, &COUNTS[PARTS + first]);
                unroll!(PLACE in places, if let Some(&high) = high.get(PLACE) {
                    let lower = strip.load(&lattice.parts[usize::from(self.class_of[first + PLACE])]);
                    strip.store(&mut lattice.hands[first + PLACE], larger(larger(low, high), lower));
                });
            }
        });
    }
}

/// The best of the upper boxes of three faces, from `first` on.
#[cfg_attr(not(unoptimised), inline(always))]
fn best_of_three<S: Simd>(strip: Strip<S>, upper: &[&ByCount; 6], first: usize, counts: &Counts) -> S::f64s {
    let worth = |face: usize| &upper[face][usize::from(counts[face] % 8)];
    larger(larger(strip.load(worth(first)), strip.load(worth(first + 1))), strip.load(worth(first + 2)))
}
