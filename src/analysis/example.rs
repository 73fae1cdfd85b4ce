//! Turns a decision that a forward pass has found into a position that a user can read and paste.
//!
//! A pass knows only states: the filled boxes, the upper subtotal, the Yahtzee flag and the spare rolls. A position
//! needs a score in each filled box. [`Example::position`] makes up plausible scores that lead to the same state.
//! `compare` and `tips` use it.

use serde::{Deserialize, Serialize};

use crate::game::{Card, Position};
use crate::rules::{BoxId, Boxes, Decision, Row, Rules, Stage, State};

/// A decision at some state.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Example {
    /// With the icons of the turn already paid.
    state: State,
    roll: u8,
    extra_spin: bool,
    decision: Decision,
}

/// The filled boxes of a card whose scores it states. An example from that card keeps those scores.
#[derive(Serialize)]
pub(super) struct KnownScores {
    boxes: Boxes,
    upper_subtotal: u16,
}

impl Example {
    /// `state` is the one in which the turn began.
    pub fn new(rules: &Rules, state: State, stage: Stage, decision: Decision) -> Self {
        let (state, _) = rules.pay_icons(state, stage.extras.icons);
        let roll = rules.roll_number(state.row, stage, decision.dice().is_some());
        Self { state, roll, extra_spin: stage.extra_spin, decision }
    }

    /// The same decision under the rules of `start`, if it was found under the `base` rules.
    pub fn under(mut self, base: &Rules, start: &Card) -> Self {
        self.state.row = row_under(base, start, self.state.row);
        self
    }

    /// The decision in a game from `start`, if its rules have such a position. Where it can, it chooses scores that
    /// all the rule sets in `also_under` allow, so that the card reads the same under each.
    pub fn position(&self, start: &Card, also_under: &[&Rules]) -> Option<Position> {
        let card = Card::parse(start.rules(), &card_text(start, self.state, also_under)).ok()?;
        Position::at(&card, self.decision, self.roll.into(), self.extra_spin).ok()
    }
}

impl KnownScores {
    pub fn of(card: &Card) -> Self {
        let boxes: Boxes = card.state().row.filled.iter().filter(|&id| card.score_in(id).is_some()).collect();
        let upper_boxes = boxes.intersection(card.rules().upper_boxes());
        Self { boxes, upper_subtotal: upper_boxes.iter().filter_map(|id| card.score_in(id)).sum() }
    }
}

/// A row of the `base` rules, as it is in a game from `start` under other rules. A player with the habits of rules
/// without spare rolls never spends one. Any other has as many as under the base, as far as the other rules allow.
pub(super) fn row_under(base: &Rules, start: &Card, row: Row) -> Row {
    let spare_rolls = if base.has_spare_rolls() { row.spare_rolls } else { start.spare_rolls() };
    Row { spare_rolls: spare_rolls.min(start.rules().most_spare_rolls(row.filled)), ..row }
}

/// An upper subtotal that `state` can stand for, in a game from `start`. A state in which the bonus is settled stands
/// for many.
pub(super) fn subtotal(start: &Card, state: State) -> u16 {
    let known = KnownScores::of(start);
    let possible = start.rules().upper_sums(state.row.filled.without(known.boxes)) << known.upper_subtotal;
    // If the boxes cannot reach the state's subtotal, the bonus is out of reach or was won on the reels.
    (state.upper.into()..128).find(|sum| possible >> sum & 1 == 1).unwrap_or(known.upper_subtotal)
}

fn card_text(start: &Card, state: State, also_under: &[&Rules]) -> String {
    let rules = start.rules();
    let known = KnownScores::of(start);
    let subtotal = subtotal(start, state);
    let mut upper_needed = subtotal - known.upper_subtotal;
    let mut unscored = state.row.filled.without(known.boxes);
    let mut entries = Vec::new();
    for id in state.row.filled.iter() {
        unscored = unscored.without(Boxes::default().with(id));
        let points = match (start.score_in(id), rules.box_definition(id).face()) {
            (Some(points), _) => points,
            (None, Some(face)) => {
                let points = upper_score(rules, face, upper_needed, unscored);
                upper_needed -= points;
                points
            }
            (None, None) => lower_score(rules, id, state, also_under),
        };
        entries.push(format!("{}={points}", rules.box_definition(id).id));
    }
    if rules.has_bonus_icon() && rules.upper_bonus() > 0 && subtotal < state.upper.into() {
        entries.push(format!("upper-bonus={}", rules.upper_bonus()));
    }
    entries.extend(rules.has_spare_rolls().then(|| format!("spare-rolls={}", state.row.spare_rolls)));
    entries.join(" ")
}

/// The most usual score for a face that lets the `later` boxes make up the rest of `needed`.
fn upper_score(rules: &Rules, face: u8, needed: u16, later: Boxes) -> u16 {
    let fits = |&points: &u16| needed.checked_sub(points).is_some_and(|rest| rules.upper_sums(later) >> rest & 1 == 1);
    [3, 2, 4, 1, 0, 5, 6][..=rules.dice().get()].iter().map(|dice| dice * u16::from(face)).find(fits).unwrap_or(0)
}

/// A fairly good score, or for the Yahtzee box the one that the state says.
fn lower_score(rules: &Rules, id: BoxId, state: State, also_under: &[&Rules]) -> u16 {
    let mut scores = rules.scores(id).to_vec();
    scores.retain(|points| also_under.iter().all(|other| other.scores(id).contains(points)));
    if rules.yahtzee_box() != Some(id) {
        scores.get(scores.len() * 2 / 3).copied().unwrap_or(0)
    } else if state.row.yahtzee {
        scores.pop().filter(|&points| points > 0).unwrap_or(rules.yahtzee_points())
    } else {
        0
    }
}
