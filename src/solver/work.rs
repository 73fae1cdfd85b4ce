//! The limits and the progress of long computations. Each one calls [`Work::begin`] with its peak memory, and is either
//! refused or given a [`Task`], which reports its progress and may cancel it. A front end follows the tasks through a
//! [`Watcher`]. [`Pool`] and [`pieces`] help to share work among threads.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};

use crate::text::{Error, Key, Message, Result, message, refuse, size};

/// A front end's receiver of progress and notes.
pub(crate) trait Watcher: Send + Sync {
    fn begin(&self, task: &str, steps: u64, notice: Notice) -> Box<dyn Progress>;
    /// Something that the user should know, and that stops nothing.
    fn note(&self, note: &Message);
}

/// What to tell the user at the start of a task that turns out to be long.
#[derive(Clone, Copy, Default)]
pub(crate) enum Notice {
    #[default]
    Nothing,
    /// How long it will take.
    Time,
    /// That, and a key that would spare the wait.
    Shortcut(Key),
}

/// Follows one task, which has ended when this is dropped.
pub(crate) trait Progress: Send + Sync {
    /// Returns whether to go on.
    fn advance(&self, steps: u64) -> bool;
}

/// A watcher that shows no progress, and stops its work once it is cancelled.
#[derive(Clone, Default)]
pub(crate) struct CancelToken {
    pub(crate) is_cancelled: Arc<AtomicBool>,
}

impl Watcher for CancelToken {
    fn begin(&self, _: &str, _: u64, _: Notice) -> Box<dyn Progress> {
        Box::new(self.clone())
    }

    fn note(&self, _: &Message) {}
}

impl Progress for CancelToken {
    fn advance(&self, _: u64) -> bool {
        !self.is_cancelled.load(SeqCst)
    }
}

/// The memory limit and the watcher for one question.
#[derive(Clone)]
pub(crate) struct Work {
    pub(crate) max_memory: u64,
    /// Whether it runs in the web app, whose user has no flags and no way to raise the limit.
    pub(crate) is_web_app: bool,
    pub(crate) watcher: Option<Arc<dyn Watcher>>,
    /// The part of the memory that earlier steps of the question still hold.
    pub(crate) held: u64,
    pub(crate) notice: Notice,
    /// Whether a long solve of a large game may be started. If not, it is refused as if it did not fit.
    pub(crate) may_wait: bool,
}

/// A computation that has begun.
pub(crate) struct Task(Option<Box<dyn Progress>>);

/// Sizes of work are `u64`, since a browser's `usize` has 32 bits and would overflow before the guard saw them.
pub(crate) fn bytes_of<T>(count: u64) -> u64 {
    count * size_of::<T>() as u64
}

impl Default for Work {
    fn default() -> Self {
        Self { max_memory: 2 << 30, is_web_app: false, watcher: None, held: 0, notice: Notice::Nothing, may_wait: true }
    }
}

impl Work {
    pub(crate) fn note(&self, note: impl Into<Message>) {
        if let Some(watcher) = &self.watcher {
            watcher.note(&note.into());
        }
    }

    /// The same limits, with a key to suggest that would spare the work.
    pub(crate) fn offering(&self, shortcut: Key) -> Self {
        Self { notice: Notice::Shortcut(shortcut), ..self.clone() }
    }

    /// The same limits, for a task that says how long it will take.
    pub(crate) fn announcing(&self) -> Self {
        Self { notice: Notice::Time, ..self.clone() }
    }

    /// The same, with no more memory than so many bytes.
    pub(crate) fn within(&self, bytes: u64) -> Self {
        Self { max_memory: self.max_memory.min(bytes), ..self.clone() }
    }

    /// The same limits, for the steps after one that keeps so many bytes.
    pub(crate) fn holding(&self, bytes: u64) -> Self {
        Self { held: self.held + bytes, ..self.clone() }
    }

    pub(crate) fn allows(&self, bytes: u64) -> bool {
        self.check("", bytes).is_ok()
    }

    /// Refuses a task that would hold `bytes` at its peak, if they are too many.
    pub(crate) fn check(&self, task: &str, bytes: u64) -> Result<()> {
        self.check_until(task, bytes, || None)
    }

    /// The same, with a refusal that says by which turn the task will fit, if that is known.
    pub(crate) fn check_until(&self, task: &str, bytes: u64, turn: impl FnOnce() -> Option<usize>) -> Result<()> {
        let bytes = bytes + self.held;
        let is_addressable = isize::try_from(bytes).is_ok();
        if is_addressable && bytes <= self.max_memory {
            return Ok(());
        }
        let needed = size(bytes);
        let limit = size(self.max_memory);
        let allow = || message!("allow it with ", Key("max_memory").text(needed.replace(' ', "")));
        let rest = match turn() {
            Some(turn) if self.is_web_app || !is_addressable => {
                message!("and the limit is {limit}; it will fit by turn {turn}")
            }
            Some(turn) => message!("and the limit is {limit}; it will fit by turn {turn}, or ", allow()),
            None if !is_addressable => message!("which is more than this system can address"),
            None if self.is_web_app => {
                message!("and the limit is {limit}; the yahtzee program can do it on a computer")
            }
            None => message!("and the limit is {limit}; ", allow()),
        };
        Err(Error::out_of_memory(bytes, message!("{task} needs {needed} of memory, ", rest)))
    }

    /// Starts a task that will hold `bytes` at its peak, or refuses it. The sizes of one that starts fit a `usize`.
    /// A task that cannot know its peak gives a low estimate, and calls [`Self::check`] as it grows.
    pub(crate) fn begin(&self, task: &str, steps: u64, bytes: u64) -> Result<Task> {
        self.check(task, bytes)?;
        Ok(Task(self.watcher.as_ref().map(|watcher| watcher.begin(task, steps, self.notice))))
    }

    /// Does a job of several phases. If one is refused for its memory, a later one may need more, so the refusal names
    /// the whole `task` and the bytes that are `enough` for every phase.
    pub(crate) fn in_phases<T>(
        &self,
        task: &str,
        enough: impl FnOnce() -> u64,
        job: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let result = job();
        if result.as_ref().is_err_and(|error| error.memory_needed().is_some()) {
            self.check(task, enough())?;
        }
        result
    }
}

/// Turns a refusal for memory into `None`, for a caller that has a cheaper answer to fall back on.
pub(crate) fn if_it_fits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.memory_needed().is_some() => Ok(None),
        other => other.map(Some),
    }
}

impl Task {
    /// Reports progress. It fails if the user has cancelled.
    pub(crate) fn advance(&self, steps: usize) -> Result<()> {
        if self.0.as_ref().is_some_and(|progress| !progress.advance(steps as u64)) {
            refuse!(Cancelled, "stopped");
        }
        Ok(())
    }
}

/// Scratch space that outlives rayon's short jobs, so that it is allocated once for each thread. A thread gets back
/// what it last used, which is still in its core's cache. The alignment keeps the lock off its neighbours' cache lines.
#[repr(align(128))]
pub(crate) struct Pool<'a, T> {
    /// Each with the thread that used it last.
    idle: Mutex<Vec<(ThreadId, T)>>,
    make: Box<dyn Fn() -> T + Send + Sync + 'a>,
}

impl<'a, T> Pool<'a, T> {
    pub(crate) fn new(make: impl Fn() -> T + Send + Sync + 'a) -> Self {
        Self { idle: Mutex::default(), make: Box::new(make) }
    }

    pub(crate) fn with<R>(&self, job: impl FnOnce(&mut T) -> R) -> R {
        let mut scratch = self.take();
        let result = job(&mut scratch);
        self.put(scratch);
        result
    }

    pub(crate) fn take(&self) -> T {
        let own = thread::current().id();
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let index = idle.iter().rposition(|(user, _)| *user == own).or(idle.len().checked_sub(1));
        let found = index.map(|index| idle.swap_remove(index).1);
        drop(idle);
        found.unwrap_or_else(&self.make)
    }

    pub(crate) fn put(&self, scratch: T) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push((thread::current().id(), scratch));
    }
}

/// Cuts a slice into consecutive pieces of the given lengths, for threads to fill.
pub(super) fn pieces<T>(mut whole: &mut [T], lengths: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    let piece = |length| {
        let (piece, rest) = std::mem::take(&mut whole).split_at_mut(length);
        whole = rest;
        piece
    };
    lengths.map(piece).collect()
}
