//! The position that was understood, said back in words.

use super::Page;
use crate::analysis::goals::Method;
use crate::cli::context::default_spec;
use crate::dice::{Dice, Keep};
use crate::game::{Card, Goal, Position};
use crate::rules::{Action, Gain, Prompt, Rules};
use crate::text::{count, list, plain, shell_word};

/// A command that asks about a position, in the reader's own shell.
pub(crate) fn command(position: &Position) -> String {
    let spec = position.rules().spec().unwrap_or("RULES.toml");
    let is_default = spec == default_spec().as_deref().unwrap_or("official");
    let rules = if is_default { String::new() } else { format!(" --rules {}", shell_word(spec)) };
    plain(&format!("yahtzee advise {}{rules}", position.arguments()))
}

pub(crate) fn spaced(dice: Dice) -> String {
    dice.faces().map(|face| face.to_string()).join(" ")
}

/// `is_stated` says whether the user gave the roll.
pub(crate) fn roll(page: &mut Page, position: &Position, is_stated: bool) {
    let mut place = match position.is_cut_short() {
        true => "the last drop".to_owned(),
        false => format!("roll {} of {}", position.roll, position.rolls()),
    };
    place.extend(position.round.extra_spin.then_some(", with the extra spin"));
    place.extend((!is_stated && position.rolls() > 1).then_some(" (assumed: add --roll N if it is a later one)"));
    match position.prompt {
        Prompt::Rolled(dice) => page.field("Dice", format_args!("{}, {place}", spaced(dice))),
        Prompt::Wilds(held) => page.field("Spin", format_args!("three Wilds, holding {held}, before {place}")),
        Prompt::LostTurn => page.field("Spin", "Lose Your Turn"),
    }
}

pub(crate) fn card(page: &mut Page, card: &Card) {
    let rules = card.rules();
    if card.is_new() {
        return page.field("Card", "a new game");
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
    page.field("Card", facts.join(", "));
    page.field("Open", list(card.open().iter().map(|id| &rules.category(id).name), "and"));
}

pub(crate) fn rules(page: &mut Page, rules: &Rules) {
    let caveat = if rules.assumes_reels() { ", on assumed reels (enter your own with 'yahtzee reels')" } else { "" };
    page.field("Rules", format_args!("{}{caveat}", rules.name()));
}

pub(crate) fn goal(page: &mut Page, goal: &Goal, method: Method) {
    let basis = match method {
        Method::Exact => "exact",
        Method::Duel => "exact: you move first, and both see both cards and play to win",
        Method::BestResponse => "the best response to opponents who play on for expected score",
    };
    page.field("Goal", format_args!("{} ({basis})", goal.describe()));
}

/// `25 in Full House`, and any bonuses.
pub(crate) fn earnings(gain: Gain, box_name: &str) -> String {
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

/// A move as an instruction.
pub(crate) fn full_move(position: &Position, action: Action) -> String {
    let again = if position.rules().machine().is_some() { "spin, then drop" } else { "roll" };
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
