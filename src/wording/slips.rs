//! Kinds of slip, as one player would tell another.

use crate::analysis::shape::Shape;
use crate::analysis::slips::Slip;
use crate::rules::Rules;

/// To make a move of a shape, and to make the wrong one of several.
fn deeds(rules: &Rules, shape: Shape) -> [String; 2] {
    match shape {
        Shape::NoDie => ["roll all five again"; 2],
        Shape::OneDie => ["keep a single die", "keep the wrong single die"],
        Shape::Pair => ["keep one pair", "keep the wrong pair"],
        Shape::Alike => ["keep three or four alike", "keep the wrong number of dice alike"],
        Shape::TwoPairs => ["keep two pairs"; 2],
        Shape::StraightDraw => ["draw to a straight", "draw to a straight with the wrong dice"],
        Shape::HighDice => ["keep high dice", "keep too many high dice, or too few"],
        Shape::AlikeAndMore => {
            ["keep a spare die beside matching ones", "keep the wrong mix of matching and spare dice"]
        }
        Shape::OddDice => ["keep unmatched dice", "keep the wrong unmatched dice"],
        Shape::AllFive => ["hold all five and spin again"; 2],
        Shape::Zero => ["take a zero", "take a zero in the wrong box"],
        Shape::ShortUpper => ["write just one or two dice in an upper box", "dump a poor roll in the wrong upper box"],
        Shape::Upper => ["write three or more alike in their upper box"; 2],
        Shape::Joker => ["play a joker", "play a joker in the wrong box"],
        Shape::Pick => ["pick an icon", "pick the wrong icon"],
        Shape::Lower(id) => return std::array::from_fn(|_| format!("take {}", rules.category(id).name)),
    }
    .map(str::to_owned)
}

/// `You keep two pairs where it is better to keep one pair`.
pub(crate) fn slip(rules: &Rules, slip: Slip) -> String {
    let deed = |shape| deeds(rules, shape)[0].clone();
    match slip {
        Slip::Swap(made, better) if made == better => format!("You {}", deeds(rules, made)[1]),
        Slip::Swap(made, better) => format!("You {} where it is better to {}", deed(made), deed(better)),
        Slip::Overdone(made) => format!("You are too quick to {}", deed(made)),
        Slip::Missed(better) => format!("You miss chances to {}", deed(better)),
    }
}
