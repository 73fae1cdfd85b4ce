//! Answers: advice, reasons, distributions, comparisons, goals, reviews and simulated games.

mod advice;
mod table;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;

pub use advice::{Advice, Choice};
pub use table::Table;

/// What only the command line asks for.
macro_rules! for_cli {
    ($($module:ident),+) => { $(#[cfg(feature = "cli")] pub(crate) mod $module;)+ };
}
for_cli!(
    analyst,
    compare,
    distribution,
    drill,
    goals,
    grade,
    habits,
    odds,
    outlook,
    payoff,
    policy,
    review,
    simulate,
    why,
    witness
);
