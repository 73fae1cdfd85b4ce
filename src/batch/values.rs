//! Values batches of states and positions.
//!
//! Solving a turn takes much longer than reading a position's moves from it. So each chunk of a batch is sorted, and
//! the positions with the same row and stage share a solve, with an upper subtotal in each lane.

use super::encoding::{Encoding, PackedPosition};
use super::{Positions, States, check_length, chunk_length, for_each_chunk};
use crate::analysis::Table;
use crate::dice::Keep;
use crate::dice::lattice::MOST_DICE;
use crate::engine::Engine;
use crate::rules::{Action, Decision, Rules};
use crate::solver::{Block, LANES, SolvedTurn, TIE, Values, tie_threshold};
use crate::text::{Error, Result};

/// A position, with its turn solved in one lane.
struct SolvedPosition<'a> {
    /// Its place in the batch.
    number: usize,
    position: &'a PackedPosition,
    decision: Decision,
    turn: &'a SolvedTurn,
    lane: usize,
}

/// How a move compares with the best.
#[derive(Clone, Copy)]
pub(super) struct MoveGrade {
    pub played: Action,
    pub best: Action,
    pub loss: f64,
}

/// Orders the positions of a chunk by row, stage and upper subtotal. The lowest 16 bits are the place in the chunk.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u64);

impl SortKey {
    fn new(PackedPosition { state, stage, .. }: &PackedPosition, place: u16) -> Self {
        let row =
            u64::from(state.row.filled.0) << 9 | u64::from(state.row.yahtzee) << 8 | u64::from(state.row.spare_rolls);
        let turn = row << 9 | u64::from(stage.rolls_left) << 1 | u64::from(stage.extra_spin);
        Self(turn << 24 | u64::from(state.upper) << 16 | u64::from(place))
    }

    fn has_turn_of(&self, other: &Self) -> bool {
        self.0 >> 24 == other.0 >> 24
    }

    fn upper(self) -> u8 {
        (self.0 >> 16) as u8
    }

    fn place(self) -> usize {
        (self.0 as u16).into()
    }
}

impl Engine {
    /// Whether the whole table of these rules is in memory, so that no batch has to wait for a solve.
    pub fn is_solved(&self, rules: &Rules) -> bool {
        self.table(rules).is_ok_and(|table| table.is_solved())
    }

    /// Writes the expected points still to come from each state.
    ///
    /// In a large game, a few late states are each solved from their own card. Many have the whole game solved.
    ///
    /// # Errors
    /// If `out` has the wrong length, or the solve needs more memory than is allowed.
    pub fn state_values(&self, states: &States, out: &mut [f64]) -> Result<(), Error> {
        check_length("values", out.len(), states.rows.len())?;
        let table = self.table(&states.encoding.rules)?;
        let shared = table.values_for_batch(&mut states.rows.iter().copied(), &self.work)?;
        for (value, &state) in out.iter_mut().zip(&states.rows) {
            *value = match &shared {
                Some(values) => values.at(state),
                None => table.values_in_batch(state, &self.work)?.at(state),
            };
        }
        Ok(())
    }

    /// Writes a row for each position, with the expected points still to come after each action. They include the
    /// points of the action itself. An illegal action has NaN.
    ///
    /// # Errors
    /// As [`Engine::state_values`].
    pub fn action_values(&self, positions: &Positions, out: &mut [f64]) -> Result<(), Error> {
        let encoding = &positions.encoding;
        let width = encoding.action_count();
        check_length("values", out.len(), positions.rows.len() * width)?;
        for (position, row) in positions.rows.iter().zip(out.chunks_exact_mut(width)) {
            if position.decision.is_none() {
                row.fill(f64::NAN);
            }
        }
        self.solve_each(positions, out, width, |solved, row| solved.write_values(encoding, row))
    }

    /// The best action in each position. Among equals it is the one that advice lists first. A finished game has 0.
    ///
    /// # Errors
    /// If the solve needs more memory than is allowed.
    pub fn best_actions(&self, positions: &Positions) -> Result<Vec<i64>, Error> {
        let encoding = &positions.encoding;
        let mut actions = vec![0; positions.rows.len()];
        self.solve_each(positions, &mut actions, 1, |solved, action| {
            action[0] = encoding.number_of(solved.position, solved.best(encoding).0) as i64;
        })?;
        Ok(actions)
    }

    /// Grades one action in each position. An illegal one has `None`.
    pub(super) fn grade_actions(&self, positions: &Positions, actions: &[usize]) -> Result<Vec<Option<MoveGrade>>> {
        let encoding = &positions.encoding;
        let mut grades = vec![None; positions.rows.len()];
        self.solve_each(positions, &mut grades, 1, |solved, grade| {
            grade[0] = encoding.legal_action(solved.position, actions[solved.number]).map(|played| {
                let (best, best_value) = solved.best(encoding);
                let loss = best_value - solved.value(played);
                MoveGrade { played, best, loss: if loss > TIE { loss } else { 0.0 } }
            });
        })?;
        Ok(grades)
    }

    /// Calls `write` with each position that has a decision, and with its `width` items of `out`.
    fn solve_each<T: Send>(
        &self,
        positions: &Positions,
        out: &mut [T],
        width: usize,
        write: impl Fn(&SolvedPosition, &mut [T]) + Sync,
    ) -> Result<()> {
        let rows = &positions.rows;
        let table = self.table(&positions.encoding.rules)?;
        let undecided = rows.iter().filter(|position| position.decision.is_some());
        let shared = table.values_for_batch(&mut undecided.map(|position| position.state), &self.work)?;
        // Each solve of an endgame uses every core by itself, so such a batch has just one job at a time.
        let length = if shared.is_some() { chunk_length(rows.len()) } else { super::LONGEST_CHUNK };
        let mut chunks = rows.chunks(length).zip(out.chunks_mut(length * width)).zip((0..).step_by(length));
        let job = |((chunk, out), first): ((&[PackedPosition], &mut [T]), usize)| {
            self.solve_chunk(&table, shared.as_deref(), chunk, first, &mut |solved| {
                write(solved, &mut out[(solved.number - first) * width..][..width]);
            })
        };
        if shared.is_some() { for_each_chunk(chunks, job) } else { chunks.try_for_each(job) }
    }

    /// `shared` has the values for every position, if any one set does. `first` is the number of the first position.
    fn solve_chunk(
        &self,
        table: &Table,
        shared: Option<&Values>,
        chunk: &[PackedPosition],
        first: usize,
        visit: &mut dyn FnMut(&SolvedPosition),
    ) -> Result<()> {
        let undecided = chunk.iter().zip(0..=u16::MAX).filter(|(position, _)| position.decision.is_some());
        let mut keys: Vec<_> = undecided.map(|(position, place)| SortKey::new(position, place)).collect();
        keys.sort_unstable();
        let lanes = if shared.is_some() { LANES } else { 1 };
        table.with_spare_turn(|turn| {
            let mut by_subtotal: Vec<&[SortKey]> = Vec::new();
            for same_turn in keys.chunk_by(SortKey::has_turn_of) {
                by_subtotal.clear();
                by_subtotal.extend(same_turn.chunk_by(|a, b| a.upper() == b.upper()));
                for in_lanes in by_subtotal.chunks(lanes) {
                    let PackedPosition { state, stage, .. } = chunk[in_lanes[0][0].place()];
                    let subtotals = std::array::from_fn(|lane| in_lanes[lane.min(in_lanes.len() - 1)][0].upper());
                    let block = Block { row: state.row, subtotals, used: in_lanes.len() };
                    match shared {
                        Some(values) => values.solve_moves(turn, &block, stage),
                        None => table.values_in_batch(state, &self.work)?.solve_moves(turn, &block, stage),
                    }
                    for (lane, keys) in in_lanes.iter().enumerate() {
                        for key in *keys {
                            let position = &chunk[key.place()];
                            let Some(decision) = position.decision else { continue };
                            visit(&SolvedPosition { number: first + key.place(), position, decision, turn, lane });
                        }
                    }
                }
            }
            Ok(())
        })
    }
}

impl SolvedPosition<'_> {
    #[inline(always)]
    fn value(&self, action: Action) -> f64 {
        self.turn.value(self.lane, self.position.stage, self.decision, action)
    }

    /// The first move that ties with the best, and the best value.
    fn best(&self, encoding: &Encoding) -> (Action, f64) {
        let mut actions = encoding.rules.actions(self.position.state.row, self.position.stage, self.decision);
        let best_value = actions.clone().fold(f64::NEG_INFINITY, |best, action| best.max(self.value(action)));
        let best = actions.find(|&action| self.value(action) >= tie_threshold(best_value));
        (best.unwrap_or_else(|| unreachable!("no move is best at {:?}", self.decision)), best_value)
    }

    /// Writes the value of each action, by its number.
    #[inline]
    fn write_values(&self, encoding: &Encoding, row: &mut [f64]) {
        let PackedPosition { state, stage, faces, .. } = *self.position;
        let legal = encoding.rules.legal_moves(state.row, stage, self.decision);
        row.fill(f64::NAN);
        if legal.keeps_from.is_some() {
            let values = self.turn.keep_values(stage);
            let mut keeps = [Keep::NONE; 1 << MOST_DICE];
            row[0] = values.at(Keep::NONE.index()).0[self.lane];
            for bits in 1..encoding.first_box() - usize::from(!legal.may_keep_all) {
                // It is an earlier keep with one more die.
                keeps[bits] = keeps[bits & (bits - 1)].with_die(faces[bits.trailing_zeros() as usize]);
                row[bits] = values.at(keeps[bits].index()).0[self.lane];
            }
        }
        for id in legal.boxes.iter() {
            row[encoding.first_box() + id.index()] = self.value(Action::Score(id));
        }
        for &icon in legal.icons {
            row[encoding.first_icon() + icon as usize] = self.value(Action::Pick(icon));
        }
    }
}
