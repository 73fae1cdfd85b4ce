//! Positions that are worth practising.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::AdvisedPosition;
use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::guide::definition::Guide;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::GradedMove;
use crate::analysis::review::themes::Theme;
use crate::analysis::simulate::bots::Bot;
use crate::game::Position;
use crate::text::Result;

/// How many decisions are searched: at least so many, and so many more for each one wanted.
const SAMPLE: usize = 10_000;
const PATIENCE: usize = 200;
/// A move is one that a sensible player might make only if it is among so many best.
const PLAUSIBLE: usize = 3;

pub(crate) struct DrillQuestion {
    /// Its `played` is the wrong move that makes it a question.
    pub(crate) judged: GradedMove,
    /// The file of the game in which that was played.
    pub(crate) file: Option<String>,
    pub(crate) weight: f64,
}

/// The distinct ones that weigh most, first.
pub(crate) fn weightiest(questions: &mut Vec<DrillQuestion>, wanted: usize) {
    let mut seen = FxHashSet::default();
    questions.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    questions.retain(|it| seen.insert(it.judged.position.key()));
    questions.truncate(wanted);
}

impl Analyzer {
    /// Decisions from seeded best play that a sensible player gets wrong. The kinds of slip take turns by what they cost
    /// in all, so that those come first which come up often and matter.
    pub(crate) fn traps(&self, seed: u64, theme: Option<Theme>, wanted: usize) -> Result<Vec<DrillQuestion>> {
        let page = self.sensible_page();
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut kinds = FxHashMap::<_, (f64, u32)>::default();
        for sampled in self.positions(&Bot::Optimal, seed).take(SAMPLE + wanted * PATIENCE) {
            let Some(judged) = self.trap(page.as_ref(), sampled?.position) else { continue };
            let (cost, times) = kinds.entry(judged.swap()).or_default();
            *cost += judged.loss;
            if theme.is_none_or(|theme| theme.covers(&judged)) && seen.insert(judged.position.key()) {
                *times += 1;
                found.push((*times, judged));
            }
        }
        let question = |(times, judged): (u32, GradedMove)| DrillQuestion {
            weight: kinds[&judged.swap()].0 / f64::from(times * times),
            judged,
            file: None,
        };
        let mut questions = found.into_iter().map(question).collect();
        weightiest(&mut questions, wanted);
        Ok(questions)
    }

    /// The move that a sensible player makes, if it is plausible and yet no good.
    fn trap(&self, page: Option<&Guide>, position: Position) -> Option<GradedMove> {
        let advice = self.table.rank_moves(&position, RankBy::Score, usize::MAX);
        let advised = AdvisedPosition::new(position, advice, None);
        let position = &advised.position;
        let choices = advised.advice.choices();
        let (lure, worst) = match (position.dice(), page) {
            (Some(dice), Some(page)) => {
                (page.choose(self.rules(), position.card.state(), position.stage.rolls_left, dice), Grade::Mistake)
            }
            // A move that merely comes to mind makes a question only where it is a near thing.
            (Some(_), None) => (advised.tempting()?, Grade::Inaccuracy),
            // A zero in the first open box, or the Yahtzee icon.
            (None, _) => (position.actions().next()?, Grade::Mistake),
        };
        let loss = choices.iter().take(PLAUSIBLE).find(|it| it.action() == lure)?.loss();
        (Grade::Inaccuracy..=worst).contains(&Grade::of_points(loss)).then(|| self.judge(position, lure, None))
    }
}
