//! The dynamic programme. For a state `s` between turns, a stage `t` of the turn and a hand `h`:
//!
//! ```text
//! W(s, t, h) = max( max over boxes b of          points(s, t, h, b) + V(next(s, t, h, b)),
//!                   max over keeps k inside h of E[ W(s, t + 1, k + new dice) ] )     only while a roll is left
//! V(s)       = E[ W(s, first stage, all dice new) ],  and 0 for a full card
//! ```
//!
//! The rules supply the stages, `points` and `next`. One [`SolvedTurn`] computes `W` from any value for each way to end
//! the turn, so it serves every objective: the expected score, a target, a win. A *backward sweep* applies it to every
//! state, from the full card back.
//!
//! The files, in reading order:
//!
//! | file | what it holds |
//! | --- | --- |
//! | [`space`] | The states, numbered in *layers* and *rows*, and the *blocks* that are solved together. |
//! | [`lattice`] | A value for every keep, in eight *lanes*, and the passes that take `E` and `max` over keeps. |
//! | [`turn`] | `W` for one block: the *entries* that end a turn, the best moves, and the chance of each outcome. |
//! | [`values`] | The backward sweep for the expected score, which gives `V`. |
//! | [`window`] | The memory of that sweep, for a game whose table is too large to keep whole. |
//! | [`bounds`] | The fewest and the most points behind and ahead of each state. |
//! | [`goal`] | The backward sweep for the chance of a target or a win. |
//! | [`box_means`] | Where the points to come are scored under best play, as sums over the outcomes of turns. |
//! | [`forward`] | Probability pushed forward from one card, and that card's box means and distribution. |
//! | [`book`] | The backward sweep that gives box means or distributions to many states at once. |
//! | [`work`] | The memory limit, progress reports, and scratch space for threads. |
//!
//! A *number* is a position in a whole numbering, such as that of the states, the rows, the entries or the keeps. An
//! *offset* is a position within a part of one, such as a state's within its row.
//!
//! Every sum is taken in a fixed order, so the results have the same bits on any instruction set and with any number of
//! threads.

mod book;
mod bounds;
mod box_means;
mod forward;
mod goal;
mod lattice;
mod space;
#[cfg(test)]
mod tests;
mod turn;
mod values;
mod window;
pub(crate) mod work;

pub(crate) use book::ring::RingBuffer;
pub(crate) use book::sweep::SolvedRows;
pub(crate) use book::{Book, BookKind, StoredRow};
pub(crate) use bounds::{least_remaining, most_remaining};
pub(crate) use box_means::{BoxMeans, BoxStats, ForwardMeans};
pub(crate) use forward::chances::{Chances, ReachedBlock};
pub(crate) use forward::forecast::{Accuracy, Forecast, Spending};
pub(crate) use forward::{ForwardPass, Outflows, forward_pass};
pub(crate) use goal::GoalTable;
pub(crate) use goal::problem::{GoalProblem, Payoff};
pub(crate) use lattice::passes::{average, maximise, weighted_sum};
pub(crate) use lattice::{LANES, Lanes, Lattice, first_lane, highest_lane, only_in};
pub(crate) use space::{Block, StateSpace};
pub(crate) use turn::bans::{Ban, BanSource, Bans, ChosenMoves, KeepSet};
pub(crate) use turn::mixed::MixedTurn;
pub(crate) use turn::moves::{Moves, TIE, decode, encode, loss_against, rank, rank_best, tie_threshold};
pub(crate) use turn::outcomes::{MoveChooser, NextStates, Outcome, TurnOutcomes};
pub(crate) use turn::policy::Policy;
pub(crate) use turn::scoring::Scoring;
pub(crate) use turn::stages::BonusStages;
pub(crate) use turn::{SolvedTurn, StateAndTotal};
pub(crate) use values::{Extent, TurnValues, Values};
pub(crate) use window::layers_to_store;
pub(crate) use work::{Pool, Task, Work, bytes_of, if_it_fits};

/// Part of every cache key. Raise it with any change to a solved number, or to what one means, so that no entry of
/// an earlier solver is read.
pub(crate) const REVISION: u32 = 2;
