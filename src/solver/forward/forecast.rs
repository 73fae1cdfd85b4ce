//! The forward pass that finds what play for expected score leads to from one state: its box means, and the
//! distribution of its points to come. [`Forecast::solve`] is the entry point.
//!
//! Most scores practically never occur, so each state drops both tails of its distribution, and a state that is left
//! with nothing is not played. An [`Accuracy`] limits the probability that is dropped in all.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::chances::{Chances, ReachedBlock};
use super::gained::{GainedPoints, Term, Terms};
use super::{Flow, ForwardPass, Outflows, forward_pass};
use crate::rules::{Row, Rules, State};
use crate::solver::bounds::BoundsTable;
use crate::solver::box_means::{BoxMeans, ForwardMeans};
use crate::solver::lattice::LANES;
use crate::solver::space::StateSpace;
use crate::solver::turn::outcomes::{OutcomeGroup, TurnOutcomes};
use crate::solver::turn::policy::Policy;
use crate::solver::values::Values;
use crate::solver::work::{Work, bytes_of};
use crate::text::Result;

/// A pass over so few states always has full accuracy. It costs little, and a small chance may decide a late game.
const FEW_STATES: usize = 25_000;

/// How accurate a forecast has to be.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Accuracy {
    /// Less probability is dropped than one rounding of a sum near 1.
    Full,
    /// Enough for a chance that is shown as a whole percentage.
    WholePercent,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Forecast {
    pub(crate) means: BoxMeans,
    /// The fewest points to come.
    pub(crate) least: u32,
    /// The chance of each number of points, from `least` up.
    pub(crate) chances: Vec<f64>,
    /// For each turn to come. It is empty under rules without spare rolls.
    pub(crate) spending: Vec<Spending>,
}

/// The spare rolls that one turn spends.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Spending {
    /// The chance that it spends any.
    pub(crate) chance: f64,
    pub(crate) mean: f64,
}

/// What the turns of one row add to a forecast.
struct RowSums {
    layer: usize,
    means: BoxMeans,
    spending: Spending,
}

impl Accuracy {
    fn for_space(self, space: &StateSpace) -> Self {
        if space.len() <= FEW_STATES { Self::Full } else { self }
    }

    /// The most probability that may be dropped.
    fn most_dropped(self) -> f64 {
        match self {
            Self::Full => 1e-16,
            Self::WholePercent => 2e-3,
        }
    }
}

impl Forecast {
    /// Only the pass itself finds how much it can drop, so [`Self::bytes`] is an estimate, and usually too high. The
    /// pass is refused at once if half of that is too much. Otherwise it counts its memory, and stops if it reaches the
    /// limit.
    pub(crate) fn solve(values: &Values, root: State, accuracy: Accuracy, work: &Work) -> Result<Self> {
        let rules = values.rules();
        let space = StateSpace::new(rules, root);
        let accuracy = accuracy.for_space(&space);
        let size = PassSize::new(rules, &space);
        let estimate = size.estimate(rules, accuracy);
        // The limit that a refusal names. If the estimate is allowed, a refusal means that it was too low.
        let enough = if work.allows(estimate) { size.most_bytes() } else { estimate };
        let name = format!("playing out {}", rules.name());
        let check_memory = |bytes| if work.allows(bytes) { Ok(()) } else { work.check(&name, enough) };
        check_memory(estimate / 2)?;
        let task = work.begin(&name, space.len() as u64, estimate / 2)?;

        let held = AtomicU64::new(0);
        let negligible = accuracy.most_dropped() / (2 * space.len()) as f64;
        let pass = ForecastPass { values, root, negligible, held: &held };
        let first = ForecastFlow {
            chances: Chances::at_root(&space, [1.0; 2]),
            terms: vec![Terms::first(space.offset_in_row(root) as u8, &held)],
        };
        let mut means = BoxMeans::zero(rules.open(root.row));
        let mut spending = vec![Spending::default(); if rules.has_spare_rolls() { space.turns() } else { 0 }];
        let full_cards = forward_pass(&pass, &space, first, &task, |of_row| {
            means.add(&of_row.means);
            if let Some(of_turn) = spending.get_mut(of_row.layer) {
                of_turn.chance += of_row.spending.chance;
                of_turn.mean += of_row.spending.mean;
            }
            check_memory(held.load(Relaxed) + size.chance_bytes)
        })?;

        // The points of all the full cards are summed as those of one state.
        let all_terms = full_cards.into_iter().flat_map(|flow| flow.terms).map(Terms::merged).collect();
        let gained = GainedPoints::sum(values.scoring.level, 1, all_terms, negligible, &mut Vec::new(), &held);
        let (least, chances) = gained.at(0);
        let padding = chances.iter().rev().take_while(|&&chance| chance == 0.0).count();
        // What was dropped is shared out, so that the chances add up to 1.
        let sum = chances.iter().fold(0.0, |sum, chance| sum + chance);
        let chances = chances[..chances.len() - padding].iter().map(|chance| chance / sum).collect();
        Ok(Self { means, least, chances, spending })
    }

    /// The memory that should be enough for [`Self::solve`].
    pub(crate) fn bytes(rules: &Rules, root: State, accuracy: Accuracy) -> u64 {
        let space = StateSpace::new(rules, root);
        PassSize::new(rules, &space).estimate(rules, accuracy.for_space(&space))
    }
}

/// The widest layer of a pass that reaches every state with every score, and by every outcome.
struct PassSize {
    distribution_bytes: u64,
    term_bytes: u64,
    chance_bytes: u64,
}

impl PassSize {
    fn new(rules: &Rules, space: &StateSpace) -> Self {
        let bounds = BoundsTable::new(rules, space);
        let scores = |row| bounds.of_row(row).map(|bounds| (bounds.most - bounds.least) as u64 + LANES as u64).sum();
        let outcomes = |row| {
            let entries: usize = rules.available_boxes(row).iter().map(|id| rules.scores(id).len() + 1).sum();
            (space.subtotals(row).len() * entries * rules.all_extras(row).count()) as u64
        };
        let widest = |count: &dyn Fn(Row) -> u64| {
            (0..=space.turns()).map(|layer| space.rows(layer).iter().map(|&row| count(row)).sum()).max().unwrap_or(0)
        };
        Self {
            distribution_bytes: bytes_of::<f64>(widest(&scores)),
            term_bytes: bytes_of::<Term>(widest(&outcomes)),
            chance_bytes: Chances::<2>::peak_bytes(space),
        }
    }

    /// Enough for any pass. It holds two layers, and an entry has two terms if it may also win the Yahtzee bonus.
    fn most_bytes(&self) -> u64 {
        2 * (self.distribution_bytes + 2 * self.term_bytes) + self.chance_bytes
    }

    /// What a pass really keeps of the distributions and the terms. The percentages were measured on many cards of the
    /// presets and of house rules. A small pass drops little, so the first 4 MiB are given in full.
    fn estimate(&self, rules: &Rules, accuracy: Accuracy) -> u64 {
        const PERCENT_OF_TERMS: u64 = 35;
        let percent_of_scores = match accuracy {
            Accuracy::Full => 40,
            Accuracy::WholePercent => 25,
        };
        // The icons of the reels make the high scores much likelier.
        let percent_of_scores = if rules.has_spins() { 2 * percent_of_scores } else { percent_of_scores };
        let kept = (self.distribution_bytes * percent_of_scores + self.term_bytes * PERCENT_OF_TERMS) / 100;
        self.most_bytes().min((4 << 20) + kept + self.chance_bytes)
    }
}

struct ForecastPass<'a> {
    values: &'a Values,
    root: State,
    /// What a state may drop from either end of its distribution.
    negligible: f64,
    /// The bytes of the distributions and terms that exist.
    held: &'a AtomicU64,
}

struct ForecastFlow<'a> {
    /// The channels of [`ForwardMeans::add`].
    chances: Chances<2>,
    terms: Vec<Terms<'a>>,
}

impl Flow for ForecastFlow<'_> {
    fn empty(states: usize) -> Self {
        Self { chances: Chances::empty(states), terms: Vec::new() }
    }

    fn merge(&mut self, other: Self) {
        self.chances.merge(other.chances);
        self.terms.extend(other.terms);
    }
}

/// The working memory of one thread.
struct Scratch<'a> {
    policy: Policy<'a>,
    outcomes: TurnOutcomes,
    sums: Vec<f64>,
    /// The terms of each flow out of the row that is being played.
    terms: Vec<Vec<Term>>,
}

impl<'a> ForwardPass for ForecastPass<'a> {
    type Flow = ForecastFlow<'a>;
    type Scratch = Scratch<'a>;
    type RowSums = RowSums;

    fn scratch(&self) -> Scratch<'a> {
        Scratch {
            policy: Policy::new(self.values),
            outcomes: TurnOutcomes::new(self.values.rules().dice()),
            sums: Vec::new(),
            terms: Default::default(),
        }
    }

    fn play(
        &self,
        scratch: &mut Scratch<'a>,
        row: Row,
        ForecastFlow { mut chances, terms }: ForecastFlow<'a>,
        outflows: &mut Outflows<ForecastFlow<'a>>,
    ) -> RowSums {
        let rules = self.values.rules();
        let level = self.values.scoring.level;
        let gained = GainedPoints::sum(level, chances.0.len(), terms, self.negligible, &mut scratch.sums, self.held);
        for (offset, channels) in chances.0.iter_mut().enumerate() {
            if gained.is_empty(offset) {
                *channels = [0.0; 2];
            }
        }
        let mut means = ForwardMeans::new(rules.open(self.root.row));
        for reached in chances.reached(rules, outflows.space, row) {
            scratch.policy.solve(&reached.block, reached.bonus);
            scratch.outcomes.play(&scratch.policy.turn, reached.block.used, &scratch.policy);
            dispatch!(level, simd => send_outcomes(simd, scratch, &reached, &mut means, outflows));
        }
        let gained = Arc::new(gained);
        for ((_, flow), terms) in outflows.flows.iter_mut().zip(&mut scratch.terms) {
            flow.terms.push(Terms::new(&gained, terms, self.held));
            terms.clear();
        }
        RowSums { layer: outflows.space.layer_of(row), means: means.finish(), spending: spending(row, outflows) }
    }
}

/// What the turns of a row have spent, from the flows to the rows with fewer spare rolls.
fn spending(row: Row, outflows: &Outflows<ForecastFlow>) -> Spending {
    let mut spending = Spending::default();
    for (number, flow) in &outflows.flows {
        let spent = row.spare_rolls.saturating_sub(outflows.space.all_rows()[*number].spare_rolls);
        if spent > 0 {
            let chance = flow.chances.0.iter().fold(0.0, |sum, [reached, _]| sum + reached);
            spending.chance += chance;
            spending.mean += chance * f64::from(spent);
        }
    }
    spending
}

/// Adds the outcomes of a block, whose turn has been played, to the means and to the flows.
#[inline(always)]
fn send_outcomes<S: Simd>(
    simd: S,
    Scratch { policy, outcomes, terms, .. }: &mut Scratch,
    ReachedBlock { block, chances, .. }: &ReachedBlock<2>,
    means: &mut ForwardMeans,
    outflows: &mut Outflows<ForecastFlow>,
) {
    let turn = &policy.turn;
    let expected = turn.start_value();
    let from = outflows.space.offsets_in_row(block.row, block.subtotals);
    outcomes.drain(
        turn,
        block,
        #[inline(always)]
        |group| {
            let outflow = outflows.to(&group.next);
            outflow.flow.chances.add(outflow.offsets, 0, &means.add(simd, &expected, group, chances));
            if outflow.index == terms.len() {
                terms.push(Vec::new());
            }
            push_terms(group, from, outflow.offsets, &mut terms[outflow.index]);
        },
    );
}

/// Appends a term for each outcome of a group that has a chance. `from` and `to` are the offsets of each lane's states.
#[inline(always)]
fn push_terms(group: &OutcomeGroup, from: [u8; LANES], to: [u8; LANES], terms: &mut Vec<Term>) {
    // Every outcome is written and only those with a chance are counted, which saves an unpredictable branch.
    let mut length = terms.len();
    terms.resize(length + group.entries.len() * LANES, Term::default());
    for (&entry, chances) in group.entries.iter().zip(group.chances) {
        for lane in 0..LANES {
            let chance = chances.0[lane];
            terms[length] = Term { chance, points: group.gain(entry, lane).total(), from: from[lane], to: to[lane] };
            length += usize::from(chance > 0.0);
        }
    }
    terms.truncate(length);
}
