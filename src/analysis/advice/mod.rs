//! Advice: every legal move of a position, ranked, and the reasons that `advise --why` gives.
//!
//! [`Advice::new`] reads the value of each move from the position's solved turn, and sorts them. The reasons are then
//! found in these steps:
//!
//! 1. `Engine::explain` picks the moves to explain: the best, and either the one that the user named, or the runner-up
//!    and any move that a player would weigh against the best ([`tempting`]).
//! 2. For each of them, [`reasons`] plays the rest of the turn forward, which gives the chance of ending in each box.
//! 3. It weights the box means of the states that follow by those chances. That splits the move's expected points among
//!    the open boxes and the bonuses, so two moves can be compared box by box.
//! 4. For a keep, [`keep_plan`] finds in the same outcomes the one or two results that it plays for.
//! 5. `wording` turns these figures into sentences and tables.

pub(crate) mod keep_plan;
pub(crate) mod reasons;
pub(crate) mod tempting;

use std::fmt;

use super::goals::method::Method;
use super::mistakes::grade::{Grade, POINTS_PER_CHANCE};
use crate::dice::Keep;
use crate::game::{Goal, Move, Position};
use crate::rules::{Action, BoxId, Gain, State};
use crate::solver::{SolvedTurn, TIE, rank_best};
use reasons::Reasons;

/// How many moves advice lists, unless all are asked for.
pub(crate) const MOVES_SHOWN: usize = 5;
/// A move that loses fewer points than this is a near tie.
pub(crate) const NEAR_TIE: f64 = 0.1;

/// Every legal move of a position, best first. Among equals, scoring comes before keeping, and fewer dice before more.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Never empty.
    choices: Vec<Choice>,
    spare_roll_worth: Option<f64>,
}

/// One move and what it is worth. It displays as `keep 666`, `keep none`, `score full-house` or `pick bonus`.
#[derive(Clone, Debug)]
pub struct Choice {
    chosen: Move,
    total: Option<u32>,
    remaining: f64,
    chance: Option<f64>,
    /// The expected points of this turn, if the advice is for those.
    pub(crate) this_turn: Option<f64>,
    loss: f64,
    /// What a scoring move adds.
    pub(crate) gain: Option<Gain>,
    spends_spare_roll: bool,
}

/// Advice, with what it was asked about.
pub(crate) struct AdvisedPosition {
    pub(crate) position: Position,
    pub(crate) advice: Advice,
    pub(crate) goal: Option<(Goal, Method)>,
    /// Empty unless they were asked for. They are those of the best move, of the runner-up unless a move was named, and
    /// of the alternative if that is another.
    pub(crate) reasons: Vec<Reasons>,
    /// The move that the explanation compares the best with: the one that was named, or else any tempting move.
    pub(crate) alternative: Option<Action>,
    /// A goal that does not fit in memory, so that the advice is for the expected score.
    pub(crate) postponed_goal: Option<Goal>,
}

/// What moves are ranked by, with the position's turn solved for that in its first lane.
#[derive(Clone, Copy)]
pub(crate) enum RankBy<'a> {
    Score,
    /// Equal chances rank by expected score.
    Chance(&'a SolvedTurn),
    /// Equals keep their order, as they do for the greedy player.
    ThisTurn(&'a SolvedTurn),
}

struct ValuedMove {
    action: Action,
    remaining: f64,
    /// The value that moves are ranked by.
    rank_value: f64,
}

impl AdvisedPosition {
    pub(crate) fn new(position: Position, advice: Advice, goal: Option<(Goal, Method)>) -> Self {
        Self { position, advice, goal, reasons: Vec::new(), alternative: None, postponed_goal: None }
    }

    /// Whether there is a goal, and it is not certain or hopeless whatever the move.
    pub(crate) fn is_goal_in_play(&self) -> bool {
        let does_move_matter = self.advice.choices.iter().any(|choice| choice.loss > TIE);
        self.advice.best().chance.is_some_and(|chance| does_move_matter || (TIE..1.0 - TIE).contains(&chance))
    }

    /// The points that a move loses, and the chance where that is what counts.
    pub(crate) fn loss(&self, choice: &Choice) -> (f64, Option<f64>) {
        let points =
            if choice.this_turn.is_some() { choice.loss } else { self.advice.best().remaining - choice.remaining };
        (points.max(0.0), self.is_goal_in_play().then_some(choice.loss))
    }

    /// How much worse than the best a move looks, in points. A loss of chance is converted as in a review, but counts
    /// for more near 0 and 1, where a small loss is a large part of what is at stake.
    fn gap(&self, choice: &Choice) -> f64 {
        match self.loss(choice) {
            (_, Some(lost)) if lost > TIE => {
                let chance = choice.chance.unwrap_or(0.0) + lost / 2.0;
                POINTS_PER_CHANCE * lost / (4.0 * chance * (1.0 - chance))
            }
            (points, _) => points,
        }
    }

    /// The grade of a move's [gap](Self::gap).
    pub(crate) fn grade(&self, choice: &Choice) -> Grade {
        Grade::of_points(self.gap(choice))
    }

    /// Whether a move will do as well as the best.
    pub(crate) fn is_close(&self, choice: &Choice) -> bool {
        self.grade(choice) <= Grade::Good
    }

    /// The best move that spends a spare roll and the best that does not, if a keep here would spend one.
    pub(crate) fn spending_and_saving(&self) -> Option<(&Choice, &Choice)> {
        let best_that = |spends| self.advice.choices.iter().find(|choice| choice.spends_spare_roll == spends);
        best_that(true).zip(best_that(false))
    }

    /// The best move for expected score, and the points that the advice gives up against it, if it gives up any.
    pub(crate) fn best_for_score(&self) -> Option<(&Choice, f64)> {
        let choices = &self.advice.choices;
        let most = choices.iter().map(Choice::expected_remaining).fold(f64::NEG_INFINITY, f64::max);
        let best = choices.iter().find(|choice| choice.remaining >= most - TIE)?;
        let cost = most - self.advice.best().remaining;
        (cost > TIE).then_some((best, cost))
    }
}

impl Advice {
    /// The `wanted` best moves, and at least one. `expected` is the turn solved for expected score, in its first lane.
    pub(crate) fn new(position: &Position, expected: &SolvedTurn, by: RankBy, wanted: usize) -> Self {
        let rules = position.rules();
        let state = position.card.state();
        let wanted = wanted.max(1);
        let value = |turn: &SolvedTurn, action| turn.value(0, position.stage, position.decision, action);
        let valued = |action| {
            let remaining = value(expected, action);
            let rank_value = match by {
                RankBy::Score => remaining,
                RankBy::Chance(turn) => value(turn, action).clamp(0.0, 1.0),
                RankBy::ThisTurn(turn) => value(turn, action),
            };
            ValuedMove { action, remaining, rank_value }
        };
        // Room for every box and every keep.
        let mut all = Vec::with_capacity(48);
        position.actions().for_each(|action| all.push(valued(action)));
        let is_by_chance = matches!(by, RankBy::Chance(_));
        let keys: [fn(&ValuedMove) -> f64; 2] = [|valued| valued.rank_value, |valued| valued.remaining];
        rank_best(&mut all, if is_by_chance { &keys } else { &keys[..1] }, wanted);

        let entry = |id| rules.entry_at(state.row, position.stage, position.decision, id);
        let gain = |id| rules.advance(state, position.stage.extras, entry(id)).1;
        let choice = |valued: &ValuedMove| Choice {
            chosen: Move::new(rules, valued.action),
            total: position.card.total(),
            remaining: valued.remaining,
            chance: is_by_chance.then_some(valued.rank_value),
            this_turn: matches!(by, RankBy::ThisTurn(_)).then_some(valued.rank_value),
            loss: (all[0].rank_value - valued.rank_value).max(0.0),
            gain: if let Action::Score(id) = valued.action { Some(gain(id)) } else { None },
            spends_spare_roll: position.spends(valued.action),
        };
        Self { choices: all.iter().take(wanted).map(choice).collect(), spare_roll_worth: None }
    }

    /// Adds what a spare roll is worth, as `worth` gives it for the card with the spare rolls that are not spent yet.
    pub(crate) fn with_spare_roll_worth(self, position: &Position, worth: impl FnOnce(State) -> Option<f64>) -> Self {
        let mut state = position.card.state();
        state.row.spare_rolls = position.spare_rolls_in_hand();
        Self { spare_roll_worth: worth(state), ..self }
    }

    /// The expected points that one spare roll adds to a game from this card: the last of those in hand or, without
    /// any, a first. It is `None` if no such card can have a spare roll.
    pub fn spare_roll_worth(&self) -> Option<f64> {
        self.spare_roll_worth
    }

    /// The best move.
    pub fn best(&self) -> &Choice {
        &self.choices[0]
    }

    /// All the moves, best first.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    pub(crate) fn find(&self, action: Action) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.action() == action)
    }
}

impl Choice {
    /// The move itself, for [`Game::play`](crate::Game::play).
    pub fn as_move(&self) -> &Move {
        &self.chosen
    }

    /// The dice to keep, if the move is to roll again.
    pub fn keep(&self) -> Option<Keep> {
        self.chosen.keep()
    }

    /// The id of the box, if the move is to score.
    pub fn box_id(&self) -> Option<&str> {
        self.chosen.box_id()
    }

    /// Whether it is a keep after the last regular roll, which spends a spare roll.
    pub fn spends_spare_roll(&self) -> bool {
        self.spends_spare_roll
    }

    /// What goes in the box, if the move is to score.
    pub fn points(&self) -> Option<u32> {
        self.gain.map(|gain| gain.points.into())
    }

    /// The expected points from this move on, its own included.
    pub fn expected_remaining(&self) -> f64 {
        self.remaining
    }

    /// The expected final score, if the card's total is known.
    pub fn expected_final(&self) -> Option<f64> {
        self.total.map(|total| f64::from(total) + self.remaining)
    }

    /// The chance of the goal after this move, if the advice is for one.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    /// How much worse it is than the best move, in points or, for a goal, in chance. Never negative.
    pub fn loss(&self) -> f64 {
        self.loss
    }

    pub(crate) fn scored_box(&self) -> Option<BoxId> {
        if let Action::Score(id) = self.action() { Some(id) } else { None }
    }

    pub(crate) fn action(&self) -> Action {
        self.chosen.action
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.chosen.fmt(out)
    }
}
