//! The distribution of the final score, and each box's share.

use serde::{Deserialize, Serialize};

use super::reply::{Pairs, RulesFields};
use super::request::{CardRequest, Keyed, RulesRequest, lenient};
use super::{Engine, Question, Reply};
use crate::analysis::forecast::stats::{BonusStats, Stats};
use crate::text::{Key, Result};
use crate::wording::chart::{self, Curve};
use crate::wording::{self, Document};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct StatsRequest {
    #[serde(flatten)]
    pub(crate) rules: RulesRequest,
    #[serde(flatten)]
    pub(crate) card: CardRequest,
    /// A final score to place among the others.
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) score: Option<u32>,
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) chart: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StatsReply {
    #[serde(flatten)]
    rules: RulesFields,
    total: u32,
    expected_final: f64,
    sd: f64,
    median: u32,
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, number>"))]
    percentiles: Pairs<u8, u32>,
    boxes: Vec<BoxStatsFields>,
    upper_bonus: BonusStats,
    yahtzee_bonus: BonusStats,
    unitemised: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<f64>,
    distribution: Vec<ScoreChance>,
    /// As SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chart: Option<String>,
    #[serde(skip)]
    stats: Stats,
    #[serde(skip)]
    score: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BoxStatsFields {
    r#box: String,
    mean: Option<f64>,
    sd: Option<f64>,
    zero: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ScoreChance {
    score: u32,
    probability: f64,
}

impl Keyed for StatsRequest {
    const KEYS: &[&[Key]] = &[RulesRequest::KEYS, CardRequest::KEYS, &[Key("score"), Key("chart")]];
}

impl Question for StatsRequest {
    type Reply = StatsReply;

    fn answer(self, engine: &Engine) -> Result<StatsReply> {
        let has_chart = self.chart;
        let reply = self.figures(engine)?;
        let Stats { card, scores, expected_final, .. } = &reply.stats;
        let draw = || chart::distributions(card, &[Curve::new(card, scores, *expected_final)], reply.score);
        Ok(StatsReply { chart: has_chart.then(draw).transpose()?, ..reply })
    }
}

impl StatsRequest {
    /// The reply without its chart.
    pub(super) fn figures(self, engine: &Engine) -> Result<StatsReply> {
        let card = self.card.check(engine, &self.rules)?;
        let total = card.known_total("'stats'")?;
        let stats = engine.with_forecast(&card, |analyzer| analyzer.stats(card.clone()))?;
        let rules = card.rules();
        let scores = &stats.scores;
        let of_box = |id| BoxStatsFields {
            r#box: rules.category(id).id.clone(),
            mean: stats.share(id).map(|share| share.mean),
            sd: stats.share(id).map(|share| share.sd()),
            zero: stats.share(id).map(|share| share.zero),
        };
        Ok(StatsReply {
            rules: RulesFields(rules.clone()),
            total,
            expected_final: stats.expected_final,
            sd: stats.sd(),
            median: stats.median(),
            percentiles: Pairs(stats.percentiles().into()),
            boxes: rules.boxes().iter().map(of_box).collect(),
            upper_bonus: stats.upper_bonus(),
            yahtzee_bonus: stats.yahtzee_bonus(),
            unitemised: stats.unitemised(),
            at_least: self.score.map(|score| scores.at_least(score)),
            distribution: scores.iter().map(|(score, probability)| ScoreChance { score, probability }).collect(),
            chart: None,
            score: self.score,
            stats,
        })
    }
}

impl Reply for StatsReply {
    fn words(&self, doc: &mut Document) {
        wording::stats::write(doc, &self.stats, self.score);
    }
}
