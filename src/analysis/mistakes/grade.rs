//! [`Grade`] names the size of a loss, from best move to blunder. The coach, drills and reviews all use these
//! thresholds.

use crate::solver::TIE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// A chance is graded as this many points, so one point is half a percentage point. That is about what a point is
/// worth at the start of an even game of two.
pub(crate) const POINTS_PER_CHANCE: f64 = 200.0;

impl Grade {
    pub(crate) const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(crate) fn of_points(loss: f64) -> Self {
        match loss {
            ..=TIE => Self::Best,
            ..0.5 => Self::Good,
            ..2.0 => Self::Inaccuracy,
            ..5.0 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    pub(crate) fn of_chance(loss: f64) -> Self {
        Self::of_points(if loss <= TIE { 0.0 } else { loss * POINTS_PER_CHANCE })
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}
