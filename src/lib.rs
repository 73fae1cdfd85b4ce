//! An exact optimal-strategy solver for Yahtzee, Yahtzee Slots, Kniffel, Yatzy, Generala, Yacht and house rules.
//!
//! Solve a [`Table`] for some [`Rules`], which takes a fraction of a second, and ask it about any [`Position`]:
//!
//! ```
//! use yahtzee_solver::{Card, Position, Rules, Table};
//!
//! let rules: Rules = "official".parse()?;
//! let table = Table::solve(&rules)?;
//!
//! let card = Card::new(&rules);
//! assert_eq!(format!("{:.7}", table.expect(&card)?), "254.5877287");
//!
//! let advice = table.advise(&Position::new(&card, "11666".parse()?, 1)?)?;
//! assert_eq!(advice.best().to_string(), "keep 666");
//!
//! // After the last roll every move is a box. Write the best one, and the card is ready for the next turn.
//! let dice = "16666".parse()?;
//! let advice = table.advise(&Position::new(&card, dice, 3)?)?;
//! let card = card.score(dice, advice.best().box_id().unwrap_or_default())?;
//! assert_eq!(card.to_string(), "sixes=24");
//! # Ok::<(), yahtzee_solver::Error>(())
//! ```
//!
//! A [`Game`] plays whole games, Slots too, with seeded dice or your own; `examples/bot.rs` is a bot on it. An
//! [`Engine`] advises for a [`Goal`], gives the [`Distribution`] of the final score, and answers every question of the
//! command line as JSON. [`batch`] values and plays many positions at once, as arrays of numbers.
//!
//! The default `cli` feature builds the `yahtzee` program. A bot or an app can turn it off.

// Some code in every layer serves only the program, so the lints for unused code need the `cli` feature.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
pub mod batch;
#[cfg(feature = "cli")]
mod cli;
mod dice;
mod engine;
mod game;
mod notation;
#[cfg(any(test, fuzzing))]
pub mod probes;
mod rules;
mod solver;
mod store;
mod text;
mod wording;

pub use analysis::{Advice, Choice, Distribution, Table};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::program;
pub use dice::{Dice, Keep};
pub use engine::Engine;
#[doc(hidden)]
pub use engine::embedding;
pub use game::{Awaited, Card, Game, Goal, Move, Position};
pub use rules::{Rules, Spin};
pub use store::Storage;
pub use text::{Error, ErrorKind};
