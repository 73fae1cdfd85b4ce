//! The table format over any reader or writer, the cache over a storage that is handed in, and the writing of a
//! file whole or not at all.

pub(crate) mod atomic;
mod cache;
mod envelope;
#[cfg(test)]
mod memory;
pub(crate) mod table_file;

pub use cache::Storage;
pub(crate) use cache::{Cache, CacheKey, CacheKind, CachedItem, MOST_BYTES};
#[cfg(test)]
pub(crate) use memory::MemoryStorage;
