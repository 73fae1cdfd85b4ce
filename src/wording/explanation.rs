//! Why one move beats another, as a good player would say it. Every clause states a figure of the reasons.

use super::position::doing;
use super::{capital, told_apart};
use crate::analysis::AdvisedPosition;
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::{BoxOutcome, Reasons};
use crate::analysis::forecast::score_source::ScoreSource;
use crate::dice::Keep;
use crate::game::{Goal, Position};
use crate::rules::{Action, BoxId};
use crate::solver::TIE;
use crate::text::list;

/// A second gain is told if it is this share of the first, a zero if it is so likely, and a merit if it is so many points.
const NOTABLE: f64 = 0.3;
const EXPECT: &str = "you can expect ";

pub(crate) struct Explanation {
    /// What the best move plays for, and what makes it better.
    pub(crate) lead: String,
    /// What the other move has to offer. It may be empty.
    pub(crate) other_side: String,
}

struct Explainer<'a> {
    position: &'a Position,
}

impl Explanation {
    /// Of the first of the advice's reasons against the last, if it has any.
    pub(crate) fn new(advised: &AdvisedPosition) -> Option<Self> {
        let teller = Explainer { position: &advised.position };
        let best = advised.reasons.first()?;
        let Some(rival) = advised.reasons[1..].last() else {
            return Some(Self { lead: "It is the only legal move.".to_owned(), other_side: String::new() });
        };
        let first = advised.advice.find(best.action)?;
        let second = advised.advice.find(rival.action)?;
        let plan = teller.plan(best);
        let other_plan = teller.plan(rival);
        let other = doing(teller.position, rival.action);
        let subject = if plan.is_some() { "That".to_owned() } else { capital(&doing(teller.position, best.action)) };
        let moves = [best, rival];
        let is_tie = second.loss() <= TIE;
        let goal = advised.goal.as_ref().zip(first.chance().zip(second.chance()));
        let (verdict, merit) = match (goal, first.this_turn.zip(second.this_turn)) {
            (Some(((goal, _), chances)), _) if !is_tie => (teller.for_goal(&subject, goal, chances, moves), None),
            (_, Some(means)) => (for_this_turn(&subject, &other, means, is_tie), None),
            (goal, None) => {
                let is_even = goal.is_some() && advised.is_goal_in_play();
                let even = if is_even { " The chance of the goal is the same either way." } else { "" };
                let merit = teller.merit([rival, best]).filter(|_| best.remaining - rival.remaining > TIE);
                (teller.for_score(&subject, moves) + even, merit)
            }
        };
        let other = if other_plan.is_some() { "It".to_owned() } else { capital(&other) };
        let merit = merit.map(|gain| format!("{other} has its merit: {gain}."));
        Some(Self { lead: joined([plan, Some(verdict)]), other_side: joined([other_plan, merit]) })
    }
}

fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The verdict where the points of this turn are all that counts.
fn for_this_turn(subject: &str, other: &str, means: (f64, f64), is_tie: bool) -> String {
    if is_tie {
        return format!("{subject} brings just as much this turn as {other}.");
    }
    let [own, others] = told_apart(means.into(), 1, points);
    format!("{subject} brings {own} this turn, against {others} for {other}.")
}

fn size((_, [own, other]): &(ScoreSource, [f64; 2])) -> f64 {
    own - other
}

fn points(number: f64, decimals: usize) -> String {
    format!("{:.decimals$}", number.max(0.0)).trim_end_matches(".0").to_owned()
}

fn percent(chance: f64, decimals: usize) -> String {
    super::percent(chance, decimals).replace('<', "under ").replace('>', "over ")
}

/// What a plan does to the chance of a goal.
fn stakes(Reasons { plan, .. }: &Reasons) -> Option<String> {
    let [won, lost] = plan.worths.map(|chance| percent(if chance < TIE { 0.0 } else { chance }, 0));
    let is_telling = !plan.prizes.is_empty() && plan.chance() < 1.0 - TIE && plan.worths[0] > plan.worths[1] + 0.05;
    is_telling.then(|| format!("Make it, and your chance is {won}; miss, and it is {lost}."))
}

impl Explainer<'_> {
    fn name(&self, id: BoxId) -> &str {
        &self.position.rules().category(id).name
    }

    /// What a keep plays for, and how often that comes off.
    fn plan(&self, Reasons { action, plan, results, .. }: &Reasons) -> Option<String> {
        let &Action::Keep(keep) = action else { return None };
        let in_hand = plan.in_hand.map_or(String::new(), |id| match self.position.rules().category(id).face() {
            Some(face) => format!(
                "has {} in {} to fall back on, and ",
                face * keep.counts()[usize::from(face - 1)],
                self.name(id)
            ),
            None => format!("has {} to fall back on, and ", self.name(id)),
        });
        // The reels can take any dice away.
        let in_hand = if self.position.rules().has_spins() { "" } else { &in_hand };
        let subject = capital(&doing(self.position, *action));
        if plan.prizes.is_empty() {
            return Some(format!("{subject} {}.", self.aimless(keep, plan.in_hand, &results[0])));
        }
        let prizes = list(plan.prizes.iter().map(|&(prize, _)| self.prize(prize)), "or");
        let zero = results.iter().find(|it| it.mean == 0.0 && it.chance >= NOTABLE);
        let zero = zero.map_or(String::new(), |it| {
            if it.chance + plan.chance() > 1.0 - TIE {
                format!("; otherwise it ends in a zero in {}", self.name(it.id))
            } else {
                format!("; {} of the time it ends in a zero in {}", percent(it.chance, 0), self.name(it.id))
            }
        });
        Some(format!(
            "{subject} {in_hand}plays for {prizes}, which comes off {} of the time{zero}.",
            percent(plan.chance(), 0)
        ))
    }

    fn prize(&self, prize: KeepTarget) -> String {
        let dice = |least: u8| ["at least two", "at least three", "at least four", "five"][usize::from(least - 2)];
        match prize {
            KeepTarget::Made(id) => self.name(id).to_owned(),
            KeepTarget::Upper(id, least) => format!("{} {}", dice(least), self.name(id)),
            KeepTarget::Bonus(id, least) => format!("the bonus with {} {}", dice(least), self.name(id)),
            KeepTarget::AnotherYahtzee => "a Yahtzee bonus".to_owned(),
        }
    }

    /// For a keep without a prize, by its likeliest result.
    fn aimless(&self, keep: Keep, in_hand: Option<BoxId>, &BoxOutcome { id, chance, mean }: &BoxOutcome) -> String {
        let rules = self.position.rules();
        let name = self.name(id);
        let is_for_total = mean > 0.0 && rules.fixed_pay(id).is_none() && !rules.upper_boxes().has(id);
        let aim = match keep.size() {
            0 => "starts afresh",
            5 => "plays for what the reels may bring",
            _ if is_for_total => "plays for a high total",
            _ if in_hand == Some(id) => "has nothing more to play for",
            _ => "plays for no box in particular",
        };
        let often = format!(" {} of the time", percent(chance, 0));
        let result = points(mean, 1);
        let often = if chance < 1.0 - TIE { &often } else { "" };
        match mean {
            0.0 => format!("{aim}, and ends in a zero in {name}{often}"),
            _ if rules.fixed_pay(id).is_some() => format!("{aim}, and ends in {name}{often}"),
            _ => format!("{aim}, and ends in {name}{often}, for {result} on average"),
        }
    }

    /// The verdict where the two moves give a goal different chances.
    fn for_goal(&self, subject: &str, goal: &Goal, chances: (f64, f64), [best, rival]: [&Reasons; 2]) -> String {
        let [own, others] = told_apart(chances.into(), 0, percent);
        let goal = goal.describe();
        let other = doing(self.position, rival.action);
        let verdict = format!("{subject} puts your chance of {goal} at {own}, against {others} for {other}.");
        joined([Some(verdict), self.price([best, rival]), stakes(best)])
    }

    /// The verdict by expected score.
    fn for_score(&self, subject: &str, [best, rival]: [&Reasons; 2]) -> String {
        let lead = best.remaining - rival.remaining;
        let other = doing(self.position, rival.action);
        let margin = match lead {
            ..=TIE => return format!("{subject} is just as good as {other}."),
            ..0.005 => "a hair".to_owned(),
            ..0.1 => format!("only {lead:.2} points"),
            _ => format!("{lead:.1} points"),
        };
        format!("{subject} is {margin} better than {other}{}.", self.grounds(": ", [best, rival]))
    }

    /// What a move for a goal does to the expected score. A box has no plan to speak for it, so it gets its grounds.
    fn price(&self, [best, rival]: [&Reasons; 2]) -> Option<String> {
        let is_box = matches!(best.action, Action::Score(_));
        let grounds = |lead| if is_box { self.grounds(lead, [best, rival]) } else { String::new() };
        match best.remaining - rival.remaining {
            lead @ ..-0.05 => Some(format!("It costs {:.1} points on average{}.", -lead, grounds(", though "))),
            lead @ 0.05.. if is_box => Some(format!("It is also {lead:.1} points better on average{}.", grounds(": "))),
            _ => None,
        }
    }

    /// What the first move gains on the second, the most first, each with both means.
    fn gains(&self, [own, other]: [&Reasons; 2]) -> Vec<(ScoreSource, [f64; 2])> {
        let pairs = own.to_come(&self.position.card).into_iter().zip(other.to_come(&self.position.card));
        let mut gains: Vec<_> = pairs.map(|((it, a), (_, b))| (it, [a, b])).filter(|it| size(it) >= 0.01).collect();
        gains.sort_by(|a, b| size(b).total_cmp(&size(a)));
        gains
    }

    /// The one or two things in which the first move gains most, after `lead`; or nothing.
    fn grounds(&self, lead: &str, moves: [&Reasons; 2]) -> String {
        let gains = self.gains(moves);
        let mut told =
            gains.iter().take(2).filter(|it| size(it) >= NOTABLE * size(&gains[0])).map(|&it| self.gain(it, moves));
        match (told.next(), told.next()) {
            (Some(first), Some(second)) => {
                let shortened = second.strip_prefix(EXPECT).filter(|_| first.starts_with(EXPECT));
                format!("{lead}{first}, and {}", shortened.unwrap_or(&second))
            }
            (first, _) => first.map_or(String::new(), |first| format!("{lead}{first}")),
        }
    }

    /// The most that the first move gains in something that it is made for.
    fn merit(&self, moves @ [own, other]: [&Reasons; 2]) -> Option<String> {
        let is_aim = |source| match source {
            ScoreSource::Box(id) if [own.action, other.action].contains(&Action::Score(id)) => true,
            ScoreSource::Box(id) if own.plan.prizes.is_empty() => own.results[0].id == id,
            _ => own.plan.prizes.iter().any(|(prize, _)| prize.brings(source)),
        };
        self.gains(moves).into_iter().find(|it| is_aim(it.0) && size(it) >= NOTABLE).map(|it| self.gain(it, moves))
    }

    fn gain(&self, (source, means): (ScoreSource, [f64; 2]), moves: [&Reasons; 2]) -> String {
        let [more, less] = told_apart(means, 1, points);
        let [own, other] = moves.map(|it| it.action);
        match source {
            ScoreSource::Box(id) if other == Action::Score(id) => {
                format!("it saves {}, which will average {more}", self.name(id))
            }
            ScoreSource::Box(id) if own == Action::Score(id) => {
                format!("it beats the {less} that {} would otherwise average", self.name(id))
            }
            ScoreSource::Box(id) => format!("{EXPECT}{more} in {} instead of {less}", self.name(id)),
            ScoreSource::YahtzeeBonus => format!("{EXPECT}{more} in Yahtzee bonuses instead of {less}"),
            ScoreSource::UpperBonus => {
                let chances = means.map(|mean| mean / f64::from(self.position.rules().upper_bonus()));
                match told_apart(chances, 0, percent).each_ref().map(String::as_str) {
                    ["100%", less] => {
                        format!("it makes sure of the upper bonus, whose chance would otherwise be {less}")
                    }
                    [more, "0%"] => format!("it keeps the upper bonus alive, with a chance of {more}"),
                    [more, less] => format!("your chance of the upper bonus is {more} instead of {less}"),
                }
            }
        }
    }
}
