//! Cards, positions, goals and games, with their notations.

mod card;
mod cells;
#[cfg(feature = "cli")]
mod draws;
mod goal;
mod line;
mod notation;
mod paper;
mod play;
mod position;
mod record;
mod request;
mod short;
mod spreadsheet;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;
mod turn;
mod verhoeff;

pub use card::Card;
#[cfg(feature = "cli")]
pub(crate) use draws::Draws;
pub(crate) use goal::{Goal, Opponents};
pub(crate) use line::read_spin;
pub(crate) use play::{Game, Scored};
pub use position::Position;
pub(crate) use record::{Coach, MOST_PLAYERS, Player, Record, RuleSource};
pub(crate) use request::{CardRequest, GoalRequest, RollRequest, SpinRequest};
pub(crate) use turn::{Phase, Progress, Step};
