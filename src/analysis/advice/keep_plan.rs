//! Says what a keep plays for, as in "plays for Large Straight, which comes off 31% of the time". [`KeepPlan::new`] is
//! given the outcomes of the turn after the keep, and works in three steps:
//!
//! 1. It lists the open boxes that the keep *helps*: those that one more roll makes more often with these dice kept
//!    than with none.
//! 2. It turns each of those into a [`KeepTarget`], and finds the expected points that the turn gets by hitting it.
//! 3. It reports the target with the most points, and a second if that has over a quarter as many.
//!
//! The plan only describes the solver's move. It has no part in choosing it.

use crate::analysis::forecast::ScoreSource;
use crate::analysis::sort_descending;
use crate::dice::Keep;
use crate::rules::{BoxId, Boxes, Row, Rules, State};
use crate::solver::Outcome;

/// A second target is reported if it brings more than this share of the first's points.
const NOTABLE_SHARE: f64 = 0.25;
/// Chances this close are equal.
const ROUNDING: f64 = 1e-9;

/// A result that a keep plays for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeepTarget {
    /// More than 0 in a lower box.
    Made(BoxId),
    /// At least so many dice in an upper box.
    Upper(BoxId, u8),
    /// As many dice as win the bonus, in the last upper box. That is more than are kept, so at least two.
    Bonus(BoxId, u8),
    /// The Yahtzee bonus.
    AnotherYahtzee,
}

#[derive(Default)]
pub(crate) struct KeepPlan {
    /// At most two targets, the main one first, each with the chance that the turn hits it.
    pub(crate) targets: Vec<(KeepTarget, f64)>,
    /// The best box that the kept dice make by themselves, other than one that any roll makes.
    pub(crate) made_box: Option<BoxId>,
    /// The mean value of the turn when it hits a target, and when it does not. These are points or, for a goal,
    /// chances.
    pub(crate) values_if_hit_and_missed: [f64; 2],
}

impl KeepTarget {
    /// Whether hitting the target adds to a box or a bonus.
    pub(crate) fn adds_to(self, source: ScoreSource) -> bool {
        match self {
            Self::AnotherYahtzee => source == ScoreSource::YahtzeeBonus,
            Self::Made(id) => source == ScoreSource::Box(id),
            Self::Upper(id, _) | Self::Bonus(id, _) => {
                source == ScoreSource::Box(id) || source == ScoreSource::UpperBonus
            }
        }
    }

    pub(crate) fn is_won_by(self, rules: &Rules, outcome: &Outcome) -> bool {
        let entry = outcome.entry;
        match self {
            Self::AnotherYahtzee => entry.yahtzee_bonus,
            Self::Made(id) => entry.id == id && entry.points > 0 && !entry.yahtzee_bonus,
            Self::Upper(id, dice) | Self::Bonus(id, dice) => {
                let least = dice * rules.box_definition(id).face().unwrap_or(0);
                entry.id == id && entry.points >= least.into() && !entry.yahtzee_bonus
            }
        }
    }
}

/// The chance that a box is made after one roll of the dice that are not kept.
fn chance_to_make(rules: &Rules, id: BoxId, keep: Keep) -> f64 {
    let rolled = rules.dice().get() - keep.size();
    let makes = |new: &Keep| keep.with(*new).as_hand(rules.dice()).is_some_and(|dice| rules.makes(id, dice));
    Keep::all_of_size(rolled).filter(makes).map(Keep::ways).sum::<f64>() / f64::from(6u32.pow(rolled as u32))
}

/// The open boxes that are likelier after a keep than after a roll of all the dice.
pub(super) fn helped_boxes(rules: &Rules, row: Row, keep: Keep) -> Boxes {
    let is_helped = |&id: &BoxId| chance_to_make(rules, id, keep) > rules.chance_in_one_roll(id) + ROUNDING;
    rules.available_boxes(row).iter().filter(is_helped).collect()
}

/// Whether the kept dice make a box, whatever the others come to.
fn is_already_made(rules: &Rules, id: BoxId, keep: Keep) -> bool {
    chance_to_make(rules, id, keep) >= 1.0 - ROUNDING
}

fn is_one_face(keep: Keep) -> bool {
    keep.counts().contains(&(keep.size() as u8))
}

/// A keep in its state, with the outcomes of the turn after it.
struct PlayedKeep<'a> {
    rules: &'a Rules,
    state: State,
    keep: Keep,
    outcomes: &'a [Outcome],
}

/// A target that a keep may be playing for.
struct Candidate {
    target: KeepTarget,
    /// The expected points of the turn, over the outcomes that hit the target.
    points: f64,
}

impl PlayedKeep<'_> {
    /// The sum of the chance times `amount`, over the outcomes that are counted.
    fn weighted_sum(&self, is_counted: &dyn Fn(&Outcome) -> bool, amount: fn(&Outcome) -> f64) -> f64 {
        let mut sum = 0.0;
        for outcome in self.outcomes {
            if is_counted(outcome) {
                sum += outcome.chance * amount(outcome);
            }
        }
        sum
    }

    fn chance(&self, is_counted: &dyn Fn(&Outcome) -> bool) -> f64 {
        self.weighted_sum(is_counted, |_| 1.0)
    }

    fn points(&self, is_counted: &dyn Fn(&Outcome) -> bool) -> f64 {
        self.weighted_sum(is_counted, |outcome| outcome.gain.total().into())
    }

    /// The mean value of the counted outcomes, or 0 if there are none.
    fn mean_value(&self, is_counted: &dyn Fn(&Outcome) -> bool) -> f64 {
        self.weighted_sum(is_counted, |outcome| outcome.value) / self.chance(is_counted).max(f64::MIN_POSITIVE)
    }

    /// What the keep would aim at in a box that it helps.
    fn target_in(&self, id: BoxId) -> Option<KeepTarget> {
        let Self { rules, state, keep, .. } = *self;
        let Some(face) = rules.box_definition(id).face() else {
            // With so few dice kept, the Yahtzee box is mostly filled by the reels.
            let is_filled_by_reels = rules.can_spin_box(id) && keep.size() < 3;
            if is_filled_by_reels || is_already_made(rules, id, keep) {
                return None;
            }
            return Some(KeepTarget::Made(id));
        };
        let kept = keep.counts()[usize::from(face - 1)];
        let dice_for_bonus = (rules.threshold() - state.upper).div_ceil(face);
        let is_last_upper_box = rules.open(state.row).intersection(rules.upper_boxes()).len() == 1;
        if is_last_upper_box && rules.upper_bonus() > 0 && (kept + 1..=rules.dice() as u8).contains(&dice_for_bonus) {
            Some(KeepTarget::Bonus(id, dice_for_bonus))
        } else {
            Some(KeepTarget::Upper(id, 3.max(kept + 1)))
        }
    }

    /// Every possible target, the one with the most points first.
    fn candidates(&self, helped: Boxes) -> Vec<Candidate> {
        let mut targets: Vec<_> = helped.iter().filter_map(|id| self.target_in(id)).collect();
        if is_one_face(self.keep) && self.keep.size() >= 2 {
            targets.push(KeepTarget::AnotherYahtzee);
        }
        let candidate = |target: KeepTarget| Candidate {
            target,
            points: self.points(&|outcome| target.is_won_by(self.rules, outcome)),
        };
        let mut candidates: Vec<_> = targets.into_iter().map(candidate).collect();
        sort_descending(&mut candidates, |candidate| candidate.points);
        if self.keep.size() == 1 {
            // A single die is kept for its own upper box, if the turn ever hits that target.
            let is_own_box =
                |candidate: &Candidate| candidate.points > 0.0 && candidate.target.adds_to(ScoreSource::UpperBonus);
            sort_descending(&mut candidates, |candidate| is_own_box(candidate).into());
        }
        candidates
    }

    /// Whether these are mixed high dice that mostly end in a box such as Chance. They are kept for their total, and
    /// have no target.
    fn is_for_total(&self) -> bool {
        self.keep.faces().all(|face| face >= 4)
            && !is_one_face(self.keep)
            && self.chance(&|outcome| self.rules.takes_any_roll(outcome.entry.id)) > 0.5
    }

    /// The targets to report, each with its chance.
    fn main_targets(&self, helped: Boxes) -> Vec<(KeepTarget, f64)> {
        if self.is_for_total() {
            return Vec::new();
        }
        let candidates = self.candidates(helped);
        let mut targets = Vec::new();
        for &Candidate { target, points } in candidates.iter().take(self.keep.size().min(2)) {
            if points > NOTABLE_SHARE * candidates[0].points {
                targets.push((target, self.chance(&|outcome| target.is_won_by(self.rules, outcome))));
            }
        }
        targets
    }

    /// Of the boxes that the kept dice already make, the one in which the turn scores the most points.
    fn best_made_box(&self, helped: Boxes) -> Option<BoxId> {
        let mut best = None;
        let mut most = 0.0;
        for id in helped.iter().filter(|&id| is_already_made(self.rules, id, self.keep)) {
            let points = self.points(&|outcome| outcome.entry.id == id);
            if points > 0.0 && points >= most {
                best = Some(id);
                most = points;
            }
        }
        best
    }
}

impl KeepPlan {
    /// `outcomes` are those of the turn after the keep.
    pub(super) fn new(rules: &Rules, state: State, keep: Keep, outcomes: &[Outcome]) -> Self {
        let played = PlayedKeep { rules, state, keep, outcomes };
        let helped = helped_boxes(rules, state.row, keep);
        let targets = played.main_targets(helped);
        let is_hit = |outcome: &Outcome| targets.iter().any(|(target, _)| target.is_won_by(rules, outcome));
        let values_if_hit_and_missed = [played.mean_value(&is_hit), played.mean_value(&|outcome| !is_hit(outcome))];
        Self { targets, made_box: played.best_made_box(helped), values_if_hit_and_missed }
    }

    /// The chance of hitting any target.
    pub(crate) fn chance(&self) -> f64 {
        self.targets.iter().fold(0.0, |sum, (_, chance)| sum + chance)
    }
}
