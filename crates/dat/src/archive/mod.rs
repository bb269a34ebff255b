//! The container: a header, chains of blocks and a B-tree directory.

mod directory;
mod writer;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use arwic_wire::DataId;

use crate::{Error, Fault, Iterations, Record, Result};
pub use directory::Entry;
use directory::Subtree;
pub use writer::ArchiveWriter;

/// The most bytes that one record may have, stored or inflated.
pub const MAX_RECORD_SIZE: u32 = 80 << 20;

const HEADER_OFFSET: usize = 0x140;
const MAGIC: u32 = 0x5442;
const HIGH_RES_SUBSET: u32 = 0x6946_6948;
const MIN_BLOCK_SIZE: u32 = 32;
const MAX_BLOCK_SIZE: u32 = 1 << 20;
/// Each block starts with the offset of the next.
const LINK_SIZE: usize = 4;

/// Which of the game's four files an archive is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Models, images, animations and tables.
    Portal,
    /// Landblocks and interiors.
    Cell,
    /// Layouts and strings.
    Language,
    /// Larger versions of some images.
    HighRes,
}

impl Role {
    /// Every role, in the order that reports use.
    pub const ALL: [Self; 4] = [Self::Portal, Self::Cell, Self::Language, Self::HighRes];

    /// The name that the retail file has.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Portal => "client_portal.dat",
            Self::Cell => "client_cell_1.dat",
            Self::Language => "client_local_English.dat",
            Self::HighRes => "client_highres.dat",
        }
    }

    /// The iteration of the file when the retail game closed, which ACE expects.
    pub const fn retail_iteration(self) -> u32 {
        match self {
            Self::Portal => 2072,
            Self::Cell => 982,
            Self::Language => 994,
            Self::HighRes => 497,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Portal => "portal",
            Self::Cell => "cell",
            Self::Language => "language",
            Self::HighRes => "high-res",
        })
    }
}

/// The fields of the header that say what a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Header {
    /// Bytes in a block, its link included.
    pub block_size: u32,
    /// 1 portal or high-res, 2 cell, 3 language.
    pub data_set: u32,
    /// The region, the language, or the mark of the high-res file.
    pub subset: u32,
    /// Offset of the directory's root node.
    pub root: u32,
    /// Version of the engine that wrote the file.
    pub engine_version: u32,
    /// Minor version of the file format.
    pub minor_version: u32,
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, Fault> {
        let field = |index: usize| word(file, HEADER_OFFSET + 4 * index).ok_or(Fault::NoHeader);
        if field(0)? != MAGIC {
            return Err(Fault::NoHeader);
        }
        let block_size = field(1)?;
        if block_size % 4 != 0 || !(MIN_BLOCK_SIZE..=MAX_BLOCK_SIZE).contains(&block_size) {
            return Err(Fault::BlockSize(block_size));
        }
        Ok(Self {
            block_size,
            data_set: field(3)?,
            subset: field(4)?,
            root: field(8)?,
            engine_version: field(13)?,
            minor_version: field(19)?,
        })
    }
}

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// One DAT file. Opening reads the header alone; a read decodes only the nodes of the directory on its way.
pub struct Archive {
    name: String,
    header: Header,
    directory: Subtree,
    storage: Box<dyn AsRef<[u8]> + Send + Sync>,
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("name", &self.name).field("header", &self.header).finish()
    }
}

impl Archive {
    /// Maps a file into memory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let failed = |cause| Error::Open { path: path.to_owned(), cause };
        // Checked first, because opening a pipe would wait for a writer.
        if !path.metadata().map_err(failed)?.is_file() {
            return Err(failed(std::io::Error::other("it is not a file")));
        }
        let file = File::open(path).map_err(failed)?;
        // SAFETY: the map is only read, and every access is bounds-checked. As with any mapped file,
        // another program must not shorten it while it is open.
        let map = unsafe { memmap2::Mmap::map(&file) }.map_err(failed)?;
        Self::from_bytes(path.file_name().unwrap_or_default().to_string_lossy(), map)
    }

    /// Reads an archive that is already in memory. `name` stands for it in errors.
    pub fn from_bytes(
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self> {
        let name = name.into();
        match Header::read(bytes.as_ref()) {
            Ok(header) => {
                Ok(Self { name, header, directory: Subtree::at(header.root), storage: Box::new(bytes) })
            }
            Err(fault) => Err(Error::Archive { file: name, fault }),
        }
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Which file the header says this is.
    pub fn role(&self) -> Role {
        match (self.header.data_set, self.header.subset) {
            (2, _) => Role::Cell,
            (3, _) => Role::Language,
            (_, HIGH_RES_SUBSET) => Role::HighRes,
            _ => Role::Portal,
        }
    }

    /// The patches that the file has had.
    pub fn iterations(&self) -> Result<Iterations> {
        self.get(Iterations::ID)
    }

    /// The directory's entry for `id`, which may be that of an empty record.
    pub fn entry(&self, id: DataId) -> Result<Option<Entry>> {
        self.directory.find(self.blocks(), id).map_err(|fault| self.damaged(id, fault))
    }

    /// Every entry, in ascending order of id.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.directory.list(self.blocks()).map_err(|fault| Error::Archive { file: self.name.clone(), fault })
    }

    /// A record's plain bytes, borrowed where they lie in one block. An empty record is absent.
    pub fn bytes(&self, id: DataId) -> Result<Option<Cow<'_, [u8]>>> {
        self.entry(id)?.filter(|entry| entry.size > 0).map(|entry| self.entry_bytes(&entry)).transpose()
    }

    /// The plain bytes of one of this archive's entries.
    pub fn entry_bytes(&self, entry: &Entry) -> Result<Cow<'_, [u8]>> {
        let stored = self.blocks().chain(entry.offset, entry.size);
        let plain = match entry.is_compressed() && entry.size > 0 {
            true => stored.and_then(|stored| inflate(&stored)).map(Cow::Owned),
            false => stored,
        };
        plain.map_err(|fault| self.damaged(entry.id, fault))
    }

    /// Decodes a record, if there is one.
    pub fn find<T: Record>(&self, id: DataId) -> Result<Option<T>> {
        let Some(bytes) = self.bytes(id)? else { return Ok(None) };
        crate::record::read(id, &bytes)
            .map(|(record, _)| Some(record))
            .map_err(|fault| self.damaged(id, fault))
    }

    /// Decodes a record that must be there.
    pub fn get<T: Record>(&self, id: DataId) -> Result<T> {
        self.find(id)?.ok_or_else(|| Error::Missing { file: self.name.clone(), id })
    }

    pub(crate) fn damaged(&self, id: DataId, fault: Fault) -> Error {
        Error::Record { file: self.name.clone(), id, fault }
    }

    fn blocks(&self) -> Blocks<'_> {
        Blocks { file: (*self.storage).as_ref(), payload: self.header.block_size as usize - LINK_SIZE }
    }
}

/// A file seen as linked blocks.
#[derive(Clone, Copy)]
struct Blocks<'a> {
    file: &'a [u8],
    payload: usize,
}

impl<'a> Blocks<'a> {
    /// The link of the block at `offset`, and the first `len` bytes of its payload.
    fn block(self, offset: u32, len: usize) -> Result<(u32, &'a [u8]), Fault> {
        if offset == 0 {
            return Err(Fault::ChainEnds);
        }
        let block = self.file.get(offset as usize..).and_then(|rest| rest.split_first_chunk());
        match block {
            Some((link, rest)) if rest.len() >= len => Ok((u32::from_le_bytes(*link), &rest[..len])),
            _ => Err(Fault::BlockOutside(offset)),
        }
    }

    fn chain(self, start: u32, size: u32) -> Result<Cow<'a, [u8]>, Fault> {
        let limit = (self.file.len() as u64).min(MAX_RECORD_SIZE.into());
        if u64::from(size) > limit {
            return Err(Fault::TooLarge { size: size.into(), limit });
        }
        let size = size as usize;
        if size == 0 {
            return Ok(Cow::Borrowed(&[]));
        }
        if size <= self.payload {
            return Ok(Cow::Borrowed(self.block(start, size)?.1));
        }
        let mut bytes = Vec::with_capacity(size.min(1 << 20));
        let (mut at, mut last) = (start, start);
        while bytes.len() < size {
            let (next, payload) = self.block(at, self.payload.min(size - bytes.len()))?;
            bytes.extend_from_slice(payload);
            (last, at) = (at, next);
        }
        // A chain that repeats a block never ends, so only one with a further link needs a second look.
        if at != 0 && self.reaches_early(start, last, size.div_ceil(self.payload) - 1) {
            return Err(Fault::ChainLoops);
        }
        Ok(Cow::Owned(bytes))
    }

    /// Whether `block` is among the first `count` blocks of the chain from `start`.
    fn reaches_early(self, start: u32, block: u32, count: usize) -> bool {
        std::iter::successors(Some(start), |&at| word(self.file, at as usize))
            .take(count)
            .any(|at| at == block)
    }
}

fn inflate(stored: &[u8]) -> Result<Vec<u8>, Fault> {
    let (size, stream) = stored.split_first_chunk().ok_or(Fault::Inflate)?;
    let size = u64::from(u32::from_le_bytes(*size));
    if size > MAX_RECORD_SIZE.into() {
        return Err(Fault::TooLarge { size, limit: MAX_RECORD_SIZE.into() });
    }
    let mut plain = Vec::new();
    match flate2::bufread::ZlibDecoder::new(stream).take(size + 1).read_to_end(&mut plain) {
        Ok(read) if read as u64 == size => Ok(plain),
        _ => Err(Fault::Inflate),
    }
}
