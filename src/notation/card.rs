//! Reads and writes a card as text: `name=score` entries, or Verhoeff's notation.
//!
//! [`read_card`] reads typed text, and `Display` writes it back. The sheet reader calls [`card_from_rows`] with the
//! rows that it has found.

use std::fmt::{self, Write};

use super::entries::{BareName, leading_box, read_entries};
use super::paper::{self, RowKind, WrittenRow};
use super::verhoeff;
use crate::game::Card;
use crate::game::card_checks::Section;
use crate::rules::{Boxes, MOST_BOXES, Preset, Rules, StockName};
use crate::text::{Error, Key, Limit, Result, fold, message, quote, refuse};

/// What is written on a card beside its scores.
#[derive(Clone, Copy, Default)]
pub(crate) struct CardNotes {
    /// The game that its box names come from, if it is not Yahtzee. The engine uses it to suggest other rules.
    pub(crate) other_game: Option<&'static str>,
    /// The spare rolls that the text states. A request may state them too, so the caller applies them to the card, with
    /// `Card::with_spare_rolls`.
    pub(crate) spare_rolls: Option<u32>,
}

impl Card {
    /// Reads a paper card (`ones=3 fh=25 y=0`), or Verhoeff's notation. Under rules with spare rolls, a game that has
    /// begun also needs `spare-rolls=N`.
    ///
    /// # Errors
    /// If the text cannot be read, or no game leads to such a card.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        let (card, notes) = read_card(rules, text, None)?;
        card.with_spare_rolls(notes.spare_rolls)
    }

    /// Refuses a card that would not read back the same from its text. `purpose` names what needs that text.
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
        let spare_rolls = self.written_spare_rolls().map_or(String::new(), |rolls| format!(" spare-rolls={rolls}"));
        if !self.has_every_score() {
            return out.pad(&(verhoeff::write(self) + &spare_rolls));
        }
        // An export writes a card in each row, so this fills one buffer.
        let mut text = String::with_capacity(256);
        for id in self.state().row.filled.iter() {
            if let Some(score) = self.score_in(id) {
                write!(text, " {}={score}", self.rules().box_definition(id).id)?;
            }
        }
        if self.has_spun_bonus() {
            write!(text, " upper-bonus={}", self.rules().upper_bonus())?;
        }
        if let Some(points @ 1..) = self.yahtzee_bonus() {
            write!(text, " yahtzee-bonus={points}")?;
        }
        out.pad((text + &spare_rolls).trim_start())
    }
}

/// Reads a typed card. `total` is a total that the request states separately.
pub(crate) fn read_card(rules: &Rules, text: &str, total: Option<u32>) -> Result<(Card, CardNotes)> {
    Limit::CARD.check(text.len())?;
    if verhoeff::is_verhoeff(text) {
        let (card, spare_rolls) = verhoeff::read(rules, text.trim(), total)?;
        return Ok((card, CardNotes { spare_rolls, ..CardNotes::default() }));
    }
    let mut rows = Vec::with_capacity(MOST_BOXES);
    for line in text.split(['\n', '\r']) {
        let entries = read_entries(rules, line, BareName::FixedPay);
        if entries.is_err() && begins_with_score(rules, line.trim()) {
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

/// Whether a line has a score and then a box, as in `25 full house`. In `3 of a kind`, the number is part of the name.
fn begins_with_score(rules: &Rules, line: &str) -> bool {
    let Some((first, rest)) = line.split_once(' ') else { return false };
    paper::read_score(first).is_some() && leading_box(rules, rest).is_some() && leading_box(rules, line).is_none()
}

/// Refuses a total that is stated beside a paper card.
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
        // Spaces separate names only if the whole item is not a name and each of its words is.
        let is_list =
            rules.known_box(item).is_none() && item.split_whitespace().all(|word| rules.known_box(word).is_some());
        for name in if is_list { item.split_whitespace().collect() } else { vec![item] } {
            let id = rules.find_box(name)?;
            if boxes.has(id) {
                refuse!(Card, "{} lists {} twice; keep one", quote(&lists.join(",")), rules.box_definition(id).name);
            }
            boxes.add(id);
        }
    }
    Ok(boxes)
}

/// Makes a card from its rows. A row with an empty score is an open box.
pub(super) fn card_from_rows(rules: &Rules, mut rows: Vec<WrittenRow>) -> Result<(Card, CardNotes)> {
    resolve_bare_totals(rules, &mut rows);
    resolve_shared_names(rules, &mut rows);
    rows.retain(|row| !row.score.is_empty());
    let other_game = game_of_names(rules, &rows);
    let name_its_rules = |error: Error| match other_game.zip(other_game.and_then(Preset::of_game)) {
        Some((game, preset)) if rules.name() == "official" => {
            error.and(message!("; for a {game} card, add ", Key("rules").text(preset.id)))
        }
        _ => error,
    };
    let card = paper::assemble(rules, &rows).map_err(name_its_rules)?;
    Ok((card, CardNotes { other_game, spare_rolls: paper::spare_rolls(&rows)? }))
}

/// Gives a name of two boxes its other meaning, if a row of another name has its first. So `Hus` beside `Villa` is a
/// Full House.
fn resolve_shared_names(rules: &Rules, rows: &mut [WrittenRow]) {
    for index in 0..rows.len() {
        let WrittenRow { kind, name, .. } = rows[index];
        let is_taken = || rows.iter().any(|other| other.kind == kind && fold(other.name) != fold(name));
        if kind.box_id().is_some_and(|id| rules.box_definition(id).id != name)
            && let Some(StockName { id, maxi_id: Some(_), .. }) = StockName::find(&fold(name))
            && let Some(other_box) = rules.box_with_id(id)
            && rows.iter().all(|other| other.kind != RowKind::Box(other_box))
            && is_taken()
        {
            rows[index].kind = RowKind::Box(other_box);
        }
    }
}

/// Returns the game that most of the rows' names come from. It counts them because games borrow names from each other.
fn game_of_names(rules: &Rules, rows: &[WrittenRow]) -> Option<&'static str> {
    let uses_alias =
        |row: &&WrittenRow| matches!(row.kind, RowKind::Box(id) if rules.box_definition(id).id != row.name);
    let games: Vec<_> =
        rows.iter().filter(uses_alias).filter_map(|row| StockName::find(&fold(row.name))?.game).collect();
    games.iter().copied().max_by_key(|game| games.iter().filter(|other| *other == game).count())
}

/// Decides what each total that names no section is a total of.
///
/// In a sheet, one between the first box and the first lower box is that of the upper section. A plain "Total" is the
/// grand total if it is the only total, or if it is the last row and no earlier row has the same name.
fn resolve_bare_totals(rules: &Rules, rows: &mut [WrittenRow]) {
    let is_lower = |row: &WrittenRow| matches!(row.kind, RowKind::Box(id) if !rules.upper_boxes().has(id));
    let first_lower = rows.iter().position(is_lower).unwrap_or(0);
    let first_box = rows.iter().position(|row| row.kind.box_id().is_some());
    let total_count = rows.iter().filter(|row| matches!(row.kind, RowKind::Total(_))).count();
    for index in 0..rows.len() {
        let row = rows[index];
        if row.kind != RowKind::Total(Section::Any) {
            continue;
        }
        let is_in_upper_section = first_box.is_some_and(|first| first < index) && index < first_lower;
        let is_plain = || ["total", "totalt", "totalscore", "totaal", "gesamt"].contains(&fold(row.name).as_str());
        let is_last = || index + 1 == rows.len() && rows[..index].iter().all(|other| other.name != row.name);
        if is_in_upper_section && row.line.is_some() {
            rows[index].kind = RowKind::Total(Section::Upper);
        } else if is_plain() && (total_count == 1 || is_last()) {
            rows[index].kind = RowKind::Total(Section::Grand);
        }
    }
}
