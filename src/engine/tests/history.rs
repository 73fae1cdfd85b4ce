//! Undo and redo, which live in the record, and so outlast a resume.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::session::{ENGINES, SMALL, TestGame, pair};
use super::*;
use crate::game::Card;
use crate::notation::Input;
use crate::probes::seeded;

const COMMENTED: &str =
    "# top\nplayer: Ada # host\nplayer: Bo\n\n# first\nAda: fh=25 # lucky\n\nBo: 12345 # tea\n# end";

/// The game without its comments, which stay when their turn is undone.
fn turns_of(play: &TestGame) -> String {
    let mut record = play.session.scorekeeper.record().clone();
    record.comments = Default::default();
    record.game_text()
}

fn comments_of(play: &TestGame) -> Vec<String> {
    let text = play.text();
    let lines = text.lines().filter(|line| !line.starts_with('~'));
    let mut comments: Vec<_> = lines.filter_map(|line| Some(line.split_once('#')?.1.to_owned())).collect();
    comments.sort();
    comments
}

/// A start that is written for standard rules, with what the engine's rules need in addition or lack.
fn fitted(start: Value, engine: &Engine) -> Value {
    let rules = engine.default_rules.as_ref().unwrap();
    let mut text = start.to_string().replace("bonus=100", &format!("bonus={}", rules.yahtzee_bonus()));
    if rules.dice_count() == 6 {
        text = text.replace("12345", "123456");
    }
    if rules.has_spare_rolls() {
        let points = rules.scores(rules.find_box("fh").unwrap())[1];
        text = text.replace("sixes=30", "sixes=30 spare-rolls=1").replace("fh=25", &format!("fh={points} rolls=3"));
    }
    serde_json::from_str(&text.replace(" yahtzee-bonus=0", "")).unwrap()
}

/// A correction touches no box but those that it names.
fn keeps_other_boxes(line: &str, play: &TestGame, old_cards: &[Card]) -> bool {
    old_cards.iter().zip(play.cards()).enumerate().all(|(seat, (old, new))| {
        let is_owner = format!("{line} ").contains(&format!(" {} ", play.session.scorekeeper.name(seat)));
        let is_named = |id| is_owner && line.to_lowercase().contains(&old.rules().box_definition(id).id);
        old.state().row.filled.iter().all(|id| is_named(id) || old.score_in(id) == new.score_in(id))
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    /// Every line is entered after a resume, as the web app enters it, and beside that in a session that never ends.
    #[test]
    fn any_mix_of_entries_corrections_undos_and_resumes_keeps_every_entry(
        rules in 0..ENGINES.len(),
        start in select(vec![
            json!({}),
            json!({ "players": ["Ada", "Bo", "Cy"] }),
            json!({ "players": ["Ada", "Chance"], "bots": ["greedy"] }),
            json!({ "players": ["Ada", "Bo"], "seed": 3 }),
            json!({ "players": ["Ada", "Bo"], "cards": ["y=50 sixes=30 yahtzee-bonus=100", ""] }),
            json!(COMMENTED),
        ]),
        lines in prop::collection::vec((0..27u8, any::<[Index; 3]>()), 60..120),
    ) {
        let engine = &ENGINES[rules];
        let mut play = TestGame::new(engine, fitted(start, engine));
        let comments = comments_of(&play);
        // The game before each line that is in force, since the last undo or redo.
        let mut earlier = Vec::new();
        for (kind, choices) in lines {
            let line = play.random_line(kind, choices);
            let before = play.resumed();
            let mut resumed = play.resumed();
            let is_amendment = matches!(play.session.read(&line), Ok(Input::Edit(_)));
            let said = play.enter(&line).ok();
            prop_assert_eq!(&resumed.enter(&line).ok(), &said, "'{}'", line);
            prop_assert_eq!(resumed.view(), play.view(), "after '{}'", line);
            prop_assert_eq!(play.resumed().view(), play.view(), "after '{}'", line);
            prop_assert_eq!(&comments_of(&play), &comments, "after '{}'", line);
            if said.is_none() {
                prop_assert_eq!(play.view(), before.view(), "'{}' is refused", line);
                continue;
            }
            for card in play.cards() {
                prop_assert_eq!(Card::parse(card.rules(), &card.to_string()).unwrap().total(), card.total());
            }
            prop_assert!(!line.starts_with("fix") || keeps_other_boxes(&line, &play, &before.cards()), "'{}'", line);
            let mut trial = play.resumed();
            if line.starts_with("undo") {
                trial.play("redo");
                prop_assert_eq!(trial.view(), before.view(), "'{}' is redone", line);
            } else if is_amendment && turns_of(&play) != turns_of(&before) {
                trial.play("undo");
                prop_assert_eq!(trial.game_text(), before.game_text(), "'{}' is undone", line);
            }
            if line.starts_with("undo") || line == "redo" {
                earlier.clear();
            } else if turns_of(&play) != turns_of(&before) {
                earlier.push((turns_of(&before), line));
            }
        }
        let review = answer(play.engine, &json!({ "ask": "review", "record": play.text(), "points": true }));
        for (game, card) in review["games"].as_array().unwrap().iter().zip(play.cards()) {
            let [end, par, luck, loss] = ["final", "par", "luck", "loss"].map(|field| game[field].as_f64().unwrap());
            prop_assert!((par + luck - loss - end).abs() < 1e-6);
            prop_assert!(!card.is_finished() || end == f64::from(card.checked_total()));
        }

        let last = play.game_text();
        let mut undos = 0;
        while play.enter("undo").is_ok() {
            play = play.resumed();
            undos += 1;
            earlier.pop_if(|(game, _)| *game == turns_of(&play));
        }
        prop_assert!(earlier.is_empty(), "undo never took back {:?}, from:\n{}", earlier.last(), last);
        (0..undos).for_each(|_| drop(play.play("redo")));
        prop_assert_eq!(play.game_text(), last);
    }
}

#[test]
fn undo_takes_back_a_correction_after_a_resume_and_says_so() {
    let engine = engine(SMALL);
    let mut play = TestGame::new(&engine, json!({}));
    play.play("chance 22/twos 4/fix chance 9");
    let mut play = play.resumed();
    assert!(play.play("undo").starts_with("Took back the correction of Chance (You)."));
    assert_eq!(play.cards()[0].to_string(), "twos=4 chance=22");
    let mut play = play.resumed();
    assert_eq!(play.play("coach quiet/redo"), "Brought back the correction of Chance (You).");
    assert_eq!(play.cards()[0].to_string(), "twos=4 chance=9");
    assert!(play.text().contains("coach: quiet"));
}

#[test]
fn undo_goes_by_steps_or_turns_and_knows_what_only_redo_can_bring_back() {
    let engine = engine(SMALL);
    let mut play = pair(&engine);
    play.play("12566/66/366/sixes/fh/22345/22/126");
    assert!(play.play("undo").starts_with("Took back the dice 12226 (Ada)."));
    play.play("undo turn");
    assert_eq!(play.resumed().session.turns_at_stake().unwrap(), 0);
    assert!(play.play("undo 2 turns").starts_with("Took back 24 in Sixes (Ada) and 25 in Full House (Bo)."));
    assert_eq!((play.turns().as_str(), play.resumed().session.turns_at_stake().unwrap()), ("", 2));
    assert!(play.play("roll 3/undo").starts_with("Took back going on to a later roll (Ada)."));
    assert_eq!(play.turns(), "");
}

#[test]
fn a_correction_that_changes_nothing_leaves_the_history_alone() {
    let engine = engine(SMALL);
    let mut play = pair(&engine);
    play.play("fh/y/undo");
    let before = play.text();
    assert!(play.play("fix fh 25").contains("says that already"));
    assert_eq!(play.text(), before);
}

#[test]
fn a_record_that_is_changed_by_hand_opens_as_changed_and_without_its_history() {
    let engine = engine(SMALL);
    let mut play = TestGame::new(&engine, json!({}));
    play.play("chance 22/twos 4/fh/fix chance 9/sixes 6/undo");
    let text = play.text();
    let open = |text: String| TestGame::new(&engine, json!(text));
    for same in [text.replace('\n', " ,\r\n"), text.replace("score twos=4", "Twos 4"), format!("coach: warn\n{text}")] {
        assert!(open(same).play("redo/undo 2").contains("the correction of Chance"));
    }
    let range = text.find("lines ").map(|start| text[start..].lines().next().unwrap()).unwrap();
    for changed in [text.replacen("score twos=4\n", "", 1), text.replacen(range, "lines 2-1", 1), text.clone() + "y=0"]
    {
        let play = open(changed);
        assert!(play.session.scorekeeper.record().history.is_dropped && !play.text().contains('~'));
        assert!(play.cards()[0].to_string().contains("chance=9"));
    }
    let mut damaged = open(text.replace("+ score chance=22", "+ score chance=99"));
    assert!(damaged.enter("undo").unwrap_err().to_string().contains("history is damaged"));
}

#[test]
fn comments_stay_with_their_turns_when_a_line_comes_or_goes() {
    let engine = engine(SMALL);
    let mut play = TestGame::new(&engine, json!("fh=25 # a\n# b\ntwos=4 # c\ny=50 # d\n12345 # e"));
    play.play("fix fh open/fix yahtzee-bonus 100");
    let turns = "# a / # b / score twos=4 # c / score yahtzee=50 # d / sets yahtzee-bonus=100 / 12345 # e";
    assert_eq!(play.turns(), turns);
    let mut play = play.resumed();
    play.play("undo 2");
    assert_eq!(play.turns(), "score full-house=25 # a / # b / score twos=4 # c / score yahtzee=50 # d / 12345 # e");
}

#[test]
fn a_deferred_bot_refuses_steps_and_leaves_a_redo_whole() {
    let engine = engine(SMALL);
    let step = |view: &Value, more: Value| with(&json!({ "view": "step", "record": view["record"] }), more);
    let deferred = |view: &Value, input: &str| step(view, json!({ "input": input, "defer_bots": true }));
    let start = answer(&engine, &json!({ "view": "step", "players": ["Ada", "bot"], "bot_seed": 1 }));
    let scored = answer(&engine, &deferred(&start, "sixes 18"));
    assert_eq!([&scored["waits_for"], &scored["seat"]], [&json!("Bot"), &json!(0)]);
    for input in ["12345", "chance 20", "Bot: fh"] {
        assert!(
            refusal(&engine, &deferred(&scored, input), "position", Some("input")).contains("Bot is still playing")
        );
    }
    let fixed = answer(&engine, &deferred(&scored, "fix sixes 24"));
    let undone = answer(&engine, &deferred(&fixed, "undo"));
    let played = answer(&engine, &step(&undone, json!({})));
    let redone = answer(&engine, &step(&played, json!({ "input": "redo" })));
    assert_eq!(redone["record"], answer(&engine, &step(&fixed, json!({})))["record"]);
}

#[test]
fn a_step_that_follows_an_edit_is_undone_by_itself() {
    let engine = engine(SMALL);
    for (lines, left) in [("Bo:/fh", "Bo: out of turn"), ("roll 2/rename Bo Cy/roll 3", "Ada: roll-unseen")] {
        let mut play = pair(&engine);
        play.play(&format!("{lines}/undo"));
        assert_eq!(play.turns(), left);
    }
}
