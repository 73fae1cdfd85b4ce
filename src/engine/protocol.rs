//! The questions as JSON: one object in, and one out. docs/engine.md describes it.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::advise::AdviseRequest;
use super::compare::CompareRequest;
use super::expect::ExpectRequest;
use super::guide::GuideRequest;
use super::odds::OddsRequest;
use super::request::{Keyed, lenient};
use super::review::ReviewRequest;
use super::rules::DescribeRequest;
use super::standings::StandingsRequest;
use super::stats::StatsRequest;
use super::step::StepRequest;
use super::tips::TipsRequest;
use super::views::{chances, choices, coach, form, index, practice, report, table};
use super::{Engine, Question, Reply};
use crate::rules::words;
use crate::text::{Error, ErrorKind, Key, Limit, Result, hint, quote};
use crate::wording::Document;

words!(Ask, "a question" {
    Advise = "advise", Expect = "expect", Odds = "odds", Stats = "stats", Compare = "compare", Review = "review",
    Rules = "rules", Standings = "standings", Step = "step", Tips = "tips", Guide = "guide",
    Table = "table", Choices = "choices", Coach = "coach", Chances = "chances", Report = "report",
    Practice = "practice", Form = "form", Index = "index",
});

/// So that a bot can pass on the line that it was given.
const PASSED_OVER: [&str; 3] = ["game", "legal", "opponents"];

type Object = BTreeMap<String, Value>;

/// The keys of every request.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    ask: Option<Ask>,
    #[serde(deserialize_with = "lenient::flag")]
    text: bool,
}

#[derive(Serialize)]
struct Outgoing<'a, T> {
    id: &'a Value,
    #[serde(flatten)]
    reply: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Document>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Refusal {
    error: String,
    kind: String,
    /// As it was sent, since it may be no key at all.
    key: Option<String>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error: error.to_string(), kind: error.kind().word(), key: error.key().map(|key| key.word().to_owned()) }
    }
}

impl Refusal {
    fn of_key(key: &str, reason: String) -> Self {
        Self { key: Some(key.to_owned()), ..Error::new(ErrorKind::Usage, reason).into() }
    }
}

impl Engine {
    /// The reply to a line, or the refusal of one that could not be read.
    pub(crate) fn reply_to(&self, line: Result<&str>) -> String {
        self.reply_by(line, Limit::LINE, Call::route)
    }

    /// The same for the questions of the page alone, which is then built without the others. Its
    /// requests may be longer, since they hold whole games with their histories.
    pub(super) fn reply_to_web_app(&self, line: &str) -> String {
        self.reply_by(Ok(line), Limit::GAMES, Call::route_for_web_app)
    }

    fn reply_by(
        &self,
        line: Result<&str>,
        limit: Limit,
        route: fn(Call, Option<Ask>) -> Result<String, Refusal>,
    ) -> String {
        let mut object = line.and_then(|line| read_object(line, limit));
        let id = object.as_mut().ok().and_then(|object| object.remove("id")).unwrap_or_default();
        let reply = object.map_err(Refusal::from).and_then(|object| {
            let Envelope { ask, text } = decode(&object)?;
            route(Call { engine: self, object: &object, id: &id, text }, ask)
        });
        reply.unwrap_or_else(|refusal| encode(&id, refusal, None))
    }
}

struct Call<'a> {
    engine: &'a Engine,
    object: &'a Object,
    id: &'a Value,
    text: bool,
}

impl Call<'_> {
    fn route(call: Call, ask: Option<Ask>) -> Result<String, Refusal> {
        match ask {
            Some(Ask::Advise) => call.serve(AdviseRequest::answer),
            Some(Ask::Expect) => call.serve(ExpectRequest::answer),
            Some(Ask::Odds) => call.serve(OddsRequest::answer),
            Some(Ask::Stats) => call.serve(StatsRequest::answer),
            Some(Ask::Compare) => call.serve(CompareRequest::answer),
            Some(Ask::Review) => call.serve(ReviewRequest::answer),
            Some(Ask::Rules) => call.serve(DescribeRequest::answer),
            Some(Ask::Standings) => call.serve(StandingsRequest::answer),
            Some(Ask::Step) => call.serve(StepRequest::answer),
            Some(_) => Self::route_for_web_app(call, ask),
            None => match call.request::<AdviseRequest>()? {
                request if request.has_decision() => Ok(call.encode(request.answer(call.engine)?)),
                request => Ok(call.encode(request.between_turns(call.engine)?.answer(call.engine)?)),
            },
        }
    }

    fn route_for_web_app(call: Call, ask: Option<Ask>) -> Result<String, Refusal> {
        match ask {
            Some(Ask::Stats) => call.serve(StatsRequest::figures),
            Some(Ask::Compare) => call.serve(CompareRequest::figures),
            Some(Ask::Tips) => call.serve(TipsRequest::answer),
            Some(Ask::Guide) => call.serve(GuideRequest::answer),
            Some(Ask::Table) => call.serve(table::TableRequest::answer),
            Some(Ask::Choices) => call.serve(choices::ChoicesRequest::answer),
            Some(Ask::Coach) => call.serve(coach::CoachRequest::answer),
            Some(Ask::Chances) => call.serve(chances::ChancesRequest::answer),
            Some(Ask::Report) => call.serve(report::ReportRequest::answer),
            Some(Ask::Practice) => call.serve(practice::PracticeRequest::answer),
            Some(Ask::Form) => call.serve(form::FormRequest::answer),
            Some(Ask::Index) => call.serve(index::IndexRequest::answer),
            _ => Err(Refusal::of_key(Key("ask").word(), "the page does not ask this question".to_owned())),
        }
    }

    fn serve<Q: Keyed + DeserializeOwned, R: Reply>(
        &self,
        answer: fn(Q, &Engine) -> Result<R>,
    ) -> Result<String, Refusal> {
        let reply = answer(self.request()?, self.engine).map_err(|error| self.refusal(error))?;
        Ok(self.encode(reply))
    }

    fn refusal(&self, error: Error) -> Refusal {
        if self.engine.work.is_web_app
            && let Some(message) = error.message().without_keys()
        {
            return Refusal { error: message.to_string(), ..error.into() };
        }
        error.into()
    }

    fn request<Q: Keyed + DeserializeOwned>(&self) -> Result<Q, Refusal> {
        let known = || [Key("ask"), Key("text")].iter().chain(Q::KEYS.iter().copied().flatten()).map(|key| key.word());
        match self.object.keys().find(|key| known().all(|known| known != *key)) {
            Some(key) => {
                let hint = hint(key, &["id"].into_iter().chain(known()).collect::<Vec<_>>());
                Err(Refusal::of_key(key, format!("{} is not a key of this request; {hint}", quote(key))))
            }
            None => decode(self.object),
        }
    }

    fn encode(&self, reply: impl Reply) -> String {
        let words = self.text.then(|| Document::of(|doc| reply.words(doc)));
        encode(self.id, &reply, if self.engine.work.is_web_app { words.map(Document::without_keys) } else { words })
    }
}

/// Null is as good as absent.
fn read_object(line: &str, limit: Limit) -> Result<Object> {
    limit.check(line.len())?;
    let mut object: Object = serde_json::from_str(line).map_err(|cause| {
        let remedy = r#"send one on each line, as in {"dice": "11666"}"#;
        Error::new(ErrorKind::Usage, format!("{} is not a JSON object ({cause}); {remedy}", quote(line)))
    })?;
    object.retain(|key, value| !value.is_null() && !PASSED_OVER.contains(&key.as_str()));
    Ok(object)
}

/// Every key is optional, so the one at fault is one that fails by itself.
fn decode<T: DeserializeOwned>(object: &Object) -> Result<T, Refusal> {
    let fails_alone = |(key, value): (&String, &Value)| {
        let cause = from_pairs::<T>(&mut std::iter::once((key, value))).err()?;
        Some(Refusal::of_key(key, format!("'{key}' cannot be {}: {cause}", quote(&value.to_string()))))
    };
    from_pairs(&mut object.iter()).map_err(|cause| {
        object.iter().find_map(fails_alone).unwrap_or_else(|| Error::new(ErrorKind::Usage, cause.to_string()).into())
    })
}

fn from_pairs<'a, T: DeserializeOwned>(
    pairs: &mut dyn Iterator<Item = (&'a String, &'a Value)>,
) -> serde_json::Result<T> {
    T::deserialize(MapDeserializer::new(pairs.map(|(key, value)| (BorrowedStrDeserializer::new(key), value))))
}

fn encode(id: &Value, reply: impl Serialize, text: Option<Document>) -> String {
    serde_json::to_string(&Outgoing { id, reply, text })
        .unwrap_or_else(|cause| unreachable!("a reply is an object with text for its keys: {cause}"))
}
