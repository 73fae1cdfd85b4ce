//! The patterns of dice that a keep rule can ask for. [`KeepPattern::keep`] says which dice of a roll a pattern keeps,
//! and [`KeepPattern::all`] lists the patterns that the search chooses from.

use serde::{Deserialize, Serialize};

use crate::dice::lattice::Counts;
use crate::dice::{Dice, Keep};
use crate::rules::{Boxes, Rules};

/// A pattern that fits in several ways takes the most dice, and then the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum KeepPattern {
    /// All the dice of one face, from `lowest` up, if there are at least so many.
    Alike { least: u8, lowest: u8, upper: UpperBoxRole },
    /// As `Alike` for any face, and beside them every die from `high` up.
    AlikeAndHigh { least: u8, high: u8 },
    /// Every die that is paired, if two faces are.
    TwoPairs,
    /// One each of at least so many faces in a row.
    Run { least: u8 },
    /// One each of at least so many faces that lie within `span` faces in a row.
    Draw { least: u8, span: u8 },
    /// One each of at least so many faces from `lowest` to `highest`.
    OneEach { least: u8, lowest: u8, highest: u8 },
    /// All five, if they make one of these boxes and it is open.
    Made(Boxes),
    /// Every die from `lowest` up, which may be none.
    High { lowest: u8 },
}

/// How a pattern depends on whether a face's upper box is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum UpperBoxRole {
    Ignored,
    /// An open box decides between faces that are shown equally often.
    Preferred,
    Needed,
}

impl KeepPattern {
    pub(super) const COMMONEST: Self = Self::Alike { least: 1, lowest: 1, upper: UpperBoxRole::Ignored };

    /// The boxes whose being open changes what it keeps.
    pub(super) fn relevant_boxes(self, rules: &Rules) -> Boxes {
        match self {
            Self::Alike { upper: UpperBoxRole::Preferred | UpperBoxRole::Needed, .. } => rules.upper_boxes(),
            Self::Made(boxes) => boxes,
            _ => Boxes::default(),
        }
    }

    pub(super) fn fits_every_roll(self) -> bool {
        matches!(
            self,
            Self::High { .. }
                | Self::Alike { least: 1, lowest: 1, upper: UpperBoxRole::Ignored | UpperBoxRole::Preferred }
        )
    }

    /// How many of a rule's three conditions the pattern itself takes up.
    pub(super) fn condition_count(self) -> usize {
        usize::from(!self.fits_every_roll())
            + usize::from(matches!(
                self,
                Self::Alike { upper: UpperBoxRole::Preferred | UpperBoxRole::Needed, .. } | Self::Made(_)
            ))
    }

    /// The dice to keep, if the pattern fits.
    pub(super) fn keep(self, rules: &Rules, open: Boxes, dice: Dice) -> Option<Keep> {
        let shown = |face| dice.count_of(face);
        let taking = |dice_of: &dyn Fn(u8) -> u8| -> Counts { std::array::from_fn(|face| dice_of(face as u8 + 1)) };
        let one_each =
            |lowest, highest| taking(&|face| u8::from((lowest..=highest).contains(&face) && shown(face) > 0));
        let size = |counts: &Counts| counts.iter().sum::<u8>();
        let counts = match self {
            Self::Alike { least, lowest, upper } => {
                let is_open = |face| rules.upper_box(face).is_some_and(|id| open.has(id));
                let faces = (lowest..=6)
                    .filter(|&face| shown(face) >= least && (upper != UpperBoxRole::Needed || is_open(face)));
                let best =
                    faces.max_by_key(|&face| (shown(face), upper == UpperBoxRole::Preferred && is_open(face)))?;
                taking(&|face| shown(face) * u8::from(face == best))
            }
            Self::AlikeAndHigh { least, high } => {
                let best = (1..=6).find(|&face| shown(face) >= least)?;
                taking(&|face| shown(face) * u8::from(face == best || face >= high))
            }
            Self::TwoPairs => {
                let paired = taking(&|face| shown(face) * u8::from(shown(face) > 1));
                (paired.iter().filter(|&&dice| dice > 0).count() == 2).then_some(paired)?
            }
            Self::Run { least } => {
                let from =
                    |lowest| (lowest..=6).take_while(|&face| shown(face) > 0).last().map(|end| one_each(lowest, end));
                (1..=6).filter_map(from).max_by_key(size).filter(|counts| size(counts) >= least)?
            }
            Self::Draw { least, span } => {
                let within = (1..=7 - span).map(|lowest| one_each(lowest, lowest + span - 1));
                within
                    .max_by_key(|counts| (size(counts), Keep::of_counts(*counts).longest_run()))
                    .filter(|counts| size(counts) >= least)?
            }
            Self::OneEach { least, lowest, highest } => {
                Some(one_each(lowest, highest)).filter(|counts| size(counts) >= least)?
            }
            Self::Made(boxes) => {
                boxes.intersection(open).iter().any(|id| rules.makes(id, dice)).then_some(*dice.counts())?
            }
            Self::High { lowest } => taking(&|face| shown(face) * u8::from(face >= lowest)),
        };
        Some(Keep::of_counts(counts))
    }

    /// All that a search may choose from.
    pub(super) fn all(rules: &Rules) -> Vec<Self> {
        let mut all = vec![Self::TwoPairs];
        all.extend((3..=7).map(|lowest| Self::High { lowest }));
        for (least, lowest) in (1..=4).flat_map(|least| (1..=5).map(move |lowest| (least, lowest))) {
            all.extend([UpperBoxRole::Ignored, UpperBoxRole::Needed].map(|upper| Self::Alike { least, lowest, upper }));
            all.extend((least <= 2).then_some(Self::Alike { least, lowest, upper: UpperBoxRole::Preferred }));
        }
        all.push(Self::Alike { least: 5, lowest: 1, upper: UpperBoxRole::Ignored });
        all.extend((3..=4).flat_map(|least| (4..=6).map(move |high| Self::AlikeAndHigh { least, high })));
        all.extend((2..=5).map(|least| Self::Run { least }));
        all.extend([(3, 4), (3, 5), (4, 5)].map(|(least, span)| Self::Draw { least, span }));
        for (lowest, highest) in [(3, 4), (2, 4), (3, 5), (2, 5), (3, 6), (1, 5), (2, 6)] {
            all.extend((1..=highest - lowest + 1).map(|least| Self::OneEach { least, lowest, highest }));
        }
        let rarest = rarest_boxes(rules);
        all.extend(subsets(rarest).filter(|boxes| (1..=3).contains(&boxes.len())).map(Self::Made));
        all
    }
}

/// The lower boxes that a roll may be worth stopping for: those that the fewest rolls make.
fn rarest_boxes(rules: &Rules) -> Boxes {
    let mut lower: Vec<_> = rules.boxes().without(rules.upper_boxes()).iter().collect();
    let hands = |id| rules.dice().hands().filter(|&dice| rules.makes(id, dice)).count();
    lower.retain(|&id| hands(id) < rules.dice().hand_count() / 4);
    lower.sort_by_key(|&id| hands(id));
    lower.into_iter().take(5).collect()
}

pub(super) fn subsets(boxes: Boxes) -> impl Iterator<Item = Boxes> {
    std::iter::successors(Some(boxes), move |subset| subset.0.checked_sub(1).map(|lower| Boxes(lower & boxes.0)))
}
