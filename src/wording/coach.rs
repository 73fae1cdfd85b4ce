//! The coach in few words, for a small screen.

use super::position::doing;
use super::{Document, capital, told_apart};
use crate::analysis::AdvisedPosition;
use crate::analysis::review::GradedMove;
use crate::game::{Card, Goal};
use crate::rules::BoxId;
use crate::solver::TIE;

/// What a move loses: the chance, where there is one, or else the points. Only a tie shows as nothing.
pub(crate) fn loses((points, chance): (f64, Option<f64>)) -> String {
    let (loss, unit) = chance.map_or((points, ""), |chance| (100.0 * chance, "%"));
    match chance.unwrap_or(points) {
        ..=TIE => "tie".to_owned(),
        _ => format!("−{}{unit}", told_apart([loss, 0.0], 1, |it, decimals| format!("{it:.decimals$}"))[0]),
    }
}

/// `Turn 3, roll 2. Keeping 55 lost 2.10 points.`
pub(crate) fn slip(judged: &GradedMove) -> String {
    let position = &judged.position;
    let lost = super::advice::loss_in_words((judged.loss, judged.chance_loss()));
    let turn = judged.turn_number();
    let roll = position.roll;
    let of = judged.goal.as_ref().filter(|_| judged.chance_loss().is_some());
    let of = of.map_or(String::new(), |(goal, _)| format!(" of the chance of {}", goal.describe()));
    format!("Turn {turn}, roll {roll}. {} lost {lost}{of}.", capital(&doing(position, judged.played)))
}

/// `Fours 8`, for a box of a card.
pub(crate) fn box_and_score(card: &Card, id: BoxId) -> String {
    let score = card.score_in(id).map_or(String::new(), |score| format!(" {score}"));
    format!("{}{score}", card.rules().category(id).name)
}

/// Of a figure that does not fit in memory yet.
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

pub(crate) fn bot_without_goal(doc: &mut Document, name: &str, goal: &Goal) {
    let goal = goal.describe();
    doc.warning(format_args!("{name} plays for the expected score. The chance of {goal} does not fit in memory yet."));
}
