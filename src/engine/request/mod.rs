//! The groups of keys that requests share: the rules, a card, a roll, a goal, a game and the games to grade.
//!
//! A request holds its values as they were given, by flags or by JSON. Each group has a `check` method, which refuses
//! what is wrong and returns a value that cannot be illegal, such as a `Card`. Every request is declared with
//! [`request!`].

mod card;
mod declare;
mod files;
mod game;
mod goal;
mod json;
mod records;
mod roll;
mod rules;
mod state;

pub(crate) use card::{CardRequest, CardSource};
pub(crate) use declare::{Request, key_of_field, request};
pub(crate) use files::{BYTES_A_SHEET_CARD, CardFile, GameFile, SheetOptions};
pub(crate) use game::GameRequest;
pub(crate) use goal::GoalRequest;
pub(crate) use json::{FromJson, deserialize};
pub(crate) use records::{Records, RecordsRequest};
pub(crate) use roll::{RollRequest, SpinRequest};
pub(crate) use rules::RulesRequest;
pub(crate) use state::StateFields;
