//! Where the points still to come are from, under play for expected score.
//!
//! ```text
//! the upper bonus, the Yahtzee bonuses, the variance of the sum, the chance of another Yahtzee bonus,
//! then for each open box in card order: its mean, its mean square, its chance of a zero
//! ```

use fearless_simd::{Simd, f64x8, prelude::*};

use super::lanes::{LANES, Lanes};
use super::outcomes::OutcomeGroup;
use super::solved_turn::SolvedTurn;
use super::space::Block;
use crate::rules::{BoxId, Boxes, MOST_BOXES, State};

const UPPER_BONUS: usize = 0;
const YAHTZEE_BONUS: usize = 1;
const VARIANCE: usize = 2;
const YAHTZEE_BONUS_CHANCE: usize = 3;
const FIRST_BOX: usize = 4;
const NUMBERS_A_BOX: usize = 3;
const MOST_VECTORS: usize = (FIRST_BOX + NUMBERS_A_BOX * MOST_BOXES).div_ceil(LANES);

#[derive(Clone)]
pub(crate) struct BoxMeans {
    pub(super) open: Boxes,
    pub(super) numbers: Vec<f64>,
}

/// What is still to come in one box.
#[derive(Clone, Copy)]
pub(crate) struct BoxStats {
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

/// The shares of a block's turn, as its outcomes come in.
pub(super) struct Mixer {
    /// What this turn adds, in the order of the shares.
    own: [Lanes; MOST_VECTORS * LANES],
    /// For each lane, the sum of the later shares through the box at hand, and through the boxes before it.
    in_box: [Numbers; LANES],
    later: [Numbers; LANES],
    at_hand: Option<BoxId>,
}

type Numbers = [[f64; LANES]; MOST_VECTORS];

impl Mixer {
    pub fn new() -> Self {
        let none = [[[0.0; LANES]; MOST_VECTORS]; LANES];
        Self { own: [Lanes::default(); _], in_box: none, later: none, at_hand: None }
    }

    /// Counts an outcome of a turn that is solved for expected score, and was worth `expected`. `later` gives the
    /// shares of the state that it leads a lane to.
    #[inline(always)]
    pub fn add<'a, S: Simd>(
        &mut self,
        simd: S,
        (turn, block, expected): (&SolvedTurn, &Block, &Lanes),
        group: &OutcomeGroup,
        mut later: impl FnMut(usize, State) -> &'a [f64],
    ) {
        let rules = turn.rules();
        let entries = &turn.scoring.entries[group.first..];
        let open = rules.open(block.row);
        let id = entries[0].id;
        if self.at_hand != Some(id) {
            self.close_box(open, block.used);
            self.at_hand = Some(id);
        }
        let mut upper_bonus = Lanes::default();
        let mut without_more = Lanes::default();
        for lane in 0..block.used {
            let (next, gain) = rules.advance(block.state(lane), group.icons, entries[0]);
            let later = later(lane, next);
            upper_bonus.0[lane] = gain.upper_bonus.into();
            without_more.0[lane] = 1.0 - later[YAHTZEE_BONUS_CHANCE];
            for (sum, later) in self.in_box[lane].iter_mut().zip(later.as_chunks().0) {
                let term = f64x8::load_array_ref(simd, later) * group.reached.0[lane];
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
        for ((entry, chance), worth) in entries.iter().zip(group.chances).zip(&turn.worths(group.icons)[group.first..])
        {
            let chance = chance.load(simd);
            let surprise = worth.load(simd) - expected.load(simd);
            let points = f64::from(entry.points);
            let bonuses = f64::from(rules.advance(block.state(0), group.icons, *entry).1.yahtzee_bonus);
            mean += chance * points;
            square += chance * (points * points);
            zeros += chance * f64::from(entry.points == 0);
            bonus += chance * bonuses;
            with_bonus += chance * f64::from(bonuses > 0.0);
            // Each turn's surprise is uncorrelated with the others', so their squares add up to the variance.
            variance += chance * surprise * surprise;
        }
        let place = place(open, id);
        for (place, term) in [
            (UPPER_BONUS, group.reached.load(simd) * upper_bonus.load(simd)),
            (YAHTZEE_BONUS, bonus),
            (VARIANCE, variance),
            (YAHTZEE_BONUS_CHANCE, with_bonus * without_more.load(simd)),
            (place, mean),
            (place + 1, square),
            (place + 2, zeros),
        ] {
            self.own[place].store(self.own[place].load(simd) + term);
        }
    }

    /// The later states have no numbers for the box that is filled, so theirs move up past its place.
    #[inline(always)]
    fn close_box(&mut self, open: Boxes, lanes: usize) {
        let Some(place) = self.at_hand.take().map(|id| place(open, id)) else { return };
        for (later, in_box) in self.later.iter_mut().zip(&mut self.in_box).take(lanes) {
            let (before, after) = later.as_flattened_mut()[..width(open)].split_at_mut(place);
            let (first, rest) = in_box.as_flattened().split_at(place);
            before.iter_mut().zip(first).for_each(|(sum, term)| *sum += term);
            after[NUMBERS_A_BOX..].iter_mut().zip(rest).for_each(|(sum, term)| *sum += term);
            *in_box = [[0.0; LANES]; MOST_VECTORS];
        }
    }

    /// Writes the shares of the lanes, one after another, and forgets them.
    #[inline(always)]
    pub fn finish(&mut self, open: Boxes, out: &mut [f64]) {
        self.close_box(open, out.len() / width(open));
        for (lane, (out, later)) in out.chunks_exact_mut(width(open)).zip(&mut self.later).enumerate() {
            let terms = later.as_flattened_mut().iter_mut().zip(&self.own);
            out.iter_mut().zip(terms).for_each(|(out, (later, own))| *out = own.0[lane] + std::mem::take(later));
        }
        self.own[..width(open)].fill(Lanes::default());
    }
}

impl BoxMeans {
    /// Of an open box.
    pub(crate) fn of(&self, id: BoxId) -> BoxStats {
        let numbers = &self.numbers[place(self.open, id)..];
        BoxStats { mean: numbers[0], square: numbers[1], zero: numbers[2] }
    }

    pub(crate) fn upper_bonus(&self) -> f64 {
        self.numbers[UPPER_BONUS]
    }

    pub(crate) fn yahtzee_bonus(&self) -> f64 {
        self.numbers[YAHTZEE_BONUS]
    }

    /// Of at least one more.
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
        // What is left of a certain score is rounding, which the root would magnify.
        Some(self.square - self.mean * self.mean)
            .filter(|&variance| variance > 1e-13 * self.square)
            .map_or(0.0, f64::sqrt)
    }
}
