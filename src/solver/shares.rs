//! Where the points still to come are from, under play for expected score.
//!
//! ```text
//! the upper bonus, the Yahtzee bonuses, the variance of the sum, the chance of another Yahtzee bonus,
//! then for each open box in card order: its mean, its mean square, its chance of a zero
//! ```

use fearless_simd::{Simd, f64x8, prelude::*};

use super::flow::Ending;
use super::passes::LANES;
use crate::rules::{BoxId, Boxes, MOST_BOXES};

const UPPER_BONUS: usize = 0;
const YAHTZEE_BONUS: usize = 1;
const VARIANCE: usize = 2;
const YAHTZEE_BONUS_CHANCE: usize = 3;
const FIRST_BOX: usize = 4;
const NUMBERS_A_BOX: usize = 3;
const MOST_VECTORS: usize = (FIRST_BOX + NUMBERS_A_BOX * MOST_BOXES).div_ceil(LANES);

#[derive(Clone)]
pub(crate) struct Shares {
    pub(super) open: Boxes,
    pub(super) numbers: Vec<f64>,
}

/// What is still to come in one box.
#[derive(Clone, Copy)]
pub(crate) struct BoxShare {
    pub(crate) mean: f64,
    square: f64,
    pub(crate) zero: f64,
}

/// How many numbers the shares of these open boxes take: whole vectors.
#[inline(always)]
pub(super) fn width(open: Boxes) -> usize {
    (FIRST_BOX + NUMBERS_A_BOX * open.len()).next_multiple_of(LANES)
}

#[inline(always)]
fn place(open: Boxes, id: BoxId) -> usize {
    FIRST_BOX + NUMBERS_A_BOX * open.among(Boxes((1 << id.index()) - 1)).len()
}

/// Writes the shares of a turn that has these endings, box by box. `later` gives the shares of the state that an
/// ending leads to, and how much more that state is worth than was expected before the turn.
#[inline(always)]
pub(super) fn mix<'a, S: Simd>(
    simd: S,
    (open, endings): (Boxes, &[Ending]),
    mut later: impl FnMut(&[Ending]) -> (&'a [f64], f64),
    out: &mut [f64],
) {
    out.fill(0.0);
    let mut own = [0.0; FIRST_BOX];
    for in_box in endings.chunk_by(|a, b| a.entry.id == b.entry.id) {
        let (mut after, mut of_box) = ([[0.0; LANES]; MOST_VECTORS], [0.0; NUMBERS_A_BOX]);
        for endings in in_box.chunk_by(|a, b| a.next == b.next) {
            let ((later, rise), mut reached) = (later(endings), 0.0);
            for &Ending { chance, gain, .. } in endings {
                let (points, surprise) = (f64::from(gain.points), f64::from(gain.total()) + rise);
                reached += chance;
                of_box[0] += chance * points;
                of_box[1] += chance * points * points;
                of_box[2] += chance * f64::from(gain.points == 0);
                own[UPPER_BONUS] += chance * f64::from(gain.upper_bonus);
                own[YAHTZEE_BONUS] += chance * f64::from(gain.yahtzee_bonus);
                // Each turn's surprise is uncorrelated with the others', so their squares add up to the variance.
                own[VARIANCE] += chance * surprise * surprise;
                own[YAHTZEE_BONUS_CHANCE] +=
                    chance * f64::from(gain.yahtzee_bonus > 0) * (1.0 - later[YAHTZEE_BONUS_CHANCE]);
            }
            for (sum, later) in after.iter_mut().zip(later.as_chunks().0) {
                (f64x8::load_array_ref(simd, sum) + f64x8::load_array_ref(simd, later) * reached).store_array(sum);
            }
        }
        // The later states have no numbers for the box that is filled.
        let (place, after) = (place(open, in_box[0].entry.id), after.as_flattened());
        let (before, rest) = out.split_at_mut(place);
        let (filled, rest) = rest.split_at_mut(NUMBERS_A_BOX);
        for (sums, terms) in [(before, after), (filled, &of_box), (rest, &after[place..])] {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
    }
    out.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
}

impl Shares {
    /// Of an open box.
    pub(crate) fn of(&self, id: BoxId) -> BoxShare {
        let numbers = &self.numbers[place(self.open, id)..];
        BoxShare { mean: numbers[0], square: numbers[1], zero: numbers[2] }
    }

    pub(crate) fn upper_bonus(&self) -> f64 {
        self.numbers[UPPER_BONUS]
    }

    pub(crate) fn yahtzee_bonus(&self) -> f64 {
        self.numbers[YAHTZEE_BONUS]
    }

    /// Of at least one more.
    pub(crate) fn another_yahtzee_bonus_chance(&self) -> f64 {
        self.numbers[YAHTZEE_BONUS_CHANCE].clamp(0.0, 1.0)
    }

    pub(crate) fn sd(&self) -> f64 {
        self.numbers[VARIANCE].sqrt()
    }
}

impl BoxShare {
    pub(crate) fn certain(points: u16) -> Self {
        Self { mean: points.into(), square: f64::from(points).powi(2), zero: f64::from(points == 0) }
    }

    pub(crate) fn sd(&self) -> f64 {
        // What is left of a certain score is rounding, which the root would magnify.
        Some(self.square - self.mean * self.mean)
            .filter(|&variance| variance > 1e-13 * self.square)
            .map_or(0.0, f64::sqrt)
    }
}
