//! Strings: Windows-1252 on the wire and in DAT records, apart from what a client sends to ACE.

use crate::{Codec, Count, Reader, Result, Wire, Writer};
use encoding_rs::{EncoderResult, WINDOWS_1252};
use std::borrow::Cow;
use std::marker::PhantomData;

/// A 16-bit length of this value means that a 32-bit length follows.
const LONG_STRING: u16 = u16::MAX;

/// How a `String` is stored after its length. Both forms hold the characters of Windows-1252, and agree on ASCII.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextForm {
    /// A byte for each character, as the retail client and every server write it.
    Windows1252,
    /// UTF-8, with the length and the padding that [`Self::Windows1252`] would have. ACE reads a client's strings
    /// in this form. A reader that expects it takes the other form too.
    Utf8,
}

/// Reads Windows-1252. Every byte has a meaning, so this cannot fail.
pub fn decode_text(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

/// Writes Windows-1252, with `?` for each character outside it.
pub fn encode_text(text: &str) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.as_bytes().into();
    }
    let mut encoder = WINDOWS_1252.new_encoder();
    let encode = |character: char| {
        let (mut utf8, mut byte) = ([0; 4], [0; 4]);
        match encoder.encode_from_utf8_without_replacement(character.encode_utf8(&mut utf8), &mut byte, false)
        {
            (EncoderResult::InputEmpty, ..) => byte[0],
            _ => b'?',
        }
    };
    text.chars().map(encode).collect()
}

/// `text` as one line that cannot steer a terminal: control and direction characters become escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let mut safe = String::new();
    for character in text.chars() {
        if steers(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe.into()
}

/// Windows-1252 as UTF-8. A control character among the bytes that it gains becomes a space, since
/// [`leading_utf8`] would take it for the next field.
fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    let mut utf8 = decode_text(bytes).into_bytes();
    for byte in utf8[bytes.len()..].iter_mut().filter(|byte| byte.is_ascii_control()) {
        *byte = b' ';
    }
    utf8
}

/// The string of `len` characters at the start of `bytes`, if it seems to be in the form [`TextForm::Utf8`].
///
/// A string of `len` bytes that happens to be UTF-8 is mostly followed by padding, a small length or nothing. If it is
/// not, it takes bytes of the next field, and the message fails to decode.
pub(crate) fn leading_utf8(bytes: &[u8], len: usize) -> Option<&str> {
    if bytes.get(..len)?.is_ascii() {
        return None;
    }
    let valid = bytes[..bytes.len().min(len * size_of::<char>())].utf8_chunks().next()?.valid();
    let (start, last) = valid.char_indices().nth(len - 1)?;
    let text = &valid[..start + last.len_utf8()];
    (!text.as_bytes()[len..].iter().any(u8::is_ascii_control)).then_some(text)
}

/// A 16-bit length, the bytes, and padding that makes the two a multiple of 4.
impl Wire for String {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let len = match reader.read()? {
            LONG_STRING => reader.read::<u32>()?.to_len(),
            short => short.to_len(),
        };
        let text = match reader.take_utf8(len) {
            Some(text) => text.to_owned(),
            None => decode_text(reader.take(len)?),
        };
        reader.skip_padding((len + 2).wrapping_neg() % 4);
        Ok(text)
    }

    fn write(&self, writer: &mut Writer) {
        let bytes = encode_text(self);
        let short = u16::from_len(bytes.len());
        writer.write(&short);
        if short == LONG_STRING {
            writer.write(&u32::from_len(bytes.len()));
        }
        if writer.text_form() == Some(TextForm::Utf8) {
            writer.bytes(&to_utf8(&bytes));
        } else {
            writer.bytes(&bytes);
        }
        writer.zeros((bytes.len() + 2).wrapping_neg() % 4);
    }
}

/// A string after a count of type `N`, with no padding.
pub struct Text<N>(PhantomData<N>);

impl<N: Count + Wire> Codec<String> for Text<N> {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        let len = reader.read::<N>()?.to_len();
        reader.take(len).map(decode_text)
    }
    fn write(text: &String, writer: &mut Writer) {
        let bytes = encode_text(text);
        let count = N::from_len(bytes.len());
        writer.write(&count);
        writer.bytes(&bytes[..count.to_len()]);
    }
}
