//! Answers: advice, reasons, distributions, comparisons, goals, reviews and simulated games.

mod advice;
pub(crate) mod analyst;
pub(crate) mod books;
mod clashes;
pub(crate) mod compare;
mod contrast;
pub(crate) mod distribution;
pub(crate) mod drill;
pub(crate) mod goal_plan;
pub(crate) mod goals;
pub(crate) mod grade;
mod habits;
mod lookahead;
pub(crate) mod odds;
mod outlook;
mod payoff;
pub(crate) mod policy;
pub(crate) mod review;
pub(crate) mod review_totals;
pub(crate) mod season;
pub(crate) mod simulate;
pub(crate) mod sketches;
pub(crate) mod standings;
pub(crate) mod stats;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod why;
mod witness;

pub use advice::{Advice, Choice};
pub(crate) use advice::{Advised, RankBy};
pub use distribution::Distribution;
pub(crate) use outlook::outlook_bytes;
pub use table::Table;
