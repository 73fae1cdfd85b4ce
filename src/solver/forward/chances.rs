//! [`Chances`] is the flow of a forward pass that needs only the chance of each state.
//!
//! A state has `N` chances, called *channels*. A pass uses them to play each turn in several ways, or to follow the
//! games in which something has happened.

use super::{BATCH, Flow, Outflows};
use crate::rules::{Row, Rules};
use crate::solver::lattice::{LANES, Lanes};
use crate::solver::space::{Block, StateSpace};
use crate::solver::turn::outcomes::NextStates;
use crate::solver::turn::stages::BonusStages;
use crate::solver::work::bytes_of;

/// The channels of each state of a row, by its offset.
pub(crate) struct Chances<const N: usize>(pub(crate) Vec<[f64; N]>);

/// A block of states that play reaches.
pub(crate) struct ReachedBlock<const N: usize> {
    pub(crate) block: Block,
    pub(crate) bonus: BonusStages,
    /// Each channel's chance of the state in each lane. It is 0 in the spare lanes.
    pub(crate) chances: [Lanes; N],
}

impl<const N: usize> Flow for Chances<N> {
    fn empty(states: usize) -> Self {
        Self(vec![[0.0; N]; states])
    }

    fn merge(&mut self, other: Self) {
        for (sum, term) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *sum += term;
        }
    }
}

impl<const N: usize> Chances<N> {
    /// The flow that starts a pass, with these chances at the root.
    pub(crate) fn at_root(space: &StateSpace, channels: [f64; N]) -> Self {
        let mut first = Self::empty(space.subtotals(space.root().row).len());
        first.0[space.offset_in_row(space.root())] = channels;
        first
    }

    /// The most memory that they take in a pass: two layers, and the outflows of two batches.
    pub(crate) fn peak_bytes(space: &StateSpace) -> u64 {
        let states = |layer| space.state_numbers(layer).len();
        let layers = (0..space.turns()).map(|layer| states(layer) + states(layer + 1)).max().unwrap_or(0);
        // A row has up to 64 states or so, and flows to a group of rows for each open box. A small space has fewer.
        let batches = (2 * BATCH * 64).min(space.len()) * (space.turns() + 1) * space.rows_per_group(space.turns());
        bytes_of::<[f64; N]>((layers + batches) as u64) + bytes_of::<Self>(space.row_numbers(space.turns()).end as u64)
    }

    /// The blocks of the states that have a chance in any channel, to be solved in this order.
    pub(crate) fn reached(&self, rules: &Rules, space: &StateSpace, row: Row) -> Vec<ReachedBlock<N>> {
        let states = space.subtotals(row).iter().zip(&self.0);
        let subtotals: Vec<u8> =
            states.filter(|(_, channels)| **channels != [0.0; N]).map(|(&upper, _)| upper).collect();
        let with_chances = |(block, bonus): (Block, BonusStages)| {
            let mut chances = [Lanes::default(); N];
            for (lane, &offset) in space.offsets_in_row(row, block.subtotals)[..block.used].iter().enumerate() {
                for (chances, chance) in chances.iter_mut().zip(self.0[usize::from(offset)]) {
                    chances.0[lane] = chance;
                }
            }
            ReachedBlock { block, bonus, chances }
        };
        Block::covering(rules, row, &subtotals).map(with_chances).collect()
    }

    /// Adds each lane's chances to the state at its offset, in the channels from `first` on.
    #[inline(always)]
    pub(crate) fn add(&mut self, offsets: [u8; LANES], first: usize, chances: &[Lanes]) {
        for (lane, offset) in offsets.into_iter().enumerate() {
            for (sum, chances) in self.0[usize::from(offset)][first..].iter_mut().zip(chances) {
                *sum += chances.0[lane];
            }
        }
    }
}

impl<const N: usize> Outflows<'_, Chances<N>> {
    /// Adds each lane's chances to its next state, in the channels from `first` on.
    #[inline(always)]
    pub(crate) fn add(&mut self, next: &NextStates, first: usize, chances: &[Lanes]) {
        let outflow = self.to(next);
        outflow.flow.add(outflow.offsets, first, chances);
    }
}
