//! The keys of a request, as messages name them.
//!
//! A key is declared in one place, as a field of a request in `engine/`. A message that mentions one holds a [`Key`] or
//! a [`Setting`], and each front end writes it in its own way: `--rolls-left 1` in a terminal, `"rolls_left": 1` in
//! JSON.

/// A key, by its name in JSON. A test in `engine/tests/protocol.rs` checks that each one in the source is a field of a
/// request, or a named option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) &'static str);

/// A key with a value, as in a suggested remedy or a command to paste.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: Key,
    pub(crate) value: SettingValue,
}

#[derive(Clone, Debug)]
pub(crate) enum SettingValue {
    On,
    /// Digits, or a letter that stands for some.
    Number(String),
    Text(String),
    /// The values of a key that is given once for each.
    Each(Vec<String>),
}

impl Key {
    pub(crate) fn word(self) -> &'static str {
        self.0
    }

    pub(crate) fn on(self) -> Setting {
        Setting { key: self, value: SettingValue::On }
    }

    pub(crate) fn number(self, number: impl ToString) -> Setting {
        Setting { key: self, value: SettingValue::Number(number.to_string()) }
    }

    pub(crate) fn text(self, text: impl ToString) -> Setting {
        Setting { key: self, value: SettingValue::Text(text.to_string()) }
    }

    pub(crate) fn each(self, values: impl IntoIterator<Item = impl ToString>) -> Setting {
        Setting { key: self, value: SettingValue::Each(values.into_iter().map(|value| value.to_string()).collect()) }
    }
}
