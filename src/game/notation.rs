//! Reading a card from text: `name=score` entries, or Verhoeff's notation.

use super::paper::{self, Label, Section, Written};
use super::{Card, verhoeff};
use crate::rules::Rules;
use crate::text::{Limit, Result, fold, quote, refuse};

/// The game whose names a card was written with, where that is not Yahtzee.
pub(crate) type Foreign = Option<&'static str>;

/// Reads what `--card` takes. `total` is a `--total` beside it.
pub(super) fn read_text(rules: &Rules, text: &str, total: Option<u32>) -> Result<(Card, Foreign)> {
    Limit::CARD.check(text.len())?;
    if verhoeff::is_meant(text) {
        return Ok((verhoeff::read(rules, text.trim(), total)?, None));
    }
    let mut rows = Vec::new();
    for line in text.split(['\n', '\r']) {
        read_entries(rules, line, None, &mut rows)?;
    }
    from_rows(rules, rows, total)
}

pub(super) fn from_rows(rules: &Rules, mut rows: Vec<Written>, total: Option<u32>) -> Result<(Card, Foreign)> {
    if let Some(total) = total {
        refuse!(Usage, "--total {total} does not mix with a paper card, whose total is derived; leave it out");
    }
    name_totals(rules, &mut rows);
    rows.retain(|row| !row.score.is_empty());
    let foreign = rows.iter().find_map(|row| foreign_game(&row.name));
    Ok((paper::assemble(rules, &rows)?, foreign))
}

/// A bare "Total" is the upper section's if only lower boxes follow it, and the grand total if nothing does.
fn name_totals(rules: &Rules, rows: &mut [Written]) {
    let is_lower = |row: &Written| matches!(row.label, Label::Box(id) if !rules.upper_boxes().has(id));
    let first_lower = rows.iter().position(is_lower).unwrap_or(0);
    let (first_box, last) =
        (rows.iter().position(|row| matches!(row.label, Label::Box(_))), rows.len().saturating_sub(1));
    let has_others = rows.iter().filter(|row| matches!(row.label, Label::Total(_))).count() > 1;
    for (place, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.label == Label::Total(Section::Any)) {
        let is_bare = ["total", "totalt", "totalscore", "gesamt"].contains(&fold(&row.name).as_str());
        if first_box.is_some_and(|first| first < place) && place < first_lower && row.line.is_some() {
            row.label = Label::Total(Section::Upper);
        } else if is_bare && (place == last || !has_others) {
            row.label = Label::Total(Section::Grand);
        }
    }
}

/// Appends the `name=score` entries of one line. A score is one word, so a name may hold spaces.
pub(super) fn read_entries(rules: &Rules, text: &str, line: Option<usize>, rows: &mut Vec<Written>) -> Result<()> {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';';
    let mut rest = text.trim_matches(is_gap);
    while !rest.is_empty() {
        let entry = rest.split([',', ';']).next().unwrap_or_default();
        let Some((name, after)) = entry.split_once(['=', ':']) else {
            refuse!(Card, "{} has no '='; write each box as name=score, as in \"ones=3 fh=25 y=x\"", quote(entry));
        };
        let after = after.trim_start();
        let score = after.split(is_gap).next().unwrap_or_default();
        if name.trim().is_empty() {
            refuse!(Card, "{} has no box's name; write it as in fh={score}", quote(entry));
        }
        let label = Label::find(rules, name.trim())?;
        rows.push(Written { label, name: name.trim().to_owned(), score: score.to_owned(), line });
        rest = rest[entry.len() - after.len() + score.len()..].trim_start_matches(is_gap);
    }
    Ok(())
}

fn foreign_game(name: &str) -> Foreign {
    const GERMAN: [&str; 9] =
        ["eins", "einer", "zweier", "dreier", "vierer", "funfer", "sechser", "strasse", "kniffel"];
    const SWEDISH: [&str; 12] =
        ["ettor", "tvaor", "treor", "fyror", "femmor", "sexor", "tretal", "fyrtal", "kak", "stege", "chans", "yatzy"];
    let folded = fold(name);
    let games = [("Kniffel", &GERMAN[..]), ("Yatzy", &SWEDISH[..])];
    games.into_iter().find(|(_, words)| words.iter().any(|word| folded.contains(word))).map(|(game, _)| game)
}
