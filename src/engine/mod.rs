//! The engine, through which every front end asks its questions. It takes a typed request and returns a typed reply.
//!
//! [`Engine`] holds the caches and the memory limit, and `solved.rs` finds or solves what a question needs.
//! `questions/` has a module for each question, built from the groups of keys in `request/` and the groups of fields in
//! `reply.rs`. `session/` runs a game in progress. `protocol.rs` serves the questions as JSON, and `embedding.rs`
//! serves the web app with `views/`. `stop.rs` lets a caller stop long work.

pub mod embedding;
mod protocol;
pub(crate) mod questions;
pub(crate) mod reply;
pub(crate) mod request;
pub(crate) mod session;
mod solved;
mod stop;
#[cfg(test)]
mod tests;
mod views;

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use crate::analysis::analyzer::RecentForecasts;
use crate::analysis::goals::SolvedGoal;
use crate::analysis::guide::definition::Guide;
use crate::analysis::{Advice, Distribution, Table};
use crate::game::{Card, CardKey, Goal, GoalKey, Position};
use crate::rules::{Opener, Rules, RulesKey, no_files, read_rule_file};
use crate::solver::Work;
use crate::store::{Cache, MemoryCache, Storage};
use crate::text::{Error, Result};
use crate::wording::Document;
use solved::RulesOrigin;

/// Answers every question, under any rules, and keeps what it has solved. Threads may share one.
///
/// It touches no file unless it is given a [`Storage`] or a way to open rule files. The [`batch`](crate::batch) module
/// gives it more methods, for many positions at once.
///
/// ```
/// use yahtzee_solver::{Card, Engine, Goal, Position, Rules};
///
/// let engine = Engine::new();
/// let reply = engine.ask(r#"{"id": 7, "rules": "yacht", "dice": "11666", "top": 1}"#);
/// assert!(reply.starts_with(r#"{"id":7,"rules":"yacht","total":0,"options":[{"action":"keep 666","#));
///
/// let rules: Rules = "plain,card=[large-straight,chance]".parse()?;
/// let position = Position::new(&Card::new(&rules), "34666".parse()?, 1)?;
/// let advice = engine.advise(&position, Some(&Goal::target(50)?))?;
/// assert_eq!(advice.best().to_string(), "keep 34");
/// assert!(engine.distribution(position.card())?.at_least(50) < 0.5);
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
pub struct Engine {
    default_rules: Option<Rules>,
    /// The one table that it may use, if it was given one.
    given_table: Option<Arc<Table>>,
    open_rule_file: Arc<Opener>,
    cache: Cache,
    pub(crate) work: Work,
    /// Whether it will be asked just one question, so that it should load and keep only what that question needs.
    pub(crate) is_one_shot: bool,
    rule_sets: Arc<MemoryCache<RulesOrigin, Rules>>,
    tables: Arc<MemoryCache<RulesKey, Arc<Table>>>,
    /// Solved goals, kept for the later rolls of their turns.
    goals: Arc<MemoryCache<(CardKey, GoalKey), Arc<SolvedGoal>>>,
    /// Guides by their rules and length, kept for the later moves of a bot.
    guides: Arc<MemoryCache<(RulesKey, usize), Guide>>,
    recent: Arc<RecentForecasts>,
    /// Held during a long job, so that only one runs at a time.
    long_work: Arc<Mutex<()>>,
    /// The same for the solves of its tables, which may happen within such a job.
    solving: Arc<Mutex<()>>,
}

/// The answer to a request. It serialises as the command's JSON, from which any CSV is taken.
pub(crate) trait Reply: Serialize {
    /// Writes the answer as the command prints it by default.
    fn write_text(&self, doc: &mut Document);
}

impl Engine {
    /// An engine whose default rules are `official`, and whose work may take 2 GiB.
    pub fn new() -> Self {
        Self {
            default_rules: None,
            given_table: None,
            open_rule_file: Arc::new(no_files),
            cache: Cache::default(),
            work: Work::default(),
            is_one_shot: false,
            rule_sets: MemoryCache::new(8).into(),
            tables: MemoryCache::new(8).into(),
            goals: MemoryCache::new(2).into(),
            guides: MemoryCache::new(8).into(),
            recent: Arc::default(),
            long_work: Arc::default(),
            solving: Arc::default(),
        }
    }

    /// Takes these rules for a request that names none.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { default_rules: Some(rules), ..self }
    }

    /// Answers from this table and takes its rules as the default. Rules that play otherwise are then refused.
    #[must_use]
    pub fn with_table(self, table: Table) -> Self {
        Self { default_rules: Some(table.rules().clone()), given_table: Some(Arc::new(table)), ..self }
    }

    /// Keeps solved tables, opening books and goals there, up to 512 MiB, and looks there before it solves.
    #[must_use]
    pub fn with_storage(self, storage: impl Storage + 'static) -> Self {
        Self { cache: Cache::on(storage), ..self }
    }

    /// Lets requests and records name rule files, which this opens. For the disk, pass `|path| File::open(path)`.
    #[must_use]
    pub fn with_rule_files<R: Read + 'static>(
        self,
        open: impl Fn(&Path) -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        Self { open_rule_file: Arc::new(move |path| read_rule_file(open(path), path)), ..self }
    }

    /// Refuses work that needs more bytes than this, before it starts.
    #[must_use]
    pub fn with_max_memory(mut self, bytes: u64) -> Self {
        self.work.max_memory = bytes;
        self
    }

    /// Answers one JSON request with one line of JSON, as the `engine` command does. A refusal is a reply too.
    pub fn ask(&self, request: &str) -> String {
        self.reply_to(Ok(request))
    }

    /// Every legal move, best first: for the goal or, without one, for the expected score.
    ///
    /// A goal is solved anew for each turn, and each open box about doubles the time that this takes.
    ///
    /// # Errors
    /// If a goal has cards under other rules, the position's card does not give its total, or the work needs more
    /// memory than is allowed.
    pub fn advise(&self, position: &Position, goal: Option<&Goal>) -> Result<Advice, Error> {
        self.advise_position(position.clone(), goal.cloned(), usize::MAX).map(|advised| advised.advice)
    }

    /// The chance of each final score, between turns, under play for the expected score.
    ///
    /// # Errors
    /// If the card does not give its total, or the work needs more memory than is allowed.
    pub fn distribution(&self, card: &Card) -> Result<Distribution, Error> {
        self.with_forecast(card, |analyzer| analyzer.final_scores(card))
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Engine").field("default_rules", &self.default_rules).finish_non_exhaustive()
    }
}
