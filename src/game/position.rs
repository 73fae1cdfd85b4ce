//! Positions and moves.
//!
//! A [`Position`] is one decision: a card, a stage of the turn, and the dice or the spin to respond to. Every analysis
//! of a move starts from one. [`Position::check`] says why a move is illegal.

use std::fmt;

use super::Card;
use super::card::CardKey;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Decision, Gain, Rules, Stage};
use crate::text::{Error, Key, Message, Result, count, message, refuse};

/// A decision in a turn. Its constructors refuse any position that the rules do not allow.
///
/// ```
/// use yahtzee_solver::{Card, Position, Rules};
///
/// let card = Card::new(&"official".parse::<Rules>()?);
/// assert!(Position::new(&card, "12344".parse()?, 2).is_ok());
/// assert!(Position::new(&card, "12344".parse()?, 4).is_err());
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) card: Card,
    pub(crate) decision: Decision,
    /// Its icons are empty, because the bonus icons of this turn are already on the card.
    pub(crate) stage: Stage,
    /// The roll that the dice show, or that the spin comes before. The first is 1.
    pub(crate) roll: u8,
}

/// A cache key. Two positions with the same contents have equal keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PositionKey(CardKey, Decision, Stage);

/// A keep, a box to score or an icon to pick.
///
/// It displays as `keep 666`, `keep none`, `score full-house` or `pick bonus`.
#[derive(Clone, Debug)]
pub struct Move {
    pub(crate) rules: Rules,
    pub(crate) action: Action,
}

impl Position {
    /// The position after a roll. The first roll is 1. A roll past the regular ones is a spare roll, which the card
    /// still counts.
    ///
    /// # Errors
    /// If the card is finished, or the turn has no such roll.
    pub fn new(card: &Card, dice: Dice, roll: u8) -> Result<Self, Error> {
        Self::at(card, Decision::Rolled(dice), roll.into(), false)
    }

    /// In Slots: the dice after a drop, in a turn that has won its extra spin.
    ///
    /// # Errors
    /// As [`Position::new`], and if the rules have no reels.
    pub fn after_extra_spin(card: &Card, dice: Dice, roll: u8) -> Result<Self, Error> {
        Self::at(card, Decision::Rolled(dice), roll.into(), true)
    }

    /// In Slots: which icon to pick for three Wilds, before the drop of `roll`. `extra_spin` says that an earlier spin
    /// of the turn won one.
    ///
    /// # Errors
    /// As [`Position::after_extra_spin`], and if dice are held before the first drop.
    pub fn three_wilds(card: &Card, held: Keep, roll: u8, extra_spin: bool) -> Result<Self, Error> {
        Self::at(card, Decision::Wilds(held), roll.into(), extra_spin)
    }

    /// In Slots: which box to zero after Lose Your Turn.
    ///
    /// # Errors
    /// If the card is finished, or the rules have no reels.
    pub fn lost_turn(card: &Card) -> Result<Self, Error> {
        Self::at(card, Decision::LostTurn, 1, false)
    }

    /// The card of the player to move, with what the icons of this turn have paid.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// The dice, or `None` if the decision follows a spin.
    pub fn dice(&self) -> Option<Dice> {
        self.decision.dice()
    }

    /// The regular rolls still to come in this turn. In Slots a later spin may change the number.
    pub fn rolls_left(&self) -> u8 {
        self.rules().regular_rolls_left(self.card.state().row, self.stage)
    }

    /// The spare rolls that this turn may still spend. Once no regular roll is left, each keep spends one.
    pub fn spare_rolls_left(&self) -> u8 {
        self.rules().spare_rolls_left(self.card.state().row, self.stage)
    }

    /// The legal moves: boxes in card order, then keeps with fewer dice and lower faces first; or the icons.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.actions().map(|action| Move::new(self.rules(), action))
    }

    pub(crate) fn at(card: &Card, decision: Decision, roll: u32, extra_spin: bool) -> Result<Self> {
        let rules = card.rules();
        let is_rolled = matches!(decision, Decision::Rolled(_));
        if !is_rolled {
            rules.require_spins("a spin", Key("spin"))?;
        } else if extra_spin {
            rules.require_spins("an extra spin", Key("extra_spin"))?;
        }
        if let Some(dice) = decision.dice() {
            rules.check_dice(dice).map_err(|error| error.at(Key("dice")))?;
        }
        if card.is_finished() {
            refuse!(Position at Key("card"), "the card is finished, so there is no move to make; 'expect' shows its total");
        }
        let row = card.state().row;
        let Some(stage) = rules.stage_of_roll(row, roll, extra_spin, is_rolled) else {
            let rolls = u32::from(rules.turn_start(row).rolls_left) + u32::from(extra_spin);
            let could_extend = rules.has_extra_spin() && roll == rolls + 1 && !extra_spin;
            let fault =
                message!(format!("there is no roll {roll}: this turn has {}; use 1 to {rolls}", count(rolls, "roll")));
            let hint = message!(", or add ", Key("extra_spin").on(), " if one was won this turn");
            let could_spend = roll > rolls && !rules.has_spins();
            let fault = fault.and_if(could_extend, hint).and_if(could_spend, spare_roll_hint(card));
            refuse!(Position at Key("roll"); fault);
        };
        if extra_spin && !is_rolled && roll == 1 {
            refuse!(
                Position at Key("extra_spin");
                "no extra spin can have been won before the first spin; leave out ", Key("extra_spin"), ", or give ", Key("roll")
            );
        }
        match decision {
            Decision::Wilds(held) if held != Keep::NONE && roll == 1 => refuse_held_at_first_drop(held)?,
            Decision::Wilds(held) => check_may_hold(rules, held).map_err(|error| error.at(Key("held")))?,
            Decision::Rolled(_) | Decision::LostTurn => {}
        }
        Ok(Self { card: card.clone(), decision, stage, roll: roll as u8 })
    }

    /// Whether a move spends a spare roll.
    pub(crate) fn spends(&self, action: Action) -> bool {
        matches!(action, Action::Keep(_)) && self.rules().keep_spends(self.card.state().row, self.stage)
    }

    /// The spare rolls that are not spent yet.
    pub(crate) fn spare_rolls_in_hand(&self) -> u8 {
        self.card.spare_rolls_at(self.stage)
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.card.rules()
    }

    /// The number of rolls in this whole turn, with the spare rolls that it may spend. In Slots a later spin may change
    /// it.
    pub(crate) fn rolls(&self) -> u8 {
        self.roll + self.stage.rolls_left - u8::from(self.dice().is_none())
    }

    /// Whether a Yahtzee icon has cut the turn short, so that the roll's number does not give the rolls left.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.rolls() < self.rules().rolls() + u8::from(self.stage.extra_spin)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> + Clone + use<> {
        self.rules().actions(self.card.state().row, self.stage, self.decision)
    }

    /// The card after scoring in a box that is allowed, and what that adds.
    pub(crate) fn after_scoring(&self, id: BoxId) -> (Card, Gain) {
        self.card.after(self.stage.extras, self.rules().entry_at(self.card.state().row, self.stage, self.decision, id))
    }

    /// Refuses a move that is not legal, with the reason. Keeping all the dice is legal wherever it only wastes a
    /// roll.
    pub(crate) fn check(&self, action: Action) -> Result<()> {
        match (action, self.decision) {
            (Action::Pick(_), Decision::Wilds(_)) => Ok(()),
            (_, Decision::Wilds(_)) => refuse_all_but_icons(),
            (Action::Pick(_), _) => refuse!(Position, "an icon is picked only after three Wilds"),
            (Action::Score(id), _) => self.card.check_allowed(id, self.dice()),
            (Action::Keep(_), Decision::LostTurn) => refuse!(Position, "the turn is lost; name a box for the zero"),
            (Action::Keep(_), _) if self.stage.rolls_left == 0 => {
                refuse!(Position, "no roll is left, so the dice must be scored in a box")
            }
            (Action::Keep(keep), Decision::Rolled(dice)) if !dice.holds(keep) => {
                refuse!(Position, "cannot keep {keep}, since the dice are {dice}")
            }
            (Action::Keep(keep), _) => check_may_hold(self.rules(), keep),
        }
    }

    pub(crate) fn key(&self) -> PositionKey {
        PositionKey(self.card.key(), self.decision, self.stage)
    }
}

impl Move {
    pub(crate) fn new(rules: &Rules, action: Action) -> Self {
        Self { rules: rules.clone(), action }
    }

    /// The dice to keep, if the move is to roll again.
    pub fn keep(&self) -> Option<Keep> {
        if let Action::Keep(keep) = self.action { Some(keep) } else { None }
    }

    /// The id of the box, if the move is to score.
    pub fn box_id(&self) -> Option<&str> {
        if let Action::Score(id) = self.action { Some(&self.rules.box_definition(id).id) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.rules.action_text(self.action))
    }
}

/// What to say to a player who asks about a roll past the last, and may have spent a spare one.
fn spare_roll_hint(card: &Card) -> Message {
    let rules = card.rules();
    match rules.portable_spec() {
        _ if rules.spendable(card.spare_rolls()) < card.spare_rolls() => {
            message!(". The rules limit the spare rolls of one turn, by spare_rolls.per_turn")
        }
        _ if rules.has_spare_rolls() => {
            message!(". The card counts the spare rolls that were in hand when the turn began")
        }
        Some("official") => message!(", or for an app's bonus roll, ", Key("rules").text("bonus-roll")),
        Some(spec) => message!(", or for a bonus roll, ", Key("rules").text(format!("{spec},spare_rolls.start=1"))),
        None => message!(""),
    }
}

pub(crate) fn refuse_all_but_icons<T>() -> Result<T> {
    refuse!(Position, "three Wilds ask for an icon; pick yahtzee, bonus, lose-turn or extra-spin")
}

pub(crate) fn refuse_held_at_first_drop<T>(held: Keep) -> Result<T> {
    let held = Key("held").text(held);
    refuse!(Position at Key("held"); "no dice can be held before the first drop; leave out ", held, ", or give ", Key("roll"))
}

fn check_may_hold(rules: &Rules, keep: Keep) -> Result<()> {
    if keep.as_hand(rules.dice()).is_some() && rules.forbids_keeping_all() {
        refuse!(
            Position,
            "these rules allow no spin with all five dice held (slots.spin_with_all_held); score, or hold fewer"
        );
    }
    Ok(())
}
