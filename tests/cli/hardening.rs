//! Limits, awkward names, and output that cannot be written.

use super::*;

#[test]
fn input_past_each_limit_is_refused_by_name() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len(32 << 20).unwrap();
    sandbox.write("deep.toml", format!("extends = 'official'\nrolls = {}", "[".repeat(30_000)));
    sandbox.write("dotted.toml", format!("extends = 'official'\n{}a = 1", "a.".repeat(30_000)));
    let too_many_boxes =
        format!("yatzy,card=[{}]", (0..21).map(|number| format!("b{number}")).collect::<Vec<_>>().join(","));
    let opponents = [&["expect"][..], &["--against-score", "200"].repeat(65)].concat();
    let cases: [(&[&str], &str); 11] = [
        (&["expect", "--card-file", "huge"], "64 KiB"),
        (&["expect", "--rules", "./huge"], "64 KiB"),
        (&["review", "huge"], "16 MiB"),
        (&["expect", "--table", "huge"], "not a usable table"),
        (&["expect", "--rules", "deep.toml"], "deep.toml, line 2"),
        (&["expect", "--rules", "dotted.toml"], "dotted.toml"),
        (&["expect", "--rules", &too_many_boxes], "limit is 20"),
        (&["expect", "--rules", "official,extra_yahtzee.bonus=1001"], "1000"),
        (&["expect", "--target", "5001"], "limit of 5000"),
        (&["expect", "--field", "1000001"], "limit of 1000000"),
        (&opponents, "limit of 64"),
    ];
    cases.into_iter().for_each(|(args, limit)| sandbox.run(args).fails(2, limit));
}

#[test]
fn changes_to_a_game_and_the_files_of_a_review_are_bounded() {
    let sandbox = Sandbox::new();
    let renames = "rename You Ann\nrename Ann You\n".repeat(1025);
    let played = sandbox.feed(&["play", "--coach", "quiet", "--rules", SMALL], renames);
    assert_eq!((played.out + &played.err).matches("too many changes").count(), 2);

    sandbox.write("long.txt", format!("# {}\n", "a".repeat(60 << 10)).repeat(250) + "11666 score sixes\n");
    let review = [&["review", "--max-memory", "1MiB"][..], &["long.txt"; 5], &["missing.txt"]].concat();
    sandbox.run(&review).fails(2, "the games up to 'long.txt'");
}

#[test]
fn a_card_is_chosen_from_a_season_that_is_longer_than_a_card_may_be() {
    let sandbox = Sandbox::new();
    let rows: String = (0..4000).map(|game| format!("{game},Ada,4,12,25,0,{}\n", 5 + game % 26)).collect();
    sandbox.write("season.csv", format!("Game,Player,Twos,Sixes,Full House,Yahtzee,Chance\n{rows}"));
    let expect = ["expect", "--rules", SMALL, "--card-file", "season.csv"];
    assert_eq!(sandbox.json(&[&expect[..], &["--card-of", "game 3999"]].concat())["expected_final"], 67.0);
    sandbox.run(&expect).fails(2, "--card-of");
}

#[test]
fn the_limit_on_a_name_counts_characters() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["play", "--rules", SMALL, &"é".repeat(200)]).text().contains('é'));
    sandbox.run(&["play", "--rules", SMALL, &"é".repeat(201)]).fails(2, "200 characters");
}

#[test]
fn input_at_the_limits_works() {
    let sandbox = Sandbox::new();
    let ids: Vec<String> = (1..16).map(|number| format!("b{number}")).collect();
    let boxes: String = ids.iter().map(|id| format!("{id} = {{ pattern = 'any', points = 1000 }}\n")).collect();
    sandbox.write(
        "wide.toml",
        format!("rolls = 10\ncard = {:?}\n[boxes]\n{boxes}", [&ids[..], &["chance".to_owned()]].concat()),
    );
    // With ten rolls a die is kept at 6, at 5 too with up to three rolls left, and at 4 too with one.
    let die = (1..10).fold(3.5, |rolled: f64, _| (1..=6).map(|face| rolled.max(face.into())).sum::<f64>() / 6.0);
    let reply = sandbox.json(&["expect", "--rules", "wide.toml", "--open", "chance"]);
    assert_close(&reply["expected_remaining"], 5.0 * die, 1e-9);

    let goal =
        [&["expect", "--rules", SMALL, "--field", "1000000"][..], &["--against-score", "20"].repeat(64)].concat();
    assert!((0.0..1e-5).contains(&sandbox.json(&goal)["chance"].as_f64().unwrap()));
    assert_eq!(sandbox.json(&["expect", "--rules", SMALL, "--target", "5000"])["chance"], 0.0);
}

#[test]
fn awkward_names_stay_plain_text_everywhere() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "odd.toml",
        format!(
            "extends = 'slots'\nname = \"=1+1<b>&\\u001b[31m\"\n{}",
            "card = ['yahtzee', 'chance']\nboxes.chance.name = \"@<i>\\u001b[2J\\\"\"\n"
        ),
    );
    let played = sandbox.feed(
        &[
            "play",
            "--seed",
            "1",
            "--rules",
            "odd.toml",
            "--out",
            "g.txt",
            "--color",
            "always",
            "=1+1",
            "bot:<b>&\x1b[5m",
        ],
        "\n".repeat(20),
    );
    let mut outputs = vec![played.text(), sandbox.read("g.txt")];
    for args in [
        &["stats", "--rules", "odd.toml", "--svg", "s.svg", "--color", "always"][..],
        &["rules", "odd.toml", "--toml"],
        &["review", "g.txt", "--color", "always"],
        &["cache", "--color", "always"],
    ] {
        outputs.push(sandbox.run(args).text());
    }
    outputs.extend([sandbox.read("s.svg"), sandbox.run(&["advise", "\x1b[2J"]).err, sandbox.run(&["--\x1b[2J"]).err]);
    for output in outputs {
        assert!(!["\x1b[31m", "\x1b[2J", "\x1b[5m"].iter().any(|code| output.contains(code)), "{output}");
    }
    assert!(sandbox.read("s.svg").contains("=1+1&lt;b&gt;&amp;"));
    assert!(sandbox.run(&["review", "g.txt", "--format", "csv"]).text().contains("\ng.txt,'=1+1,"));
    assert!(sandbox.run(&["expect", "--rules", "odd.toml", "--format", "csv"]).text().contains("\n'=1+1<b>&"));
    assert_eq!(sandbox.json(&["review", "g.txt"])["games"][0]["player"], "=1+1");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [&["export", "table"][..], &["export", "positions", "--rows", "100000", "--format", "jsonl"]] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(args).spawn().unwrap();
        drop(child.stdout.take());
        let ran = Ran::of(child, b"");
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error_and_an_endless_device_is_refused() {
    let sandbox = Sandbox::new();
    for args in
        [&["advise", "12345"][..], &["export", "chart"], &["completions", "zsh"], &["rules", "--toml"], &["--help"]]
    {
        let full = std::fs::File::create("/dev/full").unwrap();
        Ran::of(sandbox.command(args).stdout(full).spawn().unwrap(), b"").fails(1, "cannot write");
    }
    for flag in ["--card-file", "--rules", "--table"] {
        sandbox.run(&["expect", flag, "/dev/zero"]).fails(2, "/dev/zero");
    }
}
