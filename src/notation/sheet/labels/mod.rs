//! Gives each card its label: the words that set it apart from the others, by which a user chooses it.
//!
//! `cards` and `totals` collect a [`LabelSource`] for each card, and call [`label_all`]. `roles` says what each cell
//! means, and `identity` combines the cells into a player and a game.

mod identity;
mod roles;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell_text::is_distinctive;
use crate::text::{Error, Result, fold, quote};
pub(super) use identity::is_summary_row;
pub(crate) use identity::{Identity, LabelOrigin, PlayerName, display_name};
pub(crate) use roles::{CustomHeadings, LabelMeaning, is_same_heading};
pub(super) use roles::{LabelCell, Role, Scope, is_summary};

/// The location of a card, and the cells that say something about it.
pub(super) struct LabelSource<'a> {
    /// The cells, the outermost first.
    pub cells: Vec<LabelCell<'a>>,
    /// The index of the tab in the file.
    pub tab: usize,
    pub tab_name: &'a str,
    pub block: BlockId,
}

/// Identifies the cards of a tab that are laid out together. A season takes them as one game if no label says
/// otherwise.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct BlockId {
    /// The first column of the region.
    pub(crate) first_column: usize,
    /// The number of gaps before the card, in a layout where only gaps separate the games. Otherwise it is 0.
    pub(crate) gaps_before: usize,
    /// A number for the block or the line, in a layout where each holds one game. Otherwise it is 0.
    pub(crate) number: usize,
}

pub(crate) struct CardLabel {
    /// The words that set the card apart. The only card of a sheet has none.
    pub(crate) text: String,
    /// All the words over the card or beside it, including those that other cards share.
    pub(super) full_text: String,
    /// An error here is reported only if the card is read as part of a season.
    pub(crate) identity: Result<Identity>,
    pub(crate) tab: usize,
    pub(crate) block: BlockId,
}

/// Splits a label into words, folded for comparison. A word that folds to nothing is kept if it is not ASCII.
pub(super) fn label_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in text.split([' ', '\t', '\n', '\u{a0}', ',', ';', '/']) {
        let folded = fold(word);
        if !folded.is_empty() {
            words.push(folded);
        } else if !word.is_ascii() {
            words.push(word.to_owned());
        }
    }
    words
}

impl CardLabel {
    /// Labels a summary or a column that was set aside. `name` is what a message calls it.
    pub(super) fn of_non_card(card: &LabelSource, name: &str) -> Self {
        let name = name.trim_matches('\'');
        let full_text = joined(card.cells.iter().map(|cell| cell.text).chain([card.tab_name, name]));
        Self {
            text: display_name(name),
            full_text,
            identity: Ok(Identity::default()),
            tab: card.tab,
            block: card.block,
        }
    }

    /// Adds the card's label to an error.
    pub(crate) fn locate_error(&self, error: Error) -> Error {
        if self.text.is_empty() { error } else { error.within(format!("card {}", quote(&self.text))) }
    }

    pub(super) fn player(&self) -> Option<&str> {
        Some(&self.identity.as_ref().ok()?.player.as_ref()?.name)
    }
}

impl<'a> LabelSource<'a> {
    /// Returns the texts that may be in the label. An ignored cell counts only if the card has no label but its titles.
    fn texts(&self) -> impl Iterator<Item = &'a str> {
        let is_label = |cell: &LabelCell| match cell.role {
            Role::Ignored => false,
            Role::Unheaded => is_distinctive(cell.text),
            Role::Player | Role::Date | Role::Game => true,
        };
        let has_own = self.cells.iter().any(|cell| is_label(cell) && cell.scope != Scope::Title);
        let is_shown = move |cell: &&LabelCell| is_label(cell) || (cell.role == Role::Ignored && !has_own);
        [self.tab_name].into_iter().chain(self.cells.iter().filter(is_shown).map(|cell| cell.text))
    }
}

/// Returns a label for each card. A text that every card has is left out, because it sets none apart.
pub(super) fn label_all(cards: &[LabelSource]) -> Vec<CardLabel> {
    let mut uses_in_file = FxHashMap::<&str, usize>::default();
    let mut uses_in_tab = FxHashMap::<(usize, &str), usize>::default();
    let mut cards_in_tab = FxHashMap::<usize, usize>::default();
    for card in cards {
        *cards_in_tab.entry(card.tab).or_default() += 1;
        for text in card.texts().collect::<FxHashSet<_>>() {
            *uses_in_file.entry(text).or_default() += 1;
            *uses_in_tab.entry((card.tab, text)).or_default() += 1;
        }
    }
    let label = |card: &LabelSource| {
        let is_on_every_card = |text: &str| uses_in_tab.get(&(card.tab, text)) == cards_in_tab.get(&card.tab);
        let headed = card.cells.iter().flat_map(|cell| [cell.heading, cell.text]);
        CardLabel {
            text: joined(card.texts().filter(|text| uses_in_file[text] < cards.len())),
            full_text: joined([card.tab_name].into_iter().chain(headed)),
            identity: Identity::read(&card.cells, &is_on_every_card),
            tab: card.tab,
            block: card.block,
        }
    };
    let mut labels: Vec<CardLabel> = cards.iter().map(label).collect();
    number_equal_labels(&mut labels);
    labels
}

/// Joins texts with spaces. A cell that comes twice is used once.
fn joined<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = FxHashSet::default();
    display_name(&texts.into_iter().filter(|text| seen.insert(text.as_ptr())).collect::<Vec<_>>().join(" "))
}

/// Makes "Ada" and "Ada" into "Ada 1" and "Ada 2".
fn number_equal_labels(labels: &mut [CardLabel]) {
    let mut groups = FxHashMap::<Vec<String>, Vec<usize>>::default();
    for (index, label) in labels.iter().enumerate() {
        groups.entry(label_words(&label.text)).or_default().push(index);
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        for (number, index) in (1..).zip(group) {
            let label = &mut labels[index];
            let text = if label.text.is_empty() { label.player().unwrap_or("card") } else { &label.text };
            label.text = format!("{text} {number}");
            label.full_text += &format!(" {number}");
        }
    }
}
