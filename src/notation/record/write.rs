//! Writes a record in the latest format: its settings, its game and its history.
//!
//! `Display` writes the whole text. Each line has an [`CommentAnchor`], so that a comment which was read with it is
//! written back in the same place.

use std::fmt;

use rustc_hash::FxHashMap;

use super::syntax::{DiceSource, FORMAT, OUT_OF_TURN, PLAYS, YesOrNo, quoted};
use super::{change_line, history, turn_line};
use crate::game::{BotKind, CommentAnchor, LineComments, Record};
use crate::text::Result;

/// A line of text, with the anchor that its comments are attached to.
struct AnchoredLine {
    anchor: CommentAnchor,
    text: String,
}

fn header(key: &'static str, seat: usize, value: &dyn fmt::Display) -> AnchoredLine {
    AnchoredLine { anchor: CommentAnchor::Header(key, seat), text: format!("{key}: {value}") }
}

impl Record {
    /// Returns the headers above the first player. The comments of any header that is not written come first.
    pub(super) fn settings_text(&self) -> String {
        let settings = self.setting_headers();
        let players = self.player_headers();
        let is_written = |anchor| settings.iter().chain(&players).any(|line| line.anchor == anchor);
        let mut text = String::new();
        for line_comments in self.comments.iter().filter(|line_comments| {
            !matches!(line_comments.at, CommentAnchor::Line(_)) && !is_written(line_comments.at)
        }) {
            text += &line_comments.above;
            if !line_comments.beside.is_empty() {
                text.extend([&line_comments.beside, "\n"]);
            }
        }
        text + &self.with_comments(settings)
    }

    /// Returns the players, a blank line, and the turns and changes.
    pub(crate) fn game_text(&self) -> String {
        let body = self.body().unwrap_or_else(|error| unreachable!("a record is illegal: {error}"));
        let closing =
            self.comments.iter().find(|line_comments| line_comments.at == CommentAnchor::Line(self.lines.len()));
        let closing = closing.map_or("", |line_comments| &line_comments.above);
        format!("{}\n{}{closing}", self.with_comments(self.player_headers()), self.with_comments(body))
    }

    fn with_comments(&self, lines: Vec<AnchoredLine>) -> String {
        let all_comments: FxHashMap<CommentAnchor, &LineComments> =
            self.comments.iter().map(|line_comments| (line_comments.at, line_comments)).collect();
        let mut text = String::new();
        for line in lines {
            match all_comments.get(&line.anchor) {
                Some(line_comments) if line_comments.beside.is_empty() => {
                    text.extend([line_comments.above.as_str(), &line.text])
                }
                Some(line_comments) => text.extend([&line_comments.above, &line.text, " ", &line_comments.beside]),
                None => text += &line.text,
            }
            text.push('\n');
        }
        text
    }

    fn setting_headers(&self) -> Vec<AnchoredLine> {
        let mut lines = vec![header("format", 0, &FORMAT)];
        lines.extend(self.date.as_ref().map(|date| header("date", 0, date)));
        lines.push(self.rules_header());
        lines.extend(self.seed.map(|seed| header("seed", 0, &seed)));
        if self.has_real_dice {
            lines.push(header("dice", 0, &DiceSource::Real));
        }
        lines.extend(self.coach.map(|coach| header("coach", 0, &coach)));
        lines.extend(self.threshold.map(|threshold| header("threshold", 0, &threshold)));
        if self.is_quick {
            lines.push(header("quick", 0, &YesOrNo::Yes));
        }
        lines.extend(self.final_dice.map(|are_final| header("final-dice", 0, &YesOrNo::of(are_final))));
        lines
    }

    /// Names the rules if a name will always mean the same rules, and else embeds them, with `|` before each line.
    fn rules_header(&self) -> AnchoredLine {
        if let Some(spec) = self.rules().portable_spec() {
            return header("rules", 0, &spec);
        }
        let toml = self.rules().to_toml();
        let lines: Vec<_> = toml.lines().filter(|line| !line.is_empty()).map(|line| format!("| {line}")).collect();
        AnchoredLine { anchor: CommentAnchor::Header("|", 0), text: lines.join("\n") }
    }

    fn player_headers(&self) -> Vec<AnchoredLine> {
        let mut lines = Vec::new();
        for (seat, player) in self.players.iter().enumerate() {
            let name = quoted(&player.name);
            lines.push(header(if player.bot.is_some() { "bot" } else { "player" }, seat, &name));
            if !player.start.is_new() {
                lines.push(header("card", seat, &player.start));
            }
            if let Some(kind) = player.bot
                && kind != BotKind::Optimal
            {
                lines.push(AnchoredLine {
                    anchor: CommentAnchor::Header(PLAYS, seat),
                    text: format!("{name}: {PLAYS} {kind}"),
                });
            }
        }
        lines
    }

    /// Writes the turns and changes. It replays them, because the text of a step depends on the state of the game.
    fn body(&self) -> Result<Vec<AnchoredLine>> {
        let mut game = self.start();
        let mut lines = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            self.begin_line(&mut game, line)?;
            let mut text = match line.change {
                Some(change) => change_line::write(change),
                None if game.is_out_of_turn() => OUT_OF_TURN.to_owned(),
                None => String::new(),
            };
            for &step in &line.steps {
                turn_line::write(&game, step, &mut text);
                game.apply(step)?;
            }
            if self.players.len() > 1 && !line.is_goal() {
                text = format!("{}: {text}", quoted(&self.players[line.seat].name));
            }
            lines.push(AnchoredLine { anchor: CommentAnchor::Line(index), text });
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
