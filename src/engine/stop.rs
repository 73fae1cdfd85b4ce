//! Lets a caller stop an engine's long work from another thread, as the Python package does on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Engine;
use crate::solver::Work;
use crate::solver::work::CancelToken;

impl Engine {
    /// An engine that shares all that this one has solved, and will solve. Once `stop` is set, its long work fails
    /// with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled). This engine is not affected.
    ///
    /// ```
    /// use std::sync::{Arc, atomic::AtomicBool};
    /// use yahtzee_solver::{Card, Engine, ErrorKind};
    ///
    /// let engine = Engine::new();
    /// let card = Card::new(&"yacht".parse()?);
    /// let stopped = engine.stopping_on(Arc::new(AtomicBool::new(true)));
    /// assert_eq!(stopped.distribution(&card).err().map(|error| error.kind()), Some(ErrorKind::Cancelled));
    /// assert!(engine.distribution(&card).is_ok());
    /// # Ok::<(), yahtzee_solver::Error>(())
    /// ```
    #[must_use]
    pub fn stopping_on(&self, stop: Arc<AtomicBool>) -> Self {
        Self {
            default_rules: self.default_rules.clone(),
            given_table: self.given_table.clone(),
            open_rule_file: Arc::clone(&self.open_rule_file),
            cache: self.cache.clone(),
            work: Work { watcher: Some(Arc::new(CancelToken { is_cancelled: stop })), ..self.work.clone() },
            is_one_shot: self.is_one_shot,
            rule_sets: Arc::clone(&self.rule_sets),
            tables: Arc::clone(&self.tables),
            goals: Arc::clone(&self.goals),
            guides: Arc::clone(&self.guides),
            recent: Arc::clone(&self.recent),
            long_work: Arc::clone(&self.long_work),
            solving: Arc::clone(&self.solving),
        }
    }
}
