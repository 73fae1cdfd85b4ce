//! Who played whom.
//!
//! Cards with the same date, time and game are one game. Cards without these are one game if they are in one block.
//! Blocks also separate the games of one date. If a player still has two cards in a game, the sheet is not clear.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entry, GameLabel, NoWins, group_by};
use crate::notation::dates::Calendar;
use crate::notation::sheet::{BlockId, Origin};

pub(super) struct Games {
    /// The places of each game's cards. The games are in the order of their first cards.
    pub games: Vec<Vec<usize>>,
    /// Why it is not clear who played whom.
    pub doubt: Option<NoWins>,
}

#[derive(PartialEq, Eq, Hash)]
struct GameKey<'a> {
    game: GameLabel<'a>,
    /// The tab and the titles, within which games are numbered.
    series: Option<(usize, &'a [String])>,
    block: Option<BlockId>,
}

pub(super) fn find(entries: &[Entry], calendar: &Calendar) -> Games {
    let tabs = group_by(0..entries.len(), |place| entries[place].tab);
    let tabs_of_one: FxHashSet<usize> =
        tabs.iter().filter(|tab| !has_several_players(entries, tab)).map(|tab| entries[tab[0]].tab).collect();
    let mut block_sizes = FxHashMap::<(usize, BlockId), usize>::default();
    entries.iter().for_each(|entry| *block_sizes.entry((entry.tab, entry.block)).or_default() += 1);

    let key = |place: usize| {
        let Entry { identity, tab, block, .. } = &entries[place];
        // Where each tab or file holds one player, cards of different tabs that name the same game are one game.
        let spans_tabs = identity.has_own_day || (tabs_of_one.contains(tab) && !identity.game_origins.is_empty());
        let spans_blocks = spans_tabs || identity.is_in_own_block || identity.game_origins.iter().any(Origin::is_own);
        GameKey {
            game: entries[place].game_label(calendar),
            series: (!spans_tabs).then_some((*tab, &identity.titles[..])),
            block: (!spans_blocks).then_some(*block),
        }
    };
    let mut games = Vec::new();
    let mut repeated = None;
    for group in group_by(0..entries.len(), key) {
        for cards in split_by_block(entries, group, &block_sizes) {
            let has_opponents = has_several_players(entries, &cards);
            let repeat = first_repeat(entries, &cards);
            if has_opponents && repeat.is_none() {
                games.push(cards);
            } else {
                repeated = repeated.or(repeat.filter(|_| has_opponents));
                games.extend(cards.into_iter().map(|place| vec![place]));
            }
        }
    }
    games.sort_by_key(|cards| cards[0]);
    let label = |place: usize| entries[place].label.clone();
    let doubt =
        repeated.map(label).map(NoWins::Repeated).or(first_unlabelled(entries).map(label).map(NoWins::Unlabelled));
    Games { games, doubt }
}

/// The first card that names no game, in a block where another player's card does. "Game 1" over the middle of three
/// columns gives such a card.
fn first_unlabelled(entries: &[Entry]) -> Option<usize> {
    let is_labelled = |place: &usize| entries[*place].identity.game_origins.iter().any(Origin::is_own);
    let blocks = group_by(0..entries.len(), |place| (entries[place].tab, entries[place].block));
    let mut mixed =
        blocks.into_iter().filter(|cards| has_several_players(entries, cards) && cards.iter().any(is_labelled));
    mixed.find_map(|cards| cards.into_iter().find(|place| !is_labelled(place)))
}

/// Splits cards that name the same game, if their blocks say that they are several games. A stray empty row does not.
fn split_by_block(
    entries: &[Entry],
    cards: Vec<usize>,
    block_sizes: &FxHashMap<(usize, BlockId), usize>,
) -> Vec<Vec<usize>> {
    let block_of = |place: usize| (entries[place].tab, entries[place].block);
    let parts = group_by(cards.iter().copied(), block_of);
    let are_whole_blocks = parts.iter().all(|part| part.len() == block_sizes[&block_of(part[0])]);
    let contests = parts.iter().filter(|part| has_several_players(entries, part)).count();
    let are_games =
        (are_whole_blocks && contests > 0) || (contests == parts.len() && first_repeat(entries, &cards).is_some());
    if are_games { parts } else { vec![cards] }
}

fn has_several_players(entries: &[Entry], cards: &[usize]) -> bool {
    cards.iter().any(|&place| entries[place].player != entries[cards[0]].player)
}

pub(super) fn first_repeat(entries: &[Entry], cards: &[usize]) -> Option<usize> {
    let mut players = FxHashSet::default();
    cards.iter().copied().find(|&place| !players.insert(entries[place].player))
}
