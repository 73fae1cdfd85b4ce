//! What a decision is about, so that one thing can be practised at a time.

use super::review::Judged;
use super::shape::Shape;
use crate::rules::{Action, Rules, words};

words!(pub(crate) Theme, "a theme" {
    Straights = "straights", FullHouse = "full-house", Alike = "alike", Upper = "upper", Chance = "chance",
    Zeros = "zeros", Spins = "spins",
});

impl Theme {
    /// Whether the move that was played is about it, or the best one.
    pub(crate) fn covers(self, judged: &Judged) -> bool {
        let rules = judged.position.rules();
        let stops = |action| matches!(action, Action::Score(_));
        let is_about_reels = judged.position.dice().is_none() || stops(judged.played) != stops(judged.best);
        match self {
            Self::Spins => rules.machine().is_some() && is_about_reels,
            _ => judged.shapes().iter().any(|&shape| Self::of(rules, shape) == Some(self)),
        }
    }

    fn of(rules: &Rules, shape: Shape) -> Option<Self> {
        match shape {
            Shape::StraightDraw => Some(Self::Straights),
            Shape::TwoPairs => Some(Self::FullHouse),
            Shape::Alike | Shape::AlikeAndMore => Some(Self::Alike),
            Shape::Upper | Shape::ShortUpper => Some(Self::Upper),
            Shape::HighDice => Some(Self::Chance),
            Shape::Zero => Some(Self::Zeros),
            Shape::Lower(id) if rules.straights().has(id) => Some(Self::Straights),
            Shape::Lower(id) if rules.box_with_id("full-house") == Some(id) => Some(Self::FullHouse),
            Shape::Lower(id) if rules.takes_any_roll(id) => Some(Self::Chance),
            Shape::Lower(id) if rules.kinds().has(id) => Some(Self::Alike),
            _ => None,
        }
    }
}
