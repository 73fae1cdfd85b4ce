//! The format of a rule file. A file, a `key=value` change and a resolved rule set are all one typed patch.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::category::Pay;
use super::pattern::Patterns;
use super::slot_machine::{OnZero, Reel, Tally};
use super::stock::stock_boxes;
use super::turn::MOST_ROLLS;
use super::values::{Bounded, Points};
use super::{Joker, Order, StockName};
use crate::text::{Error, ErrorKind, Result, fold, nearest, quote, refuse, word};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleFile {
    pub name: Option<String>,
    pub description: Option<String>,
    pub extends: Option<String>,
    pub rolls: Option<Bounded<1, MOST_ROLLS>>,
    pub card: Option<Vec<String>>,
    pub order: Option<Order>,
    #[serde(default)]
    pub upper_bonus: UpperBonus,
    #[serde(default)]
    pub extra_yahtzee: ExtraYahtzee,
    #[serde(default)]
    pub boxes: BTreeMap<String, BoxPatch>,
    pub slots: Option<Slots>,
}

/// A table of a rule file, whose keys each replace the inherited one.
macro_rules! section {
    ($name:ident, $expecting:literal { $($key:ident: $kind:ty),+ $(,)? }) => {
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(super) struct $name { $(pub $key: Option<$kind>),+ }

        impl $name {
            fn merge(&mut self, newer: Self) {
                $(self.$key = newer.$key.or(self.$key.take());)+
            }
        }
    };
}

section!(UpperBonus, "a table of keys, as in upper_bonus.points=35 or upper_bonus.threshold=63" { threshold: Bounded<0, 105>, points: Points });
section!(ExtraYahtzee, "a table of keys, as in extra_yahtzee.bonus=100" { bonus: Points, joker: Joker, joker_after_zero: bool, joker_values: bool });
section!(BoxPatch, "a table of keys, as in boxes.full-house.points=25" { name: String, aliases: Vec<String>, pattern: Patterns, points: Pay, plus: Points, five_alike: bool });
section!(Slots, "a table of keys, as in slots.spin_with_all_held=false" {
    reels: Vec<Reel>,
    tally: Tally,
    spin_with_all_held: bool,
    bonus_icon_needs_open_box: bool,
    yahtzee_icon_on_zero: OnZero,
});

const BOX_KEYS: [&str; 6] = ["name", "aliases", "pattern", "points", "plus", "five_alike"];
/// Every key outside `boxes`.
const KEYS: [&str; 17] = [
    "name",
    "description",
    "extends",
    "card",
    "order",
    "rolls",
    "upper_bonus.threshold",
    "upper_bonus.points",
    "extra_yahtzee.bonus",
    "extra_yahtzee.joker",
    "extra_yahtzee.joker_after_zero",
    "extra_yahtzee.joker_values",
    "slots.reels",
    "slots.tally",
    "slots.spin_with_all_held",
    "slots.bonus_icon_needs_open_box",
    "slots.yahtzee_icon_on_zero",
];

impl RuleFile {
    /// Reads a rule file's text. An error has its line, and quotes it.
    pub fn parse(text: &str) -> Result<Self> {
        let patch = toml::from_str(text).map_err(|cause| {
            let error = Error::new(ErrorKind::Rules, explain(&cause));
            let Some(before) = cause.span().and_then(|span| text.get(..span.start)) else { return error };
            let number = before.matches('\n').count();
            error.within(quote(text.lines().nth(number).unwrap_or_default().trim())).on_line(number + 1)
        })?;
        Self::tidy(patch)
    }

    /// Reads one `key=value`, in which words need no quotes.
    pub fn parse_change(change: &str) -> Result<Self> {
        let Some((key, value)) = change.split_once('=') else {
            refuse!(Rules, "a change is written key=value, as in rolls=4 or extra_yahtzee.joker=none");
        };
        let patch: Self = toml::from_str(&format!("{key} = {}", with_quotes(value.trim())))
            .map_err(|cause| Error::new(ErrorKind::Rules, explain(&cause) + &key_advice(key.trim(), value.trim())))?;
        if patch.extends.is_some() {
            refuse!(Rules, "'extends' belongs in a rule file; name the rules to change first, as in plain,rolls=4");
        }
        patch.tidy()
    }

    fn tidy(mut self) -> Result<Self> {
        self.card.iter_mut().flatten().for_each(|id| *id = word(id));
        for (id, category) in std::mem::take(&mut self.boxes) {
            if self.boxes.insert(word(&id), category).is_some() {
                refuse!(Rules, "box {} is defined twice, in two spellings; keep one", quote(&id));
            }
        }
        if self.slots.as_ref().is_some_and(|slots| slots.reels.is_some() && slots.tally.is_some()) {
            refuse!(Rules, "[slots] has both reels and a tally; keep one of them");
        }
        Ok(self)
    }

    /// Lays `newer` over this patch. Names and descriptions are not inherited.
    pub fn merge(&mut self, newer: Self) {
        self.name = newer.name;
        self.description = newer.description;
        self.rolls = newer.rolls.or(self.rolls);
        self.order = newer.order.or(self.order);
        self.card = newer.card.or(self.card.take());
        self.upper_bonus.merge(newer.upper_bonus);
        self.extra_yahtzee.merge(newer.extra_yahtzee);
        for (id, category) in newer.boxes {
            self.boxes.entry(id).or_default().merge(category);
        }
        if let Some(newer) = newer.slots {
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

/// Whether a dotted key is one of a rule file, a section above one, or a part of one's value.
fn is_known(key: &str) -> bool {
    let agrees = |known: &str| known.split('.').zip(key.split('.')).all(|(known, typed)| known == typed.trim());
    KEYS.into_iter().chain(["boxes"]).any(agrees)
}

/// What a key that is not known may stand for. It is often typed without its section.
fn key_advice(key: &str, value: &str) -> String {
    let bare = key.rsplit('.').next().unwrap_or_default();
    let of_box = if key.contains('.') { BOX_KEYS.into_iter().find(|known| *known == bare) } else { Some("points") };
    let is_named = |id: &String| {
        key.split('.').map(fold).any(|part| part == fold(id) || StockName::find(&part).is_some_and(|it| it.id == id))
    };
    match stock_boxes().into_iter().map(|(id, _)| id).find(is_named).zip(of_box) {
        _ if is_known(key) => String::new(),
        Some((id, field)) => format!("; did you mean {}?", quote(&format!("boxes.{id}.{field}={value}"))),
        None if bare.ends_with("bonus") => {
            "; for a bonus, set upper_bonus.points, upper_bonus.threshold or extra_yahtzee.bonus".to_owned()
        }
        None => match nearest(bare, KEYS.map(|known| (known.rsplit('.').next().unwrap_or_default(), known))) {
            Some(near) => format!("; did you mean '{near}'?"),
            None => "; a box is changed as in boxes.full-house.points=30".to_owned(),
        },
    }
}

fn explain(cause: &toml::de::Error) -> String {
    cause.message().trim().replace('\n', "; ").replace('`', "'")
}

/// A value with quotes around its bare words, as TOML wants them.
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
