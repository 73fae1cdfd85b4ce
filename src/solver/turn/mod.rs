//! One turn, solved for the eight lanes of a block. The caller of a [`SolvedTurn`] gives the value of each way to end
//! the turn, and can then ask for the value of any move and for the best one.
//!
//! An *entry* is a way to end a turn: a box and the points written in it ([`scoring`]). A *stage* is a point in the
//! turn: the rolls left, and the *extras*, which are the spare rolls and the icons of Slots ([`stages`]). Each stage
//! has a lattice. Its hands hold the value of having rolled those dice, and its parts the value of rolling the other
//! dice beside them. The stages are solved from the last roll back:
//!
//! 1. At the last roll, each hand has the value of its best box ([`best_box`]).
//! 2. At an earlier roll, each hand has the best of that and of the values of the keeps inside it. The value of a keep
//!    is in the next stage's lattice or, in Slots, is a mean over the results of the spin ([`spin`]).
//! 3. Each part gets the mean over the hands that it can be rolled to.
//!
//! [`chain`] does the same in place, for the sweeps, with the help of [`least_keeps`]. [`moves`] defines the order
//! among equally good moves. [`policy`] finds the best move for every hand at once, and [`outcomes`] the chance of each
//! entry when given moves are played. [`bans`] solves a turn without some of its moves. [`mixed`] solves the keeps of
//! states from different rows together, for batches.

pub(super) mod bans;
mod best_box;
mod chain;
mod least_keeps;
pub(super) mod mixed;
pub(super) mod moves;
pub(super) mod outcomes;
pub(super) mod policy;
pub(super) mod scoring;
mod spin;
pub(super) mod stages;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use super::lattice::{LANES, Lanes, Lattice};
use crate::dice::{Dice, Keep};
use crate::rules::{
    Action, AfterKeep, AfterSpin, BoxId, Boxes, Decision, Entry, Extras, Icon, Row, Rules, Spin, Stage, State,
};
use crate::solver::lattice::passes;
use bans::Bans;
use chain::{Chain, ChainMemory};
use moves::{code_of, encode, tie_threshold};
use scoring::{EntryValues, RowLayout, Scoring};
use spin::{IconValue, SpinValues, allow_stopping};
use stages::{BonusStages, StageLattices};

/// Writes the values of the entries with some numbers, which are all of one box, for a turn with the given extras.
pub(crate) trait WriteEntryValues: FnMut(Extras, Range<usize>, &mut [Lanes]) {}
impl<F: FnMut(Extras, Range<usize>, &mut [Lanes])> WriteEntryValues for F {}

/// A state with the card's total. A goal depends on both.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct StateAndTotal {
    pub(crate) state: State,
    pub(crate) total: u32,
}

/// The values of every stage of one turn. It is reused from block to block, so that its lattices are allocated once.
pub(crate) struct SolvedTurn {
    pub(super) scoring: Arc<Scoring>,
    pub(super) layout: RowLayout,
    /// Whether the stages after a Bonus icon differ from the others.
    has_bonus_stages: bool,
    /// Indexed by [`Self::extras_index`]. Each is allocated when it is first written.
    entry_values: Vec<Option<Box<EntryValues>>>,
    lattices: StageLattices,
    /// The value of each hand's best box, at a scoring stage that has a roll left.
    box_values: StageLattices,
    /// In Slots, the value of each keep at a stage, before the spin.
    keep_values: StageLattices,
    chain: Option<ChainMemory>,
}

/// The entry values with this index, which are about to be written.
fn entry_values_at(all: &mut Vec<Option<Box<EntryValues>>>, index: usize) -> &mut EntryValues {
    if index >= all.len() {
        all.resize(index + 1, None);
    }
    all[index].get_or_insert_with(Scoring::zeroed_values)
}

impl SolvedTurn {
    pub(crate) fn new(scoring: &Arc<Scoring>) -> Self {
        let dice = scoring.rules.dice();
        let mut layout = RowLayout::default();
        scoring.lay_out(Row::default(), &mut layout);
        Self {
            scoring: Arc::clone(scoring),
            layout,
            has_bonus_stages: false,
            entry_values: Vec::new(),
            lattices: StageLattices::new(dice),
            box_values: StageLattices::new(dice),
            keep_values: StageLattices::new(dice),
            chain: None,
        }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.scoring.rules
    }

    pub(crate) fn level(&self) -> Level {
        self.scoring.level
    }

    pub(crate) fn row(&self) -> Row {
        self.layout.row
    }

    /// Solves every stage, so that any position of the turn can be asked about.
    pub(super) fn solve(&mut self, row: Row, bonus: BonusStages, write_entry_values: impl WriteEntryValues) {
        self.prepare(row, bonus, write_entry_values);
        self.solve_stages(bonus, true, u8::MAX, &Bans::default());
    }

    /// Solves every stage for states of one row and their totals, one in each lane. `value_after` is given a lane and
    /// what an entry leads to, and returns the value of that.
    pub(crate) fn solve_for(
        &mut self,
        lanes: &[StateAndTotal],
        mut value_after: impl FnMut(usize, StateAndTotal) -> f64,
    ) {
        let scoring = Arc::clone(&self.scoring);
        self.solve(lanes[0].state.row, BonusStages::Solve, |extras, numbers, out| {
            for (lane, start) in lanes.iter().enumerate() {
                for (&entry, out) in scoring.entries[numbers.clone()].iter().zip(&mut *out) {
                    let (state, gain) = scoring.rules.advance(start.state, extras, entry);
                    out.0[lane] =
                        value_after(lane, StateAndTotal { state, total: start.total + u32::from(gain.total()) });
                }
            }
        });
    }

    /// Solves for the points of this turn alone, with their bonuses.
    pub(crate) fn solve_for_points(&mut self, lanes: &[StateAndTotal]) {
        self.solve_for(lanes, |lane, after| (after.total - lanes[lane].total).into());
    }

    /// Solves only what [`Self::value`] needs for the moves at a stage, in the first `used` lanes.
    pub(super) fn solve_for_moves(
        &mut self,
        row: Row,
        used: usize,
        stage: Stage,
        write_entry_values: impl WriteEntryValues,
    ) {
        if !self.rules().is_turn_a_chain() {
            self.prepare(row, BonusStages::Solve, write_entry_values);
            let rolls_below = if stage.rolls_left > 0 { stage.rolls_left + 1 } else { 0 };
            return self.solve_stages(BonusStages::Solve, true, rolls_below, &Bans::default());
        }
        self.begin(row, BonusStages::Solve);
        let Self { scoring, layout, entry_values, lattices, box_values, .. } = self;
        let entry_values = entry_values_at(entry_values, stage.extras.index());
        let classes = &mut box_values.get_mut(0).parts;
        let mut chain = Chain::new(scoring, layout, used, entry_values, classes, write_entry_values);
        if stage.rolls_left > 0 {
            // The values of the keeps are those of the next stage before its roll.
            let lattice = lattices.get_mut(scoring.rules.after_rolls(stage, 1).index());
            (0..stage.rolls_left)
                .for_each(|rolls_left| chain.solve_stage(scoring.rules.stage_with(row, rolls_left), lattice));
        }
        chain.set_extras(stage.extras);
    }

    /// Calls `found` with the index of each row and its value before the first roll, in the first `used` lanes. The
    /// rows differ only in their spare rolls, which ascend. This is the inner loop of the backward sweeps, so it leaves
    /// nothing else to be asked about.
    pub(crate) fn solve_start_values(
        &mut self,
        rows: &[Row],
        used: usize,
        bonus: BonusStages,
        bans: &Bans,
        mut write_entry_values: impl WriteEntryValues,
        mut found: impl FnMut(usize, Lanes),
    ) {
        if !self.rules().is_turn_a_chain() || !bans.is_empty() {
            for (index, &row) in rows.iter().enumerate() {
                self.prepare(row, bonus, &mut write_entry_values);
                self.solve_stages(bonus, !bans.is_empty(), u8::MAX, bans);
                found(index, self.start_value_with_bans(bans));
            }
            return;
        }
        self.begin(rows[0], bonus);
        let Self { scoring, layout, entry_values, box_values, chain, .. } = self;
        let entry_values = entry_values_at(entry_values, 0);
        let classes = &mut box_values.get_mut(0).parts;
        let memory = chain.get_or_insert_with(|| ChainMemory::new(scoring.rules.dice()));
        Chain::new(scoring, layout, used, entry_values, classes, write_entry_values).solve_rows(rows, memory, found);
    }

    /// Sets the row, and marks the earlier results as stale.
    fn begin(&mut self, row: Row, bonus: BonusStages) {
        if row != self.layout.row {
            self.scoring.lay_out(row, &mut self.layout);
        }
        self.lattices.forget(bonus);
        self.box_values.forget(bonus);
        self.keep_values.forget(bonus);
        self.has_bonus_stages = bonus != BonusStages::Skip && self.rules().bonus_icon_pays(row);
    }

    /// As [`Self::begin`], and writes the entry values of every stage.
    fn prepare(&mut self, row: Row, bonus: BonusStages, mut write_entry_values: impl WriteEntryValues) {
        self.begin(row, bonus);
        for extras in self.all_extras().filter(|extras| !extras.icons.upper_bonus || bonus == BonusStages::Solve) {
            let entry_values = entry_values_at(&mut self.entry_values, extras.index());
            self.scoring.write_entry_values(row, extras, entry_values, &mut write_entry_values);
        }
    }

    /// The extras of [`Self::stages`].
    #[inline]
    pub(super) fn all_extras(&self) -> impl Iterator<Item = Extras> + use<> {
        let has_bonus_stages = self.has_bonus_stages;
        self.rules().all_extras(self.row()).filter(move |extras| has_bonus_stages || !extras.icons.upper_bonus)
    }

    /// The stages of the rules, without those after a Bonus icon where the icon changes nothing.
    pub(super) fn stages(&self) -> impl DoubleEndedIterator<Item = Stage> {
        self.rules().stages(self.row()).filter(|stage| self.has_bonus_stages || !stage.extras.icons.upper_bonus)
    }

    /// The extras without a Bonus icon that changes nothing.
    #[inline]
    fn effective_extras(&self, mut extras: Extras) -> Extras {
        extras.icons.upper_bonus &= self.has_bonus_stages;
        extras
    }

    /// The index of the entry values for some extras.
    #[inline]
    pub(super) fn extras_index(&self, extras: Extras) -> usize {
        self.effective_extras(extras).index()
    }

    /// The index of a stage's lattice.
    #[inline]
    pub(super) fn stage_index(&self, stage: Stage) -> usize {
        stage.with_icons(self.effective_extras(stage.extras).icons).index()
    }

    /// Solves the stages with fewer than `rolls_below` rolls left.
    fn solve_stages(&mut self, bonus: BonusStages, store_keep_values: bool, rolls_below: u8, bans: &Bans) {
        let level = self.scoring.level;
        let rules = self.rules().clone();
        for stage in rules.stages(self.row()) {
            let is_needed = self.has_bonus_stages || !stage.extras.icons.upper_bonus;
            if !is_needed || !bonus.is_due(stage) || stage.rolls_left >= rolls_below {
                continue;
            }
            let stage_index = self.stage_index(stage);
            let mut lattice = self.lattices.take(stage_index);
            if stage.rolls_left > 0 && rules.scoring_stage(stage) == stage {
                let mut box_values = self.box_values.take(stage_index);
                self.score(stage, self.entry_values(stage.extras), &mut box_values);
                self.box_values.put(stage_index, box_values);
            }
            if stage.rolls_left == 0 {
                self.score(stage, self.entry_values(stage.extras), &mut lattice);
            } else if self.rules().after_keep(stage) == AfterKeep::Spin {
                self.spin_values(stage, bans).write_keep_values(level, &mut lattice);
                if store_keep_values {
                    self.keep_values.get_mut(stage_index).copy_from(&lattice, &lattice);
                }
                allow_stopping(level, self.box_values(stage), self.rules().may_keep_all(), &mut lattice);
                passes::maximise(level, LANES, &mut lattice);
            } else {
                lattice.copy_from(self.keep_values(stage), self.box_values(stage));
                passes::maximise(level, LANES, &mut lattice);
            }
            self.apply_bans(bans, stage, &mut lattice);
            passes::average(level, LANES, &mut lattice);
            self.lattices.put(stage_index, lattice);
        }
    }

    /// Sets each hand of a lattice to the highest of the values of its entries at a stage.
    pub(super) fn score(&self, stage: Stage, entry_values: &EntryValues, Lattice { parts, hands, .. }: &mut Lattice) {
        self.scoring.score(LANES, &self.layout, stage, entry_values, parts, hands);
    }

    #[inline]
    pub(super) fn entry_values(&self, extras: Extras) -> &EntryValues {
        let values = self.entry_values[self.extras_index(extras)].as_deref();
        values.unwrap_or_else(|| unreachable!("the entries for {extras:?} are read before they are written"))
    }

    /// The lattice of a stage. Each hand holds the value of its best move.
    pub(super) fn values(&self, stage: Stage) -> &Lattice {
        self.lattices.get(self.stage_index(stage))
    }

    /// A lattice in which each hand holds the value of its best box.
    #[inline]
    pub(super) fn box_values(&self, stage: Stage) -> &Lattice {
        let scoring_stage = self.rules().scoring_stage(stage);
        let lattices = if scoring_stage.rolls_left == 0 { &self.lattices } else { &self.box_values };
        lattices.get(self.stage_index(scoring_stage))
    }

    /// The value of each keep at a stage that has a roll left.
    #[inline(always)]
    pub(crate) fn keep_values(&self, stage: Stage) -> &Lattice {
        match self.rules().after_keep(stage) {
            AfterKeep::Roll(next) => self.values(next),
            AfterKeep::Spin => self.keep_values.get(self.stage_index(stage)),
        }
    }

    /// The value of matching an icon in the spin that follows a stage.
    pub(super) fn icon_value(&self, before: Stage, icon: Icon) -> IconValue<'_> {
        let value = |entry| self.entry_values(before.extras)[self.scoring.entry_number(entry)];
        match self.rules().after_spin(self.row(), before, Some(icon)) {
            AfterSpin::Roll(stage) => IconValue::Roll(self.values(stage)),
            AfterSpin::Write(entry) => IconValue::End(value(entry)),
            AfterSpin::LoseTurn => {
                let zeros = self.rules().open(self.row()).iter().map(|id| value(Entry::plain(id, 0)));
                IconValue::End(zeros.reduce(Lanes::max).unwrap_or_else(|| unreachable!("a full card has no turn")))
            }
        }
    }

    fn spin_values(&self, before: Stage, bans: &Bans) -> SpinValues<'_> {
        let icon_value = |icon| {
            let ban = bans.lost_turn.filter(|_| icon == Icon::LoseTurn);
            let zero = ban.and_then(|ban| self.best_zero(ban, before));
            zero.map_or_else(|| self.icon_value(before, icon), IconValue::End)
        };
        SpinValues {
            chances: std::array::from_fn(|spin| self.rules().spin_chance(Spin::ALL[spin])),
            no_match: self.values(self.rules().after_rolls(before, 1)),
            icons: std::array::from_fn(|icon| icon_value(Icon::ALL[icon])),
        }
    }

    /// The value before the first roll.
    pub(crate) fn start_value(&self) -> Lanes {
        self.start_value_with_bans(&Bans::default())
    }

    fn start_value_with_bans(&self, bans: &Bans) -> Lanes {
        let before = self.rules().turn_start(self.row());
        match self.rules().after_keep(before) {
            AfterKeep::Roll(first) => self.values(first).parts[0],
            AfterKeep::Spin => self.spin_values(before, bans).value_of_empty_keep(self.scoring.level),
        }
    }

    /// The boxes that these dice may go in.
    #[inline(always)]
    pub(crate) fn allowed(&self, dice: Dice) -> Boxes {
        self.scoring.options(&self.layout, Stage::default(), dice).0
    }

    /// The number of the entry that scoring in a box writes.
    #[inline]
    pub(super) fn entry_number(&self, stage: Stage, decision: Decision, id: BoxId) -> usize {
        match decision {
            Decision::Rolled(dice) => self.scoring.options(&self.layout, stage, dice).1[id.index()].into(),
            Decision::Wilds(_) | Decision::LostTurn => self.scoring.entry_number(Entry::plain(id, 0)),
        }
    }

    /// The code of a legal move.
    #[inline]
    pub(crate) fn code(&self, stage: Stage, decision: Decision, action: Action) -> f64 {
        if let Action::Score(id) = action { code_of(self.entry_number(stage, decision, id)) } else { encode(action) }
    }

    /// The value of a legal move.
    #[inline]
    pub(crate) fn value(&self, lane: usize, stage: Stage, decision: Decision, action: Action) -> f64 {
        self.values_of(stage, decision, action).0[lane]
    }

    /// [`Self::value`] in every lane.
    #[inline(always)]
    pub(crate) fn values_of(&self, stage: Stage, decision: Decision, action: Action) -> Lanes {
        match action {
            Action::Score(id) => self.entry_values(stage.extras)[self.entry_number(stage, decision, id)],
            Action::Keep(keep) => *self.keep_values(stage).at(keep.index()),
            Action::Pick(icon) => {
                let Decision::Wilds(held) = decision else { unreachable!("an icon is picked at {decision:?}") };
                *self.icon_value(stage, icon).at(held.index())
            }
        }
    }

    /// The value just before the dice that are not `held` are rolled into this stage.
    pub(crate) fn value_before_roll(&self, lane: usize, stage: Stage, held: Keep) -> f64 {
        self.values(stage).at(held.index()).0[lane]
    }

    /// The value of the best move.
    pub(crate) fn best_value(&self, lane: usize, stage: Stage, decision: Decision) -> f64 {
        if let Decision::Rolled(dice) = decision {
            return self.values(stage).hands[dice.index()].0[lane];
        }
        let actions = self.rules().actions(self.row(), stage, decision);
        actions.map(|action| self.value(lane, stage, decision, action)).fold(f64::NEG_INFINITY, f64::max)
    }

    /// [`Self::best_value`] in every lane.
    #[inline]
    pub(crate) fn best_values(&self, stage: Stage, decision: Decision) -> Lanes {
        match decision {
            Decision::Rolled(dice) => self.values(stage).hands[dice.index()],
            _ => Lanes::from_fn(|lane| self.best_value(lane, stage, decision)),
        }
    }

    /// The moves that tie with the best, in the order among equals. There is always one.
    pub(crate) fn best_moves(&self, lane: usize, stage: Stage, decision: Decision) -> impl Iterator<Item = Action> {
        let floor = tie_threshold(self.best_value(lane, stage, decision));
        let actions = self.rules().actions(self.row(), stage, decision);
        actions.filter(move |&action| self.value(lane, stage, decision, action) >= floor)
    }

    /// Of [`Self::best_moves`], the first that is best in another solve. For a goal, that is the one with the most
    /// points.
    pub(crate) fn best_then_by(&self, other: &Self, lane: usize, stage: Stage, decision: Decision) -> Action {
        let value = |action| other.value(lane, stage, decision, action);
        let most = self.best_moves(lane, stage, decision).map(value).fold(f64::NEG_INFINITY, f64::max);
        self.best_moves(lane, stage, decision)
            .find(|&action| value(action) >= tie_threshold(most))
            .unwrap_or_else(|| unreachable!("no move is best at {decision:?}"))
    }

    /// The first of [`Self::best_moves`].
    #[inline]
    pub(crate) fn best(&self, lane: usize, stage: Stage, decision: Decision) -> Action {
        // Simulated games spend most of their time here, so the usual cases skip the list of all moves.
        if let Decision::Rolled(dice) = decision {
            let floor = tie_threshold(self.values(stage).hands[dice.index()].0[lane]);
            let found = if self.box_values(stage).hands[dice.index()].0[lane] >= floor {
                let entry_values = self.entry_values(stage.extras);
                let (allowed, numbers) = self.scoring.options(&self.layout, stage, dice);
                allowed
                    .iter()
                    .find(|id| entry_values[usize::from(numbers[id.index()])].0[lane] >= floor)
                    .map(Action::Score)
            } else {
                let keep_values = self.keep_values(stage);
                dice.partial_keeps().find(|keep| keep_values.at(keep.index()).0[lane] >= floor).map(Action::Keep)
            };
            if let Some(action) = found {
                return action;
            }
        }
        self.best_moves(lane, stage, decision).next().unwrap_or_else(|| unreachable!("no move is best at {decision:?}"))
    }
}
