//! The public library as a caller sees it, with or without the `cli` feature.

#![allow(clippy::unwrap_used, reason = "a test's helpers report by panicking")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::PathBuf;
use std::str::FromStr;

use yahtzee_solver::*;

const SMALL_SLOTS: &str = "slots,card=[sixes,full-house,yahtzee,chance],upper_bonus.threshold=18";

fn table(spec: &str) -> Table {
    Table::solve(&spec.parse().unwrap()).unwrap()
}

// What is released, with its signature. A line here is never changed or removed: it would be a caller's build that
// broke.
const _: () = {
    const fn shared<T: Send + Sync + Debug + 'static>() {}
    const fn cloned<T: Send + Sync + Debug + Clone + 'static>() {}
    const fn parsed<T: FromStr<Err = Error>>() {}
    const fn shown<T: Display>() {}
    const fn plain<T: Copy + Eq + Hash>() {}
    const fn failure<T: std::error::Error>() {}
    shared::<Table>();
    cloned::<(Advice, Card, Choice, Dice, Error, ErrorKind, Keep, Position, Rules)>();
    let _ = (parsed::<Dice>(), parsed::<Keep>(), parsed::<Rules>(), plain::<(Dice, Keep)>(), failure::<Error>());
    let _ = (shown::<Card>(), shown::<Choice>(), shown::<Dice>(), shown::<Keep>());

    type Made<T> = Result<T, Error>;
    let _: fn(&Advice) -> &Choice = Advice::best;
    let _: fn(&Advice) -> &[Choice] = Advice::choices;
    let _: fn(&Rules) -> Card = Card::new;
    let _: fn(&Rules, &str) -> Made<Card> = Card::parse;
    let _: fn(&Card, Dice, &str) -> Made<Card> = Card::score;
    let _: fn(&Card) -> Option<u32> = Card::total;
    let _: fn(&Card) -> bool = Card::is_finished;
    let _: fn(&Card) -> Vec<&str> = |card| card.open_boxes().collect();
    let _: fn(&Choice) -> Option<Keep> = Choice::keep;
    let _: fn(&Choice) -> Option<&str> = Choice::box_id;
    let _: fn(&Choice) -> Option<u32> = Choice::points;
    let _: fn(&Choice) -> Option<f64> = Choice::expected_final;
    let _: [fn(&Choice) -> f64; 2] = [Choice::expected_remaining, Choice::loss];
    let _: fn([u8; 5]) -> Made<Dice> = Dice::new;
    let _: fn(Dice) -> Vec<u8> = Dice::faces;
    let _: fn(Keep) -> Vec<u8> = |keep| keep.faces().collect();
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Card, Dice, u8) -> Made<Position> = Position::new;
    let _: fn(&Card, Dice, u8) -> Made<Position> = Position::after_extra_spin;
    let _: fn(&Card, Keep, u8, bool) -> Made<Position> = Position::three_wilds;
    let _: fn(&Card) -> Made<Position> = Position::lost_turn;
    let _: fn(&str) -> Made<Rules> = Rules::from_toml;
    let _: fn(&Rules) -> &str = Rules::name;
    let _: fn(&Rules) -> u8 = Rules::rolls;
    let _: fn(&Rules) -> Vec<&str> = |rules| rules.box_ids().collect();
    let _: fn(&Rules) -> Made<Table> = Table::solve;
    let _: fn(PathBuf) -> Made<Table> = Table::load;
    let _: fn(&Table, PathBuf) -> Made<()> = Table::save;
    let _: fn(&Table) -> &Rules = Table::rules;
    let _: fn(&Table, &Card) -> Made<f64> = Table::expect;
    let _: fn(&Table, &Position) -> Made<Advice> = Table::advise;

    use ErrorKind as Kind;
    let _ = [Kind::Dice, Kind::Card, Kind::Position, Kind::Rules, Kind::Table, Kind::Record, Kind::Usage];
    let _ = [Kind::Limit, Kind::Read, Kind::Write, Kind::Bot, Kind::Cancelled];
};

#[test]
fn rules_and_tables_still_open_by_path() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1");
    let rules = format!("{folder}/house.toml");
    let stored = Table::load(format!("{folder}/small.table")).unwrap();
    for rules in [rules.parse().unwrap(), Rules::from_toml(&format!("extends = {rules:?}")).unwrap()] {
        let card = Card::new(&rules);
        assert!((stored.expect(&card).unwrap() - Table::solve(&rules).unwrap().expect(&card).unwrap()).abs() < 1e-9);
    }
}

#[test]
fn a_stream_holds_the_bytes_of_a_file() {
    let table = table(SMALL_SLOTS);
    let file = tempfile::tempdir().unwrap();
    let mut bytes = Vec::new();
    table.write_to(&mut bytes).unwrap();
    table.save(file.path().join("t")).unwrap();
    assert_eq!(bytes, std::fs::read(file.path().join("t")).unwrap());
    let card = Card::new(table.rules());
    assert_eq!(Table::read_from(&bytes[..]).unwrap().expect(&card).unwrap(), table.expect(&card).unwrap());
    assert_eq!(Table::read_from(&bytes[..bytes.len() - 1]).unwrap_err().kind(), ErrorKind::Table);
    assert_eq!(table.write_to(&mut [0; 99][..]).unwrap_err().kind(), ErrorKind::Write);
}

#[test]
fn whole_games_of_slots_score_as_the_distribution_says() {
    let engine = Engine::new();
    let rules = SMALL_SLOTS.parse().unwrap();
    let play = |number| {
        let mut game = Game::new(&rules, 1).unwrap();
        while let Some(position) = game.deal(7, number) {
            game.play(engine.advise(&position, None).unwrap().best().as_move()).unwrap();
        }
        assert!(game.awaited() == Awaited::Nothing && game.cards()[0].is_finished());
        game.cards()[0].total().unwrap()
    };
    let totals = Vec::from_iter((0..400).map(play));
    let scores = engine.distribution(&Card::new(&rules)).unwrap();
    for score in [0.2, 0.5, 0.8].map(|share| scores.quantile(share)) {
        let reached = totals.iter().filter(|&&total| total >= score).count() as f64 / 400.0;
        // Three standard errors at most.
        assert!((reached - scores.at_least(score)).abs() < 0.075, "{reached} reach {score}");
    }
}

#[test]
fn a_keep_after_the_last_regular_roll_spends_a_bonus_roll() {
    let rules = "bonus-roll,card=[large-straight,yahtzee]".parse().unwrap();
    let table = Table::solve(&rules).unwrap();
    let mut game = Game::new(&rules, 1).unwrap();
    for roll in 1..=3 {
        game.roll("12346".parse().unwrap()).unwrap();
        let position = game.position().unwrap();
        let advice = table.advise(&position).unwrap();
        assert_eq!((position.rolls_left(), position.spare_rolls_left()), (3 - roll, 1));
        let keep = advice.choices().iter().find(|choice| choice.as_move().to_string() == "keep 1234").unwrap();
        assert_eq!(keep.spends_spare_roll(), roll == 3);
        assert!(advice.spare_roll_worth().unwrap() > 0.0);
        game.play(keep.as_move()).unwrap();
    }
    game.roll("12345".parse().unwrap()).unwrap();
    game.play(&game.position().unwrap().parse_move("ls").unwrap()).unwrap();
    assert_eq!(game.cards()[0].spare_rolls(), 0);
    assert_eq!(game.cards()[0].to_string(), "large-straight=40 spare-rolls=0");
}

#[test]
fn a_step_out_of_turn_or_from_another_game_changes_nothing() {
    let mut game = Game::new(&"official".parse().unwrap(), 2).unwrap();
    let first_move = |rules: &str| {
        let position = Position::new(&Card::new(&rules.parse().unwrap()), "12345".parse().unwrap(), 1).unwrap();
        position.moves().next().unwrap()
    };
    assert!(game.spin(Spin::Bonus).is_err() && game.play(&first_move("official")).is_err());
    game.roll("12345".parse().unwrap()).unwrap();
    assert!(game.roll("66666".parse().unwrap()).is_err() && game.play(&first_move("yatzy")).is_err());
    game.play(&game.position().unwrap().parse_move("keep 45").unwrap()).unwrap();
    assert!(game.roll("66665".parse().unwrap()).is_err());
    assert_eq!((game.awaited(), game.held().to_string().as_str(), game.seat()), (Awaited::Dice, "45", 0));
}

#[test]
fn the_win_against_a_finished_card_is_its_total_and_half_a_tie() {
    let engine = Engine::new();
    let rules = "plain,card=[large-straight,chance]".parse().unwrap();
    let position = Position::new(&Card::parse(&rules, "ls=0").unwrap(), "66661".parse().unwrap(), 2).unwrap();
    let chance = |goal: Goal| engine.advise(&position, Some(&goal)).unwrap().best().chance().unwrap();
    assert!((chance(Goal::target(28).unwrap()) - 3.0 / 6.0).abs() < 1e-12);
    assert!((chance(Goal::win([&Card::parse(&rules, "ls=0 ch=28").unwrap()]).unwrap()) - 2.5 / 6.0).abs() < 1e-12);
    let foreign = Goal::win([&Card::new(&"yacht".parse().unwrap())]).unwrap();
    assert_eq!(engine.advise(&position, Some(&foreign)).unwrap_err().kind(), ErrorKind::Position);
}
