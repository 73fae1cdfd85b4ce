//! A line of entries: `ones=3 fh=25`, `Aces: 3, Full House: 25`, or `aces 3, twos 6, fh`.

use super::paper::{RowKind, TICK, WrittenRow, read_score};
use crate::rules::{BoxId, Rules, StockName, Term};
use crate::text::{Result, fold, quote, refuse};

/// No name has more.
const MOST_WORDS: usize = 8;

/// What a box's name means with no `=` after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BareName {
    /// Nothing.
    Refused,
    /// Its score follows after a space.
    BeforeScore,
    /// That or else, for a box that pays a fixed amount, that amount.
    FixedPay,
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ',' || symbol == ';'
}

/// The first word, and what follows it.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(is_gap).unwrap_or(text.len()))
}

/// Where each of the first words of a text ends.
fn word_ends(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let gaps = text.match_indices(|c: char| c.is_whitespace() || "=:(".contains(c)).map(|(end, _)| end);
    gaps.take(MOST_WORDS).chain([text.len()]).collect::<Vec<_>>().into_iter()
}

/// The box whose name a text begins with. "Two Pairs" does not begin with "Two", even under rules that lack that box.
pub(super) fn leading_box(rules: &Rules, text: &str) -> Option<BoxId> {
    let is_name = |start: &&str| rules.known_box(start).is_some() || StockName::find(&fold(start)).is_some();
    rules.known_box(word_ends(text).rev().map(|end| &text[..end]).find(is_name)?)
}

/// Whether a text begins with the name of a box or a sum. It is quicker than a refusal, which looks for a near miss.
pub(super) fn begins_with_row_name(rules: &Rules, text: &str) -> bool {
    let text = text.trim_matches(is_gap);
    word_ends(text).any(|end| RowKind::read(rules, &text[..end]).is_some())
}

/// A score is one word, so a name may hold spaces.
pub(super) fn read_entries<'a>(rules: &Rules, text: &'a str, bare: BareName) -> Result<Vec<WrittenRow<'a>>> {
    let mut rest = text.trim_matches(is_gap);
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let head = rest[..rest.find(['=', ':', ',', ';']).unwrap_or(rest.len())].trim_end();
        let after_sign = rest[head.len()..].trim_start().strip_prefix(['=', ':']);
        let is_one_name = after_sign.is_some() && (bare == BareName::Refused || rules.known_box(head).is_some());
        let spaced =
            (bare != BareName::Refused && !is_one_name).then(|| spaced_entry(rules, rest, head, bare)).flatten();
        let (name, (score, after)) = match (spaced, after_sign) {
            (Some(entry), _) => entry,
            (None, Some(after)) => (head, word(after)),
            (None, None) => return refuse_unscored(rules, head),
        };
        if name.is_empty() {
            refuse!(Card, "{} has no box's name; write it as in fh={score}", quote(&rest[..rest.len() - after.len()]));
        }
        rows.push(WrittenRow { kind: RowKind::find(rules, name)?, name, score, line: None });
        rest = after.trim_start_matches(is_gap);
    }
    Ok(rows)
}

/// The name, the score and the rest, where the first entry of a text has no `=`. `head` runs up to the next sign.
fn spaced_entry<'a>(rules: &Rules, text: &'a str, head: &str, bare: BareName) -> Option<(&'a str, (&'a str, &'a str))> {
    let is_signed = |end: usize| text[end..].trim_start().starts_with(['=', ':', '(']);
    let scored = |end: usize| Some(word(&text[end..])).filter(|(score, _)| read_score(score).is_some());
    let named = word_ends(head).rev().find_map(|end| Some((end, rules.known_box(&head[..end])?)));
    // In "yahtzee bonus 100" the box's name only begins that of another row.
    let is_bonus = |end: usize| matches!(Term::all_in(&head[end..]).first(), Some(Some(Term::Bonus | Term::Total)));
    if let Some((end, id)) = named.filter(|&(end, id)| Some(id) != rules.yahtzee_box() || !is_bonus(end)) {
        let pay = rules.fixed_pay(id).filter(|_| bare == BareName::FixedPay && !is_signed(end));
        // In "fh 3 of a kind 22" the 3 begins a name.
        let next = head[end..].trim_start();
        let begins_name = word_ends(next).any(|it| it > word(next).0.len() && rules.known_box(&next[..it]).is_some());
        let score = scored(end)
            .filter(|(score, _)| pay.is_none_or(|pay| read_score(score) == Some(pay.into()) || !begins_name));
        return Some((&text[..end], score.or(pay.map(|_| (TICK, &text[end..])))?));
    }
    // The name of a sum may hold a number itself, as in "Bonus at 63=35".
    let end = word_ends(head).find(|&end| end < head.len() && scored(end).is_some())?;
    let (score, after) = scored(end)?;
    let later = head.get(text.len() - after.len()..).unwrap_or_default();
    let is_entry = !is_signed(head.len()) || later.split_whitespace().any(|it| RowKind::read(rules, it).is_some());
    is_entry.then_some((&text[..end], (score, after)))
}

fn refuse_unscored<T>(rules: &Rules, head: &str) -> Result<T> {
    match leading_box(rules, head) {
        Some(id) => {
            let category = rules.category(id);
            let scores = rules.scores(id);
            let example = format!("{}={}", category.id, scores[scores.len() / 2]);
            refuse!(
                Card,
                "{} gives no score for {}; write it as in {example}, or x for a crossed-out box",
                quote(head),
                category.name
            )
        }
        None if let (Some(_), Err(near_miss)) = (rules.nearest_box(head), rules.find_box(head)) => Err(near_miss),
        None => refuse!(Card, "{} has no '='; write each box as name=score, as in \"ones=3 fh=25 y=x\"", quote(head)),
    }
}
