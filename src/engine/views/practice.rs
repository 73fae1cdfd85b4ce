//! The positions of a drill, each as a request for the coach.

use serde::{Deserialize, Serialize};

use super::{Keys, View};
use crate::analysis::review::GradedMove;
use crate::analysis::review::themes::Theme;
use crate::engine::drill::DrillRequest;
use crate::engine::request::{Keyed, RecordsRequest, RulesRequest, lenient};
use crate::engine::{Engine, Question};
use crate::text::{Key, Result};
use crate::wording;

const LENGTH: usize = 10;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct PracticeRequest {
    #[serde(flatten)]
    rules: RulesRequest,
    /// The games whose slips are drilled. Without any, it is common traps.
    #[serde(deserialize_with = "lenient::texts")]
    records: Vec<String>,
    /// Whose slips they are. Without one, they are every person's.
    #[serde(deserialize_with = "lenient::text")]
    player: Option<String>,
    #[serde(deserialize_with = "lenient::number")]
    seed: Option<u64>,
    theme: Option<Theme>,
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
    /// For the coach.
    question: Keys,
    missed: String,
    grade: &'static str,
    dice: Option<[u8; 5]>,
    /// When it came, what was done and what that cost. It does not give the answer away.
    text: String,
}

impl Puzzle {
    pub fn new(judged: &GradedMove) -> Self {
        let position = &judged.position;
        let goal = judged.goal.iter().flat_map(|(goal, _)| goal.settings());
        Self {
            question: position.question().into_iter().chain(goal).collect(),
            missed: position.rules().action_text(judged.played),
            grade: judged.grade().word(),
            dice: position.dice().map(|dice| dice.faces()),
            text: wording::coach::slip(judged),
        }
    }
}

impl View for PracticeView {}

impl Keyed for PracticeRequest {
    const KEYS: &[&[Key]] = &[&[Key("records"), Key("player"), Key("seed"), Key("theme")], RulesRequest::KEYS];
}

impl Question for PracticeRequest {
    type Reply = PracticeView;

    fn answer(self, engine: &Engine) -> Result<PracticeView> {
        let drill = DrillRequest {
            records: RecordsRequest {
                player: self.player,
                ..RecordsRequest::of_texts(engine, self.rules, &self.records)?
            },
            are_saved: self.records.is_empty(),
            seed: self.seed.unwrap_or(0),
            theme: self.theme,
            wanted: LENGTH,
        };
        Ok(PracticeView { puzzles: drill.questions(engine)?.iter().map(|it| Puzzle::new(&it.judged)).collect() })
    }
}
