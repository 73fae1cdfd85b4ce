//! One box of the card: the dice that it asks for, and what it pays.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::values::{Bounded, Points, words};
use crate::dice::Dice;
use crate::text::{Result, list, refuse};

type Face = Bounded<1, 6>;
type Size = Bounded<1, 5>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pattern {
    #[serde(alias = "Any", alias = "ANY")]
    Any,
    /// An upper box.
    Face(Face),
    /// Groups of at least these sizes, each of another face.
    Alike(Vec<Size>),
    /// This many faces in a row.
    Run(Size),
    /// At least these very dice.
    Faces(Vec<Face>),
}

words!(pub(crate) Summed, "a way to count points" { All = "all-dice", Matching = "matching-dice" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pay {
    Fixed(u16),
    Sum(Summed),
}

#[derive(Clone, Debug)]
pub(crate) struct Category {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) pattern: Pattern,
    pub(crate) pay: Pay,
    /// Whether five alike always fits, as a joker does.
    pub(crate) five_alike: bool,
}

impl Pattern {
    /// How many dice it takes.
    fn size(&self) -> u32 {
        match self {
            Self::Any | Self::Face(_) => 5,
            Self::Alike(groups) => groups.iter().map(|size| size.0).sum(),
            Self::Run(length) => length.0,
            Self::Faces(faces) => faces.len() as u32,
        }
    }

    /// The highest sum of dice that make the pattern, if any do.
    fn matching(&self, dice: Dice) -> Option<u32> {
        let shown = |face: u32| u32::from(dice.counts()[face as usize - 1]);
        match self {
            Self::Any => Some(dice.sum().into()),
            Self::Face(face) => Some(face.0 * shown(face.0)),
            Self::Alike(groups) => best_groups(groups, *dice.counts()),
            Self::Run(length) => {
                let mut runs = (1..=7 - length.0).rev().map(|low| low..low + length.0);
                runs.find(|run| run.clone().all(|face| shown(face) > 0)).map(Iterator::sum)
            }
            Self::Faces(faces) => {
                let enough = |face: &Face| shown(face.0) as usize >= faces.iter().filter(|&same| same == face).count();
                faces.iter().all(enough).then(|| faces.iter().map(|face| face.0).sum())
            }
        }
    }
}

fn best_groups(groups: &[Size], counts: [u8; 6]) -> Option<u32> {
    let Some((size, others)) = groups.split_first() else { return Some(0) };
    let with_face = |face: usize| {
        let mut rest = counts;
        rest[face] = 0;
        Some(best_groups(others, rest)? + size.0 * (face as u32 + 1))
    };
    (0..6).filter(|&face| u32::from(counts[face]) >= size.0).filter_map(with_face).max()
}

impl Category {
    pub(super) fn check(&self) -> Result<()> {
        let id = &self.id;
        if !(1..=5).contains(&self.pattern.size()) {
            refuse!(Rules, "the pattern of box '{id}' takes {} dice; use from 1 to 5", self.pattern.size());
        }
        if self.face().is_some() && (self.pay != Pay::Sum(Summed::Matching) || self.five_alike) {
            refuse!(
                Rules,
                "'{id}' is an upper box, which pays the dice that show its face: \
                 its points must be \"matching-dice\", without five_alike"
            );
        }
        Ok(())
    }

    /// The face that an upper box counts.
    pub(crate) fn face(&self) -> Option<u8> {
        match self.pattern {
            Pattern::Face(face) => Some(face.0 as u8),
            _ => None,
        }
    }

    /// What an ordinary roll makes here.
    pub(super) fn points(&self, dice: Dice) -> u16 {
        match (self.pattern.matching(dice), dice.five_alike()) {
            (Some(matching), _) => self.paid(dice, matching),
            (None, Some(face)) if self.five_alike => self.joker_points(face),
            (None, _) => 0,
        }
    }

    /// What five alike makes here when it stands for the pattern.
    pub(super) fn joker_points(&self, face: u8) -> u16 {
        let dice = Dice::alike(face);
        self.paid(dice, self.pattern.matching(dice).unwrap_or(self.pattern.size() * u32::from(face)))
    }

    fn paid(&self, dice: Dice, matching: u32) -> u16 {
        match self.pay {
            Pay::Fixed(points) => points,
            Pay::Sum(Summed::All) => dice.sum(),
            Pay::Sum(Summed::Matching) => matching as u16,
        }
    }

    /// What it pays and for what, in words.
    pub(crate) fn describe(&self) -> String {
        let pay = match self.pay {
            Pay::Fixed(points) => points.to_string(),
            Pay::Sum(Summed::All) => "all five dice".to_owned(),
            Pay::Sum(Summed::Matching) => "the matching dice".to_owned(),
        };
        let wanted = match &self.pattern {
            Pattern::Face(face) => return format!("the dice that show {}", face.0),
            Pattern::Any => "any roll".to_owned(),
            Pattern::Alike(groups) => list(groups.iter().map(|size| format!("{} alike", size.0)), "and"),
            Pattern::Run(length) => format!("{} faces in a row", length.0),
            Pattern::Faces(faces) => faces.iter().map(|face| face.0.to_string()).collect(),
        };
        format!("{pay} for {wanted}{}", if self.five_alike { ", or for 5 alike" } else { "" })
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
