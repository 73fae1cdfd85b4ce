//! The dynamic programme: backward for values and goals, forward for what best play leads to.

mod bans;
mod best_box;
mod book;
mod book_sweep;
mod box_means;
mod chances;
mod columns;
mod contest;
mod faces;
mod forward_pass;
mod lanes;
mod moves;
mod outcomes;
mod passes;
mod policy;
mod ranking;
mod reach;
mod ring;
mod scoring;
mod shifts;
mod solved_turn;
mod space;
mod spin;
mod stages;
#[cfg(test)]
mod tests;
mod values;
pub(crate) mod work;

pub(crate) use bans::{Ban, Banning, Bans};
pub(crate) use book::{Book, BookKind};
pub(crate) use book_sweep::SolvedRows;
pub(crate) use box_means::{BoxMeans, BoxStats};
pub(crate) use chances::GoalTable;
pub(crate) use contest::{GoalProblem, Payoff};
pub(crate) use forward_pass::{ForwardPass, MOST_MASS_BYTES, Mass, forward_pass, forward_pass_bytes};
pub(crate) use lanes::{LANES, Lanes, Lattice};
pub(crate) use moves::{Moves, decode, encode};
pub(crate) use outcomes::{MoveChooser, Outcome, TurnOutcomes};
pub(crate) use passes::{add_scaled, average, maximise, weighted_sum};
pub(crate) use policy::Policy;
pub(crate) use ranking::{TIE, floor, rank, rank_best};
pub(crate) use reach::{Bounds, least_remaining, most_remaining};
pub(crate) use ring::RingBuffer;
pub(crate) use solved_turn::{BonusStages, SolvedTurn};
pub(crate) use space::{Block, StateSpace};
pub(crate) use values::{TurnValues, Values};
pub(crate) use work::{Pool, Task, Work, bytes_of, if_it_fits};

/// Part of every cache key. Raise it with any change to a solved number, or to what one means, so that no entry of
/// an earlier solver is read.
pub(crate) const REVISION: u32 = 1;
