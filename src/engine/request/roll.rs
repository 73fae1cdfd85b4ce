//! The keys that state the dice and the stage of a turn, or in Slots a spin. [`RollRequest::check`] combines them with
//! a card into a `Position`.

use super::request;
use crate::dice::Keep;
use crate::game::{Card, Position, refuse_held_at_first_drop};
use crate::notation::read_spin;
use crate::rules::{Decision, Rules, Spin};
use crate::text::{Key, Result, count, message, quote, refuse};

request! {
    /// The dice, and how far the turn has gone.
    #[command(next_help_heading = "Your roll")]
    struct RollRequest {
        /// The dice, in any order: 12344, 4 1 3 2 4 or 1,2,3,4,4
        #[arg(help_heading = "Arguments")]
        #[ts(as = "String")]
        dice: Option<Vec<String>>,
        /// Which roll this is; a roll past the regular ones has spent a spare roll [default: 1, the first]
        #[arg(long, short, value_name = "N")]
        roll: Option<u32>,
        /// Or how many regular rolls are left
        #[arg(long, value_name = "N")]
        rolls_left: Option<u32>,
        /// In Slots: an extra spin was won this turn
        #[arg(long)]
        extra_spin: bool,
    }
}

request! {
    /// In Slots, a spin that calls for a decision. It is given in place of dice.
    #[command(next_help_heading = "Your roll")]
    struct SpinRequest {
        /// In Slots, instead of dice: ask which icon to pick, or which box to zero
        #[arg(long, value_name = "wild|lose-turn")]
        spin: Option<String>,
        /// With --spin: the dice that are held [default: none]
        #[arg(long, value_name = "DICE", action = clap::ArgAction::Set)]
        #[ts(as = "String")]
        held: Vec<String>,
    }
}

impl RollRequest {
    pub(crate) fn is_stated(&self) -> bool {
        self.roll.is_some() || self.rolls_left.is_some()
    }

    /// The position, or `None` if neither dice nor a spin are given. `card_key` is the key that stated the card.
    pub(crate) fn check(&self, card: &Card, card_key: Key, spin: &SpinRequest) -> Result<Option<Position>> {
        let Some(decision) = self.decision(card.rules(), spin)? else {
            if self.is_stated() || self.extra_spin {
                refuse!(Usage at Key("dice"), "a roll is given without its dice; add them, as in 12344");
            }
            return Ok(None);
        };
        let position = self.position(card, decision);
        position.map(Some).map_err(|error| if error.key() == Some(Key("card")) { error.at(card_key) } else { error })
    }

    /// The position of a decision at the stated roll.
    pub(crate) fn position(&self, card: &Card, decision: Decision) -> Result<Position> {
        // Before a drop, the rolls left count that drop.
        let last = u32::from(card.rules().rolls()) + u32::from(self.extra_spin);
        let lowest = u32::from(!matches!(decision, Decision::Rolled(_)));
        let roll = match (self.roll, self.rolls_left) {
            (roll, None) => roll.unwrap_or(1),
            (_, Some(left)) if !(lowest..last + lowest).contains(&left) => {
                let rolls = count(last, "roll");
                let highest = last + lowest - 1;
                refuse!(
                    Position at Key("rolls_left");
                    Key("rolls_left").number(left), " cannot be in a turn of {rolls}; use {lowest} to {highest}"
                )
            }
            // No regular roll is left on any spare roll.
            (Some(roll), Some(0)) if roll > last && card.rules().has_spare_rolls() => roll,
            (Some(roll), Some(left)) if roll != last + lowest - left => {
                let left = Key("rolls_left").number(left);
                let rolls = count(last, "roll");
                let roll = Key("roll").number(roll);
                refuse!(Usage at Key("rolls_left"); roll, " and ", left, " disagree in a turn of {rolls}; give one")
            }
            (_, Some(left)) => last + lowest - left,
        };
        Position::at(card, decision, roll, self.extra_spin)
    }

    fn decision(&self, rules: &Rules, SpinRequest { spin, held }: &SpinRequest) -> Result<Option<Decision>> {
        let Some(typed) = spin else {
            if !held.is_empty() {
                rules.require_spins(Key("held"), Key("held"))?;
                let held = Key("held").text(held.concat());
                let spin = Key("spin").text(Spin::Wild);
                refuse!(Usage at Key("held"); held, " goes with ", spin, "; after a drop, give all five dice instead");
            }
            let dice = self.dice.as_ref().map(|faces| rules.read_dice(&faces.join(" ")).map(Decision::Rolled));
            return dice.transpose().map_err(|error| error.at(Key("dice")));
        };
        rules.require_spins(Key("spin"), Key("spin"))?;
        let held = if held.is_empty() { Ok(Keep::NONE) } else { held.concat().parse() };
        let held = held.map_err(|error| error.at(Key("held")))?;
        let next = match read_spin(typed).map_err(|error| error.at(Key("spin")))? {
            Spin::Wild | Spin::LoseTurn if self.dice.is_some() => refuse!(
                Usage at Key("dice");
                Key("spin"), " comes before the drop, so it takes no dice; give the held ones with ", Key("held")
            ),
            Spin::LoseTurn if held != Keep::NONE && self.roll.unwrap_or(1) == 1 && self.rolls_left.is_none() => {
                return refuse_held_at_first_drop(held);
            }
            Spin::Wild => return Ok(Some(Decision::Wilds(held))),
            Spin::LoseTurn => return Ok(Some(Decision::LostTurn)),
            Spin::NoMatch => message!("drop the dice, then ask with them and no ", Key("spin")),
            Spin::ExtraSpin => {
                message!("drop the dice, then ask with them and ", Key("extra_spin").on(), " for the rest of the turn")
            }
            Spin::Bonus => {
                format!("add upper-bonus={} to the card, drop the dice, then ask with them", rules.upper_bonus()).into()
            }
            Spin::Yahtzee => {
                let points = rules.yahtzee_points();
                let bonus = rules.yahtzee_bonus();
                message!(
                    "if the Yahtzee box is open, write {points} there, and the turn is over; if it holds {points}, add \
                     {bonus} to yahtzee-bonus on the card, drop once more, and ask with the dice and ",
                    Key("rolls_left").number(0),
                    "; if it holds 0, drop the dice and ask with them"
                )
            }
        };
        refuse!(Position at Key("spin"); "the spin ", quote(typed), " leaves no choice: ", next)
    }
}
