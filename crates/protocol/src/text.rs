//! The layouts of text that only messages have.

use crate::prelude::*;
use arwic_wire::{Codec, Count, Packed, decode_text, encode_text};

/// A client's string with another field after it.
///
/// ACE takes the length for a number of UTF-8 characters. Windows-1252 bytes that look like the start of a longer
/// character would make it read into the next field, so the byte that continues one, or starts one at the very end,
/// is replaced. A writer that has been given a [`arwic_wire::TextForm`] knows its server, and replaces nothing.
pub(crate) struct Followed;

impl Codec<String> for Followed {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        reader.read()
    }

    fn write(text: &String, writer: &mut Writer) {
        if writer.text_form().is_some() {
            return writer.write(text);
        }
        let mut bytes = encode_text(text).into_owned();
        for at in 0..bytes.len() {
            let next = bytes.get(at + 1).copied();
            if !matches!(bytes[at], 0xC2..=0xF4) {
                continue;
            }
            match next {
                Some(next) if continues(bytes[at], next) => bytes[at + 1] = look_alike(next),
                Some(_) => {}
                None => bytes[at] = b'?',
            }
        }
        writer.write(&decode_text(&bytes));
    }
}

/// Whether UTF-8 allows `next` as the second byte after `lead`.
fn continues(lead: u8, next: u8) -> bool {
    let allowed = match lead {
        0xE0 => 0xA0..=0xBF,
        0xED => 0x80..=0x9F,
        0xF0 => 0x90..=0xBF,
        0xF4 => 0x80..=0x8F,
        _ => 0x80..=0xBF,
    };
    allowed.contains(&next)
}

fn look_alike(byte: u8) -> u8 {
    match byte {
        0x91 | 0x92 => b'\'',
        0x93 | 0x94 => b'"',
        0x96 | 0x97 => b'-',
        0xA0 => b' ',
        _ => b'?',
    }
}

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
