//! Solves a large game on a background thread, so that keeping score never waits for it.
//!
//! The dialogue calls [`Preparation::update`] at each screen, with the cards that the coach will be asked about. When
//! the user or a bot does wait for a solve, [`Preparation::while_waiting`] shows its progress.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::thread::Scope;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressDrawTarget};

use crate::cli::console::BackgroundPrinter;
use crate::cli::watcher::{NOTICEABLE, hidden_bar, time_if_long};
use crate::engine::Engine;
use crate::game::Card;
use crate::solver::work::{Notice, Progress, Watcher};
use crate::text::Message;
use crate::wording::Document;

/// The solve stops when this is dropped.
pub(super) struct Preparation {
    cards: Sender<Vec<Card>>,
    status: Arc<Status>,
}

/// What the dialogue and the background thread share.
struct Status {
    printer: BackgroundPrinter,
    is_cancelled: AtomicBool,
    /// When the dialogue began to wait, if it is waiting.
    awaited_since: Mutex<Option<Instant>>,
    /// Whether the current solve has been said to be long.
    is_announced: AtomicBool,
}

struct BackgroundWatcher(Arc<Status>);

struct BackgroundBar {
    bar: ProgressBar,
    appears: Once,
    status: Arc<Status>,
}

impl Preparation {
    pub fn start<'scope, 'env>(
        scope: &'scope Scope<'scope, 'env>,
        engine: &'env Engine,
        printer: BackgroundPrinter,
    ) -> Self {
        let (sender, receiver) = channel::<Vec<Card>>();
        let status = Arc::new(Status {
            printer,
            is_cancelled: AtomicBool::new(false),
            awaited_since: Mutex::default(),
            is_announced: AtomicBool::new(false),
        });
        let shared = Arc::clone(&status);
        scope.spawn(move || {
            while let Ok(cards) = receiver.recv() {
                // Only the latest cards still matter.
                for card in receiver.try_iter().last().unwrap_or(cards) {
                    shared.solve(engine, &card);
                }
            }
        });
        Self { cards: sender, status }
    }

    /// Has these cards solved, in this order, after any solve that is under way.
    pub fn update(&self, cards: Vec<Card>) {
        // The thread ends only when `self` does.
        self.cards.send(cards).ok();
    }

    /// Runs a job that may have to wait for the solve.
    pub fn while_waiting<R>(&self, job: impl FnOnce() -> R) -> R {
        self.status.set_awaited(Some(Instant::now()));
        let result = job();
        self.status.set_awaited(None);
        result
    }
}

impl Drop for Preparation {
    fn drop(&mut self) {
        self.status.is_cancelled.store(true, SeqCst);
    }
}

impl Status {
    fn solve(self: &Arc<Self>, engine: &Engine, card: &Card) {
        if self.is_cancelled.load(SeqCst) {
            return;
        }
        // A refusal is shown when the user asks for advice.
        let is_solved = engine.prepare_for(card, Arc::new(BackgroundWatcher(Arc::clone(self)))).is_ok();
        if self.is_announced.swap(false, SeqCst) && is_solved && self.awaited_since().is_none() {
            self.printer.show(&Document::of(|doc| doc.paragraph("The coach is ready.")));
        }
    }

    fn awaited_since(&self) -> Option<Instant> {
        *self.awaited_since.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_awaited(&self, since: Option<Instant>) {
        *self.awaited_since.lock().unwrap_or_else(PoisonError::into_inner) = since;
    }
}

impl Watcher for BackgroundWatcher {
    fn begin(&self, task: &str, steps: u64, _: Notice) -> Box<dyn Progress> {
        Box::new(BackgroundBar { bar: hidden_bar(task, steps), appears: Once::new(), status: Arc::clone(&self.0) })
    }

    fn note(&self, _: &Message) {}
}

impl Progress for BackgroundBar {
    fn advance(&self, steps: u64) -> bool {
        let status = &self.status;
        self.bar.inc(steps);
        if let Some(since) = status.awaited_since() {
            if since.elapsed() >= NOTICEABLE {
                self.appears.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        } else if let Some(time) = time_if_long(&self.bar)
            && !status.is_announced.swap(true, SeqCst)
        {
            let text = format!("The coach needs about {time} to solve this card. Meanwhile, play on.");
            status.printer.show(&Document::of(|doc| doc.paragraph(text)));
        }
        !status.is_cancelled.load(SeqCst)
    }
}

impl Drop for BackgroundBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
