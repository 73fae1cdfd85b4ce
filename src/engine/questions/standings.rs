//! The `standings` question: each card's chance of winning. `play` gets the same chances from [`Engine::chances`], and
//! the web app from [`Engine::shown_chances`].

use std::sync::Arc;

use serde::Serialize;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::standings::{Scoreboard, ShownChances, WinChance};
use crate::analysis::memory::{Need, first_turn_for_forecast};
use crate::engine::reply::RulesFields;
use crate::engine::request::{CardSource, RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::{Card, check_player_count};
use crate::solver::work::Watcher;
use crate::solver::{Accuracy, Work, if_it_fits};
use crate::text::{Error, Key, Result, refuse};
use crate::wording::{self, Document};

/// The most memory for chances that nobody has asked for.
const MOST_UNASKED_BYTES: u64 = 256 << 20;

request! {
    #[command()]
    struct StandingsRequest {
        /// The filled boxes of a card, between turns; once for each player
        #[arg(long = "card", short, value_name = "CARD")]
        #[ts(as = "Vec<String>")]
        cards: Vec<CardSource>,
        #[request(flatten)]
        rules: RulesRequest,
    }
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
    win_chance: WinChance,
}

impl StandingsRequest {
    /// The cards, of which there are two or more. A label is empty unless a sheet gives one.
    pub(crate) fn labelled_cards(&self, engine: &Engine) -> Result<Vec<(String, Card)>> {
        self.rules.check(engine)?;
        let mut named: Vec<(String, Card)> = Vec::new();
        for source in &self.cards {
            check_player_count(self.cards.len().max(named.len())).map_err(|error| error.at(Key("cards")))?;
            let read = || {
                let cards = match source {
                    CardSource::File(file) => file.cards(engine, &self.rules)?,
                    CardSource::Text(_) => vec![(String::new(), source.to_request().check(engine, &self.rules)?)],
                };
                for (_, card) in &cards {
                    card.require_stated_total("a standing")?;
                }
                Ok::<_, Error>(cards)
            };
            named.extend(read().map_err(|error| error.within(format!("card {}", named.len() + 1)).at(Key("cards")))?);
        }
        if named.len() < 2 {
            let example = Key("cards").each(["ones=3 fh=25", "sixes=18"]);
            refuse!(Usage at Key("cards"); "standings take two cards or more, as in ", example);
        }
        check_player_count(named.len()).map_err(|error| error.at(Key("cards")))?;
        Ok(named)
    }

    pub(crate) fn answer(self, engine: &Engine) -> Result<StandingsReply> {
        let (labels, cards): (Vec<String>, Vec<Card>) = self.labelled_cards(engine)?.into_iter().unzip();
        let win_chances = engine.standings(&cards, Accuracy::Full, &engine.work)?;
        let mut standings = Vec::new();
        for ((card, label), win_chance) in cards.iter().zip(labels).zip(win_chances) {
            let label = Some(label).filter(|label| !label.is_empty());
            standings.push(CardFields { card: card.to_string(), label, win_chance });
        }
        Ok(StandingsReply { rules: RulesFields(self.rules.check(engine)?), standings, cards })
    }
}

impl Engine {
    /// There is at least one card. They are under the same rules and between turns, and their totals are known.
    fn standings(&self, cards: &[Card], accuracy: Accuracy, work: &Work) -> Result<Vec<WinChance>> {
        let earliest = cards.iter().max_by_key(|card| card.open().len()).unwrap_or(&cards[0]);
        let needs: Vec<Need> = cards.iter().map(|card| Need::forecast(card, accuracy)).collect();
        const TASK: &str = "finding the chances of winning";
        work.require(TASK, &needs)?;
        self.analyze(TASK, earliest, &needs, |analyzer| {
            Analyzer { work: work.clone(), ..analyzer.clone() }.standings(cards, accuracy)
        })
    }

    /// As [`Self::standings`], where nobody has asked for them. They take little memory, and are never refused for it.
    pub(crate) fn shown_chances(&self, cards: &[Card], accuracy: Accuracy, work: &Work) -> Result<ShownChances> {
        let work = work.within(MOST_UNASKED_BYTES);
        if let Some(all) = if_it_fits(self.standings(cards, accuracy, &work))? {
            return Ok(ShownChances::Now(all));
        }
        let turn = cards.iter().map(|card| first_turn_for_forecast(card, accuracy, &work)).max().unwrap_or(1);
        Ok(ShownChances::ByTurn(turn))
    }

    /// The chances for the standings of a game, unless one plays alone. `watcher` follows the work, in place of the
    /// engine's.
    pub(crate) fn chances(
        &self,
        scoreboard: &Scoreboard,
        watcher: Option<Arc<dyn Watcher>>,
    ) -> Result<Option<ShownChances>> {
        let cards: Vec<Card> = scoreboard.players.iter().map(|player| player.card.clone()).collect();
        let work = Work { watcher: watcher.or(self.work.watcher.clone()), ..self.work.clone() };
        if cards.len() < 2 {
            Ok(None)
        } else if scoreboard.rounds.is_some() {
            self.shown_chances(&cards, Accuracy::Full, &work).map(Some)
        } else {
            Ok(Some(ShownChances::Now(self.standings(&cards, Accuracy::Full, &work)?)))
        }
    }
}

impl Reply for StandingsReply {
    fn write_text(&self, doc: &mut Document) {
        let rows = self.cards.iter().zip(&self.standings).zip(1..);
        let rows: Vec<_> = rows
            .map(|((card, it), number)| (it.label.clone().unwrap_or(format!("card {number}")), card, it.win_chance))
            .collect();
        wording::standings::write(doc, &rows);
    }
}
