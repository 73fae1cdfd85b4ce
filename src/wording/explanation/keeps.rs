//! The reasons for a keep: its plan, and then the plainest way in which the alternative falls short.

use super::boxes::NEARLY_AS_MUCH;
use super::{Comparison, ExplainedMove, mean_score, percent, points, show_points};
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::BoxOutcome;
use crate::dice::Keep;
use crate::rules::{Action, Spin};
use crate::solver::TIE;
use crate::wording::show_distinctly;

/// One target is clearly rarer than another if their odds differ by this much.
const CLEARLY_RARER: f64 = 0.05;
/// Odds of the same target differ visibly from this much.
const VISIBLY_RARER: f64 = 0.01;
/// Odds of at most this are long, whatever the prize.
const LONG_ODDS: f64 = 0.2;
/// A target pays little if it pays under this share of what the best keep plays for.
const LITTLE_PAY: f64 = 0.8;

impl Comparison<'_> {
    pub(super) fn keep_reasons(&self) -> Vec<String> {
        let Self { best, other, .. } = self;
        // A miss that ends in the alternative's own box is no news.
        let miss = best.reasons.plan.likeliest_miss.as_ref().filter(|_| best.reasons.plan.made_box.is_none());
        let is_repeated = miss.is_some_and(|miss| other.choice.scored_box() == Some(miss.id));
        let plan = format!("it {}", if self.is_brief || is_repeated { best.plan() } else { best.plan_with_fallback() });
        let Action::Keep(_) = other.action() else {
            return [Some(plan), self.reason_not_to_score()].into_iter().flatten().collect();
        };
        if let Some(reason) = self.with_same_aim() {
            vec![reason]
        } else if self.is_close() {
            vec![self.two_good_plans()]
        } else {
            vec![plan, self.shortcoming_of_other_keep()]
        }
    }

    /// Whether both moves are keeps, with the same main target or with none.
    pub(super) fn has_same_aim(&self) -> bool {
        let [own, others] =
            [self.best, self.other].map(|side| side.choice.keep().map(|_| side.reasons.plan.main_target()));
        own.is_some() && own == others
    }

    /// Compares two keeps that play for the same target, or have none and end in the same box.
    fn with_same_aim(&self) -> Option<String> {
        let Self { best, other, .. } = self;
        let [own_plan, other_plan] = [best, other].map(|side| &side.reasons.plan);
        if !self.has_same_aim() {
            return None;
        }
        let Some(target) = best.target() else { return self.with_same_ending() };
        let [own, others] = [best.odds(), other.odds()];
        if own_plan.odds >= other_plan.odds + VISIBLY_RARER {
            return Some(format!(
                "both play for {target}: the first gets it {own} of the time, and the second {others}"
            ));
        }
        let advantage = if let Some(face) = self.higher_face() {
            format!(", and {face}s pay more")
        } else if own_plan.holds_upper_bonus && !other_plan.holds_upper_bonus {
            ", and only the first has the upper bonus safe".to_owned()
        } else if let Some(id) =
            own_plan.made_box.filter(|_| other_plan.made_box.is_none() && !best.rules().has_spins())
        {
            format!(", and only the first has {} to fall back on", best.box_name(id))
        } else if let Some(miss) = self.better_miss() {
            format!(", and the first leaves more for {} if you miss", best.box_name(miss.id))
        } else if self.adds_high_dice() {
            ", and the first holds more points".to_owned()
        } else if self.is_close() {
            String::new()
        } else {
            format!(", but the second {}", self.overall_shortcoming()?)
        };
        let odds = if own == others { format!(", which you get {own} of the time") } else { String::new() };
        Some(format!("both play for {target}{odds}{advantage}"))
    }

    fn with_same_ending(&self) -> Option<String> {
        let [own, others] = [self.best, self.other].map(|side| &side.reasons.outcomes_as_advised[0]);
        let name = self.best.box_name(own.id);
        let has_other_aim = [self.best, self.other].iter().any(|side| !side.reasons.plan.two_upper_boxes.is_empty());
        if own.id != others.id || own.mean == 0.0 || others.mean == 0.0 || has_other_aim {
            None
        } else if own.chance.min(others.chance) > 1.0 - TIE && own.mean > others.mean + TIE {
            let [more, less] = show_distinctly([own.mean, others.mean], 1, show_points);
            Some(format!("both end in {name}: the first averages {more}, and the second {less}"))
        } else {
            self.is_close().then(|| format!("both are likeliest to end in {name}"))
        }
    }

    /// Describes two keeps of which either will do.
    fn two_good_plans(&self) -> String {
        let Self { best, other, .. } = self;
        match (self.higher_face(), other.target()) {
            (Some(face), _) => format!("they improve equally often, and {face}s pay more"),
            (None, Some(target)) => format!("it {}; the second plays for {target}, at {}", best.plan(), other.odds()),
            (None, None) => format!("it {}; the second {}", best.plan(), other.plan()),
        }
    }

    fn shortcoming_of_other_keep(&self) -> String {
        let Self { best, other, .. } = self;
        let [own_plan, other_plan] = [best, other].map(|side| &side.reasons.plan);
        let has_targets = !own_plan.targets.is_empty() && !other_plan.targets.is_empty();
        let is_rarer = has_targets && other_plan.odds <= own_plan.odds - CLEARLY_RARER;
        // A fair chance of a larger prize needs another answer than that it is rarer.
        let is_good_offer = other_plan.odds * other_plan.points_if_hit > own_plan.odds * own_plan.points_if_hit
            && other_plan.odds > LONG_ODDS;
        let success = other.success("");
        if let Some(face) = self.higher_face() {
            format!("{} improves as often, but {face}s pay more", other.gerund())
        } else if self.is_only_own_upper_box_open() {
            format!("{} improves as often, but you have already filled its upper box", other.gerund())
        } else if let Some(target) = best.target().filter(|_| self.adds_harmful_dice()) {
            let aim = own_plan.upper_box().map_or(target, |id| best.box_name(id).to_owned());
            format!("{success}, but leaves fewer dice to roll for {aim}")
        } else if is_rarer && !is_good_offer {
            other.success("only ")
        } else if let Some([more, less]) = self.bonus_chances_beside_plan() {
            format!("{success}, but cuts your chance of the upper bonus from {more} to {less}")
        } else if matches!(own_plan.main_target(), Some(KeepTarget::Bonus(..))) && self.upper_bonus_chances().is_some()
        {
            format!("{success}, but hurts your chance of the upper bonus")
        } else if let Some(chance) = self.bonus_that_can_wait() {
            format!("{success}, but the upper bonus can wait, and is still {} likely", percent(chance))
        } else if !other_plan.targets.is_empty() && other_plan.points_if_hit < LITTLE_PAY * best.points_played_for() {
            let [less, more] = [other_plan.points_if_hit, best.points_played_for()].map(mean_score);
            format!("{success}, but that pays about {less} instead of {more}")
        } else if let Some(miss) = other.likeliest_miss().filter(|_| self.is_miss_costly()) {
            format!("{success}, but otherwise you {miss}")
        } else if let Some(usual) = self.usual_of_other_target() {
            format!("{success}, but that box can wait, as it averages {} anyway", mean_score(usual))
        } else if let Some(shortcoming) = self.overall_shortcoming() {
            format!("{success}, but {shortcoming}")
        } else {
            success
        }
    }

    /// The chances of the upper bonus, if the best keep plays for an upper box. Beside the odds of winning the bonus in
    /// this turn, they would only confuse.
    fn bonus_chances_beside_plan(&self) -> Option<[String; 2]> {
        let plan = &self.best.reasons.plan;
        let is_for_upper =
            matches!(plan.main_target(), Some(KeepTarget::Upper(..))) || !plan.two_upper_boxes.is_empty();
        self.upper_bonus_chances().filter(|_| is_for_upper)
    }

    /// The chance of the upper bonus after the best keep, if that is good and only the alternative plays for it.
    fn bonus_that_can_wait(&self) -> Option<f64> {
        let [own, others] = [self.best, self.other].map(|side| side.reasons.plan.main_target());
        let is_passed_up =
            matches!(others, Some(KeepTarget::Bonus(..))) && own.and_then(KeepTarget::upper_box).is_none();
        let chance = self.best.reasons.box_means.summary().upper_bonus_chance(&self.best.position().card)?;
        (is_passed_up && chance >= 0.5).then_some(chance)
    }

    /// Whether the best keep is the alternative and some high dice, which make the turn score more.
    fn adds_high_dice(&self) -> bool {
        let Some((own, others)) = self.best.choice.keep().zip(self.other.choice.keep()) else { return false };
        let is_high_or_shared =
            |face: u8| face >= 4 || own.counts()[usize::from(face - 1)] == others.counts()[usize::from(face - 1)];
        others != Keep::NONE
            && own.holds(others)
            && own.faces().all(is_high_or_shared)
            && self.best.mean_points_this_turn() > self.other.mean_points_this_turn()
    }

    /// The faces of the two keeps, if they are equally many dice of one face each.
    fn rival_faces(&self) -> Option<[u8; 2]> {
        let (own, others) = self.best.choice.keep().zip(self.other.choice.keep())?;
        let face = |keep: Keep| keep.faces().next().filter(|&first| keep.faces().all(|face| face == first));
        (own.size() == others.size()).then_some([face(own)?, face(others)?])
    }

    /// The best keep's face, if it is the higher of two rival faces and that counts.
    fn higher_face(&self) -> Option<u8> {
        let [own, others] = self.rival_faces()?;
        let pays_more = self.best.mean_points_this_turn() > self.other.mean_points_this_turn();
        let is_open = |face| self.best.is_upper_box_open(face);
        (own > others && (is_open(own) && is_open(others) || pays_more) && !self.is_only_own_upper_box_open())
            .then_some(own)
    }

    fn is_only_own_upper_box_open(&self) -> bool {
        let has_box = |face| self.best.rules().upper_box(face).is_some() && !self.best.rules().has_order();
        self.rival_faces().is_some_and(|[own, others]| {
            self.best.reasons.plan.upper_box().is_some()
                && self.best.is_upper_box_open(own)
                && has_box(others)
                && !self.best.is_upper_box_open(others)
        })
    }

    /// Whether the alternative only adds dice to the best keep, and so makes its target rarer.
    fn adds_harmful_dice(&self) -> bool {
        let plan = &self.best.reasons.plan;
        let Some((own, others)) = self.best.choice.keep().zip(self.other.choice.keep()) else { return false };
        let is_rarer = |target: KeepTarget| target.odds(self.best.position(), others) <= plan.odds - CLEARLY_RARER;
        others.holds(own) && plan.main_target().is_some_and(is_rarer)
    }

    /// The best keep's likeliest miss, if that is in a box such as Chance, and it holds as many dice but higher ones.
    fn better_miss(&self) -> Option<&BoxOutcome> {
        let miss = self.best.reasons.plan.likeliest_miss.as_ref()?;
        let (own, others) = self.best.choice.keep().zip(self.other.choice.keep())?;
        let is_higher = own.size() == others.size() && own.faces().sum::<u8>() > others.faces().sum();
        (is_higher && self.best.rules().takes_any_roll(miss.id)).then_some(miss)
    }

    /// The mean of the alternative's lower box after the best keep, if that is nearly what a hit would score there.
    fn usual_of_other_target(&self) -> Option<f64> {
        let plan = &self.other.reasons.plan;
        let Some(KeepTarget::Made(id)) = plan.main_target() else { return None };
        let usual = self.best.reasons.box_means.of(id).mean;
        (usual >= NEARLY_AS_MUCH * plan.points_if_hit && self.best.choice.this_turn.is_none()).then_some(usual)
    }

    /// Whether the alternative's likeliest miss is a zero or uses up a box such as Chance, and the best keep's is not.
    fn is_miss_costly(&self) -> bool {
        let [own, others] = [self.best, self.other].map(|side| side.reasons.plan.likeliest_miss.as_ref());
        own.zip(others).is_some_and(|(own, miss)| {
            let is_costly = |miss: &BoxOutcome| miss.mean == 0.0 || self.best.rules().takes_any_roll(miss.id);
            is_costly(miss) && !is_costly(own)
        })
    }

    /// A predicate for an alternative that loses expected score: it scores less in this turn, or else in later ones.
    fn overall_shortcoming(&self) -> Option<String> {
        let gain_now = self.best.mean_points_this_turn() - self.other.mean_points_this_turn();
        (self.lead() > TIE && self.best.choice.this_turn.is_none()).then(|| {
            if gain_now >= self.lead() / 2.0 {
                format!("averages {} less this turn", points(gain_now))
            } else {
                "tends to use up a box that you will want later".to_owned()
            }
        })
    }

    /// Why the best keep beats a move that scores.
    fn reason_not_to_score(&self) -> Option<String> {
        // A box that the keep holds is not being saved for a later turn.
        let is_held = self.best.reasons.plan.made_box == self.other.choice.scored_box();
        let left = self.other.offer(&self.best).filter(|_| !is_held && self.best.choice.this_turn.is_none());
        left.and_then(|left| left.to_leave())
            .or_else(|| self.upper_bonus_reason())
            .or_else(|| self.yahtzee_bonus_reason())
    }

    /// Why a keep is worse than the best move, which scores.
    pub(super) fn risk_of_rolling_on(&self) -> String {
        let rules = self.best.rules();
        let plan = &self.other.reasons.plan;
        if rules.can_lose_turn() && plan.made_box.is_some() {
            return format!("each spin loses the turn {} of the time", percent(rules.spin_chance(Spin::LoseTurn)));
        }
        self.other.success(if plan.odds < 0.7 { "only " } else { "" })
    }
}

impl ExplainedMove<'_> {
    fn is_upper_box_open(&self, face: u8) -> bool {
        self.rules().upper_box(face).is_some_and(|id| self.position().card.available_boxes().has(id))
    }

    /// The mean points that the turn writes in a box, without any bonus.
    fn mean_points_this_turn(&self) -> f64 {
        self.reasons.outcomes_as_advised.iter().map(|outcome| outcome.chance * outcome.mean).sum()
    }

    /// The mean points of its target or, without one, of its likeliest box.
    fn points_played_for(&self) -> f64 {
        let plan = &self.reasons.plan;
        if plan.targets.is_empty() { self.reasons.outcomes_as_advised[0].mean } else { plan.points_if_hit }
    }
}
