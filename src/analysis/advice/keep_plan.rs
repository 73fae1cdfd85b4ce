//! Says what a keep plays for, as in "plays for Large Straight, which you get 31% of the time". [`KeepPlan::new`] is
//! given the outcomes of the turn after the keep, and works in three steps:
//!
//! 1. It lists the open boxes that the keep *helps*: those that one more roll makes more often with these dice kept
//!    than with none. A single die counts as helping every box. So does rolling all the dice, if at most two boxes
//!    are open or just one upper box is. Boxes in which the turn seldom ends are left out.
//! 2. It turns each of those into a [`KeepTarget`], and finds the expected points that the turn gets by hitting it.
//!    For a goal, it finds what hitting it adds to the chance.
//! 3. It reports the main target, and a second if that brings over a quarter as much.
//!
//! The plan only describes the solver's move. It has no part in choosing it.

use super::reasons::BoxOutcome;
use crate::analysis::mistakes::shape::MoveShape;
use crate::analysis::odds::chance_after_keep;
use crate::analysis::sort_descending;
use crate::dice::{Dice, Keep};
use crate::game::Position;
use crate::rules::{BoxId, Boxes, Row, Rules, State};
use crate::solver::Outcome;

/// A second target is reported if it brings more than this share of the first's points.
const NOTABLE_SHARE: f64 = 0.25;
/// A box is part of a plan only if the turn ends there with at least this chance.
const LEAST_CHANCE: f64 = 0.02;
/// High dice that mostly end in Chance are kept for their total, unless they hit a target with this chance.
const CHANCE_OF_REAL_DRAW: f64 = 0.15;
/// Of two targets, one that is this many times as likely is the main one, whatever they pay.
const MUCH_LIKELIER: f64 = 3.0;
/// Chances this close are equal.
const ROUNDING: f64 = 1e-9;

/// A result that a keep plays for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeepTarget {
    /// More than 0 in a lower box.
    Made(BoxId),
    /// The Yahtzee bonus.
    AnotherYahtzee,
    /// At least so many dice in an upper box.
    Upper(BoxId, u8),
    /// As many dice as win the bonus in an upper box. That is more than are kept.
    Bonus(BoxId, u8),
}

#[derive(Default)]
pub(crate) struct KeepPlan {
    /// At most two targets, the main one first, each with the chance that the turn ends by scoring it.
    pub(crate) targets: Vec<(KeepTarget, f64)>,
    /// The [odds](KeepTarget::odds) of the main target.
    pub(crate) odds: f64,
    /// The upper boxes of two different dice that are kept for both, and have no target. It is empty for other keeps.
    pub(crate) two_upper_boxes: Boxes,
    /// Whether the kept dice win the upper bonus by themselves.
    pub(crate) holds_upper_bonus: bool,
    /// The best box that the kept dice make by themselves, other than one that any roll makes.
    pub(crate) made_box: Option<BoxId>,
    /// The likeliest way for the turn to end without scoring anything that the kept dice help to make.
    pub(crate) likeliest_miss: Option<BoxOutcome>,
    /// The mean points of the turn when it scores the main target, with any bonuses.
    pub(crate) points_if_hit: f64,
    /// The mean value of the turn when it scores the main target, in points or, for a goal, as a chance.
    pub(crate) value_if_hit: f64,
    pub(crate) value_if_missed: f64,
}

impl KeepTarget {
    /// The upper box that it asks for, if it asks for one.
    pub(crate) fn upper_box(self) -> Option<BoxId> {
        match self {
            Self::Upper(id, _) | Self::Bonus(id, _) => Some(id),
            Self::Made(_) | Self::AnotherYahtzee => None,
        }
    }

    /// The chance of rolling it after a keep, for a player who plays for nothing else. Only the dice count, and only
    /// the regular rolls, unless the keep itself spends a spare roll.
    pub(crate) fn odds(self, position: &Position, keep: Keep) -> f64 {
        let rules = position.rules();
        let is_rolled = |dice: Dice| match self {
            Self::Made(id) => rules.makes(id, dice),
            Self::AnotherYahtzee => dice.five_alike().is_some(),
            Self::Upper(id, least) | Self::Bonus(id, least) => {
                rules.box_definition(id).face().is_some_and(|face| dice.count_of(face) >= least)
            }
        };
        chance_after_keep(rules, keep, position.rolls_left().max(1), is_rolled)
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
pub(super) fn is_already_made(rules: &Rules, id: BoxId, keep: Keep) -> bool {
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
    /// Whether the values of the outcomes are the chances of a goal.
    is_for_goal: bool,
    /// Whether the rules have an upper bonus that is already won or lost.
    is_bonus_settled: bool,
}

/// A target that a keep may be playing for.
struct Candidate {
    target: KeepTarget,
    /// What the outcomes that hit the target add to the turn's expected points, or to the chance of a goal.
    worth: f64,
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
        if kept == 0 && keep != Keep::NONE {
            return None;
        }
        let dice_for_bonus = (rules.threshold() - state.upper).div_ceil(face);
        let is_last_upper_box = rules.open(state.row).intersection(rules.upper_boxes()).len() == 1;
        let usual = 3.max(kept + 1);
        let most = if is_last_upper_box { rules.dice() as u8 } else { usual.min(rules.dice() as u8) };
        let bonus = KeepTarget::Bonus(id, dice_for_bonus);
        let is_within_reach = || {
            dice_for_bonus <= usual
                || self.is_for_goal
                || self.chance(&|outcome| bonus.is_won_by(rules, outcome)) >= LEAST_CHANCE
        };
        if rules.upper_bonus() > 0 && (kept + 1..=most).contains(&dice_for_bonus) && is_within_reach() {
            Some(bonus)
        } else {
            Some(KeepTarget::Upper(id, usual))
        }
    }

    /// Every possible target, with the evident ones first and the side prizes last. Within each group, the target that
    /// is worth most comes first.
    fn candidates(&self, helped: Boxes) -> Vec<Candidate> {
        let mut targets: Vec<_> = helped.iter().filter_map(|id| self.target_in(id)).collect();
        if is_one_face(self.keep) && self.keep.size() >= 2 {
            targets.push(KeepTarget::AnotherYahtzee);
        }
        let mean_value = self.mean_value(&|_| true);
        let candidate = |target: KeepTarget| {
            let is_hit = |outcome: &Outcome| target.is_won_by(self.rules, outcome);
            let gain_in_chance = || self.chance(&is_hit) * (self.mean_value(&is_hit) - mean_value);
            Candidate { target, worth: if self.is_for_goal { gain_in_chance().max(0.0) } else { self.points(&is_hit) } }
        };
        let mut candidates: Vec<_> = targets.into_iter().map(candidate).collect();
        sort_descending(&mut candidates, |candidate| candidate.worth);
        let prominence = |candidate: &Candidate| match candidate.target {
            _ if candidate.worth <= 0.0 => 0.0,
            target if self.is_evident(target) => 3.0,
            target if self.is_side_prize(target) => 1.0,
            _ => 2.0,
        };
        sort_descending(&mut candidates, prominence);
        candidates
    }

    /// Whatever pays most, a player keeps dice of one face for their upper box while the bonus is at stake, two pairs
    /// for a full house, and a few dice in a row for the likelier straight.
    fn is_evident(&self, target: KeepTarget) -> bool {
        let is_for_points = !self.is_for_goal;
        let most_dice = if is_for_points && !self.is_bonus_settled { 3 } else { 1 };
        match target {
            KeepTarget::Upper(id, _) | KeepTarget::Bonus(id, _) => {
                let is_of_box = |face| self.rules.upper_box(face) == Some(id);
                self.keep.size() <= most_dice && self.keep.faces().all(is_of_box)
            }
            KeepTarget::Made(id) => match &*self.rules.box_definition(id).id {
                "full-house" => {
                    is_for_points && MoveShape::of_keep(self.keep, self.rules.dice(), false) == MoveShape::TwoPairs
                }
                "small-straight" => is_for_points && (2..=3).contains(&self.keep.size()),
                _ => false,
            },
            KeepTarget::AnotherYahtzee => false,
        }
    }

    /// Whether a target is a full house or five alike, and the keep is two or three alike. A player who keeps those
    /// thinks first of one more die of that face.
    fn is_side_prize(&self, target: KeepTarget) -> bool {
        let is_rare = match target {
            KeepTarget::Made(id) => {
                self.rules.yahtzee_box() == Some(id) || self.rules.box_definition(id).id == "full-house"
            }
            KeepTarget::AnotherYahtzee => true,
            KeepTarget::Upper(..) | KeepTarget::Bonus(..) => false,
        };
        is_rare && !self.is_for_goal && is_one_face(self.keep) && (2..=3).contains(&self.keep.size())
    }

    /// Whether these are high dice that mostly end in a box such as Chance, and are no set.
    fn is_for_total(&self) -> bool {
        self.keep != Keep::NONE
            && self.keep.faces().all(|face| face >= 4)
            && (!is_one_face(self.keep) || self.keep.size() == 1)
            && self.chance(&|outcome| self.rules.takes_any_roll(outcome.entry.id)) > 0.4
    }

    /// Whether these are two different dice, each of which the turn may well score in its upper box.
    fn is_for_two_upper_boxes(&self, candidates: &[Candidate]) -> bool {
        let upper_boxes = candidates.iter().filter(|candidate| candidate.target.upper_box().is_some());
        self.keep.size() == 2 && upper_boxes.count() == 2
    }

    /// The targets to report, each with its chance.
    fn main_targets(&self, candidates: &[Candidate]) -> Vec<(KeepTarget, f64)> {
        let mut targets = Vec::new();
        for &Candidate { target, worth } in candidates.iter().take(self.keep.size().clamp(1, 2)) {
            if worth > NOTABLE_SHARE * candidates[0].worth {
                targets.push((target, self.chance(&|outcome| target.is_won_by(self.rules, outcome))));
            }
        }
        if let [(first, first_chance), (_, second_chance)] = targets[..]
            && second_chance > MUCH_LIKELIER * first_chance
            && !self.is_for_goal
            && !self.is_evident(first)
        {
            targets.swap(0, 1);
        }
        if self.is_for_two_upper_boxes(candidates) {
            targets.retain(|&(target, _)| self.is_evident(target));
        }
        if self.is_for_total() {
            let is_real = |target, chance| {
                if self.keep.size() == 1 { self.is_evident(target) } else { chance >= CHANCE_OF_REAL_DRAW }
            };
            targets.retain(|&(target, chance)| is_real(target, chance));
        }
        targets
    }

    /// Of the boxes that the kept dice already make, the one in which the turn scores the most points.
    fn best_made_box(&self, helped: Boxes) -> Option<BoxId> {
        let mut best = None;
        let mut most = 0.0;
        let is_made = |&id: &BoxId| !self.rules.takes_any_roll(id) && is_already_made(self.rules, id, self.keep);
        for id in helped.iter().filter(is_made) {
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
    pub(super) fn new(position: &Position, keep: Keep, outcomes: &[Outcome], is_for_goal: bool) -> Self {
        let card = &position.card;
        let rules = card.rules();
        let state = card.state();
        let is_bonus_settled = rules.upper_bonus() > 0 && card.still_needed().is_none();
        let played = PlayedKeep { rules, state, keep, outcomes, is_for_goal, is_bonus_settled };
        let available = card.available_boxes();
        let helped = match keep.size() {
            0 if available.len() > 2 && available.intersection(rules.upper_boxes()).len() != 1 => Boxes::default(),
            0 | 1 => available,
            _ => helped_boxes(rules, state.row, keep),
        };
        let is_in_play = |&id: &BoxId| played.chance(&|outcome| outcome.entry.id == id) >= LEAST_CHANCE;
        let helped = helped.iter().filter(is_in_play).collect();
        let candidates = played.candidates(helped);
        let targets = played.main_targets(&candidates);
        let main = targets.first().map(|&(target, _)| target);
        let is_hit = |outcome: &Outcome| main.is_some_and(|target| target.is_won_by(rules, outcome));
        let is_miss =
            |outcome: &Outcome| !candidates.iter().any(|candidate| candidate.target.is_won_by(rules, outcome));
        let misses = BoxOutcome::grouped(outcomes.iter().copied().filter(is_miss).collect(), true);
        let wins_bonus = |id| {
            let points = rules.box_definition(id).face().map_or(0, |face| face * keep.counts()[usize::from(face - 1)]);
            rules.upper_after(state.upper, points.into()).1 > 0
        };
        Self {
            odds: main.map_or(0.0, |target| target.odds(position, keep)),
            two_upper_boxes: if targets.is_empty() && played.is_for_two_upper_boxes(&candidates) {
                candidates.iter().filter_map(|candidate| candidate.target.upper_box()).collect()
            } else {
                Boxes::default()
            },
            holds_upper_bonus: card.available_boxes().iter().any(wins_bonus),
            made_box: played.best_made_box(helped),
            likeliest_miss: misses.into_iter().next().filter(|miss| miss.chance >= LEAST_CHANCE),
            points_if_hit: played.points(&is_hit) / played.chance(&is_hit).max(f64::MIN_POSITIVE),
            value_if_hit: played.mean_value(&is_hit),
            value_if_missed: played.mean_value(&|outcome| !is_hit(outcome)),
            targets,
        }
    }

    pub(crate) fn main_target(&self) -> Option<KeepTarget> {
        self.targets.first().map(|&(target, _)| target)
    }

    /// The upper box of the main target, if it has one.
    pub(crate) fn upper_box(&self) -> Option<BoxId> {
        self.main_target()?.upper_box()
    }
}
