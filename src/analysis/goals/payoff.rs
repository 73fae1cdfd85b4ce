//! The share of first place that each final total wins, against opponents whose scores are independent.

use std::ops::Range;

use crate::analysis::forecast::distribution::Distribution;
use crate::solver::Payoff;

/// `field` is a distribution and how many opponents have it.
pub(crate) fn against(opponents: &[Distribution], field: Option<(&Distribution, u32)>) -> Payoff {
    let all = || opponents.iter().chain(field.map(|(scores, _)| scores));
    let first = all().map(|it| it.first).max().unwrap_or(0);
    let end = all().map(Distribution::end).max().unwrap_or(0);
    let mut steps = shares(first..end, opponents, field);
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

/// The chance of a score below each total and below the next, from whichever end keeps its digits. No total is below
/// the lowest score.
fn below(scores: &Distribution, totals: &Range<u32>) -> Vec<f64> {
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

fn shares(totals: Range<u32>, opponents: &[Distribution], field: Option<(&Distribution, u32)>) -> Vec<f64> {
    // ties[k][total]: the chance that k of the listed opponents tie, and the others are below.
    let mut ties = vec![vec![1.0; totals.len()]];
    for scores in opponents {
        let below = below(scores, &totals);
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
    let Some((scores, size)) = field else {
        for (k, ties) in (0u32..).zip(&ties) {
            let part = 1.0 / f64::from(1 + k);
            shares.iter_mut().zip(ties).for_each(|(share, chance)| *share += chance * part);
        }
        return shares;
    };
    for (place, (total, &not_above)) in totals.clone().zip(&below(scores, &totals)[1..]).enumerate() {
        let none_above = power(not_above, size);
        let tie_chance = (scores.at(total) / not_above).min(1.0);
        let ties = (0..).zip(&ties).map(|(k, ties)| (k, ties[place])).filter(|&(_, it)| it > 0.0 && none_above > 0.0);
        shares[place] = none_above * ties.fold(0.0, |sum, (k, chance)| sum + chance * split(k, size, tie_chance));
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
