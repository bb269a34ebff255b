//! One client's socket and connection, on the network thread.

use super::ConnectOptions;
use super::mailbox::Mailbox;
use super::network::Order;
use crate::{Conditions, Error, socket};
use arwic_capture::Recorder;
use arwic_transport::{ClientConnection, ClientOptions, Link, LoginRequest, Port};
use arwic_wire::Wire;
use mio::net::UdpSocket;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// The most datagrams that are read before the other lines get their turn.
const READ_BUDGET: usize = 256;

#[derive(Debug, Clone, Copy)]
enum Route {
    To(Port),
    From(Port),
}

pub(super) struct Line {
    pub(super) socket: UdpSocket,
    /// Whether the socket may hold more.
    pub(super) readable: bool,
    /// The time under which the thread has it among its deadlines.
    pub(super) armed: Option<Duration>,
    local: SocketAddr,
    server: SocketAddr,
    connection: ClientConnection,
    bad_network: Option<Link<Route>>,
    recorder: Option<Recorder>,
    mailbox: Arc<Mailbox>,
    queued: u64,
    lost_messages: u64,
}

impl Line {
    pub(super) fn open(
        now: Duration,
        server: SocketAddr,
        account: &str,
        options: ConnectOptions,
        mailbox: Arc<Mailbox>,
    ) -> Result<Self, Error> {
        let ConnectOptions { password, handshake_delay, handshake_timeout, conditions, seed, record } =
            options;
        let named = (1..=LoginRequest::MAX_ACCOUNT).contains(&account.chars().count());
        // What Windows-1252 lacks would travel as "?", and two names could become one account.
        let marks = |text: &str| text.matches('?').count();
        let travels = String::from_bytes(&account.to_owned().to_bytes())
            .is_ok_and(|sent| marks(&sent) == marks(account));
        if !named || !travels || password.expose().len() > LoginRequest::MAX_PASSWORD {
            return Err(Error::Credentials);
        }
        let any: IpAddr =
            if server.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        let ip = if server.ip().is_loopback() { socket::reachable(any) } else { any };
        let socket = socket::bind((ip, 0).into()).map_err(Error::Socket)?;
        let timestamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32;
        let login = LoginRequest { timestamp, ..LoginRequest::new(account, password) };
        let options = ClientOptions { handshake_delay, handshake_timeout, ..ClientOptions::default() };
        Ok(Self {
            local: socket.local_addr().map_err(Error::Socket)?,
            socket,
            readable: false,
            armed: None,
            server,
            connection: ClientConnection::new(now, login, options),
            bad_network: (conditions != Conditions::default()).then(|| Link::new(conditions, seed)),
            recorder: record
                .map(|file| Recorder::create(&file).map_err(|cause| Error::Record { file, cause }))
                .transpose()?,
            mailbox,
            queued: 0,
            lost_messages: 0,
        })
    }

    pub(super) fn obey(&mut self, order: Order) {
        match order {
            Order::Send(messages) => {
                self.queued += messages.len() as u64;
                messages.iter().for_each(|message| self.connection.send(message.queue, &message.bytes));
            }
            Order::Leave => self.connection.disconnect(),
        }
    }

    /// Does all that is due, and says when more will be; `None` when the line is finished.
    pub(super) fn service(
        &mut self,
        now: Duration,
        buffer: &mut socket::Buffer,
        out: &mut Vec<u8>,
    ) -> Option<Duration> {
        for _ in 0..READ_BUDGET {
            let Some((datagram, from)) =
                self.readable.then(|| socket::receive(&self.socket, buffer)).flatten()
            else {
                self.readable = false;
                break;
            };
            // A server that listens on all of this machine's addresses answers 127.0.1.1 from 127.0.0.1.
            let same_host =
                from.ip() == self.server.ip() || (from.ip().is_loopback() && self.server.ip().is_loopback());
            let is_source = |port: &Port| same_host && from.port() == self.address(*port).port();
            if let Some(port) = [Port::First, Port::Second].into_iter().find(is_source) {
                self.carry(now, Route::From(port), datagram);
            }
        }
        while let Some((route, datagram)) = self.bad_network.as_mut().and_then(|link| link.receive(now)) {
            self.deliver(now, route, &datagram);
        }
        while let Some(port) = self.connection.poll_transmit(now, out) {
            // Recorded before any damage, which could hide from the recorder that this holds a password.
            self.record(self.local, self.address(port), out);
            self.carry(now, Route::To(port), out);
        }
        self.with_recorder(Recorder::flush);
        let lost = self.connection.stats().lost_messages;
        if lost > std::mem::replace(&mut self.lost_messages, lost) {
            tracing::warn!(
                "{lost} of the server's messages never came: log in again if the world looks wrong"
            );
        }
        self.mailbox.fill(&mut self.connection, self.queued);
        let more = self.readable.then_some(now).filter(|_| self.connection.deadline().is_some());
        [self.connection.deadline(), self.bad_network.as_ref().and_then(Link::deadline), more]
            .into_iter()
            .flatten()
            .min()
    }

    fn address(&self, port: Port) -> SocketAddr {
        let mut address = self.server;
        address.set_port(port.number(self.server.port()));
        address
    }

    fn carry(&mut self, now: Duration, route: Route, datagram: &[u8]) {
        match (&mut self.bad_network, route) {
            (Some(_), Route::From(_)) if self.connection.deadline().is_none() => {}
            (Some(link), _) => link.send(now, route, datagram),
            (None, _) => self.deliver(now, route, datagram),
        }
    }

    fn deliver(&mut self, now: Duration, route: Route, datagram: &[u8]) {
        match route {
            Route::To(port) => socket::send(&self.socket, datagram, self.address(port)),
            // As good as lost: it is asked for again once the caller has made room.
            Route::From(_) if self.mailbox.is_full() => {}
            Route::From(port) => {
                self.record(self.address(port), self.local, datagram);
                self.connection.receive(now, port, datagram);
            }
        }
    }

    fn record(&mut self, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        self.with_recorder(|recorder| recorder.write(SystemTime::now(), from, to, datagram));
    }

    /// A full disk ends the recording, not the game.
    fn with_recorder(&mut self, write: impl FnOnce(&mut Recorder) -> std::io::Result<()>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(write) {
            tracing::warn!("the recording ends here: {error}");
            self.recorder = None;
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.mailbox.end();
    }
}
