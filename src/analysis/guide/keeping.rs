//! A page's keep rules as tables, and the chances of the dice under them.

use rustc_hash::FxHashMap;

use super::definition::{Fact, Guide};
use super::hold::{KeepPattern, subsets};
use super::spot::Spot;
use crate::dice::Dice;
use crate::dice::lattice::{HANDS, KEEPS, LARGER, PARTS, WAYS};
use crate::rules::{Boxes, Rules};

/// The number of a keep for each hand.
pub(super) type Keeps = [u16; HANDS];
/// In place of a keep, for a hand that a hold does not fit.
pub(super) const NO_FIT: u16 = u16::MAX;

/// What one hold keeps of each hand, by which of the boxes that it minds are open.
pub(super) struct HoldTable {
    minds: Boxes,
    by_open: FxHashMap<Boxes, Keeps>,
}

/// The keep rules of a page, and then its closing one: each with the facts that it needs.
pub(super) struct Keeping<'a>(Vec<(u64, &'a HoldTable)>);

impl HoldTable {
    pub fn new(rules: &Rules, hold: KeepPattern) -> Self {
        let for_open = |open| {
            let mut keeps = [NO_FIT; HANDS];
            let fitting = Dice::all().filter_map(|dice| Some((dice, hold.keep(rules, open, dice)?)));
            fitting.for_each(|(dice, keep)| keeps[dice.index()] = keep.index() as u16);
            (open, keeps)
        };
        Self { minds: hold.minds(rules), by_open: subsets(hold.minds(rules)).map(for_open).collect() }
    }

    pub fn keeps(&self, open: Boxes) -> &Keeps {
        &self.by_open[&open.among(self.minds)]
    }
}

impl<'a> Keeping<'a> {
    pub fn new(page: &Guide, facts: &[Fact], tables: &'a FxHashMap<KeepPattern, HoldTable>) -> Self {
        let bits = |when: &[Fact]| facts.iter().rev().fold(0, |bits, fact| bits << 1 | u64::from(when.contains(fact)));
        let rules = page.keep_rules.iter().map(|rule| (bits(&rule.when), &tables[&rule.keep]));
        Self(rules.chain([(0, &tables[&page.otherwise])]).collect())
    }

    /// With their places, the last first.
    fn in_force(&self, facts: u64) -> impl Iterator<Item = (usize, &HoldTable)> {
        let all = self.0.iter().enumerate().rev();
        all.filter(move |(_, (needed, _))| needed & !facts == 0).map(|(place, &(_, table))| (place, table))
    }

    /// Equal for spots in which every hand is kept alike.
    pub fn key(&self, spot: &Spot) -> [(u64, Boxes); 2] {
        spot.facts.map(|facts| {
            let add = |(places, minds): (u64, u16), (place, table): (usize, &HoldTable)| {
                (places | 1 << place, minds | table.minds.0)
            };
            let (places, minds) = self.in_force(facts).fold((0, 0), add);
            (places, spot.open.among(Boxes(minds)))
        })
    }

    /// The keep for each hand, and the place of the rule that gives it.
    pub fn keeps(&self, spot: &Spot, left: u8) -> (Keeps, [u16; HANDS]) {
        let mut keeps = [0; HANDS];
        let mut places = [0; HANDS];
        for (place, table) in self.in_force(spot.facts(left)) {
            for ((keep, by), &own) in keeps.iter_mut().zip(&mut places).zip(table.keeps(spot.open)) {
                (*keep, *by) = if own == NO_FIT { (*keep, *by) } else { (own, place as u16) };
            }
        }
        (keeps, places)
    }

    /// The chance of each hand when the turn ends. `rolled` hears of it after each roll but the last.
    pub fn play(&self, spot: &Spot, rolls: u8, mut rolled: impl FnMut(&[f64; HANDS])) -> [f64; HANDS] {
        let mut hands = WAYS.map(|ways| ways / 7776.0);
        let mut stopped = [0.0; HANDS];
        for left in (1..rolls).rev() {
            rolled(&hands);
            let mut held = [0.0; KEEPS];
            self.keeps(spot, left).0.iter().zip(hands).for_each(|(&keep, chance)| held[usize::from(keep)] += chance);
            stopped.iter_mut().zip(&mut held[PARTS..]).for_each(|(sum, whole)| *sum += std::mem::take(whole));
            for part in 0..PARTS {
                let share = held[part] / 6.0;
                LARGER[part].iter().for_each(|&larger| held[usize::from(larger)] += share);
            }
            hands.copy_from_slice(&held[PARTS..]);
        }
        std::array::from_fn(|hand| hands[hand] + stopped[hand])
    }
}

/// The worth of each keep, from that of each hand after the next roll. To keep all five is to stop.
pub(super) fn worth_of_keeps(rolled: &[f64; HANDS], stopped: &[f64; HANDS]) -> [f64; KEEPS] {
    let mut worths = [0.0; KEEPS];
    worths[PARTS..].copy_from_slice(rolled);
    for part in (0..PARTS).rev() {
        worths[part] = LARGER[part].iter().map(|&larger| worths[usize::from(larger)]).sum::<f64>() / 6.0;
    }
    worths[PARTS..].copy_from_slice(stopped);
    worths
}
