//! The slot machine of Yahtzee Slots: its icons, and how likely each spin is.
//!
//! Each of three reels shows a [`Stop`], and together they make a [`Spin`]. [`ReelSource::chances`] gives the chance of
//! each spin. What a spin does to the turn is in `turn.rs`.

use std::collections::BTreeMap;

use super::file_values::{Bounded, words};
use crate::text::{Result, refuse};

words! {
    /// What the reels can match. This order breaks ties between equally good picks.
    pub(crate) Icon, "an icon to pick" { Yahtzee = "yahtzee", Bonus = "bonus", LoseTurn = "lose-turn", ExtraSpin = "extra-spin" }
}

words! {
    /// What one reel can show.
    pub(crate) Stop, "an icon" {
        Yahtzee = "yahtzee", Bonus = "bonus", LoseTurn = "lose-turn", ExtraSpin = "extra-spin", Wild = "wild",
        Blank = "blank",
    }
}

words! {
    /// What the three reels of Yahtzee Slots make together.
    #[non_exhaustive]
    pub Spin, "a spin" {
        /// Three Yahtzee icons, Wilds counted.
        Yahtzee = "yahtzee",
        /// Three Bonus icons, Wilds counted.
        Bonus = "bonus",
        /// Three Lose Your Turn icons, Wilds counted.
        LoseTurn = "lose-turn",
        /// Three Extra Spin icons, Wilds counted.
        ExtraSpin = "extra-spin",
        /// Three Wilds, for which the player picks an icon.
        Wild = "wild",
        /// Anything else.
        NoMatch = "none",
    }
}

words!(pub(crate) OnZero, "a reading of the Yahtzee icon" { Ignored = "ignored", LastDrop = "last-drop" });

pub(crate) const MOST_STOPS: u32 = 1000;
pub(crate) type Reel = BTreeMap<Stop, Bounded<0, MOST_STOPS>>;
pub(crate) type Tally = BTreeMap<Spin, Bounded<0, 100_000_000>>;

/// Where the chances of the spins come from.
#[derive(Clone, Debug)]
pub(crate) enum ReelSource {
    /// One stop of each icon on each reel, since the maker publishes none.
    Assumed,
    /// The stops on each of the three reels.
    Reels(Vec<Reel>),
    /// How often each spin came up on a real machine.
    Tally(Tally),
}

#[derive(Clone, Debug)]
pub(crate) struct SlotMachine {
    pub(crate) source: ReelSource,
    pub(crate) spin_with_all_held: bool,
    pub(crate) bonus_icon_needs_open_box: bool,
    pub(crate) yahtzee_icon_on_zero: OnZero,
}

impl Icon {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Yahtzee => "Yahtzee",
            Self::Bonus => "Bonus",
            Self::LoseTurn => "Lose Your Turn",
            Self::ExtraSpin => "Extra Spin",
        }
    }
}

impl Spin {
    pub(crate) fn of(stops: [Stop; 3]) -> Self {
        let mut icons = stops.into_iter().filter(|&stop| stop != Stop::Wild);
        let Some(first) = icons.next() else { return Self::Wild };
        match first {
            _ if icons.any(|other| other != first) => Self::NoMatch,
            Stop::Yahtzee => Self::Yahtzee,
            Stop::Bonus => Self::Bonus,
            Stop::LoseTurn => Self::LoseTurn,
            Stop::ExtraSpin => Self::ExtraSpin,
            Stop::Wild | Stop::Blank => Self::NoMatch,
        }
    }

    /// The icon that is matched without a choice.
    pub(crate) fn icon(self) -> Option<Icon> {
        Icon::ALL.get(self as usize).copied()
    }

    pub(crate) fn name(self) -> &'static str {
        match self.icon() {
            Some(icon) => icon.name(),
            None if self == Self::Wild => "three Wilds",
            None => "no match",
        }
    }
}

impl ReelSource {
    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Reels(reels) if reels.len() != 3 => {
                refuse!(Rules, "slots.reels lists {} reels; the machine has three", reels.len())
            }
            Self::Reels(reels) => match reels.iter().position(|reel| reel.values().all(|stops| stops.0 == 0)) {
                Some(empty) => refuse!(Rules, "reel {} is empty; give it at least one stop", empty + 1),
                None => Ok(()),
            },
            Self::Tally(tally) if tally.values().all(|pulls| pulls.0 == 0) => {
                refuse!(Rules, "slots.tally is empty; count at least one pull of the lever")
            }
            Self::Tally(_) | Self::Assumed => Ok(()),
        }
    }

    /// How many stops of each kind each reel has, in the order of [`Stop::ALL`]. It is `None` for a tally.
    pub(crate) fn stops(&self) -> Option<[[u64; 6]; 3]> {
        let counts = |reel: &Reel| std::array::from_fn(|stop| reel.get(&Stop::ALL[stop]).map_or(0, |n| n.0.into()));
        match self {
            Self::Assumed => Some([[1, 1, 1, 1, 1, 0]; 3]),
            Self::Reels(reels) => Some(std::array::from_fn(|reel| counts(&reels[reel]))),
            Self::Tally(_) => None,
        }
    }

    /// In how many equally likely ways each spin comes up, in the order of [`Spin::ALL`].
    pub(crate) fn ways(&self) -> [u64; 6] {
        let mut ways = [0; 6];
        if let Self::Tally(tally) = self {
            for (&spin, pulls) in tally {
                ways[spin as usize] = pulls.0.into();
            }
        }
        if let Some(reels) = self.stops() {
            for shown in (0..216).map(|row| [row / 36, row / 6 % 6, row % 6]) {
                let times: u64 = reels.iter().zip(shown).map(|(reel, stop)| reel[stop]).product();
                ways[Spin::of(shown.map(|stop| Stop::ALL[stop])) as usize] += times;
            }
        }
        ways
    }

    pub(crate) fn chances(&self) -> [f64; 6] {
        let ways = self.ways();
        let all: u64 = ways.iter().sum();
        ways.map(|ways| ways as f64 / all as f64)
    }
}
