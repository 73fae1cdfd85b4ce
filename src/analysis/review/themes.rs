//! A [`Theme`] is what a decision is about, such as straights or zeros. A drill can be limited to one.

use super::GradedMove;
use crate::analysis::mistakes::shape::MoveShape;
use crate::rules::{Action, Analysis, Rules, words};

words!(pub(crate) Theme, "a theme" {
    Straights = "straights", FullHouse = "full-house", Alike = "alike", Upper = "upper", Chance = "chance",
    Zeros = "zeros", Spins = "spins",
});

impl Theme {
    /// Whether the move that was played is about it, or the best one.
    pub(crate) fn covers(self, graded: &GradedMove) -> bool {
        let rules = graded.position.rules();
        let stops = |action| matches!(action, Action::Score(_));
        let is_about_reels = graded.position.dice().is_none() || stops(graded.played) != stops(graded.best);
        match self {
            Self::Spins => rules.supports(Analysis::SpinDrill) && is_about_reels,
            _ => graded.shapes().iter().any(|&shape| Self::of(rules, shape) == Some(self)),
        }
    }

    fn of(rules: &Rules, shape: MoveShape) -> Option<Self> {
        match shape {
            MoveShape::StraightDraw => Some(Self::Straights),
            MoveShape::TwoPairs => Some(Self::FullHouse),
            MoveShape::Alike | MoveShape::AlikeAndMore => Some(Self::Alike),
            MoveShape::Upper | MoveShape::ShortUpper => Some(Self::Upper),
            MoveShape::HighDice => Some(Self::Chance),
            MoveShape::Zero => Some(Self::Zeros),
            MoveShape::Lower(id) if rules.straights().has(id) => Some(Self::Straights),
            MoveShape::Lower(id) if rules.box_with_id("full-house") == Some(id) => Some(Self::FullHouse),
            MoveShape::Lower(id) if rules.takes_any_roll(id) => Some(Self::Chance),
            MoveShape::Lower(id) if rules.kinds().has(id) => Some(Self::Alike),
            _ => None,
        }
    }
}
