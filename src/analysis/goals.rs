//! Playing for a target or for the win: which contest a goal is, and solving it or finding it in the cache.

use super::analyst::Analyst;
use super::distribution::Distribution;
use super::{Advice, payoff};
use crate::game::{Card, Goal, Opponents, Position};
use crate::rules::State;
use crate::solver::{Chances, Contest, Payoff, Turn};
use crate::store::Kind;
use crate::text::Result;

/// The most open boxes, on either card, of a game that is solved as a duel.
const DUEL_BOXES: usize = 4;
/// How much of a solve from the empty card is cached. It answers the first three or four turns.
const OPENING_BYTES: usize = 48 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// A target, or opponents who have finished.
    Exact,
    /// One opponent who sees both cards and plays to win. It is exact too.
    Duel,
    /// Opponents who play on for expected score.
    BestResponse,
}

/// A solved goal.
pub(crate) struct Pursuit {
    chances: Chances,
    /// A total less this is a standing.
    mark: i32,
    pub(crate) method: Method,
}

impl Method {
    fn of(card: &Card, goal: &Goal) -> Self {
        let Goal::Win(Opponents { cards, scores, field }) = goal else { return Self::Exact };
        match &cards[..] {
            _ if *field > 0 => Self::BestResponse,
            [] => Self::Exact,
            [rival] if rival.is_finished() => Self::Exact,
            [rival] if scores.is_empty() && rival.open().len().max(card.open().len()) <= DUEL_BOXES => Self::Duel,
            _ => Self::BestResponse,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        if self == Self::BestResponse { "best-response" } else { "exact" }
    }
}

impl Pursuit {
    fn standing(&self, total: Option<u32>) -> i32 {
        total.unwrap_or(0) as i32 - self.mark
    }

    pub(crate) fn bytes(&self) -> usize {
        self.chances.bytes()
    }

    /// Whether a goal that was solved from a new game answers for this card's turn.
    pub(crate) fn covers(&self, card: &Card) -> bool {
        self.chances.covers(card.state(), self.standing(card.total()))
    }

    /// The chance between turns.
    pub(crate) fn chance(&self, card: &Card) -> f64 {
        self.chances.at(card.state(), self.standing(card.total())).clamp(0.0, 1.0)
    }

    /// Solves the turn of each state and total, one in each lane.
    pub(crate) fn solve_turn(&self, turn: &mut Turn, lanes: &[(State, u32)]) {
        let lanes: Vec<_> = lanes.iter().map(|&(state, total)| (state, self.standing(Some(total)))).collect();
        self.chances.solve_turn(turn, &lanes);
    }
}

impl Analyst {
    /// Solves a goal for the turn that this card is at.
    pub(crate) fn pursue(&self, card: &Card, goal: &Goal) -> Result<Pursuit> {
        let method = Method::of(card, goal);
        let (mark, payoff, rival) = match goal {
            Goal::Target(target) => (*target, Payoff::target(), None),
            Goal::Win(opponents) if method == Method::Duel => {
                (opponents.cards[0].known_total("a goal")?, Payoff::lead(), Some(opponents.cards[0].state()))
            }
            Goal::Win(opponents) => (0, self.payoff(opponents)?, None),
        };
        let (state, standing) = (card.state(), card.known_total("a goal")? as i32 - mark as i32);
        let shape = || [f64::from(payoff.first)].into_iter().chain(payoff.steps.iter().copied());
        let own = Contest { root: state, standings: standing..=standing, payoff: payoff.clone(), rival };
        let states: Vec<State> = [state].into_iter().chain(rival).collect();
        let own_key = self.key(&states, shape().chain([standing.into()]));

        // From the empty card a target is solved for all the lower ones too, which are the standings above its own.
        let start = Card::new(self.rules()).total().unwrap_or(0) as i32 - mark as i32;
        let highest = if matches!(goal, Goal::Target(_)) { -1 } else { start };
        let opening =
            Contest { root: State::default(), standings: start..=highest, payoff: payoff.clone(), rival: None };
        let opening_key = self.key(&[], shape());

        let stored = |key, contest: &Contest| {
            let chances = Chances::restore(&self.values().sheet, contest.clone(), &self.cache.get(Kind::Goal, key)?)?;
            chances.covers(state, standing).then_some(chances)
        };
        let found = stored(own_key, &own).or_else(|| rival.is_none().then(|| stored(opening_key, &opening)).flatten());
        let chances = match found {
            Some(chances) => chances,
            None => {
                let is_opening = card.is_new() && rival.is_none() && start <= highest;
                let (key, contest, kept) =
                    if is_opening { (opening_key, opening, OPENING_BYTES) } else { (own_key, own, 0) };
                let chances = self.solve_goal(contest, kept, goal)?;
                let label = format!("{}, {} open: {}", self.rules().name(), card.open().len(), goal.describe());
                self.cache.put(Kind::Goal, key, &label, &chances.to_numbers(), &self.work);
                chances
            }
        };
        Ok(Pursuit { chances, mark: mark as i32, method })
    }

    /// Solves a target for every turn of a game from this card.
    pub(crate) fn pursue_throughout(&self, card: &Card, target: u32) -> Result<Pursuit> {
        let standing = card.known_total("a goal")? as i32 - target as i32;
        let contest =
            Contest { root: card.state(), standings: standing..=standing, payoff: Payoff::target(), rival: None };
        let chances = self.solve_goal(contest, usize::MAX, &Goal::target(target)?)?;
        Ok(Pursuit { chances, mark: target as i32, method: Method::Exact })
    }

    fn solve_goal(&self, contest: Contest, kept_bytes: usize, goal: &Goal) -> Result<Chances> {
        Chances::solve(
            &self.values().sheet,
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

    /// Ranks the moves by their chance of a goal that is solved for this card, or without one by expected score.
    pub(crate) fn advise(&self, position: &Position, pursuit: Option<&Pursuit>) -> Advice {
        self.table.with_turn(&position.card, |expected| match pursuit {
            None => Advice::new(position, expected, None),
            Some(pursuit) => self.table.with_spare_turn(|turn| {
                pursuit.solve_turn(turn, &[(position.card.state(), position.card.total().unwrap_or(0))]);
                Advice::new(position, expected, Some(turn))
            }),
        })
    }
}

/// The goal of winning this game for the player at `seat`, if there are opponents and it is quick to solve.
pub(crate) fn quick_win(cards: &[Card], seat: usize) -> Option<Goal> {
    // Each open box doubles the work, and the reels multiply it by about seven.
    let most_open = if cards[seat].rules().machine().is_some() { 5 } else { 7 };
    let others = || cards.iter().enumerate().filter(|&(other, _)| other != seat).map(|(_, card)| card);
    let opponents = Opponents {
        cards: others().filter(|card| !card.is_finished()).cloned().collect(),
        scores: others().filter(|card| card.is_finished()).filter_map(Card::total).collect(),
        field: 0,
    };
    (cards.len() > 1 && cards.iter().all(|card| card.open().len() <= most_open)).then_some(Goal::Win(opponents))
}
