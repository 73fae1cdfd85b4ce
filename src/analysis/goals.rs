//! Playing for a target or for the win: which contest a goal is, and solving it or finding it in the cache.

use super::analyst::Analyst;
use super::distribution::Distribution;
use super::{Advice, payoff};
use crate::game::{Aim, Card, Game, Goal, Opponents, Position};
use crate::rules::State;
use crate::solver::{Chances, Contest, Payoff, SolvedTurn};
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;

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
}

/// The best chance of a goal from the states that it was solved for.
pub(crate) struct SolvedGoal {
    chances: Chances,
    /// A total less this is a standing.
    mark: i32,
    pub(crate) method: Method,
}

impl Method {
    fn of(card: &Card, goal: &Goal) -> Self {
        let Aim::Win(Opponents { cards, scores, field }) = goal.aim() else { return Self::Exact };
        match &cards[..] {
            _ if *field > 0 => Self::BestResponse,
            [] => Self::Exact,
            [rival] if rival.is_finished() => Self::Exact,
            [rival] if scores.is_empty() && rival.open().len().max(card.open().len()) <= DUEL_BOXES => Self::Duel,
            _ => Self::BestResponse,
        }
    }
}

impl SolvedGoal {
    fn standing(&self, total: u32) -> i32 {
        total as i32 - self.mark
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.chances.bytes()
    }

    /// Whether a goal that was solved from a new game answers for this card's turn.
    pub(crate) fn covers(&self, card: &Card) -> bool {
        self.chances.covers(card.state(), self.standing(card.checked_total()))
    }

    /// The chance between turns.
    pub(crate) fn chance(&self, card: &Card) -> f64 {
        self.chances.at(card.state(), self.standing(card.checked_total())).clamp(0.0, 1.0)
    }

    /// Solves the turn of each state and total, one in each lane.
    pub(crate) fn solve_turn(&self, turn: &mut SolvedTurn, lanes: &[(State, u32)]) {
        let lanes: Vec<_> = lanes.iter().map(|&(state, total)| (state, self.standing(total))).collect();
        self.chances.solve_turn(turn, &lanes);
    }
}

impl Analyst {
    /// Solves a goal for the turn that this card is at.
    pub(crate) fn solve_goal(&self, card: &Card, goal: &Goal) -> Result<SolvedGoal> {
        let method = Method::of(card, goal);
        let (mark, payoff, rival) = match goal.aim() {
            Aim::Target(target) => (*target, Payoff::target(), None),
            Aim::Win(opponents) if method == Method::Duel => {
                (opponents.cards[0].known_total("a goal")?, Payoff::lead(), Some(opponents.cards[0].state()))
            }
            Aim::Win(opponents) => (0, self.payoff(opponents)?, None),
        };
        let (state, standing) = (card.state(), card.known_total("a goal")? as i32 - mark as i32);
        let shape = [&[f64::from(payoff.first)], &payoff.steps[..]].concat();
        let own = Contest { root: state, standings: standing..=standing, payoff: payoff.clone(), rival };
        let states: Vec<State> = [state].into_iter().chain(rival).collect();
        let own_key = CacheKey::new(CacheKind::Goal, self.rules(), &states, &[&shape[..], &[standing.into()]].concat());

        // From the empty card a target is solved for all the lower ones too, which are the standings above its own.
        let start = Card::new(self.rules()).checked_total() as i32 - mark as i32;
        let highest = if matches!(goal.aim(), Aim::Target(_)) { -1 } else { start };
        let opening =
            Contest { root: State::default(), standings: start..=highest, payoff: payoff.clone(), rival: None };
        let opening_key = CacheKey::new(CacheKind::Goal, self.rules(), &[], &shape);

        let stored = |key, contest: &Contest| {
            let chances = Chances::restore(&self.values().scoring, contest.clone(), &self.cache.get(key)?)?;
            chances.covers(state, standing).then_some(chances)
        };
        let found = stored(own_key, &own).or_else(|| rival.is_none().then(|| stored(opening_key, &opening)).flatten());
        let chances = match found {
            Some(chances) => chances,
            None => {
                let is_opening = card.is_new() && rival.is_none() && start <= highest;
                let (key, contest, kept) =
                    if is_opening { (opening_key, opening, OPENING_BYTES) } else { (own_key, own, 0) };
                let chances = self.solve_contest(contest, kept, goal)?;
                let label = format!("{}, {} open: {}", self.rules().name(), card.open().len(), goal.describe());
                self.cache.put(key, &label, &chances.to_numbers(), &self.work);
                chances
            }
        };
        Ok(SolvedGoal { chances, mark: mark as i32, method })
    }

    /// Solves a target for every turn of a game from this card.
    pub(crate) fn solve_target_throughout(&self, card: &Card, target: u32) -> Result<SolvedGoal> {
        let standing = card.known_total("a goal")? as i32 - target as i32;
        let contest =
            Contest { root: card.state(), standings: standing..=standing, payoff: Payoff::target(), rival: None };
        let chances = self.solve_contest(contest, u64::MAX, &Goal::target(target)?)?;
        Ok(SolvedGoal { chances, mark: target as i32, method: Method::Exact })
    }

    fn solve_contest(&self, contest: Contest, kept_bytes: u64, goal: &Goal) -> Result<Chances> {
        Chances::solve(
            &self.values().scoring,
            contest,
            kept_bytes,
            &format!("solving for {}", goal.describe()),
            &self.work,
        )
    }

    fn payoff(&self, opponents: &Opponents) -> Result<Payoff> {
        let mut listed: Vec<_> = opponents.cards.iter().map(|card| self.final_scores(card)).collect::<Result<_>>()?;
        listed.extend(opponents.scores.iter().map(|&score| Distribution::certain(score)));
        let unseen = (opponents.field > 0).then(|| self.final_scores(&Card::new(self.rules()))).transpose()?;
        Ok(payoff::against(&listed, unseen.as_ref().map(|scores| (scores, opponents.field))))
    }

    /// The `wanted` best moves, by their chance of a goal that is solved for this card.
    pub(crate) fn rank_for_goal(&self, position: &Position, solved: &SolvedGoal, wanted: usize) -> Advice {
        self.with_goal_turn(&position.card, solved, |turn| self.table.rank_moves(position, Some(turn), wanted))
    }

    /// Lends the card's turn, solved for the goal in its first lane.
    pub(super) fn with_goal_turn<R>(&self, card: &Card, solved: &SolvedGoal, ask: impl FnOnce(&SolvedTurn) -> R) -> R {
        self.table.with_spare_turn(|turn| {
            solved.solve_turn(turn, &[(card.state(), card.checked_total())]);
            ask(turn)
        })
    }
}

/// The goal of winning this game for the player to move, if there are opponents and it is quick to solve.
pub(crate) fn quick_win(game: &Game) -> Result<Option<Goal>> {
    // Each open box doubles the work, and the reels multiply it by about seven.
    let (most_open, cards) = (if game.rules().machine().is_some() { 5 } else { 7 }, game.cards());
    let is_quick = cards.len() > 1 && cards.iter().all(|card| card.open().len() <= most_open);
    is_quick.then(|| Goal::win(game.opponents())).transpose()
}
