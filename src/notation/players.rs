//! The players of a game, as they are named.

use crate::game::{BotKind, Card, Player};
use crate::text::{Result, hint, quote, refuse};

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
