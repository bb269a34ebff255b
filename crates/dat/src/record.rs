//! What every type of record has in common.

use arwic_wire::{DataId, Reader, Wire, Writer};

use crate::error::Fault;
use crate::limits::field_reader;
use crate::records::RenderSurface;
use crate::role::Role;

/// A type of record. Its id is not part of the value: it is given on writing and skipped on reading.
pub trait Record: Wire {
    /// The type's name in reports.
    const NAME: &'static str;
    /// The file that holds records of this type.
    const ROLE: Role;
    /// Where the stored bytes repeat the record's id.
    const ID_AT: &'static [usize];

    /// Whether a record with this id, in the type's own file, is of this type.
    fn owns(id: DataId) -> bool;

    /// Decodes a record to its last byte.
    fn decode(id: DataId, bytes: &[u8]) -> Result<Self, Fault> {
        match read(id, bytes)? {
            (record, 0) => Ok(record),
            (_, left) => Err(Fault::Leftover(left)),
        }
    }

    /// The record's stored bytes.
    fn encode(&self, id: DataId) -> Vec<u8> {
        let mut writer = Writer::new();
        writer.zeros(if Self::ID_AT.is_empty() { 0 } else { 4 });
        writer.write(self);
        let mut bytes = writer.into_bytes();
        for &at in Self::ID_AT {
            bytes[at..at + 4].copy_from_slice(&id.0.to_le_bytes());
        }
        bytes
    }
}

/// The record, and how many bytes it left unread.
pub(crate) fn read<T: Record>(id: DataId, bytes: &[u8]) -> Result<(T, usize), Fault> {
    if !T::owns(id) {
        return Err(Fault::WrongType(T::NAME));
    }
    let mut reader = if T::NAME == RenderSurface::NAME { Reader::new(bytes) } else { field_reader(bytes)? };
    reader.take(if T::ID_AT.is_empty() { 0 } else { 4 })?;
    Ok((reader.read()?, reader.remaining()))
}
