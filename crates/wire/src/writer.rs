//! A growing buffer of little-endian values.

use crate::{Codec, TextForm, Wire};

/// Collects bytes. Alignment counts from the first one.
#[derive(Debug, Default, Clone)]
pub struct Writer {
    bytes: Vec<u8>,
    text_form: Option<TextForm>,
}

impl Writer {
    /// An empty buffer with room for a small message.
    pub fn new() -> Self {
        Self { bytes: Vec::with_capacity(64), text_form: None }
    }

    /// Writes strings in this form from now on, unless one has been chosen already.
    pub fn choose_text_form(&mut self, form: TextForm) {
        self.text_form.get_or_insert(form);
    }

    /// The form that has been chosen, if any.
    pub fn text_form(&self) -> Option<TextForm> {
        self.text_form
    }

    /// How many bytes have been written.
    #[inline]
    pub fn position(&self) -> usize {
        self.bytes.len()
    }

    /// Appends raw bytes.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Appends `len` zero bytes.
    #[inline]
    pub fn zeros(&mut self, len: usize) {
        self.bytes.resize(self.bytes.len() + len, 0);
    }

    /// Pads to a multiple of 4.
    #[inline]
    pub fn align(&mut self) {
        self.zeros(self.bytes.len().wrapping_neg() % 4);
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
        self.bytes
    }
}
