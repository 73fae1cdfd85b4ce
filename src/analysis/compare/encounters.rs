//! Where the difference between two rule sets comes up: a turn ends on dice that they treat differently.

use std::collections::BTreeMap;

use crate::analysis::compare::similarity::are_alike;
use crate::dice::Dice;
use crate::rules::{Action, Boxes, Entry, Row, Rules};
use crate::solver::{Block, Lanes, Lattice, Moves, decode};

pub(crate) struct Difference<'a> {
    sets: [&'a Rules; 2],
    /// The dice that may be treated differently, each with the boxes that pay differently for them.
    suspects: Vec<(Dice, Boxes)>,
}

/// In one block, the chance of each entry with dice that are treated differently.
pub(crate) type Encounters = BTreeMap<Entry, Lanes>;

impl<'a> Difference<'a> {
    /// Nothing for sets that differ in more than what the dice may fill and what that pays, or that have reels.
    pub fn between(own: &'a Rules, other: &'a Rules) -> Option<Self> {
        (are_alike(own, other) && own.machine().is_none()).then(|| {
            let boxes =
                |dice| own.boxes().iter().filter(|&id| own.points(id, dice) != other.points(id, dice)).collect();
            let is_suspect = |(dice, boxes): &(Dice, Boxes)| {
                !boxes.is_empty() || dice.five_alike().is_some() || own.upper_bonus() != other.upper_bonus()
            };
            Self { sets: [own, other], suspects: Dice::all().map(|it| (it, boxes(it))).filter(is_suspect).collect() }
        })
    }

    fn shows_in(&self, row: Row, dice: Dice, pay_differently: Boxes) -> bool {
        if dice.five_alike().is_none() {
            return !self.sets[0].writable(row).among(pay_differently).is_empty();
        }
        let [own, other] = self.sets.map(|rules| {
            let entries = rules.allowed(row, dice).iter().map(move |id| rules.entry(row, dice, id));
            entries.map(|it| (it.id, it.points, u16::from(it.yahtzee_bonus) * rules.yahtzee_bonus()))
        });
        own.ne(other)
    }

    /// Counts the hands of one stage that are scored. `rules` are those that they are played under.
    pub fn count(&self, (rules, block): (&Rules, &Block), moves: &Moves, arrivals: &Lattice, all: &mut Encounters) {
        let bonus_differs = self.sets[0].upper_bonus() != self.sets[1].upper_bonus();
        let wins_bonus = |lane: usize, entry: Entry| {
            let wins = |rules: &&Rules| rules.upper_after(block.uppers[lane], entry.points).1 > 0;
            rules.upper_boxes().has(entry.id) && self.sets.iter().any(wins)
        };
        for &(dice, boxes) in &self.suspects {
            let shows = self.shows_in(block.row, dice, boxes);
            for lane in (0..block.used).filter(|_| shows || bonus_differs) {
                let chance = arrivals.hands[dice.index()].0[lane];
                let action = decode(moves[dice.index()].0[lane]);
                let (true, Action::Score(id)) = (chance > 0.0, action) else { continue };
                let entry = rules.entry(block.row, dice, id);
                if shows || wins_bonus(lane, entry) {
                    all.entry(entry).or_default().0[lane] += chance;
                }
            }
        }
    }
}
