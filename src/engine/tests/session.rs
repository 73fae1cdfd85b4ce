//! A session of several players, through the lines that are typed in it.

use std::sync::LazyLock;

use proptest::sample::Index;

use super::*;
use crate::engine::request::{GameRequest, Request, RulesRequest};
use crate::engine::session::Session;
use crate::game::{Awaited, Card, Record};
use crate::text::Result;
use crate::wording::Document;

pub(super) const SMALL: &str = "official,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";
pub(super) const SMALL_SLOTS: &str = "slots,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";
const LIVELY_SLOTS: &str = "slots.tally={none=4,wild=1,yahtzee=1,bonus=1,lose-turn=1,extra-spin=1}";

pub(super) static ENGINES: LazyLock<[Engine; 10]> = LazyLock::new(|| {
    let slots = [SMALL_SLOTS, super::SMALL_SLOTS].map(|rules| format!("{rules},{LIVELY_SLOTS}"));
    let kniffel = "kniffel,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";
    let six_dice = "plain,dice=6,card=[threes,sixes,full-house,yahtzee,villa],upper_bonus.threshold=36";
    let saving = format!("{six_dice},spare_rolls.save=true");
    let first_roll = format!("{SMALL},boxes.full-house.first_roll_plus=5,boxes.chance.first_roll_plus=1");
    [SMALL, super::SMALL, &slots[0], &slots[1], kniffel, &first_roll, SMALL_BONUS_ROLL, SMALL_SAVING, six_dice, &saving]
        .map(engine)
});

pub(super) struct TestGame<'a> {
    pub engine: &'a Engine,
    pub session: Session<'a>,
}

impl<'a> TestGame<'a> {
    /// Takes the keys of a new game, or the text of a record.
    pub fn new(engine: &'a Engine, request: Value) -> Self {
        if let Some(text) = request.as_str() {
            let record = RulesRequest::default().read_record(engine, text, None);
            return Self::of(engine, record.unwrap_or_else(|error| panic!("{error}\n{text}")));
        }
        let mut game = GameRequest { bot_seed: Some(1), ..GameRequest::default() };
        for (key, value) in request.as_object().unwrap().iter().filter(|(_, value)| !value.is_null()) {
            game.set(key, value).unwrap().unwrap();
        }
        Self::of(engine, game.check(engine, None).unwrap())
    }

    fn of(engine: &'a Engine, record: Record) -> Self {
        let mut session = Session::new(engine, record, false, Some(1)).unwrap();
        session.play_on(&mut Document::default()).unwrap();
        Self { engine, session }
    }

    pub fn resumed(&self) -> Self {
        Self::new(self.engine, self.text().into())
    }

    /// Gives what is said in reply.
    pub fn enter(&mut self, line: &str) -> Result<String> {
        let session = &mut self.session;
        let mut said = Document::default();
        session.enter(line, session.read(line)?, &mut said)?;
        session.play_on(&mut said)?;
        let parts = serde_json::to_value(said).unwrap();
        Ok(parts.as_array().unwrap().iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join(" "))
    }

    /// Takes lines that are parted by `/`, and gives what is said to the last.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> String {
        let said = lines.split('/').map(|line| self.enter(line).unwrap_or_else(|error| panic!("'{line}': {error}")));
        said.collect::<Vec<_>>().pop().unwrap()
    }

    pub fn text(&self) -> String {
        self.session.scorekeeper.record().to_string()
    }

    pub fn game_text(&self) -> String {
        self.session.scorekeeper.record().game_text()
    }

    pub fn turns(&self) -> String {
        self.game_text().split_once("\n\n").unwrap().1.trim_end().replace('\n', " / ")
    }

    pub fn cards(&self) -> Vec<Card> {
        self.session.scorekeeper.game().cards().to_vec()
    }

    pub fn due(&self) -> &str {
        self.session.scorekeeper.name(self.session.scorekeeper.game().seat())
    }

    /// All that a player can see of the game.
    pub fn view(&self) -> String {
        let game = self.session.scorekeeper.game();
        let cards: Vec<_> = game.cards().iter().map(|card| (card.to_string(), card.total())).collect();
        format!(
            "{cards:?} {:?} {} {:?}\n{}",
            game.present_seats().collect::<Vec<_>>(),
            game.seat(),
            game.turn(),
            self.text()
        )
    }

    /// A line of some kind that may well be legal here. Five alike come up often, since they bring the jokers.
    pub fn random_line(&self, kind: u8, [a, b, c]: [Index; 3]) -> String {
        let scorekeeper = &self.session.scorekeeper;
        let game = self.session.scorekeeper.game();
        let rules = game.rules();
        let seat = a.index(game.cards().len());
        let name = scorekeeper.name(seat);
        let ids = rules.boxes().iter().collect::<Vec<_>>();
        let filled: Vec<_> = ids.iter().filter(|&&id| !game.cards()[seat].open().has(id)).collect();
        let wrong = &rules.box_definition(if filled.is_empty() { ids[0] } else { **c.get(&filled) }).id;
        let id = *b.get(&ids);
        let bonus = ["", "", "", " +100", " +35"][a.index(997) % 5];
        let any = &rules.box_definition(id).id;
        let points = rules.scores(id)[c.index(991) % rules.scores(id).len()];
        let hands: Vec<_> = rules.dice().hands().filter(|dice| dice.holds(game.held())).collect();
        let alike = hands.iter().filter(|dice| dice.five_alike().is_some()).nth(c.index(3));
        let rolls = ["", " rolls=1", " rolls=3", " rolls=4"][if rules.counts_rolls() { a.index(983) % 4 } else { 0 }];
        match (kind, game.position()) {
            (0..=11, Some(position)) => b.get(&position.moves().collect::<Vec<_>>()).to_string(),
            (0..=4, _) if game.awaited() == Awaited::Spin => (*b.get(&["y", "b", "l", "e", "w", ""])).to_owned(),
            (0..=9, _) => alike.unwrap_or(b.get(&hands)).to_string(),
            (10..=11, _) => format!("{any} {points}{bonus}{rolls}"),
            (12, _) => format!("{name}: {any} {points}{rolls}"),
            (13..=14, _) => format!("fix {name} {any} {points}{bonus}"),
            (15..=16, _) => format!("fix {name} {wrong} to {any}"),
            (17, _) => format!("fix {name} {wrong} to {any} {points}"),
            (18, _) => format!("fix {name} {wrong} open"),
            (19, _) => (*b.get(&["skip", "join Di", "join bot random", "+66666"])).to_owned(),
            (20, _) => b.get(&["leave @", "join @", "@:", "rename @ Skip"]).replace('@', name),
            (21, _) => format!("fix {name} {wrong} to {}", scorekeeper.name(b.index(game.cards().len()))),
            (22, _) if rules.has_spare_rolls() => format!("fix {name} spare-rolls {}", b.index(3)),
            (22, _) => format!("fix {name} {}", b.get(&["yb 0", "yb 1", "yb 2", "ub 0", "ub 35"])),
            (23, _) => {
                b.get(&["@", "@ #", "roll 1", "roll 3"]).replace('@', &c.get(&hands).to_string()).replace('#', any)
                    + rolls
            }
            (24, _) => b
                .get(&["goal 90", "goal none", "final-dice yes", "# as written"])
                .replace('#', &format!("{any} {points}")),
            _ => (*b.get(&["undo", "undo", "undo 3", "undo turn", "undo 2 turns", "redo", "redo"])).to_owned(),
        }
    }
}

pub(super) fn pair(engine: &Engine) -> TestGame<'_> {
    TestGame::new(engine, json!({ "players": ["Ada", "Bo"] }))
}

#[test]
fn a_correction_keeps_later_turns_and_the_dice_that_still_fit() {
    let engine = engine(SMALL);
    let mut play = pair(&engine);
    play.play("22266/chance/sixes 12/12666/sixes/fh/22245");
    assert!(play.play("fix Bo's sixes 24").contains("Sixes is 24, not 12; the upper bonus is 35, not 0. Total 84."));
    assert!(play.play("fix chance to fh").contains("Full House is now 25; Chance is open again"));
    let turns = "Ada: 22266 score full-house / Bo: score sixes=24 / Ada: 12666 score sixes / Bo: score full-house=25";
    assert_eq!(play.turns(), format!("{turns} / Ada: 22245"));
    // Where the other box is filled, the two trade.
    play.play("Ada: fix fh to sixes");
    assert_eq!(play.cards()[0].to_string(), "sixes=12 full-house=0");
    assert!(play.play("undo 2").contains("the correction of Chance (Ada) and the correction of Full House (Ada)"));
    assert_eq!(play.cards()[0].to_string(), "sixes=18 chance=18");
}

#[test]
fn a_correction_that_makes_later_dice_illegal_keeps_their_scores() {
    let engine = engine(SMALL);
    let mut play = TestGame::new(&engine, json!({}));
    let said = play.play("y/sixes 18/66666/fh/fix y to chance 20");
    assert!(
        said.contains("Yahtzee bonus is 0, not 100") && said.contains("dice of Full House no longer fit"),
        "{said}"
    );
    assert_eq!(play.turns(), "score chance=20 / score sixes=18 / score full-house=25");

    // The joker rule now sends those dice to Sixes, and no others make 30.
    let mut play = TestGame::new(&engine, json!({}));
    play.play("twos 4/66666/chance/fix twos to y");
    assert_eq!(play.turns(), "score yahtzee=50 / score chance=30 yahtzee-bonus=100 as written");
    assert_eq!(play.resumed().cards()[0].total(), Some(180));
}

#[test]
fn a_yahtzee_that_is_put_back_says_which_bonuses_it_cannot_know() {
    let engine = engine(SMALL);
    for (later, total, asks) in [("66666/fh", 193, false), ("fh +100", 93, true)] {
        let mut play = TestGame::new(&engine, json!({}));
        let said = play.play(&format!("sixes 18/y/{later}/fix y 0/fix y 50"));
        assert_eq!((play.cards()[0].total(), said.contains("add its bonus")), (Some(total), asks), "{said}");
    }
}

#[test]
fn the_turn_goes_round_as_people_come_and_go() {
    let engine = engine(SMALL);
    let mut play = TestGame::new(&engine, json!({ "players": ["Ada", "Bo", "Cy"] }));
    for (lines, due) in [
        // One who plays early is passed over, and one who catches up is not.
        ("12345/Bo: fh/chance", "Cy"),
        ("skip", "Ada"),
        ("Cy: fh/join Di/fh/y", "Cy"),
        ("Di:", "Di"),
        ("11111/y", "Cy"),
        ("leave", "Di"),
        ("rename Di to Dee/fh/join Cy/y/twos 2", "Cy"),
        ("fix Ada fh open/leave Bo/y/twos 2", "Ada"),
    ] {
        play.play(lines);
        assert_eq!([play.due(), play.resumed().due()], [due; 2], "{lines}");
    }
    let start = "Bo: out of turn, score full-house=25 / Ada: 12345 score chance / Cy: skips / Cy: out of turn";
    assert!(play.turns().starts_with(start), "{}", play.turns());
    let mut resumed = play.resumed();
    resumed.play("undo 99");
    assert_eq!((resumed.cards().len(), resumed.turns().as_str()), (3, ""));
}

#[test]
fn one_who_leaves_does_not_win_and_misses_the_rematch() {
    let engine = engine("plain,card=[sixes,chance]");
    let mut play = TestGame::new(&engine, json!({ "players": ["Ada", "Bo", "Cy"] }));
    play.play("sixes 30/sixes 0/sixes 0/leave Ada/chance 9/chance 8");
    assert_eq!(play.session.scorekeeper.leaders(), (9, vec!["Bo"]));
    let review = answer(&engine, &json!({ "ask": "review", "record": play.text() }));
    assert_eq!([&review["games"][0]["finished"], &review["games"][1]["finished"]], [false, true]);
    play.play("again");
    assert!(play.text().ends_with("player: Bo\nplayer: Cy\n\n") && play.cards().iter().all(Card::is_new));
}

#[test]
fn short_forms_mean_what_the_long_ones_do() {
    for (rules, short, long) in [
        (SMALL, "12566/+136/+16/+22266/22 +226", "12566//136//16//22266/22/226"),
        (SMALL, "fh/y/18 sixes/4 in twos/x twos", "fh 25/y 50/sixes 18/twos 4/twos x"),
        (SMALL, "12666/18 sixes/22266/Bo: fh +12345", "12666/sixes/22266/fh/12345"),
        (SMALL, "12266/keep the twos/Bo scratch y/Bo leaves", "12266/22/Bo: y 0/leave Bo"),
        (SMALL, "cross out twos/12566/reroll 1 5/34/cross the yahtzee off", "twos 0/12566/266/34/y"),
        (SMALL, "22345 twos/Ada: 12345 score chance", "roll 3/22345/twos/Ada:/roll 3/12345/chance"),
        (SMALL_SLOTS, "l twos/b sixes 12/e fh", "l/twos/b/sixes 12/e/fh 25"),
        (SMALL_SLOTS, "y/fh/b 12566/66 +e 136/666 +12", "yahtzee/fh 25/b/12566/66/e/136/666//12"),
    ] {
        let engine = engine(rules);
        let [short, long] = [short, long].map(|lines| {
            let mut play = pair(&engine);
            play.play(lines);
            play.game_text()
        });
        assert_eq!(short, long);
    }
}

#[test]
fn a_line_that_is_a_step_stays_one_whatever_the_names() {
    let engine = engine(&format!("{SMALL},boxes.twos.aliases=[\"skip\"]"));
    let mut play = TestGame::new(&engine, json!({ "players": ["Ada", "Chance"] }));
    play.play("Chance: 22/22245/skip/Chance: chance 9/fix Chance chance 10");
    assert_eq!(play.cards().iter().map(Card::to_string).collect::<Vec<_>>(), ["chance=22", "twos=6 chance=10"]);
}

#[test]
fn slots_says_what_each_spin_did() {
    let engine = engine(SMALL_SLOTS);
    for (lines, said) in [
        ("b", "Bonus, which wins the upper bonus of 35"),
        ("b 12345/1/b", "the upper bonus is won already"),
        ("e", "adds a spin and a drop"),
        ("e 12345/1/w/e", "three Wilds as Extra Spin, which does nothing"),
        ("l", "puts a zero in any open box"),
        ("y", "fills that box and ends the turn"),
        ("y/y", "pays a bonus of 100, and leaves one last drop"),
        ("y 0/y", "pays nothing, as that box holds 0."),
    ] {
        let found = TestGame::new(&engine, json!({})).play(lines);
        assert!(found.contains(said), "{lines}: {found}");
    }
}

#[test]
fn each_kind_of_bot_plays_as_it_does_in_a_simulation() {
    for kind in ["optimal", "greedy", "random", "guide", "win", "target:90"] {
        // A preset's guide needs no search.
        let engine = engine(if kind == "guide" { "yacht" } else { SMALL });
        for seed in 0..4 {
            let play =
                TestGame::new(&engine, json!({ "players": ["A", "bot"], "bots": [format!("A={kind}")], "seed": seed }));
            let mut simulated = Vec::new();
            let request = crate::engine::questions::simulate::SimulateRequest {
                rules: RulesRequest::default(),
                card: Default::default(),
                games: 1,
                seed,
                players: vec![kind.to_owned(), "optimal".to_owned()],
            };
            let mut recorder = |_, record: &Record| {
                simulated.clone_from(&record.lines);
                Ok(())
            };
            request.answer(&engine, &|_| unreachable!(), Some(&mut recorder)).unwrap();
            assert_eq!(play.session.scorekeeper.record().lines, simulated, "{kind}");
            assert_eq!(play.resumed().text(), play.text());
        }
    }
}

#[test]
fn the_guide_takes_no_seat_where_there_are_reels() {
    let engine = engine(SMALL_SLOTS);
    let new_game = json!({ "ask": "step", "seed": 1 });
    for more in [json!({ "bots": ["guide"] }), json!({ "input": "join bot guide" })] {
        let reply = ask(&engine, &with(&new_game, more));
        assert!(reply["error"].as_str().unwrap().contains("there is no guide"), "{reply}");
    }
}

#[test]
fn what_cannot_be_done_is_told_what_would_work() {
    let engine = engine(SMALL);
    for (lines, line, advice) in [
        ("sixes 12/sixes 6", "sixes 18", "To correct the box, type: fix Ada sixes 18"),
        ("sixes 12/sixes 6", "fix sixes 18", "say whose is wrong, as in fix Ada sixes 18"),
        ("sixes 12", "fix sixes 13", "it holds 0, 6, 12"),
        ("chance 23", "fix chance to sixes", "give the score too"),
        ("sixes 12", "fix Bo sixes 18", "Bo has not filled Sixes"),
        ("sixes 12", "fix", "fix fives 15"),
        ("sixes 12", "sixes", "Sixes needs its score"),
        ("sixes 12", "4 twos", "type twos 8, or twos 4 if"),
        ("sixes 12", "3 sixes", "type sixes 18"),
        ("sixes 12", "oops", "did you mean 'undo'"),
        ("sixes 12", "fix Ada sixes to Ada", "is Ada's already"),
        ("sixes 12", "fix sixes to Adda", "did you mean 'Ada'"),
        ("sixes 12", "ful house", "did you mean 'full-house'"),
        ("rename Bo Lily", "Lilly: ch 22", "did you mean 'Lily'"),
        ("rename Bo Lily", "fix Lilly sixes 18", "did you mean 'Lily'"),
        ("sixes 12", "sixs: 12", "did you mean 'sixes'"),
        ("sixes 12", "goal 5001", "limit of 5000"),
        ("sixes 12", "join bot Ada=greedy", "two players are named"),
        ("12566", "cross out sixes", "these dice make 12 in Sixes"),
        ("12566", "reroll 44", "cannot roll 44 again"),
        ("12566", "roll 16", "type reroll 16"),
        ("12566/66/123", "12345", "lacks the kept 66"),
        ("y/fh", "yahtzee 100", "For another Yahtzee, type its dice"),
        ("y/fh", "chance 10 +100", "takes five alike, and"),
        ("sixes 12", "fix sixes 30 +100", "from an earlier turn"),
        ("12566", &"+".repeat(60_000), "is not a move"),
        ("12566", &"fix x to ".repeat(7_000), "is not a box"),
        ("sixes 12", "Adda: fh", "did you mean 'Ada'"),
        ("sixes 12", "rename Bo ada", "two players are named"),
        ("sixes 12", "join bot gredy", "did you mean 'greedy'"),
        ("sixes 12", "skip Ada", "it is Bo's turn"),
        ("sixes 12", "again", "not over"),
        ("sixes 12", "standing", "did you mean 'standings'"),
        ("leave", "leave", "the last player cannot leave"),
        ("12566", "Bo: 12345", "Ada's turn is under way"),
        ("12566", "66 +12", "type the 3 that you rolled"),
    ] {
        let mut play = pair(&engine);
        play.play(lines);
        let error = play.enter(line).unwrap_err().to_string();
        assert!(error.contains(advice), "'{line}': {error}");
    }
}
