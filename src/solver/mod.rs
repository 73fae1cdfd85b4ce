//! The dynamic programme: backward for values and goals, forward for what best play leads to.

mod bans;
mod best_box;
mod book;
mod book_sweep;
mod chances;
mod columns;
mod contest;
mod faces;
mod flow;
mod lanes;
mod moves;
mod passes;
mod ranking;
mod reach;
mod ring;
mod scoring;
mod shares;
mod shifts;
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

pub(crate) use bans::{Ban, Banning, Bans};
pub(crate) use book::{Book, BookKind};
pub(crate) use book_sweep::SolvedRows;
pub(crate) use chances::Chances;
pub(crate) use contest::{Contest, Payoff};
pub(crate) use flow::{Chooser, Ending, Flow};
pub(crate) use lanes::{LANES, Lanes, Lattice};
pub(crate) use moves::{Moves, decode, encode};
pub(crate) use passes::{add_scaled, average, maximise, weighted_sum};
pub(crate) use ranking::{TIE, floor, rank, rank_best};
pub(crate) use reach::{Bounds, least_ahead, most_ahead};
pub(crate) use ring::Ring;
pub(crate) use shares::{BoxShare, Shares};
pub(crate) use solved_turn::{BonusStages, SolvedTurn};
pub(crate) use space::{Block, Space};
pub(crate) use strategy::Strategy;
pub(crate) use values::{TurnValues, Values};
pub(crate) use walk::{Cargo, Walker, batch_bytes, walk};
pub(crate) use work::{Pool, Task, Work, bytes_of};

/// Part of every cache key. Raise it with any change to a solved number, or to what one means, so that no entry of
/// an earlier solver is read.
pub(crate) const REVISION: u32 = 1;
