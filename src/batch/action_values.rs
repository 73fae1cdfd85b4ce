//! Finds the value of every action in a chunk of positions.
//!
//! A box is valued straight from the table. The keeps need a solved turn, which takes much longer, so eight positions
//! share each solve. Without reels they can be any eight with as many rolls left. In Slots their states may differ only
//! in the upper subtotal, so there the chunk is sorted by state first.

use super::encoding::{Encoding, MOST_ACTIONS, PackedPosition};
use crate::analysis::Table;
use crate::dice::Keep;
use crate::dice::lattice::MOST_DICE;
use crate::rules::{Action, Decision, State};
use crate::solver::{Block, LANES, Lattice, MixedTurn, SolvedTurn, Values};

/// Values that cover some positions, and where their results go.
pub(super) struct Evaluator<'a> {
    pub encoding: &'a Encoding,
    pub values: &'a Values,
    pub positions: &'a [PackedPosition],
    /// Takes the place of a position, and the value of each action. An illegal action has NaN.
    pub found: &'a mut dyn FnMut(usize, &[f64]),
}

/// What has been solved for a position, in one lane.
#[derive(Clone, Copy)]
enum Solved<'a> {
    /// It has only boxes to choose from.
    Nothing,
    Keeps(&'a Lattice, usize),
    Turn(&'a SolvedTurn, usize),
}

impl Evaluator<'_> {
    /// Calls `found` once for each position, in no particular order. `table` lends the working memory.
    pub fn run(&mut self, table: &Table) {
        if self.encoding.rules.is_turn_a_chain() {
            table.with_mixed_turn(|turn| self.solve_by_rolls_left(turn));
        } else {
            table.with_spare_turn(|turn| self.solve_by_state(turn));
        }
    }

    fn solve_by_rolls_left(&mut self, turn: &mut MixedTurn) {
        // The places of the positions that wait for a solve, by their rolls left.
        let mut waiting: Vec<Vec<usize>> = Vec::new();
        for (place, position) in self.positions.iter().enumerate() {
            if !needs_solve(position) {
                self.finish(place, Solved::Nothing);
                continue;
            }
            let rolls_left = usize::from(position.stage.rolls_left);
            if rolls_left >= waiting.len() {
                waiting.resize(rolls_left + 1, Vec::new());
            }
            let places = &mut waiting[rolls_left];
            places.push(place);
            if places.len() == LANES {
                self.solve_together(turn, places);
                places.clear();
            }
        }
        waiting.iter().filter(|places| !places.is_empty()).for_each(|places| self.solve_together(turn, places));
    }

    fn solve_together(&mut self, turn: &mut MixedTurn, places: &[usize]) {
        let mut states = [State::default(); LANES];
        states.iter_mut().zip(places).for_each(|(state, &place)| *state = self.positions[place].state);
        let keeps = turn.keep_values(self.values, &states[..places.len()], self.positions[places[0]].stage.rolls_left);
        for (lane, &place) in places.iter().enumerate() {
            self.finish(place, Solved::Keeps(keeps, lane));
        }
    }

    fn solve_by_state(&mut self, turn: &mut SolvedTurn) {
        let mut sorted: Vec<(State, usize)> = Vec::new();
        for (place, position) in self.positions.iter().enumerate() {
            if needs_solve(position) {
                sorted.push((position.state, place));
            } else {
                self.finish(place, Solved::Nothing);
            }
        }
        sorted.sort_unstable_by_key(|&(state, _)| state);
        for of_row in sorted.chunk_by(|a, b| a.0.row == b.0.row) {
            let by_state: Vec<_> = of_row.chunk_by(|a, b| a.0 == b.0).collect();
            for lanes in by_state.chunks(LANES) {
                let subtotals: Vec<u8> = lanes.iter().map(|of_state| of_state[0].0.upper).collect();
                // The solve for the earliest stage includes all the later ones.
                let stages = lanes.iter().copied().flatten().map(|&(_, place)| self.positions[place].stage);
                let earliest = stages.max_by_key(|stage| stage.rolls_left).unwrap_or_default();
                self.values.solve_moves(turn, &Block::new(of_row[0].0.row, &subtotals), earliest);
                for (lane, of_state) in lanes.iter().enumerate() {
                    of_state.iter().for_each(|&(_, place)| self.finish(place, Solved::Turn(turn, lane)));
                }
            }
        }
    }

    /// Lists the values of a position's actions, and passes them on.
    fn finish(&mut self, place: usize, solved: Solved) {
        let mut row = [f64::NAN; MOST_ACTIONS];
        let position = &self.positions[place];
        if let Some(decision) = position.decision {
            self.write_values(position, decision, solved, &mut row);
        }
        (self.found)(place, &row[..self.encoding.action_count()]);
    }

    #[inline]
    fn write_values(
        &self,
        position: &PackedPosition,
        decision: Decision,
        solved: Solved,
        row: &mut [f64; MOST_ACTIONS],
    ) {
        let encoding = self.encoding;
        let rules = &encoding.rules;
        let &PackedPosition { state, stage, faces, .. } = position;
        let legal = rules.legal_moves(state.row, stage, decision);
        for id in legal.boxes.iter() {
            let entry = rules.entry_at(state.row, stage, decision, id);
            row[encoding.first_box() + id.index()] = self.values.of_entry(state, stage.extras, entry);
        }
        let keeps = &mut row[..encoding.first_box() - usize::from(!legal.may_keep_all)];
        match solved {
            Solved::Nothing => {}
            Solved::Keeps(values, lane) => write_keeps(values, lane, faces, keeps),
            Solved::Turn(turn, lane) if legal.keeps_from.is_some() => {
                write_keeps(turn.keep_values(stage), lane, faces, keeps);
            }
            Solved::Turn(turn, lane) => {
                for &icon in legal.icons {
                    row[encoding.first_icon() + icon as usize] = turn.value(lane, stage, decision, Action::Pick(icon));
                }
            }
        }
    }
}

/// Whether a position has a move that does not end the turn at once.
#[inline]
fn needs_solve(position: &PackedPosition) -> bool {
    position.stage.rolls_left > 0 && !matches!(position.decision, None | Some(Decision::LostTurn))
}

/// Writes the value of each keep of these dice, by its number as an action.
#[inline]
fn write_keeps(values: &Lattice, lane: usize, faces: [u8; MOST_DICE], out: &mut [f64]) {
    let mut keeps = [Keep::NONE; 1 << MOST_DICE];
    // The keeps with a die are those without it, and that die.
    for (die, &face) in faces.iter().take_while(|&&face| face > 0).enumerate() {
        let (without, with) = keeps.split_at_mut(1 << die);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = without.with_die(face));
    }
    out.iter_mut().zip(keeps).for_each(|(value, keep)| *value = values.at(keep.index()).0[lane]);
}
