use std::collections::{BTreeSet, hash_map};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{RulesRequest, lenient};
use crate::analysis::review::GradedBy;
use crate::analysis::review_totals::ReviewedGame;
use crate::engine::Engine;
use crate::game::{Card, Goal, Record};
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
}

impl RecordsRequest {
    pub(crate) const KEYS: &[Key] = &[Key::Record, Key::Player, Key::Target, Key::Points];

    /// Reviews each player of each record, or the named one alone.
    pub(in crate::engine) fn review(self, engine: &Engine) -> Result<Vec<ReviewedGame>> {
        self.target.map(Goal::target).transpose()?;
        if self.points && self.target.is_some() {
            refuse!(Usage at Key::Points; Key::Points, " and ", Key::Target, " both say what to grade by; give one");
        }
        let given = self.record.as_ref().map(|text| self.rules.read_record(engine, text, None)).transpose()?;
        let files = self.files.iter().map(|(file, record)| (Some(plain(file)), record));
        let records: Vec<_> = given.iter().map(|record| (None, record)).chain(files).collect();
        if records.is_empty() {
            refuse!(Usage at Key::Record; "there is no game to review; give the text of one as ", Key::Record);
        }
        self.check_player(records.iter().flat_map(|(_, record)| &record.players).map(|player| player.name.as_str()))?;

        let (stated, mut graders, mut all) = (self.rules.check(engine)?, FxHashMap::default(), Vec::new());
        for (file, record) in records {
            let rules = record.rules();
            if let hash_map::Entry::Vacant(grader) = graders.entry(rules.key()) {
                if self.rules.is_stated() && !rules.plays_like(&stated) {
                    let (file, name) = (file.as_deref().unwrap_or("the record"), rules.name());
                    engine.work.note(message!("{file} names its own rules, '{name}', which hold over ", Key::Rules));
                }
                let (analyst, start) = (engine.analyst(rules)?, Card::new(rules));
                let solve =
                    |target| engine.queued(start.open().len(), || analyst.solve_target_throughout(&start, target));
                let solved = self.target.map(solve).transpose()?;
                grader.insert((analyst, solved));
            }
            let ((analyst, solved), has_opponents) = (&graders[&rules.key()], record.players.len() > 1);
            let graded_by = match self.target.zip(solved.as_ref()) {
                Some((target, solved)) => GradedBy::Target(target, solved),
                None if self.points || !has_opponents => GradedBy::Points,
                None => GradedBy::Win,
            };
            let solves_goals = !matches!(graded_by, GradedBy::Points);
            let reviews =
                engine.queued(usize::from(solves_goals) * rules.boxes().len(), || analyst.review(record, graded_by))?;
            let has_people = record.players.iter().any(|player| !player.is_bot);
            let wanted = record.players.iter().zip(reviews).filter(|(player, _)| self.is_wanted(&player.name));
            all.extend(wanted.map(|(player, review)| ReviewedGame {
                file: file.clone(),
                player: player.name.clone(),
                has_opponents,
                is_house_bot: player.is_bot && has_people && self.player.is_none(),
                review,
                beaten: None,
            }));
        }
        Ok(all)
    }

    fn is_wanted(&self, player: &str) -> bool {
        let is_named = |name: &String| player == plain(name) || (fold(player) == fold(name) && !fold(name).is_empty());
        self.player.as_ref().is_none_or(is_named)
    }

    fn check_player<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let names: BTreeSet<&str> = names.collect();
        match self.player.as_ref().filter(|_| !names.iter().any(|name| self.is_wanted(name))) {
            Some(name) => {
                refuse!(Usage at Key::Player, "no player is named {}; the records have {}", quote(name), list(names, "and"))
            }
            None => Ok(()),
        }
    }
}
