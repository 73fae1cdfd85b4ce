//! The cases in tests/cases, whose answers come from a separate plain solver.

use super::*;

fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(in_repository(&format!("tests/cases/{name}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

fn option<'a>(reply: &'a Value, action: &str) -> Option<&'a Value> {
    reply["options"].as_array().unwrap().iter().find(|option| option["action"] == action)
}

fn encoded(text: &str, encoding: &Value) -> Vec<u8> {
    match encoding.as_str() {
        Some("utf-8-sig") => format!("\u{feff}{text}").into_bytes(),
        Some("utf-16") => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some("cp1252") => text.chars().map(|letter| letter as u8).collect(),
        _ => text.into(),
    }
}

#[test]
fn every_option_of_every_position_has_its_value() {
    let (mut requests, mut wanted) = (String::new(), Vec::new());
    for mut case in cases("positions") {
        let field = if case.get("chance").is_some() { "chance" } else { "expected_final" };
        wanted.push((field, case.as_object_mut().unwrap().remove(field).unwrap()));
        requests += &format!("{case}\n");
    }
    let replies = Sandbox::new().feed(&["engine"], requests).lines();
    assert_eq!(replies.len(), wanted.len());
    for (reply, (field, wanted)) in replies.iter().zip(wanted) {
        let Some(actions) = wanted.as_object() else {
            assert_close(&reply[field], wanted.as_f64().unwrap(), 1e-7);
            continue;
        };
        assert_eq!(reply["options"].as_array().map(Vec::len), Some(actions.len()), "{reply}");
        actions.iter().for_each(|(action, value)| {
            assert_close(&option(reply, action).unwrap()[field], value.as_f64().unwrap(), 1e-7)
        });
    }
}

#[test]
fn every_spelling_is_read_and_every_impossible_input_refused() {
    let sandbox = Sandbox::new();
    for case in cases("inputs") {
        for (name, text) in case["files"].as_object().into_iter().flatten() {
            sandbox.write(name, encoded(text.as_str().unwrap(), &case["encoding"]));
        }
        let ran = sandbox
            .feed(&[words(&case["args"]), vec!["--format", "json"]].concat(), case["stdin"].as_str().unwrap_or(""));
        if let Some(cause) = case["refused"].as_str() {
            ran.fails(2, cause);
            continue;
        }
        let reply = ran.json();
        if case["same_as"].is_array() {
            let clean = sandbox.json(&words(&case["same_as"]));
            assert_eq!(
                [&reply["options"], &reply["expected_final"]],
                [&clean["options"], &clean["expected_final"]],
                "{case}"
            );
        }
        for (field, wanted) in case["best"].as_object().into_iter().flatten() {
            let found = &reply.get("options").map_or(&reply, |options| &options[0])[field];
            wanted.as_f64().map_or_else(|| assert_eq!(found, wanted), |wanted| assert_close(found, wanted, 1e-7));
        }
        for (id, points) in case["points"].as_object().into_iter().flatten() {
            assert_eq!(
                option(&reply, &format!("score {id}")).map_or(&Value::Null, |option| &option["points"]),
                points,
                "{case}"
            );
        }
        assert!(case["total"].is_null() || case["total"] == reply["total"], "{case}");
    }
}
