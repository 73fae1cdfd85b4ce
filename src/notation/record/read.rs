//! Reading a record, as `play` saves it or a person types it.

use super::change_line::{GOAL, read_goal};
use super::labels::{tell_from_names, turn_number};
use super::lines::{RecordLine, SplitRecord, after_words, split, unquote};
use super::{DiceSource, FORMATS, OUT_OF_TURN, PLAYS, YesOrNo, turn_line};
use crate::dice::Dice;
use crate::game::{Anchor, BotKind, Card, Change, Game, Line, MOST_PLAYERS, Player, Record, Remark};
use crate::notation::players::read_bot_kind;
use crate::rules::{PRESETS, Preset, Rules, carried_rules};
use crate::text::{Error, ErrorKind, Limit, Result, list, quote, refuse};

impl Record {
    /// `load` gives the rules that the record names, carries or leaves unstated.
    pub(crate) fn parse(text: &str, load: impl FnOnce(RuleSource) -> Result<Rules>) -> Result<Self> {
        Limit::RECORD.check(text.len())?;
        let SplitRecord { mut lines, closing, history } = split(text)?;
        if lines.is_empty() {
            refuse!(Record, "this record is empty; write one turn on each line, as in 12456 keep 5, 12455 score fives");
        }
        let rules = read_rules(&carried_rules(text), &lines, load)?;
        tell_from_names(&rules, &mut lines);
        let headers = || lines.iter().filter(|line| line.key.is_some_and(|key| key != GOAL));
        let (players, starters) = seated(players(&rules, &lines)?, &lines)?;
        let mut record = Self { starters, ..Self::new(players)? };
        for (place, line) in headers().enumerate() {
            let is_repeated = headers().take(place).any(|earlier| earlier.key == line.key);
            record.read_header(line, is_repeated).map_err(|error| error.on_line(line.number))?;
        }
        let mut game = record.start();
        let mut seat = 0;
        for (place, line) in lines.iter().enumerate() {
            let on_line = |error: Error| error.on_line(line.number);
            let at = match (line.key, line.plays()) {
                (Some(key), _) if line.declares_player() => {
                    seat = record.seat_of(&declared(line, &rules).name).unwrap_or(seat);
                    Anchor::Header(key, seat)
                }
                (None, Some(kind)) => Anchor::Header(PLAYS, record.read_kind(line, kind).map_err(on_line)?),
                (None | Some(GOAL), _) => {
                    let at = Anchor::Line(record.lines.len());
                    record.read_line(&mut game, line).map_err(on_line)?;
                    at
                }
                (Some(key), _) => Anchor::Header(key, if key == "card" { seat } else { 0 }),
            };
            record.remark(if place == 0 { Anchor::Top } else { at }, &line.above, "");
            record.remark(at, "", line.beside);
        }
        record.remark(Anchor::Line(record.lines.len()), &closing, "");
        record.read_history(&history);
        // A review holds thousands.
        record.lines.shrink_to_fit();
        Ok(record)
    }

    /// Whether a text begins as a record does, whatever slips may follow.
    pub(crate) fn is_meant(text: &str) -> bool {
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let first = first.unwrap_or_default();
        let has_header = split(first).is_ok_and(|split| split.lines.iter().any(|line| line.key.is_some()));
        let is_turn = |preset: &Preset| Self::parse(first, |_| preset.id.parse()).is_ok_and(|it| !it.lines.is_empty());
        first.starts_with('|') || (has_header && first.starts_with(char::is_alphabetic)) || PRESETS.iter().any(is_turn)
    }

    /// Whether a text has what only a record can have: a move after dice, or a header about the rules.
    pub(crate) fn is_certain(text: &str) -> bool {
        let is_telling = |line: &str| {
            let line = line.trim_start().to_lowercase();
            let before_move = ["keep", "hold", "score"]
                .iter()
                .filter_map(|verb| line.find(verb))
                .min()
                .map_or("", |end| &line[..end]);
            let dice = before_move.rsplit(|c: char| c.is_alphabetic() || c == ':').next().unwrap_or_default();
            dice.parse::<Dice>().is_ok() || line.starts_with("format:") || line.starts_with("rules:")
        };
        text.lines().take(Self::MOST_LINES).any(is_telling)
    }

    /// Blank lines are kept between turns and comments, and the writer puts in its own after the headers.
    fn remark(&mut self, at: Anchor, above: &str, beside: &str) {
        let above = if matches!(at, Anchor::Line(1..)) { above } else { above.trim_start() };
        if above.is_empty() && beside.is_empty() {
            return;
        }
        let remarks = std::sync::Arc::make_mut(&mut self.remarks);
        let Some(remark) = remarks.iter_mut().rfind(|remark| remark.at == at) else {
            return remarks.push(Remark { at, above: above.to_owned(), beside: beside.to_owned() });
        };
        remark.above += above;
        remark.beside.extend([if remark.beside.is_empty() || beside.is_empty() { "" } else { " " }, beside]);
    }

    fn read_header(&mut self, line: &RecordLine, is_repeated: bool) -> Result<()> {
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

    /// Gives the bot's seat.
    fn read_kind(&mut self, line: &RecordLine, kind: &str) -> Result<usize> {
        let name = line.name.as_deref().unwrap_or_default();
        let Some(seat) = self.seat_of(name).filter(|&seat| self.players[seat].bot.is_some()) else {
            refuse!(Record, "only a bot plays as {}; declare it with 'bot: {name}'", quote(kind));
        };
        self.players[seat].bot = Some(read_bot_kind(kind)?);
        Ok(seat)
    }

    fn read_line(&mut self, game: &mut Game, read: &RecordLine) -> Result<()> {
        if game.is_turn_begun() {
            refuse!(Record, "the turn before this one has no end; finish its line with 'score' and a box");
        }
        if read.key == Some(GOAL) {
            let line = Line::goal(read_goal(read.text)?);
            return self.begin(game, &line).map(|()| self.lines.push(line));
        }
        let change = read.change();
        let out_of_turn = after_words(read.text, OUT_OF_TURN);
        // A list may count its lines, or the rounds.
        let turn = game.turn_number();
        let due = &self.players[game.seat()].name;
        if let Some(number) = read.turn.filter(|&it| it != turn && it != self.lines.len() + 1 && !game.is_over()) {
            refuse!(Record, "this is turn {turn} of {due}, not turn {number}; is a line missing, or given twice?");
        }
        let seat = match read.name.as_deref().map(|name| (name, self.seat_like(name))) {
            None => game.seat(),
            Some((_, Some(seat))) if seat == game.seat() || change.is_some() || out_of_turn.is_some() => seat,
            Some((name, _)) if turn_number(name) == Some(turn) || (change.is_none() && game.is_over()) => game.seat(),
            Some((name, seat)) => {
                let advice = match seat {
                    Some(_) => format!("if that is so, write '{name}: {OUT_OF_TURN}, ...' or '{due}: skips'"),
                    None => format!("the players are {}", list(self.players.iter().map(|it| &it.name), "and")),
                };
                refuse!(Record, "this is turn {turn} of {due}, not {}; {advice}", quote(name));
            }
        };
        let mut line = Line { seat, change, steps: Vec::new() };
        self.begin(game, &line)?;
        if change.is_none() {
            turn_line::play(game, out_of_turn.unwrap_or(read.text), &mut line.steps)?;
        }
        if change.is_some() || !line.steps.is_empty() || game.is_out_of_turn() {
            line.steps.shrink_to_fit();
            self.lines.push(line);
        }
        Ok(())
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

/// `stored` is the rule file that the record carries, which wins over any `rules:` line.
fn read_rules(stored: &str, lines: &[RecordLine], load: impl FnOnce(RuleSource) -> Result<Rules>) -> Result<Rules> {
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

/// The players that the headers declare or, without any, that the turns name.
fn players(rules: &Rules, lines: &[RecordLine]) -> Result<Vec<Player>> {
    let names = if lines.iter().any(RecordLine::declares_player) { Vec::new() } else { first_round(lines) };
    let mut players: Vec<_> = names.iter().map(|name| Player::new(name, None, Card::new(rules))).collect();
    for line in lines {
        match (line.key, players.last_mut()) {
            _ if line.declares_player() => players.push(declared(line, rules)),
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

/// The names before the first that comes again, so that a later slip in a name is no new player. There is at least one.
fn first_round<'a>(lines: &'a [RecordLine]) -> Vec<&'a str> {
    let mut names: Vec<&str> = Vec::new();
    for name in lines.iter().filter_map(|line| line.name.as_deref()).filter(|name| turn_number(name).is_none()) {
        if names.len() > MOST_PLAYERS || names.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
            break;
        }
        names.push(name);
    }
    if names.is_empty() { vec![Player::ALONE] } else { names }
}

fn declared(line: &RecordLine, rules: &Rules) -> Player {
    let name = unquote(line.text).map_or_else(|| line.text.to_owned(), |(name, _)| name);
    Player::new(&name, (line.key == Some("bot")).then_some(BotKind::Optimal), Card::new(rules))
}

/// The players in their seats, and how many begin. One who joins before any other line of theirs is a latecomer.
fn seated(mut starters: Vec<Player>, lines: &[RecordLine]) -> Result<(Vec<Player>, usize)> {
    let rules = starters[0].start.rules().clone();
    let mut latecomers = Vec::new();
    let mut seen = Vec::new();
    for line in lines.iter().filter(|line| line.plays().is_none()) {
        let Some(name) = line.name.as_deref().filter(|name| !seen.contains(&name.to_lowercase())) else { continue };
        seen.push(name.to_lowercase());
        if line.change() == Some(Change::Joins) {
            let declared = starters.iter().position(|player| player.is_named(name)).map(|seat| starters.remove(seat));
            latecomers.push(declared.unwrap_or_else(|| Player::new(name, None, Card::new(&rules))));
        }
    }
    if starters.is_empty() {
        refuse!(Record, "every player joins late; leave out 'joins' for those who begin the game");
    }
    let count = starters.len();
    Ok(([starters, latecomers].concat(), count))
}
