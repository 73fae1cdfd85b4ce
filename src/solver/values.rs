//! The expected points still to come from every state: the sweep from the full card back.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};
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
    /// The number of the first state that is held: 0, unless the values were loaded for one turn.
    first: usize,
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
        Ok(Self { sheet, space, first: 0, values })
    }

    /// Takes stored values, from the state numbered `first` on. `space` is that of the empty card.
    pub(crate) fn restore(rules: &Rules, space: Space, first: usize, values: Vec<f64>) -> Self {
        Self { sheet: Arc::new(Sheet::new(rules, Level::new())), space, first, values }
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
        self.values[self.space.number(state) - self.first]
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
        let known = Known { sheet: &self.sheet, space: &self.space, first: self.first, values: &self.values };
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
        dispatch!(self.sheet.level, simd => self.pay_with(simd, block, spun, &self.sheet.entries[numbers], out));
    }

    #[inline(always)]
    fn pay_with<S: Simd>(&self, simd: S, block: &Block, spun: Spun, entries: &[Entry], out: &mut [Lanes]) {
        let (rules, id) = (&self.sheet.rules, entries[0].id);
        let (threshold, zero) = (rules.threshold(), f64x8::splat(simd, 0.0));
        // `Rules::advance` without its branches: the bonus is owed to the lanes that lack it, and paid at the threshold.
        let lacking = Lanes::from_fn(|lane| f64::from(threshold) - f64::from(block.uppers[lane])).load(simd);
        let owed = lacking.simd_gt(zero).select(f64x8::splat(simd, rules.upper_bonus().into()), zero);
        let (uppers, lacking) = if spun.upper_bonus { ([threshold; LANES], zero) } else { (block.uppers, lacking) };
        let spun_points = f64::from(u16::from(spun.yahtzee_bonus) * rules.yahtzee_bonus());
        let is_upper = rules.upper_boxes().has(id);
        // In any other box all the entries lead to one state.
        let leads_apart = is_upper || Some(id) == rules.yahtzee_box();
        let mut next = zero;
        for (place, (entry, out)) in entries.iter().zip(out).enumerate() {
            if leads_apart || place == 0 {
                let step = if is_upper { entry.points as u8 } else { 0 };
                let (first, places) = self.space.locate(rules.row_after(block.row, *entry));
                let values = &self.values[first - self.first..];
                let mut after = Lanes::default();
                for (after, upper) in after.0.iter_mut().zip(uppers) {
                    *after = values[usize::from(places[usize::from(upper.wrapping_add(step))])];
                }
                next = after.load(simd) + (lacking.simd_le(f64::from(step)).select(owed, zero) + spun_points);
            }
            out.store(next + f64::from(entry.points + u16::from(entry.yahtzee_bonus) * rules.yahtzee_bonus()));
        }
    }
}
