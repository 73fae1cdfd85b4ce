//! The chart of the best move for every hand, which `export` writes.
//!
//! It has five columns of 51 lines, so that with its heading it fits one printed sheet. That of six dice has four
//! columns, and takes two sheets.

use super::{Document, position};
use crate::dice::{Dice, DiceCount, Keep};
use crate::game::Position;
use crate::rules::Action;
use crate::text::escape_controls;

pub(crate) const TITLE: &str = "The best move for each hand";

/// `sample` is the position of any one of the hands. It gives the card and the roll.
pub(crate) fn write(doc: &mut Document, sample: &Position, best: &[(Dice, Action)]) {
    let rules = sample.rules();
    doc.line(format_args!("{TITLE}, on {}", position::roll_of_turn(sample)));
    position::card(doc, &sample.card);
    position::rules(doc, rules);
    doc.paragraph("Digits are the dice to keep, and - is none. A name after > is the box to score.");
    doc.gap();
    let cell = |&(dice, action): &(Dice, Action)| {
        let said = match action {
            Action::Keep(Keep::NONE) => "-".to_owned(),
            Action::Keep(keep) => keep.to_string(),
            Action::Score(id) => {
                format!(">{:.7}", escape_controls(rules.aliases(id).next().unwrap_or(&rules.box_definition(id).id)))
            }
            Action::Pick(icon) => icon.to_string(),
        };
        format!("{dice} {said:<8}")
    };
    let height = best.len().div_ceil(if rules.dice() == DiceCount::Five { 5 } else { 4 });
    for line in 0..height {
        doc.line(best.iter().skip(line).step_by(height).map(cell).collect::<Vec<_>>().join("  ").trim_end());
    }
}
