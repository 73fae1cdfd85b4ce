//! The chance of making each box this turn, for a player who plays for that box alone. [`Odds::new`] runs the solver's
//! passes with a value of 1 for the hands that make the box and 0 for the others. Only the dice count: the card, jokers
//! and reels do not.

use fearless_simd::Level;

use crate::dice::Dice;
use crate::game::Position;
use crate::rules::{Action, BoxId, Rules};
use crate::solver::{Lattice, average, maximise, rank};

pub(crate) struct BoxOdds {
    pub(crate) id: BoxId,
    pub(crate) chance: f64,
    /// What to do for it, with dice in hand.
    pub(crate) action: Option<Action>,
}

pub(crate) struct Odds {
    /// The rolls to come.
    pub(crate) left: u8,
    pub(crate) boxes: Vec<BoxOdds>,
}

impl Odds {
    /// From the dice of a position, or from scratch.
    pub(crate) fn new(rules: &Rules, position: Option<&Position>) -> Self {
        let dice = position.and_then(Position::dice);
        let left = position.map_or(rules.rolls(), |position| position.stage.rolls_left);
        Self { left, boxes: odds(rules, dice, left) }
    }
}

/// The odds of every box, with `left` rolls to come after `dice`, or from scratch.
fn odds(rules: &Rules, dice: Option<Dice>, left: u8) -> Vec<BoxOdds> {
    let level = Level::new();
    let mut lattice = Lattice::zeroed();
    let of_box = |id: BoxId| {
        let made = |dice: Dice| f64::from(rules.makes(id, dice));
        Dice::all().for_each(|dice| lattice.hands[dice.index()].0[0] = made(dice));
        average(level, 1, &mut lattice);
        for _ in 1..left {
            maximise(level, 1, &mut lattice);
            average(level, 1, &mut lattice);
        }
        let Some(dice) = dice else { return BoxOdds { id, chance: lattice.parts[0].0[0], action: None } };
        let mut options = vec![(Action::Score(id), made(dice))];
        if left > 0 {
            options.extend(dice.partial_keeps().map(|keep| (Action::Keep(keep), lattice.at(keep.index()).0[0])));
        }
        rank(&mut options, &[|option| option.1]);
        let (action, chance) = options[0];
        BoxOdds { id, chance, action: Some(action) }
    };
    rules.boxes().iter().map(of_box).collect()
}
