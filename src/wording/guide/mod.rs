//! The text of the one-page strategy guide.
//!
//! [`write()`] gives the [keep rules](keep_rules), the [ratings] of the boxes, and an [example] of a turn. The text
//! defines the guide's policy completely, ties included: a test in `analysis/guide/` plays from these words alone.

mod example;
mod keep_rules;
mod ratings;

use super::Document;
use crate::analysis::guide::definition::Guide;
use crate::rules::Rules;
pub(crate) use keep_rules::{keep_rule, otherwise};

/// `own` is the guide's expected score, and `best` is that of best play.
pub(crate) fn write(doc: &mut Document, rules: &Rules, guide: &Guide, [own, best]: [f64; 2]) {
    doc.headline(format_args!("Strategy guide: {}", rules.name()));
    doc.paragraph(format_args!(
        "Followed to the letter, it averages {own:.2} points. Perfect play averages {best:.2}."
    ));
    if rules.rolls() > 1 {
        doc.gap();
        keep_rules::write(doc, rules, guide);
    }
    doc.gap();
    if rules.is_written_in_order() {
        doc.paragraph("Write the dice in the next box, since the rules leave no choice.")
    } else {
        ratings::write(doc, rules, guide)
    }
    doc.gap();
    doc.paragraph(example::first_turn(rules, guide));
}
