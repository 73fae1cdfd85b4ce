//! A lattice for each stage of a turn.

use super::lanes::Lattice;
use crate::rules::Stage;

const STAGES: usize = Stage::COUNT;

/// Sets of stages, one bit for each.
pub(super) const EVERY_STAGE: u128 = u128::MAX;
/// The Bonus icon is the second bit of [`Stage::index`].
pub(super) const WITHOUT_BONUS_ICON: u128 = u128::from_le_bytes([0b0011_0011; 16]);

/// Each lattice is allocated when it is first written, and then serves turn after turn.
pub(super) struct StageLattices {
    lattices: [Option<Box<Lattice>>; STAGES],
    /// The stages that hold the numbers of the turn at hand.
    written: u128,
}

impl StageLattices {
    pub fn new() -> Self {
        Self { lattices: [const { None }; STAGES], written: 0 }
    }

    #[inline]
    pub fn get(&self, stage: usize) -> &Lattice {
        match &self.lattices[stage] {
            Some(lattice) if self.written >> stage & 1 == 1 => lattice,
            _ => unreachable!("stage {stage} is read before it is solved"),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, stage: usize) -> &mut Lattice {
        self.written |= 1 << stage;
        self.scratch(stage)
    }

    /// The lattice, for numbers that are not its stage's.
    #[inline]
    pub fn scratch(&mut self, stage: usize) -> &mut Lattice {
        self.lattices[stage].get_or_insert_with(Lattice::zeroed)
    }

    /// Takes a lattice out, so that it can be written while others are read.
    pub fn take(&mut self, stage: usize) -> Box<Lattice> {
        self.lattices[stage].take().unwrap_or_else(Lattice::zeroed)
    }

    pub fn put(&mut self, stage: usize, lattice: Box<Lattice>) {
        self.written |= 1 << stage;
        self.lattices[stage] = Some(lattice);
    }

    /// Marks these stages as left over from another turn.
    pub fn forget(&mut self, stages: u128) {
        self.written &= !stages;
    }
}
