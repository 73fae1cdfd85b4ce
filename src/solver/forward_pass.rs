//! The forward pass: pushes probability from a card to the end of the game, one layer of states at a time.
//!
//! It answers questions of the form "how often does play reach this?", and visits only the states that play does reach.
//! A caller implements [`ForwardPass`], which says how a turn is played and what is summed on the way, and [`Mass`],
//! which is what each state holds: a probability, several of them, or a distribution. Then it calls [`forward_pass`].
//! `analysis::forecast` has the simplest example; `compare` and `tips` are the others.
//!
//! The rows of a layer are played in parallel. Each state then sums what reaches it in the order of the rows, so no
//! result depends on the number of threads.

use rayon::prelude::*;

use super::lattice::LANES;
use super::space::{Block, StateSpace};
use super::turn::outcomes::Outcome;
use super::turn::stages::BonusStages;
use super::work::{Pool, Task, bytes_of};
use crate::rules::{Gain, Row, Rules, State};
use crate::text::Result;

/// The rows whose transitions are held at one time.
const BATCH: usize = 64;
/// The states of the next layer that one job sums for.
const BUCKET: usize = 128;
/// No [`Mass`] is larger, apart from what it holds on the heap.
pub(crate) const MOST_MASS_BYTES: usize = 96;

/// What a state holds in a forward pass. The default is no mass.
pub(crate) trait Mass: Clone + Default + Send + Sync {
    /// Says which part of the mass an outcome moves, if a pass plays each turn in several ways.
    type Channel: Copy + Send + Sync;

    fn is_empty(&self) -> bool;

    /// Adds the part of `source` that arrives by an outcome with this chance and gain.
    fn receive(&mut self, source: &Self, channel: Self::Channel, chance: f64, gain: Gain);

    /// Called once everything has arrived.
    fn finish(&mut self) {}
}

/// How the turns of a forward pass are played.
pub(crate) trait ForwardPass: Sync {
    type Mass: Mass;
    /// The working memory of one thread.
    type Scratch: Send;
    /// What is summed over the turns of one row.
    type RowSums: Default + Send;

    fn rules(&self) -> &Rules;

    fn scratch(&self) -> Self::Scratch;

    /// Plays the turn of each lane of a block, whose states hold `masses`. Calls `emit` with the lane and the channel
    /// of every outcome.
    fn play(
        &self,
        scratch: &mut Self::Scratch,
        block: &Block,
        bonus: BonusStages,
        masses: [&Self::Mass; LANES],
        sums: &mut Self::RowSums,
        emit: impl FnMut(usize, <Self::Mass as Mass>::Channel, Outcome),
    );
}

/// An outcome of a turn, between a state of one layer and a state of the next.
struct Transition<C> {
    from: u32,
    to: u32,
    chance: f64,
    gain: Gain,
    channel: C,
}

type Transitions<M> = Vec<Transition<<M as Mass>::Channel>>;

/// The most memory that a pass takes: two layers of masses, and one batch of transitions. `heap` gives the bytes that
/// the masses of a layer point to.
pub(crate) fn forward_pass_bytes(space: &StateSpace, mass_bytes: usize, heap: impl Fn(usize) -> u64) -> u64 {
    let layer_bytes = |layer| space.state_numbers(layer).len() as u64 * mass_bytes as u64 + heap(layer);
    let layers: Vec<u64> = (0..=space.turns()).map(layer_bytes).collect();
    // A row has about 64 states, with up to 320 outcomes each. A small space cannot fill a batch.
    let batch = bytes_of::<Transition<u16>>(BATCH as u64 * 64 * 320).min((space.len() as u64) << 11);
    layers.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0) + batch
}

/// Starts with the mass `first` at the root of the space, and returns the masses of the full cards. `add_sums` is given
/// the sums of each row, in a fixed order.
pub(crate) fn forward_pass<P: ForwardPass>(
    pass: &P,
    space: &StateSpace,
    first: P::Mass,
    task: &Task,
    mut add_sums: impl FnMut(P::RowSums),
) -> Result<Vec<P::Mass>> {
    const { assert!(size_of::<P::Mass>() <= MOST_MASS_BYTES) };
    let scratches = Pool::new(|| pass.scratch());
    let buffers = Pool::new(Vec::new);
    let mut masses = vec![P::Mass::default(); space.state_numbers(0).len()];
    masses[space.offset_in_layer(space.root())] = first;
    for layer in 0..space.turns() {
        let mut next = vec![P::Mass::default(); space.state_numbers(layer + 1).len()];
        for rows in space.rows(layer).chunks(BATCH) {
            let play = |&row: &Row| {
                let mut transitions = buffers.take();
                let sums = scratches.with(|scratch| play_row(pass, scratch, space, row, &masses, &mut transitions));
                (transitions, sums)
            };
            let played: Vec<(Transitions<P::Mass>, P::RowSums)> = rows.par_iter().map(play).collect();
            let (transitions, sums): (Vec<_>, Vec<_>) = played.into_iter().unzip();
            sums.into_iter().for_each(&mut add_sums);
            gather(&transitions, &masses, &mut next);
            transitions.into_iter().for_each(|buffer| buffers.put(buffer));
            task.advance(rows.iter().map(|&row| space.subtotals(row).len()).sum())?;
        }
        next.par_iter_mut().with_min_len(1024).for_each(Mass::finish);
        masses = next;
    }
    Ok(masses)
}

/// Plays the states of a row that hold any mass, and writes their transitions.
fn play_row<P: ForwardPass>(
    pass: &P,
    scratch: &mut P::Scratch,
    space: &StateSpace,
    row: Row,
    masses: &[P::Mass],
    transitions: &mut Transitions<P::Mass>,
) -> P::RowSums {
    transitions.clear();
    let mut sums = P::RowSums::default();
    let offset = |upper: u8| space.offset_in_layer(State { row, upper });
    let next_layer = space.state_numbers(space.layer_of(row) + 1).start;
    let reached: Vec<u8> =
        space.subtotals(row).iter().copied().filter(|&upper| !masses[offset(upper)].is_empty()).collect();
    for (block, bonus) in Block::covering(pass.rules(), row, &reached) {
        let offsets = block.subtotals.map(offset);
        pass.play(
            scratch,
            &block,
            bonus,
            offsets.map(|offset| &masses[offset]),
            &mut sums,
            |lane, channel, outcome| {
                transitions.push(Transition {
                    from: offsets[lane] as u32,
                    to: (space.number(outcome.next) - next_layer) as u32,
                    chance: outcome.chance,
                    gain: outcome.gain,
                    channel,
                });
            },
        );
    }
    sums
}

/// Moves mass along the transitions of some rows. They are first sorted into buckets by their destination, so that
/// each job writes to its own states.
fn gather<M: Mass>(transitions: &[Transitions<M>], masses: &[M], next: &mut [M]) {
    let bucket = |transition: &Transition<M::Channel>| transition.to as usize / BUCKET;
    let runs: Vec<Vec<_>> =
        transitions.par_iter().map(|row| row.chunk_by(|a, b| bucket(a) == bucket(b)).collect()).collect();
    let mut buckets = vec![Vec::new(); next.len().div_ceil(BUCKET)];
    runs.into_iter().flatten().for_each(|run| buckets[bucket(&run[0])].push(run));
    next.par_chunks_mut(BUCKET).zip(buckets).for_each(|(states, runs)| {
        for &Transition { from, to, chance, gain, channel } in runs.into_iter().flatten() {
            states[to as usize % BUCKET].receive(&masses[from as usize], channel, chance, gain);
        }
    });
}
