//! A solved turn: the value of every keep at every roll, for eight lanes of one row.
//!
//! A stage is a round in which dice land. Its lattice has, in the hands, the value of having those dice and, in the
//! parts, the value of dropping the others beside them.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use super::bans::Bans;
use super::lanes::{LANES, Lanes, Lattice};
use super::passes;
use super::ranking::floor;
use super::scoring::{Layout, Scoring, Worths};
use super::spin::{Pull, Sequel, allow_stopping};
use super::stages::{EVERY_STAGE, StageLattices, WITHOUT_BONUS_ICON};
use crate::dice::Keep;
use crate::dice::lattice::{HANDS, PARTS};
use crate::rules::{Action, BoxId, Effect, Entry, Icon, Prompt, Round, Row, Rules, Spin, Spun, State};

/// Writes the worths of some entries of one box, after the given icons.
pub(crate) trait WriteWorths: FnMut(Spun, Range<usize>, &mut [Lanes]) {}
impl<F: FnMut(Spun, Range<usize>, &mut [Lanes])> WriteWorths for F {}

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

    pub(super) fn is_due(self, round: Round) -> bool {
        !round.spun.upper_bonus || self == Self::Solve
    }
}

pub(crate) struct SolvedTurn {
    pub(super) scoring: Arc<Scoring>,
    pub(super) layout: Layout,
    has_bonus_stages: bool,
    worths: Vec<Box<Worths>>,
    stages: StageLattices,
    /// In Slots, the value of holding each keep at a stage, before the spin.
    holds: StageLattices,
}

pub(super) fn spun_index(spun: Spun) -> usize {
    usize::from(spun.yahtzee_bonus) | usize::from(spun.upper_bonus) << 1
}

/// Without reels: the value of each keep with so many rolls left. One lattice stays in the first-level cache.
#[inline]
fn solve_in_place(scoring: &Scoring, layout: &Layout, worths: &Worths, left: u8, used: usize, lattice: &mut Lattice) {
    scoring.score(used, layout, worths, lattice);
    passes::average(scoring.level, used, lattice);
    for _ in 1..left {
        passes::maximise(scoring.level, used, lattice);
        passes::average(scoring.level, used, lattice);
    }
}

impl SolvedTurn {
    pub(crate) fn new(scoring: &Arc<Scoring>) -> Self {
        let variants = if scoring.rules.machine().is_some() { 4 } else { 1 };
        let mut layout = Layout::default();
        scoring.lay_out(Row::default(), &mut layout);
        Self {
            scoring: Arc::clone(scoring),
            layout,
            has_bonus_stages: false,
            worths: (0..variants).map(|_| Scoring::worths()).collect(),
            stages: StageLattices::new(),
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
    pub(super) fn solve(&mut self, row: Row, bonus: BonusStages, write_worths: impl WriteWorths) {
        self.prepare(row, bonus, write_worths);
        self.solve_stages(bonus, true, u8::MAX, &Bans::default());
    }

    /// Solves every stage for states of one row and their totals, one in each lane. `worth` is given the lane, and the
    /// state and the total that an ending leads to.
    pub(crate) fn solve_for(&mut self, lanes: &[(State, u32)], mut worth: impl FnMut(usize, (State, u32)) -> f64) {
        let scoring = Arc::clone(&self.scoring);
        self.solve(lanes[0].0.row, BonusStages::Solve, |spun, numbers, out| {
            for (lane, &(state, total)) in lanes.iter().enumerate() {
                for (&entry, out) in scoring.entries[numbers.clone()].iter().zip(&mut *out) {
                    let (next, gain) = scoring.rules.advance(state, spun, entry);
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
    pub(super) fn solve_for_moves(&mut self, row: Row, left: u8, write_worths: impl WriteWorths) {
        self.prepare(row, BonusStages::Solve, write_worths);
        match (left, self.rules().machine()) {
            (0, _) => {}
            // With reels the keeps of a round are valued in its own stage, and without them in the next roll's.
            (_, Some(_)) => self.solve_stages(BonusStages::Solve, true, left + 1, &Bans::default()),
            (_, None) => {
                let stage = self.stage(Round { left: left - 1, ..Round::default() });
                let lattice = self.stages.get_mut(stage);
                solve_in_place(&self.scoring, &self.layout, &self.worths[0], left, 1, lattice);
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
        write_worths: impl WriteWorths,
    ) -> Lanes {
        self.prepare(row, bonus, write_worths);
        let level = self.scoring.level;
        let rolls = self.rules().rolls();
        if self.rules().machine().is_some() || rolls == 1 || !bans.is_empty() {
            self.solve_stages(bonus, !bans.is_empty(), u8::MAX, bans);
            return self.opening_under(bans);
        }
        let lattice = self.stages.scratch(0);
        solve_in_place(&self.scoring, &self.layout, &self.worths[0], rolls - 1, used, lattice);
        passes::first_roll(level, used, lattice)
    }

    fn prepare(&mut self, row: Row, bonus: BonusStages, mut write_worths: impl WriteWorths) {
        if row != self.layout.row {
            self.scoring.lay_out(row, &mut self.layout);
        }
        self.stages.forget(bonus.stale());
        self.holds.forget(bonus.stale());
        self.has_bonus_stages = bonus != BonusStages::Skip && self.rules().bonus_icon_pays(row);
        for spun in self.icons().filter(|spun| !spun.upper_bonus || bonus == BonusStages::Solve) {
            for id in self.scoring.rules.writable(row).iter() {
                let numbers = self.scoring.numbers(row, id);
                write_worths(spun, numbers.clone(), &mut self.worths[spun_index(spun)][numbers]);
            }
        }
    }

    /// The sets of bonus icons that can come up, each before those that lead to it.
    pub(super) fn icons(&self) -> impl DoubleEndedIterator<Item = Spun> + use<> {
        let upper = self.has_bonus_stages;
        let yahtzee = self.row().yahtzee && self.rules().machine().is_some();
        Spun::ALL.into_iter().filter(move |spun| (upper || !spun.upper_bonus) && (yahtzee || !spun.yahtzee_bonus))
    }

    /// Every stage, each before those that lead to it.
    pub(super) fn rounds(&self) -> impl DoubleEndedIterator<Item = Round> + use<> {
        let rolls = self.rules().rolls();
        let has_reels = self.rules().machine().is_some();
        self.icons().flat_map(move |spun| {
            let extended = (1..=rolls).filter(move |_| has_reels).map(|left| (left, true));
            let earlier = extended.chain((1..rolls).map(|left| (left, false))).filter(move |_| !spun.yahtzee_bonus);
            [(0, false)].into_iter().chain(earlier).map(move |(left, extra_spin)| Round { left, extra_spin, spun })
        })
    }

    #[inline]
    pub(super) fn variant(&self, spun: Spun) -> usize {
        spun_index(Spun { upper_bonus: spun.upper_bonus && self.has_bonus_stages, ..spun })
    }

    #[inline]
    pub(super) fn stage(&self, round: Round) -> usize {
        (usize::from(round.left) * 2 + usize::from(round.extra_spin && round.left > 0)) * 4 + self.variant(round.spun)
    }

    /// Solves the stages with fewer than `below` rolls left.
    fn solve_stages(&mut self, bonus: BonusStages, keep_holds: bool, below: u8, bans: &Bans) {
        let level = self.scoring.level;
        for round in self.rounds().filter(|&round| round.left < below && bonus.is_due(round)) {
            let stage = self.stage(round);
            let mut lattice = self.stages.take(stage);
            if round.left == 0 {
                self.scoring.score(LANES, &self.layout, self.worths(round.spun), &mut lattice);
            } else if self.rules().machine().is_some() {
                self.pull(round, bans).holding_each(level, &mut lattice);
                if keep_holds {
                    self.holds.get_mut(stage).clone_from(&lattice);
                }
                allow_stopping(level, self.scores(round), self.rules().lists_keeping_all(), &mut lattice);
                passes::maximise(level, LANES, &mut lattice);
            } else {
                lattice.parts[..PARTS].copy_from_slice(&self.holds(round).parts[..PARTS]);
                lattice.hands[..HANDS].copy_from_slice(&self.scores(round).hands[..HANDS]);
                passes::maximise(level, LANES, &mut lattice);
            }
            for &(dice, ban) in &bans.hands {
                let best = &mut lattice.hands[dice.index()];
                *best = self.value_under(ban, round, Prompt::Rolled(dice), best).unwrap_or(*best);
            }
            passes::average(level, LANES, &mut lattice);
            self.stages.put(stage, lattice);
        }
    }

    pub(super) fn worths(&self, spun: Spun) -> &Worths {
        &self.worths[self.variant(spun)]
    }

    /// In the hands, the value of the best move.
    pub(super) fn values(&self, round: Round) -> &Lattice {
        self.stages.get(self.stage(round))
    }

    /// In the hands, the value of the best box.
    pub(super) fn scores(&self, round: Round) -> &Lattice {
        self.values(Round { left: 0, ..round })
    }

    /// The value of each keep in a round that has a roll left.
    pub(super) fn holds(&self, round: Round) -> &Lattice {
        match self.rules().machine() {
            Some(_) => self.holds.get(self.stage(round)),
            None => self.values(Round { left: round.left - 1, ..round }),
        }
    }

    pub(super) fn sequel(&self, before: Round, icon: Icon) -> Sequel<'_> {
        let worth = |entry| self.worths(before.spun)[self.scoring.number(entry)];
        match self.rules().effect(self.row(), before, Some(icon)) {
            Effect::Drop(round) => Sequel::Drop(self.values(round)),
            Effect::Write(entry) => Sequel::End(worth(entry)),
            Effect::LoseTurn => {
                let zeros = self.rules().open(self.row()).iter().map(|id| worth(Entry::plain(id, 0)));
                Sequel::End(zeros.reduce(Lanes::max).unwrap_or_else(|| unreachable!("a full card has no turn")))
            }
        }
    }

    fn pull(&self, before: Round, bans: &Bans) -> Pull<'_> {
        let sequel = |icon| {
            let ban = bans.lost_turn.filter(|_| icon == Icon::LoseTurn);
            let zero = ban.and_then(|ban| self.value_under(ban, before, Prompt::LostTurn, &Lanes::default()));
            zero.map_or_else(|| self.sequel(before, icon), Sequel::End)
        };
        Pull {
            chances: std::array::from_fn(|spin| self.rules().spin_chance(Spin::ALL[spin])),
            no_match: self.values(Round { left: before.left - 1, ..before }),
            icons: std::array::from_fn(|icon| sequel(Icon::ALL[icon])),
        }
    }

    /// The value before the first roll.
    pub(crate) fn opening(&self) -> Lanes {
        self.opening_under(&Bans::default())
    }

    fn opening_under(&self, bans: &Bans) -> Lanes {
        let before = self.rules().opening();
        match self.rules().machine() {
            Some(_) => self.pull(before, bans).holding_none(self.scoring.level),
            None => self.holds(before).parts[0],
        }
    }

    /// The number of the entry that scoring in a box writes.
    #[inline]
    pub(super) fn entry_number(&self, prompt: Prompt, id: BoxId) -> usize {
        match prompt {
            Prompt::Rolled(dice) => self.scoring.options(&self.layout, dice).1[id.index()].into(),
            Prompt::Wilds(_) | Prompt::LostTurn => self.scoring.number(Entry::plain(id, 0)),
        }
    }

    /// The value of a legal move.
    #[inline]
    pub(crate) fn value(&self, lane: usize, round: Round, prompt: Prompt, action: Action) -> f64 {
        match action {
            Action::Score(id) => self.worths(round.spun)[self.entry_number(prompt, id)].0[lane],
            Action::Keep(keep) => self.holds(round).at(keep.index()).0[lane],
            Action::Pick(icon) => {
                let Prompt::Wilds(held) = prompt else { unreachable!("an icon is picked at {prompt:?}") };
                self.sequel(round, icon).at(held.index()).0[lane]
            }
        }
    }

    /// The value of dice that are about to drop, beside `held`, into this round.
    pub(crate) fn drop_value(&self, lane: usize, round: Round, held: Keep) -> f64 {
        self.values(round).at(held.index()).0[lane]
    }

    /// The value of the best move.
    pub(crate) fn best_value(&self, lane: usize, round: Round, prompt: Prompt) -> f64 {
        if let Prompt::Rolled(dice) = prompt {
            return self.values(round).hands[dice.index()].0[lane];
        }
        let actions = self.rules().actions(self.row(), round, prompt);
        actions.map(|action| self.value(lane, round, prompt, action)).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The moves that tie with the best, in the order among equals. There is always one.
    pub(crate) fn best_moves(&self, lane: usize, round: Round, prompt: Prompt) -> impl Iterator<Item = Action> {
        let floor = floor(self.best_value(lane, round, prompt));
        let actions = self.rules().actions(self.row(), round, prompt);
        actions.filter(move |&action| self.value(lane, round, prompt, action) >= floor)
    }

    /// Of [`Self::best_moves`], the first that is best in another solve: for a goal, the one with the most points.
    pub(crate) fn best_then_by(&self, other: &Self, lane: usize, round: Round, prompt: Prompt) -> Action {
        let value = |action| other.value(lane, round, prompt, action);
        let most = self.best_moves(lane, round, prompt).map(value).fold(f64::NEG_INFINITY, f64::max);
        self.best_moves(lane, round, prompt)
            .find(|&action| value(action) >= floor(most))
            .unwrap_or_else(|| unreachable!("no move is best at {prompt:?}"))
    }

    /// The first of [`Self::best_moves`].
    #[inline]
    pub(crate) fn best(&self, lane: usize, round: Round, prompt: Prompt) -> Action {
        // Simulated games spend most of their time here, so the usual cases skip the list of all moves.
        if let Prompt::Rolled(dice) = prompt {
            let floor = floor(self.values(round).hands[dice.index()].0[lane]);
            let found = if self.scores(round).hands[dice.index()].0[lane] >= floor {
                let worths = self.worths(round.spun);
                let (allowed, numbers) = self.scoring.options(&self.layout, dice);
                allowed.iter().find(|id| worths[usize::from(numbers[id.index()])].0[lane] >= floor).map(Action::Score)
            } else {
                let holds = self.holds(round);
                dice.parts().find(|keep| holds.at(keep.index()).0[lane] >= floor).map(Action::Keep)
            };
            if let Some(action) = found {
                return action;
            }
        }
        self.best_moves(lane, round, prompt).next().unwrap_or_else(|| unreachable!("no move is best at {prompt:?}"))
    }
}
