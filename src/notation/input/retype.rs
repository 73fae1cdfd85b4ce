//! Reads a line that replaces the dice which wait for a move.
//!
//! Other dice replace mistyped ones, and `roll 3` says that the dice belong to another roll of the turn. Either becomes
//! an edit that rewrites the steps of the current turn.

use super::roll_count::settle;
use super::steps::{leading_dice, no_default, read_roll_number, read_steps, steps_to_enter};
use super::{Input, InputReader};
use crate::game::{Edit, Step};
use crate::notation::turn_result::split_roll_count;
use crate::rules::Spin;
use crate::text::{Result, refuse};

impl InputReader<'_> {
    /// Returns `None` for any other line, or if no dice wait for a move.
    pub(super) fn read_retyped_dice(&self, typed: &str) -> Result<Option<Input>> {
        let game = self.scorekeeper.game();
        let Some(dice) = game.position().and_then(|position| position.dice()) else { return Ok(None) };
        let roll = read_roll_number(typed);
        if roll.is_none() && (leading_dice(self.scorekeeper.game().rules(), typed).is_none() || typed.contains('+')) {
            return Ok(None);
        }
        if self.scorekeeper.record().program_rolls_for(game.seat()) {
            refuse!(Usage, "the program rolled {dice}, and those dice stand; type a move");
        }
        let (start, mut steps) = self.scorekeeper.turn_under_way()?;
        // The last step is the roll that is being replaced.
        steps.pop();
        let Some(roll) = roll else {
            let before = start.after(&steps)?;
            let (typed, rolls) = split_roll_count(game.rules(), typed);
            let replace = |last: Vec<Step>| self.propose_edit(Edit::ReplaceTurn([steps, last].concat()));
            return settle(&before, read_steps(&before, typed, &no_default)?, rolls, replace).map(Some);
        };
        while steps.pop_if(|step| matches!(step, Step::Unseen | Step::Spin(Spin::NoMatch))).is_some() {}
        let before = start.after(&steps)?;
        let first = before.turn().roll;
        let last = before.turn().rolls();
        if !(first..=last).contains(&roll) {
            refuse!(Position, "these dice can be of roll {first} to {last}; to roll some again, type re{typed}");
        }
        steps.extend(vec![Step::Unseen; (roll - first).into()]);
        steps.extend(steps_to_enter(&start.after(&steps)?, dice));
        self.propose_edit(Edit::ReplaceTurn(steps)).map(Some)
    }
}
