//! The web app's entry to the engine. The WebAssembly binding in `web/engine` makes an engine with [`for_web_app`], and
//! passes each request to [`ask`]. None of this is part of the promised interface.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Engine;
use super::protocol::{JsonRequest, Refusal};
use super::questions::{compare, guide, stats};
use super::request::FromJson;
use super::views::{choices, coach, form, index, practice, review, standings, step, tips};
use crate::solver::work::{Notice, Progress, Watcher};
use crate::text::{Key, Limit, Message};

/// As [`Engine::ask`], for the web app's questions. Its requests may be longer, since they hold whole games with their
/// histories.
pub fn ask(engine: &Engine, request: &str) -> String {
    engine.reply_by(Ok(request), Limit::GAMES, route)
}

/// The WebAssembly holds only what this reaches, so nothing here may draw a chart or read a score sheet.
fn route(request: &JsonRequest) -> Result<String, Refusal> {
    match request.value_of(Key("ask"), String::from_json)?.as_deref() {
        Some("step") => request.answer(step::StepViewRequest::answer),
        Some("review") => request.answer(review::ReviewViewRequest::answer),
        Some("standings") => request.answer(standings::StandingsView::new),
        Some("choices") => request.answer(choices::ChoicesRequest::answer),
        Some("coach") => request.answer(coach::CoachRequest::answer),
        Some("practice") => request.answer(practice::PracticeRequest::answer),
        Some("form") => request.answer(form::FormRequest::answer),
        Some("index") => request.answer(index::IndexRequest::answer),
        Some("stats") => request.answer(stats::StatsRequest::answer_before_drawing),
        Some("compare") => request.answer(compare::CompareRequest::answer_before_drawing),
        Some("tips") => request.answer(tips::TipsViewRequest::answer),
        Some("guide") => request.answer(guide::GuideRequest::answer),
        _ => Err(Refusal::of_key("ask", "the web app does not ask this question".to_owned())),
    }
}

/// An engine for the web app. It calls presets by their titles, names no key of a request in its messages, and checks
/// each table that it solves. `report` hears how much of each long task is done, from 0 to 1, about once for each
/// hundredth.
pub fn for_web_app(mut engine: Engine, report: fn(f64)) -> Engine {
    engine.work.is_web_app = true;
    engine.work.watcher = Some(Arc::new(Reporter { report, steps: 1, done: AtomicU64::new(0) }));
    engine
}

struct Reporter {
    report: fn(f64),
    steps: u64,
    done: AtomicU64,
}

impl Watcher for Reporter {
    fn begin(&self, _: &str, steps: u64, _: Notice) -> Box<dyn Progress> {
        Box::new(Self { report: self.report, steps: steps.max(1), done: AtomicU64::new(0) })
    }

    fn note(&self, _: &Message) {}
}

impl Progress for Reporter {
    fn advance(&self, steps: u64) -> bool {
        let before = self.done.fetch_add(steps, Ordering::Relaxed);
        if 100 * (before + steps) / self.steps > 100 * before / self.steps {
            (self.report)((before + steps) as f64 / self.steps as f64);
        }
        true
    }
}

/// Writes the web app's TypeScript types in a folder. `Questions` has the request and the reply of each question.
#[cfg(feature = "typescript")]
pub fn write_types(folder: &std::path::Path) -> Result<(), ts_rs::ExportError> {
    use super::questions::standings::StandingsRequest;
    use ts_rs::TS;

    #[derive(TS)]
    #[expect(dead_code, reason = "only its type is written")]
    struct Questions {
        step: (step::StepViewRequest, step::StepView),
        review: (review::ReviewViewRequest, review::ReviewView),
        standings: (StandingsRequest, standings::StandingsView),
        choices: (choices::ChoicesRequest, choices::ChoicesView),
        coach: (coach::CoachRequest, coach::CoachView),
        practice: (practice::PracticeRequest, practice::PracticeView),
        form: (form::FormRequest, form::FormView),
        index: (index::IndexRequest, index::IndexView),
        stats: (stats::StatsRequest, stats::StatsReply),
        tips: (tips::TipsViewRequest, tips::TipsView),
        guide: (guide::GuideRequest, guide::GuideReply),
        compare: (compare::CompareRequest, compare::CompareReply),
    }
    let config = ts_rs::Config::new().with_out_dir(folder).with_large_int("number");
    Questions::export_all(&config).and_then(|()| Refusal::export_all(&config))
}
