//! Keeps a game's record on disk. [`SavedGame::save`] is called after every step. It never overwrites another game, so
//! if something else has changed the file, the game moves to a new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::lock::GameLock;
use crate::cli::files::{files_in, games_folder, pass_over, read_file};
use crate::cli::output_file::OutputKind;
use crate::engine::Engine;
use crate::engine::request::RulesRequest;
use crate::game::Record;
use crate::store::atomic::{folder_of, write_and_rename};
use crate::text::{Error, Limit, Result, escape_controls, refuse};

pub(super) struct SavedGame {
    pub path: PathBuf,
    /// What the file holds, unless something else has written to it.
    on_disk: String,
    /// The game as the file has it, as this program would write it. A record that was typed by hand is left as it is
    /// until its game changes.
    saved: String,
    /// The game as it stands.
    pub latest: Record,
    failure: Option<Error>,
    _lock: GameLock,
}

impl SavedGame {
    /// Takes `wanted`, or else the next free name among the saved games.
    pub fn create(wanted: Option<&Path>, record: &Record) -> Result<Self> {
        if let Some(path) = wanted {
            OutputKind::RECORD.check_extension(path)?;
            let Some(saved_game) = Self::create_at(path, record)? else {
                refuse!(Usage, "'{}' exists; go on with it through --resume, or name a new file", path.display())
            };
            return Ok(saved_game);
        }
        let Some(folder) = games_folder() else {
            refuse!(Write, "there is no home folder to save the game in; add --out FILE")
        };
        let made = fs::create_dir_all(&folder).map_err(|cause| Error::writing(&folder, &cause));
        let saved_game = made.and_then(|()| Self::create_in(&folder, record));
        saved_game.map_err(|error| error.within("saving the game (--out FILE chooses another place)"))
    }

    fn create_in(folder: &Path, record: &Record) -> Result<Self> {
        let number_of = |path: &PathBuf| path.file_stem()?.to_str()?.strip_prefix("game-")?.parse::<u32>().ok();
        let mut number = u64::from(files_in(folder, &["txt"])?.iter().filter_map(number_of).max().unwrap_or(0));
        loop {
            number += 1;
            if let Some(saved_game) = Self::create_at(&folder.join(format!("game-{number:04}.txt")), record)? {
                return Ok(saved_game);
            }
        }
    }

    /// `None` if the name is taken.
    fn create_at(path: &Path, record: &Record) -> Result<Option<Self>> {
        let Some(lock) = GameLock::take(path) else { return Ok(None) };
        let text = record.to_string();
        let write = |mut file: File| {
            // A file that is cut short would read as a shorter game.
            file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).inspect_err(|_| drop(fs::remove_file(path)))
        };
        match File::create_new(path).and_then(write) {
            Ok(()) => Ok(Some(Self::of(path, text, record.clone(), lock))),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(None),
            Err(cause) => Err(Error::writing(path, &cause)),
        }
    }

    fn of(path: &Path, on_disk: String, latest: Record, lock: GameLock) -> Self {
        Self { path: path.to_owned(), on_disk, saved: latest.to_string(), latest, failure: None, _lock: lock }
    }

    /// Opens the named game, or else the unfinished one that was saved last.
    pub fn resume(named: Option<&Path>, engine: &Engine, rules: &RulesRequest) -> Result<Self> {
        let path = named.map_or_else(|| last_unfinished(engine, rules), |path| Ok(path.to_owned()))?;
        let Some(lock) = GameLock::take(&path) else {
            refuse!(Usage, "'{}' is being played in another terminal; go on there, or quit there first", path.display())
        };
        let on_disk = read_file(&path, Limit::RECORD)?;
        let record = rules.read_record(engine, &on_disk, Some(&path))?;
        Ok(Self::of(&path, on_disk, record, lock))
    }

    pub fn name(&self) -> String {
        escape_controls(&self.path.display().to_string())
    }

    /// Fails if the file is behind the game.
    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Saves the record. Returns whether it has moved to a new file, since something else has changed the old one.
    pub fn save(&mut self, record: &Record) -> bool {
        self.latest.clone_from(record);
        let text = record.to_string();
        if text == self.saved && self.path.exists() {
            self.failure = None;
        } else if read_file(&self.path, Limit::RECORD).is_ok_and(|found| found != self.on_disk) {
            return self.switch_to(Self::create(None, record));
        } else {
            let written = write_and_rename(&self.path, File::sync_all, |out| out.write_all(text.as_bytes()).map(Ok));
            self.failure = written.flatten().err().map(|cause| Error::writing(&self.path, &cause));
            if self.failure.is_none() {
                self.on_disk = text.clone();
                self.saved = text;
            }
        }
        false
    }

    /// Saves in a new file from now on, and leaves no stale copy to resume. The name is typed at a prompt, where no
    /// shell expands a `~`.
    pub fn move_to(&mut self, typed: &str, record: &Record) -> Result<()> {
        let at_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = at_home.unwrap_or_else(|| typed.into());
        OutputKind::RECORD.check_extension(&path)?;
        let Some(moved) = Self::create_at(&path, record)? else {
            refuse!(Usage, "'{}' exists; name a new file", path.display())
        };
        let old = std::mem::replace(self, moved);
        // A typed record that the game has not changed stays, and so does a file that something else has changed.
        if old.on_disk == old.saved && read_file(&old.path, Limit::RECORD).is_ok_and(|found| found == old.on_disk) {
            replace_with_link(&old.path, &path).ok();
        }
        Ok(())
    }

    /// Gives the next game a file beside the last.
    pub fn begin_next(&mut self, record: &Record) {
        // If no file can be made, these make the last game's file look changed, so that it is never written again.
        self.on_disk = String::new();
        self.saved = String::new();
        self.switch_to(Self::create_in(folder_of(&self.path), record));
    }

    fn switch_to(&mut self, other: Result<Self>) -> bool {
        match other {
            Ok(other) => *self = other,
            Err(failure) => self.failure = Some(failure),
        }
        self.failure.is_none()
    }
}

/// Puts a link to a game's new file in place of its old one, or nothing where the system makes no links.
fn replace_with_link(old: &Path, new: &Path) -> io::Result<()> {
    let new = new.canonicalize()?;
    // The old name may be a link itself, from an earlier move.
    let old = old.canonicalize()?;
    fs::remove_file(&old)?;
    #[cfg(unix)]
    std::os::unix::fs::symlink(new, old).ok();
    #[cfg(windows)]
    std::os::windows::fs::symlink_file(new, old).ok();
    Ok(())
}

/// A game that was never begun counts only if there is no other.
fn last_unfinished(engine: &Engine, rules: &RulesRequest) -> Result<PathBuf> {
    rules.check(engine)?;
    let folder = games_folder().filter(|folder| folder.is_dir());
    let mut paths = folder.map(|folder| files_in(&folder, &["txt"])).transpose()?.unwrap_or_default();
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|about| about.modified()).ok());
    let mut unbegun = None;
    for path in paths.into_iter().rev() {
        match read_file(&path, Limit::RECORD).and_then(|text| rules.read_record(engine, &text, Some(&path))) {
            Ok(record) if record.replay()?.is_over() => {}
            Ok(record) if record.is_begun()? => return Ok(path),
            Ok(_) => unbegun = unbegun.or(Some(path)),
            Err(error) => pass_over(engine, &error),
        }
    }
    let Some(path) = unbegun else {
        refuse!(
            Usage,
            "there is no unfinished game to resume; start one with 'yahtzee play', or name a record after --resume"
        )
    };
    Ok(path)
}
