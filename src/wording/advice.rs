//! The text of `advise` and `expect`.
//!
//! [`write()`] gives the best move first, then the position as it was understood, then a table of the other moves and
//! any reasons. [`brief`] is the shorter form that the coach uses in `play`. [`expectation`] describes a card between
//! turns.

use super::position::{self, full_move, short_move};
use super::{Document, percent, reasons, signed, spare_rolls};
use crate::analysis::advice::{MOVES_SHOWN, NEAR_TIE};
use crate::analysis::goals::method::Method;
use crate::analysis::{AdvisedPosition, Choice};
use crate::game::{Card, Goal, GoalKind};
use crate::rules::{Action, Spin};
use crate::solver::TIE;
use crate::text::{Key, list, message};

/// A move that loses less chance than this is marked as a near tie.
const NEAR_CHANCE: f64 = 0.0005;

/// Writes the whole answer. `all` lists every move, and adds the tables of figures to any reasons.
pub(crate) fn write(doc: &mut Document, advised: &AdvisedPosition, is_roll_stated: bool, all: bool) {
    let AdvisedPosition { position, advice, goal, reasons, .. } = advised;
    doc.headline(format_args!("Best: {}.", full_move(position, advice.best().action())));
    remarks(doc, advised);
    // Where a keep would spend a spare roll, the remarks give its worth.
    if let Some(worth) = spare_rolls::worth_in_advice(advised).filter(|_| advised.spending_and_saving().is_none()) {
        doc.paragraph(worth);
    }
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
    options(doc, advised, if all { usize::MAX } else { MOVES_SHOWN });
    let hidden = advice.choices().len().saturating_sub(MOVES_SHOWN);
    if hidden > 0 && !all {
        let why = message!("; ", Key("why"), " gives the reasons");
        doc.line(message!("  ", Key("all"), " lists {hidden} more").and_if(reasons.is_empty(), why).and("."));
    }
    if let Action::Score(id) = advice.best().action() {
        doc.gap();
        write_next_card(doc, &position.after_scoring(id).0);
    }
    reasons::write(doc, advised);
    if all {
        reasons::write_figures(doc, advised);
    } else if reasons.len() > 1 {
        doc.line(message!("  ", Key("all"), " adds the figures behind this."));
    }
}

/// The advice in a line or two, as a coach gives it.
pub(crate) fn brief(doc: &mut Document, advised: &AdvisedPosition, has_opponents: bool) {
    let position = &advised.position;
    let best = advised.advice.best();
    let others = &advised.advice.choices()[1..];
    let purpose = match (&advised.goal, has_opponents) {
        (Some((goal, _)), _) if matches!(goal.kind(), GoalKind::Target(_)) => " for the goal",
        (Some(_), _) => " for the win",
        (None, true) => " for score",
        (None, false) => "",
    };
    doc.headline(format_args!("Best{purpose}: {}.", full_move(position, best.action())));
    remarks(doc, advised);
    if advised.goal.is_none()
        && !others.is_empty()
        && let Some(expected) = best.expected_final()
    {
        let describe =
            |choice: &Choice| format!("{} ({})", short_move(position, choice.action()), signed(-choice.loss(), 1));
        let next = others.iter().take(2).map(describe);
        doc.paragraph(format_args!("Expect {expected:.0}. Next best: {}.", list(next, "and")));
    }
}

/// Explains advice that might look wrong: a forced box, a spare roll, a risky spin, or points given up for the goal.
pub(crate) fn remarks(doc: &mut Document, advised: &AdvisedPosition) {
    let position = &advised.position;
    let rules = advised.position.rules();
    let best = advised.advice.best();
    if let Some(reason) = position::box_restriction(position) {
        doc.paragraph(reason);
    }
    spare_rolls::write_choice(doc, advised);
    // A made hand is one that fits a box which not every roll fits.
    let is_made = |id| position.dice().is_some_and(|dice| rules.makes(id, dice)) && !rules.takes_any_roll(id);
    let best_stop =
        advised.advice.choices().iter().find(|choice| matches!(choice.action(), Action::Score(id) if is_made(id)));
    if rules.has_spins()
        && best.keep().is_some()
        && let Some(best_stop) = best_stop
    {
        doc.paragraph(format_args!(
            "The next spin loses the turn {} of the time. Even so, to stop and {} is {} worse.",
            percent(rules.spin_chance(Spin::LoseTurn), 1),
            short_move(position, best_stop.action()),
            loss_in_words(advised.loss(best_stop)),
        ));
    }
    if let Some(points) = best.this_turn {
        let verb = if best.points().is_some() { "makes" } else { "averages" };
        doc.paragraph(format_args!("That {verb} {points:.2} points this turn, the most of any move."));
        if let Some((for_score, cost)) = advised.best_for_score() {
            doc.paragraph(format_args!(
                "For the whole game you would {}. That makes {:.2} less this turn, and {cost:.2} more in the end.",
                short_move(position, for_score.action()),
                for_score.loss(),
            ));
        }
    }
    let Some((goal, _)) = &advised.goal else { return };
    let Some(chance) = best.chance() else { return };
    if !advised.is_goal_in_play() {
        return doc.paragraph(format_args!("{} The advice is for expected score.", settled_goal(goal, chance)));
    }
    doc.paragraph(format_args!("That gives a {} chance of {}.", percent(chance, 2), goal.describe()));
    if let Some((for_score, cost)) = advised.best_for_score() {
        doc.paragraph(format_args!(
            "For expected score you would {}. Playing for the goal gains {} and costs {cost:.2} points.",
            short_move(position, for_score.action()),
            loss_in_words(advised.loss(for_score)),
        ));
    }
}

/// Writes a table of the `most` best moves, with what each loses.
pub(crate) fn options(doc: &mut Document, advised: &AdvisedPosition, most: usize) {
    let has_total = advised.position.card.total().is_some();
    let mut headings = vec!["<move"];
    if advised.goal.is_some() {
        headings.push(">chance");
    }
    if advised.advice.best().this_turn.is_some() {
        headings.push(">this turn");
    }
    headings.extend([if has_total { ">expected final" } else { ">still to come" }, ">loses", "<"]);
    let row = |(place, choice): (usize, &Choice)| {
        let (points_lost, chance_lost) = advised.loss(choice);
        let loss = chance_lost.unwrap_or(points_lost);
        let near = if chance_lost.is_some() { NEAR_CHANCE } else { NEAR_TIE };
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
        cells.push(match chance_lost {
            _ if place == 0 => String::new(),
            Some(chance) => format!("{:.2}%", 100.0 * chance),
            None => format!("{points_lost:.2}"),
        });
        cells.push(mark.to_owned());
        cells
    };
    doc.grid(&headings, advised.advice.choices().iter().take(most).enumerate().map(row));
}

/// Describes a card between turns: the points still to come and the final score, with the points of this turn or the
/// chance of a goal if one was asked for.
pub(crate) fn expectation(
    doc: &mut Document,
    card: &Card,
    (remaining, end): (f64, Option<f64>),
    this_turn: Option<f64>,
    spare_roll_worth: Option<f64>,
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
            doc.headline(settled_goal(goal, chance));
            doc.paragraph(score);
        }
        None => match this_turn {
            Some(points) if !card.is_finished() => {
                doc.headline(format_args!("Expected points this turn: {points:.2}, if you play for those alone."));
                doc.paragraph(score.and(" That is with play for score instead."));
            }
            _ => doc.headline(score),
        },
    }
    if let Some(points) = spare_roll_worth {
        doc.paragraph(spare_rolls::worth(card.rules(), card.spare_rolls(), points, goal.is_none()));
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

/// Says that a goal is decided, because its chance is within [`TIE`] of 0 or 1.
fn settled_goal(goal: &Goal, chance: f64) -> String {
    let verdict = match chance {
        ..=0.0 => "hopeless",
        ..0.5 => "all but hopeless",
        ..0.999_999_999_999_99 => "all but certain",
        _ => "certain",
    };
    format!("The goal of {} is {verdict}.", goal.describe())
}

fn write_next_card(doc: &mut Document, card: &Card) {
    match (card.is_finished(), card.total()) {
        (true, Some(total)) => doc.line(format_args!("That finishes the card, with {total}.")),
        (true, None) => doc.line("That finishes the card."),
        (false, _) => doc.line(message!("Next turn: ", card.settings())),
    }
}
