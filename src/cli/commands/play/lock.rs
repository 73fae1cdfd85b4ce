//! Locks a saved game, so that only one terminal plays it at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::store::atomic::{LOCK, folder_of, remove_abandoned};

/// The system's lock on a file beside the record. A lock on the record itself would not last, since
/// each save is a new file.
pub(super) struct GameLock(Option<(PathBuf, File)>);

impl GameLock {
    /// `None` if another process has it. If no lock file can be made, as in a read-only folder, none is needed.
    pub fn take(record: &Path) -> Option<Self> {
        let record = record.canonicalize().unwrap_or_else(|_| record.to_owned());
        let name = xxhash_rust::xxh3::xxh3_64(record.file_name().unwrap_or_default().as_encoded_bytes());
        let path = record.with_file_name(format!("{LOCK}{name:016x}"));
        remove_abandoned(folder_of(&path));
        loop {
            let Ok(file) = File::options().create(true).append(true).open(&path) else { return Some(Self(None)) };
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => return None,
                // Its last holder removed it just after it was opened.
                _ if !path.exists() => {}
                _ => return Some(Self(Some((path, file)))),
            }
        }
    }
}

impl Drop for GameLock {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.0 {
            fs::remove_file(path).ok();
        }
    }
}
