//! The order in which a pass visits the keeps. It is chosen for speed, and the rest of the solver can be read without
//! it. [`upward`] and [`downward`] apply a [`Recurrence`] so that half of its operands never leave the registers.
//! [`Hands`] is a plain table-driven order of the hands, for the passes that need more than a recurrence.
//!
//! A *column* is all the keeps that have the same low dice: ones, twos and threes. Its *runs* have 0, 1, 2... high
//! dice, and the keeps of a run have consecutive numbers. This is the column of 1, 2 and 2:
//!
//! ```text
//! 122
//! 1224   1225   1226
//! 12244  12245  12246  12255  12256  12266
//! ```
//!
//! A keep with one high die more or fewer is in the adjacent run, at an offset that is known at compile time. A keep
//! with one low die more or fewer is at the same offset of a neighbouring column. So a pass holds the previous run in
//! registers, and loads only from the neighbouring columns.
//!
//! The number of `DICE` is a constant, so the compiler writes the passes for five dice and for six from this one text.

use fearless_simd::Simd;

use super::{LONGEST_RUN, LaneChunk, Lanes, Lattice, unroll};
use crate::dice::lattice::{COUNTS, Counts, FIRST, MOST_DICE, number};

/// How many keeps a run has, by its high dice. It is also how many columns there are, by their low dice.
pub(crate) const RUN_LENGTHS: [usize; MOST_DICE + 1] = [1, 3, 6, 10, 15, 21, LONGEST_RUN];

/// Where each run of a column starts, among the keeps of its size. The starts are bytes, because these tables compete
/// with the lattice for the first-level cache. Only the hands of six dice need a ninth bit.
#[derive(Clone, Copy)]
pub(crate) struct RunStarts {
    low_bytes: [u8; MOST_DICE + 1],
    is_hand_past_255: bool,
}

impl RunStarts {
    const NONE: Self = Self { low_bytes: [0; _], is_hand_past_255: false };

    /// The index in its `KeepArray` at which the run of so many high dice starts, whose keeps have `size` dice.
    #[inline(always)]
    pub(crate) fn of<const DICE: usize>(&self, high: usize, size: usize) -> usize {
        let start = usize::from(self.low_bytes[high]);
        if size < DICE { FIRST[size] + start } else { start + 256 * usize::from(DICE == 6 && self.is_hand_past_255) }
    }
}

/// The runs of a column, and of those that differ from it by one low die.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub(crate) own: RunStarts,
    neighbours: [RunStarts; 3],
}

/// The columns of [`Columns`], and how many there are.
const fn columns(dice: usize, low: usize, neighbours: usize, step: isize) -> ([Column; LONGEST_RUN], usize) {
    let mut all = [Column { own: RunStarts::NONE, neighbours: [RunStarts::NONE; 3] }; LONGEST_RUN];
    let mut found = 0;
    let mut keep = FIRST[low];
    while keep < FIRST[low + 1] {
        if matches!(COUNTS[keep], [.., 0, 0, 0]) {
            let mut column = Column { own: run_starts(dice, COUNTS[keep]), ..all[0] };
            let mut face = 0;
            let mut others = 0;
            while face < 3 {
                if let Some(other) = stepped(COUNTS[keep], face, step) {
                    column.neighbours[others] = run_starts(dice, other);
                    others += 1;
                }
                face += 1;
            }
            if others == neighbours {
                all[found] = column;
                found += 1;
            }
        }
        keep += 1;
    }
    (all, found)
}

const fn run_starts(dice: usize, [ones, twos, threes, ..]: Counts) -> RunStarts {
    let mut all = RunStarts::NONE;
    let mut fours = 0;
    while (ones + twos + threes + fours) as usize <= dice {
        let start = number([ones, twos, threes, fours, 0, 0]) - FIRST[(ones + twos + threes + fours) as usize];
        all.low_bytes[fours as usize] = start as u8;
        all.is_hand_past_255 = start > 255;
        fours += 1;
    }
    all
}

/// The counts with `step` more dice of one face, unless that count would be negative.
const fn stepped(mut counts: Counts, face: usize, step: isize) -> Option<Counts> {
    let Some(count) = counts[face].checked_add_signed(step as i8) else { return None };
    counts[face] = count;
    Some(counts)
}

/// The number of the keep at an offset in a run of the column that has no low dice.
pub(crate) const fn high_keep(high: usize, offset: usize) -> usize {
    number([0, 0, 0, high as u8, 0, 0]) + offset
}

/// A step of one die, of a high face, from the keep at an offset in a run.
///
/// This and [`Columns`] are types so that the compiler evaluates each constant once. A `const` block would be evaluated
/// again for every instruction set and recurrence, which adds many seconds to a build.
struct HighStep<const HIGH: usize, const OFFSET: usize, const FACE: usize, const STEP: isize>;

impl<const HIGH: usize, const OFFSET: usize, const FACE: usize, const STEP: isize> HighStep<HIGH, OFFSET, FACE, STEP> {
    /// The offset that it leads to in the adjacent run.
    const TO: Option<usize> = if OFFSET >= RUN_LENGTHS[HIGH] || HIGH as isize + STEP > MOST_DICE as isize {
        None
    } else if let Some(other) = stepped(COUNTS[high_keep(HIGH, OFFSET)], FACE, STEP) {
        Some(number(other) - high_keep(HIGH.saturating_add_signed(STEP), 0))
    } else {
        None
    };
}

/// The columns of `LOW` dice that have exactly so many neighbours. A neighbour has `STEP` more low dice: 1 or -1.
pub(crate) struct Columns<const DICE: usize, const LOW: usize, const NEIGHBOURS: usize, const STEP: isize>;

impl<const DICE: usize, const LOW: usize, const NEIGHBOURS: usize, const STEP: isize>
    Columns<DICE, LOW, NEIGHBOURS, STEP>
{
    const PADDED: &([Column; LONGEST_RUN], usize) = &columns(DICE, LOW, NEIGHBOURS, STEP);
    pub(crate) const ALL: &[Column] = Self::PADDED.0.split_at(Self::PADDED.1).0;
}

/// Whether `A` is less than `B`, as a constant, so that the other branch is never compiled.
struct Less<const A: usize, const B: usize>;

impl<const A: usize, const B: usize> Less<A, B> {
    const HOLDS: bool = A < B;
}

const fn at_most(dice: usize, most: usize) -> bool {
    dice <= most
}

/// How a keep's new value follows from those of its neighbours. Their values are combined by `join` in the order of
/// their faces, and `finish` combines the result with the keep's own value.
pub(crate) trait Recurrence<S: Simd> {
    fn join(joined: S::f64s, next: S::f64s) -> S::f64s;
    fn finish(own: S::f64s, joined: S::f64s) -> S::f64s;
}

/// Applies a recurrence to each part, after the six keeps that have one die more.
#[inline(always)]
pub(super) fn downward<S: Simd, R: Recurrence<S>, const DICE: usize>(simd: S, used: usize, lattice: &mut Lattice) {
    for chunk in LaneChunk::over(simd, used) {
        unroll!(LOW in [5 4 3 2 1 0], if Less::<LOW, DICE>::HOLDS {
            for column in Columns::<DICE, LOW, 3, 1>::ALL {
                let mut last = [chunk.splat(0.0); LONGEST_RUN];
                unroll!(HIGH in [6 5 4 3 2 1 0], if const { at_most(LOW + HIGH, DICE) } {
                    run::<S, R, DICE, LOW, HIGH, 3, 1>(chunk, lattice, column, &mut last);
                });
            }
        });
    }
}

/// Applies a recurrence to each keep of one to `MOST` dice, after those that have one die fewer.
#[inline(always)]
pub(super) fn upward<S: Simd, R: Recurrence<S>, const DICE: usize, const MOST: usize>(
    simd: S,
    used: usize,
    lattice: &mut Lattice,
) {
    for chunk in LaneChunk::over(simd, used) {
        unroll!(LOW in [0 1 2 3 4 5 6], unroll!(NEIGHBOURS in [0 1 2 3], {
            if const { at_most(LOW, MOST) && !Columns::<DICE, LOW, NEIGHBOURS, -1>::ALL.is_empty() } {
                for column in Columns::<DICE, LOW, NEIGHBOURS, -1>::ALL {
                    let mut last = [chunk.splat(0.0); LONGEST_RUN];
                    unroll!(HIGH in [0 1 2 3 4 5 6], if const { at_most(LOW + HIGH, MOST) } {
                        run::<S, R, DICE, LOW, HIGH, NEIGHBOURS, -1>(chunk, lattice, column, &mut last);
                    });
                }
            }
        }));
    }
}

/// Computes one run of a column. `last` holds the previous run on entry, and this one on return.
///
/// An unoptimised build gives every inlined value its own stack space, which here would come to a megabyte.
#[cfg_attr(not(unoptimised), inline(always))]
fn run<
    S: Simd,
    R: Recurrence<S>,
    const DICE: usize,
    const LOW: usize,
    const HIGH: usize,
    const NEIGHBOURS: usize,
    const STEP: isize,
>(
    chunk: LaneChunk<S>,
    lattice: &mut Lattice,
    column: &Column,
    last: &mut [S::f64s; LONGEST_RUN],
) {
    let before = *last;
    let size = LOW + HIGH;
    let other_size = size.wrapping_add_signed(STEP);
    let has_neighbours = const { at_most((LOW + HIGH).wrapping_add_signed(STEP), DICE) };
    unroll!(OFFSET in offsets, if const { OFFSET < RUN_LENGTHS[HIGH] } {
        let mut joined = None;
        if has_neighbours {
            unroll!(OTHER in [0 1 2], if Less::<OTHER, NEIGHBOURS>::HOLDS {
                let other = cell::<DICE>(lattice, &column.neighbours[OTHER], HIGH, other_size, OFFSET);
                join::<S, R>(&mut joined, chunk.load(other));
            });
            unroll!(FACE in [3 4 5], if let Some(offset) = HighStep::<HIGH, OFFSET, FACE, STEP>::TO {
                join::<S, R>(&mut joined, before[offset]);
            });
        }
        let own = cell::<DICE>(lattice, &column.own, HIGH, size, OFFSET);
        last[OFFSET] = chunk.load(own);
        if let Some(joined) = joined {
            last[OFFSET] = R::finish(last[OFFSET], joined);
            chunk.store(own, last[OFFSET]);
        }
    });
}

#[inline(always)]
fn join<S: Simd, R: Recurrence<S>>(joined: &mut Option<S::f64s>, next: S::f64s) {
    *joined = Some(if let Some(joined) = *joined { R::join(joined, next) } else { next });
}

#[inline(always)]
fn cell<'a, const DICE: usize>(
    lattice: &'a mut Lattice,
    starts: &RunStarts,
    high: usize,
    size: usize,
    offset: usize,
) -> &'a mut Lanes {
    &mut (if size == DICE { &mut lattice.hands } else { &mut lattice.parts })[starts.of::<DICE>(high, size) + offset]
}

/// The index of a hand that shows `FACES` faces, and the numbers of the parts with one die fewer.
type OneFewer<const FACES: usize> = (u16, [u16; FACES]);

/// The hands that show exactly `FACES` faces. A loop over them has a fixed shape.
pub(super) struct Hands<const DICE: usize, const FACES: usize>;

impl<const DICE: usize, const FACES: usize> Hands<DICE, FACES> {
    const PADDED: &([OneFewer<FACES>; MOST_WITH_SAME_FACES], usize) = &one_fewer(DICE);
    pub(super) const ALL: &[OneFewer<FACES>] = Self::PADDED.0.split_at(Self::PADDED.1).0;
}

/// So many hands of six dice show three faces.
const MOST_WITH_SAME_FACES: usize = 200;

/// The hands of [`Hands`], and how many there are.
const fn one_fewer<const FACES: usize>(dice: usize) -> ([OneFewer<FACES>; MOST_WITH_SAME_FACES], usize) {
    let mut all = [(0, [0; FACES]); _];
    let mut found = 0;
    let mut hand = 0;
    while FIRST[dice] + hand < FIRST[dice + 1] {
        let counts = COUNTS[FIRST[dice] + hand];
        let mut smaller = [0; FACES];
        let mut faces = 0;
        let mut face = 0;
        while face < 6 {
            if let Some(part) = stepped(counts, face, -1) {
                smaller[faces % FACES] = number(part) as u16;
                faces += 1;
            }
            face += 1;
        }
        if faces == FACES {
            all[found] = (hand as u16, smaller);
            found += 1;
        }
        hand += 1;
    }
    (all, found)
}
