//! The spin of the reels in Slots, which comes between a keep and the next roll. The value of a keep is the mean over
//! the results of the spin, where three Wilds count as the best icon. `SolvedTurn` fills in a [`SpinValues`] for each
//! stage that is followed by a spin.

use fearless_simd::{Level, Simd, dispatch};

use crate::rules::Spin;
use crate::solver::lattice::{KEEP_INDICES, KeepArray, LANES, Lanes, Lattice, larger};

/// The value of matching one icon.
#[derive(Clone, Copy)]
pub(crate) enum IconValue<'a> {
    /// The dice are rolled. The lattice has the value of each keep.
    Roll(&'a Lattice),
    /// The end of the turn, whatever is held.
    End(Lanes),
}

/// The chance and the value of each result of one spin.
pub(super) struct SpinValues<'a> {
    /// In the order of `Spin::ALL`.
    pub chances: [f64; 6],
    pub no_match: &'a Lattice,
    /// In the order of `Icon::ALL`.
    pub icons: [IconValue<'a>; 4],
}

impl IconValue<'_> {
    #[inline(always)]
    pub fn at(&self, keep: usize) -> &Lanes {
        match self {
            Self::Roll(lattice) => lattice.at(keep),
            Self::End(value) => value,
        }
    }
}

impl SpinValues<'_> {
    pub fn value_of_empty_keep(&self, level: Level) -> Lanes {
        let mut value = [Lanes::default()];
        self.write_means(level, |lattice| &lattice.parts, &mut value);
        value[0]
    }

    /// Writes the value of holding each keep.
    pub fn write_keep_values(&self, level: Level, out: &mut Lattice) {
        let [parts, hands] = out.halves_mut();
        self.write_means(level, |lattice| &lattice.parts, parts);
        self.write_means(level, |lattice| &lattice.hands, hands);
    }

    fn write_means(&self, level: Level, half: fn(&Lattice) -> &KeepArray, out: &mut [Lanes]) {
        let no_match = SpinTerm { values: half(self.no_match), chance: self.chances[Spin::NoMatch as usize] };
        let mut mean = SpinMean {
            end_sum: Lanes::default(),
            best_end: Lanes([f64::NEG_INFINITY; LANES]),
            no_match,
            rolls: [no_match; 4],
            wild_chance: self.chances[Spin::Wild as usize],
        };
        let mut rolls = 0;
        for (icon_value, &chance) in self.icons.iter().zip(&self.chances) {
            match icon_value {
                IconValue::Roll(lattice) => {
                    mean.rolls[rolls] = SpinTerm { values: half(lattice), chance };
                    rolls += 1;
                }
                IconValue::End(value) => {
                    mean.end_sum = Lanes::from_fn(|lane| mean.end_sum.0[lane] + value.0[lane] * chance);
                    mean.best_end = mean.best_end.max(*value);
                }
            }
        }
        // The Bonus and Extra Spin icons always lead to a roll, Lose Your Turn never does, and Yahtzee may.
        match rolls {
            2 => dispatch!(level, simd => mean.write::<_, 2>(simd, out)),
            _ => dispatch!(level, simd => mean.write::<_, 3>(simd, out)),
        }
    }
}

/// A value for each keep, and the chance of the spin that leads to them.
#[derive(Clone, Copy)]
struct SpinTerm<'a> {
    values: &'a KeepArray,
    chance: f64,
}

/// The terms of the mean. The icons that end the turn are summed beforehand, since their values do not depend on the
/// keep.
struct SpinMean<'a> {
    /// The sum of their values times their chances.
    end_sum: Lanes,
    /// The best of their values.
    best_end: Lanes,
    no_match: SpinTerm<'a>,
    rolls: [SpinTerm<'a>; 4],
    wild_chance: f64,
}

impl SpinMean<'_> {
    #[inline(always)]
    fn write<S: Simd, const ROLLS: usize>(&self, simd: S, out: &mut [Lanes]) {
        let Self { end_sum, best_end, no_match, rolls, wild_chance } = *self;
        for (keep, out) in (0..KEEP_INDICES).zip(out) {
            let mut mean = end_sum.load(simd) + no_match.values[keep].load(simd) * no_match.chance;
            let mut best = best_end.load(simd);
            for SpinTerm { values, chance } in &rolls[..ROLLS] {
                let value = values[keep].load(simd);
                mean += value * *chance;
                best = larger(best, value);
            }
            out.store(mean + best * wild_chance);
        }
    }
}

/// Adds the choice of scoring to the value of keeping all five dice. Each hand becomes the better of the two, or its
/// best box if all five may not be kept.
pub(super) fn allow_stopping(level: Level, box_values: &Lattice, may_keep_all: bool, out: &mut Lattice) {
    #[inline(always)]
    fn pass<S: Simd>(simd: S, box_values: &Lattice, out: &mut Lattice) {
        let [_, hands] = out.halves_mut();
        for (hand, box_value) in hands.iter_mut().zip(&box_values.hands) {
            hand.store(larger(hand.load(simd), box_value.load(simd)));
        }
    }
    if may_keep_all {
        dispatch!(level, simd => pass(simd, box_values, out));
    } else {
        let [_, hands] = out.halves_mut();
        hands.copy_from_slice(&box_values.hands[..hands.len()]);
    }
}
