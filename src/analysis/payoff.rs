//! The share of first place that each final total wins, against opponents whose scores are independent.

use super::distribution::Distribution;
use crate::solver::Payoff;

/// `field` is a distribution and how many opponents have it.
pub(super) fn against(opponents: &[Distribution], field: Option<(&Distribution, u32)>) -> Payoff {
    let all = || opponents.iter().chain(field.map(|(scores, _)| scores));
    let (first, end) = (all().map(|it| it.first).max().unwrap_or(0), all().map(Distribution::end).max().unwrap_or(0));
    let mut steps: Vec<f64> = (first..end).map(|total| share(total, opponents, field).min(1.0)).collect();
    // Rounding must not let a higher total pay less.
    (1..steps.len()).for_each(|place| steps[place] = steps[place].max(steps[place - 1]));
    let hopeless = steps.partition_point(|&step| step == 0.0);
    steps.truncate(steps.partition_point(|&step| step < 1.0));
    Payoff { first: first as i32 + hopeless as i32, steps: steps.split_off(hopeless) }
}

/// The chance of a score below `total`, from whichever end keeps its digits.
fn below(scores: &Distribution, total: u32) -> f64 {
    Some(scores.below(total)).filter(|&low| low < 0.5).unwrap_or_else(|| 1.0 - scores.at_least(total))
}

fn share(total: u32, opponents: &[Distribution], field: Option<(&Distribution, u32)>) -> f64 {
    // ties[k]: the chance that k of the listed opponents tie, and the others are below.
    let mut ties = vec![1.0];
    for scores in opponents {
        let (below, equal) = (below(scores, total), scores.at(total));
        ties.push(0.0);
        (0..ties.len()).rev().for_each(|k| ties[k] = ties[k] * below + if k > 0 { ties[k - 1] * equal } else { 0.0 });
    }
    let (not_above, equal, size) =
        field.map_or((1.0, 0.0, 0), |(scores, size)| (below(scores, total + 1), scores.at(total), size));
    let none_above = power(not_above, size);
    if none_above == 0.0 {
        return 0.0;
    }
    let tie_chance = (equal / not_above).min(1.0);
    let shares =
        (0..).zip(ties).filter(|&(_, chance)| chance > 0.0).map(|(k, chance)| chance * split(k, size, tie_chance));
    none_above * shares.fold(0.0, |sum, share| sum + share)
}

/// By squaring, since `powi` may round differently from one platform to the next.
fn power(base: f64, exponent: u32) -> f64 {
    (0..u32::BITS).rev().fold(1.0, |result, bit| result * result * if exponent >> bit & 1 == 1 { base } else { 1.0 })
}

/// The mean of 1 / (1 + `tied` + J), where J of `size` opponents tie, each with the chance `p`.
///
/// For `tied` = 0 this is the closed form (1 - (1 - p)^(size + 1)) / ((size + 1) p), whose subtraction cancels where a
/// score is unlikely. The binomial terms around the mode are all positive, and only some dozens of them count.
fn split(tied: u32, size: u32, p: f64) -> f64 {
    let mode = ((f64::from(size + 1) * p) as u32).min(size);
    let ratio = |j: u32| f64::from(size - j) / f64::from(j + 1) * p / (1.0 - p);
    let upward =
        std::iter::successors(Some((mode, 1.0)), |&(j, weight)| (j < size).then(|| (j + 1, weight * ratio(j))));
    let downward =
        std::iter::successors(Some((mode, 1.0)), |&(j, weight)| (j > 0).then(|| (j - 1, weight / ratio(j - 1))));
    let counts = |&(_, weight): &(u32, f64)| weight > 1e-20;
    let terms = upward.take_while(counts).chain(downward.skip(1).take_while(counts));
    let (mean, all) =
        terms.fold((0.0, 0.0), |(mean, all), (j, weight)| (mean + weight / f64::from(1 + tied + j), all + weight));
    mean / all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_agrees_with_the_closed_form_at_any_size() {
        for (size, p) in [(1, 0.3), (3, 1.0), (10_000, 0.01), (1_000_000, 1e-7), (1_000_000, 1e-19), (1_000_000, 0.5)] {
            let n = f64::from(size + 1);
            let closed = -(n * f64::ln_1p(-p)).exp_m1() / (n * p);
            assert!((split(0, size, p) / closed - 1.0).abs() < 1e-12, "{size}, {p}");
        }
    }

    #[test]
    fn a_field_pays_as_its_opponents_listed_one_by_one() {
        let scores = Distribution { first: 10, chances: vec![0.2, 0.0, 0.5, 0.3] };
        let mut listed = vec![Distribution::certain(12)];
        let field = against(&listed, Some((&scores, 3)));
        listed.extend([scores.clone(), scores.clone(), scores.clone()]);
        assert!((8..16).all(|total| (field.at(total) - against(&listed, None).at(total)).abs() < 1e-15));
        assert_eq!(
            [11, 12, 13].map(|total| against(&[listed[0].clone(), listed[0].clone()], None).at(total)),
            [0.0, 1.0 / 3.0, 1.0]
        );
    }
}
