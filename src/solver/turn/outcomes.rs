//! Pushes probability forward through one turn, to find the chance of each [`Outcome`].
//!
//! A caller runs [`TurnOutcomes::play`] with a [`MoveChooser`], which supplies the moves of each stage, and then takes
//! the outcomes with [`TurnOutcomes::drain`]. Best play is one chooser. Others count what a tip or a habit loses.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::SolvedTurn;
use super::moves::{FIRST_KEEP, Moves, decode, encode, move_number};
use super::scoring::MOST_ENTRIES;
use super::stages::StageLattices;
use crate::dice::lattice::{KEEPS, PARTIAL_KEEPS};
use crate::dice::{Dice, Keep};
use crate::rules::{Action, AfterKeep, AfterSpin, BonusIcons, Decision, Entry, Gain, MOST_BOXES, Spin, Stage, State};
use crate::solver::lattice::{Lanes, Lattice, passes};
use crate::solver::space::Block;

/// One way for a turn to end.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) chance: f64,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
    pub(crate) next: State,
}

/// An outcome with the value of its entry, by whatever the turn was solved for.
pub(crate) struct ValuedOutcome {
    pub(crate) outcome: Outcome,
    pub(crate) value: f64,
}

/// The entries of one box that lead to the same next state, within each lane.
pub(crate) struct OutcomeGroup<'a> {
    pub icons: BonusIcons,
    /// The number of the first entry.
    pub first: usize,
    /// The chance of each entry.
    pub chances: &'a [Lanes],
    /// The sum of the chances.
    pub total: Lanes,
}

/// Supplies the moves of a turn, as codes. It is told the chance of each decision, so that it can keep counts.
pub(crate) trait MoveChooser {
    /// The move for every hand of a stage. `chances.hands` has the chance of each hand.
    fn choose_for_hands(&mut self, stage: Stage, chances: &Lattice) -> &Moves;

    /// The icon for three Wilds with every keep. `held` has the chance of each keep before the spin.
    fn choose_icons(&mut self, stage: Stage, held: &[Lanes]) -> &Lattice;

    /// The box for a turn that is lost with these chances.
    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes;
}

/// Working memory for playing a turn. After its outcomes are drained, every chance in it is zero.
pub(crate) struct TurnOutcomes {
    /// The chance of rolling into each stage with each keep.
    before_roll: StageLattices,
    /// For each set of icons: the chance of each keep in the current stage, and then of each entry. They share an array
    /// so that a move is counted without a branch.
    move_chances: [Vec<Lanes>; 4],
    /// The keeps that have a chance in the current stage.
    held_keeps: Vec<usize>,
}

impl TurnOutcomes {
    pub(crate) fn new() -> Self {
        Self {
            before_roll: StageLattices::new(),
            move_chances: std::array::from_fn(|_| vec![Lanes::default(); KEEPS + MOST_ENTRIES]),
            held_keeps: Vec::new(),
        }
    }

    /// Plays the whole turn in so many lanes.
    pub(crate) fn play(&mut self, turn: &SolvedTurn, lanes: usize, mut chooser: impl MoveChooser) {
        self.move_chances[0][Keep::NONE.index()].0[..lanes].fill(1.0);
        self.pass_keeps_on(turn, turn.rules().turn_start(), &mut chooser);
        self.play_stages(turn, chooser);
    }

    /// Plays the rest of the turn after a move, in the first lane.
    pub(crate) fn play_after(
        &mut self,
        turn: &SolvedTurn,
        stage: Stage,
        decision: Decision,
        action: Action,
        mut chooser: impl MoveChooser,
    ) {
        let certain = Lanes::from_fn(|lane| f64::from(lane == 0));
        let move_chances = &mut self.move_chances[turn.icons_index(stage.icons)];
        match (action, decision) {
            (Action::Score(id), _) => move_chances[KEEPS + turn.entry_number(decision, id)] = certain,
            (Action::Keep(keep), _) => {
                move_chances[keep.index()] = certain;
                self.pass_keeps_on(turn, stage, &mut chooser);
            }
            (Action::Pick(icon), Decision::Wilds(held)) => {
                let effect = turn.rules().after_spin(turn.row(), stage, Some(icon));
                if let AfterSpin::Roll(next) = effect {
                    *self.before_roll.get_mut(turn.stage_index(next)).at_mut(held.index()) = certain;
                } else {
                    self.end_turn(turn, stage, effect, certain, &mut chooser);
                }
            }
            (Action::Pick(_), _) => unreachable!("an icon is picked at {decision:?}"),
        }
        self.play_stages(turn, chooser);
    }

    /// Rolls the dice and makes the moves of each stage, in the order of play.
    fn play_stages(&mut self, turn: &SolvedTurn, mut chooser: impl MoveChooser) {
        for stage in turn.stages().rev() {
            let before_roll = self.before_roll.get_mut(turn.stage_index(stage));
            passes::distribute(turn.scoring.level, before_roll);
            let moves = chooser.choose_for_hands(stage, before_roll);
            let move_chances = &mut self.move_chances[turn.icons_index(stage.icons)];
            dispatch!(turn.level(), simd => make_moves(simd, turn, moves, before_roll, move_chances));
            if stage.rolls_left > 0 {
                self.pass_keeps_on(turn, stage, &mut chooser);
            }
        }
    }

    /// Moves the chance of each keep into the stages that follow.
    fn pass_keeps_on(&mut self, turn: &SolvedTurn, stage: Stage, chooser: &mut impl MoveChooser) {
        let rules = turn.rules();
        let level = turn.scoring.level;
        let icons_index = turn.icons_index(stage.icons);
        let held = &mut self.move_chances[icons_index][..KEEPS];
        dispatch!(level, simd => list_held(simd, held, &mut self.held_keeps));
        if let AfterKeep::Roll(next) = rules.after_keep(stage) {
            let next = self.before_roll.get_mut(turn.stage_index(next));
            for &keep in &self.held_keeps {
                *next.at_mut(keep) = std::mem::take(&mut held[keep]);
            }
            return;
        }
        let held_keeps = HeldKeeps { keeps: &self.held_keeps, held, picks: chooser.choose_icons(stage, held) };
        let mut turn_ends = [None; 5];
        for (spin, turn_end) in Spin::ALL.iter().filter(|&&spin| spin != Spin::Wild).zip(&mut turn_ends) {
            let icon = spin.icon();
            let chance = rules.spin_chance(*spin);
            let result = match icon {
                Some(icon) => {
                    SpinResult { chance, code: encode(Action::Pick(icon)), wild_chance: rules.spin_chance(Spin::Wild) }
                }
                None => SpinResult { chance, code: 0.0, wild_chance: 0.0 },
            };
            match rules.after_spin(turn.row(), stage, icon) {
                AfterSpin::Roll(next) => {
                    let before_roll = self.before_roll.get_mut(turn.stage_index(next));
                    dispatch!(level, simd => held_keeps.add_to(simd, result, before_roll));
                }
                effect => *turn_end = Some((effect, dispatch!(level, simd => held_keeps.sum(simd, result)))),
            }
        }
        for &keep in &self.held_keeps {
            held[keep] = Lanes::default();
        }
        for (effect, chances) in turn_ends.into_iter().flatten() {
            self.end_turn(turn, stage, effect, chances, chooser);
        }
    }

    /// Counts an icon that ends the turn.
    fn end_turn(
        &mut self,
        turn: &SolvedTurn,
        stage: Stage,
        effect: AfterSpin,
        chances: Lanes,
        chooser: &mut impl MoveChooser,
    ) {
        let move_chances = &mut self.move_chances[turn.icons_index(stage.icons)][KEEPS..];
        if let AfterSpin::Write(entry) = effect {
            return move_chances[turn.scoring.entry_number(entry)].add(&chances);
        }
        for (lane, code) in chooser.choose_zero(stage, chances).0.into_iter().enumerate() {
            let Action::Score(id) = decode(code) else { unreachable!("a lost turn ends in a box") };
            move_chances[turn.entry_number(Decision::LostTurn, id)].0[lane] += chances.0[lane];
        }
    }

    /// Calls `each` with the groups that have a chance, box by box, and resets them to zero.
    #[inline(always)]
    pub(crate) fn drain_groups(&mut self, turn: &SolvedTurn, mut each: impl FnMut(&OutcomeGroup)) {
        let scoring = &turn.scoring;
        let rules = turn.rules();
        for id in rules.available_boxes(turn.row()).iter() {
            let numbers = scoring.entry_numbers(turn.row(), id);
            let group_size = if rules.next_state_depends_on_score(id) { 1 } else { numbers.len() };
            for icons in turn.icons() {
                let move_chances = &mut self.move_chances[turn.icons_index(icons)][KEEPS..][numbers.clone()];
                for (chances, first) in move_chances.chunks_mut(group_size).zip(numbers.clone()) {
                    let mut total = Lanes::default();
                    chances.iter().for_each(|chance| total.add(chance));
                    if !total.has_bits_of(&Lanes::default()) {
                        each(&OutcomeGroup { icons, first, chances, total });
                        chances.fill(Lanes::default());
                    }
                }
            }
        }
    }

    /// As [`Self::drain_groups`], one outcome at a time, each with its lane.
    #[inline]
    pub(crate) fn drain(&mut self, turn: &SolvedTurn, block: &Block, mut each: impl FnMut(usize, Outcome)) {
        self.drain_groups(turn, |group| {
            (0..block.used).for_each(|lane| group.in_lane(turn, block, lane).for_each(|outcome| each(lane, outcome)))
        });
    }

    /// The outcomes of a state in the first lane, each with the value of its entry.
    pub(crate) fn drain_with_values(&mut self, turn: &SolvedTurn, state: State) -> Vec<ValuedOutcome> {
        let block = Block::of(state);
        let mut all = Vec::new();
        self.drain_groups(turn, |group| {
            let value =
                |outcome: &Outcome| turn.entry_values(group.icons)[turn.scoring.entry_number(outcome.entry)].0[0];
            all.extend(group.in_lane(turn, &block, 0).map(|outcome| ValuedOutcome { outcome, value: value(&outcome) }));
        });
        all
    }
}

impl OutcomeGroup<'_> {
    /// The outcomes that have a chance in one lane.
    #[inline(always)]
    pub fn in_lane(&self, turn: &SolvedTurn, block: &Block, lane: usize) -> impl Iterator<Item = Outcome> {
        let entries = turn.scoring.entries[self.first..].iter().zip(self.chances);
        entries.filter(move |(_, chances)| chances.0[lane] > 0.0).map(move |(&entry, chances)| {
            let (next, gain) = turn.rules().advance(block.state(lane), self.icons, entry);
            Outcome { chance: chances.0[lane], entry, gain, next }
        })
    }
}

/// Moves the chance of each hand to the keep or the entry that is chosen for it, and clears the lattice.
#[inline(always)]
fn make_moves<S: Simd>(
    simd: S,
    turn: &SolvedTurn,
    moves: &Moves,
    before_roll: &mut Lattice,
    move_chances: &mut [Lanes],
) {
    let zero = f64x8::splat(simd, 0.0);
    for dice in Dice::all() {
        let (_, entries) = turn.scoring.options(&turn.layout, dice);
        let chances = before_roll.hands[dice.index()].load(simd);
        let codes = &moves[dice.index()];
        before_roll.hands[dice.index()].store(zero);
        // Most hands are played alike at neighbouring subtotals, so this loop mostly runs once.
        let mut unmoved = u8::MAX;
        while unmoved != 0 {
            let code = codes.0[unmoved.trailing_zeros() as usize];
            let alike = codes.load(simd).simd_eq(code);
            let number = move_number(code);
            let entry = KEEPS + usize::from(entries[number % MOST_BOXES]);
            let sum =
                &mut move_chances[select_unpredictable(number < FIRST_KEEP, entry, number.wrapping_sub(FIRST_KEEP))];
            sum.store(sum.load(simd) + alike.select(chances, zero));
            unmoved &= !(alike.to_bitmask() as u8);
        }
    }
    before_roll.parts[..PARTIAL_KEEPS].iter_mut().for_each(|part| part.store(zero));
}

/// Lists the keeps that have a chance in any lane.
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

/// One result of a spin, other than three Wilds.
#[derive(Clone, Copy)]
struct SpinResult {
    chance: f64,
    /// The code of the move that picks its icon, or 0 if it has none.
    code: f64,
    /// The chance of three Wilds, or 0 if they cannot lead to this result.
    wild_chance: f64,
}

/// The keeps that are held as the reels spin, with their chances, and the icon that each picks for three Wilds.
struct HeldKeeps<'a> {
    keeps: &'a [usize],
    held: &'a [Lanes],
    picks: &'a Lattice,
}

impl HeldKeeps<'_> {
    /// The chance of a keep and then a result: either the result comes up itself, or three Wilds do and its icon is
    /// picked.
    #[inline(always)]
    fn chance_with<S: Simd>(&self, simd: S, keep: usize, result: SpinResult) -> f64x8<S> {
        let SpinResult { chance, code, wild_chance } = result;
        let is_picked = self.picks.at(keep).load(simd).simd_eq(code);
        self.held[keep].load(simd)
            * is_picked.select(f64x8::splat(simd, chance + wild_chance), f64x8::splat(simd, chance))
    }

    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, result: SpinResult, before_roll: &mut Lattice) {
        for &keep in self.keeps {
            let sum = before_roll.at_mut(keep);
            sum.store(sum.load(simd) + self.chance_with(simd, keep, result));
        }
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, result: SpinResult) -> Lanes {
        let mut sum = f64x8::splat(simd, 0.0);
        for &keep in self.keeps {
            sum += self.chance_with(simd, keep, result);
        }
        Lanes(sum.to_array())
    }
}
