//! The user's files and folders.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;

use crate::engine::Engine;
use crate::engine::request::{CardFile, Played, RulesRequest};
use crate::game::Record;
use crate::store::atomic::replace;
use crate::text::{Error, ErrorKind, Key, Limit, Result, message, quote, read_bytes, read_stream, refuse, size};

const GAME_ENDINGS: [&str; 5] = ["txt", "csv", "tsv", "xlsx", "ods"];

/// The files that this run has read, by their real paths.
fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps any output from replacing a file.
pub(super) fn note_input(path: &Path) -> &Path {
    inputs().extend(path.canonicalize());
    path
}

/// The folder that a variable names, or else ours in one of the platform's folders.
fn folder(variable: &str, standard: fn(&dyn BaseStrategy) -> PathBuf) -> Option<PathBuf> {
    let named = std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(standard(&etcetera::choose_base_strategy().ok()?).join("yahtzee")))
}

pub(super) fn cache_folder() -> Option<PathBuf> {
    folder("YAHTZEE_CACHE_DIR", |base| base.cache_dir())
}

/// Where `play` saves its games. They are the user's data, and never in the cache.
pub(super) fn games_folder() -> Option<PathBuf> {
    folder("YAHTZEE_DATA_DIR", |base| base.data_dir()).map(|data| data.join("games"))
}

pub(super) fn read_file(path: &Path, limit: Limit) -> Result<String> {
    read_stream(File::open(path).map_err(|cause| Error::reading(path, &cause))?, path, limit)
}

/// `-` is standard input.
pub(super) fn read_card_file(path: &Path, card_of: Option<String>) -> Result<CardFile> {
    let is_piped = path == Path::new("-");
    let name = if is_piped { Path::new("standard input") } else { path };
    note_input(if is_piped { Path::new("/dev/stdin") } else { path });
    let failed = |cause| Error::reading(name, &cause);
    let mut stream: Box<dyn Read> =
        if is_piped { Box::new(io::stdin().lock()) } else { Box::new(File::open(path).map_err(failed)?) };
    let mut start = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut start).map_err(failed)?;
    let limit = if card_of.is_some() { Limit::GAMES } else { CardFile::limit(&start) };
    let bytes = read_bytes(start.chain(stream), name, limit).map_err(|error| match error.kind() {
        ErrorKind::Limit if limit.bytes < Limit::GAMES.bytes => Error::new(
            ErrorKind::Limit,
            message!(error.message(), "; to take one card from a longer sheet, add ", Key::CardOf),
        ),
        _ => error,
    })?;
    Ok(CardFile::new(name.display().to_string(), bytes.into(), card_of))
}

/// Refuses to write over a file that has been read, or over a game. It is for the time when all input is read.
pub(super) fn check_output(path: &Path) -> Result<()> {
    let name = path.display();
    if path.is_file() && path.canonicalize().is_ok_and(|real| inputs().contains(&real)) {
        refuse!(Usage, "'{name}' is read by this command, so it is not replaced; name another file to write");
    }
    // Its start is enough, and a table or an export is large.
    let start = |file: File| read_stream(file.take(Limit::LINE.bytes as u64), path, Limit::LINE).ok();
    if path.is_file() && File::open(path).ok().and_then(start).is_some_and(|text| Record::is_meant(&text)) {
        refuse!(Usage, "'{name}' is a game record, so it is not replaced; name another file to write");
    }
    Ok(())
}

pub(super) fn save(path: &Path, text: &str) -> Result<()> {
    check_output(path)?;
    replace(path, |out| out.write_all(text.as_bytes()).map(Ok))
}

/// Writes the chart that `--svg` has asked for, if it has.
pub(super) fn save_chart(path: Option<PathBuf>, chart: Option<String>) -> Result<()> {
    path.zip(chart).map_or(Ok(()), |(path, chart)| save(&path, &chart))
}

/// The files of a folder that end so, with `game-9` before `game-10`.
pub(super) fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let files =
        std::fs::read_dir(folder).map_err(|cause| Error::reading(folder, &cause))?.flatten().map(|file| file.path());
    let is_wanted =
        |path: &PathBuf| path.extension().is_some_and(|it| extensions.iter().any(|end| it.eq_ignore_ascii_case(end)));
    let mut paths: Vec<PathBuf> = files.filter(|path| is_wanted(path) && path.is_file()).collect();
    paths.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    Ok(paths)
}

/// Tells of a file in a folder of games that does not read as one.
pub(super) fn pass_over(engine: &Engine, error: &Error) {
    engine.work.note(message!("passed over ", error.message()));
}

/// The records and sheets that were named, and those in each folder; without any, the games that `play` has saved. Each
/// comes with the name of its file. All are read before any is graded, so that a slip in the last is not found after a wait.
pub(super) fn read_games_if_any(
    engine: &Engine,
    rules: &RulesRequest,
    named: &[PathBuf],
    card_of: Option<&str>,
) -> Result<Vec<(String, Played)>> {
    rules.check(engine)?;
    let saved: Vec<PathBuf> = games_folder().filter(|folder| named.is_empty() && folder.is_dir()).into_iter().collect();
    let read = |path: &Path| {
        let file = File::open(note_input(path)).map_err(|cause| Error::reading(path, &cause))?;
        rules.read_played(engine, &read_bytes(file, path, Limit::GAMES)?, Some(path), card_of)
    };
    // Under a low limit all are still read if they are few, so that the refusal can name what is enough.
    let (mut games, mut held, most) = (Vec::new(), 0, engine.work.max_memory.max(64 << 20));
    for given in named.iter().chain(&saved) {
        let paths = if given.is_dir() { files_in(given, &GAME_ENDINGS)? } else { vec![given.clone()] };
        for path in paths {
            match read(&path) {
                Ok(played) => {
                    let name = path.display().to_string();
                    held += played.bytes();
                    if held > most {
                        let (name, held) = (quote(&name), size(held));
                        refuse!(Limit; "the games up to {name} take {held} of memory; name fewer, or raise ", Key::MaxMemory);
                    }
                    games.push((name, played));
                }
                Err(error) if path != *given => pass_over(engine, &error),
                Err(error) => return Err(error),
            }
        }
    }
    Ok(games)
}

/// As [`read_games_if_any`], where there has to be one.
pub(super) fn read_games(
    engine: &Engine,
    rules: &RulesRequest,
    named: &[PathBuf],
    card_of: Option<&str>,
) -> Result<Vec<(String, Played)>> {
    let games = read_games_if_any(engine, rules, named, card_of)?;
    if games.is_empty() {
        refuse!(
            Usage,
            "found no game record; name a record, a score sheet or a folder of them, or play a game with 'yahtzee play'"
        );
    }
    Ok(games)
}

#[test]
fn a_sheet_that_is_reviewed_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("season.csv");
    std::fs::write(&sheet, "Sixes,12").unwrap();
    read_games(&Engine::new(), &RulesRequest::default(), &[folder.path().to_owned()], None).unwrap();
    assert!(save(&sheet, "<svg/>").unwrap_err().to_string().contains("is read by this command"));
    assert_eq!(std::fs::read_to_string(sheet).unwrap(), "Sixes,12");
}
