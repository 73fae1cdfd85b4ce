//! Describes one keep: what it plays for, how often that comes, and what happens otherwise.
//!
//! The chance that is stated is that of rolling the target, for a player who plays for nothing else. Those are the odds
//! that players know, such as 42% for a third die of a pair.

use super::{ExplainedMove, percent};
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::BoxOutcome;
use crate::dice::Keep;
use crate::solver::TIE;

/// A way to miss is mentioned if it has this share of the misses.
const LEAST_SHARE_OF_MISSES: f64 = 0.3;
/// The chances of a goal after a hit and after a miss are stated if they differ by more than this.
const LEAST_STAKE: f64 = 0.05;

impl ExplainedMove<'_> {
    /// A predicate, such as `plays for Full House, which you get 33% of the time`.
    pub(super) fn plan(&self) -> String {
        match self.target() {
            Some(target) => format!("plays for {target}, which you get {} of the time", self.odds()),
            None => self.plan_without_target(),
        }
    }

    /// [`Self::plan`], and what happens if the keep misses.
    pub(super) fn plan_with_fallback(&self) -> String {
        self.plan() + &self.stakes().or_else(|| self.fallback()).unwrap_or_default()
    }

    /// A sentence about an alternative keep. `only` goes before its chance.
    pub(super) fn success(&self, only: &str) -> String {
        match self.target() {
            Some(target) => format!("{} gets {target} {only}{} of the time", self.gerund(), self.odds()),
            None => format!("{} {}", self.gerund(), self.plan_without_target()),
        }
    }

    pub(super) fn odds(&self) -> String {
        percent(self.reasons.plan.odds)
    }

    /// The name of the main target.
    pub(super) fn target(&self) -> Option<String> {
        let dice = |least: u8| {
            let number = ["one", "two", "three", "four", "five", "six"][usize::from(least - 1)];
            let is_all = usize::from(least) == self.rules().dice().get();
            if is_all { number.to_owned() } else { format!("at least {number}") }
        };
        Some(match self.reasons.plan.main_target()? {
            KeepTarget::Made(id) => self.box_name(id).to_owned(),
            KeepTarget::Upper(id, least) => format!("{} {}", dice(least), self.box_name(id)),
            KeepTarget::Bonus(id, 1) => format!("any {} to win the upper bonus", self.box_name(id)),
            KeepTarget::Bonus(id, least) => format!("{} {} to win the upper bonus", dice(least), self.box_name(id)),
            KeepTarget::AnotherYahtzee => format!("another {}", self.rules().yahtzee_name()),
        })
    }

    /// The chance of the goal if the keep hits its target, and if it misses.
    fn stakes(&self) -> Option<String> {
        let plan = &self.reasons.plan;
        let matters = plan.odds < 1.0 - TIE && plan.value_if_hit > plan.value_if_missed + LEAST_STAKE;
        let [hit, missed] = [plan.value_if_hit, plan.value_if_missed].map(percent);
        (self.advised.is_goal_in_play() && matters).then(|| match (&*hit, &*missed) {
            (_, "0%") => "; nothing else can reach the goal".to_owned(),
            ("100%", _) => "; that would make sure of the goal".to_owned(),
            _ => format!("; with it your chance of the goal is {hit}, and without it {missed}"),
        })
    }

    fn fallback(&self) -> Option<String> {
        let plan = &self.reasons.plan;
        let keep = self.choice.keep().filter(|_| !plan.targets.is_empty())?;
        // In Slots nothing is safe, because a spin can lose the turn.
        let is_safe = !self.rules().has_spins();
        if is_safe && plan.holds_upper_bonus {
            return Some(", with the upper bonus already safe".to_owned());
        }
        // A pair is not a made box, but it is what a miss usually scores.
        let own_box = plan.upper_box().filter(|&id| {
            keep.size() > 1 && plan.likeliest_miss.as_ref().is_some_and(|miss| miss.id == id && miss.mean > 0.0)
        });
        let Some(id) = plan.made_box.or(own_box).filter(|_| is_safe) else {
            return self.long_shot().or_else(|| Some(format!("; otherwise you {}", self.likeliest_miss()?)));
        };
        let name = self.box_name(id);
        Some(match self.rules().box_definition(id).face() {
            Some(face) => format!(", with {} in {name} to fall back on", face * keep.counts()[usize::from(face - 1)]),
            None => format!(", with {name} to fall back on"),
        })
    }

    /// Mentions a second target that is rare, but pays enough to be a reason for the keep.
    fn long_shot(&self) -> Option<String> {
        let is_aim = self.reasons.plan.targets.get(1)?.0 == KeepTarget::AnotherYahtzee;
        is_aim.then(|| format!(", and has a shot at another {}", self.rules().yahtzee_name()))
    }

    /// `usually take Chance`, or `take a zero in Ones`.
    pub(super) fn likeliest_miss(&self) -> Option<String> {
        let plan = &self.reasons.plan;
        // It goes without saying that a miss may score less in the same upper box, or nothing in the last box.
        let is_news = |miss: &&BoxOutcome| self.position().card.open().len() > 1 && plan.upper_box() != Some(miss.id);
        let miss = plan.likeliest_miss.as_ref().filter(is_news)?;
        let how_often = match miss.chance / (1.0 - plan.targets.first()?.1) {
            share if share > 1.0 - TIE => "",
            0.5.. => "usually ",
            LEAST_SHARE_OF_MISSES.. => "often ",
            _ => return None,
        };
        let zero = if miss.mean == 0.0 { "a zero in " } else { "" };
        Some(format!("{how_often}take {zero}{}", self.box_name(miss.id)))
    }

    /// Describes a keep by the likeliest outcome of its turn.
    pub(super) fn plan_without_target(&self) -> String {
        let rules = self.rules();
        let plan = &self.reasons.plan;
        let BoxOutcome { id, chance, mean } = self.reasons.outcomes_as_advised[0];
        let name = self.box_name(id);
        let likely = if chance < 1.0 - TIE { "most likely " } else { "" };
        let zero = if mean == 0.0 { "a zero in " } else { "" };
        if let Some(made) = plan.made_box {
            let name = self.box_name(made);
            if rules.has_spins() {
                format!("holds {name}, and spins again for the icons")
            } else {
                format!("has {name} safe, and rolls the rest for more")
            }
        } else if !plan.two_upper_boxes.is_empty() {
            format!("keeps both {} in play", rules.box_names(plan.two_upper_boxes, "and"))
        } else if self.choice.keep() == Some(Keep::NONE) {
            let is_good = self.advised.is_close(self.choice);
            format!("starts afresh{}", if is_good { ", since no die here is worth much" } else { "" })
        } else if mean > 0.0 && rules.usual_pay(id).is_none() && !rules.upper_boxes().has(id) {
            format!("plays for a high total{} {likely}in {name}", if likely.is_empty() { "" } else { "," })
        } else if chance > 0.5 {
            format!("{likely}ends in {zero}{name}")
        } else {
            "plays for no box in particular".to_owned()
        }
    }
}
