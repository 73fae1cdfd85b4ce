//! A position to practise, and the mark for an answer.

use super::position::{self, told_move};
use super::{Document, capital, review};
use crate::analysis::AdvisedPosition;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::GradedMove;

/// The position, with its answer hidden. `file` is that of the game in which it was missed.
pub(crate) fn question(
    doc: &mut Document,
    title: String,
    file: Option<&str>,
    AdvisedPosition { position, goal, .. }: &AdvisedPosition,
) {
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

/// `answer` is nothing for a question that was skipped.
pub(crate) fn mark(doc: &mut Document, question: &GradedMove, answer: Option<&GradedMove>) {
    let skipped = || format!("The best is to {}.", told_move(&question.position, question.best));
    doc.headline(answer.map_or_else(skipped, verdict));
}

pub(crate) fn verdict(answer: &GradedMove) -> String {
    match answer.grade() {
        Grade::Best => format!("Right: {}.", told_move(&answer.position, answer.played)),
        grade => format!("{}: {}.", capital(grade.word()), review::verdict(answer)),
    }
}
