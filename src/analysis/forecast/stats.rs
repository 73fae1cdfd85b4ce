//! A card's prospects under play for expected score, with what it already holds counted in.

use crate::analysis::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::score_source::ScoreSource;
use crate::game::Card;
use crate::rules::BoxId;
use crate::solver::{BoxMeans, BoxStats};
use crate::text::Result;

const PERCENTILES: [u8; 9] = [1, 5, 10, 25, 50, 75, 90, 95, 99];

pub(crate) struct Stats {
    /// Its total is known.
    pub(crate) card: Card,
    pub(crate) expected_final: f64,
    /// Of the final score.
    pub(crate) scores: Distribution,
    shares: BoxMeans,
}

#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct BonusStats {
    pub(crate) mean: f64,
    /// Nothing where the card does not say whether it is won.
    pub(crate) chance: Option<f64>,
}

impl Analyzer {
    /// The card's total is known.
    pub(crate) fn stats(&self, card: Card) -> Result<Stats> {
        // The scores go first, since a book of them has the shares too.
        let scores = self.final_scores(&card)?;
        let shares = self.shares(card.state())?;
        Ok(Stats { expected_final: self.expected_final(&card), card, scores, shares })
    }

    /// As [`Stats::source_means`], without the distribution, which takes twenty times the memory.
    pub(crate) fn pars(&self, card: Card) -> Result<Vec<(ScoreSource, f64)>> {
        let shares = self.shares(card.state())?;
        Ok(Stats { expected_final: self.expected_final(&card), card, scores: Distribution::EMPTY, shares }
            .source_means())
    }
}

impl Stats {
    pub(crate) fn sd(&self) -> f64 {
        self.shares.spread().sd()
    }

    pub(crate) fn median(&self) -> u32 {
        self.scores.quantile(0.5)
    }

    pub(crate) fn percentiles(&self) -> [(u8, u32); 9] {
        PERCENTILES.map(|percent| (percent, self.scores.quantile(f64::from(percent) / 100.0)))
    }

    /// Nothing for a filled box whose score the card does not give.
    pub(crate) fn share(&self, id: BoxId) -> Option<BoxStats> {
        if self.card.open().has(id) { Some(self.shares.of(id)) } else { self.card.score_in(id).map(BoxStats::certain) }
    }

    pub(crate) fn upper_bonus(&self) -> BonusStats {
        let card = &self.card;
        let shares = &self.shares;
        BonusStats {
            mean: f64::from(card.upper_bonus().unwrap_or(0)) + shares.upper_bonus(),
            chance: shares.spread().upper_bonus_chance(card),
        }
    }

    pub(crate) fn yahtzee_bonus(&self) -> BonusStats {
        let mean = f64::from(self.card.yahtzee_bonus().unwrap_or(0)) + self.shares.yahtzee_bonus();
        BonusStats { mean, chance: Some(self.shares.spread().yahtzee_bonus_chance(&self.card)) }
    }

    /// Each box and bonus with its mean, where that is known.
    pub(crate) fn source_means(&self) -> Vec<(ScoreSource, f64)> {
        let mean = |source| match source {
            ScoreSource::Box(id) => Some(self.share(id)?.mean),
            ScoreSource::UpperBonus => Some(self.upper_bonus().mean),
            ScoreSource::YahtzeeBonus => Some(self.yahtzee_bonus().mean),
        };
        ScoreSource::all(self.card.rules()).filter_map(|source| Some((source, mean(source)?))).collect()
    }

    /// The points of the total that the card puts in no box or bonus.
    pub(crate) fn unitemised(&self) -> u32 {
        let card = &self.card;
        let boxes: u32 = card.rules().boxes().iter().filter_map(|id| card.score_in(id)).map(u32::from).sum();
        let bonuses = u32::from(card.upper_bonus().unwrap_or(0)) + card.yahtzee_bonus().unwrap_or(0);
        card.checked_total().saturating_sub(boxes + bonuses)
    }
}
