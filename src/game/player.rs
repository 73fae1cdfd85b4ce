//! Who sits at a table: a person, or one of the built-in players.

use std::fmt;

use super::{Card, Goal};
use crate::text::{Result, plain};

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    pub(crate) bot: Option<BotKind>,
    /// A card whose total is known.
    pub(crate) start: Card,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BotKind {
    Optimal,
    Greedy,
    Random,
    Guide,
    Win,
    Target(u32),
}

impl Player {
    pub(crate) const ALONE: &str = "You";

    pub(crate) fn new(name: &str, bot: Option<BotKind>, start: Card) -> Self {
        Self { name: plain(name.trim()), bot, start }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

impl BotKind {
    pub(crate) const WORDS: [&str; 6] = ["optimal", "greedy", "random", "guide", "win", "target:N"];

    /// Nothing for a word that is no built-in player's.
    pub(crate) fn named(typed: &str) -> Result<Option<Self>> {
        let (word, rest) = typed.split_once(':').unwrap_or((typed, ""));
        Ok(Some(match (word.trim().to_lowercase().as_str(), rest, rest.trim().parse()) {
            ("optimal", "", _) => Self::Optimal,
            ("greedy", "", _) => Self::Greedy,
            ("random", "", _) => Self::Random,
            ("guide", "", _) => Self::Guide,
            ("win", "", _) => Self::Win,
            ("target", _, Ok(target)) => Goal::target(target).map(|_| Self::Target(target))?,
            _ => return Ok(None),
        }))
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Optimal => out.write_str("optimal"),
            Self::Greedy => out.write_str("greedy"),
            Self::Random => out.write_str("random"),
            Self::Guide => out.write_str("guide"),
            Self::Win => out.write_str("win"),
            Self::Target(target) => write!(out, "target:{target}"),
        }
    }
}
