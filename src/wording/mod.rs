//! The sentences, tables and charts that every front end shows.
//!
//! A function here takes the result of an analysis, and appends to a [`Document`]. The front end then wraps the text
//! and spells the keys of requests, so nothing here does either.
//!
//! - One file for each command, with `write` as its usual entry point: `advice.rs`, `comparison.rs`, `guide/`,
//!   `move_chart.rs`, `odds.rs`, `review.rs`, `rules.rs`, `simulation.rs`, `standings.rs`, `stats.rs` and `tips.rs`.
//! - `advise --why`: `explanation/` chooses the sentences, and `reasons.rs` prints them with their tables.
//! - `review` of score sheets: `season.rs` gives the results, and `reading.rs` says how the sheets were read.
//! - A game in progress: `play/`. The coach and the drill: `coach.rs`.
//! - Charts and the printed guide: `svg/`.
//! - Shared parts: `document.rs`, `position.rs` for positions and moves, `mistakes.rs` for kinds of mistake, and
//!   `figures.rs` for numbers.

pub(crate) mod advice;
pub(crate) mod coach;
pub(crate) mod comparison;
pub(crate) mod document;
pub(crate) mod explanation;
mod figures;
pub(crate) mod guide;
pub(crate) mod mistakes;
pub(crate) mod move_chart;
pub(crate) mod odds;
pub(crate) mod play;
pub(crate) mod position;
pub(crate) mod reading;
pub(crate) mod reasons;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod season;
pub(crate) mod simulation;
pub(crate) mod spare_rolls;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod svg;
pub(crate) mod tips;

pub(crate) use document::Document;
pub(crate) use figures::{capital, percent, points_a_game, rounded, signed, source_name};
use figures::{even_chunks, how_often, shortened, show_distinctly};
