//! Positions to practise, asked until each is answered well.

use std::collections::VecDeque;

use super::Engine;
use super::request::RecordsRequest;
use crate::analysis::Advised;
use crate::analysis::drill::worst;
use crate::analysis::grade::Grade;
use crate::analysis::review::Judged;
use crate::game::Position;
use crate::rules::Action;
use crate::text::{Error, Key, Result, count, refuse};
use crate::wording::{self, Document};

pub(crate) struct DrillRequest {
    /// Without a record, the positions come from seeded play.
    pub(crate) records: RecordsRequest,
    pub(crate) seed: u64,
    pub(crate) wanted: usize,
}

pub(crate) enum DrillAnswer {
    Move(Action),
    Skip,
    Quit,
}

/// The one who is drilled.
pub(crate) trait Pupil<E> {
    fn show(&mut self, doc: Document) -> Result<(), E>;
    /// A move that it gives is legal in the position.
    fn answer(&mut self, position: &Position) -> Result<DrillAnswer, E>;
}

impl DrillRequest {
    fn questions(self, engine: &Engine) -> Result<Vec<Judged>> {
        let records = self.records;
        if !records.files.is_empty() {
            let mut decisions = Vec::new();
            let records = records.check(engine)?;
            if records.all.is_empty() {
                refuse!(Usage, "a score sheet has no moves to drill; name a game record, or none for a fresh drill");
            }
            records.stream(engine, |game| {
                decisions.extend(game.review.decisions.into_iter().filter(|_| !game.is_house_bot));
                decisions = worst(std::mem::take(&mut decisions), self.wanted);
                Ok::<_, Error>(())
            })?;
            return Ok(decisions);
        }
        if records.player.is_some() || records.target.is_some() || records.points {
            refuse!(Usage; Key::Player, ", ", Key::Target, " and ", Key::Points, " are about game records; name one, or leave them out");
        }
        engine.analyst(&records.rules.check(engine)?)?.traps(self.seed, self.wanted)
    }

    pub(crate) fn run<E: From<Error>>(self, engine: &Engine, pupil: &mut dyn Pupil<E>) -> Result<(), E> {
        let questions = self.questions(engine)?;
        if questions.is_empty() {
            return pupil.show(Document::of(|doc| {
                doc.paragraph("There is nothing to drill: no move was found that is worse than good.");
            }));
        }
        let (mut asked, mut right) = (0, 0);
        let mut queue: VecDeque<_> =
            questions.iter().zip(1..).map(|(question, number)| (question, number, true)).collect();
        while let Some((question, number, is_first_try)) = queue.pop_front() {
            let goal = question.goal.as_ref().map(|(goal, _)| goal.clone());
            let advised = engine.advised(question.position.clone(), goal, usize::MAX)?;
            let title =
                format!("Position {number} of {}{}", questions.len(), if is_first_try { "" } else { ", again" });
            pupil.show(Document::of(|doc| wording::drill::question(doc, title, &advised)))?;
            let answer = match pupil.answer(&question.position)? {
                DrillAnswer::Move(action) => Some(engine.judge(&advised, action)?),
                DrillAnswer::Skip => None,
                DrillAnswer::Quit => break,
            };
            pupil.show(Document::of(|doc| wording::drill::mark(doc, question, answer.as_ref())))?;
            pupil.show(reasons(engine, advised, question, answer.as_ref())?)?;
            let is_right = answer.is_some_and(|judged| judged.grade() <= Grade::Good);
            (asked, right) = (asked + usize::from(is_first_try), right + usize::from(is_first_try && is_right));
            queue.extend((!is_right).then_some((question, number, false)));
        }
        pupil.show(Document::of(|doc| {
            doc.gap();
            doc.headline(format_args!("Right at the first try: {right} of {}.", count(asked, "position")));
        }))
    }
}

/// The contrast is with the answer if it lost anything, and else with the move that made this a question.
fn reasons(engine: &Engine, mut advised: Advised, question: &Judged, answer: Option<&Judged>) -> Result<Document> {
    let wrong = answer.filter(|judged| judged.grade() > Grade::Best).unwrap_or(question);
    engine.explain(&mut advised, &[question.best, wrong.played])?;
    Ok(Document::of(|doc| wording::reasons::brief(doc, &advised)))
}
