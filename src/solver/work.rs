//! What long work may take, and how it reports: a memory limit, and progress that can cancel.

use std::sync::{Arc, Mutex, PoisonError};

use crate::text::{Result, refuse, size};

/// Hears of one task at a time.
pub(crate) trait Watcher: Send + Sync {
    fn begin(&self, task: &str, steps: u64);
    /// Returns whether to go on.
    fn advance(&self, steps: u64) -> bool;
    fn end(&self);
    /// Something that the user should know, and that stops nothing.
    fn note(&self, text: &str);
}

#[derive(Clone)]
pub(crate) struct Work {
    pub(crate) max_memory: u64,
    pub(crate) watcher: Option<Arc<dyn Watcher>>,
}

pub(crate) struct Task<'a>(Option<&'a dyn Watcher>);

impl Default for Work {
    fn default() -> Self {
        Self { max_memory: 2 << 30, watcher: None }
    }
}

impl Work {
    pub(crate) fn note(&self, text: &str) {
        self.watcher.as_ref().inspect(|watcher| watcher.note(text));
    }

    /// Refuses a task that needs more than the limit.
    pub(crate) fn reserve(&self, task: &str, bytes: usize) -> Result<()> {
        if bytes as u64 > self.max_memory {
            let (needed, limit) = (size(bytes as u64), size(self.max_memory));
            let flag = needed.replace(' ', "");
            refuse!(
                Limit,
                "{task} needs {needed} of memory, and the limit is {limit}; allow it with --max-memory {flag}"
            );
        }
        Ok(())
    }

    /// Starts a task that will hold `bytes` at its peak.
    pub(crate) fn begin(&self, task: &str, steps: usize, bytes: usize) -> Result<Task<'_>> {
        self.reserve(task, bytes)?;
        let watcher = self.watcher.as_deref();
        watcher.inspect(|watcher| watcher.begin(task, steps as u64));
        Ok(Task(watcher))
    }
}

impl Task<'_> {
    pub(crate) fn advance(&self, steps: usize) -> Result<()> {
        if self.0.is_some_and(|watcher| !watcher.advance(steps as u64)) {
            refuse!(Cancelled, "stopped");
        }
        Ok(())
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.0.inspect(|watcher| watcher.end());
    }
}

/// Scratch space that outlives rayon's short jobs, so that it is allocated once for each thread.
pub(crate) struct Pool<'a, T>(Mutex<Vec<T>>, Box<dyn Fn() -> T + Send + Sync + 'a>);

impl<'a, T> Pool<'a, T> {
    pub(crate) fn new(make: impl Fn() -> T + Send + Sync + 'a) -> Self {
        Self(Mutex::default(), Box::new(make))
    }

    pub(crate) fn with<R>(&self, job: impl FnOnce(&mut T) -> R) -> R {
        let mut scratch = self.take();
        let result = job(&mut scratch);
        self.put(scratch);
        result
    }

    pub(crate) fn take(&self) -> T {
        let idle = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        idle.unwrap_or_else(&self.1)
    }

    pub(crate) fn put(&self, scratch: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(scratch);
    }
}

/// Cuts a slice into consecutive pieces of the given lengths, for threads to fill.
pub(super) fn pieces<T>(mut whole: &mut [T], lengths: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    lengths.map(|length| whole.split_off_mut(..length).unwrap_or_default()).collect()
}
