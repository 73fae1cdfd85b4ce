//! Games that are played through the `step` question.

use super::*;

fn step(engine: &Engine, before: &Value, input: &str) -> Value {
    answer(engine, &json!({ "ask": "step", "record": before["record"], "input": input }))
}

/// Each position goes back as a request, and the best move as the next input.
#[test]
fn a_learner_plays_whole_games_that_review_as_they_were_played() {
    let slots = format!("{SMALL_SLOTS},slots.tally={{none=4,wild=1,yahtzee=1,bonus=1,lose-turn=1,extra-spin=1}}");
    for rules in [SMALL, &slots, SMALL_BONUS_ROLL, SMALL_SAVING, SMALL_MAXI] {
        // The record and the position carry the rules, which this engine is not told.
        let engine = Engine::new();
        for seed in 0..3 {
            let start = json!({ "ask": "step", "rules": rules, "seed": seed, "players": ["Ada", "bot", "Bo"] });
            let mut game = answer(&engine, &start);
            while game["awaited"] == "move" {
                assert!(game["seat"] != 1 && game["position"]["opponents"].as_array().unwrap().len() == 2, "{game}");
                let best = &answer(&engine, &game["position"])["options"][0]["action"];
                assert!(game["position"]["legal"].as_array().unwrap().contains(best));
                game = step(&engine, &game, best.as_str().unwrap());
            }
            assert_eq!([&game["awaited"], &game["seat"]], [&json!("nothing"), &Value::Null]);
            let review = answer(&engine, &json!({ "ask": "review", "record": game["record"], "points": true }));
            for seat in 0..3 {
                let player = &game["players"][seat];
                let reviewed = &review["games"][seat];
                assert_eq!(
                    [&reviewed["final"], &reviewed["loss"]].map(Value::as_f64),
                    [player["total"].as_f64(), Some(0.0)]
                );
                let is_top = (0..3).all(|other| game["players"][other]["total"].as_u64() <= player["total"].as_u64());
                assert_eq!(game["winners"].as_array().unwrap().contains(&player["name"]), is_top);
            }
        }
    }
}

#[test]
fn real_dice_are_entered_and_undone_with_the_turn_of_a_bot() {
    let engine = engine(SMALL);
    let start = answer(&engine, &json!({ "ask": "step", "players": ["Ada", "bot"], "bot_seed": 5 }));
    let kept = step(&engine, &step(&engine, &start, "12566"), "66");
    assert_eq!([&kept["awaited"], &kept["held"]], ["dice", "66"]);
    let rolled = step(&engine, &kept, "356");
    assert_eq!(rolled["position"]["dice"], "35666");
    let scored = step(&engine, &rolled, "sixes");
    assert_eq!([&scored["players"][0]["card"], &scored["awaited"]], ["sixes=18", "dice"]);
    assert_ne!(scored["players"][1]["card"], start["players"][1]["card"]);
    for (undo, earlier) in [("undo", &rolled), ("undo 9", &start)] {
        // The record differs only in the history that redo needs.
        let undone = step(&engine, &scored, undo);
        let (record, _) = undone["record"].as_str().unwrap().split_once("\n~").unwrap();
        assert_eq!(&with(&undone, json!({ "record": record })), earlier);
        assert_eq!(step(&engine, &undone, "redo"), scored);
    }
    let said = answer(&engine, &json!({ "ask": "step", "record": scored["record"], "input": "undo", "text": true }));
    assert!(said["text"].to_string().contains("Took back 18 in Sixes (Ada) and "), "{said}");
}

#[test]
fn a_step_that_cannot_be_taken_is_refused() {
    let engine = engine(SMALL);
    let record = json!({ "ask": "step", "record": "12566" });
    for (more, kind, key) in [
        (json!({ "input": "keep 44" }), "position", "input"),
        (json!({ "input": "redo" }), "usage", "input"),
        (json!({ "date": "Friday" }), "usage", "date"),
        (json!({ "seed": 1 }), "usage", "seed"),
        (json!({ "record": "12567" }), "record", "record"),
        (json!({ "record": null, "players": ["Ada", "bot"] }), "usage", "bot_seed"),
        (json!({ "record": null, "players": ["Ada", "Bo"], "cards": ["y=50"] }), "usage", "cards"),
    ] {
        refusal(&engine, &with(&record, more), kind, Some(key));
    }
}
