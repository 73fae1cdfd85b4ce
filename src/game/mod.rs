//! Cards, positions, goals and games in progress. Nothing here reads text: `notation/` does that.
//!
//! There are three levels. A [`Game`] holds the cards and the turn under way, and takes only legal steps. A [`Record`]
//! lists all that happened, and replays to a game. A [`Scorekeeper`] keeps the two in step for `play` and the web app.
//!
//! - `card.rs`: [`Card`], one player's scores. `short_card.rs` makes one from a summary, `card_checks.rs` checks the
//!   numbers on a typed one, and `extra_row.rs` sets its bonuses and spare rolls.
//! - `position.rs`: [`Position`] and [`Move`], one decision. `goal.rs`: [`Goal`], a target or the win.
//! - `turn.rs`: [`Turn`] and [`Step`], the state machine of a turn. `turn_result.rs` handles a turn without dice, and
//!   `draws.rs` rolls seeded dice.
//! - This file: [`Game`]. `turn_order.rs` says whose turn is next.
//! - `record.rs`, `player.rs` and `comments.rs`: the [`Record`]. `scorekeeper.rs`: the [`Scorekeeper`].
//! - `edit.rs`: [`Edit`], any change to a game but its next step. `correction.rs` changes a scored box, and
//!   `played_turn.rs` replays the later turns.
//! - `undo.rs` removes the latest steps, and `history.rs` holds what undo and redo need to cross an edit.

mod card;
pub(crate) mod card_checks;
mod comments;
mod correction;
mod draws;
mod edit;
mod extra_row;
mod goal;
mod history;
mod played_turn;
mod player;
mod position;
mod record;
mod scorekeeper;
mod short_card;
mod turn;
mod turn_order;
mod turn_result;
mod undo;

use serde::Serialize;

use crate::dice::{Dice, Keep};
use crate::rules::{Action, BonusIcons, Entry, Gain, Rules, Spin, Stage};
use crate::text::{Error, Key, Result, count, refuse};
pub use card::Card;
pub(crate) use card::CardKey;
pub(crate) use comments::{CommentAnchor, LineComments, without_blank_lines};
pub(crate) use correction::{CorrectedValue, Correction, EditLosses};
pub(crate) use draws::SeededDraws;
pub(crate) use edit::{Edit, ProposedEdit};
pub(crate) use extra_row::ExtraRow;
pub use goal::Goal;
pub(crate) use goal::{GoalKey, GoalKind, Opponents};
pub(crate) use history::{Delta, DeltaPiece, History, RecordedEdit, RecordedUndo};
pub(crate) use player::{BotKind, Player};
pub use position::{Move, Position};
pub(crate) use position::{refuse_all_but_icons, refuse_held_at_first_drop};
pub(crate) use record::{Change, CoachMode, Line, Record};
pub(crate) use scorekeeper::{Scorekeeper, TakenStep};
pub(crate) use short_card::{ShortCard, StatedSubtotal, StatedYahtzee};
pub(crate) use turn::{Phase, Step, Turn};
use turn_order::TurnOrder;
pub(crate) use turn_result::TurnResult;
pub(crate) use undo::{PlayerEvent, Undo};

/// One player, and the most opponents that a goal can list.
pub(crate) const MOST_PLAYERS: usize = 65;

/// A game of one or more players, which takes only legal steps.
///
/// ```
/// use yahtzee_solver::{Awaited, Game, Spin};
///
/// let mut game = Game::new(&"slots".parse()?, 2)?;
/// game.spin(Spin::Bonus)?;
/// game.roll("23456".parse()?)?;
/// if let Some(position) = game.position() {
///     game.play(&position.parse_move("score ls")?)?;
/// }
/// assert_eq!((game.cards()[0].total(), game.seat(), game.awaited()), (Some(75), 1, Awaited::Spin));
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// The cards as they stood when the turn began. Their totals are known.
    cards: Vec<Card>,
    /// The player to move.
    seat: usize,
    turn: Turn,
    turn_order: TurnOrder,
    /// The final score that every player is playing for, if there is one.
    target: Option<u32>,
}

/// What a [`Game`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Awaited {
    /// A spin of the reels, in Slots.
    Spin,
    /// A roll of the dice.
    Dice,
    /// A move in [`Game::position`].
    Move,
    /// Nothing: the game is over.
    Nothing,
}

/// A turn that has just ended.
#[derive(Clone, Copy)]
pub(crate) struct ScoredTurn {
    pub(crate) seat: usize,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
}

pub(crate) fn check_player_count(players: usize) -> Result<()> {
    if !(1..=MOST_PLAYERS).contains(&players) {
        refuse!(Limit, "{players} players are past the limit: a game has from 1 to {MOST_PLAYERS}");
    }
    Ok(())
}

impl Game {
    /// A new game.
    ///
    /// # Errors
    /// Unless there are from 1 to 65 players.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, Error> {
        check_player_count(players)?;
        Ok(Self::from_cards(vec![Card::new(rules); players]))
    }

    /// Each player's card, as it stood when the turn began.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The player to move. The first is 0.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// What comes next.
    pub fn awaited(&self) -> Awaited {
        match self.turn.phase {
            _ if self.is_over() => Awaited::Nothing,
            Phase::Spin => Awaited::Spin,
            Phase::Roll => Awaited::Dice,
            Phase::Decide(_) => Awaited::Move,
        }
    }

    /// The dice that were kept for the next roll.
    pub fn held(&self) -> Keep {
        self.turn.held
    }

    /// The decision to make, if the game waits for one.
    pub fn position(&self) -> Option<Position> {
        let Phase::Decide(decision) = self.turn.phase else { return None };
        let stage = self.turn.stage.with_icons(BonusIcons::default());
        Some(Position { card: self.card_with_icons(self.seat), decision, stage, roll: self.turn.roll })
    }

    /// Spins and rolls up to the next decision and returns it, or `None` once the game is over. The dice are those of
    /// game `number`, counted from 0, in a simulation with this seed.
    pub fn deal(&mut self, seed: u64, number: u64) -> Option<Position> {
        while !self.is_over()
            && let Ok(step) = SeededDraws::of(self, seed, number).next(self.rules(), &self.turn)
        {
            self.apply_unchecked(step);
        }
        self.position()
    }

    /// Enters the result of a spin of your own reels.
    ///
    /// # Errors
    /// If the game waits for something else. The game is then unchanged.
    pub fn spin(&mut self, spin: Spin) -> Result<(), Error> {
        self.apply(Step::Spin(spin))?;
        Ok(())
    }

    /// Enters a roll of your own dice: all of them, including the held ones.
    ///
    /// # Errors
    /// If the game waits for something else, or the held dice are not among them. The game is then unchanged.
    pub fn roll(&mut self, dice: Dice) -> Result<(), Error> {
        self.apply(Step::Roll(dice))?;
        Ok(())
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is not legal now. The game is then unchanged.
    pub fn play(&mut self, chosen: &Move) -> Result<(), Error> {
        if !chosen.rules.plays_like(self.rules()) {
            let own = self.rules().name();
            let other = chosen.rules.name();
            refuse!(Position, "the game is under the rules '{own}', and the move is from '{other}'");
        }
        self.apply(Step::Move(chosen.action))?;
        Ok(())
    }

    /// Starts a game from one or more cards. The first player with the most open boxes begins, so that a game can be
    /// taken up in the middle of a round.
    pub(crate) fn from_cards(cards: Vec<Card>) -> Self {
        let seat = (0..cards.len()).rev().max_by_key(|&seat| cards[seat].open().len()).unwrap_or(0);
        let turn = Turn::start(cards[seat].rules(), cards[seat].state().row);
        Self { turn, turn_order: TurnOrder::new(cards.len()), cards, seat, target: None }
    }

    /// One player's card as a game of its own, between turns.
    pub(crate) fn for_seat(&self, seat: usize) -> Self {
        Self::from_cards(vec![self.cards[seat].clone()])
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.cards[0].rules()
    }

    pub(crate) fn target(&self) -> Option<u32> {
        self.target
    }

    /// The card of the player to move, as it stood when the turn began.
    pub(crate) fn card(&self) -> &Card {
        &self.cards[self.seat]
    }

    /// The seats of the other players, without those who have left.
    pub(crate) fn opposing_seats(&self) -> impl Iterator<Item = usize> {
        self.present_seats().filter(|&seat| seat != self.seat)
    }

    pub(crate) fn opponents(&self) -> impl Iterator<Item = &Card> {
        self.opposing_seats().map(|seat| &self.cards[seat])
    }

    /// A player's card, with what the icons of the turn under way have paid.
    pub(crate) fn card_with_icons(&self, seat: usize) -> Card {
        self.cards[seat].with_icons(if seat == self.seat {
            self.turn.stage.extras.icons
        } else {
            BonusIcons::default()
        })
    }

    /// As [`Self::card_with_icons`], less the spare rolls that the turn under way has spent. A scorekeeper shows this.
    pub(crate) fn shown_card(&self, seat: usize) -> Card {
        let mut card = self.card_with_icons(seat);
        if seat == self.seat {
            card.state.row.spare_rolls = card.spare_rolls_at(self.turn.stage);
        }
        card
    }

    pub(crate) fn turn(&self) -> &Turn {
        &self.turn
    }

    /// The number of the turn under way for the player to move. The first is 1.
    pub(crate) fn turn_number(&self) -> usize {
        self.turn.row.filled.len() + 1
    }

    pub(crate) fn is_over(&self) -> bool {
        self.card().is_finished()
    }

    pub(crate) fn is_between_turns(&self) -> bool {
        self.turn == Turn::start(self.rules(), self.turn.row)
    }

    /// Whether a turn has had a step, or has been handed to a player who is not due.
    pub(crate) fn is_turn_begun(&self) -> bool {
        !self.is_between_turns() || self.is_out_of_turn()
    }

    /// Checks that the steps are legal, without taking them. Returns the turn that the last step would end, if any.
    pub(crate) fn dry_run(&self, steps: &[Step]) -> Result<Option<ScoredTurn>> {
        let mut trial = self.clone();
        let mut scored = None;
        for &step in steps {
            scored = trial.apply(step)?;
        }
        Ok(scored)
    }

    /// The steps that skip from the current roll to a later one of this turn.
    pub(crate) fn steps_to_roll(&self, roll: u8) -> Result<Vec<Step>> {
        let steps = vec![Step::Unseen; roll.saturating_sub(self.turn.roll).into()];
        if steps.is_empty() {
            refuse!(Position, "this is roll {}; name a later one, or undo", self.turn.roll);
        }
        self.dry_run(&steps)?;
        Ok(steps)
    }

    /// Whether scoring the dice that are showing would give another card, if they were those of a later roll.
    pub(crate) fn depends_on_roll_count(&self, action: Action) -> bool {
        let (Action::Score(id), Phase::Decide(decision)) = (action, self.turn.phase) else { return false };
        let rules = self.rules();
        // Spare rolls that are left at the end are worth nothing.
        let has_later_turn = self.card().open().len() > 1;
        let result =
            |stage: Stage| (rules.entry_at(self.turn.row, stage, decision, id), has_later_turn.then_some(stage.extras));
        rules.counts_rolls() && result(self.turn.stage) != result(self.turn.stage_after(rules, self.turn.rolls()))
    }

    /// The game after some steps.
    pub(crate) fn after(&self, steps: &[Step]) -> Result<Self> {
        let mut game = self.clone();
        for &step in steps {
            game.apply(step)?;
        }
        Ok(game)
    }

    /// Takes a step, or refuses it and changes nothing. Returns the turn that the step ends, if any.
    pub(crate) fn apply(&mut self, step: Step) -> Result<Option<ScoredTurn>> {
        self.check(step)?;
        Ok(self.apply_unchecked(step))
    }

    /// Sets an extra row of one card. Call it only between turns.
    fn set_extra_row(&mut self, seat: usize, row: ExtraRow, points: u32) -> Result<()> {
        let Some(card) = self.cards.get_mut(seat) else { refuse!(Usage, "that player has to join first") };
        *card = card.with_row(row, points)?;
        self.turn = Turn::start(self.rules(), self.card().state().row);
        Ok(())
    }

    fn apply_unchecked(&mut self, step: Step) -> Option<ScoredTurn> {
        let entry = self.turn.apply(self.cards[0].rules(), step)?;
        let seat = self.seat;
        let gain = self.cards[self.seat].write(self.turn.stage.extras, entry);
        self.pass_turn();
        Some(ScoredTurn { seat, entry, gain })
    }

    /// Refuses a number of rolls that the turn under way cannot take in all.
    pub(crate) fn check_roll_count(&self, rolls: u8) -> Result<()> {
        let (least, most) = self.turn.roll_counts().into_inner();
        if !(least..=most).contains(&rolls) {
            let possible = if least == most { least.to_string() } else { format!("from {least} to {most}") };
            refuse!(Position, "this turn cannot have taken {}; it takes {possible}", count(rolls, "roll"));
        }
        Ok(())
    }

    fn check(&self, step: Step) -> Result<()> {
        if self.is_over() {
            refuse!(Position, "the game is over: every box is filled");
        }
        if let Step::Spin(_) = step {
            self.rules().require_spins("a spin", Key("spin"))?;
        }
        if let Step::Roll(dice) = step {
            self.rules().check_dice(dice)?;
        }
        let held = self.turn.held;
        match (step, self.turn.phase, self.position()) {
            (Step::Move(action), _, Some(position)) => position.check(action),
            (Step::Roll(dice), Phase::Roll, _) if !dice.holds(held) => {
                refuse!(Position, "the dice {dice} do not include the kept {held}; correct them or the keep")
            }
            (Step::Write(entry, _, rolls), _, None) => {
                rolls.map_or(Ok(()), |rolls| self.check_roll_count(rolls))?;
                self.card().check_allowed(entry.id, None)
            }
            (Step::Unseen, _, None) if self.turn.roll == self.turn.rolls() => {
                refuse!(Position, "this turn has no roll after roll {}", self.turn.roll)
            }
            (Step::Unseen, _, None) | (Step::Roll(_), Phase::Roll, _) | (Step::Spin(_), Phase::Spin, _) => Ok(()),
            (_, Phase::Spin, _) => refuse!(Position, "a spin comes next"),
            (_, Phase::Roll, _) => refuse!(Position, "the dice come next"),
            (_, Phase::Decide(_), _) => refuse!(Position, "a move comes next: a keep, a box or an icon"),
        }
    }
}
