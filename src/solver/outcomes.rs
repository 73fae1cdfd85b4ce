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
use crate::rules::{Action, AfterKeep, AfterSpin, BonusIcons, Decision, Entry, Gain, MOST_BOXES, Spin, Stage, State};

/// One way for a turn to end.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) chance: f64,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
    pub(crate) next: State,
}

/// Entries of one box that lead each lane to one state.
pub(super) struct OutcomeGroup<'a> {
    pub icons: BonusIcons,
    /// The number of the first entry, and the chances of each.
    pub first: usize,
    pub chances: &'a [Lanes],
    /// The sum of the chances.
    pub reached: Lanes,
}

/// Who makes the moves.
pub(crate) trait MoveChooser {
    /// The move for every hand of a stage. `arrivals` has, in the hands, how likely each is.
    fn choose_for_hands(&mut self, stage: Stage, arrivals: &Lattice) -> &Moves;

    /// The icon for three Wilds with every keep. `held` has how likely each keep is, before the spin.
    fn choose_icons(&mut self, stage: Stage, held: &[Lanes]) -> &Lattice;

    /// The box for a lost turn, which is so likely.
    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes;
}

/// Between runs, every chance in it is zero.
pub(crate) struct TurnOutcomes {
    /// The chance of dropping into each stage with each keep.
    drops: StageLattices,
    /// For each set of icons: the chance of each keep in the stage at hand, and then of each entry. They share an array
    /// so that a move is counted without a branch.
    outcomes: [Vec<Lanes>; 4],
    /// The keeps that have a chance in the stage at hand.
    held: Vec<usize>,
}

impl TurnOutcomes {
    pub(crate) fn new() -> Self {
        Self {
            drops: StageLattices::new(),
            outcomes: std::array::from_fn(|_| vec![Lanes::default(); KEEPS + MOST_ENTRIES]),
            held: Vec::new(),
        }
    }

    /// Plays the whole turn in so many lanes.
    pub(crate) fn play(&mut self, turn: &SolvedTurn, lanes: usize, mut chooser: impl MoveChooser) {
        self.outcomes[0][Keep::NONE.index()].0[..lanes].fill(1.0);
        self.roll_on(turn, turn.rules().turn_start(), &mut chooser);
        self.finish(turn, chooser);
    }

    /// Plays the rest of the turn after a move, in the first lane.
    pub(crate) fn play_after(
        &mut self,
        turn: &SolvedTurn,
        (stage, decision, action): (Stage, Decision, Action),
        mut chooser: impl MoveChooser,
    ) {
        let certain = Lanes::from_fn(|lane| f64::from(lane == 0));
        let outcomes = &mut self.outcomes[turn.variant(stage.icons)];
        match (action, decision) {
            (Action::Score(id), _) => outcomes[KEEPS + turn.entry_number(decision, id)] = certain,
            (Action::Keep(keep), _) => {
                outcomes[keep.index()] = certain;
                self.roll_on(turn, stage, &mut chooser);
            }
            (Action::Pick(icon), Decision::Wilds(held)) => match turn.rules().after_spin(turn.row(), stage, Some(icon))
            {
                AfterSpin::Roll(next) => *self.drops.get_mut(turn.slot(next)).at_mut(held.index()) = certain,
                outcome => self.end(turn, stage, outcome, certain, &mut chooser),
            },
            (Action::Pick(_), _) => unreachable!("an icon is picked at {decision:?}"),
        }
        self.finish(turn, chooser);
    }

    fn finish(&mut self, turn: &SolvedTurn, mut chooser: impl MoveChooser) {
        for stage in turn.stages().rev() {
            let drops = self.drops.get_mut(turn.slot(stage));
            passes::distribute(turn.scoring.level, drops);
            let moves = chooser.choose_for_hands(stage, drops);
            let outcomes = &mut self.outcomes[turn.variant(stage.icons)];
            dispatch!(turn.level(), simd => make_moves(simd, turn, moves, drops, outcomes));
            if stage.rolls_left > 0 {
                self.roll_on(turn, stage, &mut chooser);
            }
        }
    }

    /// Moves the chance of each keep into the stages that follow.
    fn roll_on(&mut self, turn: &SolvedTurn, stage: Stage, chooser: &mut impl MoveChooser) {
        let rules = turn.rules();
        let level = turn.scoring.level;
        let variant = turn.variant(stage.icons);
        let held = &mut self.outcomes[variant][..KEEPS];
        dispatch!(level, simd => list_held(simd, held, &mut self.held));
        if let AfterKeep::Roll(next) = rules.after_keep(stage) {
            let next = self.drops.get_mut(turn.slot(next));
            return self.held.iter().for_each(|&keep| *next.at_mut(keep) = std::mem::take(&mut held[keep]));
        }
        let spinning = Spinning { keeps: &self.held, held, picks: chooser.choose_icons(stage, held) };
        let mut endings = [None; 5];
        for (spin, outcome) in Spin::ALL.iter().filter(|&&spin| spin != Spin::Wild).zip(&mut endings) {
            let icon = spin.icon();
            let chance = rules.spin_chance(*spin);
            let picked = icon.map_or((0.0, 0.0), |icon| (encode(Action::Pick(icon)), rules.spin_chance(Spin::Wild)));
            match rules.after_spin(turn.row(), stage, icon) {
                AfterSpin::Roll(next) => {
                    let drops = self.drops.get_mut(turn.slot(next));
                    dispatch!(level, simd => spinning.drop_into(simd, chance, picked, drops));
                }
                effect => *outcome = Some((effect, dispatch!(level, simd => spinning.sum(simd, chance, picked)))),
            }
        }
        self.held.iter().for_each(|&keep| held[keep] = Lanes::default());
        endings.into_iter().flatten().for_each(|(effect, chances)| self.end(turn, stage, effect, chances, chooser));
    }

    /// Counts an icon that ends the turn.
    fn end(
        &mut self,
        turn: &SolvedTurn,
        stage: Stage,
        effect: AfterSpin,
        chances: Lanes,
        chooser: &mut impl MoveChooser,
    ) {
        let outcomes = &mut self.outcomes[turn.variant(stage.icons)][KEEPS..];
        if let AfterSpin::Write(entry) = effect {
            return outcomes[turn.scoring.number(entry)].add(&chances);
        }
        for (lane, code) in chooser.choose_zero(stage, chances).0.into_iter().enumerate() {
            let Action::Score(id) = decode(code) else { unreachable!("a lost turn ends in a box") };
            outcomes[turn.entry_number(Decision::LostTurn, id)].0[lane] += chances.0[lane];
        }
    }

    /// Hands over the outcomes that have a chance, box by box, and forgets them.
    #[inline(always)]
    pub(super) fn drain_groups(&mut self, turn: &SolvedTurn, mut each: impl FnMut(&OutcomeGroup)) {
        let scoring = &turn.scoring;
        let rules = turn.rules();
        for id in rules.writable(turn.row()).iter() {
            let numbers = scoring.numbers(turn.row(), id);
            let alike = if rules.next_state_depends_on_score(id) { 1 } else { numbers.len() };
            for icons in turn.icons() {
                let outcomes = &mut self.outcomes[turn.variant(icons)][KEEPS..][numbers.clone()];
                for (chances, first) in outcomes.chunks_mut(alike).zip(numbers.clone()) {
                    let mut reached = Lanes::default();
                    chances.iter().for_each(|chance| reached.add(chance));
                    if !reached.has_bits_of(&Lanes::default()) {
                        each(&OutcomeGroup { icons, first, chances, reached });
                        chances.fill(Lanes::default());
                    }
                }
            }
        }
    }

    /// As [`Self::drain_groups`], ending by ending, each with its lane.
    #[inline]
    pub(crate) fn drain(&mut self, turn: &SolvedTurn, block: &Block, mut each: impl FnMut(usize, Outcome)) {
        self.drain_groups(turn, |group| {
            (0..block.used).for_each(|lane| group.endings(turn, block, lane).for_each(|it| each(lane, it)))
        });
    }

    /// The endings of a state in the first lane, each with what it is worth in the turn.
    pub(crate) fn drain_with_worths(&mut self, turn: &SolvedTurn, state: State) -> Vec<(Outcome, f64)> {
        let block = Block::of(state);
        let mut all = Vec::new();
        self.drain_groups(turn, |group| {
            let worth = |outcome: &Outcome| turn.worths(group.icons)[turn.scoring.number(outcome.entry)].0[0];
            all.extend(group.endings(turn, &block, 0).map(|outcome| (outcome, worth(&outcome))));
        });
        all
    }
}

impl OutcomeGroup<'_> {
    /// Those of one lane that have a chance.
    #[inline(always)]
    pub fn endings(&self, turn: &SolvedTurn, block: &Block, lane: usize) -> impl Iterator<Item = Outcome> {
        let entries = turn.scoring.entries[self.first..].iter().zip(self.chances);
        entries.filter(move |(_, chances)| chances.0[lane] > 0.0).map(move |(&entry, chances)| {
            let (next, gain) = turn.rules().advance(block.state(lane), self.icons, entry);
            Outcome { chance: chances.0[lane], entry, gain, next }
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
            let group =
                &mut outcomes[select_unpredictable(number < FIRST_KEEP, entry, number.wrapping_sub(FIRST_KEEP))];
            group.store(group.load(simd) + alike.select(chances, zero));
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
