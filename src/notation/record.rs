//! A game record as text. docs/records.md has the format.

use std::fmt;

use super::turn_line;
use crate::game::{Card, Game, MOST_PLAYERS, Player, Record};
use crate::rules::{Rules, carried_rules, words};
use crate::text::{Error, ErrorKind, Limit, Result, fold, list, plain, quote, refuse};

const FORMAT: u32 = 1;
const KEYS: [&str; 10] = ["format", "rules", "player", "bot", "card", "seed", "dice", "coach", "threshold", "date"];

words!(DiceSource, "a source of dice" { Real = "real", Seeded = "seeded" });

/// A line that is not blank, without its comment.
struct RecordLine<'a> {
    number: usize,
    /// A header's key, in lower case.
    key: Option<&'static str>,
    /// Or a player's name.
    name: Option<String>,
    text: &'a str,
}

impl Record {
    /// `load` gives the rules that the record names, carries or leaves unstated.
    pub(crate) fn parse(text: &str, load: impl FnOnce(RuleSource) -> Result<Rules>) -> Result<Self> {
        Limit::RECORD.check(text.len())?;
        let (stored, (lines, comments)) = (carried_rules(text), split(text)?);
        if lines.is_empty() {
            refuse!(Record, "this record is empty; write one turn on each line, as in 12456 keep 5, 12455 score fives");
        }
        let headers = || lines.iter().filter(|line| line.key.is_some());
        let rules = match headers().find(|line| line.key == Some("rules")) {
            _ if !stored.is_empty() => Limit::RULES
                .check(stored.len() / 16)
                .and_then(|()| load(RuleSource::Stored(&stored)))
                .map_err(|error| error.within("the rules after '|'"))?,
            Some(line) => load(RuleSource::Named(line.text)).map_err(|error| error.on_line(line.number))?,
            None => load(RuleSource::Unstated)?,
        };
        let mut record = Self::new(players(&rules, &lines)?)?;
        record.remarks = comments;
        for (place, line) in headers().enumerate() {
            let is_repeated = headers().take(place).any(|earlier| earlier.key == line.key);
            record.read_header(line, is_repeated).map_err(|error| error.on_line(line.number))?;
        }
        let mut game = record.start();
        for line in lines.iter().filter(|line| line.key.is_none()) {
            record.read_turn(&mut game, line).map_err(|error| error.on_line(line.number))?;
        }
        Ok(record)
    }

    fn read_header(&mut self, line: &RecordLine, is_repeated: bool) -> Result<()> {
        let key = line.key.unwrap_or_default();
        let unreadable =
            |wanted: &str| Error::new(ErrorKind::Record, format!("{} is no {key}; use {wanted}", quote(line.text)));
        match key {
            "player" | "bot" | "card" => {}
            _ if is_repeated => refuse!(Record, "'{key}:' is given twice; a record holds one game"),
            "format" if line.text != FORMAT.to_string() => {
                refuse!(
                    Record,
                    "this is format {}, and this release reads format {FORMAT}; upgrade it",
                    quote(line.text)
                )
            }
            "seed" => self.seed = Some(line.text.parse().map_err(|_| unreadable("a whole number"))?),
            "dice" => self.has_real_dice = line.text.parse::<DiceSource>()? == DiceSource::Real,
            "date" => self.remarks += &format!("date: {}\n", line.text),
            "coach" => self.coach = Some(line.text.parse()?),
            "threshold" => {
                let points = line.text.parse().ok().filter(|points: &f64| *points >= 0.0 && points.is_finite());
                self.threshold = Some(points.ok_or_else(|| unreadable("a number of points"))?);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_turn(&mut self, game: &mut Game, line: &RecordLine) -> Result<()> {
        let due = &self.players[game.seat()].name;
        if !game.is_between_turns() {
            refuse!(Record, "the turn before this one has no end; finish its line with 'score' and a box");
        }
        let is_due =
            |name: &String| name.to_lowercase() == due.to_lowercase() || turn_number(name) == Some(game.turn_number());
        if let Some(name) = line.name.as_ref().filter(|name| !is_due(name) && !game.is_over()) {
            let order = list(self.players.iter().map(|player| &player.name), "and");
            refuse!(
                Record,
                "this is turn {} of {due}, not {}; the players are {order}",
                game.turn_number(),
                quote(name)
            );
        }
        turn_line::play(game, line.text, &mut self.steps).map(drop)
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

/// The lines that are neither blank nor rules, and the comments.
fn split(text: &str) -> Result<(Vec<RecordLine<'_>>, String)> {
    let (mut lines, mut comments) = (Vec::new(), String::new());
    for (number, whole) in (1..).zip(text.lines()) {
        Limit::LINE.check(whole.len()).map_err(|error| error.on_line(number))?;
        let whole = whole.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        if whole.starts_with('|') {
            continue;
        }
        let (name, rest) = match unquote(whole) {
            Some((name, rest)) if rest.trim_start().starts_with(':') => (Some(name), &rest.trim_start()[1..]),
            _ => (None, whole),
        };
        let has_quoted_value =
            rest.split_once(':').is_some_and(|(key, value)| !key.contains('#') && value.trim_start().starts_with('"'));
        let (rest, comment) = rest.split_at(rest.find('#').filter(|_| !has_quoted_value).unwrap_or(rest.len()));
        comments.extend([comment, if comment.is_empty() { "" } else { "\n" }]);
        let (label, after) = rest.split_once(':').filter(|_| name.is_none()).unwrap_or(("", rest));
        let key = KEYS.into_iter().find(|key| fold(label) == *key);
        let name = name.or((key.is_none() && !label.trim().is_empty()).then(|| label.trim().to_owned()));
        if key.is_some() || name.is_some() || !after.trim_matches([' ', '\t', '"', ',', ';']).is_empty() {
            lines.push(RecordLine { number, key, name: name.as_deref().map(plain), text: after.trim() });
        }
        // Far more than the longest game has, so that a huge file is refused before it is held.
        if lines.len() > 4096 {
            return Err(Error::new(
                ErrorKind::Record,
                "there are more lines than any game has; a record holds one game",
            )
            .on_line(number));
        }
    }
    Ok((lines, comments))
}

/// The players that the headers declare or, without any, that the turns name.
fn players(rules: &Rules, lines: &[RecordLine]) -> Result<Vec<Player>> {
    let mut players: Vec<Player> = Vec::new();
    let is_declared = lines.iter().any(|line| matches!(line.key, Some("player" | "bot")));
    let mut names: Vec<&str> = Vec::new();
    // The first round names them all, so that a later slip in a name is no new player.
    for name in
        lines.iter().filter_map(|line| line.name.as_deref()).filter(|name| !is_declared && turn_number(name).is_none())
    {
        if names.len() > MOST_PLAYERS || names.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
            break;
        }
        names.push(name);
    }
    names.extend((names.is_empty() && !is_declared).then_some(Player::ALONE));
    players.extend(names.iter().map(|name| Player::new(name, false, Card::new(rules))));
    for line in lines {
        match (line.key, players.last_mut()) {
            (Some(key @ ("player" | "bot")), _) => {
                let name = unquote(line.text).map_or_else(|| line.text.to_owned(), |(name, _)| name);
                players.push(Player::new(&name, key == "bot", Card::new(rules)));
            }
            (Some("card"), Some(player)) if player.start.is_new() && names.len() <= 1 => {
                player.start = Card::parse(rules, line.text).map_err(|error| error.on_line(line.number))?;
            }
            (Some("card"), _) => {
                return Err(
                    Error::new(ErrorKind::Record, "each 'card:' follows its own 'player:' line").on_line(line.number)
                );
            }
            _ => {}
        }
    }
    Ok(players)
}

/// The number in a label such as `3:` or `Turn 3:`.
fn turn_number(label: &str) -> Option<usize> {
    fold(label).trim_start_matches("turn").trim_start_matches("round").parse().ok()
}

/// A name in double quotes, in which a quote is doubled, and the text after it.
fn unquote(text: &str) -> Option<(String, &str)> {
    let (mut name, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        name += part;
        let Some(more) = after.strip_prefix('"') else { return Some((name, after)) };
        name.push('"');
        rest = more;
    }
}

fn quoted(name: &str) -> String {
    let is_simple =
        name.chars().all(|c| c.is_alphanumeric() || " -_.'".contains(c)) && !KEYS.contains(&fold(name).as_str());
    if is_simple { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.remarks)?;
        writeln!(out, "format: {FORMAT}")?;
        match self.rules().lasting_spec() {
            Some(spec) => writeln!(out, "rules: {spec}")?,
            None => self
                .rules()
                .to_toml()
                .lines()
                .filter(|line| !line.is_empty())
                .try_for_each(|line| writeln!(out, "| {line}"))?,
        }
        self.seed.map_or(Ok(()), |seed| writeln!(out, "seed: {seed}"))?;
        if self.has_real_dice {
            writeln!(out, "dice: {}", DiceSource::Real)?;
        }
        self.coach.map_or(Ok(()), |coach| writeln!(out, "coach: {coach}"))?;
        self.threshold.map_or(Ok(()), |threshold| writeln!(out, "threshold: {threshold}"))?;
        for player in &self.players {
            writeln!(out, "{}: {}", if player.is_bot { "bot" } else { "player" }, quoted(&player.name))?;
            if !player.start.is_new() {
                writeln!(out, "card: {}", player.start)?;
            }
        }
        writeln!(out)?;
        let (mut game, mut line) = (self.start(), String::new());
        for (place, &step) in self.steps.iter().enumerate() {
            let name = &self.players[game.seat()].name;
            turn_line::write(&game, step, &mut line);
            let scored =
                game.apply(step).unwrap_or_else(|error| unreachable!("a record holds an illegal step: {error}"));
            if scored.is_some() || place + 1 == self.steps.len() {
                let label = if self.players.len() > 1 { format!("{}: ", quoted(name)) } else { String::new() };
                writeln!(out, "{label}{}", std::mem::take(&mut line))?;
            }
        }
        Ok(())
    }
}
