//! The program still takes the flags of each release and gives its answers, apart from the breaks in `CHANGELOG.md`.
//! The two files are added to, and never rewritten.

use serde::Deserialize;

use super::*;

/// The fields that the changelog lists as removed.
const REMOVED: [&str; 3] = ["disagreements", "dice_alone", "tempting"];

/// What a release printed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answered {
    args: Vec<String>,
    stdin: String,
    replies: Vec<Value>,
}

/// An object may gain fields. It may not lose one, or change a value.
#[track_caller]
fn assert_holds(found: &Value, released: &Value, place: &str) {
    match released {
        Value::Object(fields) => {
            fields.iter().filter(|(name, _)| !REMOVED.contains(&name.as_str())).for_each(|(name, value)| {
                let place = format!("{place}.{name}");
                assert_holds(found.get(name).unwrap_or_else(|| panic!("{place} is gone")), value, &place);
            })
        }
        Value::Array(items) if !items.is_empty() => {
            paired(found.as_array().unwrap(), items)
                .into_iter()
                .for_each(|(found, item)| assert_holds(found, item, place));
        }
        Value::Number(number) if number.is_f64() => {
            assert!((found.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-9, "{place}: {found} was {number}");
        }
        _ => assert_eq!(found, released, "{place}"),
    }
}

#[test]
fn released_answers_keep_their_fields_and_values() {
    let sandbox = Sandbox::new();
    std::fs::copy(in_repository("tests/formats/1/carried.txt"), sandbox.path("game.txt")).unwrap();
    for case in read_cases::<Answered>("released-answers") {
        let printed = sandbox.feed(&words(&case.args), &case.stdin).text();
        let replies = serde_json::Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect();
        assert_holds(&Value::Array(replies), &case.replies.into(), &case.args.join(" "));
    }
}

#[test]
fn released_commands_keep_their_flags() {
    for (command, flags) in read_cases::<(Vec<String>, Vec<String>)>("released-flags") {
        let help = Sandbox::new().run(&[words(&command), vec!["--help"]].concat()).text();
        let declared = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let listed: Vec<&str> =
            declared.flat_map(|line| line.split([' ', ',', '[']).filter(|word| word.starts_with('-'))).collect();
        flags.iter().for_each(|flag| assert!(listed.contains(&flag.as_str()), "{command:?} has lost {flag}"));
    }
}
