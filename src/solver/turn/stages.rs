//! Storage for the stages of a turn. [`StageLattices`] holds a lattice for each stage, indexed by `Stage::index`, and
//! panics if one is read that is left over from another turn. [`BonusStages`] lets the blocks of one row share the
//! stages that follow a Bonus icon in Slots.

use crate::dice::DiceCount;
use crate::rules::{BonusIcons, Stage};
use crate::solver::lattice::Lattice;

/// Each lattice is allocated when it is first written, and is then reused for every turn.
pub(super) struct StageLattices {
    dice: DiceCount,
    slots: Vec<Slot>,
    /// The number of the current solve: of the stages without a Bonus icon, and of those with one.
    solves: [u64; 2],
}

#[derive(Default)]
struct Slot {
    lattice: Option<Box<Lattice>>,
    /// The number of the solve that wrote it.
    solve: u64,
}

impl StageLattices {
    pub fn new(dice: DiceCount) -> Self {
        Self { dice, slots: Vec::new(), solves: [0; 2] }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Lattice {
        match self.slots.get(index) {
            Some(Slot { lattice: Some(lattice), solve }) if *solve == self.current_solve(index) => lattice,
            _ => unreachable!("stage {index} is read before it is solved"),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut Lattice {
        let dice = self.dice;
        self.written(index).get_or_insert_with(|| Lattice::zeroed(dice))
    }

    /// Takes a lattice out, so that it can be written while others are read.
    pub fn take(&mut self, index: usize) -> Box<Lattice> {
        self.written(index).take().unwrap_or_else(|| Lattice::zeroed(self.dice))
    }

    pub fn put(&mut self, index: usize, lattice: Box<Lattice>) {
        *self.written(index) = Some(lattice);
    }

    /// Marks the stages that a new solve makes stale as left over from another turn.
    pub fn forget(&mut self, bonus: BonusStages) {
        self.solves[0] += 1;
        self.solves[1] += u64::from(bonus == BonusStages::Solve);
    }

    /// The place of a stage's lattice, which is marked as written.
    #[inline]
    fn written(&mut self, index: usize) -> &mut Option<Box<Lattice>> {
        if index >= self.slots.len() {
            self.slots.resize_with(index + 1, Slot::default);
        }
        self.slots[index].solve = self.current_solve(index);
        &mut self.slots[index].lattice
    }

    /// The lowest bits of an index are its icons.
    #[inline]
    fn current_solve(&self, index: usize) -> u64 {
        let bonus_icon = BonusIcons { upper_bonus: true, yahtzee_bonus: false };
        self.solves[usize::from(index & bonus_icon.index() != 0)]
    }
}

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
    /// Whether a stage has to be solved.
    pub(super) fn is_due(self, stage: Stage) -> bool {
        !stage.extras.icons.upper_bonus || self == Self::Solve
    }
}
