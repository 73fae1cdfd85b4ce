//! The web app's view of `standings`: each card's chance of winning, or else the turn by which the chances will fit in
//! memory.

use serde::Serialize;

use super::View;
use crate::analysis::forecast::standings::WinChance;
use crate::analysis::memory::first_turn_that_fits;
use crate::engine::Engine;
use crate::engine::questions::standings::{StandingsReply, StandingsRequest};
use crate::solver::if_it_fits;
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
        let cards = request.labelled_cards(engine)?;
        let rules = request.rules.check(engine)?;
        let Some(reply) = if_it_fits(StandingsReply::new(engine, cards.clone(), rules))? else {
            let turn = cards.iter().map(|(_, card)| first_turn_that_fits(card, 0, &engine.work)).max().unwrap_or(1);
            let later = wording::coach::later("The chances of winning", turn);
            return Ok(Self { players: Vec::new(), later: Some(later) });
        };
        Ok(Self { players: reply.win_chances().map(ChanceView::new).collect(), later: None })
    }
}

impl ChanceView {
    fn new(WinChance { expected_final, chance, .. }: WinChance) -> Self {
        Self { expected_final, chance, percent: percent(chance, 0) }
    }
}
