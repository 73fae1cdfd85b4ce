//! The dice that a box asks for, such as three alike or a run of four.
//!
//! A rule file gives each box one or more [`Pattern`]s. `BoxDefinition` calls [`Pattern::matching`] to score a hand. A
//! new kind of box needs a new variant here.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::file_values::Bounded;
use crate::dice::{Dice, DiceCount};
use crate::text::{Result, list, refuse};

const MOST_PATTERNS: usize = 8;

type Face = Bounded<1, 6>;
type Size = Bounded<1, 6>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Pattern {
    #[serde(alias = "Any", alias = "ANY")]
    Any,
    /// An upper box.
    Face(Face),
    /// Groups of at least these sizes, each of a different face.
    Alike(Vec<Size>),
    /// Groups of exactly these sizes.
    Exactly(Vec<Size>),
    /// This many faces in a row.
    Run(Size),
    /// These particular faces, with any others.
    Faces(Vec<Face>),
}

/// A box's patterns, of which the dice have to fit one. A file may give a single pattern without a list.
#[derive(Clone, Debug)]
pub(super) struct Patterns(pub Vec<Pattern>);

impl Pattern {
    /// How many dice it takes.
    pub fn size(&self, dice: DiceCount) -> u32 {
        match self {
            Self::Any | Self::Face(_) => dice as u32,
            Self::Alike(groups) | Self::Exactly(groups) => groups.iter().map(|size| size.0).sum(),
            Self::Run(length) => length.0,
            Self::Faces(faces) => faces.len() as u32,
        }
    }

    /// The highest sum of dice that make the pattern, if any do.
    pub fn matching(&self, dice: Dice) -> Option<u32> {
        let shown = |face: u32| u32::from(dice.counts()[face as usize - 1]);
        match self {
            Self::Any => Some(dice.sum().into()),
            Self::Face(face) => Some(face.0 * shown(face.0)),
            Self::Alike(groups) => best_groups(groups, *dice.counts(), u32::ge),
            Self::Exactly(groups) => best_groups(groups, *dice.counts(), u32::eq),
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

    pub fn describe(&self) -> String {
        match self {
            Self::Any => "any roll".to_owned(),
            Self::Face(face) => format!("the face {}", face.0),
            Self::Alike(groups) => list(groups.iter().map(|size| format!("{} alike", size.0)), "and"),
            Self::Exactly(groups) => list(groups.iter().map(|size| format!("exactly {} alike", size.0)), "and"),
            Self::Run(length) => format!("{} faces in a row", length.0),
            Self::Faces(faces) => faces.iter().map(|face| face.0.to_string()).collect(),
        }
    }
}

/// The highest sum of dice that form the groups. `fits` is given how many dice show a face, and the size of a group.
fn best_groups(groups: &[Size], counts: [u8; 6], fits: fn(&u32, &u32) -> bool) -> Option<u32> {
    let Some((size, others)) = groups.split_first() else { return Some(0) };
    let with_face = |face: usize| {
        let mut rest = counts;
        rest[face] = 0;
        Some(best_groups(others, rest, fits)? + size.0 * (face as u32 + 1))
    };
    (0..6).filter(|&face| fits(&counts[face].into(), &size.0)).filter_map(with_face).max()
}

impl Patterns {
    pub fn check(&self, id: &str, dice: DiceCount) -> Result<()> {
        if !(1..=MOST_PATTERNS).contains(&self.0.len()) {
            refuse!(Rules, "box '{id}' lists {} patterns; list from 1 to {MOST_PATTERNS}", self.0.len());
        }
        if let Some(size) =
            self.0.iter().map(|pattern| pattern.size(dice)).find(|size| !(1..=dice as u32).contains(size))
        {
            let remedy = if size == DiceCount::Six as u32 { ", or set dice = 6" } else { "" };
            refuse!(Rules, "the pattern of box '{id}' takes {size} dice; use from 1 to {}{remedy}", dice.get());
        }
        if self.0.len() > 1 && self.0.iter().any(|pattern| matches!(pattern, Pattern::Face(_))) {
            refuse!(Rules, "'face' makes '{id}' an upper box, which has no other pattern; for one die use 'faces'");
        }
        Ok(())
    }
}

impl Serialize for Patterns {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [one] => one.serialize(out),
            several => several.serialize(out),
        }
    }
}

/// This is written by hand, because an untagged enum would lose the reason for an error.
impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct OneOrSeveral;
        impl<'de> Visitor<'de> for OneOrSeveral {
            type Value = Vec<Pattern>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a pattern, such as \"any\" or { alike = [3] }, or a list of them")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Self::Value, E> {
                Ok(vec![Pattern::deserialize(word.into_deserializer())?])
            }

            fn visit_map<M: de::MapAccess<'de>>(self, mut keys: M) -> Result<Self::Value, M::Error> {
                let pattern = Pattern::deserialize(MapAccessDeserializer::new(&mut keys))?;
                match keys.next_key::<String>()? {
                    Some(_) => Err(de::Error::custom("a pattern has one key; for either of two, write [{...}, {...}]")),
                    None => Ok(vec![pattern]),
                }
            }

            fn visit_seq<S: de::SeqAccess<'de>>(self, patterns: S) -> Result<Self::Value, S::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(patterns))
            }
        }
        source.deserialize_any(OneOrSeveral).map(Self)
    }
}
