//! Reading a card from a file: the text that `--card` takes, or rows as a spreadsheet saves them.

use super::notation::{self, Foreign};
use super::paper::{Label, Written, read_score};
use super::{Card, verhoeff};
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Result, fold, quote, refuse};

/// How rows about the game, rather than its boxes, begin. They may have a number beside them.
const HEADINGS: [&str; 12] =
    ["game", "date", "name", "player", "round", "box", "category", "spiel", "datum", "runde", "spel", "omgang"];

pub(super) fn read(rules: &Rules, text: &str, total: Option<u32>) -> Result<(Card, Foreign)> {
    if verhoeff::is_meant(text) {
        return notation::read_text(rules, text, total);
    }
    let mut reader = Reader { rules, rows: Vec::new(), score_column: None, remark_columns: Vec::new() };
    let (delimiter, mut cells) = (delimiter(rules, text), Vec::new());
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !is_remark(line));
    while let Some((number, line)) = lines.next() {
        // A quoted cell may run over several lines.
        let mut row = line.to_owned();
        while row.matches('"').count() % 2 == 1
            && row.contains(&format!("{}\"", char::from(delimiter))) | row.starts_with('"')
        {
            let Some((_, more)) = lines.next() else {
                return Err(Error::new(ErrorKind::Card, "a quote is opened and never closed").on_line(number));
            };
            row = format!("{row} {more}");
        }
        split(&row, delimiter, &mut cells);
        reader.read_row(&row, &cells, number).map_err(|error| error.on_line(number))?;
    }
    if reader.rows.is_empty() && text.lines().any(|line| !is_remark(line) && !fold(line).is_empty()) {
        refuse!(Card, "no row names a box; write a box and its score on each row, as in Aces,3");
    }
    notation::from_rows(rules, reader.rows, total)
}

fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"']);
    line.starts_with('#') || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
}

fn split(line: &str, delimiter: u8, cells: &mut Vec<String>) {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .buffer_capacity(256)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    cells.clear();
    // A space before the opening quote hides it from the reader.
    cells.extend(record.iter().map(|cell| cell.trim().trim_matches('"').trim().to_owned()));
}

/// The delimiter that puts a box's name in a cell of its own in the most rows.
fn delimiter(rules: &Rules, text: &str) -> u8 {
    let rows_split_by = |&delimiter: &u8| {
        let delimiter = char::from(delimiter);
        let names_a_box = |line: &&str| line.split(delimiter).any(|cell| rules.known_box(cell).is_some());
        text.lines().filter(|line| line.contains(delimiter)).filter(names_a_box).count()
    };
    [b'|', b'\t', b';', b','].into_iter().max_by_key(rows_split_by).unwrap_or(b',')
}

/// The columns of a header row that tell about the boxes. Beside "Score", "Points" is what a box can pay.
fn remark_columns(rules: &Rules, headings: &[(usize, &str)]) -> Vec<usize> {
    let has_score =
        headings.iter().any(|(_, heading)| ["score", "myscore", "scored"].contains(&fold(heading).as_str()));
    let starts = ["how", "descr", "max", "possible", "pays", "note", "comment"].into_iter();
    let starts = starts.chain(["points", "value", "worth"].into_iter().filter(|_| has_score));
    let is_remark = |heading: &str| starts.clone().any(|start| fold(heading).starts_with(start));
    let is_header = rules.known_box(headings[0].1).is_none();
    // With one column beside the names, that is the score, whatever it is called.
    headings[1..]
        .iter()
        .filter(|(_, heading)| is_header && headings.len() > 2 && is_remark(heading))
        .map(|&(column, _)| column)
        .collect()
}

struct Reader<'a> {
    rules: &'a Rules,
    rows: Vec<Written>,
    score_column: Option<usize>,
    /// The columns whose heading says that they hold no score.
    remark_columns: Vec<usize>,
}

impl Reader<'_> {
    fn read_row(&mut self, line: &str, cells: &[String], number: usize) -> Result<()> {
        let rules = self.rules;
        let has_entry = |cell: &str| cell.split_once(['=', ':']).is_some_and(|(_, score)| !score.trim().is_empty());
        let filled: Vec<(usize, &str)> = cells
            .iter()
            .map(String::as_str)
            .enumerate()
            .filter(|(column, it)| !it.is_empty() && !self.remark_columns.contains(column))
            .collect();
        if self.rows.is_empty() && filled.len() > 1 && filled.iter().all(|(_, cell)| read_score(cell).is_none()) {
            self.remark_columns.extend(remark_columns(rules, &filled));
        }
        let label = |place: usize| Some((place, filled[place].1, Label::read(rules, filled[place].1)?));
        let Some(&(_, first)) = filled.first() else { return Ok(()) };
        let is_heading =
            HEADINGS.iter().any(|heading| fold(first).starts_with(heading)) && rules.known_box(first).is_none();
        if is_heading && rules.nearest_box(first).is_none() {
            return Ok(());
        }
        if has_entry(first) && !self.is_title(first) {
            let text = if filled.len() == 1 { first } else { line };
            return notation::read_entries(rules, text, Some(number), &mut self.rows);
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
            return match filled[1..].iter().any(|(_, cell)| read_score(cell).is_some()) {
                true => Label::find(rules, first).map(drop),
                false if read_score(first).is_some() && filled.len() == 1 => {
                    refuse!(Card, "{} has no box's name", quote(line))
                }
                false => Ok(()),
            };
        };
        match filled[place + 1..] {
            [] if place > 0 && filled[place].0 + 1 == cells.len() && read_score(first).is_some() => {
                refuse!(Card, "{} has the score before the name; put the box first, as in {name},{first}", quote(line))
            }
            [] => self.push(label, name, "", number),
            // A header may have a word such as "Total" or "Yahtzee" over a column.
            ref rest if self.is_header(label, rest) => Ok(()),
            [(column, score)] if *self.score_column.get_or_insert(column) == column => {
                self.push(label, name, score, number)
            }
            _ => refuse!(
                Card,
                "{} has a value in another column; a card file has a box and one score on each row, so keep one player's column",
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

    fn push(&mut self, label: Label, name: &str, score: &str, number: usize) -> Result<()> {
        self.rows.push(Written { label, name: name.to_owned(), score: score.to_owned(), line: Some(number) });
        Ok(())
    }
}
