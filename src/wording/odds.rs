//! The text of `odds`, which `play` shows too.
//!
//! [`write()`] lists the chance of making each open box, and then the rules that those chances leave out.

use super::spare_rolls::counted;
use super::{Document, percent, position};
use crate::analysis::odds::{BoxOdds, Odds};
use crate::dice::Dice;
use crate::game::Card;
use crate::rules::Action;
use crate::text::count;

/// The odds of the open boxes.
pub(crate) fn write(doc: &mut Document, card: &Card, Odds { boxes: all, left, spare_rolls }: &Odds) {
    let rules = card.rules();
    let has_dice = all.iter().any(|odds| odds.action.is_some());
    let basis = if has_dice { position::rolls_left(*left) } else { format!("{} from scratch", count(left, "roll")) };
    let has_spare_rolls = *spare_rolls > 0;
    let spare = if has_spare_rolls { format!(" and {}", counted(rules, *spare_rolls)) } else { String::new() };
    let basis = if *left == 0 && has_spare_rolls { counted(rules, *spare_rolls) } else { basis + &spare };
    doc.headline(format_args!("The chance of making each box, playing for it alone, with {basis}:"));
    let row = |odds: &BoxOdds| {
        let definition = rules.box_definition(odds.id);
        let advice = match odds.action {
            Some(Action::Keep(keep)) => format!("keep {keep}"),
            Some(_) if odds.chance > 0.0 => "made".to_owned(),
            _ => String::new(),
        };
        let name = format!("{}{}", definition.name, definition.face().map_or("", |_| " (three or more)"));
        let mut cells = vec![name, percent(odds.chance, 1), advice];
        cells.extend(has_spare_rolls.then(|| percent(odds.regular_chance, 1)));
        cells
    };
    let without = format!(">without a {}", rules.spare_roll_name());
    let headings = if has_spare_rolls { vec!["<", ">", "<", &without] } else { vec!["<", ">", "<"] };
    doc.grid(&headings, all.iter().filter(|odds| card.open().has(odds.id)).map(row));
    if (1..=6).any(|face| rules.joker_face(card.state().row, Dice::yahtzee(face)).is_some()) {
        doc.paragraph("This leaves out the joker rule, which says where five alike may go now.");
    }
    if let Some(reason) = rules.why_ordered(card.state().row) {
        doc.paragraph(format_args!("Under these rules {reason}."));
    }
    if rules.has_spins() {
        doc.paragraph("This counts the dice alone: no spin helps or ends the turn.");
    }
}
