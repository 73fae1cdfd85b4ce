//! The stock names of boxes and the words of a score sheet, from one file for each language in `data/names`.
//!
//! `Rules::known_box` falls back on [`StockName::find`]. The sheet reader classifies labels with [`Term::all_in`].

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Preset;
use crate::text::fold;

macro_rules! files {
    ($($name:literal),+) => { [$(include_str!(concat!("../../data/names/", $name, ".toml"))),+] };
}

const FILES: &[&str] =
    &files!["english", "german", "swedish", "norwegian", "danish", "finnish", "dutch", "french", "spanish"];

/// What a word on a score sheet means. data/names/english.toml explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Term {
    Total,
    Grand,
    Upper,
    Lower,
    Bonus,
    Extra,
    Yahtzee,
    Filler,
    Score,
    Points,
    Max,
    Remark,
    Summary,
    Player,
    Date,
    Period,
    Game,
    Round,
    Number,
    Zero,
    Away,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Language {
    game: Option<String>,
    months: [String; 12],
    #[serde(default)]
    people: Vec<String>,
    /// By the id of the box.
    boxes: BTreeMap<String, Vec<String>>,
    /// The same for the boxes of Maxi Yatzy. Some of these names mean another box on a card that lacks them.
    #[serde(default)]
    maxi_boxes: BTreeMap<String, Vec<String>>,
    words: BTreeMap<Term, Vec<String>>,
}

/// The box that a stock name means.
#[derive(Clone, Copy)]
pub(crate) struct StockName {
    pub(crate) id: &'static str,
    /// The box of Maxi Yatzy that it means instead, on a card that has that box.
    pub(crate) maxi_id: Option<&'static str>,
    /// The game that it suggests, where that is not Yahtzee.
    pub(crate) game: Option<&'static str>,
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    FILES.iter().map(|text| toml::from_str(text).unwrap_or_else(|cause| unreachable!("{cause}"))).collect()
});

static NAMES: LazyLock<FxHashMap<String, StockName>> = LazyLock::new(|| {
    let of_language = |language: &'static Language| {
        // A box that is named after a preset, as "Generala" is, suggests that game even if its language does not.
        let game = |name: &'static str| language.game.as_deref().or_else(|| Preset::of_game(name).map(|_| name));
        let stock_name = move |id, name| (fold(name), StockName { id, maxi_id: None, game: game(name) });
        language.boxes.iter().flat_map(move |(id, names)| names.iter().map(move |name| stock_name(id, name)))
    };
    let mut all: FxHashMap<_, _> = LANGUAGES.iter().flat_map(of_language).collect();
    for (id, names) in LANGUAGES.iter().flat_map(|language| &language.maxi_boxes) {
        for name in names {
            all.entry(fold(name)).or_insert(StockName { id, maxi_id: None, game: None }).maxi_id = Some(id);
        }
    }
    all
});

static TERMS: LazyLock<FxHashMap<String, Term>> = LazyLock::new(|| {
    let lists = LANGUAGES.iter().flat_map(|language| &language.words);
    lists.flat_map(|(&term, words)| words.iter().map(move |word| (fold(word), term))).collect()
});

/// The number of each month, by its names and their prefixes. English is inserted last, so that "Mar" is March.
static MONTHS: LazyLock<FxHashMap<String, u8>> = LazyLock::new(|| {
    let mut months = FxHashMap::default();
    for (number, name) in LANGUAGES.iter().rev().flat_map(|language| (1..).zip(&language.months)) {
        let name = fold(name);
        months.extend((3..=name.len()).filter_map(|end| Some((name.get(..end)?.to_owned(), number))));
    }
    months
});

/// The number of the month that a word names, from 1.
pub(crate) fn month_named(word: &str) -> Option<u8> {
    MONTHS.get(&fold(word)).copied()
}

/// Whether a text is a word of a score sheet that is also a person's name, as "Major" is.
pub(crate) fn is_also_person(text: &str) -> bool {
    LANGUAGES.iter().flat_map(|language| &language.people).any(|person| person.eq_ignore_ascii_case(text))
}

impl StockName {
    pub(crate) fn find(folded: &str) -> Option<Self> {
        NAMES.get(folded).copied()
    }

    /// Every stock name of a box, with the short form first.
    pub(super) fn all_for(id: &str) -> impl Iterator<Item = &'static str> {
        let lists = move |language: &'static Language| [language.boxes.get(id), language.maxi_boxes.get(id)];
        LANGUAGES.iter().flat_map(lists).flatten().flatten().map(String::as_str)
    }
}

impl Term {
    /// The meaning of a whole text.
    pub(crate) fn of(text: &str) -> Option<Self> {
        TERMS.get(&fold(text)).copied()
    }

    /// The meaning of each word of a text. A compound such as "Zwischensumme" counts as its two parts.
    pub(crate) fn all_in(text: &str) -> Vec<Option<Self>> {
        let of_word = |word: String| {
            let parts = |(cut, _)| match [&word[..cut], &word[cut..]].map(|part| TERMS.get(part).copied()) {
                // A shorter part would make "Casey" a compound.
                parts @ [Some(_), Some(_)] if cut >= 3 && word.len() - cut >= 2 => Some(parts.to_vec()),
                parts @ [_, Some(Self::Total)] => Some(parts.to_vec()),
                _ => None,
            };
            let whole = TERMS.get(&word).map(|&term| vec![Some(term)]);
            whole.or_else(|| word.char_indices().take(24).find_map(parts)).unwrap_or(vec![None])
        };
        let words = text.split(|c: char| !c.is_alphabetic() && !unicode_normalization::char::is_combining_mark(c));
        match Self::of(text) {
            Some(term) => vec![Some(term)],
            None => words.filter(|word| !word.is_empty()).map(fold).flat_map(of_word).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn each_name_and_word_means_one_thing() {
        let yatzy: Rules = "yatzy".parse().unwrap();
        let maxi: Rules = "maxi-yatzy".parse().unwrap();
        for language in &*LANGUAGES {
            for (id, name) in
                language.maxi_boxes.iter().flat_map(|(id, names)| names.iter().map(move |name| (id, name)))
            {
                assert_eq!(maxi.known_box(name).map(|found| &maxi.box_definition(found).id), Some(id), "{name}");
                assert!(matches!(Term::of(name), None | Some(Term::Yahtzee)), "{name}");
            }
            for (id, name) in language.boxes.iter().flat_map(|(id, names)| names.iter().map(move |name| (id, name))) {
                assert_eq!(yatzy.known_box(name).map(|found| &yatzy.box_definition(found).id), Some(id), "{name}");
                assert!(matches!(Term::of(name), None | Some(Term::Yahtzee)), "{name}");
            }
            assert!(language.people.iter().all(|word| Term::of(word).is_some()), "{:?}", language.people);
            for (number, month) in (1..).zip(&language.months) {
                assert_eq!(month_named(month), Some(number), "{month}");
            }
            for (&term, words) in &language.words {
                words.iter().for_each(|word| assert_eq!(Term::of(word), Some(term), "{word}"));
            }
        }
    }
}
