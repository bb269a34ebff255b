//! Files on disk. A save is whole or it is nothing.

use crate::{Map, MapError};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::path::Path;

/// Whether a file that is already there may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Replace it.
    Yes,
    /// Leave it, and fail with [`MapError::Exists`].
    No,
}

impl Map {
    /// Reads a map file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, MapError> {
        read_file(path.as_ref(), Self::read)
    }

    /// Writes a map file through [`write_atomically`].
    pub fn save(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), MapError> {
        write_atomically(path.as_ref(), overwrite, |out| self.write(out))
    }
}

/// Opens a file for `read`, and names it in any error.
pub(crate) fn read_file<T>(
    path: &Path,
    read: impl FnOnce(BufReader<File>) -> Result<T, MapError>,
) -> Result<T, MapError> {
    let result =
        File::open(path).map_err(MapError::Io).and_then(|file| read(BufReader::with_capacity(1 << 16, file)));
    result.map_err(|cause| MapError::Read { path: path.into(), cause: cause.into() })
}

/// Has `write` fill a temporary file beside `path`, syncs that, and renames it.
///
/// If anything fails, the old file is as it was. A link is followed, and the old file's permissions are kept.
pub fn write_atomically(
    path: &Path,
    overwrite: Overwrite,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), MapError> {
    replace(path, overwrite, write).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => MapError::Exists(path.into()),
        _ => MapError::Write { path: path.into(), cause },
    })
}

fn replace(
    path: &Path,
    overwrite: Overwrite,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if overwrite == Overwrite::No && path.symlink_metadata().is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    // Made here, so that it gets the user's usual permissions and not a temporary file's private ones.
    let temporary =
        tempfile::Builder::new().prefix(".arwic-").make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, temporary.as_file());
    write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    match overwrite {
        Overwrite::Yes => temporary.persist(&path)?,
        Overwrite::No => temporary.persist_noclobber(&path)?,
    };
    // Makes the rename itself last through a power cut, on the systems that can open a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
