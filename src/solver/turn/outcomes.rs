//! Pushes probability forward through one turn, to find the chance of each [`Outcome`].
//!
//! A caller runs [`TurnOutcomes::play`] with a [`MoveChooser`], which supplies the moves of each stage, and then takes
//! the outcomes with [`TurnOutcomes::drain`]. Best play is one chooser. Others count what a tip or a habit loses.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::SolvedTurn;
use super::moves::{FIRST_KEEP, MOVE_NUMBERS, Moves, encode, move_number};
use super::stages::StageLattices;
use crate::dice::{DiceCount, Keep};
use crate::rules::{Action, AfterKeep, AfterSpin, Decision, Entry, Extras, Gain, Row, Rules, Spin, Stage, State};
use crate::solver::lattice::{LANES, Lanes, Lattice, passes, unroll};
use crate::solver::space::Block;

/// One way for a turn to end.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) chance: f64,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
    /// The value of the entry, by whatever the turn was solved for.
    pub(crate) value: f64,
}

/// The entries of one box that lead to the same next state, within each lane.
pub(crate) struct OutcomeGroup<'a> {
    pub(crate) entries: &'a [Entry],
    /// The chance of each entry.
    pub(crate) chances: &'a [Lanes],
    /// The value of each entry, by whatever the turn was solved for.
    pub(crate) values: &'a [Lanes],
    /// The sum of the chances.
    pub(crate) total: Lanes,
    pub(crate) next: NextStates,
    /// The Yahtzee bonus that an entry wins, without that bonus for its dice and with it.
    yahtzee_bonus: [u16; 2],
}

/// The state that one entry leads to from each lane of a block.
pub(crate) struct NextStates {
    pub(crate) row: Row,
    pub(crate) subtotals: [u8; LANES],
    /// The upper bonus that is won on the way.
    pub(crate) upper_bonus: [u16; LANES],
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

/// By the number of a move: the chance of each entry, and of each keep in the current stage.
type MoveChances = [Lanes; MOVE_NUMBERS];

/// Working memory for playing a turn. After its outcomes are drained, every chance in it is zero.
pub(crate) struct TurnOutcomes {
    /// The chance of rolling into each stage with each keep.
    before_roll: StageLattices,
    /// By the index of the extras.
    move_chances: Vec<Box<MoveChances>>,
    /// The keeps that have a chance in the current stage.
    held_keeps: Vec<usize>,
}

impl TurnOutcomes {
    pub(crate) fn new(dice: DiceCount) -> Self {
        Self { before_roll: StageLattices::new(dice), move_chances: Vec::new(), held_keeps: Vec::new() }
    }

    /// Plays the whole turn in so many lanes.
    pub(crate) fn play(&mut self, turn: &SolvedTurn, lanes: usize, mut chooser: impl MoveChooser) {
        let start = self.make_room(turn);
        self.move_chances[turn.extras_index(start.extras)][FIRST_KEEP + Keep::NONE.index()].0[..lanes].fill(1.0);
        self.pass_keeps_on(turn, start, &mut chooser);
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
        self.make_room(turn);
        let certain = Lanes::from_fn(|lane| f64::from(lane == 0));
        let move_chances = &mut self.move_chances[turn.extras_index(stage.extras)];
        match (action, decision) {
            (Action::Score(id), _) => move_chances[turn.entry_number(stage, decision, id)] = certain,
            (Action::Keep(keep), _) => {
                move_chances[FIRST_KEEP + keep.index()] = certain;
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

    /// Allocates the chances for all the extras of a turn, and returns its start.
    fn make_room(&mut self, turn: &SolvedTurn) -> Stage {
        let start = turn.rules().turn_start(turn.row());
        let highest = turn.all_extras().map(Extras::index).fold(start.extras.index(), usize::max);
        while self.move_chances.len() <= highest {
            self.move_chances.push(Box::new([Lanes::default(); _]));
        }
        start
    }

    /// Rolls the dice and makes the moves of each stage, in the order of play.
    fn play_stages(&mut self, turn: &SolvedTurn, mut chooser: impl MoveChooser) {
        for stage in turn.stages().rev() {
            let before_roll = self.before_roll.get_mut(turn.stage_index(stage));
            passes::distribute(turn.scoring.level, before_roll);
            let moves = chooser.choose_for_hands(stage, before_roll);
            let move_chances = &mut self.move_chances[turn.extras_index(stage.extras)];
            make_moves(moves, before_roll, move_chances);
            dispatch!(turn.level(), simd => clear(simd, before_roll));
            if stage.rolls_left > 0 {
                self.pass_keeps_on(turn, stage, &mut chooser);
            }
        }
    }

    /// Moves the chance of each keep into the stages that follow.
    fn pass_keeps_on(&mut self, turn: &SolvedTurn, stage: Stage, chooser: &mut impl MoveChooser) {
        let rules = turn.rules();
        let level = turn.scoring.level;
        let extras_index = turn.extras_index(stage.extras);
        let held = &mut self.move_chances[extras_index][FIRST_KEEP..][..rules.dice().keep_count()];
        if let AfterKeep::Roll(next) = rules.after_keep(stage) {
            // Without a spin, all the dice are never kept.
            let next = self.before_roll.get_mut(turn.stage_index(next));
            return dispatch!(level, simd => take_parts(simd, held, next));
        }
        dispatch!(level, simd => list_held(simd, held, &mut self.held_keeps));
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
        let move_chances = &mut self.move_chances[turn.extras_index(stage.extras)];
        if let AfterSpin::Write(entry) = effect {
            return move_chances[turn.scoring.entry_number(entry)].add(&chances);
        }
        for (lane, code) in chooser.choose_zero(stage, chances).0.into_iter().enumerate() {
            move_chances[move_number(code)].0[lane] += chances.0[lane];
        }
    }

    /// Calls `each` with the groups that have a chance, box by box, and resets them to zero.
    #[inline(always)]
    pub(crate) fn drain(&mut self, turn: &SolvedTurn, block: &Block, mut each: impl FnMut(&OutcomeGroup)) {
        let rules = turn.rules();
        for id in rules.available_boxes(turn.row()).iter() {
            let numbers = turn.scoring.entry_numbers(turn.row(), id);
            let size = if rules.next_state_depends_on_score(id) { 1 } else { numbers.len() };
            for extras in turn.all_extras() {
                let move_chances = &mut self.move_chances[turn.extras_index(extras)][numbers.clone()];
                for (chances, first) in move_chances.chunks_mut(size).zip(numbers.clone()) {
                    let mut total = Lanes::default();
                    chances.iter().for_each(|chance| total.add(chance));
                    if total.has_bits_of(&Lanes::default()) {
                        continue;
                    }
                    let entries = &turn.scoring.entries[first..][..size];
                    let values = &turn.entry_values(extras)[first..][..size];
                    let next = NextStates::new(rules, block, extras, entries[0]);
                    let yahtzee_bonus = [false, true].map(|yahtzee_bonus| {
                        rules.advance(block.state(0), extras, Entry { yahtzee_bonus, ..entries[0] }).1.yahtzee_bonus
                    });
                    each(&OutcomeGroup { entries, chances, values, total, next, yahtzee_bonus });
                    chances.fill(Lanes::default());
                }
            }
        }
    }

    /// The outcomes of a state in the first lane.
    pub(crate) fn drain_first_lane(&mut self, turn: &SolvedTurn, state: State) -> Vec<Outcome> {
        let mut all = Vec::new();
        self.drain(turn, &Block::of(state), |group| all.extend(group.in_lane(0)));
        all
    }
}

impl NextStates {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, block: &Block, extras: Extras, entry: Entry) -> Self {
        let mut next = Self { row: rules.row_after(block.row, extras, entry), subtotals: [0; _], upper_bonus: [0; _] };
        for lane in 0..LANES {
            let (state, gain) = rules.advance(block.state(lane), extras, entry);
            next.subtotals[lane] = state.upper;
            next.upper_bonus[lane] = gain.upper_bonus;
        }
        next
    }
}

impl OutcomeGroup<'_> {
    /// What one of its entries adds to the total in a lane.
    #[inline(always)]
    pub(crate) fn gain(&self, entry: Entry, lane: usize) -> Gain {
        let yahtzee_bonus = self.yahtzee_bonus[usize::from(entry.yahtzee_bonus)];
        Gain { points: entry.points, upper_bonus: self.next.upper_bonus[lane], yahtzee_bonus }
    }

    /// The outcomes that have a chance in one lane.
    #[inline(always)]
    pub(crate) fn in_lane(&self, lane: usize) -> impl Iterator<Item = Outcome> {
        let entries = self.entries.iter().zip(self.chances).zip(self.values);
        entries.filter(move |((_, chances), _)| chances.0[lane] > 0.0).map(move |((&entry, chances), values)| Outcome {
            chance: chances.0[lane],
            entry,
            gain: self.gain(entry, lane),
            value: values.0[lane],
        })
    }
}

/// Adds the chance of each hand to the keep or the entry that is chosen for it.
///
/// Neighbouring subtotals choose differently too often for vectors to help, so it takes one lane at a time.
#[inline(never)]
fn make_moves(moves: &Moves, before_roll: &Lattice, move_chances: &mut MoveChances) {
    for (codes, chances) in moves.iter().zip(&before_roll.hands[..before_roll.dice.hand_count()]) {
        unroll!(LANE in [0 1 2 3 4 5 6 7], move_chances[move_number(codes.0[LANE])].0[LANE] += chances.0[LANE]);
    }
}

#[inline(always)]
fn clear<S: Simd>(simd: S, lattice: &mut Lattice) {
    for chances in lattice.halves_mut() {
        chances.iter_mut().for_each(|chance| chance.store(f64x8::splat(simd, 0.0)));
    }
}

/// Moves the chance of each part from `held` to the lattice.
#[inline(always)]
fn take_parts<S: Simd>(simd: S, held: &mut [Lanes], before_roll: &mut Lattice) {
    let [parts, _] = before_roll.halves_mut();
    for (part, held) in parts.iter_mut().zip(held) {
        part.increase(held.load(simd));
        held.store(f64x8::splat(simd, 0.0));
    }
}

/// Lists the keeps that have a chance in any lane.
#[inline(always)]
fn list_held<S: Simd>(simd: S, chances: &[Lanes], keeps: &mut Vec<usize>) {
    keeps.resize(chances.len(), 0);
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
