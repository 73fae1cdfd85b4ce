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

/// People, as [`Entrant::person`] reads them; and then bots, each `KIND` or `NAME=KIND`. A bot with the name of one of
/// the people takes that seat.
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

/// A player's name, and what stands under it on the cards.
struct Seen<'a> {
    name: &'a str,
    folded: String,
    games: usize,
    scores: usize,
}

/// A note for each name that appears once, in one game or with one score, and nearly matches a player's who appears more.
/// It takes the player of each card, and how many boxes that has filled.
pub(crate) fn near_misses<'a>(cards: impl IntoIterator<Item = (&'a str, usize)>) -> Vec<String> {
    const MOST_NOTES: usize = 8;
    let mut places = FxHashMap::default();
    let mut players = Vec::new();
    for (name, filled) in cards {
        let place = *places.entry(name.to_lowercase()).or_insert_with(|| {
            players.push(Seen { name, folded: fold(name).chars().take(32).collect(), games: 0, scores: 0 });
            players.len() - 1
        });
        players[place].games += 1;
        players[place].scores += filled;
    }
    players.sort_by_key(|it| std::cmp::Reverse((it.games, it.scores)));
    let note = |(place, lone): (usize, &Seen)| {
        let mut regulars = players[..place].iter().take(MOST_PLAYERS).filter(|it| it.games > 1 || lone.scores <= 1);
        let meant = regulars.find(|it| may_be_slip(&lone.folded, &it.folded))?;
        let typed = quote(lone.name);
        let meant = quote(meant.name);
        Some(format!("{typed} appears once, and counts as a player; if it is {meant}, correct it"))
    };
    players.iter().enumerate().filter(|(_, it)| it.games == 1).filter_map(note).take(MOST_NOTES).collect()
}

/// "Player 1" and "Player 2" are meant to differ, and so are "Al" and "Ali".
fn may_be_slip(typed: &str, meant: &str) -> bool {
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let most_edits = match meant.chars().count() {
        ..=2 => return false,
        3..=6 => 1,
        _ => 2,
    };
    strsim::damerau_levenshtein(typed, meant) <= most_edits && digits(typed) == digits(meant)
}

impl<'a> Entrant<'a> {
    /// `bot` in lower case, or `bot:NAME`, is the optimal bot. `Bot` is a name, and so is all that follows `person:`.
    pub(super) fn person(typed: &'a str) -> Self {
        let is_bot = |name: &str| name.eq_ignore_ascii_case("bot") || name.eq_ignore_ascii_case("optimal");
        match typed.split_once(':') {
            Some((kind, name)) if is_bot(kind) => Self { name: Some(name), bot: Some(BotKind::Optimal) },
            Some(("person", name)) => Self::named(name.trim()),
            _ if matches!(typed, "bot" | "optimal") => Self { name: None, bot: Some(BotKind::Optimal) },
            _ => Self::named(typed),
        }
    }

    /// A person, whatever the name.
    pub(super) fn named(name: &'a str) -> Self {
        Self { name: Some(name), bot: None }
    }

    pub(super) fn bot(typed: &'a str) -> Result<Self> {
        let (name, kind) = typed.rsplit_once('=').map_or((None, typed), |(name, kind)| (Some(name.trim()), kind));
        Ok(Self { name, bot: Some(read_bot_kind(kind)?) })
    }

    /// The name of a person.
    pub(super) fn person_name(&self) -> Option<&'a str> {
        self.name.filter(|_| self.bot.is_none())
    }

    /// The name of a bot that is given none.
    fn stock_name(&self) -> Option<&'static str> {
        self.bot.filter(|_| self.name.is_none()).map(|kind| match kind {
            BotKind::Optimal => "Bot",
            BotKind::Greedy => "Greedy",
            BotKind::Random => "Random",
            BotKind::Guide => "Guide",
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
        let names = || all.iter().filter_map(|it| it.stock_name().or(it.name));
        let is_shared = |name: &str| names().filter(|it| it.eq_ignore_ascii_case(name)).count() > 1;
        all.iter().zip(cards).enumerate().map(|(seat, (it, card))| it.seated(seat, card, is_shared)).collect()
    }
}
