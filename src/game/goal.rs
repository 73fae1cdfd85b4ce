//! What a player plays for, where that is not the expected score.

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
    /// Shared, since a review holds the goal of every decision.
    aim: Arc<Aim>,
    /// Whether only this turn is played for it, and the later ones for expected score.
    pub(crate) is_quick: bool,
}

/// Every card in it has a known total.
#[derive(Clone, Debug)]
pub(crate) enum Aim {
    Target(u32),
    Win(Opponents),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Opponents {
    pub(crate) cards: Vec<Card>,
    pub(crate) scores: Vec<u32>,
    /// How many more play a whole game unseen.
    pub(crate) field: u32,
    /// Those of the cards and then of the scores, or none.
    pub(crate) names: Vec<String>,
}

/// Equal for goals that say the same.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct GoalKey(AimKey, bool);

#[derive(Clone, PartialEq, Eq)]
enum AimKey {
    Target(u32),
    Win(Vec<CardKey>, Vec<u32>, u32),
}

impl Goal {
    /// A final total of at least `target`.
    ///
    /// # Errors
    /// If the target is above 5,000.
    pub fn target(target: u32) -> Result<Self, Error> {
        if target > HIGHEST_TARGET {
            refuse!(Limit at Key("target"), "a target of {target} is past the limit of {HIGHEST_TARGET}");
        }
        Ok(Self { aim: Arc::new(Aim::Target(target)), is_quick: false })
    }

    /// The win against the players of these cards, finished or not. A tie among k counts as 1/k of it.
    ///
    /// # Errors
    /// If there is no card or more than 64, or one does not give its total.
    pub fn win<'a>(opponents: impl IntoIterator<Item = &'a Card>) -> Result<Self, Error> {
        Self::win_over(opponents.into_iter().map(|card| (None, card)))
    }

    /// As [`Self::win`], against players who all have names, or of whom none has.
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
            card.known_total("a goal")
                .map_err(|error| error.within(format!("opponent {number}")).at(Key("against")))?;
        }
        Ok(Self { aim: Arc::new(Aim::Win(opponents)), is_quick: false })
    }

    pub(crate) fn quick_if(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }

    pub(crate) fn aim(&self) -> &Aim {
        &self.aim
    }

    pub(crate) fn key(&self) -> GoalKey {
        let aim = match self.aim() {
            Aim::Target(target) => AimKey::Target(*target),
            Aim::Win(it) => AimKey::Win(it.cards.iter().map(Card::key).collect(), it.scores.clone(), it.field),
        };
        GoalKey(aim, self.is_quick)
    }

    /// What is played for, to follow "the chance of".
    pub(crate) fn describe(&self) -> String {
        let opponents = match self.aim() {
            Aim::Target(target) => return format!("{target} or more"),
            Aim::Win(opponents) => opponents,
        };
        let Opponents { cards, scores, names, .. } = opponents;
        let open = cards.iter().map(|card| (card.checked_total(), Some(count(card.open().len(), "box"))));
        let describe = |(place, (total, open)): (usize, (u32, Option<String>))| match (names.get(place), open) {
            (Some(name), Some(open)) => format!("{name} ({total}, {open} open)"),
            (Some(name), None) => format!("{name} (a final {total})"),
            (None, Some(open)) => format!("{total} ({open} open)"),
            (None, None) => format!("a final {total}"),
        };
        let mut each: Vec<_> =
            open.chain(scores.iter().map(|&score| (score, None))).enumerate().map(describe).collect();
        match each.len() {
            ..=3 => {}
            ..=7 if !names.is_empty() => each.clone_from(names),
            many => each = vec![count(many, "opponent")],
        }
        each.extend((opponents.field > 0).then(|| format!("a field of {}", opponents.field)));
        format!("beating {}", list(each, "and"))
    }
}

impl Opponents {
    /// Refuses too many, counting `unread` cards that are still to be added.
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
