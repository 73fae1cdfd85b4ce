//! Goals other than the expected score: a target score, or the win.
//!
//! A [`Goal`] only states and checks what is played for. `analysis/goals/` chooses a method for it and solves it.

use std::sync::Arc;

use super::Card;
use super::card::CardKey;
use crate::text::{Error, Key, Result, count, list, refuse};

const MOST_OPPONENTS: usize = 64;
const LARGEST_FIELD: u32 = 1_000_000;
const HIGHEST_TARGET: u32 = 5000;
/// Above any total of any rule set.
const HIGHEST_SCORE: u32 = 100_000;

/// What to play for in place of the expected score: a target, or the win.
#[derive(Clone, Debug)]
pub struct Goal {
    /// It is shared, since a review holds the goal of every decision.
    kind: Arc<GoalKind>,
    /// Whether only this turn is played for the goal, and the later turns for expected score.
    pub(crate) is_quick: bool,
}

/// A target score, or the win against some opponents.
#[derive(Clone, Debug)]
pub(crate) enum GoalKind {
    Target(u32),
    Win(Opponents),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Opponents {
    /// The cards of the opponents who are still playing. Each has a known total.
    pub(crate) cards: Vec<Card>,
    /// The final scores of the opponents who have finished.
    pub(crate) scores: Vec<u32>,
    /// The number of further opponents, who each play a whole game that is not seen.
    pub(crate) field: u32,
    /// The names for `cards` and then for `scores`. It may be empty.
    pub(crate) names: Vec<String>,
}

/// A cache key. Two goals that differ only in the opponents' names have equal keys.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct GoalKey {
    kind: KindKey,
    is_quick: bool,
}

#[derive(Clone, PartialEq, Eq)]
enum KindKey {
    Target(u32),
    Win { cards: Vec<CardKey>, scores: Vec<u32>, field: u32 },
}

impl Goal {
    /// The goal of a final total of at least `target`.
    ///
    /// # Errors
    /// If the target is above 5,000.
    pub fn target(target: u32) -> Result<Self, Error> {
        if target > HIGHEST_TARGET {
            refuse!(Limit at Key("target"), "a target of {target} is past the limit of {HIGHEST_TARGET}");
        }
        Ok(Self { kind: Arc::new(GoalKind::Target(target)), is_quick: false })
    }

    /// The goal of beating the players of these cards, finished or not. A tie among k players counts as 1/k of a win.
    ///
    /// # Errors
    /// If there is no card or more than 64, or one does not give its total.
    pub fn win<'a>(opponents: impl IntoIterator<Item = &'a Card>) -> Result<Self, Error> {
        Self::win_over(opponents.into_iter().map(|card| (None, card)))
    }

    /// As [`Self::win`], with names. Either every opponent has a name, or none has.
    pub(super) fn win_over<'a>(opponents: impl Iterator<Item = (Option<&'a str>, &'a Card)>) -> Result<Self> {
        let (finished, playing): (Vec<_>, Vec<_>) =
            opponents.partition(|(_, card)| card.is_finished() && card.total().is_some());
        let all = Opponents {
            cards: playing.iter().map(|&(_, card)| card.clone()).collect(),
            scores: finished.iter().filter_map(|(_, card)| card.total()).collect(),
            names: playing.iter().chain(&finished).filter_map(|(name, _)| name.map(str::to_owned)).collect(),
            field: 0,
        };
        if all.cards.is_empty() && all.scores.is_empty() {
            refuse!(Usage, "a win needs an opponent; give the card of at least one");
        }
        Self::against(all)
    }

    pub(crate) fn against(opponents: Opponents) -> Result<Self> {
        opponents.check_count(0)?;
        if opponents.field > LARGEST_FIELD {
            refuse!(Limit at Key("field"), "a field of {} is past the limit of {LARGEST_FIELD}", opponents.field);
        }
        if let Some(score) = opponents.scores.iter().find(|&&score| score > HIGHEST_SCORE) {
            refuse!(Limit at Key("against_score"), "an opponent's score of {score} is past the limit of {HIGHEST_SCORE}");
        }
        for (number, card) in (1..).zip(&opponents.cards) {
            card.require_stated_total("a goal")
                .map_err(|error| error.within(format!("opponent {number}")).at(Key("against")))?;
        }
        Ok(Self { kind: Arc::new(GoalKind::Win(opponents)), is_quick: false })
    }

    pub(crate) fn quick_if(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }

    pub(crate) fn kind(&self) -> &GoalKind {
        &self.kind
    }

    pub(crate) fn key(&self) -> GoalKey {
        let kind = match self.kind() {
            GoalKind::Target(target) => KindKey::Target(*target),
            GoalKind::Win(Opponents { cards, scores, field, .. }) => {
                KindKey::Win { cards: cards.iter().map(Card::key).collect(), scores: scores.clone(), field: *field }
            }
        };
        GoalKey { kind, is_quick: self.is_quick }
    }

    /// The goal in words that follow "the chance of".
    pub(crate) fn describe(&self) -> String {
        let opponents = match self.kind() {
            GoalKind::Target(target) => return format!("{target} or more"),
            GoalKind::Win(opponents) => opponents,
        };
        let Opponents { cards, scores, names, .. } = opponents;
        let mut each = Vec::new();
        for card in cards {
            let total = card.checked_total();
            let open = count(card.open().len(), "box");
            each.push(match names.get(each.len()) {
                Some(name) => format!("{name} ({total}, {open} open)"),
                None => format!("{total} ({open} open)"),
            });
        }
        for total in scores {
            each.push(match names.get(each.len()) {
                Some(name) => format!("{name} (a final {total})"),
                None => format!("a final {total}"),
            });
        }
        match each.len() {
            ..=3 => {}
            ..=7 if !names.is_empty() => each.clone_from(names),
            many => each = vec![count(many, "opponent")],
        }
        if opponents.field > 0 {
            each.push(format!("a field of {}", opponents.field));
        }
        format!("beating {}", list(each, "and"))
    }
}

impl Opponents {
    /// Refuses too many opponents, counting `unread` cards that are still to be added.
    pub(crate) fn check_count(&self, unread: usize) -> Result<()> {
        let cards = self.cards.len() + unread;
        let scores = self.scores.len();
        if cards + scores > MOST_OPPONENTS {
            let key = if cards < scores { Key("against_score") } else { Key("against") };
            refuse!(Limit at key, "{} opponents are past the limit of {MOST_OPPONENTS} listed opponents", cards + scores);
        }
        Ok(())
    }
}
