//! A growing buffer of little-endian values.

use crate::{Codec, Wire};

/// Collects bytes. Alignment counts from the first one.
#[derive(Debug, Default, Clone)]
pub struct Writer(Vec<u8>);

impl Writer {
    /// An empty buffer with room for a small message.
    pub fn new() -> Self {
        Self(Vec::with_capacity(64))
    }

    /// How many bytes have been written.
    #[inline]
    pub fn position(&self) -> usize {
        self.0.len()
    }

    /// Appends raw bytes.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Appends `len` zero bytes.
    #[inline]
    pub fn zeros(&mut self, len: usize) {
        self.0.resize(self.0.len() + len, 0);
    }

    /// Pads to a multiple of 4.
    #[inline]
    pub fn align(&mut self) {
        self.zeros(self.0.len().wrapping_neg() % 4);
    }

    /// Appends a value in its own layout.
    #[inline]
    pub fn write<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    /// Appends a value in the layout `C`.
    #[inline]
    pub fn write_with<C: Codec<T>, T>(&mut self, value: &T) {
        C::write(value, self);
    }

    /// Appends values with no count.
    pub fn items<C: Codec<T>, T>(&mut self, items: &[T]) {
        for item in items {
            C::write(item, self);
        }
    }

    /// Everything written.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}
