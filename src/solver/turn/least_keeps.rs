//! A quick way to give each hand the value of its best box, at a stage that still has a roll left. With saved rolls
//! every stage pays differently, so this is much of a sweep.
//!
//! Most boxes ask for only some of the dice: any hand that holds 66 makes at least 12 in One Pair. So the value of an
//! entry is put on the *least keeps* that make it, and the pass that takes the best keep inside each hand carries it to
//! the hands. One Pair then takes seven writes, where there are 462 hands.
//!
//! This relies on two facts: more points in a box are never worse, and neither is one more roll. A rule for extra
//! Yahtzees breaks the first, so such rules score every hand, in `best_box.rs`.

use fearless_simd::{Simd, dispatch};

use super::scoring::{EntryValues, RowLayout, Scoring, by_roll};
use crate::dice::DiceCount;
use crate::dice::lattice::LARGER;
use crate::rules::Stage;
use crate::solver::lattice::{KEEP_INDICES, KeepArray, Lanes, Lattice, larger};

/// The least keeps of one box.
#[derive(Default)]
pub(super) struct LeastKeeps {
    parts: Vec<LeastKeep>,
    hands: Vec<LeastKeep>,
}

#[derive(Clone, Copy)]
struct LeastKeep {
    /// Among the parts, or among the hands.
    index: u16,
    /// The offset of the entry that it makes, from the box's first.
    entry: u8,
}

impl LeastKeeps {
    /// `by_hand` has the offset of each hand's entry. A higher offset has more points.
    pub fn new(dice: DiceCount, by_hand: &[u8]) -> Self {
        let parts = dice.part_count();
        // The lowest entry of any hand that holds each keep.
        let mut sure = [&vec![0; parts][..], &by_hand[..dice.hand_count()]].concat();
        let mut is_least = vec![true; sure.len()];
        for part in (0..parts).rev() {
            let larger = LARGER[part].map(usize::from);
            sure[part] = larger.iter().map(|&keep| sure[keep]).min().unwrap_or(0);
            larger.iter().for_each(|&keep| is_least[keep] &= sure[keep] > sure[part]);
        }
        let among = |first: usize, count: usize| {
            let least = (0..count).filter(|index| is_least[first + index]);
            least.map(|index| LeastKeep { index: index as u16, entry: sure[first + index] }).collect()
        };
        Self { parts: among(0, parts), hands: among(parts, dice.hand_count()) }
    }
}

impl Scoring {
    /// Raises each least keep of the row's boxes to the value of its entry. The lattice is that of the next stage, and
    /// has to be maximised afterwards.
    pub(super) fn raise_least_keeps(
        &self,
        layout: &RowLayout,
        stage: Stage,
        entry_values: &EntryValues,
        lattice: &mut Lattice,
    ) {
        dispatch!(self.level, simd => {
            for id in layout.available.iter() {
                let entries = &self.boxes[id.index()];
                let LeastKeeps { parts, hands } = &entries.least_keeps[by_roll(stage)];
                raise(simd, parts, entries.values(entry_values), &mut lattice.parts);
                raise(simd, hands, entries.values(entry_values), &mut lattice.hands);
            }
        });
    }
}

#[inline(always)]
fn raise<S: Simd>(simd: S, keeps: &[LeastKeep], entry_values: &[Lanes; 256], values: &mut KeepArray) {
    for &LeastKeep { index, entry } in keeps {
        let value = &mut values[usize::from(index) % KEEP_INDICES];
        value.store(larger(value.load(simd), entry_values[usize::from(entry)].load(simd)));
    }
}
