//! The label of each card: the words that set it apart from the others, by which a user chooses it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::headings::{LabelCell, Place};
use super::identity::{Identity, tidy};
use super::names::is_telling;
use super::roles::Role;
use crate::text::{Error, Result, fold, quote};

/// Where a card stands, and the cells that say something about it.
pub(super) struct CardCells<'a> {
    /// The outermost first.
    pub cells: Vec<LabelCell<'a>>,
    /// The place of its tab among all the file's tabs.
    pub tab: usize,
    pub tab_name: &'a str,
    pub block: BlockId,
}

/// It is equal for the cards of one block of a tab.
pub(crate) type BlockId = [usize; 3];

pub(crate) struct CardLabel {
    /// The words that set the card apart. The only card of a sheet has none.
    pub(crate) text: String,
    /// Those, and all others that stand over it or beside it.
    pub(super) in_full: String,
    /// A fault in it matters only where the card counts as a game of a season.
    pub(crate) identity: Result<Identity>,
    pub(crate) tab: usize,
    pub(crate) block: BlockId,
}

/// The words of a label, as they are compared.
pub(super) fn words(text: &str) -> Vec<String> {
    let word =
        |word: &str| Some(fold(word)).filter(|it| !it.is_empty()).or((!word.is_ascii()).then(|| word.to_owned()));
    text.split([' ', '\t', '\n', '\u{a0}', ',', ';', '/']).filter_map(word).collect()
}

impl CardLabel {
    /// Of a column that is no card, with what a note calls it.
    pub(super) fn aside(card: &CardCells, name: &str) -> Self {
        let name = name.trim_matches('\'');
        let in_full = joined(card.cells.iter().map(|cell| cell.text).chain([card.tab_name, name]));
        Self { text: tidy(name), in_full, identity: Ok(Identity::default()), tab: card.tab, block: card.block }
    }

    /// Places an error in this card.
    pub(crate) fn blamed(&self, error: Error) -> Error {
        if self.text.is_empty() { error } else { error.within(format!("card {}", quote(&self.text))) }
    }

    pub(super) fn player(&self) -> Option<&str> {
        Some(&self.identity.as_ref().ok()?.player.as_ref()?.0)
    }
}

impl<'a> CardCells<'a> {
    /// The texts that may be in its label. An ignored cell is one only where the card has no other.
    fn texts(&self) -> impl Iterator<Item = &'a str> {
        let is_label = |cell: &LabelCell| match cell.role {
            Role::Ignored => false,
            Role::Unheaded => is_telling(cell.text),
            Role::Player | Role::Date | Role::Game => true,
        };
        let has_own = self.cells.iter().any(|cell| is_label(cell) && cell.place != Place::Title);
        let is_shown = move |cell: &&LabelCell| is_label(cell) || (cell.role == Role::Ignored && !has_own);
        [self.tab_name].into_iter().chain(self.cells.iter().filter(is_shown).map(|cell| cell.text))
    }
}

/// One label for each card.
pub(super) fn label_all(cards: &[CardCells]) -> Vec<CardLabel> {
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
    let label = |card: &CardCells| {
        let is_on_every_card = |text: &str| uses_in_tab.get(&(card.tab, text)) == cards_in_tab.get(&card.tab);
        let headed = card.cells.iter().flat_map(|cell| [cell.heading, cell.text]);
        CardLabel {
            text: joined(card.texts().filter(|text| uses_in_file[text] < cards.len())),
            in_full: joined([card.tab_name].into_iter().chain(headed)),
            identity: Identity::read(&card.cells, is_on_every_card),
            tab: card.tab,
            block: card.block,
        }
    };
    let mut labels: Vec<CardLabel> = cards.iter().map(label).collect();
    number_equal_labels(&mut labels);
    labels
}

fn joined<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = FxHashSet::default();
    tidy(&texts.into_iter().filter(|text| seen.insert(text.as_ptr())).collect::<Vec<_>>().join(" "))
}

/// Makes "Ada" and "Ada" into "Ada 1" and "Ada 2".
fn number_equal_labels(labels: &mut [CardLabel]) {
    let mut groups = FxHashMap::<Vec<String>, Vec<usize>>::default();
    for (place, label) in labels.iter().enumerate() {
        groups.entry(words(&label.text)).or_default().push(place);
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        for (number, place) in (1..).zip(group) {
            let label = &mut labels[place];
            let text = if label.text.is_empty() { label.player().unwrap_or("card") } else { &label.text };
            label.text = format!("{text} {number}");
            label.in_full += &format!(" {number}");
        }
    }
}
