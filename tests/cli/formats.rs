//! Files of every released format open for good. The files in tests/formats are never rewritten.

use super::*;

fn file(name: &str) -> String {
    in_repository(&format!("tests/formats/1/{name}"))
}

#[test]
fn tables_of_format_1_hold_what_a_fresh_solve_gives() {
    let sandbox = Sandbox::new();
    let standard = "official,card=[fives,sixes,yahtzee,chance],upper_bonus.threshold=40";
    for (table, rules) in [
        ("small.table", file("house.toml").as_str()),
        ("small.table", &file("resolved.toml")),
        ("standard.table", standard),
    ] {
        let export =
            |source: [&str; 2]| sandbox.run(&[&["export", "table", "--format", "jsonl"], &source[..]].concat()).lines();
        let stored = export(["--table", &file(table)]);
        let fresh = export(["--rules", rules]);
        for (stored, fresh) in paired(stored, fresh) {
            assert_close(&stored["expected_remaining"], fresh["expected_remaining"].as_f64().unwrap(), 1e-9);
        }
    }
    let reply = sandbox.json(&["expect", "--table", &file("small.table"), "--card", "mid=20"]);
    assert_eq!((&reply["rules"], &reply["total"]), (&"Format 1".into(), &20.into()));
}

#[test]
fn a_table_of_format_2_holds_what_a_fresh_solve_gives_and_any_damage_is_found() {
    let sandbox = Sandbox::new();
    let table = in_repository("tests/formats/2/spare-rolls.table");
    let export = |source: [&str; 2]| sandbox.run(&[&["export", "table", "--format", "jsonl"], &source[..]].concat());
    let rules = "kniffel,card=[fives,sixes,full-house,yahtzee,chance],upper_bonus.threshold=40,spare_rolls.save=true";
    for (stored, fresh) in paired(export(["--table", &table]).lines(), export(["--rules", rules]).lines()) {
        assert_close(&stored["expected_remaining"], fresh["expected_remaining"].as_f64().unwrap(), 1e-9);
    }
    let bytes = std::fs::read(table).unwrap();
    assert_eq!(bytes[8], 2);
    for place in (20..bytes.len()).step_by(bytes.len() / 12).chain([bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        for damaged in [&changed[..], &bytes[..place]] {
            sandbox.write("damaged.table", damaged);
            export(["--table", "damaged.table"]).fails(2, "damaged");
        }
    }
}

#[test]
fn the_opening_of_a_large_game_answers_early_and_late_cards_as_a_fresh_solve_does() {
    let table = in_repository("tests/formats/2/opening.table");
    let rules = "maxi-yatzy,order=upper-first,upper_bonus.threshold=6";
    let upper = "ones=1 twos=2 threes=0 fours=0 fives=0";
    let late = "sixes=6 1p=8 2p=14 3p=0 3k=9 4k=0 5k=0 ss=15";
    for card in [format!("{upper} spare-rolls=1"), format!("{upper} {late} spare-rolls=2")] {
        let expect = |source: [&str; 2]| Sandbox::new().json(&["expect", "--card", &card, source[0], source[1]]);
        let fresh = expect(["--rules", rules])["expected_final"].as_f64().unwrap();
        assert_close(&expect(["--table", &table])["expected_final"], fresh, 1e-9);
    }
}

#[test]
fn a_record_with_spare_rolls_is_written_as_it_was() {
    let text = std::fs::read_to_string(in_repository("tests/formats/3/spare-rolls.txt")).unwrap();
    let request = serde_json::json!({ "ask": "step", "record": text });
    let reply = Sandbox::new().feed(&["engine"], request.to_string()).json();
    assert_eq!(reply["record"], text);
    assert_eq!(reply["players"][0]["card"], "threes=9 sixes=18 full-house=35 spare-rolls=1");
}

#[test]
fn records_of_format_1_review_to_their_totals() {
    let reply = Sandbox::new().json(&["review", &file("carried.txt"), &file("typed.txt"), &file("saved.txt")]);
    let totals: Vec<f64> =
        reply["games"].as_array().unwrap().iter().map(|game| game["final"].as_f64().unwrap()).collect();
    assert_eq!(totals[..4], [86.0, 28.0, 291.0, 271.0]);
    assert_eq!(reply["games"][4]["player"], "A \"#1\": x");
}

#[test]
fn a_saved_game_of_format_1_goes_on_with_the_same_dice() {
    let sandbox = Sandbox::new();
    std::fs::copy(file("saved.txt"), sandbox.path("game.txt")).unwrap();
    sandbox.feed(&["play", "--resume", "game.txt"], "chance\nn\n").text();
    assert_eq!(sandbox.read("game.txt").lines().last(), Some(r##""A ""#1"": x": 24445"##));
}

#[test]
fn a_record_of_format_2_reviews_to_its_totals_and_is_written_as_it_was() {
    let sandbox = Sandbox::new();
    let file = in_repository("tests/formats/2/latecomer.txt");
    let reply = sandbox.json(&["review", &file, "--points"]);
    let games = reply["games"].as_array().unwrap().iter();
    let finals: Vec<_> = games.map(|it| (it["player"].as_str().unwrap(), it["finished"].as_bool().unwrap())).collect();
    assert_eq!(finals, [("Ada", true), ("Bo", false), ("Hal", true), ("Cy", true)]);
    assert_eq!([&reply["games"][0]["final"], &reply["games"][3]["final"]], [180.0, 36.0]);
    let request = serde_json::json!({ "ask": "step", "record": std::fs::read_to_string(file).unwrap() });
    let upgraded = request["record"].as_str().unwrap().replace("format: 2", "format: 3");
    assert_eq!(sandbox.feed(&["engine"], request.to_string()).json()["record"], upgraded);
}

#[test]
fn a_record_of_format_3_is_written_as_it_was_and_its_history_is_undone_and_redone() {
    let sandbox = Sandbox::new();
    let text = std::fs::read_to_string(in_repository("tests/formats/3/history.txt")).unwrap();
    let step = |input: Option<&str>| {
        let request = serde_json::json!({ "ask": "step", "record": text, "input": input });
        sandbox.feed(&["engine"], request.to_string()).json()
    };
    let second_player = |input| {
        let player = step(input)["players"][1].take();
        format!("{}: {}", player["name"].as_str().unwrap(), player["card"].as_str().unwrap())
    };
    assert_eq!([&step(None)["record"], &step(None)["players"][0]["total"]], [&Value::from(&*text), &235.into()]);
    assert_eq!(second_player(None), "Bo: sixes=12 chance=9 upper-bonus=35");
    assert_eq!(second_player(Some("redo")), "Bob: sixes=12 yahtzee=0 chance=9 upper-bonus=35");
    assert_eq!(second_player(Some("undo")), "Bo: sixes=12 chance=22 upper-bonus=35");
    assert_eq!(second_player(Some("undo 99")), "Bo: ");
}
