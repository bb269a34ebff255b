//! The container format, read and written.

mod blocks;
mod directory;
mod header;
mod reader;
mod source;
mod writer;

pub use blocks::MAX_RECORD_SIZE;
pub use directory::Entry;
pub use header::Header;
pub use reader::Archive;
pub use source::DatSource;
pub use writer::ArchiveWriter;
