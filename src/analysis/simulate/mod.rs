//! Seeded games and matches. A seed gives the same figures on any number of threads, and by either way of playing.

mod bulk;
mod single;
mod summary;

use super::analyst::Analyst;
use super::policy::Policy;
use crate::game::{Card, Position, Record};
use crate::rules::Action;
use crate::text::Result;
pub(crate) use summary::{Mistake, Summary};

/// A player from outside: it is given the number of the game and a position, and gives a legal move.
pub(crate) type Outsider<'a> = Box<dyn FnMut(u64, &Position) -> Result<Action> + 'a>;
/// Takes the number of a game and its record.
pub(crate) type Recorder<'a> = &'a mut dyn FnMut(u64, &Record) -> Result<()>;

pub(crate) struct Seat<'a> {
    pub(crate) name: String,
    pub(crate) policy: Policy,
    /// It moves in place of the policy.
    pub(crate) outsider: Option<Outsider<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) start: &'a Card,
    pub(crate) games: u64,
    pub(crate) seed: u64,
}

impl Analyst {
    /// A summary for each seat. The card's total is known.
    pub(crate) fn simulate(&self, plan: Plan, seats: &mut [Seat], recorder: Option<Recorder>) -> Result<Vec<Summary>> {
        if recorder.is_some() || seats.iter().any(|seat| seat.outsider.is_some()) {
            single::play(self, plan, seats, recorder)
        } else {
            bulk::play(self, plan, &seats.iter().map(|seat| &seat.policy).collect::<Vec<_>>())
        }
    }
}
