//! The keep rules of a guide, in words.

use crate::analysis::guide::definition::{Condition, Guide, KeepRule};
use crate::analysis::guide::keep_pattern::{KeepPattern, UpperBoxRole};
use crate::rules::{Boxes, Rules};
use crate::text::list;
use crate::wording::{Document, capital};

const NUMBERS: [&str; 6] = ["no", "one", "two", "three", "four", "five"];

pub(super) fn write(doc: &mut Document, rules: &Rules, guide: &Guide) {
    doc.headline("What to keep: follow the first rule that fits your dice");
    for (number, rule) in (1..).zip(&guide.keep_rules) {
        doc.numbered(number, keep_rule(rules, rule));
    }
    doc.gap();
    doc.paragraph(otherwise(rules, guide));
    doc.gap();
    let order = if rules.has_order() { " A box is open only while the rules let you write in it." } else { "" };
    doc.paragraph(format_args!(
        "Where a rule fits in two ways, keep more dice, and then the higher ones. To keep all five is to stop.{order}"
    ));
}

pub(crate) fn otherwise(rules: &Rules, guide: &Guide) -> String {
    format!("Otherwise, if no rule fits, {}", describe_keep(rules, guide.otherwise, &[]))
}

pub(crate) fn keep_rule(rules: &Rules, rule: &KeepRule) -> String {
    capital(&describe_keep(rules, rule.keep, &rule.when))
}

fn describe_keep(rules: &Rules, pattern: KeepPattern, when: &[Condition]) -> String {
    let faces = |lowest: u8, highest: u8| list((lowest..=highest).map(|face| format!("{face}s")), "and");
    let number = |least: u8| NUMBERS[usize::from(least)];
    let alike = |least| format!("{} or more alike", number(least));
    let mut conditions = Vec::new();
    let instruction = match pattern {
        KeepPattern::Alike { least: 5, .. } => "stop with five alike".to_owned(),
        KeepPattern::Alike { least, lowest, upper } => {
            let whose = if upper == UpperBoxRole::Needed { " whose upper box is open" } else { "" };
            match (least, lowest) {
                (1, 1) if whose.is_empty() => "keep the face that you have most of".to_owned(),
                (1, 1) => format!("of your faces{whose}, keep the one that you have most of"),
                (1, _) => format!("of your faces from {lowest} up{whose}, keep the one that you have most of"),
                (_, 1) => format!("keep {}{whose}", alike(least)),
                _ => format!("keep {} from {lowest}s up{whose}", alike(least)),
            }
        }
        KeepPattern::AlikeAndHigh { least, high } => format!("keep {} with any {}", alike(least), faces(high, 6)),
        KeepPattern::TwoPairs => "keep two pairs, or a pair and three alike".to_owned(),
        KeepPattern::Run { least: 5 } => "stop with five in a row".to_owned(),
        KeepPattern::Run { least } => format!("keep {} or more in a row", number(least)),
        KeepPattern::Draw { least, span } => {
            format!("keep {} or more of any {} in a row, gaps allowed", number(least), number(span))
        }
        KeepPattern::OneEach { least, lowest, highest } => {
            match least {
                1 => conditions.push("you have any".to_owned()),
                _ if least > highest - lowest => conditions.push("you have them all".to_owned()),
                _ => conditions.push(format!("that is {} dice or more", number(least))),
            }
            format!("keep one each of your {}", faces(lowest, highest))
        }
        KeepPattern::Made(boxes) => {
            conditions.push(format!("the dice make an open {}", rules.box_names(boxes, "or")));
            "stop".to_owned()
        }
        KeepPattern::High { lowest: 7.. } => "roll all five again".to_owned(),
        KeepPattern::High { lowest } => format!("roll again all but your {}", faces(lowest, 6)),
    };
    conditions.extend(when.iter().map(|&condition| describe_fact(rules, condition)));
    let ties = match pattern {
        KeepPattern::Alike { upper: UpperBoxRole::Preferred, .. } => "; in a tie, prefer one whose upper box is open",
        KeepPattern::Draw { .. } => "; in a tie, prefer the longer run",
        _ => "",
    };
    let comma = if instruction.contains(',') { "," } else { "" };
    let conditions =
        if conditions.is_empty() { String::new() } else { format!("{comma} if {}", list(conditions, "and")) };
    format!("{instruction}{conditions}{ties}.")
}

fn describe_fact(rules: &Rules, fact: Condition) -> String {
    let is_group = |boxes: Boxes, group: Boxes| boxes == group && boxes.len() > 1;
    // Under an order, a box is open only while it may be written.
    let open = if rules.has_order() { "still to fill" } else { "open" };
    match fact {
        Condition::AnyOpen(boxes) if is_group(boxes, rules.upper_boxes()) => "an upper box is open".to_owned(),
        Condition::AnyOpen(boxes) if is_group(boxes, rules.straights()) => "a straight is open".to_owned(),
        Condition::AnyOpen(boxes) => format!("{} is open", rules.box_names(boxes, "or")),
        Condition::NoneOpen(boxes) if is_group(boxes, rules.upper_boxes()) => "no upper box is open".to_owned(),
        Condition::NoneOpen(boxes) if is_group(boxes, rules.straights()) => "no straight is open".to_owned(),
        Condition::NoneOpen(boxes) if boxes.len() > 1 => format!("neither {} is open", rules.box_names(boxes, "nor")),
        Condition::NoneOpen(boxes) => {
            format!("{} is {}", rules.box_names(boxes, "or"), if rules.has_order() { "not open" } else { "filled" })
        }
        Condition::AtMostOpen(boxes) => format!("at most {boxes} boxes are {open}"),
        Condition::MoreOpenThan(boxes) => format!("more than {boxes} boxes are {open}"),
        Condition::YahtzeeScored => {
            format!("{} holds more than 0", rules.box_names(rules.yahtzee_box().into_iter().collect(), "or"))
        }
        Condition::OneRollLeft => "one roll is left".to_owned(),
        Condition::MoreRollsLeft => "more than one roll is left".to_owned(),
    }
}
