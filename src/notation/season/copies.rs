//! Removes the cards that repeat others, such as a tab of high scores or a second copy of a file, with [`remove`].
//!
//! [`remove_standings`] does the same for a table of standings, whose totals are not games.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::games::first_repeat;
use super::{GameLabel, PendingCard, group_by, group_by_tab};
use crate::notation::dates::DateReadings;
use crate::notation::sheet::BlockId;

/// The player, the game and the scores of a card.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CardKey<'a> {
    player: usize,
    game: GameLabel<'a>,
    total: u32,
    /// The boxes as text. It is empty for a total alone.
    boxes: &'a str,
}

impl CardKey<'_> {
    /// Returns the keys that a copy in another tab may have. It may omit the number of the game, its day, or the boxes.
    fn of_copies(self) -> [Self; 5] {
        let by_day = Self { game: GameLabel { day: self.game.day, ..GameLabel::default() }, ..self };
        let unlabelled = Self { game: GameLabel::default(), ..self };
        [self, by_day, unlabelled, Self { boxes: "", ..self }, Self { boxes: "", ..by_day }]
    }
}

/// Removes the copies, and returns how many there were. The tab with the most cards keeps its own.
pub(super) fn remove(cards: &mut Vec<PendingCard>, calendar: &DateReadings) -> usize {
    let boxes: Vec<String> =
        cards.iter().map(|card| card.scores.card().map_or(String::new(), ToString::to_string)).collect();
    let key = |index: usize| {
        let PendingCard { player, scores, .. } = &cards[index];
        CardKey {
            player: *player,
            game: cards[index].game_label(calendar),
            total: scores.total(),
            boxes: &boxes[index],
        }
    };
    let mut tabs = group_by_tab(cards);
    tabs.sort_by_key(|tab| (boxes[tab[0]].is_empty(), Reverse(tab.len())));

    let mut is_copy = vec![false; cards.len()];
    let mut in_earlier_tabs = FxHashSet::<CardKey>::default();
    let mut earlier_tabs = FxHashSet::<Vec<CardKey>>::default();
    for (number, tab) in tabs.iter().enumerate() {
        let keys: Vec<CardKey> = tab.iter().map(|&index| key(index)).collect();
        let repeats_tab = tab.len() > 1 && earlier_tabs.contains(&keys);
        let mut in_this_tab = FxHashSet::<(CardKey, Option<BlockId>)>::default();
        for (&index, &key) in tab.iter().zip(&keys) {
            // Equal totals happen by chance, so a total is a copy only of one in another tab, on the same day.
            let has_boxes = !key.boxes.is_empty();
            let is_identifiable = key.game.day.is_some() || (has_boxes && cards[index].scores.is_finished());
            let block = (key.game == GameLabel::default()).then_some(cards[index].block);
            let repeats_own_tab = has_boxes && !in_this_tab.insert((key, block));
            is_copy[index] = repeats_tab || repeats_own_tab || (is_identifiable && in_earlier_tabs.contains(&key));
        }
        if number + 1 < tabs.len() {
            in_earlier_tabs.extend(keys.iter().flat_map(|key| key.of_copies()));
            earlier_tabs.insert(keys);
        }
    }

    remove_marked(cards, is_copy)
}

/// Removes each table that has one total for each player and names no game, in a season whose other cards name theirs.
/// Returns how many totals there were.
pub(super) fn remove_standings(cards: &mut Vec<PendingCard>) -> usize {
    let names_game = |card: &PendingCard| !card.identity.game_origins.is_empty();
    let mut is_standing = vec![false; cards.len()];
    if cards.iter().any(names_game) {
        for table in group_by(0..cards.len(), &|index| (cards[index].tab, cards[index].block.first_column)) {
            let is_bare = |&index: &usize| cards[index].scores.card().is_none() && !names_game(&cards[index]);
            if table.iter().all(is_bare) && first_repeat(cards, &table).is_none() {
                for index in table {
                    is_standing[index] = true;
                }
            }
        }
    }
    remove_marked(cards, is_standing)
}

fn remove_marked(cards: &mut Vec<PendingCard>, marks: Vec<bool>) -> usize {
    let before = cards.len();
    let mut marks = marks.into_iter();
    cards.retain(|_| marks.next() == Some(false));
    before - cards.len()
}
