//! The standings of a table, or the turn by which they will fit in memory.

use serde::{Deserialize, Serialize};

use super::View;
use crate::analysis::forecast::standings::Prospect;
use crate::analysis::memory::first_turn_that_fits;
use crate::engine::request::Keyed;
use crate::engine::standings::StandingsRequest;
use crate::engine::{Engine, Question};
use crate::text::{Key, Result};
use crate::wording::{self, percent};

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "object"))]
#[serde(transparent)]
pub(crate) struct ChancesRequest(StandingsRequest);

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ChancesView {
    /// One for each card, unless they come later.
    players: Vec<ChanceView>,
    later: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ChanceView {
    expected_final: f64,
    chance: f64,
    percent: String,
}

impl View for ChancesView {}

impl Keyed for ChancesRequest {
    const KEYS: &[&[Key]] = StandingsRequest::KEYS;
}

impl Question for ChancesRequest {
    type Reply = ChancesView;

    fn answer(self, engine: &Engine) -> Result<ChancesView> {
        let (_, cards) = self.0.labelled_cards(engine)?;
        let view = |Prospect { expected_final, chance, .. }| ChanceView {
            expected_final,
            chance,
            percent: percent(chance, 0),
        };
        match engine.standings(&cards, &engine.work) {
            Err(error) if error.memory_needed().is_some() => {
                let turn = cards.iter().map(|card| first_turn_that_fits(card, 0, &engine.work)).max().unwrap_or(1);
                Ok(ChancesView {
                    players: Vec::new(),
                    later: Some(wording::coach::later("The chances of winning", turn)),
                })
            }
            prospects => Ok(ChancesView { players: prospects?.into_iter().map(view).collect(), later: None }),
        }
    }
}
