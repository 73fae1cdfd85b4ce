//! The `expect` question: a card's expected final score between turns, and its chance of reaching a goal.

use serde::Serialize;

use crate::analysis::goals::method::Method;
use crate::engine::reply::RulesFields;
use crate::engine::request::{CardRequest, GoalRequest, RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::{Card, Goal};
use crate::text::Result;
use crate::wording::{self, Document};

request! {
    #[command()]
    struct ExpectRequest {
        #[request(flatten)]
        rules: RulesRequest,
        #[request(flatten)]
        card: CardRequest,
        #[request(flatten)]
        goal: GoalRequest,
    }
}

#[derive(Serialize)]
pub(crate) struct ExpectReply {
    #[serde(flatten)]
    rules: RulesFields,
    total: Option<u32>,
    expected_remaining: f64,
    pub(crate) expected_final: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected_turn: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spare_roll_worth: Option<f64>,
    #[serde(flatten)]
    goal: Option<GoalChance>,
    #[serde(skip)]
    pub(crate) card: Card,
}

#[derive(Serialize)]
struct GoalChance {
    chance: f64,
    method: Method,
    #[serde(skip)]
    goal: Goal,
}

impl ExpectRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<ExpectReply> {
        let card = self.card.check(engine, &self.rules)?;
        let Some(goal) = self.goal.check(&card)? else {
            let (remaining, spare_roll_worth) = engine.expected_remaining(&card)?;
            let expected_turn = if !self.goal.this_turn {
                None
            } else if card.is_finished() {
                Some(0.0)
            } else {
                Some(engine.table(card.rules())?.with_greedy_turn(&card, |turn| turn.start_value().0[0]))
            };
            return Ok(ExpectReply { expected_turn, spare_roll_worth, ..ExpectReply::new(card, remaining) });
        };
        let (analyzer, solved) = engine.solved_goal(&card, &goal)?;
        let chance = analyzer.chance(&card, &solved);
        let (remaining, spare_roll_worth) = engine.expected_remaining(&card)?;
        let goal = Some(GoalChance { chance, method: solved.method, goal });
        Ok(ExpectReply { goal, spare_roll_worth, ..ExpectReply::new(card, remaining) })
    }
}

impl ExpectReply {
    pub(crate) fn new(card: Card, remaining: f64) -> Self {
        Self {
            rules: RulesFields(card.rules().clone()),
            total: card.total(),
            expected_remaining: remaining,
            expected_final: card.total().map(|total| f64::from(total) + remaining),
            expected_turn: None,
            spare_roll_worth: None,
            goal: None,
            card,
        }
    }
}

impl Reply for ExpectReply {
    fn write_text(&self, doc: &mut Document) {
        let goal = self.goal.as_ref().map(|it| (&it.goal, it.method, it.chance));
        wording::advice::expectation(
            doc,
            &self.card,
            (self.expected_remaining, self.expected_final),
            self.expected_turn,
            self.spare_roll_worth,
            goal,
        );
    }
}
