//! Why a map could not be made, read or written.

use crate::{ChunkId, MAX_SIDE};
use std::io;
use std::path::PathBuf;

/// Why a map could not be made, read or written.
#[derive(Debug, thiserror::Error)]
pub enum MapError {
    /// A side is too short or too long.
    #[error("a map cannot be {width} x {height}: each side must be from 1 to {MAX_SIDE}")]
    Size {
        /// The width asked for.
        width: i64,
        /// The height asked for.
        height: i64,
    },
    /// Text that is not what its format allows.
    #[error("line {line}, column {column}: {message}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// Counted in characters from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// A file that is wrong as a whole.
    #[error("{0}")]
    Invalid(String),
    /// Bytes that are not a chunk of this map.
    #[error("chunk {},{} is damaged or belongs to another map", .0.x, .0.y)]
    Chunk(ChunkId),
    /// A file is in the way, and was left as it is.
    #[error("{} already exists, and was left as it is", .0.display())]
    Exists(PathBuf),
    /// Reading failed.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// A file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What was wrong with it.
        cause: Box<MapError>,
    },
    /// A file could not be written. An older file of that name is unchanged.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}
