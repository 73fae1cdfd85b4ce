//! Helpers for names and short phrases.
//!
//! [`fold`] and [`nearest`] match what people type loosely. [`list`] and [`count`] write English phrases.
//! [`escape_controls`] and [`quote`] put other people's text in a message safely.

use unicode_normalization::UnicodeNormalization;

/// The letters and digits of a name, without case or accents, so that spellings of one name are equal.
pub(crate) fn fold(name: &str) -> String {
    let is_kept = |&c: &char| c.is_alphanumeric() || c == '+';
    if name.is_ascii() {
        let mut folded = name.to_ascii_lowercase();
        folded.retain(|c| is_kept(&c));
        return folded;
    }
    caseless(name).filter(is_kept).collect::<String>().replace('ß', "ss")
}

/// Whether two names differ only in case, or in how their accents are encoded. Zoe and Zoë are different names.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    caseless(a).eq(caseless(b))
}

/// The characters of a name as [`same_name`] compares them.
pub(crate) fn caseless(name: &str) -> impl Iterator<Item = char> {
    name.nfkd().flat_map(char::to_lowercase)
}

/// The standard spelling of a preset name, a box id or a word value: lower case, with `-` for `_`.
pub(crate) fn word(typed: &str) -> String {
    typed.trim().to_lowercase().replace('_', "-")
}

/// The answer whose spelling is closest to `typed`, if any is close.
pub(crate) fn nearest<'a, T>(typed: &str, spellings: impl IntoIterator<Item = (&'a str, T)>) -> Option<T> {
    let typed: String = fold(typed).chars().take(64).collect();
    let scored = spellings.into_iter().map(|(spelling, answer)| {
        let spelling = fold(spelling);
        let prefix_score = if typed.len() >= 3 && spelling.starts_with(&typed) { 0.7 } else { 0.0 };
        // The distance is slow to find, and most spellings share too few letters to need it.
        let shared = typed.chars().filter(|&letter| spelling.contains(letter)).count();
        let may_be_close = 2 * shared >= typed.chars().count().max(spelling.chars().count());
        let similarity = if may_be_close { strsim::normalized_damerau_levenshtein(&typed, &spelling) } else { 0.0 };
        (similarity.max(prefix_score), answer)
    });
    let close = scored.filter(|(similarity, _)| *similarity >= 0.6);
    close.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, answer)| answer)
}

/// The advice to give after an unknown word: the nearest choice, if there is one, and then all the choices.
pub(crate) fn hint(typed: &str, choices: &[&str]) -> String {
    let all = list(choices, "or");
    match nearest(typed, choices.iter().map(|&choice| (choice, choice))) {
        Some(near) => format!("did you mean '{near}'? Use {all}"),
        None => format!("use {all}"),
    }
}

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, joiner: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {joiner} {last}", items.join(", ")),
        None => "none".to_owned(),
    }
}

/// The first `most` items and the number of the others: `a, b and 3 more`.
pub(crate) fn list_first(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    list(items.take(most).chain(more), "and")
}

/// `1 roll`, `2 rolls`, `2 boxes`.
pub(crate) fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = match (number.as_str(), noun.ends_with(['x', 's'])) {
        ("1", _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{number} {noun}{ending}")
}

/// Escapes the characters that a terminal would obey, or that XML cannot hold.
pub(crate) fn escape_controls(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Puts typed input in quotes, and cuts it short after 160 characters.
pub(crate) fn quote(typed: &str) -> String {
    match typed.char_indices().nth(160) {
        Some((cut, _)) => format!("'{}...'", &typed[..cut]),
        None => format!("'{typed}'"),
    }
}

/// Cuts the middle out of a message that repeats a very long input.
pub(crate) fn abridged(text: &str) -> String {
    let start = |(place, _)| place;
    match (text.char_indices().nth(200).map(start), text.char_indices().nth_back(200).map(start)) {
        (Some(head), Some(tail)) if tail > head + 1000 => format!("{}...{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_accents_and_punctuation() {
        assert_eq!(fold("Große Straße"), "grossestrasse");
        assert_eq!(fold("GROẞE_STRASSE"), "grossestrasse");
        assert_eq!(fold("Sm. Straight"), "smstraight");
        assert_eq!(fold("Kåk"), fold("ka\u{30a}k"));
    }

    #[test]
    fn only_near_misses_are_suggested() {
        let choices = ["official", "plain"];
        assert!(hint("oficial", &choices).starts_with("did you mean 'official'"));
        assert_eq!(hint("zzz", &choices), "use official or plain");
    }

    #[test]
    fn escape_codes_become_text() {
        assert_eq!(escape_controls("a\x1b[31m\nb é"), r"a\u{1b}[31m\nb é");
    }
}
