//! What each tip costs, and where best play breaks it. [`Analyzer::tips`] is the entry point.
//!
//! One forward pass under best play counts the decisions at which each tip forbids the best move. For each tip that is
//! ever broken, a backward sweep with its moves banned then gives the best expected score of a player who follows it.

use serde::{Deserialize, Serialize};

use super::RulesTip;
use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::example::Example;
use crate::analysis::memory::Need;
use crate::game::{Card, Position};
use crate::rules::{Action, Decision, Gain, Row, Rules, Stage};
use crate::solver::{
    Ban, Bans, Block, BonusStages, ForwardPass, LANES, Lanes, Lattice, Mass, MoveChooser, Moves, Outcome, Policy,
    StateSpace, TIE, TurnOutcomes, Values, decode, forward_pass,
};
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;

/// Part of the cache key. Raise it when a tip is added or changed.
const VERSION: u32 = 3;

pub(crate) struct PricedTip {
    pub(crate) tip: RulesTip,
    /// In points a game.
    pub(crate) cost: f64,
    /// The decisions in a best-played game at which following the tip would lose.
    pub(crate) breaks: f64,
    pub(crate) exception: Option<Exception>,
}

/// The position at which breaking a tip matters most: its chance times the gain is highest.
pub(crate) struct Exception {
    pub(crate) position: Position,
    pub(crate) best: Action,
    /// The best move that the tip allows.
    pub(crate) best_allowed: Action,
    pub(crate) gain: f64,
}

/// What is found of one tip, as the cache holds it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Figures {
    /// `None` until the tip is priced.
    cost: Option<f64>,
    breaks: f64,
    exception: Option<Example>,
    /// The chance of the exception times its gain.
    exception_weight: f64,
}

impl Analyzer {
    /// Prices the first of the tips that the rules have the boxes for, `most` of them at most, over the rest of a card.
    /// The cache keeps those that are priced, so a caller can show them as they come by asking for one more each time.
    pub(crate) fn tips(&self, card: &Card, most: usize) -> Result<Vec<PricedTip>> {
        let tips = RulesTip::all(self.rules());
        let key = CacheKey::new(CacheKind::Tips, self.rules(), &(VERSION, card.state()));
        let mut all: Vec<Figures> = self.cache.get(key).unwrap_or_default();
        if all.is_empty() || all.iter().take(most).any(|figures| figures.cost.is_none()) {
            self.price(&tips, most, card, &mut all)?;
            self.cache.put(key, &format!("{}, {} open", self.rules().name(), card.open().len()), &all, &self.work);
        }
        let priced = |(tip, figures): (RulesTip, Figures)| {
            Some(PricedTip {
                cost: figures.cost?,
                breaks: figures.breaks,
                exception: figures.exception.and_then(|example| self.exception(card, &tip, example)),
                tip,
            })
        };
        Ok(tips.into_iter().zip(all).take(most).filter_map(priced).collect())
    }

    /// Finds the costs that the first `most` tips lack. If `all` is empty, it first counts the breaks of every tip.
    fn price(&self, tips: &[RulesTip], most: usize, card: &Card, all: &mut Vec<Figures>) -> Result<()> {
        let space = StateSpace::new(self.rules(), card.state());
        let values = self.values();
        let priced = all.iter().filter(|figures| figures.cost.is_some()).count();
        let passes = usize::from(all.is_empty()) + tips.len().min(most) - priced;
        let task = self.work.begin("pricing the tips", (space.len() * passes) as u64, Need::Tips(card).bytes())?;
        if all.is_empty() {
            all.resize(tips.len(), Figures::default());
            forward_pass(&TipsPass { values, tips }, &space, 1.0, &task, |sums| {
                for (figures, of_row) in all.iter_mut().zip(sums) {
                    figures.breaks += of_row.breaks;
                    if of_row.exception_weight > figures.exception_weight {
                        figures.exception = of_row.exception;
                        figures.exception_weight = of_row.exception_weight;
                    }
                }
            })?;
        }
        let best = values.at(card.state());
        for (tip, figures) in tips.iter().zip(all).take(most).skip(priced) {
            // A tip that best play never breaks costs nothing.
            let value = if figures.breaks > 0.0 { values.value_with_bans(tip, &space, &task)? } else { best };
            figures.cost = Some((best - value).max(0.0));
        }
        Ok(())
    }

    fn exception(&self, start: &Card, tip: &RulesTip, example: Example) -> Option<Exception> {
        let position = example.position(start, &[])?;
        let row = position.card.state().row;
        let advice = self.table.rank_moves(&position, RankBy::Score, usize::MAX);
        let best_allowed =
            advice.choices().iter().find(|choice| !tip.forbids(row, position.decision, choice.action()))?;
        Some(Exception {
            best: advice.best().action(),
            best_allowed: best_allowed.action(),
            gain: best_allowed.loss(),
            position,
        })
    }
}

/// The chance of a state.
impl Mass for f64 {
    type Channel = ();

    fn is_empty(&self) -> bool {
        *self == 0.0
    }

    fn receive(&mut self, source: &Self, (): (), chance: f64, _: Gain) {
        *self += source * chance;
    }
}

/// The forward pass that counts where best play breaks the tips.
struct TipsPass<'a> {
    values: &'a Values,
    tips: &'a [RulesTip],
}

/// The working memory of one thread.
struct Scratch<'a> {
    policy: Policy<'a>,
    outcomes: TurnOutcomes,
    /// The bans of each tip, and the row that they are for.
    bans: Vec<Bans>,
    row: Option<Row>,
}

impl<'a> ForwardPass for TipsPass<'a> {
    type Mass = f64;
    type Scratch = Scratch<'a>;
    type RowSums = Vec<Figures>;

    fn rules(&self) -> &Rules {
        self.values.rules()
    }

    fn scratch(&self) -> Scratch<'a> {
        Scratch { policy: Policy::new(self.values), outcomes: TurnOutcomes::new(), bans: Vec::new(), row: None }
    }

    fn play(
        &self,
        Scratch { policy, outcomes, bans, row }: &mut Scratch<'a>,
        block: &Block,
        bonus: BonusStages,
        masses: [&f64; LANES],
        sums: &mut Vec<Figures>,
        mut emit: impl FnMut(usize, (), Outcome),
    ) {
        if row.replace(block.row) != Some(block.row) {
            *bans = self.tips.iter().map(|tip| Bans::of(tip, block.row)).collect();
        }
        sums.resize(self.tips.len(), Figures::default());
        policy.solve(block, bonus);
        let counter = BreakCounter { policy, block, state_chances: masses.map(|&chance| chance), bans, sums };
        outcomes.play(&policy.turn, block.used, counter);
        outcomes.drain(&policy.turn, block, |lane, outcome| emit(lane, (), outcome));
    }
}

/// Chooses the best moves in one block, and counts those that break a tip. Each slice has an element for each tip.
struct BreakCounter<'a> {
    policy: &'a Policy<'a>,
    block: &'a Block,
    state_chances: [f64; LANES],
    bans: &'a [Bans],
    sums: &'a mut [Figures],
}

impl BreakCounter<'_> {
    /// Counts one decision for one tip. `moves` are the best moves, and `chances` are those of the decision.
    #[inline]
    fn count(&mut self, tip: usize, ban: Ban, stage: Stage, decision: Decision, moves: &Lanes, chances: &Lanes) {
        let are_moves_alike = moves.has_bits_of(&Lanes([moves.0[0]; LANES]));
        let distinct_moves = &moves.0[..if are_moves_alike { 1 } else { self.block.used }];
        if !distinct_moves.iter().any(|&code| ban.forbids(decode(code))) {
            return;
        }
        let turn = &self.policy.turn;
        let figures = &mut self.sums[tip];
        let best = Lanes::from_fn(|lane| turn.best_value(lane, stage, decision));
        let Some(best_allowed) = turn.best_value_with_ban(ban, stage, decision, &best) else { return };
        for lane in 0..self.block.used {
            let chance = self.state_chances[lane] * chances.0[lane];
            let gain = best.0[lane] - best_allowed.0[lane];
            if gain > TIE && chance > 0.0 {
                figures.breaks += chance;
                if chance * gain > figures.exception_weight {
                    figures.exception = Some(Example::new(turn.rules(), self.block.state(lane), stage, decision));
                    figures.exception_weight = chance * gain;
                }
            }
        }
    }
}

impl MoveChooser for BreakCounter<'_> {
    fn choose_for_hands(&mut self, stage: Stage, hands: &Lattice) -> &Moves {
        let moves = self.policy.moves(stage);
        for (tip, bans) in self.bans.iter().enumerate() {
            for &(dice, ban) in &bans.hands {
                let hand = dice.index();
                self.count(tip, ban, stage, Decision::Rolled(dice), &moves[hand], &hands.hands[hand]);
            }
        }
        moves
    }

    fn choose_icons(&mut self, stage: Stage, _: &[Lanes]) -> &Lattice {
        self.policy.picks(stage)
    }

    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes {
        let zeros = self.policy.zeros(stage);
        for (tip, bans) in self.bans.iter().enumerate() {
            if let Some(ban) = bans.lost_turn {
                self.count(tip, ban, stage, Decision::LostTurn, &zeros, &chances);
            }
        }
        zeros
    }
}
