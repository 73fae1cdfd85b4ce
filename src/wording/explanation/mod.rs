//! The explanation of `advise --why`: what a good player would say of the best move, in a few sentences.
//!
//! `analysis/advice/` chooses the move to compare with, the *alternative*, and computes the figures of both moves.
//! [`explain`] only chooses which figures to state:
//!
//! - With no alternative, it says in one sentence what the best move does.
//! - Otherwise it opens with a verdict, which says by how much the best move is better, or that either will do. The
//!   reasons follow, from [`boxes`] if the best move scores, and from [`plan`] and [`keeps`] if it rolls again.
//!   [`goals`] adds the chance of a goal.

mod boxes;
mod goals;
mod keeps;
mod plan;

use super::position::{move_as_gerund, move_as_verb, move_object};
use super::{capital, show_distinctly, spare_rolls};
use crate::analysis::advice::NEAR_TIE;
use crate::analysis::advice::reasons::Reasons;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::{AdvisedPosition, Choice};
use crate::dice::Keep;
use crate::game::Position;
use crate::rules::{Action, BoxId, Rules};
use crate::solver::TIE;

/// An explanation that would be longer than this leaves out its lesser reasons.
const MOST_WORDS: usize = 50;
/// A bonus is given as a reason if it accounts for this share of the difference between the moves.
const LEAST_SHARE: f64 = 0.4;
/// A smaller difference in the chance of the upper bonus is not worth saying.
const LEAST_BONUS_CHANCE: f64 = 0.015;

/// Returns `None` if the advice was computed without reasons.
pub(crate) fn explain(advised: &AdvisedPosition) -> Option<String> {
    let best = ExplainedMove::new(advised, advised.advice.best().action())?;
    let Some(alternative) = advised.alternative else { return Some(best.alone()) };
    let other = ExplainedMove::new(advised, alternative)?;
    let full = Comparison { best, other, is_brief: false }.explain();
    let fits = full.split_whitespace().count() <= MOST_WORDS;
    Some(if fits { full } else { Comparison { best, other, is_brief: true }.explain() })
}

/// One move, with its figures.
#[derive(Clone, Copy)]
struct ExplainedMove<'a> {
    advised: &'a AdvisedPosition,
    choice: &'a Choice,
    reasons: &'a Reasons,
}

/// The best move and its alternative.
struct Comparison<'a> {
    best: ExplainedMove<'a>,
    other: ExplainedMove<'a>,
    /// Whether to leave out the lesser reasons.
    is_brief: bool,
}

impl<'a> ExplainedMove<'a> {
    fn new(advised: &'a AdvisedPosition, action: Action) -> Option<Self> {
        let reasons = advised.reasons.iter().find(|reasons| reasons.action == action)?;
        Some(Self { advised, choice: advised.advice.find(action)?, reasons })
    }

    /// The sentence for a best move that has no alternative.
    fn alone(&self) -> String {
        let instruction = self.instruction();
        let Some(runner_up) = self.advised.advice.choices().get(1) else {
            return format!("{instruction}: it is the only legal move.");
        };
        let purpose = match self.choice.this_turn {
            Some(_) => " for this turn",
            None if self.advised.is_goal_in_play() => " for the goal",
            None => "",
        };
        let grade = match self.advised.loss(runner_up) {
            (_, Some(chance)) => self.advised.grade(runner_up).min(Grade::of_chance(chance)),
            (points, None) => Grade::of_points(points),
        };
        match self.action() {
            Action::Keep(_) if grade >= Grade::Mistake => {
                format!("{} is the clear choice{purpose}: it {}.", capital(&self.gerund()), self.plan_with_fallback())
            }
            Action::Keep(_) => format!("{instruction}{purpose}: it {}.", self.plan_with_fallback()),
            Action::Score(_) | Action::Pick(_) => {
                let effect = self.bonus_effect().map_or(String::new(), |effect| format!(", which {effect}"));
                let verdict =
                    if grade == Grade::Blunder { "nothing else comes close" } else { "it is the obvious choice" };
                format!("{instruction}{effect}: {verdict}{purpose}.")
            }
        }
    }

    fn action(&self) -> Action {
        self.choice.action()
    }

    fn position(&self) -> &'a Position {
        &self.advised.position
    }

    fn rules(&self) -> &'a Rules {
        self.position().rules()
    }

    fn box_name(&self, id: BoxId) -> &'a str {
        self.rules().box_name(id)
    }

    /// `Keep 66`, or `Take 18 in Sixes`.
    fn instruction(&self) -> String {
        capital(&self.verb())
    }

    fn verb(&self) -> String {
        let verb = match self.action() {
            Action::Keep(Keep::NONE) => "roll all the dice again".to_owned(),
            action => move_as_verb(self.position(), action),
        };
        verb + &spare_rolls::if_spent(self.position(), self.action())
    }

    fn gerund(&self) -> String {
        match self.action() {
            Action::Keep(Keep::NONE) => "rolling all the dice again".to_owned(),
            action => move_as_gerund(self.position(), action),
        }
    }
}

impl Comparison<'_> {
    fn explain(&self) -> String {
        let mut sentences = vec![self.verdict()];
        sentences.extend(if self.is_decided_by_goal() { self.goal_reasons() } else { self.score_reasons() });
        // After a verdict that offers both moves, "it" could be either.
        let with_subject = |sentence: &String| match sentence.strip_prefix("it ") {
            Some(rest) if self.is_close() || self.third_move().is_some() => format!("The first {rest}."),
            _ => capital(sentence) + ".",
        };
        sentences.iter().map(with_subject).collect::<Vec<_>>().join(" ")
    }

    fn verdict(&self) -> String {
        let Self { best, other, .. } = self;
        let instruction = best.instruction();
        if self.is_close() {
            return format!("{instruction}, or {}: either will do{}", other.verb(), self.small_lead());
        }
        if let Some(third) = self.third_move() {
            return format!("{instruction}, or {}: either will do, and both beat {}", third.verb(), other.gerund());
        }
        if self.is_decided_by_goal() {
            return format!("{instruction}: {}", self.goal_chances());
        }
        let do_both_score = best.choice.scored_box().and(other.choice.scored_box()).is_some();
        let other_name = if do_both_score { move_object(other.position(), other.action()) } else { other.gerund() };
        match best.choice.this_turn.zip(other.choice.this_turn) {
            Some(means) => {
                let [more, less] = show_distinctly(means.into(), 1, show_points);
                format!("{instruction}: it brings {more} this turn, against {less} for {other_name}")
            }
            None if best.advised.is_goal_in_play() => {
                format!("{instruction}: it is as good for the goal as {other_name}, and {} better", points(self.lead()))
            }
            None => format!("{instruction}: it is {} better than {other_name}", points(self.lead())),
        }
    }

    /// Ends the verdict on two moves that are close.
    fn small_lead(&self) -> String {
        let loss = self.other.choice.loss();
        if self.is_decided_by_goal() {
            ", though the first has slightly the better chance".to_owned()
        } else if self.best.choice.this_turn.is_some() && loss > TIE {
            format!(", though the first brings {} more this turn", points(loss))
        } else if self.best.choice.this_turn.is_some() {
            " for this turn".to_owned()
        } else if self.best.advised.is_goal_in_play() {
            " for the goal".to_owned()
        } else if self.lead() >= NEAR_TIE {
            format!(", though the first is {} better", points(self.lead()))
        } else if self.lead() > TIE {
            ", as it is a toss-up".to_owned()
        } else {
            ", as they are worth the same".to_owned()
        }
    }

    /// The reasons why the best move is better for the expected score, or for this turn's points.
    fn score_reasons(&self) -> Vec<String> {
        match self.best.action() {
            Action::Keep(_) => self.keep_reasons(),
            _ if self.best.choice.this_turn.is_some() || self.lead() <= TIE => Vec::new(),
            Action::Score(_) | Action::Pick(_) => self.box_reasons(),
        }
    }

    /// The runner-up, if it will do as well as the best move and the alternative will not.
    fn third_move(&self) -> Option<ExplainedMove<'_>> {
        let advised = self.best.advised;
        let is_held = self.other.choice.scored_box().is_some_and(|id| self.best.reasons.plan.made_box == Some(id));
        let is_worth_naming =
            !self.is_close() && !self.has_same_aim() && !is_held && self.best.choice.this_turn.is_none();
        let third = advised.just_as_good().filter(|_| is_worth_naming)?;
        ExplainedMove::new(advised, third.action())
    }

    fn is_close(&self) -> bool {
        self.best.advised.is_close(self.other.choice)
    }

    /// Whether the advice is for a goal, and the moves differ in its chance.
    fn is_decided_by_goal(&self) -> bool {
        self.best.advised.goal.is_some() && self.other.choice.loss() > TIE
    }

    /// The best move's expected score minus the alternative's. It can be negative, if the advice is for something else.
    fn lead(&self) -> f64 {
        self.best.reasons.remaining - self.other.reasons.remaining
    }

    /// What the best move gains in expected points from the upper bonus.
    fn upper_bonus_gain(&self) -> f64 {
        self.best.reasons.box_means.upper_bonus() - self.other.reasons.box_means.upper_bonus()
    }

    fn yahtzee_bonus_gain(&self) -> f64 {
        self.best.reasons.box_means.yahtzee_bonus() - self.other.reasons.box_means.yahtzee_bonus()
    }

    /// Whether a gain is a large enough part of the best move's lead to be given as a reason.
    fn is_reason(&self, gain: f64) -> bool {
        self.lead() > TIE && gain >= LEAST_SHARE * self.lead()
    }

    /// The chance of the upper bonus after each move, if that is a reason.
    fn upper_bonus_chances(&self) -> Option<[String; 2]> {
        let bonus = f64::from(self.best.rules().upper_bonus());
        let gain = self.upper_bonus_gain();
        (self.is_reason(gain) && gain >= LEAST_BONUS_CHANCE * bonus)
            .then(|| [self.best, self.other].map(|side| percent(side.reasons.box_means.upper_bonus() / bonus)))
    }
}

/// A difference in points: `1 point`, `2.4 points`, `0.03 points`, or `a hair`.
fn points(difference: f64) -> String {
    match difference {
        ..0.005 => "a hair".to_owned(),
        ..0.095 => format!("{difference:.2} points"),
        0.95..1.05 => "1 point".to_owned(),
        _ => format!("{} points", show_points(difference, usize::from(difference < 9.95))),
    }
}

/// A mean score, to a whole point unless it is small.
fn mean_score(mean: f64) -> String {
    show_points(mean, usize::from(mean < 4.95))
}

/// Points without a trailing `.0`, and never below 0.
fn show_points(points: f64, decimals: usize) -> String {
    format!("{:.decimals$}", points.max(0.0)).trim_end_matches(".0").to_owned()
}

fn percent(chance: f64) -> String {
    percent_in_words(if chance < TIE { 0.0 } else { chance }, 0)
}

/// A percentage with `under` and `over` in place of `<` and `>`.
fn percent_in_words(chance: f64, decimals: usize) -> String {
    super::percent(chance, decimals).replace('<', "under ").replace('>', "over ")
}
