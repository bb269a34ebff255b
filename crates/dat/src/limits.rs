//! Limits on decoding, so that a damaged record cannot claim more memory than its size warrants.

use arwic_wire::{ErrorKind, Reader};

use crate::error::Fault;

/// The most bytes of any record but an image. Its decoded form can be many times as large.
const MAX_FIELDS_SIZE: u64 = 8 << 20;

/// A reader for the fields of a record, unless the record is over [`MAX_FIELDS_SIZE`].
pub(crate) fn field_reader(bytes: &[u8]) -> Result<Reader<'_>, Fault> {
    match bytes.len() as u64 {
        size if size > MAX_FIELDS_SIZE => Err(Fault::TooLarge { size, limit: MAX_FIELDS_SIZE }),
        _ => Ok(Reader::new(bytes)),
    }
}

/// Reads `count` values with `item`. The count comes from the file, so no memory is reserved for it in advance.
pub(crate) fn read_list<'a, T>(
    reader: &mut Reader<'a>,
    count: usize,
    mut item: impl FnMut(&mut Reader<'a>) -> arwic_wire::Result<T>,
) -> arwic_wire::Result<Vec<T>> {
    if count > reader.remaining() {
        return Err(reader.error(ErrorKind::Count(count)));
    }
    (0..count).map(|_| item(reader)).collect()
}
