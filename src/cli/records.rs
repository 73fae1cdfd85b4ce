//! Game records on disk: finding them, reading them under their own rules, and reviewing them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::context::{Context, games_folder};
use crate::analysis::analyst::Analyst;
use crate::analysis::goals::Pursuit;
use crate::analysis::review::{Review, Standard};
use crate::game::{Card, Goal, Record, RuleSource};
use crate::rules::Rules;
use crate::text::{Error, fold, list, plain, quote, refuse};

/// Which games to grade, and by what.
#[derive(clap::Args)]
#[command(about = None)]
pub(super) struct Grading {
    /// Only this player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Grade by the chance of a final total of at least N
    #[arg(long, value_name = "N")]
    target: Option<u32>,
    /// Grade by expected score throughout, even late in a game of several players
    #[arg(long, conflicts_with = "target")]
    points: bool,
}

/// One player's game in one file.
pub(super) struct Reviewed {
    pub file: String,
    pub player: String,
    pub has_opponents: bool,
    /// Whether the player is the bot at a table of people.
    pub is_house_bot: bool,
    pub review: Review,
    /// Its place among the analysts.
    pub rules: usize,
}

/// Reads records, and each rule set among them only once.
#[derive(Default)]
pub(super) struct Reader(FxHashMap<String, Rules>);

impl Grading {
    pub fn check_unused(&self) -> Result<()> {
        if self.player.is_some() || self.target.is_some() || self.points {
            refuse!(Usage, "--player, --target and --points are about game records; name one, or leave them out");
        }
        Ok(())
    }
}

impl Reader {
    pub fn read(&mut self, path: &Path, default: &Rules) -> Result<Record, Error> {
        Record::read(path, |source| {
            let folder = path.parent().unwrap_or(Path::new(""));
            let key = match source {
                RuleSource::Unstated => return Ok(default.clone()),
                RuleSource::Named(spec) => format!("{}\n{spec}", folder.display()),
                RuleSource::Stored(text) => format!("\n\n{text}"),
            };
            let rules = match (self.0.get(&key), source) {
                (Some(known), _) => known.clone(),
                (None, RuleSource::Named(spec)) => Rules::load(spec, folder)?,
                (None, _) => Rules::from_stored(&key[2..], Some(path))?,
            };
            Ok(self.0.entry(key).or_insert(rules).clone())
        })
    }
}

/// The `.txt` files of a folder, with `game-9` before `game-10`.
pub(super) fn records_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let files =
        std::fs::read_dir(folder).map_err(|cause| Error::reading(folder, &cause))?.flatten().map(|file| file.path());
    let mut paths: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"))).collect();
    paths.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    Ok(paths)
}

/// The files that were named, with each folder opened; without any, the games that `play` has saved.
fn find(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let saved: Vec<PathBuf> = games_folder().filter(|folder| named.is_empty() && folder.is_dir()).into_iter().collect();
    let mut paths = Vec::new();
    for path in named.iter().chain(&saved) {
        paths.extend(if path.is_dir() { records_in(path)? } else { vec![path.clone()] });
    }
    if paths.is_empty() {
        refuse!(
            Usage,
            "found no game record; name a record or a folder of .txt records, or play a game with 'yahtzee play'"
        );
    }
    Ok(paths)
}

/// Reviews every player of every file, and returns the analyst of each rule set too.
pub(super) fn review_all(
    named: &[PathBuf],
    grading: &Grading,
    context: &Context,
) -> Result<(Vec<Reviewed>, Vec<Analyst>)> {
    grading.target.map(Goal::target).transpose()?;
    let (default, mut reader) = (context.rules()?, Reader::default());
    // Every file is read before any is graded, so that a slip in the last is not found after a wait.
    let records =
        find(named)?.into_iter().map(|path| Ok((reader.read(&path, &default)?, path))).collect::<Result<Vec<_>>>()?;
    let (mut analysts, mut targets, mut all) = (Vec::<Analyst>::new(), Vec::<Option<Pursuit>>::new(), Vec::new());
    for (record, path) in &records {
        let rules =
            analysts.iter().position(|analyst| analyst.rules().plays_like(record.rules())).unwrap_or(analysts.len());
        if rules == analysts.len() {
            if context.shared.rules.is_some() && !record.rules().plays_like(&default) {
                let file = plain(&path.display().to_string());
                context
                    .work
                    .note(&format!("{file} names its own rules, '{}', which hold over --rules", record.rules().name()));
            }
            let analyst = context.analyst(record.rules())?;
            targets.push(
                grading
                    .target
                    .map(|target| analyst.pursue_throughout(&Card::new(record.rules()), target))
                    .transpose()?,
            );
            analysts.push(analyst);
        }
        let standard = match grading.target.zip(targets[rules].as_ref()) {
            Some((target, pursuit)) => Standard::Target(target, pursuit),
            None if grading.points => Standard::Points,
            None => Standard::Win,
        };
        for (player, review) in record.players.iter().zip(analysts[rules].review(record, standard)?) {
            let (file, has_opponents) = (plain(&path.display().to_string()), record.players.len() > 1);
            let is_house_bot =
                player.is_bot && grading.player.is_none() && record.players.iter().any(|other| !other.is_bot);
            all.push(Reviewed { file, player: player.name.clone(), has_opponents, is_house_bot, review, rules });
        }
    }
    if let Some(name) = &grading.player {
        let is_named = |game: &Reviewed| {
            game.player == plain(name) || (fold(&game.player) == fold(name) && !fold(name).is_empty())
        };
        if !all.iter().any(is_named) {
            let names: std::collections::BTreeSet<&str> = all.iter().map(|game| game.player.as_str()).collect();
            refuse!(Usage, "no player is named {}; the records have {}", quote(name), list(names, "and"));
        }
        all.retain(is_named);
    }
    Ok((all, analysts))
}
