//! Answers: advice, reasons, distributions, comparisons, goals, reviews and simulated games.

mod advice;
pub(crate) mod analyst;
pub(crate) mod books;
mod clashes;
pub(crate) mod compare;
mod contrast;
pub(crate) mod distribution;
pub(crate) mod drill;
pub(crate) mod earner;
mod encounters;
pub(crate) mod goal_plan;
pub(crate) mod goals;
pub(crate) mod grade;
pub(crate) mod guide;
mod habits;
pub(crate) mod kinds;
mod likeness;
mod lookahead;
pub(crate) mod odds;
mod outlook;
mod payoff;
pub(crate) mod plan;
pub(crate) mod policy;
pub(crate) mod review;
pub(crate) mod review_totals;
pub(crate) mod season;
pub(crate) mod shape;
pub(crate) mod simulate;
pub(crate) mod sketches;
pub(crate) mod slips;
pub(crate) mod standings;
pub(crate) mod stats;
mod table;
mod temptation;
#[cfg(test)]
mod tests;
pub(crate) mod themes;
pub(crate) mod tip_costs;
pub(crate) mod tips;
pub(crate) mod why;
mod witness;

pub use advice::{Advice, Choice};
pub(crate) use advice::{Advised, RankBy};
pub use distribution::Distribution;
pub(crate) use outlook::outlook_bytes;
pub use table::Table;
