//! Bots as child processes, sound and faulty.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use super::*;

fn simulate(sandbox: &Sandbox, script: &str, more: &[&str]) -> Ran {
    sandbox.write("bot.sh", script);
    sandbox.run(&[&["simulate", "--rules", SMALL, "--games", "5", "--player", "exec:sh bot.sh"], more].concat())
}

#[test]
fn a_bot_is_marked_and_its_games_can_be_reviewed() {
    let sandbox = Sandbox::new();
    let first_legal = r#"while read -r line; do move=${line#*'"legal":["'}; echo "${move%%'"'*}"; done"#;
    let reply =
        simulate(&sandbox, first_legal, &["--player", "optimal", "--record", "games", "--format", "json"]).json();
    let bot = &reply["players"][0];
    let by_kind: f64 = bot["mistakes"].as_array().unwrap().iter().map(|kind| kind["cost"].as_f64().unwrap()).sum();
    assert!(by_kind > 10.0);
    assert_close(&bot["loss"], by_kind, 1e-9);
    let totals = &sandbox.json(&["review", "games", "--points"])["totals"][0];
    assert_close(&totals["loss"], by_kind, 1e-9);
    assert_close(&totals["final"], bot["mean"].as_f64().unwrap(), 1e-9);
    simulate(&sandbox, first_legal, &["--record", "games"]).fails(2, "already holds games");
}

#[test]
fn each_fault_ends_the_run_with_the_position_and_leaves_no_process() {
    let faults = [
        ("echo 'pick bonus'; sleep 60", "said 'pick bonus', which is not legal"),
        ("echo 'hello there'; sleep 60", "said 'hello there'"),
        ("yes | tr -d '\\n'", "64 KiB"),
        ("exit 3", "exited without a move (exit status: 3)"),
        ("sleep 60", "said nothing for 1s"),
    ];
    for (script, cause) in faults {
        // Every process of the bot holds the run's standard error, so the run returns only once they are all gone. One
        // that outlived it would go on to write the file.
        let sandbox = Sandbox::new();
        let ran =
            simulate(&sandbox, &format!("(sleep 20; touch survived) >/dev/null &\n{script}"), &["--bot-timeout", "1"]);
        assert!(ran.err.contains("in game 1") && ran.err.contains("The position: yahtzee advise "), "{}", ran.err);
        ran.fails(1, cause);
        assert!(!sandbox.path("survived").exists());
    }
    Sandbox::new().run(&["simulate", "--rules", SMALL, "--player", "exec:./missing"]).fails(2, "cannot start the bot");
    let sandbox = Sandbox::new();
    sandbox.write("mine.py", "");
    sandbox.run(&["simulate", "--rules", SMALL, "--player", "exec:mine.py"]).fails(2, "name what runs that file");
}

#[test]
fn an_interrupted_run_stops_and_takes_its_bot_along() {
    for (name, signal) in [("INT", Signal::INT), ("TERM", Signal::TERM)] {
        let sandbox = Sandbox::new();
        let script = format!("(sleep 20; touch survived) >/dev/null &\nread -r line; kill -{name} $PPID; sleep 60");
        sandbox.write("bot.sh", script);
        let ran = sandbox.command(&["simulate", "--rules", SMALL, "--player", "exec:sh bot.sh"]).output().unwrap();
        assert_eq!(ran.status.signal(), Some(signal.as_raw()));
        assert!(ran.stdout.is_empty() && ran.stderr.ends_with(b"stopped\n"), "{ran:?}");
        assert!(!sandbox.path("survived").exists());
    }
}

#[test]
fn a_bot_sees_the_other_seats_and_its_position_is_a_request() {
    let sandbox = Sandbox::new();
    let script =
        r#"while read -r line; do echo "$line" >>told; move=${line#*'"legal":["'}; echo "${move%%'"'*}"; done"#;
    simulate(&sandbox, script, &["--player", "optimal"]).text();
    let mut told: Vec<Value> = sandbox.read("told").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let with_all = sandbox.feed(&["engine"], sandbox.read("told")).lines();
    for position in &mut told {
        let boxes =
            |card: &Value| card.as_str().unwrap().matches('=').count() - card.to_string().matches("bonus").count();
        let [opponent] = &position["opponents"].as_array().unwrap()[..] else { panic!("{position}") };
        assert_eq!(boxes(opponent), boxes(&position["card"]), "{position}");
        position.as_object_mut().unwrap().shift_remove("card");
    }
    let by_state = sandbox.feed(&["engine"], told.iter().map(|position| format!("{position}\n")).collect::<String>());
    for (with_all, by_state) in paired(with_all, by_state.lines()) {
        assert!(with_all["options"].is_array() && with_all == by_state, "{with_all} {by_state}");
    }
}
