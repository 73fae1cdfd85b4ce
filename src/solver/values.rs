//! The backward sweep for the expected score. [`Values::solve`] finds the expected points still to come from every
//! state, a layer at a time from the full card back, with the rows of a layer in parallel.
//!
//! The value of an entry is its points plus the value of the state that it leads to. With the table solved, any one
//! turn can be solved again from those values, which is how advice is found.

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
use super::work::{Pool, Task, Work, bytes_of, pieces};
use crate::rules::{BonusIcons, Entry, Row, Rules, State};
use crate::text::Result;

/// The value of every state.
pub(crate) struct Values {
    pub(crate) scoring: Arc<Scoring>,
    space: StateSpace,
    values: Vec<f64>,
}

/// The values that the turn of one state needs, and no others. They are quicker to load than all of them.
pub(crate) struct TurnValues {
    scoring: Arc<Scoring>,
    space: StateSpace,
    state: State,
    /// Those of the states in `StateSpace::needed_for_turn`.
    values: Vec<f64>,
}

/// The values of the states from number `first` on.
struct ValueSlice<'a> {
    scoring: &'a Scoring,
    space: &'a StateSpace,
    first: usize,
    values: &'a [f64],
}

/// Writes the value of each state of a row, given those of the later layers.
type SolveRow<'a> = dyn Fn(&ValueSlice, &mut SolvedTurn, Row, &mut [f64]) + Sync + 'a;

/// Solves every state of a space.
fn sweep(scoring: &Arc<Scoring>, space: &StateSpace, task: &Task, solve_row: &SolveRow) -> Result<Vec<f64>> {
    let mut values = vec![0.0; space.len()];
    let turns = Pool::new(|| SolvedTurn::new(scoring));
    for layer in (0..space.turns()).rev() {
        let rows = space.rows(layer);
        let numbers = space.state_numbers(layer);
        let (earlier, later) = values.split_at_mut(numbers.end);
        let known = ValueSlice { scoring, space, first: numbers.end, values: later };
        let outs = pieces(&mut earlier[numbers.start..], rows.iter().map(|&row| space.subtotals(row).len()));
        // Short jobs, so that no core waits long for the end of a layer.
        rows.par_chunks(8).zip(outs.into_par_iter().chunks(8)).with_max_len(1).try_for_each(|(rows, mut outs)| {
            turns.with(|turn| rows.iter().zip(&mut outs).for_each(|(&row, out)| solve_row(&known, turn, row, out)));
            task.advance(outs.iter().map(|out| out.len()).sum())
        })?;
    }
    Ok(values)
}

impl Values {
    pub(crate) fn solve(rules: &Rules, work: &Work) -> Result<Self> {
        Self::solve_with(rules, Level::new(), work)
    }

    pub(super) fn solve_with(rules: &Rules, level: Level, work: &Work) -> Result<Self> {
        let scoring = Arc::new(Scoring::new(rules, level));
        let space = StateSpace::new(rules, State::default());
        let states = space.len() as u64;
        let task = work.begin(&format!("solving {}", rules.name()), states, bytes_of::<f64>(states))?;
        let values =
            sweep(&scoring, &space, &task, &|known, turn, row, out| known.solve_row(turn, row, &Bans::default(), out))?;
        Ok(Self { scoring, space, values })
    }

    /// The value of a space's root to a player who obeys some bans, and plans for them.
    pub(crate) fn value_with_bans(&self, source: &impl BanSource, space: &StateSpace, task: &Task) -> Result<f64> {
        let values = sweep(&self.scoring, space, task, &|known, turn, row, out| {
            if source.applies_to(row) {
                return known.solve_row(turn, row, &Bans::of(source, row), out);
            }
            // No ban is to come, so the table has the values.
            out.iter_mut().zip(space.subtotals(row)).for_each(|(value, &upper)| *value = self.at(State { row, upper }));
        })?;
        Ok(values[space.number(space.root())])
    }

    /// Takes stored values. `space` is that of the empty card.
    pub(crate) fn restore(rules: &Rules, space: StateSpace, values: Vec<f64>) -> Self {
        assert_eq!(values.len(), space.len());
        Self { scoring: Arc::new(Scoring::new(rules, Level::new())), space, values }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.scoring.rules
    }

    pub(crate) fn all(&self) -> &[f64] {
        &self.values
    }

    /// A hash of every bit of every value. A change for speed has to leave it as it is.
    pub(crate) fn signature(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
        for chunk in self.values.chunks(512) {
            hash.update(chunk.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().as_flattened());
        }
        hash.digest()
    }

    pub(crate) fn at(&self, state: State) -> f64 {
        self.values[self.space.number(state)]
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
        turn.solve(block.row, bonus, |icons, numbers, out| {
            self.as_slice().write_entry_values(block, icons, numbers, out)
        });
    }

    /// Solves only what is needed to value a state's moves with so many rolls left.
    pub(crate) fn solve_moves(&self, turn: &mut SolvedTurn, state: State, rolls_left: u8) {
        self.as_slice().solve_moves(turn, state, rolls_left);
    }

    fn as_slice(&self) -> ValueSlice<'_> {
        ValueSlice { scoring: &self.scoring, space: &self.space, first: 0, values: &self.values }
    }
}

impl TurnValues {
    /// Takes stored values. `space` is that of the empty card.
    pub(crate) fn restore(rules: &Rules, space: StateSpace, state: State, values: Vec<f64>) -> Self {
        assert_eq!(values.len(), space.needed_for_turn(state.row).len());
        Self { scoring: Arc::new(Scoring::new(rules, Level::new())), space, state, values }
    }

    /// The value of the state itself.
    pub(crate) fn value(&self) -> f64 {
        self.values[self.space.number(self.state) - self.as_slice().first]
    }

    /// As [`Values::solve_moves`].
    pub(crate) fn solve_moves(&self, rolls_left: u8) -> SolvedTurn {
        let mut turn = SolvedTurn::new(&self.scoring);
        self.as_slice().solve_moves(&mut turn, self.state, rolls_left);
        turn
    }

    fn as_slice(&self) -> ValueSlice<'_> {
        let first = self.space.needed_for_turn(self.state.row).start;
        ValueSlice { scoring: &self.scoring, space: &self.space, first, values: &self.values }
    }
}

impl ValueSlice<'_> {
    fn solve_moves(&self, turn: &mut SolvedTurn, state: State, rolls_left: u8) {
        let block = Block::of(state);
        turn.solve_for_moves(state.row, rolls_left, |icons, numbers, out| {
            self.write_entry_values(&block, icons, numbers, out)
        });
    }

    fn solve_row(&self, turn: &mut SolvedTurn, row: Row, bans: &Bans, mut out: &mut [f64]) {
        for (block, bonus) in Block::covering(&self.scoring.rules, row, self.space.subtotals(row)) {
            let values = turn.solve_start_value(row, block.used, bonus, bans, |icons, numbers, out| {
                self.write_entry_values(&block, icons, numbers, out)
            });
            let (own, rest) = out.split_at_mut(block.used);
            own.copy_from_slice(&values.0[..block.used]);
            out = rest;
        }
    }

    /// The value of an entry is the points that it adds, plus the value of the state that it leads to.
    fn write_entry_values(&self, block: &Block, icons: BonusIcons, numbers: Range<usize>, out: &mut [Lanes]) {
        dispatch!(self.scoring.level, simd => self.write_entry_values_with(simd, block, icons, numbers, out));
    }

    #[inline(always)]
    fn write_entry_values_with<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        icons: BonusIcons,
        numbers: Range<usize>,
        out: &mut [Lanes],
    ) {
        let entries = &self.scoring.entries[numbers.clone()];
        let all_points = &self.scoring.points[numbers];
        let rules = &self.scoring.rules;
        let id = entries[0].id;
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
        let next = self.row_after(block, entries[0]);
        if rules.upper_boxes().has(id) {
            for ((entry, &points), out) in entries.iter().zip(all_points).zip(out) {
                let bonus = lacking.simd_le(f64::from(entry.points)).select(owed, zero);
                out.store(next.at(subtotals, entry.points as u8).load(simd) + (bonus + icon_points) + points);
            }
        } else {
            // A zero comes first. Only in the Yahtzee box does it lead elsewhere than the rest.
            let after_zero = next.at(subtotals, 0).load(simd) + icon_points;
            let after = match entries.get(1).filter(|_| rules.next_state_depends_on_score(id)) {
                Some(&made) => self.row_after(block, made).at(subtotals, 0).load(simd) + icon_points,
                None => after_zero,
            };
            for (&points, out) in all_points.iter().zip(&mut *out) {
                out.store(after + points);
            }
            out[0].store(after_zero);
        }
    }

    #[inline(always)]
    fn row_after(&self, block: &Block, entry: Entry) -> RowValues<'_> {
        let (first, offsets) = self.space.locate(self.scoring.rules.row_after(block.row, entry));
        RowValues { values: &self.values[first - self.first..], offsets }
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
