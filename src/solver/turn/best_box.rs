//! The first pass of a turn, which gives each hand the value of its best box. [`Scoring::score`] is the entry point.
//!
//! It avoids trying every box for every hand. The lower boxes are tried once for each class of hands that score alike
//! in them, and the upper boxes once for each combination of three faces. Five alike are then redone if a joker rule
//! applies.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::scoring::{EntryValues, RowLayout, Scoring, by_roll, load_value};
use crate::dice::Dice;
use crate::dice::lattice::{COUNTS, Counts, FIRST};
use crate::rules::Stage;
use crate::solver::lattice::traversal::{Columns, RUN_LENGTHS, high_keep};
use crate::solver::lattice::{KEEP_INDICES, KeepArray, LANES, LaneChunk, Lanes, for_dice, in_bounds, larger, unroll};

/// The values of an upper box, by the count of its face. With eight elements, the index needs no bounds check.
type ByCount = [Lanes; 8];

static FILLED: ByCount = [Lanes([f64::NEG_INFINITY; LANES]); 8];

impl Scoring {
    /// Sets each hand to the value of its best box at a stage, in the first `used` lanes at least. `classes` is scratch
    /// space.
    pub(crate) fn score(
        &self,
        used: usize,
        layout: &RowLayout,
        stage: Stage,
        entry_values: &EntryValues,
        classes: &mut KeepArray,
        hands: &mut KeepArray,
    ) {
        let roll = by_roll(stage);
        for_dice!(DICE = self.rules.dice(), {
            dispatch!(self.level, simd => {
                self.score_lower_boxes(simd, layout, roll, entry_values, &mut classes[..self.classes]);
                for chunk in LaneChunk::over(simd, used) {
                    self.score_hands::<_, DICE>(chunk, layout, roll, entry_values, classes, hands);
                }
                score_extra_yahtzees(simd, layout, roll, entry_values, hands);
            })
        });
    }

    /// Sets each class to the value of its best lower box. `roll` is from [`by_roll`].
    #[inline(always)]
    fn score_lower_boxes<S: Simd>(
        &self,
        simd: S,
        layout: &RowLayout,
        roll: usize,
        entry_values: &EntryValues,
        classes: &mut [Lanes],
    ) {
        let (first, rest) = layout.lower.split_at(layout.lower.len().min(7));
        unroll!(OPEN in [0 1 2 3 4 5 6 7], if let Ok(boxes) = first.try_into() {
            self.score_classes::<S, OPEN, true>(simd, boxes, roll, entry_values, classes);
        });
        for &index in rest {
            self.score_classes::<S, 1, false>(simd, [index], roll, entry_values, classes);
        }
    }

    /// Sets each class to the best of some lower boxes. Unless they are the first, the class's current value counts
    /// too.
    #[inline(always)]
    fn score_classes<S: Simd, const N: usize, const ARE_FIRST: bool>(
        &self,
        simd: S,
        boxes: [usize; N],
        roll: usize,
        entry_values: &EntryValues,
        classes: &mut [Lanes],
    ) {
        let boxes = boxes
            .map(|index| &self.boxes[index])
            .map(|entries| (entries.values(entry_values), &entries.by_class[roll]));
        for (class, value) in (0..KEEP_INDICES).zip(classes) {
            let mut best = if ARE_FIRST { f64x8::splat(simd, f64::NEG_INFINITY) } else { value.load(simd) };
            for (entry_values, by_class) in boxes {
                best = larger(best, entry_values[usize::from(by_class[class])].load(simd));
            }
            value.store(best);
        }
    }

    /// An upper box depends only on the count of its face. So the best box for the low faces is the same for a whole
    /// run of hands, and the best for the high faces is the same at one offset of every run.
    #[inline(always)]
    fn score_hands<S: Simd, const DICE: usize>(
        &self,
        chunk: LaneChunk<S>,
        layout: &RowLayout,
        roll: usize,
        entry_values: &EntryValues,
        classes: &KeepArray,
        hands: &mut KeepArray,
    ) {
        let upper =
            layout.upper.map(|first| first.and_then(|first| entry_values[first..].first_chunk()).unwrap_or(&FILLED));
        let box_by_hand = self.box_by_hand.filter(|&id| DICE == 6 && layout.available.has(id));
        let box_by_hand = box_by_hand.map(|id| &self.boxes[id.index()]);
        let box_by_hand = box_by_hand.map(|entries| (entries.values(entry_values), &entries.by_hand[roll]));
        unroll!(HIGH in [0 1 2 3 4 5 6], unroll!(LOW in [0 1 2 3 4 5 6], if const { LOW + HIGH == DICE } {
            let mut high = [chunk.splat(0.0); RUN_LENGTHS[HIGH]];
            unroll!(OFFSET in offsets, if let Some(high) = high.get_mut(OFFSET) {
                *high = best_of_three(chunk, &upper, 3, const { &COUNTS[high_keep(HIGH, OFFSET)] });
            });
            for column in Columns::<DICE, LOW, 3, 1>::ALL {
                let first = column.own.of::<DICE>(HIGH, DICE);
                let low = best_of_three(chunk, &upper, 0, &COUNTS[FIRST[DICE] + first]);
                unroll!(OFFSET in offsets, if let Some(&high) = high.get(OFFSET) {
                    let mut lower = chunk.load(&classes[in_bounds::<DICE>(self.class_of[first + OFFSET])]);
                    if let Some((values, by_hand)) = box_by_hand {
                        lower = larger(lower, chunk.load(&values[usize::from(by_hand[first + OFFSET])]));
                    }
                    chunk.store(&mut hands[first + OFFSET], larger(larger(low, high), lower));
                });
            }
        }));
    }
}

/// Scores five alike again, if a joker rule or a bonus applies to them.
#[inline(always)]
fn score_extra_yahtzees<S: Simd>(
    simd: S,
    layout: &RowLayout,
    roll: usize,
    entry_values: &EntryValues,
    hands: &mut KeepArray,
) {
    for (face, (allowed, numbers)) in (1..).zip(layout.extra_yahtzee_options[roll].iter().flatten()) {
        let mut best = f64x8::splat(simd, f64::NEG_INFINITY);
        for id in allowed.iter() {
            best = larger(best, load_value(simd, entry_values, numbers[id.index()]));
        }
        hands[Dice::yahtzee(face).index()].store(best);
    }
}

/// The best of the upper boxes of three faces, from `first` on.
#[cfg_attr(not(unoptimised), inline(always))]
fn best_of_three<S: Simd>(chunk: LaneChunk<S>, upper: &[&ByCount; 6], first: usize, counts: &Counts) -> S::f64s {
    let value = |face: usize| &upper[face][usize::from(counts[face] % 8)];
    larger(larger(chunk.load(value(first)), chunk.load(value(first + 1))), chunk.load(value(first + 2)))
}
