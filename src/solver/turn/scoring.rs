//! Numbers the entries of a rule set, and tabulates the entry that each hand makes in each box. A [`Scoring`] is built
//! once for a rule set, and a [`RowLayout`] for each row.
//!
//! A sweep supplies one value for each entry number, and the turn does the rest. The sweeps for the expected score, a
//! target and a duel differ only in those values.

use std::ops::Range;

use fearless_simd::{Level, Simd, f64x8};
use rustc_hash::FxHashMap;

use super::WriteEntryValues;
use super::least_keeps::LeastKeeps;
use crate::dice::{Dice, DiceCount};
use crate::rules::{BoxId, Boxes, Entry, Extras, MOST_BOXES, Row, Rules, Stage};
use crate::solver::lattice::{KEEP_ARRAY_LENGTH, KEEP_INDICES, Lanes};

/// Each box has so many entry numbers. It can have 30 sums and 12 entries with the Yahtzee bonus, as many again for the
/// first roll, and a zero. Six dice have 36 sums, and no such bonus.
pub(super) const NUMBERS_PER_BOX: usize = 2 * (30 + 12) + 1;
pub(super) const ENTRY_NUMBERS: usize = MOST_BOXES * NUMBERS_PER_BOX;

/// The number of an entry that a box cannot get. It is out of bounds, so any use of it panics.
const NO_ENTRY: u16 = u16::MAX;

/// The value of each entry, by its number. It is longer than that, so that a `u8` offset from any box stays in bounds.
pub(crate) type EntryValues = [Lanes; ENTRY_NUMBERS + 256];

/// The number of the entry that some dice make in each box.
type EntryNumbers = [u16; MOST_BOXES];

/// For five alike of each face, the boxes that they may go in and their entries.
type ByFace = [(Boxes, EntryNumbers); 6];

/// One table for the later rolls of a turn, and one for a first roll that pays more. See [`by_roll`].
type ByRoll<T> = [T; 2];

pub(crate) struct Scoring {
    pub(crate) rules: Rules,
    /// The instruction set to use.
    pub(crate) level: Level,
    /// By their numbers. The numbers that a box does not use repeat its zero.
    pub(crate) entries: Vec<Entry>,
    /// What each entry adds to the total, with its Yahtzee bonus.
    pub(crate) points: Vec<f64>,
    pub(super) boxes: Vec<BoxEntries>,
    /// With six dice, a box that pays for any roll, such as Chance. It is looked up for each hand, since its sums would
    /// triple the classes.
    pub(super) box_by_hand: Option<BoxId>,
    /// Hands that score alike in every other lower box share a class.
    pub(super) class_of: [u16; KEEP_ARRAY_LENGTH],
    /// How many classes there are.
    pub(super) classes: usize,
    /// The entries of each hand when no joker rule applies.
    by_hand_and_box: ByRoll<Vec<EntryNumbers>>,
}

/// The entries of one box: a zero first, then the other points, then those with the Yahtzee bonus.
pub(super) struct BoxEntries {
    /// The numbers of the entries without the Yahtzee bonus.
    plain: Range<usize>,
    /// The end of those with it.
    end: usize,
    /// Indexed by twice the points, plus one with the bonus.
    numbers: Vec<u16>,
    /// The offset of each hand's entry from the box's first. A `u8` index into 256 values needs no bounds check.
    pub(super) by_hand: ByRoll<[u8; KEEP_ARRAY_LENGTH]>,
    /// The same for each class.
    pub(super) by_class: ByRoll<[u8; KEEP_INDICES]>,
    /// They are empty unless [`uses_least_keeps`].
    pub(super) least_keeps: ByRoll<LeastKeeps>,
}

/// The boxes that may be written in one row, in the form that the vector code needs.
#[derive(Default)]
pub(crate) struct RowLayout {
    pub(crate) row: Row,
    pub(super) available: Boxes,
    /// For each face whose box is open, the number of its first entry. The offset of an entry is the count of the face.
    pub(crate) upper: [Option<usize>; 6],
    /// The indices of the lower boxes that are scored by class.
    pub(super) lower: Vec<usize>,
    /// The options of an extra Yahtzee. They are `None` while the Yahtzee box is open, and where no rule is about one.
    pub(super) extra_yahtzee_options: ByRoll<Option<ByFace>>,
}

/// The index of a stage's table in a [`ByRoll`].
#[inline(always)]
pub(super) fn by_roll(stage: Stage) -> usize {
    stage.pays_first_roll().into()
}

/// The entry that dice make in a box when no joker rule applies. `roll` is an index of a [`ByRoll`].
fn plain_entry(rules: &Rules, dice: Dice, id: BoxId, roll: usize) -> Entry {
    rules.entry_on_roll(Row::default(), dice, id, roll == 1)
}

/// Whether some stages before the last roll pay in their own way, and can be scored by their [`LeastKeeps`].
#[inline(always)]
pub(super) fn uses_least_keeps(rules: &Rules) -> bool {
    rules.counts_rolls() && !rules.has_extra_yahtzee_rule()
}

fn lookup_index(entry: Entry) -> usize {
    usize::from(entry.points) * 2 + usize::from(entry.yahtzee_bonus)
}

impl Scoring {
    pub(crate) fn new(rules: &Rules, level: Level) -> Self {
        let lower = rules.boxes().without(rules.upper_boxes());
        let box_by_hand = lower.iter().find(|&id| rules.takes_any_roll(id) && rules.dice() == DiceCount::Six);
        let lower = lower.without(box_by_hand.into_iter().collect());
        let mut classes = FxHashMap::default();
        let mut samples = Vec::new();
        let mut class_of = [0; KEEP_ARRAY_LENGTH];
        for dice in rules.dice().hands() {
            let points: Vec<_> =
                lower.iter().map(|id| [0, 1].map(|roll| plain_entry(rules, dice, id, roll).points)).collect();
            class_of[dice.index()] = *classes.entry(points).or_insert_with(|| {
                samples.push(dice);
                (samples.len() - 1) as u16
            });
        }
        let mut entries = Vec::new();
        let boxes: Vec<_> = rules.boxes().iter().map(|id| BoxEntries::new(rules, id, &samples, &mut entries)).collect();
        let entries_of_hand = |roll: usize, hand: usize| {
            std::array::from_fn(|index| {
                boxes
                    .get(index)
                    .map_or(NO_ENTRY, |of_box| of_box.plain.start as u16 + u16::from(of_box.by_hand[roll][hand]))
            })
        };
        let points_of = |entry: &Entry| f64::from(rules.entry_points(*entry));
        Self {
            rules: rules.clone(),
            level,
            points: entries.iter().map(points_of).collect(),
            entries,
            by_hand_and_box: [0, 1]
                .map(|roll| (0..rules.dice().hand_count()).map(|hand| entries_of_hand(roll, hand)).collect()),
            boxes,
            box_by_hand,
            class_of,
            classes: samples.len(),
        }
    }

    pub(crate) fn zeroed_values() -> Box<EntryValues> {
        Box::new([Lanes::default(); _])
    }

    /// The numbers of the entries that a box can get in this row.
    pub(crate) fn entry_numbers(&self, row: Row, id: BoxId) -> Range<usize> {
        let entries = &self.boxes[id.index()];
        entries.plain.start..if row.yahtzee { entries.end } else { entries.plain.end }
    }

    /// The numbers of a box's entries that have no Yahtzee bonus.
    #[inline]
    pub(super) fn plain_entry_numbers(&self, id: BoxId) -> Range<usize> {
        self.boxes[id.index()].plain.clone()
    }

    #[inline]
    pub(crate) fn entry_number(&self, entry: Entry) -> usize {
        self.boxes[entry.id.index()].numbers[lookup_index(entry)].into()
    }

    /// Writes the values of the entries that a turn of this row can end in, with these extras.
    #[inline]
    pub(super) fn write_entry_values(
        &self,
        row: Row,
        extras: Extras,
        entry_values: &mut EntryValues,
        write: &mut impl WriteEntryValues,
    ) {
        for id in self.rules.available_boxes(row).iter() {
            let numbers = self.entry_numbers(row, id);
            write(extras, numbers.clone(), &mut entry_values[numbers]);
        }
    }

    /// The boxes that these dice may go in, and the number of their entry in each.
    #[inline(always)]
    pub(crate) fn options<'a>(&'a self, layout: &'a RowLayout, stage: Stage, dice: Dice) -> (Boxes, &'a EntryNumbers) {
        match layout.extra_yahtzee_options[by_roll(stage)].as_ref().zip(dice.five_alike()) {
            Some((by_face, face)) => {
                let (allowed, numbers) = &by_face[usize::from(face - 1)];
                (*allowed, numbers)
            }
            None => (layout.available, &self.by_hand_and_box[by_roll(stage)][dice.index()]),
        }
    }

    /// Sets `layout` to that of a row.
    pub(crate) fn lay_out(&self, row: Row, layout: &mut RowLayout) {
        layout.row = row;
        self.lay_out_boxes(self.rules.available_boxes(row), layout);
        let is_extra = self.rules.is_yahtzee_extra(row);
        let [later, first] = &mut layout.extra_yahtzee_options;
        self.lay_out_extra_yahtzees(row, false, is_extra, later);
        self.lay_out_extra_yahtzees(row, true, is_extra && self.rules.has_first_roll_plus(), first);
    }

    /// Sets the boxes of a layout, and leaves its options for an extra Yahtzee.
    #[inline(always)]
    pub(super) fn lay_out_boxes(&self, available: Boxes, layout: &mut RowLayout) {
        let upper = self.rules.upper_boxes();
        layout.available = available;
        let available_box = |face| self.rules.upper_box(face).filter(|&id| available.has(id));
        for (face, first_entry) in (1..).zip(&mut layout.upper) {
            *first_entry = available_box(face).map(|id| self.boxes[id.index()].plain.start);
        }
        layout.lower.clear();
        layout
            .lower
            .extend(available.without(upper).iter().filter(|&id| Some(id) != self.box_by_hand).map(BoxId::index));
    }

    /// Writes the options in place, since this runs for every row of a sweep.
    #[inline(always)]
    fn lay_out_extra_yahtzees(&self, row: Row, is_first_roll: bool, are_used: bool, options: &mut Option<ByFace>) {
        if !are_used {
            return *options = None;
        }
        for (face, (allowed, numbers)) in (1..).zip(options.get_or_insert_default()) {
            let dice = Dice::yahtzee(face);
            *allowed = self.rules.allowed(row, dice);
            *numbers = [NO_ENTRY; MOST_BOXES];
            for id in allowed.iter() {
                numbers[id.index()] = self.entry_number(self.rules.entry_on_roll(row, dice, id, is_first_roll)) as u16;
            }
        }
    }
}

#[inline(always)]
pub(super) fn load_value<S: Simd>(simd: S, entry_values: &EntryValues, number: u16) -> f64x8<S> {
    entry_values[usize::from(number)].load(simd)
}

impl BoxEntries {
    /// The values from this box's first entry on.
    #[inline(always)]
    pub(crate) fn values<'a>(&self, all: &'a EntryValues) -> &'a [Lanes; 256] {
        all[self.plain.start..].first_chunk().unwrap_or_else(|| unreachable!("there is room after each box"))
    }

    /// Appends the entries of a box to `all`. `samples` has a hand of each class.
    fn new(rules: &Rules, id: BoxId, samples: &[Dice], all: &mut Vec<Entry>) -> Self {
        let start = all.len();
        all.push(Entry::plain(id, 0));
        all.extend(rules.scores(id).iter().filter(|&&points| points > 0).map(|&points| Entry::plain(id, points)));
        let plain = start..all.len();
        if rules.yahtzee_bonus() > 0 {
            for points in rules.five_alike_points(id) {
                let entry = Entry { id, points, yahtzee_bonus: true };
                if !all[plain.end..].contains(&entry) {
                    all.push(entry);
                }
            }
        }
        assert!(all.len() - start <= NUMBERS_PER_BOX, "a box has too many entries");
        let mut numbers = vec![NO_ENTRY; all[start..].iter().map(|&entry| lookup_index(entry) + 1).max().unwrap_or(0)];
        (start..all.len()).for_each(|number| numbers[lookup_index(all[number])] = number as u16);
        let offset =
            |roll: usize, dice| (numbers[lookup_index(plain_entry(rules, dice, id, roll))] - start as u16) as u8;
        let mut by_hand = [[0; KEEP_ARRAY_LENGTH]; 2];
        for dice in rules.dice().hands() {
            (0..2).for_each(|roll| by_hand[roll][dice.index()] = offset(roll, dice));
        }
        let of_class = |roll: usize, class: usize| samples.get(class).map_or(0, |dice| by_hand[roll][dice.index()]);
        let by_class = [0, 1].map(|roll| std::array::from_fn(|class| of_class(roll, class)));
        let end = all.len();
        all.resize(start + NUMBERS_PER_BOX, Entry::plain(id, 0));
        let least_keeps = if uses_least_keeps(rules) {
            by_hand.each_ref().map(|by_hand| LeastKeeps::new(rules.dice(), by_hand))
        } else {
            Default::default()
        };
        Self { plain, end, by_hand, by_class, least_keeps, numbers }
    }
}
