//! Reads the value of a request's key from JSON, by the type of its field.
//!
//! Reading is lenient, because programs write values in many ways. A number may stand for a string of digits and the
//! digits for the number. One value may stand for a list of it, and a list of one for its value.

use serde::Deserialize;
use serde_json::Value;

use crate::analysis::review::drill::Theme;
use crate::game::CoachMode;

/// The type of a field in a [`request!`](super::request).
pub(crate) trait FromJson: Sized {
    /// The error is a remedy, such as `use true or false`.
    fn from_json(value: &Value) -> Result<Self, String>;

    /// Whether this differs from what an absent key gives.
    fn is_given(&self) -> bool {
        true
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn from_json(value: &Value) -> Result<Self, String> {
        T::from_json(value).map(Some)
    }

    fn is_given(&self) -> bool {
        self.is_some()
    }
}

impl FromJson for bool {
    fn from_json(value: &Value) -> Result<Self, String> {
        read_one(value, "true or false", Value::as_bool)
    }

    fn is_given(&self) -> bool {
        *self
    }
}

impl FromJson for String {
    fn from_json(value: &Value) -> Result<Self, String> {
        read_one(value, "a string", as_text)
    }
}

impl FromJson for f64 {
    fn from_json(value: &Value) -> Result<Self, String> {
        let as_decimal = |value: &Value| if value.is_f64() { value.as_f64() } else { as_text(value)?.parse().ok() };
        read_one(value, "a number from 0 up", as_decimal)
    }
}

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl FromJson for $type {
            fn from_json(value: &Value) -> Result<Self, String> {
                read_one(value, "a whole number from 0 up", as_whole)
            }
        }
    )+};
}
whole_numbers!(u16, u32, u64, usize);

impl FromJson for Vec<String> {
    fn from_json(value: &Value) -> Result<Self, String> {
        read_list(value, "a string", as_text)
    }

    fn is_given(&self) -> bool {
        !self.is_empty()
    }
}

impl FromJson for Vec<u32> {
    fn from_json(value: &Value) -> Result<Self, String> {
        read_list(value, "a whole number from 0 up", as_whole)
    }

    fn is_given(&self) -> bool {
        !self.is_empty()
    }
}

impl FromJson for CoachMode {
    fn from_json(value: &Value) -> Result<Self, String> {
        deserialize(value)
    }
}

impl FromJson for Theme {
    fn from_json(value: &Value) -> Result<Self, String> {
        deserialize(value)
    }
}

/// Reads a type strictly, by its own `Deserialize`.
pub(crate) fn deserialize<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, String> {
    T::deserialize(value).map_err(|cause| cause.to_string())
}

/// Reads a value, or a list of just one. `wanted` describes it for the remedy.
pub(super) fn read_one<T>(value: &Value, wanted: &str, read: fn(&Value) -> Option<T>) -> Result<T, String> {
    let value = match value {
        Value::Array(items) if items.len() == 1 => &items[0],
        Value::Array(_) => return Err(format!("use {wanted}, not a list")),
        value => value,
    };
    read(value).ok_or_else(|| format!("use {wanted}"))
}

/// Reads a list, or a single item. `wanted` describes an item for the remedy.
fn read_list<T>(value: &Value, wanted: &str, read: fn(&Value) -> Option<T>) -> Result<Vec<T>, String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let list: Option<Vec<T>> = items.iter().map(read).collect();
    list.ok_or_else(|| format!("use {wanted}, or a list of them"))
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        _ => value.as_u64().map(|number| number.to_string()),
    }
}

pub(super) fn as_whole<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    let whole = match value {
        Value::String(digits) => digits.parse().ok()?,
        _ if value.is_u64() => value.as_u64()?,
        // From about 1e15 up, a decimal may not be exactly the whole number that was meant.
        _ => value.as_f64().filter(|number| number.fract() == 0.0 && (0.0..1e15).contains(number))? as u64,
    };
    whole.try_into().ok()
}
