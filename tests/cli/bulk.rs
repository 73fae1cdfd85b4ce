//! The engine and the exports.

use std::io::{BufRead, BufReader};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use super::*;

#[test]
fn the_engine_answers_as_advise_does_and_survives_bad_lines() {
    let sandbox = Sandbox::new();
    let bad = [
        &"x".repeat(200_000),
        "[1]",
        r#"{"id":2,"dise":"12345"}"#,
        r#"{"id":3,"dice":"12345","roll":-1}"#,
        &"[".repeat(60_000),
    ];
    let good = json!({ "id": ["any"], "dice": [6, 2, 2, 6, 6], "rolls_left": 1, "open": ["6s", "ch"], "upper": 4, "yahtzee": 0, "total": 29, "against_score": [60, 70] });
    let mut replies = sandbox.feed(&["engine", "--rules", SMALL], format!("{}\r\n\n{good}", bad.join("\n"))).lines();
    let mut answer = replies.pop().unwrap();
    for (reply, (id, cause)) in paired(
        &replies,
        [
            (json!(null), "64 KiB"),
            (json!(null), "JSON object"),
            (json!(2), "'dice'"),
            (json!(3), "-1"),
            (json!(null), "JSON"),
        ],
    ) {
        assert!(reply["id"] == id && reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    assert_eq!(answer.as_object_mut().unwrap().shift_remove("id"), Some(json!(["any"])));
    let flags = "advise 22666 --roll 2 --open 6s,ch --upper 4 --yahtzee 0 --total 29 --against-score 60 --against-score 70 --rules";
    assert_eq!(answer, sandbox.json(&flags.split(' ').chain([SMALL]).collect::<Vec<_>>()));
}

#[test]
fn the_engine_refuses_a_long_line_before_it_ends() {
    let sandbox = Sandbox::new();
    let mut engine = sandbox.command(&["engine"]).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let output = BufReader::new(engine.stdout.take().unwrap());
    let (outbox, replies) = mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| outbox.send(line.unwrap())));
    input.write_all(&[b'x'; 70_000]).unwrap();
    assert!(replies.recv_timeout(Duration::from_secs(60)).unwrap().contains("64 KiB"));
    drop(input);
    assert!(engine.wait().unwrap().success());
    assert_eq!(replies.iter().count(), 0);
}

#[test]
fn the_engine_keeps_answering_right_past_its_number_of_tables() {
    let request = |points: u32| {
        json!({ "rules": format!("plain,card=[chance],boxes.chance.points={points}") }).to_string() + "\n"
    };
    let points = || (1..12).chain(1..12);
    let replies = Sandbox::new().feed(&["engine"], points().map(request).collect::<String>()).lines();
    for (reply, points) in paired(replies, points()) {
        assert_close(&reply["expected_final"], points.into(), 1e-12);
    }
}

#[test]
fn exported_positions_have_the_values_of_advise_at_fixed_places() {
    let slots = |tally: &str| format!("{SMALL_SLOTS},slots.tally={{{tally}}}");
    let six_dice = "plain,dice=6,card=[twos,sixes,full-house,yahtzee,villa],upper_bonus.threshold=24";
    let places_of_five = [1, 7, 210, 461, 462, 466];
    let places_of_six = [1, 7, 210, 461, 924, 928];
    for (rules, places) in [
        (SMALL, places_of_five),
        (&slots("none=4,wild=1,yahtzee=1,lose-turn=1"), places_of_five),
        // A Bonus icon changes the card in the middle of a turn.
        (&slots("none=2,bonus=1,yahtzee=1"), places_of_five),
        (six_dice, places_of_six),
        (&format!("{six_dice},spare_rolls.save=true"), places_of_six),
    ] {
        let sandbox = Sandbox::new();
        let export = |format| {
            sandbox.run(&[
                "export",
                "positions",
                "--rows",
                "150",
                "--player",
                "greedy",
                "--rules",
                rules,
                "--format",
                format,
            ])
        };
        let rows = export("jsonl").lines();
        let table = export("csv").text();
        let actions: Vec<&str> =
            table.lines().next().unwrap().split(',').skip_while(|name| *name != "keep none").collect();
        assert_eq!(
            places.map(|index| actions[index]),
            ["keep 1", "keep 11", "keep 11111", "keep 66666", "pick yahtzee", "score twos"]
        );
        assert_eq!((rows.len(), table.lines().count()), (150, 151));

        let request = |row: &Value| {
            ["card", "dice", "roll", "extra_spin", "spin", "held"]
                .iter()
                .map(|&key| (key, row[key].clone()))
                .collect::<Value>()
        };
        let replies = sandbox
            .feed(
                &["engine", "--rules", rules],
                rows.iter().map(|row| format!("{}\n", request(row))).collect::<String>(),
            )
            .lines();
        for (row, reply) in paired(&rows, replies) {
            let mut values = vec![Value::Null; actions.len()];
            for option in reply["options"].as_array().unwrap() {
                values[actions.iter().position(|action| option["action"] == *action).unwrap()] =
                    option["expected_remaining"].clone();
            }
            assert_eq!((&row["values"], &row["best"]), (&values.into(), &reply["options"][0]["action"]));
        }
    }
}

#[test]
fn the_exported_table_and_chart_have_the_values_of_expect_and_advise() {
    let sandbox = Sandbox::new();
    sandbox.run(&["export", "table", "--out", "t.csv"]).text();
    let table = sandbox.read("t.csv");
    let value = &sandbox.json(&["expect", "--card", "twos=6 y=50"])["expected_remaining"];
    assert!(table.lines().count() == 1 + 536_448 && table.contains(&format!("\n2050,6,1,{value}\n")));

    let chart = sandbox.run(&["export", "chart", "--roll", "2", "--card", "fh=25", "--format", "jsonl"]).lines();
    let advice = sandbox.json(&["advise", chart[100]["dice"].as_str().unwrap(), "--roll", "2", "--card", "fh=25"]);
    let best = &advice["options"][0];
    assert_eq!(
        (chart.len(), &chart[100]["action"], &chart[100]["expected_final"]),
        (252, &best["action"], &best["expected_final"])
    );
    let page = sandbox.run(&["export", "chart", "--format", "text"]).text();
    assert!(
        page.lines().count() <= 60 && page.lines().all(|line| line.len() <= 80) && page.contains("11666 666"),
        "{page}"
    );
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let on = |threads, seed| {
        sandbox.json(&[
            "simulate",
            "--rules",
            SMALL,
            "--player",
            "greedy",
            "target:90",
            "--threads",
            threads,
            "--seed",
            seed,
        ])
    };
    assert_eq!(on("1", "4"), on("7", "4"));
    assert_ne!(on("1", "4")["players"], on("1", "5")["players"]);
}

#[test]
fn a_shorter_export_is_the_start_of_a_longer_one_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let export = |rows: usize, threads| {
        let command =
            format!("export positions --rules {SMALL_SLOTS} --player random --rows {rows} --threads {threads}");
        sandbox.run(&command.split(' ').collect::<Vec<_>>()).text()
    };
    let whole = export(2000, 1);
    let mut games: Vec<u32> =
        whole.lines().skip(1).map(|row| row.split(',').next().unwrap().parse().unwrap()).collect();
    games.dedup();
    assert!(games.len() > 100 && games.iter().copied().eq(1..=games.len() as u32));
    for rows in [1, 60, 333, 2000] {
        assert_eq!(export(rows, 7), whole.split_inclusive('\n').take(1 + rows).collect::<String>());
    }
    assert_eq!(export(0, 2), "");
}
