//! The cache of solved results. [`Cache`] stores each under a [`CacheKey`], which hashes all that the result depends
//! on, and evicts the least recently used. The opening of a large game takes minutes to solve, so it goes last.
//!
//! It is disposable. What cannot be read is computed again, and a failure to write only makes the next run slower.

use std::cmp::Reverse;
use std::io::{self, Read, Write};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::atomic::UNFINISHED;
use super::envelope::{self, Magic};
use super::table_file::{self, Wanted};
use crate::rules::{Boxes, Row, Rules, State};
use crate::solver::{Extent, REVISION, Scoring, StoredRow, TurnValues, Values, Work, layers_to_store};
use crate::text::{Error, ErrorKind, Key, Result, escape_controls, message};

/// Past this, the items that have gone unused the longest are removed.
pub(crate) const MOST_BYTES: u64 = 512 << 20;
/// The part of those bytes in which the openings of large games outlast all other items.
const BYTES_FOR_OPENINGS: u64 = MOST_BYTES / 4 * 3;
/// The lowest bits of an endgame's hash are its root, so that the names alone show which items may cover a card.
const ROOT_BITS: u32 = 56;
const MAGIC: Magic = *b"YZCACHE1";

/// Where an [`Engine`](crate::Engine) keeps what it has solved: named runs of bytes, such as the files of a folder.
///
/// Any item may be lost or damaged at any time, since each is checked and can be made again. A name has only ASCII
/// letters, digits and a dot.
pub trait Storage: Send + Sync {
    /// Opens an item.
    ///
    /// # Errors
    /// If there is none of that name.
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Opens an item so many bytes from its start. By default it reads up to there, so a storage that can seek answers
    /// sooner from a large table.
    ///
    /// # Errors
    /// As [`Storage::open`].
    fn open_at(&self, name: &str, offset: u64) -> io::Result<Box<dyn Read + '_>> {
        let mut item = self.open(name)?;
        io::copy(&mut item.by_ref().take(offset), &mut io::sink())?;
        Ok(item)
    }

    /// Stores what `write` writes, in place of any item of that name.
    ///
    /// # Errors
    /// If it cannot be stored. The engine answers all the same.
    fn store(&self, name: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;

    /// Called when an item is used, so that [`Storage::list`] can put it first. It may do nothing.
    fn mark_used(&self, _name: &str) {}

    /// The name and the bytes of each item. Those that are listed last are the first to be removed.
    fn list(&self) -> Vec<(String, u64)>;

    /// Removes an item, if it is there. The engine removes only those that it has named.
    ///
    /// # Errors
    /// If it is there, and stays.
    fn remove(&self, name: &str) -> io::Result<()>;
}

#[derive(Clone, Default)]
pub(crate) struct Cache {
    /// Without one, nothing is stored.
    storage: Option<Arc<dyn Storage>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CacheKind {
    Table,
    /// The first layers of the table of a large game.
    Opening,
    /// A table of a large game that is solved from a later card.
    Endgame,
    Goal,
    Distribution,
    /// One layer of an opening book.
    Book,
    /// What the habits of one rule set cost under another.
    Comparison,
    Tips,
    Guide,
    /// What a killed write left.
    Unfinished,
}

/// What an item is of, and a hash of all that its numbers depend on.
#[derive(Clone, Copy)]
pub(crate) struct CacheKey {
    kind: CacheKind,
    hash: u128,
}

pub(crate) struct CachedItem {
    name: String,
    pub(crate) kind: CacheKind,
    pub(crate) bytes: u64,
}

impl CacheKind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Opening => "opening",
            Self::Endgame => "endgame",
            Self::Goal => "goal",
            Self::Distribution => "distribution",
            Self::Book => "book",
            Self::Comparison => "comparison",
            Self::Tips => "tips",
            Self::Guide => "guide",
            Self::Unfinished => "unfinished",
        }
    }

    /// Only items with the cache's own names are ever listed or removed, since the storage may be shared.
    fn of(name: &str) -> Option<Self> {
        if name.starts_with(UNFINISHED) {
            return Some(Self::Unfinished);
        }
        let (hash, extension) = name.split_once('.')?;
        let is_hash = hash.len() == 32 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
        [
            Self::Table,
            Self::Opening,
            Self::Endgame,
            Self::Goal,
            Self::Distribution,
            Self::Book,
            Self::Comparison,
            Self::Tips,
            Self::Guide,
        ]
        .into_iter()
        .find(|kind| is_hash && kind.word() == extension)
    }
}

impl CacheKey {
    /// The key of something that depends on the solver, the rules and `inputs` alone.
    pub(crate) fn new(kind: CacheKind, rules: &Rules, inputs: &impl Serialize) -> Self {
        Self::for_revision(REVISION, kind, rules, inputs)
    }

    /// The key of the table that is solved from a state.
    pub(crate) fn table(rules: &Rules, root: State) -> Self {
        if root == rules.start_state() {
            return Self::new(if rules.is_large() { CacheKind::Opening } else { CacheKind::Table }, rules, &());
        }
        let Self { kind, hash } = Self::new(CacheKind::Endgame, rules, &());
        let [a, b, c, d] = root.row.filled.0.to_le_bytes();
        let bits = u64::from_le_bytes([a, b, c, d, root.row.yahtzee.into(), root.row.spare_rolls, root.upper, 0]);
        Self { kind, hash: hash << ROOT_BITS | u128::from(bits) }
    }

    /// The root of the endgame of these rules that has this name, if it is one.
    fn root_of(name: &str, rules: &Rules) -> Option<State> {
        let hash = u128::from_str_radix(name.split_once('.')?.0, 16).ok()?;
        let [a, b, c, d, yahtzee, spare_rolls, upper, ..] = hash.to_le_bytes();
        let filled = Boxes(u32::from_le_bytes([a, b, c, d]));
        let root = State { row: Row { filled, yahtzee: yahtzee == 1, spare_rolls }, upper };
        (Self::table(rules, root).name() == name).then_some(root)
    }

    fn for_revision(revision: u32, kind: CacheKind, rules: &Rules, inputs: &impl Serialize) -> Self {
        Self { kind, hash: xxhash_rust::xxh3::xxh3_128(&envelope::to_bytes(&(revision, rules.key(), inputs))) }
    }

    pub(crate) fn name(self) -> String {
        format!("{:032x}.{}", self.hash, self.kind.word())
    }

    /// How the text of an item begins. It lets a read reject an item that was copied to another name.
    fn heading(self) -> String {
        format!("{:x}\n", self.hash)
    }
}

impl Cache {
    pub(crate) fn on(storage: impl Storage + 'static) -> Self {
        Self { storage: Some(Arc::new(storage)) }
    }

    /// Tests whether an item can be stored, before it is computed. This removes any item under that key.
    pub(crate) fn accepts(&self, key: CacheKey, work: &Work) -> bool {
        self.store(key, work, &|_| Ok(())) && self.storage.iter().all(|storage| storage.remove(&key.name()).is_ok())
    }

    /// Whether an item is there, even a damaged one.
    pub(crate) fn has(&self, key: CacheKey) -> bool {
        self.open(&key.name()).is_some()
    }

    fn open(&self, name: &str) -> Option<Box<dyn Read + '_>> {
        self.storage.as_ref()?.open(name).ok()
    }

    fn open_to_use(&self, key: CacheKey) -> Option<Box<dyn Read + '_>> {
        let name = key.name();
        let item = self.open(&name)?;
        self.storage.as_ref()?.mark_used(&name);
        Some(item)
    }

    /// Tries `read` on each table that may have the values from a state, the smallest first.
    fn find_table<T>(
        &self,
        rules: &Rules,
        state: State,
        extent: Extent,
        read: impl Fn(&mut dyn Read, &str, Wanted) -> Option<T>,
    ) -> Option<T> {
        let mut roots = vec![rules.start_state()];
        if rules.is_large() {
            let endgames = self.items().into_iter().filter(|item| item.kind == CacheKind::Endgame);
            roots.extend(endgames.filter_map(|item| CacheKey::root_of(&item.name, rules)));
            let last_turn = if extent == Extent::Turn { state.row.filled.len() + 1 } else { usize::MAX };
            let reaches = |root: State| {
                let last_stored = root.row.filled.len() + layers_to_store(rules, root) - 1;
                last_stored >= last_turn.min(rules.boxes().len())
            };
            roots.retain(|&root| root.row.filled.without(state.row.filled).is_empty() && reaches(root));
            roots.sort_by_key(|root| Reverse(root.row.filled.len()));
        }
        roots.into_iter().find_map(|root| {
            let name = CacheKey::table(rules, root).name();
            let found = read(&mut self.open(&name)?, &name, Wanted { rules, root, state, extent })?;
            self.storage.as_ref()?.mark_used(&name);
            Some(found)
        })
    }

    /// A table that has the values from a state.
    pub(crate) fn values(&self, scoring: &Arc<Scoring>, state: State, extent: Extent) -> Option<Values> {
        self.find_table(&scoring.rules, state, extent, |item, _, wanted| table_file::read_for(item, scoring, wanted))
    }

    pub(crate) fn turn_values(&self, rules: &Rules, state: State) -> Option<TurnValues> {
        let storage = self.storage.as_ref()?;
        self.find_table(rules, state, Extent::Turn, |item, name, wanted| {
            table_file::read_turn(item, |offset| storage.open_at(name, offset), wanted)
        })
    }

    pub(crate) fn put_values(&self, values: &Values, work: &Work) {
        if size_of_val(values.stored()) as u64 >= MOST_BYTES {
            let note = message!("this table is too large for the cache; keep it in a file, and give ", Key("table"));
            return work.note(note);
        }
        self.store(CacheKey::table(values.rules(), values.space.root()), work, &|out| table_file::write(values, out));
    }

    /// The value that [`Self::put`] stored under a key.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: CacheKey) -> Option<T> {
        let (text, value) = envelope::read_value(&mut self.open_to_use(key)?, MAGIC).ok()?;
        text.starts_with(&key.heading()).then_some(value)
    }

    /// Stores a value. `label` describes it in the list of the cache.
    pub(crate) fn put(&self, key: CacheKey, label: &str, value: &impl Serialize, work: &Work) {
        self.store(key, work, &|out| envelope::write_value(out, MAGIC, &(key.heading() + label), value));
    }

    /// Some of the rows that [`Self::put_rows`] stored. Those that are not wanted come back empty.
    pub(crate) fn get_rows(&self, key: CacheKey, rows: &[StoredRow]) -> Option<Vec<Vec<f64>>> {
        let (text, rows) = envelope::read_rows(self.open_to_use(key)?, MAGIC, rows).ok()?;
        text.starts_with(&key.heading()).then_some(rows)
    }

    /// Stores rows of a book. A layer has up to 100 MB of them, so they are streamed and can be read in part.
    pub(crate) fn put_rows(&self, key: CacheKey, label: &str, rows: &[&[f64]], work: &Work) {
        self.store(key, work, &|out| envelope::write(out, MAGIC, &(key.heading() + label), rows));
    }

    /// Returns whether it is stored.
    fn store(&self, key: CacheKey, work: &Work, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> bool {
        let Some(storage) = &self.storage else { return false };
        let stored = storage.store(&key.name(), write);
        match &stored {
            Ok(()) => self.trim(MOST_BYTES, BYTES_FOR_OPENINGS),
            Err(cause) => work.note(escape_controls(&format!("not cached, so it will be worked out again: {cause}"))),
        }
        stored.is_ok()
    }

    /// The most recently used first.
    pub(crate) fn items(&self) -> Vec<CachedItem> {
        let listed = self.storage.iter().flat_map(|storage| storage.list());
        listed.filter_map(|(name, bytes)| Some(CachedItem { kind: CacheKind::of(&name)?, name, bytes })).collect()
    }

    /// The description of an item, for the list of the cache.
    pub(crate) fn label(&self, item: &CachedItem) -> Option<String> {
        match item.kind {
            CacheKind::Unfinished => None,
            CacheKind::Table | CacheKind::Opening | CacheKind::Endgame => {
                table_file::read_name(&mut self.open(&item.name)?)
            }
            _ => Some(escape_controls(envelope::read_text(&mut self.open(&item.name)?, MAGIC).ok()?.lines().nth(1)?)),
        }
    }

    /// The items, with those to keep longest first. The openings that fit in `opening_bytes` come before the rest.
    fn items_by_worth(&self, opening_bytes: u64) -> Vec<CachedItem> {
        let mut items = self.items();
        let mut openings: Vec<usize> =
            (0..items.len()).filter(|&index| items[index].kind == CacheKind::Opening).collect();
        // An opening of twice the size took longer to solve. One that has just been stored comes first.
        openings.sort_by_key(|&index| (index > 0, Reverse(items[index].bytes.checked_ilog2())));
        let mut bytes = 0;
        openings.retain(|&index| {
            bytes += items[index].bytes;
            bytes <= opening_bytes
        });
        let names: Vec<String> = openings.into_iter().map(|index| items[index].name.clone()).collect();
        items.sort_by_key(|item| !names.contains(&item.name));
        items
    }

    fn trim(&self, most_bytes: u64, opening_bytes: u64) {
        let mut kept = 0;
        for item in self.items_by_worth(opening_bytes) {
            // A file system spends a block on the smallest file.
            kept += item.bytes.max(64 << 10);
            // An unfinished item may be another run's write.
            if kept > most_bytes && item.kind != CacheKind::Unfinished {
                // What cannot be removed only leaves the cache larger.
                self.remove(&item).ok();
            }
        }
    }

    pub(crate) fn remove(&self, item: &CachedItem) -> Result<()> {
        let removed = self.storage.iter().try_for_each(|storage| storage.remove(&item.name));
        removed.map_err(|cause| {
            Error::new(ErrorKind::Write, format!("cannot remove '{}' from the cache: {cause}", item.name))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::MemoryStorage;

    fn key(number: u8) -> CacheKey {
        CacheKey { kind: CacheKind::Goal, hash: number.into() }
    }

    #[test]
    fn the_longest_unused_item_goes_first_and_those_of_others_stay() {
        let (storage, cache) = MemoryStorage::cache();
        storage.store("notes.goal", &|out| out.write_all(b"mine")).unwrap();
        (0..3).for_each(|number| cache.put(key(number), "label", &vec![0.5; 10_000], &Work::default()));
        assert!(cache.get::<Vec<f64>>(key(0)).is_some());
        cache.trim(200_000, 0);
        assert_eq!([0, 1, 2].map(|number| cache.get::<Vec<f64>>(key(number)).is_some()), [true, false, true]);
        assert_eq!((cache.items().len(), storage.list().len()), (2, 3));
    }

    #[test]
    fn a_costly_opening_outlasts_cheaper_items_that_were_used_later() {
        let (storage, cache) = MemoryStorage::cache();
        let put = |kind, hash, kib: usize| {
            let name = CacheKey { kind, hash }.name();
            storage.store(&name, &|out| out.write_all(&vec![0; kib << 10])).unwrap();
            cache.trim(1000 << 10, 750 << 10);
            assert!(cache.items().iter().map(|item| item.bytes).sum::<u64>() <= 1000 << 10);
            assert!(cache.has(CacheKey { kind, hash }));
        };
        put(CacheKind::Opening, 0, 300);
        for hash in 1..20 {
            put(if hash % 2 == 0 { CacheKind::Opening } else { CacheKind::Endgame }, hash, 100);
        }
        assert!(cache.has(CacheKey { kind: CacheKind::Opening, hash: 0 }));
        // Others that cost as much do take its place.
        (20..24).for_each(|hash| put(CacheKind::Opening, hash, 300));
        assert!(!cache.has(CacheKey { kind: CacheKind::Opening, hash: 0 }));
    }

    #[test]
    fn an_item_under_another_key_is_not_taken() {
        let (storage, cache) = MemoryStorage::cache();
        cache.put(key(1), "label", &vec![0.5], &Work::default());
        storage.store(&key(2).name(), &|out| io::copy(&mut storage.open(&key(1).name())?, out).map(drop)).unwrap();
        assert_eq!((cache.get::<Vec<f64>>(key(1)), cache.get::<Vec<f64>>(key(2))), (Some(vec![0.5]), None));
    }

    #[test]
    fn what_an_earlier_revision_stored_is_not_read() {
        let rules = "plain,card=[chance]".parse().unwrap();
        let work = Work::default();
        let values = Values::solve(&rules, &work).unwrap();
        for revision in [REVISION - 1, REVISION] {
            let cache = MemoryStorage::cache().1;
            let key = |kind| CacheKey::for_revision(revision, kind, &rules, &());
            cache.store(key(CacheKind::Table), &work, &|out| table_file::write(&values, out));
            cache.put(key(CacheKind::Goal), "label", &vec![0.5], &work);
            let goal = cache.get::<Vec<f64>>(CacheKey::new(CacheKind::Goal, &rules, &()));
            assert_eq!(
                [cache.values(&values.scoring, rules.start_state(), Extent::Game).is_some(), goal.is_some()],
                [revision == REVISION; 2]
            );
        }
    }
}
