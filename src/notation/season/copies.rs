//! The cards that repeat what others say: a tab of high scores, a second copy of a file, or a table of standings.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::games::first_repeat;
use super::{Entry, GameLabel, group_by};
use crate::notation::dates::Calendar;
use crate::notation::sheet::BlockId;

/// The player, the game and the scores of a card.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<'a> {
    player: usize,
    game: GameLabel<'a>,
    total: u32,
    /// The boxes as text. It is empty for a total alone.
    boxes: &'a str,
}

impl Key<'_> {
    /// The keys of a copy in another tab, which may leave out the number of the game, its day, or the boxes.
    fn of_copies(self) -> [Self; 5] {
        let by_day = Self { game: GameLabel { day: self.game.day, ..GameLabel::default() }, ..self };
        let unlabelled = Self { game: GameLabel::default(), ..self };
        [self, by_day, unlabelled, Self { boxes: "", ..self }, Self { boxes: "", ..by_day }]
    }
}

/// Removes the copies, and returns how many there were. The tab with the most cards keeps its own.
pub(super) fn remove(entries: &mut Vec<Entry>, calendar: &Calendar) -> usize {
    let boxes: Vec<String> =
        entries.iter().map(|entry| entry.scores.card().map_or(String::new(), ToString::to_string)).collect();
    let key = |place: usize| {
        let Entry { player, scores, .. } = &entries[place];
        Key { player: *player, game: entries[place].game_label(calendar), total: scores.total(), boxes: &boxes[place] }
    };
    let mut tabs = group_by(0..entries.len(), |place| entries[place].tab);
    tabs.sort_by_key(|tab| (boxes[tab[0]].is_empty(), Reverse(tab.len())));

    let mut is_copy = vec![false; entries.len()];
    let mut in_earlier_tabs = FxHashSet::<Key>::default();
    let mut earlier_tabs = FxHashSet::<Vec<Key>>::default();
    for (number, tab) in tabs.iter().enumerate() {
        let keys: Vec<Key> = tab.iter().map(|&place| key(place)).collect();
        let repeats_tab = tab.len() > 1 && earlier_tabs.contains(&keys);
        let mut in_this_tab = FxHashSet::<(Key, Option<BlockId>)>::default();
        for (&place, &key) in tab.iter().zip(&keys) {
            // Equal totals happen by chance, so a total is a copy only of one in another tab, on the same day.
            let has_boxes = !key.boxes.is_empty();
            let is_telling = key.game.day.is_some() || (has_boxes && entries[place].scores.is_finished());
            let block = (key.game == GameLabel::default()).then_some(entries[place].block);
            let repeats_own_tab = has_boxes && !in_this_tab.insert((key, block));
            is_copy[place] = repeats_tab || repeats_own_tab || (is_telling && in_earlier_tabs.contains(&key));
        }
        if number + 1 < tabs.len() {
            in_earlier_tabs.extend(keys.iter().flat_map(|key| key.of_copies()));
            earlier_tabs.insert(keys);
        }
    }

    remove_marked(entries, is_copy)
}

/// Removes each table that has one total for each player and names no game, in a season whose other cards name theirs.
/// Returns how many totals there were.
pub(super) fn remove_standings(entries: &mut Vec<Entry>) -> usize {
    let names_game = |entry: &Entry| !entry.identity.game_origins.is_empty();
    let mut is_standing = vec![false; entries.len()];
    if entries.iter().any(names_game) {
        for table in group_by(0..entries.len(), |place| (entries[place].tab, entries[place].block.first_column)) {
            let is_bare = |&place: &usize| entries[place].scores.card().is_none() && !names_game(&entries[place]);
            if table.iter().all(is_bare) && first_repeat(entries, &table).is_none() {
                table.into_iter().for_each(|place| is_standing[place] = true);
            }
        }
    }
    remove_marked(entries, is_standing)
}

fn remove_marked(entries: &mut Vec<Entry>, marks: Vec<bool>) -> usize {
    let before = entries.len();
    let mut marks = marks.into_iter();
    entries.retain(|_| marks.next() == Some(false));
    before - entries.len()
}
