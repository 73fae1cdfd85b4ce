//! Playing for a target or for the win: which contest a goal is, and solving it or finding it in the cache.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::advice::RankBy;
use super::analyst::Analyst;
use super::books::book_bytes;
use super::distribution::Distribution;
use super::lookahead::Prizes;
use super::{Advice, outlook_bytes, payoff};
use crate::game::{Aim, Card, Game, Goal, Opponents, Position};
use crate::rules::{Rules, State};
use crate::solver::{Book, BookKind, Chances, Contest, Payoff, SolvedTurn, Values, Work, least_ahead, most_ahead};
use crate::store::{CacheKey, CacheKind};
use crate::text::{Key, Result};

/// The most open boxes, on either card, of a game that is solved as a duel.
const DUEL_BOXES: usize = 4;
/// How much of a solve from the empty card is cached. It answers the first three or four turns.
const OPENING_BYTES: u64 = 48 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    /// A target, or opponents who have finished.
    Exact,
    /// One opponent who sees both cards and plays to win. It is exact too.
    #[serde(rename = "exact")]
    Duel,
    /// Opponents who play on for expected score.
    BestResponse,
    /// This turn for the goal, and every later one, the opponents' too, for expected score.
    Lookahead,
}

/// The chance of a goal from the states that it was solved for.
pub(crate) struct SolvedGoal {
    solution: Solution,
    pub(crate) method: Method,
}

enum Solution {
    /// No move changes it.
    Settled(f64),
    /// A total less the mark is a standing.
    Contest {
        chances: Box<Chances>,
        mark: i32,
    },
    Lookahead {
        book: Arc<Book>,
        prizes: Prizes,
    },
}

impl Method {
    fn of(card: &Card, goal: &Goal) -> Self {
        match goal.aim() {
            _ if goal.is_quick => Self::Lookahead,
            Aim::Target(_) => Self::Exact,
            Aim::Win(Opponents { cards, scores, field }) => match &cards[..] {
                _ if *field > 0 => Self::BestResponse,
                [] => Self::Exact,
                [rival] if rival.is_finished() => Self::Exact,
                [it] if scores.is_empty() && it.open().len().max(card.open().len()) <= DUEL_BOXES => Self::Duel,
                _ => Self::BestResponse,
            },
        }
    }
}

impl SolvedGoal {
    fn of_contest(chances: Chances, mark: i32, method: Method) -> Self {
        Self { solution: Solution::Contest { chances: Box::new(chances), mark }, method }
    }

    pub(crate) fn bytes(&self) -> u64 {
        if let Solution::Contest { chances, .. } = &self.solution { chances.bytes() } else { 0 }
    }

    /// Whether a goal that was solved from a new game answers for this card's turn.
    pub(crate) fn covers(&self, card: &Card) -> bool {
        let Solution::Contest { chances, mark } = &self.solution else { return false };
        chances.covers(card.state(), card.checked_total() as i32 - mark)
    }

    /// Solves the turn of each state and total, one in each lane.
    pub(crate) fn solve_turn(&self, turn: &mut SolvedTurn, lanes: &[(State, u32)]) {
        let level = turn.level();
        turn.solve_for(lanes, |_, (state, total)| match &self.solution {
            Solution::Settled(chance) => *chance,
            Solution::Contest { chances, mark } => chances.at(state, total as i32 - mark),
            Solution::Lookahead { book, prizes } => prizes.weighted(level, total, book.scores(state)),
        });
    }
}

/// Bounds on the final total.
fn finals(card: &Card) -> RangeInclusive<i32> {
    let (rules, state, total) = (card.rules(), card.state(), card.checked_total() as i32);
    total + least_ahead(rules, state.row)..=total + most_ahead(rules, state)
}

/// The final totals of which it is open what they pay, as far as the cards' bounds tell. Those below pay 0, and those
/// above pay 1.
fn undecided(rules: &Rules, goal: &Goal) -> RangeInclusive<i32> {
    let opponents = match goal.aim() {
        &Aim::Target(target) => return target as i32..=target as i32 - 1,
        Aim::Win(opponents) => opponents,
    };
    let unseen = (opponents.field > 0).then(|| Card::new(rules));
    let scores = opponents.scores.iter().map(|&score| score as i32..=score as i32);
    let all = opponents.cards.iter().chain(&unseen).map(finals).chain(scores);
    all.fold(0..=0, |best, one| *best.start().max(one.start())..=*best.end().max(one.end()))
}

/// The chance of a goal that no play can reach or miss.
fn settled(card: &Card, goal: &Goal) -> Option<f64> {
    let (own, open) = (finals(card), undecided(card.rules(), goal));
    (own.end() < open.start()).then_some(0.0).or((own.start() > open.end()).then_some(1.0))
}

/// A goal as contests.
struct Contests {
    mark: i32,
    /// From the card.
    own: Contest,
    /// From the empty card, where there is no rival. A target is solved for all the lower ones too, which are the
    /// standings above its own.
    opening: Option<Contest>,
}

impl Contests {
    /// `against` is what each total pays against opponents who play on for expected score.
    fn new(card: &Card, goal: &Goal, against: impl FnOnce(&Opponents) -> Result<Payoff>) -> Result<Self> {
        let (mark, payoff, rival) = match goal.aim() {
            Aim::Target(target) => (*target as i32, Payoff::target(), None),
            Aim::Win(opponents) if Method::of(card, goal) == Method::Duel => {
                (opponents.cards[0].checked_total() as i32, Payoff::lead(), Some(opponents.cards[0].state()))
            }
            Aim::Win(opponents) => (0, against(opponents)?, None),
        };
        let [standing, start] = [card, &Card::new(card.rules())].map(|card| card.checked_total() as i32 - mark);
        let highest = if matches!(goal.aim(), Aim::Target(_)) { -1 } else { start };
        let own = Contest { root: card.state(), standings: standing..=standing, payoff, rival };
        let opening = Contest { root: State::default(), standings: start..=highest, ..own.clone() };
        Ok(Self { mark, own, opening: (rival.is_none() && start <= highest).then_some(opening) })
    }

    /// The opening, if it is the one to solve.
    fn opening_for(&self, card: &Card) -> Option<&Contest> {
        self.opening.as_ref().filter(|_| card.is_new())
    }
}

/// The memory that is enough to solve a goal for the turn that a card is at, with the table.
pub(crate) fn goal_bytes(card: &Card, goal: &Goal) -> u64 {
    let (rules, method, unseen) = (card.rules(), Method::of(card, goal), Card::new(card.rules()));
    let opponents = match goal.aim() {
        Aim::Win(it) if method != Method::Duel => it.cards.iter().chain((it.field > 0).then_some(&unseen)).collect(),
        _ => Vec::new(),
    };
    let of_opponent = |card: &Card| match method {
        Method::Lookahead => book_bytes(rules, BookKind::Scores, card.state(), 0),
        _ => outlook_bytes(rules, card.state(), true),
    };
    // The true payoff is open for no more totals than this one.
    let open = undecided(rules, goal);
    let widest = |_: &_| Ok(Payoff { first: *open.start(), steps: open.map(|_| 0.5).collect() });
    let own = match (method, Contests::new(card, goal, widest)) {
        (Method::Lookahead, _) | (_, Err(_)) => {
            book_bytes(rules, BookKind::Scores, card.state(), card.open().len().min(1))
        }
        (_, Ok(all)) => match all.opening_for(card) {
            Some(opening) => Chances::peak_bytes(rules, opening, OPENING_BYTES),
            None => Chances::peak_bytes(rules, &all.own, 0),
        },
    };
    let steps = opponents.into_iter().map(of_opponent).chain([own]);
    steps.filter(|_| settled(card, goal).is_none()).fold(Values::bytes(rules), u64::max)
}

fn throughout(card: &Card, target: u32) -> Contest {
    let standing = card.checked_total() as i32 - target as i32;
    Contest { root: card.state(), standings: standing..=standing, payoff: Payoff::target(), rival: None }
}

/// The memory that [`Analyst::solve_target_throughout`] takes.
pub(crate) fn throughout_bytes(card: &Card, target: u32) -> u64 {
    Chances::peak_bytes(card.rules(), &throughout(card, target), u64::MAX)
}

impl Analyst {
    /// Solves a goal for the turn that this card is at.
    pub(crate) fn solve_goal(&self, card: &Card, goal: &Goal) -> Result<SolvedGoal> {
        let (method, state, total) = (Method::of(card, goal), card.state(), card.known_total("a goal")?);
        if let Some(chance) = settled(card, goal) {
            return Ok(SolvedGoal { solution: Solution::Settled(chance), method });
        }
        let contests = Contests::new(card, goal, |opponents| self.payoff(opponents, method))?;
        let (mark, payoff) = (contests.mark, &contests.own.payoff);
        let solution = match method {
            Method::Lookahead if card.is_finished() => Solution::Settled(payoff.at(total as i32 - mark)),
            Method::Lookahead => Solution::Lookahead {
                book: self.book(BookKind::Scores, state, 1)?,
                prizes: Prizes::new(self.rules(), (state, total), payoff, mark),
            },
            _ => return Ok(SolvedGoal::of_contest(self.chances(card, goal, &contests)?, mark, method)),
        };
        Ok(SolvedGoal { solution, method })
    }

    /// From the cache, or else solved and cached.
    fn chances(&self, card: &Card, goal: &Goal, contests: &Contests) -> Result<Chances> {
        let Contests { own, opening, .. } = contests;
        let (state, standing) = (own.root, *own.standings.start());
        let shape = [&[f64::from(own.payoff.first)], &own.payoff.steps[..]].concat();
        let states: Vec<State> = [state].into_iter().chain(own.rival).collect();
        let own_key = CacheKey::new(CacheKind::Goal, self.rules(), &states, &[&shape[..], &[standing.into()]].concat());
        let opening_key = CacheKey::new(CacheKind::Goal, self.rules(), &[], &shape);

        let stored = |key, contest: &Contest| {
            let chances = Chances::restore(&self.values().scoring, contest.clone(), &self.cache.get(key)?)?;
            chances.covers(state, standing).then_some(chances)
        };
        if let Some(chances) = stored(own_key, own).or_else(|| stored(opening_key, opening.as_ref()?)) {
            return Ok(chances);
        }
        let (key, contest, kept) =
            contests.opening_for(card).map_or((own_key, own, 0), |opening| (opening_key, opening, OPENING_BYTES));
        let chances = self.solve_contest(contest.clone(), kept, goal, &self.work.offering(Key::Quick))?;
        if self.caches_each_card {
            let label = format!("{}, {} open: {}", self.rules().name(), card.open().len(), goal.describe());
            self.cache.put(key, &label, &[&chances.to_numbers()], &self.work);
        }
        Ok(chances)
    }

    /// Solves a target for every turn of a game from this card, whose total is known.
    pub(crate) fn solve_target_throughout(&self, card: &Card, target: u32, work: &Work) -> Result<SolvedGoal> {
        let chances = self.solve_contest(throughout(card, target), u64::MAX, &Goal::target(target)?, work)?;
        Ok(SolvedGoal::of_contest(chances, target as i32, Method::Exact))
    }

    fn solve_contest(&self, contest: Contest, kept_bytes: u64, goal: &Goal, work: &Work) -> Result<Chances> {
        Chances::solve(&self.values().scoring, contest, kept_bytes, &format!("solving for {}", goal.describe()), work)
    }

    fn payoff(&self, opponents: &Opponents, method: Method) -> Result<Payoff> {
        let finals = |card: &Card| match method {
            Method::Lookahead => Ok(self.scores_by_book(card.state())?.shifted(card.checked_total())),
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
            Solution::Contest { chances, mark } => chances.at(card.state(), card.checked_total() as i32 - mark),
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
    pub(super) fn with_goal_turn<R>(&self, card: &Card, solved: &SolvedGoal, ask: impl FnOnce(&SolvedTurn) -> R) -> R {
        self.table.with_spare_turn(|turn| {
            solved.solve_turn(turn, &[(card.state(), card.checked_total())]);
            ask(turn)
        })
    }
}

/// The goal of winning this game for the player to move, once coaches and reviews go by that.
pub(crate) fn late_win(game: &Game, is_quick: bool) -> Result<Option<Goal>> {
    // Each open box doubles the work of an exact goal, and the reels multiply it by about seven.
    let (most_open, cards) = (if game.rules().machine().is_some() { 5 } else { 7 }, game.cards());
    let is_late = cards.len() > 1 && cards.iter().all(|card| card.open().len() <= most_open);
    is_late.then(|| Ok(Goal::win(game.opponents())?.quick_if(is_quick))).transpose()
}
