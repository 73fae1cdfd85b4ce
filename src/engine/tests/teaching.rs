//! The questions that teach: tips, the guide, and a review's habits, replays and charts.

use super::*;

const RECORD: &str = "player: A\nplayer: B\n\
    A: 33556 keep 3355, 13355 keep 3355, 23355 score threes\nB: 12666 keep 666, 66666 score y\n\
    A: 12355 score fh\nB: 55566 score fives\nA: 22661 keep 2266, 22666 score sixes";

#[test]
fn a_habit_costs_what_its_moves_lose_and_its_example_replays() {
    let engine = engine(SMALL);
    let request = json!({ "ask": "review", "record": RECORD, "points": true });
    let review = answer(&engine, &request);
    let habit = &review["totals"][0]["habits"][0];
    let decisions = review["games"][0]["decisions"].as_array().unwrap();
    assert!(habit["text"].as_str().unwrap().starts_with("You keep two pairs"), "{habit}");
    let is_of_habit = |it: &&Value| it["played"].as_str().unwrap().len() == "keep 3355".len() && it["loss"] != 0.0;
    let losses = Vec::from_iter(decisions.iter().filter(is_of_habit).map(|it| it["loss"].as_f64().unwrap()));
    assert_eq!([&habit["times"], &habit["cost"]], [&json!(losses.len()), &json!(losses.iter().sum::<f64>())]);
    assert_eq!(habit["example"]["loss"], losses.into_iter().fold(0.0, f64::max));
    assert_eq!(review["totals"][1]["habits"], json!([]));
}

#[test]
fn each_move_replays_as_it_was_graded() {
    let engine = engine(SMALL);
    for grading in [json!({}), json!({ "quick": true }), json!({ "points": true }), json!({ "target": 120 })] {
        let request = with(&json!({ "ask": "review", "record": RECORD }), grading);
        for game in answer(&engine, &request)["games"].as_array().unwrap() {
            for graded in game["decisions"].as_array().unwrap() {
                let replay = answer(&engine, &with(&request, json!({ "move": graded["move"] })));
                assert_eq!([&replay["player"], &replay["played"]], [&game["player"], &graded["played"]]);
                assert_eq!(replay["options"][0]["action"], graded["best"], "{request}: {graded}");
            }
        }
    }
    for number in [0, 10] {
        let text =
            refusal(&engine, &json!({ "ask": "review", "record": RECORD, "move": number }), "usage", Some("move"));
        assert!(text.contains("has 9 moves"), "{text}");
    }
}

#[test]
fn the_boxes_of_a_review_add_up_to_its_score_and_its_par_and_its_chart_names_its_lines() {
    let record = "player: <A&B>\n11333 score threes\nfives=15\nsixes=24\n22333 score fh\ny=0";
    let engine = engine(SMALL);
    let review = answer(&engine, &json!({ "ask": "review", "record": record, "chart": true }));
    for (field, whole) in [("mean", "final"), ("par", "par")] {
        let sum: f64 =
            review["totals"][0]["boxes"].as_array().unwrap().iter().map(|it| it[field].as_f64().unwrap()).sum();
        assert!((sum - review["games"][0][whole].as_f64().unwrap()).abs() < 1e-7);
    }
    let chart = review["chart"].as_str().unwrap();
    let figure = |field: &str| review["games"][0][field].as_f64().unwrap();
    for label in
        [format!("luck {:+.1}", figure("luck")), format!("skill {:.1}", -figure("loss")), "&lt;A&amp;B&gt;".to_owned()]
    {
        assert!(chart.contains(&label), "{label}");
    }
    refusal(&engine, &json!({ "ask": "review", "record": "player: A", "chart": true }), "usage", Some("chart"));
}

#[test]
fn tips_leave_out_missing_boxes_and_their_exceptions_are_requests() {
    let engine = engine(SMALL_SLOTS);
    let tips = answer(&engine, &json!({ "ask": "tips", "card": "fives=10" }))["tips"].as_array().unwrap().clone();
    assert!(tips.iter().any(|tip| tip["id"] == "two-pairs") && tips.iter().all(|tip| tip["id"] != "chance-late"));
    let mut exceptions = Vec::from_iter(tips.iter().filter_map(|tip| tip["exception"].as_object().cloned()));
    assert!(!exceptions.is_empty());
    for exception in &mut exceptions {
        let [action, _] = ["action", "gain"].map(|field| exception.remove(field).unwrap());
        assert_eq!(answer(&engine, &exception.clone().into())["options"][0]["action"], action);
    }
    refusal(&engine, &json!({ "ask": "tips", "card": "fives=5 sixes=6 fh=0 y=0" }), "position", Some("card"));
}

#[test]
fn a_guide_is_found_once_and_refused_for_reels_or_past_its_length() {
    let engine = engine("plain,card=[sixes,chance]").with_storage(crate::store::MemoryStorage::default());
    let request = json!({ "ask": "guide", "length": 1, "chart": true });
    let found = answer(&engine, &request);
    assert!(
        found["keep_rules"].as_array().unwrap().len() <= 1 && found["chart"].as_str().unwrap().contains("Otherwise")
    );
    assert_eq!(engine.cache.items().iter().filter(|it| it.kind == crate::store::CacheKind::Guide).count(), 1);
    assert_eq!(answer(&engine, &request), found);
    refusal(&engine, &json!({ "ask": "guide", "length": 41 }), "limit", Some("length"));
    refusal(&engine, &json!({ "ask": "guide", "rules": "slots" }), "rules", Some("rules"));
}
