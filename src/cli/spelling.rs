//! Spells the keys in a message as flags. The engine's messages name keys such as `rolls_left`, and [`AsFlags`] writes
//! them as `--rolls-left`.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::shell::Shell;
use crate::text::{Key, Setting, SettingValue, Spelling};

pub(super) struct AsFlags;

/// The file of `--table`, which is all that its rules can be named by.
pub(super) static TABLE: OnceLock<PathBuf> = OnceLock::new();

/// The rules that hold where no flag names any, if they are not the official ones.
pub(super) fn default_spec() -> Option<String> {
    std::env::var_os("YAHTZEE_RULES")
        .map(|spec| spec.to_string_lossy().into_owned())
        .filter(|spec| !spec.trim().is_empty())
}

impl Spelling for AsFlags {
    fn key(&self, key: Key) -> String {
        match key {
            Key("slots.reels") => "'yahtzee reels'".to_owned(),
            Key("cards") => "--card".to_owned(),
            Key("chart") => "--svg".to_owned(),
            Key("bots") => "--bot".to_owned(),
            key => format!("--{}", key.word().replace('_', "-")),
        }
    }

    fn settings(&self, settings: &[Setting]) -> String {
        let is_command = settings.first().is_some_and(|first| first.key == Key("ask"));
        let is_default = |spec: &str| is_command && spec == default_spec().as_deref().unwrap_or("official");
        let words = |Setting { key, value }: &Setting| {
            // A value that begins as a flag does has to be joined to its own.
            let gap = |value: &String| if value.starts_with('-') { '=' } else { ' ' };
            let flag = |value: &String| format!("{}{}{}", self.key(*key), gap(value), Shell::HERE.quote(value));
            match (key, value) {
                (Key("ask"), SettingValue::Text(command)) => vec![format!("yahtzee {command}")],
                (Key("dice"), SettingValue::Text(dice)) => vec![dice.clone()],
                (Key("file"), SettingValue::Text(path)) => vec![Shell::HERE.path(path.as_ref())],
                (Key("rules"), SettingValue::Text(spec)) if is_default(spec) => Vec::new(),
                // The text of a rule file goes on no command line.
                (Key("rules_toml"), _) => {
                    TABLE.get().iter().map(|path| format!("--table {}", Shell::HERE.path(path))).collect()
                }
                (_, SettingValue::On) => vec![self.key(*key)],
                (_, SettingValue::Number(value) | SettingValue::Text(value)) => vec![flag(value)],
                (_, SettingValue::Each(values)) => values.iter().map(flag).collect(),
            }
        };
        settings.iter().flat_map(words).collect::<Vec<_>>().join(" ")
    }
}
