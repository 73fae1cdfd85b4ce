//! Supplies the questions with rules, tables and solved goals. Each comes from memory if it is there, else from the
//! cache, and else from a solve. Long jobs go through [`Engine::run_queued`], which runs one at a time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Engine;
use crate::analysis::Table;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::SolvedGoal;
use crate::analysis::memory::{Need, enough_for};
use crate::game::{Card, Goal, GoalKind};
use crate::rules::Rules;
use crate::solver::work::Watcher;
use crate::solver::{Accuracy, Extent, TurnValues, Work};
use crate::store::lock_outside_pool;
use crate::text::{Key, Result, message, refuse};

/// Work on at most this many open boxes is too small to fill the cores or the memory.
const FEW_BOXES: usize = 5;

/// Where a rule set came from. It is the key under which the engine keeps the rules in memory.
#[derive(PartialEq)]
pub(super) enum RulesOrigin {
    /// A preset or a path from this folder, and any changes.
    Named(String, PathBuf),
    /// The text of a rule file.
    Written(String),
    /// The whole rule set that a record carries.
    Carried(String),
}

impl Engine {
    pub(super) fn named_rules(&self, spec: &str, folder: &Path) -> Result<Rules> {
        let origin = RulesOrigin::Named(spec.to_owned(), folder.to_owned());
        self.rules_from(origin, || Rules::load(spec, folder, &*self.open_rule_file))
    }

    pub(super) fn rules_from(&self, origin: RulesOrigin, load: impl FnOnce() -> Result<Rules>) -> Result<Rules> {
        self.rule_sets.get_or_make(origin, || load().map(|rules| self.as_shown(rules)))
    }

    /// Loads rules that are needed only briefly, so that they take no room among those that are kept.
    pub(super) fn load_named(&self, spec: &str) -> Result<Rules> {
        Rules::load(spec, Path::new(""), &*self.open_rule_file).map(|rules| self.as_shown(rules))
    }

    /// Newly made rules, under the name that this engine's front end shows.
    pub(super) fn as_shown(&self, rules: Rules) -> Rules {
        if self.work.is_web_app { rules.titled() } else { rules }
    }

    /// The table of some rules, which solves nothing until it is asked.
    pub(crate) fn table(&self, rules: &Rules) -> Result<Arc<Table>> {
        if let Some(table) = self.given_table.as_ref().filter(|table| !table.rules().plays_like(rules)) {
            let own = table.rules().name();
            let asked = rules.name();
            refuse!(
                Table at Key("rules");
                "the table was made for the rules '{own}', not '{asked}'; leave out ", Key("rules"), " or ", Key("table")
            );
        }
        let make = || {
            let table = self.given_table.as_deref().map_or_else(|| Table::unsolved(rules), Table::with_same_opening);
            table.in_engine(self.cache.clone(), self.work.max_memory, Arc::clone(&self.solving))
        };
        self.tables.get_or_make(rules.key(), || Ok(Arc::new(make())))
    }

    /// The cached values of this card's turn alone, for a one-shot engine, which need not load the whole table.
    pub(super) fn cached_turn(&self, card: &Card) -> Option<TurnValues> {
        if !self.is_one_shot || self.given_table.is_some() {
            return None;
        }
        self.cache.turn_values(card.rules(), card.state())
    }

    /// The expected points still to come on a card, and what a spare roll adds to them if such a card can have one.
    pub(super) fn expected_remaining(&self, card: &Card) -> Result<(f64, Option<f64>)> {
        if let Some(values) = self.cached_turn(card) {
            return Ok((values.value(), values.spare_roll_worth(card.state())));
        }
        let values = self.table(card.rules())?.values(card.state(), Extent::Turn, &self.work)?;
        Ok((values.at(card.state()), values.spare_roll_worth(card.state())))
    }

    /// Solves the values for a card's turn. `watcher` follows the work, in place of the engine's.
    pub(crate) fn prepare_for(&self, card: &Card, watcher: Arc<dyn Watcher>) -> Result<()> {
        let work = Work { watcher: Some(watcher), ..self.work.clone() };
        self.table(card.rules())?.values(card.state(), Extent::Turn, &work).map(drop)
    }

    pub(crate) fn analyzer(&self, rules: &Rules) -> Result<Analyzer> {
        Ok(Analyzer {
            rules: rules.clone(),
            table: self.table(rules)?,
            cache: self.cache.clone(),
            caches_each_card: true,
            is_one_shot: self.is_one_shot,
            recent: Arc::clone(&self.recent),
            work: if rules.is_large() { self.work.announcing() } else { self.work.clone() },
        })
    }

    /// Runs a long analysis from a card, after any other. If it is refused for its memory, the refusal names the `task`
    /// and the amount that is enough for the table and for all the `needs`.
    pub(super) fn analyze<R>(
        &self,
        task: &str,
        card: &Card,
        needs: &[Need],
        job: impl FnOnce(&Analyzer) -> Result<R>,
    ) -> Result<R> {
        self.work.require(task, needs)?;
        let enough = || enough_for(needs.iter().copied().chain([Need::Table(card, Extent::Turn)]));
        self.work.in_phases(task, enough, || {
            let analyzer = self.analyzer(card.rules())?;
            self.run_queued(card.open().len(), || job(&analyzer))
        })
    }

    /// Runs an analysis that needs a card's box means or its distribution.
    pub(super) fn with_forecast<R>(&self, card: &Card, job: impl FnOnce(&Analyzer) -> Result<R>) -> Result<R> {
        self.analyze(&self.analyzer(card.rules())?.playing_out(), card, &[Need::forecast(card, Accuracy::Full)], job)
    }

    pub(super) fn solved_goal(&self, card: &Card, goal: &Goal) -> Result<(Analyzer, Arc<SolvedGoal>)> {
        let (opponents, has_field) = match goal.kind() {
            GoalKind::Target(_) => (&[][..], false),
            GoalKind::Win(opponents) => (&opponents.cards[..], opponents.field > 0),
        };
        if let Some(other) = opponents.iter().find(|other| !other.rules().plays_like(card.rules())) {
            let own = card.rules().name();
            let other = other.rules().name();
            refuse!(Position, "the card is under the rules '{own}', and an opponent's under '{other}'");
        }
        let unseen = usize::from(has_field) * card.rules().boxes().len();
        let open_boxes = opponents.iter().chain([card]).map(|card| card.open().len()).sum::<usize>() + unseen;
        let job = || {
            let analyzer = self.analyzer(card.rules())?;
            let solve = || self.run_queued(open_boxes, || analyzer.solve_goal(card, goal)).map(Arc::new);
            self.goals.get_or_make((card.key(), goal.key()), solve).map(|solved| (analyzer, solved))
        };
        let enough = |goal: &Goal| enough_for([Need::Table(card, Extent::Turn), Need::Goal(card, goal)]);
        let task = format!("solving for {}", goal.describe());
        let fits = self.work.require(&task, &[Need::Goal(card, goal)]);
        fits.and_then(|()| self.work.in_phases(&task, || enough(goal), job)).map_err(|error| {
            if error.memory_needed().is_some() && self.work.allows(enough(&goal.clone().quick_if(true))) {
                error.and(message!(", or use ", Key("quick")))
            } else {
                error
            }
        })
    }

    /// Runs a job on `open_boxes` boxes. Long work uses every core by itself, so one job runs at a time, and each
    /// finds in the cache what the one before it solved. The solves of tables take turns in the same way.
    pub(super) fn run_queued<R>(&self, open_boxes: usize, job: impl FnOnce() -> R) -> R {
        let _place = (open_boxes > FEW_BOXES).then(|| lock_outside_pool(&self.long_work));
        job()
    }
}
