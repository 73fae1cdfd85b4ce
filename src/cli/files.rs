//! Finds the cache folder and the folder of saved games, and reads the user's cards and games for the engine.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::engine::Engine;
use crate::engine::request::{CardFile, CardRequest, CardSource, GameFile, RulesRequest, SheetOptions};
use crate::text::{Error, ErrorKind, Key, Limit, Result, message, quote, read_bytes, read_stream, refuse, size};

const GAME_EXTENSIONS: [&str; 6] = ["txt", "csv", "tsv", "md", "xlsx", "ods"];

/// The folder that a variable names, or else this program's in one of the platform's folders.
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

/// Reads the file of `--card-file` into the request, if there is one.
pub(super) fn load_card(request: &mut CardRequest) -> Result<()> {
    if let Some(path) = &request.card_file {
        request.file = Some(read_card_file(path, request.card_of.clone())?);
    }
    Ok(())
}

/// Reads the files of a `--card-file` that is given once for each player.
pub(super) fn read_cards(paths: &[PathBuf], card_of: Option<String>) -> Result<Vec<CardSource>> {
    paths.iter().map(|path| read_card_file(path, card_of.clone()).map(CardSource::File)).collect()
}

/// `-` is standard input.
fn read_card_file(path: &Path, card_of: Option<String>) -> Result<CardFile> {
    let is_piped = path == Path::new("-");
    let name = if is_piped { Path::new("standard input") } else { path };
    let failed = |cause| Error::reading(name, &cause);
    let mut stream: Box<dyn Read> =
        if is_piped { Box::new(io::stdin().lock()) } else { Box::new(File::open(path).map_err(failed)?) };
    let mut start = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut start).map_err(failed)?;
    let limit = if card_of.is_some() { Limit::GAMES } else { CardFile::limit(&start) };
    let bytes = read_bytes(start.chain(stream), name, limit).map_err(|error| match error.kind() {
        ErrorKind::Limit if limit.bytes < Limit::GAMES.bytes => Error::new(
            ErrorKind::Limit,
            message!(error.message(), "; to take one card from a longer sheet, add ", Key("card_of")),
        ),
        _ => error,
    })?;
    Ok(CardFile::new(name.display().to_string(), bytes.into(), card_of))
}

/// The files of a folder that have one of these extensions, in order of name, with `game-9` before `game-10`.
pub(super) fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let files =
        std::fs::read_dir(folder).map_err(|cause| Error::reading(folder, &cause))?.flatten().map(|file| file.path());
    let is_wanted =
        |path: &PathBuf| path.extension().is_some_and(|it| extensions.iter().any(|end| it.eq_ignore_ascii_case(end)));
    let mut paths: Vec<PathBuf> = files.filter(|path| is_wanted(path) && path.is_file()).collect();
    // A game that `save` has moved within its folder is there once, and not again through the link that it left.
    let real_folder = folder.canonicalize().ok();
    let is_listed = |target: PathBuf| target.parent() == real_folder.as_deref() && is_wanted(&target);
    paths.retain(|path| !(path.is_symlink() && path.canonicalize().is_ok_and(is_listed)));
    alphanumeric_sort::sort_path_slice(&mut paths);
    Ok(paths)
}

/// Notes that a file in a folder of games is skipped, because it does not read as a game.
pub(super) fn pass_over(engine: &Engine, error: &Error) {
    engine.work.note(message!("passed over ", error.message()));
}

/// Reads the named records and sheets, and those in each named folder. If none is named, it reads the games that `play`
/// has saved. Each comes with the name of its file. All are read before any is graded, so that an error in the last is
/// not found after a wait.
pub(super) fn read_games_if_any(
    engine: &Engine,
    rules: &RulesRequest,
    named: &[PathBuf],
    options: &SheetOptions,
) -> Result<Vec<(String, GameFile)>> {
    rules.check(engine)?;
    let saved: Vec<PathBuf> = games_folder().filter(|folder| named.is_empty() && folder.is_dir()).into_iter().collect();
    let read = |path: &Path| {
        let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
        rules.read_game_file(engine, &read_bytes(file, path, Limit::GAMES)?, Some(path), options)
    };
    // Under a low limit all are still read if they are few, so that the refusal can name what is enough.
    let mut games = Vec::new();
    let mut held = 0;
    let most = engine.work.max_memory.max(64 << 20);
    for given in named.iter().chain(&saved) {
        let paths = if given.is_dir() { files_in(given, &GAME_EXTENSIONS)? } else { vec![given.clone()] };
        for path in paths {
            match read(&path) {
                Ok(played) => {
                    let name = path.display().to_string();
                    held += played.bytes();
                    if held > most {
                        let name = quote(&name);
                        let held = size(held);
                        refuse!(Limit; "the games up to {name} take {held} of memory; name fewer, or raise ", Key("max_memory"));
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
    options: &SheetOptions,
) -> Result<Vec<(String, GameFile)>> {
    let games = read_games_if_any(engine, rules, named, options)?;
    if games.is_empty() {
        refuse!(
            Usage,
            "found no game record; name a record, a score sheet or a folder of them, or play a game with 'yahtzee play'"
        );
    }
    Ok(games)
}
