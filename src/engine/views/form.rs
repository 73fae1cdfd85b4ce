//! The `form` view: a rule set to read and to change, and the list of presets.

use serde::Serialize;

use super::{View, rules_key};
use crate::engine::Engine;
use crate::engine::reply::RulesFields;
use crate::engine::request::{RulesRequest, request};
use crate::rules::{Field, PRESETS, Preset, Rules};
use crate::text::{Key, Result};
use crate::wording::capital;

request! {
    struct FormRequest {
        #[request(flatten)]
        rules: RulesRequest,
        /// A field to change, as `KEY=VALUE`.
        change: Option<String>,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct FormView {
    #[serde(flatten)]
    rules: RulesFields,
    rules_key: String,
    description: Option<String>,
    toml: String,
    /// Each rule under a heading, and each box under its name.
    rule_summaries: Vec<(String, String)>,
    boxes: Vec<(String, String)>,
    fields: Vec<Field>,
    presets: Vec<PresetView>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PresetView {
    /// As a request states it.
    rules: &'static str,
    name: String,
    description: Option<String>,
    rules_key: String,
}

impl View for FormView {}

impl FormRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<FormView> {
        let mut rules = self.rules.check(engine)?;
        if let Some(change) = &self.change {
            rules = engine.as_shown(rules.changed(change).map_err(|error| error.at(Key("change")))?);
        }
        let of_box =
            |id| (rules.box_definition(id).name.clone(), capital(&rules.box_definition(id).describe(rules.dice())));
        let of_preset = |(preset, rules): (&Preset, Rules)| PresetView {
            rules: preset.id,
            name: rules.name().to_owned(),
            description: rules.description().map(str::to_owned),
            rules_key: rules_key(&rules),
        };
        Ok(FormView {
            rules_key: rules_key(&rules),
            description: rules.description().map(str::to_owned),
            toml: rules.to_toml(),
            rule_summaries: rules
                .rule_summaries()
                .into_iter()
                .map(|(heading, text)| (heading, capital(&text)))
                .collect(),
            boxes: rules.boxes().iter().map(of_box).collect(),
            fields: rules.form(),
            presets: PRESETS.iter().zip(engine.presets()?).map(of_preset).collect(),
            rules: RulesFields(rules),
        })
    }
}
