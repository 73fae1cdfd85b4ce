//! Who is ahead: each card's chance of winning.

use serde::{Deserialize, Serialize};

use super::reply::RulesFields;
use super::request::{CardRequest, Keyed, RulesRequest, card_texts};
use super::{Engine, Question, Reply};
use crate::analysis::standings::{Prospect, standings_bytes};
use crate::game::{Card, check_player_count};
use crate::text::{Key, Result, refuse};
use crate::wording::{self, Document};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct StandingsRequest {
    #[serde(flatten)]
    pub(crate) rules: RulesRequest,
    #[serde(deserialize_with = "card_texts")]
    pub(crate) cards: Vec<CardRequest>,
}

#[derive(Serialize)]
pub(crate) struct StandingsReply {
    #[serde(flatten)]
    rules: RulesFields,
    standings: Vec<CardFields>,
    #[serde(skip)]
    cards: Vec<Card>,
}

#[derive(Serialize)]
struct CardFields {
    card: String,
    #[serde(flatten)]
    prospect: Prospect,
}

impl Keyed for StandingsRequest {
    const KEYS: &[&[Key]] = &[&[Key::Cards], RulesRequest::KEYS];
}

impl Question for StandingsRequest {
    type Reply = StandingsReply;

    fn answer(self, engine: &Engine) -> Result<StandingsReply> {
        let rules = self.rules.check(engine)?;
        if self.cards.len() < 2 {
            let example = Key::Cards.each(["ones=3 fh=25", "sixes=18"]);
            refuse!(Usage at Key::Cards; "standings take two cards or more, as in ", example);
        }
        check_player_count(self.cards.len()).map_err(|error| error.at(Key::Cards))?;
        let read = |(number, card): (u32, &CardRequest)| {
            let card = card.check_with_total(engine, &self.rules, "a standing");
            card.map_err(|error| error.within(format!("card {number}")).at(Key::Cards))
        };
        let cards: Vec<Card> = (1..).zip(&self.cards).map(read).collect::<Result<_>>()?;
        let fields = |(card, prospect): (&Card, _)| CardFields { card: card.to_string(), prospect };
        let standings = cards.iter().zip(engine.standings(&cards)?).map(fields).collect();
        Ok(StandingsReply { rules: RulesFields(rules), standings, cards })
    }
}

impl Engine {
    /// There is at least one card. They are under the same rules and between turns, and their totals are known.
    pub(super) fn standings(&self, cards: &[Card]) -> Result<Vec<Prospect>> {
        let open_boxes = cards.iter().map(|card| card.open().len()).max().unwrap_or(0);
        let job = || self.analyst(cards[0].rules()).and_then(|it| self.queued(open_boxes, || it.standings(cards)));
        self.work.in_steps(|| ("finding the standings".to_owned(), standings_bytes(cards)), job)
    }
}

impl Reply for StandingsReply {
    fn words(&self, doc: &mut Document) {
        let rows = self.cards.iter().zip(&self.standings).zip(1..);
        let rows: Vec<_> = rows.map(|((card, it), number)| (format!("card {number}"), card, it.prospect)).collect();
        wording::standings::write(doc, &rows);
    }
}
