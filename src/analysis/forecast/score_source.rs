//! A score is the sum of its *sources*: the boxes and the two bonuses. Forecasts, reasons and reviews break a score
//! down by them.

use crate::game::Card;
use crate::rules::{BoxId, Rules};

/// A box or a bonus.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ScoreSource {
    Box(BoxId),
    UpperBonus,
    YahtzeeBonus,
}

impl ScoreSource {
    /// The boxes, and then the bonuses that the rules pay.
    pub(crate) fn all(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let bonuses = [(Self::UpperBonus, rules.upper_bonus()), (Self::YahtzeeBonus, rules.yahtzee_bonus())];
        rules
            .boxes()
            .iter()
            .map(Self::Box)
            .chain(bonuses.into_iter().filter(|&(_, points)| points > 0).map(|(bonus, _)| bonus))
    }

    /// 0 where the card does not say.
    pub(crate) fn points_on(self, card: &Card) -> u32 {
        match self {
            Self::Box(id) => card.score_in(id).unwrap_or(0).into(),
            Self::UpperBonus => card.upper_bonus().unwrap_or(0).into(),
            Self::YahtzeeBonus => card.yahtzee_bonus().unwrap_or(0),
        }
    }
}
