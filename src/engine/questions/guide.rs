//! The `guide` question: the one-page strategy guide, and what it scores. The `guide` bot gets its guide here too, from
//! [`Engine::guide`].

use serde::Serialize;

use crate::analysis::guide::definition::Guide;
use crate::analysis::guide::{MOST_LENGTH, USUAL_LENGTH};
use crate::analysis::memory::Need;
use crate::engine::reply::{Pairs, RulesFields};
use crate::engine::request::{RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::Card;
use crate::rules::Rules;
use crate::text::{Key, Result, refuse};
use crate::wording::svg::printed;
use crate::wording::{self, Document};

request! {
    #[command()]
    struct GuideRequest {
        #[request(flatten)]
        rules: RulesRequest,
        /// The most keep rules; 8 and 20 are ready for each preset that can have a guide [default: 8]
        #[arg(long, value_name = "N")]
        length: Option<u32>,
        /// Whether the reply has the guide for printing, as SVG.
        #[arg(skip)]
        chart: bool,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct GuideReply {
    #[serde(flatten)]
    rules: RulesFields,
    keep_rules: Vec<String>,
    otherwise: String,
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, number>"))]
    pars: Pairs<String, i16>,
    expected_final: f64,
    /// Against best play.
    loss: f64,
    /// The guide as SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chart: Option<String>,
    #[serde(skip)]
    text: Document,
}

impl Engine {
    /// The guide of at most `length` keep rules. For rules other than a preset, the search may take minutes.
    pub(crate) fn guide(&self, rules: &Rules, length: usize) -> Result<Guide> {
        rules.require_guide()?;
        self.guides.get_or_make((rules.key(), length), || {
            let task = format!("writing a guide to {}", rules.name());
            self.analyze(&task, &Card::new(rules), &[Need::GuideSearch(rules)], |analyzer| analyzer.guide(length))
        })
    }
}

impl GuideRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<GuideReply> {
        let rules = self.rules.check(engine)?;
        let length = self.length.map_or(USUAL_LENGTH, |length| length as usize);
        if length > MOST_LENGTH {
            refuse!(Limit at Key("length"); Key("length").number(length), " is past the limit of {MOST_LENGTH} keep rules");
        }
        let guide = engine.guide(&rules, length)?;
        let start = Card::new(&rules);
        let own = f64::from(start.checked_total()) + guide.mean(&rules);
        let best = engine.analyzer(&rules)?.expected_final(&start)?;
        let text = Document::of(|doc| wording::guide::write(doc, &rules, &guide, [own, best]));
        Ok(GuideReply {
            keep_rules: guide.keep_rules.iter().map(|rule| wording::guide::keep_rule(&rules, rule)).collect(),
            otherwise: wording::guide::otherwise(&rules, &guide),
            pars: Pairs(rules.box_ids().map(str::to_owned).zip(guide.pars).collect()),
            expected_final: own,
            loss: (best - own).max(0.0),
            chart: self.chart.then(|| printed::to_svg(&text)),
            rules: RulesFields(rules),
            text,
        })
    }
}

impl Reply for GuideReply {
    fn write_text(&self, doc: &mut Document) {
        doc.0.extend_from_slice(&self.text.0);
    }
}
