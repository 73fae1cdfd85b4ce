//! The cases in tests/cases, whose answers come from a separate plain solver.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;

/// A key that is misspelt is refused, since the case would then check less than it says.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct InputCase {
    kind: String,
    args: Vec<String>,
    #[serde(default)]
    stdin: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    encoding: Option<String>,
    refused: Option<String>,
    same_as: Option<Vec<String>>,
    #[serde(default)]
    best: BTreeMap<String, Value>,
    #[serde(default)]
    points: BTreeMap<String, Value>,
    total: Option<u32>,
}

fn option<'a>(reply: &'a Value, action: &str) -> Option<&'a Value> {
    reply["options"].as_array().unwrap().iter().find(|option| option["action"] == action)
}

fn encoded(text: &str, encoding: Option<&str>) -> Vec<u8> {
    match encoding {
        Some("utf-8-sig") => format!("\u{feff}{text}").into_bytes(),
        Some("utf-16") => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some("cp1252") => text.chars().map(|letter| letter as u8).collect(),
        Some(other) => panic!("no encoding is named {other}"),
        None => text.into(),
    }
}

/// The engine refuses a misspelt key here.
#[test]
fn every_option_of_every_position_has_its_value() {
    let mut requests = String::new();
    let mut wanted = Vec::new();
    for mut case in read_cases::<Value>("positions") {
        let field = if case.get("chance").is_some() { "chance" } else { "expected_final" };
        wanted.push((field, case.as_object_mut().unwrap().remove(field).unwrap()));
        requests += &format!("{case}\n");
    }
    for (reply, (field, wanted)) in paired(Sandbox::new().feed(&["engine"], requests).lines(), wanted) {
        let Some(actions) = wanted.as_object() else {
            assert_close(&reply[field], wanted.as_f64().unwrap(), 1e-7);
            continue;
        };
        assert_eq!(reply["options"].as_array().map(Vec::len), Some(actions.len()), "{reply}");
        actions.iter().for_each(|(action, value)| {
            assert_close(&option(&reply, action).unwrap()[field], value.as_f64().unwrap(), 1e-7)
        });
    }
}

#[test]
fn every_spelling_is_read_and_every_impossible_input_refused() {
    let sandbox = Sandbox::new();
    for case in read_cases::<InputCase>("inputs") {
        let checks_answer = case.same_as.is_some() || case.total.is_some() || case.best.len() + case.points.len() > 0;
        assert_ne!(checks_answer, case.refused.is_some(), "a case of {} checks an answer or a refusal", case.kind);
        case.files.iter().for_each(|(name, text)| sandbox.write(name, encoded(text, case.encoding.as_deref())));
        let ran = sandbox.feed(&[words(&case.args), vec!["--format", "json"]].concat(), &case.stdin);
        if let Some(cause) = &case.refused {
            ran.fails(2, cause);
            continue;
        }
        let reply = ran.json();
        if let Some(clean) = case.same_as.as_ref().map(|args| sandbox.json(&words(args))) {
            let compared = ["options", "expected_final"];
            assert!(compared.iter().any(|field| !clean[field].is_null()), "{case:?}");
            assert_eq!(compared.map(|field| &reply[field]), compared.map(|field| &clean[field]), "{case:?}");
        }
        for (field, wanted) in &case.best {
            let found = reply.get("options").map_or(&reply, |options| &options[0]).get(field).unwrap();
            wanted.as_f64().map_or_else(|| assert_eq!(found, wanted), |wanted| assert_close(found, wanted, 1e-7));
        }
        for (id, points) in &case.points {
            let found = option(&reply, &format!("score {id}")).map_or(&Value::Null, |option| &option["points"]);
            assert_eq!(found, points, "{case:?}");
        }
        assert!(case.total.is_none_or(|total| reply["total"] == total), "{case:?}");
    }
}
