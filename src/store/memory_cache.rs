//! A bounded cache in memory, which drops the least recently used values first.
//!
//! An engine has one for each kind of thing that it reuses: rule sets, tables, solved goals, guides, books and
//! distributions. If several threads ask for one key at once, one makes the value and the others wait for it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::text::Result;

pub(crate) struct MemoryCache<K, V> {
    /// The most that the weights of the values may add up to.
    capacity: u64,
    weight: fn(&V) -> u64,
    /// The most recently used is last.
    slots: Mutex<Vec<(K, Arc<Slot<V>>)>>,
}

struct Slot<V> {
    value: OnceLock<V>,
    /// Held while the value is made.
    making: Mutex<()>,
}

/// Takes a lock that is held across parallel work, unless this is one of rayon's threads. Such a thread runs other
/// jobs while it waits for its own, and one of those might want the lock that it holds.
pub(crate) fn lock_outside_pool(lock: &Mutex<()>) -> Option<MutexGuard<'_, ()>> {
    rayon::current_thread_index().is_none().then(|| lock.lock().unwrap_or_else(PoisonError::into_inner))
}

impl<K: PartialEq, V: Clone> MemoryCache<K, V> {
    /// A cache of at most so many values.
    pub(crate) fn new(capacity: u64) -> Self {
        Self::weighted(capacity, |_| 1)
    }

    pub(crate) fn weighted(capacity: u64, weight: fn(&V) -> u64) -> Self {
        Self { capacity, weight, slots: Mutex::default() }
    }

    fn slots(&self) -> MutexGuard<'_, Vec<(K, Arc<Slot<V>>)>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value of a key. If `make` fails, nothing is stored and nothing is dropped.
    pub(crate) fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let slot = self.slot(key);
        if let Some(value) = slot.value.get() {
            return Ok(value.clone());
        }
        let _making = lock_outside_pool(&slot.making);
        // Another thread may have made it meanwhile.
        match slot.value.get().cloned().map_or_else(make, Ok) {
            Ok(value) => {
                let value = slot.value.get_or_init(|| value).clone();
                self.trim(self.capacity);
                Ok(value)
            }
            Err(error) => {
                self.slots().retain(|(_, other)| !Arc::ptr_eq(other, &slot));
                Err(error)
            }
        }
    }

    /// Stores a value, unless its key has one.
    pub(crate) fn insert(&self, key: K, value: V) {
        self.slot(key).value.get_or_init(|| value);
        self.trim(self.capacity);
    }

    /// The slot of a key, which is added if there is none. It becomes the most recently used.
    fn slot(&self, key: K) -> Arc<Slot<V>> {
        let mut slots = self.slots();
        match slots.iter().rposition(|(known, _)| *known == key) {
            Some(index) => slots[index..].rotate_left(1),
            None => slots.push((key, Arc::new(Slot { value: OnceLock::new(), making: Mutex::default() }))),
        }
        Arc::clone(&slots[slots.len() - 1].1)
    }

    /// The most recently used value that passes a test, whatever its key.
    pub(crate) fn find(&self, is_wanted: impl Fn(&V) -> bool) -> Option<V> {
        let mut slots = self.slots();
        let index = slots.iter().rposition(|(_, slot)| slot.value.get().is_some_and(&is_wanted))?;
        let value = slots[index].1.value.get().cloned();
        slots[index..].rotate_left(1);
        value
    }

    /// Drops the least recently used values until the rest weigh `most` or less.
    pub(crate) fn trim(&self, most: u64) {
        let weight = |slot: &Slot<V>| slot.value.get().map_or(0, self.weight);
        let mut slots = self.slots();
        let mut total: u64 = slots.iter().map(|(_, slot)| weight(slot)).sum();
        slots.retain(|(_, slot)| {
            let dropped = if total > most { weight(slot) } else { 0 };
            total = total.saturating_sub(dropped);
            dropped == 0
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::text::{Error, ErrorKind};

    #[test]
    fn the_longest_unused_makes_room_and_a_failure_takes_none() {
        let cache = MemoryCache::new(2);
        let mut made = Vec::new();
        for key in "abaxcab".chars() {
            let value = cache.get_or_make(key, || {
                made.push(key);
                if key == 'x' { Err(Error::new(ErrorKind::Usage, "no")) } else { Ok(key) }
            });
            assert_eq!(value.ok(), Some(key).filter(|&key| key != 'x'));
        }
        assert_eq!(String::from_iter(made), "abxcb");
    }

    #[test]
    fn threads_that_ask_at_once_make_it_once() {
        let cache = MemoryCache::new(1);
        let made = AtomicUsize::new(0);
        let start = std::sync::Barrier::new(4);
        let make = || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            Ok(made.fetch_add(1, SeqCst))
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (start.wait(), cache.get_or_make((), make)));
            }
        });
        assert_eq!(made.into_inner(), 1);
    }
}
