//! The types of the values in a rule file: whole numbers within limits, and words from a fixed list.
//!
//! Each is checked while it is deserialised, so that an error has its line number. `rule_file.rs` uses [`Bounded`], and
//! other folders use the `words!` macro too.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Bounded<const MIN: u32, const MAX: u32>(pub(crate) u32);

/// The most that a box or a bonus may pay.
pub(super) const MOST_POINTS: u32 = 1000;
pub(crate) type Points = Bounded<0, MOST_POINTS>;

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    pub(super) fn checked<E: de::Error>(number: i64) -> Result<Self, E> {
        match u32::try_from(number) {
            Ok(number) if (MIN..=MAX).contains(&number) => Ok(Self(number)),
            _ if number < 0 => Err(E::custom(format!("{number} is negative; use {MIN} to {MAX}"))),
            _ => Err(E::custom(format!("{number} is outside the limits; use {MIN} to {MAX}"))),
        }
    }
}

impl<'de, const MIN: u32, const MAX: u32> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct BoundedVisitor<const MIN: u32, const MAX: u32>;
        impl<const MIN: u32, const MAX: u32> Visitor<'_> for BoundedVisitor<MIN, MAX> {
            type Value = Bounded<MIN, MAX>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                write!(out, "a whole number from {MIN} to {MAX}")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
                Bounded::checked(number)
            }
        }
        source.deserialize_i64(BoundedVisitor)
    }
}

/// Declares an enum whose variants are written as words. Parsing ignores case, and accepts `_` for `-`.
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis $name:ident, $what:literal { $($(#[$each:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $vis enum $name { $($(#[$each])* #[cfg_attr(feature = "typescript", ts(rename = $word))] $variant),+ }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::text::Error;

            fn from_str(typed: &str) -> $crate::text::Result<Self> {
                use $crate::text::{fold, hint, quote, refuse};
                let folded = fold(typed);
                match Self::ALL.iter().find(|known| fold(known.word()) == folded) {
                    Some(&known) => Ok(known),
                    None => refuse!(Rules, "{} is not {}; {}", quote(typed), $what, hint(typed, &[$($word),+])),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.pad(self.word())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                out.serialize_str(self.word())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
                let no_word = |_| format!("this is not {}; use {}", $what, $crate::text::list([$($word),+], "or"));
                let typed = <String as serde::Deserialize>::deserialize(source).map_err(no_word);
                typed.map_err(serde::de::Error::custom)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use words;
