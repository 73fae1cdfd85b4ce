//! A game record: who plays under which rules, and every step.

use super::{Card, Game, Step, check_player_count};
use crate::rules::{Rules, words};
use crate::text::{Result, plain, quote, refuse};

words!(pub(crate) CoachMode, "a kind of coach" { Advise = "advise", Warn = "warn", Quiet = "quiet" });

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    pub(crate) is_bot: bool,
    /// A card whose total is known.
    pub(crate) start: Card,
}

/// Its steps are legal from its players' cards.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) players: Vec<Player>,
    /// The seed of the dice that the program rolls.
    pub(crate) seed: Option<u64>,
    /// Whether people roll their own dice though there is a seed, which is then for the bots.
    pub(crate) has_real_dice: bool,
    /// The comments and the date, kept so that a typed record loses none when it is written again.
    pub(crate) remarks: String,
    pub(crate) coach: Option<CoachMode>,
    pub(crate) threshold: Option<f64>,
    pub(crate) steps: Vec<Step>,
}

impl Player {
    pub(crate) const ALONE: &str = "You";

    pub(crate) fn new(name: &str, is_bot: bool, start: Card) -> Self {
        Self { name: plain(name.trim()), is_bot, start }
    }
}

impl Record {
    pub(crate) fn new(players: Vec<Player>) -> Result<Self> {
        check_player_count(players.len())?;
        for (seat, player) in players.iter().enumerate() {
            if player.name.is_empty() || player.name.len() > 200 {
                refuse!(Usage, "{} cannot be a player's name; use from 1 to 200 characters", quote(&player.name));
            }
            if players[..seat].iter().any(|other| other.name.to_lowercase() == player.name.to_lowercase()) {
                refuse!(Usage, "two players are named {}; give each a name of their own", quote(&player.name));
            }
            player.start.known_total("a game").map_err(|error| error.within(player.name.as_str()))?;
        }
        Ok(Self {
            players,
            seed: None,
            has_real_dice: false,
            remarks: String::new(),
            coach: None,
            threshold: None,
            steps: Vec::new(),
        })
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.players[0].start.rules()
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let steps = self.steps.capacity() * size_of::<Step>();
        (2 * (size_of::<Self>() + size_of_val(&self.players[..])) + self.remarks.capacity() + steps) as u64
    }

    /// The game before its first step.
    pub(crate) fn start(&self) -> Game {
        Game::from_cards(self.players.iter().map(|player| player.start.clone()).collect())
    }

    /// The game after its last step.
    pub(crate) fn replay(&self) -> Result<Game> {
        let mut game = self.start();
        self.steps.iter().try_for_each(|&step| game.apply(step).map(drop))?;
        Ok(game)
    }
}
