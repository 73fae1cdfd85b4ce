//! What each tip costs, and where best play breaks it. [`Analyzer::tips`] is the entry point.
//!
//! One forward pass under best play ([`super::breaks`]) finds the tips that it ever breaks. For each of
//! those, a backward sweep with its moves banned then gives the best expected score of a player who follows it.

use serde::{Deserialize, Serialize};

use super::RulesTip;
use super::breaks::{Breaks, count_breaks};
use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::memory::Need;
use crate::game::{Card, Position};
use crate::rules::Action;
use crate::solver::StateSpace;
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;

/// Part of the cache key. Raise it when a tip is added or changed.
const VERSION: u32 = 3;

pub(crate) struct PricedTip {
    pub(crate) tip: RulesTip,
    /// In points a game.
    pub(crate) cost: f64,
    /// The decisions in a best-played game at which following the tip would lose.
    pub(crate) breaks: f64,
    pub(crate) exception: Option<Exception>,
}

/// The position at which breaking a tip matters most: its chance times the gain is highest.
pub(crate) struct Exception {
    pub(crate) position: Position,
    pub(crate) best: Action,
    /// The best move that the tip allows.
    pub(crate) best_allowed: Action,
    pub(crate) gain: f64,
}

/// What is found of one tip, as the cache holds it.
#[derive(Serialize, Deserialize)]
struct Figures {
    /// `None` until the tip is priced.
    cost: Option<f64>,
    breaks: Breaks,
}

impl Analyzer {
    /// Prices the first `most` tips over the rest of a card. Tips about boxes that the rules lack are not counted.
    /// The cache keeps those that are priced, so a caller can show them as they come by asking for one more each time.
    pub(crate) fn tips(&self, card: &Card, most: usize) -> Result<Vec<PricedTip>> {
        let tips = RulesTip::all(self.rules());
        let key = CacheKey::new(CacheKind::Tips, self.rules(), &(VERSION, card.state()));
        let mut all: Vec<Figures> = self.cache.get(key).unwrap_or_default();
        if all.is_empty() || all.iter().take(most).any(|figures| figures.cost.is_none()) {
            self.price(&tips, most, card, &mut all)?;
            self.cache.put(key, &format!("{}, {} open", self.rules().name(), card.open().len()), &all, &self.work);
        }
        let mut priced = Vec::new();
        for (tip, Figures { cost, breaks }) in tips.into_iter().zip(all).take(most) {
            let Some(cost) = cost else { continue };
            let position = breaks.exception.and_then(|example| example.position(card, &[]));
            let exception = position.map(|position| self.exception(&tip, position)).transpose()?.flatten();
            priced.push(PricedTip { cost, breaks: breaks.times, exception, tip });
        }
        Ok(priced)
    }

    /// Finds the costs that the first `most` tips lack. If `all` is empty, it first counts the breaks of every tip.
    fn price(&self, tips: &[RulesTip], most: usize, card: &Card, all: &mut Vec<Figures>) -> Result<()> {
        let values = &*self.game_values(card.state())?;
        let space = StateSpace::new(self.rules(), card.state());
        let priced = all.iter().filter(|figures| figures.cost.is_some()).count();
        let passes = usize::from(all.is_empty()) + tips.len().min(most) - priced;
        let task = self.work.begin("pricing the tips", (space.len() * passes) as u64, Need::Tips(card).bytes())?;
        if all.is_empty() {
            *all = count_breaks(values, tips, &space, &task)?
                .into_iter()
                .map(|breaks| Figures { cost: None, breaks })
                .collect();
        }
        let best = values.at(card.state());
        for (tip, figures) in tips.iter().zip(all).take(most).skip(priced) {
            // A tip that best play never breaks costs nothing.
            let value = if figures.breaks.times > 0.0 { values.value_with_bans(tip, &space, &task)? } else { best };
            figures.cost = Some((best - value).max(0.0));
        }
        Ok(())
    }

    fn exception(&self, tip: &RulesTip, position: Position) -> Result<Option<Exception>> {
        let row = position.card.state().row;
        let advice = self.rank_moves(&position, RankBy::Score, usize::MAX)?;
        let mut choices = advice.choices().iter();
        let best_allowed = choices.find(|choice| !tip.forbids(row, position.stage, position.decision, choice.action()));
        Ok(best_allowed.map(|best_allowed| Exception {
            best: advice.best().action(),
            best_allowed: best_allowed.action(),
            gain: best_allowed.loss(),
            position,
        }))
    }
}
