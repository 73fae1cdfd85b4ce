//! The sentences, tables and charts that every front end shows. Nothing here lays text out, or spells a key.

pub(crate) mod advice;
pub(crate) mod chart;
pub(crate) mod coach;
pub(crate) mod comparison;
pub(crate) mod document;
pub(crate) mod drill;
pub(crate) mod edit;
pub(crate) mod explanation;
mod figures;
pub(crate) mod guide;
pub(crate) mod history;
mod line_chart;
pub(crate) mod mistakes;
pub(crate) mod move_chart;
pub(crate) mod odds;
pub(crate) mod play;
pub(crate) mod position;
pub(crate) mod printed;
pub(crate) mod progress;
pub(crate) mod reading;
pub(crate) mod reasons;
pub(crate) mod review;
pub(crate) mod rules;
mod score_card;
pub(crate) mod season;
pub(crate) mod simulation;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod tips;

pub(crate) use document::Document;
pub(crate) use figures::{capital, percent, points_a_game, rounded, signed, source_name};
use figures::{clipped, even_chunks, how_often, told_apart};
