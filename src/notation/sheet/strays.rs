//! The rows of a strip that name no box and no sum. Each is a heading, gets a note, or is refused.

use super::Ignored;
use super::headings::Heading;
use super::names::{
    Names, counts_up, first_term, has_term, is_caption_like, is_generic, is_year, may_be_score, scored_name,
    typed_entries,
};
use super::roles::Meaning;
use super::strips::{Line, Strip};
use super::tab::Tab;
use crate::notation::entries::{BareName, begun_box, read_entries};
use crate::notation::paper::{Label, read_score};
use crate::rules::{Boxes, Rules, StockName, Term};
use crate::text::{Error, ErrorKind, Result, fold, quote};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    AboveAll,
    AmongBoxes,
    /// After a card's last box, with no total yet.
    BelowBoxes,
    BelowTotal,
}

pub(super) struct Strays<'a> {
    pub names: &'a Names<'a>,
    pub strip: &'a Strip<'a>,
    /// Those that have a row in the strip.
    pub boxes: Boxes,
    pub ignored: Vec<Ignored>,
}

impl<'a> Strays<'a> {
    pub fn read_heading(&mut self, lines: &[Line<'a>]) -> Heading<'a> {
        let heading = Heading::read(self.names, self.strip, lines);
        self.ignored.extend(heading.ignored.iter().map(|name| Ignored::quietly(quote(name))));
        heading
    }

    /// Gives the lines that may head the boxes below them. A line with a score is none, once the boxes have begun.
    pub fn headings_among(&mut self, lines: &[Line<'a>], place: Place) -> Result<Vec<Line<'a>>> {
        let mut headings = Vec::new();
        for line in lines {
            if self.is_other_line(line) {
                headings.push(*line);
                continue;
            }
            if let Some(slip) = self.slip_in(line, place) {
                return Err(slip.on_line(self.strip.line_of(line)));
            }
            self.note_title(line, place == Place::AboveAll);
            if place == Place::AboveAll || !self.has_score(line) {
                headings.push(*line);
            } else {
                self.note(line);
            }
        }
        Ok(headings)
    }

    /// The lines after the last box or sum, which head nothing.
    pub fn end_with(&mut self, lines: &[Line<'a>], place: Place) -> Result<()> {
        for line in self.headings_among(lines, place)? {
            if self.is_other_line(&line) {
                self.ignored.extend(self.strip.values(&line).next().map(|_| Ignored::quietly(quote(line.name))));
                continue;
            }
            let has_score = unscored_name(&line) != line.name || self.is_lone_score(&line);
            if has_score && place == Place::BelowBoxes {
                let refusal = why_unread(self.names.rules, &line, &self.strip.text_of(&line));
                return Err(refusal.on_line(self.strip.line_of(&line)));
            }
            if has_score || self.strip.values(&line).next().is_some() {
                self.pass_over([&line]);
            }
        }
        Ok(())
    }

    /// Notes the headings that turn out to head nothing, unless they say that they are about the game.
    pub fn pass_over<'b>(&mut self, lines: impl IntoIterator<Item = &'b Line<'b>>) {
        lines.into_iter().filter(|line| !is_about_game(line.name)).for_each(|line| self.note(line));
    }

    fn note(&mut self, line: &Line) {
        self.ignored.push(match line.name {
            "" => Ignored::because(format!("line {}", self.strip.line_of(line)), "which names no box"),
            name => Ignored::because(quote(name), "which is no box"),
        });
    }

    /// Whether a line is surely not meant for a box: its heading has a role, or it is an extra column of a sheet that
    /// has a column for every box. The column of another game's box, or of a misspelt bonus, is never that.
    fn is_other_line(&self, line: &Line<'a>) -> bool {
        let has_role = self.names.role_of(line.name).is_some() && !line.row.is_whole_line;
        let has_every_box = self.boxes == self.names.rules.boxes();
        has_role || (self.strip.grid.is_turned && has_every_box && !may_hold_points(line.name))
    }

    /// "Yahtzee score card" is a title, but then the box may be missed.
    fn note_title(&mut self, line: &Line<'a>, is_first: bool) {
        let rules = self.names.rules;
        let name = unscored_name(line);
        let is_bare = rules.known_box(name).is_some() && self.strip.values(line).next().is_none();
        if let Some(id) = begun_box(rules, name).filter(|&id| !self.boxes.has(id) && !is_bare) {
            let row = quote(&self.strip.text_of(line));
            let name = &rules.category(id).name;
            self.ignored.push(Ignored { note: Some(format!("took {row} for a title, so {name} is open")), name: row });
        } else if is_first && self.is_lone_score(line) && self.boxes != rules.boxes() {
            let row = quote(&self.strip.text_of(line));
            self.ignored.push(Ignored { note: Some(format!("took {row} for a title")), name: row });
        }
    }

    /// A rule of dashes is none.
    fn is_lone_score(&self, line: &Line<'a>) -> bool {
        let is_score = |cell| read_score(cell).is_some() && !is_year(cell) && !is_generic(cell);
        self.strip.cells(line).nth(1).is_none() && self.strip.cells(line).any(is_score)
    }

    fn has_score(&self, line: &Line<'a>) -> bool {
        let name = unscored_name(line);
        let values = self.strip.values(line);
        let has_figure = values.clone().any(|cell| may_be_score(cell) && !is_date(cell)) && !counts_up(values);
        !is_about_game(name) && (self.strip.has_score(line) || (has_figure && !is_generic(name)))
    }

    /// The refusal of a line that may be meant for a box.
    fn slip_in(&self, line: &Line<'a>, place: Place) -> Option<Error> {
        let rules = self.names.rules;
        let name = unscored_name(line);
        let has_score = self.has_score(line);
        let is_entry = |cell: &&str| typed_entries(rules, cell).is_some_and(|it| !is_caption_like(rules, &it));
        if let Some(cell) = self.strip.cells(line).find(is_entry) {
            return Some(among_cells(cell));
        }
        let ends_in_score = name != line.name;
        let is_near = || self.names.is_near_miss(name);
        let begun = begun_box(rules, name).filter(|_| !is_generic(name));
        let is_slip = match place {
            _ if line.name.contains('=') || (ends_in_score && line.name.contains(':')) => true,
            _ if (has_score || ends_in_score) && is_near() => true,
            _ if has_score && may_hold_points(name) && self.strip.grid.is_turned => true,
            // With a row for every box, this one can only tell about the game.
            Place::AboveAll => has_score && self.boxes != rules.boxes(),
            Place::AmongBoxes if has_score || ends_in_score || may_be_score(name) || begun.is_some() => true,
            Place::AmongBoxes => self.strip.values(line).next().is_some() && !is_generic(name) && is_near(),
            Place::BelowBoxes if has_score => true,
            Place::BelowBoxes | Place::BelowTotal => begun.is_some_and(|id| !self.boxes.has(id)),
        };
        is_slip.then(|| why_unread(rules, line, &self.strip.text_of(line)))
    }
}

/// Whether a name is that of another game's box, or may be meant for the Yahtzee bonus.
fn may_hold_points(name: &str) -> bool {
    let may_be_bonus = || has_term(name, &[Term::Extra]) || Label::is_near_bonus(name);
    StockName::find(&fold(name)).is_some() || (may_be_bonus() && !has_term(name, &[Term::Remark]))
}

/// A line's name, without the score that it may end in.
fn unscored_name<'a>(line: &Line<'a>) -> &'a str {
    scored_name(line.name).filter(|_| !is_about_game(line.name)).map_or(line.name, |(name, _)| name)
}

fn is_date(cell: &str) -> bool {
    is_year(cell) || cell.matches(['-', '/', '.']).count() > 1 || cell.contains('/')
}

/// As "Date" or "Game 2" is. Such a row may have numbers beside it.
fn is_about_game(name: &str) -> bool {
    use Term::{Date, Game, Number, Period, Player, Remark, Stage, Summary};
    matches!(first_term(name), Some(Player | Date | Period | Game | Stage | Number | Remark | Summary))
        || Meaning::of(name).is_date
}

fn refusal(cause: String) -> Error {
    Error::new(ErrorKind::Card, cause)
}

fn among_cells(entry: &str) -> Error {
    let advice = "give the box and its score a cell each, or a line of their own";
    refusal(format!("{} is an entry, among other cells; {advice}", quote(entry)))
}

fn why_unread(rules: &Rules, line: &Line, row: &str) -> Error {
    let name = unscored_name(line);
    if !name.contains(char::is_alphabetic) {
        return refusal(format!("{} has no box's name", quote(row)));
    }
    let is_typed = line.row.is_whole_line && (line.name.contains('=') || rules.nearest_box(name).is_none());
    let as_entries = is_typed.then(|| read_entries(rules, line.name, BareName::BeforeScore).err()).flatten();
    as_entries
        .or_else(|| Label::find(rules, name).err())
        .unwrap_or_else(|| refusal(format!("{} is not clearly a box and its score; write it as in Aces,3", quote(row))))
}

/// Where no cell names a box, refuses the first that nearly does.
pub(super) fn check_unnamed<'a>(names: &Names<'a>, tab: &'a Tab) -> Result<()> {
    for cell in tab.cells().take(200).filter(|cell| !is_generic(cell.text)) {
        let name = scored_name(cell.text).map_or(cell.text, |(name, _)| name);
        let slip = if cell.text.contains('=') || begun_box(names.rules, name).is_some() {
            read_entries(names.rules, cell.text, BareName::BeforeScore).err().or(Some(among_cells(cell.text)))
        } else {
            names.is_near_miss(name).then(|| Label::find(names.rules, name).err()).flatten()
        };
        if let Some(slip) = slip {
            return Err(slip.on_line(cell.row as usize));
        }
    }
    Ok(())
}
