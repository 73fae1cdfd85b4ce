//! A request with `ask` gets the JSON of that command.

use serde_json::json;

use super::*;

/// The command line of a request: each key as its flag, but for those that the command takes bare.
fn flags(request: &Value) -> Vec<String> {
    let mut all = Vec::new();
    for (key, value) in request.as_object().unwrap() {
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let is_bare = ["ask", "dice", "sets"].contains(&key.as_str());
            all.extend((!is_bare).then(|| format!("--{}", key.replace('_', "-"))));
            all.extend((value != true).then(|| value.as_str().map_or(value.to_string(), str::to_owned)));
        }
    }
    all
}

#[test]
fn each_question_is_answered_as_its_command_is() {
    let requests = [
        json!({ "ask": "advise", "rules": SMALL, "dice": "22666", "roll": 2, "card": "y=50", "versus": "keep 22", "all": true }),
        json!({ "ask": "advise", "rules": SMALL, "dice": "12345", "rolls_left": 1, "against": ["y=50 ch=20"], "why": true }),
        json!({ "ask": "advise", "rules": SMALL_SLOTS, "spin": "wild", "held": "66", "roll": 3, "extra_spin": true }),
        json!({ "ask": "expect", "rules": SMALL, "filled": ["y", "6s"], "upper": 18, "yahtzee": 0, "total": 18, "target": 70 }),
        json!({ "ask": "expect", "rules": SMALL_SLOTS, "open": ["6s"], "upper": 2, "upper_bonus": true, "yahtzee": 0 }),
        json!({ "ask": "expect", "rules": SMALL, "against_score": [60, 90], "field": 2 }),
        json!({ "ask": "odds", "dice": "23446", "roll": 2, "card": "fh=25" }),
        json!({ "ask": "stats", "rules": SMALL, "card": "fh=25", "score": 100 }),
        json!({ "ask": "compare", "sets": [SMALL, format!("{SMALL},rolls=2")], "top": 2, "card": "ch=20" }),
        json!({ "ask": "rules" }),
        json!({ "ask": "rules", "rules": "slots" }),
    ];
    let sandbox = Sandbox::new();
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    for (request, mut reply) in paired(&requests, sandbox.feed(&["engine"], lines).lines()) {
        assert_eq!(reply.as_object_mut().unwrap().shift_remove("id"), Some(Value::Null));
        assert_eq!(reply, sandbox.json(&words(&flags(request))), "{request}");
    }
}

#[test]
fn the_text_of_a_record_is_reviewed_as_its_file_is() {
    let sandbox = Sandbox::new();
    let path = in_repository("tests/formats/1/carried.txt");
    let request = json!({ "ask": "review", "record": std::fs::read_to_string(&path).unwrap(), "points": true });
    let reply = sandbox.feed(&["engine"], request.to_string()).json();
    let mut wanted = sandbox.json(&["review", &path, "--points"]);
    wanted["games"].as_array_mut().unwrap().iter_mut().for_each(|game| game["file"] = Value::Null);
    let totals = wanted["totals"].as_array_mut().unwrap().iter_mut();
    totals.flat_map(|it| it["habits"].as_array_mut().unwrap()).for_each(|habit| habit["example"]["file"] = Value::Null);
    assert_eq!([&reply["games"], &reply["totals"]], [&wanted["games"], &wanted["totals"]]);
}

#[test]
fn one_fault_is_told_in_flags_by_a_command_and_in_keys_by_the_engine() {
    let sandbox = Sandbox::new();
    let request = json!({ "ask": "advise", "dice": "12345", "roll": 1, "rolls_left": 1 });
    sandbox.run(&words(&flags(&request))).fails(2, "--roll 1 and --rolls-left 1 disagree");
    let reply = sandbox.feed(&["engine"], request.to_string()).json();
    assert!(reply["error"].as_str().unwrap().starts_with(r#"{"roll": 1} and {"rolls_left": 1} disagree"#), "{reply}");
}
