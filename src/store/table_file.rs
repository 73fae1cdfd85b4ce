//! The table file: an envelope whose text is the resolved rules, and whose numbers are the values in the order of
//! `solver::StateSpace`. `Table::save` and the cache write the same format. The cache reads it for rules that it
//! already has, either whole or only as much as one turn needs.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::ops::Range;

use super::envelope::{self, Magic, ReadError};
use crate::rules::{Rules, State};
use crate::solver::{StateSpace, TurnValues, Values};
use crate::text::{Error, ErrorKind, Result};

pub(crate) const MAGIC: Magic = *b"YZTABLE\n";

pub(crate) fn write(values: &Values, out: &mut dyn Write) -> io::Result<()> {
    envelope::write(out, MAGIC, &values.rules().to_toml(), &[values.all()])
}

/// Reads a table with the rules that it carries. `name` is what a refusal calls the stream.
pub(crate) fn read(stream: &mut dyn Read, name: &str) -> Result<Values> {
    let unusable = |reason: &dyn Display| {
        Error::new(
            ErrorKind::Table,
            format!("{name} is not a usable table: {reason}; solve the rules again to make one"),
        )
    };
    let contents = envelope::read(stream, MAGIC, envelope::ALL).map_err(|error| match error {
        ReadError::Io(cause) => Error::new(ErrorKind::Read, format!("cannot read {name}: {cause}")),
        other => unusable(&other),
    })?;
    let rules = Rules::from_stored(&contents.text, None)
        .map_err(|cause| unusable(&format_args!("its rules cannot be read ({cause})")))?;
    let space = StateSpace::new(&rules, State::default());
    if contents.count != space.len() {
        return Err(unusable(&"its values do not fit its rules"));
    }
    Ok(Values::restore(&rules, space, contents.numbers))
}

/// The values of a sound table that plays as `rules` do.
pub(super) fn read_for(stream: &mut dyn Read, rules: &Rules) -> Option<Values> {
    let space = StateSpace::new(rules, State::default());
    let numbers = read_numbers(stream, rules, &space, envelope::ALL)?;
    Some(Values::restore(rules, space, numbers))
}

/// As [`read_for`], for one turn.
pub(super) fn read_turn(stream: &mut dyn Read, rules: &Rules, state: State) -> Option<TurnValues> {
    let space = StateSpace::new(rules, State::default());
    let numbers = read_numbers(stream, rules, &space, space.needed_for_turn(state.row))?;
    Some(TurnValues::restore(rules, space, state, numbers))
}

fn read_numbers(stream: &mut dyn Read, rules: &Rules, space: &StateSpace, wanted: Range<usize>) -> Option<Vec<f64>> {
    let contents = envelope::read(stream, MAGIC, wanted).ok()?;
    let is_for_rules =
        contents.text == rules.to_toml() || Rules::from_stored(&contents.text, None).ok()?.plays_like(rules);
    (is_for_rules && contents.count == space.len()).then_some(contents.numbers)
}

/// The name of a table's rules, unchecked.
pub(super) fn read_name(mut stream: &mut dyn Read) -> Option<String> {
    Some(Rules::from_stored(&envelope::read_text(&mut stream, MAGIC).ok()?, None).ok()?.name().to_owned())
}
