//! Writing a record in the current format: its settings, its game and its history, with each comment where it was.

use std::fmt;

use rustc_hash::FxHashMap;

use super::lines::quoted;
use super::{DiceSource, FORMAT, OUT_OF_TURN, PLAYS, YesOrNo, change_line, history, turn_line};
use crate::game::{Anchor, BotKind, Record, Remark};
use crate::text::Result;

/// Lines of text, each with what a comment can hold on to.
type Lines = Vec<(Anchor, String)>;

fn header(key: &'static str, seat: usize, value: impl fmt::Display) -> (Anchor, String) {
    (Anchor::Header(key, seat), format!("{key}: {value}"))
}

impl Record {
    /// The headers above the first player. The comments of a header that is gone come first.
    pub(super) fn settings_text(&self) -> String {
        let settings = self.settings();
        let players = self.player_headers();
        let is_written = |at| settings.iter().chain(&players).any(|(anchor, _)| *anchor == at);
        let mut text = String::new();
        for remark in self.remarks.iter().filter(|it| !matches!(it.at, Anchor::Line(_)) && !is_written(it.at)) {
            text += &remark.above;
            text.extend([remark.beside.as_str(), "\n"].into_iter().filter(|_| !remark.beside.is_empty()));
        }
        text + &self.with_comments(settings)
    }

    /// The players, a blank line, and all that happened.
    pub(crate) fn game_text(&self) -> String {
        let body = self.body().unwrap_or_else(|error| unreachable!("a record is illegal: {error}"));
        let closing = self.remarks.iter().find(|remark| remark.at == Anchor::Line(self.lines.len()));
        let closing = closing.map_or("", |remark| &remark.above);
        format!("{}\n{}{closing}", self.with_comments(self.player_headers()), self.with_comments(body))
    }

    fn with_comments(&self, lines: Lines) -> String {
        let remarks: FxHashMap<Anchor, &Remark> = self.remarks.iter().map(|remark| (remark.at, remark)).collect();
        let mut text = String::new();
        for (at, line) in lines {
            let (above, beside) = remarks.get(&at).map_or(("", ""), |it| (&it.above, &it.beside));
            text.extend([above, &line, if beside.is_empty() { "" } else { " " }, beside, "\n"]);
        }
        text
    }

    fn settings(&self) -> Lines {
        let mut lines = vec![header("format", 0, FORMAT)];
        lines.extend(self.date.iter().map(|date| header("date", 0, date)));
        lines.push(match self.rules().lasting_spec() {
            Some(spec) => header("rules", 0, spec),
            None => {
                let toml = self.rules().to_toml();
                let lines: Vec<_> = toml.lines().filter(|line| !line.is_empty()).map(|it| format!("| {it}")).collect();
                (Anchor::Header("|", 0), lines.join("\n"))
            }
        });
        lines.extend(self.seed.map(|seed| header("seed", 0, seed)));
        lines.extend(self.has_real_dice.then(|| header("dice", 0, DiceSource::Real)));
        lines.extend(self.coach.map(|coach| header("coach", 0, coach)));
        lines.extend(self.threshold.map(|threshold| header("threshold", 0, threshold)));
        lines.extend(self.is_quick.then(|| header("quick", 0, YesOrNo::Yes)));
        lines.extend(self.final_dice.map(|are_final| header("final-dice", 0, YesOrNo::of(are_final))));
        lines
    }

    fn player_headers(&self) -> Lines {
        let mut lines = Vec::new();
        for (seat, player) in self.players.iter().enumerate() {
            let name = quoted(&player.name);
            let kind = player.bot.filter(|&kind| kind != BotKind::Optimal);
            lines.push(header(if player.bot.is_some() { "bot" } else { "player" }, seat, &name));
            lines.extend((!player.start.is_new()).then(|| header("card", seat, &player.start)));
            lines.extend(kind.map(|kind| (Anchor::Header(PLAYS, seat), format!("{name}: {PLAYS} {kind}"))));
        }
        lines
    }

    fn body(&self) -> Result<Lines> {
        let mut game = self.start();
        let mut lines = Vec::new();
        for (number, line) in self.lines.iter().enumerate() {
            self.begin(&mut game, line)?;
            let out_of_turn = game.is_out_of_turn().then(|| OUT_OF_TURN.to_owned());
            let mut text = line.change.map(change_line::write).or(out_of_turn).unwrap_or_default();
            for &step in &line.steps {
                turn_line::write(&game, step, &mut text);
                game.apply(step)?;
            }
            if self.players.len() > 1 && !line.is_goal() {
                text = format!("{}: {text}", quoted(&self.players[line.seat].name));
            }
            lines.push((Anchor::Line(number), text));
        }
        Ok(lines)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let game_text = self.game_text();
        write!(out, "{}{game_text}", self.settings_text())?;
        history::write(out, &self.history, &game_text)
    }
}
