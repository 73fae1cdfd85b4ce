//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use crate::text::Error;

/// How the name of a file that is still being written begins.
pub(crate) const UNFINISHED: &str = ".yahtzee-unfinished-";
/// How the name of a game's lock begins.
pub(crate) const LOCK: &str = ".yahtzee-lock-";
/// An empty file that is younger may be one that its maker is about to lock.
const JUST_MADE: Duration = Duration::from_secs(10);

/// Removes what killed runs have left in a folder. A run that lives holds the lock of each such file.
pub(crate) fn remove_abandoned(folder: &Path) {
    let is_ours = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let has_our_name = [UNFINISHED, LOCK].iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()));
        let is_old =
            |about: &fs::Metadata| about.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age > JUST_MADE));
        has_our_name && entry.metadata().is_ok_and(|about| about.is_file() && (about.len() > 0 || is_old(&about)))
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

/// Writes beside `path`, settles that file, and renames it. A failure of `write`'s own is the inner one.
pub(crate) fn write_and_rename<E>(
    path: &Path,
    settle: fn(&File) -> io::Result<()>,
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
    old.map(|old| new.as_file().set_permissions(old.permissions())).transpose()?;
    let written = fill(new.as_file())?;
    if written.is_ok() {
        settle(new.as_file())?;
        new.persist(&target)?;
    }
    Ok(written)
}
