//! Files: the table format, the cache, and writes that never leave half a file.

mod atomic;
mod cache;
mod envelope;
mod table_file;

pub(crate) use atomic::{Durability, replace};
pub(crate) use cache::{Cache, Kind, MOST_BYTES};
pub(crate) use table_file::{load, rules_of, save};
