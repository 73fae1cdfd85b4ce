//! The current turn, as a part of the `step` and `coach` views: its dice, and what can be done next.

use serde::Serialize;

use super::Button;
use crate::dice::{Keep, pips};
use crate::engine::session::Session;
use crate::game::{Awaited, Position};
use crate::rules::{Action, Spin};
use crate::wording::capital;
use crate::wording::position::{constraint, full_move, short_move};
use crate::wording::spare_rolls::roll_count;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct TurnView {
    awaited: Awaited,
    roll: u8,
    /// The rolls of the turn in words, as `3` or, with a spare roll, `3+1`.
    roll_count: String,
    /// Each roll of the turn, as far as is known, with the input that changes to it if one does.
    rolls: Vec<Option<String>>,
    /// How many dice the game has.
    dice_count: usize,
    /// All of them, or those that are held.
    dice: Vec<u8>,
    /// The spins that can come, the likeliest kind first.
    spins: Vec<Button>,
    moves: Vec<MoveView>,
    /// Why the choice of moves is narrow, if it is.
    constraint: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct MoveView {
    /// The input that makes it.
    action: String,
    label: String,
    instruction: String,
    keep: Option<Vec<u8>>,
    r#box: Option<String>,
    points: Option<u16>,
    bonus: u16,
}

fn faces(keep: Keep) -> Vec<u8> {
    keep.to_string().chars().filter_map(pips).collect()
}

impl TurnView {
    /// Nothing once the game is over.
    pub fn of_session(session: &Session) -> Option<Self> {
        let game = session.scorekeeper.game();
        let to_roll =
            |roll| Some(format!("roll {roll}")).filter(|input| roll != game.turn().roll && session.read(input).is_ok());
        let rolls = (1..=game.turn().rolls()).map(to_roll).collect();
        if let Some(position) = game.position() {
            return Some(Self { rolls, ..Self::of_position(&position) });
        }
        let turn = game.turn();
        let rules = game.rules();
        let can_come = |spin: &&Spin| game.awaited() == Awaited::Spin && rules.spin_chance(**spin) > 0.0;
        let of_spin = |spin: &Spin| Button { label: capital(spin.name()), input: spin.to_string() };
        (!game.is_over()).then(|| Self {
            awaited: game.awaited(),
            roll: turn.roll,
            roll_count: roll_count(rules, turn.row, turn.rolls()),
            rolls,
            dice_count: rules.dice_count(),
            dice: faces(turn.held),
            spins: Spin::ALL.iter().rev().filter(can_come).map(of_spin).collect(),
            moves: Vec::new(),
            constraint: None,
        })
    }

    pub fn of_position(position: &Position) -> Self {
        let rules = position.rules();
        let of_action = |action| {
            let scored = if let Action::Score(id) = action { Some((id, position.after_scoring(id).1)) } else { None };
            MoveView {
                action: rules.action_text(action),
                label: capital(&short_move(position, action)),
                instruction: capital(&full_move(position, action)),
                keep: if let Action::Keep(keep) = action { Some(faces(keep)) } else { None },
                r#box: scored.map(|(id, _)| rules.box_definition(id).id.clone()),
                points: scored.map(|(_, gain)| gain.points),
                bonus: scored.map_or(0, |(_, gain)| gain.bonuses()),
            }
        };
        Self {
            awaited: Awaited::Move,
            roll: position.roll,
            roll_count: roll_count(rules, position.card.state().row, position.rolls()),
            rolls: vec![None; position.rolls().into()],
            dice_count: rules.dice_count(),
            dice: faces(position.decision.showing()),
            spins: Vec::new(),
            moves: position.actions().map(of_action).collect(),
            constraint: constraint(position),
        }
    }
}
