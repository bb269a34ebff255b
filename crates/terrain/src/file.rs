//! Loading and saving map files. A save that fails leaves the old file as it was.

use crate::{Map, MapError};
use arwic_common::file::AtomicFile;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Write};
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
    let file = match overwrite {
        Overwrite::Yes => AtomicFile::new(path),
        Overwrite::No => AtomicFile::new(path).no_overwrite(),
    };
    file.write(write).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => MapError::Exists(path.into()),
        _ => MapError::Write { path: path.into(), cause },
    })
}
