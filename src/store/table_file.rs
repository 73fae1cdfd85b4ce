//! The table file: an envelope whose text is the resolved rules, and whose numbers are the values in the order of
//! `solver::StateSpace`. `Table::save` and the cache write the same format. The cache reads it for rules that it
//! already has, either whole or only as much as one turn needs.
//!
//! A table with spare rolls may be a hundred times the usual size, so it is written in pages, as format 2. So is the
//! table of a large game, which holds only its first layers. Any other stays in format 1, which every release
//! opens.
//!
//! The cache also holds tables that are solved from a later card. The text of one begins with a line about that card.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::sync::Arc;

use fearless_simd::Level;

use super::envelope::{self, Magic, ReadError, Reader};
use crate::rules::{Row, Rules, State};
use crate::solver::{Extent, Scoring, StateSpace, TurnValues, Values};
use crate::text::{Error, ErrorKind, Result};

pub(crate) const MAGIC: Magic = *b"YZTABLE\n";

/// How the text of a table begins, if its root is not a new game.
const FROM_CARD: &str = "# solved from ";

fn first_line(rules: &Rules, root: State) -> String {
    if root == rules.start_state() {
        return String::new();
    }
    let State { row: Row { filled, yahtzee, spare_rolls }, upper } = root;
    format!("{FROM_CARD}filled={} upper={upper} yahtzee={yahtzee} spare-rolls={spare_rolls}\n", filled.0)
}

pub(crate) fn write(values: &Values, out: &mut dyn Write) -> io::Result<()> {
    let rules = values.rules();
    let text = first_line(rules, values.space.root()) + &rules.to_toml();
    if rules.has_spare_rolls() || rules.is_large() {
        envelope::write_paged(out, MAGIC, &text, values.stored())
    } else {
        envelope::write(out, MAGIC, &text, &[values.all()])
    }
}

/// Reads a table with the rules that it carries. `name` is what a refusal calls the stream.
pub(crate) fn read(stream: &mut dyn Read, name: &str) -> Result<Values> {
    let unusable = |reason: &dyn Display| {
        Error::new(
            ErrorKind::Table,
            format!("{name} is not a usable table: {reason}; solve the rules again to make one"),
        )
    };
    let refusal = |error| match error {
        ReadError::Io(cause) => Error::new(ErrorKind::Read, format!("cannot read {name}: {cause}")),
        other => unusable(&other),
    };
    let (reader, text) = Reader::open(stream, MAGIC).map_err(refusal)?;
    let numbers = reader.read_all().map_err(refusal)?;
    let rules = Rules::from_stored(&text, None)
        .map_err(|cause| unusable(&format_args!("its rules cannot be read ({cause})")))?;
    if text.starts_with(FROM_CARD) {
        return Err(unusable(&"it is an item of the cache, which covers only the end of one game"));
    }
    let space = StateSpace::whole(&rules);
    if !fits(&rules, &space, numbers.len()) {
        return Err(unusable(&"its values do not fit its rules"));
    }
    Ok(Values::restore(Arc::new(Scoring::new(&rules, Level::new())), space, numbers))
}

/// Whether a table of this space may have so many values.
fn fits(rules: &Rules, space: &StateSpace, count: usize) -> bool {
    if rules.is_large() { space.ends_a_later_layer(count) } else { count == space.len() }
}

/// What is wanted of a cached table.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub rules: &'a Rules,
    /// The state that the table is solved from.
    pub root: State,
    pub state: State,
    pub extent: Extent,
}

/// The values of a sound table, if it has those that are wanted.
pub(super) fn read_for(stream: &mut dyn Read, scoring: &Arc<Scoring>, wanted: Wanted) -> Option<Values> {
    let (reader, space) = open_for(stream, wanted)?;
    Some(Values::restore(Arc::clone(scoring), space, reader.read_all().ok()?))
}

/// As [`read_for`], for one turn. `open_at` opens the same table at an offset.
pub(super) fn read_turn<S: Read>(
    stream: &mut dyn Read,
    open_at: impl Fn(u64) -> io::Result<S>,
    wanted: Wanted,
) -> Option<TurnValues> {
    let Wanted { rules, state, .. } = wanted;
    let (reader, space) = open_for(stream, wanted)?;
    let numbers = reader.read_ranges(&TurnValues::needed(rules, &space, state.row), open_at).ok()?;
    Some(TurnValues::restore(rules, space, state, numbers))
}

fn open_for<R: Read>(stream: R, Wanted { rules, root, state, extent }: Wanted) -> Option<(Reader<R>, StateSpace)> {
    let (reader, text) = Reader::open(stream, MAGIC).ok()?;
    let text = text.strip_prefix(&first_line(rules, root)).filter(|rest| !rest.starts_with(FROM_CARD))?;
    if text != rules.to_toml() && !Rules::from_stored(text, None).ok()?.plays_like(rules) {
        return None;
    }
    let space = StateSpace::new(rules, root);
    let has_wanted = !rules.is_large() || space.covers(reader.count, state, extent);
    (fits(rules, &space, reader.count) && has_wanted).then_some((reader, space))
}

/// The name of a table's rules, unchecked.
pub(super) fn read_name(mut stream: &mut dyn Read) -> Option<String> {
    Some(Rules::from_stored(&envelope::read_text(&mut stream, MAGIC).ok()?, None).ok()?.name().to_owned())
}
