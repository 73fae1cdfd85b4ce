//! The web app's views: replies that are laid out for a screen, with every button and every sentence, so that the web
//! app needs no rule of the game. Only `embedding.rs` serves them, and they may change in any release.
//!
//! `step`, `review`, `standings` and `tips` present the results of the questions of those names. The other views
//! answer requests that only the web app makes.

mod card;
pub(super) mod choices;
pub(super) mod coach;
pub(super) mod form;
pub(super) mod index;
pub(super) mod practice;
pub(super) mod review;
pub(super) mod standings;
pub(super) mod step;
pub(super) mod tips;
mod turn;

use serde::Serialize;
use serde_json::Value;

use super::Reply;
use super::reply::Pairs;
use crate::rules::Rules;
use crate::text::{Key, Setting, SettingValue};
use crate::wording::Document;

/// A reply that has its sentences in its fields, and so has no separate text.
trait View: Serialize {}

impl<T: View> Reply for T {
    fn write_text(&self, _: &mut Document) {}
}

/// Equal for rules that play alike, whatever their names. It may change from one release to the next.
fn rules_key(rules: &Rules) -> String {
    format!("{:x}", rules.key().0)
}

/// A button, and the `input` of a `step` that it sends.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Button {
    label: String,
    input: String,
}

/// The keys of a request that is ready to be sent.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "object"))]
struct RequestKeys(Pairs<&'static str, Value>);

impl FromIterator<Setting> for RequestKeys {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Self {
        let pair = |Setting { key, value }| match value {
            SettingValue::On => (key.word(), true.into()),
            SettingValue::Number(text) | SettingValue::Text(text) => (key.word(), text.into()),
            SettingValue::Each(texts) => (key.word(), texts.into()),
        };
        Self(Pairs(settings.into_iter().filter(|it| it.key != Key("ask")).map(pair).collect()))
    }
}
