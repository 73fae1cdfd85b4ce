//! A solved turn: the value of every keep at every roll, for eight lanes of one row.
//!
//! A stage is a round in which dice land. Its lattice has, in the hands, the value of having those dice and, in the
//! parts, the value of dropping the others beside them.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use super::bans::{Ban, Bans};
use super::lanes::{LANES, Lanes, Lattice};
use super::passes;
use super::ranking::floor;
use super::scoring::{EntryValues, Layout, Scoring};
use super::spin::{Pull, Sequel, allow_stopping};
use super::stages::{EVERY_STAGE, StageLattices, WITHOUT_BONUS_ICON};
use crate::dice::Keep;
use crate::dice::lattice::{HANDS, PARTS};
use crate::rules::{
    Action, AfterKeep, AfterSpin, BonusIcons, BoxId, Decision, Entry, Icon, Row, Rules, Spin, Stage, State,
};

/// Writes the worths of some entries of one box, after the given icons.
pub(crate) trait WriteEntryValues: FnMut(BonusIcons, Range<usize>, &mut [Lanes]) {}
impl<F: FnMut(BonusIcons, Range<usize>, &mut [Lanes])> WriteEntryValues for F {}

/// What to do about the stages after a Bonus icon, which are the same for every subtotal below the threshold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BonusStages {
    /// The icon changes nothing in these lanes.
    Skip,
    Solve,
    /// They are as the last solve left them.
    Reuse,
}

impl BonusStages {
    /// The stages that a solve leaves no longer true.
    pub(super) fn stale(self) -> u128 {
        if self == Self::Solve { EVERY_STAGE } else { WITHOUT_BONUS_ICON }
    }

    pub(super) fn is_due(self, stage: Stage) -> bool {
        !stage.icons.upper_bonus || self == Self::Solve
    }
}

pub(crate) struct SolvedTurn {
    pub(super) scoring: Arc<Scoring>,
    pub(super) layout: Layout,
    has_bonus_stages: bool,
    worths: Vec<Box<EntryValues>>,
    lattices: StageLattices,
    /// In Slots, the value of holding each keep at a stage, before the spin.
    holds: StageLattices,
}

/// Without reels: the value of each keep with so many rolls left. One lattice stays in the first-level cache.
#[inline]
fn solve_in_place(
    scoring: &Scoring,
    layout: &Layout,
    worths: &EntryValues,
    left: u8,
    used: usize,
    lattice: &mut Lattice,
) {
    scoring.score(used, layout, worths, lattice);
    passes::average(scoring.level, used, lattice);
    for _ in 1..left {
        passes::maximise(scoring.level, used, lattice);
        passes::average(scoring.level, used, lattice);
    }
}

impl SolvedTurn {
    pub(crate) fn new(scoring: &Arc<Scoring>) -> Self {
        let variants = if scoring.rules.is_turn_a_chain() { 1 } else { BonusIcons::ALL.len() };
        let mut layout = Layout::default();
        scoring.lay_out(Row::default(), &mut layout);
        Self {
            scoring: Arc::clone(scoring),
            layout,
            has_bonus_stages: false,
            worths: (0..variants).map(|_| Scoring::worths()).collect(),
            lattices: StageLattices::new(),
            holds: StageLattices::new(),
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
    pub(super) fn solve(&mut self, row: Row, bonus: BonusStages, write_worths: impl WriteEntryValues) {
        self.prepare(row, bonus, write_worths);
        self.solve_stages(bonus, true, u8::MAX, &Bans::default());
    }

    /// Solves every stage for states of one row and their totals, one in each lane. `worth` is given the lane, and the
    /// state and the total that an ending leads to.
    pub(crate) fn solve_for(&mut self, lanes: &[(State, u32)], mut worth: impl FnMut(usize, (State, u32)) -> f64) {
        let scoring = Arc::clone(&self.scoring);
        self.solve(lanes[0].0.row, BonusStages::Solve, |icons, numbers, out| {
            for (lane, &(state, total)) in lanes.iter().enumerate() {
                for (&entry, out) in scoring.entries[numbers.clone()].iter().zip(&mut *out) {
                    let (next, gain) = scoring.rules.advance(state, icons, entry);
                    out.0[lane] = worth(lane, (next, total + u32::from(gain.total())));
                }
            }
        });
    }

    /// Solves for the points of this turn alone, with their bonuses.
    pub(crate) fn solve_for_points(&mut self, lanes: &[(State, u32)]) {
        self.solve_for(lanes, |lane, (_, total)| (total - lanes[lane].1).into());
    }

    /// Solves only what [`Self::value`] needs for the first lane's moves in a round with so many rolls left.
    pub(super) fn solve_for_moves(&mut self, row: Row, left: u8, write_worths: impl WriteEntryValues) {
        self.prepare(row, BonusStages::Solve, write_worths);
        if left == 0 {
            return;
        }
        match self.rules().after_keep(Stage { rolls_left: left, ..Stage::default() }) {
            // The values of the keeps are those of the next stage before its roll.
            AfterKeep::Roll(next) if self.rules().is_turn_a_chain() => {
                let lattice = self.lattices.get_mut(next.index());
                solve_in_place(&self.scoring, &self.layout, &self.worths[0], left, 1, lattice);
            }
            AfterKeep::Roll(_) | AfterKeep::Spin => {
                self.solve_stages(BonusStages::Solve, true, left + 1, &Bans::default())
            }
        }
    }

    /// The value before the first roll in the first `used` lanes, and nothing else: the sweeps' inner loop.
    pub(crate) fn solve_opening(
        &mut self,
        row: Row,
        used: usize,
        bonus: BonusStages,
        bans: &Bans,
        write_worths: impl WriteEntryValues,
    ) -> Lanes {
        self.prepare(row, bonus, write_worths);
        let level = self.scoring.level;
        let rolls = self.rules().rolls();
        if !self.rules().is_turn_a_chain() || rolls == 1 || !bans.is_empty() {
            self.solve_stages(bonus, !bans.is_empty(), u8::MAX, bans);
            return self.opening_under(bans);
        }
        let lattice = self.lattices.scratch(0);
        solve_in_place(&self.scoring, &self.layout, &self.worths[0], rolls - 1, used, lattice);
        passes::first_roll(level, used, lattice)
    }

    fn prepare(&mut self, row: Row, bonus: BonusStages, mut write_worths: impl WriteEntryValues) {
        if row != self.layout.row {
            self.scoring.lay_out(row, &mut self.layout);
        }
        self.lattices.forget(bonus.stale());
        self.holds.forget(bonus.stale());
        self.has_bonus_stages = bonus != BonusStages::Skip && self.rules().bonus_icon_pays(row);
        for icons in self.icons().filter(|icons| !icons.upper_bonus || bonus == BonusStages::Solve) {
            for id in self.scoring.rules.writable(row).iter() {
                let numbers = self.scoring.numbers(row, id);
                write_worths(icons, numbers.clone(), &mut self.worths[icons.index()][numbers]);
            }
        }
    }

    /// The sets of icons of [`Self::stages`].
    #[inline]
    pub(super) fn icons(&self) -> impl DoubleEndedIterator<Item = BonusIcons> + use<> {
        let has_bonus_stages = self.has_bonus_stages;
        self.rules().icon_sets(self.row()).filter(move |icons| has_bonus_stages || !icons.upper_bonus)
    }

    /// The stages of the rules, without those after a Bonus icon where the icon changes nothing.
    pub(super) fn stages(&self) -> impl DoubleEndedIterator<Item = Stage> + use<> {
        let has_bonus_stages = self.has_bonus_stages;
        self.rules().stages(self.row()).filter(move |stage| has_bonus_stages || !stage.icons.upper_bonus)
    }

    /// The icons without a Bonus icon that changes nothing.
    #[inline]
    fn effective(&self, icons: BonusIcons) -> BonusIcons {
        BonusIcons { upper_bonus: icons.upper_bonus && self.has_bonus_stages, ..icons }
    }

    /// The index of the entry values for a set of icons.
    #[inline]
    pub(super) fn variant(&self, icons: BonusIcons) -> usize {
        self.effective(icons).index()
    }

    /// The index of a stage's lattice.
    #[inline]
    pub(super) fn slot(&self, stage: Stage) -> usize {
        Stage { icons: self.effective(stage.icons), ..stage }.index()
    }

    /// Solves the stages with fewer than `below` rolls left.
    fn solve_stages(&mut self, bonus: BonusStages, keep_holds: bool, below: u8, bans: &Bans) {
        let level = self.scoring.level;
        for stage in self.stages().filter(|&stage| stage.rolls_left < below && bonus.is_due(stage)) {
            let slot = self.slot(stage);
            let mut lattice = self.lattices.take(slot);
            if stage.rolls_left == 0 {
                self.scoring.score(LANES, &self.layout, self.worths(stage.icons), &mut lattice);
            } else if self.rules().after_keep(stage) == AfterKeep::Spin {
                self.pull(stage, bans).holding_each(level, &mut lattice);
                if keep_holds {
                    self.holds.get_mut(slot).clone_from(&lattice);
                }
                allow_stopping(level, self.scores(stage), self.rules().may_keep_all(), &mut lattice);
                passes::maximise(level, LANES, &mut lattice);
            } else {
                lattice.parts[..PARTS].copy_from_slice(&self.holds(stage).parts[..PARTS]);
                lattice.hands[..HANDS].copy_from_slice(&self.scores(stage).hands[..HANDS]);
                passes::maximise(level, LANES, &mut lattice);
            }
            for &(dice, ban) in &bans.hands {
                let best = &mut lattice.hands[dice.index()];
                *best = self.value_under(ban, stage, Decision::Rolled(dice), best).unwrap_or(*best);
            }
            passes::average(level, LANES, &mut lattice);
            self.lattices.put(slot, lattice);
        }
    }

    pub(super) fn worths(&self, icons: BonusIcons) -> &EntryValues {
        &self.worths[self.variant(icons)]
    }

    /// In the hands, the value of the best move.
    pub(super) fn values(&self, stage: Stage) -> &Lattice {
        self.lattices.get(self.slot(stage))
    }

    /// In the hands, the value of the best box.
    pub(super) fn scores(&self, stage: Stage) -> &Lattice {
        self.values(stage.last_roll())
    }

    /// The value of each keep in a round that has a roll left.
    pub(super) fn holds(&self, stage: Stage) -> &Lattice {
        match self.rules().after_keep(stage) {
            AfterKeep::Roll(next) => self.values(next),
            AfterKeep::Spin => self.holds.get(self.slot(stage)),
        }
    }

    pub(super) fn sequel(&self, before: Stage, icon: Icon) -> Sequel<'_> {
        let worth = |entry| self.worths(before.icons)[self.scoring.number(entry)];
        match self.rules().after_spin(self.row(), before, Some(icon)) {
            AfterSpin::Roll(stage) => Sequel::Drop(self.values(stage)),
            AfterSpin::Write(entry) => Sequel::End(worth(entry)),
            AfterSpin::LoseTurn => {
                let zeros = self.rules().open(self.row()).iter().map(|id| worth(Entry::plain(id, 0)));
                Sequel::End(zeros.reduce(Lanes::max).unwrap_or_else(|| unreachable!("a full card has no turn")))
            }
        }
    }

    fn pull(&self, before: Stage, bans: &Bans) -> Pull<'_> {
        let sequel = |icon| {
            let ban = bans.lost_turn.filter(|_| icon == Icon::LoseTurn);
            let zero = ban.and_then(|ban| self.value_under(ban, before, Decision::LostTurn, &Lanes::default()));
            zero.map_or_else(|| self.sequel(before, icon), Sequel::End)
        };
        Pull {
            chances: std::array::from_fn(|spin| self.rules().spin_chance(Spin::ALL[spin])),
            no_match: self.values(self.rules().after_no_match(before)),
            icons: std::array::from_fn(|icon| sequel(Icon::ALL[icon])),
        }
    }

    /// The value before the first roll.
    pub(crate) fn opening(&self) -> Lanes {
        self.opening_under(&Bans::default())
    }

    fn opening_under(&self, bans: &Bans) -> Lanes {
        let before = self.rules().turn_start();
        match self.rules().after_keep(before) {
            AfterKeep::Roll(first) => self.values(first).parts[0],
            AfterKeep::Spin => self.pull(before, bans).holding_none(self.scoring.level),
        }
    }

    /// The number of the entry that scoring in a box writes.
    #[inline]
    pub(super) fn entry_number(&self, decision: Decision, id: BoxId) -> usize {
        match decision {
            Decision::Rolled(dice) => self.scoring.options(&self.layout, dice).1[id.index()].into(),
            Decision::Wilds(_) | Decision::LostTurn => self.scoring.number(Entry::plain(id, 0)),
        }
    }

    /// The value of a legal move.
    #[inline]
    pub(crate) fn value(&self, lane: usize, stage: Stage, decision: Decision, action: Action) -> f64 {
        match action {
            Action::Score(id) => self.worths(stage.icons)[self.entry_number(decision, id)].0[lane],
            Action::Keep(keep) => self.holds(stage).at(keep.index()).0[lane],
            Action::Pick(icon) => {
                let Decision::Wilds(held) = decision else { unreachable!("an icon is picked at {decision:?}") };
                self.sequel(stage, icon).at(held.index()).0[lane]
            }
        }
    }

    /// The value of dice that are about to drop, beside `held`, into this round.
    pub(crate) fn drop_value(&self, lane: usize, stage: Stage, held: Keep) -> f64 {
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

    /// The moves that tie with the best, in the order among equals. There is always one.
    pub(crate) fn best_moves(&self, lane: usize, stage: Stage, decision: Decision) -> impl Iterator<Item = Action> {
        let floor = floor(self.best_value(lane, stage, decision));
        let actions = self.rules().actions(self.row(), stage, decision);
        actions.filter(move |&action| self.value(lane, stage, decision, action) >= floor)
    }

    /// Of [`Self::best_moves`], the first that is best in another solve: for a goal, the one with the most points.
    pub(crate) fn best_then_by(&self, other: &Self, lane: usize, stage: Stage, decision: Decision) -> Action {
        let value = |action| other.value(lane, stage, decision, action);
        let most = self.best_moves(lane, stage, decision).map(value).fold(f64::NEG_INFINITY, f64::max);
        self.best_moves(lane, stage, decision)
            .find(|&action| value(action) >= floor(most))
            .unwrap_or_else(|| unreachable!("no move is best at {decision:?}"))
    }

    /// The first of [`Self::best_moves`].
    #[inline]
    pub(crate) fn best(&self, lane: usize, stage: Stage, decision: Decision) -> Action {
        // Simulated games spend most of their time here, so the usual cases skip the list of all moves.
        if let Decision::Rolled(dice) = decision {
            let floor = floor(self.values(stage).hands[dice.index()].0[lane]);
            let found = if self.scores(stage).hands[dice.index()].0[lane] >= floor {
                let worths = self.worths(stage.icons);
                let (allowed, numbers) = self.scoring.options(&self.layout, dice);
                allowed.iter().find(|id| worths[usize::from(numbers[id.index()])].0[lane] >= floor).map(Action::Score)
            } else {
                let holds = self.holds(stage);
                dice.parts().find(|keep| holds.at(keep.index()).0[lane] >= floor).map(Action::Keep)
            };
            if let Some(action) = found {
                return action;
            }
        }
        self.best_moves(lane, stage, decision).next().unwrap_or_else(|| unreachable!("no move is best at {decision:?}"))
    }

    /// The value of the best move that a ban leaves, where that may be less than `best`. No icon is ever banned.
    pub(crate) fn value_under(&self, ban: Ban, stage: Stage, decision: Decision, best: &Lanes) -> Option<Lanes> {
        let worths = self.worths(stage.icons);
        let Decision::Rolled(dice) = decision else {
            let boxes = self.rules().writable(self.row()).iter().filter(|&id| !ban.forbids(Action::Score(id)));
            return boxes.map(|id| worths[self.entry_number(decision, id)]).reduce(Lanes::max);
        };
        let (allowed, numbers) = self.scoring.options(&self.layout, dice);
        let worth = |id: BoxId| &worths[usize::from(numbers[id.index()])];
        let is_best = |id| (0..LANES).fold(false, |is_best, lane| is_best | (worth(id).0[lane] >= best.0[lane]));
        let may_bind = match ban {
            Ban::Boxes(boxes) => boxes.among(allowed).iter().any(is_best),
            Ban::Keeps(_) => stage.rolls_left > 0,
            Ban::AllBut(_) => true,
        };
        // No value is negative.
        let mut most = may_bind.then_some([-1.0; LANES])?;
        let mut allow = |action, value: &Lanes| {
            if !ban.forbids(action) {
                most = std::array::from_fn(|lane| if value.0[lane] > most[lane] { value.0[lane] } else { most[lane] });
            }
        };
        allowed.iter().for_each(|id| allow(Action::Score(id), worth(id)));
        if stage.rolls_left > 0 {
            let holds = self.holds(stage);
            let whole = self.rules().may_keep_all().then(|| dice.kept());
            dice.parts().chain(whole).for_each(|keep| allow(Action::Keep(keep), holds.at(keep.index())));
        }
        (most[0] >= 0.0).then_some(Lanes(most))
    }
}
