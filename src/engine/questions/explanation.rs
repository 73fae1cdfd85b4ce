//! The JSON fields that `why` adds to the reply to `advise`: the figures of each compared move, and the explanation.

use serde::Serialize;

use crate::analysis::AdvisedPosition;
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::Reasons;
use crate::engine::reply::{Pairs, source_id};
use crate::game::Position;
use crate::rules::Action;
use crate::wording::explanation::explain;

#[derive(Serialize)]
pub(crate) struct ExplanationFields<'a> {
    /// The moves of [`AdvisedPosition::reasons`].
    why: Vec<WhyFields<'a>>,
    explanation: String,
}

#[derive(Serialize)]
struct WhyFields<'a> {
    action: String,
    /// Under play for score, even with a goal, so that they agree with `remaining`.
    endings: Vec<OutcomeFields<'a>>,
    upper_bonus_chance: Option<f64>,
    sd: f64,
    remaining: Pairs<&'a str, f64>,
    plays_for: Vec<TargetFields<'a>>,
}

#[derive(Serialize)]
struct OutcomeFields<'a> {
    r#box: &'a str,
    chance: f64,
    mean: f64,
}

#[derive(Serialize)]
struct TargetFields<'a> {
    r#box: &'a str,
    /// In an upper box, the fewest that count.
    dice: Option<u8>,
    chance: f64,
    odds: f64,
}

impl<'a> ExplanationFields<'a> {
    /// Nothing for advice without reasons.
    pub fn new(advised: &'a AdvisedPosition) -> Option<Self> {
        let explanation = explain(advised)?;
        let why = advised.reasons.iter().map(|reasons| WhyFields::new(&advised.position, reasons)).collect();
        Some(Self { why, explanation })
    }
}

impl<'a> WhyFields<'a> {
    fn new(position: &'a Position, reasons: &Reasons) -> Self {
        let rules = position.rules();
        let outcomes = reasons.outcomes_for_score.iter();
        let of_target = |&(target, chance): &(KeepTarget, f64)| {
            let (name, dice) = match target {
                KeepTarget::Made(id) => (rules.box_definition(id).id.as_str(), None),
                KeepTarget::Upper(id, dice) | KeepTarget::Bonus(id, dice) => {
                    (rules.box_definition(id).id.as_str(), Some(dice))
                }
                KeepTarget::AnotherYahtzee => ("yahtzee-bonus", None),
            };
            let odds = if let Action::Keep(keep) = reasons.action { target.odds(position, keep) } else { 0.0 };
            TargetFields { r#box: name, dice, chance, odds }
        };
        Self {
            action: rules.action_text(reasons.action),
            endings: outcomes
                .map(|outcome| OutcomeFields {
                    r#box: &rules.box_definition(outcome.id).id,
                    chance: outcome.chance,
                    mean: outcome.mean,
                })
                .collect(),
            upper_bonus_chance: reasons.box_means.summary().upper_bonus_chance(&position.card),
            sd: reasons.box_means.summary().sd(),
            remaining: Pairs(
                reasons
                    .to_come(&position.card)
                    .iter()
                    .map(|&(source, points)| (source_id(rules, source), points))
                    .collect(),
            ),
            plays_for: reasons.plan.targets.iter().map(of_target).collect(),
        }
    }
}
