//! Whole games of `play`, from a pipe.

use std::io::Read;

use super::*;

/// Enter, as often as any game needs it.
fn advice() -> String {
    "\n".repeat(400)
}

fn steps(record: &str) -> &str {
    record.split_once("\n\n").unwrap().1
}

#[test]
fn whole_games_review_to_the_totals_that_play_showed() {
    for (rules, players) in [
        ("official", &["Ann"][..]),
        ("slots", &["Ann"]),
        (SMALL, &["Ann", "bot", "Cy"]),
        (SMALL_SLOTS, &["Ann", "bot", "Cy"]),
    ] {
        let sandbox = Sandbox::new();
        let args = [&["play", "--seed", "7", "--rules", rules, "--out", "g.txt"], players].concat();
        let text = sandbox.feed(&args, advice()).text();
        assert!(text.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')), "{text}");
        assert_eq!(text.contains("Best for the win"), players.len() > 1);
        // The percentile of a whole game of Slots is slow to work out, and the decisions do without it.
        let decisions = sandbox.run(&["review", "g.txt", "--player", "Ann", "--format", "csv"]).text();
        assert!(
            decisions.lines().count() > 5 && decisions.lines().skip(1).all(|row| row.ends_with(",best")),
            "{decisions}"
        );
        if rules != "slots" {
            for game in sandbox.json(&["review", "g.txt"])["games"].as_array().unwrap() {
                let [end, par, luck, loss] =
                    ["final", "par", "luck", "loss"].map(|field| game[field].as_f64().unwrap());
                let name = game["player"].as_str().unwrap();
                // All that people lose by following the coach is spent on the win.
                let spent = if loss >= 0.05 { format!(" - {loss:.1} for the goal") } else { String::new() };
                let equation = format!("{name}: {end} = par {par:.1} + luck {luck:.1} - loss 0.0{spent}");
                let reviewed = sandbox.run(&["review", "g.txt"]).text();
                assert!(text.contains(&equation) && reviewed.contains(&equation), "{equation}\n{text}");
            }
        }
    }
}

#[test]
fn real_dice_take_few_keys_and_typos_lose_nothing() {
    let sandbox = Sandbox::new();
    let keys = "1266\n12667\nhelp\n12566\n77\n66\nwhy\nodds\ncard\n12\n136\n\n12666\nfuul house\n\nsixes 7\nchance 22\nundoo\nquit\n";
    let prose = sandbox.feed(&["play", "Ann", "Ben", "--rules", SMALL, "--out", "g.txt"], keys).prose();
    assert_eq!(
        steps(&sandbox.read("g.txt")),
        "Ann: 12566 keep 66, 13666 keep 666, 12666 score sixes\nBen: score chance=22\n"
    );
    for hint in [
        "has 4 faces",
        "'7', which no die shows",
        "type the 3 that you rolled",
        "did you mean 'full-house'",
        "cannot hold 7",
        "did you mean 'undo'",
        "Why keep 66",
    ] {
        assert!(prose.contains(hint), "'{hint}' is not in: {prose}");
    }
}

#[test]
fn spins_are_typed_with_a_letter() {
    let sandbox = Sandbox::new();
    let keys = "y\nb\n12366\n66\ne\n124\n66\n345\n66\nw\ny\n666\n\nl\ntwos\nquit\n";
    let prose = sandbox.feed(&["play", "--rules", SMALL_SLOTS, "--out", "g.txt"], keys).prose();
    let second = "spin bonus, 12366 keep 66, spin extra-spin, 12466 keep 66, spin none, 34566 keep 66, spin wild pick yahtzee, 66666 score sixes";
    assert_eq!(steps(&sandbox.read("g.txt")), format!("spin yahtzee\n{second}\nspin lose-turn score twos\n"));
    assert!(prose.contains("roll 4 of 4") && prose.contains("0 in Twos. Total 315."), "{prose}");
}

#[test]
fn undo_and_redo_equal_never_having_undone() {
    let play = |args: &[&str], keys: &str| {
        let sandbox = Sandbox::new();
        sandbox.feed(&[&["play", "--out", "g.txt"], args].concat(), keys).text();
        sandbox.read_game("g.txt")
    };
    for rules in [SMALL, SMALL_SLOTS] {
        let args = ["Ann", "bot", "--seed", "3", "--rules", rules];
        assert_eq!(
            play(&args, &format!("\n\n\n\nundo\nundo 2\nnone\nundo 99\nundo\n{}", advice())),
            play(&args, &advice())
        );
    }
    let sandbox = Sandbox::new();
    let prose = sandbox.feed(&["play", "--rules", SMALL], "66666\ny\n22222\nundo 2\nchance\n22222\ntwos\n").prose();
    assert!(prose.contains("10 in Twos. Total 40."), "an undone Yahtzee earns no later bonus: {prose}");
}

#[test]
fn a_game_that_is_killed_at_every_step_ends_as_one_that_never_was() {
    for rules in [SMALL, SMALL_SLOTS] {
        let sandbox = Sandbox::new();
        let start = ["play", "Ann", "bot", "--seed", "5", "--rules", rules];
        sandbox.feed(&[&start[..], &["--out", "whole.txt"]].concat(), advice()).text();
        sandbox.run(&start).text();
        for _ in 0..40 {
            if sandbox.read_game("data/games/game-0001.txt") == sandbox.read_game("whole.txt") {
                break;
            }
            let mut child = sandbox.command(&["play", "--resume"]).spawn().unwrap();
            child.stdin.as_ref().unwrap().write_all(b"\n").unwrap();
            // The second prompt shows that the first step is taken.
            let output = std::io::BufReader::new(child.stdout.as_mut().unwrap());
            assert!(output.bytes().filter(|byte| matches!(byte, Ok(b'>'))).nth(1).is_some());
            child.kill().unwrap();
            child.wait().unwrap();
        }
        assert_eq!(sandbox.read_game("data/games/game-0001.txt"), sandbox.read_game("whole.txt"));
        sandbox.run(&["play", "--resume"]).fails(2, "no unfinished game");
    }
}

#[test]
fn no_game_overwrites_another_and_a_record_outlives_its_rule_file() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "extends = 'official'\ncard = ['yahtzee', 'chance']\nboxes.yahtzee.points = 77");
    sandbox.feed(&["play", "--rules", "house.toml"], "66666\n\n").text();
    sandbox.feed(&["play", "--rules", "house.toml"], "12345\nchance\n").text();
    sandbox.run(&["play", "--out", "data/games/game-0002.txt"]).fails(2, "exists");
    std::fs::remove_file(sandbox.path("house.toml")).unwrap();
    sandbox.feed(&["play", "--resume", "data/games/game-0001.txt"], "chance 20\n").text();
    let games = &sandbox.json(&["review"])["games"];
    assert_eq!((&games[0]["final"], &games[1]["finished"]), (&97.0.into(), &false.into()));
}

#[test]
fn the_warning_coach_offers_a_move_back_and_the_quiet_one_says_nothing() {
    let play = |coach: &str, keys: &str| {
        let sandbox = Sandbox::new();
        (
            sandbox.feed(&["play", "--coach", coach, "--out", "g.txt"], keys).prose(),
            steps(&sandbox.read("g.txt")).to_owned(),
        )
    };
    let (prose, record) = play("warn", "11666\nfh\n\n66\nn\n");
    assert!(prose.contains("costs you 11.20 points; keep 666 instead") && !prose.contains("Best"), "{prose}");
    assert_eq!(record, "11666 keep 66\n");
    let (prose, record) = play("quiet", "11666\n\nfh\n");
    assert!(!prose.contains("keep 666") && record == "11666 score full-house\n", "{prose}");
}

#[test]
fn redo_takes_back_an_undo_until_the_next_step() {
    let record = |keys: &str| {
        let sandbox = Sandbox::new();
        let keys = format!("sixes 18\n22266\nfh\nchance 9\n{keys}");
        sandbox.feed(&["play", "Ann", "Ben", "--rules", SMALL, "--out", "g.txt"], keys).text();
        sandbox.read_game("g.txt")
    };
    assert_eq!(record("undo\nundo 30\nredo\nredo\nredo\nundo 0\n"), record(""));
    assert_eq!(record("undo\nchance 20\nredo\n"), record("undo\nchance 20\n"));
    assert_ne!(record("undo\n"), record(""));
}

#[test]
fn an_input_error_in_a_game_is_told_what_would_work() {
    for (keys, hint) in [
        ("12345\n45\n12366", "or undo to change the keep"),
        ("23455\n23456", "The dice are now 2 3 4 5 6, on roll 1."),
        ("y 50\nsixes 30 +0", "write +100"),
        ("y 50\nchance 30", "must go in Sixes"),
        ("y 50\nsixes 12\n66666\nfh 25 +100", "25 in Full House, with a Yahtzee bonus of 100"),
        ("22266\nfh 25 +100", "earn no bonus of 100"),
        ("y 50\n66666\ny", "must go in Sixes, its own upper box, which is open You, turn 2"),
        ("y 50\n66666\ny 50", "must go in Sixes, its own upper box, which is open You, turn 2"),
        ("12356\nscore", "name the box to score"),
        ("12356\nstop", "name the box to score"),
        ("12356\nreroll", "name the dice to keep"),
        ("fh\nrename Ann\nfix Anne fh 0", "did you mean 'Ann'"),
    ] {
        let prose = Sandbox::new().feed(&["play", "--rules", SMALL], keys).prose();
        assert!(prose.contains(hint), "'{hint}' is not in: {prose}");
    }
    for (name, advice) in [("resume", "--resume"), ("slots", "--rules slots"), ("2", "Ann Ben"), ("A,B", "Ann Ben")] {
        Sandbox::new().run(&["play", name]).fails(2, advice);
    }
}

#[test]
fn a_person_with_the_name_of_a_bot_gets_a_note() {
    for (name, is_noted) in [("Computer", true), ("Bot", true), ("greedy", true), ("Ben", false), ("bot:Greedy", false)]
    {
        let ran = Sandbox::new().run(&["play", "Ann", name, "--rules", SMALL]);
        assert_eq!((ran.status, ran.err.contains("seated as a person")), (Some(0), is_noted), "{name}");
    }
}

#[test]
fn a_bare_resume_prefers_a_game_that_was_begun() {
    let sandbox = Sandbox::new();
    let play = |args: &[&str], keys: &str| sandbox.feed(&[&["play", "--rules", SMALL], args].concat(), keys).text();
    play(&[], "");
    assert!(play(&["--resume"], "").contains("game-0001.txt"));
    play(&[], "fh\n");
    play(&[], "");
    play(&["bot", "Ann", "--seed", "1"], "");
    assert!(play(&["--resume"], "").contains("game-0002.txt"));
    play(&["--card", "fh=25"], "");
    assert!(play(&["--resume"], "").contains("game-0005.txt"));
}

#[test]
fn help_speaks_of_wilds_only_where_there_are_reels() {
    for (command, rules) in ["play", "drill"].into_iter().flat_map(|it| [(it, SMALL), (it, SMALL_SLOTS)]) {
        let prose = Sandbox::new().feed(&[command, "--seed", "1", "--rules", rules], "help\n").prose();
        assert_eq!(prose.contains("three Wilds"), rules == SMALL_SLOTS, "{prose}");
    }
}

#[test]
fn a_review_names_the_player_and_says_what_an_unfinished_game_counts_as() {
    let sandbox = Sandbox::new();
    sandbox.write("g.txt", format!("rules: {SMALL}\nplayer: Ann\n66666 score sixes"));
    assert!(sandbox.run(&["review", "g.txt"]).text().starts_with("Ann: "));
    sandbox.write("h.txt", sandbox.read("g.txt"));
    assert!(sandbox.run(&["review", "."]).prose().contains("counts as its expected final score"));
}

#[test]
fn totals_keep_rule_sets_apart_and_leave_out_games_never_begun() {
    let sandbox = Sandbox::new();
    let tiny = "plain,card=[sixes,chance]";
    let whole = |second| format!("rules: {tiny}\n66666 score sixes\n{second}");
    sandbox.write("1.txt", whole("66666 score chance"));
    sandbox.write("2.txt", whole("11111 score chance"));
    sandbox.write("3.txt", whole(""));
    sandbox.write("4.txt", format!("rules: {tiny}"));
    sandbox.write("5.txt", format!("rules: {SMALL}\n66666 score yahtzee"));
    let reply = sandbox.json(&["review", "."]);
    let totals = reply["totals"].as_array().unwrap();
    let groups: Vec<_> = totals.iter().map(|it| (it["rules"].as_str().unwrap(), it["games"].as_u64())).collect();
    assert_eq!(groups, [(tiny, Some(3)), (SMALL, Some(1))]);
    assert_close(&totals[0]["trend"], reply["games"][1]["loss"].as_f64().unwrap(), 1e-9);
}

/// The rows from one prompt to the next, with both prompts.
fn screens(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<&str> = text.lines().collect();
    lines.split_inclusive(|line| line.contains("> ")).map(<[&str]>::to_vec).collect()
}

#[test]
fn every_screen_fits_80_by_24() {
    let names = ["Grandma Josephine", "Maximiliane", "Bartholomew", "王小明", "Ed", "Flo", "Gus", "Hal"];
    let late = "ones=3 twos=6 threes=9 fours=12 fives=15 y=50 yahtzee-bonus=100";
    for (rules, people, bots) in [("official", 1, 3), ("official", 8, 0), ("slots", 2, 2), ("yatzy", 3, 1)] {
        let card = if rules == "yatzy" {
            late.replace("yahtzee-bonus=100", "ss=15 ls=20 fh=0")
        } else {
            format!("{late} ls=40 ss=0")
        };
        let start = ["play", "--seed", "1", "--quick", "--rules", rules];
        let args =
            [&start[..], &names[..people], &vec!["bot"; bots], &["--card", &card].repeat(people + bots)].concat();
        let text = Sandbox::new().feed(&args, "why\nhint\nodds\nhelp\nst\ncard\n".to_owned() + &advice()).text();
        assert!(text.contains("chance to win") && text.contains("The winner is"), "{text}");
        for screen in screens(&text) {
            let is_narrow = |line: &&str| textwrap::core::display_width(line) <= 80 || line.contains("game-0001.txt");
            assert!(screen.len() <= 24 && screen.iter().all(is_narrow), "{}", screen.join("\n"));
        }
    }
}

#[test]
fn standings_follow_each_round_by_name_and_advice_names_the_opponent() {
    let sandbox = Sandbox::new();
    let prose = sandbox.feed(&["play", "Ada", "Bo", "--rules", SMALL], "y\nfh\n12345\nquit\n").prose();
    let reply = sandbox.json(&["standings", "--rules", SMALL, "--card", "y=50", "--card", "fh=25"]);
    let [end, chance] = ["expected_final", "chance"].map(|field| reply["standings"][0][field].as_f64().unwrap());
    let row =
        format!("After round 1 total open expected final chance to win Ada 50 4 {end:.0} {:.0}% Bo 25", 100.0 * chance);
    assert!(prose.contains(&row) && prose.contains("chance of beating Bo (25, 4 boxes open)"), "{prose}");
    assert_eq!(prose.matches("After round").count(), 1);
}

#[test]
fn a_rematch_is_a_new_game_beside_the_last() {
    let sandbox = Sandbox::new();
    let args = ["play", "Ada", "--bot", "Hal=random", "--rules", "plain,card=[chance]", "--out", "g.txt"];
    assert!(sandbox.feed(&args, "chance 20\nagain\nchance 9\n\n").text().contains("review ./game-0001.txt"));
    for (file, turn) in [("g.txt", "Ada: score chance=20"), ("game-0001.txt", "Ada: score chance=9")] {
        assert!(sandbox.read(file).contains(&format!("Hal: plays random\n\n{turn}\nHal: ")), "{file}");
    }
}

#[test]
fn guessed_flags_get_the_right_ones_and_no_luck_is_minus_zero() {
    Sandbox::new().run(&["advise", "12345", "--left", "1"]).fails(2, "--rolls-left 1, and for the boxes --open");
    Sandbox::new().run(&["expect", "--used=fh"]).fails(2, "--filled ones,fh");
    let sandbox = Sandbox::new();
    sandbox.write("g.txt", "rules: plain,card=[yahtzee],rolls=1\n12345 score yahtzee");
    assert!(sandbox.run(&["review", "g.txt"]).text().contains("+ luck 0.0 -"));
}

#[test]
fn one_who_left_is_marked_on_the_card_at_the_finish_and_in_the_review() {
    let sandbox = Sandbox::new();
    let args = ["play", "Ada", "Bo", "--rules", "plain,card=[sixes,chance]", "--out", "g.txt"];
    let prose = sandbox.feed(&args, "sixes 6\nsixes 30\nleave Bo\nchance 9\n").prose();
    assert!(prose.contains("TOTAL 15 30 left") && prose.contains("Bo left the game, with 30."), "{prose}");
    assert!(sandbox.run(&["review", "g.txt"]).prose().contains("Bo left the game, with 1 box open."));
}

#[test]
fn a_pipe_is_never_asked_about_final_dice_and_the_warning_coach_judges_only_their_box() {
    let sandbox = Sandbox::new();
    let prose = sandbox.feed(&["play", "--coach", "quiet", "--out", "g.txt"], "33345\nthrees\nfh\n").prose();
    assert!(!prose.contains("[Y/n]"), "{prose}");
    assert_eq!(steps(&sandbox.read("g.txt")), "33345 score threes\nscore full-house=25\n");
    let prose = sandbox.feed(&["play", "--coach", "warn"], "33345 threes\n66612 ones\ny\nsixes\n").prose();
    assert!(prose.matches("Take it back?").count() == 1 && prose.contains("Total 27."), "{prose}");
}

#[test]
fn a_new_game_is_dated_and_a_typed_one_is_not() {
    let sandbox = Sandbox::new();
    let args = ["play", "--rules", "plain,card=[chance]", "--out", "g.txt"];
    sandbox.feed(&args, "chance 20\nagain\n").text();
    assert!(["g.txt", "game-0001.txt"].iter().all(|file| sandbox.read(file).starts_with("format: 3\ndate: 2")));
    sandbox.write("typed.txt", "fh=25");
    sandbox.feed(&["play", "--resume", "typed.txt"], "y\n").text();
    assert!(sandbox.read("typed.txt").contains("yahtzee=50") && !sandbox.read("typed.txt").contains("date"));
}
