//! What the solver derives from a rule set: every entry that can end a turn, numbered, and which hands make it.
//!
//! A solver says what each entry is worth, and the turn does the rest. That is all that expected score, goals, odds
//! and the duel have to differ in.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};
use rustc_hash::FxHashMap;

use super::passes::{Lanes, Lattice};
use crate::dice::Dice;
use crate::dice::lattice::HANDS;
use crate::rules::{BoxId, Boxes, Entry, MOST_BOXES, Row, Rules};

/// Above the entries of any card (16 boxes of 30 sums and a zero, and 12 with the bonus) by more than a `u8` can reach.
pub(super) const MOST_ENTRIES: usize = 1024;

/// The number of an entry that a box cannot get. It is past every worth, so to use it is to fail.
const NO_ENTRY: u16 = u16::MAX;

/// The worth of each entry.
pub(crate) type Worths = [Lanes; MOST_ENTRIES];

/// The number of the entry that some dice make in each box.
type Numbers = [u16; MOST_BOXES];

pub(crate) struct Scoring {
    pub(crate) rules: Rules,
    pub(crate) level: Level,
    pub(crate) entries: Vec<Entry>,
    columns: Vec<BoxEntries>,
    /// Hands that score alike in every lower box share a class.
    class_of: [u8; HANDS],
    /// What each hand makes as an ordinary roll.
    ordinary: Vec<Numbers>,
}

/// The entries of one box: a zero first, then the other points, then those with the Yahtzee bonus.
struct BoxEntries {
    plain: Range<usize>,
    end: usize,
    /// Indexed by twice the points, plus one with the bonus.
    numbers: Vec<u16>,
    /// How far past the first entry each hand's is. A `u8` into 256 worths needs no bounds check.
    by_hand: [u8; HANDS],
    by_class: Vec<u8>,
}

/// A row, ready for scoring.
#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) row: Row,
    writable: Boxes,
    upper: Vec<usize>,
    lower: Vec<usize>,
    /// Where each five alike may go and what it makes there, once the Yahtzee box is filled.
    five_alike: Option<[(Boxes, Numbers); 6]>,
}

fn lookup_index(entry: Entry) -> usize {
    usize::from(entry.points) * 2 + usize::from(entry.yahtzee_bonus)
}

impl Scoring {
    pub(crate) fn new(rules: &Rules, level: Level) -> Self {
        let lower = rules.boxes().without(rules.upper_boxes());
        let (mut classes, mut samples, mut class_of) = (FxHashMap::default(), Vec::new(), [0; HANDS]);
        for dice in Dice::all() {
            let points: Vec<u16> = lower.iter().map(|id| rules.points(id, dice)).collect();
            class_of[dice.index()] = *classes.entry(points).or_insert_with(|| {
                samples.push(dice);
                (samples.len() - 1) as u8
            });
        }
        let mut entries = Vec::new();
        let columns: Vec<_> =
            rules.boxes().iter().map(|id| BoxEntries::new(rules, id, &samples, &mut entries)).collect();
        let across = |hand: usize| {
            std::array::from_fn(|place| {
                columns.get(place).map_or(NO_ENTRY, |it| it.plain.start as u16 + u16::from(it.by_hand[hand]))
            })
        };
        Self { rules: rules.clone(), level, entries, ordinary: (0..HANDS).map(across).collect(), columns, class_of }
    }

    pub(crate) fn worths() -> Box<Worths> {
        Box::new([Lanes::default(); MOST_ENTRIES])
    }

    /// The numbers of the entries that a box can get in this row.
    pub(crate) fn numbers(&self, row: Row, id: BoxId) -> Range<usize> {
        let column = &self.columns[id.index()];
        column.plain.start..if row.yahtzee { column.end } else { column.plain.end }
    }

    pub(crate) fn number(&self, entry: Entry) -> usize {
        self.columns[entry.id.index()].numbers[lookup_index(entry)].into()
    }

    /// The boxes that these dice may go in, and what they make there.
    #[inline(always)]
    pub(crate) fn options<'a>(&'a self, layout: &'a Layout, dice: Dice) -> (Boxes, &'a Numbers) {
        match layout.five_alike.as_ref().zip(dice.five_alike()) {
            Some((by_face, face)) => {
                let (allowed, numbers) = &by_face[usize::from(face - 1)];
                (*allowed, numbers)
            }
            None => (layout.writable, &self.ordinary[dice.index()]),
        }
    }

    pub(crate) fn lay_out(&self, row: Row, layout: &mut Layout) {
        let (open, upper) = (self.rules.writable(row), self.rules.upper_boxes());
        (layout.row, layout.writable) = (row, open);
        for (places, boxes) in [(&mut layout.upper, open.among(upper)), (&mut layout.lower, open.without(upper))] {
            places.clear();
            places.extend(boxes.iter().map(BoxId::index));
        }
        let extra = |face| {
            let (dice, mut numbers) = (Dice::alike(face), [NO_ENTRY; MOST_BOXES]);
            let allowed = self.rules.allowed(row, dice);
            allowed.iter().for_each(|id| numbers[id.index()] = self.number(self.rules.entry(row, dice, id)) as u16);
            (allowed, numbers)
        };
        let is_extra = self.rules.yahtzee_box().is_some_and(|id| row.filled.has(id));
        layout.five_alike = is_extra.then(|| [1, 2, 3, 4, 5, 6].map(extra));
    }

    /// Sets each hand to the worth of its best box. The parts are overwritten.
    pub(crate) fn score(&self, layout: &Layout, worths: &Worths, lattice: &mut Lattice) {
        dispatch!(self.level, simd => self.score_with(simd, layout, worths, lattice));
    }

    #[inline(always)]
    fn score_with<S: Simd>(&self, simd: S, layout: &Layout, worths: &Worths, lattice: &mut Lattice) {
        let nothing = f64x8::splat(simd, f64::NEG_INFINITY);
        let classes = &mut lattice.parts[..self.columns[0].by_class.len()];
        classes.iter_mut().for_each(|class| class.store(nothing));
        for boxes in layout.lower.chunks(4) {
            match boxes.len() {
                1 => self.score_classes::<S, 1>(simd, boxes, worths, classes),
                2 => self.score_classes::<S, 2>(simd, boxes, worths, classes),
                3 => self.score_classes::<S, 3>(simd, boxes, worths, classes),
                _ => self.score_classes::<S, 4>(simd, boxes, worths, classes),
            }
        }
        match layout.upper.len() {
            0 => self.score_hands::<S, 0>(simd, &layout.upper, worths, lattice),
            1 => self.score_hands::<S, 1>(simd, &layout.upper, worths, lattice),
            2 => self.score_hands::<S, 2>(simd, &layout.upper, worths, lattice),
            3 => self.score_hands::<S, 3>(simd, &layout.upper, worths, lattice),
            4 => self.score_hands::<S, 4>(simd, &layout.upper, worths, lattice),
            5 => self.score_hands::<S, 5>(simd, &layout.upper, worths, lattice),
            _ => self.score_hands::<S, 6>(simd, &layout.upper, worths, lattice),
        }
        for (face, (allowed, numbers)) in (1..).zip(layout.five_alike.iter().flatten()) {
            let mut best = nothing;
            for id in allowed.iter() {
                best = best.max(worth(simd, worths, numbers[id.index()]));
            }
            lattice.hands[Dice::alike(face).index()].store(best);
        }
    }

    #[inline(always)]
    fn score_classes<S: Simd, const N: usize>(&self, simd: S, boxes: &[usize], worths: &Worths, classes: &mut [Lanes]) {
        let columns: [_; N] = std::array::from_fn(|n| &self.columns[boxes[n]]);
        let columns = columns.map(|column| (column.worths(worths), &column.by_class[..classes.len()]));
        for (class, value) in classes.iter_mut().enumerate() {
            let mut best = value.load(simd);
            for (worths, by_class) in columns {
                best = best.max(worths[usize::from(by_class[class])].load(simd));
            }
            value.store(best);
        }
    }

    #[inline(always)]
    fn score_hands<S: Simd, const N: usize>(&self, simd: S, boxes: &[usize], worths: &Worths, lattice: &mut Lattice) {
        let columns: [_; N] = std::array::from_fn(|n| &self.columns[boxes[n]]);
        let columns = columns.map(|column| (column.worths(worths), &column.by_hand));
        for hand in 0..HANDS {
            let mut best = lattice.parts[usize::from(self.class_of[hand])].load(simd);
            for (worths, by_hand) in columns {
                best = best.max(worths[usize::from(by_hand[hand])].load(simd));
            }
            lattice.hands[hand].store(best);
        }
    }
}

#[inline(always)]
pub(super) fn worth<S: Simd>(simd: S, worths: &Worths, number: u16) -> f64x8<S> {
    worths[usize::from(number)].load(simd)
}

impl BoxEntries {
    /// The worths from this box's first entry on.
    #[inline(always)]
    fn worths<'a>(&self, all: &'a Worths) -> &'a [Lanes; 256] {
        all[self.plain.start..].first_chunk().unwrap_or_else(|| unreachable!("`new` leaves room after each box"))
    }

    /// Appends the entries of a box to `all`. `samples` has a hand of each class.
    fn new(rules: &Rules, id: BoxId, samples: &[Dice], all: &mut Vec<Entry>) -> Self {
        let start = all.len();
        all.push(Entry::plain(id, 0));
        all.extend(rules.scores(id).iter().filter(|&&points| points > 0).map(|&points| Entry::plain(id, points)));
        let plain = start..all.len();
        for face in (1..=6).filter(|_| rules.yahtzee_bonus() > 0) {
            for points in [rules.points(id, Dice::alike(face)), rules.joker_points(id, face)] {
                let entry = Entry { id, points, yahtzee_bonus: true };
                if !all[plain.end..].contains(&entry) {
                    all.push(entry);
                }
            }
        }
        assert!(all.len() - start <= 256 && start + 256 <= MOST_ENTRIES, "a box has too many entries");
        let mut numbers = vec![NO_ENTRY; all[start..].iter().map(|&entry| lookup_index(entry) + 1).max().unwrap_or(0)];
        (start..all.len()).for_each(|number| numbers[lookup_index(all[number])] = number as u16);
        let number = |dice| (numbers[lookup_index(Entry::plain(id, rules.points(id, dice)))] - start as u16) as u8;
        let mut by_hand = [0; HANDS];
        Dice::all().for_each(|dice| by_hand[dice.index()] = number(dice));
        Self { plain, end: all.len(), by_hand, by_class: samples.iter().copied().map(number).collect(), numbers }
    }
}
