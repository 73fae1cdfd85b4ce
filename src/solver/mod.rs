//! The dynamic programme: backward for values and goals, forward for what best play leads to.

mod chances;
mod contest;
mod flow;
mod passes;
mod ranking;
mod reach;
mod sheet;
mod space;
mod spin;
mod strategy;
#[cfg(test)]
mod tests;
mod turn;
mod values;
mod walk;
mod work;

pub(crate) use chances::Chances;
pub(crate) use contest::{Contest, Payoff};
pub(crate) use flow::{Chooser, Decision, Ending, Flow};
pub(crate) use passes::{LANES, Lanes, Lattice, add_scaled, average, maximise};
pub(crate) use ranking::{TIE, floor, rank};
pub(crate) use reach::Bounds;
pub(crate) use space::{Block, Space};
pub(crate) use strategy::{Moves, Strategy, decode, encode};
pub(crate) use turn::{BonusStages, Turn};
pub(crate) use values::Values;
pub(crate) use walk::{Cargo, Walker, batch_bytes, walk};
pub(crate) use work::{Pool, Watcher, Work};
