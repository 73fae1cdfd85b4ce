//! Whose turn it is, as people come and go.

use super::{Card, Game, Turn};
use crate::text::{Result, refuse};

/// The turn goes round the seats in order, and past those who have left, finished or played already.
#[derive(Clone, Debug, Default)]
pub(super) struct Seating {
    seats: Vec<Seat>,
    /// The seat that the turn goes back to, while another plays out of turn.
    interrupted: Option<usize>,
    /// How often the turn has gone all the way round.
    rounds: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    has_left: bool,
    /// The turns that were missed, less those that were played out of turn. Below 0, the next is played already.
    owed: i32,
}

impl Seating {
    pub(super) fn new(seats: usize) -> Self {
        Self { seats: vec![Seat::default(); seats], ..Self::default() }
    }
}

impl Game {
    pub(crate) fn is_present(&self, seat: usize) -> bool {
        self.seating.seats.get(seat).is_some_and(|seat| !seat.has_left)
    }

    /// The seats of those who have not left. There is at least one.
    pub(crate) fn present(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cards.len()).filter(|&seat| self.is_present(seat))
    }

    pub(crate) fn is_playing(&self, seat: usize) -> bool {
        self.is_present(seat) && !self.cards[seat].is_finished()
    }

    pub(crate) fn is_out_of_turn(&self) -> bool {
        self.seating.interrupted.is_some()
    }

    pub(crate) fn rounds(&self) -> u32 {
        self.seating.rounds
    }

    /// Has a player take the next turn, whoever is due. Like all that follows, it is for the time between turns.
    pub(super) fn give_turn(&mut self, seat: usize) -> Result<()> {
        if seat != self.seat {
            self.check_playing(seat)?;
            self.seating.seats[seat].owed -= 1;
            self.seating.interrupted = Some(self.seat);
            self.begin_turn(seat);
        }
        Ok(())
    }

    /// Seats a newcomer last, with this card, or takes back a player who left.
    pub(super) fn join(&mut self, seat: usize, card: &Card) -> Result<()> {
        if self.is_present(seat) {
            refuse!(Usage, "that player is at the table already");
        }
        if seat == self.cards.len() {
            let on_time = |seat: usize| self.cards[seat].open().len() as i32 - self.seating.seats[seat].owed;
            let behind = card.open().len() as i32 - self.present().map(on_time).max().unwrap_or(0);
            self.seating.seats.push(Seat { has_left: false, owed: behind.max(0) });
            self.cards.push(card.clone());
        }
        self.seating.seats[seat].has_left = false;
        if self.is_over() {
            self.pass_turn();
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, seat: usize) -> Result<()> {
        self.check_playing(seat)?;
        if self.present().count() == 1 {
            refuse!(Usage, "the last player cannot leave; quit keeps the game for later");
        }
        self.seating.seats[seat].has_left = true;
        self.skip(seat);
        Ok(())
    }

    /// A player who is not due has no turn to miss.
    pub(super) fn skip(&mut self, seat: usize) {
        if seat == self.seat {
            self.seating.seats[seat].owed += 1;
            self.pass_turn();
        }
    }

    pub(super) fn pass_turn(&mut self) {
        let next = match self.seating.interrupted.take() {
            Some(due) => due,
            None if self.present().any(|seat| self.is_playing(seat)) => self.next_due(),
            None if self.is_present(self.seat) => self.seat,
            None => self.present().next().unwrap_or(self.seat),
        };
        self.begin_turn(next);
    }

    /// Somebody is still playing.
    fn next_due(&mut self) -> usize {
        let mut next = self.seat;
        loop {
            next = (next + 1) % self.cards.len();
            self.seating.rounds += u32::from(next == 0);
            if self.is_playing(next) && self.seating.seats[next].owed >= 0 {
                return next;
            }
            self.seating.seats[next].owed += 1;
        }
    }

    fn begin_turn(&mut self, seat: usize) {
        self.turn = Turn::start(self.rules(), self.cards[seat].state().row);
        self.seat = seat;
    }

    fn check_playing(&self, seat: usize) -> Result<()> {
        if !self.is_present(seat) {
            refuse!(Usage, "that player is not at the table, and has to join first");
        }
        if self.cards[seat].is_finished() {
            refuse!(Usage, "that player's card is finished, and stands as it is");
        }
        Ok(())
    }
}
