//! The table file: an envelope whose text is the resolved rules, and whose numbers are the values in the order of
//! `solver::Space`.

use std::fs::File;
use std::path::Path;

use super::envelope::{self, Fault, Magic};
use super::{Durability, replace};
use crate::rules::Rules;
use crate::solver::Values;
use crate::text::{Error, ErrorKind, Result};

pub(super) const MAGIC: Magic = *b"YZTABLE\n";

pub(crate) fn save(values: &Values, path: &Path, durability: Durability) -> Result<()> {
    replace(path, durability, |out| envelope::write(out, MAGIC, &values.rules().to_toml(), values.all()).map(Ok))
}

/// With `wanted`, the table has to play as those rules do, and takes their names.
pub(crate) fn load(path: &Path, wanted: Option<&Rules>) -> Result<Values> {
    let refusal = |reason: &dyn std::fmt::Display| {
        let message =
            format!("'{}' is not a usable table: {reason}; make one with 'yahtzee solve --out'", path.display());
        Error::new(ErrorKind::Table, message)
    };
    let read = File::open(path).map_err(Fault::Io).and_then(|file| envelope::read(file, MAGIC));
    let (text, values) = read.map_err(|fault| match fault {
        Fault::Io(cause) => Error::reading(path, &cause),
        other => refusal(&other),
    })?;
    let rules = match wanted {
        Some(wanted) if wanted.to_toml() == text => wanted.clone(),
        _ => Rules::from_stored(&text, None)
            .map_err(|cause| refusal(&format_args!("its rules cannot be read ({cause})")))?,
    };
    if let Some(wanted) = wanted.filter(|wanted| !wanted.plays_like(&rules)) {
        let (path, stored, wanted) = (path.display(), rules.name(), wanted.name());
        let message =
            format!("'{path}' was made for the rules '{stored}', not '{wanted}'; leave out --rules or --table");
        return Err(Error::new(ErrorKind::Table, message));
    }
    Values::restore(wanted.unwrap_or(&rules), values).ok_or_else(|| refusal(&"its values do not fit its rules"))
}
