//! Solves a turn without reels, whose stages are a chain. One lattice serves for all of them and stays in the
//! first-level cache, so this is the fast method that the backward sweeps use.
//!
//! A turn with one more spare roll ends in the same stages as the turn without it. If every unused roll is saved, it is
//! the same turn with one more stage in front. So the rows that differ only in their spare rolls share one *trunk* of
//! stages, and each row solves only the stages before it, in a *branch*:
//!
//! ```text
//!                   rolls left: 0    1    2    3    4
//! saved rolls       trunk       o -- o -- o -- o -- o
//!                                         |    |    `-- the value with 2 spare rolls
//!                                         |    `------- with 1
//!                                         `------------ with none
//! one bonus roll    trunk       o -- o
//!                                \    `-- o -- o        with it
//!                                 `- o -- o             without
//! ```

use fearless_simd::Level;

use super::WriteEntryValues;
use super::scoring::{EntryValues, RowLayout, Scoring, uses_least_keeps};
use crate::dice::DiceCount;
use crate::rules::{Extras, Row, Stage};
use crate::solver::lattice::{KeepArray, Lanes, Lattice, passes};

/// The working memory of [`Chain`].
pub(super) struct ChainMemory {
    trunk: Box<Lattice>,
    branch: Box<Lattice>,
}

/// The stages of the turns of one block, solved from the last roll back.
pub(super) struct Chain<'a, W> {
    scoring: &'a Scoring,
    layout: &'a RowLayout,
    /// How many lanes are solved.
    used: usize,
    entry_values: &'a mut EntryValues,
    /// Scratch space for the best lower boxes, where the parts of the lattice are in use.
    classes: &'a mut KeepArray,
    write_entry_values: W,
    /// What `entry_values` are for.
    extras: Option<Extras>,
}

impl ChainMemory {
    pub fn new(dice: DiceCount) -> Self {
        Self { trunk: Lattice::zeroed(dice), branch: Lattice::zeroed(dice) }
    }
}

impl<'a, W: WriteEntryValues> Chain<'a, W> {
    pub fn new(
        scoring: &'a Scoring,
        layout: &'a RowLayout,
        used: usize,
        entry_values: &'a mut EntryValues,
        classes: &'a mut KeepArray,
        write_entry_values: W,
    ) -> Self {
        Self { scoring, layout, used, entry_values, classes, write_entry_values, extras: None }
    }

    /// Calls `found` with the value before the first roll of each row. The rows differ only in their spare rolls,
    /// which ascend.
    #[inline]
    pub fn solve_rows(&mut self, rows: &[Row], memory: &mut ChainMemory, mut found: impl FnMut(usize, Lanes)) {
        let rules = &self.scoring.rules;
        let ChainMemory { trunk, branch } = memory;
        let mut in_trunk = 0;
        for (index, &row) in rows.iter().enumerate() {
            let start = rules.turn_start(row);
            let rolls = start.rolls_left;
            let stage = |rolls_left| rules.after_rolls(start, rolls - rolls_left);
            let shared = rules.shared_stages(row);
            // A turn that cannot spend all its spare rolls has no stage in common with another.
            if rules.spendable(row.spare_rolls) < row.spare_rolls {
                in_trunk = 0;
            }
            (in_trunk..shared).for_each(|rolls_left| self.solve_stage(stage(rolls_left), trunk));
            in_trunk = shared;
            if shared == rolls {
                found(index, trunk.parts[0]);
                continue;
            }
            if shared > 0 {
                branch.copy_from(trunk, trunk);
            }
            (shared..rolls - 1).for_each(|rolls_left| self.solve_stage(stage(rolls_left), branch));
            found(index, self.solve_first_stage(stage(rolls - 1), branch));
        }
    }

    /// Turns the lattice of the stage that follows into that of this one.
    #[inline]
    pub fn solve_stage(&mut self, stage: Stage, lattice: &mut Lattice) {
        self.score(stage, lattice);
        if stage.rolls_left > 0 {
            passes::maximise(self.level(), self.used, lattice);
        }
        passes::average(self.level(), self.used, lattice);
    }

    /// As [`Self::solve_stage`], where only the value before the roll is wanted.
    #[inline]
    fn solve_first_stage(&mut self, stage: Stage, lattice: &mut Lattice) -> Lanes {
        if stage.rolls_left == 0 {
            self.solve_stage(stage, lattice);
            return lattice.parts[0];
        }
        self.score(stage, lattice);
        passes::first_roll(self.level(), self.used, lattice)
    }

    /// Sets each hand to the value of its best box, unless the stage that follows pays alike. The hands then hold that
    /// value or the value of a keep, which is no higher than the same keep has at this stage.
    #[inline(always)]
    fn score(&mut self, stage: Stage, lattice: &mut Lattice) {
        if self.scoring.rules.scoring_stage(stage).rolls_left != stage.rolls_left {
            return;
        }
        self.set_extras(stage.extras);
        if stage.rolls_left > 0 && uses_least_keeps(&self.scoring.rules) {
            return self.scoring.raise_least_keeps(self.layout, stage, self.entry_values, lattice);
        }
        let Lattice { parts, hands, .. } = lattice;
        // At the last roll the parts are free, and using them keeps more of the cache for the lattice.
        let classes = if stage.rolls_left == 0 { parts } else { &mut *self.classes };
        self.scoring.score(self.used, self.layout, stage, self.entry_values, classes, hands);
    }

    /// Writes the entry values for a turn that ends with these extras.
    #[inline]
    pub fn set_extras(&mut self, extras: Extras) {
        if self.extras.replace(extras) != Some(extras) {
            self.scoring.write_entry_values(self.layout.row, extras, self.entry_values, &mut self.write_entry_values);
        }
    }

    fn level(&self) -> Level {
        self.scoring.level
    }
}
