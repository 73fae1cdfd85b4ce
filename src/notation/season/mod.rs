//! A season: the cards of one or more score sheets, sorted into players and games.
//!
//! Each card comes with what its own labels say. These steps compare the cards, and [`Reading`] records what they did.
//!
//! ```text
//! players  the name of a tab or a file, for cards that name no player
//! copies   the cards that repeat another
//! games    who played whom
//! order    by date, then by number, and else as written
//! ```

mod copies;
mod games;
mod order;
mod players;
#[cfg(test)]
mod tests;

use std::path::Path;

use rustc_hash::FxHashSet;

use super::dates::{Calendar, FirstField, OrderDoubt};
use super::sheet::{BlockId, Chosen, Hidden, Identity, Meaning, Origin, Scores};
use crate::text::Result;

/// The cards of one file, with its name. A sheet that came as text has none.
pub(crate) type SheetFile = (Option<String>, Chosen);

/// One card of a season.
pub(crate) struct SeasonCard {
    pub(crate) file: Option<String>,
    pub(crate) label: String,
    /// In one spelling for all the player's cards.
    pub(crate) player: String,
    /// It is equal for cards that were played against each other.
    pub(crate) game: usize,
    pub(crate) scores: Scores,
}

/// How the sheets were read.
pub(crate) struct Reading {
    pub(crate) cards: usize,
    /// It is `None` if it is not clear who played whom.
    pub(crate) games: Option<usize>,
    pub(crate) players_from: Vec<Origin>,
    /// How many cards name no player.
    pub(crate) unnamed: usize,
    /// It is empty where only their blocks tell the games apart.
    pub(crate) games_from: Vec<Origin>,
    pub(crate) order: Result<Order, OrderDoubt>,
    /// Why no wins are counted, although there are several players.
    pub(crate) no_wins: Option<NoWins>,
    /// The rows, columns and tabs that were not read, as a message names them.
    pub(crate) ignored: Vec<String>,
    pub(crate) copies: usize,
    pub(crate) summaries: usize,
    pub(crate) hidden: Hidden,
}

#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// With the field that the dates put first, if that had to be decided.
    ByDate(Option<FirstField>),
    ByNumber,
    AsWritten,
}

pub(crate) enum NoWins {
    /// A player has two cards in what the sheet gives as one game. The label is that of the second.
    Repeated { player: String, label: String },
    /// No game has more than one player.
    NoOpponents,
}

/// A card while the season is being read.
struct Entry {
    file: usize,
    /// Its tab, numbered through all the files.
    tab: usize,
    block: BlockId,
    label: String,
    identity: Identity,
    /// Its place in the list of players.
    player: usize,
    scores: Scores,
}

/// Returns the cards, the earliest first.
pub(crate) fn read(files: Vec<SheetFile>) -> Result<(Vec<SeasonCard>, Reading)> {
    let mut entries = Vec::new();
    let mut sources = players::Sources::default();
    let mut file_names = Vec::new();
    let mut ignored = Vec::new();
    let mut summaries = 0;
    let mut hidden = Hidden::default();
    for (file, (name, chosen)) in files.into_iter().enumerate() {
        let stem = name.as_deref().and_then(|name| Path::new(name).file_stem()?.to_str()).unwrap_or_default();
        let first_tab = sources.add_file(stem, &chosen.tab_names);
        let of_file = Meaning::of(stem);
        let tab_names: Vec<&str> = chosen.tab_names.iter().map(|name| name.as_deref().unwrap_or_default()).collect();
        let of_tabs: Vec<Meaning> = tab_names.iter().map(|name| Meaning::of(name)).collect();
        for card in chosen.cards {
            let label = card.label;
            let placed = |error| match &name {
                Some(name) => label.blamed(error).within(name.as_str()),
                None => label.blamed(error).in_record(),
            };
            let mut identity = label.identity.clone().map_err(placed)?;
            // A card with a day of its own is the same game in whichever tab or file it stands.
            if !identity.has_own_day {
                identity.add_outer(tab_names[label.tab], &of_tabs[label.tab], Origin::Tab);
                identity.add_outer(stem, &of_file, Origin::File);
            }
            let tab = first_tab + label.tab;
            entries.push(Entry {
                file,
                tab,
                block: label.block,
                label: label.text,
                identity,
                player: 0,
                scores: card.scores,
            });
        }
        ignored.extend(chosen.ignored.into_iter().map(|ignored| ignored.name));
        summaries += chosen.summaries.len();
        hidden = hidden.plus(chosen.hidden);
        file_names.push(name);
    }

    let players = players::assign(&mut entries, &sources);
    let calendar = Calendar::new(entries.iter().filter_map(|entry| entry.identity.date.as_ref()));
    let copies = copies::remove(&mut entries, &calendar);
    let games::Games { mut games, repeated } = games::find(&entries, &calendar);
    let order = order::sort(&mut games, &entries, &calendar);
    let no_wins = match repeated.map(|place| &entries[place]) {
        Some(entry) => Some(NoWins::Repeated { player: players[entry.player].clone(), label: entry.label.clone() }),
        None => (players.len() > 1 && games.len() == entries.len()).then_some(NoWins::NoOpponents),
    };
    let reading = Reading {
        cards: entries.len(),
        games: repeated.is_none().then_some(games.len()),
        players_from: distinct(entries.iter().filter_map(|entry| Some(entry.identity.player.as_ref()?.1.clone()))),
        unnamed: entries.iter().filter(|entry| entry.identity.player.is_none()).count(),
        games_from: distinct(entries.iter().flat_map(|entry| entry.identity.game_origins.clone())),
        order,
        no_wins,
        ignored: distinct(ignored),
        copies,
        summaries,
        hidden,
    };

    let mut entries: Vec<Option<Entry>> = entries.into_iter().map(Some).collect();
    let mut cards = Vec::with_capacity(entries.len());
    for (game, places) in games.into_iter().enumerate() {
        for entry in places.into_iter().filter_map(|place| entries[place].take()) {
            cards.push(SeasonCard {
                file: file_names[entry.file].clone(),
                label: entry.label,
                player: players[entry.player].clone(),
                // One game that is not clear casts doubt on the wins of all.
                game: if repeated.is_some() { cards.len() } else { game },
                scores: entry.scores,
            });
        }
    }
    Ok((cards, reading))
}

/// The first of each, in order.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// Groups places by a key. The groups are in the order of their first members.
fn group_by<K: Eq + std::hash::Hash>(places: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for place in places {
        let number = *numbers.entry(key(place)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(place);
    }
    groups
}
