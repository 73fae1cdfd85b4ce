//! Values as programs write them: a number may stand for digits and digits for a number, one value for a list of it,
//! and a list of one for its value.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

enum Given {
    Text(String),
    Whole(u64),
    Fraction(f64),
    Truth(bool),
    List(Vec<Self>),
}

/// An untagged enum would do, but it words an error for each variant that it tries, on every request.
struct GivenVisitor;

impl<'de> Visitor<'de> for GivenVisitor {
    type Value = Given;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value or a list")
    }

    fn visit_str<E>(self, text: &str) -> Result<Given, E> {
        Ok(Given::Text(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Given, E> {
        Ok(Given::Whole(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Given, E> {
        Ok(Given::Fraction(number))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Given, E> {
        Ok(Given::Truth(truth))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Given, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Given::List)
    }
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(GivenVisitor)
    }
}

impl Given {
    fn text(self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text),
            Self::Whole(number) => Some(number.to_string()),
            Self::Fraction(_) | Self::Truth(_) | Self::List(_) => None,
        }
    }

    fn number<T: TryFrom<u64>>(self) -> Option<T> {
        let whole = match self {
            Self::Whole(number) => number,
            Self::Text(digits) => digits.parse().ok()?,
            Self::Fraction(number) if number.fract() == 0.0 && (0.0..1e15).contains(&number) => number as u64,
            Self::Fraction(_) | Self::Truth(_) | Self::List(_) => return None,
        };
        whole.try_into().ok()
    }

    fn truth(self) -> Option<bool> {
        if let Self::Truth(truth) = self { Some(truth) } else { None }
    }
}

fn each<'de, D: Deserializer<'de>, T>(
    source: D,
    wanted: &str,
    read: fn(Given) -> Option<T>,
) -> Result<Vec<T>, D::Error> {
    let values = match Given::deserialize(source) {
        Ok(Given::List(values)) => values.into_iter().map(read).collect(),
        Ok(value) => read(value).map(|value| vec![value]),
        Err(_) => None,
    };
    values.ok_or_else(|| D::Error::custom(format!("use {wanted}")))
}

fn one<'de, D: Deserializer<'de>, T>(source: D, wanted: &str, read: fn(Given) -> Option<T>) -> Result<T, D::Error> {
    let value = match Given::deserialize(source) {
        Ok(Given::List(mut values)) if values.len() == 1 => values.pop(),
        Ok(Given::List(_)) => return Err(D::Error::custom(format!("use {wanted}, not a list"))),
        value => value.ok(),
    };
    value.and_then(read).ok_or_else(|| D::Error::custom(format!("use {wanted}")))
}

pub fn text<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    one(source, "a string", Given::text).map(Some)
}

pub fn texts<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    each(source, "a string, or a list of them", Given::text)
}

/// For a key whose empty list says something.
pub fn some_texts<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<String>>, D::Error> {
    texts(source).map(Some)
}

pub fn number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(source: D) -> Result<Option<T>, D::Error> {
    one(source, "a whole number from 0 up", Given::number).map(Some)
}

pub fn decimal<'de, D: Deserializer<'de>>(source: D) -> Result<Option<f64>, D::Error> {
    let read = |value| match value {
        Given::Fraction(number) => Some(number),
        other => other.text()?.parse().ok(),
    };
    one(source, "a number from 0 up", read).map(Some)
}

pub fn numbers<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u32>, D::Error> {
    each(source, "a whole number from 0 up, or a list of them", Given::number)
}

pub fn flag<'de, D: Deserializer<'de>>(source: D) -> Result<bool, D::Error> {
    one(source, "true or false", Given::truth)
}

// The fields of a state name themselves, since a refusal names only the request's key.

pub fn filled<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    one(source, "a whole number for filled, with a bit for each box", Given::number)
}

pub fn upper<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    one(source, "a whole number from 0 up for upper", Given::number)
}

/// 0 or 1, as the exports write a truth.
pub fn yahtzee_scored<'de, D: Deserializer<'de>>(source: D) -> Result<u8, D::Error> {
    let read = |value| match value {
        Given::Truth(truth) => Some(truth.into()),
        other => other.number().filter(|&bit: &u8| bit <= 1),
    };
    one(source, "0 or 1 for yahtzee_scored", read)
}

/// Nulls inside a key's value are not taken out beforehand.
pub fn total<'de, D: Deserializer<'de>>(source: D) -> Result<Option<u32>, D::Error> {
    fn number<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
        one(source, "a whole number from 0 up for total", Given::number)
    }
    #[derive(Deserialize)]
    struct Total(#[serde(deserialize_with = "number")] u32);
    Ok(Option::deserialize(source)?.map(|Total(number)| number))
}
