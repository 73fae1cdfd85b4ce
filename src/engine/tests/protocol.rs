use rayon::prelude::*;

use super::*;
use crate::engine::advise::AdviseRequest;
use crate::engine::compare::CompareRequest;
use crate::engine::expect::ExpectRequest;
use crate::engine::odds::OddsRequest;
use crate::engine::request::Keyed;
use crate::engine::review::ReviewRequest;
use crate::engine::rules::DescribeRequest;
use crate::engine::stats::StatsRequest;
use crate::engine::step::StepRequest;

/// A key that is listed and not read would take any value without a word.
#[test]
fn every_key_that_a_question_lists_is_read() {
    let engine = engine(SMALL);
    for (question, keys) in [
        ("advise", AdviseRequest::KEYS),
        ("expect", ExpectRequest::KEYS),
        ("odds", OddsRequest::KEYS),
        ("stats", StatsRequest::KEYS),
        ("compare", CompareRequest::KEYS),
        ("review", ReviewRequest::KEYS),
        ("rules", DescribeRequest::KEYS),
        ("step", StepRequest::KEYS),
    ] {
        for key in keys.concat().into_iter().map(|key| key.word()).chain(["text"]) {
            let text = refusal(&engine, &json!({ "ask": question, key: { "a": 1 } }), "usage", Some(key));
            assert!(text.starts_with(&format!("'{key}' cannot be")), "{text}");
        }
    }
}

#[test]
fn a_refusal_has_its_kind_and_the_key_at_fault() {
    let engine = engine(SMALL);
    for (request, kind, key, cause) in [
        (json!([1]), "usage", None, "JSON object"),
        (json!({ "ask": "advice" }), "usage", Some("ask"), "advise"),
        (json!({ "dise": "12345" }), "usage", Some("dise"), "'dice'"),
        (json!({ "ask": "stats", "dice": "12345" }), "usage", Some("dice"), "not a key"),
        (json!({ "ask": "advise" }), "usage", Some("dice"), "which dice"),
        (json!({ "ask": "coach", "dice": "12345", "this_turn": true }), "usage", Some("this_turn"), "not a key"),
        (json!({ "dice": "12347" }), "dice", Some("dice"), "7"),
        (json!({ "dice": "12345", "roll": 4 }), "position", Some("roll"), "no roll 4"),
        (json!({ "dice": "12345", "roll": 1, "rolls_left": 1 }), "usage", Some("rolls_left"), "rolls_left"),
        (json!({ "dice": "12345", "extra_spin": true }), "position", Some("extra_spin"), "slots"),
        (json!({ "dice": "12345", "versus": "keep 66" }), "position", Some("versus"), "66"),
        (json!({ "dice": "12345", "top": -1 }), "usage", Some("top"), "whole number"),
        (json!({ "dice": "12345", "open": [], "upper": 0, "yahtzee": 0 }), "position", Some("open"), "finished"),
        (json!({ "card": "fives=7" }), "card", Some("card"), "7"),
        (json!({ "filled": ["fives"] }), "card", Some("upper"), "upper"),
        (json!({ "filled": ["y"] }), "card", Some("yahtzee"), "yahtzee"),
        (json!({ "rules": "oficial" }), "rules", Some("rules"), "official"),
        (json!({ "rules_toml": "rolls = " }), "rules", Some("rules_toml"), "line 1"),
        (json!({ "target": 5001 }), "limit", Some("target"), "5000"),
        (json!({ "against": ["fives=7"] }), "card", Some("against"), "opponent 1"),
        (json!({ "ask": "compare", "sets": ["plain", "plane"] }), "rules", Some("sets"), "plain"),
        (json!({ "ask": "review" }), "usage", Some("record"), "record"),
        (json!({ "ask": "review", "record": "12345 keep 66" }), "record", Some("record"), "line 1"),
    ] {
        let text = refusal(&engine, &request, kind, key);
        assert!(text.contains(cause), "'{cause}' is not in: {text}");
    }
}

#[test]
fn a_refusal_offers_no_key_that_a_request_cannot_have() {
    let short_of_memory = refusal(&Engine::new().with_max_memory(1 << 10), &json!({}), "limit", None);
    assert!(short_of_memory.contains("where the engine is started") && !short_of_memory.contains("max_memory"));
    let with_table = Engine::new().with_table(crate::Table::solve(&SMALL.parse().unwrap()).unwrap());
    assert!(refusal(&with_table, &json!({ "rules": "yacht" }), "table", Some("rules")).ends_with("the engine's table"));
}

#[test]
fn one_rule_set_is_compared_with_those_of_the_engine() {
    let engine = engine(SMALL);
    let other = format!("{SMALL},rolls=2");
    let request = |sets: &[&str]| json!({ "ask": "compare", "sets": sets, "top": 1 });
    assert_eq!(answer(&engine, &request(&[&other])), answer(&engine, &request(&[SMALL, &other])));
}

#[test]
fn top_lists_the_first_options_of_the_full_answer() {
    for (rules, more) in [
        (SMALL, json!({})),
        (SMALL, json!({ "target": 90 })),
        (SMALL, json!({ "why": true, "text": true })),
        (SMALL_SLOTS, json!({ "roll": 2 })),
    ] {
        let engine = engine(rules);
        for dice in crate::Dice::all().step_by(if more["why"] == true { 50 } else { 5 }) {
            let request = with(&more, json!({ "dice": dice.to_string() }));
            let mut full = answer(&engine, &request);
            for top in [100, 3, 1, 0] {
                full["options"].as_array_mut().unwrap().truncate(top);
                assert_eq!(answer(&engine, &with(&request, json!({ "top": top }))), full);
            }
        }
    }
}

#[test]
fn values_are_read_as_programs_write_them() {
    let engine = engine(SMALL);
    let plain = json!({ "dice": "12356", "roll": 2, "open": ["fh"], "upper": 42, "yahtzee": 0, "total": 42, "against_score": [60] });
    let wanted = answer(&engine, &plain);
    for other in [
        json!({ "dice": 12356 }),
        json!({ "dice": [6, 5, "3", 2, 1] }),
        json!({ "roll": "2", "upper": 42.0 }),
        json!({ "roll": null, "rolls_left": 1 }),
        json!({ "open": "fh", "against_score": 60 }),
        json!({ "why": false, "game": 3, "legal": ["keep 1"], "opponents": ["y=50"] }),
    ] {
        assert_eq!(answer(&engine, &with(&plain, other)), wanted);
    }
    let state =
        |total: Value| json!({ "state": { "filled": 1.0, "upper": "9", "yahtzee_scored": false, "total": total } });
    for (total, read) in [(json!(9.0), json!(9)), (json!("9"), json!(9)), (Value::Null, Value::Null)] {
        assert_eq!(answer(&engine, &state(total))["total"], read);
    }
    let game = |threshold: Value| answer(&engine, &json!({ "ask": "step", "threshold": threshold }));
    assert_eq!([game(json!("2.5")), game(json!(2))], [game(json!(2.5)), game(json!(2.0))]);
}

#[test]
fn a_bonus_is_given_with_its_parts() {
    let request = json!({ "dice": "66666", "roll": 3, "card": "threes=15 fives=20 y=50" });
    let best = &answer(&engine(SMALL), &request)["options"][0];
    assert_eq!(["points", "bonus", "upper_bonus", "yahtzee_bonus"].map(|field| &best[field]), [30, 135, 35, 100]);
}

/// A thread of rayon's that waits for its own solve takes up other requests, and must not wait for itself.
#[test]
fn threads_that_share_an_engine_get_the_answers_of_one() {
    let rules = "plain,card=[ones,twos,full-house,small-straight,yahtzee,chance]";
    let request =
        |number: u32| json!({ "rules": format!("{rules},rolls={}", 1 + number % 2), "target": 60 + number % 3 });
    let shared = Engine::new();
    let alone = Engine::new();
    let together: Vec<_> = (0..24).into_par_iter().map(|number| answer(&shared, &request(number))).collect();
    let in_turn: Vec<_> = (0..6).map(|number| answer(&alone, &request(number))).collect();
    assert_eq!(together, [&in_turn[..]; 4].concat());
}
