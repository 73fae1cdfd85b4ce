//! The reasons for scoring a box: the points against what the box usually brings, the pace for the upper bonus, and
//! what stays open as a fallback.
//!
//! The best move's lead is a sum of four parts: the boxes that the two moves score, each bonus, and all the other
//! boxes. What a box usually brings is its mean after the move that leaves it open. The other boxes are never named,
//! and are mentioned only if they decide.

use super::{Comparison, ExplainedMove, mean_score, points};
use crate::rules::{Action, BoxId};
use crate::solver::TIE;
use crate::wording::spare_rolls;

/// A score that is within this many points of a box's mean is about the usual.
const ABOUT: f64 = 0.75;
/// A box would do little better than a score that is within this many points of its mean.
const LITTLE: f64 = 4.0;
/// A score wastes a box if it is this many points below the mean.
const CLEARLY_LESS: f64 = 1.5;
/// A box is as good as saved if it usually brings this share of the points on offer there.
pub(super) const NEARLY_AS_MUCH: f64 = 0.7;

/// The points that one move writes in a box, and what the box brings after the other move.
pub(super) struct Offer<'a> {
    name: &'a str,
    points: f64,
    usual: f64,
}

impl Offer<'_> {
    fn margin(&self) -> f64 {
        self.points - self.usual
    }

    /// A clause that says why it is right to fill the box.
    fn to_take(&self) -> String {
        let Self { name, points, usual } = *self;
        match self.margin() {
            margin if points == 0.0 || margin >= ABOUT => {
                format!("{name} would average only {} later", mean_score(usual))
            }
            margin if margin > -ABOUT => format!("{name} would average about the same later"),
            margin if margin > -LITTLE => format!("{name} would do little better later, at {}", mean_score(usual)),
            _ => format!("{name} would average {} later", mean_score(usual)),
        }
    }

    /// A clause that says why it is right to leave the box open, if its own points are a reason.
    pub(super) fn to_leave(&self) -> Option<String> {
        let Self { name, points, usual } = *self;
        let mean = mean_score(usual);
        if points == 0.0 || self.margin() <= -CLEARLY_LESS {
            Some(format!("{name} is worth saving, as it averages {mean}"))
        } else {
            (usual >= NEARLY_AS_MUCH * points).then(|| format!("{name} can wait, as it averages {mean} anyway"))
        }
    }
}

impl<'a> ExplainedMove<'a> {
    /// `None` unless this move scores.
    pub(super) fn offer(&self, other: &ExplainedMove) -> Option<Offer<'a>> {
        let id = self.choice.scored_box()?;
        let usual = other.reasons.box_means.of(id).mean;
        Some(Offer { name: self.box_name(id), points: self.choice.points()?.into(), usual })
    }

    /// What a scoring move does for a bonus, if it wins one or is at least on pace for the upper bonus.
    pub(super) fn bonus_effect(&self) -> Option<String> {
        let gain = self.choice.gain?;
        if gain.upper_bonus > 0 {
            return Some("wins the upper bonus".to_owned());
        }
        if gain.yahtzee_bonus > 0 {
            return Some(format!("earns a {} bonus", self.rules().yahtzee_name()));
        }
        self.pace_in_words()
    }

    /// `None` if the move leaves the card behind the pace. Near the end, a player counts what is still needed instead.
    fn pace_in_words(&self) -> Option<String> {
        let pace = self.pace()?;
        let card = self.position().after_scoring(self.choice.scored_box()?).0;
        let is_near_end = card.open().intersection(self.rules().upper_boxes()).len() <= 2;
        match pace {
            0.. if is_near_end => Some(format!("leaves you needing {} more for the upper bonus", card.still_needed()?)),
            0 => Some("leaves you on pace for the upper bonus".to_owned()),
            ahead @ 1.. => Some(format!("leaves you {ahead} ahead of the pace for the upper bonus")),
            _ => None,
        }
    }

    /// Says that an upper box gets as many dice as the pace asks for, whatever the other boxes hold.
    fn share_of_bonus(&self) -> Option<String> {
        (self.pace()? >= self.position().card.upper_pace()?).then(|| "does its share for the upper bonus".to_owned())
    }

    /// For a move that scores an upper box: how far the card is then ahead of the pace for the bonus.
    fn pace(&self) -> Option<i32> {
        let id = self.choice.scored_box().filter(|&id| self.rules().upper_boxes().has(id))?;
        self.position().after_scoring(id).0.upper_pace()
    }
}

impl Comparison<'_> {
    pub(super) fn box_reasons(&self) -> Vec<String> {
        let Self { best, other, .. } = self;
        let taken = best.offer(other);
        let left = other.offer(best);
        let margin = |offer: &Option<Offer>| offer.as_ref().map_or(0.0, Offer::margin);
        let box_gain = margin(&taken) - margin(&left);
        let yahtzee_bonus_reason = self.yahtzee_bonus_reason();
        let yahtzee_bonus_gain = if yahtzee_bonus_reason.is_some() { self.yahtzee_bonus_gain() } else { 0.0 };
        let upper_bonus_reason = self.upper_bonus_reason();
        let upper_bonus_gain = if upper_bonus_reason.is_some() { self.upper_bonus_gain() } else { 0.0 };
        let named_gain = box_gain + upper_bonus_gain + yahtzee_bonus_gain;
        let is_box_reason = box_gain > upper_bonus_gain / 4.0;

        // Each reason has the points that it accounts for.
        let mut reasons = Vec::new();
        if let Some(taken) = taken.filter(|_| is_box_reason) {
            // Three dice in an upper box are taken for the bonus, whatever the box averages.
            let to_take = match best.share_of_bonus() {
                Some(share) if upper_bonus_reason.is_none() => format!("it {}", best.pace_in_words().unwrap_or(share)),
                _ => taken.to_take(),
            };
            let clauses = [Some(to_take), left.and_then(|left| left.to_leave())];
            reasons.push((box_gain, clauses.into_iter().flatten().collect::<Vec<_>>().join(", while ")));
        }
        reasons.extend(upper_bonus_reason.map(|reason| (upper_bonus_gain, reason)));
        reasons.extend(yahtzee_bonus_reason.map(|reason| (yahtzee_bonus_gain, reason)));
        if let Some(reason) = self.saved_roll() {
            reasons.push((f64::INFINITY, reason));
        } else if let Action::Keep(_) = other.action() {
            reasons.push((0.0, self.risk_of_rolling_on()));
        } else if let Some(id) = other.choice.scored_box()
            && (named_gain <= 0.0 && box_gain <= 0.0 || reasons.is_empty())
        {
            // Standing alone, this reason would not say what the box is good for.
            let pace = best
                .pace_in_words()
                .or_else(|| best.share_of_bonus())
                .filter(|_| reasons.is_empty())
                .map_or(String::new(), |pace| pace + ", and ");
            reasons.push((self.lead() - named_gain, format!("it {pace}{}", self.effect_on_other_boxes(id))));
        }
        if self.is_brief || self.is_close() {
            let main = reasons.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
            reasons = main.into_iter().collect();
        }
        reasons.into_iter().map(|(_, reason)| reason).collect()
    }

    pub(super) fn upper_bonus_reason(&self) -> Option<String> {
        let Self { best, other, .. } = self;
        let [more, less] = self.upper_bonus_chances()?;
        let chances = format!("{more} instead of {less}");
        let is_upper = |side: &ExplainedMove| side.choice.scored_box().map(|id| best.rules().upper_boxes().has(id));
        // Between two lower boxes, the bonus is a side effect.
        if [best, other].map(is_upper) == [Some(false); 2] {
            return None;
        }
        Some(match (best.pace_in_words(), other.pace()) {
            _ if more == "100%" => format!("it makes sure of the upper bonus, whose chance would otherwise be {less}"),
            _ if less == "0%" => format!("it keeps the upper bonus alive, with a chance of {more}"),
            _ if self.is_close() && other.choice.points() > best.choice.points() => {
                "it is better for the upper bonus, and the second pays more now".to_owned()
            }
            _ if self.is_close() => format!("it is better for the upper bonus, whose chance is {chances}"),
            (Some(pace), _) => format!("it {pace}, and your chance of it is {chances}"),
            (None, Some(pace @ ..0)) => format!(
                "{} would leave you {} behind the pace for the upper bonus, and cut its chance from {more} to {less}",
                other.gerund(),
                -pace
            ),
            _ if is_upper(other) == Some(true) => {
                format!("{} would cut your chance of the upper bonus from {more} to {less}", other.gerund())
            }
            _ => format!("your chance of the upper bonus is then {chances}"),
        })
    }

    pub(super) fn yahtzee_bonus_reason(&self) -> Option<String> {
        let gain = self.yahtzee_bonus_gain();
        let rules = self.best.rules();
        let name = rules.yahtzee_name();
        // After an ordinary move this is a side effect, and no reason.
        let is_direct = match self.best.action() {
            Action::Pick(_) => true,
            Action::Keep(keep) => keep.as_hand(rules.dice()).is_some(),
            Action::Score(_) => self.other.choice.scored_box().is_some_and(|id| rules.yahtzee_box() == Some(id)),
        };
        (is_direct && self.is_reason(gain)).then(|| format!("it is worth {} more in {name} bonuses", points(gain)))
    }

    /// Says that the best move saves a spare roll which the alternative spends. The roll adds a little to every box.
    fn saved_roll(&self) -> Option<String> {
        let position = self.best.position();
        let worth = self.best.reasons.saved_roll_worth.filter(|_| self.other.choice.spends_spare_roll())?;
        let one = spare_rolls::one_of(position.rules(), position.spare_rolls_in_hand());
        (worth > TIE).then(|| format!("it saves {one}, which is worth {} later", points(worth)))
    }

    /// The effect on all the boxes that neither move scores, which comes of leaving the alternative's box open.
    fn effect_on_other_boxes(&self, id: BoxId) -> String {
        let rules = self.best.rules();
        let purpose = if rules.takes_any_roll(id) || rules.upper_box(1) == Some(id) {
            " as a fallback for a bad roll"
        } else if rules.yahtzee_box() == Some(id) {
            ", as a cheap place for a later zero"
        } else {
            " for a later turn"
        };
        format!("keeps {} open{purpose}", rules.box_name(id))
    }
}
