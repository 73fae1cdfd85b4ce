//! What is kept between questions and between runs.
//!
//! - [`envelope`] is the checksummed container of every stored file, and [`table_file`] puts a table in one.
//! - [`cache`] keeps solved results in a [`Storage`] that the front end supplies, and [`memory_cache`] keeps some in
//!   memory.
//! - [`atomic`] writes a file whole or not at all.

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
