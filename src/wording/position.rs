//! Describes positions and moves, for the other files of this folder.
//!
//! An answer repeats what it understood with [`roll`], [`card`], [`rules`] and [`goal`], which each write a labelled
//! field. A move has four forms: [`short_move`] for a table, [`full_move`] for an instruction, and [`move_as_verb`] and
//! [`move_as_gerund`] for a sentence.

use super::{Document, capital, spare_rolls};
use crate::analysis::goals::method::Method;
use crate::dice::{Dice, Keep};
use crate::game::{Card, Goal, Position};
use crate::rules::{Action, BoxId, Decision, Gain, Rules};
use crate::text::{Key, count, list, message};

pub(crate) fn spaced(dice: Dice) -> String {
    dice.faces().iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// `roll 2 of 3`, and what a spare roll adds to that.
pub(super) fn roll_of_turn(position: &Position) -> String {
    let rules = position.rules();
    let roll = position.roll;
    let left = spare_rolls::counted(rules, position.spare_rolls_left());
    match rules.spendable(position.card.spare_rolls()) {
        0 => format!("roll {roll} of {}", position.rolls()),
        _ if roll <= rules.rolls() => format!("roll {roll} of {}, with {left} to spend", rules.rolls()),
        _ => format!("roll {roll}, a {}, with {left} left to spend", rules.spare_roll_name()),
    }
}

/// `is_stated` says whether the user gave the roll.
pub(crate) fn roll(doc: &mut Document, position: &Position, is_stated: bool) {
    let place = if position.is_cut_short() { message!("the last drop") } else { message!(roll_of_turn(position)) };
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

/// Says why the joker rule or the order of the boxes rules out some open boxes, if one does.
pub(super) fn box_restriction(position: &Position) -> Option<String> {
    let rules = position.rules();
    let row = position.card.state().row;
    let reason = position.dice().and_then(|dice| rules.why_forced(row, dice)).or(rules.why_ordered(row));
    reason.map(|reason| format!("{}.", capital(&reason)))
}

/// Says what restricts the choice of moves, if anything: a spin, the joker rule or the order of the boxes.
pub(crate) fn constraint(position: &Position) -> Option<String> {
    match position.decision {
        Decision::Wilds(_) => Some("Three Wilds are the icon of your choice.".to_owned()),
        Decision::LostTurn => Some("The turn is lost, and one box takes a zero.".to_owned()),
        Decision::Rolled(_) => box_restriction(position),
    }
}

/// A position in a few words: `with 11666 on roll 1 in the first turn`.
pub(crate) fn situation(position: &Position) -> String {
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
    let spare_rolls = rules.has_spare_rolls() && !card.is_finished();
    let spare_rolls = spare_rolls.then(|| spare_rolls::counted(rules, card.spare_rolls()));
    if card.is_new() {
        return doc
            .field("Card", spare_rolls.map_or("a new game".to_owned(), |rolls| format!("a new game, with {rolls}")));
    }
    let mut facts = vec![card.total().map_or("total not given".to_owned(), |total| format!("total {total}"))];
    match (card.upper_bonus(), card.subtotal()) {
        (Some(1..), _) => facts.push("upper bonus won".to_owned()),
        (_, Some(subtotal)) if rules.upper_bonus() > 0 => {
            facts.push(format!("upper section {subtotal} of {}", rules.threshold()))
        }
        _ => {}
    }
    if let Some(id) = rules.yahtzee_box()
        && let Some(score) = card.score_in(id)
    {
        facts.push(format!("{} holds {score}", rules.box_name(id)));
    }
    if let Some(points @ 1..) = card.yahtzee_bonus() {
        facts.push(format!("{points} in {} bonuses", rules.yahtzee_name()));
    }
    facts.extend(spare_rolls);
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
pub(super) fn describe_gain(rules: &Rules, id: BoxId, gain: Gain) -> String {
    let mut bonuses = Vec::new();
    if gain.upper_bonus > 0 {
        bonuses.push(format!("the upper bonus of {}", gain.upper_bonus));
    }
    if gain.yahtzee_bonus > 0 {
        bonuses.push(format!("a {} bonus of {}", rules.yahtzee_name(), gain.yahtzee_bonus));
    }
    let with = if bonuses.is_empty() { String::new() } else { format!(", with {}", list(bonuses, "and")) };
    format!("{} in {}{with}", gain.points, rules.box_name(id))
}

/// A move in short: `keep 666`, `score 25 in Full House`.
pub(crate) fn short_move(position: &Position, action: Action) -> String {
    match action {
        Action::Score(id) => {
            format!("score {} in {}", position.after_scoring(id).1.points, position.rules().box_name(id))
        }
        Action::Keep(keep) if position.spends(action) => {
            format!("keep {keep} ({})", position.rules().spare_roll_name())
        }
        Action::Keep(keep) => format!("keep {keep}"),
        Action::Pick(icon) => format!("pick {}", icon.name()),
    }
}

/// The object of a move's verb: `666`, `one 4`, `a zero in Ones`.
pub(super) fn move_object(position: &Position, action: Action) -> String {
    match action {
        Action::Score(id) => {
            let name = position.rules().box_name(id);
            match position.after_scoring(id).1.points {
                0 => format!("a zero in {name}"),
                points => format!("{points} in {name}"),
            }
        }
        Action::Keep(Keep::NONE) => "nothing".to_owned(),
        Action::Keep(keep) if keep.size() == 1 => format!("one {keep}"),
        Action::Keep(keep) => keep.to_string(),
        Action::Pick(icon) => icon.name().to_owned(),
    }
}

/// A move in a sentence: `keep one 4`, `take a zero in Ones`.
pub(crate) fn move_as_verb(position: &Position, action: Action) -> String {
    let verb = match action {
        Action::Score(_) => "take",
        Action::Keep(_) => "keep",
        Action::Pick(_) => "pick",
    };
    format!("{verb} {}", move_object(position, action))
}

/// A move as the subject of a sentence: `keeping 666`, `taking 25 in Full House`.
pub(crate) fn move_as_gerund(position: &Position, action: Action) -> String {
    let verb = match action {
        Action::Score(_) => "taking",
        Action::Keep(_) => "keeping",
        Action::Pick(_) => "picking",
    };
    format!("{verb} {}", move_object(position, action))
}

/// A move as an instruction.
pub(crate) fn full_move(position: &Position, action: Action) -> String {
    let all = position.rules().dice().word();
    let again = if position.rules().has_spins() { "spin, then drop" } else { "roll" };
    match action {
        Action::Score(id) => {
            format!("score {}", describe_gain(position.rules(), id, position.after_scoring(id).1))
        }
        Action::Keep(keep) if position.spends(action) => {
            format!("spend {} and keep {keep}", spare_rolls::one_of(position.rules(), position.spare_rolls_in_hand()))
        }
        Action::Keep(Keep::NONE) => format!("keep none and {again} all {all} dice"),
        Action::Keep(keep) if keep.as_hand(position.rules().dice()).is_some() => {
            format!("keep {keep}, all {all}, and spin again")
        }
        Action::Keep(keep) => {
            let rolled = position.rules().dice().get() - keep.size();
            format!("keep {keep} and {again} the other {}", ["die", "two", "three", "four", "five"][rolled - 1])
        }
        Action::Pick(_) => short_move(position, action),
    }
}

pub(crate) fn rolls_left(left: u8) -> String {
    if left == 0 { "no roll left".to_owned() } else { format!("{} left", count(left, "roll")) }
}
