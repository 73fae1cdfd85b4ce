//! Seeded games and matches between [`bots`]. [`Analyzer::simulate`] plays them in [`bulk`] where it can, and one at a
//! time ([`single`]) for an external bot or when records are wanted. Each seat gets a [`summary`].
//!
//! A seed gives the same figures on any number of threads, and by either way of playing.

pub(crate) mod bots;
mod bulk;
mod single;
mod summary;

use super::analyzer::Analyzer;
use crate::game::{Card, Game, Position, Record};
use crate::rules::{Action, Rules};
use crate::text::Result;
use bots::Bot;
pub(crate) use bulk::BATCH_BYTES;
pub(crate) use summary::{SeatScore, Summary, add_game};

/// An external bot. It is given the number of the game, the game and its position, and returns a legal move.
pub(crate) type ExternalBot = Box<dyn FnMut(u64, &Game, &Position) -> Result<Action>>;
/// Takes the number of a game and its record.
pub(crate) type Recorder<'a> = &'a mut dyn FnMut(u64, &Record) -> Result<()>;

pub(crate) struct Seat {
    pub(crate) name: String,
    pub(crate) policy: Bot,
    /// If there is one, it moves in place of the policy.
    pub(crate) external_bot: Option<ExternalBot>,
}

#[derive(Clone, Copy)]
pub(crate) struct SimulationPlan<'a> {
    pub(crate) start: &'a Card,
    pub(crate) games: u64,
    pub(crate) seed: u64,
}

/// A run that is over.
pub(crate) struct Simulation {
    pub(crate) rules: Rules,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    /// The mean of best play.
    pub(crate) par: f64,
    pub(crate) seats: Vec<SimulatedSeat>,
}

pub(crate) struct SimulatedSeat {
    pub(crate) name: String,
    pub(crate) summary: Summary,
    /// The total that it played for, if it played for one.
    pub(crate) target: Option<u32>,
}

impl Analyzer {
    /// A summary for each seat. The card's total is known.
    pub(crate) fn simulate(
        &self,
        plan: SimulationPlan,
        seats: &mut [Seat],
        recorder: Option<Recorder>,
    ) -> Result<Vec<Summary>> {
        if recorder.is_some() || seats.iter().any(|seat| seat.external_bot.is_some()) {
            single::play(self, plan, seats, recorder)
        } else {
            bulk::play(self, plan, &seats.iter().map(|seat| &seat.policy).collect::<Vec<_>>())
        }
    }
}
