//! Forecasts: what play for expected score leads to from a card. [`Analyzer::box_means`] says where the points come
//! from, and [`Analyzer::final_scores`] gives their [`distribution`].
//!
//! Both are read from a book ([`books`]). The distribution of a later card, or of one whose book does not fit in
//! memory, is found by the forward pass in this file. [`stats`] and [`standings`] add what a card already holds, and
//! [`quantized`] keeps every state's distribution at low precision for simulations.

pub(crate) mod books;
pub(crate) mod distribution;
pub(crate) mod quantized;
pub(crate) mod standings;
pub(crate) mod stats;

use serde::{Deserialize, Serialize};

use super::analyzer::Analyzer;
use super::memory::Need;
use crate::game::Card;
use crate::rules::{BoxId, Gain, Rules, State};
use crate::solver::{
    Block, BonusStages, Book, BookKind, BoxMeans, ForwardPass, LANES, Mass, Outcome, Policy, StateSpace, TurnOutcomes,
    Values, forward_pass, if_it_fits,
};
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;
use distribution::Distribution;

/// A box or a bonus. Forecasts, reasons and reviews break a score down by these.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ScoreSource {
    Box(BoxId),
    UpperBonus,
    YahtzeeBonus,
}

impl ScoreSource {
    /// The boxes, and then the bonuses that the rules pay.
    pub(crate) fn all(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let bonuses = [(Self::UpperBonus, rules.upper_bonus()), (Self::YahtzeeBonus, rules.yahtzee_bonus())];
        rules
            .boxes()
            .iter()
            .map(Self::Box)
            .chain(bonuses.into_iter().filter(|&(_, points)| points > 0).map(|(bonus, _)| bonus))
    }

    /// 0 where the card does not say.
    pub(crate) fn points_on(self, card: &Card) -> u32 {
        match self {
            Self::Box(id) => card.score_in(id).unwrap_or(0).into(),
            Self::UpperBonus => card.upper_bonus().unwrap_or(0).into(),
            Self::YahtzeeBonus => card.yahtzee_bonus().unwrap_or(0),
        }
    }
}

/// The main figures of the points still to come.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct ForecastSummary {
    pub(crate) variance: f64,
    /// The expected points of the upper bonus.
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
    pub(crate) fn summary(&self) -> ForecastSummary {
        let variance = self.variance();
        let upper_bonus = self.upper_bonus();
        ForecastSummary { variance, upper_bonus, another_yahtzee_bonus_chance: self.another_yahtzee_bonus_chance() }
    }
}

/// In a forward pass: the chance of being at a state, by the points gained since the pass began.
#[derive(Clone, Serialize, Deserialize)]
struct GainedPoints(#[serde(with = "distribution::Fields")] Distribution);

impl Default for GainedPoints {
    fn default() -> Self {
        Self(Distribution::EMPTY)
    }
}

impl Mass for GainedPoints {
    type Channel = ();

    fn is_empty(&self) -> bool {
        self.0.chances.is_empty()
    }

    #[inline]
    fn receive(&mut self, source: &Self, (): (), chance: f64, gain: Gain) {
        self.0.add(&source.0, gain.total().into(), chance);
    }

    fn finish(&mut self) {
        self.0.drop_tails();
    }
}

/// The forward pass that finds a distribution under best play.
struct DistributionPass<'a>(&'a Values);

impl<'a> ForwardPass for DistributionPass<'a> {
    type Mass = GainedPoints;
    type Scratch = (Policy<'a>, TurnOutcomes);
    type RowSums = ();

    fn rules(&self) -> &Rules {
        self.0.rules()
    }

    fn scratch(&self) -> Self::Scratch {
        (Policy::new(self.0), TurnOutcomes::new())
    }

    fn play(
        &self,
        (policy, outcomes): &mut Self::Scratch,
        block: &Block,
        bonus: BonusStages,
        _: [&GainedPoints; LANES],
        (): &mut (),
        mut emit: impl FnMut(usize, (), Outcome),
    ) {
        policy.solve(block, bonus);
        outcomes.play(&policy.turn, block.used, &*policy);
        outcomes.drain(&policy.turn, block, |lane, outcome| emit(lane, (), outcome));
    }
}

impl Analyzer {
    pub(crate) fn box_means(&self, state: State) -> Result<BoxMeans> {
        Ok(self.book(BookKind::BoxMeans, state, 0)?.box_means(state))
    }

    /// The distribution of the final score from a card with a known total.
    pub(crate) fn final_scores(&self, card: &Card) -> Result<Distribution> {
        let total = card.known_total("a distribution")?;
        Ok(self.distribution_to_come(card.state())?.shifted(total))
    }

    pub(crate) fn distribution_to_come(&self, state: State) -> Result<Distribution> {
        // A forward pass is for one card alone, so it may fit where a book does not.
        if Book::is_opening(state)
            && let Some(scores) = if_it_fits(self.distribution_by_book(state))?
        {
            return Ok(scores);
        }
        self.distribution_by_pass(state)
    }

    /// As [`Self::final_scores`], for a card whose total is known. It writes nothing in the cache but the opening book,
    /// and the book in memory serves the card's later turns.
    pub(crate) fn final_scores_by_book(&self, card: &Card) -> Result<Distribution> {
        Ok(self.distribution_by_book(card.state())?.shifted(card.checked_total()))
    }

    pub(crate) fn distribution_by_pass(&self, state: State) -> Result<Distribution> {
        let rules = self.rules();
        let open = self.rules().open(state.row);
        if open.is_empty() {
            return Ok(Distribution::certain(0));
        }
        let key = CacheKey::new(CacheKind::Distribution, rules, &state);
        if let Some(GainedPoints(scores)) = self.cache.get(key) {
            return Ok(scores);
        }
        let space = StateSpace::new(rules, state);
        let bytes = Need::DistributionByPass(rules, state).bytes();
        let task = self.work.begin(&format!("playing out {}", rules.name()), space.len() as u64, bytes)?;
        let first = GainedPoints(Distribution::certain(0));
        let mut scores = GainedPoints::default();
        for end in forward_pass(&DistributionPass(self.values()), &space, first, &task, drop)? {
            if !end.is_empty() {
                scores.0.add(&end.0, 0, 1.0);
            }
        }
        if self.caches_each_card {
            self.cache.put(key, &format!("{}, {} open", rules.name(), open.len()), &scores, &self.work);
        }
        Ok(scores.0)
    }
}
