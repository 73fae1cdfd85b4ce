//! `compare`: which rule sets it takes, how it labels them, and what it draws.

use super::*;

#[test]
fn one_rule_set_is_compared_with_those_of_the_engine() {
    let engine = engine(SMALL);
    let other = format!("{SMALL},rolls=2");
    let request = |sets: &[&str]| json!({ "ask": "compare", "sets": sets, "top": 1 });
    assert_eq!(answer(&engine, &request(&[&other])), answer(&engine, &request(&[SMALL, &other])));
}

#[test]
fn a_comparison_of_the_scores_alone_needs_only_the_tables() {
    let engine = engine(SMALL);
    let request =
        json!({ "ask": "compare", "sets": [SMALL, format!("{SMALL},rolls=2"), SMALL_SLOTS], "card": "fh=25" });
    let mut wanted = answer(&engine, &request);
    wanted["kinds"] = json!([]);
    for set in wanted["rulesets"].as_array_mut().unwrap() {
        for field in ["sd", "upper_bonus_chance", "yahtzee_bonus_chance", "habit_loss", "changed_moves", "comes_up"] {
            set[field] = Value::Null;
        }
    }
    // The engine holds the tables, and has no memory for a forward pass.
    let engine = engine.with_max_memory(0);
    refusal(&engine, &request, "limit", None);
    assert_eq!(answer(&engine, &with(&request, json!({ "scores_only": true }))), wanted);
}

fn labels(reply: &Value) -> Vec<&str> {
    reply["rulesets"].as_array().unwrap().iter().map(|set| set["label"].as_str().unwrap()).collect()
}

#[test]
fn a_rule_set_is_labelled_by_what_it_changes_and_no_two_labels_are_alike() {
    let base = format!("{SMALL},name=base");
    let tally = |wilds: u32| format!("{SMALL_SLOTS},slots.tally={{none=9,wild={wilds}}}");
    let sets = [
        base.clone(),
        format!("{SMALL},rolls=4"),
        format!("{SMALL},rolls=2,boxes.full-house.points=30"),
        format!("{SMALL},extra_yahtzee.joker=none,name=Ours"),
        "yacht".to_owned(),
    ];
    let compare =
        |sets: &[String]| answer(&engine(SMALL), &json!({ "ask": "compare", "sets": sets, "scores_only": true }));
    assert_eq!(
        labels(&compare(&sets)),
        ["base", "4 rolls a turn", "2 rolls a turn, Full House pays 30", "Ours: no joker", "yacht"]
    );
    assert_eq!(labels(&compare(&[tally(1), tally(2)]))[1], "another slot machine");
    assert_eq!(labels(&compare(&[tally(1), tally(2), tally(3)])), [tally(1), tally(2), tally(3)]);
}

#[test]
fn each_house_rule_is_worth_what_its_own_rules_give_and_those_that_do_not_fit_are_left_out() {
    let engine = engine(SMALL);
    let request = json!({ "ask": "compare", "house_rules": true });
    let reply = answer(&engine, &request);
    for set in reply["rulesets"].as_array().unwrap() {
        assert_eq!(
            answer(&engine, &json!({ "ask": "expect", "rules": set["rules"] }))["expected_final"],
            set["expected_final"]
        );
    }
    assert_eq!(labels(&reply).len(), 14);
    assert_eq!(reply["kinds"], json!([]));
    assert_ne!(answer(&engine, &with(&request, json!({ "top": 1 })))["kinds"], json!([]));

    let has = |more: Value, label: &str| labels(&answer(&engine, &with(&request, more))).contains(&label);
    assert!(has(json!({}), "boxes in card order") && !has(json!({ "card": "fh=25" }), "boxes in card order"));
    assert!(has(json!({}), "no joker") && !has(json!({ "sets": ["plain,card=[chance]"] }), "no joker"));
    assert!(has(json!({ "sets": [SMALL_SLOTS] }), "4 rolls a turn"));
}

#[test]
fn two_rule_sets_are_drawn_as_distributions_and_more_as_bars_of_their_differences() {
    let engine = engine(SMALL);
    let sets = [SMALL.to_owned(), format!("{SMALL},rolls=2,name=<A&B>"), format!("{SMALL},rolls=4")];
    let draw = |sets: &[String], scores_only: bool| {
        let reply =
            answer(&engine, &json!({ "ask": "compare", "sets": sets, "chart": true, "scores_only": scores_only }));
        (reply["chart"].as_str().unwrap().to_owned(), reply)
    };
    assert!(draw(&sets[..2], false).0.contains("Final score"));
    assert!(draw(&sets[..2], true).0.contains("Points a game"));
    let (chart, reply) = draw(&sets, false);
    assert!(chart.contains("&lt;A&amp;B&gt;: 2 rolls a turn") && chart.contains("4 rolls a turn"));
    let [fewer, more] = [1, 2].map(|set| reply["rulesets"][set]["difference"].as_f64().unwrap());
    assert!(chart.contains(&format!("{fewer:+.2}")) && chart.contains(&format!("{more:+.2}")));
    // The first rectangle is the background, and the bars follow with the largest gain first.
    let width = |rectangle: &str| rectangle.split("width=\"").nth(1)?.split('"').next()?.parse::<f64>().ok();
    let widths = Vec::from_iter(chart.split("<rect ").skip(2).filter_map(width));
    assert!(widths.len() == 2 && (widths[0] / widths[1] + more / fewer).abs() < 0.02, "{widths:?}");
}
