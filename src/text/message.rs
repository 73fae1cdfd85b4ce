//! Text that may name the keys of a request.
//!
//! A [`Message`] keeps its keys apart from its words, so that a user's own text is never mistaken for a key. Build one
//! with `message!`. Each front end implements [`Spelling`], and calls [`Message::spelled`] to write the keys its own
//! way.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Key, Setting, SettingValue, abridged, escape_controls};

/// Words and keys. It displays with its keys as JSON has them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct Message(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Words(String),
    Key(Key),
    Settings(Vec<Setting>),
}

/// How a front end writes keys.
pub(crate) trait Spelling {
    fn key(&self, key: Key) -> String;
    /// Writes keys with their values. Settings that begin with the key `ask` are a whole request.
    fn settings(&self, settings: &[Setting]) -> String;
}

/// Joins format strings, keys, settings and other messages.
macro_rules! message {
    (@piece $words:literal) => { format!($words) };
    (@piece $other:expr) => { $other };
    ($($piece:expr),+ $(,)?) => { $crate::text::Message::default()$(.and($crate::text::message!(@piece $piece)))+ };
}
pub(crate) use message;

impl Message {
    pub(crate) fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub(crate) fn and_if(self, holds: bool, more: impl Into<Self>) -> Self {
        if holds { self.and(more) } else { self }
    }

    /// Escapes the characters that a terminal would obey, and shortens very long input.
    pub(super) fn sanitized(mut self) -> Self {
        for piece in &mut self.0 {
            if let Piece::Words(words) = piece {
                *words = escape_controls(&abridged(words));
            }
        }
        self
    }

    /// The message for the web app, whose user writes no requests. It ends before the first clause that names a key.
    /// Returns `None` if that is the first clause.
    pub(crate) fn without_keys(&self) -> Option<Self> {
        let mut text = String::new();
        for piece in &self.0 {
            let Piece::Words(words) = piece else {
                let end = ["; ", " (", ". ", ", or "].into_iter().filter_map(|mark| text.rfind(mark)).max()?;
                return Some(text[..end].into());
            };
            text += words;
        }
        Some(text.into())
    }

    pub(crate) fn spelled(&self, spelling: &dyn Spelling) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Key(key) => spelling.key(*key),
            Piece::Settings(settings) => escape_controls(&spelling.settings(settings)),
        };
        self.0.iter().map(spell).collect()
    }
}

struct AsJson;

impl Spelling for AsJson {
    fn key(&self, key: Key) -> String {
        if key == Key("table") { "the engine's table".to_owned() } else { format!("'{}'", key.word()) }
    }

    fn settings(&self, settings: &[Setting]) -> String {
        if let [Setting { key: Key("max_memory"), value: SettingValue::Text(size) }] = settings {
            return format!("a limit of {size}, which is set where the engine is started");
        }
        let field = |setting: &Setting| {
            let value = match &setting.value {
                SettingValue::On => "true".to_owned(),
                SettingValue::Number(digits) => digits.clone(),
                SettingValue::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
                SettingValue::Each(texts) => serde_json::Value::from(&texts[..]).to_string(),
            };
            format!("\"{}\": {value}", setting.key.word())
        };
        format!("{{{}}}", settings.iter().map(field).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spelled(&AsJson))
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

macro_rules! from {
    ($($kind:ty => $piece:expr),+ $(,)?) => {$(
        impl From<$kind> for Message {
            fn from(value: $kind) -> Self {
                Self(vec![$piece(value)])
            }
        }
    )+};
}

from! {
    String => Piece::Words,
    &str => |words: &str| Piece::Words(words.to_owned()),
    fmt::Arguments<'_> => |words: fmt::Arguments| Piece::Words(words.to_string()),
    Key => Piece::Key,
    Setting => |setting| Piece::Settings(vec![setting]),
    Vec<Setting> => Piece::Settings,
}
