//! The backward sweep for the expected score. [`Values::solve_space`] finds the expected points still to come from
//! every state, a layer at a time from the full card back, with the rows of a layer in parallel.
//!
//! The value of an entry is its points plus the value of the state that it leads to. With the table solved, any one
//! turn can be solved again from those values, which is how advice is found.
//!
//! A sweep may start from any state, and may keep only its first layers. Whatever its root, it gives a state the same
//! value to the last bit.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};
use rayon::prelude::*;

use super::lattice::{LANES, Lanes};
use super::space::{Block, StateSpace};
use super::turn::SolvedTurn;
use super::turn::bans::{BanSource, Bans};
use super::turn::scoring::Scoring;
use super::turn::stages::BonusStages;
use super::window::{Window, layers_to_store};
use super::work::{Pool, Task, Work, bytes_of, pieces};
use crate::rules::{Entry, Extras, Row, Rules, Stage, State};
use crate::text::Result;

/// The value of each state in the first layers of a space, or in all of them. It is aligned so that the reference
/// count of an `Arc`, which threads write, does not share a cache line with the fields that they all read.
#[repr(align(128))]
pub(crate) struct Values {
    pub(crate) scoring: Arc<Scoring>,
    pub(crate) space: StateSpace,
    values: Vec<f64>,
}

/// How far from a state its values are needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// The state itself, and those that its turn leads to.
    Turn,
    /// Every state to the end of the game.
    Game,
}

/// The values that the turn of one state needs, and no others. They are quicker to load than all of them.
pub(crate) struct TurnValues {
    scoring: Arc<Scoring>,
    space: StateSpace,
    state: State,
    /// The numbers of [`TurnValues::needed`], each with its values.
    runs: Vec<(Range<usize>, Vec<f64>)>,
}

/// Values that are solved. `from` gives those from the state with some number on, at least to the end of its row.
struct KnownValues<'a, F> {
    scoring: &'a Scoring,
    space: &'a StateSpace,
    from: F,
}

/// The values of the later layers, during a sweep.
#[derive(Clone, Copy)]
struct Later<'a> {
    /// The number of the first.
    first: usize,
    values: &'a [f64],
}

/// Writes the value of each state of some rows, which differ only in their spare rolls.
type SolveRows<'a> = dyn Fn(Later, &mut SolvedTurn, &[Row], &mut [f64]) + Sync + 'a;

/// Solves every state of a space, and returns the values of the layers that the window keeps.
fn sweep(
    scoring: &Arc<Scoring>,
    space: &StateSpace,
    kept_layers: usize,
    task: &Task,
    is_parallel: bool,
    solve_rows: &SolveRows,
) -> Result<Vec<f64>> {
    let window = Window::new(space, kept_layers);
    let mut buffer = vec![0.0; window.length];
    let scratches = Pool::new(|| (SolvedTurn::new(scoring), Vec::new()));
    for layer in (0..space.turns()).rev() {
        for batch in window.batches(layer) {
            let groups = &space.groups(layer)[batch.groups.clone()];
            let (earlier, later) = buffer.split_at_mut(window.place_of_needed(layer, &batch));
            let later = Later { first: batch.needed.start, values: later };
            let outs = pieces(&mut earlier[batch.out], groups.iter().map(|&first| space.group_numbers(first).len()));
            let mut jobs: Vec<_> = groups.iter().copied().zip(outs).collect();
            // Short jobs, so that no core waits long for the end of a batch.
            jobs.par_chunks_mut(8)
                .with_min_len(if is_parallel { 1 } else { usize::MAX })
                .with_max_len(1)
                .try_for_each(|jobs| {
                    scratches.with(|(turn, rows)| {
                        for (first, out) in &mut *jobs {
                            rows.clear();
                            rows.extend(space.group(*first));
                            solve_rows(later, turn, rows, out);
                        }
                    });
                    task.advance(jobs.iter().map(|(_, out)| out.len()).sum())
                })?;
        }
        window.finish_layer(layer, &mut buffer);
    }
    buffer.truncate(space.state_numbers(kept_layers - 1).end);
    buffer.shrink_to_fit();
    Ok(buffer)
}

impl<'a> Later<'a> {
    fn known(self, scoring: &'a Scoring, space: &'a StateSpace) -> KnownValues<'a, impl Fn(usize) -> &'a [f64]> {
        KnownValues { scoring, space, from: move |number: usize| &self.values[number - self.first..] }
    }
}

impl Values {
    /// Solves a whole game, and keeps every layer.
    pub(crate) fn solve(rules: &Rules, work: &Work) -> Result<Self> {
        let space = StateSpace::whole(rules);
        let layers = space.turns() + 1;
        Self::solve_space(&Arc::new(Scoring::new(rules, Level::new())), space, layers, work)
    }

    /// Solves every state of a space, and keeps so many of its first layers.
    pub(crate) fn solve_space(scoring: &Arc<Scoring>, space: StateSpace, layers: usize, work: &Work) -> Result<Self> {
        let name = Self::task_name(&scoring.rules, &space);
        let task = work.announcing().begin(&name, space.len() as u64, Self::peak_bytes(&space, layers))?;
        // A solve that must not wait stays on this thread, since a long one may have all the others.
        let values = sweep(scoring, &space, layers, &task, work.may_wait, &|later, turn, rows, out| {
            later.known(scoring, &space).solve_rows(turn, rows, &Bans::default(), out);
        })?;
        Ok(Self { scoring: Arc::clone(scoring), space, values })
    }

    /// What a progress bar or a refusal calls the solve of a space.
    pub(crate) fn task_name(rules: &Rules, space: &StateSpace) -> String {
        let from = if space.root().row.filled.is_empty() { "" } else { " from this card" };
        format!("solving {}{from}", rules.name())
    }

    /// The memory that [`Self::solve_space`] takes.
    pub(crate) fn peak_bytes(space: &StateSpace, layers: usize) -> u64 {
        bytes_of::<f64>(Window::new(space, layers).length as u64) + space.bytes()
    }

    /// The value of a space's root to a player who obeys some bans, and plans for them.
    pub(crate) fn value_with_bans(&self, source: &impl BanSource, space: &StateSpace, task: &Task) -> Result<f64> {
        let values = sweep(&self.scoring, space, space.turns() + 1, task, true, &|later, turn, rows, out| {
            if source.applies_to(rows[0]) {
                return later.known(&self.scoring, space).solve_rows(
                    turn,
                    rows,
                    &Bans::of(source, rows[0], self.rules().dice()),
                    out,
                );
            }
            // No ban is to come, so the table has the values.
            let states =
                rows.iter().flat_map(|&row| space.subtotals(row).iter().map(move |&upper| State { row, upper }));
            out.iter_mut().zip(states).for_each(|(value, state)| *value = self.at(state));
        })?;
        Ok(values[space.number(space.root())])
    }

    /// Takes stored values, which are those of two layers or more.
    pub(crate) fn restore(scoring: Arc<Scoring>, space: StateSpace, values: Vec<f64>) -> Self {
        assert!(space.ends_a_later_layer(values.len()));
        Self { scoring, space, values }
    }

    /// Whether it has the values that are needed from a state.
    pub(crate) fn covers(&self, state: State, extent: Extent) -> bool {
        self.space.covers(self.values.len(), state, extent)
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(self.all()) as u64 + self.space.bytes()
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.scoring.rules
    }

    pub(crate) fn all(&self) -> &[f64] {
        &self.values
    }

    /// The values of the [`layers_to_store`], or all that it has if they are fewer.
    pub(crate) fn stored(&self) -> &[f64] {
        let layers = layers_to_store(self.rules(), self.space.root());
        &self.values[..self.values.len().min(self.space.state_numbers(layers - 1).end)]
    }

    /// A hash of every bit of every value. A change for speed has to leave it as it is.
    pub(crate) fn signature(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
        for chunk in self.values.chunks(512) {
            hash.update(chunk.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().as_flattened());
        }
        hash.digest()
    }

    #[inline]
    pub(crate) fn at(&self, state: State) -> f64 {
        self.values[self.space.number(state)]
    }

    /// The value of ending a state's turn with an entry. Its sum is in the same order as a solved turn's.
    #[inline(always)]
    pub(crate) fn of_entry(&self, state: State, extras: Extras, entry: Entry) -> f64 {
        let (next, gain) = self.rules().advance(state, extras, entry);
        let points = self.rules().entry_points(entry);
        self.at(next) + f64::from(gain.total() - points) + f64::from(points)
    }

    /// [`Self::of_entry`] for the entries of one upper box that have no Yahtzee bonus, under rules without reels. They
    /// all lead to one row, which is looked up once.
    #[inline(always)]
    pub(super) fn of_upper_entries(
        &self,
        state: State,
        extras: Extras,
        entries: &[Entry],
    ) -> impl Iterator<Item = f64> {
        let (first, offsets) = self.space.locate(self.rules().row_after(state.row, extras, entries[0]));
        entries.iter().map(move |entry| {
            let (upper, bonus) = self.rules().upper_after(state.upper, entry.points);
            self.values[first + usize::from(offsets[usize::from(upper)])] + f64::from(bonus) + f64::from(entry.points)
        })
    }

    /// What one spare roll adds to a state's value. See [`spare_roll_worth`].
    pub(crate) fn spare_roll_worth(&self, state: State) -> Option<f64> {
        spare_roll_worth(self.rules(), state, |state| self.at(state))
    }

    /// States of a row that have the same offset play alike.
    pub(crate) fn offset_in_row(&self, state: State) -> u8 {
        self.space.offset_in_row(state) as u8
    }

    /// A turn for these rules that is not solved yet.
    pub(crate) fn turn(&self) -> SolvedTurn {
        SolvedTurn::new(&self.scoring)
    }

    /// Solves the turn of each lane for expected score.
    pub(crate) fn solve_turn(&self, turn: &mut SolvedTurn, block: &Block) {
        self.solve_block(turn, block, BonusStages::Solve);
    }

    pub(super) fn solve_block(&self, turn: &mut SolvedTurn, block: &Block, bonus: BonusStages) {
        turn.solve(block.row, bonus, |extras, numbers, out| {
            self.known().write_entry_values(block, extras, numbers, out)
        });
    }

    /// Solves only what is needed to value each lane's moves at a stage.
    pub(crate) fn solve_moves(&self, turn: &mut SolvedTurn, block: &Block, stage: Stage) {
        self.known().solve_moves(turn, block, stage);
    }

    fn known<'a>(&'a self) -> KnownValues<'a, impl Fn(usize) -> &'a [f64]> {
        Later { first: 0, values: &self.values }.known(&self.scoring, &self.space)
    }
}

/// What the last of a state's spare rolls adds to its value or, if it has none, what a first one would. It is `None` if
/// no card with these boxes has one, or the game is over.
fn spare_roll_worth(rules: &Rules, state: State, value: impl Fn(State) -> f64) -> Option<f64> {
    let with = |spare_rolls| value(State { row: Row { spare_rolls, ..state.row }, ..state });
    let held = state.row.spare_rolls.max(1);
    let is_possible = held <= rules.most_spare_rolls(state.row.filled) && !rules.open(state.row).is_empty();
    is_possible.then(|| with(held) - with(held - 1))
}

impl StateSpace {
    /// Whether so many states are exactly those of the first layers, and of two or more unless that is all.
    pub(crate) fn ends_a_later_layer(&self, states: usize) -> bool {
        (self.turns().min(1)..=self.turns()).any(|layer| self.state_numbers(layer).end == states)
    }

    /// Whether the values of so many of the first states are all that is needed from a state.
    pub(crate) fn covers(&self, states: usize, state: State, extent: Extent) -> bool {
        let last_layer = || match extent {
            Extent::Turn => self.turns().min(self.layer_of(state.row) + 1),
            Extent::Game => self.turns(),
        };
        self.has(state) && self.state_numbers(last_layer()).end <= states
    }
}

impl TurnValues {
    /// The numbers of the states that a turn of this row needs, in ascending order: its own group of rows, and those
    /// that it leads to.
    pub(crate) fn needed(rules: &Rules, space: &StateSpace, row: Row) -> Vec<Range<usize>> {
        let after = |id| [0, 1].map(|points| rules.row_after(row, Extras::none(row), Entry::plain(id, points)));
        let rows = rules.available_boxes(row).iter().flat_map(after).chain([row]);
        let mut all: Vec<_> = rows.map(|row| space.group_numbers(row)).collect();
        all.sort_by_key(|numbers| numbers.start);
        all.dedup();
        all
    }

    /// Takes stored values, with a list for each range that is [`Self::needed`].
    pub(crate) fn restore(rules: &Rules, space: StateSpace, state: State, values: Vec<Vec<f64>>) -> Self {
        let runs: Vec<_> = Self::needed(rules, &space, state.row).into_iter().zip(values).collect();
        assert!(runs.iter().all(|(numbers, values)| numbers.len() == values.len()));
        Self { scoring: Arc::new(Scoring::new(rules, Level::new())), space, state, runs }
    }

    /// The value of the state itself.
    pub(crate) fn value(&self) -> f64 {
        self.from(self.space.number(self.state))[0]
    }

    /// As [`Values::spare_roll_worth`], for a state that differs from its own at most in its spare rolls.
    pub(crate) fn spare_roll_worth(&self, state: State) -> Option<f64> {
        spare_roll_worth(&self.scoring.rules, state, |state| self.from(self.space.number(state))[0])
    }

    /// As [`Values::solve_moves`].
    pub(crate) fn solve_moves(&self, stage: Stage) -> SolvedTurn {
        let mut turn = SolvedTurn::new(&self.scoring);
        let known = KnownValues { scoring: &self.scoring, space: &self.space, from: |number| self.from(number) };
        known.solve_moves(&mut turn, &Block::of(self.state), stage);
        turn
    }

    fn from(&self, number: usize) -> &[f64] {
        let (numbers, values) = &self.runs[self.runs.partition_point(|(numbers, _)| numbers.end <= number)];
        &values[number - numbers.start..]
    }
}

impl<'a, F: Fn(usize) -> &'a [f64]> KnownValues<'a, F> {
    fn solve_moves(&self, turn: &mut SolvedTurn, block: &Block, stage: Stage) {
        turn.solve_for_moves(block.row, block.used, stage, |extras, numbers, out| {
            self.write_entry_values(block, extras, numbers, out)
        });
    }

    /// The rows differ only in their spare rolls.
    fn solve_rows(&self, turn: &mut SolvedTurn, rows: &[Row], bans: &Bans, out: &mut [f64]) {
        let subtotals = self.space.subtotals(rows[0]);
        let mut offset = 0;
        for (block, bonus) in Block::covering(&self.scoring.rules, rows[0], subtotals) {
            turn.solve_start_values(
                rows,
                block.used,
                bonus,
                bans,
                |extras, numbers, out| self.write_entry_values(&block, extras, numbers, out),
                |row, values| {
                    let states = &mut out[row * subtotals.len() + offset..][..block.used];
                    // A full block is copied at a fixed length, which avoids a call to `memmove`.
                    match states.first_chunk_mut() {
                        Some(all) => *all = values.0,
                        None => states.copy_from_slice(&values.0[..block.used]),
                    }
                },
            );
            offset += block.used;
        }
    }

    /// The value of an entry is the points that it adds, plus the value of the state that it leads to.
    #[inline(always)]
    fn write_entry_values(&self, block: &Block, extras: Extras, numbers: Range<usize>, out: &mut [Lanes]) {
        dispatch!(self.scoring.level, simd => self.write_entry_values_with(simd, block, extras, numbers, out));
    }

    #[inline(always)]
    fn write_entry_values_with<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        extras: Extras,
        numbers: Range<usize>,
        out: &mut [Lanes],
    ) {
        let entries = &self.scoring.entries[numbers.clone()];
        let all_points = &self.scoring.points[numbers];
        let rules = &self.scoring.rules;
        let id = entries[0].id;
        let icons = extras.icons;
        let threshold = rules.threshold();
        let zero = f64x8::splat(simd, 0.0);
        // `Rules::advance` without its branches: the bonus is owed to the lanes that lack it, and paid at the
        // threshold. The test `entry_values_agree_with_the_rules` holds the two together.
        let lacking = Lanes::from_fn(|lane| f64::from(threshold) - f64::from(block.subtotals[lane])).load(simd);
        let owed = lacking.simd_gt(zero).select(f64x8::splat(simd, rules.upper_bonus().into()), zero);
        // A Bonus icon pays the bonus at once, and takes the subtotal to the threshold.
        let subtotals = if icons.upper_bonus { [threshold; LANES] } else { block.subtotals };
        let won = if icons.upper_bonus { owed } else { zero };
        let owed = if icons.upper_bonus { zero } else { owed };
        let icon_points = won + f64::from(u16::from(icons.yahtzee_bonus) * rules.yahtzee_bonus());
        let next = self.row_after(block, extras, entries[0]);
        if rules.upper_boxes().has(id) {
            for ((entry, &points), out) in entries.iter().zip(all_points).zip(out) {
                let bonus = lacking.simd_le(f64::from(entry.points)).select(owed, zero);
                out.store(next.at(subtotals, entry.points as u8).load(simd) + (bonus + icon_points) + points);
            }
        } else {
            // A zero comes first. Only in the Yahtzee box does it lead elsewhere than the rest.
            let after_zero = next.at(subtotals, 0).load(simd) + icon_points;
            let after = match entries.get(1).filter(|_| rules.next_state_depends_on_score(id)) {
                Some(&made) => self.row_after(block, extras, made).at(subtotals, 0).load(simd) + icon_points,
                None => after_zero,
            };
            for (&points, out) in all_points.iter().zip(&mut *out) {
                out.store(after + points);
            }
            out[0].store(after_zero);
        }
    }

    #[inline(always)]
    fn row_after(&self, block: &Block, extras: Extras, entry: Entry) -> RowValues<'a> {
        let (first, offsets) = self.space.locate(self.scoring.rules.row_after(block.row, extras, entry));
        RowValues { values: (self.from)(first), offsets }
    }
}

/// The values from a row's first state on, and the offset of each subtotal among them.
struct RowValues<'a> {
    values: &'a [f64],
    offsets: &'a [u8; 256],
}

impl RowValues<'_> {
    /// The value in each lane after so many points are added to its subtotal.
    #[inline(always)]
    fn at(&self, subtotals: [u8; LANES], points: u8) -> Lanes {
        Lanes::from_fn(|lane| self.values[usize::from(self.offsets[usize::from(subtotals[lane] + points)])])
    }
}
