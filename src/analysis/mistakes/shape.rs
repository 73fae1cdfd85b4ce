//! [`MoveShape`] classes a move as a player would name it, such as "keep a pair" or "take a zero". Kinds of mistake,
//! the themes of drills and the tempting move are all defined in terms of it.

use crate::dice::{DiceCount, Keep};
use crate::rules::{Action, BoxId, Decision, Row, Rules, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum MoveShape {
    NoDie,
    OneDie,
    Pair,
    /// Three or four.
    Alike,
    TwoPairs,
    /// Different faces that one straight could hold, while a straight is open.
    StraightDraw,
    /// 46 or 56; also 45 or 456 when no straight is open.
    HighDice,
    /// A pair or more, and some other die.
    AlikeAndMore,
    UnmatchedDice,
    AllDice,
    Zero,
    /// One or two dice in an upper box.
    ShortUpper,
    Upper,
    /// A box that only the joker rule lets the dice make.
    Joker,
    Lower(BoxId),
    Pick,
}

impl MoveShape {
    pub(crate) fn of(rules: &Rules, row: Row, decision: Decision, action: Action) -> Self {
        match action {
            Action::Keep(keep) => Self::of_keep(
                keep,
                rules.dice(),
                !rules.available_boxes(row).intersection(rules.straights()).is_empty(),
            ),
            Action::Pick(_) => Self::Pick,
            Action::Score(id) => {
                let points = rules.entry_at(row, Stage::default(), decision, id).points;
                let Some(dice) = decision.dice().filter(|_| points > 0) else { return Self::Zero };
                match (rules.upper_boxes().has(id), rules.makes(id, dice)) {
                    (true, true) => Self::Upper,
                    (true, false) if points == rules.points(id, dice) => Self::ShortUpper,
                    (false, true) => Self::Lower(id),
                    (_, false) => Self::Joker,
                }
            }
        }
    }

    pub(crate) fn of_keep(keep: Keep, dice: DiceCount, is_straight_open: bool) -> Self {
        let counts = keep.counts();
        let size = keep.size();
        let faces = counts.iter().filter(|&&dice| dice > 0).count();
        match counts {
            _ if size == dice.get() => Self::AllDice,
            _ if faces <= 1 => [Self::NoDie, Self::OneDie, Self::Pair, Self::Alike][size.min(3)],
            _ if faces == 2 && size == 4 && counts.contains(&2) => Self::TwoPairs,
            _ if faces < size => Self::AlikeAndMore,
            [0, 0, 0, _, _, 1] if size == 2 => Self::HighDice,
            [0, ..] | [.., 0] if is_straight_open => Self::StraightDraw,
            [0, 0, 0, ..] => Self::HighDice,
            _ => Self::UnmatchedDice,
        }
    }
}
