//! Reads the players that a user lists, and detects misspelt names.
//!
//! [`read_players`] and [`UnseatedPlayer::seat_all`] turn the `players` and `bots` of a request into a game's players.
//! [`near_misses`] warns of a name in a sheet or a review that is probably another player's.

use rustc_hash::FxHashMap;

use crate::game::{BotKind, Card, MOST_PLAYERS, Player};
use crate::text::{Result, fold, hint, quote, refuse};

/// A player as a user specifies one, without a card. A bot without a name gets one when it takes its seat.
pub(crate) struct UnseatedPlayer<'a> {
    name: Option<&'a str>,
    bot: Option<BotKind>,
}

pub(super) fn read_bot_kind(typed: &str) -> Result<BotKind> {
    match BotKind::named(typed)? {
        Some(kind) => Ok(kind),
        None => refuse!(Usage, "{} is no kind of bot; {}", quote(typed), hint(typed, &BotKind::WORDS)),
    }
}

/// Reads the people with [`UnseatedPlayer::person`], and then the bots, each as `KIND` or `NAME=KIND`. A bot with the
/// name of one of the people takes that seat.
pub(crate) fn read_players<'a>(people: &[&'a str], bots: &[&'a str]) -> Result<Vec<UnseatedPlayer<'a>>> {
    let mut players: Vec<UnseatedPlayer> = people.iter().map(|typed| UnseatedPlayer::person(typed)).collect();
    for typed in bots {
        let bot = UnseatedPlayer::bot(typed)?;
        match players.iter_mut().find(|player| player.bot.is_none() && player.name == bot.name) {
            Some(seat) => *seat = bot,
            None => players.push(bot),
        }
    }
    Ok(players)
}

impl<'a> UnseatedPlayer<'a> {
    /// Reads an item in a list of players. `bot` in lower case, or `bot:NAME`, is the optimal bot. `Bot` is a name, and
    /// so is anything after `person:`.
    pub(super) fn person(typed: &'a str) -> Self {
        let is_bot = |name: &str| name.eq_ignore_ascii_case("bot") || name.eq_ignore_ascii_case("optimal");
        match typed.split_once(':') {
            Some((kind, name)) if is_bot(kind) => Self { name: Some(name), bot: Some(BotKind::Optimal) },
            Some(("person", name)) => Self::named(name.trim()),
            _ if matches!(typed, "bot" | "optimal") => Self { name: None, bot: Some(BotKind::Optimal) },
            _ => Self::named(typed),
        }
    }

    /// Makes a person, whatever the name is.
    pub(super) fn named(name: &'a str) -> Self {
        Self { name: Some(name), bot: None }
    }

    /// Reads `KIND` or `NAME=KIND`.
    pub(super) fn bot(typed: &'a str) -> Result<Self> {
        let (name, kind) = typed.rsplit_once('=').map_or((None, typed), |(name, kind)| (Some(name.trim()), kind));
        Ok(Self { name, bot: Some(read_bot_kind(kind)?) })
    }

    /// Returns the name, unless this is a bot.
    pub(super) fn person_name(&self) -> Option<&'a str> {
        self.name.filter(|_| self.bot.is_none())
    }

    /// Returns the name for a bot that was given none.
    fn default_name(&self) -> Option<&'static str> {
        self.bot.filter(|_| self.name.is_none()).map(|kind| match kind {
            BotKind::Optimal => "Bot",
            BotKind::Greedy => "Greedy",
            BotKind::Random => "Random",
            BotKind::Guide => "Guide",
            BotKind::Win => "Shark",
            BotKind::Target(_) => "Archer",
        })
    }

    /// Makes the player for a seat. A default name that another player shares gets the number of the seat.
    pub(super) fn to_player(&self, seat: usize, card: Card, is_shared: &dyn Fn(&str) -> bool) -> Player {
        match self.default_name() {
            Some(name) if is_shared(name) => Player::new(&format!("{name} {}", seat + 1), self.bot, card),
            name => Player::new(name.or(self.name).unwrap_or_default(), self.bot, card),
        }
    }

    /// Makes the players of a game, each with the card at the same index.
    pub(crate) fn seat_all(players: &[Self], cards: Vec<Card>) -> Vec<Player> {
        let names = || players.iter().filter_map(|player| player.default_name().or(player.name));
        let is_shared = |name: &str| names().filter(|other| other.eq_ignore_ascii_case(name)).count() > 1;
        players
            .iter()
            .zip(cards)
            .enumerate()
            .map(|(seat, (player, card))| player.to_player(seat, card, &is_shared))
            .collect()
    }
}

/// How often a name appears.
struct NameCount<'a> {
    name: &'a str,
    folded: String,
    games: usize,
    scores: usize,
}

/// Returns a note for each name that has only one card and is close to a more frequent name. If that name also has only
/// one card, the rarer must have at most one score. `cards` gives each card's player and its number of scores.
pub(crate) fn near_misses<'a>(cards: impl IntoIterator<Item = (&'a str, usize)>) -> Vec<String> {
    let mut indices = FxHashMap::default();
    let mut counts = Vec::new();
    for (name, scores) in cards {
        let index = *indices.entry(name.to_lowercase()).or_insert_with(|| {
            counts.push(NameCount { name, folded: fold(name).chars().take(32).collect(), games: 0, scores: 0 });
            counts.len() - 1
        });
        counts[index].games += 1;
        counts[index].scores += scores;
    }
    near_miss_notes(counts)
}

fn near_miss_notes(mut counts: Vec<NameCount>) -> Vec<String> {
    const MOST_NOTES: usize = 8;
    counts.sort_by_key(|count| std::cmp::Reverse((count.games, count.scores)));
    let mut notes = Vec::new();
    for (index, rare) in counts.iter().enumerate().filter(|(_, count)| count.games == 1) {
        let mut frequent =
            counts[..index].iter().take(MOST_PLAYERS).filter(|other| other.games > 1 || rare.scores <= 1);
        if let Some(meant) = frequent.find(|other| may_be_misspelling(&rare.folded, &other.folded)) {
            let typed = quote(rare.name);
            let meant = quote(meant.name);
            notes.push(format!("{typed} appears once, and counts as a player; if it is {meant}, correct it"));
        }
        if notes.len() == MOST_NOTES {
            break;
        }
    }
    notes
}

/// Whether two names are a few edits apart. Names that are very short or have different numbers are meant to differ, as
/// "Al" and "Ali" or "Player 1" and "Player 2" are.
fn may_be_misspelling(typed: &str, meant: &str) -> bool {
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let most_edits = match meant.chars().count() {
        ..=2 => return false,
        3..=6 => 1,
        _ => 2,
    };
    strsim::damerau_levenshtein(typed, meant) <= most_edits && digits(typed) == digits(meant)
}
