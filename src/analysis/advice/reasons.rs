//! The figures behind one move: how its turn ends, where the rest of the game's points come from, and what it plays
//! for. [`Analyzer::reasons`] finds them for each move that `--why` explains.

use super::RankBy;
use super::keep_plan::KeepPlan;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::ScoreSource;
use crate::analysis::sort_descending;
use crate::game::{Card, Position};
use crate::rules::{Action, BoxId, Decision, Stage};
use crate::solver::{
    Block, BonusStages, BookKind, BoxMeans, LANES, Lanes, Lattice, MoveChooser, Moves, Outcome, Policy, SolvedTurn,
    TurnOutcomes,
};
use crate::text::Result;

pub(crate) struct Reasons {
    pub(crate) action: Action,
    /// The expected points from this move on.
    pub(crate) remaining: f64,
    /// The boxes that the turn ends in under play for expected score, the likeliest first.
    pub(crate) outcomes_for_score: Vec<BoxOutcome>,
    /// The expected points of each open box and bonus, which add up to `remaining`.
    pub(crate) box_means: BoxMeans,
    /// What a keep plays for. The rest of the turn is played for what the advice is for, which may be a goal.
    pub(crate) plan: KeepPlan,
    /// The boxes that the turn ends in when it is played as for `plan`, the likeliest first. A box's zeros are listed
    /// separately.
    pub(crate) outcomes_as_advised: Vec<BoxOutcome>,
    /// For a move that scores where a keep would spend a spare roll: what that roll is worth in the later turns.
    pub(crate) saved_roll_worth: Option<f64>,
}

/// The chance that the turn ends in one box.
pub(crate) struct BoxOutcome {
    pub(crate) id: BoxId,
    pub(crate) chance: f64,
    /// The mean points in the box, when the turn ends there.
    pub(crate) mean: f64,
}

impl Reasons {
    /// The points still expected from each open box of the card, and then from the two bonuses.
    pub(crate) fn to_come(&self, card: &Card) -> Vec<(ScoreSource, f64)> {
        let bonuses = [
            (ScoreSource::UpperBonus, self.box_means.upper_bonus()),
            (ScoreSource::YahtzeeBonus, self.box_means.yahtzee_bonus()),
        ];
        card.open().iter().map(|id| (ScoreSource::Box(id), self.box_means.of(id).mean)).chain(bonuses).collect()
    }
}

impl BoxOutcome {
    /// Sums the outcomes by box, the likeliest first. With `are_zeros_apart`, a box's zeros are summed separately.
    pub(super) fn grouped(mut outcomes: Vec<Outcome>, are_zeros_apart: bool) -> Vec<Self> {
        let key = |outcome: &Outcome| (outcome.entry.id, are_zeros_apart && outcome.entry.points > 0);
        outcomes.sort_by_key(key);
        let mut groups: Vec<_> = outcomes.chunk_by(|a, b| key(a) == key(b)).map(Self::sum).collect();
        sort_descending(&mut groups, |group| group.chance);
        groups
    }

    fn sum(outcomes: &[Outcome]) -> Self {
        let mut chance = 0.0;
        let mut points = 0.0;
        for outcome in outcomes {
            chance += outcome.chance;
            points += outcome.chance * f64::from(outcome.gain.points);
        }
        Self { id: outcomes[0].entry.id, chance, mean: points / chance }
    }
}

/// Chooses the best moves for a goal or for this turn's points, from the first lane of that objective's turn. Equal
/// values are ranked by expected score.
struct ObjectiveChooser<'a> {
    turn: &'a SolvedTurn,
    expected: &'a SolvedTurn,
    moves: Box<Lattice>,
}

impl ObjectiveChooser<'_> {
    fn choose(&self, stage: Stage, decision: Decision) -> Lanes {
        Lanes([self.turn.code(stage, decision, self.turn.best_then_by(self.expected, 0, stage, decision)); LANES])
    }
}

impl MoveChooser for ObjectiveChooser<'_> {
    fn choose_for_hands(&mut self, stage: Stage, _: &Lattice) -> &Moves {
        for dice in self.moves.dice.hands() {
            self.moves.hands[dice.index()] = self.choose(stage, Decision::Rolled(dice));
        }
        &self.moves.hands
    }

    fn choose_icons(&mut self, stage: Stage, _: &[Lanes]) -> &Lattice {
        for keep in self.moves.dice.keeps() {
            *self.moves.at_mut(keep.index()) = self.choose(stage, Decision::Wilds(keep));
        }
        &self.moves
    }

    fn choose_zero(&mut self, stage: Stage, _: Lanes) -> Lanes {
        self.choose(stage, Decision::LostTurn)
    }
}

impl Analyzer {
    /// Explains legal moves. `by` is what the advice is for.
    pub(crate) fn reasons(&self, position: &Position, actions: &[Action], by: RankBy) -> Result<Vec<Reasons>> {
        let objective_turn = match by {
            RankBy::Score => None,
            RankBy::Chance(turn) | RankBy::ThisTurn(turn) => Some(turn),
        };
        let Position { stage, decision, .. } = *position;
        let state = position.card.state();
        let book = self.book(BookKind::BoxMeans, state, 1)?;
        let values = self.turn_values(state)?;
        let mut policy = Policy::new(&values);
        policy.solve(&Block::of(state), BonusStages::Solve);
        let score_turn = &policy.turn;
        let mut turn_outcomes = TurnOutcomes::new(self.rules().dice());
        let mut all = Vec::new();
        for &action in actions {
            // The book holds play for expected score, so the box means need the rest of the turn played for that.
            let remaining = score_turn.value(0, stage, decision, action);
            turn_outcomes.play_after(score_turn, stage, decision, action, &policy);
            let (for_score, box_means) = book.after_move(score_turn, &mut turn_outcomes, state, remaining);

            // The plan needs the turn played for the objective of the advice.
            match objective_turn {
                Some(turn) => {
                    let chooser =
                        ObjectiveChooser { turn, expected: score_turn, moves: Lattice::zeroed(self.rules().dice()) };
                    turn_outcomes.play_after(turn, stage, decision, action, chooser);
                }
                None => turn_outcomes.play_after(score_turn, stage, decision, action, &policy),
            }
            let as_advised = turn_outcomes.drain_first_lane(objective_turn.unwrap_or(score_turn), state);
            let plan = match action {
                Action::Keep(keep) => KeepPlan::new(position, keep, &as_advised, matches!(by, RankBy::Chance(_))),
                Action::Score(_) | Action::Pick(_) => KeepPlan::default(),
            };
            let outcomes_for_score = BoxOutcome::grouped(for_score, false);
            let outcomes_as_advised = BoxOutcome::grouped(as_advised, true);
            let saved_roll_worth = match action {
                Action::Score(id) if self.rules().keep_spends(state.row, stage) => {
                    values.spare_roll_worth(position.after_scoring(id).0.state())
                }
                _ => None,
            };
            all.push(Reasons {
                action,
                remaining,
                outcomes_for_score,
                box_means,
                plan,
                outcomes_as_advised,
                saved_roll_worth,
            });
        }
        Ok(all)
    }
}
