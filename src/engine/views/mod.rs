//! Answers that are laid out for a screen, with all that can be tapped and every sentence, so that the page needs no rule.

mod card;
pub(super) mod choices;
pub(super) mod coach;
pub(super) mod form;
pub(super) mod index;
pub(super) mod practice;
pub(super) mod review;
pub(super) mod standings;
pub(super) mod step;
mod turn;

use serde::Serialize;
use serde_json::Value;

use super::Reply;
use super::reply::Pairs;
use crate::rules::Rules;
use crate::text::{Key, Setting, SettingValue};
use crate::wording::Document;

/// A view has its words in it.
trait View: Serialize {}

impl<T: View> Reply for T {
    fn write_text(&self, _: &mut Document) {}
}

/// Equal for rules that play alike, whatever their names. It may change from one release to the next.
fn rules_key(rules: &Rules) -> String {
    format!("{:x}", rules.key().0)
}

/// Something to tap, and the `input` of a table that it stands for.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Offer {
    label: String,
    input: String,
}

/// The keys of a request that is ready to be sent.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "object"))]
struct Keys(Pairs<&'static str, Value>);

impl FromIterator<Setting> for Keys {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Self {
        let pair = |Setting { key, value }| match value {
            SettingValue::On => (key.word(), true.into()),
            SettingValue::Number(text) | SettingValue::Text(text) => (key.word(), text.into()),
            SettingValue::Each(texts) => (key.word(), texts.into()),
        };
        Self(Pairs(settings.into_iter().filter(|it| it.key != Key("ask")).map(pair).collect()))
    }
}
