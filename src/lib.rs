//! An exact optimal-strategy solver for Yahtzee.

mod dice;
mod rules;
mod text;

pub use dice::{Dice, Keep};
pub use rules::Rules;
pub use text::{Error, ErrorKind};
