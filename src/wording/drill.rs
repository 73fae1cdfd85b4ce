//! A position to practise, and the mark for an answer.

use super::position::{self, told_move};
use super::review::verdict;
use super::{Document, capital};
use crate::analysis::Advised;
use crate::analysis::grade::Grade;
use crate::analysis::review::Judged;

/// The position, with its answer hidden. `file` is that of the game in which it was missed.
pub(crate) fn question(
    doc: &mut Document,
    title: String,
    file: Option<&str>,
    Advised { position, goal, .. }: &Advised,
) {
    doc.gap();
    let file = file.and_then(|file| std::path::Path::new(file).file_name());
    doc.headline(file.into_iter().fold(title, |title, file| format!("{title}, missed in {}", file.display())));
    position::rules(doc, position.rules());
    position::card(doc, &position.card);
    goal.iter().for_each(|(goal, method)| position::goal(doc, goal, *method));
    position::roll(doc, position, true);
}

/// `answer` is nothing for a question that was skipped.
pub(crate) fn mark(doc: &mut Document, question: &Judged, answer: Option<&Judged>) {
    let position = &question.position;
    match answer.map(|judged| (judged, judged.grade())) {
        Some((judged, Grade::Best)) => doc.headline(format_args!("Right: {}.", told_move(position, judged.played))),
        Some((judged, grade)) => doc.headline(format_args!("{}: {}.", capital(grade.word()), verdict(judged))),
        None => doc.headline(format_args!("The best is to {}.", told_move(position, question.best))),
    }
}
