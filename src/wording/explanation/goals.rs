//! The reasons for a move that is best for a goal: its chance, and why points are given up for it.

use super::{Comparison, percent_in_words, points};
use crate::game::GoalKind;
use crate::rules::Action;
use crate::solver::TIE;
use crate::wording::show_distinctly;

/// A cost in expected score is stated from this many points.
const LEAST_COST: f64 = 0.5;

impl Comparison<'_> {
    /// The chance of the goal after each move, as a clause.
    pub(super) fn goal_chances(&self) -> String {
        let Self { best, other, .. } = self;
        let goal = match best.advised.goal.as_ref().map(|(goal, _)| goal.kind()) {
            Some(GoalKind::Target(target)) => format!("reaching {target}"),
            _ => "winning".to_owned(),
        };
        let chances = [best, other].map(|side| side.choice.chance().unwrap_or(0.0));
        let [more, less] = show_distinctly(chances, 0, percent_in_words);
        format!("your chance of {goal} is then {more}, against {less} for {}", other.gerund())
    }

    pub(super) fn goal_reasons(&self) -> Vec<String> {
        let best = &self.best;
        let mut reasons = match best.action() {
            Action::Keep(_) if self.is_close() => self.keep_reasons(),
            Action::Keep(_) => vec![format!("it {}", best.plan())],
            _ if self.lead() > TIE => self.box_reasons(),
            _ => Vec::new(),
        };
        if self.lead() < -LEAST_COST && !(self.is_brief && self.is_close()) {
            reasons.push(self.cost());
        }
        reasons
    }

    /// Says what the best move costs in expected score, and how that helps.
    fn cost(&self) -> String {
        let Self { best, other, .. } = self;
        let cost = format!("it costs {} on average", points(-self.lead()));
        let [own_sd, other_sd] = [best, other].map(|side| side.reasons.box_means.summary().sd());
        match (best.choice.scored_box(), other.choice.scored_box()) {
            (Some(_), Some(id)) if own_sd > other_sd => {
                format!("{cost}, but keeps {} open for a big score", best.box_name(id))
            }
            (Some(_), _) if own_sd < other_sd => format!("{cost}, but leaves less to luck"),
            _ => cost,
        }
    }
}
