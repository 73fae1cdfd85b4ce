//! Solves a large game on a background thread, so that keeping score never waits for it.
//!
//! The dialogue calls [`Preparation::update`] at each screen, with the cards that the coach will be asked about. When
//! the user or a bot does wait for a solve, [`Preparation::while_waiting`] shows its progress.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread::Scope;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressDrawTarget};

use crate::cli::console::BackgroundPrinter;
use crate::cli::watcher::{NOTICEABLE, hidden_bar, time_if_long};
use crate::engine::Engine;
use crate::game::Card;
use crate::solver::layers_to_store;
use crate::solver::work::{Notice, Progress, Watcher};
use crate::text::Message;
use crate::wording::Document;

/// The solve stops when this is dropped.
pub(super) struct Preparation {
    /// Wakes the background thread.
    updates: Sender<()>,
    status: Arc<Status>,
}

/// What the dialogue and the background thread share.
struct Status {
    printer: BackgroundPrinter,
    /// The cards of the latest screen, which are none once the dialogue has ended.
    wanted: Mutex<Vec<Card>>,
    /// When the dialogue began to wait, if it is waiting.
    awaited_since: Mutex<Option<Instant>>,
    /// Whether the current solve has been said to be long.
    is_announced: AtomicBool,
}

#[derive(Clone)]
struct BackgroundWatcher {
    status: Arc<Status>,
    /// The card that is being solved.
    card: Card,
}

struct BackgroundBar {
    bar: ProgressBar,
    appears: Once,
    watcher: BackgroundWatcher,
}

impl Preparation {
    pub fn start<'scope, 'env>(
        scope: &'scope Scope<'scope, 'env>,
        engine: &'env Engine,
        printer: BackgroundPrinter,
    ) -> Self {
        let (sender, receiver) = channel();
        let status = Arc::new(Status {
            printer,
            wanted: Mutex::default(),
            awaited_since: Mutex::default(),
            is_announced: AtomicBool::new(false),
        });
        let shared = Arc::clone(&status);
        scope.spawn(move || {
            for () in receiver {
                let cards = lock(&shared.wanted).clone();
                cards.into_iter().for_each(|card| shared.solve(engine, card));
            }
        });
        Self { updates: sender, status }
    }

    /// Has these cards solved, in this order. A solve that is under way goes on if it may serve one of them.
    pub fn update(&self, cards: Vec<Card>) {
        *lock(&self.status.wanted) = cards;
        // The thread ends only when `self` does.
        self.updates.send(()).ok();
    }

    /// Runs a job that may have to wait for the solve.
    pub fn while_waiting<R>(&self, job: impl FnOnce() -> R) -> R {
        *lock(&self.status.awaited_since) = Some(Instant::now());
        let result = job();
        *lock(&self.status.awaited_since) = None;
        result
    }
}

impl Drop for Preparation {
    fn drop(&mut self) {
        lock(&self.status.wanted).clear();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Status {
    fn solve(self: &Arc<Self>, engine: &Engine, card: Card) {
        if !self.is_wanted(&card) {
            return;
        }
        let watcher = BackgroundWatcher { status: Arc::clone(self), card: card.clone() };
        // The coach reports a refusal when its advice is due.
        let is_solved = engine.prepare_for(&card, Arc::new(watcher)).is_ok();
        if self.is_announced.swap(false, SeqCst) && is_solved && lock(&self.awaited_since).is_none() {
            self.printer.show(&Document::of(|doc| doc.paragraph("The coach is ready.")));
        }
    }

    /// Whether the solve of a card may serve a current one. It does not once they are all past the turns that it keeps.
    fn is_wanted(&self, solved: &Card) -> bool {
        let turns = layers_to_store(solved.rules(), solved.state()) - 1;
        lock(&self.wanted).iter().any(|card| card.open().len() + turns > solved.open().len())
    }
}

impl Watcher for BackgroundWatcher {
    fn begin(&self, task: &str, steps: u64, _: Notice) -> Box<dyn Progress> {
        Box::new(BackgroundBar { bar: hidden_bar(task, steps), appears: Once::new(), watcher: self.clone() })
    }

    fn note(&self, _: &Message) {}
}

impl Progress for BackgroundBar {
    fn advance(&self, steps: u64) -> bool {
        let BackgroundWatcher { status, card } = &self.watcher;
        let awaited_since = *lock(&status.awaited_since);
        self.bar.inc(steps);
        if let Some(since) = awaited_since {
            if since.elapsed() >= NOTICEABLE {
                self.appears.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        } else if let Some(time) = time_if_long(&self.bar)
            && !status.is_announced.swap(true, SeqCst)
        {
            let text = format!("The coach needs about {time} to solve this card. Meanwhile, play on.");
            status.printer.show(&Document::of(|doc| doc.paragraph(text)));
        }
        status.is_wanted(card)
    }
}

impl Drop for BackgroundBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
