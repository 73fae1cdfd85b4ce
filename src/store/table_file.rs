//! The table file: an envelope whose text is the resolved rules, and whose numbers are the values in the order of
//! `solver::Space`.

use std::fmt::Display;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use super::envelope::{self, Contents, Fault, Magic};
use super::{Durability, replace};
use crate::rules::{Row, Rules, State};
use crate::solver::{Space, Values};
use crate::text::{Error, ErrorKind, Result, refuse};

pub(super) const MAGIC: Magic = *b"YZTABLE\n";

pub(crate) fn save(values: &Values, path: &Path, durability: Durability) -> Result<()> {
    replace(path, durability, |out| envelope::write(out, MAGIC, &values.rules().to_toml(), values.all()).map(Ok))
}

fn unusable(path: &Path, reason: impl Display) -> Error {
    let message = format!("'{}' is not a usable table: {reason}; make one with 'yahtzee solve --out'", path.display());
    Error::new(ErrorKind::Table, message)
}

fn read(path: &Path, wanted: Range<usize>) -> Result<Contents> {
    File::open(path).map_err(Fault::Io).and_then(|file| envelope::read(file, MAGIC, wanted)).map_err(
        |fault| match fault {
            Fault::Io(cause) => Error::reading(path, &cause),
            other => unusable(path, other),
        },
    )
}

fn rules_in(path: &Path, text: &str) -> Result<Rules> {
    Rules::from_stored(text, None).map_err(|cause| unusable(path, format_args!("its rules cannot be read ({cause})")))
}

/// The rules that a sound table carries.
pub(crate) fn rules_of(path: &Path) -> Result<Rules> {
    rules_in(path, &read(path, 0..0)?.text)
}

/// Opens a table that plays as `rules` do. With a row, only what its turn needs is kept, and nothing else may be asked.
pub(crate) fn load(path: &Path, rules: &Rules, only: Option<Row>) -> Result<Values> {
    let space = Space::new(rules, State::default());
    let wanted = only.map_or(envelope::ALL, |row| space.around(row));
    let contents = read(path, wanted.clone())?;
    if contents.text != rules.to_toml()
        && let Some(stored) = Some(rules_in(path, &contents.text)?).filter(|stored| !stored.plays_like(rules))
    {
        let (path, stored, wanted) = (path.display(), stored.name(), rules.name());
        refuse!(Table, "'{path}' was made for the rules '{stored}', not '{wanted}'; leave out --rules or --table");
    }
    if contents.count != space.len() {
        return Err(unusable(path, "its values do not fit its rules"));
    }
    Ok(Values::restore(rules, space, wanted.start, contents.numbers))
}
