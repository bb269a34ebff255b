//! One DAT file: a header, chains of blocks, and a B-tree directory of the records in them.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::path::Path;

use arwic_wire::DataId;

use super::blocks::{Blocks, MAX_RECORD_SIZE, ReadError};
use super::directory::{Entry, Subtree};
use super::header::Header;
use super::source::{DatSource, InMemory, map_file};
use crate::error::{Error, Fault, Result};
use crate::record::Record;
use crate::records::Iterations;
use crate::role::Role;

/// One DAT file. Opening reads the header alone; a lookup decodes only the directory nodes that it passes through.
pub struct Archive {
    name: String,
    header: Header,
    directory: Subtree,
    source: Box<dyn DatSource>,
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
        let map = map_file(path).map_err(|cause| Error::Open { path: path.to_owned(), cause })?;
        Self::from_bytes(path.file_name().unwrap_or_default().to_string_lossy(), map)
    }

    /// Opens the file of that role in a folder, if there is one. Any language serves where English is missing.
    pub fn open_in(folder: &Path, role: Role) -> Result<Option<Self>> {
        let listing = folder.read_dir().map_err(|cause| Error::Folder { path: folder.to_owned(), cause })?;
        let ranked = listing
            .flatten()
            .filter_map(|entry| Some((role.rank_file_name(entry.file_name().to_str()?)?, entry.path())));
        ranked.min().map(|(_, path)| Self::open(path)?.expect_role(role)).transpose()
    }

    /// Reads an archive that is already in memory. `name` stands for it in errors.
    pub fn from_bytes(
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::from_source(name, InMemory(bytes))
    }

    /// Reads an archive from any source, a piece at a time. `name` stands for it in errors.
    pub fn from_source(name: impl Into<String>, source: impl DatSource) -> Result<Self> {
        let name = name.into();
        let header = Header::read(&source).map_err(|error| named_error(&name, None, error))?;
        Ok(Self { name, header, directory: Subtree::at(header.root), source: Box::new(source) })
    }

    /// Fails unless the header says that this is the `wanted` file.
    pub(crate) fn expect_role(self, wanted: Role) -> Result<Self> {
        let found = self.role();
        if found != wanted {
            return Err(Error::Archive { file: self.name, fault: Fault::WrongRole { found, wanted } });
        }
        Ok(self)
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
        self.header.role()
    }

    /// The patches that the file has had.
    pub fn iterations(&self) -> Result<Iterations> {
        self.get(Iterations::ID)
    }

    /// The directory's entry for `id`, which may be that of an empty record.
    pub fn entry(&self, id: DataId) -> Result<Option<Entry>> {
        self.directory.find(self.blocks(), id).map_err(|error| named_error(&self.name, Some(id), error))
    }

    /// Every entry, in ascending order of id.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.directory.list(self.blocks()).map_err(|error| named_error(&self.name, None, error))
    }

    /// A record's uncompressed bytes, borrowed if they lie in one block in memory. An empty record counts as absent.
    pub fn bytes(&self, id: DataId) -> Result<Option<Cow<'_, [u8]>>> {
        self.entry(id)?.filter(|entry| entry.size > 0).map(|entry| self.entry_bytes(&entry)).transpose()
    }

    /// The uncompressed bytes of one of this archive's entries.
    pub fn entry_bytes(&self, entry: &Entry) -> Result<Cow<'_, [u8]>> {
        let stored = self.blocks().chain(entry.offset, entry.size);
        let stored = stored.map_err(|error| named_error(&self.name, Some(entry.id), error))?;
        if entry.is_compressed() && entry.size > 0 {
            return inflate(&stored).map(Cow::Owned).map_err(|fault| self.damaged(entry.id, fault));
        }
        Ok(stored)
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
        Blocks::new(&*self.source, self.header.block_size)
    }
}

/// Adds the file's name to a failure, and the id of the record that was being read.
#[cold]
fn named_error(file: &str, record: Option<DataId>, error: ReadError) -> Error {
    let file = file.to_owned();
    match (error, record) {
        (ReadError::Source(cause), _) => Error::Read { file, cause },
        (ReadError::Damaged(fault), Some(id)) => Error::Record { file, id, fault },
        (ReadError::Damaged(fault), None) => Error::Archive { file, fault },
    }
}

/// A compressed record is its inflated length and then a zlib stream.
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
