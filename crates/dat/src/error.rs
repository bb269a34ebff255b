//! What can go wrong with an archive or one of its records.

use std::io;
use std::path::PathBuf;

use arwic_wire::{CellId, DataId, LandblockId};

use crate::role::Role;

/// The result of reading DAT files.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure that names its file and, where there is one, its record.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant says what its fields are")]
pub enum Error {
    /// The system would not list a folder.
    #[error("cannot read the DAT folder {}: {cause}; name the folder that holds client_portal.dat", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    /// A record belongs in a file that the set lacks.
    #[error("record {id} belongs in {file}, which is missing")]
    NoArchive { file: &'static str, id: DataId },
    /// The system would not open a file.
    #[error("cannot open {}: {cause}", path.display())]
    Open { path: PathBuf, cause: io::Error },
    /// A folder lacks a file that the game cannot do without.
    #[error("{} has no {file}; name the folder that holds the game's DAT files", folder.display())]
    MissingFile { folder: PathBuf, file: &'static str },
    /// The header or the directory is wrong.
    #[error("{file} is not a usable DAT file: {fault}")]
    Archive { file: String, fault: Fault },
    /// No such record.
    #[error("{file} has no record {id}")]
    Missing { file: String, id: DataId },
    /// The cell file lacks a landblock.
    #[error("{file} has no landblock {id}")]
    MissingLandblock { file: String, id: LandblockId },
    /// The cell file has a landblock, but not this room of it.
    #[error("{file} has no room {id} in landblock {}", id.landblock())]
    MissingRoom { file: String, id: CellId },
    /// The record is there but cannot be read.
    #[error("{file}: record {id} is damaged: {fault}")]
    Record { file: String, id: DataId, fault: Fault },
    /// A [`DatSource`](crate::DatSource) failed. The file itself may be sound.
    #[error("cannot read {file}: {cause}")]
    Read { file: String, cause: io::Error },
}

/// What is wrong with some stored bytes.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant says what it is")]
pub enum Fault {
    #[error("it has no DAT header")]
    NoHeader,
    #[error("its block size of {0} is not a multiple of 4 from 32 to 1048576")]
    BlockSize(u32),
    #[error("the block at {0:#x} lies outside the file, which may be cut short")]
    BlockOutside(u32),
    #[error("a chain of blocks ends early")]
    ChainEnds,
    #[error("a chain of blocks loops")]
    ChainLoops,
    #[error("a directory node claims {0} entries")]
    NodeCount(u32),
    #[error("its directory loops or is out of order")]
    Directory,
    #[error("it claims {size} bytes, over the limit of {limit}")]
    TooLarge { size: u64, limit: u64 },
    #[error("its compressed data does not inflate to the stated length")]
    Inflate,
    #[error("it is a {found} file where a {wanted} file belongs")]
    WrongRole { found: Role, wanted: Role },
    #[error("{0}")]
    Layout(#[from] arwic_wire::Error),
    #[error("{0} bytes are left over")]
    Leftover(usize),
    #[error("the id does not belong to a {0}")]
    WrongType(&'static str),
    #[error("pixel format {0:#x} is not supported")]
    PixelFormat(u32),
    #[error("an image of {0} x {1} is empty or over the limit of 4096 a side")]
    ImageSize(u32, u32),
    #[error("it has {found} bytes of pixels where {needed} are needed")]
    PixelsShort { found: usize, needed: usize },
    #[error("its indexed pixels have no palette")]
    NoPalette,
    #[error("its JPEG data does not decode: {0}")]
    Jpeg(String),
    #[error("element {0:#010X} inherits from itself")]
    LayoutCycle(u32),
    #[error("it inherits from element {element} of layout {layout}, which is not there")]
    LayoutBase { layout: DataId, element: DataId },
    #[error("it resolves to more elements, or deeper ones, than the limit")]
    LayoutTooLarge,
}
