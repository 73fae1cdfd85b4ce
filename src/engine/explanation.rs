//! The reasons for a move, as fields of the reply to `advise`.

use serde::Serialize;

use super::reply::{Pairs, earner_id};
use crate::analysis::Advised;
use crate::analysis::plan::Prize;
use crate::analysis::why::Reasons;
use crate::game::Position;
use crate::wording::lesson::Lesson;

#[derive(Serialize)]
pub(super) struct Explanation<'a> {
    why: Vec<WhyFields<'a>>,
    /// The move that the explanation is against, where `why` does not have it.
    tempting: Option<WhyFields<'a>>,
    explanation: String,
}

#[derive(Serialize)]
struct WhyFields<'a> {
    action: String,
    endings: Vec<EndingFields<'a>>,
    upper_bonus_chance: Option<f64>,
    sd: f64,
    remaining: Pairs<&'a str, f64>,
    plays_for: Vec<PrizeFields<'a>>,
}

#[derive(Serialize)]
struct EndingFields<'a> {
    r#box: &'a str,
    chance: f64,
    mean: f64,
}

#[derive(Serialize)]
struct PrizeFields<'a> {
    r#box: &'a str,
    /// In an upper box, the fewest that count.
    dice: Option<u8>,
    chance: f64,
}

impl<'a> Explanation<'a> {
    /// Nothing for advice without reasons.
    pub fn new(advised: &'a Advised) -> Option<Self> {
        let explanation = Lesson::new(advised)?.lead;
        let mut all = advised.reasons.iter().map(|reasons| WhyFields::new(&advised.position, reasons));
        Some(Self { why: all.by_ref().take(2).collect(), tempting: all.next(), explanation })
    }
}

impl<'a> WhyFields<'a> {
    fn new(position: &'a Position, reasons: &Reasons) -> Self {
        let rules = position.rules();
        let endings = reasons.endings.iter();
        let of_prize = |&(prize, chance): &(Prize, f64)| match prize {
            Prize::Made(id) => PrizeFields { r#box: &rules.category(id).id, dice: None, chance },
            Prize::Upper(id, dice) | Prize::Bonus(id, dice) => {
                PrizeFields { r#box: &rules.category(id).id, dice: Some(dice), chance }
            }
            Prize::AnotherYahtzee => PrizeFields { r#box: "yahtzee-bonus", dice: None, chance },
        };
        Self {
            action: rules.action_text(reasons.action),
            endings: endings
                .map(|it| EndingFields { r#box: &rules.category(it.id).id, chance: it.chance, mean: it.mean })
                .collect(),
            upper_bonus_chance: reasons.shares.spread().upper_bonus_chance(&position.card),
            sd: reasons.shares.spread().sd(),
            remaining: Pairs(
                reasons.to_come(&position.card).iter().map(|&(it, points)| (earner_id(rules, it), points)).collect(),
            ),
            plays_for: reasons.plan.prizes.iter().map(of_prize).collect(),
        }
    }
}
