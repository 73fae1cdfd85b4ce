//! Reads a line of entries, each a name and a score: `ones=3 fh=25`, `Aces: 3, Full House: 25`, or `aces 3, twos 6,
//! fh`.
//!
//! [`read_entries`] serves typed cards, the results of turns and the cells of a sheet. A score is always one word, so a
//! name may contain spaces.

use super::paper::{RowKind, TICK, WrittenRow, read_score};
use crate::rules::{BoxId, Rules, StockName, Term};
use crate::text::{Result, fold, quote, refuse};

/// The most words in a name.
const MOST_WORDS: usize = 8;

/// How to read a name that has no `=` or `:` after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BareName {
    /// It is an error.
    Refused,
    /// Its score follows after a space.
    BeforeScore,
    /// As `BeforeScore`, but a box that pays a fixed amount may omit the score.
    FixedPay,
}

/// The first entry of a text, and the text after it.
struct SplitEntry<'a> {
    name: &'a str,
    score: &'a str,
    rest: &'a str,
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ',' || symbol == ';'
}

/// Splits a text into its first word and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(is_separator).unwrap_or(text.len()))
}

/// Returns the offsets at which a name could end: after each of the first words, and at the end of the text.
fn word_ends(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let gaps = text.match_indices(|symbol: char| symbol.is_whitespace() || "=:(".contains(symbol)).map(|(end, _)| end);
    gaps.take(MOST_WORDS).chain([text.len()]).collect::<Vec<_>>().into_iter()
}

/// Returns the box whose name a text begins with. "Two Pairs" does not begin with the box "Two", even under rules that
/// lack Two Pairs.
pub(super) fn leading_box(rules: &Rules, text: &str) -> Option<BoxId> {
    let is_name = |start: &&str| rules.known_box(start).is_some() || StockName::find(&fold(start)).is_some();
    rules.known_box(word_ends(text).rev().map(|end| &text[..end]).find(is_name)?)
}

/// Whether a text begins with the name of a box, a bonus or a total. This is faster than a failed [`read_entries`],
/// which searches for a similar name.
pub(super) fn begins_with_row_name(rules: &Rules, text: &str) -> bool {
    let text = text.trim_matches(is_separator);
    word_ends(text).any(|end| RowKind::read(rules, &text[..end]).is_some())
}

pub(super) fn read_entries<'a>(rules: &Rules, text: &'a str, bare: BareName) -> Result<Vec<WrittenRow<'a>>> {
    let mut text = text.trim_matches(is_separator);
    let mut rows = Vec::new();
    while !text.is_empty() {
        let SplitEntry { name, score, rest } = split_entry(rules, text, bare)?;
        if name.is_empty() {
            refuse!(Card, "{} has no box's name; write it as in fh={score}", quote(&text[..text.len() - rest.len()]));
        }
        rows.push(WrittenRow { kind: RowKind::find(rules, name)?, name, score, line: None });
        text = rest.trim_start_matches(is_separator);
    }
    Ok(rows)
}

fn split_entry<'a>(rules: &Rules, text: &'a str, bare: BareName) -> Result<SplitEntry<'a>> {
    let head = text[..text.find(['=', ':', ',', ';']).unwrap_or(text.len())].trim_end();
    let after_sign = text[head.len()..].trim_start().strip_prefix(['=', ':']);
    // The text before a sign may be one name, or several entries, as in "aces 3 fh=25".
    let may_be_spaced = bare != BareName::Refused && (after_sign.is_none() || rules.known_box(head).is_none());
    if may_be_spaced && let Some(entry) = split_spaced_entry(rules, text, head, bare) {
        return Ok(entry);
    }
    let Some(after_sign) = after_sign else { return refuse_unscored(rules, head) };
    let (score, rest) = split_word(after_sign);
    Ok(SplitEntry { name: head, score, rest })
}

/// Splits off a first entry that has no `=` or `:`. `head` is the text up to the first of those, a comma or a
/// semicolon.
fn split_spaced_entry<'a>(rules: &Rules, text: &'a str, head: &str, bare: BareName) -> Option<SplitEntry<'a>> {
    let has_sign_at = |end: usize| text[end..].trim_start().starts_with(['=', ':', '(']);
    let entry_with_name_to = |end: usize| {
        let (score, rest) = split_word(&text[end..]);
        read_score(score).map(|_| SplitEntry { name: &text[..end], score, rest })
    };
    let longest_box_name = word_ends(head).rev().find_map(|end| Some((end, rules.known_box(&head[..end])?)));
    // In "yahtzee bonus 100", the box's name is only the start of another row's.
    let continues_at = |end: usize| matches!(Term::all_in(&head[end..]).first(), Some(Some(Term::Bonus | Term::Total)));
    if let Some((end, id)) = longest_box_name
        && !(Some(id) == rules.yahtzee_box() && continues_at(end))
    {
        let entry = entry_with_name_to(end);
        let may_omit_score = bare == BareName::FixedPay && !has_sign_at(end);
        let Some(pay) = rules.fixed_pay(id).filter(|_| may_omit_score) else { return entry };
        // In "fh 3 of a kind 22", the 3 begins the next name and is not the score.
        let next = head[end..].trim_start();
        let first_word_end = split_word(next).0.len();
        let begins_name = word_ends(next).any(|end| end > first_word_end && rules.known_box(&next[..end]).is_some());
        return match entry {
            Some(entry) if read_score(entry.score) == Some(pay.into()) || !begins_name => Some(entry),
            _ => Some(SplitEntry { name: &text[..end], score: TICK, rest: &text[end..] }),
        };
    }
    // The name of a bonus or a total may itself contain a number, as in "Bonus at 63=35".
    let entry = word_ends(head).filter(|&end| end < head.len()).find_map(entry_with_name_to)?;
    let rest_of_head = head.get(text.len() - entry.rest.len()..).unwrap_or_default();
    let has_later_name = || rest_of_head.split_whitespace().any(|word| RowKind::read(rules, word).is_some());
    (!has_sign_at(head.len()) || has_later_name()).then_some(entry)
}

fn refuse_unscored<T>(rules: &Rules, head: &str) -> Result<T> {
    match leading_box(rules, head) {
        Some(id) => {
            let definition = rules.box_definition(id);
            let scores = rules.scores(id);
            let example = format!("{}={}", definition.id, scores[scores.len() / 2]);
            refuse!(
                Card,
                "{} gives no score for {}; write it as in {example}, or x for a crossed-out box",
                quote(head),
                definition.name
            )
        }
        None if let (Some(_), Err(near_miss)) = (rules.nearest_box(head), rules.find_box(head)) => Err(near_miss),
        None => refuse!(Card, "{} has no '='; write each box as name=score, as in \"ones=3 fh=25 y=x\"", quote(head)),
    }
}
