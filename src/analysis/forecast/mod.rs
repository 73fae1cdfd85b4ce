//! Forecasts: what play for expected score leads to from a card. [`Analyzer::forecast`] says where the points come
//! from, and gives their [`distribution`], by one forward pass from the card.
//!
//! Reasons and lookahead need the same of every state after a turn, so they read it from a book ([`books`]). [`stats`]
//! and [`standings`] add what a card already holds, and [`quantized`] keeps every state's distribution at low precision
//! for simulations.

pub(crate) mod books;
pub(crate) mod distribution;
pub(crate) mod quantized;
pub(crate) mod standings;
pub(crate) mod stats;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::analyzer::Analyzer;
use super::memory::Need;
use crate::game::Card;
use crate::rules::{BoxId, Rules, State};
use crate::solver::{Accuracy, BoxMeans, Forecast};
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;
use distribution::Distribution;

/// A forecast is cached if its card has at most so many boxes filled. Each filled box halves the time of the pass.
const MOST_FILLED_TO_CACHE: usize = 4;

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

impl Forecast {
    /// The distribution of the final score of a card with this total.
    pub(crate) fn final_scores(&self, total: u32) -> Distribution {
        Distribution { first: total + self.least, chances: self.chances.clone() }
    }
}

impl Analyzer {
    /// The distribution of the final score from a card with a known total.
    pub(crate) fn final_scores(&self, card: &Card) -> Result<Distribution> {
        let total = card.known_total("a distribution")?;
        Ok(self.forecast(card.state(), Accuracy::Full)?.final_scores(total))
    }

    /// What a progress bar or a refusal calls a forward pass or the sweep of a book.
    pub(crate) fn playing_out(&self) -> String {
        format!("playing out {}", self.rules().name())
    }

    /// Looks in memory, then in the cache, and otherwise runs the pass.
    pub(crate) fn forecast(&self, state: State, accuracy: Accuracy) -> Result<Arc<Forecast>> {
        let rules = self.rules();
        let solve = || {
            self.work.require(&self.playing_out(), &[Need::Forecast(rules, state, accuracy)])?;
            Forecast::solve(&*self.game_values(state)?, state, accuracy, &self.work)
        };
        let solve_or_load = || {
            let most_filled = if self.caches_each_card { MOST_FILLED_TO_CACHE } else { 0 };
            if state.row.filled.len() > most_filled {
                return solve();
            }
            let key = CacheKey::new(CacheKind::Distribution, rules, &(state, accuracy));
            if let Some(forecast) = self.cache.get(key) {
                return Ok(forecast);
            }
            let forecast = solve()?;
            let label = format!("{}, {} open", rules.name(), rules.open(state.row).len());
            self.cache.put(key, &label, &forecast, &self.work);
            Ok(forecast)
        };
        self.recent.forecasts.get_or_make((rules.key(), state, accuracy), || solve_or_load().map(Arc::new))
    }
}
