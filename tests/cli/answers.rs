//! What the answers say, beyond their numbers.

use super::*;

fn run(line: &str) -> Ran {
    Sandbox::new().run(&words(&shell_words::split(line).unwrap()))
}

/// The commands in an answer that are there to be pasted, without the program's name.
fn pasteable(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.trim_start().strip_prefix("yahtzee ")).collect()
}

#[test]
fn the_text_explains_what_would_look_like_a_bug() {
    let cases = [
        ("advise 44444 --card y=50 --roll 3", "must go in Fours, its own upper box"),
        ("advise 11346 --roll 2", "near tie"),
        ("advise 23456 --rules slots", "loses the turn 5.6% of the time"),
        ("advise 12345 --open ch --total 233 --yahtzee 0 --against-score 253 --why", "for the goal"),
        ("expect --rules slots", "on assumed reels"),
        ("odds --rules slots", "counts the dice alone"),
        ("odds 22222 --card 'y=0 twos=6'", "leaves out the joker rule"),
        ("odds --card y=50", "Yahtzee holds 50"),
        ("--rules yacht 11666", "Best: "),
        ("advise 33356 --open ls,y,ch --total 180 --target 100", "224.79 0.51 keep 5 100% 224.57 0.73"),
        (
            "compare plain,card=[chance],boxes.chance.points=1,rolls=1,upper_bonus.points=0 \
             plain,card=[chance],boxes.chance.points=2,rolls=1,upper_bonus.points=0",
            "Chance pays 2 +1.00 2.00",
        ),
        (
            "advise 12346 --open ls --yahtzee 0 --total 200 --target 300",
            "is hopeless. The advice is for expected score.",
        ),
        ("advise 12346 --open ls --yahtzee 0 --total 200 --against-score 100", "is certain."),
    ];
    for (line, sentence) in cases {
        let prose = run(line).prose();
        assert!(prose.contains(sentence), "{line}: {prose}");
    }
    assert!(!run("expect --rules slots,slots.tally={none=1},card=[yahtzee]").prose().contains("assumed"));
    assert!(run("expect --card Dreierpasch=20").err.contains("the rules used are 'official'"));
    assert_eq!(run("expect --card Dreierpasch=20 --rules official").err, "");
}

#[test]
fn csv_says_that_the_reels_are_assumed() {
    let sandbox = Sandbox::new();
    let rules = "slots,card=[yahtzee,chance],upper_bonus.points=0";
    sandbox.write("game.txt", format!("rules: {rules}\nchance=20"));
    for line in [
        "advise 11666",
        "expect",
        "odds",
        "stats",
        "standings --card y=0 --card ch=5",
        "compare slots,card=[yahtzee,chance],upper_bonus.points=0,rolls=2",
        "tips",
        "simulate --games 2",
        "solve",
        "export table",
        "review game.txt",
    ] {
        let args: Vec<&str> = line.split(' ').chain(["--rules", rules, "--format", "csv"]).collect();
        let ran = sandbox.run(&args);
        let has_note = ran.err.contains("assumed reels");
        let has_column = ran.text().contains("assumed_reels");
        assert!(has_note || has_column, "{line}");
    }
}

#[test]
fn only_a_command_with_a_total_flag_suggests_it() {
    let card = "'_2__5_TF__LYC;15-'";
    run(&format!("stats --card {card}")).fails(2, "add --total N");
    for command in ["play --card", "standings --card y=0 --card", "expect --against"] {
        run(&format!("{command} {card}")).fails(2, "add total=N after Verhoeff's notation");
    }
}

#[test]
fn a_natural_input_error_is_told_what_would_work() {
    for (line, advice) in [
        ("advise 11666 --open ls y ch", "--open ls,y,ch"),
        ("odds 11666 --card ones=3 twos=6", "'twos=6' is no die"),
        ("advise 11666 roll 2", "--roll 2"),
        ("advise 11666 --against 229", "--against-score 229"),
        ("compare official,upper_bonus=50", "upper_bonus.points="),
        ("compare official,extra_yahtzee.joker=true", "kinds-first"),
        ("compare --scores-only --top 2", "--top needs the whole comparison"),
        ("compare official,fh=30", "boxes.full-house.points="),
        ("advise 33456 --roll last", "in digits alone; the last roll is also --rolls-left 0"),
        ("simulate --games many", "use a whole number"),
        ("advise 33456 --keep 33", "--versus"),
        ("advise 33456 --rerolls 1", "--rolls-left 1"),
        ("advise 33456 --versus straight", "'small-straight' or 'large-straight'"),
        ("stats 231", "--score 231"),
        ("expect --card '3 ones, 6 twos'", "ones=3 twos=6"),
        ("expect --card 'yahtzee 50 bonus 100'", "yahtzee-bonus"),
        ("simulate --player exec:python3 bot.py", "Quote a whole command"),
    ] {
        run(line).fails(2, advice);
    }
    for start in ["rules official,rolls=", "rules rolls=", "advise 12345 --roll "] {
        let ran = run(&(start.to_owned() + &"9".repeat(20_000)));
        assert!(ran.status == Some(2) && ran.err.len() < 1000, "{}", ran.err);
    }
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "extends = 'official'");
    sandbox.run(&["compare", "house"]).fails(2, "write house.toml");
}

#[test]
fn help_says_what_a_command_does_and_ends_with_the_shared_flags() {
    let overview = run("--help").text();
    let listed = overview.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.contains("help "));
    for (command, about) in listed.map(|line| line.trim().split_once(' ').unwrap()) {
        let help = run(&format!("{command} --help")).text();
        let last_heading = help.lines().rfind(|line| line.ends_with(':') && !line.starts_with(' '));
        assert!(help.contains(about.trim()) && last_heading == Some("For every command:"), "{help}");
    }
}

#[test]
fn the_next_card_is_the_position_after_the_move() {
    for (card, rules) in [
        ("--card 'y=50 sixes=12'", "official"),
        ("--open fours,ch --upper 50 --yahtzee 50 --total 200", "official"),
        ("--card '___4_______YC;0-'", "official"),
        ("--open fours,ch --upper 20 --upper-bonus --yahtzee 0", "slots"),
    ] {
        let question = format!("advise 44444 --rolls-left 0 {card} --rules {rules}");
        let text = run(&question).text();
        let best = run(&format!("{question} --format json")).json()["options"][0].clone();
        let next =
            run(&format!("expect {} --rules {rules} --format json", text.split("Next turn: ").nth(1).unwrap())).json();
        let gain = best["points"].as_f64().unwrap() + best["bonus"].as_f64().unwrap();
        assert_close(&next["expected_remaining"], best["expected_remaining"].as_f64().unwrap() - gain, 1e-9);
        assert_eq!(next["expected_final"].is_null(), best["expected_final"].is_null());
    }
}

#[test]
fn each_example_of_a_comparison_can_be_pasted_into_advise() {
    let question = format!("compare {SMALL_SLOTS} {SMALL_SLOTS},slots.tally={{none=9,lose-turn=3,wild=1}} --top 6");
    let text = run(&question).text();
    let reply = run(&format!("{question} --format json")).json();
    assert_eq!(pasteable(&text).len(), 6);
    for (command, kind) in paired(pasteable(&text), reply["kinds"].as_array().unwrap()) {
        let advice = run(&format!("{command} --format json")).json();
        assert_eq!([0, 1].map(|it| &advice["why"][it]["action"]), ["action", "habit"].map(|it| &kind["example"][it]));
    }
    for kind in reply["kinds"].as_array().unwrap() {
        let mut position = kind["example"].clone();
        let [habit, _] = ["habit", "action"].map(|it| position.as_object_mut().unwrap().remove(it).unwrap());
        let advice = Sandbox::new().feed(&["engine", "--rules", SMALL_SLOTS], position.to_string()).json();
        assert_eq!(advice["options"][0]["action"], habit);
    }
}

#[test]
fn each_worst_move_has_a_command_that_shows_why() {
    for record in ["tests/formats/1/carried.txt", "data/games/table.txt"] {
        let text = Sandbox::new().run(&["review", &in_repository(record)]).text();
        assert!(!pasteable(&text).is_empty(), "{text}");
        pasteable(&text).into_iter().for_each(|command| assert!(run(command).text().contains("\nWhy ")));
    }
}

#[test]
fn a_command_to_paste_names_its_rules_where_the_default_is_another() {
    let sandbox = Sandbox::new();
    let mut tips = sandbox.command(&["tips", "--rules", "official", "--open", "4k,y"]);
    let text = Ran::of(tips.env("YAHTZEE_RULES", "yacht").spawn().unwrap(), b"").text();
    assert!(pasteable(&text)[0].contains(" --rules official "), "{text}");
}

#[test]
fn the_means_of_stats_add_up_from_any_kind_of_card() {
    for card in [
        "--card 'sixes=30 fives=25 fours=12 y=50 3k=9 4k=0 fh=25 yahtzee-bonus=100'",
        "--open ls,ch --yahtzee 50 --total 320",
    ] {
        let reply = run(&format!("stats {card} --format json")).json();
        let parts = reply["boxes"].as_array().unwrap().iter().chain([&reply["upper_bonus"], &reply["yahtzee_bonus"]]);
        let sum: f64 = parts.filter_map(|part| part["mean"].as_f64()).chain(reply["unitemised"].as_f64()).sum();
        assert_close(&reply["expected_final"], sum, 1e-7);
    }
}

#[test]
fn impossible_questions_are_refused_with_what_would_work() {
    let cases = [
        ("advise", "Give all five"),
        ("advise 12345 --extra-spin", "use --rules slots"),
        ("advise --spin wild", "use --rules slots"),
        ("advise 12345 --rules slots --roll 4", "--extra-spin"),
        ("advise --rules slots --spin wild --held 66", "before the first drop"),
        ("advise --rules slots --spin bonus", "upper-bonus=35"),
        ("advise --rules slots --spin cherry", "'cherry'"),
        ("advise 12345 --versus 'keep 66'", "cannot keep 66"),
        ("advise 12345 --card ones=3 --upper 3", "does not mix"),
        ("expect --open ls --yahtzee 0 --target 200", "--total"),
        ("stats --open ls --yahtzee 0", "--total"),
        ("expect --target 200 --field 3", "does not mix"),
        ("expect --against ones=3 --against fh=7", "opponent 2"),
        ("expect --against '_2__5_TF__LYC;15-'", "opponent 1"),
        ("simulate --open ls,ch --yahtzee 0 --total 200 --record games", "--card"),
        ("play --format json", "use text"),
    ];
    cases.into_iter().for_each(|(line, cause)| run(line).fails(2, cause));
    // What another test has cached would be answered in that memory.
    let sandbox = Sandbox::with_own_cache();
    for question in [&["expect", "--target", "300"][..], &["stats"]] {
        sandbox.run(&[question, &["--max-memory", "64MiB"]].concat()).fails(2, "MiB of memory");
    }
}

#[test]
fn reels_writes_a_rule_file_and_asks_before_it_replaces_one() {
    let sandbox = Sandbox::new();
    let counts = "0\n\n\n\n\n\nmany\n2\nundo\n1\n1\n1\n1\n1\n0\n".to_owned() + &"\n".repeat(12);
    let prose = sandbox.feed(&["reels"], &counts).prose();
    assert!(
        prose.contains("cannot be empty")
            && prose.contains("'many' is no count")
            && prose.contains("Lose Your Turn 5.60%")
    );
    let reply = sandbox.json(&["rules", "my-slots.toml"]);
    assert_eq!(
        (&reply["spins"], &reply["assumed_reels"]),
        (&sandbox.json(&["rules", "slots"])["spins"], &false.into())
    );

    let mine = sandbox.read("my-slots.toml").replace("= 1", "= 2");
    sandbox.write("my-slots.toml", &mine);
    sandbox.feed(&["reels"], format!("{counts}\nother\n")).text();
    assert!(sandbox.read("my-slots.toml") == mine && sandbox.read("other.toml").contains("reels"));
    sandbox.feed(&["reels"], format!("{counts}y\n")).text();
    assert_eq!(sandbox.read("my-slots.toml"), sandbox.read("other.toml"));
}
