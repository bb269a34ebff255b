//! Choosing messages.

use crate::Message;
use arwic_protocol::{Direction, Opcode};
use arwic_wire::ObjectId;

/// A message must pass every test that is set, and passes a list if it fits any entry.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// `0xF7B0` takes every event, and a bare `0x0022` the event or action of that type too.
    pub opcodes: Vec<Opcode>,
    /// Parts of names, in any letter case.
    pub names: Vec<String>,
    /// Who sent it.
    pub direction: Option<Direction>,
    /// Objects that a field names. In a message that does not decode, any four bytes count.
    pub objects: Vec<ObjectId>,
    /// The connection's number.
    pub connection: Option<u64>,
    /// Only messages that are unknown, fail or leave bytes over.
    pub undecoded: bool,
}

impl Filter {
    /// Whether the message passes.
    #[inline]
    pub fn accepts(&self, message: &Message<'_>) -> bool {
        fn any<T>(wanted: &[T], fits: impl FnMut(&T) -> bool) -> bool {
            wanted.is_empty() || wanted.iter().any(fits)
        }
        self.direction.is_none_or(|direction| direction == message.direction)
            && self.connection.is_none_or(|connection| connection == message.connection)
            && any(&self.opcodes, |&wanted| has_opcode(message, wanted))
            && any(&self.names, |part| has_name(message, part))
            && any(&self.objects, |&object| names_object(message, object))
            && (!self.undecoded || message.decode().1.is_some())
    }
}

fn has_opcode(message: &Message<'_>, wanted: Opcode) -> bool {
    let own = message.opcode();
    own == wanted || wanted.inner.is_none() && [Some(own.message), own.inner].contains(&Some(wanted.message))
}

fn has_name(message: &Message<'_>, part: &str) -> bool {
    let name = message.name().unwrap_or(crate::print::UNKNOWN).as_bytes();
    part.is_empty() || name.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

/// Whether a message mentions an object. A search of its bytes rejects most messages cheaply, and decoding then
/// rejects those where another number happens to have the same bytes.
fn names_object(message: &Message<'_>, object: ObjectId) -> bool {
    message.bytes.windows(4).any(|window| window == object.0.to_le_bytes())
        && message.decode().0.is_none_or(|decoded| {
            let mut fields = Vec::new();
            crate::print::write_fields(&mut fields, &decoded);
            String::from_utf8_lossy(&fields).contains(&format!("\"{object}\""))
        })
}
