//! A game is graded for what was done, and for what it was played for.

use super::session::{SMALL, SMALL_SLOTS, TestGame};
use super::*;

fn review(engine: &Engine, record: &str) -> Value {
    answer(engine, &json!({ "ask": "review", "record": record, "text": true }))
}

/// A seeded game that follows the coach, with a line typed before the move of this number.
fn coached_game<'a>(engine: &'a Engine, seed: u64, line: &str, at_move: usize) -> TestGame<'a> {
    let mut play = TestGame::new(engine, json!({ "seed": seed }));
    for number in 0.. {
        if play.session.scorekeeper.game().is_over() {
            break;
        }
        play.play(if number == at_move { line } else { "" });
    }
    play
}

#[test]
fn a_perfect_game_that_is_entered_by_its_final_dice_loses_nothing() {
    let engine = engine(SMALL);
    for seed in 0..4 {
        let turns = coached_game(&engine, seed, "", 0).turns();
        let endings: Vec<&str> = turns.split(" / ").map(|turn| turn.rsplit(", ").next().unwrap()).collect();
        let typed = |lines: String| {
            let mut play = TestGame::new(&engine, json!({}));
            play.play(&lines);
            review(&engine, &play.text())["games"][0].take()
        };
        let on_two_lines = endings.join("/").replace(" score ", "/");
        for game in [typed(endings.join("/").replace("score ", "")), typed(format!("{on_two_lines}/final-dice yes"))] {
            assert_eq!((game["loss"].as_f64(), game["decisions"].as_array().unwrap().len()), (Some(0.0), 5));
        }
        // In a record, and without that setting, they are first rolls.
        let first_rolls = review(&engine, &endings.join("\n"))["games"][0]["loss"].take();
        assert!(first_rolls.as_f64() > Some(5.0) && first_rolls == typed(on_two_lines)["loss"]);
    }
}

#[test]
fn dice_are_replaced_or_renumbered_before_their_move() {
    for (rules, lines, turns) in [
        (SMALL, "12345/12346", "12346"),
        (SMALL, "12566/66/123/66444", "12566 keep 66, 44466"),
        (SMALL, "12345/roll 3", "roll-unseen, roll-unseen, 12345"),
        (SMALL, "roll 3/12345/roll 1", "12345"),
        (SMALL, "12345/22345 twos", "roll-unseen, roll-unseen, 22345 score twos"),
        (SMALL, "12566 keep 66/1 2 3 4 5 chance 15", "12566 keep 66, roll-unseen, 12345 score chance"),
        (SMALL_SLOTS, "b 12345/roll 2", "spin bonus, roll-unseen, spin none, 12345"),
        (SMALL_SLOTS, "b 22345 twos", "spin bonus, roll-unseen, roll-unseen, spin none, 22345 score twos"),
    ] {
        let engine = engine(rules);
        let mut play = TestGame::new(&engine, json!({}));
        play.play(lines);
        assert_eq!(play.turns(), turns, "{lines}");
    }
    let engine = engine(SMALL);
    let error = TestGame::new(&engine, json!({ "seed": 1 })).enter("66666").unwrap_err();
    assert!(error.to_string().contains("those dice stand"));
}

#[test]
fn following_the_coach_for_a_goal_is_no_lost_skill_from_the_turn_that_it_is_set() {
    let engine = engine(SMALL);
    let mut spent = 0.0;
    for (seed, at_move) in (0..6).flat_map(|seed| [(seed, 0), (seed, 3)]) {
        let record = coached_game(&engine, seed, "goal 130", at_move).text();
        let review = review(&engine, &record);
        let report = &answer(&engine, &json!({ "view": "review", "records": [record] }))["players"][0];
        let game = &review["games"][0];
        // The goal holds for the whole of the turn in which it is set.
        let is_set_between_turns = at_move == 0 || game["decisions"][at_move]["roll"] == 1;
        if is_set_between_turns {
            assert!(game["decisions"].as_array().unwrap().iter().all(|it| it["grade"] == "best"), "{record}");
            assert!(review["text"][0]["text"].as_str().unwrap().contains("- loss 0.0"), "{}", review["text"][0]);
            assert_eq!([&report["mean"]["skill_loss"], &report["mean"]["loss"]], [&json!(0.0), &game["loss"]]);
            spent += game["loss"].as_f64().unwrap();
        }
    }
    assert!(spent > 1.0, "no move gave up points for the goal");
}

#[test]
fn a_game_without_moves_shows_no_skill() {
    let engine = engine(SMALL);
    let scores = "twos=4\nsixes=18\nfh=25\ny=0\n";
    let [unseen, graded] = ["chance=20", "66666 keep none, 12345 score chance"].map(|last| format!("{scores}{last}"));
    let review = review(&engine, &unseen);
    assert!(!review["text"].to_string().contains("loss") && review["games"][0]["loss"] == 0.0, "{review}");
    let skill = |records: &[&String]| {
        answer(&engine, &json!({ "view": "review", "records": records }))["players"][0]["mean"]["skill_loss"].take()
    };
    assert!(skill(&[&unseen]).is_null() && skill(&[&graded]).as_f64() > Some(1.0));
    assert_eq!(skill(&[&unseen, &graded]), skill(&[&graded]));
}

#[test]
fn dated_games_go_by_date_and_rules_by_what_they_say() {
    let engine = engine(SMALL);
    let game = |date: &str, chance: u8| format!("date: {date}\ntwos=4\nsixes=18\nfh=25\ny=0\nchance={chance}");
    let finals = |dates: [&str; 2]| {
        let report = answer(&engine, &json!({ "view": "review", "records": [game(dates[0], 10), game(dates[1], 20)] }));
        [0, 1].map(|place| report["players"][0]["games"][place]["final"].as_f64().unwrap())
    };
    assert_eq!(finals(["2027-02-01", "2027-01-09T19:30:00Z"]), [67.0, 57.0]);
    assert_eq!(finals(["Saturday", "2027-01-09"]), [57.0, 67.0]);

    let records = [
        "rules: official\nfh=25",
        "rules: official,name=Ours\ngoal: 9\nfh 25 # a",
        "rules: plain,name=official\nfh=25",
        "?",
    ];
    let games = answer(&engine, &json!({ "view": "index", "records": records }))["games"].take();
    for key in ["rules_key", "turns_key"] {
        assert!(games[0][key] == games[1][key] && games[0][key] != games[2][key] && games[3].is_null());
    }
}
