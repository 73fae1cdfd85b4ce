//! The last few things that were made, each made once however many threads ask for it at one time.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::text::Result;

pub(super) struct Memo<K, V> {
    most: usize,
    /// The one used last comes last.
    slots: Mutex<Vec<(K, Arc<Slot<V>>)>>,
}

struct Slot<V> {
    value: OnceLock<V>,
    making: Mutex<()>,
}

/// Takes a lock that is held across parallel work. A thread of rayon's goes without: while it waits for its own work
/// it takes up other jobs, one of which might want the lock that it holds.
pub(super) fn wait_for(lock: &Mutex<()>) -> Option<MutexGuard<'_, ()>> {
    rayon::current_thread_index().is_none().then(|| lock.lock().unwrap_or_else(PoisonError::into_inner))
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub fn new(most: usize) -> Self {
        Self { most, slots: Mutex::default() }
    }

    fn slots(&self) -> MutexGuard<'_, Vec<(K, Arc<Slot<V>>)>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let slot = {
            let mut slots = self.slots();
            match slots.iter().rposition(|(known, _)| *known == key) {
                Some(place) => slots[place..].rotate_left(1),
                None => slots.push((key, Arc::new(Slot { value: OnceLock::new(), making: Mutex::default() }))),
            }
            let (_, slot) = &slots[slots.len() - 1];
            if let Some(value) = slot.value.get() {
                return Ok(value.clone());
            }
            Arc::clone(slot)
        };
        let _making = wait_for(&slot.making);
        let made =
            slot.value.get().cloned().map_or_else(make, Ok).map(|value| slot.value.get_or_init(|| value).clone());
        // A failure takes no room from what was made.
        let mut slots = self.slots();
        slots.retain(|(_, other)| made.is_ok() || !Arc::ptr_eq(other, &slot));
        let surplus = slots.len().saturating_sub(self.most);
        slots.drain(..surplus);
        made
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::text::{Error, ErrorKind};

    #[test]
    fn the_longest_unused_makes_room_and_a_failure_takes_none() {
        let memo = Memo::new(2);
        let mut made = Vec::new();
        for key in "abaxcab".chars() {
            let value = memo.get_or_make(key, || {
                made.push(key);
                if key == 'x' { Err(Error::new(ErrorKind::Usage, "no")) } else { Ok(key) }
            });
            assert_eq!(value.ok(), Some(key).filter(|&key| key != 'x'));
        }
        assert_eq!(String::from_iter(made), "abxcb");
    }

    #[test]
    fn threads_that_ask_at_once_make_it_once() {
        let memo = Memo::new(1);
        let made = AtomicUsize::new(0);
        let start = std::sync::Barrier::new(4);
        let make = || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            Ok(made.fetch_add(1, SeqCst))
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (start.wait(), memo.get_or_make((), make)));
            }
        });
        assert_eq!(made.into_inner(), 1);
    }
}
