//! Whose turn it is, as players join, leave, skip a turn or play out of turn.
//!
//! [`Game::pass_turn`] is called at the end of each turn. `Record::begin_line` calls the other methods that change the
//! order, and only between turns.

use super::{Card, Game, Turn};
use crate::text::{Result, refuse};

/// The turn goes round the seats in order. It passes over players who have left, finished or played ahead.
#[derive(Clone, Debug, Default)]
pub(super) struct TurnOrder {
    seats: Vec<SeatStatus>,
    /// The seat that the turn goes back to, while another plays out of turn.
    interrupted: Option<usize>,
    /// How often the turn has gone all the way round.
    rounds: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct SeatStatus {
    has_left: bool,
    /// The turns that the player missed, minus those played out of turn. Below 0, the next turn is already played.
    turns_owed: i32,
}

impl TurnOrder {
    pub(super) fn new(seats: usize) -> Self {
        Self { seats: vec![SeatStatus::default(); seats], ..Self::default() }
    }
}

impl Game {
    pub(crate) fn is_present(&self, seat: usize) -> bool {
        self.turn_order.seats.get(seat).is_some_and(|seat| !seat.has_left)
    }

    /// The seats of those who have not left. There is at least one.
    pub(crate) fn present_seats(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cards.len()).filter(|&seat| self.is_present(seat))
    }

    pub(crate) fn is_playing(&self, seat: usize) -> bool {
        self.is_present(seat) && !self.cards[seat].is_finished()
    }

    pub(crate) fn is_out_of_turn(&self) -> bool {
        self.turn_order.interrupted.is_some()
    }

    pub(crate) fn rounds(&self) -> u32 {
        self.turn_order.rounds
    }

    /// Gives the next turn to a player, even if another is due.
    pub(super) fn give_turn(&mut self, seat: usize) -> Result<()> {
        if seat != self.seat {
            self.check_playing(seat)?;
            self.turn_order.seats[seat].turns_owed -= 1;
            self.turn_order.interrupted = Some(self.seat);
            self.begin_turn(seat);
        }
        Ok(())
    }

    /// Adds a new player in the last seat, with this card, or takes back a player who left.
    pub(super) fn join(&mut self, seat: usize, card: &Card) -> Result<()> {
        if self.is_present(seat) {
            refuse!(Usage, "that player is in the game already");
        }
        if seat == self.cards.len() {
            let open_when_caught_up =
                |seat: usize| self.cards[seat].open().len() as i32 - self.turn_order.seats[seat].turns_owed;
            let behind = card.open().len() as i32 - self.present_seats().map(open_when_caught_up).max().unwrap_or(0);
            self.turn_order.seats.push(SeatStatus { has_left: false, turns_owed: behind.max(0) });
            self.cards.push(card.clone());
        }
        self.turn_order.seats[seat].has_left = false;
        if self.is_over() {
            self.pass_turn();
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, seat: usize) -> Result<()> {
        self.check_playing(seat)?;
        if self.present_seats().count() == 1 {
            refuse!(Usage, "the last player cannot leave; quit keeps the game for later");
        }
        self.turn_order.seats[seat].has_left = true;
        self.skip(seat);
        Ok(())
    }

    /// Skips a player's turn. It does nothing unless that player is due.
    pub(super) fn skip(&mut self, seat: usize) {
        if seat == self.seat {
            self.turn_order.seats[seat].turns_owed += 1;
            self.pass_turn();
        }
    }

    pub(super) fn pass_turn(&mut self) {
        let next = match self.turn_order.interrupted.take() {
            Some(due) => due,
            None if self.present_seats().any(|seat| self.is_playing(seat)) => self.next_due(),
            None if self.is_present(self.seat) => self.seat,
            None => self.present_seats().next().unwrap_or(self.seat),
        };
        self.begin_turn(next);
    }

    /// Advances to the next player who is due. At least one player has to be still playing.
    fn next_due(&mut self) -> usize {
        let mut next = self.seat;
        loop {
            next = (next + 1) % self.cards.len();
            self.turn_order.rounds += u32::from(next == 0);
            if self.is_playing(next) && self.turn_order.seats[next].turns_owed >= 0 {
                return next;
            }
            self.turn_order.seats[next].turns_owed += 1;
        }
    }

    fn begin_turn(&mut self, seat: usize) {
        self.turn = Turn::start(self.rules(), self.cards[seat].state().row);
        self.seat = seat;
    }

    fn check_playing(&self, seat: usize) -> Result<()> {
        if !self.is_present(seat) {
            refuse!(Usage, "that player is not in the game, and has to join first");
        }
        if self.cards[seat].is_finished() {
            refuse!(Usage, "that player's card is finished, and stands as it is");
        }
        Ok(())
    }
}
