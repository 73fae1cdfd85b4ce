//! The built-in rule sets and boxes, which are compiled in from `data/`.
//!
//! `load.rs` looks a name up in [`PRESETS`]. Any rule file may put a stock box on its card without defining it.
//! [`Rules::titled`] gives a rule set the name that the web app shows, such as "Scandinavian Yatzy" for `yatzy`.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::Rules;
use crate::text::fold;

pub(crate) struct Preset {
    pub(crate) id: &'static str,
    /// What the web app calls it.
    title: &'static str,
    pub(super) toml: &'static str,
}

macro_rules! presets {
    ($($id:literal: $title:literal,)+) => {
        &[$(Preset { id: $id, title: $title, toml: include_str!(concat!("../../data/rules/", $id, ".toml")) }),+]
    };
}

pub(crate) const PRESETS: &[Preset] = presets! {
    "official": "Standard Yahtzee",
    "free-joker": "Free-joker Yahtzee",
    "no-joker": "No-joker Yahtzee",
    "plain": "Plain Yahtzee",
    "slots": "Yahtzee Slots",
    "yatzy": "Scandinavian Yatzy",
    "yatzy-forced": "Forced Yatzy",
    "yacht": "Classic Yacht",
    "yacht-dice": "Yacht Dice",
    "kniffel": "Kniffel",
    "generala": "Generala",
    "bonus-roll": "Bonus-roll Yahtzee",
    "maxi-yatzy": "Maxi Yatzy",
    "maxi-yatzy-finnish": "Finnish Maxi Yatzy",
};

impl Preset {
    /// The preset for a game that the names of a card suggest.
    pub(crate) fn of_game(game: &str) -> Option<&'static Self> {
        let id = fold(game);
        PRESETS.iter().find(|preset| preset.id == id)
    }

    /// The first preset that has a box of this name.
    pub(super) fn with_box(name: &str) -> Option<&'static Self> {
        static RULES: LazyLock<Vec<Option<Rules>>> =
            LazyLock::new(|| PRESETS.iter().map(|preset| preset.id.parse().ok()).collect());
        let has_box = |rules: &Option<Rules>| rules.as_ref().is_some_and(|rules| rules.known_box(name).is_some());
        PRESETS.get(RULES.iter().position(has_box)?)
    }
}

/// The definitions of the stock boxes, as the text of a rule file.
pub(super) const STOCK_BOXES: &str = include_str!("../../data/boxes.toml");

/// The id and the name of each stock box, in the order of a card.
pub(super) fn stock_boxes() -> Vec<(String, String)> {
    let file: toml::Table = toml::from_str(STOCK_BOXES).unwrap_or_default();
    let boxes = file.get("boxes").and_then(toml::Value::as_table).into_iter().flatten();
    let name = |definition: &toml::Value| definition.get("name")?.as_str().map(str::to_owned);
    boxes.map(|(id, definition)| (id.clone(), name(definition).unwrap_or_default())).collect()
}

impl Rules {
    /// The same rules, whose [`Self::name`] is their title. Rule files and records keep the plain name.
    pub(crate) fn titled(mut self) -> Self {
        let title = self.title();
        if let Some(rule_set) = Arc::get_mut(&mut self.0) {
            rule_set.title = title;
        }
        self
    }

    /// The title of a preset, with any changes. Other rules that are named after a preset are marked as house rules,
    /// and the rest have no title.
    fn title(&self) -> Option<String> {
        let name = self.0.name.as_str();
        let (base, changes) = name.split_at(name.find(',').unwrap_or(name.len()));
        let preset = PRESETS.iter().find(|preset| [preset.id, preset.title].map(fold).contains(&fold(base)))?;
        if !changes.is_empty() {
            if self.spec() != Some(name) {
                return None;
            }
            return Some(format!("{}{}", preset.title, changes.replace(',', ", ")));
        }
        let load = || Self::load(preset.id, Path::new(""), &super::no_files);
        let is_preset = self.spec() == Some(preset.id) || load().is_ok_and(|rules| rules.plays_like(self));
        Some(if is_preset { preset.title.to_owned() } else { format!("{name} (house rules)") })
    }
}
