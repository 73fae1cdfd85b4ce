//! The figures of the `stats` command. [`Stats`] adds what a card already holds to the forecast for the rest of it, and
//! so describes the final card.

use super::ScoreSource;
use crate::analysis::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::game::Card;
use crate::rules::BoxId;
use crate::solver::{Accuracy, BoxMeans, BoxStats, Spending, if_it_fits};
use crate::text::Result;

const PERCENTILES: [u8; 9] = [1, 5, 10, 25, 50, 75, 90, 95, 99];

/// What best play makes of a card.
pub(crate) struct Stats {
    /// Its total is known.
    pub(crate) card: Card,
    pub(crate) expected_final: f64,
    /// Of the final score.
    pub(crate) scores: Distribution,
    means: BoxMeans,
    /// The spare rolls that each turn to come spends. It is empty under rules without any.
    spending: Vec<Spending>,
}

/// The figures that a review compares a game with. They leave out what does not fit in memory.
pub(crate) struct Par {
    pub(crate) card: Card,
    pub(crate) expected_final: f64,
    scores: Option<Distribution>,
    means: Option<BoxMeans>,
}

#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct BonusStats {
    pub(crate) mean: f64,
    /// `None` where the card does not say whether it is won.
    pub(crate) chance: Option<f64>,
}

impl Analyzer {
    /// The card's total is known.
    pub(crate) fn stats(&self, card: Card, accuracy: Accuracy) -> Result<Stats> {
        let forecast = self.forecast(card.state(), accuracy)?;
        let scores = forecast.final_scores(card.known_total("a distribution")?);
        let means = forecast.means.clone();
        let spending = forecast.spending.clone();
        Ok(Stats { expected_final: self.expected_final(&card)?, card, scores, means, spending })
    }

    /// What does not fit in memory is left out with a note. The box means alone take a fifth of the memory of the
    /// distribution. Only in a large game may they be left out too.
    pub(crate) fn par(&self, card: Card, accuracy: Accuracy) -> Result<Par> {
        let refusal = match self.stats(card.clone(), accuracy) {
            Ok(Stats { card, expected_final, scores, means, .. }) => {
                return Ok(Par { card, expected_final, scores: Some(scores), means: Some(means) });
            }
            Err(refusal) if refusal.memory_needed().is_some() => refusal,
            Err(error) => return Err(error),
        };
        let means = self.box_means(card.state());
        let means = if self.rules().is_large() { if_it_fits(means)? } else { Some(means?) };
        let expected_final = self.expected_final(&card)?;
        let left_out =
            if means.is_some() { "the percentile is" } else { "the percentile and the pars of the boxes are" };
        // The par is that of the first turn, so no later turn is worth naming.
        let needed = refusal.memory_needed().unwrap_or(0);
        let plain = self.work.check(&self.playing_out(), needed.saturating_sub(self.work.held)).err();
        let refusal = plain.filter(|_| self.rules().is_large()).unwrap_or(refusal);
        self.work.note(refusal.within(format!("{left_out} left out")).message());
        Ok(Par { card, expected_final, scores: None, means })
    }
}

impl Par {
    /// The share of best-played games that a final score beats.
    pub(crate) fn beaten_by(&self, score: u32) -> Option<f64> {
        self.scores.as_ref().map(|scores| scores.below(score))
    }

    pub(crate) fn sd(&self) -> Option<f64> {
        self.means.as_ref().map(|means| means.summary().sd())
    }

    /// Each box and bonus with its mean, where that is known.
    pub(crate) fn source_means(&self) -> Option<Vec<(ScoreSource, f64)>> {
        let card = &self.card;
        let means = self.means.as_ref()?;
        let mean = |source| match source {
            ScoreSource::Box(id) => Some(box_stats(card, means, id)?.mean),
            ScoreSource::UpperBonus => Some(f64::from(source.points_on(card)) + means.upper_bonus()),
            ScoreSource::YahtzeeBonus => Some(f64::from(source.points_on(card)) + means.yahtzee_bonus()),
        };
        Some(ScoreSource::all(card.rules()).filter_map(|source| Some((source, mean(source)?))).collect())
    }
}

/// `None` for a filled box whose score the card does not give.
fn box_stats(card: &Card, means: &BoxMeans, id: BoxId) -> Option<BoxStats> {
    if card.open().has(id) { Some(means.of(id)) } else { card.score_in(id).map(BoxStats::certain) }
}

impl Stats {
    pub(crate) fn median(&self) -> u32 {
        self.scores.quantile(0.5)
    }

    /// The number of each turn to come, with the spare rolls that it spends.
    pub(crate) fn spending_by_turn(&self) -> impl Iterator<Item = (usize, Spending)> {
        (self.card.state().row.filled.len() + 1..).zip(self.spending.iter().copied())
    }

    pub(crate) fn percentiles(&self) -> [(u8, u32); 9] {
        PERCENTILES.map(|percent| (percent, self.scores.quantile(f64::from(percent) / 100.0)))
    }

    pub(crate) fn sd(&self) -> f64 {
        self.means.summary().sd()
    }

    /// `None` for a filled box whose score the card does not give.
    pub(crate) fn box_stats(&self, id: BoxId) -> Option<BoxStats> {
        box_stats(&self.card, &self.means, id)
    }

    pub(crate) fn upper_bonus(&self) -> BonusStats {
        let card = &self.card;
        let means = &self.means;
        BonusStats {
            mean: f64::from(card.upper_bonus().unwrap_or(0)) + means.upper_bonus(),
            chance: means.summary().upper_bonus_chance(card),
        }
    }

    pub(crate) fn yahtzee_bonus(&self) -> BonusStats {
        let mean = f64::from(self.card.yahtzee_bonus().unwrap_or(0)) + self.means.yahtzee_bonus();
        BonusStats { mean, chance: Some(self.means.summary().yahtzee_bonus_chance(&self.card)) }
    }

    /// The points of the total that the card puts in no box or bonus.
    pub(crate) fn unitemised(&self) -> u32 {
        let card = &self.card;
        let boxes: u32 = card.rules().boxes().iter().filter_map(|id| card.score_in(id)).map(u32::from).sum();
        let bonuses = u32::from(card.upper_bonus().unwrap_or(0)) + card.yahtzee_bonus().unwrap_or(0);
        card.checked_total().saturating_sub(boxes + bonuses)
    }
}
