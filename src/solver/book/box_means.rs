//! Where the points still to come are scored, under play for expected score. [`BoxMeans`] reads the numbers of one
//! state, and [`BoxMeansAccumulator`] computes them from the outcomes of its turn. They are stored in this order:
//!
//! ```text
//! the upper bonus, the Yahtzee bonuses, the variance of the sum, the chance of another Yahtzee bonus,
//! then for each open box in card order: its mean, its mean square, its chance of a zero
//! ```

use fearless_simd::{Simd, f64x8, prelude::*};

use crate::rules::{BoxId, Boxes, MOST_BOXES, State};
use crate::solver::lattice::{LANES, Lanes};
use crate::solver::space::Block;
use crate::solver::turn::SolvedTurn;
use crate::solver::turn::outcomes::OutcomeGroup;

const UPPER_BONUS: usize = 0;
const YAHTZEE_BONUS: usize = 1;
const VARIANCE: usize = 2;
const YAHTZEE_BONUS_CHANCE: usize = 3;
const FIRST_BOX: usize = 4;
const NUMBERS_PER_BOX: usize = 3;
const MOST_VECTORS: usize = (FIRST_BOX + NUMBERS_PER_BOX * MOST_BOXES).div_ceil(LANES);

#[derive(Clone)]
pub(crate) struct BoxMeans {
    pub(crate) open: Boxes,
    pub(crate) numbers: Vec<f64>,
}

/// What is still to come in one box.
#[derive(Clone, Copy)]
pub(crate) struct BoxStats {
    pub(crate) mean: f64,
    square: f64,
    /// The chance of a zero.
    pub(crate) zero: f64,
}

/// How many numbers the box means of these open boxes take, rounded up to whole vectors.
#[inline(always)]
pub(super) fn width(open: Boxes) -> usize {
    (FIRST_BOX + NUMBERS_PER_BOX * open.len()).next_multiple_of(LANES)
}

/// Where an open box's numbers start.
#[inline(always)]
fn box_offset(open: Boxes, id: BoxId) -> usize {
    FIRST_BOX + NUMBERS_PER_BOX * open.intersection(Boxes((1 << id.index()) - 1)).len()
}

/// Sums the box means of a block's states. The outcomes must be added box by box.
pub(super) struct BoxMeansAccumulator {
    /// What this turn itself adds, in the stored order.
    this_turn: [Lanes; MOST_VECTORS * LANES],
    /// For each lane, the weighted sum of the next states' means, over the outcomes in the current box.
    later_in_box: [Numbers; LANES],
    /// The same over the earlier boxes.
    later: [Numbers; LANES],
    current_box: Option<BoxId>,
}

type Numbers = [[f64; LANES]; MOST_VECTORS];

impl BoxMeansAccumulator {
    pub fn new() -> Self {
        let none = [[[0.0; LANES]; MOST_VECTORS]; LANES];
        Self { this_turn: [Lanes::default(); _], later_in_box: none, later: none, current_box: None }
    }

    /// Adds a group of outcomes. The turn is solved for expected score, and `expected` is its value. `later` gives the
    /// box means of a lane's next state.
    #[inline(always)]
    pub fn add<'a, S: Simd>(
        &mut self,
        simd: S,
        turn: &SolvedTurn,
        block: &Block,
        expected: &Lanes,
        group: &OutcomeGroup,
        mut later: impl FnMut(usize, State) -> &'a [f64],
    ) {
        let rules = turn.rules();
        let entries = &turn.scoring.entries[group.first..];
        let open = rules.open(block.row);
        let id = entries[0].id;
        if self.current_box != Some(id) {
            self.close_box(open, block.used);
            self.current_box = Some(id);
        }
        let mut upper_bonus = Lanes::default();
        let mut no_later_bonus = Lanes::default();
        for lane in 0..block.used {
            let (next, gain) = rules.advance(block.state(lane), group.icons, entries[0]);
            let later = later(lane, next);
            upper_bonus.0[lane] = gain.upper_bonus.into();
            no_later_bonus.0[lane] = 1.0 - later[YAHTZEE_BONUS_CHANCE];
            for (sum, later) in self.later_in_box[lane].iter_mut().zip(later.as_chunks().0) {
                let term = f64x8::load_array_ref(simd, later) * group.total.0[lane];
                (f64x8::load_array_ref(simd, sum) + term).store_array(sum);
            }
        }

        let zero = f64x8::splat(simd, 0.0);
        let mut mean = zero;
        let mut square = zero;
        let mut zeros = zero;
        let mut bonus = zero;
        let mut variance = zero;
        let mut with_bonus = zero;
        for ((entry, chance), value) in
            entries.iter().zip(group.chances).zip(&turn.entry_values(group.icons)[group.first..])
        {
            let chance = chance.load(simd);
            let change = value.load(simd) - expected.load(simd);
            let points = f64::from(entry.points);
            let bonuses = f64::from(rules.advance(block.state(0), group.icons, *entry).1.yahtzee_bonus);
            mean += chance * points;
            square += chance * (points * points);
            zeros += chance * f64::from(entry.points == 0);
            bonus += chance * bonuses;
            with_bonus += chance * f64::from(bonuses > 0.0);
            // The change in the expected score is uncorrelated from turn to turn, so its squares sum to the variance.
            variance += chance * change * change;
        }
        let offset = box_offset(open, id);
        for (offset, term) in [
            (UPPER_BONUS, group.total.load(simd) * upper_bonus.load(simd)),
            (YAHTZEE_BONUS, bonus),
            (VARIANCE, variance),
            (YAHTZEE_BONUS_CHANCE, with_bonus * no_later_bonus.load(simd)),
            (offset, mean),
            (offset + 1, square),
            (offset + 2, zeros),
        ] {
            self.this_turn[offset].store(self.this_turn[offset].load(simd) + term);
        }
    }

    /// Moves `later_in_box` into `later`. The next states have no numbers for the box that was filled, so those of
    /// their later boxes are shifted past it.
    #[inline(always)]
    fn close_box(&mut self, open: Boxes, lanes: usize) {
        let Some(offset) = self.current_box.take().map(|id| box_offset(open, id)) else { return };
        for (later, later_in_box) in self.later.iter_mut().zip(&mut self.later_in_box).take(lanes) {
            let (before, after) = later.as_flattened_mut()[..width(open)].split_at_mut(offset);
            let (first, rest) = later_in_box.as_flattened().split_at(offset);
            before.iter_mut().zip(first).for_each(|(sum, term)| *sum += term);
            after[NUMBERS_PER_BOX..].iter_mut().zip(rest).for_each(|(sum, term)| *sum += term);
            *later_in_box = [[0.0; LANES]; MOST_VECTORS];
        }
    }

    /// Writes the box means of the lanes, one after another, and resets the sums.
    #[inline(always)]
    pub fn finish(&mut self, open: Boxes, out: &mut [f64]) {
        self.close_box(open, out.len() / width(open));
        for (lane, (out, later)) in out.chunks_exact_mut(width(open)).zip(&mut self.later).enumerate() {
            let terms = later.as_flattened_mut().iter_mut().zip(&self.this_turn);
            out.iter_mut()
                .zip(terms)
                .for_each(|(out, (later, this_turn))| *out = this_turn.0[lane] + std::mem::take(later));
        }
        self.this_turn[..width(open)].fill(Lanes::default());
    }
}

impl BoxMeans {
    /// The figures of an open box.
    pub(crate) fn of(&self, id: BoxId) -> BoxStats {
        let numbers = &self.numbers[box_offset(self.open, id)..];
        BoxStats { mean: numbers[0], square: numbers[1], zero: numbers[2] }
    }

    pub(crate) fn upper_bonus(&self) -> f64 {
        self.numbers[UPPER_BONUS]
    }

    pub(crate) fn yahtzee_bonus(&self) -> f64 {
        self.numbers[YAHTZEE_BONUS]
    }

    /// The chance of at least one more Yahtzee bonus.
    pub(crate) fn another_yahtzee_bonus_chance(&self) -> f64 {
        self.numbers[YAHTZEE_BONUS_CHANCE]
    }

    pub(crate) fn variance(&self) -> f64 {
        self.numbers[VARIANCE]
    }
}

impl BoxStats {
    pub(crate) fn certain(points: u16) -> Self {
        Self { mean: points.into(), square: f64::from(points).powi(2), zero: f64::from(points == 0) }
    }

    pub(crate) fn sd(&self) -> f64 {
        // The variance of a certain score is only rounding error, which the root would magnify.
        let variance = self.square - self.mean * self.mean;
        if variance > 1e-13 * self.square { variance.sqrt() } else { 0.0 }
    }
}
