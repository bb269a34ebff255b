//! The game's texts, and the names under which they are found.

use arwic_wire::{Codec, DataId, List, Packed, Reader, Result, Text, Wire, Writer, encode_text};
use serde::Serialize;

use crate::table::{Hashed, Table};

/// The name of each value of an enum (ids 0x22).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct EnumMapper {
    /// Another mapper, whose values this one adds to.
    pub base: DataId,
    #[wire(with = Hashed<Text<Packed>>)]
    pub names: Table<u32, String>,
}

impl EnumMapper {
    /// By title id, the title's name in [`StringTable::TITLES`].
    pub const TITLES: DataId = DataId(0x2200_0041);
}

/// Texts in one language (ids 0x23).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct StringTable {
    /// 1 is English.
    pub language: u32,
    /// By the [`Self::key`] of each one's name.
    #[wire(with = Hashed)]
    pub entries: Table<u32, StringEntry>,
}

impl StringTable {
    /// Characters' titles.
    pub const TITLES: DataId = DataId(0x2300_000E);

    /// The game's hash of a name. It takes the bytes as signed.
    pub fn key(name: &str) -> u32 {
        encode_text(name).iter().fold(0_u32, |hash, byte| {
            let hash = (hash << 4).wrapping_add_signed(byte.cast_signed().into());
            (hash ^ (hash & 0xF000_0000) >> 24) & 0x0FFF_FFFF
        })
    }
}

/// One text. Its variables go between its pieces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct StringEntry {
    pub table: DataId,
    #[wire(with = List<u32, Utf16>)]
    pub pieces: Vec<String>,
    #[wire(len = u32)]
    pub variables: Vec<u32>,
    pub has_variable_names: u8,
}

/// UTF-16 after a packed count of its units.
struct Utf16;

impl Codec<String> for Utf16 {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        <List<Packed> as Codec<Vec<u16>>>::read(reader).map(|units| String::from_utf16_lossy(&units))
    }
    fn write(text: &String, writer: &mut Writer) {
        writer.write_with::<List<Packed>, _>(&Vec::from_iter(text.encode_utf16()));
    }
}
