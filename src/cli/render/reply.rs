//! The JSON that `advise`, `expect`, `solve` and `engine` share, and a position as a request.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::reasons::sources;
use crate::analysis::goals::Pursuit;
use crate::analysis::why::Reasons;
use crate::analysis::{Advice, Choice};
use crate::game::{Card, Position};
use crate::rules::{Prompt, Rules, Spin};

/// The fields that name the rules of any answer.
#[derive(Serialize)]
pub(crate) struct Named<'a> {
    rules: &'a str,
    /// Only in Slots.
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed_reels: Option<bool>,
}

#[derive(Serialize)]
pub(crate) struct Advised<'a> {
    #[serde(flatten)]
    rules: Named<'a>,
    total: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lose_turn_chance: Option<f64>,
    options: Vec<Ranked<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    why: Vec<Value>,
}

#[derive(Serialize)]
struct Ranked<'a> {
    #[serde(serialize_with = "as_text")]
    action: &'a Choice,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    expected_remaining: f64,
    expected_final: Option<f64>,
    loss: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bonus: Option<u16>,
}

#[derive(Serialize)]
pub(crate) struct Expected<'a> {
    #[serde(flatten)]
    rules: Named<'a>,
    pub total: Option<u32>,
    pub expected_remaining: f64,
    pub expected_final: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<&'static str>,
}

fn as_text<S: Serializer>(choice: &&Choice, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(choice)
}

impl<'a> Named<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules: rules.name(), assumed_reels: rules.machine().map(|_| rules.assumes_reels()) }
    }
}

/// The fields of `head`, and then those of `rest`.
pub(crate) fn joined(head: impl Serialize, rest: Value) -> Value {
    let fields = |value| if let Value::Object(fields) = value { fields } else { Map::new() };
    Value::Object(fields(json!(head)).into_iter().chain(fields(rest)).collect())
}

impl<'a> Advised<'a> {
    pub fn new(position: &'a Position, advice: &'a Advice, pursuit: Option<&Pursuit>, reasons: &[Reasons]) -> Self {
        let rules = position.rules();
        let option = |choice: &'a Choice| Ranked {
            action: choice,
            chance: choice.chance,
            expected_remaining: choice.expected_remaining(),
            expected_final: choice.expected_final(),
            loss: choice.loss(),
            points: choice.points(),
            bonus: choice.gain.map(|gain| gain.bonuses()),
        };
        Self {
            rules: Named::new(rules),
            total: position.card.total(),
            method: pursuit.map(|pursuit| pursuit.method.word()),
            lose_turn_chance: rules.machine().map(|_| rules.spin_chance(Spin::LoseTurn)),
            options: advice.choices().iter().map(option).collect(),
            why: reasons.iter().map(|reasons| why(position, reasons)).collect(),
        }
    }
}

fn why(position: &Position, reasons: &Reasons) -> Value {
    let rules = position.rules();
    let endings = reasons
        .endings
        .iter()
        .map(|it| json!({ "box": rules.category(it.id).id, "chance": it.chance, "mean": it.mean }));
    json!({
        "action": rules.action_text(reasons.action),
        "endings": endings.collect::<Value>(),
        "upper_bonus_chance": reasons.shares.upper_bonus_chance(&position.card),
        "sd": reasons.shares.sd(),
        "remaining": sources(position, reasons).into_iter().map(|(id, _, points)| (id, points)).collect::<Value>(),
    })
}

impl<'a> Expected<'a> {
    pub fn new(card: &'a Card, remaining: f64, pursuit: Option<&Pursuit>) -> Self {
        Self {
            rules: Named::new(card.rules()),
            total: card.total(),
            expected_remaining: remaining,
            expected_final: card.total().map(|total| f64::from(total) + remaining),
            chance: pursuit.map(|pursuit| pursuit.chance(card)),
            method: pursuit.map(|pursuit| pursuit.method.word()),
        }
    }
}

/// The position as `engine` takes it, but for the rules.
pub(crate) fn request(position: &Position) -> Value {
    let mut request = match position.prompt {
        Prompt::Rolled(dice) => json!({ "dice": dice.to_string() }),
        Prompt::Wilds(held) => json!({ "spin": "wild", "held": held.to_string() }),
        Prompt::LostTurn => json!({ "spin": "lose-turn" }),
    };
    request["roll"] = json!(position.rules().roll_number(position.round, position.dice().is_some()));
    request["rolls_left"] = json!(position.round.left);
    if position.rules().machine().is_some() {
        request["extra_spin"] = json!(position.round.extra_spin);
    }
    request["card"] = json!(position.card.to_string());
    request
}

pub(crate) fn for_bot(game: u64, position: &Position) -> Value {
    let rules = position.rules();
    let mut line = joined(json!({ "game": game }), request(position));
    rules.spec().inspect(|spec| line["rules"] = json!(spec));
    line["legal"] = position.actions().map(|action| rules.action_text(action)).collect();
    line
}
