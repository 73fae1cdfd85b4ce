//! The crate's one error type.
//!
//! An [`Error`] has a kind and a key for programs, and a reason and a place for people. Code raises one with `refuse!`,
//! and callers add context with [`Error::at`] and [`Error::within`].

use std::path::Path;

use super::{Key, Message};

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
    /// A rule set that cannot be read, or that is inconsistent.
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
    /// An external bot that failed to play.
    Bot,
    /// Work that was stopped on request.
    Cancelled,
}

/// Why something was refused or failed. It displays as a message that is safe to print on a terminal.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.message())]
pub struct Error {
    kind: ErrorKind,
    key: Option<Key>,
    place: Option<Message>,
    reason: Message,
    /// The bytes that the work needs, if it was refused for its memory.
    memory_needed: Option<u64>,
}

impl ErrorKind {
    /// Its name in the engine's replies, such as `card`.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, reason: impl Into<Message>) -> Self {
        Self { kind, key: None, place: None, reason: reason.into().sanitized(), memory_needed: None }
    }

    /// A refusal of work that needs more memory than is allowed.
    pub(crate) fn out_of_memory(needed: u64, reason: Message) -> Self {
        Self { memory_needed: Some(needed), ..Self::new(ErrorKind::Limit, reason) }
    }

    /// The bytes that the work needs, if this is [`Self::out_of_memory`]. No other limit has a fallback.
    pub(crate) fn memory_needed(&self) -> Option<u64> {
        self.memory_needed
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

    /// The name of the request's key or the batch's column that caused the error, if that is known.
    pub fn key_name(&self) -> Option<&'static str> {
        self.key.map(Key::word)
    }

    /// The key of the request that caused the error.
    pub(crate) fn key(&self) -> Option<Key> {
        self.key
    }

    /// The place and the reason.
    pub(crate) fn message(&self) -> Message {
        self.place.clone().map_or_else(Message::default, |place| place.and(": ")).and(self.reason.clone())
    }

    /// Sets the key that caused the error. An outer caller overrides an inner one, because it knows the request: one
    /// key's text may be parsed by the code for another.
    pub(crate) fn at(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Appends to the reason.
    pub(crate) fn and(self, more: Message) -> Self {
        Self { reason: self.reason.and(more.sanitized()), ..self }
    }

    /// Adds a place where the error happened. Call it from the inside out: the line first, then the file.
    pub(crate) fn within(mut self, place: impl Into<Message>) -> Self {
        let place = place.into().sanitized();
        self.place = Some(match self.place {
            Some(inner) => place.and(", ").and(inner),
            None => place,
        });
        self
    }

    /// Attributes the error to the request's record. An illegal move or card in a record is an error of the record.
    pub(crate) fn in_record(self) -> Self {
        let kind = if self.kind == ErrorKind::Limit { self.kind } else { ErrorKind::Record };
        Self { kind, ..self.at(Key("record")) }
    }

    /// Attributes the error to a row of a batch. The first is 0, as in an array.
    pub(crate) fn in_row(self, number: usize) -> Self {
        self.within(format_args!("row {number}"))
    }

    pub(crate) fn on_line(self, number: usize) -> Self {
        self.within(format_args!("line {number}"))
    }
}

/// Returns early with an error of the given kind. `at KEY` names the key that caused it. After a comma come the
/// arguments of `format!`, or after a semicolon those of `message!`.
macro_rules! refuse {
    ($kind:ident $(at $key:expr)?, $($words:tt)+) => {
        $crate::text::refuse!($kind $(at $key)?; format!($($words)+))
    };
    ($kind:ident $(at $key:expr)?; $($piece:expr),+ $(,)?) => {{
        let reason = $crate::text::message!($($piece),+);
        return Err($crate::text::Error::new($crate::text::ErrorKind::$kind, reason)$(.at($key))?.into());
    }};
}
pub(crate) use refuse;
