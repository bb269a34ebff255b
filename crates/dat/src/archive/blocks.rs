//! Records and directory nodes are stored as chains of blocks, each of which starts with the offset of the next.

use std::borrow::Cow;
use std::io;

use super::source::DatSource;
use crate::error::Fault;

/// The most bytes that one record may have, stored or inflated.
pub const MAX_RECORD_SIZE: u32 = 80 << 20;

/// The bytes of a block's link to the next.
pub(super) const LINK_SIZE: usize = 4;

/// Why some bytes could not be read. The archive adds its name to make an [`Error`](crate::Error).
pub(super) enum ReadError {
    Damaged(Fault),
    Source(io::Error),
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self::Damaged(fault)
    }
}

/// A file seen as linked blocks.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    source: &'a dyn DatSource,
    /// The bytes of data in each block.
    payload_size: usize,
}

impl<'a> Blocks<'a> {
    #[inline]
    pub(super) fn new(source: &'a dyn DatSource, block_size: u32) -> Self {
        Self { source, payload_size: block_size as usize - LINK_SIZE }
    }

    pub(super) fn file_size(self) -> u64 {
        self.source.size()
    }

    /// The first `size` bytes of the chain at `start`. They are borrowed if they lie in one block of a file in memory.
    #[inline]
    pub(super) fn chain(self, start: u32, size: u32) -> Result<Cow<'a, [u8]>, ReadError> {
        let Some(file) = self.source.as_bytes() else {
            let reader = CopyingReader { source: self.source, block: Vec::new() };
            return self.join(reader, start, checked_size(size, self.file_size())?).map(Cow::Owned);
        };
        let size = checked_size(size, file.len() as u64)?;
        if (1..=self.payload_size).contains(&size) {
            return Ok(Cow::Borrowed(borrow_block(file, start, size)?.payload));
        }
        self.join(file, start, size).map(Cow::Owned)
    }

    fn join(self, mut reader: impl BlockReader, start: u32, size: usize) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::with_capacity(size.min(1 << 20));
        let mut last = start;
        let mut next = start;
        while bytes.len() < size {
            let block = reader.block(next, self.payload_size.min(size - bytes.len()))?;
            bytes.extend_from_slice(block.payload);
            last = next;
            next = block.link;
        }
        // A chain that loops never ends, so only one whose last block has a link can have repeated that block.
        if next != 0 {
            let mut earlier = start;
            for _ in 1..size.div_ceil(self.payload_size) {
                if earlier == last {
                    return Err(Fault::ChainLoops.into());
                }
                earlier = reader.block(earlier, 0)?.link;
            }
        }
        Ok(bytes)
    }
}

#[inline]
fn checked_size(size: u32, file_size: u64) -> Result<usize, Fault> {
    let limit = file_size.min(MAX_RECORD_SIZE.into());
    if u64::from(size) > limit {
        Err(Fault::TooLarge { size: size.into(), limit })
    } else {
        Ok(size as usize)
    }
}

struct Block<'a> {
    /// The offset of the next block, or 0 at the end of a chain.
    link: u32,
    payload: &'a [u8],
}

/// The two ways to read blocks. It is a trait so that a file in memory pays no dynamic call for each block.
trait BlockReader {
    /// The block at `offset`, with the first `len` bytes of its payload.
    fn block(&mut self, offset: u32, len: usize) -> Result<Block<'_>, ReadError>;
}

#[inline]
fn borrow_block(file: &[u8], offset: u32, len: usize) -> Result<Block<'_>, Fault> {
    if offset == 0 {
        return Err(Fault::ChainEnds);
    }
    match file.get(offset as usize..).and_then(|rest| rest.split_first_chunk()) {
        Some((link, rest)) if rest.len() >= len => {
            Ok(Block { link: u32::from_le_bytes(*link), payload: &rest[..len] })
        }
        _ => Err(Fault::BlockOutside(offset)),
    }
}

impl BlockReader for &[u8] {
    #[inline]
    fn block(&mut self, offset: u32, len: usize) -> Result<Block<'_>, ReadError> {
        Ok(borrow_block(self, offset, len)?)
    }
}

struct CopyingReader<'a> {
    source: &'a dyn DatSource,
    /// The last block that was read.
    block: Vec<u8>,
}

impl BlockReader for CopyingReader<'_> {
    fn block(&mut self, offset: u32, len: usize) -> Result<Block<'_>, ReadError> {
        if offset == 0 {
            return Err(Fault::ChainEnds.into());
        }
        self.block.resize(LINK_SIZE + len, 0);
        if u64::from(offset) + self.block.len() as u64 > self.source.size() {
            return Err(Fault::BlockOutside(offset).into());
        }
        self.source.read_at(offset.into(), &mut self.block).map_err(ReadError::Source)?;
        let link = u32::from_le_bytes(std::array::from_fn(|index| self.block[index]));
        Ok(Block { link, payload: &self.block[LINK_SIZE..] })
    }
}
