//! Compares rule sets: what each is worth, and what it costs to keep the habits of the first under each of the others.
//!
//! The first rule set is the *base*, and its best moves are the *habits*. [`compare`] works in three steps:
//!
//! 1. The expected score of each rule set comes from its own table.
//! 2. Forward passes ([`pass`]) find how likely each state is, with the habits played and with each rule set's own best
//!    play. The latter give each rule set's standard deviation and chances of the bonuses.
//! 3. At each decision that the habits reach, [`habits`] looks up what the habit loses under the other rules. Weighted
//!    by the chance of the decision, these losses add up to the cost of the habits. They are tallied by kind of
//!    mistake, each with one example. An illegal habit is tallied but loses nothing, so the kinds need not add up to
//!    that cost.
//!
//! How much of step 3 is possible depends on how alike two rule sets are, which [`similarity`] decides. Steps 2 and 3
//! take seconds, so their result is cached. A comparison of the expected scores alone leaves them out.

mod habits;
mod pass;
mod similarity;

use super::Distribution;
use super::advice::RankBy;
use super::analyzer::Analyzer;
use super::example::{Example, KnownScores};
use super::forecast::ForecastSummary;
use super::mistakes::{MistakeKind, Tally};
use crate::game::{Card, Position};
use crate::rules::Action;
use crate::solver::Accuracy;
use crate::store::{CacheKey, CacheKind};
use crate::text::{Error, Result, list};
pub(super) use pass::ComparedChances;
use pass::Figures;
use similarity::{Divergence, have_same_decisions};

/// Part of the cache key. Raise it with any change to what a comparison stores.
const VERSION: u32 = 5;
/// By default, a kind of mistake is listed only if it costs this many points a game.
const NOTABLE_COST: f64 = 0.001;

/// A rule set to compare, with the card that it starts from.
pub(crate) struct ComparisonInput {
    pub(crate) analyzer: Analyzer,
    pub(crate) card: Card,
}

pub(crate) struct Comparison {
    /// The base is first.
    pub(crate) sets: Vec<ComparedSet>,
}

pub(crate) struct ComparedSet {
    pub(crate) card: Card,
    /// The expected points still to come.
    pub(crate) remaining: f64,
    /// `None` if only the expected scores are compared. The fields below are then empty too.
    pub(crate) summary: Option<ForecastSummary>,
    /// The distribution whose mean is [`Self::expected`], if it was asked for.
    pub(crate) distribution: Option<Distribution>,
    /// The points that the habits lose in a game. `None` if the two sets differ in boxes, order, rolls, spare rolls,
    /// reels or threshold.
    pub(crate) habit_loss: Option<f64>,
    /// The decisions in a game at which the habit is illegal or loses. `None` with `habit_loss`.
    pub(crate) changed_moves: Option<f64>,
    /// The share of games in which the [`Divergence`] from the base comes up, if there is one.
    pub(crate) comes_up: Option<f64>,
    /// The costliest first.
    pub(crate) mistakes: Vec<HabitMistake>,
}

/// One kind of mistake that the habits make under another rule set.
pub(crate) struct HabitMistake {
    pub(crate) kind: MistakeKind,
    /// How many times it is made in a game.
    pub(crate) times: f64,
    /// In points a game.
    pub(crate) cost: f64,
    pub(crate) example: Option<HabitExample>,
}

/// One position under both rule sets, with the best move under each.
pub(crate) struct HabitExample {
    pub(crate) base_position: Position,
    pub(crate) habit: Action,
    pub(crate) position: Position,
    pub(crate) best: Action,
}

/// Compares each rule set with the first.
pub(crate) fn compare(sets: &[ComparisonInput], with_distributions: bool) -> Result<Comparison> {
    let base = &sets[0];
    let mut compared = Vec::new();
    for (set, figures) in sets.iter().zip(cached_figures(sets)?) {
        let ComparisonInput { analyzer, card } = set;
        let do_habits_carry_over = have_same_decisions(base.card.rules(), card.rules());
        let can_diverge = Divergence::between(base.card.rules(), card.rules()).is_some();
        let forecast = with_distributions.then(|| analyzer.forecast(card.state(), Accuracy::Full)).transpose()?;
        let mistakes = figures.habits.mistakes.summarised().into_iter();
        compared.push(ComparedSet {
            card: card.clone(),
            remaining: analyzer.table.value(card.state(), &analyzer.work)?,
            summary: Some(figures.summary),
            distribution: forecast.map(|forecast| forecast.final_scores(card.total().unwrap_or(0))),
            habit_loss: do_habits_carry_over.then_some(figures.habits.loss),
            changed_moves: do_habits_carry_over.then_some(figures.habits.changed_moves),
            comes_up: can_diverge.then_some(figures.comes_up.min(1.0)),
            mistakes: mistakes.map(|tally| HabitMistake::new(base, set, &tally)).collect::<Result<_>>()?,
        });
    }
    Ok(Comparison { sets: compared })
}

/// The result of the forward passes, from the cache if it is there.
fn cached_figures(sets: &[ComparisonInput]) -> Result<Vec<Figures>> {
    let ComparisonInput { analyzer, card: start } = &sets[0];
    let starts: Vec<_> = sets.iter().map(|set| (set.card.rules().key(), set.card.state())).collect();
    // Under another threshold, the scores in the upper boxes matter as well as the state.
    let key = CacheKey::new(CacheKind::Comparison, start.rules(), &(VERSION, starts, KnownScores::of(start)));
    if let Some(figures) = analyzer.cache.get(key) {
        return Ok(figures);
    }
    let figures = pass::figures(sets)?;
    let names = list(sets.iter().map(|set| set.card.rules().name()), "and");
    analyzer.cache.put(key, &format!("{names}, {} open", start.open().len()), &figures, &analyzer.work);
    Ok(figures)
}

impl HabitMistake {
    fn new(base: &ComparisonInput, other: &ComparisonInput, tally: &Tally<Example>) -> Result<Self> {
        let best_under = |set: &ComparisonInput| {
            let example = tally.example.under(base.card.rules(), &set.card);
            let position = example.position(&set.card, &[base.card.rules(), other.card.rules()]);
            let with_best = |position: Position| {
                let best = set.analyzer.rank_moves(&position, RankBy::Score, 1)?.best().action();
                Ok::<_, Error>((position, best))
            };
            position.map(with_best).transpose()
        };
        let example = best_under(base)?.zip(best_under(other)?);
        let example = example.map(|((base_position, habit), (position, best))| HabitExample {
            base_position,
            habit,
            position,
            best,
        });
        Ok(Self { kind: tally.kind, times: tally.times, cost: tally.cost, example })
    }
}

impl ComparedSet {
    pub(crate) fn score_only(card: Card, remaining: f64) -> Self {
        Self {
            card,
            remaining,
            summary: None,
            distribution: None,
            habit_loss: None,
            changed_moves: None,
            comes_up: None,
            mistakes: Vec::new(),
        }
    }

    /// The expected final score or, if the total is not known, the points still to come.
    pub(crate) fn expected(&self) -> f64 {
        f64::from(self.card.total().unwrap_or(0)) + self.remaining
    }
}

impl Comparison {
    /// The kinds of mistake to list for a rule set: the `top` costliest, or by default the few that matter.
    pub(crate) fn listed<'a>(&self, set: &'a ComparedSet, top: Option<u32>) -> &'a [HabitMistake] {
        let most = match self.sets.len() {
            ..=2 => 5,
            3 | 4 => 3,
            _ => 1,
        };
        let notable = set.mistakes.iter().take(most).filter(|mistake| mistake.cost >= NOTABLE_COST).count();
        let count = top.map_or(notable.max(1), |top| top as usize);
        &set.mistakes[..count.min(set.mistakes.len())]
    }

    /// How much more a rule set is worth than the base.
    pub(crate) fn score_gap(&self, set: &ComparedSet) -> f64 {
        set.expected() - self.sets[0].expected()
    }
}
