//! The WebSocket gateway: JSON frames in, single steps out. It runs on the server's thread and never blocks.

mod connection;
mod message;

use super::bridge;
use arwic_common::{Rate, TokenBucket};
use arwic_server::{ClientId, Output, Server};
use connection::Connection;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

/// The bit that is set in the id of every WebSocket client, and of no UDP client.
const CLIENT_ID_FLAG: u64 = 1 << 63;
/// The most connections taken in one tick, so that a flood of them cannot hold it up.
const ACCEPT_BUDGET: usize = 64;
/// The most connections that have no character in the world. A new one then pushes out the oldest.
const MAX_HALF_OPEN: usize = 256;
/// The limit on new connections from one address that is not loopback.
const CONNECT_RATE: Rate = Rate::new(2.0, 10.0);
const MAX_ADDRESSES: usize = 16_384;
/// The size of a socket's kernel send buffer, which limits what piles up for a client that does not read.
const SEND_BUFFER: usize = 64 << 10;

pub(super) struct Gateway {
    listener: TcpListener,
    poll: Poll,
    events: Events,
    origins: Arc<[String]>,
    /// Keyed by a rising number, so the oldest comes first.
    connections: BTreeMap<usize, Connection>,
    next_number: usize,
    addresses: FxHashMap<IpAddr, TokenBucket>,
}

impl Gateway {
    /// `origins` are the web pages that may connect.
    pub(super) fn new(listener: std::net::TcpListener, origins: &[String]) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        socket2::SockRef::from(&listener).set_send_buffer_size(SEND_BUFFER)?;
        Ok(Self {
            listener: TcpListener::from_std(listener),
            poll: Poll::new()?,
            events: Events::with_capacity(1024),
            origins: origins.into(),
            connections: BTreeMap::new(),
            next_number: 0,
            addresses: FxHashMap::default(),
        })
    }

    /// How many connections there are, in any state.
    pub(super) fn connection_count(&self) -> usize {
        self.connections.len()
    }

    /// Takes new connections, and hands the server what has arrived. Call it before each tick.
    pub(super) fn read(&mut self, now: Duration, server: &mut Server) {
        self.addresses.retain(|_, bucket| !bucket.is_full(now, CONNECT_RATE));
        for _ in 0..ACCEPT_BUDGET {
            let Ok((stream, peer)) = self.listener.accept() else { break };
            if self.admits(now, peer.ip().to_canonical()) {
                self.open(now, stream, server)
                    .unwrap_or_else(|error| tracing::debug!("WebSocket from {peer}: {error}"));
            }
        }
        // Polling fails only when a signal interrupts it, and the next tick polls again.
        let _ = self.poll.poll(&mut self.events, Some(Duration::ZERO));
        for event in &self.events {
            if let Some(connection) = self.connections.get_mut(&event.token().0) {
                connection.read(now, server);
            }
        }
    }

    /// Whether a client came through a WebSocket, and not over UDP.
    pub(super) fn owns(client: ClientId) -> bool {
        client.0 & CLIENT_ID_FLAG != 0
    }

    /// Carries out an output for a client that the gateway [owns](Self::owns).
    pub(super) fn apply_output(&mut self, now: Duration, output: Output) {
        let number = (bridge::recipient(&output).0 & !CLIENT_ID_FLAG) as usize;
        let Some(connection) = self.connections.get_mut(&number) else { return };
        match output {
            Output::Step { event, .. } => connection.send_event(&event),
            Output::Close { reason, .. } => connection.refuse(now, &reason.to_string()),
            Output::Accepted { .. } | Output::Send { .. } => {}
        }
    }

    /// Sends what is waiting, and forgets the connections that have ended. Call it after each tick.
    pub(super) fn write(&mut self, now: Duration, server: &mut Server) {
        self.connections.retain(|_, connection| connection.write(now, server));
    }

    fn admits(&mut self, now: Duration, address: IpAddr) -> bool {
        if address.is_loopback() {
            return true;
        }
        // One IPv6 subscriber has a whole /64.
        let address = match address {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 => v4,
        };
        let has_room = self.addresses.len() < MAX_ADDRESSES || self.addresses.contains_key(&address);
        has_room && self.addresses.entry(address).or_default().try_take(now, CONNECT_RATE, 1.0)
    }

    fn open(&mut self, now: Duration, mut stream: TcpStream, server: &mut Server) -> io::Result<()> {
        let half_open = || {
            self.connections
                .iter()
                .filter(|(_, connection)| !connection.is_playing())
                .map(|(&number, _)| number)
        };
        if let Some(oldest) = half_open().next().filter(|_| half_open().count() >= MAX_HALF_OPEN)
            && let Some(mut connection) = self.connections.remove(&oldest)
        {
            connection.leave(now, server);
        }
        let number = self.next_number;
        self.next_number += 1;
        stream.set_nodelay(true)?;
        self.poll.registry().register(&mut stream, Token(number), Interest::READABLE)?;
        self.connections.insert(
            number,
            Connection::new(now, ClientId(CLIENT_ID_FLAG | number as u64), stream, self.origins.clone())?,
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_gets_ten_connections_and_then_two_a_second_but_loopback_any_number() {
        let mut gateway = Gateway::new(std::net::TcpListener::bind("127.0.0.1:0").unwrap(), &[]).unwrap();
        let mut admitted = |seconds, address: &str| {
            (0..50).filter(|_| gateway.admits(Duration::from_secs(seconds), address.parse().unwrap())).count()
        };
        assert_eq!(
            [admitted(0, "192.0.2.1"), admitted(1, "192.0.2.1"), admitted(1, "192.0.2.2")],
            [10, 2, 10]
        );
        assert_eq!(
            [admitted(1, "2001:db8::1"), admitted(1, "2001:db8::2"), admitted(1, "127.0.0.1")],
            [10, 0, 50]
        );
    }
}
