//! Lines that change the dice on the table: other dice in place of mistyped ones, or another number for their roll.

use super::Reader;
use super::steps::{leading_dice, read_roll_number, read_steps, with_spin};
use crate::game::{Edit, Step};
use crate::rules::Spin;
use crate::text::{Result, refuse};

impl Reader<'_> {
    /// Nothing for any other line, or where no dice wait for a move.
    pub(super) fn retyped(&self, typed: &str) -> Result<Option<Edit>> {
        let game = self.keeper.game();
        let Some(dice) = game.position().and_then(|position| position.dice()) else { return Ok(None) };
        let roll = read_roll_number(typed);
        if roll.is_none() && (leading_dice(typed).is_none() || typed.contains('+')) {
            return Ok(None);
        }
        if self.keeper.record().rolls_for(game.seat()) {
            refuse!(Usage, "the program rolled {dice}, and those dice stand; type a move");
        }
        let (start, mut steps) = self.keeper.turn_under_way()?;
        steps.pop();
        let Some(roll) = roll else {
            steps.extend(read_steps(&start.after(&steps)?, typed, &|| Ok(None))?);
            return Ok(Some(Edit::Retype(steps)));
        };
        while steps.pop_if(|step| matches!(step, Step::Unseen | Step::Spin(Spin::NoMatch))).is_some() {}
        let before = start.after(&steps)?;
        let first = before.turn().roll;
        let last = before.turn().rolls();
        if !(first..=last).contains(&roll) {
            refuse!(Position, "these dice can be of roll {first} to {last}; to roll some again, type re{typed}");
        }
        steps.extend(vec![Step::Unseen; (roll - first).into()]);
        steps.extend(with_spin(&start.after(&steps)?, dice));
        Ok(Some(Edit::Retype(steps)))
    }
}
