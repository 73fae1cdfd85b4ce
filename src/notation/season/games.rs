//! Works out who played whom. [`find`] groups the cards of a season into games.
//!
//! Cards with the same date, time and game are one game. Cards without these are one game if they are in one block.
//! Blocks also separate the games of one date. If a player still has two cards in a game, the sheet is not clear.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{GameLabel, NoWins, PendingCard, group_by, group_by_tab};
use crate::notation::dates::DateReadings;
use crate::notation::sheet::{BlockId, LabelOrigin};

pub(super) struct Games {
    /// The indices of each game's cards. The games are in the order of their first cards.
    pub games: Vec<Vec<usize>>,
    /// Why it is not clear who played whom.
    pub doubt: Option<NoWins>,
}

/// Cards with equal keys are one game, unless [`split_by_block`] separates them.
#[derive(PartialEq, Eq, Hash)]
struct GameKey<'a> {
    game: GameLabel<'a>,
    /// The tab and the titles, within which games are numbered.
    series: Option<(usize, &'a [String])>,
    block: Option<BlockId>,
}

pub(super) fn find(cards: &[PendingCard], calendar: &DateReadings) -> Games {
    let tabs = group_by_tab(cards);
    let one_player_tabs: FxHashSet<usize> =
        tabs.iter().filter(|tab| !has_several_players(cards, tab)).map(|tab| cards[tab[0]].tab).collect();
    let mut block_sizes = FxHashMap::<(usize, BlockId), usize>::default();
    for card in cards {
        *block_sizes.entry((card.tab, card.block)).or_default() += 1;
    }

    let key = |index: usize| {
        let PendingCard { identity, tab, block, .. } = &cards[index];
        // Where each tab or file holds one player, cards of different tabs that name the same game are one game.
        let spans_tabs = identity.has_own_day || (one_player_tabs.contains(tab) && !identity.game_origins.is_empty());
        let spans_blocks =
            spans_tabs || identity.is_in_own_block || identity.game_origins.iter().any(LabelOrigin::is_own);
        GameKey {
            game: cards[index].game_label(calendar),
            series: (!spans_tabs).then_some((*tab, &identity.titles[..])),
            block: (!spans_blocks).then_some(*block),
        }
    };
    let mut games = Vec::new();
    let mut repeated = None;
    for group in group_by(0..cards.len(), &key) {
        for indices in split_by_block(cards, group, &block_sizes) {
            let has_opponents = has_several_players(cards, &indices);
            let repeat = if has_opponents { first_repeat(cards, &indices) } else { None };
            if has_opponents && repeat.is_none() {
                games.push(indices);
            } else {
                repeated = repeated.or(repeat);
                games.extend(indices.into_iter().map(|index| vec![index]));
            }
        }
    }
    games.sort_by_key(|indices| indices[0]);
    let label = |index: usize| cards[index].label.clone();
    let doubt = match repeated {
        Some(index) => Some(NoWins::Repeated(label(index))),
        None => first_unlabelled(cards).map(|index| NoWins::Unlabelled(label(index))),
    };
    Games { games, doubt }
}

/// Returns the first card that names no game, in a block where another player's card does. "Game 1" over the middle of
/// three columns gives such a card.
fn first_unlabelled(cards: &[PendingCard]) -> Option<usize> {
    let is_labelled = |index: &usize| cards[*index].identity.game_origins.iter().any(LabelOrigin::is_own);
    let blocks = group_by(0..cards.len(), &|index| (cards[index].tab, cards[index].block));
    let mut mixed =
        blocks.into_iter().filter(|indices| has_several_players(cards, indices) && indices.iter().any(is_labelled));
    mixed.find_map(|indices| indices.into_iter().find(|index| !is_labelled(index)))
}

/// Splits cards that name the same game, if their blocks say that they are several games. A stray empty row does not.
fn split_by_block(
    cards: &[PendingCard],
    indices: Vec<usize>,
    block_sizes: &FxHashMap<(usize, BlockId), usize>,
) -> Vec<Vec<usize>> {
    let block_of = |index: usize| (cards[index].tab, cards[index].block);
    let parts = group_by(indices.iter().copied(), &block_of);
    let are_whole_blocks = parts.iter().all(|part| part.len() == block_sizes[&block_of(part[0])]);
    let parts_with_opponents = parts.iter().filter(|part| has_several_players(cards, part)).count();
    let are_games = (are_whole_blocks && parts_with_opponents > 0)
        || (parts_with_opponents == parts.len() && first_repeat(cards, &indices).is_some());
    if are_games { parts } else { vec![indices] }
}

fn has_several_players(cards: &[PendingCard], indices: &[usize]) -> bool {
    indices.iter().any(|&index| cards[index].player != cards[indices[0]].player)
}

/// Returns the first of some cards whose player has an earlier one among them.
pub(super) fn first_repeat(cards: &[PendingCard], indices: &[usize]) -> Option<usize> {
    let mut players = FxHashSet::default();
    indices.iter().copied().find(|&index| !players.insert(cards[index].player))
}
