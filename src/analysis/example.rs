//! A paper card for a state, so that a position that a walk found can be read and pasted.

use crate::game::Card;
use crate::rules::{BoxId, Boxes, Rules, State};

/// The boxes of `start` whose scores carry over, and what they hold in the upper section.
pub(crate) fn known(start: &Card) -> (Boxes, u16) {
    let boxes: Boxes = start.state().row.filled.iter().filter(|&id| start.score_in(id).is_some()).collect();
    (boxes, boxes.among(start.rules().upper_boxes()).iter().filter_map(|id| start.score_in(id)).sum())
}

/// An upper subtotal that `state` stands for, in a game from `start`.
pub(crate) fn subtotal(start: &Card, state: State) -> u16 {
    let rules = start.rules();
    let (boxes, held) = known(start);
    let sums = rules.upper_sums(state.row.filled.without(boxes)) << held;
    // A settled bonus that the boxes cannot have won is beyond reach, or was won on the reels.
    (state.upper.into()..128).find(|sum| sums >> sum & 1 == 1).unwrap_or(held)
}

/// The text of a card for `state`, with scores that every rule set allows wherever there are such.
pub(crate) fn card_text(start: &Card, state: State, sets: &[&Rules]) -> String {
    let rules = start.rules();
    let (boxes, held) = known(start);
    let subtotal = subtotal(start, state);
    let mut needed = subtotal - held;
    let mut unwritten = state.row.filled.without(boxes);
    let mut score = |id: BoxId| {
        unwritten = unwritten.without([id].into_iter().collect());
        if let Some(face) = rules.category(id).face().map(u16::from) {
            let fits = |&points: &u16| {
                needed.checked_sub(points).is_some_and(|rest| rules.upper_sums(unwritten) >> rest & 1 == 1)
            };
            let points = [3, 2, 4, 1, 0, 5].map(|dice| dice * face).into_iter().find(fits).unwrap_or(0);
            needed -= points;
            return points;
        }
        let mut scores = rules.scores(id).to_vec();
        scores.retain(|points| sets.iter().all(|other| other.scores(id).contains(points)));
        match rules.yahtzee_box() == Some(id) {
            true if state.row.yahtzee => scores.pop().filter(|&points| points > 0).unwrap_or(rules.yahtzee_points()),
            true => 0,
            false => scores.get(scores.len() * 2 / 3).copied().unwrap_or(0),
        }
    };
    let entry = |id| format!("{}={}", rules.category(id).id, start.score_in(id).unwrap_or_else(|| score(id)));
    let mut entries: Vec<String> = state.row.filled.iter().map(entry).collect();
    if rules.machine().is_some() && rules.upper_bonus() > 0 && subtotal < state.upper.into() {
        entries.push(format!("upper-bonus={}", rules.upper_bonus()));
    }
    entries.join(" ")
}
