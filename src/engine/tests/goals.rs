//! Quick goals, goals that need no solve, this turn's points, and the standings.

use super::*;
use crate::Storage;
use crate::store::MemoryStorage;

#[test]
fn quick_is_a_floor_under_exact_and_changes_nothing_without_a_goal() {
    for engine in [engine(SMALL), engine(SMALL_SLOTS)] {
        for goal in [json!({ "target": 110 }), json!({ "against": ["sixes=18"] }), json!({ "field": 3 })] {
            let [exact, quick] = [false, true].map(|quick| answer(&engine, &with(&goal, json!({ "quick": quick }))));
            assert!(exact["method"] != "lookahead" && quick["method"] == "lookahead");
            assert!((0.01..exact["chance"].as_f64().unwrap()).contains(&quick["chance"].as_f64().unwrap()), "{goal}");
        }
        let request = json!({ "dice": "12566" });
        assert_eq!(answer(&engine, &with(&request, json!({ "quick": true }))), answer(&engine, &request));
    }
}

#[test]
fn a_goal_that_no_play_can_reach_or_miss_needs_no_solve() {
    let storage = MemoryStorage::default();
    answer(&engine(SMALL).with_storage(storage.clone()), &json!({}));
    let engine = engine(SMALL).with_storage(storage.clone()).with_max_memory(1);
    for (goal, chance) in [
        (json!({ "target": 5000 }), 0.0),
        (json!({ "target": 0 }), 1.0),
        (json!({ "against_score": [700], "field": 2 }), 0.0),
        (json!({ "card": "y=50 sixes=30 fh=25 yahtzee-bonus=200", "against": ["y=0"] }), 1.0),
    ] {
        for quick in [false, true].map(|quick| with(&goal, json!({ "quick": quick }))) {
            assert_eq!(answer(&engine, &quick)["chance"], chance);
            let advice = with(&quick, json!({ "dice": "12566" }));
            let usual = json!({ "dice": "12566", "card": goal["card"] });
            assert_eq!(
                answer(&engine, &advice)["options"][0]["action"],
                answer(&engine, &usual)["options"][0]["action"]
            );
        }
    }
    assert_eq!(storage.list().len(), 1);
    // Five Yahtzees and the upper bonus make the most that this card can hold.
    refusal(&engine, &json!({ "target": 15 + 25 + 30 + 25 + 50 + 35 + 400 }), "limit", None);
}

#[test]
fn this_turn_ranks_by_the_points_of_the_turn_with_their_bonuses() {
    let engine = engine("official");
    let request = json!({ "this_turn": true, "dice": "22266", "rolls_left": 1 });
    let options = answer(&engine, &request)["options"].as_array().unwrap().clone();
    assert_eq!([&options[0]["action"], &options[0]["expected_turn"]], [&json!("score full-house"), &json!(25.0)]);
    let points = |option: &Value| option["expected_turn"].as_f64().unwrap();
    assert!(options.is_sorted_by(|a, b| points(a) >= points(b) - 1e-9));
    assert!(options.iter().all(|option| option["loss"] == 25.0 - points(option)));

    let bonus = json!({ "rolls_left": 0, "dice": "22266", "card": "threes=12 fours=16 fives=25 fh=25" });
    let best = &answer(&engine, &with(&request, bonus))["options"][0];
    assert_eq!([&best["action"], &best["expected_turn"]], [&json!("score sixes"), &json!(12.0 + 35.0)]);
    let last = json!({ "this_turn": true, "open": ["chance"], "yahtzee": 0 });
    assert!((answer(&engine, &last)["expected_turn"].as_f64().unwrap() - 70.0 / 3.0).abs() < 1e-12);
    for goal in [json!({ "target": 200 }), json!({ "field": 1 })] {
        refusal(&engine, &with(&request, goal), "usage", Some("this_turn"));
    }
}

#[test]
fn standings_take_from_two_cards_to_the_most_players() {
    let engine = engine(SMALL);
    let of = |cards: &[&str]| json!({ "ask": "standings", "cards": cards });
    let chances = |cards: &[&str]| {
        let reply = answer(&engine, &of(cards));
        reply["standings"].as_array().unwrap().iter().map(|it| it["chance"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert!(chances(&[""; 65]).iter().all(|chance| (chance - 1.0 / 65.0).abs() < 1e-12));
    let full = "threes=9 fives=15 sixes=18 fh=25 y=";
    assert_eq!(chances(&[&format!("{full}50"), &format!("{full}0"), &format!("{full}50")]), [0.5, 0.0, 0.5]);
    refusal(&engine, &of(&[""]), "usage", Some("cards"));
    refusal(&engine, &of(&[""; 66]), "limit", Some("cards"));
    assert!(refusal(&engine, &of(&["", "sixes=7"]), "card", Some("cards")).starts_with("card 2"));
}
