//! The engine's questions about batches: values, best actions and grades. Each gets the values of the states from the
//! table, and divides its positions among the threads.

use super::action_values::Evaluator;
use super::encoding::{Encoding, PackedPosition};
use super::{Positions, States, check_length, chunk_length, for_each_chunk};
use crate::engine::Engine;
use crate::game::Card;
use crate::rules::{Action, Rules, State};
use crate::solver::{Extent, encode, loss_against, tie_threshold};
use crate::text::{Error, Result};

/// How a move compares with the best.
#[derive(Clone, Copy)]
pub(super) struct MoveGrade {
    pub played: Action,
    pub best: Action,
    pub loss: f64,
}

/// The best of a position's actions.
struct Best {
    number: usize,
    action: Action,
    value: f64,
}

impl Engine {
    /// Whether the whole table of these rules is in memory, so that no batch has to wait for a solve.
    pub fn is_solved(&self, rules: &Rules) -> bool {
        self.table(rules).is_ok_and(|table| table.is_solved())
    }

    /// Solves the rest of the game from a card, unless that is in memory. Batches of the positions that follow the
    /// card then need no solve.
    ///
    /// # Errors
    /// If the solve needs more memory than is allowed.
    pub fn solve_from(&self, card: &Card) -> Result<(), Error> {
        self.table(card.rules())?.values(card.state(), Extent::Game, &self.work).map(drop)
    }

    /// Writes the expected points still to come from each state.
    ///
    /// In a large game, the engine either solves the rest of the game from each state, or solves the whole game once,
    /// whichever is less work.
    ///
    /// # Errors
    /// If `out` has the wrong length, or the solve needs more memory than is allowed.
    pub fn state_values(&self, states: &States, out: &mut [f64]) -> Result<(), Error> {
        check_length("values", out.len(), states.rows.len())?;
        let table = self.table(&states.encoding.rules)?;
        let shared = table.shared_values(&mut states.rows.iter().copied(), &self.work)?;
        match shared {
            Some(values) => out.iter_mut().zip(&states.rows).for_each(|(value, &state)| *value = values.at(state)),
            None => {
                for place in earliest_first(states.rows.len(), |place| states.rows[place]) {
                    out[place] = table.values_for_state(states.rows[place], &self.work)?.at(states.rows[place]);
                }
            }
        }
        Ok(())
    }

    /// Writes a row for each position, with the expected points still to come if each action is taken. For a box, that
    /// includes its own points. An illegal action has NaN.
    ///
    /// # Errors
    /// As [`Engine::state_values`].
    pub fn action_values(&self, positions: &Positions, out: &mut [f64]) -> Result<(), Error> {
        let width = positions.encoding.action_count();
        check_length("values", out.len(), positions.rows.len() * width)?;
        self.value_each(positions, out, width, |_, values, row| row.copy_from_slice(values))
    }

    /// The best action in each position. Among equals it is the one that advice lists first. A finished game has 0.
    ///
    /// # Errors
    /// If the solve needs more memory than is allowed.
    pub fn best_actions(&self, positions: &Positions) -> Result<Vec<i64>, Error> {
        let mut actions = vec![0; positions.rows.len()];
        self.value_each(positions, &mut actions, 1, |place, values, action| {
            let best = Best::of(&positions.encoding, &positions.rows[place], values);
            action[0] = best.map_or(0, |best| best.number as i64);
        })?;
        Ok(actions)
    }

    /// Grades one action in each position. An illegal one has `None`.
    pub(super) fn grade_actions(&self, positions: &Positions, actions: &[usize]) -> Result<Vec<Option<MoveGrade>>> {
        let encoding = &positions.encoding;
        let mut grades = vec![None; positions.rows.len()];
        self.value_each(positions, &mut grades, 1, |place, values, grade| {
            let position = &positions.rows[place];
            let played = encoding.legal_action(position, actions[place]);
            grade[0] = played.zip(Best::of(encoding, position, values)).map(|(played, best)| MoveGrade {
                played,
                best: best.action,
                loss: loss_against(best.value, values[actions[place]]),
            });
        })?;
        Ok(grades)
    }

    /// Calls `write` with the place of each position, the values of its actions, and its `width` items of `out`.
    fn value_each<T: Send>(
        &self,
        Positions { encoding, rows }: &Positions,
        out: &mut [T],
        width: usize,
        write: impl Fn(usize, &[f64], &mut [T]) + Sync,
    ) -> Result<()> {
        let table = self.table(&encoding.rules)?;
        let Some(values) = table.shared_values(&mut rows.iter().map(|position| position.state), &self.work)? else {
            for place in earliest_first(rows.len(), |place| rows[place].state) {
                let values = &table.values_for_state(rows[place].state, &self.work)?;
                let found = &mut |_, values: &[f64]| write(place, values, &mut out[place * width..][..width]);
                Evaluator { encoding, values, positions: &rows[place..=place], found }.run(&table);
            }
            return Ok(());
        };
        let length = chunk_length(rows.len());
        let chunks = rows.chunks(length).zip(out.chunks_mut(length * width)).zip((0..).step_by(length));
        for_each_chunk(chunks, |((positions, out), first)| {
            let found = &mut |place, values: &[f64]| write(first + place, values, &mut out[place * width..][..width]);
            Evaluator { encoding, values: &values, positions, found }.run(&table);
            Ok(())
        })
    }
}

/// The places of some states, in an order in which the solve from one may serve those after it.
fn earliest_first(count: usize, state: impl Fn(usize) -> State) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by_key(|&place| state(place));
    places
}

impl Best {
    /// It is `None` if the game is over.
    fn of(encoding: &Encoding, position: &PackedPosition, values: &[f64]) -> Option<Self> {
        // The comparisons are false for the NaN of an illegal action.
        let value = values.iter().fold(f64::NEG_INFINITY, |best, &value| if value > best { value } else { best });
        let tied = (0..values.len()).filter(|&number| values[number] >= tie_threshold(value));
        let tied =
            tied.filter_map(|number| Some(Self { number, action: encoding.legal_action(position, number)?, value }));
        // The codes of the moves are in the order among equals.
        tied.min_by_key(|best| encode(best.action).to_bits())
    }
}
