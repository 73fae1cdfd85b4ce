use serde::Deserialize;

use super::lenient;
use crate::dice::Keep;
use crate::game::{Card, Position, need_reels, refuse_held_at_first_drop};
use crate::notation::read_spin;
use crate::rules::{Prompt, Rules, Spin};
use crate::text::{Key, Result, count, message, quote, refuse};

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct RollRequest {
    /// The faces, in one piece or several.
    #[serde(deserialize_with = "lenient::some_texts")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub(crate) dice: Option<Vec<String>>,
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) roll: Option<u32>,
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) rolls_left: Option<u32>,
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) extra_spin: bool,
}

/// A spin that asks something, in place of dice.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct SpinRequest {
    #[serde(deserialize_with = "lenient::text")]
    pub(crate) spin: Option<String>,
    /// The faces, in one piece or several.
    #[serde(deserialize_with = "lenient::texts")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub(crate) held: Vec<String>,
}

impl SpinRequest {
    pub(crate) const KEYS: &[Key] = &[Key::Spin, Key::Held];
}

impl RollRequest {
    pub(crate) const KEYS: &[Key] = &[Key::Dice, Key::Roll, Key::RollsLeft, Key::ExtraSpin];

    pub(crate) fn is_stated(&self) -> bool {
        self.roll.is_some() || self.rolls_left.is_some()
    }

    /// The position, or nothing if neither dice nor a spin are given. `card_key` is the key that stated the card.
    pub(crate) fn check(&self, card: &Card, card_key: Key, spin: &SpinRequest) -> Result<Option<Position>> {
        let Some(prompt) = self.prompt(card.rules(), spin)? else {
            if self.is_stated() || self.extra_spin {
                refuse!(Usage at Key::Dice, "a roll is given without its dice; add them, as in 12344");
            }
            return Ok(None);
        };
        let position = self.position(card, prompt);
        position.map(Some).map_err(|error| if error.key() == Some(Key::Card) { error.at(card_key) } else { error })
    }

    /// The position of a prompt at this roll.
    pub(crate) fn position(&self, card: &Card, prompt: Prompt) -> Result<Position> {
        // Before a drop, the rolls left count that drop.
        let last = u32::from(card.rules().rolls()) + u32::from(self.extra_spin);
        let lowest = u32::from(!matches!(prompt, Prompt::Rolled(_)));
        let roll = match (self.roll, self.rolls_left) {
            (roll, None) => roll.unwrap_or(1),
            (_, Some(left)) if !(lowest..last + lowest).contains(&left) => {
                let rolls = count(last, "roll");
                let highest = last + lowest - 1;
                refuse!(
                    Position at Key::RollsLeft;
                    Key::RollsLeft.number(left), " cannot be in a turn of {rolls}; use {lowest} to {highest}"
                )
            }
            (Some(roll), Some(left)) if roll != last + lowest - left => {
                let left = Key::RollsLeft.number(left);
                let rolls = count(last, "roll");
                let roll = Key::Roll.number(roll);
                refuse!(Usage at Key::RollsLeft; roll, " and ", left, " disagree in a turn of {rolls}; give one")
            }
            (_, Some(left)) => last + lowest - left,
        };
        Position::at(card, prompt, roll, self.extra_spin)
    }

    fn prompt(&self, rules: &Rules, SpinRequest { spin, held }: &SpinRequest) -> Result<Option<Prompt>> {
        let Some(typed) = spin else {
            if !held.is_empty() {
                need_reels(rules, Key::Held, Key::Held)?;
                let held = Key::Held.text(held.concat());
                let spin = Key::Spin.text(Spin::Wild);
                refuse!(Usage at Key::Held; held, " goes with ", spin, "; after a drop, give all five dice instead");
            }
            let dice = self.dice.as_ref().map(|faces| faces.join(" ").parse().map(Prompt::Rolled));
            return dice.transpose().map_err(|error| error.at(Key::Dice));
        };
        need_reels(rules, Key::Spin, Key::Spin)?;
        let held = if held.is_empty() { Ok(Keep::NONE) } else { held.concat().parse() };
        let held = held.map_err(|error| error.at(Key::Held))?;
        let next = match read_spin(typed).map_err(|error| error.at(Key::Spin))? {
            Spin::Wild | Spin::LoseTurn if self.dice.is_some() => refuse!(
                Usage at Key::Dice;
                Key::Spin, " comes before the drop, so it takes no dice; give the held ones with ", Key::Held
            ),
            Spin::LoseTurn if held != Keep::NONE && self.roll.unwrap_or(1) == 1 && self.rolls_left.is_none() => {
                return refuse_held_at_first_drop(held);
            }
            Spin::Wild => return Ok(Some(Prompt::Wilds(held))),
            Spin::LoseTurn => return Ok(Some(Prompt::LostTurn)),
            Spin::NoMatch => message!("drop the dice, then ask with them and no ", Key::Spin),
            Spin::ExtraSpin => {
                message!("drop the dice, then ask with them and ", Key::ExtraSpin.on(), " for the rest of the turn")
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
                    Key::RollsLeft.number(0),
                    "; if it holds 0, drop the dice and ask with them"
                )
            }
        };
        refuse!(Position at Key::Spin; "the spin ", quote(typed), " leaves no choice: ", next)
    }
}
