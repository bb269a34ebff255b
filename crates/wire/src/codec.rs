//! Codecs, which give a field a layout other than its type's own, and the packed integers.

use crate::{DataId, Reader, Result, Wire, Writer};
use std::marker::PhantomData;

/// A layout for `T`, chosen with `#[wire(with = ...)]`.
pub trait Codec<T> {
    /// Reads one value.
    fn read(reader: &mut Reader<'_>) -> Result<T>;
    /// Appends one value.
    fn write(value: &T, writer: &mut Writer);
}

/// A number that gives the length of a list.
pub trait Count {
    /// The length; a negative one is too large for any input.
    fn to_len(&self) -> usize;
    /// The count for a length, or the largest that the type holds.
    fn from_len(len: usize) -> Self;
}

/// The type's own layout.
pub struct Plain;

impl<T: Wire> Codec<T> for Plain {
    #[inline]
    fn read(reader: &mut Reader<'_>) -> Result<T> {
        T::read(reader)
    }
    #[inline]
    fn write(value: &T, writer: &mut Writer) {
        value.write(writer);
    }
}

/// A count of type `N`, then items in the layout `C`. Items that `N` cannot count are not written.
pub struct List<N, C = Plain>(PhantomData<(N, C)>);

impl<T, N: Count + Wire, C: Codec<T>> Codec<Vec<T>> for List<N, C> {
    fn read(reader: &mut Reader<'_>) -> Result<Vec<T>> {
        let count = reader.read::<N>()?.to_len();
        reader.items::<C, T>(count)
    }
    fn write(items: &Vec<T>, writer: &mut Writer) {
        let count = N::from_len(items.len());
        writer.write(&count);
        writer.items::<C, T>(&items[..count.to_len()]);
    }
}

/// A truth value in one byte.
pub struct ByteBool;

impl Codec<bool> for ByteBool {
    fn read(reader: &mut Reader<'_>) -> Result<bool> {
        Ok(reader.read::<u8>()? != 0)
    }
    fn write(value: &bool, writer: &mut Writer) {
        writer.write(&u8::from(*value));
    }
}

/// The packed count of DAT records: 7, 14 or 30 bits in 1, 2 or 4 bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Packed(pub u32);

impl Wire for Packed {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let first: u8 = reader.read()?;
        if first < 0x80 {
            return Ok(Self(first.into()));
        }
        let high = u32::from(u16::from_be_bytes([first & 0x3F, reader.read()?]));
        Ok(Self(if first < 0xC0 { high } else { high << 16 | u32::from(reader.read::<u16>()?) }))
    }
    fn write(&self, writer: &mut Writer) {
        let [top, upper, high, low] = self.0.to_be_bytes();
        match self.0 {
            0..0x80 => writer.bytes(&[low]),
            0x80..0x4000 => writer.bytes(&[high | 0x80, low]),
            _ => writer.bytes(&[top | 0xC0, upper, low, high]),
        }
    }
}

impl Count for Packed {
    fn to_len(&self) -> usize {
        self.0.to_len()
    }
    fn from_len(len: usize) -> Self {
        Self(u32::from_len(len).min(0x3FFF_FFFF))
    }
}

/// The packed number of messages: 15 bits in two bytes, or 31 in four with the high half first.
pub struct PackedU32;

impl Codec<u32> for PackedU32 {
    fn read(reader: &mut Reader<'_>) -> Result<u32> {
        let first = u32::from(reader.read::<u16>()?);
        Ok(if first < 0x8000 { first } else { (first & 0x7FFF) << 16 | u32::from(reader.read::<u16>()?) })
    }
    fn write(value: &u32, writer: &mut Writer) {
        if *value >= 0x8000 {
            writer.write(&((value >> 16) as u16 | 0x8000));
        }
        writer.write(&(*value as u16));
    }
}

/// An id stored as a [`PackedU32`] offset from its type's `BASE`. Id 0 is written as offset 0.
pub struct KnownId<const BASE: u32>;

impl<const BASE: u32> Codec<DataId> for KnownId<BASE> {
    fn read(reader: &mut Reader<'_>) -> Result<DataId> {
        Ok(DataId(BASE.wrapping_add(PackedU32::read(reader)?)))
    }
    fn write(id: &DataId, writer: &mut Writer) {
        PackedU32::write(&id.0.checked_sub(BASE).unwrap_or(id.0), writer);
    }
}
