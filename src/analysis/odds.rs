//! The chance of making a box this turn, playing for that alone. It counts the dice and nothing else.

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
        let (dice, left) =
            position.map_or((None, rules.rolls()), |position| (position.dice(), position.stage.rolls_left));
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
        let keeps = dice.parts().filter(|_| left > 0).map(|keep| (Action::Keep(keep), lattice.at(keep.index()).0[0]));
        let mut options: Vec<_> = [(Action::Score(id), made(dice))].into_iter().chain(keeps).collect();
        rank(&mut options, &[|option| option.1]);
        BoxOdds { id, chance: options[0].1, action: Some(options[0].0) }
    };
    rules.boxes().iter().map(of_box).collect()
}
