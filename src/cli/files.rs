//! The user's files and folders.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::store::atomic::replace;
use crate::text::{Error, Limit, Result, read_stream, refuse};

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

/// The name and the text of a card's file, where `-` is standard input.
pub(super) fn read_card_file(path: &Path) -> Result<(String, String)> {
    if path == Path::new("-") {
        let name = "standard input";
        return Ok((name.to_owned(), read_stream(io::stdin().lock(), Path::new(name), Limit::CARD)?));
    }
    Ok((path.display().to_string(), read_file(path, Limit::CARD)?))
}

pub(super) fn save(path: &Path, text: &str) -> Result<()> {
    replace(path, |out| out.write_all(text.as_bytes()).map(Ok))
}

/// The `.txt` files of a folder, with `game-9` before `game-10`.
pub(super) fn records_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let files =
        std::fs::read_dir(folder).map_err(|cause| Error::reading(folder, &cause))?.flatten().map(|file| file.path());
    let mut paths: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"))).collect();
    paths.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    Ok(paths)
}

/// The files that were named, with each folder opened; without any, the games that `play` has saved.
pub(super) fn find_records(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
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
