//! Keeping a game's record on disk after every step, and never in place of another game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::files::{games_folder, read_file, records_in, save};
use crate::engine::Engine;
use crate::engine::request::RulesRequest;
use crate::game::Record;
use crate::text::{Error, Limit, Result, refuse};

pub(super) struct Saver {
    pub path: PathBuf,
    /// What the file holds, unless something else has written to it.
    written: String,
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
}

impl Saver {
    /// Takes `wanted`, or else the next free name among the saved games.
    pub fn create(wanted: Option<&Path>, record: &Record) -> Result<Self> {
        let written = record.to_string();
        if let Some(path) = wanted {
            return match write_new(path, &written) {
                Ok(()) => Ok(Self { path: path.to_owned(), written }),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                    refuse!(Usage, "'{}' exists; go on with it through --resume, or name a new file", path.display())
                }
                Err(cause) => Err(Error::writing(path, &cause)),
            };
        }
        let Some(folder) = games_folder() else {
            refuse!(Write, "there is no home folder to save the game in; add --out FILE")
        };
        let cannot = |path: &Path, cause| {
            Error::writing(path, &cause).within("saving the game (--out FILE chooses another place)")
        };
        fs::create_dir_all(&folder).map_err(|cause| cannot(&folder, cause))?;
        let number_of = |path: &PathBuf| path.file_stem()?.to_str()?.strip_prefix("game-")?.parse::<u32>().ok();
        let mut number = u64::from(records_in(&folder)?.iter().filter_map(number_of).max().unwrap_or(0));
        loop {
            number += 1;
            let path = folder.join(format!("game-{number:04}.txt"));
            match write_new(&path, &written) {
                Ok(()) => return Ok(Self { path, written }),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(cannot(&path, cause)),
            }
        }
    }

    /// Saves the record. If the file has changed meanwhile, as when a game is resumed twice, it moves to a new one.
    pub fn save(&mut self, record: &Record) -> Result<()> {
        if read_file(&self.path, Limit::RECORD).is_ok_and(|text| text != self.written) {
            *self = Self::create(None, record)?;
        }
        let text = record.to_string();
        if text != self.written {
            save(&self.path, &text)?;
            self.written = text;
        }
        Ok(())
    }
}

/// Opens the named game, or else the unfinished one that was saved last.
pub(super) fn resume(named: Option<&Path>, engine: &Engine, rules: &RulesRequest) -> Result<(Record, Saver)> {
    let mut paths = match named {
        Some(path) => vec![path.to_owned()],
        None => games_folder()
            .filter(|folder| folder.is_dir())
            .map(|folder| records_in(&folder))
            .transpose()?
            .unwrap_or_default(),
    };
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|about| about.modified()).ok());

    for path in paths.into_iter().rev() {
        let written = read_file(&path, Limit::RECORD)?;
        let record = rules.read_record(engine, &written, Some(&path))?;
        if named.is_some() || !record.replay()?.is_over() {
            return Ok((record, Saver { written, path }));
        }
    }
    refuse!(
        Usage,
        "there is no unfinished game to resume; start one with 'yahtzee play', or name a record after --resume"
    )
}
