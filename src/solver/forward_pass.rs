//! Probability pushed forward through a game, layer by layer. Each state carries a cargo: a chance, or a distribution.
//!
//! Rows are played in parallel, and then each state gathers its arrivals in row order, so no sum depends on threads.

use rayon::prelude::*;

use super::lanes::LANES;
use super::outcomes::Outcome;
use super::solved_turn::BonusStages;
use super::space::{Block, StateSpace};
use super::work::{Pool, Task, bytes_of};
use crate::rules::{Gain, Row, Rules, State};
use crate::text::Result;

/// The rows whose endings are held at one time.
const BATCH: usize = 64;
/// The states that one job gathers for.
const BUCKET: usize = 128;

/// A bound on the memory for a batch's endings. A small space cannot fill a batch.
pub(crate) fn batch_bytes(space: &StateSpace) -> u64 {
    bytes_of::<Transition>(BATCH as u64 * 64 * 320).min((space.len() as u64) << 11)
}

pub(crate) trait Mass: Clone + Default + Send + Sync {
    fn is_empty(&self) -> bool;

    /// Takes in the share of `source` that comes through an ending of one line of play.
    fn receive(&mut self, source: &Self, line: usize, chance: f64, gain: Gain);

    /// Called once everything has arrived.
    fn settle(&mut self) {}
}

/// How a walk plays, and what it counts on the way.
pub(crate) trait ForwardPass: Sync {
    type Mass: Mass;
    type Scratch: Send;
    /// What is counted in one row.
    type RowCount: Default + Send;

    fn rules(&self) -> &Rules;

    fn scratch(&self) -> Self::Scratch;

    /// Plays the turn of each lane, and reports every ending with its lane and its line of play.
    fn play(
        &self,
        scratch: &mut Self::Scratch,
        block: (&Block, BonusStages),
        mass: [&Self::Mass; LANES],
        tally: &mut Self::RowCount,
        outcome: impl FnMut(usize, usize, Outcome),
    );
}

struct Transition {
    from: u32,
    to: u32,
    chance: f64,
    gain: Gain,
    line: u8,
}

/// Walks from the first layer with its cargo to the full cards, and returns the cargo there. `count` gets each row's tally.
pub(crate) fn walk<W: ForwardPass>(
    pass: &W,
    space: &StateSpace,
    mut mass: Vec<W::Mass>,
    task: &Task,
    mut count: impl FnMut(W::RowCount),
) -> Result<Vec<W::Mass>> {
    let scratches = Pool::new(|| pass.scratch());
    let buffers = Pool::new(Vec::new);

    for layer in 0..space.turns() {
        let mut next = vec![W::Mass::default(); space.numbers(layer + 1).len()];
        for rows in space.rows(layer).chunks(BATCH) {
            let play = |&row: &Row| {
                let mut transitions = buffers.take();
                let tally = scratches.with(|scratch| play_row(pass, scratch, space, row, &mass, &mut transitions));
                (transitions, tally)
            };
            let (transitions, tallies): (Vec<_>, Vec<_>) = rows.par_iter().map(play).unzip();
            tallies.into_iter().for_each(&mut count);
            gather(&transitions, &mass, &mut next);
            transitions.into_iter().for_each(|buffer| buffers.put(buffer));
            task.advance(rows.iter().map(|&row| space.uppers(row).len()).sum())?;
        }
        next.par_iter_mut().with_min_len(1024).for_each(Mass::settle);
        mass = next;
    }
    Ok(mass)
}

fn play_row<W: ForwardPass>(
    pass: &W,
    scratch: &mut W::Scratch,
    space: &StateSpace,
    row: Row,
    mass: &[W::Mass],
    transitions: &mut Vec<Transition>,
) -> W::RowCount {
    transitions.clear();
    let mut tally = W::RowCount::default();
    let place = |upper: u8| space.place(State { row, upper });
    let next_layer = space.numbers(space.layer_of(row) + 1).start;
    let laden: Vec<u8> = space.uppers(row).iter().copied().filter(|&upper| !mass[place(upper)].is_empty()).collect();
    for (block, bonus) in Block::covering(pass.rules(), row, &laden) {
        let places = block.uppers.map(place);
        pass.play(scratch, (&block, bonus), places.map(|place| &mass[place]), &mut tally, |lane, line, outcome| {
            transitions.push(Transition {
                from: places[lane] as u32,
                to: (space.number(outcome.next) - next_layer) as u32,
                chance: outcome.chance,
                gain: outcome.gain,
                line: line as u8,
            });
        });
    }
    tally
}

fn gather<C: Mass>(transitions: &[Vec<Transition>], mass: &[C], next: &mut [C]) {
    let bucket = |transition: &Transition| transition.to as usize / BUCKET;
    let runs: Vec<Vec<_>> =
        transitions.par_iter().map(|row| row.chunk_by(|a, b| bucket(a) == bucket(b)).collect()).collect();
    let mut arrivals = vec![Vec::new(); next.len().div_ceil(BUCKET)];
    runs.into_iter().flatten().for_each(|run| arrivals[bucket(&run[0])].push(run));
    next.par_chunks_mut(BUCKET).zip(arrivals).for_each(|(states, runs)| {
        for transition in runs.into_iter().flatten() {
            states[transition.to as usize % BUCKET].receive(
                &mass[transition.from as usize],
                transition.line.into(),
                transition.chance,
                transition.gain,
            );
        }
    });
}
