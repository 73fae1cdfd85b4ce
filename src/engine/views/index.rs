//! The `index` view: what the list of saved games needs from each record, to group the games and to find duplicates.

use serde::Serialize;

use super::{View, rules_key};
use crate::engine::Engine;
use crate::engine::request::{RulesRequest, request};
use crate::game::Record;
use crate::text::Result;

request! {
    struct IndexRequest {
        records: Vec<String>,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct IndexView {
    /// One for each record, which is null if that does not read.
    games: Vec<Option<IndexEntry>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct IndexEntry {
    rules_key: String,
    /// Equal for games with the same rules, players and turns, whatever their settings, goals and comments.
    turns_key: String,
    date: Option<String>,
    /// The players who are not bots.
    people: Vec<String>,
}

impl View for IndexView {}

impl IndexRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<IndexView> {
        let entry = |text: &String| RulesRequest::default().read_record(engine, text, None).ok().map(IndexEntry::new);
        Ok(IndexView { games: self.records.iter().map(entry).collect() })
    }
}

impl IndexEntry {
    fn new(mut record: Record) -> Self {
        record.comments = Default::default();
        record.lines.retain(|line| !line.is_goal());
        let rules_key = rules_key(record.rules());
        let turns = xxhash_rust::xxh3::xxh3_128((record.game_text() + &rules_key).as_bytes());
        Self {
            rules_key,
            turns_key: format!("{turns:x}"),
            date: record.played_on().map(|date| date.to_string()),
            people: record.players.into_iter().filter(|it| it.bot.is_none()).map(|it| it.name).collect(),
        }
    }
}
