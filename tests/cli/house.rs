//! Boxes in order, and the further patterns, in each command.

use super::*;

const HOUSE: &str = r#"
extends = "official"
order = "card"
card = ["twos", "sixes", "three-of-a-kind", "chance"]
extra_yahtzee = { joker = "none", bonus = 0 }
upper_bonus.threshold = 24

[boxes.three-of-a-kind]
pattern = [{ exactly = [3] }, { run = 4 }]
plus = 10
"#;

#[test]
fn a_game_in_order_is_played_reviewed_and_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", HOUSE);
    let json = |args: &[&str]| sandbox.json(&[args, &["--rules", "house.toml"]].concat());
    let third = ["advise", "--roll", "3", "--card", "twos=4 sixes=12"];
    for (dice, points) in [("33345", 28), ("33335", 0), ("12346", 26)] {
        let options = &json(&[&third[..], &[dice]].concat())["options"];
        assert_eq!((options.as_array().unwrap().len(), &options[0]["points"]), (1, &points.into()), "{dice}");
    }
    sandbox.run(&["expect", "--card", "sixes=12", "--rules", "house.toml"]).fails(2, "Sixes cannot come before Twos");

    let keys = "chance 20\ntwos 4\nfix twos to sixes 12\nfix twos 6\nsixes 18\n3k 28\nchance 20\n";
    let prose = sandbox.feed(&["play", "--rules", "house.toml", "--out", "g.txt"], keys).prose();
    assert_eq!(prose.matches("cannot be scored yet").count(), 2, "{prose}");
    assert_close(&json(&["review", "g.txt"])["games"][0]["final"], 107.0, 0.0);

    let mean = json(&["expect"])["expected_final"].as_f64().unwrap();
    assert_close(&json(&["stats"])["expected_final"], mean, 1e-9);
    let bot = &json(&["simulate", "--games", "2000", "--seed", "1"])["players"][0];
    assert_close(&bot["mean"], mean, 4.0 * bot["standard_error"].as_f64().unwrap());
    let sets = &sandbox.json(&["compare", "house.toml", "house.toml,order=any"])["rulesets"];
    assert!(sets[1]["difference"].as_f64().unwrap() > 0.0 && sets[1]["habit_loss"].is_null());
}
