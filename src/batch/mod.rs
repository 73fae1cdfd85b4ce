//! Many positions and games at once, as arrays of whole numbers, for programs that learn to play. The Python package is
//! a binding of this module.
//!
//! An [`Encoding`] numbers the actions of a rule set, and lays out its observations. It checks rows of numbers into
//! [`States`] or [`Positions`], which an [`Engine`](crate::Engine) then values. [`Games`] steps seeded games side by
//! side. A [`Rollout`] plays a number of them under a policy, and can mark that policy.
//!
//! ```
//! use yahtzee_solver::batch::{Encoding, Games, PositionRow};
//! use yahtzee_solver::{Card, Engine, Rules};
//!
//! let rules: Rules = "official".parse()?;
//! let encoding = Encoding::new(&rules);
//! let engine = Engine::new();
//!
//! // Bit i of a keep's number stands for die i, so the best action here keeps the three sixes.
//! let row = PositionRow { dice: [6, 1, 6, 6, 1, 0], roll: 1, ..PositionRow::default() };
//! assert_eq!(engine.best_actions(&encoding.positions(0..1, &|_| row)?)?, [0b01101]);
//!
//! let mut games = Games::new(&Card::new(&rules), 7, 1000)?;
//! let mut points = 0;
//! let mut ended = 0;
//! while ended < 1000 {
//!     let step = games.step(&engine.best_actions(games.positions())?, false)?;
//!     points += step.iter().map(|game| game.reward).sum::<u32>();
//!     ended = step.iter().filter(|game| game.has_ended).count();
//! }
//! assert!((248_000..262_000).contains(&points));
//! # Ok::<(), yahtzee_solver::Error>(())
//! ```
//!
//! A batch of more than [`MOST_SERIAL_ROWS`] uses all the threads of rayon's current pool. No result depends on their
//! number, or on the order of the rows. In this module a *row* is a row of an array: one state, position or game.

mod action_values;
mod encoding;
mod game;
mod games;
mod rollout;
mod rows;
#[cfg(test)]
mod tests;
mod values;

use rayon::prelude::*;

use crate::text::{Result, refuse};
pub use encoding::{Encoding, Observations};
pub use games::{Games, StepResult};
pub use rollout::{Report, Rollout};
pub use rows::{PositionRow, Positions, StateRow, States};

/// A batch of at most so many rows stays on the calling thread, unless a table has to be solved for it.
pub const MOST_SERIAL_ROWS: usize = 512;

/// The most rows in one chunk. In Slots, a long chunk has more positions that share a solve.
const LONGEST_CHUNK: usize = 1 << 16;

/// The work on one chunk of rows.
type Job<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// How many rows each job of a batch gets.
fn chunk_length(rows: usize) -> usize {
    if rows <= MOST_SERIAL_ROWS {
        return MOST_SERIAL_ROWS;
    }
    rows.div_ceil(rows.div_ceil(LONGEST_CHUNK).next_multiple_of(rayon::current_num_threads()))
}

/// Runs a job for each chunk. If several fail, it returns the error of the first.
fn for_each_chunk<C: Send>(chunks: impl Iterator<Item = C>, job: impl Fn(C) -> Result<()> + Sync) -> Result<()> {
    /// Not generic, so that rayon's code is compiled once for all callers.
    fn run(jobs: Vec<Job>) -> Result<()> {
        if jobs.len() <= 1 {
            return jobs.into_iter().try_for_each(|job| job());
        }
        jobs.into_par_iter().map(|job| job()).collect::<Vec<_>>().into_iter().collect()
    }
    let job = &job;
    run(chunks.map(|chunk| Box::new(move || job(chunk)) as Job).collect())
}

/// Refuses a list of the wrong length. `what` names its items.
fn check_length(what: &str, given: usize, wanted: usize) -> Result<()> {
    if given != wanted {
        refuse!(Usage, "the number of {what} is {given}, and has to be {wanted}");
    }
    Ok(())
}
