//! Supplies the values that a question needs from a [`Table`]. They come from memory if they are there, else from the
//! cache, and else from a solve.
//!
//! A small game is solved whole, once. A large one is solved in parts, since what a card can reach halves with each
//! filled box. The *opening* is the first layers from the empty card, and serves the early turns of every game. A later
//! card is the root of an *endgame*, which is solved when it comes up and serves the cards that follow it:
//!
//! ```text
//! boxes filled    0 . . . . . 6 . . . . . 12 . . . . . . . 20
//! the opening     |== kept ===|-- solved, and overwritten --|
//! an endgame                  |== kept ===|-----------------|      a fiftieth of the time
//! the next                                |===== kept ======|
//! ```
//!
//! A batch of unrelated cards would need an endgame for each. If solving the whole game is less work, that
//! is done instead.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashSet;

use super::Table;
use super::self_check::{check_arithmetic, matches_preset};
use crate::rules::{Rules, State};
use crate::solver::{Book, Extent, StateSpace, Values, Work, bytes_of, if_it_fits, layers_to_store};
use crate::store::lock_outside_pool;
use crate::text::{Error, Result, message};

/// An endgame of at most so many bytes is solved in a blink, so nobody waits for it and it is not cached.
const QUICK_BYTES: u64 = 2 << 20;

/// The fixed cost of planning an endgame, as the number of states that could be solved in the same time.
const STATES_PER_PLAN: u64 = 2000;

/// A solve that would give the values from a state.
pub(crate) struct SolvePlan {
    space: StateSpace,
    kept_layers: usize,
}

impl SolvePlan {
    /// The solve from the empty card.
    fn opening(rules: &Rules, extent: Extent) -> Self {
        Self::from(rules, rules.start_state(), extent)
    }

    fn from(rules: &Rules, root: State, extent: Extent) -> Self {
        let space = StateSpace::new(rules, root);
        let kept_layers = if extent == Extent::Turn { layers_to_store(rules, root) } else { space.turns() + 1 };
        Self { space, kept_layers }
    }

    /// The smallest solve that gives the values from a state.
    pub(crate) fn smallest(rules: &Rules, state: State, extent: Extent) -> Self {
        if !rules.is_large() {
            return Self::opening(rules, extent);
        }
        // The worth of a spare roll is a difference, so a card that has none is solved with one too.
        let mut root = state;
        root.row.spare_rolls = state.row.spare_rolls.max(rules.most_spare_rolls(state.row.filled).min(1));
        Self::from(rules, root, extent)
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        Values::peak_bytes(&self.space, self.kept_layers)
    }

    /// The memory that has to be allowed for it. In the web app the limit also stands for the time that a phone may
    /// spend, so there it counts every state, whether or not it is kept.
    pub(crate) fn bytes_in(&self, work: &Work) -> u64 {
        if work.is_web_app { bytes_of::<f64>(self.space.len() as u64) + self.space.bytes() } else { self.bytes() }
    }
}

impl Table {
    /// Values that cover a state.
    pub(crate) fn values(&self, state: State, extent: Extent, work: &Work) -> Result<Arc<Values>> {
        if let Some(values) = self.in_memory(state, extent) {
            return Ok(values);
        }
        if let Some(values) = self.load_cached(state, extent, work) {
            return Ok(values);
        }
        let must_be_quick = !work.may_wait && !self.is_small;
        let not_solved = |bytes| Err(Error::out_of_memory(bytes, message!("this card is not solved yet")));
        // Even the plan of such a solve takes a noticeable time.
        if must_be_quick && self.rules().is_large_from(state.row) {
            return not_solved(bytes_of::<f64>(self.rules().rough_state_count(state.row)));
        }
        let plan = self.plan(state, extent, work);
        let bytes = plan.bytes_in(work);
        if must_be_quick && bytes > QUICK_BYTES {
            return not_solved(bytes);
        }
        work.check(&Values::task_name(self.rules(), &plan.space), bytes)?;
        // A long solve uses every core by itself. Another thread may have done this one meanwhile.
        let _place = (bytes > QUICK_BYTES).then(|| lock_outside_pool(&self.solving));
        match self.in_memory(state, extent) {
            Some(values) => Ok(values),
            None => self.run(plan, work),
        }
    }

    /// One set of values that covers the turns of all the states of a batch. The result is `None` if it is less work to
    /// ask [`Self::values_for_state`] for each state.
    pub(crate) fn shared_values(
        &self,
        states: &mut dyn Iterator<Item = State>,
        work: &Work,
    ) -> Result<Option<Arc<Values>>> {
        let rules = self.rules();
        let start = rules.start_state();
        let whole = || self.values(start, Extent::Game, work).map(Some);
        if self.is_small || self.is_solved() {
            return whole();
        }
        let states: FxHashSet<State> = states.collect();
        let covers_all = |values: &Arc<Values>| states.iter().all(|&state| values.covers(state, Extent::Turn));
        if let Some(values) = self.find_in_memory(covers_all) {
            return Ok(Some(values));
        }
        let later = states.iter().filter(|&&state| !self.is_in_opening(state));
        let cost: u64 = later.map(|state| rules.rough_state_count(state.row) + STATES_PER_PLAN).sum();
        let whole_cost = rules.rough_state_count(start.row);
        if cost > whole_cost {
            return whole();
        }
        // Many small batches add up, so the whole game is solved once they have cost as much.
        let spent = self.solved_for_batches.fetch_add(cost, Ordering::Relaxed) + cost;
        if spent > whole_cost { if_it_fits(whole()).map(Option::flatten) } else { Ok(None) }
    }

    /// Values that cover the turn of one state of a batch. The early states share the opening.
    pub(crate) fn values_for_state(&self, state: State, work: &Work) -> Result<Arc<Values>> {
        let root = if self.is_in_opening(state) { self.rules().start_state() } else { state };
        self.values(root, Extent::Turn, work)
    }

    /// Whether the values of the whole game are in memory.
    pub(crate) fn is_solved(&self) -> bool {
        self.in_memory(self.rules().start_state(), Extent::Game).is_some()
    }

    /// Whether the opening covers a state's turn.
    fn is_in_opening(&self, state: State) -> bool {
        state.row.filled.len() + 1 < layers_to_store(self.rules(), self.rules().start_state())
    }

    /// Solves the opening, or the whole of a small game, even if the cache has it.
    pub(crate) fn solve_opening(&self, work: &Work) -> Result<Arc<Values>> {
        self.run(SolvePlan::opening(self.rules(), Extent::Turn), work)
    }

    fn in_memory(&self, state: State, extent: Extent) -> Option<Arc<Values>> {
        self.find_in_memory(|values| self.is_small || values.covers(state, extent))
    }

    fn find_in_memory(&self, is_wanted: impl Fn(&Arc<Values>) -> bool) -> Option<Arc<Values>> {
        self.opening.get().filter(|values| is_wanted(values)).cloned().or_else(|| self.others.find(is_wanted))
    }

    fn load_cached(&self, state: State, extent: Extent, work: &Work) -> Option<Arc<Values>> {
        let is_sound = |values: &Values| !work.is_web_app || matches_preset(values) != Some(false);
        Some(self.remember(self.cache.values(&self.scoring, state, extent).filter(is_sound)?))
    }

    /// The opening serves every game, so an early card has it solved, if it fits.
    fn plan(&self, state: State, extent: Extent, work: &Work) -> SolvePlan {
        if extent == Extent::Turn && state.row.filled.len() < Book::OPENING_TURNS {
            let opening = SolvePlan::opening(self.rules(), extent);
            if work.allows(opening.bytes_in(work)) && opening.space.has(state) {
                return opening;
            }
        }
        SolvePlan::smallest(self.rules(), state, extent)
    }

    fn run(&self, plan: SolvePlan, work: &Work) -> Result<Arc<Values>> {
        let bytes = plan.bytes();
        if bytes > QUICK_BYTES {
            self.others.trim(self.max_memory.saturating_sub(work.held + bytes));
        }
        let values = Values::solve_space(&self.scoring, plan.space, plan.kept_layers, work)?;
        if work.is_web_app {
            check_arithmetic(&values)?;
        }
        if self.is_small || bytes > QUICK_BYTES {
            self.cache.put_values(&values, work);
        }
        Ok(self.remember(values))
    }

    /// Keeps values in memory. The opening stays for good, and the others share a quarter of the limit.
    fn remember(&self, values: Values) -> Arc<Values> {
        let values = Arc::new(values);
        let root = values.space.root();
        let is_opening = root == self.rules().start_state() && values.stored().len() == values.all().len();
        if is_opening {
            return Arc::clone(self.opening.get_or_init(|| values));
        }
        self.others.insert((root, values.all().len()), Arc::clone(&values));
        self.others.trim(values.bytes().max(self.max_memory / 4));
        values
    }
}
