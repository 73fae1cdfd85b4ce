//! What a guide is, and how a player follows it ([`Guide::choose`]).
//!
//! While a roll is left, the player goes down a list of keep rules, and follows the first whose conditions hold and
//! whose pattern fits the dice. To score, the player takes the box with the highest *rating*. That is the box's points,
//! weighted if it is an upper box, less a number for each box, its *par*. The printed guide shows only the ratings.

use serde::{Deserialize, Serialize};

use super::keep_pattern::KeepPattern;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Boxes, Row, Rules, Stage, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guide {
    /// The first that fits is followed.
    pub(crate) keep_rules: Vec<KeepRule>,
    /// The fallback rule, which fits every roll.
    pub(crate) otherwise: KeepPattern,
    /// How many times the points of an upper box count.
    pub(crate) upper_weight: i16,
    /// What is added to the last upper box if the roll wins the bonus there, and taken off if it loses it.
    pub(crate) stake: i16,
    /// The par of each box, in card order.
    pub(crate) pars: Vec<i16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeepRule {
    pub(crate) keep: KeepPattern,
    pub(crate) when: Vec<Condition>,
}

/// A condition of a keep rule: something that a player can see on the card, or knows of the turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Condition {
    AnyOpen(Boxes),
    NoneOpen(Boxes),
    AtMostOpen(usize),
    MoreOpenThan(usize),
    YahtzeeScored,
    OneRollLeft,
    MoreRollsLeft,
}

impl Condition {
    pub(super) fn is_true(self, rules: &Rules, row: Row, rolls_left: u8) -> bool {
        match self {
            Self::AnyOpen(boxes) => !rules.available_boxes(row).intersection(boxes).is_empty(),
            Self::NoneOpen(boxes) => rules.available_boxes(row).intersection(boxes).is_empty(),
            Self::AtMostOpen(boxes) => rules.open(row).len() <= boxes,
            Self::MoreOpenThan(boxes) => rules.open(row).len() > boxes,
            Self::YahtzeeScored => row.yahtzee,
            Self::OneRollLeft => rolls_left == 1,
            Self::MoreRollsLeft => rolls_left > 1,
        }
    }

    /// All that a search may choose from. There are fewer than 64, so a set of them fits a `u64`.
    pub(super) fn all(rules: &Rules) -> Vec<Self> {
        let alone = rules.boxes().iter().map(|id| Boxes::default().with(id));
        let alike = rules.yahtzee_box().into_iter().chain(rules.of_a_kind_boxes().iter()).collect();
        let mut groups = vec![rules.upper_boxes(), rules.straights(), rules.of_a_kind_boxes(), alike];
        groups.retain(|boxes| boxes.len() > 1);
        groups.dedup();
        let mut all: Vec<_> =
            alone.chain(groups).flat_map(|boxes| [Self::AnyOpen(boxes), Self::NoneOpen(boxes)]).collect();
        let counts = [2, 3, 4, 6, 8, 10].into_iter().filter(|&boxes| boxes < rules.boxes().len());
        all.extend(counts.flat_map(|boxes| [Self::AtMostOpen(boxes), Self::MoreOpenThan(boxes)]));
        all.extend(rules.depends_on_yahtzee_box().then_some(Self::YahtzeeScored));
        all.extend([Self::OneRollLeft, Self::MoreRollsLeft].into_iter().filter(|_| rules.rolls() > 2));
        all
    }
}

/// How many dice win the bonus in the last upper box. It is 0 if more upper boxes are open, or no roll can win it.
pub(super) fn dice_needed_for_bonus(rules: &Rules, state: State) -> u8 {
    let open = rules.open(state.row).intersection(rules.upper_boxes());
    let face = open.iter().find_map(|id| rules.box_definition(id).face()).filter(|_| open.len() == 1);
    face.and_then(|face| (1..=5).find(|dice| rules.upper_after(state.upper, (dice * face).into()).1 > 0)).unwrap_or(0)
}

impl Guide {
    /// The guide that a search starts from.
    pub(super) fn blank(rules: &Rules) -> Self {
        let par = |id| rules.box_definition(id).face().map_or(10, |face| 5 * i16::from(face));
        Self {
            keep_rules: Vec::new(),
            otherwise: KeepPattern::COMMONEST,
            upper_weight: 2,
            stake: 0,
            pars: rules.boxes().iter().map(par).collect(),
        }
    }

    pub(super) fn patterns(&self) -> impl Iterator<Item = KeepPattern> {
        self.keep_rules.iter().map(|rule| rule.keep).chain([self.otherwise])
    }

    /// The limits keep a rating within its 16 bits.
    pub(super) fn raise_par(&mut self, id: BoxId, points: i16) {
        self.pars[id.index()] = (self.pars[id.index()] + points).clamp(-500, 1000);
    }

    /// With the upper boxes counted once more or less, and their pars moved to match.
    pub(super) fn with_weight_changed(&self, rules: &Rules, change: i16) -> Self {
        let mut guide = Self { upper_weight: (self.upper_weight + change).clamp(1, 4), ..self.clone() };
        for (face, id) in (1..=6).filter_map(|face| Some((i16::from(face), rules.upper_box(face)?))) {
            guide.raise_par(id, (guide.upper_weight - self.upper_weight) * (5 * face + 1) / 2);
        }
        guide
    }

    pub(super) fn with_stake_changed(&self, change: i16) -> Self {
        Self { stake: (self.stake + change).clamp(0, 500), ..self.clone() }
    }

    /// The rating of some points in a box. `dice_for_bonus` is as [`dice_needed_for_bonus`] gives it.
    #[inline]
    pub(crate) fn rating(&self, rules: &Rules, dice_for_bonus: u8, id: BoxId, points: u16) -> i16 {
        let counted = rules.box_definition(id).face().map_or(points as i16, |face| {
            let stake = if points >= u16::from(dice_for_bonus * face) { self.stake } else { -self.stake };
            points as i16 * self.upper_weight + i16::from(dice_for_bonus > 0) * stake
        });
        counted - self.pars[id.index()]
    }

    /// The move of a player who follows the guide exactly.
    pub(crate) fn choose(&self, rules: &Rules, state: State, stage: Stage, dice: Dice) -> Action {
        match self.keep(rules, state.row, rules.regular_rolls_left(state.row, stage), dice) {
            Some((_, keep)) if keep.as_hand(rules.dice()).is_none() => Action::Keep(keep),
            _ => Action::Score(self.best_box(rules, state, dice, stage.pays_first_roll())),
        }
    }

    /// The index of the first rule that fits, and the dice that it keeps. `None` if no roll is left.
    pub(crate) fn keep(&self, rules: &Rules, row: Row, rolls_left: u8, dice: Dice) -> Option<(usize, Keep)> {
        let is_in_force = |index: usize| {
            let conditions = self.keep_rules.get(index).map_or(&[][..], |rule| &rule.when);
            rolls_left > 0 && conditions.iter().all(|condition| condition.is_true(rules, row, rolls_left))
        };
        let mut in_force = self.patterns().enumerate().filter(|&(index, _)| is_in_force(index));
        in_force.find_map(|(index, pattern)| Some((index, pattern.keep(rules, rules.available_boxes(row), dice)?)))
    }

    /// The box with the highest rating. Among equals, the first on the card.
    pub(super) fn best_box(&self, rules: &Rules, state: State, dice: Dice, is_first_roll: bool) -> BoxId {
        let dice_for_bonus = dice_needed_for_bonus(rules, state);
        let points = |id| rules.entry_on_roll(state.row, dice, id, is_first_roll).points;
        let rating = |&id: &BoxId| self.rating(rules, dice_for_bonus, id, points(id));
        let best = rules.allowed(state.row, dice).iter_back().max_by_key(rating);
        best.unwrap_or_else(|| unreachable!("a full card has no turn"))
    }
}
