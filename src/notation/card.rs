//! A card as text: `name=score` entries, or Verhoeff's notation.

use std::fmt;

use super::entries::{BareName, leading_box, read_entries};
use super::paper::{self, RowKind, WrittenRow};
use super::verhoeff;
use crate::game::Card;
use crate::game::claims::Section;
use crate::rules::{Boxes, MOST_BOXES, Rules, StockName};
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
            refuse!(Card; "{purpose} needs the score of each filled box; give them with ", Key("card"));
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
        let entries = read_entries(rules, line, BareName::FixedPay);
        if entries.is_err()
            && let Some((score, rest)) = line.trim().split_once(' ')
            && paper::read_score(score).is_some()
            && leading_box(rules, rest).is_some()
            && leading_box(rules, line.trim()).is_none()
        {
            refuse!(
                Card,
                "{} begins with a score; write each box and then its points, as in \"ones=3 twos=6\"",
                quote(line)
            );
        }
        rows.extend(entries?);
    }
    check_no_total(total)?;
    card_from_rows(rules, rows)
}

pub(crate) fn check_no_total(total: Option<u32>) -> Result<()> {
    if let Some(total) = total {
        refuse!(Usage at Key("total"); Key("total").number(total), " does not mix with a paper card, whose total is derived; leave it out");
    }
    Ok(())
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
            boxes.add(id);
        }
    }
    Ok(boxes)
}

pub(super) fn card_from_rows(rules: &Rules, mut rows: Vec<WrittenRow>) -> Result<(Card, Foreign)> {
    name_totals(rules, &mut rows);
    rows.retain(|row| !row.score.is_empty());
    let is_own = |row: &&WrittenRow| matches!(row.kind, RowKind::Box(id) if rules.category(id).id != row.name);
    // One language lends names to another, so the game is the one that the most names suggest.
    let games: Vec<_> = rows.iter().filter(is_own).filter_map(|row| StockName::find(&fold(row.name))?.game).collect();
    let card = paper::assemble(rules, &rows)?;
    Ok((card, games.iter().copied().max_by_key(|game| games.iter().filter(|other| *other == game).count())))
}

/// A bare "Total" is the upper section's if only lower boxes follow it. At the end it is the grand total, unless an
/// earlier row has the same name.
fn name_totals(rules: &Rules, rows: &mut [WrittenRow]) {
    let is_lower = |row: &WrittenRow| matches!(row.kind, RowKind::Box(id) if !rules.upper_boxes().has(id));
    let first_lower = rows.iter().position(is_lower).unwrap_or(0);
    let first_box = rows.iter().position(|row| row.kind.box_id().is_some());
    let totals: Vec<usize> = (0..rows.len()).filter(|&place| matches!(rows[place].kind, RowKind::Total(_))).collect();
    for &place in &totals {
        let row = rows[place];
        let is_bare = || ["total", "totalt", "totalscore", "totaal", "gesamt"].contains(&fold(row.name).as_str());
        let is_last = || place + 1 == rows.len() && rows[..place].iter().all(|other| other.name != row.name);
        rows[place].kind = match row.kind {
            RowKind::Total(Section::Any)
                if first_box.is_some_and(|first| first < place) && place < first_lower && row.line.is_some() =>
            {
                RowKind::Total(Section::Upper)
            }
            RowKind::Total(Section::Any) if is_bare() && (totals.len() == 1 || is_last()) => {
                RowKind::Total(Section::Grand)
            }
            kind => kind,
        };
    }
}
