//! A plain solver that shares only the rules and the game's state machine with the fast one: no lattice, no lanes, no
//! merged subtotals and no bounds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::dice::{Dice, DiceCount, Keep};
use crate::game::{Phase, Step, Turn};
use crate::rules::{Action, BoxId, Decision, Gain, Rules, Spin, Stage, State};
use crate::solver::StateAndTotal;

/// The chance of each hand after a keep, counted over every way for the other dice to land.
fn rolls(keep: Keep, dice: DiceCount) -> &'static [(Dice, f64)] {
    type Chances = Vec<(Dice, f64)>;
    static ROLLS: LazyLock<[Vec<Chances>; 2]> = LazyLock::new(|| {
        [DiceCount::Five, DiceCount::Six].map(|dice| dice.keeps().map(|keep| count(keep, dice)).collect())
    });
    fn count(keep: Keep, dice: DiceCount) -> Chances {
        let rolled = (dice.get() - keep.size()) as u32;
        let all = 6u32.pow(rolled);
        let mut ways = FxHashMap::default();
        for roll in 0..all {
            let new = (0..rolled).map(|place| (roll / 6u32.pow(place) % 6 + 1) as u8);
            *ways.entry(Dice::new(keep.faces().chain(new).collect::<Vec<_>>()).unwrap()).or_insert(0.0) += 1.0;
        }
        ways.into_iter().map(|(dice, ways)| (dice, ways / f64::from(all))).collect()
    }
    &ROLLS[usize::from(dice == DiceCount::Six)][keep.index()]
}

/// Whether a player will not make a move, unless the same goes for every other.
pub type Avoids<'a> = &'a dyn Fn(State, Stage, Decision, Action) -> bool;
const FREE: Avoids = &|_, _, _, _| false;

struct Search<'a, F> {
    rules: &'a Rules,
    avoids: Avoids<'a>,
    side: StateAndTotal,
    after: F,
    /// Listed by the dice on the table, since hashing these keys would be half of the search's time.
    known: Vec<Vec<(Stage, Phase, f64)>>,
}

fn shown(turn: Turn) -> usize {
    match turn.phase {
        Phase::Decide(Decision::Rolled(dice)) => dice.count().keep_count() + dice.index(),
        _ => turn.held.index(),
    }
}

impl<F: FnMut(StateAndTotal) -> f64> Search<'_, F> {
    fn value(&mut self, turn: Turn) -> f64 {
        let shown = shown(turn);
        if let Some(&(.., value)) = self.known[shown].iter().find(|seen| (seen.0, seen.1) == (turn.stage, turn.phase)) {
            return value;
        }
        let rules = self.rules;
        let value = match turn.phase {
            Phase::Spin => {
                Spin::ALL.iter().map(|&spin| rules.spin_chance(spin) * self.take(turn, Step::Spin(spin))).sum()
            }
            Phase::Roll => rolls(turn.held, rules.dice())
                .iter()
                .map(|&(dice, chance)| chance * self.take(turn, Step::Roll(dice)))
                .sum(),
            Phase::Decide(decision) => {
                let legal = rules.actions(turn.row, turn.stage, decision);
                let avoids = self.avoids;
                let state = self.side.state;
                let willing = legal.clone().filter(|&action| !avoids(state, turn.stage, decision, action));
                let mut value = |action| self.take(turn, Step::Move(action));
                willing.map(&mut value).reduce(f64::max).unwrap_or_else(|| legal.map(value).fold(f64::MIN, f64::max))
            }
        };
        self.known[shown].push((turn.stage, turn.phase, value));
        value
    }

    fn take(&mut self, mut turn: Turn, step: Step) -> f64 {
        let Some(entry) = turn.apply(self.rules, step) else { return self.value(turn) };
        let (state, gain) = self.rules.advance(self.side.state, turn.stage.extras, entry);
        (self.after)(StateAndTotal { state, total: self.side.total + u32::from(gain.total()) })
    }
}

/// The most that one turn can make of `after`.
fn best_turn(rules: &Rules, side: StateAndTotal, after: impl FnMut(StateAndTotal) -> f64) -> f64 {
    bound_turn(rules, FREE, side, after)
}

fn bound_turn(rules: &Rules, avoids: Avoids, side: StateAndTotal, after: impl FnMut(StateAndTotal) -> f64) -> f64 {
    let known = vec![Vec::new(); rules.dice().keep_count() + rules.dice().hand_count()];
    Search { rules, avoids, side, after, known }.value(Turn::start(rules, side.state.row))
}

/// The expected points still to come.
pub fn expected(rules: &Rules, state: State, known: &mut FxHashMap<State, f64>) -> f64 {
    expected_if(rules, FREE, state, known)
}

pub fn expected_if(rules: &Rules, avoids: Avoids, state: State, known: &mut FxHashMap<State, f64>) -> f64 {
    if rules.open(state.row).is_empty() || known.contains_key(&state) {
        return known.get(&state).copied().unwrap_or(0.0);
    }
    let value = bound_turn(rules, avoids, StateAndTotal { state, total: 0 }, |next| {
        f64::from(next.total) + expected_if(rules, avoids, next.state, known)
    });
    *known.entry(state).or_insert(value)
}

/// The most that can be expected of a function of the final total.
pub fn goal(
    rules: &Rules,
    side: StateAndTotal,
    payoff: &dyn Fn(u32) -> f64,
    known: &mut FxHashMap<StateAndTotal, f64>,
) -> f64 {
    if let Some(&value) = known.get(&side) {
        return value;
    }
    let is_over = rules.open(side.state.row).is_empty();
    let value =
        if is_over { payoff(side.total) } else { best_turn(rules, side, |next| goal(rules, next, payoff, known)) };
    *known.entry(side).or_insert(value)
}

/// The chance that the side to move wins, when both play for that.
pub fn duel(
    rules: &Rules,
    mover: StateAndTotal,
    other: StateAndTotal,
    known: &mut FxHashMap<(State, State, i64), f64>,
) -> f64 {
    let key = (mover.state, other.state, i64::from(mover.total) - i64::from(other.total));
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let value = match [mover, other].map(|side| rules.open(side.state.row).is_empty()) {
        [true, true] => (key.2.signum() + 1) as f64 / 2.0,
        [true, false] => 1.0 - duel(rules, other, mover, known),
        [false, _] => best_turn(rules, mover, |next| 1.0 - duel(rules, other, next, known)),
    };
    *known.entry(key).or_insert(value)
}

/// Play for expected score, found by pushing chances through the game's state machine.
pub struct BestPlay<'a> {
    rules: &'a Rules,
    values: FxHashMap<State, f64>,
    known: FxHashMap<State, Future>,
}

/// What is still to come from a state.
#[derive(Clone, Default)]
pub struct Future {
    /// By the points, and by whether they include a Yahtzee bonus.
    pub scores: BTreeMap<(u32, bool), f64>,
    /// By the box and its points.
    pub boxes: BTreeMap<(BoxId, u16), f64>,
    pub upper_bonus: f64,
    pub yahtzee_bonus: f64,
}

impl<'a> BestPlay<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, values: FxHashMap::default(), known: FxHashMap::default() }
    }

    /// From some point of the turn that begins in a state.
    pub fn outcomes(&mut self, state: State, from: Turn) -> Vec<(f64, BoxId, Gain, State)> {
        let rules = self.rules;
        let values = &mut self.values;
        let known = vec![Vec::new(); rules.dice().keep_count() + rules.dice().hand_count()];
        let after = |next: StateAndTotal| f64::from(next.total) + expected(rules, next.state, values);
        let mut search = Search { rules, avoids: FREE, side: StateAndTotal { state, total: 0 }, after, known };
        let mut wave = vec![(from, 1.0)];
        let mut outcomes = Vec::<(f64, BoxId, Gain, State)>::new();
        while !wave.is_empty() {
            let mut next = vec![Vec::<(Turn, f64)>::new(); rules.dice().keep_count() + rules.dice().hand_count()];
            for (turn, reached) in wave {
                let steps: Vec<_> = match turn.phase {
                    Phase::Spin => Spin::ALL.iter().map(|&spin| (Step::Spin(spin), rules.spin_chance(spin))).collect(),
                    Phase::Roll => {
                        rolls(turn.held, rules.dice()).iter().map(|&(dice, it)| (Step::Roll(dice), it)).collect()
                    }
                    Phase::Decide(decision) => {
                        let floor = search.value(turn) - 1e-9;
                        let mut moves = rules.actions(turn.row, turn.stage, decision).map(Step::Move);
                        vec![(moves.find(|&step| search.take(turn, step) >= floor).unwrap(), 1.0)]
                    }
                };
                for (step, chance) in steps.into_iter().filter(|&(_, chance)| chance > 0.0) {
                    let mut turn = turn;
                    let chance = reached * chance;
                    if let Some(entry) = turn.apply(rules, step) {
                        let (after, gain) = rules.advance(state, turn.stage.extras, entry);
                        let is_same = |it: &&mut (f64, BoxId, Gain, State)| {
                            (it.3, it.2.points, it.2.total()) == (after, gain.points, gain.total())
                        };
                        match outcomes.iter_mut().find(is_same) {
                            Some(same) => same.0 += chance,
                            None => outcomes.push((chance, entry.id, gain, after)),
                        }
                        continue;
                    }
                    let turns = &mut next[shown(turn)];
                    match turns.iter_mut().find(|(it, _)| (it.stage, it.phase) == (turn.stage, turn.phase)) {
                        Some((_, sum)) => *sum += chance,
                        None => turns.push((turn, chance)),
                    }
                }
            }
            wave = next.concat();
        }
        outcomes
    }

    pub fn future(&mut self, state: State) -> &Future {
        if !self.known.contains_key(&state) {
            let mut all = Future::default();
            let is_over = self.rules.open(state.row).is_empty();
            all.scores.extend(is_over.then_some(((0, false), 1.0)));
            for (chance, id, gain, next) in
                if is_over { Vec::new() } else { self.outcomes(state, Turn::start(self.rules, state.row)) }
            {
                let later = self.future(next);
                for (&(points, has_bonus), its) in &later.scores {
                    let score = (points + u32::from(gain.total()), has_bonus || gain.yahtzee_bonus > 0);
                    *all.scores.entry(score).or_default() += chance * its;
                }
                for (&entry, its) in later.boxes.iter().chain([(&(id, gain.points), &1.0)]) {
                    *all.boxes.entry(entry).or_default() += chance * its;
                }
                all.upper_bonus += chance * (f64::from(gain.upper_bonus) + later.upper_bonus);
                all.yahtzee_bonus += chance * (f64::from(gain.yahtzee_bonus) + later.yahtzee_bonus);
            }
            self.known.insert(state, all);
        }
        &self.known[&state]
    }

    /// The states whose futures are known.
    pub fn states(&self) -> Vec<State> {
        self.known.keys().copied().collect()
    }

    /// The mean of a function of the final total.
    pub fn mean(&mut self, side: StateAndTotal, of: &dyn Fn(u32) -> f64) -> f64 {
        self.future(side.state).scores.iter().map(|(&(points, _), chance)| chance * of(side.total + points)).sum()
    }

    /// The most that one turn can make of [`Self::mean`].
    pub fn lookahead(&mut self, side: StateAndTotal, payoff: &dyn Fn(u32) -> f64) -> f64 {
        let mut known = FxHashMap::default();
        best_turn(self.rules, side, |next| *known.entry(next).or_insert_with(|| self.mean(next, payoff)))
    }
}
