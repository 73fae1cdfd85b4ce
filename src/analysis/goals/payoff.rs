//! What each final total pays when the goal is to win. [`against`] gives its share of first place against opponents
//! whose scores are independent, where a tie among k counts as 1/k.
//!
//! [`FinalPayoffs`] serves lookahead, which plays one turn for the goal and all later turns for expected score. The
//! value of ending the turn in a state is then the payoff, averaged over that state's distribution.

use std::ops::Range;

use fearless_simd::Level;

use crate::analysis::forecast::distribution::Distribution;
use crate::rules::Rules;
use crate::solver::{Payoff, StateAndTotal, most_remaining, weighted_sum};

/// A number of opponents who all have the same distribution.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) scores: &'a Distribution,
    pub(crate) size: u32,
}

/// The payoff of each final total against some opponents, and perhaps a field of others.
pub(crate) fn against(opponents: &[Distribution], field: Option<Field>) -> Payoff {
    let all = || opponents.iter().chain(field.map(|field| field.scores));
    let first = all().map(|scores| scores.first).max().unwrap_or(0);
    let end = all().map(Distribution::end).max().unwrap_or(0);
    let mut steps = win_shares(first..end, opponents, field);
    // Rounding must not let a higher total pay less, or more than all.
    let mut most = 0.0;
    for step in &mut steps {
        most = if *step > most { step.min(1.0) } else { most };
        *step = most;
    }
    let hopeless = steps.partition_point(|&step| step == 0.0);
    steps.truncate(steps.partition_point(|&step| step < 1.0));
    Payoff { first: first as i32 + hopeless as i32, steps: steps.split_off(hopeless) }
}

/// The chance of a score below each total, and below the end of the range. Each is summed from the nearer end of the
/// distribution, which keeps its digits. No total may be below the lowest score.
fn chances_below(scores: &Distribution, totals: &Range<u32>) -> Vec<f64> {
    let mut below = Vec::with_capacity((totals.end - scores.first) as usize + 1);
    let mut sum = 0.0;
    for chance in &scores.chances {
        if sum >= 0.5 {
            break;
        }
        below.push(sum);
        sum += chance;
    }
    let low = below.len();
    let mut sum = 0.0;
    below.resize((totals.end - scores.first) as usize + 1, 1.0);
    for (below, chance) in below[low..].iter_mut().zip(&scores.chances[low..]).rev() {
        sum += chance;
        *below = 1.0 - sum;
    }
    below.drain(..(totals.start - scores.first) as usize);
    below
}

/// The expected share of first place for each total.
fn win_shares(totals: Range<u32>, opponents: &[Distribution], field: Option<Field>) -> Vec<f64> {
    // ties[k][total]: the chance that k of the listed opponents tie, and the others are below.
    let mut ties = vec![vec![1.0; totals.len()]];
    for scores in opponents {
        let below = chances_below(scores, &totals);
        let equal = scores.chances.get((totals.start - scores.first) as usize..);
        ties.push(vec![0.0; totals.len()]);
        for k in (0..ties.len()).rev() {
            let (fewer, own) = ties.split_at_mut(k);
            own[0].iter_mut().zip(&below).for_each(|(chance, below)| *chance *= below);
            if let Some((fewer, equal)) = fewer.last().zip(equal) {
                own[0].iter_mut().zip(fewer).zip(equal).for_each(|((chance, fewer), equal)| *chance += fewer * equal);
            }
        }
    }
    let mut shares = vec![0.0; totals.len()];
    let Some(Field { scores, size }) = field else {
        for (k, ties) in (0u32..).zip(&ties) {
            let part = 1.0 / f64::from(1 + k);
            shares.iter_mut().zip(ties).for_each(|(share, chance)| *share += chance * part);
        }
        return shares;
    };
    for (index, (total, &not_above)) in totals.clone().zip(&chances_below(scores, &totals)[1..]).enumerate() {
        let none_above = power(not_above, size);
        let tie_chance = (scores.at(total) / not_above).min(1.0);
        let mut share = 0.0;
        for (k, ties) in (0..).zip(&ties) {
            if ties[index] > 0.0 && none_above > 0.0 {
                share += ties[index] * mean_tie_share(k, size, tie_chance);
            }
        }
        shares[index] = none_above * share;
    }
    shares
}

/// By squaring, since `powi` may round differently from one platform to the next.
fn power(base: f64, exponent: u32) -> f64 {
    (0..u32::BITS).rev().fold(1.0, |result, bit| result * result * if exponent >> bit & 1 == 1 { base } else { 1.0 })
}

/// The mean of 1 / (1 + `tied` + J), where J of `size` opponents tie, each with the chance `p`.
///
/// For `tied` = 0 this is the closed form (1 - (1 - p)^(size + 1)) / ((size + 1) p), whose subtraction cancels where a
/// score is unlikely. The binomial terms around the mode are all positive, and only some dozens of them count.
fn mean_tie_share(tied: u32, size: u32, p: f64) -> f64 {
    let mode = ((f64::from(size + 1) * p) as u32).min(size);
    let ratio = |j: u32| f64::from(size - j) / f64::from(j + 1) * p / (1.0 - p);
    let upward =
        std::iter::successors(Some((mode, 1.0)), |&(j, weight)| (j < size).then(|| (j + 1, weight * ratio(j))));
    let downward =
        std::iter::successors(Some((mode, 1.0)), |&(j, weight)| (j > 0).then(|| (j - 1, weight / ratio(j - 1))));
    let is_significant = |&(_, weight): &(u32, f64)| weight > 1e-20;
    let terms = upward.take_while(is_significant).chain(downward.skip(1).take_while(is_significant));
    let mut sum = 0.0;
    let mut total_weight = 0.0;
    for (j, weight) in terms {
        sum += weight / f64::from(1 + tied + j);
        total_weight += weight;
    }
    sum / total_weight
}

/// What each final total that a card can reach pays.
pub(crate) struct FinalPayoffs {
    total: u32,
    /// From `total` up.
    payoffs: Vec<f64>,
}

impl FinalPayoffs {
    /// A total less `baseline` is a margin of the payoff.
    pub fn new(rules: &Rules, start: StateAndTotal, payoff: &Payoff, baseline: i32) -> Self {
        let StateAndTotal { state, total } = start;
        let margin = total as i32 - baseline;
        Self {
            total,
            payoffs: (margin..=margin + most_remaining(rules, state)).map(|margin| payoff.at(margin)).collect(),
        }
    }

    /// The sum of the payoffs times their weights. The weights are for the final totals from `lowest` up.
    pub fn weighted<W: Copy + Into<f64>>(&self, level: Level, lowest: u32, weights: &[W]) -> f64 {
        // What a card cannot reach has no weight.
        let payoffs = self.payoffs.get((lowest - self.total) as usize..).unwrap_or_default();
        weighted_sum(level, &weights[..weights.len().min(payoffs.len())], payoffs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_agrees_with_the_closed_form_at_any_size() {
        for (size, p) in [(1, 0.3), (3, 1.0), (10_000, 0.01), (1_000_000, 1e-7), (1_000_000, 1e-19), (1_000_000, 0.5)] {
            let n = f64::from(size + 1);
            let closed = -(n * f64::ln_1p(-p)).exp_m1() / (n * p);
            assert!((mean_tie_share(0, size, p) / closed - 1.0).abs() < 1e-12, "{size}, {p}");
        }
    }

    #[test]
    fn a_field_pays_as_its_opponents_listed_one_by_one() {
        let scores = Distribution { first: 10, chances: vec![0.2, 0.0, 0.5, 0.3] };
        let mut listed = vec![Distribution::certain(12)];
        let field = against(&listed, Some(Field { scores: &scores, size: 3 }));
        listed.extend([scores.clone(), scores.clone(), scores.clone()]);
        assert!((8..16).all(|total| (field.at(total) - against(&listed, None).at(total)).abs() < 1e-15));
        assert_eq!(
            [11, 12, 13].map(|total| against(&[listed[0].clone(), listed[0].clone()], None).at(total)),
            [0.0, 1.0 / 3.0, 1.0]
        );
    }
}
