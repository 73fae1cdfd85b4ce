//! Shows progress bars and notes on standard error. [`Terminal`] is the `Watcher` that the program gives the engine.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustc_hash::FxHashSet;

use super::signals::{self, Busy};
use super::spelling::AsFlags;
use crate::solver::work::{Notice, Progress, Watcher};
use crate::text::{Message, Spelling, escape_controls};

/// Work that is over sooner shows no bar.
pub(super) const NOTICEABLE: Duration = Duration::from_millis(300);
/// Work that will take longer says so, if it has a notice.
const LONG: Duration = Duration::from_secs(3);

pub(super) struct Terminal {
    is_quiet: bool,
    /// The notes that have been shown. A stream of requests would otherwise repeat a note for each.
    said: Mutex<FxHashSet<String>>,
}

struct Bar {
    bar: ProgressBar,
    /// When the bar is to appear, if it ever is.
    due: Option<Instant>,
    appears: Once,
    task: String,
    notice: Notice,
    announces: Once,
    _busy: Busy,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, said: Mutex::default() }
    }
}

impl Watcher for Terminal {
    fn begin(&self, task: &str, steps: u64, notice: Notice) -> Box<dyn Progress> {
        Box::new(Bar {
            bar: hidden_bar(task, steps),
            due: (!self.is_quiet && io::stderr().is_terminal()).then(|| Instant::now() + NOTICEABLE),
            appears: Once::new(),
            task: escape_controls(task),
            notice: if self.is_quiet { Notice::Nothing } else { notice },
            announces: Once::new(),
            _busy: Busy::begin(),
        })
    }

    fn note(&self, note: &Message) {
        let note = note.spelled(&AsFlags);
        if !self.is_quiet && self.said.lock().unwrap_or_else(PoisonError::into_inner).insert(note.clone()) {
            show_note(&note);
        }
    }
}

/// A note that cannot be shown is no reason to withhold the answer.
fn show_note(note: &str) {
    writeln!(io::stderr(), "note: {note}").ok();
}

/// A bar that is not drawn until it is given a target.
pub(super) fn hidden_bar(task: &str, steps: u64) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
    if let Ok(style) = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, about {eta} left") {
        bar.set_style(style);
    }
    bar.set_message(task.chars().take(44).collect::<String>());
    bar
}

/// The time of a whole task, once its pace shows that it will be long.
pub(super) fn time_if_long(bar: &ProgressBar) -> Option<HumanDuration> {
    let spent = bar.elapsed();
    let whole = spent.mul_f64(bar.length().unwrap_or(0) as f64 / bar.position().max(1) as f64);
    // The first steps are slower than the rest, so a longer task is watched for longer.
    let is_known = spent >= NOTICEABLE.max(whole / 100).min(LONG);
    (is_known && whole >= LONG).then_some(HumanDuration(whole))
}

impl Bar {
    fn announce(&self) {
        let remedy = match self.notice {
            Notice::Nothing => return,
            Notice::Time => None,
            Notice::Shortcut(key) => Some(key),
        };
        if let Some(time) = time_if_long(&self.bar) {
            let remedy = remedy.map_or("Ctrl-C stops it".to_owned(), |key| format!("{} answers now", AsFlags.key(key)));
            let note = format!("{} will take about {time}; {remedy}", self.task);
            self.announces.call_once(|| self.bar.suspend(|| show_note(&note)));
        }
    }
}

impl Progress for Bar {
    fn advance(&self, steps: u64) -> bool {
        self.bar.inc(steps);
        if !self.announces.is_completed() {
            self.announce();
        }
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.appears.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        !signals::is_interrupted()
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
