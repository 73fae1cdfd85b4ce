//! The definition of one box: the dice that it asks for, and what it pays.
//!
//! `resolve.rs` builds a [`BoxDefinition`] for each box on the card, and tabulates [`BoxDefinition::points`] for every
//! hand. Play then reads those tables through `Rules::points`.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::file_values::{MOST_POINTS, Points, words};
use super::pattern::{Pattern, Patterns};
use crate::dice::{Dice, DiceCount};
use crate::text::{Result, refuse};

words!(pub(super) DiceSum, "a way to count points" { All = "all-dice", Matching = "matching-dice" });

/// What a box pays when the dice fit its pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pay {
    Fixed(u16),
    Sum(DiceSum),
}

#[derive(Clone, Debug)]
pub(crate) struct BoxDefinition {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(super) patterns: Patterns,
    pub(super) pay: Pay,
    /// Points that are added whenever the dice fit.
    pub(super) plus: u16,
    /// Points that are added when the turn's first roll fits, and is scored at once.
    pub(super) first_roll_plus: u16,
    /// Whether five alike always fits, as a joker does.
    pub(crate) accepts_five_alike: bool,
}

impl BoxDefinition {
    pub(super) fn check(&self, dice: DiceCount) -> Result<()> {
        let id = &self.id;
        self.patterns.check(id, dice)?;
        if self.face().is_some()
            && (self.pay != Pay::Sum(DiceSum::Matching)
                || self.accepts_five_alike
                || self.plus + self.first_roll_plus > 0)
        {
            refuse!(
                Rules,
                "'{id}' is an upper box, which pays the dice that show its face: \
                 its points must be \"matching-dice\", without five_alike, plus or first_roll_plus"
            );
        }
        let most = self.joker_points(dice.alike(6), 6) + self.first_roll_plus;
        if u32::from(most) > MOST_POINTS {
            refuse!(Limit, "with its plus, box '{id}' pays up to {most}; the limit is {MOST_POINTS}");
        }
        Ok(())
    }

    /// The face that an upper box counts.
    pub(crate) fn face(&self) -> Option<u8> {
        match self.patterns.0[..] {
            [Pattern::Face(face)] => Some(face.0 as u8),
            _ => None,
        }
    }

    /// The points for an ordinary roll.
    pub(super) fn points(&self, dice: Dice) -> u16 {
        if self.accepts_five_alike
            && let Some(face) = dice.five_alike()
        {
            return self.joker_points(dice, face);
        }
        self.pay_for(dice, self.patterns.0.iter().filter_map(|pattern| pattern.matching(dice)))
    }

    /// What an ordinary roll adds to its points by being the turn's first.
    pub(super) fn first_roll_plus_for(&self, dice: Dice) -> u16 {
        let fits = || {
            let is_five_alike = self.accepts_five_alike && dice.five_alike().is_some();
            is_five_alike || self.patterns.0.iter().any(|pattern| pattern.matching(dice).is_some())
        };
        if self.first_roll_plus > 0 && fits() { self.first_roll_plus } else { 0 }
    }

    /// The points for dice with five of a face as a joker, which counts as fitting the pattern.
    pub(super) fn joker_points(&self, dice: Dice, face: u8) -> u16 {
        let standing_in = |pattern: &Pattern| pattern.size(dice.count()).min(dice.count_of(face).into());
        let standing_for = |pattern: &Pattern| pattern.matching(dice).unwrap_or(standing_in(pattern) * u32::from(face));
        self.pay_for(dice, self.patterns.0.iter().map(standing_for))
    }

    /// `matching` has the sum of the matching dice for each pattern that the dice fit.
    fn pay_for(&self, dice: Dice, matching: impl Iterator<Item = u32>) -> u16 {
        matching.max().map_or(0, |matching| match self.pay {
            Pay::Fixed(points) => points + self.plus,
            Pay::Sum(DiceSum::All) => dice.sum() + self.plus,
            Pay::Sum(DiceSum::Matching) => matching as u16 + self.plus,
        })
    }

    pub(super) fn describe_pay(&self, dice: DiceCount) -> String {
        let plus = if self.plus > 0 { format!(" plus {}", self.plus) } else { String::new() };
        match self.pay {
            Pay::Fixed(points) => (points + self.plus).to_string(),
            Pay::Sum(DiceSum::All) => format!("all {} dice{plus}", dice.word()),
            Pay::Sum(DiceSum::Matching) => format!("the matching dice{plus}"),
        }
    }

    /// What it pays and for what, in words.
    pub(crate) fn describe(&self, dice: DiceCount) -> String {
        if let Some(face) = self.face() {
            return format!("the dice that show {face}");
        }
        let pay = self.describe_pay(dice);
        let wanted =
            self.patterns.0.iter().map(Pattern::describe).chain(self.accepts_five_alike.then(|| "5 alike".to_owned()));
        let first_roll = match self.first_roll_plus {
            0 => String::new(),
            points => format!("; {points} more on the first roll"),
        };
        format!("{pay} for {}{first_roll}", wanted.collect::<Vec<_>>().join(", or for "))
    }
}

impl Serialize for Pay {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Fixed(points) => points.serialize(out),
            Self::Sum(summed) => summed.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Pay {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct NumberOrWord;
        impl Visitor<'_> for NumberOrWord {
            type Value = Pay;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a whole number from 0 to 1000, \"all-dice\" or \"matching-dice\"")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Pay, E> {
                Points::checked(number).map(|points| Pay::Fixed(points.0 as u16))
            }

            fn visit_str<E: de::Error>(self, typed: &str) -> Result<Pay, E> {
                typed.parse().map(Pay::Sum).map_err(|error| E::custom(format!("{error}, or a number without quotes")))
            }
        }
        source.deserialize_any(NumberOrWord)
    }
}
