//! Tests of the engine through its JSON protocol, mostly under small rules. This file has the helpers.

mod cards;
mod comparisons;
mod explanations;
mod goals;
mod grades;
mod history;
mod large;
mod memory;
mod outside;
mod protocol;
mod seasons;
mod session;
mod spare_rolls;
mod state;
mod step;
mod teaching;
mod views;
mod web_app;

use serde_json::{Value, json};

use super::{Engine, embedding};

const SMALL: &str = "official,card=[threes,fives,sixes,full-house,yahtzee]";
const SMALL_SLOTS: &str = "slots,card=[fives,sixes,full-house,yahtzee],upper_bonus.threshold=33";
const SMALL_BONUS_ROLL: &str = "bonus-roll,card=[fives,sixes,full-house,yahtzee],upper_bonus.threshold=33";
/// With saved rolls, and with more for the first roll.
const SMALL_SAVING: &str = "generala,card=[fives,sixes,full-house,yahtzee],spare_rolls.save=true";
const SMALL_MAXI: &str = "maxi-yatzy,card=[fives,sixes,full-straight,tower],upper_bonus.threshold=44";
/// With six dice, and no spare rolls.
const SMALL_FINNISH: &str = "maxi-yatzy-finnish,card=[sixes,two-pairs,villa,chance,yahtzee],upper_bonus.threshold=30";

fn engine(rules: &str) -> Engine {
    Engine::new().with_rules(rules.parse().unwrap())
}

/// A request with `view` in place of `ask` goes to the web app's entry.
fn ask(engine: &Engine, request: &Value) -> Value {
    let mut request = request.clone();
    let reply = match request.as_object_mut().and_then(|object| object.remove("view")) {
        Some(view) => embedding::ask(engine, &with(&request, json!({ "ask": view })).to_string()),
        None => engine.ask(&request.to_string()),
    };
    serde_json::from_str(&reply).unwrap()
}

#[track_caller]
fn answer(engine: &Engine, request: &Value) -> Value {
    let reply = ask(engine, request);
    assert!(reply.get("error").is_none(), "{request} is refused: {reply}");
    reply
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn column(list: &Value, key: &str) -> Vec<Value> {
    items(list).map(|it| it[key].clone()).collect()
}

/// The request with these keys added.
fn with(request: &Value, more: Value) -> Value {
    let [request, more] = [request, &more].map(|object| object.as_object().unwrap().clone());
    request.into_iter().chain(more).collect()
}

/// Returns its text.
#[track_caller]
fn refusal(engine: &Engine, request: &Value, kind: &str, key: Option<&str>) -> String {
    let reply = ask(engine, request);
    assert_eq!([&reply["kind"], &reply["key"]], [&json!(kind), &json!(key)], "{request}: {reply}");
    let text = reply["error"].as_str().unwrap();
    assert!(!text.contains("--"), "a flag is named in: {text}");
    text.to_owned()
}
