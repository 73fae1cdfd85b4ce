//! A storage for tests.

use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, Mutex};

use super::{Cache, Storage};

/// The item used last comes first. Clones share their items.
#[derive(Clone, Default)]
pub(crate) struct MemoryStorage(Arc<Mutex<Vec<Item>>>);

type Item = (String, Vec<u8>);

impl MemoryStorage {
    pub(crate) fn cache() -> (Self, Cache) {
        let storage = Self::default();
        (storage.clone(), Cache::on(storage))
    }
}

impl Storage for MemoryStorage {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        let items = self.0.lock().unwrap();
        let (_, bytes) = items.iter().find(|(known, _)| known == name).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }

    fn mark_used(&self, name: &str) {
        self.0.lock().unwrap().sort_by_key(|(known, _)| known != name);
    }

    fn store(&self, name: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes).and_then(|()| self.remove(name))?;
        self.0.lock().unwrap().insert(0, (name.to_owned(), bytes));
        Ok(())
    }

    fn list(&self) -> Vec<(String, u64)> {
        self.0.lock().unwrap().iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect()
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.lock().unwrap().retain(|(known, _)| known != name);
        Ok(())
    }
}
