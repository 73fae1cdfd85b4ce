//! The tables in which a player looks up the rating of a box.
//!
//! Only differences between ratings matter. They are printed so that the box with the highest par among those that
//! count the dice, which is usually Chance, rates at exactly its points. That leaves the least to add.

use crate::analysis::guide::definition::Guide;
use crate::rules::{BoxId, Boxes, Rules};
use crate::wording::Document;

/// The rating that the guide prints for some points in a box, apart from the stake in the last upper box.
pub(super) fn printed_rating(rules: &Rules, guide: &Guide, id: BoxId, points: u16) -> i16 {
    let lower = lower_boxes(rules);
    let pars = lower.iter().filter(|&id| rules.usual_pay(id).is_none()).map(|id| guide.pars[id.index()]);
    guide.rating(rules, 0, id, points) + pars.max().unwrap_or(0)
}

fn lower_boxes(rules: &Rules) -> Boxes {
    rules.boxes().without(rules.upper_boxes())
}

pub(super) fn write(doc: &mut Document, rules: &Rules, guide: &Guide) {
    doc.headline("Where to write: in the open box with the highest rating");
    let rating = |id, points| printed_rating(rules, guide, id, points);
    let upper_row = |id| {
        let face = u16::from(rules.box_definition(id).face().unwrap_or(0));
        let ratings = (0..=5).map(|dice| rating(id, dice * face).to_string());
        [rules.box_name(id).to_owned()].into_iter().chain(ratings).collect()
    };
    if !rules.upper_boxes().is_empty() {
        let headings = ["<dice of its face", ">0", ">1", ">2", ">3", ">4", ">5"];
        doc.grid(&headings, rules.upper_boxes().iter().map(upper_row));
        doc.gap();
    }
    let lower_row = |id| {
        let zero = if rules.scores(id)[0] == 0 { rating(id, 0).to_string() } else { String::new() };
        let scored = match (rules.fixed_pay(id), rules.usual_pay(id), rating(id, 0)) {
            (Some(points), ..) => rating(id, points).to_string(),
            (None, Some(points), _) => {
                let most = rules.scores(id).last().copied().unwrap_or(points);
                format!("{}, or {} on the first roll", rating(id, points), rating(id, most))
            }
            (None, None, 0) => "its points".to_owned(),
            (None, None, more) => format!("its points + {more}"),
        };
        vec![rules.box_name(id).to_owned(), zero, scored]
    };
    if !lower_boxes(rules).is_empty() {
        doc.grid(&["<lower box", ">for a zero", "<if it scores"], lower_boxes(rules).iter().map(lower_row));
        doc.gap();
    }
    if guide.stake > 0 {
        let stake = guide.stake;
        doc.paragraph(format_args!(
            "While your last upper box can still win the bonus, it rates {stake} higher if these dice win it, and \
             {stake} lower if they do not."
        ));
    }
    doc.paragraph("In a tie, write in the first on the card.");
}
