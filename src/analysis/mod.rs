//! Answers: advice, reasons, distributions, comparisons, goals, reviews and simulated games.

pub(crate) mod advice;
pub(crate) mod analyzer;
pub(crate) mod compare;
mod example;
pub(crate) mod forecast;
pub(crate) mod goals;
pub(crate) mod guide;
pub(crate) mod memory;
pub(crate) mod mistakes;
pub(crate) mod odds;
pub(crate) mod review;
pub(crate) mod simulate;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tips;

pub use advice::{Advice, Choice};
pub(crate) use advice::{AdvisedPosition, RankBy};
pub use forecast::distribution::Distribution;
pub use table::Table;
