//! The sentences of `advise --why`: why the best move beats one other move, the alternative.
//!
//! `analysis/advice/reasons.rs` computes the figures, as one [`Reasons`] for each move, and `wording/reasons.rs` prints
//! the result. [`Explanation::new`] only chooses which figures to state. It writes up to four parts:
//!
//! 1. **The best move's plan**, if it is a keep: what it plays for, and how often that succeeds.
//! 2. **The verdict**: by how much the best move is better. It is measured in the chance of the goal, if there is one
//!    and the moves differ in it. Otherwise it is measured in the points of this turn, if the advice is for those, or
//!    else in expected score.
//! 3. **The alternative's plan**, if it is a keep.
//! 4. **The alternative's merit**: its largest advantage in something that it plays for. Only a verdict in expected
//!    score has this part, and only if the moves do not tie.
//!
//! A move's expected points are a sum over the score sources: the open boxes and the two bonuses. An [`Advantage`] is
//! a source from which one move expects more than the other. A verdict in expected score gives the best move's largest
//! advantage as its reason, and the second largest too if that is at least 30% as large.

use super::position::move_as_gerund;
use super::{capital, show_distinctly, spare_rolls};
use crate::analysis::AdvisedPosition;
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::{BoxOutcome, Reasons};
use crate::analysis::forecast::ScoreSource;
use crate::analysis::sort_descending;
use crate::dice::Keep;
use crate::game::{Goal, Position};
use crate::rules::{Action, BoxId};
use crate::solver::TIE;
use crate::text::list;

/// A difference of fewer points than this in a score source is no advantage.
const LEAST_ADVANTAGE: f64 = 0.01;
/// A second advantage is stated if it is at least this fraction of the first.
const LEAST_SECOND_ADVANTAGE: f64 = 0.3;
/// The alternative's merit is stated if it is at least this many points.
const LEAST_MERIT: f64 = 0.3;
/// A plan mentions a zero if the turn ends in it with at least this chance.
const LEAST_ZERO_CHANCE: f64 = 0.3;
/// The chances of a goal after a plan's success and after its failure are stated if they differ by more than this.
const LEAST_STAKE: f64 = 0.05;
/// The start of some clauses. Where two in a row have it, the second drops it.
const YOU_CAN_EXPECT: &str = "you can expect ";

pub(crate) struct Explanation {
    /// The best move's plan, and the verdict.
    pub(crate) lead: String,
    /// The alternative's plan and its merit. It may be empty.
    pub(crate) other_side: String,
}

/// Writes the sentences that compare two moves in a position.
struct Explainer<'a> {
    position: &'a Position,
    best: &'a Reasons,
    alternative: &'a Reasons,
}

/// A score source from which one move expects more points than another.
struct Advantage {
    source: ScoreSource,
    /// The points expected from the source after the move that has the advantage.
    own_mean: f64,
    /// The points expected from it after the other move.
    other_mean: f64,
}

impl Advantage {
    fn points(&self) -> f64 {
        self.own_mean - self.other_mean
    }
}

impl Explanation {
    /// Compares the first move in `advised.reasons`, which is the best, with the last. Returns `None` if the advice was
    /// computed without reasons.
    pub(crate) fn new(advised: &AdvisedPosition) -> Option<Self> {
        let position = &advised.position;
        let best = advised.reasons.first()?;
        let Some(alternative) = advised.reasons[1..].last() else {
            return Some(Self { lead: "It is the only legal move.".to_owned(), other_side: String::new() });
        };
        let explainer = Explainer { position, best, alternative };
        let best_choice = advised.advice.find(best.action)?;
        let alternative_choice = advised.advice.find(alternative.action)?;
        let is_tie = alternative_choice.loss() <= TIE;
        let goal_chances = best_choice.chance().zip(alternative_choice.chance());

        // A plan names its move, so the sentence after it begins with a pronoun.
        let best_plan = explainer.describe_plan(best);
        let alternative_plan = explainer.describe_plan(alternative);
        let subject = if best_plan.is_some() { "That".to_owned() } else { capital(&explainer.name_move(best)) };
        let alternative_subject =
            if alternative_plan.is_some() { "It".to_owned() } else { capital(&explainer.name_move(alternative)) };

        let mut merit = None;
        let verdict = if let Some((goal, _)) = &advised.goal
            && let Some(chances) = goal_chances
            && !is_tie
        {
            explainer.verdict_by_goal(&subject, goal, chances.into())
        } else if let Some(means) = best_choice.this_turn.zip(alternative_choice.this_turn) {
            explainer.verdict_by_this_turn(&subject, means.into(), is_tie)
        } else {
            if explainer.score_difference() > TIE {
                merit = explainer
                    .alternative_merit()
                    .map(|clause| format!("{alternative_subject} has its merit: {clause}."));
            }
            let mut verdict = explainer.verdict_by_score(&subject);
            if advised.is_goal_in_play() {
                verdict += " The chance of the goal is the same either way.";
            }
            verdict
        };
        Some(Self { lead: join(&[best_plan, Some(verdict)]), other_side: join(&[alternative_plan, merit]) })
    }
}

/// The plan of one move.
impl Explainer<'_> {
    /// Says what a keep plays for, how often that succeeds, and any likely zero. Other moves have no plan.
    fn describe_plan(&self, reasons: &Reasons) -> Option<String> {
        let Action::Keep(keep) = reasons.action else { return None };
        let plan = &reasons.plan;
        let subject = capital(&self.name_move(reasons));
        if plan.targets.is_empty() {
            return Some(format!("{subject} {}.", self.describe_keep_without_target(keep, reasons)));
        }
        let fallback = match plan.made_box {
            // In Slots nothing is safe, because a spin can lose the turn.
            Some(id) if !self.position.rules().has_spins() => {
                format!("has {} to fall back on, and ", self.name_fallback(keep, id))
            }
            _ => String::new(),
        };
        let targets = list(plan.targets.iter().map(|&(target, _)| self.name_target(target)), "or");
        let success = percent_in_words(plan.chance(), 0);
        let likely_zero =
            reasons.outcomes_as_advised.iter().find(|result| result.mean == 0.0 && result.chance >= LEAST_ZERO_CHANCE);
        let risk = match likely_zero {
            Some(zero) if zero.chance + plan.chance() > 1.0 - TIE => {
                format!("; otherwise it ends in a zero in {}", self.box_name(zero.id))
            }
            Some(zero) => {
                let chance = percent_in_words(zero.chance, 0);
                format!("; {chance} of the time it ends in a zero in {}", self.box_name(zero.id))
            }
            None => String::new(),
        };
        Some(format!("{subject} {fallback}plays for {targets}, which comes off {success} of the time{risk}."))
    }

    /// Describes a keep that plays for no particular box, by the likeliest outcome of its turn.
    fn describe_keep_without_target(&self, keep: Keep, reasons: &Reasons) -> String {
        let rules = self.position.rules();
        let BoxOutcome { id, chance, mean } = reasons.outcomes_as_advised[0];
        let name = self.box_name(id);
        let has_fixed_pay = rules.usual_pay(id).is_some();
        let purpose = match keep.size() {
            0 => "starts afresh",
            5 if rules.has_spins() => "plays for what the reels may bring",
            _ if mean > 0.0 && !has_fixed_pay && !rules.upper_boxes().has(id) => "plays for a high total",
            _ if reasons.plan.made_box == Some(id) => "has nothing more to play for",
            _ => "plays for no box in particular",
        };
        let how_often =
            if chance < 1.0 - TIE { format!(" {} of the time", percent_in_words(chance, 0)) } else { String::new() };
        if mean == 0.0 {
            format!("{purpose}, and ends in a zero in {name}{how_often}")
        } else if has_fixed_pay {
            format!("{purpose}, and ends in {name}{how_often}")
        } else {
            format!("{purpose}, and ends in {name}{how_often}, for {} on average", show_points(mean, 1))
        }
    }

    /// Names a box that the kept dice make by themselves: `Small Straight`, or `12 in Fours`.
    fn name_fallback(&self, keep: Keep, id: BoxId) -> String {
        let name = self.box_name(id);
        match self.position.rules().box_definition(id).face() {
            Some(face) => format!("{} in {name}", face * keep.counts()[usize::from(face - 1)]),
            None => name.to_owned(),
        }
    }

    fn name_target(&self, target: KeepTarget) -> String {
        let dice = |least: u8| {
            let number = ["two", "three", "four", "five", "six"][usize::from(least - 2)];
            let is_all = usize::from(least) == self.position.rules().dice().get();
            if is_all { number.to_owned() } else { format!("at least {number}") }
        };
        match target {
            KeepTarget::Made(id) => self.box_name(id).to_owned(),
            KeepTarget::Upper(id, least) => format!("{} {}", dice(least), self.box_name(id)),
            KeepTarget::Bonus(id, least) => format!("the bonus with {} {}", dice(least), self.box_name(id)),
            KeepTarget::AnotherYahtzee => format!("a {} bonus", self.position.rules().yahtzee_name()),
        }
    }

    fn name_move(&self, reasons: &Reasons) -> String {
        move_as_gerund(self.position, reasons.action)
    }

    fn box_name(&self, id: BoxId) -> &str {
        self.position.rules().box_name(id)
    }
}

/// The three kinds of verdict. `subject` stands for the best move, and a pair of figures has the best move's first.
impl Explainer<'_> {
    /// The best move's expected score minus the alternative's. It can be negative, if the advice is for something else.
    fn score_difference(&self) -> f64 {
        self.best.remaining - self.alternative.remaining
    }

    fn verdict_by_score(&self, subject: &str) -> String {
        let alternative = self.name_move(self.alternative);
        let difference = match self.score_difference() {
            ..=TIE => return format!("{subject} is just as good as {alternative}."),
            ..0.005 => "a hair".to_owned(),
            points @ ..0.1 => format!("only {points:.2} points"),
            points => format!("{points:.1} points"),
        };
        format!("{subject} is {difference} better than {alternative}{}.", self.main_advantages(": "))
    }

    fn verdict_by_this_turn(&self, subject: &str, means: [f64; 2], is_tie: bool) -> String {
        let alternative = self.name_move(self.alternative);
        if is_tie {
            return format!("{subject} brings just as much this turn as {alternative}.");
        }
        let [best_mean, alternative_mean] = show_distinctly(means, 1, show_points);
        format!("{subject} brings {best_mean} this turn, against {alternative_mean} for {alternative}.")
    }

    fn verdict_by_goal(&self, subject: &str, goal: &Goal, chances: [f64; 2]) -> String {
        let [best_chance, alternative_chance] = show_distinctly(chances, 0, percent_in_words);
        let goal = goal.describe();
        let alternative = self.name_move(self.alternative);
        let verdict = format!(
            "{subject} puts your chance of {goal} at {best_chance}, against {alternative_chance} for {alternative}."
        );
        join(&[Some(verdict), self.effect_on_score(), self.chances_after_plan()])
    }

    /// Says what the best move for a goal does to the expected score. A move that scores a box has no plan to explain
    /// it, so its advantages are stated here.
    fn effect_on_score(&self) -> Option<String> {
        let scores_box = matches!(self.best.action, Action::Score(_));
        let advantages = |prefix| if scores_box { self.main_advantages(prefix) } else { String::new() };
        match self.score_difference() {
            difference @ ..-0.05 => {
                Some(format!("It costs {:.1} points on average{}.", -difference, advantages(", though ")))
            }
            difference @ 0.05.. if scores_box => {
                Some(format!("It is also {difference:.1} points better on average{}.", advantages(": ")))
            }
            _ => None,
        }
    }

    /// Gives the chance of the goal if the best move's plan succeeds, and if it fails.
    fn chances_after_plan(&self) -> Option<String> {
        let plan = &self.best.plan;
        let [after_success, after_failure] = plan.values_if_hit_and_missed;
        let can_fail = !plan.targets.is_empty() && plan.chance() < 1.0 - TIE;
        if can_fail && after_success > after_failure + LEAST_STAKE {
            let show = |chance: f64| percent_in_words(if chance < TIE { 0.0 } else { chance }, 0);
            Some(format!(
                "Make it, and your chance is {}; miss, and it is {}.",
                show(after_success),
                show(after_failure)
            ))
        } else {
            None
        }
    }
}

/// The advantages of one move over the other.
impl Explainer<'_> {
    /// States the best move's one or two largest advantages after `prefix`. It is empty if the move has none.
    fn main_advantages(&self, prefix: &str) -> String {
        if let Some(clause) = self.saved_roll(self.best, self.alternative) {
            return format!("{prefix}{clause}");
        }
        let advantages = self.advantages(self.best, self.alternative);
        let Some(largest) = advantages.first() else { return String::new() };
        let first = self.describe_advantage(largest, self.best, self.alternative);
        match advantages.get(1) {
            Some(next) if next.points() >= LEAST_SECOND_ADVANTAGE * largest.points() => {
                let second = self.describe_advantage(next, self.best, self.alternative);
                match second.strip_prefix(YOU_CAN_EXPECT) {
                    Some(shortened) if first.starts_with(YOU_CAN_EXPECT) => format!("{prefix}{first}, and {shortened}"),
                    _ => format!("{prefix}{first}, and {second}"),
                }
            }
            _ => format!("{prefix}{first}"),
        }
    }

    /// States the alternative's largest advantage among the sources that a player would choose it for. Those are a box
    /// that either move scores, and the alternative's targets or, if it has none, the box that its turn most often ends
    /// in.
    fn alternative_merit(&self) -> Option<String> {
        let &Self { best, alternative, .. } = self;
        if let Some(clause) = self.saved_roll(alternative, best) {
            return Some(clause);
        }
        let is_played_for = |source| match source {
            ScoreSource::Box(id) if [alternative.action, best.action].contains(&Action::Score(id)) => true,
            ScoreSource::Box(id) if alternative.plan.targets.is_empty() => alternative.outcomes_as_advised[0].id == id,
            _ => alternative.plan.targets.iter().any(|(target, _)| target.adds_to(source)),
        };
        let advantages = self.advantages(alternative, best);
        let merit =
            advantages.iter().find(|advantage| is_played_for(advantage.source) && advantage.points() >= LEAST_MERIT)?;
        Some(self.describe_advantage(merit, alternative, best))
    }

    /// A clause that says that `own` saves a spare roll which `other` spends. The roll adds a little to every box, so
    /// it stands in place of those advantages.
    fn saved_roll(&self, own: &Reasons, other: &Reasons) -> Option<String> {
        let points =
            own.saved_roll_worth.filter(|&points| points >= LEAST_MERIT && self.position.spends(other.action))?;
        let one = spare_rolls::one_of(self.position.rules(), self.position.spare_rolls_in_hand());
        Some(format!("it saves {one}, which is worth {} points in the later turns", show_points(points, 1)))
    }

    /// The advantages of `own` over `other`, the largest first.
    fn advantages(&self, own: &Reasons, other: &Reasons) -> Vec<Advantage> {
        let card = &self.position.card;
        let mut advantages = Vec::new();
        for ((source, own_mean), (_, other_mean)) in own.to_come(card).into_iter().zip(other.to_come(card)) {
            let advantage = Advantage { source, own_mean, other_mean };
            if advantage.points() >= LEAST_ADVANTAGE {
                advantages.push(advantage);
            }
        }
        sort_descending(&mut advantages, |advantage| advantage.points());
        advantages
    }

    /// A clause that states an advantage of `own` over `other`.
    fn describe_advantage(&self, advantage: &Advantage, own: &Reasons, other: &Reasons) -> String {
        let means = [advantage.own_mean, advantage.other_mean];
        let [more, less] = show_distinctly(means, 1, show_points);
        match advantage.source {
            ScoreSource::Box(id) if other.action == Action::Score(id) => {
                format!("it saves {}, which will average {more}", self.box_name(id))
            }
            ScoreSource::Box(id) if own.action == Action::Score(id) => {
                format!("it beats the {less} that {} would otherwise average", self.box_name(id))
            }
            ScoreSource::Box(id) => format!("{YOU_CAN_EXPECT}{more} in {} instead of {less}", self.box_name(id)),
            ScoreSource::YahtzeeBonus => {
                format!("{YOU_CAN_EXPECT}{more} in {} bonuses instead of {less}", self.position.rules().yahtzee_name())
            }
            // The upper bonus is won whole or not at all, so its mean is stated as a chance.
            ScoreSource::UpperBonus => {
                let chances = means.map(|mean| mean / f64::from(self.position.rules().upper_bonus()));
                let [more, less] = show_distinctly(chances, 0, percent_in_words);
                if more == "100%" {
                    format!("it makes sure of the upper bonus, whose chance would otherwise be {less}")
                } else if less == "0%" {
                    format!("it keeps the upper bonus alive, with a chance of {more}")
                } else {
                    format!("your chance of the upper bonus is {more} instead of {less}")
                }
            }
        }
    }
}

/// Joins the sentences that are present.
fn join(sentences: &[Option<String>]) -> String {
    sentences.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ")
}

/// Points without a trailing `.0`, and never below 0.
fn show_points(points: f64, decimals: usize) -> String {
    format!("{:.decimals$}", points.max(0.0)).trim_end_matches(".0").to_owned()
}

/// A percentage with `under` and `over` in place of `<` and `>`.
fn percent_in_words(chance: f64, decimals: usize) -> String {
    super::percent(chance, decimals).replace('<', "under ").replace('>', "over ")
}
