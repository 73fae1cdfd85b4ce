use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::analysis::analyst::Analyst;
use crate::analysis::goals::Pursuit;
use crate::cli::console::next_line;
use crate::cli::context::Context;
use crate::cli::render::reply::{Advised, Expected};
use crate::game::{Card, CardRequest, Goal, GoalRequest, RollRequest, SpinRequest};
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, hint, quote, refuse};

pub(crate) const EXAMPLES: &str = r#"Examples:
  echo '{"id": 1, "dice": "11666"}' | yahtzee engine
  echo '{"dice": [2,3,4,4,6], "rolls_left": 1, "card": "ones=3 fh=25"}' | yahtzee engine

Each line in is one request, with the flags of 'advise' as its keys, and gets one
line out: the JSON of 'advise', or of 'expect' without dice, or an error."#;

#[derive(clap::Args)]
pub(crate) struct Args {}

/// The tables that stay in memory. The one unused the longest makes room.
const MOST_TABLES: usize = 8;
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

#[derive(Serialize)]
struct WithId<'a, T> {
    id: &'a Value,
    #[serde(flatten)]
    reply: T,
}

struct Engine<'a> {
    context: &'a Context,
    default: Rules,
    /// By the `rules` of the request, the latest last.
    analysts: Vec<(Option<String>, Analyst)>,
    /// The last goal, for the later rolls of its turn.
    pursued: Option<(String, Pursuit)>,
}

pub(crate) fn run(_: Args, context: &Context) -> Result<()> {
    let mut engine = Engine { default: context.rules()?, context, analysts: Vec::new(), pursued: None };
    let (mut out, mut reply) = (io::stdout().lock(), Vec::new());
    while let Some(line) = next_line()? {
        if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
            continue;
        }
        let request = line.and_then(|line| Fields::parse(&line));
        let id = request.as_ref().ok().and_then(|fields| fields.0.get("id")).cloned().unwrap_or_default();
        reply.clear();
        if let Err(failure) = request.map_err(Into::into).and_then(|fields| engine.serve(&fields, &id, &mut reply)) {
            if failure.downcast_ref::<Error>().is_some_and(|error| error.kind() == ErrorKind::Cancelled) {
                return Err(failure);
            }
            serde_json::to_writer(&mut reply, &json!({ "id": id, "error": failure.to_string() }))?;
        }
        reply.push(b'\n');
        out.write_all(&reply).and_then(|()| out.flush())?;
    }
    Ok(())
}

impl Engine<'_> {
    fn serve(&mut self, fields: &Fields, id: &Value, out: &mut Vec<u8>) -> Result<()> {
        if let Some(key) = fields.0.keys().find(|key| !KEYS.contains(&key.as_str())) {
            refuse!(Usage, "{} is not a key of a request; {}", quote(key), hint(key, &KEYS[..20]));
        }
        let spec = fields.text("rules")?;
        let known = self.analysts.iter().position(|(known, _)| *known == spec);
        let rules = match (known, &spec) {
            (Some(place), _) => self.analysts[place].1.rules().clone(),
            (None, Some(spec)) => Rules::load(spec, Path::new(""))?,
            (None, None) => self.default.clone(),
        };
        let (card, _) = fields.card()?.check(&rules)?;
        let spin = SpinRequest { spin: fields.text("spin")?, held: fields.text("held")? };
        let (position, goal) = (fields.roll()?.check(&card, &spin)?, fields.goal()?.check(&card)?);

        let entry = match known {
            Some(place) => self.analysts.remove(place),
            None => (spec, self.context.analyst(&rules)?),
        };
        self.analysts.drain(..(self.analysts.len() + 1).saturating_sub(MOST_TABLES));
        let (_, analyst) = &*self.analysts.push_mut(entry);
        let pursuit = goal.map(|goal| pursue(&mut self.pursued, analyst, &card, &goal)).transpose()?;
        let Some(position) = position else {
            let reply = Expected::new(&card, analyst.table.expect(&card)?, pursuit);
            return Ok(serde_json::to_writer(out, &WithId { id, reply })?);
        };
        let advice = analyst.advise(&position, pursuit);
        let reasons =
            if fields.flag("why")? { analyst.reasons(&position, &advice.best_beside(None))? } else { Vec::new() };
        Ok(serde_json::to_writer(out, &WithId { id, reply: Advised::new(&position, &advice, pursuit, &reasons) })?)
    }
}

fn pursue<'a>(
    last: &'a mut Option<(String, Pursuit)>,
    analyst: &Analyst,
    card: &Card,
    goal: &Goal,
) -> Result<&'a Pursuit> {
    let question = format!("{:x} {} {}", card.rules().key(), card.flags(), goal.flags());
    let pursuit = match last.take().filter(|(asked, _)| *asked == question) {
        Some((_, pursuit)) => pursuit,
        None => analyst.pursue(card, goal)?,
    };
    Ok(&last.insert((question, pursuit)).1)
}

/// A request's keys. Null is as good as absent, and a number may stand where digits would.
struct Fields(Map<String, Value>);

impl Fields {
    fn parse(line: &str) -> Result<Self, Error> {
        let reason = |cause| {
            format!(
                "{} is not a JSON object ({cause}); send one on each line, as in {{\"dice\": \"11666\"}}",
                quote(line)
            )
        };
        serde_json::from_str(line).map(Self).map_err(|cause| Error::new(ErrorKind::Usage, reason(cause)))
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

    fn text(&self, key: &str) -> Result<Option<String>> {
        match self.0.get(key).and_then(Value::as_array) {
            Some(dice) if key == "held" => Ok(Some(self.texts(key)?.concat()).filter(|_| !dice.is_empty())),
            _ => self.one(key, "a string", as_text),
        }
    }

    fn number(&self, key: &str) -> Result<Option<u32>> {
        self.one(key, "a whole number from 0 up", as_number)
    }

    fn flag(&self, key: &str) -> Result<bool> {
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
