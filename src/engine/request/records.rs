use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Played, RulesRequest, lenient};
use crate::analysis::season::SheetGame;
use crate::engine::Engine;
use crate::game::{Goal, Player, Record};
use crate::notation::near_misses;
use crate::rules::Rules;
use crate::text::{Key, Result, Setting, fold, list, message, plain, quote, refuse, same_name};

/// Which games to grade, and by what.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct RecordsRequest {
    #[serde(flatten)]
    pub(crate) rules: RulesRequest,
    /// The text of a record, or of a score sheet.
    #[serde(deserialize_with = "lenient::text")]
    pub(crate) record: Option<String>,
    /// What the caller has read, with the names of the files.
    #[serde(skip)]
    pub(crate) files: Vec<(String, Played)>,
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
    /// Each has the name of its file, unless it came as text.
    pub(crate) all: Vec<(Option<String>, Record)>,
    /// Those of which only the scores are known, all under the stated rules.
    pub(crate) sheet_games: Vec<SheetGame>,
    /// The spellings of the one player who is wanted, if one is.
    pub(crate) players: Option<Vec<String>>,
    pub(crate) target: Option<(u32, Goal)>,
    pub(crate) points: bool,
    pub(crate) quick: bool,
    /// Those of a game that names none.
    rules: Rules,
}

impl RecordsRequest {
    pub(crate) const KEYS: &[Key] = &[Key::Record, Key::Player, Key::Target, Key::Points, Key::Quick];

    /// For the texts of records, to be graded by lookahead wherever it is by a chance.
    pub(crate) fn of_texts(engine: &Engine, rules: RulesRequest, records: &[String]) -> Result<Self> {
        let read = |(number, text): (u32, &String)| {
            let record = rules.read_record(engine, text, None).map_err(|error| error.at(Key::Records))?;
            Ok((format!("game {number}"), Played::Record(record)))
        };
        Ok(Self { files: (1..).zip(records).map(read).collect::<Result<_>>()?, rules, quick: true, ..Self::default() })
    }

    pub(crate) fn check(self, engine: &Engine) -> Result<Records> {
        let given = self.record.as_ref().map(|text| self.rules.read_played(engine, text.as_bytes(), None, None));
        self.check_with(engine, given.transpose()?)
    }

    /// `given` is what `record` has been read as. The page comes in here, and so is built without the reading of sheets.
    pub(crate) fn check_with(self, engine: &Engine, given: Option<Played>) -> Result<Records> {
        let Self { rules, files, player, target, points, quick, .. } = self;
        let target = match target {
            Some(total) => Some((total, Goal::target(total)?.quick_if(quick))),
            None => None,
        };
        if points && target.is_some() {
            refuse!(Usage at Key::Points; Key::Points, " and ", Key::Target, " both say what to grade by; give one");
        }
        let files = files.into_iter().map(|(file, played)| (Some(plain(&file)), played));
        let (mut all, mut sheet_games, mut foreign) = (Vec::new(), Vec::new(), None);
        for (sheet, (file, played)) in given.into_iter().map(|played| (None, played)).chain(files).enumerate() {
            match played {
                Played::Record(record) => all.push((file, record)),
                Played::Sheet(cards) => sheet_games.extend(cards.into_iter().map(|it| {
                    foreign = foreign.or(it.foreign);
                    let player = it.label.player.unwrap_or_else(|| Player::ALONE.to_owned());
                    SheetGame {
                        file: file.clone(),
                        label: it.label.text,
                        player,
                        table: (sheet, it.label.game),
                        card: it.card,
                    }
                })),
            }
        }
        if all.is_empty() && sheet_games.is_empty() {
            refuse!(Usage at Key::Record; "there is no game to review; give the text of one as ", Key::Record);
        }
        let mut records =
            Records { all, sheet_games, players: None, target, points, quick, rules: rules.check(engine)? };
        records.players = player.map(|name| records.players_named(&name)).transpose()?;
        rules.note_foreign(engine, foreign);
        near_misses(records.appearances()).into_iter().for_each(|note| engine.work.note(note));

        if rules.is_stated() {
            records.note_other_rules(engine);
        }
        Ok(records)
    }
}

impl Records {
    /// What it takes to read and grade one of the games in the same way again.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let flags = [(Key::Points, self.points), (Key::Quick, self.quick)].into_iter().filter(|it| it.1);
        let target = self.target.as_ref().map(|(target, _)| Key::Target.number(target));
        [self.rules.setting()].into_iter().chain(target).chain(flags.map(|it| it.0.on())).collect()
    }

    pub(crate) fn is_wanted(&self, player: &str) -> bool {
        self.players.as_ref().is_none_or(|names| names.iter().any(|name| name == player))
    }

    /// The player of each card, and how many turns it has.
    fn appearances(&self) -> impl Iterator<Item = (&str, usize)> {
        let seats = self.all.iter().flat_map(|(_, record)| {
            let turns = |seat| record.lines.iter().filter(|line| line.seat == seat && !line.is_goal()).count();
            record.players.iter().enumerate().map(move |(seat, player)| (player.name.as_str(), turns(seat)))
        });
        seats.chain(self.sheet_games.iter().map(|game| (game.player.as_str(), game.card.state().row.filled.len())))
    }

    /// Tells once of each rule set that a record has in place of the stated one.
    fn note_other_rules(&self, engine: &Engine) {
        let mut seen = FxHashSet::default();
        for (file, record) in &self.all {
            if !record.rules().plays_like(&self.rules) && seen.insert(record.rules().key()) {
                let (file, name) = (file.as_deref().unwrap_or("the record"), record.rules().name());
                engine.work.note(message!("{file} names its own rules, '{name}', which hold over ", Key::Rules));
            }
        }
    }

    /// A name is known without its accents, unless a player has just that name.
    fn players_named(&self, typed: &str) -> Result<Vec<String>> {
        let names: BTreeSet<&str> = self.appearances().map(|(name, _)| name).collect();
        let matching = |is_match: &dyn Fn(&str) -> bool| {
            let found: Vec<String> = names.iter().filter(|name| is_match(name)).map(|&name| name.to_owned()).collect();
            (!found.is_empty()).then_some(found)
        };
        let folded = fold(typed);
        let found = matching(&|name| same_name(name, &plain(typed)));
        let Some(found) = found.or_else(|| matching(&|name| !folded.is_empty() && fold(name) == folded)) else {
            refuse!(Usage at Key::Player, "no player is named {}; the games have {}", quote(typed), list(names.iter().take(100), "and"))
        };
        Ok(found)
    }
}
