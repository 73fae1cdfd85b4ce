//! A card as text: `name=score` entries, or Verhoeff's notation.

use std::fmt;

use super::paper::{self, Label, Written};
use super::verhoeff;
use crate::game::Card;
use crate::game::claims::Section;
use crate::rules::{Boxes, MOST_BOXES, Rules};
use crate::text::{Error, Key, Limit, Result, fold, quote, refuse};

/// The game whose names a card was written with, where that is not Yahtzee.
pub(crate) type Foreign = Option<&'static str>;

impl Card {
    /// Reads a paper card (`ones=3 fh=25 y=0`), or Verhoeff's notation.
    ///
    /// # Errors
    /// If the text cannot be read, or no game leads to such a card.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        read_card(rules, text, None).map(|(card, _)| card)
    }

    /// Refuses a card that its text does not read back as, for a use that has to write it down.
    pub(crate) fn check_writable(&self, purpose: &str) -> Result<()> {
        let is_same = |read: Self| (read.state(), read.total()) == (self.state(), self.total());
        if !Self::parse(self.rules(), &self.to_string()).is_ok_and(is_same) {
            refuse!(Card; "{purpose} needs the score of each filled box; give them with ", Key::Card);
        }
        Ok(())
    }
}

/// The text that [`Card::parse`] reads back.
impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_paper() {
            return out.pad(&verhoeff::write(self));
        }
        let entry = |id| Some(format!("{}={}", self.rules().category(id).id, self.score_in(id)?));
        let mut entries: Vec<String> = self.state().row.filled.iter().filter_map(entry).collect();
        entries.extend(self.has_spun_bonus().then(|| format!("upper-bonus={}", self.rules().upper_bonus())));
        entries
            .extend(self.yahtzee_bonus().filter(|&points| points > 0).map(|points| format!("yahtzee-bonus={points}")));
        out.pad(&entries.join(" "))
    }
}

/// `total` is one that is stated beside the text.
pub(crate) fn read_card(rules: &Rules, text: &str, total: Option<u32>) -> Result<(Card, Foreign)> {
    Limit::CARD.check(text.len())?;
    if verhoeff::is_meant(text) {
        return Ok((verhoeff::read(rules, text.trim(), total)?, None));
    }
    let mut rows = Vec::with_capacity(MOST_BOXES);
    for line in text.split(['\n', '\r']) {
        read_entries(rules, line, None, &mut rows)?;
    }
    from_rows(rules, rows, total)
}

/// Reads lists of boxes, such as `ls,y,ch`.
pub(crate) fn read_boxes(rules: &Rules, lists: &[String]) -> Result<Boxes> {
    let mut boxes = Boxes::default();
    for item in lists.iter().flat_map(|list| list.split([',', ';', '\n'])).map(str::trim) {
        // Spaces part names only where the whole is no name and each word is one.
        let is_list =
            rules.known_box(item).is_none() && item.split_whitespace().all(|it| rules.known_box(it).is_some());
        for name in if is_list { item.split_whitespace().collect() } else { vec![item] } {
            let id = rules.find_box(name)?;
            if boxes.has(id) {
                refuse!(Card, "{} lists {} twice; keep one", quote(&lists.join(",")), rules.category(id).name);
            }
            boxes = boxes.with(id);
        }
    }
    Ok(boxes)
}

pub(super) fn from_rows(rules: &Rules, mut rows: Vec<Written>, total: Option<u32>) -> Result<(Card, Foreign)> {
    if let Some(total) = total {
        refuse!(Usage at Key::Total; Key::Total.number(total), " does not mix with a paper card, whose total is derived; leave it out");
    }
    name_totals(rules, &mut rows);
    rows.retain(|row| !row.score.is_empty());
    Ok((paper::assemble(rules, &rows)?, foreign_game(rules, &rows)))
}

/// A bare "Total" is the upper section's if only lower boxes follow it, and the grand total if nothing does.
fn name_totals(rules: &Rules, rows: &mut [Written]) {
    let is_lower = |row: &Written| matches!(row.label, Label::Box(id) if !rules.upper_boxes().has(id));
    let first_lower = rows.iter().position(is_lower).unwrap_or(0);
    let (first_box, last) =
        (rows.iter().position(|row| matches!(row.label, Label::Box(_))), rows.len().saturating_sub(1));
    let has_others = rows.iter().filter(|row| matches!(row.label, Label::Total(_))).count() > 1;
    for (place, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.label == Label::Total(Section::Any)) {
        let is_bare = ["total", "totalt", "totalscore", "gesamt"].contains(&fold(row.name).as_str());
        if first_box.is_some_and(|first| first < place) && place < first_lower && row.line.is_some() {
            row.label = Label::Total(Section::Upper);
        } else if is_bare && (place == last || !has_others) {
            row.label = Label::Total(Section::Grand);
        }
    }
}

/// Appends the `name=score` entries of one line. A score is one word, so a name may hold spaces.
pub(super) fn read_entries<'a>(
    rules: &Rules,
    text: &'a str,
    line: Option<usize>,
    rows: &mut Vec<Written<'a>>,
) -> Result<()> {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';';
    let mut rest = text.trim_matches(is_gap);
    while !rest.is_empty() {
        let entry = || quote(rest.split([',', ';']).next().unwrap_or_default());
        let (name, after) = rest.split_at(rest.find(['=', ':', ',', ';']).unwrap_or(rest.len()));
        let Some(after) = after.strip_prefix(['=', ':']).map(str::trim_start) else {
            refuse!(Card, "{} has no '='; write each box as name=score, as in \"ones=3 fh=25 y=x\"", entry());
        };
        let (name, (score, after)) = (name.trim(), after.split_at(after.find(is_gap).unwrap_or(after.len())));
        if name.is_empty() {
            refuse!(Card, "{} has no box's name; write it as in fh={score}", entry());
        }
        rows.push(Written { label: Label::find(rules, name)?, name, score, line });
        rest = after.trim_start_matches(is_gap);
    }
    Ok(())
}

fn foreign_game(rules: &Rules, rows: &[Written]) -> Foreign {
    const GERMAN: [&str; 9] =
        ["eins", "einer", "zweier", "dreier", "vierer", "funfer", "sechser", "strasse", "kniffel"];
    const SWEDISH: [&str; 12] =
        ["ettor", "tvaor", "treor", "fyror", "femmor", "sexor", "tretal", "fyrtal", "kak", "stege", "chans", "yatzy"];
    let is_id = |row: &Written| matches!(row.label, Label::Box(id) if rules.category(id).id == row.name);
    let names: Vec<&str> = rows.iter().filter(|row| !is_id(row)).map(|row| row.name).collect();
    // A plus survives the folding, so no word is found across two names.
    let folded = fold(&names.join("+"));
    // On so short a text, `contains` would call `memcmp` at every place.
    let has = |word: &&str| folded.as_bytes().windows(word.len()).any(|part| part.iter().eq(word.as_bytes()));
    let games = [("Kniffel", &GERMAN[..]), ("Yatzy", &SWEDISH[..])];
    games.into_iter().find(|(_, words)| words.iter().any(has)).map(|(game, _)| game)
}
