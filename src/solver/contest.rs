//! A goal as the solver sees it, and which standings it has to solve for.
//!
//! A standing is the player's total less a mark: a target, a rival's total, or 0. The finished game pays a function of
//! the standing. A ply is one turn by either side; without a rival they are all the player's.

use std::ops::{Range, RangeInclusive};

use super::lanes::LANES;
use super::reach::{Bounds, ScoreBounds};
use super::space::StateSpace;
use crate::rules::{Rules, State};

/// What each final standing pays: 0 below `first`, then `steps`, then 1. It never falls.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Payoff {
    pub(crate) first: i32,
    pub(crate) steps: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct GoalProblem {
    pub(crate) root: State,
    /// The standings at the root to solve for.
    pub(crate) standings: RangeInclusive<i32>,
    pub(crate) payoff: Payoff,
    /// The state of a rival who takes every other turn, and plays to win.
    pub(crate) rival: Option<State>,
}

impl Payoff {
    /// Pays 1 from a standing of 0 on.
    pub(crate) fn target() -> Self {
        Self { first: 0, steps: Vec::new() }
    }

    /// Pays 1 for a lead, and a half for a tie.
    pub(crate) fn lead() -> Self {
        Self { first: 0, steps: vec![0.5] }
    }

    pub(crate) fn at(&self, standing: i32) -> f64 {
        ChancesByStanding { first: self.first, values: &self.steps }.at(standing)
    }
}

/// The chances of one state, by standing: 0 below the values, and 1 above them.
#[derive(Clone, Copy, Default)]
pub(super) struct ChancesByStanding<'a> {
    pub first: i32,
    pub values: &'a [f64],
}

impl ChancesByStanding<'_> {
    #[inline]
    pub fn at(&self, standing: i32) -> f64 {
        usize::try_from(standing - self.first).map_or(0.0, |place| self.values.get(place).copied().unwrap_or(1.0))
    }

    /// Eight standings in a row.
    #[inline(always)]
    pub fn lanes(&self, standing: i32) -> [f64; LANES] {
        let place = standing - self.first;
        match self.values.get(place as usize..).and_then(<[f64]>::first_chunk) {
            Some(inside) => *inside,
            None if place <= -(LANES as i32) => [0.0; LANES],
            None if place >= self.values.len() as i32 => [1.0; LANES],
            None => std::array::from_fn(|lane| self.at(standing + lane as i32)),
        }
    }
}

/// The standings that a state is solved for, and where their chances are among the values of its ply.
#[derive(Clone, Copy)]
pub(super) struct StandingSpan {
    pub first: i32,
    pub length: u32,
    pub start: u64,
}

/// The states before one turn: every pair of the two sides' states, with those of the side to move running fastest.
pub(super) struct Ply {
    /// The layer of the player, and of the rival.
    pub layers: [usize; 2],
    /// 0 for the player, 1 for the rival.
    pub mover: usize,
    /// How far apart the spans of neighbouring states are, for each side.
    pub strides: [usize; 2],
    pub spans: Vec<StandingSpan>,
    /// How many values the ply has. It can be past a 32-bit `usize` until the memory guard has passed it.
    pub length: u64,
}

impl GoalProblem {
    /// The player's states and the rival's. No rival is one whose card is full.
    pub(super) fn spaces(&self, rules: &Rules) -> [StateSpace; 2] {
        let mut full = State::default();
        full.row.filled = rules.boxes();
        full.upper = rules.threshold();
        [self.root, self.rival.unwrap_or(full)].map(|root| StateSpace::new(rules, root))
    }

    /// Every ply from the root to the end of the game.
    pub(super) fn plies<'a>(&'a self, rules: &'a Rules, spaces: &'a [StateSpace; 2]) -> impl Iterator<Item = Ply> {
        let bounds = spaces.each_ref().map(|space| Bounds::new(rules, space));
        let can_move = |layers: [usize; 2], side: usize| layers[side] < spaces[side].turns();
        // A full card is skipped.
        let turn_of = move |layers, side| (layers, if can_move(layers, side) { side } else { 1 - side });
        let following = move |&(mut layers, mover): &([usize; 2], usize)| {
            can_move(layers, mover).then(|| {
                layers[mover] += 1;
                turn_of(layers, 1 - mover)
            })
        };
        // In Slots the states of a row share work at equal standings, so their lanes have to line up.
        let grid = if rules.has_bonus_icon() { LANES as i32 } else { 1 };
        std::iter::successors(Some(turn_of([0, 0], 0)), following).map(move |(layers, mover)| {
            let reaches = [0, 1].map(|side| bounds[side].of_layer(layers[side]));
            let mut spans = Vec::with_capacity(reaches[0].len() * reaches[1].len());
            let mut start = 0;
            for (&waiting, &moving) in
                reaches[1 - mover].iter().flat_map(|a| reaches[mover].iter().map(move |b| (a, b)))
            {
                let open = if mover == 0 { self.undecided(moving, waiting) } else { self.undecided(waiting, moving) };
                let first = if open.is_empty() { *open.start() } else { open.start() - open.start().rem_euclid(grid) };
                let length = ((open.end() + 1 - first).max(0) as u32).next_multiple_of(LANES as u32);
                spans.push(StandingSpan { first, length, start });
                start += u64::from(length);
            }
            let mut strides = [reaches[mover].len(); 2];
            strides[mover] = 1;
            Ply { layers, mover, strides, spans, length: start }
        })
    }

    /// The standings that a pair of states can have, and whose outcome is still open.
    fn undecided(&self, own: ScoreBounds, rival: ScoreBounds) -> RangeInclusive<i32> {
        let certain = self.payoff.first + self.payoff.steps.len() as i32;
        let lowest = (self.standings.start() + own.least - rival.most).max(self.payoff.first - own.ahead);
        lowest..=(self.standings.end() + own.most - rival.least).min(certain - 1 + rival.ahead)
    }
}

impl StandingSpan {
    #[inline]
    pub fn places(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

impl Ply {
    #[inline]
    pub fn chances<'a>(&self, values: &'a [f64], places: [usize; 2]) -> ChancesByStanding<'a> {
        let span = self.spans[places[0] * self.strides[0] + places[1] * self.strides[1]];
        ChancesByStanding { first: span.first, values: &values[span.places()] }
    }
}
