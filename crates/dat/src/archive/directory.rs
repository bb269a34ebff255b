//! The B-tree of entries, searched where it lies in the file.

use std::cmp::Ordering;

use arwic_wire::DataId;

use super::{Blocks, LINK_SIZE, MIN_BLOCK_SIZE, word};
use crate::Fault;

pub(super) const MAX_ENTRIES: usize = 61;
pub(super) const CHILD_SLOTS: usize = MAX_ENTRIES + 1;
const COUNT_AT: usize = 4 * CHILD_SLOTS;
const ENTRIES_AT: usize = COUNT_AT + 4;
const ENTRY_SIZE: usize = 24;
pub(super) const NODE_SIZE: usize = ENTRIES_AT + MAX_ENTRIES * ENTRY_SIZE;
pub(super) const COMPRESSED: u16 = 1;

const MAX_NODE_BLOCKS: usize = NODE_SIZE.div_ceil(MIN_BLOCK_SIZE as usize - LINK_SIZE);
/// Far deeper than any real tree: four billion ids in half-full nodes need seven levels.
const MAX_DEPTH: usize = 32;
/// Uninitialised memory, which some writers leave in a leaf's first child slot.
const JUNK: u32 = 0xCDCD_CDCD;

/// What the directory says of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The record's id.
    pub id: DataId,
    /// Bit 0: compressed.
    pub flags: u16,
    /// Version of the record's layout.
    pub version: u16,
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

/// A node whose blocks have been found but not copied.
struct Node<'a> {
    blocks: Blocks<'a>,
    offsets: [u32; MAX_NODE_BLOCKS],
    count: usize,
}

impl<'a> Node<'a> {
    #[inline]
    fn at(blocks: Blocks<'a>, offset: u32) -> Result<Self, Fault> {
        let mut node = Self { blocks, offsets: [0; MAX_NODE_BLOCKS], count: 0 };
        let (mut next, mut found, mut needed) = (offset, 0, ENTRIES_AT);
        let mut index = 0;
        while found < needed {
            node.offsets[index] = next;
            next = blocks.block(next, 0)?.0;
            index += 1;
            if found <= COUNT_AT && COUNT_AT < found + blocks.payload {
                let count = node.word(COUNT_AT)?;
                node.count = count as usize;
                if node.count > MAX_ENTRIES {
                    return Err(Fault::NodeCount(count));
                }
                needed += node.count * ENTRY_SIZE;
            }
            found += blocks.payload;
        }
        Ok(node)
    }

    /// Payloads are a multiple of four bytes long, so no word straddles two blocks.
    #[inline]
    fn word(&self, at: usize) -> Result<u32, Fault> {
        let (at, payload) = (at as u32, self.blocks.payload as u32);
        let block = self.offsets[(at / payload) as usize];
        match word(self.blocks.file, block as usize + LINK_SIZE + (at % payload) as usize) {
            Some(word) => Ok(word),
            None => Err(Fault::BlockOutside(block)),
        }
    }

    fn is_leaf(&self) -> Result<bool, Fault> {
        Ok(matches!(self.word(0)?, 0 | JUNK))
    }

    fn child(&self, index: usize) -> Result<u32, Fault> {
        self.word(4 * index)
    }

    #[inline]
    fn id(&self, index: usize) -> Result<u32, Fault> {
        self.word(ENTRIES_AT + index * ENTRY_SIZE + 4)
    }

    #[inline]
    fn entry(&self, index: usize) -> Result<Entry, Fault> {
        let field = |field: usize| self.word(ENTRIES_AT + index * ENTRY_SIZE + 4 * field);
        let flags = field(0)?;
        Ok(Entry {
            flags: flags as u16,
            version: (flags >> 16) as u16,
            id: DataId(field(1)?),
            offset: field(2)?,
            size: field(3)?,
            date: field(4)?,
            iteration: field(5)?,
        })
    }

    /// The index of the entry with `id`, or else that of the child to descend to.
    #[inline]
    fn search(&self, id: u32) -> Result<Result<usize, usize>, Fault> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = (low + high) / 2;
            match self.id(middle)?.cmp(&id) {
                Ordering::Equal => return Ok(Ok(middle)),
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
            }
        }
        Ok(Err(low))
    }
}

pub(super) fn find(blocks: Blocks<'_>, root: u32, id: DataId) -> Result<Option<Entry>, Fault> {
    let mut offset = root;
    for _ in 0..MAX_DEPTH {
        let node = Node::at(blocks, offset)?;
        match node.search(id.0)? {
            Ok(index) => return node.entry(index).map(Some),
            Err(_) if node.is_leaf()? => return Ok(None),
            Err(index) => offset = node.child(index)?,
        }
    }
    Err(Fault::Directory)
}

pub(super) fn list(blocks: Blocks<'_>, root: u32) -> Result<Vec<Entry>, Fault> {
    let mut walk = Walk { blocks, entries: Vec::new(), nodes_left: blocks.file.len() / blocks.payload + 1 };
    walk.visit(root, 0)?;
    Ok(walk.entries)
}

struct Walk<'a> {
    blocks: Blocks<'a>,
    entries: Vec<Entry>,
    nodes_left: usize,
}

impl Walk<'_> {
    fn visit(&mut self, offset: u32, depth: usize) -> Result<(), Fault> {
        if depth == MAX_DEPTH || self.nodes_left == 0 {
            return Err(Fault::Directory);
        }
        self.nodes_left -= 1;
        let node = Node::at(self.blocks, offset)?;
        let leaf = node.is_leaf()?;
        for index in 0..=node.count {
            if !leaf {
                self.visit(node.child(index)?, depth + 1)?;
            }
            if index < node.count {
                let entry = node.entry(index)?;
                if self.entries.last().is_some_and(|last| last.id.0 >= entry.id.0) {
                    return Err(Fault::Directory);
                }
                self.entries.push(entry);
            }
        }
        Ok(())
    }
}
