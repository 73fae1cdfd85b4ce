//! Progress bars and notes on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustc_hash::FxHashSet;

use super::signals::{self, Busy};
use super::spelling::AsFlags;
use crate::solver::work::{Progress, Watcher};
use crate::text::Message;

/// Work that is over sooner shows no bar.
const NOTICEABLE: Duration = Duration::from_millis(300);

pub(super) struct Terminal {
    is_quiet: bool,
    /// A stream of requests would else repeat a note for each.
    said: Mutex<FxHashSet<String>>,
}

struct Bar {
    bar: ProgressBar,
    /// When the bar is to appear, if it ever is.
    due: Option<Instant>,
    appears: Once,
    _busy: Busy,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, said: Mutex::default() }
    }
}

impl Watcher for Terminal {
    fn begin(&self, task: &str, steps: u64) -> Box<dyn Progress> {
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, about {eta} left") {
            bar.set_style(style);
        }
        bar.set_message(task.chars().take(44).collect::<String>());
        let due = (!self.is_quiet && io::stderr().is_terminal()).then(|| Instant::now() + NOTICEABLE);
        Box::new(Bar { bar, due, appears: Once::new(), _busy: Busy::begin() })
    }

    fn note(&self, note: &Message) {
        let note = note.spelled(&AsFlags);
        if !self.is_quiet && self.said.lock().unwrap_or_else(PoisonError::into_inner).insert(note.clone()) {
            // A note that cannot be shown is no reason to withhold the answer.
            writeln!(io::stderr(), "note: {note}").ok();
        }
    }
}

impl Progress for Bar {
    fn advance(&self, steps: u64) -> bool {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.appears.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(steps);
        signals::exit_status().is_none()
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
