//! The WebSocket gateway: JSON frames in, single steps out. It runs on the server's thread and never blocks.

mod allowance;
mod link;
mod message;

use allowance::Allowance;
use arwic_server::{ClientId, Output, Server};
use link::Link;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

/// Set in the id of every client of this gateway, and of no other.
const OURS: u64 = 1 << 63;
/// The most connections taken in one tick, so that a flood of them cannot hold it up.
const ACCEPT_BUDGET: usize = 64;
/// The most connections that have no character in the world. A new one then pushes out the oldest.
const MAX_HALF_OPEN: usize = 256;
/// New connections from one address that is not loopback: at once, and each second.
const CONNECTIONS: (u32, u32) = (10, 2);
const MAX_ADDRESSES: usize = 16_384;
/// What the system may hold for a client that does not read.
const SEND_BUFFER: usize = 64 << 10;

pub(crate) struct Gateway {
    listener: TcpListener,
    poll: Poll,
    events: Events,
    origins: Arc<[String]>,
    /// By number, which is by age.
    links: BTreeMap<usize, Link>,
    next_number: usize,
    addresses: FxHashMap<IpAddr, Allowance>,
}

impl Gateway {
    /// `origins` are the web pages that may connect.
    pub(crate) fn new(listener: std::net::TcpListener, origins: &[String]) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        socket2::SockRef::from(&listener).set_send_buffer_size(SEND_BUFFER)?;
        Ok(Self {
            listener: TcpListener::from_std(listener),
            poll: Poll::new()?,
            events: Events::with_capacity(1024),
            origins: origins.into(),
            links: BTreeMap::new(),
            next_number: 0,
            addresses: FxHashMap::default(),
        })
    }

    /// Connections in any state.
    pub(crate) fn connections(&self) -> usize {
        self.links.len()
    }

    /// Takes new connections, and hands the server what has arrived. Call it before each tick.
    pub(crate) fn read(&mut self, now: Duration, server: &mut Server) {
        self.addresses.retain(|_, allowance| !allowance.is_full(now));
        for _ in 0..ACCEPT_BUDGET {
            let Ok((stream, peer)) = self.listener.accept() else { break };
            if self.admits(now, peer.ip().to_canonical()) {
                self.open(now, stream, server)
                    .unwrap_or_else(|error| tracing::debug!("WebSocket from {peer}: {error}"));
            }
        }
        // The only failure that polling can have is an interruption by a signal.
        let _ = self.poll.poll(&mut self.events, Some(Duration::ZERO));
        for event in &self.events {
            if let Some(link) = self.links.get_mut(&event.token().0) {
                link.read(now, server);
            }
        }
    }

    /// Carries out an output that is for one of its clients, and gives any other back.
    pub(crate) fn obey(&mut self, now: Duration, output: Output) -> Option<Output> {
        let (Output::Accepted { client }
        | Output::Send { client, .. }
        | Output::Step { client, .. }
        | Output::Close { client, .. }) = output;
        if client.0 & OURS == 0 {
            return Some(output);
        }
        match (self.links.get_mut(&((client.0 & !OURS) as usize)), output) {
            (Some(link), Output::Step { event, .. }) => link.tell(&event),
            (Some(link), Output::Close { reason, .. }) => link.refuse(now, &reason.to_string()),
            _ => {}
        }
        None
    }

    /// Sends what is waiting, and forgets the connections that have ended. Call it after each tick.
    pub(crate) fn write(&mut self, now: Duration, server: &mut Server) {
        self.links.retain(|_, link| link.write(now, server));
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
        has_room && self.addresses.entry(address).or_insert_with(|| Allowance::new(CONNECTIONS)).take(now, 1)
    }

    fn open(&mut self, now: Duration, mut stream: TcpStream, server: &mut Server) -> io::Result<()> {
        let half_open =
            || self.links.iter().filter(|(_, link)| !link.is_playing()).map(|(&number, _)| number);
        if let Some(oldest) = half_open().next().filter(|_| half_open().count() >= MAX_HALF_OPEN)
            && let Some(mut link) = self.links.remove(&oldest)
        {
            link.leave(now, server);
        }
        let number = self.next_number;
        self.next_number += 1;
        stream.set_nodelay(true)?;
        self.poll.registry().register(&mut stream, Token(number), Interest::READABLE)?;
        self.links
            .insert(number, Link::new(now, ClientId(OURS | number as u64), stream, self.origins.clone())?);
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
