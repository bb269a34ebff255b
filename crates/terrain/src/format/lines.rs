//! Splits a text file into numbered lines, which may end in LF, CRLF or CR.

use crate::MapError;
use arwic_common::text::{self, NotText};
use std::io::{self, BufRead};

/// The longest line, in bytes. A row of the widest map takes 40 KiB.
const MAX_LINE: usize = 1 << 20;

/// One line, without its line ending.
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

/// Calls `each` with every line, and returns how many lines there were.
pub(crate) fn for_each(
    input: impl BufRead,
    mut each: impl FnMut(Line<'_>) -> Result<(), MapError>,
) -> Result<usize, MapError> {
    let mut input = text::reader(input);
    let mut bytes = Vec::new();
    let mut number = 1;
    let mut after_cr = false;
    loop {
        let buffer = input.fill_buf().map_err(|error| locate(error, number, &bytes))?;
        if std::mem::take(&mut after_cr) && buffer.first() == Some(&b'\n') {
            input.consume(1);
            continue;
        }
        let at_end = buffer.is_empty();
        let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(buffer.len());
        bytes.extend_from_slice(&buffer[..length]);
        after_cr = end.is_some_and(|end| buffer[end] == b'\r');
        input.consume(length + usize::from(end.is_some()));
        if bytes.len() > MAX_LINE {
            let message = "the line is longer than 1 MiB".into();
            return Err(MapError::Syntax { line: number, column: 1, message });
        }
        if end.is_some() || (at_end && !bytes.is_empty()) {
            let text = str::from_utf8(&bytes).map_err(io::Error::other)?;
            // A file that was joined from several may have a byte order mark at the start of any line.
            each(Line { number, text: text::strip_bom(text) })?;
            number += 1;
            bytes.clear();
        }
        if at_end {
            return Ok(number - 1);
        }
    }
}

/// Gives an error about the text's encoding its line and column. `before` is the line up to the bad bytes.
fn locate(error: io::Error, line: usize, before: &[u8]) -> MapError {
    let Some(cause) = NotText::within(&error) else { return error.into() };
    let column = String::from_utf8_lossy(before).chars().count() + 1;
    MapError::Syntax { line, column, message: cause.to_string() }
}
