//! Text as people type and save it: encodings, size limits, names and errors.

mod error;
mod names;
mod read;

pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, refuse};
pub(crate) use names::{count, fold, hint, list, nearest, plain, quote, shell_word, word};
pub(crate) use read::{Limit, read_file, read_line, read_stream, size};
