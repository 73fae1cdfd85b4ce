//! What a player plays for, where that is not the expected score.

use super::Card;
use crate::text::{Result, count, list, refuse, shell_word};

const MOST_OPPONENTS: usize = 64;
const LARGEST_FIELD: u32 = 1_000_000;
const HIGHEST_TARGET: u32 = 5000;
/// Above any total of any rule set.
const HIGHEST_SCORE: u32 = 100_000;

/// Every card in a goal has a known total.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Target(u32),
    Win(Opponents),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Opponents {
    pub(crate) cards: Vec<Card>,
    pub(crate) scores: Vec<u32>,
    /// How many more play a whole game unseen.
    pub(crate) field: u32,
}

impl Goal {
    pub(crate) fn target(target: u32) -> Result<Self> {
        if target > HIGHEST_TARGET {
            refuse!(Limit, "a target of {target} is past the limit of {HIGHEST_TARGET}");
        }
        Ok(Self::Target(target))
    }

    pub(crate) fn win(opponents: Opponents) -> Result<Self> {
        check_opponents(opponents.cards.len() + opponents.scores.len())?;
        if opponents.field > LARGEST_FIELD {
            refuse!(Limit, "a field of {} is past the limit of {LARGEST_FIELD}", opponents.field);
        }
        if let Some(score) = opponents.scores.iter().find(|&&score| score > HIGHEST_SCORE) {
            refuse!(Limit, "an opponent's score of {score} is past the limit of {HIGHEST_SCORE}");
        }
        for (number, card) in (1..).zip(&opponents.cards) {
            card.known_total("a goal").map_err(|error| error.within(format_args!("opponent {number}")))?;
        }
        Ok(Self::Win(opponents))
    }

    /// What is played for, to follow "the chance of".
    pub(crate) fn describe(&self) -> String {
        let opponents = match self {
            Self::Target(target) => return format!("{target} or more"),
            Self::Win(opponents) => opponents,
        };
        let card = |card: &Card| format!("{} ({} open)", card.total().unwrap_or(0), count(card.open().len(), "box"));
        let mut each: Vec<String> = opponents.cards.iter().map(card).collect();
        each.extend(opponents.scores.iter().map(|score| format!("a final {score}")));
        if each.len() > 3 {
            each = vec![count(each.len(), "opponent")];
        }
        each.extend((opponents.field > 0).then(|| format!("a field of {}", opponents.field)));
        format!("beating {}", list(each, "and"))
    }

    /// The flags that state this goal.
    pub(crate) fn flags(&self) -> String {
        let opponents = match self {
            Self::Target(target) => return format!("--target {target}"),
            Self::Win(opponents) => opponents,
        };
        let cards = opponents.cards.iter().map(|card| format!("--against {}", shell_word(&card.to_string())));
        let scores = opponents.scores.iter().map(|score| format!("--against-score {score}"));
        let field = (opponents.field > 0).then(|| format!("--field {}", opponents.field));
        cards.chain(scores).chain(field).collect::<Vec<_>>().join(" ")
    }
}

pub(crate) fn check_opponents(listed: usize) -> Result<()> {
    if listed > MOST_OPPONENTS {
        refuse!(Limit, "{listed} opponents are past the limit of {MOST_OPPONENTS} listed opponents");
    }
    Ok(())
}
