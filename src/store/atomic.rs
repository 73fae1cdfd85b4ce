//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::text::Error;

/// How the name of a file that is still being written begins.
pub(crate) const UNFINISHED: &str = ".yahtzee-unfinished-";

/// Writes the user's data, which has to outlast a power cut. A failure or a kill leaves the old file as it was.
pub(crate) fn replace<E: From<Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
) -> Result<(), E> {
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
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` gives the usual permissions, where tempfile's own would be private.
    let new = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| File::create_new(name))?;
    old.map(|old| new.as_file().set_permissions(old.permissions())).transpose()?;
    let written = fill(new.as_file())?;
    if written.is_ok() {
        settle(new.as_file())?;
        new.persist(&target)?;
    }
    Ok(written)
}
