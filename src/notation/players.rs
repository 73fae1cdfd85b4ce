//! The players of a game, as they are named.

use rustc_hash::FxHashMap;

use crate::game::{BotKind, Card, MOST_PLAYERS, Player};
use crate::text::{Result, fold, hint, quote, refuse};

/// A player before they have a card. A bot that is given no name gets one when it is seated.
pub(crate) struct Entrant<'a> {
    name: Option<&'a str>,
    bot: Option<BotKind>,
}

pub(super) fn read_bot_kind(typed: &str) -> Result<BotKind> {
    match BotKind::named(typed)? {
        Some(kind) => Ok(kind),
        None => refuse!(Usage, "{} is no kind of bot; {}", quote(typed), hint(typed, &BotKind::WORDS)),
    }
}

/// People, of whom `bot` or `bot:NAME` is the optimal bot; and then bots, each `KIND` or `NAME=KIND`. A bot with the
/// name of one of the people takes that seat.
pub(crate) fn read_players<'a>(people: &[&'a str], bots: &[&'a str]) -> Result<Vec<Entrant<'a>>> {
    let mut all: Vec<Entrant> = people.iter().map(|typed| Entrant::person(typed)).collect();
    for typed in bots {
        let bot = Entrant::bot(typed)?;
        match all.iter_mut().find(|it| it.bot.is_none() && it.name == bot.name) {
            Some(seat) => *seat = bot,
            None => all.push(bot),
        }
    }
    Ok(all)
}

/// A note for each name that appears once, in one game or with one score, and nearly matches a player's who appears more.
/// It takes the player of each card, and how many boxes that has filled.
pub(crate) fn near_misses<'a>(cards: impl IntoIterator<Item = (&'a str, usize)>) -> Vec<String> {
    const MOST_NOTES: usize = 8;
    let (mut places, mut players) = (FxHashMap::default(), Vec::<(&str, String, usize, usize)>::new());
    for (name, filled) in cards {
        let place = *places.entry(name.to_lowercase()).or_insert(players.len());
        players.extend((place == players.len()).then(|| (name, fold(name).chars().take(32).collect(), 0, 0)));
        players[place].2 += 1;
        players[place].3 += filled;
    }
    players.sort_by_key(|&(.., games, scores)| std::cmp::Reverse((games, scores)));
    let note = |(place, (name, folded, _, scores)): (usize, &(&str, String, usize, usize))| {
        // "Player 1" and "Player 2" are meant to differ, and so are "Al" and "Ali".
        let is_near = |other: &str| {
            let digits = |name: &'_ str| name.chars().filter(char::is_ascii_digit).collect::<String>();
            let slips = if other.len() > 6 { 2 } else { 1 };
            other.len() > 2 && strsim::damerau_levenshtein(folded, other) <= slips && digits(folded) == digits(other)
        };
        let mut regulars = players[..place].iter().take(MOST_PLAYERS).filter(|other| other.2 > 1 || *scores <= 1);
        let (other, ..) = regulars.find(|other| is_near(&other.1))?;
        Some(format!("{} appears once, and counts as a player; if it is {}, correct it", quote(name), quote(other)))
    };
    players.iter().enumerate().filter(|(_, player)| player.2 == 1).filter_map(note).take(MOST_NOTES).collect()
}

impl<'a> Entrant<'a> {
    pub(super) fn person(typed: &'a str) -> Self {
        let is_bot = |name: &str| name.eq_ignore_ascii_case("bot") || name.eq_ignore_ascii_case("optimal");
        match typed.split_once(':') {
            Some((kind, name)) if is_bot(kind) => Self { name: Some(name), bot: Some(BotKind::Optimal) },
            _ if is_bot(typed) => Self { name: None, bot: Some(BotKind::Optimal) },
            _ => Self { name: Some(typed), bot: None },
        }
    }

    pub(super) fn bot(typed: &'a str) -> Result<Self> {
        let (name, kind) = typed.rsplit_once('=').map_or((None, typed), |(name, kind)| (Some(name.trim()), kind));
        Ok(Self { name, bot: Some(read_bot_kind(kind)?) })
    }

    /// The name of a bot that is given none.
    fn stock_name(&self) -> Option<&'static str> {
        self.bot.filter(|_| self.name.is_none()).map(|kind| match kind {
            BotKind::Optimal => "Bot",
            BotKind::Greedy => "Greedy",
            BotKind::Random => "Random",
            BotKind::Win => "Shark",
            BotKind::Target(_) => "Archer",
        })
    }

    /// A stock name that `is_shared` gets the number of the seat.
    pub(super) fn seated(&self, seat: usize, card: Card, is_shared: impl Fn(&str) -> bool) -> Player {
        match self.stock_name() {
            Some(name) if is_shared(name) => Player::new(&format!("{name} {}", seat + 1), self.bot, card),
            name => Player::new(name.or(self.name).unwrap_or_default(), self.bot, card),
        }
    }

    /// Each with their card.
    pub(crate) fn seat_all(all: &[Self], cards: Vec<Card>) -> Vec<Player> {
        let is_shared = |name: &str| all.iter().filter(|it| it.stock_name().or(it.name) == Some(name)).count() > 1;
        all.iter().zip(cards).enumerate().map(|(seat, (it, card))| it.seated(seat, card, is_shared)).collect()
    }
}
