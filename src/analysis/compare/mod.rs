//! Rule sets side by side.

pub(crate) mod encounters;
pub(crate) mod habits;
pub(crate) mod kinds;
pub(crate) mod pass;
pub(crate) mod similarity;

use crate::analysis::Distribution;
use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::clashes::Clash;
use crate::analysis::compare::encounters::Difference;
use crate::analysis::compare::kinds::{Kind, KindTally, Kinds};
use crate::analysis::compare::pass::{Contrast, contrast_bytes, contrasts};
use crate::analysis::compare::similarity::{are_alike, have_same_boxes};
use crate::analysis::forecast::ForecastSummary;
use crate::analysis::{example, forecast_bytes};
use crate::game::{Card, Position};
use crate::rules::Action;
use crate::solver::{TIE, Values};
use crate::store::{CacheKey, CacheKind};
use crate::text::{Result, list};

/// Part of the cache key. Raise it with any change to what a comparison stores.
const EDITION: f64 = 3.0;

pub(crate) struct Comparison {
    pub(crate) sets: Vec<Compared>,
    pub(crate) disagreements: Vec<Disagreement>,
}

pub(crate) struct Compared {
    pub(crate) card: Card,
    pub(crate) remaining: f64,
    pub(crate) spread: ForecastSummary,
    /// The distribution of what [`Self::expected`] is the mean of, if it was asked for.
    pub(crate) scores: Option<Distribution>,
    /// What the first set's habits lose here in a game, and at how many decisions; nothing where they do not carry over.
    pub(crate) habit_loss: Option<f64>,
    pub(crate) changed_moves: Option<f64>,
    /// The share of games in which its difference from the first set comes up, where that is defined.
    pub(crate) comes_up: Option<f64>,
    /// The costliest first.
    pub(crate) kinds: Vec<ClashKind>,
}

/// The decisions of one kind at which the first set's habit is illegal or loses under another.
pub(crate) struct ClashKind {
    pub(crate) kind: Kind,
    /// Both in a game.
    pub(crate) chance: f64,
    pub(crate) cost: f64,
    /// The one that matters most, and its best move: under the first set, and under the other.
    pub(crate) example: Option<[(Position, Action); 2]>,
}

pub(crate) struct Disagreement {
    /// Under the first rule set.
    pub(crate) position: Position,
    /// The best under each rule set, or nothing under one that has no such position.
    pub(crate) actions: Vec<Option<Action>>,
    pub(crate) chance: f64,
    pub(crate) cost: f64,
}

impl Compared {
    /// The expected final score or, where the total is not known, the points still to come.
    pub(crate) fn expected(&self) -> f64 {
        f64::from(self.card.total().unwrap_or(0)) + self.remaining
    }
}

impl Comparison {
    /// The kinds of a set that are listed: so many, or else the few that matter.
    pub(crate) fn listed<'a>(&self, set: &'a Compared, top: Option<u32>) -> &'a [ClashKind] {
        let few = set.kinds.iter().take(if self.sets.len() > 2 { 3 } else { 5 }).filter(|it| it.cost >= 0.001).count();
        &set.kinds[..top.map_or(few.max(1), |top| top as usize).min(set.kinds.len())]
    }

    /// What a set is worth, beside the first.
    pub(crate) fn difference(&self, set: &Compared) -> f64 {
        set.expected() - self.sets[0].expected()
    }
}

/// The memory that is enough for each step of comparing these cards.
pub(crate) fn compare_bytes(cards: &[Card], with_distributions: bool) -> u64 {
    let others = |card: &Card| {
        if with_distributions { forecast_bytes(card.rules(), card.state(), true) } else { Values::bytes(card.rules()) }
    };
    cards.iter().map(others).fold(contrast_bytes(cards), u64::max)
}

/// From the cache, or else into it.
fn cached_contrasts(sets: &[(Analyzer, Card)], most_clashes: usize) -> Result<Vec<Contrast>> {
    let (first, start) = &sets[0];
    let states: Vec<_> = sets.iter().map(|(_, card)| card.state()).collect();
    // Between sets that are not alike, what the card says of its upper boxes counts too.
    let (known, held) = example::known(start);
    let key = CacheKey::new(
        CacheKind::Comparison,
        first.rules(),
        &states,
        &[EDITION, most_clashes as f64, known.0.into(), held.into()],
    );
    let key = sets.iter().fold(key, |key, (other, _)| key.and(other.rules()));
    let restore = |mut numbers: &[f64]| sets.iter().map(|_| Contrast::restore(first.rules(), &mut numbers)).collect();
    if let Some(found) = first.cache.get(key).as_deref().and_then(restore) {
        return Ok(found);
    }
    let found = contrasts(sets, most_clashes)?;
    let names = list(sets.iter().map(|(it, _)| it.rules().name()), "and");
    let numbers: Vec<_> = found.iter().flat_map(|it| it.to_numbers(first.rules())).collect();
    first.cache.put(key, &format!("{names}, {} open", start.open().len()), &[&numbers], &first.work);
    Ok(found)
}

/// Compares each rule set, on its own reading of the card, with the first.
pub(crate) fn compare(sets: &[(Analyzer, Card)], wanted: usize, with_distributions: bool) -> Result<Comparison> {
    // Some clashes turn out to be one position, or to have no card that suits both rule sets.
    let first = &sets[0].0;
    let found = cached_contrasts(sets, 4 * wanted)?;
    let mut compared = Vec::new();
    let mut clashes = Vec::new();
    for (set @ (analyzer, card), Contrast { spread, clashes: found, kinds, comes_up }) in sets.iter().zip(found) {
        let figures = (found.loss, found.changed_moves);
        clashes.extend(found.heaviest);
        let (habit_loss, changed_moves) = are_alike(first.rules(), analyzer.rules()).then_some(figures).unzip();
        let scores = with_distributions.then(|| analyzer.scores_to_come(card.state())).transpose()?;
        let scores = scores.map(|scores| scores.shifted(card.total().unwrap_or(0)));
        let remaining = analyzer.values().at(card.state());
        let card = card.clone();
        let kinds = with_examples([&sets[0], set], kinds);
        let comes_up = Difference::between(first.rules(), analyzer.rules()).map(|_| comes_up.min(1.0));
        compared.push(Compared { card, remaining, spread, scores, habit_loss, changed_moves, comes_up, kinds });
    }

    clashes.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    let mut disagreements: Vec<Disagreement> = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    if sets.iter().all(|(analyzer, _)| have_same_boxes(first.rules(), analyzer.rules())) {
        let found = clashes.iter().filter_map(|clash| disagreement(sets, clash));
        disagreements.extend(found.filter(|it| seen.insert(it.position.key())).take(wanted));
    }
    Ok(Comparison { sets: compared, disagreements })
}

fn with_examples(sets: [&(Analyzer, Card); 2], kinds: Kinds) -> Vec<ClashKind> {
    let with_example = |KindTally { kind, chance, cost, heaviest }| {
        let [usual, best] = sets.map(|(analyzer, start)| {
            let text = example::card_text(start, heaviest.state, &sets.map(|(it, _)| it.rules()));
            let position = heaviest.position(analyzer.rules(), &text)?;
            let best = analyzer.table.rank_moves(&position, RankBy::Score, 1).best().action();
            Some((position, best))
        });
        ClashKind { kind, chance, cost, example: usual.zip(best).map(Into::into) }
    };
    kinds.gathered().into_iter().map(with_example).collect()
}

/// Asks each rule set about the clash as a user would, so that what is printed can be pasted.
fn disagreement(sets: &[(Analyzer, Card)], clash: &Clash) -> Option<Disagreement> {
    let text = example::card_text(&sets[0].1, clash.state, &sets.iter().map(|(it, _)| it.rules()).collect::<Vec<_>>());
    let ask = |(analyzer, _): &(Analyzer, Card)| {
        let position = clash.position(analyzer.rules(), &text)?;
        Some((analyzer.table.rank_moves(&position, RankBy::Score, usize::MAX), position))
    };
    let answers: Vec<_> = sets.iter().map(ask).collect();
    let (habit, position) = answers[0].as_ref()?;
    let disagrees = |(advice, _): &(crate::analysis::Advice, _)| {
        advice.find(habit.best().action()).is_none_or(|it| it.loss() > TIE)
    };
    let actions = answers.iter().map(|answer| answer.as_ref().map(|(advice, _)| advice.best().action())).collect();
    let found = Disagreement { position: position.clone(), actions, chance: clash.chance, cost: clash.cost };
    answers.iter().flatten().any(disagrees).then_some(found)
}
