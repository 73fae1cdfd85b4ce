//! Writing a record, in the earliest format that holds it, with each comment where it was.

use std::fmt;

use rustc_hash::FxHashMap;

use super::lines::quoted;
use super::{DiceSource, FORMATS, OUT_OF_TURN, PLAYS, turn_line};
use crate::game::{Anchor, BotKind, Record, Remark};
use crate::text::Result;

/// Lines of text, each with what a comment can hold on to.
type Lines = Vec<(Anchor, String)>;

impl Record {
    /// Without the format. Also tells whether format 1 cannot hold them.
    fn headers(&self) -> (Lines, bool) {
        let header = |key, seat, value: String| (Anchor::Header(key, seat), format!("{key}: {value}"));
        let mut lines = vec![match self.rules().lasting_spec() {
            Some(spec) => header("rules", 0, spec.to_owned()),
            None => {
                let toml = self.rules().to_toml();
                let lines: Vec<_> = toml.lines().filter(|line| !line.is_empty()).map(|it| format!("| {it}")).collect();
                (Anchor::Header("|", 0), lines.join("\n"))
            }
        }];
        lines.extend(self.seed.map(|seed| header("seed", 0, seed.to_string())));
        lines.extend(self.has_real_dice.then(|| header("dice", 0, DiceSource::Real.to_string())));
        lines.extend(self.coach.map(|coach| header("coach", 0, coach.to_string())));
        lines.extend(self.threshold.map(|threshold| header("threshold", 0, threshold.to_string())));
        let mut is_new = false;
        for (seat, player) in self.players.iter().enumerate() {
            let (name, kind) = (quoted(&player.name), player.bot.filter(|&kind| kind != BotKind::Optimal));
            lines.push(header(if player.bot.is_some() { "bot" } else { "player" }, seat, name.clone()));
            lines.extend((!player.start.is_new()).then(|| header("card", seat, player.start.to_string())));
            lines.extend(kind.map(|kind| (Anchor::Header(PLAYS, seat), format!("{name}: {PLAYS} {kind}"))));
            is_new |= kind.is_some();
        }
        (lines, is_new)
    }

    /// Also tells whether format 1 cannot hold them.
    fn body(&self) -> Result<(Lines, bool)> {
        let (mut game, mut lines, mut is_new) = (self.start(), Vec::new(), false);
        for (number, line) in self.lines.iter().enumerate() {
            self.begin(&mut game, line)?;
            let out_of_turn = game.is_out_of_turn().then_some(OUT_OF_TURN);
            let mut text = line.change.map(|change| change.word()).or(out_of_turn).unwrap_or_default().to_owned();
            is_new |= !text.is_empty();
            for &step in &line.steps {
                is_new |= turn_line::write(&game, step, &mut text);
                game.apply(step)?;
            }
            let label = (self.players.len() > 1).then(|| format!("{}: ", quoted(&self.players[line.seat].name)));
            lines.push((Anchor::Line(number), label.unwrap_or_default() + &text));
        }
        Ok((lines, is_new))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (headers, has_new_headers) = self.headers();
        let (body, has_new_lines) = self.body().unwrap_or_else(|error| unreachable!("a record is illegal: {error}"));
        let format = FORMATS[usize::from(has_new_headers || has_new_lines)];
        let date = self.date.iter().map(|date| (Anchor::Header("date", 0), format!("date: {date}")));
        let headers: Lines =
            date.chain([(Anchor::Header("format", 0), format!("format: {format}"))]).chain(headers).collect();

        let mut remarks: FxHashMap<Anchor, &Remark> = self.remarks.iter().map(|remark| (remark.at, remark)).collect();
        out.write_str(remarks.remove(&Anchor::Top).map_or("", |top| &top.above))?;
        for (is_body, lines) in [(false, headers), (true, body)] {
            out.write_str(if is_body { "\n" } else { "" })?;
            for (at, text) in lines {
                let (above, beside) = remarks.remove(&at).map_or(("", ""), |it| (&it.above, &it.beside));
                writeln!(out, "{above}{text}{}{beside}", if beside.is_empty() { "" } else { " " })?;
            }
            // The comments of a line that is gone come after the others of its kind.
            let is_left = |it: &&Remark| matches!(it.at, Anchor::Line(_)) == is_body && remarks.contains_key(&it.at);
            let left = self.remarks.iter().filter(is_left).flat_map(|it| it.above.lines().chain([it.beside.as_str()]));
            left.filter(|comment| !comment.is_empty()).try_for_each(|comment| writeln!(out, "{comment}"))?;
        }
        Ok(())
    }
}
