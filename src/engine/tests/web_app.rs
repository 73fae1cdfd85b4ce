//! What differs in the web app's engine: titles, messages without keys, and work within a small memory limit.

use super::*;
use crate::rules::PRESETS;
use crate::store::MemoryStorage;

fn web_engine() -> Engine {
    embedding::for_web_app(Engine::new(), |_| {})
}

fn changed(engine: &Engine, form: &Value, change: &str) -> Value {
    ask(engine, &json!({ "view": "form", "rules_toml": form["toml"], "change": change }))
}

#[test]
fn only_a_preset_has_a_presets_title() {
    let engine = web_engine();
    let shown = |record: &str| answer(&engine, &json!({ "view": "step", "record": record }));
    for (rules, title) in [
        ("yatzy", "Scandinavian Yatzy"),
        ("official,rolls=4", "Standard Yahtzee, rolls=4"),
        ("official,rolls=4,name=official", "official (house rules)"),
        ("official,rolls=4,name=standard yahtzee", "standard yahtzee (house rules)"),
        ("official,name=yatzy", "yatzy (house rules)"),
        ("official,name=Friday", "Friday"),
    ] {
        let view = shown(&format!("rules: {rules}"));
        assert_eq!(view["rules"], title);
        assert!(view["record"].as_str().unwrap().contains(&format!("rules: {rules}\n")));
    }
    let file = json!({ "view": "step", "rules_toml": "name = 'official'\nextends = 'official'\nrolls = 4" });
    let record = answer(&engine, &file)["record"].take();
    assert!(record.as_str().unwrap().contains("name = \"official\"\n"));
    assert_eq!(shown(record.as_str().unwrap())["rules"], "official (house rules)");
}

#[test]
fn an_order_of_the_boxes_and_back_leaves_the_joker() {
    let engine = web_engine();
    for rules in ["official", "free-joker", "no-joker"] {
        let before = answer(&engine, &json!({ "view": "form", "rules": rules }));
        let changes = ["order=card", "rolls=4", "order=upper-first", "rolls=3", "order=any"];
        let after = changes.iter().fold(before.clone(), |form, change| changed(&engine, &form, change));
        assert_eq!([&after["rules_key"], &after["fields"]], [&before["rules_key"], &before["fields"]]);
    }
}

/// Asserts that the sentences of a reply have no JSON, no key and no line to type. Returns whether it is a refusal.
#[track_caller]
fn assert_plain(reply: &Value) -> bool {
    let parts = reply["text"].as_array().into_iter().flatten().filter(|part| part["kind"] != "line");
    for text in parts.map(|part| &part["text"]).chain([&reply["error"]]).filter_map(Value::as_str) {
        let marks = ["{", "[", "_", "--", " as in ", "slots.", "'rules'", "type "];
        assert!(!marks.iter().any(|mark| text.contains(mark)), "{text}");
    }
    reply.get("error").is_some()
}

#[test]
fn no_message_of_a_screen_names_a_key_or_a_command() {
    let engine = web_engine();
    let slots = format!("{SMALL_SLOTS},name=Small");
    for request in [
        json!({ "ask": "stats", "rules": slots, "text": true }),
        json!({ "ask": "compare", "sets": [format!("{SMALL},name=Ours"), slots], "brief": true, "text": true }),
    ] {
        assert_plain(&answer(&engine, &request));
    }
    let table = |input: &str| json!({ "view": "step", "record": "player: A\nplayer: B", "seat": 0, "input": input });
    let refused = ["rename to ", "rename to B", "goal beat 5000"].map(table);
    for request in refused.iter().chain([&json!({ "ask": "guide", "rules": "slots" })]) {
        assert!(assert_plain(&ask(&engine, request)), "{request}");
    }
}

#[test]
fn no_refusal_of_the_rules_form_names_a_key() {
    let engine = web_engine();
    let mut refusals = 0;
    for preset in PRESETS {
        let mut form = answer(&engine, &json!({ "view": "form", "rules": preset.id }));
        // Every field in turn goes to its lowest value, until the card and the reels would be empty.
        for field in form["fields"].as_array().unwrap().clone() {
            let control = &field["control"];
            let values = match control["kind"].as_str().unwrap() {
                "switch" => [json!(true), json!(false)],
                "number" => [control["most"].clone(), control["least"].clone()],
                _ => [control["options"][1][0].clone(), control["options"][0][0].clone()],
            };
            for value in values {
                let change = format!("{}={}", field["key"].as_str().unwrap(), value.to_string().trim_matches('"'));
                let reply = changed(&engine, &form, &change);
                if assert_plain(&reply) { refusals += 1 } else { form = reply }
            }
        }
    }
    assert!(refusals >= PRESETS.len());
}

#[test]
fn a_draw_does_not_beat_a_score() {
    let goal = |input: &str| answer(&engine(SMALL), &json!({ "view": "step", "input": input }))["goal"].take();
    assert_eq!([goal("goal 99"), goal("goal beat 99")], [99, 100]);
}

#[test]
fn a_review_whose_percentile_does_not_fit_has_the_rest() {
    let request = json!({ "view": "review", "records": [include_str!("../../../data/games/solo.txt")] });
    let within = |bytes: u64| answer(&Engine::new().with_max_memory(bytes), &request)["players"][0].take();
    let whole = within(1 << 30);
    let [least, partial] = [8 << 20, 32 << 20].map(within);
    assert_eq!([&least["mean"], &least["boxes"], &least["beats"]], [&whole["mean"], &json!([]), &Value::Null]);
    assert_eq!([&partial["mean"], &partial["beats"]], [&whole["mean"], &Value::Null]);
    assert_eq!(column(&partial["boxes"], "name"), column(&whole["boxes"], "name"));
    for (exact, rough) in column(&partial["boxes"], "to_par").iter().zip(column(&whole["boxes"], "to_par")) {
        assert!((exact.as_f64().unwrap() - rough.as_f64().unwrap()).abs() < 0.005, "{exact} and {rough}");
    }
    // The web app offers more memory only after a refusal.
    refusal(&web_engine().with_max_memory(8 << 20), &request, "limit", None);
    assert_eq!(whole["beats_bytes"], Value::Null);
    assert_eq!(within(partial["beats_bytes"].as_u64().unwrap()), whole);
}

#[test]
fn a_large_sweep_for_a_goal_serves_the_next_worker() {
    let storage = MemoryStorage::default();
    let within = |bytes: u64| web_engine().with_storage(storage.clone()).with_max_memory(bytes);
    let request = json!({ "view": "coach", "record": "goal: 250\nch=20\n3k=0\n11666" });
    assert!(answer(&within(30 << 20), &request)["later"].is_string());
    let solved = answer(&within(100 << 20), &request);
    assert!(solved["chance"].is_string());
    assert_eq!(answer(&within(30 << 20), &request), solved);
}

#[test]
fn the_tips_come_one_at_a_time_and_then_all_at_once() {
    let storage = MemoryStorage::default();
    // A worker may end between two requests.
    let worker = || web_engine().with_storage(storage.clone());
    let request = |first: usize| json!({ "view": "tips", "rules": SMALL, "first": first });
    let whole = answer(&web_engine(), &json!({ "ask": "tips", "rules": SMALL }));
    let all = whole["tips"].as_array().unwrap();
    assert!(all.len() > 2);
    for first in 1..=all.len() {
        let view = answer(&worker(), &request(first));
        assert_eq!([&view["tips"], &view["count"]], [&json!(all[..first]), &json!(all.len())]);
        assert_eq!(answer(&worker().with_max_memory(0), &request(first)), view);
    }
    assert_eq!(answer(&worker(), &request(1))["tips"], whole["tips"]);
}
