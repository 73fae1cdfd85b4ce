//! Play for a target or for the win. [`Analyzer::solve_goal`] solves a goal or finds it in the cache, and the
//! [`SolvedGoal`] then ranks moves by their chance. [`method`] decides how a goal is solved, and [`payoff`] what each
//! final total wins against opponents.
//!
//! [`coached_goal`] says which goal the coach and the review go by at each point of a game.

pub(crate) mod method;
pub(crate) mod payoff;

use std::sync::Arc;

use super::advice::RankBy;
use super::analyzer::Analyzer;
use super::forecast::distribution::Distribution;
use super::memory::{MOST_WEB_APP_BYTES, Need};
use crate::analysis::Advice;
use crate::game::{Card, Game, Goal, Opponents, Position, Record};
use crate::solver::{Book, BookKind, GoalProblem, GoalTable, Payoff, SolvedTurn, StateAndTotal, Work};
use crate::store::{CacheKey, CacheKind};
use crate::text::{Key, Result};
use method::{GoalProblems, Method, OPENING_BYTES, settled_chance, target_throughout};
use payoff::{Field, FinalPayoffs};

/// The chance of a goal from the states that it was solved for.
pub(crate) struct SolvedGoal {
    solution: Solution,
    pub(crate) method: Method,
}

enum Solution {
    /// The goal is certain or impossible, whatever the moves.
    Settled(f64),
    /// A total less the baseline is a margin of the table.
    Table {
        table: Box<GoalTable>,
        baseline: i32,
    },
    Lookahead {
        book: Arc<Book>,
        payoffs: FinalPayoffs,
    },
}

impl SolvedGoal {
    fn from_table(table: GoalTable, baseline: i32, method: Method) -> Self {
        Self { solution: Solution::Table { table: Box::new(table), baseline }, method }
    }

    /// Whether a goal that was solved from a new game answers for this card's turn.
    pub(crate) fn covers(&self, card: &Card) -> bool {
        let Solution::Table { table, baseline } = &self.solution else { return false };
        table.covers(card.state(), card.checked_total() as i32 - baseline)
    }

    /// Solves the turn of each state and total, one in each lane.
    pub(crate) fn solve_turn(&self, turn: &mut SolvedTurn, lanes: &[StateAndTotal]) {
        let level = turn.level();
        turn.solve_for(lanes, |_, StateAndTotal { state, total }| match &self.solution {
            Solution::Settled(chance) => *chance,
            Solution::Table { table, baseline } => table.at(state, total as i32 - baseline),
            Solution::Lookahead { book, payoffs } => payoffs.weighted(level, total, book.at(state)),
        });
    }
}

impl Analyzer {
    /// Solves a goal for the turn that this card is at.
    pub(crate) fn solve_goal(&self, card: &Card, goal: &Goal) -> Result<SolvedGoal> {
        let method = Method::of(card, goal);
        let state = card.state();
        let total = card.known_total("a goal")?;
        if let Some(chance) = settled_chance(card, goal) {
            return Ok(SolvedGoal { solution: Solution::Settled(chance), method });
        }
        self.work.require(&format!("solving for {}", goal.describe()), &[Need::Goal(card, goal)])?;
        let problems = GoalProblems::new(card, goal, |opponents| self.payoff(opponents, method))?;
        let baseline = problems.baseline;
        let payoff = &problems.own.payoff;
        let solution = match method {
            Method::Lookahead if card.is_finished() => Solution::Settled(payoff.at(total as i32 - baseline)),
            Method::Lookahead => Solution::Lookahead {
                book: self.book(BookKind::distributions_for(state), state, 1)?,
                payoffs: FinalPayoffs::new(self.rules(), StateAndTotal { state, total }, payoff, baseline),
            },
            _ => return Ok(SolvedGoal::from_table(self.goal_table(card, goal, &problems)?, baseline, method)),
        };
        Ok(SolvedGoal { solution, method })
    }

    /// The solved goal, from the cache if it is there.
    fn goal_table(&self, card: &Card, goal: &Goal, problems: &GoalProblems) -> Result<GoalTable> {
        let GoalProblems { own, opening, .. } = problems;
        let state = own.root;
        let margin = *own.margins.start();
        let own_key = CacheKey::new(CacheKind::Goal, self.rules(), &(&own.payoff, state, own.rival, margin));
        let opening_key = CacheKey::new(CacheKind::Goal, self.rules(), &own.payoff);

        let stored = |key, problem: &GoalProblem| {
            let table = GoalTable::restore(&self.table.scoring, problem.clone(), self.cache.get(key)?)?;
            table.covers(state, margin).then_some(table)
        };
        if let Some(table) = stored(own_key, own).or_else(|| stored(opening_key, opening.as_ref()?)) {
            return Ok(table);
        }
        let (key, problem, kept) = match problems.opening_for(card) {
            Some(opening) => (opening_key, opening, OPENING_BYTES),
            None => (own_key, own, 0),
        };
        let table = self.solve_problem(problem.clone(), kept, goal, &self.work.offering(Key("quick")))?;
        if self.caches_each_card {
            let label = format!("{}, {} open: {}", self.rules().name(), card.open().len(), goal.describe());
            self.cache.put(key, &label, &table.stored(), &self.work);
        }
        Ok(table)
    }

    /// Solves a target for every turn of a game from this card, whose total is known.
    pub(crate) fn solve_target_throughout(&self, card: &Card, target: u32, work: &Work) -> Result<SolvedGoal> {
        let goal = Goal::target(target)?;
        work.require(&format!("solving for {}", goal.describe()), &[Need::TargetThroughout(card, target)])?;
        let table = self.solve_problem(target_throughout(card, target), u64::MAX, &goal, work)?;
        Ok(SolvedGoal::from_table(table, target as i32, Method::Exact))
    }

    fn solve_problem(&self, problem: GoalProblem, kept_bytes: u64, goal: &Goal, work: &Work) -> Result<GoalTable> {
        GoalTable::solve(&self.table.scoring, problem, kept_bytes, &format!("solving for {}", goal.describe()), work)
    }

    fn payoff(&self, opponents: &Opponents, method: Method) -> Result<Payoff> {
        let final_scores = |card: &Card| match method {
            Method::Lookahead => self.final_scores_by_book(card),
            _ => self.final_scores(card),
        };
        let mut listed: Vec<_> = opponents.cards.iter().map(final_scores).collect::<Result<_>>()?;
        listed.extend(opponents.scores.iter().map(|&score| Distribution::certain(score)));
        if opponents.field == 0 {
            return Ok(payoff::against(&listed, None));
        }
        let scores = &final_scores(&Card::new(self.rules()))?;
        Ok(payoff::against(&listed, Some(Field { scores, size: opponents.field })))
    }

    /// The chance between turns of a goal that is solved for this card.
    pub(crate) fn chance(&self, card: &Card, solved: &SolvedGoal) -> f64 {
        let chance = match &solved.solution {
            Solution::Settled(chance) => *chance,
            Solution::Table { table, baseline } => table.at(card.state(), card.checked_total() as i32 - baseline),
            Solution::Lookahead { .. } => self.with_goal_turn(card, solved, |turn| turn.start_value().0[0]),
        };
        chance.clamp(0.0, 1.0)
    }

    /// The `wanted` best moves, by their chance of a goal that is solved for this card.
    pub(crate) fn rank_for_goal(&self, position: &Position, solved: &SolvedGoal, wanted: usize) -> Result<Advice> {
        self.with_goal_turn(&position.card, solved, |turn| self.rank_moves(position, RankBy::Chance(turn), wanted))
    }

    /// Calls `ask` with the card's turn, solved for the goal in its first lane.
    pub(crate) fn with_goal_turn<R>(&self, card: &Card, solved: &SolvedGoal, ask: impl FnOnce(&SolvedTurn) -> R) -> R {
        self.table.with_spare_turn(|turn| {
            solved.solve_turn(turn, &[StateAndTotal::of(card)]);
            ask(turn)
        })
    }
}

/// What the player to move is coached and graded for.
pub(crate) enum CoachedGoal {
    Points,
    /// The game's own goal, or else the win late in the game.
    Goal(Goal),
    /// The game's own goal, which does not fit in memory yet. The move is played for points, and the player is told.
    Postponed(Goal),
}

pub(crate) fn coached_goal(record: &Record, game: &Game, is_quick: bool) -> Result<CoachedGoal> {
    Ok(match stated_goal(game)? {
        Some(goal) => CoachedGoal::unless_too_large(game.card(), goal),
        None => late_win(record, game, is_quick || record.is_quick)?.map_or(CoachedGoal::Points, CoachedGoal::Goal),
    })
}

impl CoachedGoal {
    /// The goal, which is postponed if it takes more memory than the web app has. A game is graded alike everywhere.
    pub(crate) fn unless_too_large(card: &Card, goal: Goal) -> Self {
        if Need::Goal(card, &goal).bytes() > MOST_WEB_APP_BYTES { Self::Postponed(goal) } else { Self::Goal(goal) }
    }

    /// The goal to solve for now.
    pub(crate) fn current(self) -> Option<Goal> {
        if let Self::Goal(goal) = self { Some(goal) } else { None }
    }
}

/// The goal that the players have set. It goes by lookahead, which every front end can afford.
pub(crate) fn stated_goal(game: &Game) -> Result<Option<Goal>> {
    let Some(target) = game.target() else { return Ok(None) };
    Ok(Some(Goal::target(target)?.quick_if(true)))
}

/// The goal of winning for the player to move, once the game is late enough for the coach and the review to go by it.
pub(crate) fn late_win(record: &Record, game: &Game, is_quick: bool) -> Result<Option<Goal>> {
    let most_open = game.rules().most_open_boxes_for_win();
    let is_late = game.present_seats().count() > 1
        && game.present_seats().all(|seat| game.cards()[seat].open().len() <= most_open);
    if !is_late {
        return Ok(None);
    }
    Ok(Some(record.win_goal(game)?.quick_if(is_quick)))
}
