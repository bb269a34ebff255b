//! Where a client keeps blobs between runs.

use arwic_wire::Digest;
use std::io;
use std::panic::RefUnwindSafe;

/// Storage for the pieces of worlds that a client has fetched: a folder on a desktop, or whatever another platform has.
///
/// A store is not trusted and promises nothing. Whatever it returns is checked against its name, and it may drop any
/// blob at any time, which is how it must keep its own size within bounds.
pub trait BlobStore: Send + Sync + RefUnwindSafe + 'static {
    /// The bytes stored under a name, or `None` if there are none or they cannot be read.
    /// No valid blob is longer than `max_bytes`, so it need not read more than that.
    fn read(&self, name: Digest, max_bytes: usize) -> Option<Vec<u8>>;

    /// Stores bytes under a name, in place of any others. After a failure the blob is fetched again in the next run.
    fn write(&self, name: Digest, bytes: &[u8]) -> io::Result<()>;
}
