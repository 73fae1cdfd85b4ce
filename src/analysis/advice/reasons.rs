//! The reasons for a move: what it plays for, how its turn ends, and where the rest of its points come from.

use crate::analysis::advice::keep_plan::KeepPlan;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::score_source::ScoreSource;
use crate::dice::{Dice, Keep};
use crate::game::{Card, Position};
use crate::rules::{Action, BoxId, Decision, Stage};
use crate::solver::{
    Block, BonusStages, BookKind, BoxMeans, LANES, Lanes, Lattice, MoveChooser, Moves, Outcome, Policy, SolvedTurn,
    TurnOutcomes, encode,
};
use crate::text::Result;

pub(crate) struct Reasons {
    pub(crate) action: Action,
    pub(crate) remaining: f64,
    /// Under play for expected score. The likeliest first.
    pub(crate) endings: Vec<BoxOutcome>,
    pub(crate) shares: BoxMeans,
    /// With the rest of the turn played for what the advice is for, as `results` are too.
    pub(crate) plan: KeepPlan,
    /// The endings, with each box's zeros apart. The likeliest first.
    pub(crate) results: Vec<BoxOutcome>,
}

/// The turn ending in one box.
pub(crate) struct BoxOutcome {
    pub(crate) id: BoxId,
    pub(crate) chance: f64,
    /// The points in the box, when the turn ends there.
    pub(crate) mean: f64,
}

impl Reasons {
    /// The points still expected from each open box of the card, and then from the two bonuses.
    pub(crate) fn to_come(&self, card: &Card) -> Vec<(ScoreSource, f64)> {
        let bonuses = [
            (ScoreSource::UpperBonus, self.shares.upper_bonus()),
            (ScoreSource::YahtzeeBonus, self.shares.yahtzee_bonus()),
        ];
        card.open().iter().map(|id| (ScoreSource::Box(id), self.shares.of(id).mean)).chain(bonuses).collect()
    }
}

impl BoxOutcome {
    /// Sums the endings that have the same key, which includes their box.
    fn grouped<K: Ord>(mut all: Vec<Outcome>, key: impl Fn(&Outcome) -> K) -> Vec<Self> {
        let sum = |endings: &[Outcome]| {
            let id = endings[0].entry.id;
            let chance = endings.iter().fold(0.0, |sum, ending| sum + ending.chance);
            let points = endings.iter().fold(0.0, |sum, it| sum + it.chance * f64::from(it.gain.points));
            Self { id, chance, mean: points / chance }
        };
        all.sort_by_key(&key);
        let mut groups: Vec<_> = all.chunk_by(|a, b| key(a) == key(b)).map(sum).collect();
        groups.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        groups
    }
}

/// The moves for a goal, in the first lane of its turn.
struct ForGoal<'a> {
    turn: &'a SolvedTurn,
    expected: &'a SolvedTurn,
    moves: Box<Lattice>,
}

impl ForGoal<'_> {
    fn choose(&self, stage: Stage, decision: Decision) -> Lanes {
        Lanes([encode(self.turn.best_then_by(self.expected, 0, stage, decision)); LANES])
    }
}

impl MoveChooser for ForGoal<'_> {
    fn choose_for_hands(&mut self, stage: Stage, _: &Lattice) -> &Moves {
        Dice::all().for_each(|dice| self.moves.hands[dice.index()] = self.choose(stage, Decision::Rolled(dice)));
        &self.moves.hands
    }

    fn choose_icons(&mut self, stage: Stage, _: &[Lanes]) -> &Lattice {
        Keep::all().for_each(|keep| *self.moves.at_mut(keep.index()) = self.choose(stage, Decision::Wilds(keep)));
        &self.moves
    }

    fn choose_zero(&mut self, stage: Stage, _: Lanes) -> Lanes {
        self.choose(stage, Decision::LostTurn)
    }
}

impl Analyzer {
    /// Explains legal moves. `goal` is the turn solved for what the advice is for, if that is not expected score.
    pub(crate) fn reasons(
        &self,
        position: &Position,
        actions: &[Action],
        goal: Option<&SolvedTurn>,
    ) -> Result<Vec<Reasons>> {
        let state = position.card.state();
        let stage = position.stage;
        let decision = position.decision;
        let book = self.book(BookKind::BoxMeans, state, 1)?;
        let block = Block::of(state);
        let mut strategy = Policy::new(self.values());
        let mut flow = TurnOutcomes::new();
        strategy.solve(&block, BonusStages::Solve);
        let explain = |&action: &Action| {
            let expected = &strategy.turn;

            let remaining = expected.value(0, stage, decision, action);
            flow.play_after(expected, stage, decision, action, &strategy);
            let (endings, shares) = book.after_move(expected, &mut flow, state, remaining);
            match goal {
                Some(turn) => {
                    flow.play_after(turn, stage, decision, action, ForGoal { turn, expected, moves: Lattice::zeroed() })
                }
                None => flow.play_after(expected, stage, decision, action, &strategy),
            }
            let played = flow.drain_with_values(goal.unwrap_or(expected), state);
            let plan = if let Action::Keep(keep) = action {
                KeepPlan::new(self.rules(), state, keep, &played)
            } else {
                KeepPlan::default()
            };
            let results =
                BoxOutcome::grouped(played.iter().map(|it| it.0).collect(), |it| (it.entry.id, it.entry.points > 0));
            Reasons {
                action,
                remaining,
                endings: BoxOutcome::grouped(endings, |it| it.entry.id),
                shares,
                plan,
                results,
            }
        };
        Ok(actions.iter().map(explain).collect())
    }
}
