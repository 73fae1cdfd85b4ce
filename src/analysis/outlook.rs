//! What play for expected score leads to: each box's share, the bonuses, the spread, and the whole distribution.

use super::analyst::Analyst;
use super::distribution::Distribution;
use crate::game::Card;
use crate::rules::{BoxId, MOST_BOXES, State};
use crate::solver::{
    Block, Bounds, Cargo, Ending, Flow, LANES, Space, Strategy, Values, Walker, batch_bytes, bytes_of, walk,
};
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;

/// What is still to come in one box.
#[derive(Clone, Copy, Default)]
pub(crate) struct BoxShare {
    pub(crate) mean: f64,
    square: f64,
    pub(crate) zero: f64,
}

/// The points still to come, by where they come from.
#[derive(Clone, Default)]
pub(crate) struct Shares {
    boxes: [BoxShare; MOST_BOXES],
    pub(crate) upper_bonus: f64,
    pub(crate) yahtzee_bonus: f64,
    /// Each turn's surprise is uncorrelated with the others', so their squares add up to the variance.
    variance: f64,
}

pub(crate) struct Outlook {
    pub(crate) shares: Shares,
    /// The chance of at least one more Yahtzee bonus.
    yahtzee_bonus_chance: f64,
    /// Of the points still to come, if it was asked for.
    pub(crate) distribution: Distribution,
}

impl Outlook {
    /// The chance that the card ends with a Yahtzee bonus. Where it does not say whether it has one, of one more.
    pub(crate) fn yahtzee_bonus_chance(&self, card: &Card) -> f64 {
        if card.yahtzee_bonus().is_some_and(|points| points > 0) { 1.0 } else { self.yahtzee_bonus_chance }
    }
}

impl BoxShare {
    pub(crate) fn certain(points: u16) -> Self {
        Self { mean: points.into(), square: f64::from(points).powi(2), zero: f64::from(points == 0) }
    }

    pub(crate) fn sd(&self) -> f64 {
        // What is left of a certain score is rounding, which the root would magnify.
        Some(self.square - self.mean * self.mean)
            .filter(|&variance| variance > 1e-13 * self.square)
            .map_or(0.0, f64::sqrt)
    }
}

impl Shares {
    pub(crate) fn of(&self, id: BoxId) -> BoxShare {
        self.boxes[id.index()]
    }

    pub(crate) fn sd(&self) -> f64 {
        self.variance.sqrt()
    }

    /// The chance that a card with these shares to come ends with the upper bonus, unless the card does not say.
    pub(crate) fn upper_bonus_chance(&self, card: &Card) -> Option<f64> {
        let points = f64::from(card.rules().upper_bonus().max(1));
        card.upper_bonus().map(|won| ((f64::from(won) + self.upper_bonus) / points).min(1.0))
    }

    /// Counts an ending that has this chance, and is `surprise` points above what was expected before it.
    #[inline]
    pub(super) fn count(&mut self, chance: f64, ending: &Ending, surprise: f64) {
        let (share, points) = (&mut self.boxes[ending.entry.id.index()], f64::from(ending.gain.points));
        share.mean += chance * points;
        share.square += chance * points * points;
        share.zero += chance * f64::from(ending.gain.points == 0);
        self.upper_bonus += chance * f64::from(ending.gain.upper_bonus);
        self.yahtzee_bonus += chance * f64::from(ending.gain.yahtzee_bonus);
        self.variance += chance * surprise * surprise;
    }

    fn add(&mut self, other: &Self) {
        for (share, more) in self.boxes.iter_mut().zip(&other.boxes) {
            *share = BoxShare {
                mean: share.mean + more.mean,
                square: share.square + more.square,
                zero: share.zero + more.zero,
            };
        }
        self.upper_bonus += other.upper_bonus;
        self.yahtzee_bonus += other.yahtzee_bonus;
        self.variance += other.variance;
    }
}

/// What a state carries, for two lines of play at once.
#[derive(Clone)]
pub(super) struct StateChances {
    pub chances: [f64; 2],
    /// The part of the first chance that has had no Yahtzee bonus.
    without_bonus: f64,
    /// The first chance by points gained, or nothing.
    distribution: Distribution,
}

impl Default for StateChances {
    fn default() -> Self {
        Self { chances: [0.0; 2], without_bonus: 0.0, distribution: Distribution::EMPTY }
    }
}

impl Cargo for StateChances {
    fn is_empty(&self) -> bool {
        self.chances == [0.0; 2]
    }

    #[inline]
    fn receive(&mut self, source: &Self, ending: &Ending) {
        self.chances = [0, 1].map(|line| self.chances[line] + source.chances[line] * ending.chance);
        self.without_bonus += source.without_bonus * ending.chance * f64::from(ending.gain.yahtzee_bonus == 0);
        if !source.distribution.chances.is_empty() {
            self.distribution.add(&source.distribution, ending.gain.total().into(), ending.chance);
        }
    }

    fn settle(&mut self) {
        self.distribution.drop_tails();
    }
}

struct BestPlay<'a>(&'a Values);

impl<'a> Walker for BestPlay<'a> {
    type Cargo = StateChances;
    type Scratch = (Strategy<'a>, Flow);
    type RowCount = [Shares; 2];

    fn scratch(&self) -> Self::Scratch {
        (Strategy::new(self.0), Flow::new())
    }

    fn play(
        &self,
        (strategy, flow): &mut Self::Scratch,
        block: &Block,
        carried: [&StateChances; LANES],
        tally: &mut Self::RowCount,
        mut report: impl FnMut(usize, Ending),
    ) {
        strategy.solve(block);
        flow.play(&strategy.turn, 0..block.used, &*strategy);
        let expected: [f64; LANES] = std::array::from_fn(|lane| self.0.at(block.state(lane)));
        flow.drain(&strategy.turn, block, |lane, ending| {
            let surprise = f64::from(ending.gain.total()) + self.0.at(ending.next) - expected[lane];
            for (shares, chance) in tally.iter_mut().zip(carried[lane].chances) {
                shares.count(chance * ending.chance, &ending, surprise);
            }
            report(lane, ending);
        });
    }
}

impl Analyst {
    pub(crate) fn outlook(&self, state: State, with_distribution: bool) -> Result<Outlook> {
        let space = Space::new(self.rules(), state);
        let distribution = if with_distribution { Distribution::certain(0) } else { Distribution::EMPTY };
        let mut carried = vec![StateChances::default(); space.numbers(0).len()];
        carried[space.place(state)] = StateChances { chances: [1.0, 0.0], without_bonus: 1.0, distribution };
        let mut shares = Default::default();
        let ends = self.play_out(&space, (0, carried), &mut shares)?;

        let mut distribution = Distribution::EMPTY;
        for end in ends.iter().filter(|end| !end.distribution.chances.is_empty()) {
            distribution.add(&end.distribution, 0, 1.0);
        }
        let with_bonus = ends.iter().map(|end| end.chances[0] - end.without_bonus).sum::<f64>();
        let [shares, _] = shares;
        Ok(Outlook { shares, yahtzee_bonus_chance: with_bonus.clamp(0.0, 1.0), distribution })
    }

    /// The distribution of the final score from a card with a known total. It is cached.
    pub(crate) fn final_scores(&self, card: &Card) -> Result<Distribution> {
        let total = card.known_total("a distribution")?;
        if card.is_finished() {
            return Ok(Distribution::certain(total));
        }
        let key = CacheKey::new(CacheKind::Distribution, self.rules(), &[card.state()], &[]);
        if let Some((&first, chances)) = self.cache.get(key).as_deref().and_then(<[f64]>::split_first) {
            return Ok(Distribution { first: u32::from(first as u16) + total, chances: chances.to_vec() });
        }
        let remaining = self.outlook(card.state(), true)?.distribution;
        let numbers: Vec<f64> = [remaining.first.into()].into_iter().chain(remaining.chances.iter().copied()).collect();
        let label = format!("{}, {} open", self.rules().name(), card.open().len());
        self.cache.put(key, &label, &numbers, &self.work);
        Ok(remaining.shifted(total))
    }

    /// Plays on from the chances of a layer, adds to the shares of each line, and returns the chances of the full cards.
    pub(super) fn play_out(
        &self,
        space: &Space,
        start: (usize, Vec<StateChances>),
        shares: &mut [Shares; 2],
    ) -> Result<Vec<StateChances>> {
        let has_distribution = start.1.iter().any(|state| !state.distribution.chances.is_empty());
        let bounds = Bounds::new(self.rules(), space);
        let layer_bytes = |layer: usize| {
            let widths = || bounds.of_layer(layer).iter().map(|reach| (reach.most - reach.least + 1) as u64).sum();
            bytes_of::<StateChances>(space.numbers(layer).len() as u64)
                + bytes_of::<f64>(if has_distribution { widths() } else { 0 })
        };
        let bytes: Vec<u64> = (0..=space.turns()).map(layer_bytes).collect();
        let peak = bytes.windows(2).map(|pair| pair[0] + pair[1]).max().unwrap_or(0) + batch_bytes(space);
        let task = self.work.begin(&format!("playing out {}", self.rules().name()), space.len() as u64, peak)?;
        walk(&BestPlay(self.values()), space, start, &task, |row| {
            shares.iter_mut().zip(&row).for_each(|(all, row)| all.add(row))
        })
    }
}
