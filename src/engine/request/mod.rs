//! The parts that requests share, as they were typed. Each is checked once, into a value that cannot be illegal.

mod card;
mod files;
mod game;
mod goal;
pub(super) mod lenient;
mod records;
mod roll;
mod rules;
mod state;

use crate::text::Key;
pub(crate) use card::{CardRequest, card_texts};
pub(crate) use files::{BYTES_A_SHEET_CARD, CardFile, GameFile, SheetOptions};
pub(crate) use game::GameRequest;
pub(crate) use goal::GoalRequest;
pub(crate) use records::{Records, RecordsRequest};
pub(crate) use roll::{RollRequest, SpinRequest};
pub(crate) use rules::RulesRequest;
pub(crate) use state::StateFields;

/// A request that JSON can state.
pub(super) trait Keyed {
    /// The keys of its parts, and its own. Any other is refused.
    const KEYS: &[&[Key]];
}
