//! Text as people type and save it: encodings, size limits, names, and errors that name a request's keys.

mod error;
mod key;
mod message;
mod names;
pub(crate) mod read;

pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, refuse};
pub(crate) use key::{Key, Setting, SettingValue};
pub(crate) use message::{Message, Spelling, message};
pub(crate) use names::{abridged, count, fold, hint, list, nearest, plain, quote, word};
pub(crate) use read::{Limit, decode, read_bytes, read_stream, size};
