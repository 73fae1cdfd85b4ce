//! What the usual advice costs.

use serde::{Deserialize, Serialize};

use super::reply::{PositionFields, RulesFields};
use super::request::{CardRequest, Keyed, RulesRequest};
use super::{Engine, Question, Reply};
use crate::analysis::memory::Need;
use crate::analysis::tips::costs::{Exception, PricedTip};
use crate::game::Card;
use crate::text::{Key, Result, refuse};
use crate::wording::{self, Document};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct TipsRequest {
    #[serde(flatten)]
    pub(crate) rules: RulesRequest,
    #[serde(flatten)]
    pub(crate) card: CardRequest,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TipsReply {
    #[serde(flatten)]
    rules: RulesFields,
    tips: Vec<TipFields>,
    #[serde(skip)]
    card: Card,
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

impl Keyed for TipsRequest {
    const KEYS: &[&[Key]] = &[RulesRequest::KEYS, CardRequest::KEYS];
}

impl Question for TipsRequest {
    type Reply = TipsReply;

    fn answer(self, engine: &Engine) -> Result<TipsReply> {
        let card = self.card.check(engine, &self.rules)?;
        if card.is_finished() {
            refuse!(Position at self.card.key(), "the card is finished, so no tip can cost anything; leave it out for a new game");
        }
        let rules = card.rules();
        let priced =
            engine.analyze("pricing the tips", &card, &[Need::Tips(&card)], |analyzer| analyzer.tips(&card))?;
        let of_exception = |it: &Exception| ExceptionFields {
            position: PositionFields::new(&it.position),
            action: rules.action_text(it.best),
            versus: rules.action_text(it.obedient),
            gain: it.gain,
        };
        let of_tip = |it: &PricedTip| TipFields {
            id: it.tip.tip.id,
            text: wording::tips::text(rules, &it.tip),
            cost: it.cost,
            verdict: wording::tips::verdict(it.cost),
            breaks: it.breaks,
            exception: it.exception.as_ref().map(of_exception),
        };
        Ok(TipsReply { rules: RulesFields(rules.clone()), tips: priced.iter().map(of_tip).collect(), card, priced })
    }
}

impl Reply for TipsReply {
    fn words(&self, doc: &mut Document) {
        wording::tips::write(doc, &self.card, &self.priced);
    }
}
