//! What the page's binding needs. It is no part of the promised interface.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Engine;
use crate::solver::work::{Progress, Watcher};
use crate::text::{Key, Message};

/// As [`Engine::ask`], for the questions that the page asks, and without charts.
pub fn ask(engine: &Engine, request: &str) -> String {
    engine.reply_to_web_app(request)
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
    fn begin(&self, _: &str, steps: u64, _: Option<Key>) -> Box<dyn Progress> {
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

/// Writes the TypeScript type `Asks` in a folder: the request and the reply of each question that the page asks.
#[cfg(feature = "typescript")]
pub fn write_types(folder: &std::path::Path) -> Result<(), ts_rs::ExportError> {
    use super::protocol::Refusal;
    use super::views::{chances, choices, coach, form, index, practice, report, table};
    use super::{compare, guide, stats, tips};
    use ts_rs::TS;

    #[derive(TS)]
    #[expect(dead_code, reason = "only its type is written")]
    struct Asks {
        table: (table::TableRequest, table::TableView),
        choices: (choices::ChoicesRequest, choices::ChoicesView),
        coach: (coach::CoachRequest, coach::CoachView),
        chances: (chances::ChancesRequest, chances::ChancesView),
        report: (report::ReportRequest, report::ReportView),
        practice: (practice::PracticeRequest, practice::PracticeView),
        form: (form::FormRequest, form::FormView),
        index: (index::IndexRequest, index::IndexView),
        stats: (stats::StatsRequest, stats::StatsReply),
        tips: (tips::TipsRequest, tips::TipsReply),
        guide: (guide::GuideRequest, guide::GuideReply),
        compare: (compare::CompareRequest, compare::CompareReply),
    }
    let config = ts_rs::Config::new().with_out_dir(folder).with_large_int("number");
    Asks::export_all(&config).and_then(|()| Refusal::export_all(&config))
}
