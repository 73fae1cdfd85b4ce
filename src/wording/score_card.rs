//! The score card of a table, in 80 columns.

use super::{Document, clipped};
use crate::game::Card;

/// Each column takes up to ten characters beside the names of the boxes.
const PLAYERS_ACROSS: usize = 6;

pub(crate) fn write(doc: &mut Document, players: &[(&str, Card)]) {
    for players in players.chunks(PLAYERS_ACROSS) {
        let rules = players[0].1.rules();
        let row = |label: String, cell: &dyn Fn(&Card) -> String| {
            [clipped(&label, 17)].into_iter().chain(players.iter().map(|(_, card)| cell(card))).collect::<Vec<_>>()
        };
        let or_unknown = |points: Option<u32>| points.map_or("?".to_owned(), |points| points.to_string());
        let of_box = |id| {
            let cell = |card: &Card| {
                if card.open().has(id) { ".".to_owned() } else { or_unknown(card.score_in(id).map(u32::from)) }
            };
            row(rules.category(id).name.clone(), &cell)
        };
        let mut rows: Vec<_> = rules.upper_boxes().iter().map(of_box).collect();
        if rules.upper_bonus() > 0 {
            rows.push(row(format!("  upper, of {}", rules.threshold()), &|card| {
                or_unknown(card.subtotal().map(u32::from))
            }));
            rows.push(row(format!("  bonus of {}", rules.upper_bonus()), &bonus_progress));
        }
        rows.extend(rules.boxes().without(rules.upper_boxes()).iter().map(of_box));
        if players.iter().any(|(_, card)| card.yahtzee_bonus().is_some_and(|points| points > 0)) {
            rows.push(row("  Yahtzee bonus".to_owned(), &|card| or_unknown(card.yahtzee_bonus())));
        }
        rows.push(row("TOTAL".to_owned(), &|card| or_unknown(card.total())));
        let width = 60 / players.len() - 2;
        let headings =
            ["<".to_owned()].into_iter().chain(players.iter().map(|(name, _)| format!(">{}", clipped(name, width))));
        doc.gap();
        doc.grid(&headings.collect::<Vec<_>>(), rows);
    }
}

fn bonus_progress(card: &Card) -> String {
    let rules = card.rules();
    let needed = u16::from(rules.threshold() - card.state().upper);
    match needed {
        0 => rules.upper_bonus().to_string(),
        _ if needed <= rules.most_upper(card.open()) => format!("needs {needed}"),
        _ if rules.bonus_icon_pays(card.state().row) && !card.is_finished() => "by spin".to_owned(),
        _ => "0".to_owned(),
    }
}
