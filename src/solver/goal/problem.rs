//! A goal as the solver sees it, and the margins that it has to be solved for.
//!
//! A *margin* is the player's total less a baseline: a target, a rival's total, or 0. The finished game pays a
//! [`Payoff`], which is a function of the margin. A *ply* is one turn by either side; without a rival they are all the
//! player's. Each state is solved only for the margins that it can have and whose result is still open.

use std::ops::{Range, RangeInclusive};

use crate::rules::{Rules, State};
use crate::solver::bounds::{BoundsTable, ScoreBounds};
use crate::solver::lattice::LANES;
use crate::solver::space::StateSpace;

/// What each final margin pays: 0 below `first`, then `steps`, then 1. It never falls.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Payoff {
    pub(crate) first: i32,
    pub(crate) steps: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct GoalProblem {
    pub(crate) root: State,
    /// The margins at the root to solve for.
    pub(crate) margins: RangeInclusive<i32>,
    pub(crate) payoff: Payoff,
    /// The state of a rival who takes every other turn, and plays to win.
    pub(crate) rival: Option<State>,
}

impl Payoff {
    /// Pays 1 from a margin of 0 on.
    pub(crate) fn target() -> Self {
        Self { first: 0, steps: Vec::new() }
    }

    /// Pays 1 for a lead, and a half for a tie.
    pub(crate) fn lead() -> Self {
        Self { first: 0, steps: vec![0.5] }
    }

    pub(crate) fn at(&self, margin: i32) -> f64 {
        ChancesByMargin { first: self.first, values: &self.steps }.at(margin)
    }
}

/// The chances of one state, by margin: 0 below the values, and 1 above them.
#[derive(Clone, Copy, Default)]
pub(super) struct ChancesByMargin<'a> {
    pub first: i32,
    pub values: &'a [f64],
}

impl ChancesByMargin<'_> {
    #[inline]
    pub fn at(&self, margin: i32) -> f64 {
        usize::try_from(margin - self.first).map_or(0.0, |offset| self.values.get(offset).copied().unwrap_or(1.0))
    }

    /// The chances of eight consecutive margins.
    #[inline(always)]
    pub fn lanes(&self, margin: i32) -> [f64; LANES] {
        let offset = margin - self.first;
        match self.values.get(offset as usize..).and_then(<[f64]>::first_chunk) {
            Some(inside) => *inside,
            None if offset <= -(LANES as i32) => [0.0; LANES],
            None if offset >= self.values.len() as i32 => [1.0; LANES],
            None => std::array::from_fn(|lane| self.at(margin + lane as i32)),
        }
    }
}

/// The margins that a state is solved for, and where their chances are among the values of its ply.
#[derive(Clone, Copy)]
pub(super) struct MarginSpan {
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
    pub spans: Vec<MarginSpan>,
    /// How many values the ply has. It may exceed a 32-bit `usize` until it has passed the memory check.
    pub length: u64,
}

impl GoalProblem {
    /// The player's states and the rival's. A missing rival is treated as one whose card is full.
    pub(super) fn spaces(&self, rules: &Rules) -> [StateSpace; 2] {
        let mut full = State::default();
        full.row.filled = rules.boxes();
        full.upper = rules.threshold();
        [self.root, self.rival.unwrap_or(full)].map(|root| StateSpace::new(rules, root))
    }

    /// Every ply from the root to the end of the game.
    pub(super) fn plies<'a>(&'a self, rules: &'a Rules, spaces: &'a [StateSpace; 2]) -> impl Iterator<Item = Ply> {
        let bounds = spaces.each_ref().map(|space| BoundsTable::new(rules, space));
        let can_move = |layers: [usize; 2], side: usize| layers[side] < spaces[side].turns();
        // A full card is skipped.
        let turn_of = move |layers, side| (layers, if can_move(layers, side) { side } else { 1 - side });
        let following = move |&(mut layers, mover): &([usize; 2], usize)| {
            can_move(layers, mover).then(|| {
                layers[mover] += 1;
                turn_of(layers, 1 - mover)
            })
        };
        // In Slots the states of a row share work at equal margins, so their lanes have to line up.
        let grid = if rules.has_bonus_icon() { LANES as i32 } else { 1 };
        std::iter::successors(Some(turn_of([0, 0], 0)), following).map(move |(layers, mover)| {
            let layer_bounds = [0, 1].map(|side| bounds[side].of_layer(layers[side]));
            let mut spans = Vec::with_capacity(layer_bounds[0].len() * layer_bounds[1].len());
            let mut start = 0;
            for &waiting in &layer_bounds[1 - mover] {
                for &moving in &layer_bounds[mover] {
                    let open =
                        if mover == 0 { self.undecided(moving, waiting) } else { self.undecided(waiting, moving) };
                    let first =
                        if open.is_empty() { *open.start() } else { open.start() - open.start().rem_euclid(grid) };
                    let length = ((open.end() + 1 - first).max(0) as u32).next_multiple_of(LANES as u32);
                    spans.push(MarginSpan { first, length, start });
                    start += u64::from(length);
                }
            }
            let mut strides = [layer_bounds[mover].len(); 2];
            strides[mover] = 1;
            Ply { layers, mover, strides, spans, length: start }
        })
    }

    /// The margins that a pair of states can have, and whose result is still open.
    fn undecided(&self, own: ScoreBounds, rival: ScoreBounds) -> RangeInclusive<i32> {
        let certain = self.payoff.first + self.payoff.steps.len() as i32;
        let lowest = (self.margins.start() + own.least - rival.most).max(self.payoff.first - own.ahead);
        lowest..=(self.margins.end() + own.most - rival.least).min(certain - 1 + rival.ahead)
    }
}

impl MarginSpan {
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

impl Ply {
    /// The chances of a pair of states, given by their offsets in their layers.
    #[inline]
    pub fn chances<'a>(&self, values: &'a [f64], offsets: [usize; 2]) -> ChancesByMargin<'a> {
        let span = self.spans[offsets[0] * self.strides[0] + offsets[1] * self.strides[1]];
        ChancesByMargin { first: span.first, values: &values[span.range()] }
    }
}
