//! The B-tree of entries, decoded only as far as it is searched.

use std::sync::OnceLock;

use arwic_wire::{DataId, Plain, Reader, Wire};

use super::blocks::{Blocks, ReadError};
use crate::error::Fault;

pub(super) const MAX_ENTRIES: usize = 61;
pub(super) const CHILD_SLOTS: usize = MAX_ENTRIES + 1;
const ENTRY_SIZE: usize = 24;
pub(super) const NODE_SIZE: usize = 4 * CHILD_SLOTS + 4 + MAX_ENTRIES * ENTRY_SIZE;
pub(super) const COMPRESSED: u16 = 1;

/// Far deeper than any real tree: four billion ids in half-full nodes need seven levels.
const MAX_DEPTH: usize = 32;
/// Uninitialised memory, which some writers leave in a leaf's first child slot.
const UNINITIALISED: u32 = 0xCDCD_CDCD;

/// What the directory says of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Wire)]
#[non_exhaustive]
pub struct Entry {
    /// Bit 0: compressed.
    pub flags: u16,
    /// Version of the record's layout.
    pub version: u16,
    /// The record's id.
    pub id: DataId,
    /// Where its first block is.
    pub offset: u32,
    /// Stored length in bytes.
    pub size: u32,
    /// When it was written, in Unix time.
    pub date: u32,
    /// The patch that wrote it.
    pub iteration: u32,
}

impl Entry {
    /// Whether the record is stored as a zlib stream.
    pub fn is_compressed(&self) -> bool {
        self.flags & COMPRESSED != 0
    }
}

/// A node and those below it. It is decoded when a search first reaches it, and then kept, because in the file it
/// is spread over several blocks.
pub(super) struct Subtree {
    offset: u32,
    node: OnceLock<Box<Node>>,
}

struct Node {
    /// A compact copy of the entries' ids for searching, padded with `u32::MAX`.
    ids: [u32; 64],
    entries: Vec<Entry>,
    /// Empty in a leaf.
    children: Vec<Subtree>,
}

impl Node {
    fn read(blocks: Blocks<'_>, offset: u32) -> Result<Self, ReadError> {
        let bytes = blocks.chain(offset, NODE_SIZE as u32)?;
        let mut reader = Reader::new(&bytes);
        let (offsets, count): ([u32; CHILD_SLOTS], u32) = reader.read().map_err(Fault::from)?;
        if count as usize > MAX_ENTRIES {
            return Err(Fault::NodeCount(count).into());
        }
        let entries: Vec<Entry> = reader.items::<Plain, _>(count as usize).map_err(Fault::from)?;
        let children = if matches!(offsets[0], 0 | UNINITIALISED) { &[] } else { &offsets[..=entries.len()] };
        Ok(Self {
            ids: std::array::from_fn(|index| entries.get(index).map_or(u32::MAX, |entry| entry.id.0)),
            children: children.iter().copied().map(Subtree::at).collect(),
            entries,
        })
    }
}

impl Subtree {
    pub(super) fn at(offset: u32) -> Self {
        Self { offset, node: OnceLock::new() }
    }

    #[inline]
    pub(super) fn find(&self, blocks: Blocks<'_>, id: DataId) -> Result<Option<Entry>, ReadError> {
        let mut subtree = self;
        for _ in 0..MAX_DEPTH {
            let node = match subtree.node.get() {
                Some(node) => node,
                None => subtree.load(blocks)?,
            };
            // Counting the smaller ids is faster than a binary search, because it has no branches.
            let index = node.ids.iter().map(|&own| u32::from(own < id.0)).sum::<u32>() as usize;
            if node.ids[index] == id.0 && index < node.entries.len() {
                return Ok(Some(node.entries[index]));
            }
            let Some(child) = node.children.get(index) else { return Ok(None) };
            subtree = child;
        }
        Err(Fault::Directory.into())
    }

    #[cold]
    fn load(&self, blocks: Blocks<'_>) -> Result<&Node, ReadError> {
        let node = Node::read(blocks, self.offset)?;
        Ok(self.node.get_or_init(|| Box::new(node)))
    }

    /// Every entry, in order. No node is kept.
    pub(super) fn list(&self, blocks: Blocks<'_>) -> Result<Vec<Entry>, ReadError> {
        let mut walk =
            Walk { blocks, entries: Vec::new(), nodes_left: blocks.file_size() / NODE_SIZE as u64 };
        walk.visit(self.offset, 0)?;
        Ok(walk.entries)
    }
}

struct Walk<'a> {
    blocks: Blocks<'a>,
    entries: Vec<Entry>,
    /// The file has room for no more nodes than this, so a directory with more must loop.
    nodes_left: u64,
}

impl Walk<'_> {
    fn visit(&mut self, offset: u32, depth: usize) -> Result<(), ReadError> {
        let node = Node::read(self.blocks, offset)?;
        if depth == MAX_DEPTH || self.nodes_left == 0 {
            return Err(Fault::Directory.into());
        }
        self.nodes_left -= 1;
        for index in 0..=node.entries.len() {
            if let Some(child) = node.children.get(index) {
                self.visit(child.offset, depth + 1)?;
            }
            if let Some(&entry) = node.entries.get(index) {
                if self.entries.last().is_some_and(|last| last.id >= entry.id) {
                    return Err(Fault::Directory.into());
                }
                self.entries.push(entry);
            }
        }
        Ok(())
    }
}
