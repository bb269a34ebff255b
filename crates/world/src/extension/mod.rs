//! How an authored world reaches a client.
//!
//! A server announces two hashes: that of its pack, and that of its map's index. The index lists the hash of each
//! sector of the map. A client asks for these blobs piece by piece, and believes none that fails its hash.

mod blob;
mod cache;
mod fetcher;
mod publisher;
mod sector;

pub use cache::Cache;
pub use fetcher::Fetcher;
pub use publisher::Publisher;

/// Rises with any change that an older client would misread.
pub(crate) const VERSION: u32 = 1;
/// The bytes in every piece of a blob but its last.
const PIECE: usize = 16 << 10;
/// The most objects that a client takes for one map.
pub(crate) const MAX_OBJECTS: usize = 1 << 20;
