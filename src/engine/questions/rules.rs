//! The `rules` question: lists the presets, or describes one rule set in full.

use serde::Serialize;

use crate::engine::reply::{Pairs, RulesFields};
use crate::engine::request::{RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::rules::{PRESETS, Rules, Spin};
use crate::text::Result;
use crate::wording::{self, Document};

request! {
    /// With no rules stated it asks for the presets.
    #[command()]
    struct DescribeRequest {
        #[request(flatten)]
        rules: RulesRequest,
        // If no rules are stated, it is the file of the default rules.
        /// Print it as a rule file that spells out every key
        #[arg(long)]
        toml: bool,
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum DescribeReply {
    Presets {
        presets: Vec<PresetFields>,
        #[serde(skip)]
        all: Vec<Rules>,
    },
    RuleSet {
        #[serde(flatten)]
        rules: RulesFields,
        rolls: u8,
        boxes: Vec<BoxFields>,
        spins: Option<Pairs<Spin, f64>>,
        toml: String,
    },
}

#[derive(Serialize)]
pub(crate) struct PresetFields {
    rules: String,
    description: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct BoxFields {
    r#box: String,
    name: String,
    pays: String,
    aliases: Vec<String>,
}

impl PresetFields {
    fn new(rules: &Rules) -> Self {
        Self { rules: rules.name().to_owned(), description: rules.description().map(str::to_owned) }
    }
}

impl Engine {
    pub(crate) fn presets(&self) -> Result<Vec<Rules>> {
        PRESETS.iter().map(|preset| self.load_named(preset.id)).collect()
    }
}

impl DescribeRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<DescribeReply> {
        if !self.rules.is_stated() && !self.toml {
            let all = engine.presets()?;
            return Ok(DescribeReply::Presets { presets: all.iter().map(PresetFields::new).collect(), all });
        }
        let rules = self.rules.check(engine)?;
        let of_box = |id| {
            let it = rules.box_definition(id);
            let aliases = rules.aliases(id).map(str::to_owned).collect();
            BoxFields { r#box: it.id.clone(), name: it.name.clone(), pays: it.describe(rules.dice()), aliases }
        };
        Ok(DescribeReply::RuleSet {
            rolls: rules.rolls(),
            boxes: rules.boxes().iter().map(of_box).collect(),
            spins: rules.reel_source().map(|source| Pairs(Spin::ALL.iter().copied().zip(source.chances()).collect())),
            toml: rules.to_toml(),
            rules: RulesFields(rules),
        })
    }
}

impl Reply for DescribeReply {
    fn write_text(&self, doc: &mut Document) {
        match self {
            Self::Presets { all, .. } => wording::rules::presets(doc, all),
            Self::RuleSet { rules, .. } => wording::rules::explain(doc, &rules.0),
        }
    }
}
