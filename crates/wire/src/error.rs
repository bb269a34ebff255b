//! Why bytes could not be read.

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What was wrong with the input, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} at offset {}", .0.1, .0.0)]
pub struct Error(Box<(usize, ErrorKind)>);

/// The cause of an [`Error`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ended; this many more bytes were needed.
    #[error("the data ends {0} bytes early")]
    Truncated(usize),
    /// This many bytes were not read.
    #[error("{0} bytes are left over")]
    LeftOver(usize),
    /// A list claims more items than the input could hold.
    #[error("a count of {0} is more than the data holds")]
    Count(usize),
    /// The named tag or flags word has a value that the layout does not know.
    #[error("unknown {0} {1:#X}")]
    Unknown(&'static str, u64),
    /// Values nest deeper than [`Reader::MAX_DEPTH`](crate::Reader::MAX_DEPTH).
    #[error("the data nests too deeply")]
    TooDeep,
    /// Anything else, in words.
    #[error("{0}")]
    Invalid(&'static str),
}

impl Error {
    /// An error at `offset` bytes from the start of the input.
    #[cold]
    pub fn new(offset: usize, kind: ErrorKind) -> Self {
        Self(Box::new((offset, kind)))
    }

    /// Bytes from the start of the input.
    pub fn offset(&self) -> usize {
        self.0.0
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.1
    }
}
