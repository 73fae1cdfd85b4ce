//! The table format over any reader or writer, the cache over a storage that is handed in, and the writing of a
//! file whole or not at all.

pub(crate) mod atomic;
mod cache;
mod envelope;
mod memory_cache;
pub(crate) mod table_file;
#[cfg(test)]
mod test_storage;

pub use cache::Storage;
pub(crate) use cache::{Cache, CacheKey, CacheKind, CachedItem, MOST_BYTES};
pub(crate) use memory_cache::{MemoryCache, lock_outside_pool};
#[cfg(test)]
pub(crate) use test_storage::MemoryStorage;
