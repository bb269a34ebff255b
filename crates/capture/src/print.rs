//! Messages as lines.

use crate::{Decoded, Message};
use arwic_protocol::{Direction, Opcode};
use arwic_wire::printable;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::io::{self, Write};

pub(crate) const UNKNOWN: &str = "Unknown";
/// The most entries in each cache of text that many lines repeat.
const MAX_LABELS: usize = 4096;

/// Who the lines are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// People. Absent fields are left out.
    Text,
    /// Programs: one JSON object a line.
    Json,
}

/// Collects one line a message. Nothing in a line can steer a terminal.
pub struct Printer {
    format: Format,
    lines: Vec<u8>,
    kinds: FxHashMap<(Direction, Opcode), String>,
    clients: FxHashMap<u64, String>,
}

fn label<K: std::hash::Hash + Eq>(
    labels: &mut FxHashMap<K, String>,
    key: K,
    make: impl FnOnce() -> String,
) -> &[u8] {
    if labels.len() > MAX_LABELS {
        labels.clear();
    }
    labels.entry(key).or_insert_with(make).as_bytes()
}

fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("memory takes every write, and every key is text or a number");
}

/// A JSON object, even for a message with no fields.
pub(crate) fn write_fields(out: &mut Vec<u8>, decoded: &Decoded) {
    write_json(out, decoded);
    if out.ends_with(b"null") {
        out.truncate(out.len() - 4);
        out.extend_from_slice(b"{}");
    }
}

impl Printer {
    /// A printer with no lines yet.
    pub fn new(format: Format) -> Self {
        Self { format, lines: Vec::new(), kinds: FxHashMap::default(), clients: FxHashMap::default() }
    }

    /// Adds the message's line.
    pub fn push(&mut self, message: &Message<'_>) {
        let start = self.lines.len();
        match self.format {
            Format::Text => self.push_text(message),
            Format::Json => self.push_json(message),
        }
        escape_controls(&mut self.lines, start);
        self.lines.push(b'\n');
    }

    /// Writes out the lines collected so far.
    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.lines)?;
        self.lines.clear();
        out.flush()
    }

    fn push_json(&mut self, message: &Message<'_>) {
        let (out, direction, opcode) = (&mut self.lines, message.direction, message.opcode());
        out.extend_from_slice(br#"{"time":"#);
        write_json(out, &(message.time.as_micros() as f64 / 1e6));
        out.extend_from_slice(br#","frame":"#);
        write_json(out, &message.frame);
        out.extend_from_slice(label(&mut self.clients, message.connection, || {
            format!(r#","connection":{},"client":"{}""#, message.connection, message.client)
        }));
        out.extend_from_slice(label(&mut self.kinds, (direction, opcode), || {
            let (direction, name) = (direction.abbreviation(), message.name().unwrap_or(UNKNOWN));
            format!(r#","dir":"{direction}","opcode":"{opcode}","name":"{name}","fields":"#)
        }));
        let (decoded, error) = message.decode();
        match &decoded {
            Some(decoded) => write_fields(out, decoded),
            None => out.extend_from_slice(b"null"),
        }
        if let Some(error) = error {
            out.extend_from_slice(br#","error":"#);
            write_json(out, &error.to_string());
            out.extend(
                format!(r#","offset":{},"hex":"{}""#, error.offset(), hex::encode(message.bytes)).bytes(),
            );
        }
        out.push(b'}');
    }

    fn push_text(&mut self, message: &Message<'_>) {
        let (out, direction, opcode) = (&mut self.lines, message.direction, message.opcode());
        out.extend(format!("{:9.3} #{} ", message.time.as_secs_f64(), message.connection).bytes());
        out.extend_from_slice(label(&mut self.kinds, (direction, opcode), || {
            format!(
                "{} {:13} {}",
                direction.abbreviation(),
                opcode.to_string(),
                message.name().unwrap_or(UNKNOWN)
            )
        }));
        let (decoded, error) = message.decode();
        if let Some(decoded) = decoded {
            let mut fields = Vec::new();
            write_fields(&mut fields, &decoded);
            simplify(&fields[1..fields.len() - 1], out);
        }
        if let Some(error) = error {
            let (read, rest) = message.bytes.split_at(error.offset().min(message.bytes.len()));
            out.extend(format!(" UNDECODED: {error}: {}|{}", hex::encode(read), hex::encode(rest)).bytes());
        }
    }
}

/// Rewrites the members of a JSON object as `key=value`, with no quotes round names and ids, and no empty members.
fn simplify(mut json: &[u8], out: &mut Vec<u8>) {
    const EMPTY: [&[u8]; 3] = [b":null", b":[]", b":{}"];
    let mut needs_space = true;
    while let Some(&byte) = json.first() {
        let (token, rest) = json.split_at(if byte == b'"' { string_length(json) } else { 1 });
        json = rest;
        if let Some(rest) = EMPTY.iter().find_map(|empty| json.strip_prefix(*empty)) {
            json = rest;
            continue;
        }
        let text = match token {
            b"," => {
                needs_space = true;
                continue;
            }
            b":" => b"=",
            [b'"', word @ .., b'"'] if is_word(word) => word,
            _ => token,
        };
        if std::mem::take(&mut needs_space) && byte != b'}' && out.last() != Some(&b'{') {
            out.push(b' ');
        }
        out.extend_from_slice(text);
    }
}

fn is_word(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

/// The length of the JSON string at the start, with its quotes.
fn string_length(json: &[u8]) -> usize {
    let mut at = 1;
    while json[at] != b'"' {
        at += if json[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// JSON escapes only the first 32 controls. This escapes the others that a terminal obeys, from `start` on.
#[inline]
fn escape_controls(lines: &mut Vec<u8>, start: usize) {
    if lines[start..].iter().fold(0, |highest, &byte| byte.max(highest)) < 0x7F {
        return;
    }
    for character in String::from_utf8_lossy(&lines.split_off(start)).chars() {
        let mut utf8 = [0; 4];
        let plain = &*character.encode_utf8(&mut utf8);
        if printable(plain) == plain {
            lines.extend_from_slice(plain.as_bytes());
        } else {
            lines.extend(format!("\\u{:04x}", u32::from(character)).bytes());
        }
    }
}
