//! The `state` key: a card as the solver's numbers, which is how the exports write it and how a bot receives it.
//! [`StateFields`] is both read from requests and written in replies.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::{FromJson, as_whole, deserialize, read_one};
use crate::game::{Card, ShortCard, StatedSubtotal, StatedYahtzee};
use crate::rules::{Boxes, Rules, State};
use crate::text::{Result, refuse};

/// A card as the exports write it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct StateFields {
    /// Bit n is the box at place n of the card.
    pub(crate) filled: u32,
    /// The threshold itself once the bonus is won. Under rules without a bonus, 0 stands for any subtotal.
    pub(crate) upper: u32,
    /// Under rules that do not mind what the Yahtzee box holds, 0 stands for any score.
    pub(crate) yahtzee_scored: u8,
    /// Only under rules that have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) spare_rolls: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) total: Option<u32>,
}

impl FromJson for StateFields {
    /// Each remedy names its field, since a refusal names only the request's key.
    fn from_json(value: &Value) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        #[serde(expecting = "an object of filled, upper, yahtzee_scored and, if they apply, spare_rolls and total")]
        struct Given {
            filled: Value,
            upper: Value,
            yahtzee_scored: Value,
            #[serde(default)]
            spare_rolls: Value,
            #[serde(default)]
            total: Value,
        }
        let given: Given = deserialize(value)?;
        let as_bit = |value: &Value| value.as_bool().map(u8::from).or(as_whole(value)).filter(|&bit| bit <= 1);
        let optional =
            |value: &Value, wanted| (!value.is_null()).then(|| read_one(value, wanted, as_whole)).transpose();
        Ok(Self {
            filled: read_one(&given.filled, "a whole number for filled, with a bit for each box", as_whole)?,
            upper: read_one(&given.upper, "a whole number from 0 up for upper", as_whole)?,
            yahtzee_scored: read_one(&given.yahtzee_scored, "0 or 1 for yahtzee_scored", as_bit)?,
            spare_rolls: optional(&given.spare_rolls, "a whole number from 0 up for spare_rolls")?,
            total: optional(&given.total, "a whole number from 0 up for total")?,
        })
    }
}

impl StateFields {
    pub(crate) fn new(card: &Card) -> Self {
        let State { row, upper } = card.state();
        Self {
            filled: row.filled.0,
            upper: upper.into(),
            yahtzee_scored: row.yahtzee.into(),
            spare_rolls: card.rules().has_spare_rolls().then_some(row.spare_rolls.into()),
            total: card.total(),
        }
    }

    /// `total` is one that is stated beside it.
    pub(crate) fn card(&self, rules: &Rules, total: Option<u32>) -> Result<Card> {
        let filled = self.filled;
        let all = rules.boxes();
        if filled > all.0 {
            refuse!(Card, "filled is {filled}, but the card has {} boxes; use 0 to {}", all.len(), all.0);
        }
        if let Some((own, beside)) = self.total.zip(total).filter(|(own, beside)| own != beside) {
            refuse!(Card, "the total is given as {own} and as {beside}; give one");
        }
        let filled = Boxes(filled);
        let upper = match self.upper {
            0 if rules.upper_bonus() == 0 => StatedSubtotal::Unstated,
            upper if upper == u32::from(rules.threshold()) => StatedSubtotal::Won,
            upper => StatedSubtotal::Points(upper),
        };
        let yahtzee = match self.yahtzee_scored {
            0 if rules.depends_on_yahtzee_box() && rules.yahtzee_box().is_some_and(|id| filled.has(id)) => {
                StatedYahtzee::Holds(0)
            }
            0 => StatedYahtzee::Unstated,
            _ => StatedYahtzee::Scored,
        };
        ShortCard { filled, upper, spun_bonus: false, yahtzee, total: self.total.or(total) }.card(rules)
    }

    /// Refuses a card that says something else.
    pub(super) fn check_agrees(&self, card: &Card) -> Result<()> {
        let rules = card.rules();
        let own = Self::new(card);
        let upper = self.upper.min(rules.threshold().into());
        let fault = if self.filled != own.filled {
            format!("filled is {}", own.filled)
        } else if upper != own.upper && (upper > 0 || rules.upper_bonus() > 0) {
            format!("upper is {}", own.upper)
        } else if self.yahtzee_scored != own.yahtzee_scored
            && (self.yahtzee_scored > 0 || rules.depends_on_yahtzee_box())
        {
            format!("yahtzee_scored is {}", own.yahtzee_scored)
        } else if let Some((total, _)) = own.total.zip(self.total).filter(|(own, stated)| own != stated) {
            format!("total is {total}")
        } else {
            return Ok(());
        };
        refuse!(Card, "the state does not agree with the card, on which {fault}; correct one, or leave it out")
    }
}
