//! The names that the web app shows for rule sets: "Scandinavian Yatzy" for the preset `yatzy`.

use std::path::Path;
use std::sync::Arc;

use super::{PRESETS, Rules};
use crate::text::fold;

impl Rules {
    /// The same rules, whose [`Self::name`] is their title. Rule files and records keep the plain name.
    pub(crate) fn titled(mut self) -> Self {
        let title = self.title();
        if let Some(definition) = Arc::get_mut(&mut self.0) {
            definition.title = title;
        }
        self
    }

    /// The preset's title for a preset, and a marked name for house rules that are named after one. Others have none.
    fn title(&self) -> Option<String> {
        let name = self.0.name.as_str();
        let (base, changes) = name.split_at(name.find(',').unwrap_or(name.len()));
        let preset = PRESETS.iter().find(|preset| [preset.id, preset.title].map(fold).contains(&fold(base)))?;
        if !changes.is_empty() {
            return (self.spec() == Some(name)).then(|| format!("{}{}", preset.title, changes.replace(',', ", ")));
        }
        let load = || Self::load(preset.id, Path::new(""), &super::no_files);
        let is_preset = self.spec() == Some(preset.id) || load().is_ok_and(|rules| rules.plays_like(self));
        Some(if is_preset { preset.title.to_owned() } else { format!("{name} (house rules)") })
    }
}
