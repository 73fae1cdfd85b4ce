//! Playing for a target or for the win: solving a goal, or finding it in the cache.

pub(crate) mod lookahead;
pub(crate) mod method;
pub(crate) mod payoff;

use std::sync::Arc;

use super::advice::RankBy;
use super::analyzer::Analyzer;
use super::forecast::distribution::Distribution;
use super::memory::Need;
use crate::analysis::Advice;
use crate::game::{Card, Game, Goal, Opponents, Position, Record};
use crate::solver::{Book, BookKind, GoalProblem, GoalTable, Payoff, SolvedTurn, StateAndTotal, Work};
use crate::store::{CacheKey, CacheKind};
use crate::text::{Key, Result};
use lookahead::FinalPayoffs;
use method::{GoalProblems, Method, OPENING_BYTES, settled, throughout};

/// The chance of a goal from the states that it was solved for.
pub(crate) struct SolvedGoal {
    solution: Solution,
    pub(crate) method: Method,
}

enum Solution {
    /// No move changes it.
    Settled(f64),
    /// A total less the mark is a standing.
    Table {
        chances: Box<GoalTable>,
        mark: i32,
    },
    Lookahead {
        book: Arc<Book>,
        prizes: FinalPayoffs,
    },
}

impl SolvedGoal {
    fn of_contest(chances: GoalTable, mark: i32, method: Method) -> Self {
        Self { solution: Solution::Table { chances: Box::new(chances), mark }, method }
    }

    /// Whether a goal that was solved from a new game answers for this card's turn.
    pub(crate) fn covers(&self, card: &Card) -> bool {
        let Solution::Table { chances, mark } = &self.solution else { return false };
        chances.covers(card.state(), card.checked_total() as i32 - mark)
    }

    /// Solves the turn of each state and total, one in each lane.
    pub(crate) fn solve_turn(&self, turn: &mut SolvedTurn, lanes: &[StateAndTotal]) {
        let level = turn.level();
        turn.solve_for(lanes, |_, StateAndTotal { state, total }| match &self.solution {
            Solution::Settled(chance) => *chance,
            Solution::Table { chances, mark } => chances.at(state, total as i32 - mark),
            Solution::Lookahead { book, prizes } => prizes.weighted(level, total, book.distribution(state)),
        });
    }
}

impl Analyzer {
    /// Solves a goal for the turn that this card is at.
    pub(crate) fn solve_goal(&self, card: &Card, goal: &Goal) -> Result<SolvedGoal> {
        let method = Method::of(card, goal);
        let state = card.state();
        let total = card.known_total("a goal")?;
        if let Some(chance) = settled(card, goal) {
            return Ok(SolvedGoal { solution: Solution::Settled(chance), method });
        }
        let contests = GoalProblems::new(card, goal, |opponents| self.payoff(opponents, method))?;
        let mark = contests.mark;
        let payoff = &contests.own.payoff;
        let solution = match method {
            Method::Lookahead if card.is_finished() => Solution::Settled(payoff.at(total as i32 - mark)),
            Method::Lookahead => Solution::Lookahead {
                book: self.book(BookKind::Distributions, state, 1)?,
                prizes: FinalPayoffs::new(self.rules(), StateAndTotal { state, total }, payoff, mark),
            },
            _ => return Ok(SolvedGoal::of_contest(self.chances(card, goal, &contests)?, mark, method)),
        };
        Ok(SolvedGoal { solution, method })
    }

    /// From the cache, or else solved and cached.
    fn chances(&self, card: &Card, goal: &Goal, contests: &GoalProblems) -> Result<GoalTable> {
        let GoalProblems { own, opening, .. } = contests;
        let state = own.root;
        let standing = *own.margins.start();
        let own_key = CacheKey::new(CacheKind::Goal, self.rules(), &(&own.payoff, state, own.rival, standing));
        let opening_key = CacheKey::new(CacheKind::Goal, self.rules(), &own.payoff);

        let stored = |key, contest: &GoalProblem| {
            let chances = GoalTable::restore(&self.values().scoring, contest.clone(), self.cache.get(key)?)?;
            chances.covers(state, standing).then_some(chances)
        };
        if let Some(chances) = stored(own_key, own).or_else(|| stored(opening_key, opening.as_ref()?)) {
            return Ok(chances);
        }
        let (key, contest, kept) =
            contests.opening_for(card).map_or((own_key, own, 0), |opening| (opening_key, opening, OPENING_BYTES));
        let chances = self.solve_contest(contest.clone(), kept, goal, &self.work.offering(Key("quick")))?;
        if self.caches_each_card {
            let label = format!("{}, {} open: {}", self.rules().name(), card.open().len(), goal.describe());
            self.cache.put(key, &label, &chances.stored(), &self.work);
        }
        Ok(chances)
    }

    /// Solves a target for every turn of a game from this card, whose total is known.
    pub(crate) fn solve_target_throughout(&self, card: &Card, target: u32, work: &Work) -> Result<SolvedGoal> {
        let chances = self.solve_contest(throughout(card, target), u64::MAX, &Goal::target(target)?, work)?;
        Ok(SolvedGoal::of_contest(chances, target as i32, Method::Exact))
    }

    fn solve_contest(&self, contest: GoalProblem, kept_bytes: u64, goal: &Goal, work: &Work) -> Result<GoalTable> {
        GoalTable::solve(&self.values().scoring, contest, kept_bytes, &format!("solving for {}", goal.describe()), work)
    }

    fn payoff(&self, opponents: &Opponents, method: Method) -> Result<Payoff> {
        let finals = |card: &Card| match method {
            Method::Lookahead => self.final_scores_by_book(card),
            _ => self.final_scores(card),
        };
        let mut listed: Vec<_> = opponents.cards.iter().map(finals).collect::<Result<_>>()?;
        listed.extend(opponents.scores.iter().map(|&score| Distribution::certain(score)));
        let unseen = (opponents.field > 0).then(|| finals(&Card::new(self.rules()))).transpose()?;
        Ok(payoff::against(&listed, unseen.as_ref().map(|scores| (scores, opponents.field))))
    }

    /// The chance between turns of a goal that is solved for this card.
    pub(crate) fn chance(&self, card: &Card, solved: &SolvedGoal) -> f64 {
        let chance = match &solved.solution {
            Solution::Settled(chance) => *chance,
            Solution::Table { chances, mark } => chances.at(card.state(), card.checked_total() as i32 - mark),
            Solution::Lookahead { .. } => self.with_goal_turn(card, solved, |turn| turn.opening().0[0]),
        };
        chance.clamp(0.0, 1.0)
    }

    /// The `wanted` best moves, by their chance of a goal that is solved for this card.
    pub(crate) fn rank_for_goal(&self, position: &Position, solved: &SolvedGoal, wanted: usize) -> Advice {
        self.with_goal_turn(&position.card, solved, |turn| {
            self.table.rank_moves(position, RankBy::Chance(turn), wanted)
        })
    }

    /// Lends the card's turn, solved for the goal in its first lane.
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
    // The web app has no more memory, and a game has to be graded alike everywhere.
    const MOST_BYTES: u64 = 512 << 20;
    Ok(match stated_goal(game)? {
        Some(goal) if Need::Goal(game.card(), &goal).bytes() > MOST_BYTES => CoachedGoal::Postponed(goal),
        Some(goal) => CoachedGoal::Goal(goal),
        None => late_win(record, game, is_quick || record.is_quick)?.map_or(CoachedGoal::Points, CoachedGoal::Goal),
    })
}

impl CoachedGoal {
    /// The goal to solve for now.
    pub(crate) fn current(self) -> Option<Goal> {
        if let Self::Goal(goal) = self { Some(goal) } else { None }
    }
}

/// The goal that the players have set. It goes by lookahead, which every front end can afford.
pub(crate) fn stated_goal(game: &Game) -> Result<Option<Goal>> {
    game.target().map(|target| Ok(Goal::target(target)?.quick_if(true))).transpose()
}

/// The goal of winning this game for the player to move, once coaches and reviews go by that.
pub(crate) fn late_win(record: &Record, game: &Game, is_quick: bool) -> Result<Option<Goal>> {
    let most_open = game.rules().most_open_boxes_for_win();
    let is_late = game.present().count() > 1 && game.present().all(|seat| game.cards()[seat].open().len() <= most_open);
    is_late.then(|| Ok(record.win(game)?.quick_if(is_quick))).transpose()
}
