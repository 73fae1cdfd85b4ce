//! Large games, whose tables are solved in parts. The rules here are just large enough, and no test solves a whole one
//! of Maxi Yatzy.

use serde_json::json;

use super::*;
use crate::analysis::Table;
use crate::analysis::goals::CoachedGoal;
use crate::analysis::review::GradedBy;
use crate::game::{Card, Goal, Record};
use crate::rules::Rules;
use crate::solver::{Extent, Values, Work};
use crate::store::{CacheKind, MemoryStorage};

/// It has few states for a large game, since its one upper box has few subtotals.
const LARGE: &str = "yatzy,card=[sixes,one-pair,two-pairs,three-of-a-kind,four-of-a-kind,small-straight,large-straight,\
                     full-house,chance,yahtzee,five-of-a-kind,ones,twos,threes],upper_bonus.threshold=1,spare_rolls.save=true";
const SIX_FILLED: &str = "1p=12 2p=22 3k=18 ss=15 ls=20 ch=26 spare-rolls=4";
const LATE_MAXI: &str = "ones=3 twos=8 fours=16 1p=12 2p=22 3p=24 3k=18 4k=20 ss=15 ls=20 fh=27 ch=26 spare-rolls=3";

fn kinds(engine: &Engine) -> Vec<&'static str> {
    let mut kinds: Vec<_> = engine.cache.items().into_iter().map(|item| CacheKind::word(item.kind)).collect();
    kinds.sort_unstable();
    kinds
}

#[test]
fn a_saved_opening_answers_every_card_with_the_bits_of_the_whole_table() {
    let rules: Rules = LARGE.parse().unwrap();
    let whole = Values::solve(&rules, &Work::default()).unwrap();
    let mut file = Vec::new();
    Table::solve(&rules).unwrap().write_to(&mut file).unwrap();
    assert!(rules.is_large() && file.len() < size_of_val(whole.all()) / 2);
    let table = Table::read_from(&file[..]).unwrap();
    // The latest cards come first, so that each has a solve of its own.
    let mut states: Vec<_> =
        rules.filled_sets().step_by(211).flat_map(|filled| rules.states(filled).step_by(5)).collect();
    states.sort_by_key(|state| std::cmp::Reverse(state.row.filled.len()));
    for state in states {
        let values = table.values(state, Extent::Turn, &Work::default()).unwrap();
        assert_eq!(
            (values.at(state), values.spare_roll_worth(state)),
            (whole.at(state), whole.spare_roll_worth(state))
        );
    }
}

#[test]
fn a_later_card_is_answered_from_the_cached_solve_of_an_earlier_one() {
    let storage = MemoryStorage::default();
    let worker = |bytes| Engine::new().with_storage(storage.clone()).with_max_memory(bytes);
    let advise = |card: &str| json!({ "rules": "maxi-yatzy", "card": card, "dice": "235666" });
    let earlier = "ones=3 twos=8 1p=12 2p=22 3p=24 3k=18 ss=15 ls=20 ch=26 spare-rolls=3";
    let alone = answer(&Engine::new(), &advise(LATE_MAXI));
    answer(&worker(2 << 30), &advise(earlier));
    assert_eq!(kinds(&worker(0)), ["endgame"]);
    // With no memory to solve in, an answer can only come from the cache.
    for is_one_shot in [false, true] {
        assert_eq!(answer(&Engine { is_one_shot, ..worker(0) }, &advise(LATE_MAXI)), alone);
    }
    // These do not follow from it: by their boxes, their subtotal and their spare rolls.
    for other in [
        LATE_MAXI.replace("ls=20", "vl=21"),
        LATE_MAXI.replace("twos=8", "twos=6"),
        LATE_MAXI.replace("s=3", "s=10").replace("ones=10", "ones=3"),
    ] {
        refusal(&worker(0), &advise(&other), "limit", None);
    }
    let (name, _) = &crate::Storage::list(&storage)[0];
    let refused = Table::read_from(crate::Storage::open(&storage, name).unwrap()).unwrap_err();
    assert!(refused.to_string().contains("only the end of one game"), "{refused}");
}

#[test]
fn an_early_card_has_the_opening_solved_and_it_serves_other_games() {
    let storage = MemoryStorage::default();
    let worker = |bytes| Engine::new().with_storage(storage.clone()).with_max_memory(bytes);
    let expect = |card: &str| json!({ "ask": "expect", "rules": LARGE, "card": card });
    answer(&worker(2 << 30), &expect("ch=20 spare-rolls=0"));
    assert_eq!(kinds(&worker(0)), ["opening"]);
    answer(&worker(0), &expect("1p=12 2p=22 3k=18 ss=15 ls=20 spare-rolls=4"));
    refusal(&worker(0), &expect(SIX_FILLED), "limit", None);
}

#[test]
fn what_does_not_fit_is_refused_at_once_and_fits_by_the_turn_that_it_names() {
    let engine = Engine::new().with_max_memory(6 << 20);
    let lower = [
        "1p=2", "2p=6", "3p=12", "3k=3", "4k=4", "5k=5", "ss=0", "ls=0", "fs=0", "fh=7", "vl=9", "tw=8", "ch=6", "y=0",
    ];
    let boxes = [&lower[..], &["ones=6", "twos=12", "threes=18", "fours=24", "fives=30"]].concat();
    for request in [
        json!({ "dice": "235666", "why": true }),
        json!({ "dice": "235666", "target": 300 }),
        json!({ "dice": "235666", "target": 300, "quick": true }),
        json!({ "ask": "stats" }),
        json!({ "ask": "tips" }),
    ] {
        let request = with(&request, json!({ "rules": "maxi-yatzy-finnish" }));
        let text = refusal(&engine, &request, "limit", None);
        let turn: usize = text.split("by turn ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        answer(&engine, &with(&request, json!({ "card": boxes[..turn - 1].join(" ") })));
    }
}

#[test]
fn a_whole_game_is_scored_without_a_solve() {
    let engine = Engine::new().with_storage(MemoryStorage::default());
    let rules: Rules = "maxi-yatzy".parse().unwrap();
    let mut record = "rules: maxi-yatzy\nplayer: Ann\nplayer: Bo".to_owned();
    let mut reply = json!(null);
    for id in rules.boxes().iter().flat_map(|id| [id, id]) {
        let input = format!("{} {} in 3 rolls", rules.box_definition(id).id, rules.scores(id)[1]);
        reply = answer(&engine, &json!({ "ask": "step", "record": record, "input": input, "text": true }));
        record = reply["record"].as_str().unwrap().to_owned();
    }
    assert_eq!(reply["winners"], json!(["Ann", "Bo"]));
    assert_eq!(kinds(&engine), [""; 0]);
}

#[test]
fn a_review_starts_at_the_first_turn_that_fits() {
    let rules: Rules = "maxi-yatzy-finnish".parse().unwrap();
    let turn = |id: &str| format!("123456 keep 6, 226666 keep 6666, 556666 score {id}\n");
    let record = "rules: maxi-yatzy-finnish\n".to_owned() + &rules.box_ids().map(turn).collect::<String>();
    let request = json!({ "ask": "review", "record": record, "text": true });
    let reply = answer(&Engine::new().with_max_memory(1 << 20), &request);
    assert!(reply["text"].to_string().contains("This review and its par start at turn"), "{reply}");
}

#[test]
fn the_rules_that_do_not_go_with_six_dice_are_refused_with_the_reason() {
    for (spec, reason) in [
        ("slots,dice=6", "[slots]"),
        ("official,dice=6", "a joker or a Yahtzee bonus"),
        ("plain,dice=7", "use 5 to 6"),
        ("maxi-yatzy,dice=5", "dice = 6"),
        ("plain,upper_bonus.threshold=106", "105 at most"),
        ("maxi-yatzy,rolls=10", "two billion states"),
    ] {
        let text = spec.parse::<Rules>().unwrap_err().to_string();
        assert!(text.contains(reason), "{text}");
    }
    assert!("maxi-yatzy,upper_bonus.threshold=126".parse::<Rules>().is_ok());
}

#[test]
fn hus_is_three_and_three_only_on_a_card_that_has_that_box() {
    let read = |rules: &str, text: &str| Card::parse(&rules.parse().unwrap(), text).unwrap().to_string();
    assert_eq!(read("yatzy", "Hus=27, Viisi samaa=50"), "full-house=27 yahtzee=50");
    assert_eq!(
        read("maxi-yatzy-finnish", "Hus=27, Kåk=28, Viisi samaa=30, Tårn=32, Tre par=24, Full stege=21"),
        "three-pairs=24 five-of-a-kind=30 full-straight=21 full-house=28 villa=27 tower=32"
    );
}

#[test]
fn every_keep_of_six_dice_says_how_many_are_rolled() {
    let reply = answer(&Engine::new(), &json!({ "view": "step", "record": "rules: maxi-yatzy\n123456" }));
    let keeps =
        items(&reply["turn"]["moves"]).filter_map(|it| Some((it["keep"].as_array()?.len(), &it["instruction"])));
    let endings = ["all six dice", "other five", "other four", "other three", "other two", "other die"];
    assert_eq!(keeps.filter(|(kept, text)| text.as_str().unwrap().ends_with(endings[*kept])).count(), 63);
}

#[test]
fn a_game_goes_on_while_the_advice_does_not_fit() {
    let engine = Engine::new().with_max_memory(8 << 20);
    let step = |request: Value| answer(&engine, &with(&request, json!({ "ask": "step", "text": true })));
    for (bot, is_told) in [("optimal", true), ("random", false)] {
        let start = step(json!({ "rules": "maxi-yatzy", "players": ["Ann"], "bots": [bot], "bot_seed": 1 }));
        let rolled = step(json!({ "record": start["record"], "input": "123456" }));
        assert!(rolled["text"].to_string().contains("Advice will show by turn"), "{rolled}");
        let scored = step(json!({ "record": rolled["record"], "input": "fs in 1 roll" }));
        assert_eq!(scored["text"].to_string().contains("plays for the points of this turn"), is_told, "{scored}");
    }
}

#[test]
fn an_early_move_is_replayed_and_graded_without_what_would_take_long() {
    let engine = engine(LARGE);
    let request = json!({ "ask": "review", "record": "12356 keep 1, 11256 keep 11, 11345 score chance", "text": true });
    assert!(answer(&engine, &with(&request, json!({ "move": 1 })))["options"].is_array());
    let record = Record::parse("rules: maxi-yatzy\n123456", |_| "maxi-yatzy".parse()).unwrap();
    let goal = GradedBy::Target(&Goal::target(500).unwrap(), None).goal(&record, &record.replay().unwrap()).unwrap();
    assert!(matches!(goal, CoachedGoal::Postponed(_)));
}
