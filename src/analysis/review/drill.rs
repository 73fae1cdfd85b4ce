//! Picks positions to practise. The engine makes questions from a player's own mistakes, and [`Analyzer::traps`]
//! supplies more from seeded games: positions in which a sensible player would go wrong.

use rustc_hash::{FxHashMap, FxHashSet};

use super::GradedMove;
use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::guide::definition::Guide;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::themes::Theme;
use crate::analysis::simulate::bots::Bot;
use crate::analysis::{AdvisedPosition, sort_descending};
use crate::game::Position;
use crate::text::Result;

/// How many decisions are searched: at least so many, and so many more for each one wanted.
const LEAST_SAMPLED: usize = 10_000;
const SAMPLED_PER_QUESTION: usize = 200;
/// A move is one that a sensible player might make only if it is among so many best.
const PLAUSIBLE: usize = 3;

pub(crate) struct DrillQuestion {
    /// Its `played` is the wrong move that makes it a question.
    pub(crate) judged: GradedMove,
    /// The file of the game in which that was played.
    pub(crate) file: Option<String>,
    pub(crate) weight: f64,
}

#[derive(Default)]
struct KindTotals {
    cost: f64,
    questions: u32,
}

/// Keeps the `wanted` questions of the highest weight, in that order, with no position twice.
pub(crate) fn weightiest(questions: &mut Vec<DrillQuestion>, wanted: usize) {
    let mut seen = FxHashSet::default();
    sort_descending(questions, |question| question.weight);
    questions.retain(|question| seen.insert(question.judged.position.key()));
    questions.truncate(wanted);
}

impl Analyzer {
    /// Decisions from seeded best play that a sensible player gets wrong. The nth question of a kind of mistake weighs
    /// the total cost of that kind over n squared. So the kinds that are common and costly come first, and the kinds
    /// are mixed.
    pub(crate) fn traps(&self, seed: u64, theme: Option<Theme>, wanted: usize) -> Result<Vec<DrillQuestion>> {
        let guide = self.guide_without_search();
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut kinds = FxHashMap::<_, KindTotals>::default();
        for sampled in self.positions(&Bot::Optimal, seed).take(LEAST_SAMPLED + wanted * SAMPLED_PER_QUESTION) {
            let Some(judged) = self.likely_mistake(guide.as_ref(), sampled?.position) else { continue };
            let kind = kinds.entry(judged.mistake_kind()).or_default();
            kind.cost += judged.loss;
            if theme.is_none_or(|theme| theme.covers(&judged)) && seen.insert(judged.position.key()) {
                kind.questions += 1;
                found.push((kind.questions, judged));
            }
        }
        let question = |(rank, judged): (u32, GradedMove)| DrillQuestion {
            weight: kinds[&judged.mistake_kind()].cost / f64::from(rank * rank),
            judged,
            file: None,
        };
        let mut questions = found.into_iter().map(question).collect();
        weightiest(&mut questions, wanted);
        Ok(questions)
    }

    /// The move that a sensible player makes, if it is among the few best and yet loses enough to matter.
    fn likely_mistake(&self, guide: Option<&Guide>, position: Position) -> Option<GradedMove> {
        let advice = self.table.rank_moves(&position, RankBy::Score, usize::MAX);
        let advised = AdvisedPosition::new(position, advice, None);
        let position = &advised.position;
        let choices = advised.advice.choices();
        let (likely_move, worst_grade) = match (position.dice(), guide) {
            (Some(dice), Some(guide)) => {
                (guide.choose(self.rules(), position.card.state(), position.stage.rolls_left, dice), Grade::Mistake)
            }
            // Without a guide the move is a weaker guess, so it makes a question only if it loses little.
            (Some(_), None) => (advised.tempting()?, Grade::Inaccuracy),
            // A zero in the first open box, or the Yahtzee icon.
            (None, _) => (position.actions().next()?, Grade::Mistake),
        };
        let loss = choices.iter().take(PLAUSIBLE).find(|choice| choice.action() == likely_move)?.loss();
        (Grade::Inaccuracy..=worst_grade)
            .contains(&Grade::of_points(loss))
            .then(|| self.judge(position, likely_move, None))
    }
}
