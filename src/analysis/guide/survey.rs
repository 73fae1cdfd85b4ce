//! A sample of the turns that a page leads to, with what each way to end them is worth under that page.
//!
//! A change to the page gains about what it gains in these turns, with all later ones played as before.

use rustc_hash::FxHashMap;

use super::boxing::{Boxing, OUTLETS};
use super::definition::Guide;
use super::keeping::worth_of_keeps;
use super::pricing::Pricer;
use super::spot::Spot;
use crate::dice::lattice::{HANDS, KEEPS};
use crate::rules::Boxes;
use crate::solver::weighted_sum;

/// About how many turns a sample has.
pub(super) const SAMPLED: usize = 1000;

pub(super) struct SampledTurn<'a> {
    pub spot: &'a Spot,
    /// How many turns of a game it stands for.
    pub weight: f64,
    /// The points to come after each outlet.
    pub later: [f64; OUTLETS],
    /// The same after each hand, with its own, in the box that the page gives it.
    stopped: [f64; HANDS],
}

/// The choice of a keep for every hand, at one roll of a sampled turn.
pub(super) struct SampledRoll {
    pub open: Boxes,
    pub facts: u64,
    /// For each hand: how often a game it comes up, the place of the rule that fits, and the worth of that keep.
    pub hands: [(f32, u16, f32); HANDS],
    /// Of each keep.
    pub worths: [f32; KEEPS],
}

/// Every spot that is common, and the others by their chances. `offset`, from 0 to 1, picks which.
pub(super) fn survey<'a>(pricer: &'a Pricer, page: &Guide, values: &[f64], offset: f64) -> Vec<SampledTurn<'a>> {
    let visits = pricer.visits(page);
    let boxing = Boxing::new(&pricer.rules, page);
    let stride = pricer.rules.boxes().len() as f64 / SAMPLED as f64;
    let mut due = offset;
    let sample = |spot: &'a Spot| {
        let visits = &visits[spot.numbers.clone()];
        let chance: f64 = visits.iter().sum();
        due += (chance / stride).min(1.0);
        if due < 1.0 {
            return None;
        }
        due -= 1.0;
        let mut later = [0.0; OUTLETS];
        for outlet in spot.open.iter().flat_map(|id| 6 * id.index()..6 * id.index() + 6) {
            let worths = pricer.through(spot, outlet).map(|(next, bonus)| bonus + values[next]);
            later[outlet] = worths.zip(visits).map(|(worth, visits)| worth * visits).sum::<f64>() / chance;
        }
        let stopped = boxing.write(spot).map(|it| f64::from(it.points) + later[usize::from(it.outlet)]);
        Some(SampledTurn { spot, weight: chance.max(stride), later, stopped })
    };
    pricer.spots.iter().filter_map(sample).collect()
}

/// The worth of the sampled turns under a page that has the same pars. Only differences mean anything.
pub(super) fn worth(pricer: &Pricer, page: &Guide, turns: &[SampledTurn]) -> f64 {
    let keeping = pricer.keeping(page);
    let mut known = FxHashMap::default();
    let of_turn = |SampledTurn { spot, weight, stopped, .. }: &SampledTurn| {
        let play = || Box::new(keeping.play(spot, pricer.rules.rolls(), |_| {}));
        weight * weighted_sum(pricer.level, &known.entry(keeping.key(spot)).or_insert_with(play)[..], stopped)
    };
    turns.iter().map(of_turn).sum()
}

/// The rolls of the sampled turns under a page that has the same pars.
pub(super) fn rolls(pricer: &Pricer, page: &Guide, turns: &[SampledTurn]) -> Vec<SampledRoll> {
    let keeping = pricer.keeping(page);
    let mut known = FxHashMap::default();
    let mut all = Vec::with_capacity(2 * turns.len());
    for SampledTurn { spot, weight, stopped, .. } in turns {
        let played = known.entry(keeping.key(spot)).or_insert_with(|| {
            let mut arrivals = Vec::new();
            keeping.play(spot, pricer.rules.rolls(), |hands| arrivals.push(*hands));
            let with_keeps = |(left, chances)| (left, chances, keeping.keeps(spot, left));
            (1..).zip(arrivals.into_iter().rev()).map(with_keeps).collect::<Vec<_>>()
        });
        let mut rolled = *stopped;
        for (left, chances, (keeps, places)) in played {
            let worths = worth_of_keeps(&rolled, stopped);
            rolled = std::array::from_fn(|hand| worths[usize::from(keeps[hand])]);
            all.push(SampledRoll {
                open: spot.open,
                facts: spot.facts(*left),
                hands: std::array::from_fn(|hand| ((weight * chances[hand]) as f32, places[hand], rolled[hand] as f32)),
                worths: std::array::from_fn(|keep| worths[keep] as f32),
            });
        }
    }
    all
}
