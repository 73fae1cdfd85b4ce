//! A request to the engine: the flags of `advise` as the keys of a JSON object.

use serde_json::{Map, Value};

use crate::game::{Card, CardRequest, Goal, GoalRequest, Position, RollRequest, SpinRequest};
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Result, hint, quote, refuse};

/// `game` and `legal` are taken and ignored, so that a bot can pass on the line that `simulate` gave it.
const KEYS: [&str; 22] = [
    "id",
    "rules",
    "dice",
    "roll",
    "rolls_left",
    "extra_spin",
    "spin",
    "held",
    "card",
    "open",
    "filled",
    "upper",
    "yahtzee",
    "total",
    "upper_bonus",
    "target",
    "against",
    "against_score",
    "field",
    "why",
    "game",
    "legal",
];

/// A request's keys. Null is as good as absent, and a number may stand where digits would.
pub(crate) struct Fields(Map<String, Value>);

impl Fields {
    pub fn parse(line: &str) -> Result<Self> {
        let reason = |cause| {
            format!(
                "{} is not a JSON object ({cause}); send one on each line, as in {{\"dice\": \"11666\"}}",
                quote(line)
            )
        };
        serde_json::from_str(line).map(Self).map_err(|cause| Error::new(ErrorKind::Usage, reason(cause)))
    }

    pub fn id(&self) -> Option<&Value> {
        self.0.get("id")
    }

    /// The card, and the position and the goal where the request has them.
    pub fn check(&self, rules: &Rules) -> Result<(Card, Option<Position>, Option<Goal>)> {
        if let Some(key) = self.0.keys().find(|key| !KEYS.contains(&key.as_str())) {
            refuse!(Usage, "{} is not a key of a request; {}", quote(key), hint(key, &KEYS[..20]));
        }
        let (card, _) = self.card()?.check(rules)?;
        let spin = SpinRequest { spin: self.text("spin")?, held: self.text("held")? };
        let (position, goal) = (self.roll()?.check(&card, &spin)?, self.goal()?.check(&card)?);
        Ok((card, position, goal))
    }

    /// The key's values: those of a list, or the one.
    fn each<T>(&self, key: &str, wanted: &str, read: impl Fn(&Value) -> Option<T>) -> Result<Vec<T>> {
        let Some(value) = self.0.get(key).filter(|value| !value.is_null()) else { return Ok(Vec::new()) };
        match value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(read).collect() {
            Some(values) => Ok(values),
            None => refuse!(Usage, "'{key}' cannot be {}; use {wanted}", quote(&value.to_string())),
        }
    }

    fn one<T>(&self, key: &str, wanted: &str, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>> {
        let is_list = self.0.get(key).is_some_and(|value| value.as_array().is_some_and(|values| values.len() != 1));
        if is_list {
            refuse!(Usage, "'{key}' cannot be a list; use {wanted}");
        }
        Ok(self.each(key, wanted, read)?.pop())
    }

    fn texts(&self, key: &str) -> Result<Vec<String>> {
        self.each(key, "a string, or a list of them", as_text)
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        match self.0.get(key).and_then(Value::as_array) {
            Some(dice) if key == "held" => Ok(Some(self.texts(key)?.concat()).filter(|_| !dice.is_empty())),
            _ => self.one(key, "a string", as_text),
        }
    }

    fn number(&self, key: &str) -> Result<Option<u32>> {
        self.one(key, "a whole number from 0 up", as_number)
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.one(key, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    fn card(&self) -> Result<CardRequest> {
        // An empty list of open boxes is a full card, not a missing key.
        let is_full = self.0.get("open").and_then(Value::as_array).is_some_and(Vec::is_empty);
        Ok(CardRequest {
            card: self.text("card")?,
            card_file: None,
            open: if is_full { vec![String::new()] } else { self.texts("open")? },
            filled: self.texts("filled")?,
            upper: self.number("upper")?,
            yahtzee: self.number("yahtzee")?,
            total: self.number("total")?,
            upper_bonus: self.flag("upper_bonus")?,
        })
    }

    fn roll(&self) -> Result<RollRequest> {
        let dice = self.0.get("dice").filter(|dice| !dice.is_null()).map(|_| self.texts("dice")).transpose()?;
        Ok(RollRequest {
            dice: dice.map(|faces| faces.join(" ")).into_iter().collect(),
            roll: self.number("roll")?,
            rolls_left: self.number("rolls_left")?,
            extra_spin: self.flag("extra_spin")?,
        })
    }

    fn goal(&self) -> Result<GoalRequest> {
        Ok(GoalRequest {
            target: self.number("target")?,
            against: self.texts("against")?,
            against_score: self.each("against_score", "a whole number from 0 up, or a list of them", as_number)?,
            field: self.number("field")?,
        })
    }
}

fn as_text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_u64().map(|number| number.to_string()))
}

fn as_number(value: &Value) -> Option<u32> {
    let whole = value.as_f64().filter(|number| number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(number));
    whole.map(|number| number as u32).or_else(|| value.as_str()?.parse().ok())
}
