//! A turn that is entered as a box and a score, without its dice.
//!
//! [`TurnResult::step`] checks that some dice can make the result, and works out which bonuses it earns. The readers of
//! typed input and of records call it, and so do corrections.

use super::{Game, Step};
use crate::dice::{Dice, Keep};
use crate::rules::{BonusIcons, BoxId, Entry, Extras, Stage};
use crate::text::{Result, refuse};

#[derive(Clone, Copy)]
pub(crate) struct TurnResult {
    pub(crate) id: BoxId,
    /// A score that the box can hold.
    pub(crate) points: u16,
    /// How many Yahtzee bonuses the turn earned, if that is stated.
    pub(crate) yahtzee_bonuses: Option<u64>,
    pub(crate) upper_bonus: bool,
    /// How many rolls the turn took, if that is stated.
    pub(crate) rolls: Option<u8>,
    /// Whether to accept the score even if no dice can make it on this card. A copied or corrected card may hold such a
    /// score.
    pub(crate) is_as_written: bool,
}

impl TurnResult {
    pub(crate) fn of(entry: Entry, icons: BonusIcons) -> Self {
        let bonuses = u64::from(entry.yahtzee_bonus) + u64::from(icons.yahtzee_bonus);
        let yahtzee_bonuses = (bonuses > 0).then_some(bonuses);
        Self {
            id: entry.id,
            points: entry.points,
            yahtzee_bonuses,
            upper_bonus: icons.upper_bonus,
            rolls: None,
            is_as_written: false,
        }
    }

    /// Whether it says which bonuses the turn earned, even if that is none.
    pub(super) fn states_bonuses(&self) -> bool {
        self.yahtzee_bonuses.is_some() || self.upper_bonus || self.is_as_written
    }

    fn step_as_written(&self, game: &Game, description: &str) -> Result<Step> {
        let rules = game.rules();
        let row = game.turn().row;
        let bonuses = self.yahtzee_bonuses.unwrap_or(0);
        game.card().check_allowed(self.id, None)?;
        let most = u64::from(row.yahtzee) * u64::from(rules.most_yahtzee_bonuses_a_turn());
        if bonuses > most || (self.upper_bonus && !rules.bonus_icon_pays(row)) || !game.is_between_turns() {
            refuse!(
                Card,
                "{description} cannot stand as written; give the score alone, and only bonuses that it can earn"
            );
        }
        let entry = Entry { id: self.id, points: self.points, yahtzee_bonus: bonuses > 0 };
        Ok(Step::Write(entry, BonusIcons { upper_bonus: self.upper_bonus, yahtzee_bonus: bonuses > 1 }, None))
    }

    /// Returns the step that ends the turn under way with this result. A refusal quotes `description`.
    ///
    /// Under rules with spare rolls, the step has the number of rolls unless that is unstated and would change the
    /// spare rolls. A caller then has to ask for it.
    pub(crate) fn step(&self, game: &Game, description: &str) -> Result<Step> {
        let rules = game.rules();
        let turn = game.turn();
        let step_at = |stage| {
            if self.is_as_written {
                self.step_as_written(game, description)
            } else {
                self.step_at(game, stage, description)
            }
        };
        if !rules.counts_rolls() {
            return step_at(turn.stage);
        }
        let with_rolls = |step, rolls: Option<u8>| match step {
            Step::Write(entry, icons, _) if rules.has_spare_rolls() => Step::Write(entry, icons, rolls),
            other => other,
        };
        let step_after = |rolls| step_at(turn.stage_after(rules, rolls));
        if let Some(rolls) = self.rolls {
            game.check_roll_count(rolls)?;
            return Ok(with_rolls(step_after(rolls)?, Some(rolls)));
        }
        let possible: Vec<u8> = turn.roll_counts().filter(|&rolls| step_after(rolls).is_ok()).collect();
        let usual = turn.usual_roll_count(rules);
        let rolls = possible.iter().copied().min_by_key(|rolls| rolls.abs_diff(usual)).unwrap_or(usual);
        let extras = |rolls| turn.stage_after(rules, rolls).extras;
        let is_clear = possible.iter().all(|&other| extras(other) == extras(rolls));
        Ok(with_rolls(step_after(rolls)?, is_clear.then_some(rolls)))
    }

    /// The step for a turn that ends at this stage.
    fn step_at(&self, game: &Game, stage: Stage, description: &str) -> Result<Step> {
        let &Self { id, points, .. } = self;
        let rules = game.rules();
        let turn = game.turn();
        let row = turn.row;
        let bonuses = self.yahtzee_bonuses.unwrap_or(0);
        game.card().check_allowed(id, None)?;

        // If the turn has a later roll, kept dice can still be picked up again.
        let ends_on_this_roll = if rules.counts_rolls() { stage == turn.stage } else { stage.rolls_left == 0 };
        let committed_dice = if ends_on_this_roll { turn.held } else { Keep::NONE };
        let entry_of = |dice| rules.entry_on_roll(row, dice, id, stage.pays_first_roll());
        let is_possible = |yahtzee_bonus: bool| {
            let entry = Entry { id, points, yahtzee_bonus };
            let is_lost_turn = rules.can_lose_turn() && entry == Entry::plain(id, 0);
            let makes =
                |dice: Dice| dice.holds(committed_dice) && rules.allowed(row, dice).has(id) && entry_of(dice) == entry;
            is_lost_turn || rules.dice().hands().any(makes)
        };
        // A score that only five alike can make earns its bonus even if none is stated.
        let has_rolled_bonus = !is_possible(false)
            || (bonuses > 0 && is_possible(true) && !turn.stage.extras.icons.yahtzee_bonus)
            || bonuses > 1;
        let spun_bonuses = bonuses.saturating_sub(has_rolled_bonus.into());
        let is_barred = |&dice: &Dice| entry_of(dice).points == points && !rules.allowed(row, dice).has(id);
        let joker_reason = || (1..=6).map(Dice::yahtzee).filter(is_barred).find_map(|dice| rules.why_forced(row, dice));
        let can_be_made =
            is_possible(has_rolled_bonus) && spun_bonuses <= u64::from(rules.most_spun_yahtzee_bonuses(row));
        if !can_be_made && let Some(reason) = joker_reason() {
            refuse!(Card, "{description} takes five alike, and {reason}");
        }
        if bonuses > 0 && !row.yahtzee {
            refuse!(
                Card,
                "no dice can make {description}: a Yahtzee bonus needs a Yahtzee in its box from an earlier turn. \
                 On a card that is copied, enter the boxes and then set that row, as in fix yahtzee-bonus {}",
                rules.yahtzee_bonus()
            );
        }
        if !can_be_made && self.rolls.is_some() && rules.has_first_roll_plus() {
            let roll = rules.roll_number(row, stage, true);
            refuse!(Card, "no dice can make {description} on roll {roll}; check the score and the number of rolls");
        }
        if !can_be_made {
            refuse!(Card, "no dice can make {description} in this turn, on this card; check the score and any bonus");
        }
        if has_rolled_bonus && self.yahtzee_bonuses == Some(0) {
            refuse!(Card, "{description} takes five alike, which earns a bonus; write +{}", rules.yahtzee_bonus());
        }
        let entry = Entry { id, points, yahtzee_bonus: has_rolled_bonus };
        let reaches_threshold = rules.advance(game.card().state(), Extras::none(row), entry).1.upper_bonus > 0;
        if self.upper_bonus && !reaches_threshold && !rules.bonus_icon_pays(row) {
            refuse!(
                Card,
                "{description} does not win the upper bonus, which comes at {}; leave it out",
                rules.threshold()
            );
        }
        Ok(Step::Write(
            entry,
            BonusIcons { upper_bonus: self.upper_bonus && !reaches_threshold, yahtzee_bonus: spun_bonuses > 0 },
            None,
        ))
    }
}
