//! One whole message of a capture.

use arwic_protocol::{ClientMessage, Direction, Opcode, ServerMessage};
use arwic_wire::{Error, Reader};
use serde::Serialize;
use std::net::SocketAddr;
use std::time::Duration;

/// A message, put together from its fragments and not yet decoded.
#[derive(Debug, Clone, Copy)]
pub struct Message<'a> {
    /// Since the capture's first frame.
    pub time: Duration,
    /// The frame that completed it, counted from 1 as Wireshark does.
    pub frame: u64,
    /// Its connection, counted from 1. A new handshake between the same addresses is a new connection.
    pub connection: u64,
    /// The client's address.
    pub client: SocketAddr,
    /// Who sent it.
    pub direction: Direction,
    /// Its number among those that its sender sent.
    pub sequence: u32,
    /// The queue that its fragments name.
    pub queue: u16,
    /// How many fragments it came in.
    pub parts: u16,
    /// All of it, opcode first.
    pub bytes: &'a [u8],
}

/// A message of either end.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Decoded {
    /// A client's.
    Client(ClientMessage),
    /// A server's.
    Server(ServerMessage),
}

impl Message<'_> {
    /// Its opcode, which is 0 if it is too short to have one.
    pub fn opcode(&self) -> Opcode {
        Opcode::peek(self.bytes).unwrap_or(Opcode::plain(0))
    }

    /// Its name, if the opcode is known.
    pub fn name(&self) -> Option<&'static str> {
        self.opcode().name(self.direction)
    }

    /// Its fields if they can be read, and what is wrong if anything is. Bytes left over give both.
    pub fn decode(&self) -> (Option<Decoded>, Option<Error>) {
        let mut reader = Reader::new(self.bytes);
        let decoded = match self.direction {
            Direction::ToServer => reader.read().map(Decoded::Client),
            Direction::ToClient => reader.read().map(Decoded::Server),
        };
        match decoded {
            Ok(decoded) => (Some(decoded), reader.finish().err()),
            Err(error) => (None, Some(error)),
        }
    }
}
