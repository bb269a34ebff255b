//! The layouts of text that only messages have.

use crate::prelude::*;
use arwic_wire::{Codec, Count, Packed};

/// UTF-16 after a packed count of its units.
pub(crate) struct Wide;

impl Codec<String> for Wide {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        let units = reader.read::<Packed>()?.to_len();
        read_units(reader, units)
    }

    fn write(text: &String, writer: &mut Writer) {
        writer.write(&Packed::from_len(text.encode_utf16().count()));
        for unit in text.encode_utf16() {
            writer.write(&unit);
        }
    }
}

pub(crate) fn read_units(reader: &mut Reader<'_>, units: usize) -> Result<String> {
    let (pairs, _) = reader.take(units.saturating_mul(2))?.as_chunks();
    let characters = char::decode_utf16(pairs.iter().map(|&pair| u16::from_le_bytes(pair)));
    Ok(characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}
