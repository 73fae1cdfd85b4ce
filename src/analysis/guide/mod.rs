//! A strategy that fits one page, found by search and priced exactly.

mod boxing;
pub(crate) mod definition;
pub(crate) mod hold;
mod keeping;
mod pricing;
mod proposals;
mod search;
mod spot;
mod survey;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::analysis::analyzer::Analyzer;
use crate::rules::Rules;
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;
use definition::Guide;
use pricing::Pricer;

pub(crate) const USUAL_LENGTH: usize = 8;
pub(crate) const MOST_LENGTH: usize = 40;
/// Part of the cache key. Raise it with any change to the search, or to what a page means.
const VERSION: u32 = 2;
/// What the search finds for the presets, a line for each.
const SHIPPED: &str = include_str!("../../../data/guides.jsonl");

#[derive(Serialize, Deserialize)]
struct Shipped {
    rules: String,
    length: usize,
    page: Guide,
}

impl Shipped {
    fn all() -> impl Iterator<Item = Self> {
        SHIPPED.lines().filter_map(|line| serde_json::from_str(line).ok())
    }
}

impl Guide {
    /// The exact mean of the points of a game that is played by it.
    pub(crate) fn mean(&self, rules: &Rules) -> f64 {
        Pricer::new(rules, self.holds()).values(self)[0]
    }
}

impl Analyzer {
    /// The page of at most so many keep rules, if it needs no search.
    pub(crate) fn guide_at_hand(&self, length: usize) -> Option<Guide> {
        let is_for_these = |it: &Shipped| it.rules.parse().is_ok_and(|preset| self.rules().plays_like(&preset));
        let shipped = Shipped::all().find(|it| it.length == length && is_for_these(it));
        shipped.map(|it| it.page).or_else(|| self.cache.get(self.guide_key(length)))
    }

    /// A page that needs no search: that of these rules, or else of a preset with the same boxes.
    pub(super) fn sensible_page(&self) -> Option<Guide> {
        let has_these_boxes = |it: &Shipped| it.rules.parse().is_ok_and(|preset| self.rules().has_boxes_of(&preset));
        self.guide_at_hand(USUAL_LENGTH).or_else(|| Shipped::all().find(has_these_boxes).map(|it| it.page))
    }

    /// The rules have no reels.
    pub(crate) fn guide(&self, length: usize) -> Result<Guide> {
        if let Some(page) = self.guide_at_hand(length) {
            return Ok(page);
        }
        let page = search::search(self.rules(), length, &self.work)?;
        self.cache.put(
            self.guide_key(length),
            &format!("{}, {length} keep rules", self.rules().name()),
            &page,
            &self.work,
        );
        Ok(page)
    }

    fn guide_key(&self, length: usize) -> CacheKey {
        CacheKey::new(CacheKind::Guide, self.rules(), &(VERSION, length as u64))
    }
}
