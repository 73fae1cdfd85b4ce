//! Text as people type and save it: encodings, size limits, names, dates, and errors that name a request's keys.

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
    abridged, caseless, count, fold, hint, list, list_first, nearest, plain, quote, same_name, word,
};
pub(crate) use read::{Limit, decode, read_bytes, read_stream, size};
