//! The changes to a page that promise most in a sample of its turns.

use rayon::prelude::*;

use super::boxing::{A_POINT, Boxing, Rating, box_of};
use super::definition::{Guide, KeepRule};
use super::hold::KeepPattern;
use super::keeping::NO_FIT;
use super::pricing::Pricer;
use super::survey::{SampledRoll, SampledTurn, rolls};
use crate::rules::BoxId;

const MOST_CONDITIONS: usize = 3;
/// How many of the best first facts of a rule are tried with a second.
const BEAM: usize = 3;
/// The most that a par moves at a time.
const REACH: usize = 8;

/// A new rule with these facts, one bit for each, at this place.
#[derive(Clone, Copy)]
struct Insertion {
    gain: f32,
    facts: u64,
    place: usize,
}

/// The page with one more keep rule, for each hold, the most promising first.
pub(super) fn longer(pricer: &Pricer, holds: &[KeepPattern], page: &Guide, turns: &[SampledTurn]) -> Vec<Guide> {
    let rolls = rolls(pricer, page, turns);
    let with_hold = |&keep: &KeepPattern| {
        let best = best_insertion(pricer, &rolls, keep, page.keep_rules.len() + 1);
        let when = pricer.facts.iter().enumerate().filter(|(bit, _)| best.facts >> bit & 1 == 1).map(|(_, &fact)| fact);
        let mut page = page.clone();
        page.keep_rules.insert(best.place, KeepRule { keep, when: when.collect() });
        (best.gain, page)
    };
    let mut pages: Vec<_> = holds.par_iter().map(with_hold).collect();
    pages.sort_by(|a, b| b.0.total_cmp(&a.0));
    pages.into_iter().map(|(_, page)| page).collect()
}

fn best_insertion(pricer: &Pricer, rolls: &[SampledRoll], hold: KeepPattern, places: usize) -> Insertion {
    // For each roll, what the hold gains at each place: on the hands that no earlier rule fits.
    let table = &pricer.tables[&hold];
    let mut gains = vec![0.0; rolls.len() * places];
    for (roll, gains) in rolls.iter().zip(gains.chunks_mut(places)) {
        for (&keep, &(chance, place, worth)) in table.keeps(roll.open).iter().zip(&roll.hands) {
            if keep != NO_FIT {
                gains[usize::from(place)] += chance * (roll.worths[usize::from(keep)] - worth);
            }
        }
        (1..places).rev().for_each(|place| gains[place - 1] += gains[place]);
    }
    // The best place with these facts, and with each one more.
    let narrowed = |facts: u64| {
        let mut sums = vec![0.0; (pricer.facts.len() + 1) * places];
        for (roll, gains) in rolls.iter().zip(gains.chunks(places)).filter(|(roll, _)| facts & !roll.facts == 0) {
            let mut holding = roll.facts << 1 | 1;
            while holding != 0 {
                let sums = &mut sums[holding.trailing_zeros() as usize * places..];
                sums.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += gain);
                holding &= holding - 1;
            }
        }
        let best_place = |(more, sums): (usize, &[f32])| {
            let place = (0..places).max_by(|&a, &b| sums[a].total_cmp(&sums[b])).unwrap_or(0);
            Insertion { gain: sums[place], facts: facts | 1 << more >> 1, place }
        };
        sums.chunks(places).enumerate().map(best_place).collect::<Vec<_>>()
    };
    // A condition has to earn its words.
    let merit = |it: &Insertion| it.gain - 0.001 * it.facts.count_ones() as f32;
    let mut found = narrowed(0);
    found.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    if hold.conditions() + 2 <= MOST_CONDITIONS {
        let firsts: Vec<u64> = found.iter().map(|it| it.facts).filter(|&facts| facts != 0).take(BEAM).collect();
        found.extend(firsts.into_iter().flat_map(narrowed));
    }
    found.iter().copied().fold(found[0], |best, other| if merit(&other) > merit(&best) { other } else { best })
}

/// The best move of each par by itself, as its box and the points to add: the most promising first.
pub(super) fn par_moves(pricer: &Pricer, page: &Guide, turns: &[SampledTurn]) -> Vec<(BoxId, i16)> {
    let rules = &pricer.rules;
    let keeping = pricer.keeping(page);
    let boxing = Boxing::new(rules, page);
    // What each box gains over the best other one, by how far its par can rise with the hand still going there.
    let mut gains = vec![[0.0; 2 * REACH + 2]; page.pars.len()];
    for SampledTurn { spot, weight, later, .. } in turns.iter().filter(|turn| turn.spot.open.len() > 1) {
        let chances = keeping.play(spot, rules.rolls(), |_| {});
        for (hand, chance) in chances.into_iter().enumerate() {
            let own = || spot.open.iter().map(|id| boxing.ratings(spot, id)[hand]);
            let best = own().max().unwrap_or(Rating::MIN);
            let second = own().filter(|&rating| rating < best).max().unwrap_or(Rating::MIN);
            let worth = |rating| {
                let written = boxing.written[box_of(rating)][hand];
                f64::from(written.points) + later[usize::from(written.outlet)]
            };
            for (rating, other) in own().map(|rating| (rating, if rating == best { second } else { best })) {
                let room = (i32::from(rating) - i32::from(other)).div_euclid(A_POINT.into()) + REACH as i32 + 1;
                gains[box_of(rating)][room.clamp(0, 2 * REACH as i32 + 1) as usize] +=
                    weight * chance * (worth(rating) - worth(other));
            }
        }
    }
    let best_move = |(number, gains): (usize, &[f64; 2 * REACH + 2])| {
        let worth = |rise: i16| gains[(rise + REACH as i16 + 1) as usize..].iter().sum::<f64>();
        let rises = (1..=REACH as i16).rev().flat_map(|points| [points, -points]);
        let (gain, rise) = rises.map(|rise| (worth(rise) - worth(0), rise)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (gain > 1e-4).then_some((gain, (BoxId::at(number), rise)))
    };
    let mut moves: Vec<_> = gains.iter().enumerate().filter_map(best_move).collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    moves.into_iter().map(|(_, change)| change).collect()
}
