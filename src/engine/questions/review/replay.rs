//! Answers `review --move`: finds one move of a record, and gives the advice and the reasons for its position.

use serde::Serialize;

use crate::engine::questions::advise::AdviseReply;
use crate::engine::request::Records;
use crate::engine::{Engine, Reply};
use crate::game::Step;
use crate::text::{Key, Result, count, refuse};
use crate::wording::{self, Document};

#[derive(Serialize)]
pub(crate) struct ReplayReply {
    player: String,
    played: String,
    #[serde(flatten)]
    advice: AdviseReply,
    #[serde(skip)]
    heading: String,
}

impl Records {
    /// `number` counts the moves of all the players, from 1.
    pub(crate) fn replay(&self, engine: &Engine, number: u32, all: bool) -> Result<ReplayReply> {
        let ([(_, record)], None) = (&self.all[..], &self.sheets) else {
            refuse!(Usage at Key("move"); Key("move"), " is for one game record; give just the one that has the move");
        };
        let mut moves = 0;
        let mut found = None;
        record.replay_with(|game, step| {
            let Step::Move(played) = step else { return Ok(()) };
            let Some(position) = record.graded_position(game, played) else { return Ok(()) };
            moves += 1;
            if moves == number {
                found =
                    Some((game.seat(), position, played, self.graded_by(record, None).goal(record, game)?.current()));
            }
            Ok(())
        })?;
        let Some((seat, position, played, goal)) = found else {
            refuse!(Usage at Key("move"); "there is no move {number}: the record has ", count(moves, "move"), ", counted from 1");
        };
        let player = record.players[seat].name.clone();
        let advised = if position.rules().has_quick_reasons(position.card.state().row) {
            engine.advise_with_reasons(position.clone(), goal, false, Some(played))?
        } else {
            engine.work.note("the reasons are left out, since they take too long this early in a large game");
            engine.advise_position(position.clone(), goal, usize::MAX)?
        };
        Ok(ReplayReply {
            heading: wording::review::replayed(
                number,
                (record.players.len() > 1).then_some(&player),
                &position,
                played,
            ),
            played: position.rules().action_text(played),
            advice: AdviseReply::whole(advised, all),
            player,
        })
    }
}

impl Reply for ReplayReply {
    fn write_text(&self, doc: &mut Document) {
        doc.paragraph(self.heading.as_str());
        doc.gap();
        self.advice.write_text(doc);
    }
}
