//! The order in which boxes have to be filled, as in Forced Yatzy.
//!
//! Play asks [`Rules::available_boxes`] for the boxes that a turn may end in. The solver asks [`Rules::filled_sets`]
//! for the cards that can occur.

use super::{BoxId, Boxes, Row, Rules, words};
use crate::text::{Result, refuse};

words! {
    /// Which open boxes may be written.
    pub(super) Order, "an order" { Any = "any", Card = "card", UpperFirst = "upper-first" }
}

impl Order {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Any => "the boxes are filled in any order",
            Self::Card => "the boxes are filled from the top of the card down",
            Self::UpperFirst => "the upper boxes are filled before the lower",
        }
    }
}

impl Rules {
    /// The open boxes that this turn may end in.
    #[inline]
    pub(crate) fn available_boxes(&self, row: Row) -> Boxes {
        let open = self.open(row);
        match self.0.order {
            Order::Card => open.iter().take(1).collect(),
            Order::UpperFirst if !open.intersection(self.0.upper).is_empty() => open.intersection(self.0.upper),
            Order::UpperFirst | Order::Any => open,
        }
    }

    pub(crate) fn has_order(&self) -> bool {
        self.0.order != Order::Any
    }

    /// Whether each turn has just one box to end in.
    pub(crate) fn is_written_in_order(&self) -> bool {
        self.0.order == Order::Card
    }

    pub(crate) fn has_order_of(&self, other: &Self) -> bool {
        self.0.order == other.0.order
    }

    /// A filled box that the order does not let come before the open ones.
    fn box_filled_too_early(&self, filled: Boxes) -> Option<BoxId> {
        let next = self.available_boxes(Row::of(filled)).iter().next()?;
        match self.0.order {
            Order::Card => filled.iter().find(|&id| id > next),
            Order::UpperFirst if self.0.upper.has(next) => filled.without(self.0.upper).iter().next(),
            Order::UpperFirst | Order::Any => None,
        }
    }

    /// Whether a game can have just these boxes filled.
    #[inline]
    pub(crate) fn can_fill(&self, filled: Boxes) -> bool {
        self.0.order == Order::Any || self.box_filled_too_early(filled).is_none()
    }

    /// Every set of filled boxes that a game can have, as ascending binary numbers.
    pub(crate) fn filled_sets(&self) -> impl Iterator<Item = Boxes> {
        self.filled_sets_from(Boxes::default())
    }

    /// Those of [`Self::filled_sets`] that include some boxes.
    pub(crate) fn filled_sets_from(&self, least: Boxes) -> impl Iterator<Item = Boxes> {
        let all = self.boxes().0;
        // The carry of the addition passes through the bits that are always set.
        let next = move |&filled: &u32| (filled < all).then_some((filled + 1) | least.0);
        std::iter::successors(Some(least.0), next).map(Boxes).filter(|&filled| self.can_fill(filled))
    }

    /// Refuses a set of filled boxes that breaks the order.
    pub(crate) fn check_filled(&self, filled: Boxes) -> Result<()> {
        let Some(early) = self.box_filled_too_early(filled) else { return Ok(()) };
        let skipped = self.box_names(self.available_boxes(Row::of(filled)), "and");
        let early = self.box_name(early);
        let order = self.0.order.describe();
        refuse!(
            Card,
            "under the rules '{}' {order}, so {early} cannot come before {skipped}; write 0 in a box that was missed",
            self.name()
        )
    }

    /// Why this turn may not end in every open box, if the order says so.
    pub(crate) fn why_ordered(&self, row: Row) -> Option<String> {
        let available = self.available_boxes(row);
        if available == self.open(row) {
            return None;
        }
        Some(format!("{}, so this turn goes in {}", self.0.order.describe(), self.box_names(available, "or")))
    }
}
