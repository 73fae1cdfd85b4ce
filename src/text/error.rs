//! The one error type: a kind for programs, and a message and a place for people.

use std::path::Path;

use super::plain;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Dice that cannot be read.
    Dice,
    /// A card that cannot be read or cannot exist.
    Card,
    /// A roll, move or goal that the position does not allow.
    Position,
    /// A rule set that cannot be read or means nothing.
    Rules,
    /// A table that is damaged, or was made for other rules.
    Table,
    /// A game record that cannot be read.
    Record,
    /// Options that do not go together, or a request that cannot be read.
    Usage,
    /// Input or work that is past a stated limit.
    Limit,
    /// A file that cannot be read.
    Read,
    /// A file that cannot be written.
    Write,
    /// Another program that failed to play.
    Bot,
    /// Work that was stopped on request.
    Cancelled,
}

/// Why something was refused or failed. It displays as a message that is safe to print on a terminal.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{message}", place.as_ref().map_or(String::new(), |place| format!("{place}: ")))]
pub struct Error {
    kind: ErrorKind,
    place: Option<String>,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        Self { kind, place: None, message: plain(message.as_ref()) }
    }

    pub(crate) fn reading(path: &Path, cause: &std::io::Error) -> Self {
        Self::new(ErrorKind::Read, format!("cannot read '{}': {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: &std::io::Error) -> Self {
        Self::new(ErrorKind::Write, format!("cannot write '{}': {cause}", path.display()))
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Says where it happened, from the inside out: the line first, then the file.
    pub(crate) fn within(mut self, place: impl std::fmt::Display) -> Self {
        let place = plain(&place.to_string());
        self.place = Some(match self.place {
            Some(inner) => format!("{place}, {inner}"),
            None => place,
        });
        self
    }

    pub(crate) fn on_line(self, number: usize) -> Self {
        self.within(format_args!("line {number}"))
    }
}

/// Returns an error of the given kind, with a formatted message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::text::Error::new($crate::text::ErrorKind::$kind, format!($($message)+)).into())
    };
}
pub(crate) use refuse;
