//! Long questions: what they leave in the cache, what they say before a wait, and what memory they name.

use std::io::{BufRead, BufReader};

use super::*;

fn kinds(sandbox: &Sandbox) -> Vec<String> {
    let entries = sandbox.json(&["cache"])["entries"].as_array().unwrap().clone();
    let mut kinds: Vec<_> = entries.iter().map(|entry| entry["kind"].as_str().unwrap().to_owned()).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

#[test]
fn books_are_built_when_needed_listed_cleared_and_done_without() {
    let sandbox = Sandbox::with_own_cache();
    let unwritable = Sandbox::with_own_cache();
    unwritable.write("cache", "a file, where the folder should be");
    sandbox.run(&["advise", "22666", "--rules", SMALL]).text();
    assert_eq!(kinds(&sandbox), ["table"]);
    for question in [&["advise", "22666", "--why"][..], &["stats"], &["expect", "--field", "2", "--quick"]] {
        let question = [question, &["--rules", SMALL, "--card", "twos=4"]].concat();
        let without = unwritable.json(&question);
        assert_eq!([sandbox.json(&question), sandbox.json(&question)], [without.clone(), without]);
    }
    assert_eq!(kinds(&sandbox), ["book", "distribution", "table"]);
    sandbox.run(&["cache", "clear"]).text();
    assert_eq!(std::fs::read_dir(&sandbox.cache).unwrap().count(), 0);
}

#[test]
fn a_review_leaves_nothing_of_its_games_in_the_cache_and_sums_the_chance_lost() {
    let sandbox = Sandbox::with_own_cache();
    sandbox
        .run(&["simulate", "--rules", SMALL, "--games", "6", "--player", "greedy", "win", "--record", "games"])
        .text();
    for quick in [&[][..], &["--quick"]] {
        let review = sandbox.json(&[&["review", "games", "--player", "greedy"], quick].concat());
        let decisions = review["games"].as_array().unwrap().iter().flat_map(|it| it["decisions"].as_array().unwrap());
        let lost: f64 = decisions.filter_map(|decision| decision["chance_loss"].as_f64()).sum();
        assert!(lost > 0.1);
        assert_close(&review["totals"][0]["chance_loss"], lost / 6.0, 1e-12);
        assert_eq!(sandbox.run(&[&["review", "games"], quick].concat()).text().contains("--quick"), !quick.is_empty());
    }
    assert_eq!(sandbox.json(&["review", "games", "--points"])["totals"][0]["chance_loss"], Value::Null);
    assert_eq!(kinds(&sandbox), ["book", "distribution", "table"]);
    // The one distribution is that of the empty card, for the percentiles.
    let entries = sandbox.json(&["cache"])["entries"].take();
    assert_eq!(entries.as_array().unwrap().iter().filter(|entry| entry["kind"] == "distribution").count(), 1);
}

#[test]
fn a_review_as_csv_runs_in_memory_that_would_not_hold_its_games() {
    let sandbox = Sandbox::new();
    sandbox.run(&["simulate", "--rules", SMALL, "--games", "1500", "--record", "games"]).text();
    let review = ["review", "games", "--max-memory", "2MiB", "--format"];
    assert!(sandbox.run(&[&review[..], &["csv"]].concat()).text().lines().count() > 15_000);
    sandbox.run(&[&review[..], &["json"]].concat()).fails(2, "reviewing 1500 games needs");
}

#[test]
fn a_match_runs_in_the_memory_that_its_refusal_names() {
    let sandbox = Sandbox::with_own_cache();
    let players = ["--player", "target:90", "win", "target:140", "win"];
    let within =
        |limit| [&["simulate", "--rules", SMALL, "--games", "50", "--max-memory", limit][..], &players].concat();
    let refusal = sandbox.run(&within("1")).err;
    let seats = sandbox.json(&within(refusal.split_whitespace().last().unwrap()))["players"].clone();
    assert_close(
        &seats.as_array().unwrap().iter().map(|it| it["wins"].as_f64().unwrap()).sum::<f64>().into(),
        1.0,
        1e-12,
    );
    assert!(seats[1]["wins_standard_error"].as_f64().unwrap() > 0.0);
    sandbox.run(&["simulate", "--player", "win"]).fails(2, "give it an opponent");
}

/// On one thread this solve takes far longer than the three seconds that call for the note.
#[test]
fn a_long_solve_says_how_long_it_will_be_and_what_is_quicker() {
    let sandbox = Sandbox::with_own_cache();
    let mut child = sandbox.command(&["expect", "--target", "300", "--threads", "1"]).spawn().unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    let note = note.unwrap().unwrap();
    assert!(note.contains("will take about") && note.contains("--quick answers now"), "{note}");
}

#[test]
fn a_large_game_is_reviewed_without_its_percentile_and_played_in_little_memory() {
    let sandbox = Sandbox::with_own_cache();
    sandbox.write(
        "sixteen.toml",
        r#"extends = "official"
        card = ["ones", "twos", "threes", "fours", "fives", "sixes", "one-pair", "two-pairs", "three-of-a-kind",
            "four-of-a-kind", "full-house", "small-straight", "large-straight", "yahtzee", "chance", "spare"]
        boxes.spare = { name = "Spare", pattern = "any", points = "all-dice" }"#,
    );
    sandbox.run(&["simulate", "--rules", "sixteen.toml", "--games", "1", "--record", "games"]).text();
    for (limit, left_out, has_pars) in [
        ("64MiB", "the percentile and the pars of the boxes are left out", false),
        ("200MiB", "the percentile is left out", true),
    ] {
        let review = sandbox.run(&["review", "games", "--max-memory", limit, "--format", "json"]);
        assert!(review.err.contains(left_out) && review.err.contains("--max-memory"), "{}", review.err);
        let reply = serde_json::from_str::<Value>(&review.out).unwrap();
        let game = &reply["games"][0];
        assert!(game["finished"] == true && game["percentile"].is_null() && game["luck"].is_number());
        assert_eq!(reply["totals"][0]["boxes"][0]["par"].is_number(), has_pars);
    }

    // The limit of 2 GiB would allow the chances, but nobody has asked for them.
    let played = sandbox.feed(&["play", "Ann", "bot", "--rules", "sixteen.toml"], "fh 25\nquit\n").prose();
    assert!(played.contains("The chances of winning will show by turn"), "{played}");
    assert!(played.contains("Type 'standings'"), "{played}");
}
