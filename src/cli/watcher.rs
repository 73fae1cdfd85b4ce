//! Progress bars and notes on standard error, and stopping on Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::solver::Watcher;

/// Work that is over sooner shows no bar.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// Whether nothing is under way that has to be wound up before the program ends.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

/// While it lives, a first signal asks the work to stop, where it would otherwise end the program at once.
pub(super) struct Busy {
    was_idle: bool,
}

impl Busy {
    pub fn begin() -> Self {
        static HANDLERS: Once = Once::new();
        // A hang-up is left alone, so that `nohup` holds.
        let handle = |signal| {
            flag::register_conditional_shutdown(signal, super::INTERRUPTED.into(), Arc::clone(&IS_IDLE))?;
            flag::register_conditional_shutdown(signal, super::INTERRUPTED.into(), Arc::clone(&IS_INTERRUPTED))?;
            flag::register(signal, Arc::clone(&IS_INTERRUPTED)).map(drop)
        };
        // Without the handlers a signal still ends the program, only less tidily.
        HANDLERS.call_once(|| drop([SIGINT, SIGTERM].into_iter().try_for_each(handle)));
        Self { was_idle: IS_IDLE.swap(false, SeqCst) }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        IS_IDLE.store(self.was_idle, SeqCst);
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
