//! The `practice` view: the positions of a drill. Each is a [`Puzzle`], which holds a request for the `coach` view.

use serde::Serialize;

use super::{RequestKeys, View};
use crate::analysis::review::GradedMove;
use crate::analysis::review::drill::Theme;
use crate::engine::Engine;
use crate::engine::questions::drill::DrillRequest;
use crate::engine::request::{RecordsRequest, RulesRequest, request};
use crate::text::Result;
use crate::wording;

const LENGTH: u16 = 10;

request! {
    struct PracticeRequest {
        #[request(flatten)]
        rules: RulesRequest,
        /// The games whose mistakes are drilled. Without any, the drill is of common traps.
        records: Vec<String>,
        /// Whose mistakes they are. Without one, they are every person's.
        player: Option<String>,
        seed: Option<u64>,
        theme: Option<Theme>,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct PracticeView {
    puzzles: Vec<Puzzle>,
}

/// A position in which a move was missed, or often is.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Puzzle {
    /// The keys that state the position to the `coach` view.
    question: RequestKeys,
    missed: String,
    grade: &'static str,
    dice: Option<Vec<u8>>,
    /// When it came, what was done and what that cost. It does not give the answer away.
    text: String,
}

impl Puzzle {
    pub fn new(graded: &GradedMove) -> Self {
        let position = &graded.position;
        let goal = graded.goal.iter().flat_map(|(goal, _)| goal.settings());
        Self {
            question: position.question().into_iter().chain(goal).collect(),
            missed: position.rules().action_text(graded.played),
            grade: graded.grade().word(),
            dice: position.dice().map(|dice| dice.faces()),
            text: wording::coach::describe_mistake(graded),
        }
    }
}

impl View for PracticeView {}

impl PracticeRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<PracticeView> {
        let records = RecordsRequest { rules: self.rules, player: self.player, ..RecordsRequest::default() };
        let drill = DrillRequest {
            records: records.with_texts(engine, &self.records)?,
            are_saved: self.records.is_empty(),
            seed: self.seed,
            theme: self.theme,
            top: LENGTH,
        };
        Ok(PracticeView { puzzles: drill.questions(engine)?.iter().map(|it| Puzzle::new(&it.graded)).collect() })
    }
}
