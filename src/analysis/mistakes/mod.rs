//! Wrong moves by their kind, told as narrowly as their costs allow.

pub(crate) mod grade;
pub(crate) mod shape;

use crate::analysis::mistakes::shape::MoveShape;

/// A swap is told by itself if it has this share of the cost of the wider slip that covers it.
const MOST_OF: f64 = 2.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum MistakeKind {
    /// A move of the first shape, where one of the second is better. They may be the same.
    Swap(MoveShape, MoveShape),
    /// A move of this shape, where one of any other is better.
    Overdone(MoveShape),
    /// A move of any other shape, where one of this is better.
    Missed(MoveShape),
}

impl MistakeKind {
    /// Itself, and the wider slips that cover it.
    fn widened(self) -> Vec<Self> {
        match self {
            Self::Swap(made, better) if made != better => vec![self, Self::Overdone(made), Self::Missed(better)],
            _ => vec![self],
        }
    }

    /// Gathers swaps, each with its cost, into fewer slips. The costliest swap that is left is widened if that pays,
    /// and takes all that it then covers. Gives the slip that a swap is told as.
    pub(crate) fn gather(mut swaps: Vec<(Self, f64)>) -> impl Fn(Self) -> Self {
        let mut told = rustc_hash::FxHashMap::default();
        let claim = |swaps: &[(Self, f64)], slip: Self| {
            let cost: f64 = swaps.iter().filter(|(it, _)| it.widened().contains(&slip)).map(|(_, cost)| cost).sum();
            (if matches!(slip, Self::Swap(..)) { cost } else { cost * MOST_OF }, slip)
        };
        while let Some(&(costliest, _)) = swaps.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            let claims = costliest.widened().into_iter().rev().map(|slip| claim(&swaps, slip));
            let slip = claims.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(costliest, |(_, slip)| slip);
            told.extend(swaps.extract_if(.., |(it, _)| it.widened().contains(&slip)).map(|(swap, _)| (swap, slip)));
        }
        move |swap| told.get(&swap).copied().unwrap_or(swap)
    }
}

#[cfg(test)]
mod tests {
    use super::MistakeKind::{self, *};
    use super::MoveShape::*;

    #[test]
    fn swaps_are_told_together_unless_one_has_most_of_the_cost() {
        let swaps = [Swap(Alike, OneDie), Swap(Alike, NoDie), Swap(Alike, Alike), Swap(Pair, NoDie)];
        let told = |costs: [f64; 4]| swaps.map(MistakeKind::gather(swaps.into_iter().zip(costs).collect()));
        assert_eq!(told([3.0, 2.0, 1.0, 1.0]), [Overdone(Alike), Overdone(Alike), swaps[2], swaps[3]]);
        assert_eq!(told([9.0, 2.0, 1.0, 1.5]), [swaps[0], Missed(NoDie), swaps[2], Missed(NoDie)]);
        assert_eq!(told([0.0; 4]), swaps);
    }
}
