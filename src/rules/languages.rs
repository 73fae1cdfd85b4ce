//! The stock names of boxes and the words of a score sheet, from a file for each language in data/names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::text::fold;

macro_rules! files {
    ($($name:literal),+) => { [$(include_str!(concat!("../../data/names/", $name, ".toml"))),+] };
}

const FILES: [&str; 8] = files!["english", "german", "swedish", "norwegian", "danish", "dutch", "french", "spanish"];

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
    Player,
    Game,
    Round,
    Date,
    Zero,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Language {
    game: Option<String>,
    /// By the id of the box.
    boxes: BTreeMap<String, Vec<String>>,
    words: BTreeMap<Term, Vec<String>>,
}

#[derive(Clone, Copy)]
pub(crate) struct StockName {
    pub(crate) id: &'static str,
    /// The game that it suggests, where that is not Yahtzee.
    pub(crate) game: Option<&'static str>,
}

static LANGUAGES: LazyLock<[Language; 8]> =
    LazyLock::new(|| FILES.map(|text| toml::from_str(text).unwrap_or_else(|cause| unreachable!("{cause}"))));

static NAMES: LazyLock<FxHashMap<String, StockName>> = LazyLock::new(|| {
    let of_language = |language: &'static Language| {
        let game = language.game.as_deref();
        language
            .boxes
            .iter()
            .flat_map(move |(id, names)| names.iter().map(move |it| (fold(it), StockName { id, game })))
    };
    LANGUAGES.iter().flat_map(of_language).collect()
});

static TERMS: LazyLock<FxHashMap<String, Term>> = LazyLock::new(|| {
    let lists = LANGUAGES.iter().flat_map(|language| &language.words);
    lists.flat_map(|(&term, words)| words.iter().map(move |word| (fold(word), term))).collect()
});

impl StockName {
    pub(crate) fn find(folded: &str) -> Option<Self> {
        NAMES.get(folded).copied()
    }

    /// The short form first.
    pub(super) fn all_for(id: &str) -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().filter_map(move |language| language.boxes.get(id)).flatten().map(String::as_str)
    }
}

impl Term {
    /// Of a whole text.
    pub(crate) fn of(text: &str) -> Option<Self> {
        TERMS.get(&fold(text)).copied()
    }

    /// Of each word, with a compound such as "Zwischensumme" as its two parts.
    pub(crate) fn all_in(text: &str) -> Vec<Option<Self>> {
        let of_word = |word: String| {
            let parts = |(cut, _)| match [&word[..cut], &word[cut..]].map(|part| TERMS.get(part).copied()) {
                parts @ ([Some(_), Some(_)] | [_, Some(Self::Total)]) => Some(parts.to_vec()),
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
        for language in &*LANGUAGES {
            for (id, name) in language.boxes.iter().flat_map(|(id, names)| names.iter().map(move |name| (id, name))) {
                assert_eq!(yatzy.known_box(name).map(|found| &yatzy.category(found).id), Some(id), "{name}");
                assert!(matches!(Term::of(name), None | Some(Term::Yahtzee)), "{name}");
            }
            for (&term, words) in &language.words {
                words.iter().for_each(|word| assert_eq!(Term::of(word), Some(term), "{word}"));
            }
        }
    }
}
