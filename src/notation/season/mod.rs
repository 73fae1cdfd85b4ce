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

use jiff::civil::{Date, Time};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dates::{Calendar, FirstField, OrderDoubt, WrittenDate};
use super::sheet::{BlockId, Chosen, Hidden, Identity, LabelMeaning, Origin, Scores};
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
    Repeated(String),
    /// The card with this label names no game, although others in its block do.
    Unlabelled(String),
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

/// What the labels of a card say of its game. The default says nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct GameLabel<'a> {
    day: Option<Date>,
    time: Option<Time>,
    numbers: &'a [u64],
    words: &'a str,
}

impl Entry {
    fn game_label(&self, calendar: &Calendar) -> GameLabel<'_> {
        let date = self.identity.date.as_ref();
        GameLabel {
            day: date.and_then(|date| calendar.day_of(date)),
            time: date.and_then(|date| date.time),
            numbers: &self.identity.numbers,
            words: &self.identity.words,
        }
    }
}

/// The cards of all the files, and what else the files say.
#[derive(Default)]
struct Collected {
    entries: Vec<Entry>,
    sources: players::Sources,
    file_names: Vec<Option<String>>,
    ignored: Vec<String>,
    summaries: usize,
    hidden: Hidden,
}

impl Collected {
    fn add(&mut self, name: Option<String>, chosen: Chosen) -> Result<()> {
        let stem = name.as_deref().and_then(|name| Path::new(name).file_stem()?.to_str()).unwrap_or_default();
        let stem = without_copy_number(stem);
        let tab_names: Vec<Option<&str>> =
            chosen.tab_names.iter().map(|name| name.as_deref().map(without_copy_number)).collect();
        let first_tab = self.sources.add_file(stem, &tab_names);
        let of_file = LabelMeaning::of(stem);
        let of_tabs: Vec<LabelMeaning> =
            tab_names.iter().map(|name| LabelMeaning::of(name.unwrap_or_default())).collect();
        for card in chosen.cards {
            let label = card.label;
            let placed = |error| match &name {
                Some(name) => label.locate_error(error).within(name.as_str()),
                None => label.locate_error(error).in_record(),
            };
            let mut identity = label.identity.clone().map_err(placed)?;
            // A card with a whole date of its own is of the same game in whichever tab or file it stands.
            if !(identity.has_own_day && identity.date.as_ref().is_some_and(WrittenDate::has_year)) {
                identity.add_outer_label(tab_names[label.tab].unwrap_or_default(), &of_tabs[label.tab], Origin::Tab);
                identity.add_outer_label(stem, &of_file, Origin::File);
            }
            self.entries.push(Entry {
                file: self.file_names.len(),
                tab: first_tab + label.tab,
                block: label.block,
                label: label.text,
                identity,
                player: 0,
                scores: card.scores,
            });
        }
        self.ignored.extend(chosen.ignored.into_iter().map(|ignored| ignored.name));
        self.summaries += chosen.summaries.len();
        self.hidden = self.hidden.plus(chosen.hidden);
        self.file_names.push(name);
        Ok(())
    }
}

/// A copy of the tab or the file "Game 4" is named "Game 4 (2)".
fn without_copy_number(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    parts.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(name, |(original, _)| original)
}

/// Returns the cards, the earliest first.
pub(crate) fn read(files: Vec<SheetFile>) -> Result<(Vec<SeasonCard>, Reading)> {
    let mut collected = Collected::default();
    files.into_iter().try_for_each(|(name, chosen)| collected.add(name, chosen))?;
    let Collected { mut entries, sources, file_names, ignored, summaries, hidden } = collected;

    let players = players::assign(&mut entries, &sources);
    let calendar = Calendar::new(entries.iter().filter_map(|entry| entry.identity.date.as_ref()));
    let summaries = summaries + copies::remove_standings(&mut entries);
    let copies = copies::remove(&mut entries, &calendar);
    let games::Games { mut games, doubt } = games::find(&entries, &calendar);
    let order = order::sort(&mut games, &entries, &sources, &calendar);
    let is_clear = doubt.is_none();
    let no_wins = doubt.or((players.len() > 1 && games.len() == entries.len()).then_some(NoWins::NoOpponents));
    let reading = Reading {
        cards: entries.len(),
        games: is_clear.then_some(games.len()),
        players_from: distinct(entries.iter().filter_map(|entry| Some(entry.identity.player.as_ref()?.origin.clone()))),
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
                game: if is_clear { game } else { cards.len() },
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
    let mut numbers = FxHashMap::default();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for place in places {
        let number = *numbers.entry(key(place)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(place);
    }
    groups
}
