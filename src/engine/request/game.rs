//! The keys that start or resume a game, for `play` and `step`. [`GameRequest::check`] returns the `Record` that a
//! `Session` is opened on.

use super::{CardSource, Request, RulesRequest, request};
use crate::engine::Engine;
use crate::game::{Card, CoachMode, Player, Record, check_player_count};
use crate::notation::{UnseatedPlayer, read_players};
use crate::text::{Date, Error, Key, Result, count, refuse};

request! {
    /// A game to begin, or the settings of one that is resumed.
    #[command()]
    struct GameRequest {
        /// The players in order of play; bot or bot:NAME is the optimal bot [default: you alone]
        #[arg(value_name = "PLAYER")]
        players: Vec<String>,
        /// Add a bot: optimal, greedy, random, guide, win or target:N; NAME=KIND names it, or takes that player's seat
        #[arg(long = "bot", value_name = "KIND")]
        bots: Vec<String>,
        /// With a seed, the engine rolls for everyone. `play` has its own flag for it, whose value is optional.
        #[arg(skip)]
        seed: Option<u64>,
        /// The seed that bots roll from, in a game that has no other.
        #[arg(skip)]
        bot_seed: Option<u64>,
        /// advise before each move, warn after a move that loses, or keep quiet [default: advise]
        #[arg(long, value_name = "advise|warn|quiet")]
        coach: Option<CoachMode>,
        /// With --coach warn: the points that a move may lose without a warning [default: 1]
        #[arg(long, value_name = "POINTS")]
        threshold: Option<f64>,
        /// Let the coach work out chances of winning at once, as 'advise --quick' does
        #[arg(long)]
        quick: bool,
        /// Start from a part-filled card; once for each player, in order
        #[arg(long = "card", short, value_name = "CARD")]
        #[ts(as = "Vec<String>")]
        cards: Vec<CardSource>,
        /// The date for a game that has none. The engine has no clock.
        #[arg(skip)]
        date: Option<String>,
        #[request(flatten)]
        rules: RulesRequest,
    }
}

impl GameRequest {
    pub(crate) fn date(&self) -> Result<Option<Date>> {
        self.date.as_deref().map(str::parse).transpose().map_err(|error: Error| error.at(Key("date")))
    }

    /// As [`Self::check`], with the text of the record.
    pub(crate) fn check_text(&self, engine: &Engine, resumed: Option<&str>) -> Result<Record> {
        let resumed = resumed.map(|text| self.rules.read_record(engine, text, None)).transpose()?;
        self.check(engine, resumed)
    }

    /// The record to go on from: `resumed`, or else that of a new game.
    pub(crate) fn check(&self, engine: &Engine, resumed: Option<Record>) -> Result<Record> {
        let mut record = match resumed {
            Some(record) => {
                self.check_resumed(engine, &record)?;
                record
            }
            None => self.new_record(engine)?,
        };
        if self.threshold.is_some_and(|points| !points.is_finite() || points < 0.0) {
            refuse!(Usage at Key("threshold"); Key("threshold"), " is a number of points from 0 up");
        }
        record.coach = self.coach.or(self.threshold.and(Some(CoachMode::Warn))).or(record.coach);
        record.threshold = self.threshold.or(record.threshold);
        record.date = record.date.or(self.date()?.map(|date| date.to_string()));
        record.seed_bots(self.bot_seed)?;
        Ok(record)
    }

    fn check_resumed(&self, engine: &Engine, record: &Record) -> Result<()> {
        let new_game_keys = [Key("players"), Key("bots"), Key("cards"), Key("seed")];
        let given = self.given_keys();
        if let Some(key) = new_game_keys.into_iter().find(|key| given.contains(key)) {
            refuse!(Usage at key; key, " is for a new game, and a record has its own; leave it out");
        }
        let stated = self.rules.check(engine)?;
        if self.rules.is_stated() && !record.rules().plays_like(&stated) {
            let own = record.rules().name();
            let stated = stated.name();
            refuse!(Usage at Key("rules"); "this game is under the rules '{own}', not '{stated}'; leave out ", Key("rules"));
        }
        Ok(())
    }

    fn new_record(&self, engine: &Engine) -> Result<Record> {
        let mut names: Vec<&str> = self.players.iter().map(|name| name.trim()).collect();
        if names.is_empty() {
            names.push(Player::ALONE);
        }
        let bots: Vec<&str> = self.bots.iter().map(String::as_str).collect();
        check_player_count(names.len().max(bots.len())).map_err(|error| error.at(Key("players")))?;
        let names = read_players(&names, &bots).map_err(|error| error.at(Key("bots")))?;
        let rules = self.rules.check(engine)?;
        let read = |card: &CardSource| {
            let at_cards = |error: Error| error.at(Key("cards"));
            let card = card.to_request().check(engine, &self.rules).map_err(at_cards)?;
            card.require_stated_total("a game").map_err(at_cards)?;
            Ok(card)
        };
        let cards = match self.cards.len() {
            0 => vec![Card::new(&rules); names.len()],
            cards if cards == names.len() => self.cards.iter().map(read).collect::<Result<_>>()?,
            // One sheet has a card for each player, by name.
            1 if let CardSource::File(file) = &self.cards[0] => {
                let of_player = |player: Player| match player.bot {
                    Some(_) => Ok(player.start),
                    None => read(&CardSource::File(file.narrowed_to(&player.name))),
                };
                let seated = UnseatedPlayer::seat_all(&names, vec![Card::new(&rules); names.len()]);
                seated.into_iter().map(of_player).collect::<Result<_>>()?
            }
            cards => {
                let players = count(names.len(), "player");
                let cards = count(cards, "card");
                let example = Key("cards").each(["ones=3", ""]);
                refuse!(Usage at Key("cards"); "{players} cannot share {cards}; give each one, which may be empty, as in ", example)
            }
        };
        let record = Record::new(UnseatedPlayer::seat_all(&names, cards)).map_err(|error| error.at(Key("players")))?;
        Ok(Record { seed: self.seed, ..record })
    }
}
