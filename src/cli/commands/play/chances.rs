//! Works out the chances of winning on background threads, so that they never hold up the prompt.
//!
//! The dialogue calls [`Chances::start`] when standings are due, and waits briefly for the result. A result that comes
//! later is printed above the prompt, unless the game has moved on.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, SendError, sync_channel};
use std::thread::Scope;

use crate::analysis::forecast::standings::{Scoreboard, ShownChances};
use crate::cli::console::BackgroundPrinter;
use crate::engine::Engine;
use crate::solver::work::CancelToken;
use crate::text::Result;
use crate::wording::{self, Document};

pub(super) struct Chances<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    engine: &'env Engine,
    printer: BackgroundPrinter,
    latest_job: CancelOnDrop,
}

#[derive(Default)]
struct CancelOnDrop {
    token: CancelToken,
}

impl<'scope, 'env> Chances<'scope, 'env> {
    pub fn new(scope: &'scope Scope<'scope, 'env>, engine: &'env Engine, printer: BackgroundPrinter) -> Self {
        Self { scope, engine, printer, latest_job: CancelOnDrop::default() }
    }

    /// If the receiver is dropped before the chances come, they are printed above the prompt.
    pub fn start(&mut self, scoreboard: Scoreboard) -> Receiver<Result<Option<ShownChances>>> {
        self.cancel();
        let (sender, receiver) = sync_channel(0);
        let token = self.latest_job.token.clone();
        let engine = self.engine;
        let printer = self.printer.clone();
        self.scope.spawn(move || {
            let result = engine.chances(&scoreboard, Some(Arc::new(token.clone())));
            if let Err(SendError(Ok(Some(chances)))) = sender.send(result)
                && !token.is_cancelled.load(SeqCst)
            {
                printer.show(&Document::of(|doc| wording::standings::chances(doc, &scoreboard, &chances)));
            }
        });
        receiver
    }

    /// Stops the job of the last [`Self::start`], whose result would be out of date.
    pub fn cancel(&mut self) {
        self.latest_job = CancelOnDrop::default();
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.token.is_cancelled.store(true, SeqCst);
    }
}
