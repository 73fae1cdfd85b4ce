//! Answers: advice, reasons, distributions, comparisons, goals, reviews and simulated games.

mod advice;
mod table;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;

pub use advice::{Advice, Choice};
pub use table::Table;

// Only the command line asks for these. They are spelt out, since rustfmt skips modules that a macro declares.
#[cfg(feature = "cli")]
pub(crate) mod analyst;
#[cfg(feature = "cli")]
pub(crate) mod compare;
#[cfg(feature = "cli")]
pub(crate) mod distribution;
#[cfg(feature = "cli")]
pub(crate) mod drill;
#[cfg(feature = "cli")]
pub(crate) mod goals;
#[cfg(feature = "cli")]
pub(crate) mod grade;
#[cfg(feature = "cli")]
pub(crate) mod habits;
#[cfg(feature = "cli")]
pub(crate) mod odds;
#[cfg(feature = "cli")]
pub(crate) mod outlook;
#[cfg(feature = "cli")]
pub(crate) mod payoff;
#[cfg(feature = "cli")]
pub(crate) mod policy;
#[cfg(feature = "cli")]
pub(crate) mod review;
#[cfg(feature = "cli")]
pub(crate) mod simulate;
#[cfg(feature = "cli")]
pub(crate) mod why;
#[cfg(feature = "cli")]
pub(crate) mod witness;
