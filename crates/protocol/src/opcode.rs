//! What kind a message is, without decoding it.

use crate::{ClientMessage, GameAction, GameEvent, ServerMessage};
use arwic_wire::Tagged;
use serde::{Serialize, Serializer};
use std::fmt;

const EVENT: u32 = 0xF7B0;
const ACTION: u32 = 0xF7B1;

/// Who sent a message. One opcode can mean a different thing each way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Direction {
    #[serde(rename = "c2s")]
    ToServer,
    #[serde(rename = "s2c")]
    ToClient,
}

impl Direction {
    /// `c2s` or `s2c`.
    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::ToServer => "c2s",
            Self::ToClient => "s2c",
        }
    }
}

/// A message's opcode and, for an action or an event, its type. Prints as `0xF745` or `0xF7B1/0x0019`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode {
    pub message: u32,
    pub inner: Option<u32>,
}

impl Opcode {
    /// A message that is neither an action nor an event.
    pub const fn plain(message: u32) -> Self {
        Self { message, inner: None }
    }

    pub const fn event(kind: u32) -> Self {
        Self { message: EVENT, inner: Some(kind) }
    }

    pub const fn action(kind: u32) -> Self {
        Self { message: ACTION, inner: Some(kind) }
    }

    /// The opcode of a whole message, unless it is shorter than one.
    #[inline]
    pub fn peek(message: &[u8]) -> Option<Self> {
        let word = |at: usize| Some(u32::from_le_bytes(*message.get(at..)?.first_chunk()?));
        let message = word(0)?;
        let inner = match message {
            EVENT => word(12),
            ACTION => word(8),
            _ => None,
        };
        Some(Self { message, inner })
    }

    /// The name of the variant that decodes it, if there is one.
    pub fn name(self, direction: Direction) -> Option<&'static str> {
        match (direction, self.message, self.inner) {
            (Direction::ToClient, EVENT, Some(kind)) => GameEvent::name_of(kind),
            (Direction::ToServer, ACTION, Some(kind)) => GameAction::name_of(kind),
            (Direction::ToClient, message, _) => ServerMessage::name_of(message),
            (Direction::ToServer, message, _) => ClientMessage::name_of(message),
        }
    }

    /// Every kind of message that this crate reads and writes in that direction.
    pub fn all(direction: Direction) -> impl Iterator<Item = Self> {
        let (plain, envelope, inner) = match direction {
            Direction::ToClient => (ServerMessage::TAGS, EVENT, GameEvent::TAGS),
            Direction::ToServer => (ClientMessage::TAGS, ACTION, GameAction::TAGS),
        };
        let plain = plain.iter().filter(move |&&tag| tag != envelope).map(|&tag| Self::plain(tag));
        plain.chain(inner.iter().map(move |&kind| Self { message: envelope, inner: Some(kind) }))
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#06X}", self.message)?;
        self.inner.map_or(Ok(()), |kind| write!(f, "/{kind:#06X}"))
    }
}

impl Serialize for Opcode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Text that is not an opcode.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected a hexadecimal opcode such as 0xF745 or 0xF7B1/0x0019")]
pub struct ParseOpcodeError;

impl std::str::FromStr for Opcode {
    type Err = ParseOpcodeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number =
            |text: &str| text.parse().map(|arwic_wire::DataId(value)| value).or(Err(ParseOpcodeError));
        Ok(match text.split_once('/') {
            Some((message, kind)) => Self { message: number(message)?, inner: Some(number(kind)?) },
            None => Self::plain(number(text)?),
        })
    }
}
