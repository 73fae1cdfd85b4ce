//! The keys of requests, their lenient values, and the refusals.

use rayon::prelude::*;

use super::*;
use crate::engine::protocol::COMMON_KEYS;
use crate::engine::questions::{advise, compare, expect, guide, odds, review, rules, standings, stats, step, tips};
use crate::engine::request::Request;
use crate::engine::views;
use crate::text::Key;

/// Each question as a request names it, with its keys.
fn questions() -> Vec<(Value, Vec<Key>)> {
    vec![
        (json!({ "ask": "advise" }), advise::AdviseRequest::keys()),
        (json!({ "ask": "expect" }), expect::ExpectRequest::keys()),
        (json!({ "ask": "odds" }), odds::OddsRequest::keys()),
        (json!({ "ask": "stats" }), stats::StatsRequest::keys()),
        (json!({ "ask": "standings" }), standings::StandingsRequest::keys()),
        (json!({ "ask": "compare" }), compare::CompareRequest::keys()),
        (json!({ "ask": "review" }), review::ReviewRequest::keys()),
        (json!({ "ask": "tips" }), tips::TipsRequest::keys()),
        (json!({ "ask": "guide" }), guide::GuideRequest::keys()),
        (json!({ "ask": "rules" }), rules::DescribeRequest::keys()),
        (json!({ "ask": "step" }), step::StepRequest::keys()),
        (json!({ "view": "step" }), views::step::StepViewRequest::keys()),
        (json!({ "view": "review" }), views::review::ReviewViewRequest::keys()),
        (json!({ "view": "choices" }), views::choices::ChoicesRequest::keys()),
        (json!({ "view": "coach" }), views::coach::CoachRequest::keys()),
        (json!({ "view": "practice" }), views::practice::PracticeRequest::keys()),
        (json!({ "view": "tips" }), views::tips::TipsViewRequest::keys()),
        (json!({ "view": "form" }), views::form::FormRequest::keys()),
        (json!({ "view": "index" }), views::index::IndexRequest::keys()),
    ]
}

#[test]
fn every_key_that_a_question_lists_is_read() {
    let engine = engine(SMALL);
    for (question, keys) in questions() {
        for key in keys.into_iter().map(Key::word).chain(["text"]) {
            let text = refusal(&engine, &with(&question, json!({ key: { "a": 1 } })), "usage", Some(key));
            assert!(text.starts_with(&format!("'{key}' cannot be")), "{text}");
        }
    }
}

#[test]
fn every_key_in_the_source_is_a_key_of_a_request_or_an_option() {
    // The arguments and flags that only the program has, and the key of a rule file that `reels` writes.
    let options = ["file", "card_file", "card_of", "max_memory", "table", "slots.reels"];
    let mut known: Vec<&str> = questions().into_iter().flat_map(|(_, keys)| keys).map(Key::word).collect();
    known.extend(COMMON_KEYS.into_iter().chain(options));

    let mut paths = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    let mut uses = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            for rest in std::fs::read_to_string(&path).unwrap().split("Key(\"").skip(1) {
                let (key, _) = rest.split_once('"').unwrap();
                assert!(known.contains(&key), "{} names '{key}', which no request has", path.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 100);
}

#[test]
fn the_views_and_their_keys_are_only_the_web_apps() {
    let engine = engine(SMALL);
    for view in ["table", "choices", "coach", "chances", "report", "practice", "form", "index"] {
        let text = refusal(&engine, &json!({ "ask": view }), "usage", Some("ask"));
        assert!(text.ends_with("tips or guide"), "{text}");
    }
    for (question, key) in [("step", "seat"), ("step", "target"), ("step", "defer_bots"), ("review", "records")] {
        assert!(refusal(&engine, &json!({ "ask": question, key: 1 }), "usage", Some(key)).contains("not a key"));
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
        (json!({ "view": "coach", "dice": "12345", "this_turn": true }), "usage", Some("this_turn"), "not a key"),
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
        (json!({ "ask": "compare", "scores_only": true, "top": 0 }), "usage", Some("top"), "scores_only"),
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
fn top_lists_the_first_options_of_the_full_answer() {
    for (rules, more) in [
        (SMALL, json!({})),
        (SMALL, json!({ "target": 90 })),
        (SMALL, json!({ "why": true, "text": true })),
        (SMALL_SLOTS, json!({ "roll": 2 })),
    ] {
        let engine = engine(rules);
        for dice in crate::dice::DiceCount::Five.hands().step_by(if more["why"] == true { 50 } else { 5 }) {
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
