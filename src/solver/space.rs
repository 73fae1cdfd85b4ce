//! The states that a card can reach, numbered. From the empty card this is the order of the table file.
//!
//! ```text
//! layer: the number of filled boxes, ascending
//!   row: the filled boxes, if the order allows them, as a binary number, ascending;
//!    then the Yahtzee box at 0 before above 0, where that matters
//!     each subtotal from which the dice can still win the upper bonus, ascending
//!     one state for all those from which they cannot, where only the reels still can
//!     one state for all those where the bonus is settled: won, or beyond reach
//! ```

use std::ops::Range;

use super::lanes::LANES;
use super::solved_turn::BonusStages;
use crate::rules::{Boxes, Row, Rules, State};

pub(crate) struct StateSpace {
    root: State,
    depends_on_yahtzee_box: bool,
    rows: Vec<Row>,
    /// Where each layer starts in `rows`, and then the end.
    layer_rows: Vec<usize>,
    /// Where each layer starts among the states, and then the end.
    layer_states: Vec<usize>,
    /// Indexed by twice the filled boxes, plus one if the Yahtzee box holds more than 0.
    spots: Vec<RowIndex>,
    /// Indexed by the set of faces whose upper boxes are filled.
    subtotals: Vec<Subtotals>,
}

#[derive(Clone, Copy, Default)]
struct RowIndex {
    first: u32,
    /// Its place in `rows`.
    index: u32,
    faces: u8,
}

struct Subtotals {
    /// A subtotal for each state of a row.
    distinct: Vec<u8>,
    /// How many of them stand for themselves alone.
    exact: usize,
    /// The subtotals that have a state, one bit for each.
    reached: u128,
    place: [u8; 256],
}

/// Up to eight states of one row, one in each lane. Spare lanes repeat the last.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) row: Row,
    pub(crate) uppers: [u8; LANES],
    pub(crate) used: usize,
}

impl Block {
    /// `uppers` has from one to eight subtotals.
    pub(crate) fn new(row: Row, uppers: &[u8]) -> Self {
        Self { row, uppers: std::array::from_fn(|lane| uppers[lane.min(uppers.len() - 1)]), used: uppers.len() }
    }

    pub(crate) fn of(state: State) -> Self {
        Self::new(state.row, &[state.upper])
    }

    /// The blocks for ascending subtotals of a row, to be solved in this order. The Bonus icon pays every state but
    /// the one that has won the bonus, so that one cannot share their stages.
    pub(super) fn covering<'a>(
        rules: &Rules,
        row: Row,
        uppers: &'a [u8],
    ) -> impl Iterator<Item = (Self, BonusStages)> + use<'a> {
        let has_won = rules.has_bonus_icon() && uppers.last() == Some(&rules.threshold());
        let (unwon, won) = uppers.split_at(uppers.len() - usize::from(has_won));
        let stages = std::iter::once(BonusStages::Solve).chain(std::iter::repeat(BonusStages::Reuse));
        let blocks = unwon.chunks(LANES).zip(stages).chain(won.chunks(LANES).zip([BonusStages::Skip]));
        blocks.map(move |(uppers, bonus)| (Self::new(row, uppers), bonus))
    }

    pub(crate) fn state(&self, lane: usize) -> State {
        State { row: self.row, upper: self.uppers[lane] }
    }
}

fn spot_index(row: Row) -> usize {
    usize::from(row.filled.0) * 2 + usize::from(row.yahtzee)
}

impl StateSpace {
    pub(crate) fn new(rules: &Rules, root: State) -> Self {
        Self::shared(&[rules], root)
    }

    /// States that are alike only where all the rule sets agree. They have the same boxes, order and threshold.
    pub(crate) fn shared(sets: &[&Rules], root: State) -> Self {
        let has_bonus = sets.iter().any(|rules| rules.upper_bonus() > 0);
        Self::build(sets[0], root, has_bonus, sets.iter().any(|rules| rules.depends_on_yahtzee_box()))
    }

    /// The most states that [`Self::shared`] can have with these rules among its sets.
    pub(crate) fn finest(rules: &Rules, root: State) -> Self {
        Self::build(rules, root, true, true)
    }

    /// Upper subtotals are told apart if there is a bonus, and so is a scored Yahtzee box from a zero if `has_flag`.
    fn build(rules: &Rules, root: State, has_bonus: bool, has_flag: bool) -> Self {
        let boxes_of = |faces: u8| {
            (1..=6).filter(|face| faces >> (face - 1) & 1 == 1).filter_map(|face| rules.upper_box(face)).collect()
        };
        let subtotals: Vec<_> = (0..64).map(|faces| Subtotals::new(rules, root, boxes_of(faces), has_bonus)).collect();
        let upper_boxes: Vec<_> = (0..6).filter_map(|face| Some((face, rules.upper_box(face + 1)?))).collect();
        let minded = rules.yahtzee_box().filter(|_| has_flag);

        let mut layers = vec![Vec::new(); rules.open(root.row).len() + 1];
        for filled in rules.filled_sets().filter(|&filled| root.row.filled.without(filled).is_empty()) {
            layers[filled.len() - root.row.filled.len()].push(filled);
        }
        let spots = vec![RowIndex::default(); 2 << rules.boxes().len()];
        let depends_on_yahtzee_box = minded.is_some();
        let layer_rows = vec![0];
        let layer_states = vec![0];
        let mut space =
            Self { root, depends_on_yahtzee_box, rows: Vec::new(), layer_rows, layer_states, spots, subtotals };
        let mut states = 0;
        for layer in layers {
            for filled in layer {
                let faces = upper_boxes.iter().map(|&(face, id)| u8::from(filled.has(id)) << face).sum();
                let flags: &[bool] = match minded.filter(|&id| filled.has(id)) {
                    Some(id) if root.row.filled.has(id) => &[root.row.yahtzee],
                    Some(_) => &[false, true],
                    None => &[false],
                };
                for row in flags.iter().map(|&yahtzee| Row { filled, yahtzee }) {
                    let spot = RowIndex { first: states as u32, index: space.rows.len() as u32, faces };
                    // Where the Yahtzee box does not matter, one row serves for both.
                    space.spots[spot_index(row)..=spot_index(row) | 1].fill(spot);
                    space.rows.push(row);
                    states += space.subtotals[usize::from(faces)].distinct.len();
                }
            }
            space.layer_rows.push(space.rows.len());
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
        &self.rows[self.row_numbers(layer)]
    }

    /// The places of a layer's rows among all the rows.
    pub(crate) fn row_numbers(&self, layer: usize) -> Range<usize> {
        self.layer_rows[layer]..self.layer_rows[layer + 1]
    }

    #[inline]
    pub(crate) fn row_number(&self, row: Row) -> usize {
        self.spots[spot_index(row)].index as usize
    }

    pub(super) fn all_rows(&self) -> &[Row] {
        &self.rows
    }

    /// Whether a state has a number.
    pub(super) fn has(&self, state: State) -> bool {
        self.root.row.filled.without(state.row.filled).is_empty()
            && (!self.depends_on_yahtzee_box || self.rows[self.row_number(state.row)] == state.row)
            && self.subtotals(state.row).reached >> state.upper & 1 == 1
    }

    pub(crate) fn numbers(&self, layer: usize) -> Range<usize> {
        self.layer_states[layer]..self.layer_states[layer + 1]
    }

    /// The numbers of the row's layer and the next, which are all that its turn needs.
    pub(crate) fn around(&self, row: Row) -> Range<usize> {
        let layer = self.layer_of(row);
        self.numbers(layer).start..self.numbers(self.turns().min(layer + 1)).end
    }

    fn subtotals(&self, row: Row) -> &Subtotals {
        &self.subtotals[usize::from(self.spots[spot_index(row)].faces)]
    }

    /// A subtotal for each state of the row.
    pub(crate) fn uppers(&self, row: Row) -> &[u8] {
        &self.subtotals(row).distinct
    }

    /// Whether a state stands for its own subtotal alone.
    pub(crate) fn is_exact(&self, state: State) -> bool {
        let subtotals = self.subtotals(state.row);
        usize::from(subtotals.place[usize::from(state.upper)]) < subtotals.exact
    }

    /// The number of the row's first state, and how far past it each subtotal's is, above the threshold too.
    #[inline]
    pub(crate) fn locate(&self, row: Row) -> (usize, &[u8; 256]) {
        (self.spots[spot_index(row)].first as usize, &self.subtotals(row).place)
    }

    /// The number of a state that the root can reach.
    #[inline]
    pub(crate) fn number(&self, state: State) -> usize {
        let (first, places) = self.locate(state.row);
        first + usize::from(places[usize::from(state.upper)])
    }

    /// States of a row that have the same place play alike.
    #[inline]
    pub(crate) fn place_in_row(&self, state: State) -> usize {
        self.subtotals(state.row).place[usize::from(state.upper)].into()
    }

    /// The number of a state within its layer.
    #[inline]
    pub(crate) fn place(&self, state: State) -> usize {
        self.number(state) - self.layer_states[self.layer_of(state.row)]
    }
}

impl Subtotals {
    fn new(rules: &Rules, root: State, filled: Boxes, has_bonus: bool) -> Self {
        let threshold = rules.threshold();
        if !has_bonus {
            return Self { distinct: vec![threshold], exact: 0, reached: u128::MAX, place: [0; 256] };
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
        let mut place = [0; 256];
        (0..).zip(&distinct).for_each(|(number, &upper)| place[usize::from(upper)] = number);
        beyond.iter().for_each(|&upper| place[usize::from(upper)] = open.len() as u8);
        let settled = place[usize::from(threshold)];
        place[threshold.into()..].fill(settled);
        let reached = below.iter().chain(&distinct).fold(0, |bits, upper| bits | 1 << upper);
        Self { distinct, exact: open.len(), reached, place }
    }
}
