use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{RulesRequest, lenient};
use crate::engine::Engine;
use crate::game::{Goal, Record};
use crate::text::{Key, Result, fold, list, message, plain, quote, refuse};

/// Which games to grade, and by what.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct RecordsRequest {
    #[serde(flatten)]
    pub(crate) rules: RulesRequest,
    /// The text of a record.
    #[serde(deserialize_with = "lenient::text")]
    pub(crate) record: Option<String>,
    /// Records that the caller has read, with the names of their files.
    #[serde(skip)]
    pub(crate) files: Vec<(String, Record)>,
    #[serde(deserialize_with = "lenient::text")]
    pub(crate) player: Option<String>,
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) target: Option<u32>,
    /// Whether to grade by expected score throughout.
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) points: bool,
    /// Whether to go by lookahead, where it goes by a chance.
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) quick: bool,
}

/// Games that can be graded as they are asked to be.
pub(crate) struct Records {
    /// There is at least one. Each has the name of its file, unless it came as text.
    pub(crate) all: Vec<(Option<String>, Record)>,
    pub(crate) player: Option<String>,
    pub(crate) target: Option<(u32, Goal)>,
    pub(crate) points: bool,
    pub(crate) quick: bool,
}

impl RecordsRequest {
    pub(crate) const KEYS: &[Key] = &[Key::Record, Key::Player, Key::Target, Key::Points, Key::Quick];

    pub(crate) fn check(self, engine: &Engine) -> Result<Records> {
        let Self { rules, record, files, player, target, points, quick } = self;
        let target = target.zip(target.map(Goal::target).transpose()?.map(|goal| goal.quick_if(quick)));
        if points && target.is_some() {
            refuse!(Usage at Key::Points; Key::Points, " and ", Key::Target, " both say what to grade by; give one");
        }
        let given = record.map(|text| rules.read_record(engine, &text, None)).transpose()?;
        let files = files.into_iter().map(|(file, record)| (Some(plain(&file)), record));
        let all: Vec<_> = given.into_iter().map(|record| (None, record)).chain(files).collect();
        if all.is_empty() {
            refuse!(Usage at Key::Record; "there is no game to review; give the text of one as ", Key::Record);
        }
        let records = Records { all, player, target, points, quick };
        records.check_player()?;

        let (stated, mut seen) = (rules.check(engine)?, FxHashSet::default());
        let others = records.all.iter().filter(|(_, record)| rules.is_stated() && !record.rules().plays_like(&stated));
        for (file, record) in others.filter(|(_, record)| seen.insert(record.rules().key())) {
            let (file, name) = (file.as_deref().unwrap_or("the record"), record.rules().name());
            engine.work.note(message!("{file} names its own rules, '{name}', which hold over ", Key::Rules));
        }
        Ok(records)
    }
}

impl Records {
    pub(crate) fn is_wanted(&self, player: &str) -> bool {
        let is_named = |name: &String| player == plain(name) || (fold(player) == fold(name) && !fold(name).is_empty());
        self.player.as_ref().is_none_or(is_named)
    }

    fn check_player(&self) -> Result<()> {
        let players = self.all.iter().flat_map(|(_, record)| &record.players);
        let names: BTreeSet<&str> = players.map(|player| player.name.as_str()).collect();
        match self.player.as_ref().filter(|_| !names.iter().any(|name| self.is_wanted(name))) {
            Some(name) => {
                refuse!(Usage at Key::Player, "no player is named {}; the records have {}", quote(name), list(names, "and"))
            }
            None => Ok(()),
        }
    }
}
