//! Reads a record, as `play` saves it or as a person types it.
//!
//! The engine calls [`Record::parse`], which loads the rules, seats the players, reads the headers and then replays
//! each line. [`Record::looks_like_record`] and [`Record::is_surely_record`] help the engine tell a record with an
//! error from a score sheet.

use super::change_line::read_goal;
use super::lines::{SplitRecord, TextLine, split};
use super::players::{self, declared_player};
use super::syntax::{DiceSource, FORMATS, GOAL, OUT_OF_TURN, PLAYS, YesOrNo, strip_words};
use super::turn_labels::{separate_from_names, turn_number};
use super::turn_line;
use crate::dice::Dice;
use crate::game::{CommentAnchor, Game, Line, LineComments, Record};
use crate::notation::players::read_bot_kind;
use crate::rules::{PRESETS, Preset, Rules, embedded_rules};
use crate::text::{Error, ErrorKind, Limit, Result, list, quote, refuse};

impl Record {
    /// Reads a record. `load` gives the rules that the record names, embeds or leaves unstated.
    pub(crate) fn parse(text: &str, load: impl FnOnce(RuleSource) -> Result<Rules>) -> Result<Self> {
        Limit::RECORD.check(text.len())?;
        let parts = split(text)?;
        if parts.lines.is_empty() {
            refuse!(Record, "this record is empty; write one turn on each line, as in 12456 keep 5, 12455 score fives");
        }
        let rules = read_rules(&embedded_rules(text), &parts.lines, load)?;
        Self::from_lines(&rules, parts)
    }

    fn from_lines(rules: &Rules, parts: SplitRecord) -> Result<Self> {
        let SplitRecord { mut lines, closing_comments, history } = parts;
        separate_from_names(rules, &mut lines);
        let (players, starters) = players::read(rules, &lines)?;
        let mut record = Self { starters, ..Self::new(players)? };
        let headers = || lines.iter().filter(|line| line.key.is_some_and(|key| key != GOAL));
        for (index, line) in headers().enumerate() {
            let is_repeated = headers().take(index).any(|earlier| earlier.key == line.key);
            record.read_header(line, is_repeated).map_err(|error| error.on_line(line.number))?;
        }
        record.read_body(rules, &lines)?;
        record.add_comments(CommentAnchor::Line(record.lines.len()), &closing_comments, "");
        record.read_history(&history);
        // A review holds thousands of records at once.
        record.lines.shrink_to_fit();
        Ok(record)
    }

    /// Replays the turns and changes, and attaches the comments of every line, including those of the headers.
    fn read_body(&mut self, rules: &Rules, lines: &[TextLine]) -> Result<()> {
        let mut game = self.start();
        let mut last_declared_seat = 0;
        for (index, line) in lines.iter().enumerate() {
            let on_line = |error: Error| error.on_line(line.number);
            let anchor = match line.key {
                Some(key) if line.declares_player() => {
                    last_declared_seat = self.seat_of(&declared_player(line, rules).name).unwrap_or(last_declared_seat);
                    CommentAnchor::Header(key, last_declared_seat)
                }
                None if let Some(kind) = line.bot_kind() => {
                    CommentAnchor::Header(PLAYS, self.set_bot_kind(line, kind).map_err(on_line)?)
                }
                None | Some(GOAL) => {
                    let anchor = CommentAnchor::Line(self.lines.len());
                    self.read_line(&mut game, line).map_err(on_line)?;
                    anchor
                }
                Some(key @ "card") => CommentAnchor::Header(key, last_declared_seat),
                Some(key) => CommentAnchor::Header(key, 0),
            };
            self.add_comments(if index == 0 { CommentAnchor::Top } else { anchor }, &line.comments_above, "");
            self.add_comments(anchor, "", line.comment_beside);
        }
        Ok(())
    }

    /// Whether a text begins as a record does, whatever errors follow.
    pub(crate) fn looks_like_record(text: &str) -> bool {
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let first = first.unwrap_or_default();
        let has_header = split(first).is_ok_and(|split| split.lines.iter().any(|line| line.key.is_some()));
        let is_turn =
            |preset: &Preset| Self::parse(first, |_| preset.id.parse()).is_ok_and(|record| !record.lines.is_empty());
        first.starts_with('|') || (has_header && first.starts_with(char::is_alphabetic)) || PRESETS.iter().any(is_turn)
    }

    /// Whether a text has what only a record can have: a move after dice, or a header about the rules.
    pub(crate) fn is_surely_record(text: &str) -> bool {
        let is_of_record = |line: &str| {
            let line = line.trim_start().to_lowercase();
            let before_move = ["keep", "hold", "score"]
                .iter()
                .filter_map(|verb| line.find(verb))
                .min()
                .map_or("", |end| &line[..end]);
            let dice = before_move.rsplit(|c: char| c.is_alphabetic() || c == ':').next().unwrap_or_default();
            dice.parse::<Dice>().is_ok() || line.starts_with("format:") || line.starts_with("rules:")
        };
        text.lines().take(Self::MOST_LINES).any(is_of_record)
    }

    /// Attaches comments to a line. Blank lines are kept only after the first turn, because the writer adds its own
    /// after the headers.
    fn add_comments(&mut self, at: CommentAnchor, above: &str, beside: &str) {
        let above = if matches!(at, CommentAnchor::Line(1..)) { above } else { above.trim_start() };
        if above.is_empty() && beside.is_empty() {
            return;
        }
        let all_comments = std::sync::Arc::make_mut(&mut self.comments);
        let Some(line_comments) = all_comments.iter_mut().rfind(|line_comments| line_comments.at == at) else {
            return all_comments.push(LineComments { at, above: above.to_owned(), beside: beside.to_owned() });
        };
        line_comments.above += above;
        if !line_comments.beside.is_empty() && !beside.is_empty() {
            line_comments.beside.push(' ');
        }
        line_comments.beside += beside;
    }

    fn read_header(&mut self, line: &TextLine, is_repeated: bool) -> Result<()> {
        let key = line.key.unwrap_or_default();
        let unreadable =
            |wanted: &str| Error::new(ErrorKind::Record, format!("{} is no {key}; use {wanted}", quote(line.text)));
        match key {
            "player" | "bot" | "card" => {}
            _ if is_repeated => refuse!(Record, "'{key}:' is given twice; a record holds one game"),
            "format" if !FORMATS.contains(&line.text) => {
                let format = quote(line.text);
                let known = list(FORMATS, "and");
                refuse!(Record, "this is format {format}, and this release reads formats {known}; upgrade it")
            }
            "seed" => self.seed = Some(line.text.parse().map_err(|_| unreadable("a whole number"))?),
            "dice" => self.has_real_dice = line.text.parse::<DiceSource>()? == DiceSource::Real,
            "date" => self.date = Some(line.text.to_owned()),
            "coach" => self.coach = Some(line.text.parse()?),
            "quick" => self.is_quick = line.text.parse::<YesOrNo>()? == YesOrNo::Yes,
            "final-dice" => self.final_dice = Some(line.text.parse::<YesOrNo>()? == YesOrNo::Yes),
            "threshold" => {
                let points = line.text.parse().ok().filter(|points: &f64| *points >= 0.0 && points.is_finite());
                self.threshold = Some(points.ok_or_else(|| unreadable("a number of points"))?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Applies a line such as `Hal: plays greedy`, and returns the seat of the bot.
    fn set_bot_kind(&mut self, line: &TextLine, kind: &str) -> Result<usize> {
        let name = line.name.as_deref().unwrap_or_default();
        let Some(seat) = self.seat_of(name).filter(|&seat| self.players[seat].bot.is_some()) else {
            refuse!(Record, "only a bot plays as {}; declare it with 'bot: {name}'", quote(kind));
        };
        self.players[seat].bot = Some(read_bot_kind(kind)?);
        Ok(seat)
    }

    /// Replays a turn or a change, and appends it to the record.
    fn read_line(&mut self, game: &mut Game, source: &TextLine) -> Result<()> {
        if game.is_turn_begun() {
            refuse!(Record, "the turn before this one has no end; finish its line with 'score' and a box");
        }
        if source.key == Some(GOAL) {
            let line = Line::goal(read_goal(source.text)?);
            self.begin_line(game, &line)?;
            self.lines.push(line);
            return Ok(());
        }
        let change = source.change();
        let out_of_turn_text = strip_words(source.text, OUT_OF_TURN);
        self.check_turn_number(game, source)?;
        let seat = self.seat_for_line(game, source, change.is_some(), out_of_turn_text.is_some())?;
        let mut line = Line { seat, change, steps: Vec::new() };
        self.begin_line(game, &line)?;
        if change.is_none() {
            line.steps = turn_line::replay(game, out_of_turn_text.unwrap_or(source.text))?;
        }
        if change.is_some() || !line.steps.is_empty() || game.is_out_of_turn() {
            line.steps.shrink_to_fit();
            self.lines.push(line);
        }
        Ok(())
    }

    /// Refuses a line whose number is wrong. A record may number its rounds or its lines.
    fn check_turn_number(&self, game: &Game, line: &TextLine) -> Result<()> {
        let turn = game.turn_number();
        if let Some(number) = line.turn
            && number != turn
            && number != self.lines.len() + 1
            && !game.is_over()
        {
            let due = &self.players[game.seat()].name;
            refuse!(Record, "this is turn {turn} of {due}, not turn {number}; is a line missing, or given twice?");
        }
        Ok(())
    }

    /// Returns the seat that a line belongs to. Only a change or a turn out of order may name a player who is not due.
    fn seat_for_line(&self, game: &Game, line: &TextLine, is_change: bool, is_out_of_turn: bool) -> Result<usize> {
        let Some(name) = line.name.as_deref() else { return Ok(game.seat()) };
        let named_seat = self.seat_like(name);
        if let Some(seat) = named_seat
            && (seat == game.seat() || is_change || is_out_of_turn)
        {
            return Ok(seat);
        }
        let turn = game.turn_number();
        if turn_number(name) == Some(turn) || (!is_change && game.is_over()) {
            return Ok(game.seat());
        }
        let due = &self.players[game.seat()].name;
        let advice = if named_seat.is_some() {
            format!("if that is so, write '{name}: {OUT_OF_TURN}, ...' or '{due}: skips'")
        } else {
            format!("the players are {}", list(self.players.iter().map(|player| &player.name), "and"))
        };
        refuse!(Record, "this is turn {turn} of {due}, not {}; {advice}", quote(name))
    }
}

/// Where a record says its rules are.
pub(crate) enum RuleSource<'a> {
    Unstated,
    /// A preset or a path, and any changes. A path is relative to the record.
    Named(&'a str),
    /// A whole rule set, as [`Rules::from_stored`] takes it.
    Stored(&'a str),
}

/// Loads the rules. `stored` is the rule file that the record embeds, which overrides any `rules:` line.
fn read_rules(stored: &str, lines: &[TextLine], load: impl FnOnce(RuleSource) -> Result<Rules>) -> Result<Rules> {
    if !stored.is_empty() {
        // Rules that are spelled out in full are longer than the files that they came from.
        let loaded = Limit::RULES.check(stored.len() / 16).and_then(|()| load(RuleSource::Stored(stored)));
        return loaded.map_err(|error| error.within("the rules after '|'"));
    }
    match lines.iter().find(|line| line.key == Some("rules")) {
        Some(line) => load(RuleSource::Named(line.text)).map_err(|error| error.on_line(line.number)),
        None => load(RuleSource::Unstated),
    }
}
