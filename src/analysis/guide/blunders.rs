//! A penalty for keeps that are plainly wrong, such as breaking up four alike while the Yahtzee box is open.
//!
//! Such a keep may be too rare to matter to a guide's mean, but a reader who meets it stops trusting the guide. So the
//! search maximises the mean less [`Blunders::penalty`]. The penalty is measured on one fixed sample of turns, so that
//! the penalties of any two guides can be compared.

use super::definition::Guide;
use super::evaluation::{Evaluator, KeepChoices, StateGroup, keep_values};
use super::sample::{SampledHand, SampledRoll, SampledTurn};
use super::{DICE, HANDS, KEEPS};
use crate::dice::Dice;

/// A keep is penalised for what it loses beyond this many points, which is where a review calls it a blunder.
const TOLERATED_LOSS: f64 = 5.0;
/// The penalty for each of those points.
const WEIGHT: f64 = 3.0;
/// The penalty with four or more dice alike, where any player can see the blunder.
const WEIGHT_WITH_FOUR_ALIKE: f64 = 10.0;

/// The default has no sample, and penalises nothing.
#[derive(Default)]
pub(super) struct Blunders<'a> {
    rolls: Vec<JudgedRoll<'a>>,
}

/// One roll of a sampled turn, with the rest of that turn played perfectly.
struct JudgedRoll<'a> {
    group: &'a StateGroup,
    rolls_left: u8,
    /// How many times each hand comes up in a game, times its weight.
    weights: [f32; HANDS],
    /// For each hand, the least value of a keep that is not penalised.
    tolerated: [f32; HANDS],
    /// The value of each keep.
    values: [f32; KEEPS],
}

fn weight(dice: Dice) -> f64 {
    if dice.counts().iter().any(|&alike| alike >= 4) { WEIGHT_WITH_FOUR_ALIKE } else { WEIGHT }
}

impl<'a> Blunders<'a> {
    /// `turns` are sampled from the games of `guide`.
    pub fn new(evaluator: &Evaluator, guide: &Guide, turns: &[SampledTurn<'a>]) -> Self {
        let keep_tables = evaluator.keep_tables(guide);
        let mut rolls = Vec::new();
        for turn in turns {
            let mut chances = Vec::new();
            keep_tables.play(turn.group, evaluator.rules.rolls(), |hands| chances.push(*hands));
            let mut best = turn.stopped;
            for (rolls_left, chances) in (1..).zip(chances.into_iter().rev()) {
                let values = keep_values(&best, &turn.stopped);
                let best_value = |dice: Dice| {
                    dice.partial_keeps().map(|keep| values[keep.index()]).fold(turn.stopped[dice.index()], f64::max)
                };
                best = std::array::from_fn(|hand| best_value(DICE.hand(hand)));
                rolls.push(JudgedRoll {
                    group: turn.group,
                    rolls_left,
                    weights: std::array::from_fn(|hand| (weight(DICE.hand(hand)) * turn.weight * chances[hand]) as f32),
                    tolerated: best.map(|value| (value - TOLERATED_LOSS) as f32),
                    values: values.map(|value| value as f32),
                });
            }
        }
        Self { rolls }
    }

    /// In points a game.
    pub fn penalty(&self, evaluator: &Evaluator, guide: &Guide) -> f64 {
        let of_hand = |hand: &SampledHand| f64::from(hand.frequency * (hand.ceiling - hand.value));
        self.rolls(evaluator, guide).map(|roll| roll.hands.iter().map(of_hand).sum::<f64>()).sum()
    }

    /// The rolls as a guide plays them. A new rule gains in these what it takes off the penalty.
    pub fn rolls(&self, evaluator: &Evaluator, guide: &Guide) -> impl Iterator<Item = SampledRoll> {
        let keep_tables = evaluator.keep_tables(guide);
        self.rolls.iter().map(move |roll| {
            let KeepChoices { keeps, indices } = keep_tables.keeps(roll.group, roll.rolls_left);
            SampledRoll {
                open: roll.group.open,
                conditions: roll.group.conditions(roll.rolls_left),
                hands: std::array::from_fn(|hand| SampledHand {
                    frequency: roll.weights[hand],
                    index: indices[hand],
                    value: roll.values[usize::from(keeps[hand])].min(roll.tolerated[hand]),
                    ceiling: roll.tolerated[hand],
                }),
                values: roll.values,
            }
        })
    }
}
