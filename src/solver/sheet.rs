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
use crate::rules::{BoxId, Entry, Row, Rules};

/// Above the entries of any card: 16 boxes of 26 sums and a zero, and 7 with the bonus.
const MOST_ENTRIES: usize = 1024;

/// The worth of each entry.
pub(crate) type Worths = [Lanes; MOST_ENTRIES];

pub(crate) struct Sheet {
    pub(crate) rules: Rules,
    pub(crate) level: Level,
    pub(crate) entries: Vec<Entry>,
    columns: Vec<Column>,
    /// Hands that score alike in every lower box share a class.
    class_of: [u8; HANDS],
}

/// The entries of one box: a zero first, then the other points, then those with the Yahtzee bonus.
struct Column {
    plain: Range<usize>,
    end: usize,
    /// Indexed by twice the points, plus one with the bonus.
    numbers: Vec<u16>,
    by_hand: [u16; HANDS],
    by_class: Vec<u16>,
}

/// A row, ready for scoring.
#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) row: Row,
    upper: Vec<usize>,
    lower: Vec<usize>,
    /// The entries of each five alike, where the joker rule or the bonus makes them differ from an ordinary roll's.
    five_alike: [Vec<u16>; 6],
}

impl Layout {
    /// Whether these dice may go in any open box, for their usual points and no bonus.
    #[inline]
    pub(crate) fn is_ordinary(&self, dice: Dice) -> bool {
        self.five_alike[0].is_empty() || dice.five_alike().is_none()
    }
}

fn key(entry: Entry) -> usize {
    usize::from(entry.points) * 2 + usize::from(entry.yahtzee_bonus)
}

impl Sheet {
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
        let columns = rules.boxes().iter().map(|id| Column::new(rules, id, &samples, &mut entries)).collect();
        Self { rules: rules.clone(), level, entries, columns, class_of }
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
        self.columns[entry.id.index()].numbers[key(entry)].into()
    }

    /// The number of the entry that these dice make in a box.
    #[inline]
    pub(crate) fn number_for(&self, layout: &Layout, dice: Dice, id: BoxId) -> usize {
        if layout.is_ordinary(dice) {
            return self.columns[id.index()].by_hand[dice.index()].into();
        }
        self.number(self.rules.entry(layout.row, dice, id))
    }

    pub(crate) fn lay_out(&self, row: Row, layout: &mut Layout) {
        let (open, upper) = (self.rules.open(row), self.rules.upper_boxes());
        layout.row = row;
        for (places, boxes) in [(&mut layout.upper, open.among(upper)), (&mut layout.lower, open.without(upper))] {
            places.clear();
            places.extend(boxes.iter().map(BoxId::index));
        }
        let is_extra = self.rules.yahtzee_box().is_some_and(|id| row.filled.has(id));
        for (numbers, dice) in layout.five_alike.iter_mut().zip((1..=6).map(Dice::alike)) {
            numbers.clear();
            let allowed = self.rules.allowed(row, dice).iter().filter(|_| is_extra);
            numbers.extend(allowed.map(|id| self.number(self.rules.entry(row, dice, id)) as u16));
        }
    }

    /// Sets each hand to the worth of its best box. The parts are overwritten.
    pub(crate) fn score(&self, layout: &Layout, worths: &Worths, lattice: &mut Lattice) {
        dispatch!(self.level, simd => self.score_with(simd, layout, worths, lattice));
    }

    #[inline(always)]
    fn score_with<S: Simd>(&self, simd: S, layout: &Layout, worths: &Worths, lattice: &mut Lattice) {
        let nothing = f64x8::splat(simd, f64::NEG_INFINITY);
        let classes = &mut lattice.parts[..self.columns[0].by_class.len()];
        classes.iter_mut().for_each(|class| class.0 = [f64::NEG_INFINITY; 8]);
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
        for (face, numbers) in (1..).zip(&layout.five_alike).filter(|(_, numbers)| !numbers.is_empty()) {
            let mut best = nothing;
            for &number in numbers {
                best = best.max(worth(simd, worths, number));
            }
            lattice.hands[Dice::alike(face).index()].store(best);
        }
    }

    #[inline(always)]
    fn score_classes<S: Simd, const N: usize>(&self, simd: S, boxes: &[usize], worths: &Worths, classes: &mut [Lanes]) {
        let columns: [&[u16]; N] = std::array::from_fn(|n| &self.columns[boxes[n]].by_class[..classes.len()]);
        for (class, value) in classes.iter_mut().enumerate() {
            let mut best = value.load(simd);
            for column in columns {
                best = best.max(worth(simd, worths, column[class]));
            }
            value.store(best);
        }
    }

    #[inline(always)]
    fn score_hands<S: Simd, const N: usize>(&self, simd: S, boxes: &[usize], worths: &Worths, lattice: &mut Lattice) {
        let columns: [&[u16; HANDS]; N] = std::array::from_fn(|n| &self.columns[boxes[n]].by_hand);
        for hand in 0..HANDS {
            let mut best = lattice.parts[usize::from(self.class_of[hand])].load(simd);
            for column in columns {
                best = best.max(worth(simd, worths, column[hand]));
            }
            lattice.hands[hand].store(best);
        }
    }
}

#[inline(always)]
fn worth<S: Simd>(simd: S, worths: &Worths, number: u16) -> f64x8<S> {
    worths[usize::from(number) % MOST_ENTRIES].load(simd)
}

impl Column {
    /// Appends the entries of a box to `all`. `samples` has a hand of each class.
    fn new(rules: &Rules, id: BoxId, samples: &[Dice], all: &mut Vec<Entry>) -> Self {
        let start = all.len();
        all.push(Entry::plain(id, 0));
        all.extend(rules.scores(id).into_iter().filter(|&points| points > 0).map(|points| Entry::plain(id, points)));
        let plain = start..all.len();
        for face in (1..=6).filter(|_| rules.yahtzee_bonus() > 0) {
            for points in [rules.points(id, Dice::alike(face)), rules.category(id).joker_points(face)] {
                let entry = Entry { id, points, yahtzee_bonus: true };
                if !all[plain.end..].contains(&entry) {
                    all.push(entry);
                }
            }
        }
        let mut numbers = vec![0; all[start..].iter().map(|&entry| key(entry) + 1).max().unwrap_or(0)];
        (start..all.len()).for_each(|number| numbers[key(all[number])] = number as u16);
        let number = |dice| numbers[key(Entry::plain(id, rules.points(id, dice)))];
        let mut by_hand = [0; HANDS];
        Dice::all().for_each(|dice| by_hand[dice.index()] = number(dice));
        Self { plain, end: all.len(), by_hand, by_class: samples.iter().copied().map(number).collect(), numbers }
    }
}
