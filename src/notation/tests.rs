//! Tests of records, typed cards, moves and players' names.

use proptest::prelude::*;

use super::*;
use crate::game::{Card, Player, Record, SeededDraws, Step};
use crate::probes::seeded;
use crate::rules::Rules;
use crate::text::Result;

fn rules(spec: &str) -> Rules {
    spec.parse().unwrap()
}

fn record(text: &str) -> Result<Record> {
    Record::parse(text, |source| match source {
        RuleSource::Unstated => Ok(rules("official")),
        RuleSource::Named(spec) => spec.parse(),
        RuleSource::Stored(text) => Rules::from_stored(text, None),
    })
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(cause), "'{cause}' is not in: {message}");
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Random play, stopped anywhere, under names that are as awkward as can be typed.
    #[test]
    fn records_and_cards_read_back_as_they_were_written(
        spec in prop::sample::select(vec!["official", "slots", "yatzy", "slots,name=a#b,rolls=1", "yacht,slots.tally={none=1,wild=9}",
            "maxi-yatzy", "maxi-yatzy-finnish", "kniffel", "generala", "bonus-roll", "generala,spare_rolls={start=9,save=true}"]),
        names in prop::collection::btree_set("[a-c=+<>&#:\"|, \x1b]{0,4}[x-z]|rules|fives", 1..4),
        seed in any::<u64>(),
        length in 0..300usize,
    ) {
        let rules = rules(spec);
        let players: Vec<_> = names.iter().map(|name| Player::new(name, None, Card::new(&rules))).collect();
        let Ok(mut played) = Record::new(players) else { return Ok(()) };
        let mut game = played.start();
        while played.steps().count() < length && !game.is_over() {
            let draws = SeededDraws::of(&game, seed, 0);
            let step = draws.next(&rules, game.turn()).unwrap_or_else(|_| {
                let actions: Vec<_> = game.position().unwrap().actions().collect();
                Step::Move(actions[draws.choice(game.turn(), actions.len())])
            });
            played.take(&mut game, step).unwrap();
            let card = game.card_with_icons(game.seat());
            let again = Card::parse(&rules, &card.to_string()).unwrap();
            prop_assert_eq!((again.state(), again.total()), (card.state(), card.total()));
        }
        let again = record(&played.to_string()).unwrap();
        prop_assert_eq!(&again.lines, &played.lines);
        prop_assert_eq!(again.to_string(), played.to_string());
    }
}

#[test]
fn dice_in_a_record_take_any_spelling_but_no_guess() {
    let clean = record("12456 keep 5, 12455 keep 55, 25555 score fives").unwrap().lines;
    for line in [
        "1,2,4,5,6 KEEP 5, 1,2,4,5,5 Keep 5,5, 2,5,5,5,5 Score 5s # a comment",
        "1 2 4 5 6 keep 5 1 2 4 5 5 hold 5 5 2 5 5 5 5 score Fünfer",
        "[1, 2, 4, 5, 6] keep [5]; [1, 2, 4, 5, 5] keep [5, 5]; [2, 5, 5, 5, 5] score fives",
        "Turn 1: 12456 keep 5, 12455 keep 55, 25555 score fives 20",
        "12456\tkeep 5\t12455\tkeep 55\t25555\tscore fives\t\t",
        "⚀⚁⚃⚄⚅ keep ⚄, ⚀⚁⚃⚄⚄ keep ⚄⚄, ⚁⚄⚄⚄⚄ score fives",
    ] {
        assert_eq!(record(line).unwrap().lines, clean, "{line}");
    }
    assert_refused(record("12455 keep 55, 2555 score fives"), "'2555' has 4 faces");
    assert_refused(record("1 2 4 5 5 keep 5 5, 2 5 5 5 score fives"), "4 faces");
}

#[test]
fn illegal_lines_are_refused_with_their_line_and_reason() {
    let records = [
        ("12345 keep 66, 12366 score chance", "line 1: cannot keep 66"),
        ("12345 keep 12, 34566 score chance", "do not include the kept 12"),
        ("12345 score ls\n\n23456 score ls", "line 3: Large Straight is already filled"),
        ("66666 score y\n66666 score chance", "must go in Sixes"),
        ("12345 keep 1, 12345 keep 1, 12345 keep 1, 12345 score ls", "no roll is left"),
        ("12345 keep 1\n12345 score ls", "line 2: the turn before this one has no end"),
        ("spin bonus, 12345 score ls", "no reels"),
        ("rules: slots\nspin yahtzee, 12345 score ls", "the turn is over"),
        ("player: Ann\nplayer: Ben\nBen: ones=3", "turn 1 of Ann"),
        ("ones=6", "cannot hold 6"),
        ("ls=40 +100", "no dice can make"),
        ("Turn 1: 12345 score ls\nTurn 2: 12345 score ls", "line 2: Large Straight is already filled"),
        ("1: ones=3\n2: twos=4\n1: threes=3", "line 3: this is turn 3"),
        ("Ann: ones=3\nBen: ones=3\nAnn: twos=4\nBne: twos=4", "line 4"),
        ("12345 score ls 30", "make 40 in Large Straight"),
        ("12345 ls", "'keep' or 'score'"),
        ("My Friday game", "begin a comment with #"),
        ("sixes 30 100", "+100"),
        ("11666 keep 666, 11666 keep 666, score ls=40\nones=9", "line 1: no dice can make"),
        ("11666 keep 666, score ls=40\nones=9", "line 2"),
        ("\n# nothing yet", "empty"),
        ("player: Ann\nplayer: Ben\nBen: ones=3", "write 'Ben: out of turn, ...' or 'Ann: skips'"),
        (
            "Ann: ones=3\nBen: ones=3\nBen: leaves\nBen: out of turn, twos=4",
            "line 4, Ben: that player is not in the game",
        ),
        ("Ann: ones=3\nAnn: joins", "in the game already"),
        ("player: Ann\nBne: leaves", "the players are Ann"),
        ("Ann: joins", "every player joins late"),
        ("player: Ann\nAnn: plays greedy", "only a bot"),
        ("bot: Hal\nHal: plays gredy", "did you mean 'greedy'"),
        ("ls=40 +100 as written", "cannot stand as written"),
        ("ones=6 as written", "cannot hold 6"),
        ("format: 4", "format '4'"),
        ("goal: 5001", "limit of 5000"),
        ("fh=25\nsets yahtzee-bonus=100", "needs a score in the Yahtzee box"),
    ];
    records.into_iter().for_each(|(text, cause)| assert_refused(record(text), cause));
}

#[test]
fn a_name_is_known_however_its_accents_are_typed() {
    let game = |name: &str| record(&format!("player: Zoë\nplayer: Ben\n{name}: ones=3")).unwrap().to_string();
    assert_eq!([game("Zoe\u{308}"), game("ZOE")], [game("Zoë"), game("Zoë")]);
    assert_refused(record("player: Zoë\nplayer: Zoé\nZoe: ones=3"), "the players are");
}

#[test]
fn a_score_that_only_five_alike_can_make_earns_its_bonus() {
    let total = |text: &str| record(text).unwrap().replay().unwrap().card().total().unwrap();
    assert_eq!(total("y=50\nfives 25"), 175);
    assert_eq!(total("card: y=50 fives=25 ls=40 yahtzee-bonus=✓✓\n12345 keep all, 12345 score chance"), 330);
    assert_eq!(total("y=50\nfives 20\nls 40"), 110);
    assert_eq!(total("y=50\nfives 20\nls 40 +100"), 210);
    assert_eq!(total("rules: slots\ny=50\nones 2 +100 +35\nfives 25 +200"), 412);
}

#[test]
fn comments_stay_where_they_were_written() {
    let text = "# Friday\n\nformat: 3\ndate: today\nrules: official # as ever\n# who\nplayer: \"A#\" # the host\nplayer: Bo\n\n\
        # round 1\n\"A#\": score ones=3 # poor\nBo: score ones=2\n\n# round 2\n\"A#\": 12345 # tea\n# to go on\n";
    let mut read = record(text).unwrap();
    assert_eq!(read.to_string(), text);
    (1..3).rev().for_each(|index| read.remove_line(index));
    assert!(read.to_string().ends_with("ones=3 # poor\n# round 2\n# tea\n# to go on\n"), "{read}");
}

#[test]
fn a_typed_record_needs_no_headers_for_those_who_come_and_go() {
    let text =
        "Ann: ones=3\nCy: Joins\nSkips: ones=1\nCy: skips\nCy: Out of turn 12345 score ls\nAnn: leaves\nSkips: twos=2";
    let read = record(text).unwrap();
    let names: Vec<_> = read.players.iter().map(|player| player.name.as_str()).collect();
    assert_eq!((names, read.starters), (vec!["Ann", "Skips", "Cy"], 2));
    assert_eq!(record(&read.to_string()).unwrap().lines, read.lines);
}

#[test]
fn the_words_of_format_3_are_still_names_in_an_earlier_record() {
    let read = record("Goal: 12345 score ls\nQuick: fh=25\n~ Sets: ones=3\nGoal: 12345").unwrap();
    assert_eq!(read.players.iter().map(|player| &player.name).collect::<Vec<_>>(), ["Goal", "Quick", "~ Sets"]);
    assert_eq!(record(&read.to_string()).unwrap().lines, read.lines);
}

#[test]
fn a_typed_card_needs_no_signs() {
    let read = |spec, text| Card::parse(&rules(spec), text).map(|card| card.to_string());
    for (typed, meant) in [
        ("aces 3, twos 6", "ones=3 twos=6"),
        ("fh ls", "full-house=25 large-straight=40"),
        ("fh 3 of a kind 22 y x", "three-of-a-kind=22 full-house=25 yahtzee=0"),
        ("full house 0 small straight", "full-house=0 small-straight=30"),
        ("y fives 25 yahtzee bonus 100", "fives=25 yahtzee=50 yahtzee-bonus=100"),
        ("Große Straße 40; kåk=25", "full-house=25 large-straight=40"),
    ] {
        assert_eq!(read("official", typed).unwrap(), meant, "{typed}");
    }
    assert_refused(read("official", "fh chance"), "gives no score for Chance");
    assert_refused(read("yatzy", "fh"), "gives no score for Full House");
    assert_eq!(read("official,boxes.chance.name=Kniffel", "Kniffel 20").unwrap(), "chance=20");
}

#[test]
fn the_numbers_of_turns_are_no_players() {
    let cards = |text: &str| {
        let record = record(text).expect(text);
        let cards = record.replay().unwrap().cards().iter().map(Card::to_string).collect::<Vec<_>>();
        (record.players.iter().map(|player| player.name.clone()).collect::<Vec<_>>().join(" "), cards)
    };
    for turn in ["12555 score Fives: 15", "12456 keep 5, score Fives: 15", "1. 12555 Score Fives: 15"] {
        assert_eq!(cards(turn).1, ["fives=15"]);
    }
    let turns = ["12456 keep 5, 12555 score fives", "Full House: 25", "ls 40"];
    let plain = cards(&turns.join("\n"));
    assert_eq!(plain.1, ["fives=15 full-house=25 large-straight=40"]);
    for labels in [
        ["1.", "2.", "3."],
        ["1)", "2)", "3)"],
        ["T1:", "T2:", "T3:"],
        ["1st:", "2nd:", "3rd:"],
        ["Turn 1:", "Turn 2:", "Turn 3:"],
    ] {
        let lines: Vec<_> = labels.iter().zip(turns).map(|(label, turn)| format!("{label} {turn}")).collect();
        assert_eq!(cards(&lines.join("\n")), plain);
    }
    assert_eq!(cards("1. Ann: fh 25\n1. Ben: ls 40\n2. Ann: y 0\n2. Ben: Fives: 15").0, "Ann Ben");
    assert_refused(record("1. fh 25\n2. ls 40\n4. y 0"), "this is turn 3");
    // Whoever a record names, or has take turns, is a player.
    assert_eq!(cards("T1: fh 25\nT2: ls 40").0, "T1 T2");
    assert_eq!(cards("T1: fh 25\nT2: ls 40\nT1: y 0").0, "T1 T2");
    assert_eq!(cards("player: Chance\nChance: fh 25").0, "Chance");
}

#[test]
fn only_a_lone_name_that_is_nearly_another_gets_a_note() {
    let cards = [("Anna", 13), ("Anna", 13), ("Ana", 13), ("Ben", 13), ("P1", 13), ("P1", 13), ("P2", 13)];
    assert_eq!(near_misses(cards), ["'Ana' appears once, and counts as a player; if it is 'Anna', correct it"]);
    assert!(near_misses([("Tim", 13), ("Tom", 13)]).is_empty());
}

#[test]
fn a_near_miss_is_judged_by_letters_in_any_script() {
    let notes = |regular, lone| near_misses([(regular, 13), (regular, 13), (lone, 13)]).len();
    assert_eq!([notes("Анна", "Ана"), notes("Анна", "Нина"), notes("李明", "李华")], [1, 0, 0]);
}

#[test]
fn to_roll_all_is_not_to_keep_all() {
    let position =
        crate::Position::new(&crate::Card::new(&"slots".parse().unwrap()), "12346".parse().unwrap(), 1).unwrap();
    for typed in ["all", "Keep ALL", "hold them all"] {
        assert_eq!(position.parse_move(typed).unwrap().to_string(), "keep 12346");
    }
    for typed in ["reroll all", "Throw them all", "re-roll all"] {
        assert_eq!(position.parse_move(typed).unwrap().to_string(), "keep none");
    }
    assert!(position.parse_move("Roll them all").unwrap_err().to_string().contains("keep none"));
}
