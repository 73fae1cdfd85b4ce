//! The chances of the standings, worked out beside the game, so that they never hold up the prompt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, SendError, sync_channel};
use std::thread::Scope;

use crate::analysis::forecast::standings::Lineup;
use crate::cli::console::Interjector;
use crate::engine::Engine;
use crate::solver::work::{Progress, Watcher};
use crate::text::{Key, Message, Result};
use crate::wording::{self, Document};

pub(super) struct Chances<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    engine: &'env Engine,
    late: Interjector,
    /// That of the first work, which builds the opening book and so is worth finishing whatever happens at the table.
    first: Wanted,
    latest: Wanted,
}

/// Work that shows no bar, and stops once it is not wanted.
#[derive(Clone, Default)]
struct Unwanted(Arc<AtomicBool>);

/// The work is wanted until this is dropped.
#[derive(Default)]
struct Wanted(Unwanted);

impl<'scope, 'env> Chances<'scope, 'env> {
    pub fn new(scope: &'scope Scope<'scope, 'env>, engine: &'env Engine, late: Interjector) -> Self {
        Self { scope, engine, late, first: Wanted::default(), latest: Wanted::default() }
    }

    /// Begins on what the first standings will need, while the first dice are rolled.
    pub fn prepare(&self, lineup: Lineup) {
        let engine = self.engine;
        let watcher = Arc::new(self.first.0.clone());
        self.scope.spawn(move || engine.chances(&lineup, Some(watcher)).ok());
    }

    /// If the receiver is dropped before they come, they are told above the prompt.
    pub fn work_out(&mut self, lineup: Lineup) -> Receiver<Result<Option<Vec<f64>>>> {
        self.forget();
        let (sender, receiver) = sync_channel(0);
        let unwanted = self.latest.0.clone();
        let engine = self.engine;
        let late = self.late.clone();
        self.scope.spawn(move || {
            let Err(SendError(outcome)) = sender.send(engine.chances(&lineup, Some(Arc::new(unwanted.clone())))) else {
                return;
            };
            if let Some(chances) = outcome.ok().flatten().filter(|_| !unwanted.0.load(SeqCst)) {
                late.show(&Document::of(|doc| wording::standings::chances(doc, &lineup, &chances)));
            }
        });
        receiver
    }

    /// Those that have not come yet are out of date.
    pub fn forget(&mut self) {
        self.latest = Wanted::default();
    }
}

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.0.store(true, SeqCst);
    }
}

impl Watcher for Unwanted {
    fn begin(&self, _: &str, _: u64, _: Option<Key>) -> Box<dyn Progress> {
        Box::new(self.clone())
    }

    fn note(&self, _: &Message) {}
}

impl Progress for Unwanted {
    fn advance(&self, _: u64) -> bool {
        !self.0.load(SeqCst)
    }
}
