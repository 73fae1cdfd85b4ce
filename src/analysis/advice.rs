//! Every legal move of a position, ranked.

use std::fmt;

use crate::dice::Keep;
use crate::game::Position;
use crate::rules::{Action, Gain, Rules, Spun};
use crate::solver::{Turn, rank};

/// Every legal move of a position, best first. Among equals, scoring comes before keeping, and fewer dice before more.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Never empty.
    choices: Vec<Choice>,
}

/// One move and what it is worth. It displays as `keep 666`, `keep none`, `score full-house` or `pick bonus`.
#[derive(Clone, Debug)]
pub struct Choice {
    rules: Rules,
    total: Option<u32>,
    pub(crate) action: Action,
    remaining: f64,
    /// The chance of the goal, if there is one.
    pub(crate) chance: Option<f64>,
    loss: f64,
    /// What a scoring move adds.
    pub(crate) gain: Option<Gain>,
}

impl Advice {
    /// Ranks by the first lane of `expected` or, with `goal`, by its first lane and then by that.
    pub(crate) fn new(position: &Position, expected: &Turn, goal: Option<&Turn>) -> Self {
        let (rules, state) = (position.rules(), position.card.state());
        let gain = |id| rules.advance(state, Spun::default(), rules.entry_at(state.row, position.prompt, id)).1;
        let value = |turn: &Turn, action| turn.value(0, position.round, position.prompt, action);
        let choice = |action| Choice {
            rules: rules.clone(),
            total: position.card.total(),
            action,
            remaining: value(expected, action),
            chance: goal.map(|turn| value(turn, action).clamp(0.0, 1.0)),
            loss: 0.0,
            gain: if let Action::Score(id) = action { Some(gain(id)) } else { None },
        };
        let mut choices: Vec<Choice> = position.actions().map(choice).collect();
        rank(&mut choices, &[Choice::merit, Choice::expected_remaining][..1 + usize::from(goal.is_some())]);
        let best = choices.first().map_or(0.0, Choice::merit);
        choices.iter_mut().for_each(|choice| choice.loss = (best - choice.merit()).max(0.0));
        Self { choices }
    }

    /// The best move.
    pub fn best(&self) -> &Choice {
        &self.choices[0]
    }

    /// All the moves, best first.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The best move, and the one to set it against: `other` or, failing that, the runner-up.
    pub(crate) fn best_beside(&self, other: Option<Action>) -> Vec<Action> {
        let other =
            other.filter(|&other| other != self.best().action).or(self.choices.get(1).map(|choice| choice.action));
        [self.best().action].into_iter().chain(other).collect()
    }

    pub(crate) fn find(&self, action: Action) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.action == action)
    }
}

impl Choice {
    /// The dice to keep, if the move is to roll again.
    pub fn keep(&self) -> Option<Keep> {
        if let Action::Keep(keep) = self.action { Some(keep) } else { None }
    }

    /// The id of the box, if the move is to score.
    pub fn box_id(&self) -> Option<&str> {
        if let Action::Score(id) = self.action { Some(&self.rules.category(id).id) } else { None }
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

    /// How much worse it is than the best move. Never negative.
    pub fn loss(&self) -> f64 {
        self.loss
    }

    fn merit(&self) -> f64 {
        self.chance.unwrap_or(self.remaining)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.rules.action_text(self.action))
    }
}
