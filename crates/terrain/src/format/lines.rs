//! Lines of text as people save them: LF, CRLF or CR, and UTF-8 or UTF-16 with a byte order mark.

use crate::MapError;
use std::io::{self, BufRead, Read};

/// The longest line, in bytes. A row of the widest map takes 40 KiB.
const MAX_LINE: usize = 1 << 20;

/// One line, without its end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl Line<'_> {
    /// An error at `part`, which must be a slice of this line.
    pub(crate) fn error(self, part: &str, message: impl ToString) -> MapError {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let column = self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        MapError::Syntax { line: self.number, column, message: message.to_string() }
    }
}

/// Calls `each` with every line, and gives their number.
pub(crate) fn for_each(
    mut input: impl BufRead,
    each: impl FnMut(Line<'_>) -> Result<(), MapError>,
) -> Result<usize, MapError> {
    let unit: fn([u8; 2]) -> u16 = match input.fill_buf()? {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return split(input, each),
    };
    split(io::BufReader::new(Utf16 { input, unit }), each)
}

fn split(
    mut input: impl BufRead,
    mut each: impl FnMut(Line<'_>) -> Result<(), MapError>,
) -> Result<usize, MapError> {
    let (mut bytes, mut number, mut after_cr) = (Vec::new(), 0, false);
    loop {
        let buffer = input.fill_buf()?;
        if std::mem::take(&mut after_cr) && buffer.first() == Some(&b'\n') {
            input.consume(1);
            continue;
        }
        let at_end = buffer.is_empty();
        let end = buffer.iter().take(MAX_LINE + 1).position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(buffer.len().min(MAX_LINE + 1));
        bytes.extend_from_slice(&buffer[..length]);
        after_cr = end.is_some_and(|end| buffer[end] == b'\r');
        input.consume(length + usize::from(end.is_some()));
        let error =
            |column, message: &str| MapError::Syntax { line: number + 1, column, message: message.into() };
        if bytes.len() > MAX_LINE {
            return Err(error(1, "the line is longer than 1 MiB"));
        }
        if end.is_some() || (at_end && !bytes.is_empty()) {
            let not_text = "this is not UTF-8 text: save the file as UTF-8";
            let text = str::from_utf8(&bytes).map_err(|bad| error(bad.valid_up_to() + 1, not_text))?;
            number += 1;
            each(Line { number, text: text.trim_start_matches('\u{FEFF}') })?;
            bytes.clear();
        }
        if at_end {
            return Ok(number);
        }
    }
}

/// Reads UTF-16 as UTF-8.
struct Utf16<R> {
    input: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while out.len() - written >= 4 && !self.input.fill_buf()?.is_empty() {
            let mut pair = [0; 2];
            let units =
                std::iter::from_fn(|| self.input.read_exact(&mut pair).ok().map(|()| (self.unit)(pair)));
            let Some(Ok(letter)) = char::decode_utf16(units).next() else {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "its UTF-16 text is damaged or cut"));
            };
            written += letter.encode_utf8(&mut out[written..]).len();
        }
        Ok(written)
    }
}
