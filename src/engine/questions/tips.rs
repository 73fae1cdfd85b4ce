//! The `tips` question: what each piece of the usual advice costs, and a position where it fails.

use serde::Serialize;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::memory::Need;
use crate::analysis::tips::costs::{Exception, PricedTip};
use crate::engine::reply::{PositionFields, RulesFields};
use crate::engine::request::{CardRequest, RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::Card;
use crate::text::{Result, refuse};
use crate::wording::{self, Document};

request! {
    #[command()]
    struct TipsRequest {
        #[request(flatten)]
        rules: RulesRequest,
        #[request(flatten)]
        card: CardRequest,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TipsReply {
    #[serde(flatten)]
    rules: RulesFields,
    tips: Vec<TipFields>,
    #[serde(skip)]
    pub(crate) card: Card,
    #[serde(skip)]
    priced: Vec<PricedTip>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct TipFields {
    id: &'static str,
    text: String,
    cost: f64,
    verdict: &'static str,
    breaks: f64,
    exception: Option<ExceptionFields>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ExceptionFields {
    #[serde(flatten)]
    position: PositionFields,
    action: String,
    versus: String,
    gain: f64,
}

impl TipsRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<TipsReply> {
        self.answer_by(engine, |analyzer, card| analyzer.tips(card, usize::MAX))
    }

    /// `price` gives the tips that the reply lists.
    pub(crate) fn answer_by(
        self,
        engine: &Engine,
        price: impl FnOnce(&Analyzer, &Card) -> Result<Vec<PricedTip>>,
    ) -> Result<TipsReply> {
        let card = self.card.check(engine, &self.rules)?;
        if card.is_finished() {
            refuse!(Position at self.card.key(), "the card is finished, so no tip can cost anything; leave it out for a new game");
        }
        let rules = card.rules();
        let priced =
            engine.analyze("pricing the tips", &card, &[Need::Tips(&card)], |analyzer| price(analyzer, &card))?;
        let of_exception = |exception: &Exception| ExceptionFields {
            position: PositionFields::new(&exception.position),
            action: rules.action_text(exception.best),
            versus: rules.action_text(exception.best_allowed),
            gain: exception.gain,
        };
        let of_tip = |priced: &PricedTip| TipFields {
            id: priced.tip.tip.id,
            text: wording::tips::text(rules, &priced.tip),
            cost: priced.cost,
            verdict: wording::tips::verdict(priced.cost),
            breaks: priced.breaks,
            exception: priced.exception.as_ref().map(of_exception),
        };
        Ok(TipsReply { rules: RulesFields(rules.clone()), tips: priced.iter().map(of_tip).collect(), card, priced })
    }
}

impl Reply for TipsReply {
    fn write_text(&self, doc: &mut Document) {
        wording::tips::write(doc, &self.card, &self.priced);
    }
}
