//! Layouts of numbers, arrays, tuples and vectors.

use crate::{Count, Plain, Reader, Result, Wire, Writer};
use glam::{Quat, Vec2, Vec3};

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Wire for $ty {
            #[inline]
            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                reader.array().map(Self::from_le_bytes)
            }
            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.bytes(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);

macro_rules! counts {
    ($($ty:ty)*) => {$(
        impl Count for $ty {
            #[inline]
            fn to_len(&self) -> usize {
                usize::try_from(*self).unwrap_or(usize::MAX)
            }
            #[inline]
            fn from_len(len: usize) -> Self {
                Self::try_from(len).unwrap_or(Self::MAX)
            }
        }
    )*};
}
counts!(u8 u16 i16 u32 i32 usize);

macro_rules! tuples {
    ($(($($ty:ident $index:tt),*))*) => {$(
        impl<$($ty: Wire),*> Wire for ($($ty,)*) {
            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                Ok(($(reader.read::<$ty>()?,)*))
            }
            fn write(&self, writer: &mut Writer) {
                $(writer.write(&self.$index);)*
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// Four bytes; any value but 0 is true.
impl Wire for bool {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(reader.read::<u32>()? != 0)
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&u32::from(*self));
    }
}

impl<T: Wire + Default, const N: usize> Wire for [T; N] {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let mut items = std::array::from_fn(|_| T::default());
        for item in &mut items {
            *item = reader.read()?;
        }
        Ok(items)
    }
    fn write(&self, writer: &mut Writer) {
        writer.items::<Plain, _>(self);
    }
}

/// Recursive layouts go through a box, so each box counts as a level of nesting.
impl<T: Wire> Wire for Box<T> {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.nested(T::read).map(Box::new)
    }
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }
}

impl Wire for Vec2 {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self::new(reader.read()?, reader.read()?))
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.to_array());
    }
}

impl Wire for Vec3 {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self::new(reader.read()?, reader.read()?, reader.read()?))
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.to_array());
    }
}

/// Stored W, X, Y, Z.
impl Wire for Quat {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (w, x, y, z) = reader.read()?;
        Ok(Self::from_xyzw(x, y, z, w))
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&stored_order(*self));
    }
}

pub(crate) fn stored_order(rotation: Quat) -> [f32; 4] {
    [rotation.w, rotation.x, rotation.y, rotation.z]
}
