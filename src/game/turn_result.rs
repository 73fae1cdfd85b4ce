//! A turn of which only the result is told, and whether any dice can have made it.

use super::{Game, Step};
use crate::dice::{Dice, Keep};
use crate::rules::{BonusIcons, BoxId, Entry};
use crate::text::{Result, refuse};

#[derive(Clone, Copy)]
pub(crate) struct TurnResult {
    pub(crate) id: BoxId,
    /// A score that the box can hold.
    pub(crate) points: u16,
    /// How many Yahtzee bonuses the turn earned, if that is told.
    pub(crate) yahtzee_bonuses: Option<u64>,
    pub(crate) upper_bonus: bool,
    /// Whether it stands even if no dice can make it now. A card that is copied or corrected may hold such a score.
    pub(crate) is_as_written: bool,
}

impl TurnResult {
    pub(crate) fn of(entry: Entry, icons: BonusIcons) -> Self {
        let ticks = u64::from(entry.yahtzee_bonus) + u64::from(icons.yahtzee_bonus);
        let yahtzee_bonuses = (ticks > 0).then_some(ticks);
        Self {
            id: entry.id,
            points: entry.points,
            yahtzee_bonuses,
            upper_bonus: icons.upper_bonus,
            is_as_written: false,
        }
    }

    /// Whether it says which bonuses the turn earned, even if that is none.
    pub(super) fn states_bonuses(&self) -> bool {
        self.yahtzee_bonuses.is_some() || self.upper_bonus || self.is_as_written
    }

    fn step_as_written(&self, game: &Game, said: &str) -> Result<Step> {
        let rules = game.rules();
        let row = game.turn().row;
        let ticks = self.yahtzee_bonuses.unwrap_or(0);
        game.card().check_allowed(self.id, None)?;
        let most = u64::from(row.yahtzee) * u64::from(rules.most_yahtzee_bonuses_a_turn());
        if ticks > most || (self.upper_bonus && !rules.bonus_icon_pays(row)) || !game.is_between_turns() {
            refuse!(Card, "{said} cannot stand as written; give the score alone, and only bonuses that it can earn");
        }
        let entry = Entry { id: self.id, points: self.points, yahtzee_bonus: ticks > 0 };
        Ok(Step::Write(entry, BonusIcons { upper_bonus: self.upper_bonus, yahtzee_bonus: ticks > 1 }))
    }

    /// The step that ends the game's turn so. `said` is the result in the teller's words, for a refusal.
    pub(crate) fn step(&self, game: &Game, said: &str) -> Result<Step> {
        if self.is_as_written {
            return self.step_as_written(game, said);
        }
        let &Self { id, points, .. } = self;
        let rules = game.rules();
        let turn = game.turn();
        let row = turn.row;
        let ticks = self.yahtzee_bonuses.unwrap_or(0);
        game.card().check_allowed(id, None)?;

        // Before the last roll, kept dice can still be picked up again.
        let fixed = if turn.stage.rolls_left == 0 { turn.held } else { Keep::NONE };
        let is_possible = |yahtzee_bonus: bool| {
            let entry = Entry { id, points, yahtzee_bonus };
            let is_lost_turn = rules.can_lose_turn() && entry == Entry::plain(id, 0);
            let makes = |dice: Dice| {
                dice.holds(fixed) && rules.allowed(row, dice).has(id) && rules.entry(row, dice, id) == entry
            };
            is_lost_turn || Dice::all().any(makes)
        };
        // A score that only five alike can make earns its bonus unasked.
        let is_rolled =
            !is_possible(false) || (ticks > 0 && is_possible(true) && !turn.stage.icons.yahtzee_bonus) || ticks > 1;
        let unrolled = ticks.saturating_sub(is_rolled.into());
        let is_barred = |&dice: &Dice| rules.entry(row, dice, id).points == points && !rules.allowed(row, dice).has(id);
        let forced = || (1..=6).map(Dice::alike).filter(is_barred).find_map(|dice| rules.why_forced(row, dice));
        let is_made = is_possible(is_rolled) && unrolled <= u64::from(rules.most_spun_yahtzee_bonuses(row));
        if !is_made && let Some(reason) = forced() {
            refuse!(Card, "{said} takes five alike, and {reason}");
        }
        if ticks > 0 && !row.yahtzee {
            refuse!(
                Card,
                "no dice can make {said}: a Yahtzee bonus needs a Yahtzee in its box from an earlier turn. \
                 On a card that is copied, enter the boxes and then set that row, as in fix yahtzee-bonus {}",
                rules.yahtzee_bonus()
            );
        }
        if !is_made {
            refuse!(Card, "no dice can make {said} in this turn, on this card; check the score and any bonus");
        }
        if is_rolled && self.yahtzee_bonuses == Some(0) {
            refuse!(Card, "{said} takes five alike, which earns a bonus; write +{}", rules.yahtzee_bonus());
        }
        let entry = Entry { id, points, yahtzee_bonus: is_rolled };
        let is_reached = rules.advance(game.card().state(), BonusIcons::default(), entry).1.upper_bonus > 0;
        if self.upper_bonus && !is_reached && !rules.bonus_icon_pays(row) {
            refuse!(Card, "{said} does not win the upper bonus, which comes at {}; leave it out", rules.threshold());
        }
        Ok(Step::Write(entry, BonusIcons { upper_bonus: self.upper_bonus && !is_reached, yahtzee_bonus: unrolled > 0 }))
    }
}
