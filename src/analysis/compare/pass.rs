//! The forward passes of a comparison. [`figures`] decides which passes to run, and [`ComparisonPass`] is one of them.
//!
//! Solving each state's turn is most of the work, so a pass solves it once under each of its rule sets and then plays
//! it in several ways. Each way moves its own *channel* of the probability mass:
//!
//! | channel | is the chance of a state | and gives |
//! | --- | --- | --- |
//! | `Play(0)` | when the habits are played | the cost of the habits and, with `SameTransitions`, the base's summary |
//! | `Play(n)` | under the best play of rule set n | that rule set's summary |
//! | `CameUp(n)` | as `Play(0)`, in games where the divergence of rule set n has come up | how often it does |

use serde::{Deserialize, Serialize};

use super::ComparisonInput;
use super::habits::{HabitChooser, HabitCosts};
use super::similarity::{Divergence, DivergenceChances, Similarity, have_same_decisions};
use crate::analysis::example;
use crate::analysis::forecast::ForecastSummary;
use crate::rules::{BonusIcons, Gain, Rules};
use crate::solver::{
    Block, BonusStages, ForwardPass, LANES, Lattice, Mass, Outcome, Policy, StateSpace, TurnOutcomes, forward_pass,
    forward_pass_bytes,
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
        let summary = ComparisonPass::alone(set).run()?[0].summary;
        if let Some(similarity) = similarity
            && !base.card.rules().plays_like(set.card.rules())
        {
            all[number] = ComparisonPass::new(vec![base, set], similarity).run()?.remove(1);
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
        let pass =
            ComparisonPass::new(numbers.iter().map(|&number| &sets[number]).collect(), Similarity::SameTransitions);
        for (number, figures) in numbers.into_iter().zip(pass.run()?) {
            all[number] = figures;
        }
    }
    Ok(all)
}

/// The part of [`StateChances`] that an outcome adds to. The `u8` is an index into the rule sets of the pass.
#[derive(Clone, Copy)]
enum Channel {
    Play(u8),
    CameUp(u8),
}

/// The chances of one state. Each array has an element for each rule set of the pass.
#[derive(Clone, Default)]
struct StateChances {
    play: [f64; MOST_SETS],
    /// The part of `play` in which a Yahtzee bonus has been won.
    with_yahtzee_bonus: [f64; MOST_SETS],
    came_up: [f64; MOST_SETS],
}

impl Mass for StateChances {
    type Channel = Channel;

    fn is_empty(&self) -> bool {
        self.play.iter().all(|&chance| chance == 0.0)
    }

    #[inline]
    fn receive(&mut self, source: &Self, channel: Channel, chance: f64, gain: Gain) {
        match channel {
            Channel::Play(set) => {
                let set = usize::from(set);
                let with_bonus = if gain.yahtzee_bonus > 0 { source.play[set] } else { source.with_yahtzee_bonus[set] };
                self.play[set] += source.play[set] * chance;
                self.with_yahtzee_bonus[set] += with_bonus * chance;
                if set == 0 {
                    self.came_up.iter_mut().zip(source.came_up).for_each(|(sum, earlier)| *sum += earlier * chance);
                }
            }
            // The games in which it came up earlier have moved with `Play(0)`, so only the rest are added.
            Channel::CameUp(set) => {
                let set = usize::from(set);
                self.came_up[set] += (source.play[0] - source.came_up[set]) * chance;
            }
        }
    }
}

struct ComparisonPass<'a> {
    /// The base, and then the others. There is just one other unless the similarity is `SameTransitions`.
    sets: Vec<&'a ComparisonInput>,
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

/// What the turns of one row add to the figures of each rule set.
#[derive(Default)]
struct RowSums {
    summaries: [ForecastSummary; MOST_SETS],
    habits: [HabitCosts; MOST_SETS],
}

impl<'a> ComparisonPass<'a> {
    fn new(sets: Vec<&'a ComparisonInput>, similarity: Similarity) -> Self {
        let base = sets[0].card.rules();
        let divergences = sets[1..].iter().map(|other| Divergence::between(base, other.card.rules())).collect();
        Self { sets, similarity, divergences }
    }

    /// A pass that finds only the summary of one rule set's best play.
    fn alone(set: &'a ComparisonInput) -> Self {
        Self::new(vec![set], Similarity::SameTransitions)
    }

    /// The figures of each rule set. The summaries are found only if the similarity is `SameTransitions`.
    fn run(&self) -> Result<Vec<Figures>> {
        let ComparisonInput { analyzer, card: start } = self.sets[0];
        let all_rules = || self.sets.iter().map(|set| set.card.rules());
        // The pass has to tell apart the states that any of its rule sets does.
        let alike: Vec<&Rules> = all_rules().filter(|rules| have_same_decisions(start.rules(), rules)).collect();
        let space = StateSpace::shared(&alike, start.state());
        let name = format!("playing out {}", list(all_rules().map(Rules::name), "and"));
        let bytes = forward_pass_bytes(&space, size_of::<StateChances>(), |_| 0);
        let task = analyzer.work.begin(&name, space.len() as u64, bytes)?;

        let mut first = StateChances::default();
        let played = if self.similarity == Similarity::SameTransitions { self.sets.len() } else { 1 };
        first.play[..played].fill(1.0);
        let mut all = vec![Figures::default(); self.sets.len()];
        let full_cards = forward_pass(self, &space, first, &task, |sums| {
            for ((figures, summary), habits) in all.iter_mut().zip(sums.summaries).zip(sums.habits) {
                figures.summary.variance += summary.variance;
                figures.summary.upper_bonus += summary.upper_bonus;
                figures.habits.merge(habits);
            }
        })?;
        for (set, figures) in all.iter_mut().enumerate() {
            for end in &full_cards {
                figures.summary.another_yahtzee_bonus_chance += end.with_yahtzee_bonus[set];
                figures.comes_up += end.came_up[set];
            }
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
        policy.solve(&Block { subtotals: std::array::from_fn(subtotal), ..*block }, BonusStages::Solve);
    }

    /// The rule set under which the moves of rule set number `set` are played. It is that set itself, except that with
    /// `SameDecisions` the habits are played under the one other set.
    fn set_in_force(&self, set: usize) -> usize {
        if self.similarity == Similarity::SameDecisions { 1 } else { set }
    }

    /// Plays the habits through the solved turns of a block, and adds their costs to `sums`. It leaves their outcomes
    /// in `scratch`, and returns those in which the divergence of each other rule set comes up.
    fn play_habits(
        &self,
        Scratch { policies, outcomes, legal_moves }: &mut Scratch<'a>,
        block: &Block,
        state_chances: [f64; LANES],
        sums: &mut RowSums,
    ) -> [DivergenceChances; MOST_SETS - 1] {
        let mut divergence_chances = <[DivergenceChances; MOST_SETS - 1]>::default();
        let chooser = HabitChooser {
            similarity: self.similarity,
            base: &policies[0],
            others: &policies[1..],
            block,
            state_chances,
            costs: &mut sums.habits[1..],
            divergences: &self.divergences,
            divergence_chances: &mut divergence_chances,
            legal_moves,
        };
        outcomes.play(&policies[self.set_in_force(0)].turn, block.used, chooser);
        divergence_chances
    }

    /// Adds one outcome of a turn to the summary of rule set number `set`. `chance` is that of reaching the turn, and
    /// `expected` is its value.
    #[inline]
    fn add_to_summary(&self, set: usize, chance: f64, expected: f64, outcome: Outcome, sums: &mut RowSums) {
        // The change in the expected final score is uncorrelated from turn to turn, so its squares sum to the variance.
        let change = f64::from(outcome.gain.total()) + self.sets[set].analyzer.values().at(outcome.next) - expected;
        sums.summaries[set].variance += chance * outcome.chance * change * change;
        sums.summaries[set].upper_bonus += chance * outcome.chance * f64::from(outcome.gain.upper_bonus);
    }
}

impl<'a> ForwardPass for ComparisonPass<'a> {
    type Mass = StateChances;
    type Scratch = Scratch<'a>;
    type RowSums = RowSums;

    fn rules(&self) -> &Rules {
        self.sets[0].card.rules()
    }

    fn scratch(&self) -> Scratch<'a> {
        let policies = self.sets.iter().map(|set| Policy::new(set.analyzer.values())).collect();
        Scratch { policies, outcomes: TurnOutcomes::new(), legal_moves: Lattice::zeroed() }
    }

    fn play(
        &self,
        scratch: &mut Scratch<'a>,
        block: &Block,
        bonus: BonusStages,
        masses: [&StateChances; LANES],
        sums: &mut RowSums,
        mut emit: impl FnMut(usize, Channel, Outcome),
    ) {
        // Under another order of the boxes, no game may reach this row. Then only the base plays it.
        let is_row_shared = self.sets.iter().all(|set| set.card.rules().can_fill(block.row.filled));
        let sets_to_solve = if is_row_shared { self.sets.len() } else { 1 };
        for (set, policy) in scratch.policies[..sets_to_solve].iter_mut().enumerate() {
            self.solve(set, policy, block, bonus);
        }
        for set in 0..self.sets.len() {
            let state_chances = masses.map(|mass| mass.play[set]);
            if state_chances.iter().all(|&chance| chance == 0.0) {
                continue;
            }
            let in_force = self.set_in_force(set);
            if set == 0 && is_row_shared {
                let divergences = self.play_habits(scratch, block, state_chances, sums);
                emit_divergences(self.sets[in_force].card.rules(), block, &divergences, &mut emit);
            } else {
                scratch.outcomes.play(&scratch.policies[in_force].turn, block.used, &scratch.policies[set]);
            }
            let values = self.sets[set].analyzer.values();
            let expected: [f64; LANES] = std::array::from_fn(|lane| values.at(block.state(lane)));
            scratch.outcomes.drain(&scratch.policies[in_force].turn, block, |lane, outcome| {
                self.add_to_summary(set, state_chances[lane], expected[lane], outcome, sums);
                emit(lane, Channel::Play(set as u8), outcome);
            });
        }
    }
}

/// Emits the outcomes of a block in which a divergence comes up. `divergences` has an element for each rule set but the
/// base.
fn emit_divergences(
    rules: &Rules,
    block: &Block,
    divergences: &[DivergenceChances],
    emit: &mut impl FnMut(usize, Channel, Outcome),
) {
    for (set, entries) in (1..).zip(divergences) {
        for lane in 0..block.used {
            for (&entry, chances) in entries {
                let (next, gain) = rules.advance(block.state(lane), BonusIcons::default(), entry);
                emit(lane, Channel::CameUp(set), Outcome { chance: chances.0[lane], entry, gain, next });
            }
        }
    }
}
