//! Shows progress bars and notes on standard error. [`Terminal`] is the `Watcher` that the program gives the engine.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustc_hash::FxHashSet;

use super::signals::{self, Busy};
use super::spelling::AsFlags;
use crate::solver::work::{Progress, Watcher};
use crate::text::{Key, Message, Spelling, escape_controls};

/// Work that is over sooner shows no bar.
const NOTICEABLE: Duration = Duration::from_millis(300);
/// Work that will take longer says so, if there is a shortcut.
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
    /// The task and the key that would shorten it, unless notes are not wanted.
    shortcut: Option<(String, Key)>,
    offers: Once,
    _busy: Busy,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, said: Mutex::default() }
    }
}

impl Watcher for Terminal {
    fn begin(&self, task: &str, steps: u64, shortcut: Option<Key>) -> Box<dyn Progress> {
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, about {eta} left") {
            bar.set_style(style);
        }
        bar.set_message(task.chars().take(44).collect::<String>());
        let due = (!self.is_quiet && io::stderr().is_terminal()).then(|| Instant::now() + NOTICEABLE);
        let shortcut = shortcut.filter(|_| !self.is_quiet).map(|key| (task.to_owned(), key));
        Box::new(Bar { bar, due, appears: Once::new(), shortcut, offers: Once::new(), _busy: Busy::begin() })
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

impl Bar {
    /// Suggests the shortcut, if the pace so far shows that the task will be long.
    fn offer(&self, task: &str, shortcut: Key) {
        let spent = self.bar.elapsed();
        let steps = self.bar.length().unwrap_or(0);
        let whole = spent.mul_f64(steps as f64 / self.bar.position().max(1) as f64);
        if spent >= NOTICEABLE && whole >= LONG {
            let time = HumanDuration(whole);
            let shortcut = AsFlags.key(shortcut);
            let note = escape_controls(&format!("{task} will take about {time}; {shortcut} answers now"));
            self.offers.call_once(|| self.bar.suspend(|| show_note(&note)));
        }
    }
}

impl Progress for Bar {
    fn advance(&self, steps: u64) -> bool {
        self.bar.inc(steps);
        if let Some((task, shortcut)) = self.shortcut.as_ref().filter(|_| !self.offers.is_completed()) {
            self.offer(task, *shortcut);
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
