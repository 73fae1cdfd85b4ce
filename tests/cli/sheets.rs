//! Score sheets, in each command that takes one.

use super::*;

/// Under the small rules. Ada wins the first game, the second is tied, and the third is not over.
const SEASON: &str = "\
Date,Player,Twos,Sixes,Full House,Yahtzee,Chance
2026-03-08,Ada,4,12,0,0,20
2026-03-08,Ivo,2,18,0,0,16
2026-03-01,Ada,6,18,25,0,22
2026-03-01,Ivo,2,6,0,0,12
2026-03-15,Ada,4,,,,
2026-03-15,Ivo,,,25,,
";

fn with_season() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("season.csv", SEASON);
    sandbox
}

#[test]
fn a_season_is_summed_up_for_each_player_with_no_claim_about_luck() {
    let sandbox = with_season();
    let review = sandbox.json(&["review", "season.csv", "--rules", SMALL]);
    let games = review["games"].as_array().unwrap();
    let wins = [Some(1.0), Some(0.0), Some(0.5), Some(0.5), None, None];
    for (game, won) in paired(games, wins) {
        let asked = |command: &[&str]| sandbox.json(&[command, &["--rules", SMALL]].concat());
        let card = asked(&["expect", "--card-file", "season.csv", "--card-of", game["label"].as_str().unwrap()]);
        assert_eq!((&game["final"], game["won"].as_f64()), (&card["expected_final"], won));
        assert!(game["luck"].is_null() && game["loss"].is_null());
        match won {
            Some(_) => {
                let reached = asked(&["stats", "--score", &card["total"].to_string()])["at_least"].as_f64().unwrap();
                assert_close(&game["percentile"], 100.0 * (1.0 - reached), 1e-9);
            }
            None => assert!(game["percentile"].is_null()),
        }
    }
    let ada = &review["totals"][0];
    assert_eq!((&ada["player"], &ada["games"], &ada["best"]), (&"Ada".into(), &2.into(), &106.into()));
    for (field, wanted) in [("final", 71.0), ("wins", 1.5), ("contests", 2.0), ("score_trend", -70.0)] {
        assert_close(&ada[field], wanted, 0.0);
    }
    for (field, of_boxes) in [("final", "mean"), ("par", "par")] {
        let boxes = ada["boxes"].as_array().unwrap().iter().map(|it| it[of_boxes].as_f64().unwrap());
        assert_close(&ada[field], boxes.sum(), 1e-9);
    }
    // The others' cards still decide who has won.
    let ivo = sandbox.json(&["review", "season.csv", "--rules", SMALL, "--player", "ivo"]);
    assert_eq!((ivo["totals"].as_array().unwrap().len(), &ivo["totals"][0]["wins"]), (1, &0.5.into()));
    let prose = sandbox.run(&["review", ".", "--rules", SMALL]).prose();
    assert!(prose.starts_with("Ada has the highest average, 71.0 over 2 games."), "{prose}");
    assert_eq!(sandbox.run(&["review", "season.csv", "--rules", SMALL, "--format", "csv"]).text().lines().count(), 7);
}

#[test]
fn a_game_takes_its_cards_from_one_sheet() {
    let sandbox = with_season();
    let sheet = ["--card-file", "season.csv", "--card-of", "2026-03-15", "--rules", SMALL];
    let chances = |standings: Value| {
        standings["standings"].as_array().unwrap().iter().map(|it| it["chance"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        chances(sandbox.json(&[&["standings"], &sheet[..]].concat())),
        chances(sandbox.json(&["standings", "--card", "twos=4", "--card", "fh", "--rules", SMALL]))
    );
    sandbox.feed(&[&["play", "Ivo", "Ada", "--out", "g.txt"], &sheet[..]].concat(), "chance 20\nquit\n").text();
    let record = sandbox.read("g.txt");
    assert!(record.contains("player: Ivo\ncard: full-house=25\nplayer: Ada\ncard: twos=4\n"), "{record}");
}

#[test]
fn a_sheet_that_cannot_answer_says_what_would() {
    let sandbox = with_season();
    sandbox.write("g.txt", "12345 score chance");
    sandbox.write("long.csv", "Aces,3\n".to_owned() + &",\n".repeat(40_000));
    let run = |args: &[&str]| sandbox.run(&[args, &["--rules", SMALL]].concat());
    run(&["expect", "--card-file", "season.csv"]).fails(2, "choose one, as in --card-of");
    run(&["expect", "--card-file", "season.csv", "--card-of", "Uma"]).fails(2, "'2026-03-08 Ada'");
    run(&["expect", "--card-file", "long.csv"]).fails(2, "64 KiB");
    run(&["review", "g.txt", "--card-of", "Ada"]).fails(2, "--player");
    run(&["drill", "season.csv"]).fails(2, "no moves");
}

#[test]
fn a_label_stays_text_in_each_format() {
    let sandbox = Sandbox::new();
    sandbox.write("s.csv", "Box,=cmd(),I\x1b[2Jvo\nTwos,2,4\nChance,20,20");
    for format in ["text", "csv", "json"] {
        let out = sandbox.run(&["review", "s.csv", "--rules", SMALL, "--format", format]).text();
        assert!(!out.contains('\x1b') && out.contains("cmd") && !out.contains(",=cmd"), "{out}");
    }
}

#[test]
fn the_answer_says_how_a_season_was_read() {
    let sandbox = with_season();
    let run = |args: &[&str]| sandbox.run(&[&["review", "--rules", SMALL], args].concat());
    let prose = run(&["season.csv"]).prose();
    assert!(prose.contains("over 2 games. 2 of 6 cards are left out as unfinished."), "{prose}");
    assert!(
        prose.contains("Read 6 cards of 3 games: players from 'Player'; games from 'Date'; order by date."),
        "{prose}"
    );

    let own =
        SEASON.replace("Date,Player", "Evening,Team").replace("2026-03-08", "1/3/26").replace("2026-03-01", "3/1/26");
    sandbox.write("own.csv", own.replace("2026-03-15", "3/3/26"));
    let prose = run(&["own.csv"]).prose();
    assert!(prose.contains("Ignored 'Evening' and 'Team'") && prose.contains("--player-column"), "{prose}");
    run(&["own.csv", "--player-column", "Club"])
        .fails(2, "no column is headed 'Club'; the unused ones are 'Evening' and 'Team'");
    let review = run(&["own.csv", "--player-column", "team", "--game-column", "evening", "--format", "json"]).json();
    let ada = &review["totals"][0];
    let reading = &review["reading"];
    assert!(ada["wins"] == 1.5 && ada["score_trend"].is_null(), "{ada}");
    assert!(
        reading["games"] == 3 && reading["unfinished"] == 2 && reading["withheld"][0]["figure"] == "score_trend",
        "{reading}"
    );
}

#[test]
fn a_faulty_sheet_gets_its_own_error_and_stops_the_review_of_its_folder() {
    let sandbox = with_season();
    sandbox.write("README.md", "Our games, since March.");
    sandbox.run(&["review", ".", "--rules", SMALL]).text();
    sandbox.write("night.md", "| Box | Ada | Ivo |\n|---|---|---|\n| Twos | 3 | 4 |\n| Sixes | 6 | 12 |");
    for named in ["night.md", "."] {
        sandbox.run(&["review", named, "--rules", SMALL]).fails(2, "Twos cannot hold 3");
    }
}

#[test]
fn a_folder_of_records_goes_by_date_and_else_by_name() {
    let cases = [
        (["2026-01-09 at grandmas", "2026-02-06", "2026-11-20 pub"], true),
        (["12-30-2025", "1-9-2026", "1-23-2026"], true),
        (["a long name", "game 9", "game 10"], true),
        (["1-2-2026", "2-1-2026", "3-3-2026"], false),
    ];
    for (names, has_trend) in cases {
        let sandbox = Sandbox::new();
        names.iter().for_each(|name| sandbox.write(&format!("{name}.txt"), "12345 score chance"));
        let review = sandbox.json(&["review", ".", "--rules", "plain,card=[chance]"]);
        let stem = |game: &Value| Path::new(game["file"].as_str().unwrap()).file_stem().unwrap().display().to_string();
        assert_eq!(review["games"].as_array().unwrap().iter().map(stem).collect::<Vec<_>>(), names);
        assert_eq!(review["totals"][0]["trend"].is_number(), has_trend, "{names:?}");
        let [first, last] = [names[0], names[2]].map(|name| format!("{name}.txt"));
        let named = sandbox.json(&["review", &last, &first, "--rules", "plain,card=[chance]"]);
        assert_eq!(stem(&named["games"][0]), names[2]);
    }
}

#[test]
fn singular_names_suggest_no_other_game() {
    let ran = Sandbox::new().run(&["expect", "--card", "one=1 two=2 three=3 four=4 five=5 six=6"]);
    assert_eq!(ran.err, "");
    assert!(ran.text().contains("total 21"));
}
