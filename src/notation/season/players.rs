//! The players of a season. Cards that name none take the name of their title, tab or file, where those differ.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entry, group_by};
use crate::game::Player;
use crate::notation::sheet::{LabelMeaning, Origin, PlayerName, display_name};
use crate::rules::month_named;
use crate::text::caseless;

/// The names of the tabs and of their files.
#[derive(Default)]
pub(super) struct Sources {
    /// For each tab of each file, in order.
    tabs: Vec<Source>,
    file_stems: Vec<String>,
}

struct Source {
    name: String,
    /// How many tabs of its file have cards.
    tabs_with_cards: usize,
}

impl Sources {
    /// Returns the number of the file's first tab.
    pub fn add_file(&mut self, stem: &str, tab_names: &[Option<&str>]) -> usize {
        let first = self.tabs.len();
        let tabs_with_cards = tab_names.iter().flatten().count();
        self.tabs
            .extend(tab_names.iter().map(|name| Source { name: name.unwrap_or_default().to_owned(), tabs_with_cards }));
        self.file_stems.push(stem.to_owned());
        first
    }

    /// The first file's name, if there are several and all are named for months.
    pub fn first_monthly_file(&self) -> Option<&str> {
        are_months(self.file_stems.iter()).then(|| self.file_stems[0].as_str())
    }

    pub fn has_monthly_tabs(&self) -> bool {
        are_months(self.tabs.iter().map(|tab| &tab.name).filter(|name| !name.is_empty()))
    }
}

/// "May" is a name, but several names that are all months are the parts of one log.
fn are_months<'a>(mut names: impl Iterator<Item = &'a String> + Clone) -> bool {
    names.clone().nth(1).is_some() && names.all(|name| month_named(name).is_some())
}

/// Sets the player of each entry, and returns the names of the players.
pub(super) fn assign(entries: &mut [Entry], sources: &Sources) -> Vec<String> {
    let tabs = group_by(0..entries.len(), |place| entries[place].tab);
    let has_named_cards = entries.iter().any(|entry| entry.identity.player.is_some());
    let title = |entry: &Entry| entry.identity.titles.iter().find_map(|title| LabelMeaning::of(title).name);
    let short_title = |entry: &Entry| title(entry).filter(|title| !title.contains(' '));
    let tab_name = |entry: &Entry| {
        let tab = &sources.tabs[entry.tab];
        LabelMeaning::of(&tab.name).name.filter(|_| tab.tabs_with_cards > 1)
    };
    let file_name = |entry: &Entry| LabelMeaning::of(&sources.file_stems[entry.file]).name;

    name_tabs(entries, &tabs, Origin::Title, short_title, false);
    for of_file in tabs.chunk_by(|first, second| entries[first[0]].file == entries[second[0]].file).collect::<Vec<_>>()
    {
        // Some tabs may have been left out by a choice of cards, or may name their players.
        name_tabs(entries, of_file, Origin::Tab, tab_name, true);
    }
    name_tabs(entries, &tabs, Origin::File, file_name, has_named_cards);
    name_tabs(entries, &tabs, Origin::Title, title, has_named_cards);
    name_tabs(entries, &tabs, Origin::Title, short_title, true);

    // Spellings that differ only in case are one player.
    let mut names = Vec::new();
    let mut numbers = FxHashMap::<String, usize>::default();
    for entry in entries {
        let name = entry.identity.player.as_ref().map_or(Player::ALONE, |player| &player.name);
        entry.player = *numbers.entry(caseless(name).collect()).or_insert_with(|| {
            names.push(name.to_owned());
            names.len() - 1
        });
    }
    names
}

/// Names the player of each tab in which no card has one, if `name_of` gives a name for all those tabs. Unless
/// `one_is_enough`, the names must not all be the same.
fn name_tabs(
    entries: &mut [Entry],
    tabs: &[Vec<usize>],
    origin: Origin,
    name_of: impl Fn(&Entry) -> Option<String>,
    one_is_enough: bool,
) {
    let is_unnamed = |tab: &&Vec<usize>| tab.iter().all(|&place| entries[place].identity.player.is_none());
    let unnamed: Vec<&Vec<usize>> = tabs.iter().filter(is_unnamed).collect();
    let Some(names) = unnamed.iter().map(|tab| name_of(&entries[tab[0]])).collect::<Option<Vec<_>>>() else { return };
    let differ = names.iter().collect::<FxHashSet<_>>().len() > 1;
    if are_months(names.iter()) || !(differ || one_is_enough) {
        return;
    }
    for (tab, name) in unnamed.into_iter().zip(names) {
        for &place in tab {
            let identity = &mut entries[place].identity;
            identity.player = Some(PlayerName { name: display_name(&name), origin: origin.clone() });
            identity.is_in_own_block = true;
        }
    }
}
