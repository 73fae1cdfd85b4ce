//! Storage for the stages of a turn. [`StageLattices`] holds a lattice for each stage, indexed by `Stage::index`, and
//! panics if one is read that is left over from another turn. [`BonusStages`] lets the blocks of one row share the
//! stages that follow a Bonus icon in Slots.

use crate::rules::{BonusIcons, Stage};
use crate::solver::lattice::Lattice;

const STAGES: usize = Stage::COUNT;

/// Sets of stages, one bit for each.
const EVERY_STAGE: u128 = u128::MAX;
const _: () = assert!(STAGES <= u128::BITS as usize, "a set of stages needs a bit for each");
/// The Bonus icon is the second bit of [`Stage::index`], whose lowest two bits are the icons.
const WITHOUT_BONUS_ICON: u128 = u128::from_le_bytes([0b0011_0011; 16]);
const _: () = assert!(BonusIcons::ALL.len() == 4, "the mask above assumes two icons");

/// Each lattice is allocated when it is first written, and is then reused for every turn.
pub(super) struct StageLattices {
    lattices: [Option<Box<Lattice>>; STAGES],
    /// The stages that hold the values of the current turn.
    written: u128,
}

impl StageLattices {
    pub fn new() -> Self {
        Self { lattices: [const { None }; STAGES], written: 0 }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Lattice {
        match &self.lattices[index] {
            Some(lattice) if self.written >> index & 1 == 1 => lattice,
            _ => unreachable!("stage {index} is read before it is solved"),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut Lattice {
        self.written |= 1 << index;
        self.scratch(index)
    }

    /// A lattice as scratch space. It is not marked as written.
    #[inline]
    pub fn scratch(&mut self, index: usize) -> &mut Lattice {
        self.lattices[index].get_or_insert_with(Lattice::zeroed)
    }

    /// Takes a lattice out, so that it can be written while others are read.
    pub fn take(&mut self, index: usize) -> Box<Lattice> {
        self.lattices[index].take().unwrap_or_else(Lattice::zeroed)
    }

    pub fn put(&mut self, index: usize, lattice: Box<Lattice>) {
        self.written |= 1 << index;
        self.lattices[index] = Some(lattice);
    }

    /// Marks these stages as left over from another turn.
    pub fn forget(&mut self, stages: u128) {
        self.written &= !stages;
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
    /// The stages that a new solve makes stale.
    pub(super) fn stale(self) -> u128 {
        if self == Self::Solve { EVERY_STAGE } else { WITHOUT_BONUS_ICON }
    }

    /// Whether a stage has to be solved.
    pub(super) fn is_due(self, stage: Stage) -> bool {
        !stage.icons.upper_bonus || self == Self::Solve
    }
}
