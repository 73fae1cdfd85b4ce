//! Advice as text: the move first, then the position, then the alternatives.

use super::position::{self, full_move, short_move};
use super::{Document, percent, reasons, signed};
use crate::analysis::goals::method::Method;
use crate::analysis::{AdvisedPosition, Choice};
use crate::game::{Aim, Card, Goal};
use crate::rules::{Action, Spin};
use crate::solver::TIE;
use crate::text::{Key, list, message};

const SHOWN: usize = 5;
/// A loss below these is called a near tie.
const NEAR_POINTS: f64 = 0.1;
const NEAR_CHANCE: f64 = 0.0005;

/// `all` lists every move.
pub(crate) fn write(doc: &mut Document, advised: &AdvisedPosition, is_roll_stated: bool, all: bool) {
    let AdvisedPosition { position, advice, goal, reasons, .. } = advised;
    doc.headline(format_args!("Best: {}.", full_move(position, advice.best().action())));
    remarks(doc, advised);
    doc.gap();
    position::roll(doc, position, is_roll_stated);
    position::card(doc, &position.card);
    position::rules(doc, position.rules());
    if let Some((goal, method)) = goal {
        position::goal(doc, goal, *method);
    }
    if advice.best().this_turn.is_some() {
        doc.field("Goal", "the most points this turn, with their bonuses");
    }
    doc.gap();
    options(doc, advised, if all { usize::MAX } else { SHOWN });
    if let Some(hidden) = advice.choices().len().checked_sub(SHOWN).filter(|&hidden| hidden > 0 && !all) {
        let why = message!("; ", Key("why"), " gives the reasons");
        doc.line(message!("  ", Key("all"), " lists {hidden} more").and_if(reasons.is_empty(), why).and("."));
    }
    if let Action::Score(id) = advice.best().action() {
        doc.gap();
        next_card(doc, &position.after_scoring(id).0);
    }
    reasons::write(doc, advised);
}

/// The advice in a line or two, as a coach gives it.
pub(crate) fn brief(doc: &mut Document, advised: &AdvisedPosition, has_opponents: bool) {
    let position = &advised.position;
    let best = advised.advice.best();
    let others = &advised.advice.choices()[1..];
    let aim = match (&advised.goal, has_opponents) {
        (Some((goal, _)), _) if matches!(goal.aim(), Aim::Target(_)) => " for the goal",
        (Some(_), _) => " for the win",
        (None, true) => " for score",
        (None, false) => "",
    };
    doc.headline(format_args!("Best{aim}: {}.", full_move(position, best.action())));
    remarks(doc, advised);
    if let Some(expected) = best.expected_final().filter(|_| advised.goal.is_none() && !others.is_empty()) {
        let next = others
            .iter()
            .take(2)
            .map(|it| format!("{} ({})", short_move(position, it.action()), signed(-it.loss(), 1)));
        doc.paragraph(format_args!("Expect {expected:.0}. Next best: {}.", list(next, "and")));
    }
}

/// What would otherwise look like a bug: a forced box, a risk taken, or points given up for the goal.
pub(crate) fn remarks(doc: &mut Document, advised: &AdvisedPosition) {
    let position = &advised.position;
    let rules = advised.position.rules();
    let best = advised.advice.best();
    if let Some(reason) = position::narrowed(position) {
        doc.paragraph(reason);
    }
    // A made hand is one that fits a box which not every roll fits.
    let is_made = |id| position.dice().is_some_and(|dice| rules.makes(id, dice)) && !rules.takes_any_roll(id);
    let stopping = advised.advice.choices().iter().find(|it| matches!(it.action(), Action::Score(id) if is_made(id)));
    if let Some(stopping) = stopping.filter(|_| best.keep().is_some() && rules.has_spins()) {
        doc.paragraph(format_args!(
            "The next spin loses the turn {} of the time. Even so, to stop and {} is {} worse.",
            percent(rules.spin_chance(Spin::LoseTurn), 1),
            short_move(position, stopping.action()),
            loss_in_words(advised.loss(stopping)),
        ));
    }
    if let Some(points) = best.this_turn {
        let verb = if best.points().is_some() { "makes" } else { "averages" };
        doc.paragraph(format_args!("That {verb} {points:.2} points this turn, the most of any move."));
        if let Some((usual, cost)) = advised.best_for_score() {
            doc.paragraph(format_args!(
                "For the whole game you would {}. That makes {:.2} less this turn, and {cost:.2} more in the end.",
                short_move(position, usual.action()),
                usual.loss(),
            ));
        }
    }
    let Some(((goal, _), chance)) = advised.goal.as_ref().zip(best.chance()) else { return };
    if !advised.is_goal_in_play() {
        return doc.paragraph(format_args!("{} The advice is for expected score.", settled(goal, chance)));
    }
    doc.paragraph(format_args!("That gives a {} chance of {}.", percent(chance, 2), goal.describe()));
    if let Some((usual, cost)) = advised.best_for_score() {
        doc.paragraph(format_args!(
            "For expected score you would {}. Playing for the goal gains {} and costs {cost:.2} points.",
            short_move(position, usual.action()),
            loss_in_words(advised.loss(usual)),
        ));
    }
}

pub(crate) fn options(doc: &mut Document, advised: &AdvisedPosition, most: usize) {
    let has_total = advised.position.card.total().is_some();
    let mut headings = vec!["<move"];
    headings.extend(advised.goal.as_ref().map(|_| ">chance"));
    headings.extend(advised.advice.best().this_turn.map(|_| ">this turn"));
    headings.extend([if has_total { ">expected final" } else { ">still to come" }, ">loses", "<"]);
    let row = |(place, choice): (usize, &Choice)| {
        let (loss, near, scale, unit) = match advised.loss(choice) {
            (_, Some(chance)) => (chance, NEAR_CHANCE, 100.0, "%"),
            (points, None) => (points, NEAR_POINTS, 1.0, ""),
        };
        let mark = match loss {
            _ if place == 0 => "",
            loss if loss <= TIE => "tie",
            loss if loss < near => "near tie",
            _ => "",
        };
        let bonus = choice.gain.map(|gain| gain.bonuses()).filter(|&points| points > 0);
        let bonus = bonus.map_or(String::new(), |points| format!(" (+{points})"));
        let mut cells = vec![short_move(&advised.position, choice.action()) + &bonus];
        cells.extend(choice.chance().map(|chance| percent(chance, 2)));
        cells.extend(choice.this_turn.map(|points| format!("{points:.2}")));
        cells.push(format!("{:.2}", choice.expected_final().unwrap_or(choice.expected_remaining())));
        cells.push(if place == 0 { String::new() } else { format!("{:.2}{unit}", scale * loss) });
        cells.push(mark.to_owned());
        cells
    };
    doc.grid(&headings, advised.advice.choices().iter().take(most).enumerate().map(row));
}

/// A card between turns, with the points still to come, the final score, and any points of this turn or chance of a goal.
pub(crate) fn expectation(
    doc: &mut Document,
    card: &Card,
    (remaining, end): (f64, Option<f64>),
    this_turn: Option<f64>,
    goal: Option<(&Goal, Method, f64)>,
) {
    let score = match (card.total(), end) {
        (Some(total), _) if card.is_finished() => message!("The card is finished, with {total}."),
        (Some(1..), Some(end)) => message!("Expected final score: {end:.2}, with {remaining:.2} still to come."),
        (_, Some(end)) => message!("Expected final score: {end:.2}."),
        (_, None) => {
            message!(
                "Expected points still to come: {remaining:.2}. Add ",
                Key("total").number('N'),
                " for the final score."
            )
        }
    };
    match goal {
        Some((goal, _, chance)) if (TIE..1.0 - TIE).contains(&chance) => {
            doc.headline(format_args!("Chance of {}: {}.", goal.describe(), percent(chance, 2)));
            doc.paragraph(score.and_if(!card.is_finished(), " That is with play for score instead."));
        }
        Some((goal, _, chance)) => {
            doc.headline(settled(goal, chance));
            doc.paragraph(score);
        }
        None => match this_turn.filter(|_| !card.is_finished()) {
            Some(points) => {
                doc.headline(format_args!("Expected points this turn: {points:.2}, if you play for those alone."));
                doc.paragraph(score.and(" That is with play for score instead."));
            }
            None => doc.headline(score),
        },
    }
    doc.gap();
    position::card(doc, card);
    position::rules(doc, card.rules());
    if let Some((goal, method, _)) = goal {
        position::goal(doc, goal, method);
    }
}

/// A loss in chance, where there is one, or else in points.
pub(super) fn loss_in_words((points, chance): (f64, Option<f64>)) -> String {
    match chance {
        Some(chance) => format!("{:.2} percentage points", 100.0 * chance),
        None => format!("{points:.2} points"),
    }
}

/// Says that a goal whose chance is within a tie of 0 or 1 is no longer in play.
fn settled(goal: &Goal, chance: f64) -> String {
    let verdict = match chance {
        ..=0.0 => "hopeless",
        ..0.5 => "all but hopeless",
        ..0.999_999_999_999_99 => "all but certain",
        _ => "certain",
    };
    format!("The goal of {} is {verdict}.", goal.describe())
}

fn next_card(doc: &mut Document, card: &Card) {
    match (card.is_finished(), card.total()) {
        (true, Some(total)) => doc.line(format_args!("That finishes the card, with {total}.")),
        (true, None) => doc.line("That finishes the card."),
        (false, _) => doc.line(message!("Next turn: ", card.settings())),
    }
}
