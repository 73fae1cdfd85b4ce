//! The players of a game record. A [`Player`] is a person, or one of the built-in bots that [`BotKind`] lists.

use std::fmt;

use super::{Card, Goal};
use crate::text::{Result, escape_controls};

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    pub(crate) bot: Option<BotKind>,
    /// The card that the player began with. Its total is known.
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
    /// The name of a player who plays alone and gave none.
    pub(crate) const ALONE: &str = "You";

    pub(crate) fn new(name: &str, bot: Option<BotKind>, start: Card) -> Self {
        Self { name: escape_controls(name.trim()), bot, start }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

impl BotKind {
    pub(crate) const WORDS: [&str; 6] = ["optimal", "greedy", "random", "guide", "win", "target:N"];

    /// Parses the name of a built-in bot. Returns `None` for any other word.
    pub(crate) fn named(typed: &str) -> Result<Option<Self>> {
        let (word, rest) = typed.split_once(':').unwrap_or((typed, ""));
        let kind = match (word.trim().to_lowercase().as_str(), rest) {
            ("optimal", "") => Self::Optimal,
            ("greedy", "") => Self::Greedy,
            ("random", "") => Self::Random,
            ("guide", "") => Self::Guide,
            ("win", "") => Self::Win,
            ("target", digits) => {
                let Ok(target) = digits.trim().parse() else { return Ok(None) };
                // This refuses a target that is too high.
                Goal::target(target)?;
                Self::Target(target)
            }
            _ => return Ok(None),
        };
        Ok(Some(kind))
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
