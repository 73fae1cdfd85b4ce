//! The guide: a policy short enough to print on one sheet, found by search and evaluated exactly. [`Analyzer::guide`]
//! is the entry point. The guides for the presets are shipped in `data/guides.jsonl`, and others are cached.
//!
//! - [`definition`] says what a guide is and how it is followed, and [`keep_pattern`] lists the dice that a rule keeps.
//! - [`evaluation`] finds the exact mean of a guide.
//! - [`sample`] estimates cheaply which changes to a guide would gain most.
//! - [`blunders`] penalises a guide for keeps that are plainly wrong.
//! - [`search`] improves a guide by hill climbing with those three.

mod blunders;
pub(crate) mod definition;
mod evaluation;
pub(crate) mod keep_pattern;
mod sample;
mod search;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::analyzer::Analyzer;
use crate::dice::DiceCount;
use crate::rules::Rules;
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;
use definition::Guide;
use evaluation::Evaluator;

/// A guide is for five dice.
const DICE: DiceCount = DiceCount::Five;
const HANDS: usize = DICE.hand_count();
const PARTIAL_KEEPS: usize = DICE.part_count();
const KEEPS: usize = DICE.keep_count();

pub(crate) const USUAL_LENGTH: usize = 8;
pub(crate) const MOST_LENGTH: usize = 40;
/// Part of the cache key. Raise it with any change to the search, or to what a guide means.
const VERSION: u32 = 3;
/// What the search finds for the presets, a line for each.
const SHIPPED: &str = include_str!("../../../data/guides.jsonl");

#[derive(Serialize, Deserialize)]
struct Shipped {
    rules: String,
    length: usize,
    #[serde(rename = "page")]
    guide: Guide,
}

impl Shipped {
    fn all() -> impl Iterator<Item = Self> {
        SHIPPED.lines().filter_map(|line| serde_json::from_str(line).ok())
    }
}

/// The memory of a search, for rules with so many states.
pub(crate) fn search_bytes(rules: &Rules, states: usize) -> u64 {
    // Two runs go at once. Each holds up to twelve numbers for a state, and a few tables for each sampled roll.
    const BYTES_FOR_SAMPLED_ROLL: usize = 48 << 10;
    let sampled_rolls = states.min(sample::SAMPLED) * usize::from(rules.rolls() - 1);
    (24 * size_of::<f64>() * states + BYTES_FOR_SAMPLED_ROLL * sampled_rolls) as u64
}

impl Guide {
    /// The exact mean of the points of a game that is played by it.
    pub(crate) fn mean(&self, rules: &Rules) -> f64 {
        Evaluator::new(rules, self.patterns()).values(self)[0]
    }
}

impl Analyzer {
    /// The guide of at most so many keep rules, if it is shipped or cached.
    pub(crate) fn stored_guide(&self, length: usize) -> Option<Guide> {
        let is_for_these =
            |shipped: &Shipped| shipped.rules.parse().is_ok_and(|preset| self.rules().plays_like(&preset));
        let shipped = Shipped::all().find(|shipped| shipped.length == length && is_for_these(shipped));
        shipped.map(|shipped| shipped.guide).or_else(|| self.cache.get(self.guide_key(length)))
    }

    /// A guide that needs no search: that of these rules, or else of a preset with the same boxes.
    pub(super) fn guide_without_search(&self) -> Option<Guide> {
        let has_these_boxes =
            |shipped: &Shipped| shipped.rules.parse().is_ok_and(|preset| self.rules().has_boxes_of(&preset));
        self.stored_guide(USUAL_LENGTH).or_else(|| Shipped::all().find(has_these_boxes).map(|shipped| shipped.guide))
    }

    /// The guide of at most so many keep rules. The rules must support a guide.
    pub(crate) fn guide(&self, length: usize) -> Result<Guide> {
        if let Some(guide) = self.stored_guide(length) {
            return Ok(guide);
        }
        let guide = search::search(self.rules(), length, &self.work)?;
        let label = format!("{}, {length} keep rules", self.rules().name());
        self.cache.put(self.guide_key(length), &label, &guide, &self.work);
        Ok(guide)
    }

    fn guide_key(&self, length: usize) -> CacheKey {
        CacheKey::new(CacheKind::Guide, self.rules(), &(VERSION, length as u64))
    }
}
