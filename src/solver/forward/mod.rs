//! The forward pass: pushes probability from a card to the end of the game, one row of states at a time.
//!
//! It answers questions of the form "how often does play reach this?", and visits only the states that play does reach.
//! A caller implements [`ForwardPass`], which says how a row is played and what is summed on the way, and then calls
//! [`forward_pass`]. What passes from a row to a row of the next layer is a [`Flow`]. The simplest is the chance of
//! each state ([`chances`]), which `tips` and `compare` use. [`forecast`] also carries the distribution of the points
//! gained ([`gained`]).
//!
//! Rows are played in parallel. Their flows are then merged in the order of the rows, so no result depends on the
//! number of threads.

pub(super) mod chances;
pub(super) mod forecast;
mod gained;

use rayon::prelude::*;

use super::lattice::LANES;
use super::space::StateSpace;
use super::turn::outcomes::NextStates;
use super::work::{Pool, Task};
use crate::rules::Row;
use crate::text::Result;

/// The most rows that are played at one time.
const BATCH: usize = 64;

/// What arrives at the states of one row.
pub(crate) trait Flow: Send {
    /// Nothing, for a row of so many states.
    fn empty(states: usize) -> Self;

    /// Adds what arrives from another row.
    fn merge(&mut self, other: Self);
}

/// How the rows of a forward pass are played.
pub(crate) trait ForwardPass: Sync {
    type Flow: Flow;
    /// The working memory of one thread.
    type Scratch: Send;
    /// What is summed over the turns of one row.
    type RowSums: Send;

    fn scratch(&self) -> Self::Scratch;

    /// Plays the turn of each state of a row that `inflow` reaches, and adds what follows to `outflows`.
    fn play(
        &self,
        scratch: &mut Self::Scratch,
        row: Row,
        inflow: Self::Flow,
        outflows: &mut Outflows<Self::Flow>,
    ) -> Self::RowSums;
}

/// The flows out of one row.
pub(crate) struct Outflows<'a, F> {
    pub(crate) space: &'a StateSpace,
    /// Each with the number of the row that it goes to.
    flows: Vec<(usize, F)>,
}

/// The flow to some next states, and the offset of each lane's state in its row.
pub(crate) struct Outflow<'a, F> {
    pub(crate) flow: &'a mut F,
    /// Its index among the flows out of the row.
    index: usize,
    pub(crate) offsets: [u8; LANES],
}

impl<F: Flow> Outflows<'_, F> {
    #[inline(always)]
    pub(crate) fn to(&mut self, next: &NextStates) -> Outflow<'_, F> {
        let number = self.space.row_number(next.row);
        let index = self.flows.iter().rposition(|&(known, _)| known == number).unwrap_or_else(|| {
            self.flows.push((number, F::empty(self.space.subtotals(next.row).len())));
            self.flows.len() - 1
        });
        Outflow { flow: &mut self.flows[index].1, index, offsets: self.space.offsets_in_row(next.row, next.subtotals) }
    }

    /// `inflows` has the flow into each row of the space, once there is one.
    fn merge_into(self, inflows: &mut [Option<F>]) {
        for (row, flow) in self.flows {
            match &mut inflows[row] {
                Some(inflow) => inflow.merge(flow),
                unreached => *unreached = Some(flow),
            }
        }
    }
}

/// Starts with the flow `first` into the root's row, and returns the flows into the rows of full cards. `add_sums` is
/// given the sums of each row, in a fixed order.
pub(crate) fn forward_pass<P: ForwardPass>(
    pass: &P,
    space: &StateSpace,
    first: P::Flow,
    task: &Task,
    mut add_sums: impl FnMut(P::RowSums) -> Result<()> + Send,
) -> Result<Vec<P::Flow>> {
    let scratches = Pool::new(|| pass.scratch());
    let rows = space.all_rows();
    let mut inflows: Vec<Option<P::Flow>> = rows.iter().map(|_| None).collect();
    inflows[space.row_number(space.root().row)] = Some(first);
    let play = |(row, inflow)| {
        let mut outflows = Outflows { space, flows: Vec::new() };
        let sums = scratches.with(|scratch| pass.play(scratch, row, inflow, &mut outflows));
        (outflows, sums)
    };
    let mut merge = |played: Vec<(Outflows<P::Flow>, P::RowSums)>, inflows: &mut [Option<P::Flow>]| {
        played.into_iter().try_for_each(|(outflows, sums)| {
            outflows.merge_into(inflows);
            add_sums(sums)
        })
    };
    for layer in 0..space.turns() {
        let mut played = Vec::new();
        for batch in space.sweep_order(layer).rchunks(BATCH) {
            let reached: Vec<_> = batch.iter().filter_map(|&row| Some((rows[row], inflows[row].take()?))).collect();
            // One thread merges the previous batch, which flows only into the next layer, and then helps to play.
            let merged;
            (merged, played) = rayon::join(
                || merge(played, &mut inflows),
                || reached.into_par_iter().with_max_len(1).map(play).collect(),
            );
            merged?;
            task.advance(batch.iter().map(|&row| space.subtotals(rows[row]).len()).sum())?;
        }
        merge(played, &mut inflows)?;
    }
    Ok(inflows.into_iter().flatten().collect())
}
