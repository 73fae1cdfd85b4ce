//! The walk that sets rule sets against each other: the spread of each one's own play, and what the first one's habits
//! come to under it. Each turn is solved once under each set, for all the lines of play that need it.

use crate::analysis::analyzer::Analyzer;
use crate::analysis::clashes::Clashes;
use crate::analysis::compare::encounters::{Difference, Encounters};
use crate::analysis::compare::habits::HabitChooser;
use crate::analysis::compare::kinds::Kinds;
use crate::analysis::compare::similarity::{Setting, are_alike, have_same_boxes};
use crate::analysis::example;
use crate::analysis::forecast::ForecastSummary;
use crate::game::Card;
use crate::rules::{BonusIcons, Gain, Rules};
use crate::solver::{
    Block, BonusStages, ForwardPass, LANES, Lattice, Mass, Outcome, Policy, StateSpace, TurnOutcomes, batch_bytes,
    bytes_of, walk,
};
use crate::text::{Result, list};

/// The lines of play in one walk: the habits, and then the own play of each other set.
const LINES: usize = 4;

/// What is found of one rule set.
#[derive(Clone, Default)]
pub(crate) struct Contrast {
    pub spread: ForecastSummary,
    pub clashes: Clashes,
    pub kinds: Kinds,
    /// The share of the first set's games in which the difference comes up, where there is a [`Difference`].
    pub comes_up: f64,
}

#[derive(Clone, Default)]
struct Arrivals {
    /// For each line, the chance of being at a state, and the part of it that has had a Yahtzee bonus.
    lines: [(f64, f64); LINES],
    /// For each other set, the part of the first line in which its difference has come up.
    met: [f64; LINES - 1],
}

struct Contrasting<'a> {
    /// The set of the habits, and then the others.
    sets: &'a [&'a Analyzer],
    differences: Vec<Option<Difference<'a>>>,
    setting: Setting,
    start: &'a Card,
    most_clashes: usize,
}

impl Mass for Arrivals {
    fn is_empty(&self) -> bool {
        self.lines.iter().all(|&(chance, _)| chance == 0.0)
    }

    /// The lines past the last are the encounters with each other set, which are part of the first line's endings.
    #[inline]
    fn receive(&mut self, source: &Self, line: usize, chance: f64, gain: Gain) {
        if let Some(other) = line.checked_sub(LINES) {
            return self.met[other] += (source.lines[0].0 - source.met[other]) * chance;
        }
        if line == 0 {
            self.met.iter_mut().zip(source.met).for_each(|(own, met)| *own += met * chance);
        }
        let (all, with_bonus) = source.lines[line];
        let own = &mut self.lines[line];
        *own = (own.0 + all * chance, own.1 + chance * if gain.yahtzee_bonus > 0 { all } else { with_bonus });
    }
}

impl<'a> ForwardPass for Contrasting<'a> {
    type Mass = Arrivals;
    type Scratch = (Vec<Policy<'a>>, TurnOutcomes, Box<Lattice>);
    type RowCount = ([ForecastSummary; LINES], [(Clashes, Kinds); LINES]);

    fn rules(&self) -> &Rules {
        self.sets[0].rules()
    }

    fn scratch(&self) -> Self::Scratch {
        (self.sets.iter().map(|set| Policy::new(set.values())).collect(), TurnOutcomes::new(), Lattice::zeroed())
    }

    fn play(
        &self,
        (strategies, flow, played): &mut Self::Scratch,
        (block, bonus): (&Block, BonusStages),
        arrivals: [&Arrivals; LANES],
        (spreads, clashes): &mut Self::RowCount,
        mut report: impl FnMut(usize, usize, Outcome),
    ) {
        // An unlike set may have an order under which no game comes to this row.
        let is_shared = self.sets.iter().all(|set| set.rules().can_fill(block.row.filled));
        for (line, strategy) in strategies.iter_mut().enumerate().filter(|&(line, _)| is_shared || line == 0) {
            if line > 0 && self.setting == Setting::Unlike {
                let threshold = self.sets[line].rules().threshold().into();
                let subtotal = |lane| example::subtotal(self.start, block.state(lane)).min(threshold) as u8;
                strategy.solve(&Block { uppers: std::array::from_fn(subtotal), ..*block }, BonusStages::Solve);
            } else {
                strategy.solve(block, bonus);
            }
        }
        for line in (0..LINES).filter(|&line| arrivals.iter().any(|arrivals| arrivals.lines[line].0 > 0.0)) {
            let chances = arrivals.map(|arrivals| arrivals.lines[line].0);
            let setting = self.setting;
            let turn = &strategies[if setting == Setting::Other { 1 } else { line }].turn;
            if line == 0 && is_shared {
                let usual = &strategies[0];
                let others = &strategies[1..];
                let tallies = &mut clashes[1..];
                let most_clashes = self.most_clashes;
                let differences = &self.differences[..];
                let encounters = &mut <[Encounters; LINES - 1]>::default();
                let habit = HabitChooser {
                    setting,
                    usual,
                    others,
                    block,
                    chances,
                    tallies,
                    differences,
                    encounters,
                    most_clashes,
                    played,
                };
                flow.play(turn, block.used, habit);
                for (other, encounters) in encounters.iter().enumerate() {
                    for (&entry, chances, lane) in
                        (0..block.used).flat_map(|lane| encounters.iter().map(move |(entry, it)| (entry, it, lane)))
                    {
                        let (next, gain) = turn.rules().advance(block.state(lane), BonusIcons::default(), entry);
                        report(lane, LINES + other, Outcome { chance: chances.0[lane], entry, gain, next });
                    }
                }
            } else {
                flow.play(turn, block.used, &strategies[line]);
            }
            let values = self.sets[line].values();
            let spread = &mut spreads[line];
            let expected: [f64; LANES] = std::array::from_fn(|lane| values.at(block.state(lane)));
            flow.drain(turn, block, |lane, ending| {
                // Each turn's surprise is uncorrelated with the others', so their squares add up to the variance.
                let surprise = f64::from(ending.gain.total()) + values.at(ending.next) - expected[lane];
                spread.variance += chances[lane] * ending.chance * surprise * surprise;
                spread.upper_bonus += chances[lane] * ending.chance * f64::from(ending.gain.upper_bonus);
                report(lane, line, ending);
            });
        }
    }
}

/// The states of a walk, in which those of the rule sets that are alike are told apart.
fn space<'a>(start: &'a Card, others: impl Iterator<Item = &'a Rules>) -> StateSpace {
    let alike = others.filter(|other| are_alike(start.rules(), other));
    StateSpace::shared(&[start.rules()].into_iter().chain(alike).collect::<Vec<_>>(), start.state())
}

/// The memory of a walk whose cargo is of one size.
pub(crate) fn walk_bytes<C>(space: &StateSpace) -> u64 {
    let two_layers = (0..space.turns()).map(|layer| space.numbers(layer).len() + space.numbers(layer + 1).len());
    bytes_of::<C>(two_layers.max().unwrap_or(0) as u64) + batch_bytes(space)
}

/// The memory that is enough for [`contrasts`].
pub(crate) fn contrast_bytes(cards: &[Card]) -> u64 {
    cards.iter().map(|card| walk_bytes::<Arrivals>(&space(card, cards.iter().map(Card::rules)))).max().unwrap_or(0)
}

impl Contrasting<'_> {
    /// A contrast for each set. The spreads are true only where the setting is [`Setting::Shared`].
    fn walk(&self) -> Result<Vec<Contrast>> {
        let space = space(self.start, self.sets.iter().map(|set| set.rules()));
        let task = format!("playing out {}", list(self.sets.iter().map(|set| set.rules().name()), "and"));
        let task = self.sets[0].work.begin(&task, space.len() as u64, walk_bytes::<Arrivals>(&space))?;
        let mut start = vec![Arrivals::default(); space.numbers(0).len()];
        let mut all = vec![Contrast::default(); self.sets.len()];
        let lines = if self.setting == Setting::Shared { self.sets.len() } else { 1 };
        start[space.place(self.start.state())].lines[..lines].fill((1.0, 0.0));
        let ends = walk(self, &space, start, &task, |(spreads, clashes)| {
            for (all, (spread, (clashes, kinds))) in all.iter_mut().zip(spreads.into_iter().zip(clashes)) {
                all.spread.variance += spread.variance;
                all.spread.upper_bonus += spread.upper_bonus;
                all.clashes.add(clashes, self.most_clashes);
                all.kinds.add(kinds);
            }
        })?;
        for (line, all) in all.iter_mut().enumerate() {
            all.spread.another_yahtzee_bonus_chance = ends.iter().fold(0.0, |sum, end| sum + end.lines[line].1);
            all.comes_up =
                line.checked_sub(1).map_or(0.0, |other| ends.iter().fold(0.0, |sum, end| sum + end.met[other]));
            all.clashes.keep_heaviest(self.most_clashes);
        }
        Ok(all)
    }
}

/// A contrast of each rule set, on its own reading of the card, with the first. One without the same boxes has no clash.
pub(crate) fn contrasts(sets: &[(Analyzer, Card)], most_clashes: usize) -> Result<Vec<Contrast>> {
    let (first, start) = &sets[0];
    let walk = |setting, places: &[usize]| {
        let walked: Vec<_> = places.iter().map(|&place| &sets[place].0).collect();
        let differences = walked[1..].iter().map(|other| Difference::between(first.rules(), other.rules())).collect();
        Contrasting { sets: &walked, differences, setting, start: &sets[places[0]].1, most_clashes }.walk()
    };
    let mut all = vec![Contrast::default(); sets.len()];
    let mut shared = Vec::new();
    for (place, (analyzer, card)) in sets.iter().enumerate().skip(1) {
        let setting =
            have_same_boxes(first.rules(), analyzer.rules()).then(|| Setting::of(first.rules(), analyzer.rules()));
        if setting == Some(Setting::Shared) && card.state() == start.state() {
            shared.push(place);
            continue;
        }
        all[place].spread = walk(Setting::Shared, &[place])?[0].spread;
        if let Some(setting) = setting.filter(|_| !first.rules().plays_like(analyzer.rules())) {
            all[place] = Contrast { spread: all[place].spread, ..walk(setting, &[0, place])?.remove(1) };
        }
    }
    for others in shared.chunks(LINES - 1).chain(shared.is_empty().then_some(&[][..])) {
        let places = [&[0], others].concat();
        places.iter().zip(walk(Setting::Shared, &places)?).for_each(|(&place, found)| all[place] = found);
    }
    Ok(all)
}

impl Contrast {
    /// `rules` are the first set's, as they are for [`Self::restore`].
    pub fn to_numbers(&self, rules: &Rules) -> Vec<f64> {
        let ForecastSummary { variance, upper_bonus, another_yahtzee_bonus_chance } = self.spread;
        // The cache takes no number as large as a variance can be.
        let head = vec![variance / 1024.0, upper_bonus, another_yahtzee_bonus_chance, self.comes_up];
        [head, self.clashes.to_numbers(), self.kinds.to_numbers(rules)].concat()
    }

    /// Takes what [`Self::to_numbers`] gave from the start of some numbers.
    pub fn restore(rules: &Rules, numbers: &mut &[f64]) -> Option<Self> {
        let &[variance, upper_bonus, another_yahtzee_bonus_chance, comes_up] = numbers.split_off(..4)? else {
            return None;
        };
        let spread = ForecastSummary { variance: variance * 1024.0, upper_bonus, another_yahtzee_bonus_chance };
        Some(Self {
            spread,
            comes_up,
            clashes: Clashes::restore(rules, numbers)?,
            kinds: Kinds::restore(rules, numbers)?,
        })
    }
}
