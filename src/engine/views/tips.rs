//! The web app's view of `tips`: the first few tips, so that a screen can ask for one more each time and show them as
//! they are priced. The cache carries the work from one request to the next.

use serde::Serialize;

use super::View;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::tips::RulesTip;
use crate::analysis::tips::costs::PricedTip;
use crate::engine::Engine;
use crate::engine::questions::tips::{TipsReply, TipsRequest};
use crate::engine::request::request;
use crate::game::Card;
use crate::solver::if_it_fits;
use crate::text::Result;

request! {
    struct TipsViewRequest {
        #[request(flatten)]
        tips: TipsRequest,
        /// How many tips to price. If the cache has them all, the reply has them all.
        first: Option<u32>,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TipsView {
    #[serde(flatten)]
    priced: TipsReply,
    /// How many tips the rules have, priced or not.
    count: usize,
}

impl View for TipsView {}

impl TipsViewRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<TipsView> {
        let first = self.first.map_or(usize::MAX, |first| first as usize);
        let priced = self.tips.answer_by(engine, |analyzer, card| match all_from_cache(analyzer, card)? {
            Some(all) => Ok(all),
            None => analyzer.tips(card, first),
        })?;
        Ok(TipsView { count: RulesTip::all(priced.card.rules()).len(), priced })
    }
}

/// Pricing a tip takes memory, so with none allowed, it is refused before it starts.
fn all_from_cache(analyzer: &Analyzer, card: &Card) -> Result<Option<Vec<PricedTip>>> {
    let mut without_memory = analyzer.clone();
    without_memory.work.max_memory = 0;
    if_it_fits(without_memory.tips(card, usize::MAX))
}
