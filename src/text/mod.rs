//! Errors, and text as people type and save it. This is the lowest layer, and it knows nothing of the game.
//!
//! - `error.rs`: [`Error`], and the `refuse!` macro that returns one.
//! - `message.rs` and `key.rs`: [`Message`], text that may name a [`Key`] of a request.
//! - `names.rs`: loose matching of names, suggestions, lists, and safe quoting.
//! - `read.rs`: reading text of a limited size, in any common encoding.
//! - `date.rs`: the [`Date`] of a game. `as_text.rs`: serialising a value as its text.

pub(crate) mod as_text;
mod date;
mod error;
mod key;
mod message;
mod names;
pub(crate) mod read;

pub(crate) use date::Date;
pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, refuse};
pub(crate) use key::{Key, Setting, SettingValue};
pub(crate) use message::{Message, Spelling, message};
pub(crate) use names::{
    abridged, caseless, count, escape_controls, fold, hint, list, list_first, nearest, quote, same_name, word,
};
pub(crate) use read::{Limit, decode, read_bytes, read_stream, size};
