//! What the habits of one rule set come to under another: their cost, and the decisions that matter most.

use crate::dice::{Dice, Keep};
use crate::game::{Card, Position};
use crate::rules::{Boxes, Decision, Row, Rules, Stage, State};

/// A decision at which the habit is illegal or loses.
#[derive(Clone, Copy)]
pub(crate) struct Clash {
    pub state: State,
    pub roll: u8,
    pub extra_spin: bool,
    pub decision: Decision,
    /// How often a game it comes up.
    pub chance: f64,
    /// What the habit loses or, where it is illegal, what the forced move would lose under the habit's own rules.
    pub cost: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Clashes {
    pub loss: f64,
    pub changed_moves: f64,
    /// Those that matter most, first.
    pub heaviest: Vec<Clash>,
    /// No lighter clash can be among them.
    lightest: f64,
}

fn prompts() -> impl Iterator<Item = Decision> {
    Dice::all().map(Decision::Rolled).chain(Keep::all().map(Decision::Wilds)).chain([Decision::LostTurn])
}

impl Clash {
    /// `state` is that in which the turn began.
    pub fn new(rules: &Rules, state: State, (stage, decision): (Stage, Decision), chance: f64, cost: f64) -> Self {
        let state = rules.collect(state, stage.icons).0;
        let roll = rules.roll_number(stage, decision.dice().is_some());
        Self { state, roll, extra_spin: stage.extra_spin, decision, chance, cost }
    }

    /// The decision on a card for its state, if the rules have both.
    pub fn position(&self, rules: &Rules, card: &str) -> Option<Position> {
        Position::at(&Card::parse(rules, card).ok()?, self.decision, self.roll.into(), self.extra_spin).ok()
    }

    pub fn weight(&self) -> f64 {
        self.chance * self.cost
    }

    pub fn to_numbers(self) -> [f64; 8] {
        let State { row, upper } = self.state;
        let decision = prompts().take_while(|&it| it != self.decision).count();
        let filled = row.filled.0.into();
        let yahtzee = row.yahtzee.into();
        let extra_spin = self.extra_spin.into();
        [filled, yahtzee, upper.into(), self.roll.into(), extra_spin, decision as f64, self.chance, self.cost]
    }

    pub fn restore(
        rules: &Rules,
        [filled, yahtzee, upper, roll, extra_spin, decision, chance, cost]: [f64; 8],
    ) -> Option<Self> {
        let row = Row { filled: Boxes(filled as u16).among(rules.boxes()), yahtzee: yahtzee > 0.0 };
        let state = State { row, upper: upper as u8 };
        let decision = prompts().nth(decision as usize)?;
        Some(Self { state, roll: roll as u8, extra_spin: extra_spin > 0.0, decision, chance, cost })
    }
}

impl Clashes {
    /// Whether a clash of this weight may be among the heaviest.
    pub fn may_hold(&self, weight: f64) -> bool {
        weight >= self.lightest
    }

    /// Keeps a clash if it may be among the `count` heaviest.
    pub fn consider(&mut self, clash: Clash, count: usize) {
        if self.may_hold(clash.weight()) {
            self.heaviest.push(clash);
        }
        if self.heaviest.len() > 2 * count {
            self.keep_heaviest(count);
            self.lightest = self.heaviest.last().map_or(f64::INFINITY, Clash::weight);
        }
    }

    pub fn add(&mut self, other: Self, count: usize) {
        self.loss += other.loss;
        self.changed_moves += other.changed_moves;
        other.heaviest.into_iter().for_each(|clash| self.consider(clash, count));
    }

    pub fn keep_heaviest(&mut self, count: usize) {
        self.heaviest.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        self.heaviest.truncate(count);
    }

    /// The two sums, the number of clashes, and then each.
    pub fn to_numbers(&self) -> Vec<f64> {
        let head = [self.loss, self.changed_moves, self.heaviest.len() as f64];
        head.into_iter().chain(self.heaviest.iter().flat_map(|clash| clash.to_numbers())).collect()
    }

    /// Takes what [`Self::to_numbers`] gave from the start of some numbers.
    pub fn restore(rules: &Rules, numbers: &mut &[f64]) -> Option<Self> {
        let &[loss, changed_moves, count] = numbers.split_off(..3)? else { return None };
        let (clashes, _) = numbers.split_off(..8 * count as usize)?.as_chunks();
        let heaviest = clashes.iter().map(|&clash| Clash::restore(rules, clash)).collect::<Option<_>>()?;
        Some(Self { loss, changed_moves, heaviest, lightest: 0.0 })
    }
}
