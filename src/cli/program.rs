//! What `main.rs` and the Python package take from the program: the program itself, its cache folder, and its layout
//! of text. None of this is part of the promised interface.

use anstream::adapter::strip_str;

pub use super::context::user_engine;
use super::layout::lay_out;
pub use super::run;
use crate::batch::{Games, Report};
use crate::engine::Reply;
use crate::wording::Document;

/// A report as `simulate` prints it.
pub fn report_text(report: &Report) -> String {
    plain_text(|doc| report.reply.write_text(doc))
}

/// The dice and the card of each game, as `advise` shows them.
pub fn game_texts(games: &Games) -> Vec<String> {
    games.iter().map(|game| plain_text(|doc| game.write(doc))).collect()
}

fn plain_text(write: impl FnOnce(&mut Document)) -> String {
    strip_str(&lay_out(&Document::of(write))).to_string()
}
