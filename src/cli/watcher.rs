//! Progress bars and notes on standard error, and stopping on Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::solver::Watcher;

/// Work that is over sooner shows no bar.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// Whether something is under way that has to be wound up before the program ends.
static IS_BUSY: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}

/// While it lives, a signal asks the work to stop, where it would otherwise end the program at once.
pub(super) struct Busy(bool);

impl Busy {
    pub fn begin() -> Self {
        static HANDLER: Once = Once::new();
        let stop = || {
            if IS_INTERRUPTED.swap(true, Relaxed) || !IS_BUSY.load(Relaxed) {
                std::process::exit(super::INTERRUPTED.into());
            }
        };
        // Without the handler a signal still ends the program, only less tidily.
        HANDLER.call_once(|| drop(ctrlc::set_handler(stop)));
        Self(IS_BUSY.swap(true, Relaxed))
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        IS_BUSY.store(self.0, Relaxed);
    }
}

pub(super) struct Terminal {
    is_quiet: bool,
    task: Mutex<Option<Task>>,
}

struct Task {
    bar: ProgressBar,
    /// When the bar is to appear, if it still is.
    due: Option<Instant>,
    _busy: Busy,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, task: Mutex::default() }
    }

    fn task(&self) -> MutexGuard<'_, Option<Task>> {
        self.task.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher for Terminal {
    fn begin(&self, task: &str, steps: u64) {
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, about {eta} left") {
            bar.set_style(style);
        }
        bar.set_message(task.chars().take(44).collect::<String>());
        let due = (!self.is_quiet && io::stderr().is_terminal()).then(|| Instant::now() + NOTICEABLE);
        *self.task() = Some(Task { bar, due, _busy: Busy::begin() });
    }

    fn advance(&self, steps: u64) -> bool {
        if let Some(task) = &mut *self.task() {
            if task.due.take_if(|due| *due <= Instant::now()).is_some() {
                task.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            task.bar.inc(steps);
        }
        !is_interrupted()
    }

    fn end(&self) {
        self.task().take().inspect(|task| task.bar.finish_and_clear());
    }

    fn note(&self, text: &str) {
        if !self.is_quiet {
            // A note that cannot be shown is no reason to withhold the answer.
            writeln!(io::stderr(), "note: {text}").ok();
        }
    }
}
