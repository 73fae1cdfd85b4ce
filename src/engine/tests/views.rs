//! The views offer only inputs that the game accepts, and agree with the commands.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;
use crate::engine::embedding;

const GAME: &str = "player: Ann\nplayer: Ben\nAnn: 12666 keep 1, 12345 score fives\nBen: fh=25\nAnn: 66666 score y\n\
                    Ben: 23336 score sixes\nAnn: sixes=18\nBen: y=0\nAnn: fh=0\nBen: fives=10\nAnn: threes=9\nBen: threes=3";

fn choices(engine: &Engine, record: &Value, seat: usize, id: &Value) -> Vec<Value> {
    let reply = answer(engine, &json!({ "view": "choices", "record": record, "seat": seat, "box": id }));
    let lists = items(&reply["scores"]).map(|group| &group["buttons"]).chain([
        &reply["moves"],
        &reply["transfers"],
        &reply["others"],
    ]);
    lists.flat_map(|offers| column(offers, "input")).collect()
}

/// What can be tapped under the card: any dice, a spin, a move, or a later roll.
fn inputs_of(turn: &Value, pick: &mut impl FnMut(usize) -> usize) -> Vec<Value> {
    let mut dice: String = items(&turn["dice"]).map(Value::to_string).collect();
    (dice.len()..turn["dice_count"].as_u64().unwrap() as usize).for_each(|_| dice += &(1 + pick(6)).to_string());
    let dice = (turn["awaited"] == "dice").then(|| json!(dice));
    let rolls = items(&turn["rolls"]).filter(|it| it.is_string()).cloned();
    [column(&turn["spins"], "input"), column(&turn["moves"], "action")]
        .concat()
        .into_iter()
        .chain(rolls)
        .chain(dice)
        .collect()
}

#[test]
fn whatever_is_offered_is_taken_and_leaves_a_record_that_reviews() {
    let ordered = format!("{SMALL},order=card,extra_yahtzee.joker=none");
    let all_rules = [SMALL, SMALL_SLOTS, &ordered, SMALL_BONUS_ROLL, SMALL_SAVING, SMALL_MAXI, SMALL_FINNISH];
    for (rules, seed) in all_rules.into_iter().flat_map(|it| (0..6).map(move |seed| (it, seed))) {
        let engine = engine(rules);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pick = |among: usize| random.next_u32() as usize % among;
        let mut view = answer(&engine, &json!({ "view": "step", "players": ["Ann", "Bo", "bot"], "bot_seed": seed }));
        while !view["turn"].is_null() {
            let seat = pick(3);
            let card = &view["players"][0]["card"];
            let ids = [
                column(&card["upper"], "id"),
                column(&card["lower"], "id"),
                column(&card["extra_rows"], "id"),
                vec![Value::Null],
            ]
            .concat();
            let (seat, mut inputs) = match pick(4) {
                0 => (Some(seat), choices(&engine, &view["record"], seat, &ids[pick(ids.len())])),
                _ => (None, inputs_of(&view["turn"], &mut pick)),
            };
            assert!(seat.is_some() || !inputs.is_empty(), "nothing can be tapped in {view}");
            while let Some(input) = inputs.get(pick(inputs.len().max(1))) {
                view =
                    answer(&engine, &json!({ "view": "step", "record": view["record"], "seat": seat, "input": input }));
                inputs = column(&view["roll_counts"], "input");
            }
        }
        let step = answer(&engine, &json!({ "ask": "step", "record": view["record"] }));
        let totals: Vec<_> = items(&view["players"]).map(|it| it["card"]["total"].clone()).collect();
        assert_eq!((totals, &step["record"]), (column(&step["players"], "total"), &view["record"]));
        assert!(view["outcome"].is_string());
        answer(&engine, &json!({ "ask": "review", "record": view["record"], "points": true }));
    }
}

#[test]
fn a_box_offers_the_scores_that_it_can_hold() {
    let offered = |record: &str, id: &str| choices(&engine(SMALL), &json!(record), 0, &json!(id));
    assert_eq!(offered("player: A", "full-house"), ["full-house=0 yahtzee-bonus=0", "full-house=25 yahtzee-bonus=0"]);
    assert_eq!(
        offered("player: A", "fives"),
        [0, 5, 10, 15, 20, 25].map(|points| format!("fives={points} yahtzee-bonus=0"))
    );
    let after_yahtzee = offered("y=50", "full-house");
    assert!(after_yahtzee.contains(&json!("full-house=25 yahtzee-bonus=100")), "{after_yahtzee:?}");
    let fives = offered("y=50", "fives");
    assert!(
        fives.contains(&json!("fives=25 yahtzee-bonus=100")) && fives.ends_with(&[json!("fives=25 as written")]),
        "{fives:?}"
    );
    assert!(offered("fh=25", "full-house").ends_with(&[json!("fix full-house open")]));
    refusal(&engine(SMALL), &json!({ "view": "choices", "record": "fh=0", "seat": 1 }), "usage", Some("seat"));
}

#[test]
fn a_move_to_another_box_says_what_it_writes() {
    let record = "33366 score threes\n35556 score fives";
    let reply = answer(&engine(SMALL), &json!({ "view": "choices", "record": record, "seat": 0, "box": "threes" }));
    assert_eq!(column(&reply["moves"], "label"), ["Sixes 12", "Full House 25", "Yahtzee 0", "Swap: Threes 3, Fives 0"]);
}

#[test]
fn a_later_roll_is_reached_without_the_earlier_ones() {
    for rules in [SMALL, SMALL_SLOTS] {
        let engine = engine(rules);
        let step = |record: &Value, input: &str| json!({ "ask": "step", "record": record, "input": input });
        let last = answer(&engine, &step(&Value::Null, "roll 3"));
        let rolled = answer(&engine, &step(&last["record"], "12566"));
        assert_eq!(rolled["position"]["rolls_left"], 0);
        let record = rolled["record"].as_str().unwrap();
        assert!(record.contains("roll-unseen, roll-unseen, "), "{record}");
        for (record, input) in [(&Value::Null, "roll 4"), (&Value::Null, "roll 1"), (&last["record"], "roll 2")] {
            refusal(&engine, &step(record, input), "position", Some("input"));
        }
        let review = answer(
            &engine,
            &json!({ "ask": "review", "record": format!("{} score fives", record.trim()), "all": true }),
        );
        assert_eq!(column(&review["games"][0]["decisions"], "roll"), [3]);
    }
}

#[test]
fn the_coach_ranks_as_advise_does() {
    let engine = engine(SMALL);
    for goal in [json!({}), json!({ "target": 90, "quick": true })] {
        let coach = answer(&engine, &with(&goal, json!({ "view": "coach", "record": "fh=25\n12566 keep 66, 13566" })));
        let advice = answer(&engine, &with(&goal, json!({ "card": "fh=25", "dice": "13566", "roll": 2 })));
        for key in ["action", "expected_final"] {
            assert_eq!(column(&coach["ranking"], key), column(&advice["options"], key));
        }
        assert_eq!(
            coach["chance"].as_str().is_some_and(|it| it.ends_with("% chance of 90 or more")),
            goal != json!({})
        );
    }
    let verdict = |versus: &str| {
        answer(&engine, &json!({ "view": "coach", "dice": "66666", "versus": versus }))["verdict"].take()
    };
    assert_eq!([&verdict("yahtzee")["is_good"], &verdict("yahtzee")["warns"]], [true, false]);
    assert_eq!([&verdict("keep none")["is_good"], &verdict("keep none")["warns"]], [false, true]);
}

#[test]
fn a_keep_leaves_the_expected_score_that_the_coach_gave_it() {
    for rules in [SMALL, SMALL_SLOTS] {
        let engine = engine(rules);
        let coach = |turn: &str| {
            let record = format!("player: A\nplayer: B\nA: fh=25\nB: {turn}");
            answer(&engine, &json!({ "view": "coach", "record": record, "points": true }))
        };
        let rolled = coach("12566");
        for keep in ["keep 66", "keep none"] {
            let given = items(&rolled["ranking"]).find(|it| it["action"] == keep).unwrap();
            let [before, after] =
                [given, &coach(&format!("12566 {keep}"))].map(|it| it["expected_final"].as_f64().unwrap());
            assert!((before - after).abs() < 1e-9, "{keep} under {rules}: {before}, and then {after}");
        }
    }
}

#[test]
fn the_coach_refuses_a_position_beside_a_record() {
    let keys = json!({
        "card": "y=0", "state": { "filled": 0, "upper": 0, "yahtzee_scored": 0 }, "open": "y", "filled": "y", "upper": 0,
        "yahtzee": 0, "total": 0, "upper_bonus": true, "dice": "12566", "roll": 1, "rolls_left": 1, "extra_spin": true,
        "spin": "wild", "held": "66",
    });
    for (key, value) in keys.as_object().unwrap() {
        let request = json!({ "view": "coach", "record": "fh=25", key: value });
        assert!(refusal(&engine(SMALL), &request, "usage", Some(key)).contains("a record has its own"));
    }
}

#[test]
fn a_figure_that_does_not_fit_shows_by_the_turn_that_it_names() {
    let lines: Vec<_> = ["fh=25", "fives=15", "sixes=18", "threes=9"].into();
    let mut promises = 0;
    for limit in (13..24).map(|bits| 1 << bits) {
        let engine = engine(SMALL).with_max_memory(limit);
        let chances = |turn: usize| json!({ "view": "standings", "cards": [lines[..turn - 1].join(" "), lines[..turn - 1].join(" ")] });
        let goal = |turn: usize| json!({ "view": "coach", "record": lines[..turn - 1].join("\n"), "target": 90, "quick": true });
        for request in [&chances as &dyn Fn(usize) -> Value, &goal] {
            if let Some((_, rest)) =
                ask(&engine, &request(1))["later"].as_str().and_then(|it| it.split_once("by turn "))
            {
                let turn = rest.split_once('.').unwrap().0.parse().unwrap();
                assert!(turn > 1 && answer(&engine, &request(turn))["later"].is_null(), "turn {turn} in {limit} bytes");
                promises += 1;
            }
        }
    }
    assert!(promises >= 2);
}

#[test]
fn the_view_of_the_standings_has_their_chances() {
    let engine = engine(SMALL);
    let keys = &answer(&engine, &json!({ "view": "step", "record": "player: A\nplayer: B\nA: y=50" }))["chances"];
    let [chances, standings] = ["view", "ask"].map(|key| answer(&engine, &with(keys, json!({ key: "standings" }))));
    assert_eq!(column(&chances["players"], "chance"), column(&standings["standings"], "chance"));
}

#[test]
fn the_view_of_a_review_has_its_figures_and_mistakes_that_can_be_tried_again() {
    let engine = engine(SMALL);
    let report = answer(&engine, &json!({ "view": "review", "records": [GAME] }));
    let review = answer(&engine, &json!({ "ask": "review", "record": GAME, "points": true }));
    for (seat, key) in [0, 1].into_iter().flat_map(|seat| ["final", "par", "luck", "loss"].map(|key| (seat, key))) {
        assert_eq!(report["players"][seat]["mean"][key].as_f64(), review["games"][seat][key].as_f64(), "{key}");
    }
    let drills = [json!({ "records": [GAME] }), json!({ "seed": 3 })];
    let drills = drills.map(|keys| answer(&engine, &with(&keys, json!({ "view": "practice" })))["puzzles"].take());
    for puzzles in [&report["players"][0]["worst"], &drills[0], &drills[1]] {
        assert!(items(puzzles).count() > 0);
        for puzzle in items(puzzles) {
            let tried =
                answer(&engine, &with(&puzzle["question"], json!({ "view": "coach", "versus": puzzle["missed"] })));
            assert_eq!(tried["verdict"]["grade"], puzzle["grade"]);
        }
    }
}

#[test]
fn each_field_of_a_form_takes_what_it_offers_or_says_why_not() {
    let engine = Engine::new();
    for rules in ["official", "slots", "yatzy"] {
        let form = answer(&engine, &json!({ "view": "form", "rules": rules }));
        let mut refused = 0;
        for field in items(&form["fields"]) {
            let key = field["key"].as_str().unwrap();
            let control = &field["control"];
            let values = match &control["value"] {
                Value::Bool(is_on) => vec![json!(!is_on)],
                Value::Number(number) => vec![json!(number.as_u64().unwrap() + 1)],
                _ => items(&control["options"]).map(|option| option[0].clone()).collect(),
            };
            for value in values {
                let change = format!("{key}={}", value.to_string().trim_matches('"'));
                let changed = ask(&engine, &json!({ "view": "form", "rules_toml": form["toml"], "change": change }));
                if changed.get("error").is_some() {
                    assert_eq!(changed["key"], "change", "{changed}");
                    refused += 1;
                    continue;
                }
                let saved = answer(&engine, &json!({ "view": "form", "rules_toml": changed["toml"] }));
                let shown = items(&saved["fields"]).find(|it| it["key"] == key).unwrap();
                assert_eq!(shown["control"]["value"], value, "{change} under {rules}");
            }
        }
        assert!(refused * 4 < items(&form["fields"]).count(), "{refused} changes to {rules} are refused");
    }
}

#[test]
fn the_web_app_gets_the_replies_of_the_engine_to_its_own_questions() {
    let engine = engine(SMALL);
    let compare = json!({ "ask": "compare", "sets": [SMALL, format!("{SMALL},rolls=2")], "brief": true, "text": true });
    for request in [json!({ "ask": "stats" }), compare].map(|it| it.to_string()) {
        assert_eq!(embedding::ask(&engine, &request), engine.ask(&request));
    }
    assert!(embedding::ask(&engine, r#"{"ask": "odds"}"#).contains("does not ask"));
    let cramped = embedding::for_web_app(self::engine(SMALL).with_max_memory(1), |_| {});
    assert!(embedding::ask(&cramped, r#"{"ask": "stats"}"#).contains("on a computer"));
}

#[test]
fn a_lone_player_is_spoken_to() {
    let said = |players: Value| {
        answer(&engine(SMALL_SLOTS), &json!({ "view": "step", "players": players, "input": "wild" }))["said"]
            .to_string()
    };
    assert!(said(json!([])).contains("You spin three") && said(json!(["Ann"])).contains("Ann spins three"));
}

#[test]
fn games_without_dice_make_no_trend() {
    let scores = "threes=9\nfives=15\nsixes=18\nfh=25\n";
    let mistake = "66666 keep none, 12345 score y";
    let [unseen, graded] = ["y=0", mistake].map(|last| format!("{scores}{last}"));
    let remark = |records: &[&String]| {
        answer(&engine(SMALL), &json!({ "view": "review", "records": records }))["players"][0]["remark"].to_string()
    };
    assert!(!remark(&[&unseen, &graded]).contains("half") && remark(&[&unseen, &graded, &graded]).contains("half"));
}
