//! Writes a file whole or not at all, by writing a temporary file beside it and renaming that. [`replace`] is for the
//! user's data, and [`write_and_rename`] lets the caller choose whether to sync. A temporary file is locked while it is
//! written, so [`remove_abandoned`] can tell which were left by a killed run.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use crate::text::Error;

/// How the name of a file that is still being written begins.
pub(crate) const UNFINISHED: &str = ".yahtzee-unfinished-";
/// How the name of a game's lock begins.
pub(crate) const LOCK: &str = ".yahtzee-lock-";
/// An empty file that is younger than this may be about to be locked by the run that made it.
const JUST_MADE: Duration = Duration::from_secs(10);

/// Removes what killed runs have left in a folder. A live run holds a lock on each of its files.
pub(crate) fn remove_abandoned(folder: &Path) {
    let is_ours = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let has_our_name = [UNFINISHED, LOCK].iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()));
        let is_old =
            |metadata: &fs::Metadata| metadata.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age > JUST_MADE));
        has_our_name
            && entry.metadata().is_ok_and(|metadata| metadata.is_file() && (metadata.len() > 0 || is_old(&metadata)))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_ours) {
        if let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes the user's data, which has to outlast a power cut. A failure or a kill leaves the old file as it was.
pub(crate) fn replace<E: From<Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
) -> Result<(), E> {
    remove_abandoned(folder_of(path));
    write_and_rename(path, File::sync_all, write).map_err(|cause| Error::writing(path, &cause))?
}

/// Writes a file beside `path`, calls `sync` on it, and renames it. The inner error is `write`'s own, and leaves `path`
/// as it was.
pub(crate) fn write_and_rename<E>(
    path: &Path,
    sync: fn(&File) -> io::Result<()>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
) -> io::Result<Result<(), E>> {
    let old = fs::metadata(path).ok();
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|written| out.flush().map(|()| written))
    };
    // A device or a pipe is written to; a rename would put a file in its place.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::options().write(true).open(path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // A link keeps pointing at its file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    // `File::create_new` gives the usual permissions, where tempfile's own would be private.
    let new = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder_of(&target), |name| File::create_new(name))?;
    // Where files cannot be locked, none is ever taken for abandoned.
    new.as_file().lock().ok();
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    let written = fill(new.as_file())?;
    if written.is_ok() {
        sync(new.as_file())?;
        new.persist(&target)?;
    }
    Ok(written)
}
