//! The three messages by which an Arwic server sends its world. Other servers and clients know none of them.

use crate::Wire;
use serde::{Serialize, Serializer};
use std::fmt;

/// The SHA-256 of a blob's plain bytes, which is also the blob's only name. It prints as 64 hexadecimal digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Wire)]
pub struct Digest(pub [u8; 32]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Message 0xA701, from the server: it has a world to send. Every version keeps this layout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Wire)]
pub struct WorldOffer {
    /// The extension's version.
    pub version: u32,
    /// The map's width, in points.
    pub width: u32,
    /// The map's height, in points.
    pub height: u32,
    /// The greatest difference in Z that one step may cross.
    pub step_limit: u32,
    /// The map's index, which names its chunks.
    pub map: Digest,
    /// The models and the kinds of object.
    pub pack: Digest,
}

/// Message 0xA702, from the client: asks for one piece of a blob.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Wire)]
pub struct WorldRequest {
    /// The blob.
    pub blob: Digest,
    /// Where the piece starts in the compressed blob.
    pub offset: u32,
}

/// Message 0xA703, from the server: answers one [`WorldRequest`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Wire)]
pub struct WorldPiece {
    /// The blob.
    pub blob: Digest,
    /// The length of the whole compressed blob, or 0 if the server has no such blob.
    pub total: u32,
    /// Where the piece starts.
    pub offset: u32,
    /// Part of a zlib stream.
    #[wire(len = u32)]
    pub bytes: Vec<u8>,
}
