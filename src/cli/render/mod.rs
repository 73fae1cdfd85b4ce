//! Turning answers into text, JSON and pictures. Nothing here computes or prints.

pub(super) mod advice;
pub(super) mod chart;
pub(super) mod comparison;
mod page;
pub(super) mod position;
pub(super) mod reasons;
pub(super) mod reply;
pub(super) mod review;
pub(super) mod score_card;
pub(super) mod stats;

pub(super) use page::{Page, capital, clipped, percent, signed};
