//! The header, which says which of the game's files an archive is and where its directory starts.

use super::blocks::ReadError;
use super::source::DatSource;
use crate::error::Fault;
use crate::role::Role;

pub(super) const HEADER_OFFSET: usize = 0x140;
pub(super) const MIN_BLOCK_SIZE: u32 = 32;
pub(super) const MAX_BLOCK_SIZE: u32 = 1 << 20;

const MAGIC: u32 = 0x5442;
const HIGH_RES_SUBSET: u32 = 0x6946_6948;
const WRITTEN_MINOR_VERSION: u32 = 6657;

/// The header is this many 32-bit words, and each field is at one of these indices.
mod word {
    pub(super) const COUNT: usize = 20;
    pub(super) const MAGIC: usize = 0;
    pub(super) const BLOCK_SIZE: usize = 1;
    pub(super) const FILE_SIZE: usize = 2;
    pub(super) const DATA_SET: usize = 3;
    pub(super) const SUBSET: usize = 4;
    pub(super) const ROOT: usize = 8;
    pub(super) const ENGINE_VERSION: usize = 13;
    pub(super) const MINOR_VERSION: usize = 19;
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
    /// The header that the retail file of this role has.
    pub(super) fn new(role: Role, block_size: u32, root: u32) -> Self {
        let (data_set, subset, engine_version) = match role {
            Role::Portal => (1, 0, 110),
            Role::Cell => (2, 1, 22),
            Role::Language => (3, 1, 110),
            Role::HighRes => (1, HIGH_RES_SUBSET, 110),
        };
        Self { block_size, data_set, subset, root, engine_version, minor_version: WRITTEN_MINOR_VERSION }
    }

    pub(super) fn role(&self) -> Role {
        match (self.data_set, self.subset) {
            (2, _) => Role::Cell,
            (3, _) => Role::Language,
            (_, HIGH_RES_SUBSET) => Role::HighRes,
            _ => Role::Portal,
        }
    }

    pub(super) fn read(source: &impl DatSource) -> Result<Self, ReadError> {
        let mut words = [[0; 4]; word::COUNT];
        if source.size() < (HEADER_OFFSET + size_of_val(&words)) as u64 {
            return Err(Fault::NoHeader.into());
        }
        source.read_at(HEADER_OFFSET as u64, words.as_flattened_mut()).map_err(ReadError::Source)?;
        let words = words.map(u32::from_le_bytes);
        if words[word::MAGIC] != MAGIC {
            return Err(Fault::NoHeader.into());
        }
        let block_size = words[word::BLOCK_SIZE];
        if block_size % 4 != 0 || !(MIN_BLOCK_SIZE..=MAX_BLOCK_SIZE).contains(&block_size) {
            return Err(Fault::BlockSize(block_size).into());
        }
        Ok(Self {
            block_size,
            data_set: words[word::DATA_SET],
            subset: words[word::SUBSET],
            root: words[word::ROOT],
            engine_version: words[word::ENGINE_VERSION],
            minor_version: words[word::MINOR_VERSION],
        })
    }

    pub(super) fn encode(&self, file_size: u32) -> Vec<u8> {
        let mut words = [0; word::COUNT];
        words[word::MAGIC] = MAGIC;
        words[word::BLOCK_SIZE] = self.block_size;
        words[word::FILE_SIZE] = file_size;
        words[word::DATA_SET] = self.data_set;
        words[word::SUBSET] = self.subset;
        words[word::ROOT] = self.root;
        words[word::ENGINE_VERSION] = self.engine_version;
        words[word::MINOR_VERSION] = self.minor_version;
        words.map(u32::to_le_bytes).concat()
    }
}
