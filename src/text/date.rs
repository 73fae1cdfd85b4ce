//! The date of a game, in the form of RFC 3339: `2027-01-09`, or `2027-01-09T19:30:00Z`.
//!
//! Records carry a [`Date`], by which a review puts games in order.

use std::fmt;
use std::str::FromStr;

use toml::value::Datetime;

use super::{Error, Result, quote, refuse};

/// A day, and perhaps a time. Dates are ordered as they are written, without regard to time zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date(Datetime);

impl FromStr for Date {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed.trim().parse::<Datetime>() {
            Ok(parsed) if parsed.date.is_some() => Ok(Self(parsed)),
            _ => refuse!(Usage, "{} is not a date; write it as 2027-01-09, or 2027-01-09T19:30:00Z", quote(typed)),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
