//! The dynamic programme: backward for values and goals, forward for what best play leads to.

mod chances;
mod contest;
mod flow;
mod passes;
mod ranking;
mod reach;
mod scoring;
mod solved_turn;
mod space;
mod spin;
mod stages;
mod strategy;
#[cfg(test)]
mod tests;
mod values;
mod walk;
pub(crate) mod work;

pub(crate) use chances::Chances;
pub(crate) use contest::{Contest, Payoff};
pub(crate) use flow::{Chooser, Decision, Ending, Flow, Moves, decode, encode};
pub(crate) use passes::{LANES, Lanes, Lattice, add_scaled, average, maximise};
pub(crate) use ranking::{TIE, floor, rank, rank_best};
pub(crate) use reach::Bounds;
pub(crate) use solved_turn::{BonusStages, SolvedTurn};
pub(crate) use space::{Block, Space};
pub(crate) use strategy::Strategy;
pub(crate) use values::{TurnValues, Values};
pub(crate) use walk::{Cargo, Walker, batch_bytes, walk};
pub(crate) use work::{Pool, Work, bytes_of};

/// Part of every cache key. Raise it with any change to a solved number, or to what one means, so that no entry of
/// an earlier solver is read.
pub(crate) const REVISION: u32 = 1;
