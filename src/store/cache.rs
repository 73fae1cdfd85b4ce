//! The cache. It is disposable: what cannot be read is made again, and what cannot be written is only slower next time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::atomic::UNFINISHED;
use super::envelope::{self, Magic};
use super::{Durability, replace, table_file};
use crate::rules::{Row, Rules};
use crate::solver::{Values, Work};
use crate::text::{Error, Result, plain};

/// Past this, the entries that have gone unused the longest are removed.
pub(crate) const MOST_BYTES: u64 = 512 << 20;
/// Raise its digit when the solver changes what the numbers of a goal or a distribution mean.
const MAGIC: Magic = *b"YZCACHE1";

#[derive(Clone, Default)]
pub(crate) struct Cache {
    /// Without one, nothing is stored.
    pub(crate) folder: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Table,
    Goal,
    Distribution,
    /// What a killed write left.
    Unfinished,
}

pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) kind: Kind,
    pub(crate) bytes: u64,
    used: SystemTime,
}

impl Kind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Goal => "goal",
            Self::Distribution => "distribution",
            Self::Unfinished => "unfinished",
        }
    }

    /// Only files with the cache's own names are ever listed or removed, since the folder may be shared.
    fn of(name: &str) -> Option<Self> {
        if name.starts_with(UNFINISHED) {
            return Some(Self::Unfinished);
        }
        let (key, ending) = name.split_once('.')?;
        let is_key = key.len() == 32 && key.bytes().all(|digit| digit.is_ascii_hexdigit());
        [Self::Table, Self::Goal, Self::Distribution].into_iter().find(|kind| is_key && kind.word() == ending)
    }
}

impl Entry {
    /// What the entry is for.
    pub(crate) fn label(&self) -> Option<String> {
        let mut file = File::open(&self.path).ok()?;
        if self.kind == Kind::Table {
            let text = envelope::read_text(&mut file, table_file::MAGIC).ok()?;
            return Some(Rules::from_stored(&text, None).ok()?.name().to_owned());
        }
        Some(plain(envelope::read_text(&mut file, MAGIC).ok()?.split_once('\n')?.1))
    }
}

impl Cache {
    fn path(&self, kind: Kind, key: u128) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{key:032x}.{}", kind.word())))
    }

    /// The path of an entry that exists, which is marked as used.
    fn find(&self, kind: Kind, key: u128) -> Option<PathBuf> {
        let path = self.path(kind, key).filter(|path| path.is_file())?;
        // The mark only orders removals, so a cache that cannot take it is still read.
        File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        Some(path)
    }

    pub(crate) fn table_path(&self, rules: &Rules) -> Option<PathBuf> {
        self.path(Kind::Table, rules.key()).filter(|path| path.is_file())
    }

    /// The table for these rules: stored, or else solved and stored. `only` is as for [`table_file::load`].
    pub(crate) fn values(&self, rules: &Rules, only: Option<Row>, work: &Work) -> Result<Values> {
        if let Some(values) =
            self.find(Kind::Table, rules.key()).and_then(|path| table_file::load(&path, rules, only).ok())
        {
            return Ok(values);
        }
        self.solve(rules, work)
    }

    pub(crate) fn solve(&self, rules: &Rules, work: &Work) -> Result<Values> {
        let values = Values::solve(rules, work)?;
        self.store(Kind::Table, rules.key(), work, |path| table_file::save(&values, path, Durability::Unflushed));
        Ok(values)
    }

    pub(crate) fn get(&self, kind: Kind, key: u128) -> Option<Vec<f64>> {
        let contents = envelope::read(File::open(self.find(kind, key)?).ok()?, MAGIC, envelope::ALL).ok()?;
        contents.text.starts_with(&format!("{key:x}\n")).then_some(contents.numbers)
    }

    pub(crate) fn put(&self, kind: Kind, key: u128, label: &str, numbers: &[f64], work: &Work) {
        let text = format!("{key:x}\n{label}");
        self.store(kind, key, work, |path| {
            replace(path, Durability::Unflushed, |out| envelope::write(out, MAGIC, &text, numbers).map(Ok))
        });
    }

    fn store(&self, kind: Kind, key: u128, work: &Work, write: impl FnOnce(&Path) -> Result<()>) {
        let Some((folder, path)) = self.folder.as_ref().zip(self.path(kind, key)) else { return };
        match fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause)).and_then(|()| write(&path)) {
            Ok(()) => self.trim(MOST_BYTES),
            Err(cause) => work.note(&format!("not cached, so it will be worked out again: {cause}")),
        }
    }

    /// The most recently used first.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        let entry = |file: fs::DirEntry| {
            let (kind, about) =
                (Kind::of(file.file_name().to_str()?)?, file.metadata().ok().filter(fs::Metadata::is_file)?);
            Some(Entry { path: file.path(), kind, bytes: about.len(), used: about.modified().ok()? })
        };
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut entries: Vec<Entry> = files.filter_map(entry).collect();
        entries.sort_by(|a, b| b.used.cmp(&a.used).then_with(|| a.path.cmp(&b.path)));
        entries
    }

    fn trim(&self, most_bytes: u64) {
        let mut kept = 0;
        for entry in self.entries() {
            // A file system spends a block on the smallest file.
            kept += entry.bytes.max(64 << 10);
            // A young unfinished file may be another run's write.
            let is_stale = entry.used.elapsed().is_ok_and(|age| age > Duration::from_secs(3600));
            if if entry.kind == Kind::Unfinished { is_stale } else { kept > most_bytes } {
                // Another run may have removed it already.
                fs::remove_file(&entry.path).ok();
            }
        }
    }

    /// Removes every entry, and returns them.
    pub(crate) fn clear(&self) -> Result<Vec<Entry>> {
        let entries = self.entries();
        for entry in &entries {
            match fs::remove_file(&entry.path) {
                Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                    return Err(Error::writing(&entry.path, &cause));
                }
                _ => {}
            }
        }
        Ok(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_unused_entry_goes_first_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().to_owned()) };
        fs::write(folder.path().join("notes.goal"), "mine").unwrap();
        for key in 0..3 {
            cache.put(Kind::Goal, key, "label", &vec![0.5; 10_000], &Work::default());
            let file = File::options().append(true).open(cache.path(Kind::Goal, key).unwrap()).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(key as u64)).unwrap();
        }
        assert!(cache.get(Kind::Goal, 0).is_some());
        cache.trim(200_000);
        assert_eq!([0, 1, 2].map(|key| cache.get(Kind::Goal, key).is_some()), [true, false, true]);
        assert_eq!(cache.clear().unwrap().len(), 2);
        assert!(folder.path().join("notes.goal").exists());
    }

    #[test]
    fn an_entry_under_another_key_is_not_taken() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().to_owned()) };
        cache.put(Kind::Goal, 1, "label", &[0.5], &Work::default());
        fs::copy(cache.path(Kind::Goal, 1).unwrap(), cache.path(Kind::Goal, 2).unwrap()).unwrap();
        assert_eq!((cache.get(Kind::Goal, 1), cache.get(Kind::Goal, 2)), (Some(vec![0.5]), None));
    }
}
