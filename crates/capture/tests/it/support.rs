//! Makes traffic, and reads captures whole.

use arwic_capture::{Capture, Error, Message, Recorder, Seeds, Traffic};
use arwic_protocol::{ChatType, ClientMessage, Direction, GameAction, ServerMessage, Wire};
use arwic_transport::{ConnectRequest, Fragment, Header, Isaac, Optional, PacketBuilder};
use std::io::Read;
use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

pub(crate) const SEEDS: Seeds = Seeds { s2c: 0x1111_2222, c2s: 0x3333_4444 };

#[derive(Clone)]
pub(crate) struct Datagram {
    pub(crate) from: SocketAddr,
    pub(crate) to: SocketAddr,
    pub(crate) payload: Vec<u8>,
}

/// Both ends of one connection.
pub(crate) struct Pair {
    pub(crate) client: SocketAddr,
    pub(crate) server: SocketAddr,
    seeds: Seeds,
    /// By direction: the keys, and the last packet and message numbers.
    ends: [(Isaac, u32, u32); 2],
}

impl Pair {
    pub(crate) fn new(client: &str, server: &str, seeds: Seeds) -> Self {
        let ends = [seeds.c2s, seeds.s2c].map(|seed| (Isaac::new(seed), 1, 0));
        Self { client: client.parse().unwrap(), server: server.parse().unwrap(), seeds, ends }
    }

    pub(crate) fn usual() -> Self {
        Self::new("10.0.0.2:50000", "192.0.2.1:9000", SEEDS)
    }

    pub(crate) fn handshake(&self) -> Datagram {
        let Seeds { s2c: server_seed, c2s: client_seed } = self.seeds;
        let request = ConnectRequest { server_seed, client_seed, ..ConnectRequest::default() };
        let mut payload = Vec::new();
        PacketBuilder::new(&mut payload, Header::default())
            .optional(Optional::ConnectRequest(request))
            .finish(None);
        Datagram { from: self.server, to: self.client, payload }
    }

    /// One datagram a fragment. The server sends from its second port, as ACE does.
    pub(crate) fn send(&mut self, direction: Direction, message: &[u8]) -> Vec<Datagram> {
        let (from, to) = match direction {
            Direction::ToServer => (self.client, self.server),
            Direction::ToClient => (SocketAddr::new(self.server.ip(), self.server.port() + 1), self.client),
        };
        let (keys, packets, messages) = &mut self.ends[direction as usize];
        *messages += 1;
        let count = message.chunks(448).len() as u16;
        let datagram = |(index, data)| {
            *packets += 1;
            let mut payload = Vec::new();
            PacketBuilder::new(&mut payload, Header { sequence: *packets, ..Header::default() })
                .fragment(&Fragment { sequence: *messages, id: 0x8000_0000, count, index, queue: 9, data })
                .finish(Some(keys.next_key()));
            Datagram { from, to, payload }
        };
        (0..).zip(message.chunks(448)).map(datagram).collect()
    }

    pub(crate) fn say(&mut self, text: &str) -> Datagram {
        self.send(Direction::ToServer, &talk(text)).remove(0)
    }

    pub(crate) fn hear(&mut self, text: &str) -> Datagram {
        self.send(Direction::ToClient, &notice(text)).remove(0)
    }
}

pub(crate) fn talk(text: &str) -> Vec<u8> {
    ClientMessage::Action { sequence: 1, action: GameAction::Talk { text: text.into() } }.to_bytes()
}

pub(crate) fn notice(text: &str) -> Vec<u8> {
    ServerMessage::SystemChat { text: text.into(), chat_type: ChatType(0) }.to_bytes()
}

/// A pcap file with one datagram a millisecond.
pub(crate) fn pcap(datagrams: &[Datagram]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut recorder = Recorder::new(&mut bytes).unwrap();
    for (millis, Datagram { from, to, payload }) in (0..).zip(datagrams) {
        recorder.write(SystemTime::UNIX_EPOCH + Duration::from_millis(millis), *from, *to, payload).unwrap();
    }
    bytes
}

pub(crate) fn visit(
    input: impl Read,
    seeds: Option<Seeds>,
    mut each: impl FnMut(&Message<'_>),
) -> Result<Traffic, Error> {
    let mut capture = Capture::new(input)?;
    if let Some(seeds) = seeds {
        capture.set_seeds(seeds);
    }
    while capture.advance(&mut each)? {}
    Ok(capture.traffic().clone())
}

/// A message's connection, direction and bytes.
pub(crate) type Seen = (u64, Direction, Vec<u8>);

pub(crate) fn read(input: impl Read, seeds: Option<Seeds>) -> Result<(Vec<Seen>, Traffic), Error> {
    let mut seen = Vec::new();
    let traffic = visit(input, seeds, |m| seen.push((m.connection, m.direction, m.bytes.to_vec())))?;
    Ok((seen, traffic))
}

pub(crate) fn said(connection: u64, text: &str) -> Seen {
    (connection, Direction::ToServer, talk(text))
}

pub(crate) fn heard(connection: u64, text: &str) -> Seen {
    (connection, Direction::ToClient, notice(text))
}
