//! Estimates which changes to a guide would gain most, far more cheaply than evaluating each one.
//!
//! [`sample_turns`] picks about a thousand of the turns that the guide leads to, with the value of each way to end
//! them. A change gains about what it gains in those turns, with all later turns played as before.
//! [`with_one_more_rule`] and [`par_moves`] propose changes on that basis. The estimates leave out what a box adds on
//! the first roll, which the exact evaluation counts.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::definition::{Guide, KeepRule};
use super::evaluation::{
    BoxTables, ENTRY_CLASSES, Evaluator, KeepChoices, NO_FIT, ONE_POINT, PatternTable, Rating, StateGroup, box_of,
    keep_values,
};
use super::keep_pattern::KeepPattern;
use super::{HANDS, KEEPS};
use crate::analysis::sort_descending;
use crate::rules::{BoxId, Boxes};
use crate::solver::weighted_sum;

/// About how many turns a sample has.
pub(super) const SAMPLED: usize = 1000;

pub(super) struct SampledTurn<'a> {
    pub group: &'a StateGroup,
    /// How many turns of a game it stands for.
    pub weight: f64,
    /// The points to come after each entry class.
    pub later: [f64; ENTRY_CLASSES],
    /// The value of stopping with each hand, in the box that the guide gives it.
    pub stopped: [f64; HANDS],
}

/// The choice of a keep for every hand, at one roll of a sampled turn.
pub(super) struct SampledRoll {
    pub open: Boxes,
    pub conditions: u64,
    pub hands: [SampledHand; HANDS],
    /// The value of each keep.
    pub values: [f32; KEEPS],
}

pub(super) struct SampledHand {
    /// How many times it comes up in a game.
    pub frequency: f32,
    /// The index of the rule that fits it.
    pub index: u16,
    /// The value of that rule's keep.
    pub value: f32,
    /// No keep counts for more than this.
    pub ceiling: f32,
}

/// Takes every group that is common, and the others in proportion to their chances. `offset`, from 0 to 1, picks which.
pub(super) fn sample_turns<'a>(
    evaluator: &'a Evaluator,
    guide: &Guide,
    values: &[f64],
    offset: f64,
) -> Vec<SampledTurn<'a>> {
    let visits = evaluator.visits(guide);
    let box_tables = BoxTables::new(&evaluator.rules, guide);
    let stride = evaluator.rules.boxes().len() as f64 / SAMPLED as f64;
    let mut due = offset;
    let sample = |group: &'a StateGroup| {
        let visits = &visits[group.numbers.clone()];
        let chance: f64 = visits.iter().sum();
        due += (chance / stride).min(1.0);
        if due < 1.0 {
            return None;
        }
        due -= 1.0;
        let mut later = [0.0; ENTRY_CLASSES];
        for class in group.classes() {
            let values = evaluator.successors(group, class).map(|(next, bonus)| bonus + values[next]);
            later[class] = values.zip(visits).map(|(value, visits)| value * visits).sum::<f64>() / chance;
        }
        let stopped =
            box_tables.write(group).map(|written| f64::from(written.points) + later[usize::from(written.class)]);
        Some(SampledTurn { group, weight: chance.max(stride), later, stopped })
    };
    evaluator.groups.iter().filter_map(sample).collect()
}

/// The value of the sampled turns under a guide that has the same pars. Only differences mean anything.
pub(super) fn sample_value(evaluator: &Evaluator, guide: &Guide, turns: &[SampledTurn]) -> f64 {
    let keep_tables = evaluator.keep_tables(guide);
    let mut known = FxHashMap::default();
    let of_turn = |SampledTurn { group, weight, stopped, .. }: &SampledTurn| {
        let play = || Box::new(keep_tables.play(group, evaluator.rules.rolls(), |_| {}));
        weight * weighted_sum(evaluator.level, &known.entry(keep_tables.key(group)).or_insert_with(play)[..], stopped)
    };
    turns.iter().map(of_turn).sum()
}

/// The rolls of the sampled turns under a guide that has the same pars.
pub(super) fn sampled_rolls(evaluator: &Evaluator, guide: &Guide, turns: &[SampledTurn]) -> Vec<SampledRoll> {
    let keep_tables = evaluator.keep_tables(guide);
    let mut known = FxHashMap::default();
    let mut all = Vec::with_capacity(2 * turns.len());
    for SampledTurn { group, weight, stopped, .. } in turns {
        let played = known.entry(keep_tables.key(group)).or_insert_with(|| {
            let mut arrivals = Vec::new();
            keep_tables.play(group, evaluator.rules.rolls(), |hands| arrivals.push(*hands));
            let with_keeps = |(rolls_left, chances)| (rolls_left, chances, keep_tables.keeps(group, rolls_left));
            (1..).zip(arrivals.into_iter().rev()).map(with_keeps).collect::<Vec<_>>()
        });
        let mut rolled = *stopped;
        for (rolls_left, chances, KeepChoices { keeps, indices }) in played {
            let values = keep_values(&rolled, stopped);
            rolled = std::array::from_fn(|hand| values[usize::from(keeps[hand])]);
            all.push(SampledRoll {
                open: group.open,
                conditions: group.conditions(*rolls_left),
                hands: std::array::from_fn(|hand| SampledHand {
                    frequency: (weight * chances[hand]) as f32,
                    index: indices[hand],
                    value: rolled[hand] as f32,
                    ceiling: f32::INFINITY,
                }),
                values: std::array::from_fn(|keep| values[keep] as f32),
            });
        }
    }
    all
}

const MOST_CONDITIONS: usize = 3;
/// How many of the best first conditions of a rule are tried with a second.
const BEAM_WIDTH: usize = 3;
/// The most that a par moves at a time.
const MOST_PAR_STEP: usize = 8;

/// A new rule: its estimated gain, its conditions with one bit for each, and its index among the rules.
#[derive(Clone, Copy)]
struct Insertion {
    gain: f32,
    conditions: u64,
    index: usize,
}

/// The guide with one more keep rule, for each pattern, the most promising first. `rolls` are played by the guide.
pub(super) fn with_one_more_rule(
    evaluator: &Evaluator,
    patterns: &[KeepPattern],
    guide: &Guide,
    rolls: &[SampledRoll],
) -> Vec<Guide> {
    let indices = guide.keep_rules.len() + 1;
    // The rolls are too large for a cache, so each is read once for all the patterns.
    let tables: Vec<_> = patterns.iter().map(|pattern| &evaluator.tables[pattern]).collect();
    let of_roll = |roll: &SampledRoll| {
        let mut gains = vec![0.0; tables.len() * indices];
        for (table, gains) in tables.iter().zip(gains.chunks_mut(indices)) {
            add_gains(roll, table, gains);
        }
        gains
    };
    let all_gains: Vec<_> = rolls.par_iter().map(of_roll).collect();
    let with_pattern = |(number, &keep): (usize, &KeepPattern)| {
        let gains = all_gains.iter().map(|gains| &gains[number * indices..][..indices]);
        let rolls = rolls.iter().zip(gains).map(|(roll, gains)| RollGains { conditions: roll.conditions, gains });
        let rolls: Vec<_> = rolls.filter(|roll| roll.gains.iter().any(|&gain| gain != 0.0)).collect();
        let best = best_insertion(evaluator, &rolls, keep, indices);
        let when = evaluator
            .conditions
            .iter()
            .enumerate()
            .filter(|(bit, _)| best.conditions >> bit & 1 == 1)
            .map(|(_, &condition)| condition);
        let mut guide = guide.clone();
        guide.keep_rules.insert(best.index, KeepRule { keep, when: when.collect() });
        (best.gain, guide)
    };
    let mut guides: Vec<_> = patterns.par_iter().enumerate().map(with_pattern).collect();
    sort_descending(&mut guides, |(gain, _)| f64::from(*gain));
    guides.into_iter().map(|(_, guide)| guide).collect()
}

/// What a pattern gains in one roll, as the rule at each index.
struct RollGains<'a> {
    /// The conditions that hold in the roll.
    conditions: u64,
    gains: &'a [f32],
}

/// Finds the [`RollGains::gains`] of a pattern. A rule applies to the hands that no earlier rule fits.
fn add_gains(roll: &SampledRoll, table: &PatternTable, gains: &mut [f32]) {
    for (&keep, hand) in table.keeps(roll.open).iter().zip(&roll.hands) {
        if keep != NO_FIT {
            let value = roll.values[usize::from(keep)].min(hand.ceiling);
            gains[usize::from(hand.index)] += hand.frequency * (value - hand.value);
        }
    }
    for index in (1..gains.len()).rev() {
        gains[index - 1] += gains[index];
    }
}

/// The best conditions for a rule with this pattern, and the best of so many indices to insert it at.
fn best_insertion(evaluator: &Evaluator, rolls: &[RollGains], pattern: KeepPattern, indices: usize) -> Insertion {
    // The best insertion with these conditions, and then with each further one.
    let best_with = |conditions: u64| {
        let mut sums = vec![0.0; (evaluator.conditions.len() + 1) * indices];
        for roll in rolls.iter().filter(|roll| conditions & !roll.conditions == 0) {
            // Bit 0 stands for no further condition, and bit n + 1 for condition n.
            let mut true_bits = roll.conditions << 1 | 1;
            while true_bits != 0 {
                let sums = &mut sums[true_bits.trailing_zeros() as usize * indices..];
                sums.iter_mut().zip(roll.gains).for_each(|(sum, gain)| *sum += gain);
                true_bits &= true_bits - 1;
            }
        }
        let best_index = |(more, sums): (usize, &[f32])| {
            let index = (0..indices).max_by(|&a, &b| sums[a].total_cmp(&sums[b])).unwrap_or(0);
            Insertion { gain: sums[index], conditions: conditions | 1 << more >> 1, index }
        };
        sums.chunks(indices).enumerate().map(best_index).collect::<Vec<_>>()
    };
    // Each condition makes the guide longer, so it has to gain at least this much.
    let net_gain = |insertion: &Insertion| insertion.gain - 0.001 * insertion.conditions.count_ones() as f32;
    let mut found = best_with(0);
    sort_descending(&mut found, |insertion| net_gain(insertion).into());
    if pattern.condition_count() + 2 <= MOST_CONDITIONS {
        let firsts: Vec<u64> = found
            .iter()
            .map(|insertion| insertion.conditions)
            .filter(|&conditions| conditions != 0)
            .take(BEAM_WIDTH)
            .collect();
        found.extend(firsts.into_iter().flat_map(best_with));
    }
    found.iter().copied().fold(found[0], |best, other| if net_gain(&other) > net_gain(&best) { other } else { best })
}

/// The best move of each par by itself, as its box and the points to add: the most promising first.
pub(super) fn par_moves(evaluator: &Evaluator, guide: &Guide, turns: &[SampledTurn]) -> Vec<(BoxId, i16)> {
    let rules = &evaluator.rules;
    let keep_tables = evaluator.keep_tables(guide);
    let box_tables = BoxTables::new(rules, guide);
    // What each box gains over the best other one, by how far its par can rise with the hand still going there.
    let mut gains = vec![[0.0; 2 * MOST_PAR_STEP + 2]; guide.pars.len()];
    for SampledTurn { group, weight, later, .. } in turns.iter().filter(|turn| turn.group.open.len() > 1) {
        let chances = keep_tables.play(group, rules.rolls(), |_| {});
        for (hand, chance) in chances.into_iter().enumerate() {
            let own = || group.open.iter().map(|id| box_tables.ratings(group, id)[hand]);
            let best = own().max().unwrap_or(Rating::MIN);
            let second = own().filter(|&rating| rating < best).max().unwrap_or(Rating::MIN);
            let value = |rating| {
                let written = box_tables.written[box_of(rating)][hand];
                f64::from(written.points) + later[usize::from(written.class)]
            };
            for (rating, other) in own().map(|rating| (rating, if rating == best { second } else { best })) {
                let room =
                    (i32::from(rating) - i32::from(other)).div_euclid(ONE_POINT.into()) + MOST_PAR_STEP as i32 + 1;
                gains[box_of(rating)][room.clamp(0, 2 * MOST_PAR_STEP as i32 + 1) as usize] +=
                    weight * chance * (value(rating) - value(other));
            }
        }
    }
    let best_move = |(number, gains): (usize, &[f64; 2 * MOST_PAR_STEP + 2])| {
        let value = |rise: i16| gains[(rise + MOST_PAR_STEP as i16 + 1) as usize..].iter().sum::<f64>();
        let rises = (1..=MOST_PAR_STEP as i16).rev().flat_map(|points| [points, -points]);
        let (gain, rise) = rises.map(|rise| (value(rise) - value(0), rise)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (gain > 1e-4).then_some((gain, (BoxId::at(number), rise)))
    };
    let mut moves: Vec<_> = gains.iter().enumerate().filter_map(best_move).collect();
    sort_descending(&mut moves, |(gain, _)| *gain);
    moves.into_iter().map(|(_, change)| change).collect()
}
