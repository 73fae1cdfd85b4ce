//! The position that was understood, said back in words.

use super::{Document, capital};
use crate::analysis::goals::method::Method;
use crate::dice::{Dice, Keep};
use crate::game::{Card, Goal, Position};
use crate::rules::{Action, Decision, Gain, Rules};
use crate::text::{Key, count, list, message};

pub(crate) fn spaced(dice: Dice) -> String {
    dice.faces().map(|face| face.to_string()).join(" ")
}

/// `is_stated` says whether the user gave the roll.
pub(crate) fn roll(doc: &mut Document, position: &Position, is_stated: bool) {
    let place = if position.is_cut_short() {
        message!("the last drop")
    } else {
        message!(format!("roll {} of {}", position.roll, position.rolls()))
    };
    let assumed = message!(" (assumed: add ", Key("roll").number('N'), " if it is a later one)");
    let place = place
        .and_if(position.stage.extra_spin, ", with the extra spin")
        .and_if(!is_stated && position.rolls() > 1, assumed);
    match position.decision {
        Decision::Rolled(dice) => doc.field("Dice", message!(spaced(dice), ", ", place)),
        Decision::Wilds(held) => doc.field("Spin", message!("three Wilds, holding {held}, before ", place)),
        Decision::LostTurn => doc.field("Spin", "Lose Your Turn"),
    }
}

/// Why the joker rule or an order leaves few boxes, if one does.
pub(super) fn narrowed(position: &Position) -> Option<String> {
    let rules = position.rules();
    let row = position.card.state().row;
    let reason = position.dice().and_then(|dice| rules.why_forced(row, dice)).or(rules.why_ordered(row));
    reason.map(|reason| format!("{}.", capital(&reason)))
}

/// What narrows the choice of moves, if anything: a spin, or else the rules of the card.
pub(crate) fn constraint(position: &Position) -> Option<String> {
    match position.decision {
        Decision::Wilds(_) => Some("Three Wilds are the icon of your choice.".to_owned()),
        Decision::LostTurn => Some("The turn is lost, and one box takes a zero.".to_owned()),
        Decision::Rolled(_) => narrowed(position),
    }
}

/// When a decision comes, in a few words: `with 11666 on roll 1 in the first turn`.
pub(super) fn faced(position: &Position) -> String {
    let card = &position.card;
    let rules = position.rules();
    let asked = match position.decision {
        Decision::Rolled(dice) if position.stage.rolls_left == 0 => format!("with {dice} on the last roll"),
        Decision::Rolled(dice) => format!("with {dice} on roll {}", position.roll),
        Decision::Wilds(_) => "with three Wilds".to_owned(),
        Decision::LostTurn => "with a lost turn".to_owned(),
    };
    let filled = card.state().row.filled;
    match (filled.len(), card.open().len()) {
        (0, _) => format!("{asked} in the first turn"),
        (_, ..=3) => format!("{asked} and only {} open", rules.box_names(card.open(), "and")),
        (..=2, _) => format!("{asked} and only {} filled", rules.box_names(filled, "and")),
        (turns, _) => format!("{asked} in turn {}", turns + 1),
    }
}

pub(crate) fn card(doc: &mut Document, card: &Card) {
    let rules = card.rules();
    if card.is_new() {
        return doc.field("Card", "a new game");
    }
    let mut facts = vec![card.total().map_or("total not given".to_owned(), |total| format!("total {total}"))];
    match (card.upper_bonus(), card.subtotal()) {
        (Some(1..), _) => facts.push("upper bonus won".to_owned()),
        (_, Some(subtotal)) if rules.upper_bonus() > 0 => {
            facts.push(format!("upper section {subtotal} of {}", rules.threshold()))
        }
        _ => {}
    }
    if let Some((id, score)) = rules.yahtzee_box().and_then(|id| Some((id, card.score_in(id)?))) {
        facts.push(format!("{} holds {score}", rules.category(id).name));
    }
    facts
        .extend(card.yahtzee_bonus().filter(|&points| points > 0).map(|points| format!("{points} in Yahtzee bonuses")));
    doc.field("Card", facts.join(", "));
    doc.field("Open", rules.box_names(card.open(), "and"));
}

pub(crate) fn rules(doc: &mut Document, rules: &Rules) {
    let caveat = message!(", on assumed reels (enter your own with ", Key("slots.reels"), ")");
    doc.field("Rules", message!(rules.name()).and_if(rules.assumes_reels(), caveat));
}

pub(crate) fn goal(doc: &mut Document, goal: &Goal, method: Method) {
    let basis = match method {
        Method::Exact => "exact",
        Method::Duel => "exact: you move first, and both see both cards and play to win",
        Method::BestResponse => "the best response to opponents who play on for expected score",
        Method::Lookahead => "quick: this turn is played for it, and all later turns for expected score",
    };
    doc.field("Goal", format_args!("{} ({basis})", goal.describe()));
}

/// `25 in Full House`, and any bonuses.
pub(super) fn earnings(gain: Gain, box_name: &str) -> String {
    let mut bonuses = Vec::new();
    bonuses.extend((gain.upper_bonus > 0).then(|| format!("the upper bonus of {}", gain.upper_bonus)));
    bonuses.extend((gain.yahtzee_bonus > 0).then(|| format!("a Yahtzee bonus of {}", gain.yahtzee_bonus)));
    let with = if bonuses.is_empty() { String::new() } else { format!(", with {}", list(bonuses, "and")) };
    format!("{} in {box_name}{with}", gain.points)
}

/// A move in short: `keep 666`, `score 25 in Full House`.
pub(crate) fn short_move(position: &Position, action: Action) -> String {
    match action {
        Action::Score(id) => {
            format!("score {} in {}", position.after_scoring(id).1.points, position.rules().category(id).name)
        }
        Action::Keep(keep) => format!("keep {keep}"),
        Action::Pick(icon) => format!("pick {}", icon.name()),
    }
}

/// A move as a verb, its form in -ing, and the rest.
fn spoken(position: &Position, action: Action) -> (&'static str, &'static str, String) {
    match action {
        Action::Score(id) => match (position.after_scoring(id).1.points, &position.rules().category(id).name) {
            (0, name) => ("take", "taking", format!("a zero in {name}")),
            (points, name) => ("take", "taking", format!("{points} in {name}")),
        },
        Action::Keep(Keep::NONE) => ("keep", "keeping", "nothing".to_owned()),
        Action::Keep(keep) if keep.size() == 1 => ("keep", "keeping", format!("one {keep}")),
        Action::Keep(keep) => ("keep", "keeping", keep.to_string()),
        Action::Pick(icon) => ("pick", "picking", icon.name().to_owned()),
    }
}

/// A move in a sentence: `keep one 4`, `take a zero in Ones`.
pub(super) fn told_move(position: &Position, action: Action) -> String {
    let (verb, _, rest) = spoken(position, action);
    format!("{verb} {rest}")
}

/// A move as the subject of a sentence: `keeping 666`, `taking 25 in Full House`.
pub(crate) fn doing(position: &Position, action: Action) -> String {
    let (_, verb, rest) = spoken(position, action);
    format!("{verb} {rest}")
}

/// A move as an instruction.
pub(crate) fn full_move(position: &Position, action: Action) -> String {
    let again = if position.rules().has_spins() { "spin, then drop" } else { "roll" };
    match action {
        Action::Score(id) => {
            format!("score {}", earnings(position.after_scoring(id).1, &position.rules().category(id).name))
        }
        Action::Keep(Keep::NONE) => format!("keep none and {again} all five dice"),
        Action::Keep(keep) if keep.whole().is_some() => format!("keep {keep}, all five, and spin again"),
        Action::Keep(keep) => {
            format!("keep {keep} and {again} the other {}", ["die", "two", "three", "four"][4 - keep.size()])
        }
        Action::Pick(_) => short_move(position, action),
    }
}

pub(crate) fn rolls_left(left: u8) -> String {
    if left == 0 { "no roll left".to_owned() } else { format!("{} left", count(left, "roll")) }
}
