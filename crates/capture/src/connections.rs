//! Sorting datagrams into connections, and finding out which end of each is the server.

use crate::frame::Datagram;
use crate::keys::SkipBudget;
use crate::stream::Stream;
use crate::{Message, Seeds};
use arwic_protocol::{Direction, Opcode};
use arwic_transport::{ConnectRequest, Flags, Optional, Packet};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

/// Beyond this many, the connection that began first is forgotten.
const MAX_CONNECTIONS: usize = 16_384;
/// How many datagrams may wait for one that shows which end is the server.
const MAX_UNDECIDED: usize = 64;
/// The most that all connections together keep of messages that lack a part.
const MAX_PARTIAL: usize = 64 << 20;
const USUAL_PORTS: [u16; 2] = [9000, 9001];

/// A count for each direction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct ByDirection {
    /// Both together.
    pub total: u64,
    /// From clients.
    pub c2s: u64,
    /// From servers.
    pub s2c: u64,
}

impl ByDirection {
    pub(crate) fn add(&mut self, direction: Direction, count: u64) {
        self.total += count;
        *(if direction == Direction::ToServer { &mut self.c2s } else { &mut self.s2c }) += count;
    }
}

/// How the datagrams' checksums came out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Checksums {
    /// Plain and right.
    pub plain_ok: u64,
    /// Keyed and right.
    pub encrypted_ok: u64,
    /// Keyed, on a connection whose seeds are not known.
    pub encrypted_unverifiable: u64,
    /// Wrong, or the datagram is malformed.
    pub bad: u64,
}

/// What a capture holds below the level of messages.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Traffic {
    /// The game's datagrams.
    pub datagrams: ByDirection,
    /// Their checksums.
    pub checksums: Checksums,
    /// How many connections they belong to.
    pub connections: u64,
    /// Frames that are not the game's.
    pub other_frames: u64,
    /// Whether the capture ends in mid-record.
    pub cut: bool,
}

struct Connection {
    number: u64,
    client: SocketAddr,
    /// The server's port that was seen first. The other is one above or below.
    server: SocketAddr,
    handshake: Option<(u64, Seeds)>,
    /// Indexed by `Direction`.
    streams: [Stream; 2],
}

fn streams(seeds: Option<Seeds>, proven: bool) -> [Stream; 2] {
    [seeds.map(|seeds| seeds.c2s), seeds.map(|seeds| seeds.s2c)].map(|seed| Stream::new(seed, proven))
}

/// A server's address, and that address with the ports above and below, one of which is its other port.
fn neighbours(server: SocketAddr) -> [SocketAddr; 3] {
    [0, 1, -1].map(|step| SocketAddr::new(server.ip(), server.port().wrapping_add_signed(step)))
}

#[derive(Clone, Copy)]
struct FrameTime {
    frame: u64,
    time: Duration,
}

struct Undecided {
    seen: FrameTime,
    from: SocketAddr,
    to: SocketAddr,
    payload: Vec<u8>,
}

impl Undecided {
    fn datagram(&self) -> Datagram<'_> {
        Datagram { from: self.from, to: self.to, payload: &self.payload }
    }
}

/// An index into the connections, and the way that the datagram went.
type Route = (usize, Direction);

#[derive(Default)]
pub(crate) struct Connections {
    pub(crate) seeds: Option<Seeds>,
    pub(crate) traffic: Traffic,
    all: Vec<Connection>,
    next_slot: usize,
    /// By client and server.
    index: FxHashMap<(SocketAddr, SocketAddr), usize>,
    undecided: VecDeque<Undecided>,
    partial_bytes: usize,
    budget: SkipBudget,
    frames: u64,
    first_time: Option<Duration>,
    elapsed: Duration,
}

impl Connections {
    /// Takes one frame, with its datagram if it has one.
    #[inline]
    pub(crate) fn push(
        &mut self,
        time: Option<Duration>,
        datagram: Option<Datagram<'_>>,
        each: &mut impl FnMut(&Message<'_>),
    ) {
        self.frames += 1;
        if let Some(time) = time {
            self.elapsed = time.saturating_sub(*self.first_time.get_or_insert(time));
        }
        let seen = FrameTime { frame: self.frames, time: self.elapsed };
        let Some(datagram) = datagram else { return self.traffic.other_frames += 1 };
        match self.route(datagram.from, datagram.to) {
            Some(route) => self.handle_datagram(route, seen, datagram.payload, each),
            None => self.handle_unknown_route(seen, datagram, each),
        }
    }

    pub(crate) fn finish(&mut self, cut: bool, each: &mut impl FnMut(&Message<'_>)) {
        self.traffic.cut = cut;
        while !self.undecided.is_empty() {
            self.guess_oldest(each);
        }
    }

    #[inline]
    fn route(&self, from: SocketAddr, to: SocketAddr) -> Option<Route> {
        let to_client = self.index.get(&(to, from)).map(|&at| (at, Direction::ToClient));
        to_client.or_else(|| self.index.get(&(from, to)).map(|&at| (at, Direction::ToServer)))
    }

    #[cold]
    fn handle_unknown_route(
        &mut self,
        seen: FrameTime,
        datagram: Datagram<'_>,
        each: &mut impl FnMut(&Message<'_>),
    ) {
        let Datagram { from, to, payload } = datagram;
        let Some(packet) = game_packet(payload) else { return self.traffic.other_frames += 1 };
        if let Some(direction) = direction_by_content(&packet).or_else(|| direction_by_usual_port(from, to)) {
            let route = self.open(from, to, direction, each);
            return self.handle_datagram(route, seen, payload, each);
        }
        self.undecided.push_back(Undecided { seen, from, to, payload: payload.to_vec() });
        if self.undecided.len() > MAX_UNDECIDED {
            self.guess_oldest(each);
        }
    }

    /// With nothing else to go by, the lower port is the server's.
    fn guess_oldest(&mut self, each: &mut impl FnMut(&Message<'_>)) {
        if let Some(&Undecided { from, to, .. }) = self.undecided.front() {
            let direction = if from.port() < to.port() { Direction::ToClient } else { Direction::ToServer };
            self.open(from, to, direction, each);
        }
    }

    /// Adds a connection, and takes the datagrams that were waiting for it.
    fn open(
        &mut self,
        from: SocketAddr,
        to: SocketAddr,
        direction: Direction,
        each: &mut impl FnMut(&Message<'_>),
    ) -> Route {
        let (client, server) = if direction == Direction::ToServer { (from, to) } else { (to, from) };
        self.traffic.connections += 1;
        let number = self.traffic.connections;
        let connection =
            Connection { number, client, server, handshake: None, streams: streams(self.seeds, false) };
        let at = self.next_slot;
        self.next_slot = (at + 1) % MAX_CONNECTIONS;
        if at == self.all.len() {
            self.all.push(connection);
        } else {
            let old = std::mem::replace(&mut self.all[at], connection);
            self.partial_bytes -= old.streams.iter().map(Stream::held).sum::<usize>();
            for key in neighbours(old.server).map(|server| (old.client, server)) {
                if self.index.get(&key) == Some(&at) {
                    self.index.remove(&key);
                }
            }
        }
        for server in neighbours(server) {
            self.index.entry((client, server)).or_insert(at);
        }
        for waiting in std::mem::take(&mut self.undecided) {
            let Datagram { from, to, payload } = waiting.datagram();
            match self.route(from, to) {
                Some(route) => self.handle_datagram(route, waiting.seen, payload, each),
                None => self.undecided.push_back(waiting),
            }
        }
        (at, direction)
    }

    fn handle_datagram(
        &mut self,
        (at, direction): Route,
        seen: FrameTime,
        payload: &[u8],
        each: &mut impl FnMut(&Message<'_>),
    ) {
        self.traffic.datagrams.add(direction, 1);
        let Ok(packet) = Packet::parse(payload) else { return self.traffic.checksums.bad += 1 };
        let connection = &mut self.all[at];
        let stream = &mut connection.streams[direction as usize];
        if !stream.check_checksum(&packet, &mut self.traffic.checksums, &mut self.budget) {
            return;
        }
        self.partial_bytes -= stream.held();
        for fragment in packet.fragments() {
            if let Some(bytes) = stream.assemble(seen.time, &fragment) {
                each(&Message {
                    time: seen.time,
                    frame: seen.frame,
                    connection: connection.number,
                    client: connection.client,
                    direction,
                    sequence: fragment.sequence,
                    queue: fragment.queue,
                    parts: fragment.count,
                    bytes: &bytes,
                });
            }
        }
        if self.partial_bytes + stream.held() > MAX_PARTIAL {
            stream.drop_partial();
        }
        self.partial_bytes += stream.held();
        if packet.header.flags.contains(Flags::CONNECT_REQUEST) {
            for optional in packet.optionals() {
                if let Optional::ConnectRequest(request) = optional {
                    self.handle_handshake(at, &request);
                }
            }
        }
    }

    /// Resets a connection's sequence numbers and keys, unless the ConnectRequest is a duplicate.
    fn handle_handshake(&mut self, at: usize, request: &ConnectRequest) {
        let connection = &mut self.all[at];
        let seeds = Seeds { s2c: request.server_seed, c2s: request.client_seed };
        match connection.handshake.replace((request.cookie, seeds)) {
            Some(earlier) if earlier == (request.cookie, seeds) => return,
            None if !connection.streams.iter().any(Stream::has_delivered) => {}
            _ => {
                self.traffic.connections += 1;
                connection.number = self.traffic.connections;
            }
        }
        self.partial_bytes -= connection.streams.iter().map(Stream::held).sum::<usize>();
        connection.streams = streams(Some(seeds), true);
    }
}

/// The packet, if it is too well formed to be another protocol's.
fn game_packet(payload: &[u8]) -> Option<Packet<'_>> {
    const HEADER: usize = 20;
    let packet = Packet::parse(payload).ok()?;
    let flags = packet.header.flags;
    let fits = payload.len() == HEADER + usize::from(packet.header.size) && Flags::all().contains(flags);
    let has_content = packet.fragments().next().is_some() || packet.optionals().next().is_some();
    (packet.plain_checksum_ok() || fits && has_content && packet.key().is_some()).then_some(packet)
}

/// The direction, if the packet holds something that only one end sends.
fn direction_by_content(packet: &Packet<'_>) -> Option<Direction> {
    let flags = packet.header.flags;
    if flags.intersects(Flags::CONNECT_REQUEST | Flags::ECHO_RESPONSE) {
        return Some(Direction::ToClient);
    }
    if flags.intersects(Flags::LOGIN_REQUEST | Flags::CONNECT_RESPONSE | Flags::ECHO_REQUEST) {
        return Some(Direction::ToServer);
    }
    packet.fragments().filter(|fragment| fragment.index == 0).find_map(|fragment| {
        let opcode = Opcode::plain(Opcode::peek(fragment.data)?.message);
        match (opcode.name(Direction::ToServer), opcode.name(Direction::ToClient)) {
            (Some(_), None) => Some(Direction::ToServer),
            (None, Some(_)) => Some(Direction::ToClient),
            _ => None,
        }
    })
}

fn direction_by_usual_port(from: SocketAddr, to: SocketAddr) -> Option<Direction> {
    match [from, to].map(|address| USUAL_PORTS.contains(&address.port())) {
        [true, false] => Some(Direction::ToClient),
        [false, true] => Some(Direction::ToServer),
        _ => None,
    }
}
