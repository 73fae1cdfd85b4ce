//! Values as programs write them: a number may stand for digits and digits for a number, one value for a list of it,
//! and a list of one for its value.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged)]
enum Several<T> {
    One(T),
    List(Vec<T>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Scalar {
    Text(String),
    Whole(u64),
    Fraction(f64),
    Truth(bool),
}

impl Scalar {
    fn text(self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text),
            Self::Whole(number) => Some(number.to_string()),
            Self::Fraction(_) | Self::Truth(_) => None,
        }
    }

    fn number<T: TryFrom<u64>>(self) -> Option<T> {
        let whole = match self {
            Self::Whole(number) => number,
            Self::Text(digits) => digits.parse().ok()?,
            Self::Fraction(number) if number.fract() == 0.0 && (0.0..1e15).contains(&number) => number as u64,
            Self::Fraction(_) | Self::Truth(_) => return None,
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
    read: fn(Scalar) -> Option<T>,
) -> Result<Vec<T>, D::Error> {
    let values = match Several::deserialize(source) {
        Ok(Several::One(value)) => read(value).map(|value| vec![value]),
        Ok(Several::List(values)) => values.into_iter().map(read).collect(),
        Err(_) => None,
    };
    values.ok_or_else(|| D::Error::custom(format!("use {wanted}")))
}

fn one<'de, D: Deserializer<'de>, T>(source: D, wanted: &str, read: fn(Scalar) -> Option<T>) -> Result<T, D::Error> {
    let values: Result<[T; 1], _> = each(source, wanted, read)?.try_into();
    values.map(|[value]| value).map_err(|_| D::Error::custom(format!("use {wanted}, not a list")))
}

pub fn text<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    one(source, "a string", Scalar::text).map(Some)
}

pub fn texts<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    each(source, "a string, or a list of them", Scalar::text)
}

/// For a key whose empty list says something.
pub fn some_texts<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<String>>, D::Error> {
    texts(source).map(Some)
}

pub fn number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(source: D) -> Result<Option<T>, D::Error> {
    one(source, "a whole number from 0 up", Scalar::number).map(Some)
}

pub fn numbers<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u32>, D::Error> {
    each(source, "a whole number from 0 up, or a list of them", Scalar::number)
}

pub fn flag<'de, D: Deserializer<'de>>(source: D) -> Result<bool, D::Error> {
    one(source, "true or false", Scalar::truth)
}

/// 0 or 1, as the exports write a truth.
pub fn bit<'de, D: Deserializer<'de>>(source: D) -> Result<u8, D::Error> {
    let read = |value| match value {
        Scalar::Truth(truth) => Some(truth.into()),
        other => other.number().filter(|&bit: &u8| bit <= 1),
    };
    one(source, "0 or 1", read)
}

pub fn required_number<'de, D: Deserializer<'de>>(source: D) -> Result<u32, D::Error> {
    one(source, "a whole number from 0 up", Scalar::number)
}
