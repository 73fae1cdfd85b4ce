//! Describes a kind of mistake in a sentence.
//!
//! `analysis/mistakes/` classifies a mistake by the shapes of the move made and of the better move. `review`,
//! `simulate` and `compare` all name the result with [`describe`].

use crate::analysis::mistakes::MistakeKind;
use crate::analysis::mistakes::shape::MoveShape;
use crate::dice::DiceCount;
use crate::rules::Rules;

/// A verb phrase for making a move of this shape.
fn making(rules: &Rules, shape: MoveShape) -> String {
    let phrase = match shape {
        MoveShape::NoDie => return format!("roll all {} again", rules.dice().word()),
        MoveShape::OneDie => "keep a single die",
        MoveShape::Pair => "keep one pair",
        MoveShape::Alike if rules.dice() == DiceCount::Five => "keep three or four alike",
        MoveShape::Alike => "keep three or more alike",
        MoveShape::TwoPairs => "keep two pairs",
        MoveShape::StraightDraw => "draw to a straight",
        MoveShape::HighDice => "keep high dice",
        MoveShape::AlikeAndMore => "keep a spare die beside matching ones",
        MoveShape::UnmatchedDice => "keep unmatched dice",
        MoveShape::AllDice if rules.has_spins() => "hold all five and spin again",
        MoveShape::AllDice => "keep all the dice",
        MoveShape::Zero => "take a zero",
        MoveShape::ShortUpper => "write just one or two dice in an upper box",
        MoveShape::Upper => "write three or more alike in their upper box",
        MoveShape::Joker => "play a joker",
        MoveShape::Pick => "pick an icon",
        MoveShape::Lower(id) => return format!("take {}", rules.box_name(id)),
    };
    phrase.to_owned()
}

/// A verb phrase for making the wrong one of several moves of this shape.
fn making_wrong_one(rules: &Rules, shape: MoveShape) -> String {
    let phrase = match shape {
        MoveShape::OneDie => "keep the wrong single die",
        MoveShape::Pair => "keep the wrong pair",
        MoveShape::Alike => "keep the wrong number of dice alike",
        MoveShape::StraightDraw => "draw to a straight with the wrong dice",
        MoveShape::HighDice => "keep too many high dice, or too few",
        MoveShape::AlikeAndMore => "keep the wrong mix of matching and spare dice",
        MoveShape::UnmatchedDice => "keep the wrong unmatched dice",
        MoveShape::Zero => "take a zero in the wrong box",
        MoveShape::ShortUpper => "dump a poor roll in the wrong upper box",
        MoveShape::Joker => "play a joker in the wrong box",
        MoveShape::Pick => "pick the wrong icon",
        MoveShape::NoDie | MoveShape::TwoPairs | MoveShape::AllDice | MoveShape::Upper | MoveShape::Lower(_) => {
            return making(rules, shape);
        }
    };
    phrase.to_owned()
}

/// `You keep two pairs where it is better to keep one pair`.
pub(crate) fn describe(rules: &Rules, kind: MistakeKind) -> String {
    let phrase = |shape| making(rules, shape);
    let yahtzee = rules.yahtzee_name();
    match kind {
        MistakeKind::Swap(made, better) if made == better => format!("You {}", making_wrong_one(rules, made)),
        MistakeKind::Swap(made, better) => format!("You {} where it is better to {}", phrase(made), phrase(better)),
        MistakeKind::Overdone(made) => format!("You are too quick to {}", phrase(made)),
        MistakeKind::Missed(better) => format!("You miss chances to {}", phrase(better)),
        MistakeKind::SpentSpareRoll => format!("You spend a {} where it is better to save it", rules.spare_roll_name()),
        MistakeKind::SavedSpareRoll => format!("You save a {} where it is better to spend it", rules.spare_roll_name()),
        MistakeKind::Illegal => "Your usual move is not allowed".to_owned(),
        MistakeKind::FalseJoker => format!("You play another {yahtzee} as a joker, and get a zero"),
        MistakeKind::MissedJoker => format!("You miss the chance to play another {yahtzee} as a joker"),
        MistakeKind::ExtraYahtzee => format!("You put another {yahtzee} to the wrong use"),
    }
}
