//! The sentences, tables and charts that every front end shows. Nothing here lays text out, or spells a key.

pub(crate) mod advice;
pub(crate) mod amendment;
pub(crate) mod chart;
pub(crate) mod comparison;
pub(crate) mod document;
pub(crate) mod drill;
mod figures;
pub(crate) mod move_chart;
pub(crate) mod odds;
pub(crate) mod play;
pub(crate) mod position;
pub(crate) mod reasons;
pub(crate) mod review;
pub(crate) mod rules;
mod score_card;
pub(crate) mod season;
pub(crate) mod simulation;
pub(crate) mod standings;
pub(crate) mod stats;

pub(crate) use document::Document;
pub(crate) use figures::{capital, clipped, percent, rounded, signed};
