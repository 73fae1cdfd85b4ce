//! The short texts of the coach and of practice.
//!
//! The web app's views use the one-line texts, which fit a small screen. `drill` shows a position with [`question`],
//! and grades the answer with [`mark`].

use super::position::{self, move_as_gerund, move_as_verb};
use super::{Document, capital, review, show_distinctly, spare_rolls};
use crate::analysis::AdvisedPosition;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::GradedMove;
use crate::game::{Card, Goal};
use crate::rules::BoxId;
use crate::solver::TIE;

/// What a move loses, as `−2.1`: in chance if there is a goal, or else in points. It has enough decimals to differ from
/// 0.
pub(crate) fn loses((points, chance): (f64, Option<f64>)) -> String {
    if chance.unwrap_or(points) <= TIE {
        return "tie".to_owned();
    }
    let loss = chance.map_or(points, |chance| 100.0 * chance);
    let unit = if chance.is_some() { "%" } else { "" };
    let [digits, _] = show_distinctly([loss, 0.0], 1, |number, decimals| format!("{number:.decimals$}"));
    format!("−{digits}{unit}")
}

/// `Turn 3, roll 2. Keeping 55 lost 2.10 points.`
pub(crate) fn describe_mistake(graded: &GradedMove) -> String {
    let position = &graded.position;
    let lost = super::advice::loss_in_words((graded.loss, graded.chance_loss()));
    let turn = graded.turn_number();
    let roll = position.roll;
    let of = match &graded.goal {
        Some((goal, _)) if graded.chance_loss().is_some() => format!(" of the chance of {}", goal.describe()),
        _ => String::new(),
    };
    let made = move_as_gerund(position, graded.played) + &spare_rolls::if_spent(position, graded.played);
    format!("Turn {turn}, roll {roll}. {} lost {lost}{of}.", capital(&made))
}

/// `Fours 8`, for a box of a card.
pub(crate) fn box_and_score(card: &Card, id: BoxId) -> String {
    let score = card.score_in(id).map_or(String::new(), |score| format!(" {score}"));
    format!("{}{score}", card.rules().box_name(id))
}

/// Says from which turn on a figure will fit in memory.
pub(crate) fn later(figure: &str, turn: usize) -> String {
    format!("{figure} will show by turn {turn}. Sooner would take too much memory.")
}

/// Says that the advice is for the expected score, if that is only because its goal does not fit in memory.
pub(crate) fn postponed_goal(doc: &mut Document, advised: &AdvisedPosition) {
    if let Some(goal) = &advised.postponed_goal {
        let goal = goal.describe();
        doc.warning(format_args!("This is for the expected score. The chance of {goal} does not fit in memory yet."));
    }
}

/// It is short, since the web app shows it beside the dice.
pub(crate) fn advice_later(turn: usize) -> String {
    format!("Advice starts by turn {turn}.")
}

pub(crate) fn still_solving(doc: &mut Document) {
    doc.paragraph("The coach is still solving this card. Play on, or type hint to wait for it.");
}

pub(crate) fn bot_without_table(doc: &mut Document, name: &str) {
    doc.warning(format_args!("{name} plays for the points of this turn, since best play does not fit in memory yet."));
}

pub(crate) fn bot_without_goal(doc: &mut Document, name: &str, goal: &Goal) {
    let goal = goal.describe();
    doc.warning(format_args!("{name} plays for the expected score. The chance of {goal} does not fit in memory yet."));
}

/// Shows a position to practise, without its answer. `file` is the record in which the player got it wrong.
pub(crate) fn question(doc: &mut Document, title: String, file: Option<&str>, advised: &AdvisedPosition) {
    let AdvisedPosition { position, goal, .. } = advised;
    doc.gap();
    doc.headline(match file.and_then(|file| std::path::Path::new(file).file_name()) {
        Some(file) => format!("{title}, missed in {}", file.display()),
        None => title,
    });
    position::rules(doc, position.rules());
    position::card(doc, &position.card);
    if let Some((goal, method)) = goal {
        position::goal(doc, goal, *method);
    }
    position::roll(doc, position, true);
}

/// Grades the answer to a question. `answer` is `None` if the question was skipped.
pub(crate) fn mark(doc: &mut Document, question: &GradedMove, answer: Option<&GradedMove>) {
    let skipped = || format!("The best is to {}.", move_as_verb(&question.position, question.best));
    doc.headline(answer.map_or_else(skipped, verdict));
}

pub(crate) fn verdict(answer: &GradedMove) -> String {
    match answer.grade() {
        Grade::Best => format!("Right: {}.", move_as_verb(&answer.position, answer.played)),
        grade => format!("{}: {}.", capital(grade.word()), review::verdict(answer)),
    }
}
