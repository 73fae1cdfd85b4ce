//! Names the player of each card in a season.
//!
//! A card whose labels name no player takes the name of its title, tab or file. [`assign`] tries those in turn, and
//! prefers one whose names differ between the cards.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{PendingCard, group_by_tab};
use crate::game::Player;
use crate::notation::sheet::{LabelMeaning, LabelOrigin, PlayerName, display_name};
use crate::rules::month_named;
use crate::text::caseless;

/// The names of the tabs and of their files.
#[derive(Default)]
pub(super) struct TabsAndFiles {
    /// Every tab of every file, in order.
    tabs: Vec<TabName>,
    file_stems: Vec<String>,
}

struct TabName {
    name: String,
    /// How many tabs of its file have cards.
    tabs_with_cards: usize,
}

impl TabsAndFiles {
    /// Adds a file and its tabs, and returns the index of its first tab.
    pub fn add_file(&mut self, stem: &str, tab_names: &[Option<&str>]) -> usize {
        let first = self.tabs.len();
        let tabs_with_cards = tab_names.iter().flatten().count();
        self.tabs.extend(
            tab_names.iter().map(|name| TabName { name: name.unwrap_or_default().to_owned(), tabs_with_cards }),
        );
        self.file_stems.push(stem.to_owned());
        first
    }

    /// Returns the first file's name, if there are several files and all are named for months.
    pub fn first_monthly_file(&self) -> Option<&str> {
        are_months(self.file_stems.iter()).then(|| self.file_stems[0].as_str())
    }

    pub fn has_monthly_tabs(&self) -> bool {
        are_months(self.tabs.iter().map(|tab| &tab.name).filter(|name| !name.is_empty()))
    }
}

/// Whether there are several names and all are months. "May" alone may be a player, but several are parts of one log.
fn are_months<'a>(mut names: impl Iterator<Item = &'a String> + Clone) -> bool {
    names.clone().nth(1).is_some() && names.all(|name| month_named(name).is_some())
}

/// Sets the player of each card, and returns the names of the players.
pub(super) fn assign(cards: &mut [PendingCard], tabs_and_files: &TabsAndFiles) -> Vec<String> {
    let tabs = group_by_tab(cards);
    let has_named_cards = cards.iter().any(|card| card.identity.player.is_some());
    let title = |card: &PendingCard| card.identity.titles.iter().find_map(|title| LabelMeaning::of(title).name);
    let short_title = |card: &PendingCard| title(card).filter(|title| !title.contains(' '));
    let tab_name = |card: &PendingCard| {
        let tab = &tabs_and_files.tabs[card.tab];
        LabelMeaning::of(&tab.name).name.filter(|_| tab.tabs_with_cards > 1)
    };
    let file_name = |card: &PendingCard| LabelMeaning::of(&tabs_and_files.file_stems[card.file]).name;

    name_tabs(cards, &tabs, LabelOrigin::Title, &short_title, false);
    for of_file in tabs.chunk_by(|first, second| cards[first[0]].file == cards[second[0]].file).collect::<Vec<_>>() {
        // Some tabs may have been left out by a choice of cards, or may name their players.
        name_tabs(cards, of_file, LabelOrigin::Tab, &tab_name, true);
    }
    name_tabs(cards, &tabs, LabelOrigin::File, &file_name, has_named_cards);
    name_tabs(cards, &tabs, LabelOrigin::Title, &title, has_named_cards);
    name_tabs(cards, &tabs, LabelOrigin::Title, &short_title, true);

    // Spellings that differ only in case are one player.
    let mut names = Vec::new();
    let mut numbers = FxHashMap::<String, usize>::default();
    for card in cards {
        let name = card.identity.player.as_ref().map_or(Player::ALONE, |player| &player.name);
        card.player = *numbers.entry(caseless(name).collect()).or_insert_with(|| {
            names.push(name.to_owned());
            names.len() - 1
        });
    }
    names
}

/// Names the player of each tab in which no card has one, if `name_of` gives a name for all those tabs. Unless
/// `one_is_enough`, the names must not all be the same.
fn name_tabs(
    cards: &mut [PendingCard],
    tabs: &[Vec<usize>],
    origin: LabelOrigin,
    name_of: &dyn Fn(&PendingCard) -> Option<String>,
    one_is_enough: bool,
) {
    let is_unnamed = |tab: &&Vec<usize>| tab.iter().all(|&index| cards[index].identity.player.is_none());
    let unnamed: Vec<&Vec<usize>> = tabs.iter().filter(is_unnamed).collect();
    let Some(names) = unnamed.iter().map(|tab| name_of(&cards[tab[0]])).collect::<Option<Vec<_>>>() else { return };
    let differ = names.iter().collect::<FxHashSet<_>>().len() > 1;
    if are_months(names.iter()) || !(differ || one_is_enough) {
        return;
    }
    for (tab, name) in unnamed.into_iter().zip(names) {
        for &index in tab {
            let identity = &mut cards[index].identity;
            identity.player = Some(PlayerName { name: display_name(&name), origin: origin.clone() });
            identity.is_in_own_block = true;
        }
    }
}
