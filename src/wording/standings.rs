//! Who is ahead.

use super::{Document, capital, percent, position};
use crate::analysis::standings::Prospect;
use crate::game::Card;
use crate::solver::TIE;
use crate::text::list;

/// Takes the name, the card and the prospect of each player. There is at least one.
pub(crate) fn write(doc: &mut Document, players: &[(String, &Card, Prospect)]) {
    let best = players.iter().map(|(.., it)| it.chance).fold(0.0, f64::max);
    let leaders: Vec<&String> =
        players.iter().filter(|(.., it)| it.chance >= best - TIE).map(|(name, ..)| name).collect();
    let (names, chance) = (capital(&list(&leaders, "and")), percent(best, 1));
    doc.headline(match (leaders.len(), players.iter().all(|(_, card, _)| card.is_finished())) {
        (1, true) => format!("{names} has won."),
        (_, true) => format!("{names} share the win."),
        (1, false) => format!("{names} is the likeliest to win, at {chance}."),
        (_, false) => format!("{names} are level, at {chance} each."),
    });
    let row = |(name, card, it): &(String, &Card, Prospect)| {
        let (open, end) = (card.open().len().to_string(), format!("{:.1}", it.expected_final));
        vec![name.clone(), it.total.to_string(), open, end, percent(it.chance, 1)]
    };
    doc.gap();
    doc.grid(&["<", ">total", ">open", ">expected final", ">wins"], players.iter().map(row));
    doc.gap();
    position::rules(doc, players[0].1.rules());
    doc.field("Play", "for expected score, by everyone; those who tie share the win");
}
