//! What sets each card of a sheet apart, who played it, and in which game.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Column;
use super::headings::{Part, Source};
use super::names::{first_term, is_generic};
use super::pads::Pad;
use crate::rules::Term;
use crate::text::{fold, plain};

pub(crate) struct CardLabel {
    /// The words that set the card apart. The only card of a sheet has none.
    pub(crate) text: String,
    /// Those, and all others that stand over it or beside it.
    pub(super) in_full: String,
    pub(crate) player: Option<String>,
    /// Cards with the same number were played against each other.
    pub(crate) game: usize,
}

/// The words of a label, as they are compared.
pub(super) fn words(text: &str) -> Vec<String> {
    let word =
        |word: &str| Some(fold(word)).filter(|it| !it.is_empty()).or((!word.is_ascii()).then(|| word.to_owned()));
    text.split([' ', '\t', '\n', '\u{a0}', ',', ';', '/']).filter_map(word).collect()
}

impl CardLabel {
    /// Of a column that is no card. It is of no game, which its `place` in the sheet ensures.
    pub(super) fn aside(shared: &[Part], column: &Column, place: usize) -> Self {
        let name = column.name.trim_matches('\'');
        let in_full = joined(shared.iter().chain(&column.parts).map(|part| part.clipped().text).chain([name]));
        Self { text: joined([name]), in_full, player: None, game: usize::MAX - place }
    }
}

/// One for each card of each pad.
pub(super) fn label_all(pads: &[Pad]) -> Vec<CardLabel> {
    // Each card's parts, with the number of its pad if that holds several.
    let mut cards: Vec<(Option<usize>, Vec<Part>)> = Vec::new();
    let mut uses = FxHashMap::<&str, usize>::default();
    for (number, pad) in pads.iter().enumerate() {
        let is_lone = pad.cards.len() == 1;
        for card in &pad.cards {
            let own = card.parts.iter().filter(|part| !(is_lone && is_generic(part.text)));
            let parts: Vec<Part> = pad.shared.iter().chain(own).map(|part| part.clipped()).collect();
            let texts: FxHashSet<_> = parts.iter().map(|part| part.text).collect();
            texts.into_iter().for_each(|text| *uses.entry(text).or_default() += 1);
            cards.push(((!is_lone).then_some(number), parts));
        }
    }
    let is_common = |part: &Part| uses[part.text] == cards.len();
    let label = |(_, parts): &(_, Vec<Part>)| CardLabel {
        text: joined(parts.iter().filter(|part| !is_common(part)).map(|part| part.text)),
        in_full: joined(parts.iter().flat_map(|part| [part.over, part.text])),
        player: player(parts, is_common),
        game: 0,
    };
    let mut labels: Vec<CardLabel> = cards.iter().map(label).collect();
    number_games(&mut labels, cards.iter().map(|(pad, _)| *pad));
    let places = numbered(labels.iter().map(|label| words(&label.text)));
    for (label, (place, _)) in labels.iter_mut().zip(places).filter(|(_, (_, of))| *of > 1) {
        let text = if label.text.is_empty() { label.player.as_deref().unwrap_or("card") } else { &label.text };
        label.text = format!("{text} {}", place + 1);
        label.in_full += &format!(" {}", place + 1);
    }
    labels
}

fn joined<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = FxHashSet::default();
    let words = texts.into_iter().filter(|text| seen.insert(text.as_ptr())).flat_map(str::split_whitespace);
    // No label needs more, and a title may be prose.
    plain(&words.take(24).collect::<Vec<_>>().join(" ")).chars().take(200).collect()
}

/// The place of each item among its equals, and how many they are.
fn numbered<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<(usize, usize)> {
    let (mut groups, mut sizes) = (FxHashMap::default(), Vec::new());
    let place = |item| {
        let group = *groups.entry(item).or_insert(sizes.len());
        sizes.resize(sizes.len().max(group + 1), 0);
        sizes[group] += 1;
        (sizes[group] - 1, group)
    };
    let places: Vec<(usize, usize)> = items.map(place).collect();
    places.into_iter().map(|(place, group)| (place, sizes[group])).collect()
}

/// Cards are of one game if their labels differ only in the player. Where players then have several cards, the first
/// of each are one game, if all have equally many; otherwise the sheet does not tell.
fn number_games(labels: &mut [CardLabel], pads: impl Iterator<Item = Option<usize>>) {
    let player = |label: &CardLabel| words(label.player.as_deref().unwrap_or_default());
    let pads: Vec<_> = pads.collect();
    let tables: FxHashSet<_> = (1..pads.len())
        .filter(|&it| pads[it] == pads[it - 1] && labels[it].player != labels[it - 1].player)
        .map(|it| pads[it])
        .collect();
    let occasion = |(label, pad): (&CardLabel, &Option<usize>)| {
        let (mut rest, name) = (words(&label.text), player(label));
        rest.retain(|word| !name.contains(word) && Term::of(word) != Some(Term::Player));
        (pad.filter(|_| tables.contains(pad)), rest)
    };
    let occasions: Vec<_> = labels.iter().zip(&pads).map(occasion).collect();
    let places = numbered(occasions.iter().zip(labels.iter().map(player)));
    let mut counts = FxHashMap::default();
    let is_uneven = |&(occasion, &(_, of)): &(_, &(usize, usize))| *counts.entry(occasion).or_insert(of) != of;
    let uneven: FxHashSet<_> = occasions.iter().zip(&places).filter(is_uneven).map(|(occasion, _)| occasion).collect();
    let mut games = FxHashMap::default();
    for (card, (label, (occasion, (place, _)))) in labels.iter_mut().zip(occasions.iter().zip(places)).enumerate() {
        label.game = if uneven.contains(occasion) { card } else { *games.entry((occasion, place)).or_insert(card) };
    }
}

fn player(parts: &[Part], is_common: impl Fn(&Part) -> bool) -> Option<String> {
    let name = |part: &Part| match part.source {
        Source::Player if part.text.parse::<u32>().is_ok() => Some(format!("Player {}", part.text)),
        Source::Player => Some(joined([part.text])),
        _ if first_term(part.text) == Some(Term::Player) && !is_generic(part.text) => {
            name_in(part.text).or(Some(joined([part.text])))
        }
        // A title over every card names the sheet, unless it is a single word.
        Source::Title if is_common(part) && part.text.contains(' ') => None,
        Source::Tab if is_common(part) => None,
        Source::Occasion => None,
        _ => name_in(part.text),
    };
    let rank = |part: &Part| if first_term(part.text) == Some(Term::Player) { Source::Player } else { part.source };
    parts
        .iter()
        .rev()
        .filter_map(|part| Some((rank(part), name(part)?)))
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, name)| name)
}

/// The name in "Ada", "Ada 2", "Name: Ada" or "Game 2 - Ada", and none in "Friday game" or "3 March".
fn name_in(text: &str) -> Option<String> {
    let words: Vec<&str> = text
        .split_whitespace()
        .map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation() || c == '–'))
        .filter(|it| !it.is_empty())
        .collect();
    let is_number = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    let is_game = words.iter().any(|word| matches!(Term::of(word), Some(Term::Game | Term::Round)));
    let numbers = words.iter().filter(|word| is_number(word)).count();
    let is_plain = if is_game {
        numbers > 0
    } else {
        numbers == 0 || (numbers == 1 && words.last().is_some_and(|it| it.len() < 3 && is_number(it)))
    };
    let name = joined(words.iter().copied().filter(|word| !is_number(word) && !is_generic(word)));
    (is_plain && !name.is_empty()).then_some(name)
}
