//! Test bytes made from a description of their fields. It uses none of the project's codecs, so it can check them.
//!
//! A line is a kind, hexadecimal ids joined by commas, and fields. `Name = FIELDS` names a run of fields, a line that
//! starts with a space continues the last, and `#` starts a comment.
//!
//! | Field | Bytes |
//! |---|---|
//! | `b` `h` `w` `q` | A number of 1, 2, 4 or 8 bytes, made from its own offset |
//! | `b:N` `h:N` `w:N` | That very number, in hexadecimal |
//! | `f` `d` | A float of 4 or 8 bytes: its own offset |
//! | `t` | True, in 4 bytes |
//! | `s` | Text after a 16-bit length, and padding |
//! | `p` `u` | Text after an 8-bit length: narrow, or UTF-16 |
//! | `.` | Padding to 4 |

use std::collections::HashMap;

/// The bytes for one id of one line.
#[derive(Debug, Clone)]
pub struct Shaped {
    /// The line's first word.
    pub kind: String,
    /// One of the line's ids.
    pub id: u32,
    /// The fields of the run that has the kind's name, if there is one, and then the line's own. The field `id` is the id.
    pub bytes: Vec<u8>,
}

type Runs<'a> = HashMap<&'a str, Vec<&'a str>>;

/// Everything that `text` describes.
pub fn shaped(text: &str) -> Vec<Shaped> {
    let text = text.replace("\r\n", "\n").replace("\n ", " ");
    let (mut runs, mut all) = (Runs::new(), Vec::new());
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        match Vec::from_iter(line.split_whitespace())[..] {
            [name, "=", ref fields @ ..] => drop(runs.insert(name, fields.to_vec())),
            [kind, ids, ref fields @ ..] => all.extend(ids.split(',').map(hex).map(|id| {
                let mut bytes = Vec::new();
                for field in runs.get(kind).into_iter().flatten().chain(fields) {
                    push(field, id, &runs, &mut bytes);
                }
                Shaped { kind: kind.into(), id, bytes }
            })),
            _ => {}
        }
    }
    all
}

fn hex(text: &str) -> u32 {
    u32::from_str_radix(text, 16).unwrap_or_else(|_| panic!("{text} is no number"))
}

fn push(field: &str, id: u32, runs: &Runs<'_>, out: &mut Vec<u8>) {
    let offset = out.len() as u16;
    let (kind, number) = match field.split_once(':') {
        Some((kind, value)) => (kind, hex(value).into()),
        None => (field, 0x0001_0001_0001_0001 * u64::from(offset)),
    };
    let number = number.to_le_bytes();
    match kind {
        "b" => out.push(number[0]),
        "h" => out.extend(&number[..2]),
        "w" => out.extend(&number[..4]),
        "q" => out.extend(number),
        "f" => out.extend(f32::from(offset).to_le_bytes()),
        "d" => out.extend(f64::from(offset).to_le_bytes()),
        "t" => out.extend(1_u32.to_le_bytes()),
        "s" => out.extend(format!("\x07\0s{offset:06}\0\0\0").bytes()),
        "p" => out.extend(format!("\x06p{offset:05}").bytes()),
        "u" => out.extend(b"\x02h\0i\0"),
        "." => out.resize(out.len().next_multiple_of(4), 0),
        "id" => out.extend(id.to_le_bytes()),
        run => {
            for field in &runs[run] {
                push(field, id, runs, out);
            }
        }
    }
}
