//! Where the points still to come are scored, under play for expected score. [`BoxMeans`] reads the numbers of one
//! state. They are sums over the outcomes of every turn to come, which [`BackwardMeans`] takes for a backward sweep and
//! [`ForwardMeans`] for a forward pass. They are stored in this order:
//!
//! ```text
//! the upper bonus, the Yahtzee bonuses, the variance of the sum, the chance of another Yahtzee bonus,
//! then for each open box in card order: its mean, its mean square, its chance of a zero
//! ```

use fearless_simd::{Simd, f64x8, prelude::*};

use crate::rules::{BoxId, Boxes, MOST_BOXES};
use crate::solver::lattice::{LANES, Lanes};
use crate::solver::turn::outcomes::OutcomeGroup;

const UPPER_BONUS: usize = 0;
const YAHTZEE_BONUS: usize = 1;
const VARIANCE: usize = 2;
const YAHTZEE_BONUS_CHANCE: usize = 3;
const FIRST_BOX: usize = 4;
const NUMBERS_PER_BOX: usize = 3;
const MOST_VECTORS: usize = (FIRST_BOX + NUMBERS_PER_BOX * MOST_BOXES).div_ceil(LANES);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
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

/// What one group of outcomes adds to the box means of each lane, apart from the later turns.
struct GroupTerms<S: Simd> {
    /// Each with its index among the numbers.
    terms: [(usize, f64x8<S>); 6],
    /// The chance of the outcomes that win a Yahtzee bonus.
    with_bonus: f64x8<S>,
}

impl<S: Simd> GroupTerms<S> {
    /// The turn is solved for expected score, and `expected` is its value. The indices are for these `open` boxes.
    #[inline(always)]
    fn new(simd: S, open: Boxes, expected: &Lanes, group: &OutcomeGroup) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        let mut mean = zero;
        let mut square = zero;
        let mut zeros = zero;
        let mut bonus = zero;
        let mut variance = zero;
        let mut with_bonus = zero;
        for ((&entry, chance), value) in group.entries.iter().zip(group.chances).zip(group.values) {
            let chance = chance.load(simd);
            let change = value.load(simd) - expected.load(simd);
            let points = f64::from(entry.points);
            let bonuses = group.gain(entry, 0).yahtzee_bonus;
            mean += chance * points;
            square += chance * (points * points);
            if entry.points == 0 {
                zeros += chance;
            }
            if bonuses > 0 {
                bonus += chance * f64::from(bonuses);
                with_bonus += chance;
            }
            // The change in the expected score is uncorrelated from turn to turn, so its squares sum to the variance.
            variance += chance * change * change;
        }
        let upper_bonus = Lanes::from_fn(|lane| group.next.upper_bonus[lane].into()).load(simd);
        let offset = box_offset(open, group.entries[0].id);
        let terms = [
            (UPPER_BONUS, group.total.load(simd) * upper_bonus),
            (YAHTZEE_BONUS, bonus),
            (VARIANCE, variance),
            (offset, mean),
            (offset + 1, square),
            (offset + 2, zeros),
        ];
        Self { terms, with_bonus }
    }
}

/// Sums what some turns of a forward pass add to the box means of its root.
pub(crate) struct ForwardMeans {
    /// The boxes that are open at the root.
    open: Boxes,
    /// In the stored order.
    sums: [Lanes; MOST_VECTORS * LANES],
}

impl ForwardMeans {
    pub(crate) fn new(open: Boxes) -> Self {
        Self { open, sums: [Lanes::default(); _] }
    }

    /// Adds a group of outcomes of a turn that is solved for expected score, and whose value is `expected`.
    ///
    /// A state has two chances here: that it is reached, and that it is reached with no Yahtzee bonus on the way. This
    /// takes those of the lanes' states, and returns what the group adds to those of their next states.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(
        &mut self,
        simd: S,
        expected: &Lanes,
        group: &OutcomeGroup,
        [reached, without_bonus]: &[Lanes; 2],
    ) -> [Lanes; 2] {
        let GroupTerms { terms, with_bonus } = GroupTerms::new(simd, self.open, expected, group);
        let reached = reached.load(simd);
        let without_bonus = without_bonus.load(simd);
        for (index, term) in terms {
            self.sums[index].increase(term * reached);
        }
        self.sums[YAHTZEE_BONUS_CHANCE].increase(with_bonus * without_bonus);
        let total = group.total.load(simd);
        [Lanes((total * reached).to_array()), Lanes(((total - with_bonus) * without_bonus).to_array())]
    }

    pub(crate) fn finish(&self) -> BoxMeans {
        BoxMeans { open: self.open, numbers: self.sums[..width(self.open)].iter().map(Lanes::sum).collect() }
    }
}

/// Sums the box means of a block's states from those of their next states. The outcomes must be added box by box.
pub(super) struct BackwardMeans {
    /// What this turn itself adds, in the stored order.
    this_turn: [Lanes; MOST_VECTORS * LANES],
    /// For each lane, the weighted sum of the next states' means, over the outcomes in the current box.
    later_in_box: [Numbers; LANES],
    /// The same over the earlier boxes.
    later: [Numbers; LANES],
    current_box: Option<BoxId>,
}

type Numbers = [[f64; LANES]; MOST_VECTORS];

impl BackwardMeans {
    pub fn new() -> Self {
        let none = [[[0.0; LANES]; MOST_VECTORS]; LANES];
        Self { this_turn: [Lanes::default(); _], later_in_box: none, later: none, current_box: None }
    }

    /// Adds a group of outcomes of a turn with these `open` boxes. The turn is solved for expected score, and
    /// `expected` is its value. `later` gives the box means of the next state of each of the `used` lanes.
    #[inline(always)]
    pub fn add<'a, S: Simd>(
        &mut self,
        simd: S,
        open: Boxes,
        used: usize,
        expected: &Lanes,
        group: &OutcomeGroup,
        later: impl Fn(usize) -> &'a [f64],
    ) {
        let id = group.entries[0].id;
        if self.current_box != Some(id) {
            self.close_box(open, used);
            self.current_box = Some(id);
        }
        let mut no_later_bonus = Lanes::default();
        for lane in 0..used {
            let later = later(lane);
            no_later_bonus.0[lane] = 1.0 - later[YAHTZEE_BONUS_CHANCE];
            for (sum, later) in self.later_in_box[lane].iter_mut().zip(later.as_chunks().0) {
                let term = f64x8::load_array_ref(simd, later) * group.total.0[lane];
                (f64x8::load_array_ref(simd, sum) + term).store_array(sum);
            }
        }
        let GroupTerms { terms, with_bonus } = GroupTerms::new(simd, open, expected, group);
        for (index, term) in terms {
            self.this_turn[index].increase(term);
        }
        self.this_turn[YAHTZEE_BONUS_CHANCE].increase(with_bonus * no_later_bonus.load(simd));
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
    /// The start of a sum.
    pub(crate) fn zero(open: Boxes) -> Self {
        Self { open, numbers: vec![0.0; width(open)] }
    }

    /// Adds a part of a sum, which is for the same open boxes.
    pub(crate) fn add(&mut self, part: &Self) {
        self.numbers.iter_mut().zip(&part.numbers).for_each(|(sum, term)| *sum += term);
    }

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
