//! The small values that play is made of: boxes, the state between turns, decisions and moves.
//!
//! They are plain `Copy` data, which mean something only with a `Rules`. [`State`] is the state of the dynamic program:
//! the solved table has one expected value for each.

use serde::{Deserialize, Serialize};

use super::Icon;
use crate::dice::{Dice, Keep};

pub(crate) const MOST_BOXES: usize = 20;

/// A box, by its place on the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct BoxId(u8);

/// A set of boxes: one bit for each place on the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Boxes(pub(crate) u32);

/// The part of a state that decides what is legal. It names a row of the table: the states that differ only in their
/// upper subtotal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) filled: Boxes,
    /// Whether the Yahtzee box holds more than 0.
    pub(crate) yahtzee: bool,
    /// The spare rolls in hand as the turn begins.
    pub(crate) spare_rolls: u8,
}

/// All that the rest of a game depends on, between turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) row: Row,
    /// The upper subtotal, capped at the threshold. A Bonus icon sets it to the threshold.
    pub(crate) upper: u8,
}

/// What is written on the card to end a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub(crate) id: BoxId,
    pub(crate) points: u16,
    /// Whether the dice earn the Yahtzee bonus.
    pub(crate) yahtzee_bonus: bool,
}

/// The points that a turn adds to the total.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gain {
    pub(crate) points: u16,
    pub(crate) upper_bonus: u16,
    pub(crate) yahtzee_bonus: u16,
}

/// What a player has to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Decision {
    /// Keep or score.
    Rolled(#[serde(with = "crate::text::as_text")] Dice),
    /// Pick an icon, with these dice held and the roll still to come.
    Wilds(#[serde(with = "crate::text::as_text")] Keep),
    /// Choose a box for a zero.
    LostTurn,
}

/// A move. The public `Move` is this together with its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Score(BoxId),
    Keep(Keep),
    Pick(Icon),
}

impl BoxId {
    pub(crate) fn at(place: usize) -> Self {
        assert!(place < MOST_BOXES, "no card has a box at place {place}");
        Self(place as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Boxes {
    pub(crate) fn has(self, id: BoxId) -> bool {
        self.0 >> id.0 & 1 == 1
    }

    pub(crate) fn with(self, id: BoxId) -> Self {
        Self(self.0 | 1 << id.0)
    }

    pub(crate) fn add(&mut self, id: BoxId) {
        *self = self.with(id);
    }

    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(crate) fn intersection(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In card order.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = BoxId> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| BoxId(rest.trailing_zeros() as u8));
            rest &= rest.wrapping_sub(1);
            first
        })
    }

    /// From the bottom of the card up.
    #[inline]
    pub(crate) fn iter_back(self) -> impl Iterator<Item = BoxId> {
        let mut rest = self.0;
        std::iter::from_fn(move || rest.checked_ilog2().inspect(|last| rest ^= 1 << last).map(|last| BoxId(last as u8)))
    }
}

impl FromIterator<BoxId> for Boxes {
    fn from_iter<I: IntoIterator<Item = BoxId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::default(), Self::with)
    }
}

impl Row {
    /// The row with no score in the Yahtzee box and no spare roll, for a question that depends only on the boxes.
    pub(crate) fn of(filled: Boxes) -> Self {
        Self { filled, ..Self::default() }
    }
}

impl Decision {
    /// The dice that are showing: all of them, or those that are held.
    pub(crate) fn showing(self) -> Keep {
        match self {
            Self::Rolled(dice) => dice.kept(),
            Self::Wilds(held) => held,
            Self::LostTurn => Keep::NONE,
        }
    }

    pub(crate) fn dice(self) -> Option<Dice> {
        if let Self::Rolled(dice) = self { Some(dice) } else { None }
    }
}

impl Entry {
    /// An entry without a Yahtzee bonus.
    pub(crate) fn plain(id: BoxId, points: u16) -> Self {
        Self { id, points, yahtzee_bonus: false }
    }
}

impl Gain {
    pub(crate) fn bonuses(self) -> u16 {
        self.upper_bonus + self.yahtzee_bonus
    }

    pub(crate) fn total(self) -> u16 {
        self.points + self.bonuses()
    }
}
