//! Writes a whole archive at once.

use std::collections::BTreeMap;
use std::io::Write;

use arwic_wire::DataId;

use super::blocks::LINK_SIZE;
use super::directory::{CHILD_SLOTS, COMPRESSED, NODE_SIZE};
use super::header::{HEADER_OFFSET, Header, MAX_BLOCK_SIZE, MIN_BLOCK_SIZE};
use crate::record::Record;
use crate::records::Iterations;
use crate::role::Role;

const FIRST_BLOCK: usize = 1024;
const ENTRY_VERSION: u32 = 2;

type EntryWords = [u32; 6];

/// Collects records and lays them out as a DAT file. The same records always give the same bytes.
#[derive(Clone, Debug)]
pub struct ArchiveWriter {
    role: Role,
    block_size: u32,
    iteration: u32,
    records: BTreeMap<u32, (u16, Vec<u8>)>,
}

impl ArchiveWriter {
    /// An archive at iteration 1, with the block size of the retail file.
    pub fn new(role: Role) -> Self {
        let block_size = if role == Role::Cell { 256 } else { 1024 };
        Self { role, block_size, iteration: 1, records: BTreeMap::new() }
    }

    /// Sets the block size, rounded to one that readers accept.
    pub fn with_block_size(mut self, bytes: u32) -> Self {
        self.block_size = bytes.clamp(MIN_BLOCK_SIZE, MAX_BLOCK_SIZE).next_multiple_of(4);
        self
    }

    /// Sets the number of patches that the file claims.
    pub fn with_iteration(mut self, iteration: u32) -> Self {
        self.iteration = iteration;
        self
    }

    /// Adds or replaces a record.
    pub fn insert<T: Record>(&mut self, id: impl Into<DataId>, record: &T) {
        let id = id.into();
        self.insert_bytes(id, record.encode(id));
    }

    /// Adds or replaces a record that is already encoded.
    pub fn insert_bytes(&mut self, id: DataId, bytes: Vec<u8>) {
        self.records.insert(id.0, (0, bytes));
    }

    /// Adds or replaces an encoded record, and stores it compressed. ACE cannot read such a record.
    pub fn insert_compressed(&mut self, id: DataId, bytes: &[u8]) {
        let length = (bytes.len() as u32).to_le_bytes().to_vec();
        let mut encoder = flate2::write::ZlibEncoder::new(length, flate2::Compression::default());
        let stored = encoder.write_all(bytes).and_then(|()| encoder.finish());
        self.records.insert(id.0, (COMPRESSED, stored.expect("writing to memory cannot fail")));
    }

    /// The file's bytes.
    ///
    /// # Panics
    /// If they pass 4 GiB, which the format's offsets cannot reach.
    pub fn finish(mut self) -> Vec<u8> {
        if !self.records.contains_key(&Iterations::ID.0) {
            self.insert(Iterations::ID, &Iterations::up_to(self.iteration));
        }
        let mut file = BlockFile { bytes: vec![0; FIRST_BLOCK], block_size: self.block_size as usize };
        let entries: Vec<EntryWords> = (self.records.iter())
            .map(|(&id, (flags, bytes))| {
                let flags = ENTRY_VERSION << 16 | u32::from(*flags);
                [flags, id, file.chain(bytes), bytes.len() as u32, 0, self.iteration]
            })
            .collect();
        let mut capacity = CHILD_SLOTS;
        while capacity <= entries.len() {
            capacity *= CHILD_SLOTS;
        }
        let root = file.node(&entries, capacity / CHILD_SLOTS);
        let header = Header::new(self.role, self.block_size, root).encode(file.offset());
        file.bytes[HEADER_OFFSET..][..header.len()].copy_from_slice(&header);
        file.bytes
    }
}

struct BlockFile {
    bytes: Vec<u8>,
    block_size: usize,
}

impl BlockFile {
    fn offset(&self) -> u32 {
        u32::try_from(self.bytes.len()).expect("a DAT file holds at most 4 GiB")
    }

    /// Appends data as a chain of blocks, and returns the offset of the first.
    fn chain(&mut self, data: &[u8]) -> u32 {
        let start = self.offset();
        let mut rest = data;
        loop {
            let end = self.bytes.len() + self.block_size;
            let (payload, later) = rest.split_at(rest.len().min(self.block_size - LINK_SIZE));
            rest = later;
            let link = if rest.is_empty() { 0 } else { end as u32 };
            self.bytes.extend_from_slice(&link.to_le_bytes());
            self.bytes.extend_from_slice(payload);
            self.bytes.resize(end, 0);
            if rest.is_empty() {
                return start;
            }
        }
    }

    /// Writes a subtree whose children each hold fewer than `child_span` entries: a leaf if that is 1.
    fn node(&mut self, entries: &[EntryWords], child_span: usize) -> u32 {
        let mut children = [0; CHILD_SLOTS];
        let mut own = Vec::new();
        if child_span == 1 {
            own.extend_from_slice(entries);
        } else {
            // Each child takes its entries and the separator after them, shared out evenly.
            let slots = entries.len() + 1;
            let count = slots.div_ceil(child_span);
            for (index, child) in children.iter_mut().enumerate().take(count) {
                let start = slots * index / count;
                let end = slots * (index + 1) / count - 1;
                *child = self.node(&entries[start..end], child_span / CHILD_SLOTS);
                own.extend(entries.get(end));
            }
        }
        let words = children.into_iter().chain([own.len() as u32]).chain(own.into_iter().flatten());
        let mut bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        bytes.resize(NODE_SIZE, 0);
        self.chain(&bytes)
    }
}
