//! The format of a rule file.
//!
//! Every key of a [`RuleFile`] is optional. So the one type holds a whole file, a single `key=value` change, and a rule
//! set with every key spelled out. `load.rs` parses them and combines them with [`RuleFile::merge`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::box_definition::Pay;
use super::file_values::{Bounded, Points};
use super::pattern::Patterns;
use super::presets::stock_boxes;
use super::slot_machine::{OnZero, Reel, Tally};
use super::spare_rolls::{MOST_AT_START, NO_LIMIT};
use super::turn::MOST_ROLLS;
use super::{Joker, Order, StockName};
use crate::dice::DiceCount;
use crate::text::{Error, ErrorKind, Result, fold, nearest, quote, refuse, word};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleFile {
    pub name: Option<String>,
    pub description: Option<String>,
    pub extends: Option<String>,
    pub dice: Option<Bounded<5, 6>>,
    pub rolls: Option<Bounded<1, MOST_ROLLS>>,
    pub card: Option<Vec<String>>,
    pub order: Option<Order>,
    #[serde(default)]
    pub upper_bonus: UpperBonus,
    #[serde(default)]
    pub extra_yahtzee: ExtraYahtzee,
    pub spare_rolls: Option<SpareRollsSection>,
    #[serde(default)]
    pub boxes: BTreeMap<String, BoxSection>,
    pub slots: Option<Slots>,
}

/// Declares a section of a rule file. In a merge, each key that is present replaces the inherited one.
macro_rules! section {
    ($name:ident, $expecting:literal { $($key:ident: $kind:ty),+ $(,)? }) => {
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(super) struct $name { $(pub $key: Option<$kind>),+ }

        impl $name {
            const KEYS: &[&str] = &[$(stringify!($key)),+];

            fn merge(&mut self, newer: Self) {
                $(self.$key = newer.$key.or(self.$key.take());)+
            }
        }
    };
}

section!(UpperBonus, "a table of keys, as in upper_bonus.points=35 or upper_bonus.threshold=63" {
    threshold: Bounded<0, { DiceCount::Six.most_upper_subtotal() as u32 }>,
    points: Points,
});
section!(ExtraYahtzee, "a table of keys, as in extra_yahtzee.bonus=100" {
    bonus: Points,
    joker: Joker,
    joker_after_zero: bool,
    joker_values: bool,
});
section!(SpareRollsSection, "a table of keys, as in spare_rolls.start=1 or spare_rolls.save=true" {
    start: Bounded<0, MOST_AT_START>,
    save: bool,
    per_turn: Bounded<1, NO_LIMIT>,
});
section!(BoxSection, "a table of keys, as in boxes.full-house.points=25" {
    name: String,
    aliases: Vec<String>,
    pattern: Patterns,
    points: Pay,
    plus: Points,
    first_roll_plus: Points,
    five_alike: bool,
});
section!(Slots, "a table of keys, as in slots.spin_with_all_held=false" {
    reels: Vec<Reel>,
    tally: Tally,
    spin_with_all_held: bool,
    bonus_icon_needs_open_box: bool,
    yahtzee_icon_on_zero: OnZero,
});

/// Every dotted key outside `boxes`, for the hints about a mistyped one.
fn known_keys() -> Vec<String> {
    let sections = [
        ("upper_bonus", UpperBonus::KEYS),
        ("extra_yahtzee", ExtraYahtzee::KEYS),
        ("spare_rolls", SpareRollsSection::KEYS),
        ("slots", Slots::KEYS),
    ];
    let mut known = ["name", "description", "extends", "card", "order", "dice", "rolls"].map(str::to_owned).to_vec();
    for (section, keys) in sections {
        known.extend(keys.iter().map(|key| format!("{section}.{key}")));
    }
    known
}

impl RuleFile {
    /// Reads a rule file's text. An error has its line, and quotes it.
    pub fn parse(text: &str) -> Result<Self> {
        let file = toml::from_str(text).map_err(|cause| {
            let error = Error::new(ErrorKind::Rules, toml_error_text(&cause));
            let Some(before) = cause.span().and_then(|span| text.get(..span.start)) else { return error };
            let number = before.matches('\n').count();
            error.within(quote(text.lines().nth(number).unwrap_or_default().trim())).on_line(number + 1)
        })?;
        Self::normalized(file)
    }

    /// Reads one `key=value`, in which words need no quotes.
    pub fn parse_change(change: &str) -> Result<Self> {
        let Some((key, value)) = change.split_once('=') else {
            refuse!(Rules, "a change is written key=value, as in rolls=4 or extra_yahtzee.joker=none");
        };
        let file: Self = toml::from_str(&format!("{key} = {}", with_quotes(value.trim()))).map_err(|cause| {
            Error::new(ErrorKind::Rules, toml_error_text(&cause) + &unknown_key_hint(key.trim(), value.trim()))
        })?;
        if file.extends.is_some() {
            refuse!(Rules, "'extends' belongs in a rule file; name the rules to change first, as in plain,rolls=4");
        }
        file.normalized()
    }

    /// Gives each box id its standard spelling, and refuses keys that conflict.
    fn normalized(mut self) -> Result<Self> {
        self.card.iter_mut().flatten().for_each(|id| *id = word(id));
        for (id, definition) in std::mem::take(&mut self.boxes) {
            if self.boxes.insert(word(&id), definition).is_some() {
                refuse!(Rules, "box {} is defined twice, in two spellings; keep one", quote(&id));
            }
        }
        if self.slots.as_ref().is_some_and(|slots| slots.reels.is_some() && slots.tally.is_some()) {
            refuse!(Rules, "[slots] has both reels and a tally; keep one of them");
        }
        Ok(self)
    }

    /// Overrides this file's keys with those of `newer`. The name and the description are not inherited.
    pub fn merge(&mut self, newer: Self) {
        // Every key is named, so that a new one cannot be forgotten.
        let Self {
            name,
            description,
            extends: _,
            dice,
            rolls,
            order,
            card,
            upper_bonus,
            extra_yahtzee,
            spare_rolls,
            boxes,
            slots,
        } = newer;
        self.name = name;
        self.description = description;
        self.dice = dice.or(self.dice);
        self.rolls = rolls.or(self.rolls);
        self.order = order.or(self.order);
        self.card = card.or(self.card.take());
        self.upper_bonus.merge(upper_bonus);
        self.extra_yahtzee.merge(extra_yahtzee);
        if let Some(newer) = spare_rolls {
            self.spare_rolls.get_or_insert_default().merge(newer);
        }
        for (id, definition) in boxes {
            self.boxes.entry(id).or_default().merge(definition);
        }
        if let Some(newer) = slots {
            let slots = self.slots.get_or_insert_default();
            if newer.reels.is_some() || newer.tally.is_some() {
                slots.reels = None;
                slots.tally = None;
            }
            slots.merge(newer);
        }
    }

    pub fn to_toml(&self) -> String {
        // Strings, numbers, lists and string-keyed tables cannot fail to serialise.
        toml::to_string(self).unwrap_or_else(|cause| unreachable!("{cause}"))
    }
}

/// Whether a dotted key names a key of a rule file, a section, or a part of a key's value.
fn is_known(key: &str) -> bool {
    let agrees = |known: &str| known.split('.').zip(key.split('.')).all(|(known, typed)| known == typed.trim());
    agrees("boxes") || known_keys().iter().any(|known| agrees(known))
}

/// Suggests what an unknown key may stand for. People often type a key without its section.
fn unknown_key_hint(key: &str, value: &str) -> String {
    let bare = key.rsplit('.').next().unwrap_or_default();
    let box_key =
        if key.contains('.') { BoxSection::KEYS.iter().copied().find(|known| *known == bare) } else { Some("points") };
    let is_named = |id: &String| {
        key.split('.')
            .map(fold)
            .any(|part| part == fold(id) || StockName::find(&part).is_some_and(|stock| stock.id == id))
    };
    if is_known(key) {
        return String::new();
    }
    if let Some(field) = box_key
        && let Some(id) = stock_boxes().into_iter().map(|(id, _)| id).find(is_named)
    {
        return format!("; did you mean {}?", quote(&format!("boxes.{id}.{field}={value}")));
    }
    if bare.ends_with("bonus") {
        return "; for a bonus, set upper_bonus.points, upper_bonus.threshold or extra_yahtzee.bonus".to_owned();
    }
    let known = known_keys();
    match nearest(bare, known.iter().map(|known| (known.rsplit('.').next().unwrap_or_default(), known))) {
        Some(near) => format!("; did you mean '{near}'?"),
        None => "; a box is changed as in boxes.full-house.points=30".to_owned(),
    }
}

fn toml_error_text(cause: &toml::de::Error) -> String {
    cause.message().trim().replace('\n', "; ").replace('`', "'")
}

/// Puts quotes around the bare words of a value, as TOML requires.
fn with_quotes(value: &str) -> String {
    let quoted = |bare: &str| match bare.trim() {
        literal if literal.parse::<f64>().is_ok_and(f64::is_finite) => literal.to_owned(),
        truth if matches!(word(truth).as_str(), "true" | "false") => word(truth),
        text => toml::Value::from(text).to_string(),
    };
    if value.starts_with(['"', '\'']) || value.contains('"') {
        return value.to_owned();
    }
    if !value.starts_with(['[', '{']) {
        return quoted(value);
    }
    let marks = ['[', ']', '{', '}', ',', '='];
    let pieces = value.split_inclusive(marks).map(|piece| {
        let (bare, mark) = piece.split_at(piece.trim_end_matches(marks).len());
        let is_word = mark != "=" && !bare.trim().is_empty() && !bare.contains('\'');
        if is_word { quoted(bare) + mark } else { piece.to_owned() }
    });
    pieces.collect()
}
