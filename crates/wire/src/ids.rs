//! The ids of objects, records and places. All print as `0x…`, and parse with or without the `0x`.

use std::fmt;

/// Text that is not an id.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not an id: expected up to {digits} hexadecimal digits, with or without 0x")]
pub struct ParseIdError {
    text: String,
    digits: usize,
}

pub(crate) fn parse_hex(text: &str, digits: usize) -> Result<u32, ParseIdError> {
    let bare = text.trim();
    let bare = bare.strip_prefix("0x").or_else(|| bare.strip_prefix("0X")).unwrap_or(bare);
    let plain = bare.len() <= digits && !bare.starts_with('+');
    u32::from_str_radix(bare, 16)
        .ok()
        .filter(|_| plain)
        .ok_or_else(|| ParseIdError { text: text.into(), digits })
}

/// Formats without allocating: long captures print ids by the million.
pub(crate) fn with_hex<R>(value: u32, digits: usize, then: impl FnOnce(&str) -> R) -> R {
    let mut text = *b"0x00000000";
    for (place, digit) in text[2..2 + digits].iter_mut().rev().enumerate() {
        *digit = b"0123456789ABCDEF"[(value >> (4 * place)) as usize & 0xF];
    }
    then(std::str::from_utf8(&text[..2 + digits]).unwrap_or_default())
}

macro_rules! hex_id {
    ($(#[$doc:meta])* $name:ident($ty:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, $crate::Wire)]
        pub struct $name(pub $ty);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $crate::ids::with_hex(self.0.into(), 2 * size_of::<$ty>(), |text| f.pad(text))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::ParseIdError;
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::ids::parse_hex(text, 2 * size_of::<$ty>()).map(|value| Self(value as $ty))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::ids::with_hex(self.0.into(), 2 * size_of::<$ty>(), |text| serializer.serialize_str(text))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use hex_id;

hex_id! {
    /// A server's object: a player, a creature, an item. 0 is none.
    ObjectId(u32)
}
hex_id! {
    /// A record in a DAT file. 0 is none.
    DataId(u32)
}
hex_id! {
    /// A landblock in the high half; in the low half an outdoor cell (1 to 64) or an interior one (from 0x100).
    CellId(u32)
}
hex_id! {
    /// A square of land: its column in the high byte, its row in the low.
    LandblockId(u16)
}

impl DataId {
    /// The top byte, which gives the type of a record outside the cell file.
    pub const fn kind(self) -> u8 {
        (self.0 >> 24) as u8
    }
}

impl CellId {
    /// The landblock that holds the cell.
    pub const fn landblock(self) -> LandblockId {
        LandblockId((self.0 >> 16) as u16)
    }

    /// The cell's number within its landblock.
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// Whether this is a room of a building or a dungeon.
    pub const fn is_indoors(self) -> bool {
        self.index() >= 0x100
    }
}

impl LandblockId {
    /// The landblock in column `x`, counted east, and row `y`, counted north.
    pub const fn new(x: u8, y: u8) -> Self {
        Self(u16::from_be_bytes([x, y]))
    }

    /// The column.
    pub const fn x(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The row.
    pub const fn y(self) -> u8 {
        self.0 as u8
    }

    /// The landblock `dx` east and `dy` north of this one, unless that is off the world.
    pub fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        let moved = |from: u8, by: i32| u8::try_from(i32::from(from).checked_add(by)?).ok();
        Some(Self::new(moved(self.x(), dx)?, moved(self.y(), dy)?))
    }

    /// The cell with that number in this landblock.
    pub const fn cell(self, index: u16) -> CellId {
        CellId((self.0 as u32) << 16 | index as u32)
    }
}
