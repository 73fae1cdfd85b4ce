//! Any true card can be entered, in any order, and corrected to any other.

use proptest::prelude::*;

use super::session::{ENGINES, SMALL, SMALL_SLOTS, TestGame, pair};
use super::*;
use crate::game::{Card, ExtraRow, Game};
use crate::probes::seeded;

/// The card of a game in which five alike come up half of the time.
fn lucky_card(engine: &Engine, seed: u64) -> Card {
    let mut game = Game::new(engine.default_rules.as_ref().unwrap(), 1).unwrap();
    for turn in 0.. {
        if seed >> (turn % 64) & 1 == 1 {
            // Each is refused where the game waits for something else.
            game.spin(crate::Spin::NoMatch).ok();
            game.roll(crate::Dice::yahtzee(1 + ((seed >> (3 * turn % 60)) % 6) as u8)).ok();
        }
        let Some(position) = game.deal(seed, 0) else { break };
        let moves: Vec<_> = position.moves().filter(|it| it.keep().is_none()).collect();
        game.play(&moves[(seed >> (turn % 50)) as usize % moves.len()]).unwrap();
    }
    game.cards()[0].clone()
}

/// Taps the first offer with this label in the sheet of a box, and gives the new record.
fn tap(engine: &Engine, record: &Value, name: &str, label: impl ToString) -> Value {
    let sheet = answer(engine, &json!({ "view": "choices", "record": record, "seat": 0, "box": name }));
    let mut offers = sheet["scores"].as_array().unwrap().iter().flat_map(|it| it["buttons"].as_array().unwrap());
    let label = label.to_string();
    let offer = offers.find(|it| it["label"] == label).unwrap_or_else(|| panic!("no {label} in {name}: {record}"));
    let step = |input| answer(engine, &json!({ "view": "step", "record": record, "seat": 0, "input": input }));
    let view = step(offer["input"].clone());
    let rolls = view["roll_counts"].get(0).map(|button| button["input"].clone());
    rolls.map_or(view, step)["record"].take()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_true_card_is_copied_in_any_order_and_corrected_to_another(
        rules in 0..ENGINES.len(),
        seeds in any::<[u64; 2]>(),
        order in Just((0..5).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        let engine = &ENGINES[rules];
        let mut record = json!("player: A");
        for card in seeds.map(|seed| lucky_card(engine, seed)) {
            let boxes: Vec<_> = card.rules().boxes().iter().collect();
            for &id in order.iter().filter_map(|&place| boxes.get(place)) {
                record = tap(engine, &record, &card.rules().box_definition(id).id, card.score_in(id).unwrap());
            }
            for &row in ExtraRow::ALL {
                record = tap(engine, &record, row.word(), card.in_row(row));
            }
            let copy = TestGame::new(engine, record.clone()).cards().remove(0);
            prop_assert_eq!((copy.to_string(), copy.total()), (card.to_string(), card.total()));
        }
    }
}

#[test]
fn a_card_that_is_copied_from_the_top_gets_its_yahtzee_bonus() {
    let engine = engine("official");
    let mut play = TestGame::new(&engine, json!({}));
    assert!(play.play("fours 20/3k 22/y 50").contains("Type fix You yahtzee-bonus 100"));
    for line in ["fix yahtzee-bonus 100", "yahtzee bonus 100", "You: yb=1", "fix You yahtzee bonus to 100"] {
        assert!(play.resumed().play(line).contains("the Yahtzee bonus is 100, not 0. Total 192."), "{line}");
    }
    play.play("fix yahtzee-bonus 100");
    for (lines, total) in [("fives 25", 317), ("fix 3k 9", 179), ("fix y 0", 42), ("fix y 0/undo", 192), ("undo", 92)] {
        let mut trial = play.resumed();
        trial.play(lines);
        assert_eq!(trial.resumed().cards()[0].total(), Some(total), "{lines}");
    }
    for (line, cause) in
        [("fix yb 300", "200 at most"), ("fix yb 150", "cannot be 150"), ("fix ub 35", "comes with 63")]
    {
        assert!(play.enter(line).unwrap_err().to_string().contains(cause), "{line}");
    }
}

#[test]
fn a_score_as_written_gains_no_bonus_from_another_correction() {
    let engine = engine(SMALL);
    let mut play = TestGame::new(&engine, json!({}));
    play.play("twos 4/y");
    assert!(play.enter("chance 30").unwrap_err().to_string().contains("add 'as written'"));
    play.play("sixes 30 as written/fix twos 6");
    assert_eq!(play.resumed().cards()[0].to_string(), "twos=6 sixes=30 yahtzee=50");
}

#[test]
fn a_bonus_icon_is_removed_and_its_dice_stay() {
    let engine = engine(SMALL_SLOTS);
    for (turn, fix, turns) in [
        ("b 12234/twos", "fix twos 4 +0", "spin none, 12234 score twos"),
        ("w/b/12234/twos/b", "fix upper-bonus 0", "spin none, 12234 score twos / spin none"),
        ("twos 4 +35", "fix twos 6 +0", "score twos=6"),
        ("twos 4/fix upper bonus 35", "fix ub 0", "score twos=4"),
    ] {
        let mut play = TestGame::new(&engine, json!({}));
        play.play(turn);
        assert!(play.play(fix).contains("the upper bonus is 0, not 35"), "{fix}");
        assert_eq!(play.turns(), turns);
    }
    let sheet = answer(&engine, &json!({ "view": "choices", "record": "twos 4 +35", "box": "twos" }));
    assert_eq!([0, 1].map(|group| &sheet["scores"][group]["title"]), ["With the Bonus icon", "Without the Bonus icon"]);
}

#[test]
fn a_yahtzee_box_of_0_becomes_50_whatever_came_later() {
    for (rules, later) in
        [SMALL, SMALL_SLOTS].into_iter().flat_map(|it| ["66666 score sixes", "sixes=30"].map(|later| (it, later)))
    {
        let engine = engine(rules);
        let record = tap(&engine, &json!(format!("y=0\n{later}")), "yahtzee", 50);
        assert_eq!(TestGame::new(&engine, record).cards()[0].total(), Some(50 + 30 + 35 + 100), "{later}");
    }
}

#[test]
fn a_score_goes_to_another_player_with_its_dice() {
    let engine = engine(SMALL);
    for (lines, cards, due) in [
        ("12666/sixes/fix sixes to Bo", ["", "sixes=18"], "Ada"),
        ("sixes 18/12345/move Ada sixes to bo/chance", ["", "sixes=18 chance=15"], "Ada"),
        ("sixes 18/sixes 6/fix Ada sixes to Bo", ["sixes=6", "sixes=18"], "Ada"),
    ] {
        let mut play = pair(&engine);
        play.play(lines);
        assert_eq!(play.cards().iter().map(Card::to_string).collect::<Vec<_>>(), cards, "{lines}");
        assert_eq!((play.due(), play.turns().contains("12666")), (due, lines.contains("12666")));
    }
}

#[test]
fn a_name_seats_just_that_player() {
    let engine = engine(SMALL);
    let seated = |request: Value, lines: &str| {
        let mut play = TestGame::new(&engine, request);
        play.play(lines);
        let record = play.resumed().session.scorekeeper.record().clone();
        let kind =
            |player: &crate::game::Player| format!("{}{}", player.name, if player.bot.is_some() { "*" } else { "" });
        record.players.iter().map(kind).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(seated(json!({ "players": ["Ada", "Bot"] }), "card"), "Ada Bot");
    assert_eq!(seated(json!({ "players": ["Ada", "Bot"], "bots": ["Bot=greedy"] }), "card"), "Ada Bot*");
    assert_eq!(seated(json!({ "players": ["person:bot", "bot"] }), "card"), "bot Bot 2*");
    assert_eq!(seated(json!({ "players": ["Ada"] }), "join Bot/join bot"), "Ada Bot Bot 3*");
    let left = json!({ "players": ["Ada", "Zoë"] });
    for line in ["join Zoe", "Zoe joins", "Zoe: join", "join person:Zoe"] {
        assert_eq!(seated(left.clone(), &format!("leave Zoë/{line}")), "Ada Zoë Zoe", "{line}");
    }
    assert_eq!(seated(left, "leave Zoë/join ZOE\u{308}"), "Ada Zoë");
}
