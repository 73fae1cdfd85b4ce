//! Probability pushed forward through one turn: how likely each entry is to end it.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::lanes::{Lanes, Lattice};
use super::moves::{self, FIRST_KEEP, Moves, decode, encode};
use super::passes;
use super::scoring::MOST_ENTRIES;
use super::solved_turn::SolvedTurn;
use super::space::Block;
use super::stages::StageLattices;
use crate::dice::lattice::{KEEPS, PARTS};
use crate::dice::{Dice, Keep};
use crate::rules::{Action, Effect, Entry, Gain, MOST_BOXES, Prompt, Round, Spin, Spun, State};

/// One way for a turn to end.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub(crate) chance: f64,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
    pub(crate) next: State,
}

/// Entries of one box that lead each lane to one state.
pub(super) struct Outcome<'a> {
    pub spun: Spun,
    /// The number of the first entry, and the chances of each.
    pub first: usize,
    pub chances: &'a [Lanes],
    /// The sum of the chances.
    pub reached: Lanes,
}

/// Who makes the moves.
pub(crate) trait Chooser {
    /// The move for every hand of a stage. `arrivals` has, in the hands, how likely each is.
    fn choose_for_hands(&mut self, round: Round, arrivals: &Lattice) -> &Moves;

    /// The icon for three Wilds with every keep. `held` has how likely each keep is, before the spin.
    fn choose_icons(&mut self, round: Round, held: &[Lanes]) -> &Lattice;

    /// The box for a lost turn, which is so likely.
    fn choose_zero(&mut self, round: Round, chances: Lanes) -> Lanes;
}

/// Between runs, every chance in it is zero.
pub(crate) struct Flow {
    /// The chance of dropping into each stage with each keep.
    drops: StageLattices,
    /// For each set of icons: the chance of each keep in the stage at hand, and then of each entry. They share an array
    /// so that a move is counted without a branch.
    outcomes: [Vec<Lanes>; 4],
    /// The keeps that have a chance in the stage at hand.
    held: Vec<usize>,
}

impl Flow {
    pub(crate) fn new() -> Self {
        Self {
            drops: StageLattices::new(),
            outcomes: std::array::from_fn(|_| vec![Lanes::default(); KEEPS + MOST_ENTRIES]),
            held: Vec::new(),
        }
    }

    /// Plays the whole turn in so many lanes.
    pub(crate) fn play(&mut self, turn: &SolvedTurn, lanes: usize, mut chooser: impl Chooser) {
        self.outcomes[0][Keep::NONE.index()].0[..lanes].fill(1.0);
        self.roll_on(turn, turn.rules().opening(), &mut chooser);
        self.finish(turn, chooser);
    }

    /// Plays the rest of the turn after a move, in the first lane.
    pub(crate) fn play_after(
        &mut self,
        turn: &SolvedTurn,
        (round, prompt, action): (Round, Prompt, Action),
        mut chooser: impl Chooser,
    ) {
        let certain = Lanes::from_fn(|lane| f64::from(lane == 0));
        let outcomes = &mut self.outcomes[turn.variant(round.spun)];
        match (action, prompt) {
            (Action::Score(id), _) => outcomes[KEEPS + turn.entry_number(prompt, id)] = certain,
            (Action::Keep(keep), _) => {
                outcomes[keep.index()] = certain;
                self.roll_on(turn, round, &mut chooser);
            }
            (Action::Pick(icon), Prompt::Wilds(held)) => match turn.rules().effect(turn.row(), round, Some(icon)) {
                Effect::Drop(next) => *self.drops.get_mut(turn.stage(next)).at_mut(held.index()) = certain,
                ending => self.end(turn, round, ending, certain, &mut chooser),
            },
            (Action::Pick(_), _) => unreachable!("an icon is picked at {prompt:?}"),
        }
        self.finish(turn, chooser);
    }

    fn finish(&mut self, turn: &SolvedTurn, mut chooser: impl Chooser) {
        for round in turn.rounds().rev() {
            let drops = self.drops.get_mut(turn.stage(round));
            passes::spread(turn.scoring.level, drops);
            let moves = chooser.choose_for_hands(round, drops);
            let outcomes = &mut self.outcomes[turn.variant(round.spun)];
            dispatch!(turn.level(), simd => make_moves(simd, turn, moves, drops, outcomes));
            if round.left > 0 {
                self.roll_on(turn, round, &mut chooser);
            }
        }
    }

    /// Moves the chance of each keep into the stages that follow.
    fn roll_on(&mut self, turn: &SolvedTurn, round: Round, chooser: &mut impl Chooser) {
        let rules = turn.rules();
        let level = turn.scoring.level;
        let variant = turn.variant(round.spun);
        let held = &mut self.outcomes[variant][..KEEPS];
        dispatch!(level, simd => list_held(simd, held, &mut self.held));
        if rules.machine().is_none() {
            let next = self.drops.get_mut(turn.stage(Round { left: round.left - 1, ..round }));
            return self.held.iter().for_each(|&keep| *next.at_mut(keep) = std::mem::take(&mut held[keep]));
        }
        let spinning = Spinning { keeps: &self.held, held, picks: chooser.choose_icons(round, held) };
        let mut endings = [None; 5];
        for (spin, ending) in Spin::ALL.iter().filter(|&&spin| spin != Spin::Wild).zip(&mut endings) {
            let icon = spin.icon();
            let chance = rules.spin_chance(*spin);
            let picked = icon.map_or((0.0, 0.0), |icon| (encode(Action::Pick(icon)), rules.spin_chance(Spin::Wild)));
            match rules.effect(turn.row(), round, icon) {
                Effect::Drop(next) => {
                    let drops = self.drops.get_mut(turn.stage(next));
                    dispatch!(level, simd => spinning.drop_into(simd, chance, picked, drops));
                }
                effect => *ending = Some((effect, dispatch!(level, simd => spinning.sum(simd, chance, picked)))),
            }
        }
        self.held.iter().for_each(|&keep| held[keep] = Lanes::default());
        endings.into_iter().flatten().for_each(|(effect, chances)| self.end(turn, round, effect, chances, chooser));
    }

    /// Counts an icon that ends the turn.
    fn end(&mut self, turn: &SolvedTurn, round: Round, effect: Effect, chances: Lanes, chooser: &mut impl Chooser) {
        let outcomes = &mut self.outcomes[turn.variant(round.spun)][KEEPS..];
        if let Effect::Write(entry) = effect {
            return outcomes[turn.scoring.number(entry)].add(&chances);
        }
        for (lane, code) in chooser.choose_zero(round, chances).0.into_iter().enumerate() {
            let Action::Score(id) = decode(code) else { unreachable!("a lost turn ends in a box") };
            outcomes[turn.entry_number(Prompt::LostTurn, id)].0[lane] += chances.0[lane];
        }
    }

    /// Hands over the outcomes that have a chance, box by box, and forgets them.
    #[inline(always)]
    pub(super) fn drain_outcomes(&mut self, turn: &SolvedTurn, mut each: impl FnMut(&Outcome)) {
        let scoring = &turn.scoring;
        let rules = turn.rules();
        for id in rules.writable(turn.row()).iter() {
            let numbers = scoring.numbers(turn.row(), id);
            let alike = if rules.leads_apart(id) { 1 } else { numbers.len() };
            for spun in turn.icons() {
                let outcomes = &mut self.outcomes[turn.variant(spun)][KEEPS..][numbers.clone()];
                for (chances, first) in outcomes.chunks_mut(alike).zip(numbers.clone()) {
                    let mut reached = Lanes::default();
                    chances.iter().for_each(|chance| reached.add(chance));
                    if !reached.has_bits_of(&Lanes::default()) {
                        each(&Outcome { spun, first, chances, reached });
                        chances.fill(Lanes::default());
                    }
                }
            }
        }
    }

    /// As [`Self::drain_outcomes`], ending by ending, each with its lane.
    #[inline]
    pub(crate) fn drain(&mut self, turn: &SolvedTurn, block: &Block, mut each: impl FnMut(usize, Ending)) {
        self.drain_outcomes(turn, |outcome| {
            (0..block.used).for_each(|lane| outcome.endings(turn, block, lane).for_each(|it| each(lane, it)))
        });
    }

    /// The endings of a state in the first lane, each with what it is worth in the turn.
    pub(crate) fn drain_with_worths(&mut self, turn: &SolvedTurn, state: State) -> Vec<(Ending, f64)> {
        let block = Block::of(state);
        let mut all = Vec::new();
        self.drain_outcomes(turn, |outcome| {
            let worth = |ending: &Ending| turn.worths(outcome.spun)[turn.scoring.number(ending.entry)].0[0];
            all.extend(outcome.endings(turn, &block, 0).map(|ending| (ending, worth(&ending))));
        });
        all
    }
}

impl Outcome<'_> {
    /// Those of one lane that have a chance.
    #[inline(always)]
    pub fn endings(&self, turn: &SolvedTurn, block: &Block, lane: usize) -> impl Iterator<Item = Ending> {
        let entries = turn.scoring.entries[self.first..].iter().zip(self.chances);
        entries.filter(move |(_, chances)| chances.0[lane] > 0.0).map(move |(&entry, chances)| {
            let (next, gain) = turn.rules().advance(block.state(lane), self.spun, entry);
            Ending { chance: chances.0[lane], entry, gain, next }
        })
    }
}

/// Moves the chance of each hand to the keep or the entry that is chosen for it, and clears the lattice.
#[inline(always)]
fn make_moves<S: Simd>(simd: S, turn: &SolvedTurn, moves: &Moves, drops: &mut Lattice, outcomes: &mut [Lanes]) {
    let zero = f64x8::splat(simd, 0.0);
    for dice in Dice::all() {
        let (_, entries) = turn.scoring.options(&turn.layout, dice);
        let chances = drops.hands[dice.index()].load(simd);
        let codes = &moves[dice.index()];
        drops.hands[dice.index()].store(zero);
        // Most hands are played alike at neighbouring subtotals, so this loop mostly runs once.
        let mut unmoved = u8::MAX;
        while unmoved != 0 {
            let code = codes.0[unmoved.trailing_zeros() as usize];
            let alike = codes.load(simd).simd_eq(code);
            let number = moves::number(code);
            let entry = KEEPS + usize::from(entries[number % MOST_BOXES]);
            let outcome =
                &mut outcomes[select_unpredictable(number < FIRST_KEEP, entry, number.wrapping_sub(FIRST_KEEP))];
            outcome.store(outcome.load(simd) + alike.select(chances, zero));
            unmoved &= !(alike.to_bitmask() as u8);
        }
    }
    drops.parts[..PARTS].iter_mut().for_each(|part| part.store(zero));
}

#[inline(always)]
fn list_held<S: Simd>(simd: S, chances: &[Lanes], keeps: &mut Vec<usize>) {
    keeps.resize(KEEPS, 0);
    let mut found = 0;
    for (keep, chance) in chances.iter().enumerate() {
        keeps[found] = keep;
        found += usize::from(chance.load(simd).simd_gt(0.0).any_true());
    }
    keeps.truncate(found);
}

/// The keeps that are held as the reels spin.
struct Spinning<'a> {
    keeps: &'a [usize],
    held: &'a [Lanes],
    picks: &'a Lattice,
}

impl Spinning<'_> {
    /// The chance of a keep and then an icon: it comes up itself, or Wilds do and this code is picked.
    #[inline(always)]
    fn share<S: Simd>(&self, simd: S, keep: usize, chance: f64, (code, wild): (f64, f64)) -> f64x8<S> {
        let is_picked = self.picks.at(keep).load(simd).simd_eq(code);
        self.held[keep].load(simd) * is_picked.select(f64x8::splat(simd, chance + wild), f64x8::splat(simd, chance))
    }

    #[inline(always)]
    fn drop_into<S: Simd>(&self, simd: S, chance: f64, picked: (f64, f64), drops: &mut Lattice) {
        for &keep in self.keeps {
            let drop = drops.at_mut(keep);
            drop.store(drop.load(simd) + self.share(simd, keep, chance, picked));
        }
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, chance: f64, picked: (f64, f64)) -> Lanes {
        let mut sum = f64x8::splat(simd, 0.0);
        for &keep in self.keeps {
            sum += self.share(simd, keep, chance, picked);
        }
        Lanes(sum.to_array())
    }
}
