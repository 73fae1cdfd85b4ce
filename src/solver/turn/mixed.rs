//! Solves the keeps of eight unrelated states at once, for batches of positions. It is not for rules with reels.
//!
//! The states of a block differ only in their upper subtotal, and a shuffled batch has few positions that could share
//! one. Here each lane may have other boxes filled. A box that a lane cannot use is worth minus infinity in that lane,
//! so the usual passes give every lane its own values. Only the extra Yahtzees are scored a lane at a time.

use super::scoring::{EntryValues, RowLayout, Scoring};
use crate::dice::Dice;
use crate::rules::{BoxId, Boxes, Stage, State};
use crate::solver::Values;
use crate::solver::lattice::{LANES, Lanes, Lattice, passes};

const UNAVAILABLE: Lanes = Lanes([f64::NEG_INFINITY; LANES]);

/// The working memory for such solves.
pub(crate) struct MixedTurn {
    /// It has every box that any lane may use.
    layout: RowLayout,
    entry_values: Box<EntryValues>,
    lattice: Box<Lattice>,
    /// Its parts are scratch space for the best lower boxes.
    classes: Box<Lattice>,
}

impl MixedTurn {
    pub(crate) fn new(scoring: &Scoring) -> Self {
        let dice = scoring.rules.dice();
        Self {
            layout: RowLayout::default(),
            entry_values: Scoring::zeroed_values(),
            lattice: Lattice::zeroed(dice),
            classes: Lattice::zeroed(dice),
        }
    }

    /// The value of each keep that leaves a die to roll, at a stage with `rolls` rolls left. Each state has a lane.
    /// The values have the same bits as those of a `SolvedTurn`.
    pub(crate) fn keep_values(&mut self, values: &Values, states: &[State], rolls: u8) -> &Lattice {
        let rules = values.rules();
        let level = values.scoring.level;
        for rolls_left in 0..rolls {
            let stage_of = |state: &State| rules.stage_with(state.row, rolls_left);
            // The hands are scored at the last roll, and again wherever stopping pays differently in some lane.
            if states.iter().any(|state| rules.scoring_stage(stage_of(state)).rolls_left == rolls_left) {
                let stages: [Stage; LANES] =
                    std::array::from_fn(|lane| states.get(lane).map(stage_of).unwrap_or_default());
                self.score(values, states, &stages);
            }
            if rolls_left > 0 {
                passes::maximise(level, states.len(), &mut self.lattice);
            }
            passes::average(level, states.len(), &mut self.lattice);
        }
        &self.lattice
    }

    /// Sets each hand to the value of its best box. No stage is that of a first roll.
    fn score(&mut self, values: &Values, states: &[State], stages: &[Stage; LANES]) {
        let scoring = &*values.scoring;
        let rules = &scoring.rules;
        let available = states.iter().fold(0, |boxes, state| boxes | rules.available_boxes(state.row).0);
        scoring.lay_out_boxes(Boxes(available), &mut self.layout);
        self.write_entry_values(values, states, stages);

        let Lattice { parts, hands, .. } = &mut *self.lattice;
        // At the last roll the lattice's parts hold nothing yet. Using them as scratch space saves cache.
        let classes = if stages[0].rolls_left == 0 { parts } else { &mut self.classes.parts };
        scoring.score(states.len(), &self.layout, stages[0], &self.entry_values, classes, hands);

        for (lane, (&state, stage)) in states.iter().zip(stages).enumerate() {
            if !rules.is_yahtzee_extra(state.row) {
                continue;
            }
            for dice in (1..=6).map(Dice::yahtzee) {
                let value = |id| values.of_entry(state, stage.extras, rules.entry(state.row, dice, id));
                let best = rules.allowed(state.row, dice).iter().map(value).fold(f64::NEG_INFINITY, f64::max);
                hands[dice.index()].0[lane] = best;
            }
        }
    }

    /// Writes the values of the entries that have no Yahtzee bonus.
    fn write_entry_values(&mut self, values: &Values, states: &[State], stages: &[Stage; LANES]) {
        let scoring = &*values.scoring;
        let rules = &scoring.rules;
        // The entries of most boxes all lead to one state, which is looked up only for their zero.
        let looked_up = |id: BoxId| {
            let numbers = scoring.plain_entry_numbers(id);
            if rules.next_state_depends_on_score(id) { numbers } else { numbers.start..numbers.start + 1 }
        };
        for id in self.layout.available.iter() {
            self.entry_values[looked_up(id)].fill(UNAVAILABLE);
        }
        for (lane, (&state, stage)) in states.iter().zip(stages).enumerate() {
            let available = rules.available_boxes(state.row);
            for id in available.intersection(rules.upper_boxes()).iter() {
                let numbers = looked_up(id);
                let found = values.of_upper_entries(state, stage.extras, &scoring.entries[numbers.clone()]);
                self.entry_values[numbers].iter_mut().zip(found).for_each(|(lanes, value)| lanes.0[lane] = value);
            }
            for id in available.without(rules.upper_boxes()).iter() {
                for number in looked_up(id) {
                    self.entry_values[number].0[lane] = values.of_entry(state, stage.extras, scoring.entries[number]);
                }
            }
        }
        for id in self.layout.available.iter().filter(|&id| !rules.next_state_depends_on_score(id)) {
            let numbers = scoring.plain_entry_numbers(id);
            let after = self.entry_values[numbers.start];
            for number in numbers {
                self.entry_values[number] = Lanes::from_fn(|lane| after.0[lane] + scoring.points[number]);
            }
        }
    }
}
