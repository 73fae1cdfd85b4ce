//! The figures in data/published.toml.

use super::*;

fn published(kind: &str) -> Vec<Value> {
    let all: Value = toml::from_str(include_str!("../../data/published.toml")).unwrap();
    all[kind].as_array().unwrap().clone()
}

#[test]
fn the_expected_scores_are_reproduced_to_their_last_digit() {
    for figure in published("expected") {
        let reply = Sandbox::new().json(&["expect", "--rules", figure["rules"].as_str().unwrap()]);
        assert_close(&reply["expected_final"], figure["score"].as_f64().unwrap(), figure["within"].as_f64().unwrap());
    }
}

#[test]
fn verhoeffs_moves_are_reproduced() {
    for position in published("moves") {
        let dice = position["dice"].as_str().unwrap();
        let card = position["card"].as_str().unwrap();
        let roll = position["roll"].to_string();
        let reply = Sandbox::new().json(&["advise", dice, "--roll", &roll, "--card", card, "--rules", "free-joker"]);
        for (action, score) in position["scores"].as_object().unwrap() {
            let option =
                reply["options"].as_array().unwrap().iter().find(|option| option["action"] == *action).unwrap();
            assert_close(&option["expected_final"], score.as_f64().unwrap(), 0.005);
        }
    }
}
