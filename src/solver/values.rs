//! The expected points still to come from every state: the sweep from the full card back.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;
use rayon::prelude::*;

use super::passes::{LANES, Lanes};
use super::sheet::Sheet;
use super::space::{Block, Space};
use super::turn::{BonusStages, Turn};
use super::work::{Pool, Work, pieces};
use crate::rules::{Entry, Row, Rules, Spun, State};
use crate::text::Result;

pub(crate) struct Values {
    pub(crate) sheet: Arc<Sheet>,
    space: Space,
    values: Vec<f64>,
}

/// The values of the states from number `first` on.
struct Known<'a> {
    sheet: &'a Sheet,
    space: &'a Space,
    first: usize,
    values: &'a [f64],
}

impl Values {
    pub(crate) fn solve(rules: &Rules, work: &Work) -> Result<Self> {
        Self::solve_with(rules, Level::new(), work)
    }

    pub(super) fn solve_with(rules: &Rules, level: Level, work: &Work) -> Result<Self> {
        let (sheet, space) = (Arc::new(Sheet::new(rules, level)), Space::new(rules, State::default()));
        let task = work.begin(&format!("solving {}", rules.name()), space.len(), space.len() * size_of::<f64>())?;
        let mut values = vec![0.0; space.len()];
        let turns = Pool::new(|| Turn::new(&sheet));
        for layer in (0..space.turns()).rev() {
            let (rows, numbers) = (space.rows(layer), space.numbers(layer));
            let (earlier, later) = values.split_at_mut(numbers.end);
            let known = Known { sheet: &sheet, space: &space, first: numbers.end, values: later };
            let outs = pieces(&mut earlier[numbers.start..], rows.iter().map(|&row| space.uppers(row).len()));
            rows.par_chunks(8).zip(outs.into_par_iter().chunks(8)).try_for_each(|(rows, mut outs)| {
                turns.with(|turn| rows.iter().zip(&mut outs).for_each(|(&row, out)| known.solve_row(turn, row, out)));
                task.advance(outs.iter().map(|out| out.len()).sum())
            })?;
        }
        drop(turns);
        Ok(Self { sheet, space, values })
    }

    /// Takes stored values, if there are as many as these rules have states.
    pub(crate) fn restore(rules: &Rules, values: Vec<f64>) -> Option<Self> {
        let space = Space::new(rules, State::default());
        (values.len() == space.len()).then(|| Self { sheet: Arc::new(Sheet::new(rules, Level::new())), space, values })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.sheet.rules
    }

    pub(crate) fn all(&self) -> &[f64] {
        &self.values
    }

    /// A hash of every bit of every value. A change for speed has to leave it as it is.
    pub(crate) fn signature(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
        for chunk in self.values.chunks(512) {
            hash.update(chunk.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().as_flattened());
        }
        hash.digest()
    }

    pub(crate) fn at(&self, state: State) -> f64 {
        self.values[self.space.number(state)]
    }

    /// States of a row that have the same place play alike.
    pub(crate) fn place_in_row(&self, state: State) -> u8 {
        self.space.locate(state.row).1[usize::from(state.upper)]
    }

    pub(crate) fn turn(&self) -> Turn {
        Turn::new(&self.sheet)
    }

    /// Solves the turn of each lane for expected score.
    pub(crate) fn solve_turn(&self, turn: &mut Turn, block: &Block) {
        let known = Known { sheet: &self.sheet, space: &self.space, first: 0, values: &self.values };
        turn.solve(block.row, BonusStages::Solve, |spun, numbers, out| known.pay(block, spun, numbers, out));
    }
}

impl Known<'_> {
    fn solve_row(&self, turn: &mut Turn, row: Row, out: &mut [f64]) {
        let rules = &self.sheet.rules;
        let mut solve = |uppers: &[u8], bonus, out: &mut [f64]| {
            let block = Block::new(row, uppers);
            let values = turn.solve_opening(row, bonus, |spun, numbers, out| self.pay(&block, spun, numbers, out));
            out.copy_from_slice(&values.0[..out.len()]);
        };
        // The Bonus icon pays every state but the last, which has won it, so that one cannot share their stages.
        let uppers = self.space.uppers(row);
        let unwon = uppers.len() - usize::from(rules.bonus_icon_pays(row));
        for (block, (uppers, out)) in uppers[..unwon].chunks(LANES).zip(out[..unwon].chunks_mut(LANES)).enumerate() {
            solve(uppers, if block == 0 { BonusStages::Solve } else { BonusStages::Reuse }, out);
        }
        if unwon < uppers.len() {
            solve(&uppers[unwon..], BonusStages::Skip, &mut out[unwon..]);
        }
    }

    /// The worth of an entry is what the turn adds, and the value of the state that it leads to.
    fn pay(&self, block: &Block, spun: Spun, numbers: Range<usize>, out: &mut [Lanes]) {
        let (rules, entries) = (&self.sheet.rules, &self.sheet.entries[numbers]);
        let collected: [_; LANES] = std::array::from_fn(|lane| rules.collect(block.state(lane), spun));
        let is_upper = rules.upper_boxes().has(entries[0].id);
        let after = |entry: Entry| {
            let (first, places) = self.space.locate(rules.row_after(block.row, entry));
            let values = &self.values[first - self.first..];
            Lanes::from_fn(|lane| {
                let (state, gain) = collected[lane];
                let (upper, bonus) = rules.upper_after(state.upper, if is_upper { entry.points } else { 0 });
                values[usize::from(places[usize::from(upper)])] + f64::from(gain.total() + bonus)
            })
        };
        // In a lower box all the entries lead to one state, or in the Yahtzee box all but the zero.
        let varies = is_upper || Some(entries[0].id) == rules.yahtzee_box();
        let mut next = after(entries[0]);
        for (place, (&entry, out)) in entries.iter().zip(out).enumerate() {
            if varies && place > 0 {
                next = after(entry);
            }
            let points = f64::from(entry.points + u16::from(entry.yahtzee_bonus) * rules.yahtzee_bonus());
            *out = Lanes::from_fn(|lane| next.0[lane] + points);
        }
    }
}
