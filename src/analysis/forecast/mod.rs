//! What play for expected score leads to from a card: where its points come from, and their distribution.

pub(crate) mod books;
pub(crate) mod distribution;
pub(crate) mod quantized;
pub(crate) mod score_source;
pub(crate) mod standings;
pub(crate) mod stats;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::books::{OPENING_TURNS, book_bytes};
use crate::analysis::forecast::distribution::Distribution;
use crate::game::Card;
use crate::rules::{Gain, Rules, State};
use crate::solver::{
    Block, BonusStages, BookKind, Bounds, BoxMeans, ForwardPass, LANES, Mass, Outcome, Policy, StateSpace,
    TurnOutcomes, Values, batch_bytes, bytes_of, walk,
};
use crate::store::{CacheKey, CacheKind};
use crate::text::{ErrorKind, Result};

/// How the points still to come are spread, in short.
#[derive(Clone, Copy, Default)]
pub(crate) struct ForecastSummary {
    pub(crate) variance: f64,
    /// In points.
    pub(crate) upper_bonus: f64,
    pub(crate) another_yahtzee_bonus_chance: f64,
}

impl ForecastSummary {
    pub(crate) fn sd(self) -> f64 {
        self.variance.sqrt()
    }

    /// The chance that a card with this to come ends with the upper bonus, unless the card does not say.
    pub(crate) fn upper_bonus_chance(self, card: &Card) -> Option<f64> {
        let points = f64::from(card.rules().upper_bonus().max(1));
        card.upper_bonus().map(|won| ((f64::from(won) + self.upper_bonus) / points).min(1.0))
    }

    /// The chance that the card ends with a Yahtzee bonus. Where it does not say whether it has one, of one more.
    pub(crate) fn yahtzee_bonus_chance(self, card: &Card) -> f64 {
        let has_one = card.yahtzee_bonus().is_some_and(|points| points > 0);
        if has_one { 1.0 } else { self.another_yahtzee_bonus_chance.clamp(0.0, 1.0) }
    }
}

impl BoxMeans {
    pub(crate) fn spread(&self) -> ForecastSummary {
        let variance = self.variance();
        let upper_bonus = self.upper_bonus();
        ForecastSummary { variance, upper_bonus, another_yahtzee_bonus_chance: self.another_yahtzee_bonus_chance() }
    }
}

/// The chance of being at a state, by the points gained since the walk began.
#[derive(Clone)]
struct Arrivals(Distribution);

impl Default for Arrivals {
    fn default() -> Self {
        Self(Distribution::EMPTY)
    }
}

impl Mass for Arrivals {
    fn is_empty(&self) -> bool {
        self.0.chances.is_empty()
    }

    #[inline]
    fn receive(&mut self, source: &Self, _: usize, chance: f64, gain: Gain) {
        self.0.add(&source.0, gain.total().into(), chance);
    }

    fn settle(&mut self) {
        self.0.drop_tails();
    }
}

struct BestPlay<'a>(&'a Values);

impl<'a> ForwardPass for BestPlay<'a> {
    type Mass = Arrivals;
    type Scratch = (Policy<'a>, TurnOutcomes);
    type RowCount = ();

    fn rules(&self) -> &Rules {
        self.0.rules()
    }

    fn scratch(&self) -> Self::Scratch {
        (Policy::new(self.0), TurnOutcomes::new())
    }

    fn play(
        &self,
        (strategy, flow): &mut Self::Scratch,
        (block, bonus): (&Block, BonusStages),
        _: [&Arrivals; LANES],
        (): &mut (),
        mut report: impl FnMut(usize, usize, Outcome),
    ) {
        strategy.solve(block, bonus);
        flow.play(&strategy.turn, block.used, &*strategy);
        flow.drain(&strategy.turn, block, |lane, ending| report(lane, 0, ending));
    }
}

fn walk_bytes(rules: &Rules, space: &StateSpace) -> u64 {
    let bounds = Bounds::new(rules, space);
    let layer_bytes = |layer: usize| {
        let widths = bounds.of_layer(layer).iter().map(|reach| (reach.most - reach.least + 1) as u64).sum();
        bytes_of::<Arrivals>(space.numbers(layer).len() as u64) + bytes_of::<f64>(widths)
    };
    let bytes: Vec<u64> = (0..=space.turns()).map(layer_bytes).collect();
    bytes.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0) + batch_bytes(space)
}

/// The memory that is enough for the table, the shares of a state and of its moves, and perhaps its distribution.
pub(crate) fn forecast_bytes(rules: &Rules, state: State, with_distribution: bool) -> u64 {
    let shares = book_bytes(rules, BookKind::BoxMeans, state, 1.min(rules.open(state.row).len()));
    let scores = with_distribution.then(|| {
        let by_book = has_opening_scores(state).then(|| book_bytes(rules, BookKind::Distributions, state, 0));
        walk_bytes(rules, &StateSpace::new(rules, state)).min(by_book.unwrap_or(u64::MAX))
    });
    Values::bytes(rules).max(shares).max(scores.unwrap_or(0))
}

/// Whether a state's distribution is taken from a book. The card alone decides, so that the last digits are the same
/// whatever is cached.
fn has_opening_scores(state: State) -> bool {
    state.row.filled.len() <= OPENING_TURNS
}

impl Analyzer {
    pub(crate) fn shares(&self, state: State) -> Result<BoxMeans> {
        Ok(self.book(BookKind::BoxMeans, state, 0)?.shares(state))
    }

    /// The distribution of the final score from a card with a known total.
    pub(crate) fn final_scores(&self, card: &Card) -> Result<Distribution> {
        let total = card.known_total("a distribution")?;
        Ok(self.scores_to_come(card.state())?.shifted(total))
    }

    pub(crate) fn scores_to_come(&self, state: State) -> Result<Distribution> {
        match has_opening_scores(state).then(|| self.scores_by_book(state)) {
            // A walk minds one card alone, so it may fit where a book does not.
            Some(Err(error)) if error.kind() == ErrorKind::Limit => self.scores_by_walk(state),
            Some(scores) => scores,
            None => self.scores_by_walk(state),
        }
    }

    /// As [`Self::final_scores`], for a card whose total is known. It writes nothing in the cache but the opening book,
    /// and the book in memory serves the card's later turns.
    pub(crate) fn final_scores_by_book(&self, card: &Card) -> Result<Distribution> {
        Ok(self.scores_by_book(card.state())?.shifted(card.checked_total()))
    }

    pub(crate) fn scores_by_walk(&self, state: State) -> Result<Distribution> {
        let rules = self.rules();
        let open = self.rules().open(state.row);
        if open.is_empty() {
            return Ok(Distribution::certain(0));
        }
        let key = CacheKey::new(CacheKind::Distribution, rules, &[state], &[]);
        if let Some((&first, chances)) = self.cache.get(key).as_deref().and_then(<[f64]>::split_first) {
            return Ok(Distribution { first: u32::from(first as u16), chances: chances.to_vec() });
        }
        let space = StateSpace::new(rules, state);
        let task =
            self.work.begin(&format!("playing out {}", rules.name()), space.len() as u64, walk_bytes(rules, &space))?;
        let mut start = vec![Arrivals::default(); space.numbers(0).len()];
        start[space.place(state)] = Arrivals(Distribution::certain(0));
        let mut scores = Distribution::EMPTY;
        for end in walk(&BestPlay(self.values()), &space, start, &task, drop)?.iter().filter(|end| !end.is_empty()) {
            scores.add(&end.0, 0, 1.0);
        }
        if self.caches_each_card {
            let label = format!("{}, {} open", rules.name(), open.len());
            self.cache.put(key, &label, &[&[scores.first.into()], &scores.chances], &self.work);
        }
        Ok(scores)
    }
}
