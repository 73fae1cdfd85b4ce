//! Checks rows of numbers as states and positions.
//!
//! A few quick tests accept nearly every valid row. Any other row is made into a `Card` and a `Position`, as a request
//! would be, and those either accept it or say what is wrong.

use std::ops::Range;

use super::encoding::{Encoding, LOST_TURN, NO_SPIN, PackedPosition, THREE_WILDS};
use super::{chunk_length, for_each_chunk};
use crate::dice::Keep;
use crate::dice::lattice::MOST_DICE;
use crate::engine::request::StateFields;
use crate::game::{Card, Position};
use crate::rules::{Boxes, Decision, Row, State};
use crate::text::{Error, Key, Result, refuse};

/// A state between turns, as the exports write it.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateRow {
    /// Bit `n` is set if box `n` of the card is filled.
    pub filled: i64,
    /// The upper subtotal, or the threshold once the bonus is won.
    pub upper: i64,
    /// 1 if the Yahtzee box holds more than 0, and else 0.
    pub yahtzee_scored: i64,
    /// The spare rolls in hand as the turn began. Under rules that have them, only a new or a finished game may leave
    /// them out.
    pub spare_rolls: Option<i64>,
}

/// A decision within a turn. A finished game is a full card with a `roll` of 0, and has no legal action.
#[derive(Clone, Copy, Debug, Default)]
pub struct PositionRow {
    /// In Slots it includes what the icons of this turn have won.
    pub state: StateRow,
    /// The faces, in any order. With five dice the last is not read. After a spin, a die that is not held is 0.
    pub dice: [i64; 6],
    /// The roll that the dice show, or that the spin comes before. The first is 1.
    pub roll: i64,
    /// In Slots, 1 if the turn has won its extra spin, and else 0.
    pub extra_spin: i64,
    /// In Slots, 1 for three Wilds and 2 for Lose Your Turn. It is 0 if the dice have dropped.
    pub spin: i64,
}

/// States that a game can reach, from [`Encoding::states`].
#[derive(Clone, Debug)]
pub struct States {
    pub(super) encoding: Encoding,
    pub(super) rows: Vec<State>,
}

/// Positions that a game can reach, from [`Encoding::positions`] or from some games.
#[derive(Clone, Debug)]
pub struct Positions {
    pub(super) encoding: Encoding,
    pub(super) rows: Vec<PackedPosition>,
}

impl Encoding {
    /// Checks a range of rows. `row` returns the row at an index, and may be called on any thread.
    ///
    /// # Errors
    /// If no game reaches one of them. The message has the index of the first such row.
    pub fn states(&self, indices: Range<usize>, row: &(dyn Fn(usize) -> StateRow + Sync)) -> Result<States, Error> {
        Ok(States { encoding: self.clone(), rows: read_all(indices, |index| self.state(row(index)))? })
    }

    /// As [`Encoding::states`], for positions.
    ///
    /// # Errors
    /// If no game reaches one of them.
    pub fn positions(
        &self,
        indices: Range<usize>,
        row: &(dyn Fn(usize) -> PositionRow + Sync),
    ) -> Result<Positions, Error> {
        Ok(Positions { encoding: self.clone(), rows: read_all(indices, |index| self.position(&row(index)))? })
    }

    #[inline]
    fn state(&self, row: StateRow) -> Result<State> {
        match self.quick_state(row) {
            Some(state) => Ok(state),
            None => self.card(row).map(|card| card.state()),
        }
    }

    /// The state, unless the row is unusual or wrong.
    #[inline]
    pub(super) fn quick_state(&self, row: StateRow) -> Option<State> {
        let rules = &self.rules;
        let filled = Boxes(u32::try_from(row.filled).ok().filter(|&filled| filled <= rules.boxes().0)?);
        let upper = u8::try_from(row.upper).ok().filter(|&upper| upper <= rules.threshold())?;
        let spare_rolls = u8::try_from(row.spare_rolls.or((!rules.has_spare_rolls()).then_some(0))?).ok()?;
        let yahtzee = row.yahtzee_scored != 0;
        let is_possible = rules.can_fill(filled)
            && rules.can_have_upper(self.upper_sums(filled), upper)
            && (!yahtzee || row.yahtzee_scored == 1 && rules.yahtzee_box().is_some_and(|id| filled.has(id)))
            && spare_rolls <= rules.most_spare_rolls(filled);
        is_possible.then_some(State { row: Row { filled, yahtzee, spare_rolls }, upper })
    }

    #[cold]
    pub(super) fn card(&self, row: StateRow) -> Result<Card> {
        let fields = StateFields {
            filled: whole("filled", row.filled)?,
            upper: whole("upper", row.upper)?,
            yahtzee_scored: flag("yahtzee_scored", row.yahtzee_scored)?.into(),
            spare_rolls: row.spare_rolls.map(|rolls| whole("spare_rolls", rolls)).transpose()?,
            total: None,
        };
        let card = fields.card(&self.rules, None)?.with_spare_rolls(fields.spare_rolls);
        if card.is_err() && fields.spare_rolls.is_none() {
            let name = self.rules.spare_roll_name();
            let key = Key("spare_rolls");
            refuse!(Card at key, "the rest of the game depends on the {name}s in hand; give spare_rolls");
        }
        card
    }

    #[inline]
    fn position(&self, row: &PositionRow) -> Result<PackedPosition> {
        let rules = &self.rules;
        let state = self.state(row.state)?;
        let is_finished = rules.open(state.row).is_empty();
        if is_finished && row.roll == 0 {
            return Ok(PackedPosition { state, ..PackedPosition::default() });
        }
        let (decision, faces) = self.decision(row)?;
        let roll = whole("roll", row.roll)?;
        let extra_spin = flag("extra_spin", row.extra_spin)?;
        let is_usual = decision.dice().is_some() && !is_finished && (!extra_spin || rules.has_extra_spin());
        let stage = match rules.stage_of_roll(state.row, roll, extra_spin, true) {
            Some(stage) if is_usual => stage,
            _ if is_finished => refuse!(Position at Key("filled"), "every box is filled, so there is no move to make"),
            _ => Position::at(&self.card(row.state)?, decision, roll, extra_spin)?.stage,
        };
        Ok(PackedPosition { state, stage, decision: Some(decision), faces })
    }

    /// The decision of a row, and its faces.
    #[inline]
    fn decision(&self, row: &PositionRow) -> Result<(Decision, [u8; MOST_DICE])> {
        let mut faces = [0; MOST_DICE];
        let mut showing = Keep::NONE;
        for (face, &given) in faces.iter_mut().zip(&row.dice[..self.rules.dice_count()]) {
            if (1..=6).contains(&given) {
                *face = given as u8;
                showing = showing.with_die(*face);
            } else if given != 0 || row.spin == NO_SPIN {
                refuse!(Dice at Key("dice"), "a die cannot show {given}; the faces are 1 to 6");
            }
        }
        let decision = match (row.spin, showing.as_hand(self.rules.dice())) {
            (NO_SPIN, Some(dice)) => Decision::Rolled(dice),
            (THREE_WILDS, _) => Decision::Wilds(showing),
            (LOST_TURN, _) => Decision::LostTurn,
            (spin, _) => refuse!(
                Position at Key("spin"),
                "spin is {spin}; use 0 after a drop, 1 for three Wilds or 2 for Lose Your Turn"
            ),
        };
        Ok((decision, faces))
    }
}

/// Reads a range of rows. An error says which row it is about.
fn read_all<T: Copy + Default + Send>(
    indices: Range<usize>,
    read: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut rows = vec![T::default(); indices.len()];
    let length = chunk_length(rows.len());
    for_each_chunk(rows.chunks_mut(length).zip(indices.step_by(length)), |(rows, first)| {
        for (row, index) in rows.iter_mut().zip(first..) {
            *row = read(index).map_err(|error| error.in_row(index))?;
        }
        Ok(())
    })?;
    Ok(rows)
}

#[inline]
fn whole(column: &'static str, number: i64) -> Result<u32> {
    match u32::try_from(number) {
        Ok(number) => Ok(number),
        Err(_) if number < 0 => refuse!(Usage at Key(column), "{column} is {number}, and cannot be negative"),
        Err(_) => refuse!(Usage at Key(column), "{column} is {number}, which is more than any game has"),
    }
}

#[inline]
fn flag(column: &'static str, number: i64) -> Result<bool> {
    if !matches!(number, 0 | 1) {
        refuse!(Usage at Key(column), "{column} is {number}; use 0 or 1");
    }
    Ok(number == 1)
}
