//! What the solver derives from a rule set: every entry that can end a turn, numbered, and which hands make it.
//!
//! A solver says what each entry is worth, and the turn does the rest. That is all that expected score, goals, odds
//! and the duel have to differ in.

use std::ops::Range;

use fearless_simd::{Level, Simd, f64x8};
use rustc_hash::FxHashMap;

use super::lanes::{Lanes, SLOTS};
use crate::dice::Dice;
use crate::dice::lattice::HANDS;
use crate::rules::{BoxId, Boxes, Entry, MOST_BOXES, Row, Rules};

/// Above the entries of any card (16 boxes of 30 sums and a zero, and 12 with the bonus) by more than a `u8` can reach.
pub(super) const MOST_ENTRIES: usize = 1024;

/// The number of an entry that a box cannot get. It is past every worth, so to use it is to fail.
const NO_ENTRY: u16 = u16::MAX;

/// The worth of each entry.
pub(crate) type EntryValues = [Lanes; MOST_ENTRIES];

/// The number of the entry that some dice make in each box.
type Numbers = [u16; MOST_BOXES];

pub(crate) struct Scoring {
    pub(crate) rules: Rules,
    pub(crate) level: Level,
    pub(crate) entries: Vec<Entry>,
    /// What each entry adds to the total, with its Yahtzee bonus.
    pub(super) pays: Vec<f64>,
    pub(super) boxes: Vec<BoxEntries>,
    /// Hands that score alike in every lower box share a class.
    pub(super) class_of: [u8; SLOTS],
    pub(super) classes: usize,
    /// What each hand makes as an ordinary roll.
    ordinary: Vec<Numbers>,
}

/// The entries of one box: a zero first, then the other points, then those with the Yahtzee bonus.
pub(super) struct BoxEntries {
    plain: Range<usize>,
    end: usize,
    /// Indexed by twice the points, plus one with the bonus.
    numbers: Vec<u16>,
    /// How far past the first entry each hand's is. A `u8` into 256 worths needs no bounds check.
    by_hand: [u8; HANDS],
    /// The same for each class.
    pub(super) by_class: [u8; 256],
}

/// A row, ready for scoring.
#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) row: Row,
    writable: Boxes,
    /// For each face whose box is open, the number of its first entry. They go by the count of the face.
    pub(super) upper: [Option<usize>; 6],
    pub(super) lower: Vec<usize>,
    /// Where each five alike may go and what it makes there, once the Yahtzee box is filled.
    pub(super) five_alike: Option<[(Boxes, Numbers); 6]>,
}

fn lookup_index(entry: Entry) -> usize {
    usize::from(entry.points) * 2 + usize::from(entry.yahtzee_bonus)
}

impl Scoring {
    pub(crate) fn new(rules: &Rules, level: Level) -> Self {
        let lower = rules.boxes().without(rules.upper_boxes());
        let mut classes = FxHashMap::default();
        let mut samples = Vec::new();
        let mut class_of = [0; SLOTS];
        for dice in Dice::all() {
            let points: Vec<u16> = lower.iter().map(|id| rules.points(id, dice)).collect();
            class_of[dice.index()] = *classes.entry(points).or_insert_with(|| {
                samples.push(dice);
                (samples.len() - 1) as u8
            });
        }
        let mut entries = Vec::new();
        let boxes: Vec<_> = rules.boxes().iter().map(|id| BoxEntries::new(rules, id, &samples, &mut entries)).collect();
        let across = |hand: usize| {
            std::array::from_fn(|place| {
                boxes.get(place).map_or(NO_ENTRY, |it| it.plain.start as u16 + u16::from(it.by_hand[hand]))
            })
        };
        let pay = |entry: &Entry| f64::from(rules.entry_points(*entry));
        Self {
            rules: rules.clone(),
            level,
            pays: entries.iter().map(pay).collect(),
            entries,
            ordinary: (0..HANDS).map(across).collect(),
            boxes,
            class_of,
            classes: samples.len(),
        }
    }

    pub(crate) fn worths() -> Box<EntryValues> {
        Box::new([Lanes::default(); MOST_ENTRIES])
    }

    /// The numbers of the entries that a box can get in this row.
    pub(crate) fn numbers(&self, row: Row, id: BoxId) -> Range<usize> {
        let entries = &self.boxes[id.index()];
        entries.plain.start..if row.yahtzee { entries.end } else { entries.plain.end }
    }

    pub(crate) fn number(&self, entry: Entry) -> usize {
        self.boxes[entry.id.index()].numbers[lookup_index(entry)].into()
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
        let open = self.rules.writable(row);
        let upper = self.rules.upper_boxes();
        layout.row = row;
        layout.writable = open;
        let open_box = |face| self.rules.upper_box(face).filter(|&id| open.has(id));
        layout.upper = [1, 2, 3, 4, 5, 6].map(|face| Some(self.boxes[open_box(face)?.index()].plain.start));
        layout.lower.clear();
        layout.lower.extend(open.without(upper).iter().map(BoxId::index));
        let extra = |face| {
            let dice = Dice::alike(face);
            let mut numbers = [NO_ENTRY; MOST_BOXES];
            let allowed = self.rules.allowed(row, dice);
            allowed.iter().for_each(|id| numbers[id.index()] = self.number(self.rules.entry(row, dice, id)) as u16);
            (allowed, numbers)
        };
        let is_extra = self.rules.yahtzee_box().is_some_and(|id| row.filled.has(id));
        layout.five_alike = is_extra.then(|| [1, 2, 3, 4, 5, 6].map(extra));
    }
}

#[inline(always)]
pub(super) fn worth<S: Simd>(simd: S, worths: &EntryValues, number: u16) -> f64x8<S> {
    worths[usize::from(number)].load(simd)
}

impl BoxEntries {
    /// The worths from this box's first entry on.
    #[inline(always)]
    pub(super) fn worths<'a>(&self, all: &'a EntryValues) -> &'a [Lanes; 256] {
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
        let by_class = std::array::from_fn(|class| samples.get(class).copied().map_or(0, number));
        Self { plain, end: all.len(), by_hand, by_class, numbers }
    }
}
