//! The two bonus rows of a card, which a player may set as on paper. `Edit::SetBonus` does so with
//! [`Card::with_bonus`].
//!
//! Turns fill these rows by themselves. But a card that is copied from paper is not entered in the order of play, so
//! its turns cannot tell which of them earned a bonus.

use super::Card;
use super::card_checks::{most_yahtzee_bonuses_between_turns, with_yahtzee_bonus};
use crate::rules::{BonusIcons, Rules, words};
use crate::text::{Result, count, refuse};

words!(pub(crate) BonusRow, "a bonus row" { Yahtzee = "yahtzee-bonus", Upper = "upper-bonus" });

impl BonusRow {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Yahtzee => "Yahtzee bonus",
            Self::Upper => "upper bonus",
        }
    }

    /// The points of one bonus.
    pub(crate) fn pays(self, rules: &Rules) -> u32 {
        match self {
            Self::Yahtzee => rules.yahtzee_bonus().into(),
            Self::Upper => rules.upper_bonus().into(),
        }
    }

    /// Whether the row can hold points that do not follow from the boxes.
    pub(crate) fn can_be_set(self, rules: &Rules) -> bool {
        self.pays(rules) > 0 && (self == Self::Yahtzee || rules.has_bonus_icon())
    }

    /// The most bonuses that the row can hold between turns.
    pub(crate) fn most(self, card: &Card) -> u32 {
        match self {
            Self::Yahtzee => most_yahtzee_bonuses_between_turns(card),
            Self::Upper => 1,
        }
    }
}

impl Card {
    pub(crate) fn bonus_in(&self, row: BonusRow) -> u32 {
        match row {
            BonusRow::Yahtzee => self.yahtzee_bonus().unwrap_or(0),
            BonusRow::Upper => self.upper_bonus().unwrap_or(0).into(),
        }
    }

    /// Returns the card with `points` in a bonus row. It cannot remove an upper bonus: see `remove_bonus_icons`.
    pub(crate) fn with_bonus(&self, row: BonusRow, points: u32) -> Result<Self> {
        let each = row.pays(self.rules());
        if points == self.bonus_in(row) {
            return Ok(self.clone());
        }
        if each == 0 {
            refuse!(Card, "the rules '{}' have no {}", self.rules().name(), row.name());
        }
        match row {
            BonusRow::Upper if points == each && row.can_be_set(self.rules()) => {
                Ok(self.with_icons(BonusIcons { upper_bonus: true, yahtzee_bonus: false }))
            }
            BonusRow::Upper => {
                let threshold = self.rules().threshold();
                refuse!(Card, "the upper bonus is {each}, and comes with {threshold} in the upper boxes; correct a box")
            }
            BonusRow::Yahtzee if self.yahtzee_bonus().is_none() => {
                refuse!(Card, "this card began without its Yahtzee bonus, so that row cannot be set")
            }
            BonusRow::Yahtzee if !points.is_multiple_of(each) => {
                refuse!(Card, "the Yahtzee bonus is {each} for each extra Yahtzee, so it cannot be {points}")
            }
            BonusRow::Yahtzee if self.state().row.yahtzee && points / each > row.most(self) => {
                let turns = count(self.state().row.filled.len(), "turn");
                let most = row.most(self) * each;
                refuse!(Card, "{turns} can earn a Yahtzee bonus of {most} at most; fill the boxes first")
            }
            BonusRow::Yahtzee => with_yahtzee_bonus(self.without_yahtzee_bonus(), points),
        }
    }
}
