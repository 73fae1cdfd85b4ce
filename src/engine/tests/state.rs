//! A `state` in place of a card.

use super::*;
use crate::engine::questions::export::{ExportRequest, ExportRow, Exported};
use crate::engine::request::RulesRequest;
use crate::text::Error;

fn exported(engine: &Engine, what: Exported) -> Vec<Value> {
    let export = ExportRequest { rules: RulesRequest::default(), what }.check(engine).unwrap();
    let encode = |row: &ExportRow, text: &mut Vec<u8>| {
        text.extend(format!("{}\n", row.fields.iter().cloned().collect::<Value>()).bytes());
    };
    let mut rows = Vec::new();
    let mut keep = |text: &[u8]| {
        rows.extend(serde_json::Deserializer::from_slice(text).into_iter::<Value>().map(Result::unwrap));
        Ok(())
    };
    export.write::<Error>(&encode, &mut keep).unwrap();
    assert!(!rows.is_empty());
    rows
}

fn state_of(row: &Value) -> Value {
    let keys = ["filled", "upper", "yahtzee_scored", "spare_rolls", "total"].into_iter();
    keys.filter_map(|key| Some((key, row.get(key)?.clone()))).collect()
}

#[test]
fn every_state_that_is_exported_is_taken_and_has_its_value() {
    let without_bonuses = "yacht,card=[fives,sixes,yahtzee]";
    let yatzy = "yatzy,card=[ones,sixes,yahtzee],upper_bonus.threshold=20";
    for rules in [SMALL, SMALL_SLOTS, SMALL_BONUS_ROLL, SMALL_SAVING, SMALL_MAXI, without_bonuses, yatzy] {
        let engine = engine(rules);
        for row in exported(&engine, Exported::Table) {
            let reply = answer(&engine, &json!({ "state": state_of(&row) }));
            assert_eq!(reply["expected_remaining"], row["expected_remaining"], "{rules}: {row}");
        }
    }
}

#[test]
fn the_state_of_an_exported_position_is_answered_as_its_card_is() {
    let slots = format!("{SMALL_SLOTS},slots.tally={{none=4,wild=1,yahtzee=1,bonus=1,lose-turn=1}}");
    for rules in [SMALL, &slots, SMALL_BONUS_ROLL, SMALL_SAVING, SMALL_MAXI] {
        let engine = engine(rules);
        for row in exported(&engine, Exported::Positions { rows: 300, seed: 1, player: "greedy".to_owned() }) {
            // The rolls left do not say how many spare rolls have been spent.
            let roll_key = if row["spare_rolls"].is_null() { "rolls_left" } else { "roll" };
            let roll: Value = ["dice", roll_key, "extra_spin", "spin", "held"]
                .map(|key| (key, row[key].clone()))
                .into_iter()
                .collect();
            let card = json!({ "card": row["card"] });
            let state = json!({ "state": state_of(&row) });
            let wanted = answer(&engine, &with(&roll, card.clone()));
            assert_eq!(answer(&engine, &with(&roll, with(&card, state.clone()))), wanted);
            assert_eq!(answer(&engine, &with(&roll, state)), wanted);
        }
    }
}

#[test]
fn a_state_that_no_game_reaches_or_that_its_card_denies_is_refused() {
    let engine = engine(SMALL);
    let state =
        |filled: u32, upper: u32, scored: u32| json!({ "filled": filled, "upper": upper, "yahtzee_scored": scored });
    for request in [
        json!({ "state": state(32, 0, 0) }),
        json!({ "state": state(1, 4, 0) }),
        json!({ "state": state(1, 63, 0) }),
        json!({ "state": state(1, 3, 1) }),
        json!({ "state": with(&state(1, 3, 0), json!({ "total": 2 })) }),
        json!({ "state": state(1, 3, 0), "card": "threes=6" }),
        json!({ "state": state(1, 3, 0), "card": "threes=3 fh=25" }),
        json!({ "state": state(16, 0, 0), "card": "y=50" }),
    ] {
        refusal(&engine, &request, "card", Some("state"));
    }
    refusal(&engine, &json!({ "state": { "filled": 1, "upper": 3 } }), "usage", Some("state"));
}

#[test]
fn a_field_of_a_state_that_cannot_be_read_is_named() {
    let engine = engine(SMALL);
    for field in ["filled", "upper", "yahtzee_scored", "total"] {
        for value in [json!(["ones", "twos"]), json!("many"), json!(-1)] {
            let mut state = json!({ "filled": 0, "upper": 0, "yahtzee_scored": 0 });
            state[field] = value;
            let error = refusal(&engine, &json!({ "state": state }), "usage", Some("state"));
            assert!(error.contains(&format!(" for {field}")), "{error}");
        }
    }
}

#[test]
fn the_guide_plays_the_games_of_an_export_unless_there_are_reels() {
    let by = |player: &str| Exported::Positions { rows: 300, seed: 1, player: player.to_owned() };
    let yacht = engine("yacht");
    let [guided, best] = ["guide", "optimal"].map(|player| exported(&yacht, by(player)));
    assert!(guided.len() == 300 && guided[0] == best[0] && guided != best);
    let request = ExportRequest { rules: RulesRequest::default(), what: by("guide") };
    assert!(request.check(&engine(SMALL_SLOTS)).is_err_and(|error| error.to_string().contains("there is no guide")));
}
