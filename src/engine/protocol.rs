//! The JSON protocol: one object in, and one object out. docs/engine.md describes it.
//!
//! [`Engine::reply_to`] answers a line for `yahtzee engine` and for [`Engine::ask`]. It parses the line into a
//! [`JsonRequest`], and [`route`] picks the question that its `ask` key names. The web app has a router of its own, in
//! `embedding.rs`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::questions::advise::AdviseRequest;
use super::questions::compare::CompareRequest;
use super::questions::expect::ExpectRequest;
use super::questions::guide::GuideRequest;
use super::questions::odds::OddsRequest;
use super::questions::review::ReviewRequest;
use super::questions::rules::DescribeRequest;
use super::questions::standings::StandingsRequest;
use super::questions::stats::StatsRequest;
use super::questions::step::StepRequest;
use super::questions::tips::TipsRequest;
use super::request::{FromJson, Request, deserialize};
use super::{Engine, Reply};
use crate::rules::words;
use crate::text::{Error, ErrorKind, Key, Limit, Result, hint, quote};
use crate::wording::Document;

words!(QuestionName, "a question" {
    Advise = "advise", Expect = "expect", Odds = "odds", Stats = "stats", Compare = "compare", Review = "review",
    Rules = "rules", Standings = "standings", Step = "step", Tips = "tips", Guide = "guide",
});

/// The keys that every request may have, beside those of its question.
pub(super) const COMMON_KEYS: [&str; 3] = ["id", "ask", "text"];

/// These keys are ignored, so that a bot can forward the line that it was given.
const IGNORED_KEYS: [&str; 3] = ["game", "legal", "opponents"];

type Object = BTreeMap<String, Value>;

/// Answers a request by the question that it names, and returns the encoded reply.
pub(super) type Router = fn(&JsonRequest) -> Result<String, Refusal>;

/// A request that has been parsed as a JSON object, and not yet decoded as the request of a question.
pub(super) struct JsonRequest<'a> {
    engine: &'a Engine,
    object: &'a Object,
    id: &'a Value,
}

/// A reply with the fields that every reply may have.
#[derive(Serialize)]
struct JsonReply<'a, T> {
    id: &'a Value,
    #[serde(flatten)]
    reply: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Document>,
}

/// The reply to an invalid request.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Refusal {
    error: String,
    kind: String,
    /// The key at fault as it was sent, since it may be an unknown one.
    key: Option<String>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error: error.to_string(), kind: error.kind().word(), key: error.key_name().map(str::to_owned) }
    }
}

impl Refusal {
    pub(super) fn of_key(key: &str, reason: String) -> Self {
        Self { key: Some(key.to_owned()), ..Error::new(ErrorKind::Usage, reason).into() }
    }

    fn of_value(key: &str, value: &Value, remedy: &str) -> Self {
        Self::of_key(key, format!("'{key}' cannot be {}: {remedy}", quote(&value.to_string())))
    }
}

impl Engine {
    /// The reply to a line, or the refusal of a line that could not be read.
    pub(crate) fn reply_to(&self, line: Result<&str>) -> String {
        self.reply_by(line, Limit::LINE, route)
    }

    pub(super) fn reply_by(&self, line: Result<&str>, limit: Limit, route: Router) -> String {
        let mut object = match line.and_then(|line| parse_object(line, limit)) {
            Ok(object) => object,
            Err(error) => return encode(&Value::Null, Refusal::from(error), None),
        };
        let id = object.remove("id").unwrap_or_default();
        let request = JsonRequest { engine: self, object: &object, id: &id };
        route(&request).unwrap_or_else(|refusal| encode(&id, refusal, None))
    }
}

/// The [`Router`] of the documented questions.
fn route(request: &JsonRequest) -> Result<String, Refusal> {
    match request.value_of(Key("ask"), deserialize)? {
        Some(QuestionName::Advise) => request.answer(AdviseRequest::answer),
        Some(QuestionName::Expect) => request.answer(ExpectRequest::answer),
        Some(QuestionName::Odds) => request.answer(OddsRequest::answer),
        Some(QuestionName::Stats) => request.answer(StatsRequest::answer),
        Some(QuestionName::Compare) => request.answer(CompareRequest::answer),
        Some(QuestionName::Review) => request.answer(ReviewRequest::answer),
        Some(QuestionName::Rules) => request.answer(DescribeRequest::answer),
        Some(QuestionName::Standings) => request.answer(StandingsRequest::answer),
        Some(QuestionName::Step) => request.answer(StepRequest::answer),
        Some(QuestionName::Tips) => request.answer(TipsRequest::answer),
        Some(QuestionName::Guide) => request.answer(GuideRequest::answer),
        None => {
            let engine = request.engine;
            let wants_text = request.wants_text()?;
            let advise: AdviseRequest = request.decode()?;
            if advise.has_decision() {
                Ok(request.encode(advise.answer(engine)?, wants_text))
            } else {
                Ok(request.encode(advise.into_expect(engine)?.answer(engine)?, wants_text))
            }
        }
    }
}

impl JsonRequest<'_> {
    /// Reads one of the [`COMMON_KEYS`].
    pub(super) fn value_of<'a, T>(
        &'a self,
        key: Key,
        read: fn(&'a Value) -> Result<T, String>,
    ) -> Result<Option<T>, Refusal> {
        let Some(value) = self.object.get(key.word()) else { return Ok(None) };
        read(value).map(Some).map_err(|remedy| Refusal::of_value(key.word(), value, &remedy))
    }

    /// Decodes the request, answers it, and encodes the reply, with its text if that is wanted.
    pub(super) fn answer<Q: Request, R: Reply>(&self, answer: fn(Q, &Engine) -> Result<R>) -> Result<String, Refusal> {
        let wants_text = self.wants_text()?;
        let reply = answer(self.decode()?, self.engine).map_err(|error| self.refusal(error))?;
        Ok(self.encode(reply, wants_text))
    }

    fn wants_text(&self) -> Result<bool, Refusal> {
        Ok(self.value_of(Key("text"), bool::from_json)?.unwrap_or(false))
    }

    /// An unknown key is reported in preference to a bad value.
    fn decode<Q: Request>(&self) -> Result<Q, Refusal> {
        let mut request = Q::default();
        let mut bad_value = None;
        for (key, value) in self.object {
            match request.set(key, value) {
                None if !COMMON_KEYS.contains(&key.as_str()) => return Err(unknown_key(key, &Q::keys())),
                Some(Err(remedy)) if bad_value.is_none() => bad_value = Some(Refusal::of_value(key, value, &remedy)),
                _ => {}
            }
        }
        bad_value.map_or(Ok(request), Err)
    }

    /// The web app's user types no keys, so its messages name none.
    fn refusal(&self, error: Error) -> Refusal {
        if self.engine.work.is_web_app
            && let Some(message) = error.message().without_keys()
        {
            return Refusal { error: message.to_string(), ..error.into() };
        }
        error.into()
    }

    fn encode(&self, reply: impl Reply, wants_text: bool) -> String {
        let mut text = wants_text.then(|| Document::of(|doc| reply.write_text(doc)));
        if self.engine.work.is_web_app {
            text = text.map(Document::without_keys);
        }
        encode(self.id, &reply, text)
    }
}

fn unknown_key(key: &str, own_keys: &[Key]) -> Refusal {
    let mut known = COMMON_KEYS.to_vec();
    known.extend(own_keys.iter().map(|key| key.word()).filter(|key| !COMMON_KEYS.contains(key)));
    Refusal::of_key(key, format!("{} is not a key of this request; {}", quote(key), hint(key, &known)))
}

/// A null value counts as absent.
fn parse_object(line: &str, limit: Limit) -> Result<Object> {
    limit.check(line.len())?;
    let mut object: Object = serde_json::from_str(line).map_err(|cause| {
        let remedy = r#"send one on each line, as in {"dice": "11666"}"#;
        Error::new(ErrorKind::Usage, format!("{} is not a JSON object ({cause}); {remedy}", quote(line)))
    })?;
    object.retain(|key, value| !value.is_null() && !IGNORED_KEYS.contains(&key.as_str()));
    Ok(object)
}

fn encode(id: &Value, reply: impl Serialize, text: Option<Document>) -> String {
    serde_json::to_string(&JsonReply { id, reply, text })
        .unwrap_or_else(|cause| unreachable!("a reply is an object with text for its keys: {cause}"))
}
