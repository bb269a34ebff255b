//! A cursor over untrusted bytes, which checks every length and count.

use crate::text::leading_utf8;
use crate::{Codec, Error, ErrorKind, Result, TextForm, Wire};

/// The most memory that is reserved for a list from its count. A longer list grows as its items are read.
const MAX_RESERVED_BYTES: usize = 4096;

/// What a reader does about a part that the layout marks as dispensable, and that cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Salvage {
    /// It fails, as for any other part.
    Off,
    /// It will do without, and has met no such part yet.
    Ready,
    /// It has reached the dispensable parts.
    Begun,
    /// It has given up a part, and with it all that follows.
    Lost,
}

/// Reads little-endian values from a slice. Offsets and alignment count from the slice's start.
#[derive(Debug, Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    total: usize,
    depth: usize,
    text_form: Option<TextForm>,
    salvage: Salvage,
}

impl<'a> Reader<'a> {
    /// How deep recursive layouts may nest.
    pub const MAX_DEPTH: usize = 256;

    /// Starts at the first byte.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, total: bytes.len(), depth: 0, text_form: None, salvage: Salvage::Off }
    }

    /// Reads what it can of a value that [`Wire::from_bytes`] refuses. From the first `dispensable` field that cannot
    /// be read, fields get their defaults; a list keeps its items before the bad one. None if the fault lies earlier.
    pub fn salvage<T: Wire>(bytes: &'a [u8]) -> Option<T> {
        let mut reader = Self { salvage: Salvage::Ready, ..Self::new(bytes) };
        reader.read().ok().filter(|_| reader.salvage != Salvage::Ready)
    }

    /// Reads a part that [`Self::salvage`] can do without.
    pub fn dispensable<T: Default>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        match self.salvage {
            Salvage::Off => read(self),
            Salvage::Lost => Ok(T::default()),
            Salvage::Ready | Salvage::Begun => {
                self.salvage = Salvage::Begun;
                Ok(read(self).unwrap_or_else(|_| {
                    self.give_up();
                    T::default()
                }))
            }
        }
    }

    fn give_up(&mut self) {
        self.salvage = Salvage::Lost;
        self.rest = &[];
    }

    /// Expects strings in this form from now on, unless one has been chosen already.
    pub fn choose_text_form(&mut self, form: TextForm) {
        self.text_form.get_or_insert(form);
    }

    /// The next `len` characters, if the reader expects [`TextForm::Utf8`] and they are in that form and not all ASCII.
    pub fn take_utf8(&mut self, len: usize) -> Option<&'a str> {
        if self.text_form != Some(TextForm::Utf8) {
            return None;
        }
        let text = leading_utf8(self.rest, len)?;
        self.rest = &self.rest[text.len()..];
        Some(text)
    }

    /// How many bytes have been read.
    #[inline]
    pub fn position(&self) -> usize {
        self.total - self.rest.len()
    }

    /// How many bytes are left.
    #[inline]
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// Whether everything has been read.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next `len` bytes.
    #[inline]
    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..len).ok_or_else(|| self.error(ErrorKind::Truncated(len - self.rest.len())))
    }

    /// The next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((head, rest)) = self.rest.split_first_chunk() else {
            return Err(self.error(ErrorKind::Truncated(N - self.rest.len())));
        };
        self.rest = rest;
        Ok(*head)
    }

    /// Skips to a multiple of 4. Padding that is missing at the very end is not an error.
    #[inline]
    pub fn align(&mut self) {
        self.skip_padding(self.position().wrapping_neg() % 4);
    }

    #[inline]
    pub(crate) fn skip_padding(&mut self, len: usize) {
        self.rest = self.rest.get(len..).unwrap_or_default();
    }

    /// One value in its own layout.
    #[inline]
    pub fn read<T: Wire>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// One value in the layout `C`.
    #[inline]
    pub fn read_with<C: Codec<T>, T>(&mut self) -> Result<T> {
        C::read(self)
    }

    /// `count` values. A count that the input cannot hold is refused at once.
    pub fn items<C: Codec<T>, T>(&mut self, count: usize) -> Result<Vec<T>> {
        if count > self.remaining() {
            return Err(self.error(ErrorKind::Count(count)));
        }
        let mut items = Vec::with_capacity(count.min(MAX_RESERVED_BYTES / size_of::<T>().max(1)));
        for _ in 0..count {
            match C::read(self) {
                Ok(item) => items.push(item),
                Err(_) if matches!(self.salvage, Salvage::Begun | Salvage::Lost) => {
                    self.give_up();
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(items)
    }

    /// Values until the input ends.
    pub fn rest<C: Codec<T>, T>(&mut self) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.is_empty() {
            items.push(C::read(self)?);
        }
        Ok(items)
    }

    /// Reads one level of a recursive layout, up to [`Self::MAX_DEPTH`].
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == Self::MAX_DEPTH {
            return Err(self.error(ErrorKind::TooDeep));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// Fails if any byte is left.
    pub fn finish(&self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.error(ErrorKind::LeftOver(self.remaining()))) }
    }

    /// An error at the current position.
    pub fn error(&self, kind: ErrorKind) -> Error {
        Error::new(self.position(), kind)
    }

    /// An error for a tag or flags word, read at `offset`, that the layout does not know.
    pub fn unknown(&self, offset: usize, what: &'static str, value: u64) -> Error {
        Error::new(offset, ErrorKind::Unknown(what, value))
    }
}
