//! The web app's view of `standings`: each card's chance of winning, or else the turn by which the chances will fit in
//! memory.

use serde::Serialize;

use super::View;
use crate::analysis::forecast::standings::{ShownChances, WinChance};
use crate::engine::Engine;
use crate::engine::questions::standings::StandingsRequest;
use crate::solver::Accuracy;
use crate::text::Result;
use crate::wording::{self, percent};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StandingsView {
    /// One for each card, or none if the chances do not fit in memory yet.
    players: Vec<ChanceView>,
    /// A sentence that says when they will fit.
    later: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ChanceView {
    expected_final: f64,
    chance: f64,
    percent: String,
}

impl View for StandingsView {}

impl StandingsView {
    pub(crate) fn new(request: StandingsRequest, engine: &Engine) -> Result<Self> {
        let cards: Vec<_> = request.labelled_cards(engine)?.into_iter().map(|(_, card)| card).collect();
        Ok(match engine.shown_chances(&cards, Accuracy::WholePercent, &engine.work)? {
            ShownChances::Now(all) => Self { players: all.into_iter().map(ChanceView::new).collect(), later: None },
            ShownChances::ByTurn(turn) => Self { players: Vec::new(), later: Some(wording::standings::later(turn)) },
        })
    }
}

impl ChanceView {
    fn new(WinChance { expected_final, chance, .. }: WinChance) -> Self {
        Self { expected_final, chance, percent: percent(chance, 0) }
    }
}
