//! The chance of making each box this turn, for a player who plays for that box alone. [`Odds::new`] runs the solver's
//! passes with a value of 1 for the hands that make the box and 0 for the others. Only the dice count: the card, jokers
//! and reels do not.

use fearless_simd::Level;

use crate::dice::{Dice, Keep};
use crate::game::{Card, Position};
use crate::rules::{Action, BoxId, Rules};
use crate::solver::{Lattice, average, maximise, rank};

pub(crate) struct BoxOdds {
    pub(crate) id: BoxId,
    pub(crate) chance: f64,
    /// The same without spending a spare roll.
    pub(crate) regular_chance: f64,
    /// What to do for it, with dice in hand.
    pub(crate) action: Option<Action>,
}

pub(crate) struct Odds {
    /// The regular rolls to come.
    pub(crate) left: u8,
    /// The spare rolls that may follow them.
    pub(crate) spare_rolls: u8,
    pub(crate) boxes: Vec<BoxOdds>,
}

impl Odds {
    /// From the dice of a position of the card, or from scratch.
    pub(crate) fn new(card: &Card, position: Option<&Position>) -> Self {
        let rules = card.rules();
        let dice = position.and_then(Position::dice);
        let left = position.map_or(rules.rolls(), Position::rolls_left);
        let spare_rolls = position.map_or(rules.spendable(card.spare_rolls()), Position::spare_rolls_left);
        let mut boxes = odds(rules, dice, left + spare_rolls);
        if spare_rolls > 0 {
            boxes
                .iter_mut()
                .zip(odds(rules, dice, left))
                .for_each(|(all, regular)| all.regular_chance = regular.chance);
        }
        Self { left, spare_rolls, boxes }
    }
}

/// The chance of ending with a wanted hand, after a keep and with `left` rolls to come.
pub(crate) fn chance_after_keep(rules: &Rules, keep: Keep, left: u8, is_wanted: impl Fn(Dice) -> bool) -> f64 {
    chances_of_keeps(rules, left, is_wanted).at(keep.index()).0[0]
}

/// The same for every keep, in the first lane.
fn chances_of_keeps(rules: &Rules, left: u8, is_wanted: impl Fn(Dice) -> bool) -> Box<Lattice> {
    let level = Level::new();
    let mut lattice = Lattice::zeroed(rules.dice());
    rules.dice().hands().for_each(|dice| lattice.hands[dice.index()].0[0] = f64::from(is_wanted(dice)));
    average(level, 1, &mut lattice);
    for _ in 1..left {
        maximise(level, 1, &mut lattice);
        average(level, 1, &mut lattice);
    }
    lattice
}

/// The odds of every box, with `left` rolls to come after `dice`, or from scratch.
fn odds(rules: &Rules, dice: Option<Dice>, left: u8) -> Vec<BoxOdds> {
    let of_box = |id: BoxId| {
        let made = |dice: Dice| f64::from(rules.makes(id, dice));
        let lattice = chances_of_keeps(rules, left, |dice| rules.makes(id, dice));
        let of_chance = |chance, action| BoxOdds { id, chance, regular_chance: chance, action };
        let Some(dice) = dice else { return of_chance(lattice.parts[0].0[0], None) };
        let mut options = vec![(Action::Score(id), made(dice))];
        if left > 0 {
            options.extend(dice.partial_keeps().map(|keep| (Action::Keep(keep), lattice.at(keep.index()).0[0])));
        }
        rank(&mut options, &[|option| option.1]);
        let (action, chance) = options[0];
        of_chance(chance, Some(action))
    };
    rules.boxes().iter().map(of_box).collect()
}
