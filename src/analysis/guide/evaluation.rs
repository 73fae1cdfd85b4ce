//! The exact mean of a guide, by a backward sweep with the guide's moves in place of the best ones. The search calls
//! [`Evaluator::values`] hundreds of times, so it is built for speed:
//!
//! - A guide plays most subtotals of a row alike, so a turn is played once for each [`StateGroup`].
//! - [`KeepTables`] and [`BoxTables`] hold the guide's keep and box for every hand.
//! - The entries that lead to the same state are summed as one *entry class*. A class is a box and, for an upper box,
//!   the number of dice, or for the Yahtzee box, whether it gets more than 0.

use std::ops::Range;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::definition::{Condition, Guide, dice_needed_for_bonus};
use super::keep_pattern::{KeepPattern, subsets};
use super::{DICE, HANDS, KEEPS, PARTIAL_KEEPS};
use crate::dice::Dice;
use crate::dice::lattice::LARGER;
use crate::rules::{BoxId, Boxes, Entry, Extras, MOST_BOXES, Row, Rules, State};
use crate::solver::StateSpace;

pub(super) struct Evaluator {
    pub rules: Rules,
    pub level: Level,
    space: StateSpace,
    pub groups: Vec<StateGroup>,
    pub conditions: Vec<Condition>,
    pub tables: FxHashMap<KeepPattern, PatternTable>,
    /// An entry of each class.
    entries: Vec<Entry>,
}

impl Evaluator {
    /// An evaluator for the guides that use only these patterns.
    pub fn new(rules: &Rules, patterns: impl Iterator<Item = KeepPattern>) -> Self {
        let space = StateSpace::whole(rules);
        let conditions = Condition::all(rules);
        let groups = StateGroup::all(rules, &space, &conditions);
        let tables = patterns.map(|pattern| (pattern, PatternTable::new(rules, pattern))).collect();
        let entries = (0..6 * rules.boxes().len()).map(|class| entry_of(rules, class)).collect();
        Self { rules: rules.clone(), level: Level::new(), space, groups, conditions, tables, entries }
    }

    pub fn keep_tables(&self, guide: &Guide) -> KeepTables<'_> {
        KeepTables::new(guide, &self.conditions, &self.tables)
    }

    /// The expected points still to come from every state. The first is the empty card's.
    pub fn values(&self, guide: &Guide) -> Vec<f64> {
        let mut values = vec![0.0; self.space.len()];
        self.play(guide, self.groups.iter().rev(), |group, points, classes| {
            let (earlier, later) = values.split_at_mut(group.numbers.end);
            let own = &mut earlier[group.numbers.start..];
            own.fill(points);
            for &(class, chance) in classes {
                for (value, (next, bonus)) in own.iter_mut().zip(self.successors(group, class)) {
                    *value += chance * (bonus + later[next - group.numbers.end]);
                }
            }
        });
        values
    }

    /// The chance that a game reaches each state.
    pub fn visits(&self, guide: &Guide) -> Vec<f64> {
        let mut visits = vec![0.0; self.space.len()];
        visits[0] = 1.0;
        self.play(guide, self.groups.iter(), |group, _, classes| {
            let (earlier, later) = visits.split_at_mut(group.numbers.end);
            for &(class, chance) in classes {
                for (own, (next, _)) in earlier[group.numbers.start..].iter().zip(self.successors(group, class)) {
                    later[next - group.numbers.end] += chance * own;
                }
            }
        });
        visits
    }

    /// For each state of a group: the number of the state that an entry class leads to, and the upper bonus that it
    /// wins.
    #[inline]
    pub fn successors(&self, group: &StateGroup, class: usize) -> impl Iterator<Item = (usize, f64)> {
        let rules = &self.rules;
        let entry = self.entries[class];
        let row = group.state.row;
        let points = if rules.upper_boxes().has(entry.id) { entry.points } else { 0 };
        let (first, offsets) = self.space.locate(rules.row_after(row, Extras::none(row), entry));
        let subtotals = &self.space.subtotals(row)[group.offset..][..group.numbers.len()];
        subtotals.iter().map(move |&upper| {
            let (after, bonus) = rules.upper_after(upper, points);
            (first + usize::from(offsets[usize::from(after)]), f64::from(bonus))
        })
    }

    /// Gives `each` the mean points of each group's turn, and the entry classes that have a chance.
    fn play<'a>(
        &self,
        guide: &Guide,
        groups: impl Iterator<Item = &'a StateGroup>,
        mut each: impl FnMut(&StateGroup, f64, &[(usize, f64)]),
    ) {
        let keep_tables = self.keep_tables(guide);
        let box_tables = BoxTables::new(&self.rules, guide);
        let first_roll_tables = BoxTables::for_first_roll(&self.rules, guide);
        let mut known = FxHashMap::<_, Box<[f64; HANDS]>>::default();
        let mut classes = Vec::new();
        for group in groups {
            let play = || Box::new(keep_tables.play(group, self.rules.rolls(), |_| {}));
            let hands = known.entry(keep_tables.key(group)).or_insert_with(play);
            // Four sums in turn, since neighbouring hands often share an entry class and would wait for each other.
            let mut chances = [[0.0; 4]; ENTRY_CLASSES];
            let mut points = [0.0; 4];
            for (hands, written) in hands.as_chunks::<4>().0.iter().zip(box_tables.write(group).as_chunks::<4>().0) {
                for sum in 0..4 {
                    chances[usize::from(written[sum].class)][sum] += hands[sum];
                    points[sum] += hands[sum] * f64::from(written[sum].points);
                }
            }
            // A turn that stops at its first roll may pay more, and so end in another box.
            if let Some(first_roll_tables) = &first_roll_tables {
                let stops = keep_tables.first_roll_stops(group, self.rules.rolls());
                for ((chance, later), first) in
                    stops.into_iter().zip(box_tables.write(group)).zip(first_roll_tables.write(group))
                {
                    if chance > 0.0 && first != later {
                        chances[usize::from(later.class)][0] -= chance;
                        chances[usize::from(first.class)][0] += chance;
                        points[0] += chance * f64::from(first.points - later.points);
                    }
                }
            }
            let all = group.classes();
            classes.clear();
            classes.extend(all.map(|class| (class, chances[class].iter().sum())).filter(|&(_, chance)| chance > 0.0));
            each(group, points.iter().sum(), &classes);
        }
    }
}

/// Consecutive states of one row that every guide plays alike. A guide looks at the upper subtotal only for the last
/// upper box.
pub(super) struct StateGroup {
    /// The first state.
    pub state: State,
    /// Its offset in the row.
    pub offset: usize,
    pub numbers: Range<usize>,
    pub dice_for_bonus: u8,
    /// The boxes that may be written.
    pub open: Boxes,
    /// The conditions that hold, one bit for each: with one roll left, and with more.
    pub conditions: [u64; 2],
}

impl StateGroup {
    /// The groups of a space, each before those that it leads to. A full card has none.
    pub fn all(rules: &Rules, space: &StateSpace, conditions: &[Condition]) -> Vec<Self> {
        let mut all = Vec::new();
        for &row in (0..space.turns()).flat_map(|layer| space.rows(layer)) {
            let bits = |rolls_left| condition_bits(conditions, |condition| condition.is_true(rules, row, rolls_left));
            let open = rules.available_boxes(row);
            let conditions = [1, 2].map(bits);
            let dice_for_bonus = |&upper: &u8| dice_needed_for_bonus(rules, State { row, upper });
            for subtotals in space.subtotals(row).chunk_by(|a, b| dice_for_bonus(a) == dice_for_bonus(b)) {
                let state = State { row, upper: subtotals[0] };
                let first = space.number(state);
                let offset = space.offset_in_row(state);
                all.push(Self {
                    state,
                    offset,
                    numbers: first..first + subtotals.len(),
                    dice_for_bonus: dice_for_bonus(&subtotals[0]),
                    open,
                    conditions,
                });
            }
        }
        all
    }

    /// The entry classes of the boxes that may be written.
    pub fn classes(&self) -> impl Iterator<Item = usize> + use<> {
        self.open.iter().flat_map(|id| 6 * id.index()..6 * id.index() + 6)
    }

    pub fn conditions(&self, rolls_left: u8) -> u64 {
        self.conditions[usize::from(rolls_left > 1)]
    }
}

/// Sets a bit for each of the conditions that passes a test, by its index.
fn condition_bits(conditions: &[Condition], is_set: impl Fn(&Condition) -> bool) -> u64 {
    conditions.iter().rev().fold(0, |bits, condition| bits << 1 | u64::from(is_set(condition)))
}

/// The number of a keep for each hand.
pub(super) type Keeps = [u16; HANDS];
/// In place of a keep, for a hand that a pattern does not fit.
pub(super) const NO_FIT: u16 = u16::MAX;

/// What one pattern keeps of each hand, by which of its relevant boxes are open.
pub(super) struct PatternTable {
    relevant_boxes: Boxes,
    by_open: FxHashMap<Boxes, Keeps>,
}

/// The keep rules of a guide, and then its fallback rule.
pub(super) struct KeepTables<'a> {
    rules: Vec<RuleTable<'a>>,
}

struct RuleTable<'a> {
    /// The conditions of the rule, one bit for each.
    needed: u64,
    table: &'a PatternTable,
}

/// What a guide does with each hand at one roll.
pub(super) struct KeepChoices {
    pub keeps: Keeps,
    /// The index of the rule that gives the keep.
    pub indices: [u16; HANDS],
}

impl PatternTable {
    pub fn new(rules: &Rules, pattern: KeepPattern) -> Self {
        let for_open = |open| {
            let mut keeps = [NO_FIT; HANDS];
            for dice in DICE.hands() {
                if let Some(keep) = pattern.keep(rules, open, dice) {
                    keeps[dice.index()] = keep.index() as u16;
                }
            }
            (open, keeps)
        };
        Self {
            relevant_boxes: pattern.relevant_boxes(rules),
            by_open: subsets(pattern.relevant_boxes(rules)).map(for_open).collect(),
        }
    }

    pub fn keeps(&self, open: Boxes) -> &Keeps {
        &self.by_open[&open.intersection(self.relevant_boxes)]
    }
}

impl<'a> KeepTables<'a> {
    pub fn new(guide: &Guide, conditions: &[Condition], tables: &'a FxHashMap<KeepPattern, PatternTable>) -> Self {
        let bits = |when: &[Condition]| condition_bits(conditions, |condition| when.contains(condition));
        let rules =
            guide.keep_rules.iter().map(|rule| RuleTable { needed: bits(&rule.when), table: &tables[&rule.keep] });
        Self { rules: rules.chain([RuleTable { needed: 0, table: &tables[&guide.otherwise] }]).collect() }
    }

    /// The rules whose conditions hold, with their indices, the last first.
    fn in_force(&self, conditions: u64) -> impl Iterator<Item = (usize, &PatternTable)> {
        let all = self.rules.iter().enumerate().rev();
        all.filter(move |(_, rule)| rule.needed & !conditions == 0).map(|(index, rule)| (index, rule.table))
    }

    /// A key that is equal for groups in which every hand is kept alike.
    pub fn key(&self, group: &StateGroup) -> [(u64, Boxes); 2] {
        group.conditions.map(|conditions| {
            let mut indices = 0;
            let mut relevant_boxes = 0;
            for (index, table) in self.in_force(conditions) {
                indices |= 1 << index;
                relevant_boxes |= table.relevant_boxes.0;
            }
            (indices, group.open.intersection(Boxes(relevant_boxes)))
        })
    }

    pub fn keeps(&self, group: &StateGroup, rolls_left: u8) -> KeepChoices {
        let mut keeps = [0; HANDS];
        let mut indices = [0; HANDS];
        for (index, table) in self.in_force(group.conditions(rolls_left)) {
            for ((keep, chosen_by), &own) in keeps.iter_mut().zip(&mut indices).zip(table.keeps(group.open)) {
                (*keep, *chosen_by) = if own == NO_FIT { (*keep, *chosen_by) } else { (own, index as u16) };
            }
        }
        KeepChoices { keeps, indices }
    }

    /// The chance that the turn ends at its first roll, with each hand.
    pub fn first_roll_stops(&self, group: &StateGroup, rolls: u8) -> [f64; HANDS] {
        let keeps = self.keeps(group, rolls - 1).keeps;
        let stops = |hand: usize| rolls == 1 || usize::from(keeps[hand]) >= PARTIAL_KEEPS;
        std::array::from_fn(|hand| if stops(hand) { DICE.hand(hand).ways() / DICE.ways() } else { 0.0 })
    }

    /// The chance of each hand when the turn ends. `rolled` is given those chances after each roll but the last.
    pub fn play(&self, group: &StateGroup, rolls: u8, mut rolled: impl FnMut(&[f64; HANDS])) -> [f64; HANDS] {
        let mut hands: [f64; HANDS] = std::array::from_fn(|hand| DICE.hand(hand).ways() / DICE.ways());
        let mut stopped = [0.0; HANDS];
        for rolls_left in (1..rolls).rev() {
            rolled(&hands);
            let mut held = [0.0; KEEPS];
            for (&keep, chance) in self.keeps(group, rolls_left).keeps.iter().zip(hands) {
                held[usize::from(keep)] += chance;
            }
            for (sum, all_five) in stopped.iter_mut().zip(&mut held[PARTIAL_KEEPS..]) {
                *sum += std::mem::take(all_five);
            }
            for part in 0..PARTIAL_KEEPS {
                let share = held[part] / 6.0;
                LARGER[part].iter().for_each(|&larger| held[usize::from(larger)] += share);
            }
            hands.copy_from_slice(&held[PARTIAL_KEEPS..]);
        }
        std::array::from_fn(|hand| hands[hand] + stopped[hand])
    }
}

/// The value of each keep, from that of each hand after the next roll. To keep all five is to stop.
pub(super) fn keep_values(rolled: &[f64; HANDS], stopped: &[f64; HANDS]) -> [f64; KEEPS] {
    let mut values = [0.0; KEEPS];
    values[PARTIAL_KEEPS..].copy_from_slice(rolled);
    for part in (0..PARTIAL_KEEPS).rev() {
        values[part] = LARGER[part].iter().map(|&larger| values[usize::from(larger)]).sum::<f64>() / 6.0;
    }
    values[PARTIAL_KEEPS..].copy_from_slice(stopped);
    values
}

/// Each box has six class numbers.
pub(super) const ENTRY_CLASSES: usize = 6 * MOST_BOXES;

/// The entry that a hand makes in a box.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct HandEntry {
    pub class: u8,
    /// With any Yahtzee bonus.
    pub points: f32,
}

/// The guide's rating in the high bits, and the box in the low bits. So the highest rating is the best box, and the
/// first among equals.
pub(super) type Rating = i16;
pub(super) const ONE_POINT: Rating = MOST_BOXES as Rating;

pub(super) struct BoxTables<'a> {
    rules: &'a Rules,
    guide: &'a Guide,
    is_first_roll: bool,
    /// The entry of a roll that is no joker, by box and hand.
    pub written: Vec<[HandEntry; HANDS]>,
    /// By the number of dice that win the bonus, and then by box and hand.
    ratings: Vec<Vec<[Rating; HANDS]>>,
}

pub(super) fn box_of(rating: Rating) -> usize {
    MOST_BOXES - 1 - rating.rem_euclid(ONE_POINT) as usize
}

/// An entry of a class.
pub(super) fn entry_of(rules: &Rules, class: usize) -> Entry {
    let id = BoxId::at(class / 6);
    Entry::plain(id, (class % 6) as u16 * u16::from(rules.box_definition(id).face().unwrap_or(1)))
}

impl HandEntry {
    fn new(rules: &Rules, entry: Entry) -> Self {
        let is_yahtzee = rules.yahtzee_box() == Some(entry.id) && entry.points > 0;
        let offset = rules.box_definition(entry.id).face().map_or(is_yahtzee.into(), |face| entry.points as u8 / face);
        let points = rules.entry_points(entry);
        Self { class: 6 * entry.id.index() as u8 + offset, points: points.into() }
    }
}

impl<'a> BoxTables<'a> {
    /// The tables for a roll that is not the turn's first.
    pub fn new(rules: &'a Rules, guide: &'a Guide) -> Self {
        Self::for_roll(rules, guide, false)
    }

    /// The tables for the turn's first roll, if some box pays more for it.
    pub fn for_first_roll(rules: &'a Rules, guide: &'a Guide) -> Option<Self> {
        rules.has_first_roll_plus().then(|| Self::for_roll(rules, guide, true))
    }

    fn for_roll(rules: &'a Rules, guide: &'a Guide, is_first_roll: bool) -> Self {
        let entry = |id, hand| rules.entry_on_roll(Row::default(), DICE.hand(hand), id, is_first_roll);
        let entries: Vec<[Entry; HANDS]> =
            rules.boxes().iter().map(|id| std::array::from_fn(|hand| entry(id, hand))).collect();
        let rating = |dice_for_bonus, Entry { id, points, .. }| {
            (guide.rating(rules, dice_for_bonus, id, points) + 1) * ONE_POINT - 1 - id.index() as Rating
        };
        let ratings = |dice| entries.iter().map(|of_box| of_box.map(|entry| rating(dice, entry))).collect();
        let written = entries.iter().map(|of_box| of_box.map(|entry| HandEntry::new(rules, entry))).collect();
        Self { rules, guide, is_first_roll, written, ratings: (0..=5).map(ratings).collect() }
    }

    pub fn ratings(&self, group: &StateGroup, id: BoxId) -> &[Rating; HANDS] {
        &self.ratings[usize::from(group.dice_for_bonus)][id.index()]
    }

    /// The entry that the guide chooses for each hand.
    pub fn write(&self, group: &StateGroup) -> [HandEntry; HANDS] {
        let rules = self.rules;
        let state = group.state;
        let mut best = [Rating::MIN; HANDS];
        for id in group.open.iter() {
            best.iter_mut().zip(self.ratings(group, id)).for_each(|(best, &own)| *best = own.max(*best));
        }
        let mut written = std::array::from_fn(|hand| self.written[box_of(best[hand])][hand]);
        if rules.yahtzee_box().is_some_and(|id| state.row.filled.has(id)) {
            for dice in (1..=6).map(Dice::yahtzee) {
                let id = self.guide.best_box(rules, state, dice, self.is_first_roll);
                written[dice.index()] =
                    HandEntry::new(rules, rules.entry_on_roll(state.row, dice, id, self.is_first_roll));
            }
        }
        written
    }
}
