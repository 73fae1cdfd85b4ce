//! What each tip costs, by a solve that obeys it; and where best play breaks it, by a walk.

use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::clashes::{Clash, Clashes};
use crate::analysis::compare::pass::walk_bytes;
use crate::analysis::example;
use crate::analysis::tips::RulesTip;
use crate::game::{Card, Position};
use crate::rules::{Action, Decision, Gain, Row, Rules, Stage, State};
use crate::solver::{
    Ban, Bans, Block, BonusStages, ForwardPass, LANES, Lanes, Lattice, Mass, MoveChooser, Moves, Outcome, Policy,
    StateSpace, TIE, Task, TurnOutcomes, Values, decode, walk,
};
use crate::store::{CacheKey, CacheKind};
use crate::text::Result;

/// Part of the cache key. Raise it when a tip is added or changed.
const EDITION: f64 = 1.0;

pub(crate) struct PricedTip {
    pub(crate) tip: RulesTip,
    pub(crate) cost: f64,
    /// The moves of a best-played game at which to obey it would lose.
    pub(crate) breaks: f64,
    pub(crate) exception: Option<Exception>,
}

/// The position at which how often best play breaks a tip, times what that gains, is most.
pub(crate) struct Exception {
    pub(crate) position: Position,
    pub(crate) best: Action,
    /// The best move that the tip allows.
    pub(crate) obedient: Action,
    pub(crate) gain: f64,
}

impl Mass for f64 {
    fn is_empty(&self) -> bool {
        *self == 0.0
    }

    fn receive(&mut self, source: &Self, _: usize, chance: f64, _: Gain) {
        *self += source * chance;
    }
}

struct Breaking<'a> {
    values: &'a Values,
    tips: &'a [RulesTip],
}

/// Best play in one block, counted where it breaks a tip.
struct Counted<'a> {
    strategy: &'a Policy<'a>,
    block: &'a Block,
    chances: [f64; LANES],
    /// For each tip.
    bans: &'a [Bans],
    tallies: &'a mut [Clashes],
}

impl<'a> ForwardPass for Breaking<'a> {
    type Mass = f64;
    type Scratch = (Policy<'a>, TurnOutcomes, Option<Row>, Vec<Bans>);
    type RowCount = Vec<Clashes>;

    fn rules(&self) -> &Rules {
        self.values.rules()
    }

    fn scratch(&self) -> Self::Scratch {
        (Policy::new(self.values), TurnOutcomes::new(), None, Vec::new())
    }

    fn play(
        &self,
        (strategy, flow, row, bans): &mut Self::Scratch,
        (block, bonus): (&Block, BonusStages),
        chances: [&f64; LANES],
        tallies: &mut Vec<Clashes>,
        mut report: impl FnMut(usize, usize, Outcome),
    ) {
        if row.replace(block.row) != Some(block.row) {
            *bans = self.tips.iter().map(|tip| Bans::of(tip, block.row)).collect();
        }
        tallies.resize(self.tips.len(), Clashes::default());
        strategy.solve(block, bonus);
        flow.play(
            &strategy.turn,
            block.used,
            Counted { strategy, block, chances: chances.map(|it| *it), bans, tallies },
        );
        flow.drain(&strategy.turn, block, |lane, ending| report(lane, 0, ending));
    }
}

impl Counted<'_> {
    /// `moves` are the best ones, and `arrivals` how likely the decision is in each lane's turn.
    #[inline]
    fn count(
        &mut self,
        (tip, ban): (usize, Ban),
        (stage, decision): (Stage, Decision),
        moves: &Lanes,
        arrivals: &Lanes,
    ) {
        let is_alike = moves.has_bits_of(&Lanes([moves.0[0]; LANES]));
        if !moves.0[..if is_alike { 1 } else { self.block.used }].iter().any(|&code| ban.forbids(decode(code))) {
            return;
        }
        let turn = &self.strategy.turn;
        let tally = &mut self.tallies[tip];
        let best = Lanes::from_fn(|lane| turn.best_value(lane, stage, decision));
        let Some(obedient) = turn.value_under(ban, stage, decision, &best) else { return };
        for lane in 0..self.block.used {
            let chance = self.chances[lane] * arrivals.0[lane];
            let cost = best.0[lane] - obedient.0[lane];
            if cost > TIE && chance > 0.0 {
                tally.changed_moves += chance;
                if tally.may_hold(chance * cost) {
                    tally
                        .consider(Clash::new(turn.rules(), self.block.state(lane), (stage, decision), chance, cost), 1);
                }
            }
        }
    }
}

impl MoveChooser for Counted<'_> {
    fn choose_for_hands(&mut self, stage: Stage, arrivals: &Lattice) -> &Moves {
        let moves = self.strategy.moves(stage);
        for (tip, bans) in self.bans.iter().enumerate() {
            for &(dice, ban) in &bans.hands {
                let hand = dice.index();
                self.count((tip, ban), (stage, Decision::Rolled(dice)), &moves[hand], &arrivals.hands[hand]);
            }
        }
        moves
    }

    fn choose_icons(&mut self, stage: Stage, _: &[Lanes]) -> &Lattice {
        self.strategy.picks(stage)
    }

    fn choose_zero(&mut self, stage: Stage, chances: Lanes) -> Lanes {
        let zeros = self.strategy.zeros(stage);
        for (tip, ban) in self.bans.iter().enumerate().filter_map(|(tip, bans)| Some((tip, bans.lost_turn?))) {
            self.count((tip, ban), (stage, Decision::LostTurn), &zeros, &chances);
        }
        zeros
    }
}

/// The memory that is enough for the tips of a card, and for the table.
pub(crate) fn tips_bytes(rules: &Rules, state: State) -> u64 {
    Values::bytes(rules).max(walk_bytes::<f64>(&StateSpace::new(rules, state)))
}

impl Analyzer {
    /// Each tip that the rules have the boxes for, over the rest of a card.
    pub(crate) fn tips(&self, card: &Card) -> Result<Vec<PricedTip>> {
        let rules = self.rules();
        let tips = RulesTip::all(self.rules());
        let key = CacheKey::new(CacheKind::Tips, rules, &[card.state()], &[EDITION]);
        let restore = |mut numbers: &[f64]| tips.iter().map(|_| Clashes::restore(rules, &mut numbers)).collect();
        let found = match self.cache.get(key).as_deref().and_then(restore) {
            Some(found) => found,
            None => {
                let found = self.price(&tips, card.state())?;
                let numbers: Vec<_> = found.iter().flat_map(Clashes::to_numbers).collect();
                self.cache.put(key, &format!("{}, {} open", rules.name(), card.open().len()), &[&numbers], &self.work);
                found
            }
        };
        let priced = |(tip, found): (RulesTip, Clashes)| PricedTip {
            exception: found.heaviest.first().and_then(|clash| self.exception(card, &tip, clash)),
            cost: found.loss,
            breaks: found.changed_moves,
            tip,
        };
        Ok(tips.into_iter().zip(found).map(priced).collect())
    }

    fn price(&self, tips: &[RulesTip], state: State) -> Result<Vec<Clashes>> {
        let space = StateSpace::new(self.rules(), state);
        let values = self.values();
        let steps = (space.len() * (tips.len() + 1)) as u64;
        let task = self.work.begin("pricing the tips", steps, tips_bytes(self.rules(), state))?;
        let mut found = self.breaks(tips, &space, &task)?;
        // A tip that best play never breaks costs nothing.
        for (tip, found) in tips.iter().zip(&mut found).filter(|(_, found)| found.changed_moves > 0.0) {
            found.loss = (values.at(state) - values.under(tip, &space, &task)?).max(0.0);
        }
        Ok(found)
    }

    fn breaks(&self, tips: &[RulesTip], space: &StateSpace, task: &Task) -> Result<Vec<Clashes>> {
        let mut start = vec![0.0; space.numbers(0).len()];
        let mut all = vec![Clashes::default(); tips.len()];
        start[space.place(space.root())] = 1.0;
        walk(&Breaking { values: self.values(), tips }, space, start, task, |tallies| {
            all.iter_mut().zip(tallies).for_each(|(all, tally)| all.add(tally, 1));
        })?;
        all.iter_mut().for_each(|all| all.keep_heaviest(1));
        Ok(all)
    }

    fn exception(&self, start: &Card, tip: &RulesTip, clash: &Clash) -> Option<Exception> {
        let position = clash.position(self.rules(), &example::card_text(start, clash.state, &[self.rules()]))?;
        let advice = self.table.rank_moves(&position, RankBy::Score, usize::MAX);
        let obedient = advice.choices().iter().find(|it| !tip.forbids(clash.state.row, clash.decision, it.action()))?;
        Some(Exception { best: advice.best().action(), obedient: obedient.action(), gain: obedient.loss(), position })
    }
}
