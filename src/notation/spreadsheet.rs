//! Reading a card from a file: the text of a card, or rows as a spreadsheet saves them.

use super::card::{self, Foreign};
use super::cells::{self, Columns, SheetRow};
use super::paper::{Label, Written, read_score};
use super::verhoeff;
use crate::game::Card;
use crate::rules::Rules;
use crate::text::{Result, fold, quote, refuse};

/// How rows about the game, rather than its boxes, begin. They may have a number beside them.
const HEADINGS: [&str; 12] =
    ["game", "date", "name", "player", "round", "box", "category", "spiel", "datum", "runde", "spel", "omgang"];

pub(crate) fn read_sheet(rules: &Rules, text: &str, total: Option<u32>) -> Result<(Card, Foreign)> {
    if verhoeff::is_meant(text) {
        return card::read_card(rules, text, total);
    }
    let sheet: Vec<_> = cells::rows(rules, text).collect();
    let mut reader = SheetReader { rules, rows: Vec::new(), columns: Columns::default(), score_column: None };
    for row in &sheet {
        let row = row.as_ref().map_err(Clone::clone)?;
        reader.read_row(row).map_err(|error| error.on_line(row.number))?;
    }
    if reader.rows.is_empty() && text.lines().any(|line| !cells::is_remark(line) && !fold(line).is_empty()) {
        refuse!(Card, "no row names a box; write a box and its score on each row, as in Aces,3");
    }
    card::from_rows(rules, reader.rows, total)
}

struct SheetReader<'a> {
    rules: &'a Rules,
    rows: Vec<Written<'a>>,
    columns: Columns,
    /// Where the scores so far have stood.
    score_column: Option<usize>,
}

impl<'a> SheetReader<'a> {
    fn read_row(&mut self, row: &'a SheetRow) -> Result<()> {
        let (rules, line, number) = (self.rules, row.text.as_str(), row.number);
        if self.rows.is_empty() && self.columns.learn(rules, &row.cells) {
            return Ok(());
        }
        let has_entry = |cell: &str| cell.split_once(['=', ':']).is_some_and(|(_, score)| !score.trim().is_empty());
        let filled = self.columns.filled(rules, &row.cells);
        let label = |place: usize| Some((place, filled[place].1, Label::read(rules, filled[place].1)?));
        let Some(&(_, first)) = filled.first() else { return Ok(()) };
        let is_heading =
            HEADINGS.iter().any(|heading| fold(first).starts_with(heading)) && rules.known_box(first).is_none();
        if is_heading && rules.nearest_box(first).is_none() {
            return Ok(());
        }
        if has_entry(first) && !self.is_title(first) {
            let text = if filled.len() == 1 { first } else { line };
            return card::read_entries(rules, text, Some(number), &mut self.rows);
        }
        // The score may follow the name after a space alone.
        if let ([_], Some((name, score))) = (&filled[..], first.rsplit_once([' ', '\t', ',', ';']))
            && let (None, Some(_)) = (rules.known_box(first), read_score(score))
            && (Label::read(rules, name).is_some() || !self.rows.is_empty() || rules.nearest_box(name).is_some())
        {
            return self.push(Label::find(rules, name.trim())?, name.trim(), score, number);
        }
        // A section's name or a row number may stand before the name.
        let Some((place, name, label)) = (0..filled.len().min(2)).find_map(label) else {
            // A row that is passed over must not be one that could hold a score.
            let is_among_boxes = !self.rows.is_empty() || rules.nearest_box(first).is_some();
            let has_score = filled.iter().any(|(_, cell)| read_score(cell).is_some());
            return match has_score || (is_among_boxes && line.contains(|c: char| c.is_ascii_digit())) {
                true if read_score(first).is_some() => refuse!(Card, "{} has no box's name", quote(line)),
                true => Label::find(rules, first).map(drop),
                false => Ok(()),
            };
        };
        match filled[place + 1..] {
            [] if place > 0 && filled[place].0 + 1 == row.cells.len() && read_score(first).is_some() => {
                refuse!(
                    Card,
                    "{} has the score before the name; put the box first, as in {name},{first}, or head its column Score",
                    quote(line)
                )
            }
            [] => self.push(label, name, "", number),
            // A header may have a word such as "Total" or "Yahtzee" over a column.
            ref rest if self.is_header(label, rest) => Ok(()),
            [(column, score)] if *self.score_column.get_or_insert(column) == column => {
                self.push(label, name, score, number)
            }
            _ => refuse!(
                Card,
                "{} has a value in another column; a card has one score for each box, so keep one player's column, or head it Score",
                quote(line)
            ),
        }
    }

    /// A line such as "Friday: at Ann's" above the boxes.
    fn is_title(&self, cell: &str) -> bool {
        let (name, after) = cell.split_once(['=', ':']).unwrap_or_default();
        let has_score = after.split([' ', ',', ';']).find(|word| !word.is_empty()).and_then(read_score).is_some();
        let may_be_box =
            Label::read(self.rules, name).is_some_and(|label| Some(label) != self.rules.yahtzee_box().map(Label::Box));
        self.rows.is_empty() && !has_score && !may_be_box && !after.contains('=')
    }

    fn is_header(&self, label: Label, rest: &[(usize, &str)]) -> bool {
        let is_word = |cell: &str| cell.starts_with(char::is_alphabetic) && read_score(cell).is_none();
        let may_head = matches!(label, Label::Total(_)) || Some(label) == self.rules.yahtzee_box().map(Label::Box);
        may_head && self.rows.is_empty() && rest.iter().all(|(_, cell)| is_word(cell) && cell.len() > 2)
    }

    fn push(&mut self, label: Label, name: &'a str, score: &'a str, number: usize) -> Result<()> {
        self.rows.push(Written { label, name, score, line: Some(number) });
        Ok(())
    }
}
