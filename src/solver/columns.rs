//! How a pass goes through the lattice, so that half of its values never leave the registers.
//!
//! A *column* is all the keeps that have the same low dice: ones, twos and threes. Its *runs* have 0, 1, 2... high
//! dice, and the keeps of a run are numbered in a row. This is the column of 1, 2 and 2:
//!
//! ```text
//! 122
//! 1224   1225   1226
//! 12244  12245  12246  12255  12256  12266
//! ```
//!
//! A keep with a high die more or fewer is in the next run, at a place that the compiler knows. One with a low die more
//! or fewer is at the same place of another column. So a pass holds the run that it last did, and loads only the rest.

use fearless_simd::Simd;

use super::lanes::{LONGEST_RUN, Lanes, Lattice, Strip, unroll};
use crate::dice::lattice::{COUNTS, Counts, FIRST, number, slot};

/// How many keeps a run has, by its high dice. It is also how many columns there are, by their low dice.
pub(super) const RUN: [usize; 6] = [1, 3, 6, 10, 15, LONGEST_RUN];

/// The slot at which each run starts, in a column and in those that are a low die away.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) own: [u8; 6],
    beside: [[u8; 6]; 3],
}

/// The columns of `low` dice that have so many columns `beside` them, one `step` away, and how many they are.
pub(super) const fn columns(low: usize, beside: usize, step: isize) -> ([Column; LONGEST_RUN], usize) {
    let mut all = [Column { own: [0; 6], beside: [[0; 6]; 3] }; LONGEST_RUN];
    let mut found = 0;
    let mut keep = FIRST[low];
    while keep < FIRST[low + 1] {
        let mut column = Column { own: run_starts(COUNTS[keep]), ..all[0] };
        let mut face = 0;
        let mut others = 0;
        while face < 3 {
            if let Some(other) = stepped(COUNTS[keep], face, step) {
                column.beside[others] = run_starts(other);
                others += 1;
            }
            face += 1;
        }
        if others == beside && matches!(COUNTS[keep], [.., 0, 0, 0]) {
            all[found] = column;
            found += 1;
        }
        keep += 1;
    }
    (all, found)
}

const fn run_starts([ones, twos, threes, ..]: Counts) -> [u8; 6] {
    let mut all = [0; 6];
    let mut fours = 0;
    while ones + twos + threes + fours <= 5 {
        all[fours as usize] = slot(number([ones, twos, threes, fours, 0, 0]));
        fours += 1;
    }
    all
}

const fn stepped(mut counts: Counts, face: usize, step: isize) -> Option<Counts> {
    let Some(count) = counts[face].checked_add_signed(step as i8) else { return None };
    counts[face] = count;
    Some(counts)
}

/// The keep at a place in the column that has no low dice.
pub(super) const fn high_keep(high: usize, place: usize) -> usize {
    number([0, 0, 0, high as u8, 0, 0]) + place
}

/// Where a step in a high face leads, in the next run.
const fn next_place(high: usize, place: usize, face: usize, step: isize) -> Option<usize> {
    if place >= RUN[high] || high as isize + step > 5 {
        return None;
    }
    let Some(other) = stepped(COUNTS[high_keep(high, place)], face, step) else { return None };
    Some(number(other) - high_keep(high.saturating_add_signed(step), 0))
}

const fn fit(dice: usize, most: usize) -> bool {
    dice <= most
}

/// What a keep becomes: `finish` of its own value and of its neighbours', which are joined in the order of their faces.
pub(super) trait Recurrence<S: Simd> {
    fn join(joined: S::f64s, next: S::f64s) -> S::f64s;
    fn finish(own: S::f64s, joined: S::f64s) -> S::f64s;
}

/// Applies a recurrence to each part, after the six keeps that have one die more.
#[inline(always)]
pub(super) fn downward<S: Simd, R: Recurrence<S>>(simd: S, used: usize, lattice: &mut Lattice) {
    for strip in Strip::over(simd, used) {
        unroll!(LOW in [4 3 2 1 0], {
            let (all, count) = const { &columns(LOW, 3, 1) };
            for column in &all[..*count] {
                let mut last = [strip.splat(0.0); LONGEST_RUN];
                unroll!(HIGH in [5 4 3 2 1 0], if const { fit(LOW + HIGH, 5) } {
                    run::<S, R, LOW, HIGH, 3, 1>(strip, lattice, column, &mut last);
                });
            }
        });
    }
}

/// Applies a recurrence to each keep of one to `MOST` dice, after those that have one die fewer.
#[inline(always)]
pub(super) fn upward<S: Simd, R: Recurrence<S>, const MOST: usize>(simd: S, used: usize, lattice: &mut Lattice) {
    for strip in Strip::over(simd, used) {
        unroll!(LOW in [0 1 2 3 4 5], unroll!(BESIDE in [0 1 2 3], {
            if const { fit(LOW, MOST) && columns(LOW, BESIDE, -1).1 > 0 } {
                let (all, count) = const { &columns(LOW, BESIDE, -1) };
                for column in &all[..*count] {
                    let mut last = [strip.splat(0.0); LONGEST_RUN];
                    unroll!(HIGH in [0 1 2 3 4 5], if const { fit(LOW + HIGH, MOST) } {
                        run::<S, R, LOW, HIGH, BESIDE, -1>(strip, lattice, column, &mut last);
                    });
                }
            }
        }));
    }
}

/// Does one run of a column. `last` holds the run before it, and then this one.
///
/// An unoptimised build gives every inlined value its own room, which here would come to a megabyte of stack.
#[cfg_attr(not(unoptimised), inline(always))]
fn run<S: Simd, R: Recurrence<S>, const LOW: usize, const HIGH: usize, const BESIDE: usize, const STEP: isize>(
    strip: Strip<S>,
    lattice: &mut Lattice,
    column: &Column,
    last: &mut [S::f64s; LONGEST_RUN],
) {
    let before = *last;
    let size = LOW + HIGH;
    unroll!(PLACE in places, if const { PLACE < RUN[HIGH] } {
        let mut joined = None;
        if const { matches!((LOW + HIGH) as isize + STEP, 0..=5) } {
            unroll!(OTHER in [0 1 2], if const { OTHER < BESIDE } {
                let other = cell(lattice, size.wrapping_add_signed(STEP), column.beside[OTHER][HIGH], PLACE);
                join::<S, R>(&mut joined, strip.load(other));
            });
            unroll!(FACE in [3 4 5], if let Some(place) = const { next_place(HIGH, PLACE, FACE, STEP) } {
                join::<S, R>(&mut joined, before[place]);
            });
        }
        let own = cell(lattice, size, column.own[HIGH], PLACE);
        last[PLACE] = strip.load(own);
        if let Some(joined) = joined {
            last[PLACE] = R::finish(last[PLACE], joined);
            strip.store(own, last[PLACE]);
        }
    });
}

#[inline(always)]
fn join<S: Simd, R: Recurrence<S>>(joined: &mut Option<S::f64s>, next: S::f64s) {
    *joined = Some(if let Some(joined) = *joined { R::join(joined, next) } else { next });
}

#[inline(always)]
fn cell(lattice: &mut Lattice, size: usize, start: u8, place: usize) -> &mut Lanes {
    &mut (if size == 5 { &mut lattice.hands } else { &mut lattice.parts })[usize::from(start) + place]
}
