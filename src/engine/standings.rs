//! Who is ahead: each card's chance of winning.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reply::RulesFields;
use super::request::{CardRequest, Keyed, RulesRequest, card_texts};
use super::{Engine, Question, Reply};
use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::standings::{Lineup, Prospect};
use crate::analysis::memory::Need;
use crate::game::{Card, check_player_count};
use crate::solver::Work;
use crate::solver::work::Watcher;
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
    /// Where a sheet gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(flatten)]
    prospect: Prospect,
}

impl Keyed for StandingsRequest {
    const KEYS: &[&[Key]] = &[&[Key("cards")], RulesRequest::KEYS];
}

impl StandingsRequest {
    /// There are two or more. A label is empty unless a sheet gives one.
    pub(super) fn labelled_cards(&self, engine: &Engine) -> Result<(Vec<String>, Vec<Card>)> {
        self.rules.check(engine)?;
        let mut named: Vec<(String, Card)> = Vec::new();
        for request in &self.cards {
            check_player_count(self.cards.len().max(named.len())).map_err(|error| error.at(Key("cards")))?;
            let read = || {
                let cards = match &request.file {
                    Some(file) => file.cards(engine, &self.rules)?,
                    None => vec![(String::new(), request.check(engine, &self.rules)?)],
                };
                cards.iter().try_for_each(|(_, card)| card.known_total("a standing").map(drop)).map(|()| cards)
            };
            named.extend(read().map_err(|error| error.within(format!("card {}", named.len() + 1)).at(Key("cards")))?);
        }
        if named.len() < 2 {
            let example = Key("cards").each(["ones=3 fh=25", "sixes=18"]);
            refuse!(Usage at Key("cards"); "standings take two cards or more, as in ", example);
        }
        check_player_count(named.len()).map_err(|error| error.at(Key("cards")))?;
        Ok(named.into_iter().unzip())
    }
}

impl Question for StandingsRequest {
    type Reply = StandingsReply;

    fn answer(self, engine: &Engine) -> Result<StandingsReply> {
        let rules = self.rules.check(engine)?;
        let (labels, cards) = self.labelled_cards(engine)?;
        let fields = |((card, label), prospect): ((&Card, String), _)| CardFields {
            card: card.to_string(),
            label: Some(label).filter(|it| !it.is_empty()),
            prospect,
        };
        let standings = cards.iter().zip(labels).zip(engine.standings(&cards, &engine.work)?).map(fields).collect();
        Ok(StandingsReply { rules: RulesFields(rules), standings, cards })
    }
}

impl Engine {
    /// There is at least one card. They are under the same rules and between turns, and their totals are known.
    pub(super) fn standings(&self, cards: &[Card], work: &Work) -> Result<Vec<Prospect>> {
        let earliest = cards.iter().max_by_key(|card| card.open().len()).unwrap_or(&cards[0]);
        let needs: Vec<Need> = cards.iter().map(Need::distribution_book).collect();
        self.analyze("finding the chances of winning", earliest, &needs, |analyzer| {
            Analyzer { work: work.clone(), ..analyzer.clone() }.standings(cards)
        })
    }

    /// Each player's chance of winning, unless one plays alone. `watcher` follows the work, in place of the engine's.
    pub(crate) fn chances(&self, lineup: &Lineup, watcher: Option<Arc<dyn Watcher>>) -> Result<Option<Vec<f64>>> {
        let cards: Vec<Card> = lineup.players.iter().map(|player| player.card.clone()).collect();
        let work = Work { watcher: watcher.or(self.work.watcher.clone()), ..self.work.clone() };
        let chances = || Ok(self.standings(&cards, &work)?.iter().map(|prospect| prospect.chance).collect());
        (cards.len() > 1).then(chances).transpose()
    }
}

impl Reply for StandingsReply {
    fn words(&self, doc: &mut Document) {
        let rows = self.cards.iter().zip(&self.standings).zip(1..);
        let rows: Vec<_> = rows
            .map(|((card, it), number)| (it.label.clone().unwrap_or(format!("card {number}")), card, it.prospect))
            .collect();
        wording::standings::write(doc, &rows);
    }
}
