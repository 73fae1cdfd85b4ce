//! The forward passes of a comparison. [`figures`] decides which passes to run, and [`ComparisonPass`] is one of them.
//!
//! A pass solves each state's turn once under each of its rule sets, and then plays it in several ways. Each way has
//! its own *channels* of chance:
//!
//! | channels | are the chance of a state | and give |
//! | --- | --- | --- |
//! | `came_up(n)` | when the habits are played, in games where the divergence of rule set n has come up | how often it does |
//! | `played(0)` | when the habits are played | the cost of the habits and, with `SameTransitions`, the base's summary |
//! | `played(n)` | under the best play of rule set n | that rule set's summary |

use std::sync::Arc;

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::ComparisonInput;
use super::habits::{HabitChooser, HabitCosts};
use super::similarity::{Divergence, RowDivergence, Similarity, have_same_decisions};
use crate::analysis::example;
use crate::analysis::forecast::ForecastSummary;
use crate::rules::{Extras, Row, Rules};
use crate::solver::{
    Block, BonusStages, BoxMeans, Chances, ForwardMeans, ForwardPass, Lanes, Lattice, NextStates, Outflows, Policy,
    ReachedBlock, SolvedTurn, StateSpace, TurnOutcomes, Values, forward_pass,
};
use crate::text::{Result, list};

/// The most rule sets in one pass, with the base.
const MOST_SETS: usize = 4;

/// What the passes find of one rule set.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Figures {
    /// Of its own best play.
    pub summary: ForecastSummary,
    pub habits: HabitCosts,
    /// The share of games, played by habit, in which its divergence from the base comes up.
    pub comes_up: f64,
}

/// The figures of each rule set, with the first as the base.
pub(super) fn figures(sets: &[ComparisonInput]) -> Result<Vec<Figures>> {
    let base = &sets[0];
    let mut all = vec![Figures::default(); sets.len()];
    let mut sets_sharing_base_pass = Vec::new();
    for (number, set) in sets.iter().enumerate().skip(1) {
        let similarity = Similarity::of(base.card.rules(), set.card.rules());
        if similarity == Some(Similarity::SameTransitions) && set.card.state() == base.card.state() {
            sets_sharing_base_pass.push(number);
            continue;
        }
        // Any other rule set takes one pass for its own play, and another for the habits.
        let summary = run_pass(vec![set], Similarity::SameTransitions)?[0].summary;
        if let Some(similarity) = similarity
            && !base.card.rules().plays_like(set.card.rules())
        {
            all[number] = run_pass(vec![base, set], similarity)?.remove(1);
        }
        all[number].summary = summary;
    }
    // The base needs a pass for its own summary, even if no other rule set shares it.
    let mut groups: Vec<&[usize]> = sets_sharing_base_pass.chunks(MOST_SETS - 1).collect();
    if groups.is_empty() {
        groups.push(&[]);
    }
    for others in groups {
        let numbers = [&[0], others].concat();
        let found = run_pass(numbers.iter().map(|&number| &sets[number]).collect(), Similarity::SameTransitions)?;
        for (number, figures) in numbers.into_iter().zip(found) {
            all[number] = figures;
        }
    }
    Ok(all)
}

const CHANNELS: usize = played(MOST_SETS);

/// The flow of a comparison's passes.
pub(in crate::analysis) type ComparedChances = Chances<CHANNELS>;

/// The channel of a rule set other than the base.
const fn came_up(set: usize) -> usize {
    set - 1
}

/// The first of the two channels of a rule set, which are those of [`ForwardMeans::add`].
const fn played(set: usize) -> usize {
    came_up(MOST_SETS) + 2 * set
}

struct ComparisonPass<'a> {
    /// The base, and then the others. There is just one other unless the similarity is `SameTransitions`.
    sets: Vec<&'a ComparisonInput>,
    /// For each of those.
    values: &'a [Arc<Values>],
    similarity: Similarity,
    /// For each of the others.
    divergences: Vec<Option<Divergence<'a>>>,
}

/// The working memory of one thread.
struct Scratch<'a> {
    policies: Vec<Policy<'a>>,
    outcomes: TurnOutcomes,
    legal_moves: Box<Lattice>,
}

/// What the turns of one row add to the figures. Each list has an element for each rule set.
struct RowSums {
    means: Vec<BoxMeans>,
    habits: Vec<HabitCosts>,
}

/// One pass for a base and some other rule sets. See [`ComparisonPass::run`].
fn run_pass(sets: Vec<&ComparisonInput>, similarity: Similarity) -> Result<Vec<Figures>> {
    let base = &sets[0].card;
    let values: Vec<_> = sets.iter().map(|set| set.analyzer.game_values(base.state())).collect::<Result<_>>()?;
    let divergences = sets[1..].iter().map(|other| Divergence::between(base.rules(), other.card.rules())).collect();
    ComparisonPass { sets, values: &values, similarity, divergences }.run()
}

impl ComparisonPass<'_> {
    /// The figures of each rule set. The summaries are found only if the similarity is `SameTransitions`.
    fn run(&self) -> Result<Vec<Figures>> {
        let ComparisonInput { analyzer, card: start } = self.sets[0];
        let all_rules = || self.sets.iter().map(|set| set.card.rules());
        // The pass has to tell apart the states that any of its rule sets does.
        let alike: Vec<&Rules> = all_rules().filter(|rules| have_same_decisions(start.rules(), rules)).collect();
        let space = StateSpace::shared(&alike, start.state());
        let name = format!("playing out {}", list(all_rules().map(Rules::name), "and"));
        let task = analyzer.work.begin(&name, space.len() as u64, ComparedChances::peak_bytes(&space))?;

        let mut first = [0.0; CHANNELS];
        let sets_played = if self.similarity == Similarity::SameTransitions { self.sets.len() } else { 1 };
        first[played(0)..played(sets_played)].fill(1.0);
        let mut all = vec![Figures::default(); self.sets.len()];
        let mut all_means = vec![BoxMeans::zero(start.open()); self.sets.len()];
        let full_cards = forward_pass(self, &space, Chances::at_root(&space, first), &task, |sums| {
            all_means.iter_mut().zip(&sums.means).for_each(|(means, of_row)| means.add(of_row));
            all.iter_mut().zip(sums.habits).for_each(|(figures, of_row)| figures.habits.merge(of_row));
            Ok(())
        })?;
        for (figures, means) in all.iter_mut().zip(all_means) {
            figures.summary = means.summary();
        }
        for channels in full_cards.iter().flat_map(|chances| &chances.0) {
            (1..all.len()).for_each(|set| all[set].comes_up += channels[came_up(set)]);
        }
        Ok(all)
    }

    /// Solves the turns of a block under rule set number `set`.
    fn solve(&self, set: usize, policy: &mut Policy, block: &Block, bonus: BonusStages) {
        if set == 0 || self.similarity != Similarity::OnlySameBoxes {
            return policy.solve(block, bonus);
        }
        // The block's subtotals stop at the base's threshold, and this rule set may have another.
        let threshold = self.sets[set].card.rules().threshold().into();
        let subtotal = |lane| example::subtotal(&self.sets[0].card, block.state(lane)).min(threshold) as u8;
        let row = example::row_under(self.sets[0].card.rules(), &self.sets[set].card, block.row);
        policy.solve(&Block { row, subtotals: std::array::from_fn(subtotal), ..*block }, BonusStages::Solve);
    }

    /// The rule set under which the moves of rule set number `set` are played. It is that set itself, except that with
    /// `SameDecisions` the habits are played under the one other set.
    fn set_in_force(&self, set: usize) -> usize {
        if self.similarity == Similarity::SameDecisions { 1 } else { set }
    }
}

impl<'a> ForwardPass for ComparisonPass<'a> {
    type Flow = ComparedChances;
    type Scratch = Scratch<'a>;
    type RowSums = RowSums;

    fn scratch(&self) -> Scratch<'a> {
        let policies = self.values.iter().map(|values| Policy::new(values)).collect();
        let dice = self.sets[0].analyzer.rules().dice();
        Scratch { policies, outcomes: TurnOutcomes::new(dice), legal_moves: Lattice::zeroed(dice) }
    }

    fn play(
        &self,
        Scratch { policies, outcomes, legal_moves }: &mut Scratch<'a>,
        row: Row,
        inflow: ComparedChances,
        outflows: &mut Outflows<ComparedChances>,
    ) -> RowSums {
        let start = &self.sets[0].card;
        // Under another order of the boxes, no game may reach this row. Then only the base plays it.
        let is_row_shared = self.sets.iter().all(|set| set.card.rules().can_fill(row.filled));
        let sets = if is_row_shared { self.sets.len() } else { 1 };
        let mut all_means: Vec<_> = (0..sets).map(|_| ForwardMeans::new(start.open())).collect();
        let mut habits = vec![HabitCosts::default(); sets];
        let in_row = |divergence: &Option<Divergence>| divergence.as_ref().map(|divergence| divergence.in_row(row));
        let mut divergences: Vec<_> = self.divergences[..sets - 1].iter().map(in_row).collect();

        for reached in inflow.reached(start.rules(), outflows.space, row) {
            let block = &reached.block;
            for (set, policy) in policies[..sets].iter_mut().enumerate() {
                self.solve(set, policy, block, reached.bonus);
            }
            for (set, means) in all_means.iter_mut().enumerate() {
                let state_chances = reached.chances[played(set)];
                if state_chances.has_bits_of(&Lanes::default()) {
                    continue;
                }
                let turn = &policies[self.set_in_force(set)].turn;
                if set == 0 {
                    let chooser = HabitChooser {
                        similarity: self.similarity,
                        base: &policies[0],
                        others: &policies[1..sets],
                        block,
                        state_chances,
                        costs: &mut habits[1..],
                        divergences: &mut divergences,
                        legal_moves,
                    };
                    outcomes.play(turn, block.used, chooser);
                    send_divergences(turn.rules(), &reached, &mut divergences, outflows);
                } else {
                    outcomes.play(turn, block.used, &policies[set]);
                }
                dispatch!(turn.level(), simd => send_outcomes(simd, turn, outcomes, &reached, set, means, outflows));
            }
        }
        RowSums { means: all_means.iter().map(ForwardMeans::finish).collect(), habits }
    }
}

/// Adds the outcomes of a turn that was played for rule set number `set` to its means and to its channels.
#[inline(always)]
fn send_outcomes<S: Simd>(
    simd: S,
    turn: &SolvedTurn,
    outcomes: &mut TurnOutcomes,
    ReachedBlock { block, chances, .. }: &ReachedBlock<CHANNELS>,
    set: usize,
    means: &mut ForwardMeans,
    outflows: &mut Outflows<ComparedChances>,
) {
    let expected = turn.start_value();
    let own = [chances[played(set)], chances[played(set) + 1]];
    outcomes.drain(
        turn,
        block,
        #[inline(always)]
        |group| {
            let outflow = outflows.to(&group.next);
            outflow.flow.add(outflow.offsets, played(set), &means.add(simd, &expected, group, &own));
            if set == 0 {
                let earlier: [_; played(0)] = std::array::from_fn(|channel| chances[channel].times(&group.total));
                outflow.flow.add(outflow.offsets, 0, &earlier);
            }
        },
    );
}

/// Adds the games in which each divergence comes up for the first time. [`send_outcomes`] moves those in which it came
/// up earlier.
fn send_divergences(
    rules: &Rules,
    ReachedBlock { block, chances, .. }: &ReachedBlock<CHANNELS>,
    divergences: &mut [Option<RowDivergence>],
    outflows: &mut Outflows<ComparedChances>,
) {
    for (set, divergence) in (1..).zip(divergences) {
        let not_yet = Lanes::from_fn(|lane| chances[played(0)].0[lane] - chances[came_up(set)].0[lane]);
        for (entry, chances) in divergence.iter_mut().flat_map(RowDivergence::drain) {
            let next = NextStates::new(rules, block, Extras::none(block.row), entry);
            outflows.add(&next, came_up(set), &[chances.times(&not_yet)]);
        }
    }
}
