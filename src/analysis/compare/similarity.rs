//! How alike two rule sets are, which decides what a comparison can say of them.
//!
//! [`Similarity`] chooses how a forward pass plays the habits. [`Divergence`] finds the turns in which the two rule
//! sets treat the dice differently, for the figure "it comes up in 27% of games".

use fearless_simd::{Simd, mask64x8, prelude::*};

use crate::dice::Dice;
use crate::rules::{Action, Analysis, Boxes, Entry, Row, Rules};
use crate::solver::{Block, Lanes, Lattice, Moves, decode, first_lane, only_in};

/// How a rule set with the same boxes relates to the base, from the most alike to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Similarity {
    /// The habits are always legal under it, and lead to the same states as under the base. They are played under the
    /// base, so one pass serves several such rule sets.
    SameTransitions,
    /// It has the same states and stages, but a habit may be illegal or lead to another state. The habits are played
    /// under it, with its own best move in place of an illegal one. Rule sets with reels, spare rolls or more for
    /// the first roll are never more alike than this.
    SameDecisions,
    /// It has other rolls, spare rolls, reels, threshold or order. The habits are played under the base, and are
    /// checked only at the positions that both have.
    OnlySameBoxes,
}

impl Similarity {
    /// `None` if the rule sets have different boxes or dice, so that no habit applies.
    pub fn of(base: &Rules, other: &Rules) -> Option<Self> {
        if !base.has_boxes_of(other) || base.dice() != other.dice() {
            None
        } else if !have_same_decisions(base, other) {
            // A large game is solved only for the states that its own card can reach.
            Some(Self::OnlySameBoxes).filter(|_| !base.is_large() && !other.is_large())
        } else if habits_reach_same_states(base, other) {
            Some(Self::SameTransitions)
        } else {
            Some(Self::SameDecisions)
        }
    }
}

/// Whether the rule sets have the same states and stages, so that a player faces the same decisions under both.
pub(super) fn have_same_decisions(a: &Rules, b: &Rules) -> bool {
    a.has_boxes_of(b) && a.has_order_of(b) && a.has_stages_of(b) && a.threshold() == b.threshold()
}

fn are_decided_by_final_dice(a: &Rules, b: &Rules) -> bool {
    a.supports(Analysis::CompareByFinalDice) && b.supports(Analysis::CompareByFinalDice)
}

/// For rule sets with the same decisions. Only five alike can be illegal in an open box, and only the Yahtzee box can
/// lead to different states.
fn habits_reach_same_states(base: &Rules, other: &Rules) -> bool {
    let mut rows =
        base.filled_sets().flat_map(|filled| [false, true].map(|yahtzee| Row { yahtzee, ..Row::of(filled) }));
    let stays_legal = |row, dice| base.allowed(row, dice).without(other.allowed(row, dice)).is_empty();
    let makes_yahtzee = |rules: &Rules, dice| rules.yahtzee_box().map(|id| (id, rules.points(id, dice) > 0));
    are_decided_by_final_dice(base, other)
        && base.dice().hands().all(|dice| makes_yahtzee(base, dice) == makes_yahtzee(other, dice))
        && rows.all(|row| (1..=6).all(|face| stays_legal(row, base.dice().alike(face))))
}

/// Where two rule sets diverge, if they differ only in where the dice may go and what they pay. It *comes up* when a
/// turn ends on dice that they treat differently, or wins an upper bonus that they pay differently.
pub(super) struct Divergence<'a> {
    sets: [&'a Rules; 2],
    /// The dice on which it may come up, each with the boxes that pay differently for them.
    candidates: Vec<(Dice, Boxes)>,
}

/// A divergence in the turns of one row.
pub(super) struct RowDivergence {
    /// The dice on which it may come up, each with whether it does whatever they are scored for.
    candidates: Vec<(Dice, bool)>,
    /// The chance of ending in each entry with the divergence coming up, in the turns that have been counted.
    chances: Vec<(Entry, Lanes)>,
}

impl<'a> Divergence<'a> {
    pub fn between(base: &'a Rules, other: &'a Rules) -> Option<Self> {
        if !have_same_decisions(base, other) || !are_decided_by_final_dice(base, other) {
            return None;
        }
        let mut candidates = Vec::new();
        for dice in base.dice().hands() {
            let boxes: Boxes =
                base.boxes().iter().filter(|&id| base.points(id, dice) != other.points(id, dice)).collect();
            if !boxes.is_empty() || dice.five_alike().is_some() || base.upper_bonus() != other.upper_bonus() {
                candidates.push((dice, boxes));
            }
        }
        Some(Self { sets: [base, other], candidates })
    }

    pub fn in_row(&self, row: Row) -> RowDivergence {
        let does_bonus_differ = self.sets[0].upper_bonus() != self.sets[1].upper_bonus();
        let candidates = self.candidates.iter().map(|&(dice, boxes)| (dice, self.treats_differently(row, dice, boxes)));
        let candidates = candidates.filter(|&(_, do_dice_differ)| do_dice_differ || does_bonus_differ).collect();
        RowDivergence { candidates, chances: Vec::new() }
    }

    fn treats_differently(&self, row: Row, dice: Dice, pay_differently: Boxes) -> bool {
        if dice.five_alike().is_none() {
            return !self.sets[0].available_boxes(row).intersection(pay_differently).is_empty();
        }
        let [base, other] = self.sets.map(|rules| {
            let entries = rules.allowed(row, dice).iter().map(move |id| rules.entry(row, dice, id));
            entries.map(|entry| (entry.id, entry.points, rules.entry_points(entry)))
        });
        base.ne(other)
    }
}

impl RowDivergence {
    /// Counts the hands of one stage that are scored and bring up the divergence. The turn is played under `rules` with
    /// these `moves`, and `hands` has the chance of each hand.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, rules: &Rules, block: &Block, moves: &Moves, hands: &Lattice) {
        let reaches_threshold = |lane: usize, entry: Entry| {
            let before = block.subtotals[lane];
            rules.upper_boxes().has(entry.id)
                && before < rules.threshold()
                && rules.upper_after(before, entry.points).0 == rules.threshold()
        };
        for &(dice, do_dice_differ) in &self.candidates {
            let codes = &moves[dice.index()];
            let mut left = mask64x8::from_bitmask(simd, u64::MAX);
            while let Some(first) = first_lane(left) {
                let lanes = codes.load(simd).simd_eq(codes.0[first]);
                left &= !lanes;
                let Action::Score(id) = decode(codes.0[first]) else { continue };
                let entry = rules.entry(block.row, dice, id);
                let mut chances = Lanes(only_in(lanes, hands.hands[dice.index()].load(simd)).to_array());
                if !do_dice_differ {
                    chances = Lanes::from_fn(|lane| if reaches_threshold(lane, entry) { chances.0[lane] } else { 0.0 });
                }
                match self.chances.iter_mut().find(|(known, _)| *known == entry) {
                    Some((_, sum)) => sum.add(&chances),
                    None => self.chances.push((entry, chances)),
                }
            }
        }
    }

    /// Takes the entries that have been counted, each with its chance.
    pub fn drain(&mut self) -> impl Iterator<Item = (Entry, Lanes)> {
        self.chances.drain(..).filter(|(_, chances)| !chances.has_bits_of(&Lanes::default()))
    }
}
