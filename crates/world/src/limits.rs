//! The version and the limit of the world extension that errors quote.

/// The version of the world extension. It rises with any change that an older client would misread.
pub(crate) const EXTENSION_VERSION: u32 = 1;
/// The most objects that a client takes for one map.
pub(crate) const MAX_OBJECTS: usize = 1 << 20;
