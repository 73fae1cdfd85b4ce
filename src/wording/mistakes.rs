//! Kinds of slip, as one player would tell another.

use crate::analysis::mistakes::MistakeKind;
use crate::analysis::mistakes::shape::MoveShape;
use crate::rules::Rules;

/// To make a move of a shape, and to make the wrong one of several.
fn deeds(rules: &Rules, shape: MoveShape) -> [String; 2] {
    match shape {
        MoveShape::NoDie => ["roll all five again"; 2],
        MoveShape::OneDie => ["keep a single die", "keep the wrong single die"],
        MoveShape::Pair => ["keep one pair", "keep the wrong pair"],
        MoveShape::Alike => ["keep three or four alike", "keep the wrong number of dice alike"],
        MoveShape::TwoPairs => ["keep two pairs"; 2],
        MoveShape::StraightDraw => ["draw to a straight", "draw to a straight with the wrong dice"],
        MoveShape::HighDice => ["keep high dice", "keep too many high dice, or too few"],
        MoveShape::AlikeAndMore => {
            ["keep a spare die beside matching ones", "keep the wrong mix of matching and spare dice"]
        }
        MoveShape::OddDice => ["keep unmatched dice", "keep the wrong unmatched dice"],
        MoveShape::AllFive => ["hold all five and spin again"; 2],
        MoveShape::Zero => ["take a zero", "take a zero in the wrong box"],
        MoveShape::ShortUpper => {
            ["write just one or two dice in an upper box", "dump a poor roll in the wrong upper box"]
        }
        MoveShape::Upper => ["write three or more alike in their upper box"; 2],
        MoveShape::Joker => ["play a joker", "play a joker in the wrong box"],
        MoveShape::Pick => ["pick an icon", "pick the wrong icon"],
        MoveShape::Lower(id) => return std::array::from_fn(|_| format!("take {}", rules.category(id).name)),
    }
    .map(str::to_owned)
}

/// `You keep two pairs where it is better to keep one pair`.
pub(crate) fn describe(rules: &Rules, kind: MistakeKind) -> String {
    let deed = |shape| deeds(rules, shape)[0].clone();
    match kind {
        MistakeKind::Swap(made, better) if made == better => format!("You {}", deeds(rules, made)[1]),
        MistakeKind::Swap(made, better) => format!("You {} where it is better to {}", deed(made), deed(better)),
        MistakeKind::Overdone(made) => format!("You are too quick to {}", deed(made)),
        MistakeKind::Missed(better) => format!("You miss chances to {}", deed(better)),
        MistakeKind::Illegal => "Your usual move is not allowed".to_owned(),
        MistakeKind::FalseJoker => "You play another Yahtzee as a joker, and get a zero".to_owned(),
        MistakeKind::MissedJoker => "You miss the chance to play another Yahtzee as a joker".to_owned(),
        MistakeKind::ExtraYahtzee => "You put another Yahtzee to the wrong use".to_owned(),
    }
}
