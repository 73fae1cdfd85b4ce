//! The states that a card can reach, and their numbering. Every sweep and forward pass goes through a [`StateSpace`].
//!
//! A *state* is all of a card that the rest of the game depends on. A *row* is the states that differ only in their
//! upper subtotal, so they have the same legal moves. A *layer* is the rows with the same number of filled boxes, so
//! every turn leads from one layer to the next. From the empty card, this numbering is the order of the table file:
//!
//! ```text
//! layer: the number of filled boxes, ascending
//!   row: the filled boxes, if the order allows them, as a binary number, ascending;
//!    then the Yahtzee box at 0 before above 0, where that matters;
//!    then the spare rolls, from 0 to the most that the layer can have
//!     each subtotal from which the dice can still win the upper bonus, ascending
//!     one state for all those from which they cannot, where only the reels still can
//!     one state for all those where the bonus is settled: won, or beyond reach
//! ```
//!
//! A [`Block`] is up to eight states of one row, which are solved together.

use std::ops::Range;
use std::sync::OnceLock;

use super::lattice::LANES;
use super::turn::stages::BonusStages;
use crate::rules::{BoxId, Boxes, MOST_BOXES, Row, Rules, State};

/// The states that the `root` state can reach. Layer 0 holds the root.
pub(crate) struct StateSpace {
    root: State,
    /// Whether the game depends on a score in the Yahtzee box, and the root has that box filled.
    has_settled_flag: bool,
    upper_boxes: Boxes,
    /// The rows with no spare roll. Each is followed by those that differ from it only in their spare rolls.
    first_rows: Vec<Row>,
    /// Every row. It is listed on demand, since one question needs only the numbering.
    rows: OnceLock<Vec<Row>>,
    /// The most spare rolls that a state of each layer can have.
    most_spare_rolls: Vec<u8>,
    /// Where each layer starts in `first_rows`, and then the end.
    layer_groups: Vec<usize>,
    /// Where each layer starts in `rows`, and then the end.
    layer_rows: Vec<usize>,
    /// Where each layer starts among the states, and then the end.
    layer_states: Vec<usize>,
    row_keys: RowKeys,
    /// Indexed by [`RowKeys::of`].
    locations: Vec<RowLocation>,
    /// Indexed by the set of faces whose upper boxes are filled.
    subtotal_maps: Vec<SubtotalMap>,
}

/// Where the states of a row with no spare roll are.
#[derive(Clone, Copy, Default)]
struct RowLocation {
    first_state: u32,
    /// Its index in `rows`.
    number: u32,
    /// The faces whose upper boxes are filled, one bit for each.
    faces: u8,
    /// How many states it has.
    states: u8,
}

/// Maps the upper subtotals to the states of a row. Subtotals that play alike share a state.
struct SubtotalMap {
    /// A subtotal for each state of a row.
    distinct: Vec<u8>,
    /// How many of them stand for themselves alone.
    exact: usize,
    /// The subtotals that have a state, one bit for each.
    reached: u128,
    /// The offset in the row of the state for each subtotal.
    offsets: [u8; 256],
}

/// Up to eight states of one row, one in each lane. Spare lanes repeat the last.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) row: Row,
    pub(crate) subtotals: [u8; LANES],
    /// How many lanes hold a state of their own.
    pub(crate) used: usize,
}

impl Block {
    /// `subtotals` has from one to eight subtotals.
    pub(crate) fn new(row: Row, subtotals: &[u8]) -> Self {
        Self {
            row,
            subtotals: std::array::from_fn(|lane| subtotals[lane.min(subtotals.len() - 1)]),
            used: subtotals.len(),
        }
    }

    pub(crate) fn of(state: State) -> Self {
        Self::new(state.row, &[state.upper])
    }

    /// The blocks for ascending subtotals of a row, to be solved in this order. The Bonus icon pays in every state but
    /// the one that has won the bonus, so that state cannot share the stages after the icon and gets its own block.
    pub(super) fn covering<'a>(
        rules: &Rules,
        row: Row,
        subtotals: &'a [u8],
    ) -> impl Iterator<Item = (Self, BonusStages)> + use<'a> {
        let has_won = rules.has_bonus_icon() && subtotals.last() == Some(&rules.threshold());
        let (unwon, won) = subtotals.split_at(subtotals.len() - usize::from(has_won));
        let stages = std::iter::once(BonusStages::Solve).chain(std::iter::repeat(BonusStages::Reuse));
        let blocks = unwon.chunks(LANES).zip(stages).chain(won.chunks(LANES).zip([BonusStages::Skip]));
        blocks.map(move |(subtotals, bonus)| (Self::new(row, subtotals), bonus))
    }

    pub(crate) fn state(&self, lane: usize) -> State {
        State { row: self.row, upper: self.subtotals[lane] }
    }
}

/// Gives each row without spare rolls a small number, by leaving out the boxes that are filled at the root. So the
/// space of a late card takes little memory, however many boxes the card has.
struct RowKeys {
    /// Two tables, one for each half of the card, from a set of filled boxes to its share of the key. From the empty
    /// card there are no tables, since no box is left out and the set is its own key.
    by_half: Option<Box<[[u32; HALF_SETS]; 2]>>,
    /// 1 if a score in the Yahtzee box adds to the key.
    flag: u32,
    /// Above every key.
    count: usize,
}

const HALF_BOXES: usize = MOST_BOXES / 2;
const HALF_SETS: usize = 1 << HALF_BOXES;

impl RowKeys {
    fn new(rules: &Rules, root: Row, has_flag: bool) -> Self {
        let open = rules.open(root);
        if root.filled.is_empty() {
            return Self { by_half: None, flag: has_flag.into(), count: 1 << (open.len() + usize::from(has_flag)) };
        }
        let mut by_half = Box::new([[0; HALF_SETS]; 2]);
        let mut count = 1 + u32::from(has_flag);
        for place in 0..MOST_BOXES {
            let bit = 1 << (place % HALF_BOXES);
            let weight = if open.has(BoxId::at(place)) { count } else { 0 };
            let (without, with) = by_half[place / HALF_BOXES].split_at_mut(bit);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + weight);
            count += weight;
        }
        Self { by_half: Some(by_half), flag: has_flag.into(), count: count as usize }
    }

    #[inline(always)]
    fn of(&self, row: Row) -> usize {
        let filled = row.filled.0 as usize;
        let boxes = match &self.by_half {
            Some(by_half) => by_half[0][filled % HALF_SETS] + by_half[1][filled / HALF_SETS % HALF_SETS],
            None => row.filled.0 << self.flag,
        };
        (boxes + (u32::from(row.yahtzee) & self.flag)) as usize
    }
}

impl StateSpace {
    /// The space of a new game, which the table covers.
    pub(crate) fn whole(rules: &Rules) -> Self {
        Self::new(rules, rules.start_state())
    }

    pub(crate) fn new(rules: &Rules, root: State) -> Self {
        Self::shared(&[rules], root)
    }

    /// A space for several rule sets at once, which merges subtotals only where all of them do. They must have the same
    /// boxes, order, threshold and spare rolls.
    pub(crate) fn shared(sets: &[&Rules], root: State) -> Self {
        let has_bonus = sets.iter().any(|rules| rules.upper_bonus() > 0);
        Self::build(sets[0], root, has_bonus, sets.iter().any(|rules| rules.depends_on_yahtzee_box()))
    }

    /// The largest space that [`Self::shared`] can give with these rules among its sets.
    pub(crate) fn finest(rules: &Rules, root: State) -> Self {
        Self::build(rules, root, true, true)
    }

    /// Upper subtotals are told apart if there is a bonus, and so is a scored Yahtzee box from a zero if `has_flag`.
    fn build(rules: &Rules, root: State, has_bonus: bool, has_flag: bool) -> Self {
        let boxes_of = |faces: u8| {
            (1..=6).filter(|face| faces >> (face - 1) & 1 == 1).filter_map(|face| rules.upper_box(face)).collect()
        };
        let subtotal_maps: Vec<_> =
            (0..64).map(|faces| SubtotalMap::new(rules, root, boxes_of(faces), has_bonus)).collect();
        let upper_boxes: Vec<_> = (0..6).filter_map(|face| Some((face, rules.upper_box(face + 1)?))).collect();
        let yahtzee_box = rules.yahtzee_box().filter(|_| has_flag);

        let mut layers = vec![Vec::new(); rules.open(root.row).len() + 1];
        for filled in rules.filled_sets_from(root.row.filled) {
            layers[filled.len() - root.row.filled.len()].push(filled);
        }
        let row_keys = RowKeys::new(rules, root.row, yahtzee_box.is_some());
        let locations = vec![RowLocation::default(); row_keys.count];
        let has_settled_flag = yahtzee_box.is_some_and(|id| root.row.filled.has(id));
        let layer_rows = vec![0];
        let layer_states = vec![0];
        let mut space = Self {
            root,
            has_settled_flag,
            upper_boxes: rules.upper_boxes(),
            first_rows: Vec::new(),
            rows: OnceLock::new(),
            most_spare_rolls: Vec::new(),
            layer_groups: vec![0],
            layer_rows,
            layer_states,
            row_keys,
            locations,
            subtotal_maps,
        };
        let mut states = 0;
        let mut rows = 0;
        for (turns, layer) in layers.into_iter().enumerate() {
            let most_spare_rolls = rules.most_spare_rolls_after(root.row.spare_rolls, turns);
            for filled in layer {
                let faces = upper_boxes.iter().map(|&(face, id)| u8::from(filled.has(id)) << face).sum();
                let flags: &[bool] = match yahtzee_box.filter(|&id| filled.has(id)) {
                    Some(id) if root.row.filled.has(id) => &[root.row.yahtzee],
                    Some(_) => &[false, true],
                    None => &[false],
                };
                let in_row = space.subtotal_maps[usize::from(faces)].distinct.len();
                for row in flags.iter().map(|&yahtzee| Row { filled, yahtzee, spare_rolls: 0 }) {
                    let location =
                        RowLocation { first_state: states as u32, number: rows as u32, faces, states: in_row as u8 };
                    space.locations[space.row_keys.of(row)] = location;
                    space.first_rows.push(row);
                    rows += usize::from(most_spare_rolls) + 1;
                    states += (usize::from(most_spare_rolls) + 1) * in_row;
                }
            }
            space.most_spare_rolls.push(most_spare_rolls);
            space.layer_groups.push(space.first_rows.len());
            space.layer_rows.push(rows);
            space.layer_states.push(states);
        }
        space
    }

    pub(crate) fn root(&self) -> State {
        self.root
    }

    /// The turns left at the root, which is the number of the last layer: the full cards.
    pub(crate) fn turns(&self) -> usize {
        self.layer_rows.len() - 2
    }

    pub(crate) fn len(&self) -> usize {
        self.layer_states[self.turns() + 1]
    }

    pub(crate) fn layer_of(&self, row: Row) -> usize {
        row.filled.len() - self.root.row.filled.len()
    }

    pub(crate) fn rows(&self, layer: usize) -> &[Row] {
        &self.all_rows()[self.row_numbers(layer)]
    }

    /// The first row of each *group* of a layer: the rows that differ only in their spare rolls. Unlike [`Self::rows`],
    /// it does not list every row, of which Maxi Yatzy has 22 million.
    pub(super) fn groups(&self, layer: usize) -> &[Row] {
        &self.first_rows[self.layer_groups[layer]..self.layer_groups[layer + 1]]
    }

    /// The bytes of its own tables.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.first_rows[..]) + size_of_val(&self.locations[..])) as u64
    }

    /// How many consecutive rows of a layer differ only in their spare rolls.
    pub(crate) fn rows_per_group(&self, layer: usize) -> usize {
        usize::from(self.most_spare_rolls[layer]) + 1
    }

    /// The numbers of a layer's rows.
    pub(crate) fn row_numbers(&self, layer: usize) -> Range<usize> {
        self.layer_rows[layer]..self.layer_rows[layer + 1]
    }

    #[inline]
    pub(crate) fn row_number(&self, row: Row) -> usize {
        self.locations[self.row_keys.of(row)].number as usize + usize::from(row.spare_rolls)
    }

    /// The rows of the group that starts with this one.
    pub(super) fn group(&self, first: Row) -> impl Iterator<Item = Row> + use<> {
        (0..=self.most_spare_rolls[self.layer_of(first)]).map(move |spare_rolls| Row { spare_rolls, ..first })
    }

    pub(super) fn all_rows(&self) -> &[Row] {
        self.rows.get_or_init(|| self.first_rows.iter().flat_map(|&first| self.group(first)).collect())
    }

    /// The numbers of a layer's rows, by ascending [`Self::sweep_key`]. A backward sweep in this order, or a forward
    /// pass in its reverse, can free the rows of the previous layer as it goes. It then holds little more than one
    /// layer, where whole layers would take two.
    pub(super) fn sweep_order(&self, layer: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = self.row_numbers(layer).collect();
        numbers.sort_by_key(|&number| self.sweep_key(number));
        numbers
    }

    /// The boxes of a row that are filled after the root, as a binary number. Any order of the bits would do. With the
    /// upper boxes as the high ones, the fewest states are held.
    pub(super) fn sweep_key(&self, number: usize) -> u64 {
        let boxes = self.all_rows()[number].filled.without(self.root.row.filled);
        u64::from(boxes.intersection(self.upper_boxes).0) << 32 | u64::from(boxes.without(self.upper_boxes).0)
    }

    /// Whether a state has a number.
    pub(crate) fn has(&self, state: State) -> bool {
        self.root.row.filled.without(state.row.filled).is_empty()
            && state.row.spare_rolls <= self.most_spare_rolls[self.layer_of(state.row)]
            && (!self.has_settled_flag || state.row.yahtzee == self.root.row.yahtzee)
            && self.subtotal_map(state.row).reached >> state.upper & 1 == 1
    }

    /// The numbers of a layer's states.
    pub(crate) fn state_numbers(&self, layer: usize) -> Range<usize> {
        self.layer_states[layer]..self.layer_states[layer + 1]
    }

    /// The numbers of the states of a row, and of the rows that differ from it only in their spare rolls.
    pub(crate) fn group_numbers(&self, row: Row) -> Range<usize> {
        let (first, _) = self.locate(Row { spare_rolls: 0, ..row });
        first..first + self.rows_per_group(self.layer_of(row)) * self.subtotals(row).len()
    }

    fn subtotal_map(&self, row: Row) -> &SubtotalMap {
        &self.subtotal_maps[usize::from(self.locations[self.row_keys.of(row)].faces)]
    }

    /// A subtotal for each state of the row.
    pub(crate) fn subtotals(&self, row: Row) -> &[u8] {
        &self.subtotal_map(row).distinct
    }

    /// Whether a state stands for its own subtotal alone.
    pub(crate) fn is_exact(&self, state: State) -> bool {
        self.offset_in_row(state) < self.subtotal_map(state.row).exact
    }

    /// The number of the row's first state, and the offset of each subtotal's state. Subtotals above the threshold have
    /// an offset too.
    #[inline(always)]
    pub(crate) fn locate(&self, row: Row) -> (usize, &[u8; 256]) {
        let RowLocation { first_state, states, .. } = self.locations[self.row_keys.of(row)];
        (first_state as usize + usize::from(row.spare_rolls) * usize::from(states), &self.subtotal_map(row).offsets)
    }

    /// The number of a state that the root can reach.
    #[inline]
    pub(crate) fn number(&self, state: State) -> usize {
        let (first, offsets) = self.locate(state.row);
        first + usize::from(offsets[usize::from(state.upper)])
    }

    /// States of a row that have the same offset play alike.
    #[inline]
    pub(crate) fn offset_in_row(&self, state: State) -> usize {
        self.subtotal_map(state.row).offsets[usize::from(state.upper)].into()
    }

    /// [`Self::offset_in_row`] for a subtotal in each lane.
    #[inline(always)]
    pub(crate) fn offsets_in_row(&self, row: Row, subtotals: [u8; LANES]) -> [u8; LANES] {
        let offsets = &self.subtotal_map(row).offsets;
        subtotals.map(|upper| offsets[usize::from(upper)])
    }

    #[inline]
    pub(crate) fn offset_in_layer(&self, state: State) -> usize {
        self.number(state) - self.layer_states[self.layer_of(state.row)]
    }
}

impl SubtotalMap {
    fn new(rules: &Rules, root: State, filled: Boxes, has_bonus: bool) -> Self {
        let threshold = rules.threshold();
        if !has_bonus {
            return Self { distinct: vec![threshold], exact: 0, reached: u128::MAX, offsets: [0; 256] };
        }
        let sums = rules.upper_sums(filled.without(root.row.filled));
        let within_reach = u16::from(threshold).saturating_sub(rules.most_upper(rules.upper_boxes().without(filled)));
        let below: Vec<u8> = (root.upper..threshold).filter(|upper| sums >> (upper - root.upper) & 1 == 1).collect();
        let (beyond, open) = below.split_at(below.partition_point(|&upper| u16::from(upper) < within_reach));

        let mut distinct = open.to_vec();
        let can_be_won = sums >> (threshold - root.upper) > 0;
        if rules.has_bonus_icon() {
            // The icon can still win the bonus from the subtotals that the dice cannot, so those have a state too.
            distinct.extend(beyond.first().into_iter().chain([&threshold]));
        } else if can_be_won || !beyond.is_empty() {
            distinct.push(threshold);
        }
        let mut offsets = [0; 256];
        for (offset, &upper) in (0..).zip(&distinct) {
            offsets[usize::from(upper)] = offset;
        }
        for &upper in beyond {
            offsets[usize::from(upper)] = open.len() as u8;
        }
        let settled = offsets[usize::from(threshold)];
        offsets[threshold.into()..].fill(settled);
        let reached = below.iter().chain(&distinct).fold(0, |bits, upper| bits | 1 << upper);
        Self { distinct, exact: open.len(), reached, offsets }
    }
}
