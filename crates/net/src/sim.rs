//! A server and any number of sessions, joined by the real transport over a simulated network and a virtual clock.

use crate::host::bridge;
use crate::{Conditions, Limits, LinkStats, client};
use arwic_client::{Event, Options, Session};
use arwic_protocol::{ClientMessage, Direction, Wire};
use arwic_server::Server;
use arwic_transport::{ClientConnection, ClientOptions, Link, LoginRequest, Port, ServerEndpoint};
use arwic_wire::Password;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

type Filter = Box<dyn FnMut(usize, Direction, &[u8]) -> bool>;

struct Member {
    session: Session,
    connection: ClientConnection,
    events: Vec<Event>,
    sent: Vec<(Duration, ClientMessage)>,
    frame_time: Duration,
    next_frame: Duration,
}

/// For tests of a server, a client or a bot: nothing sleeps, no port is used, and a seed repeats a run.
///
/// Sessions are known by the index that [`Self::join`] gave; any other index panics.
pub struct Simulation {
    now: Duration,
    next_tick: Duration,
    server: Server,
    endpoint: ServerEndpoint,
    members: Vec<Member>,
    link: Link<(usize, Direction, Port)>,
    filter: Filter,
}

/// The server is at 127.0.0.1:9000, and each member has its index as its port.
fn loopback(port: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port as u16).into()
}

impl Simulation {
    /// A server with nobody on it, at time zero.
    pub fn new(server: Server, conditions: Conditions, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self {
            now: Duration::ZERO,
            next_tick: Duration::ZERO,
            server,
            endpoint: ServerEndpoint::new(Limits::default(), 0.0, move || random.u128(..)),
            members: Vec::new(),
            link: Link::new(conditions, seed),
            filter: Box::new(|_, _, _| true),
        }
    }

    /// Starts a login, and gives the new session's index.
    pub fn join(&mut self, options: Options, password: impl Into<Password>) -> usize {
        let login = LoginRequest::new(options.account.clone(), password.into());
        let timing = ClientOptions { handshake_delay: Duration::ZERO, ..ClientOptions::default() };
        let (connection, session) = (ClientConnection::new(self.now, login, timing), Session::new(options));
        let (events, sent, frame_time, next_frame) = Default::default();
        self.members.push(Member { session, connection, events, sent, frame_time, next_frame });
        self.members.len() - 1
    }

    /// The virtual clock.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The server.
    pub fn server(&self) -> &Server {
        &self.server
    }

    /// The server, for an operator's orders.
    pub fn server_mut(&mut self) -> &mut Server {
        &mut self.server
    }

    /// A session.
    pub fn session(&self, index: usize) -> &Session {
        &self.members[index].session
    }

    /// A session, for commands. Closing it disconnects it.
    pub fn session_mut(&mut self, index: usize) -> &mut Session {
        &mut self.members[index].session
    }

    /// A session's events so far, less those that were taken.
    pub fn events(&self, index: usize) -> &[Event] {
        &self.members[index].events
    }

    /// Takes a session's events so far.
    pub fn take_events(&mut self, index: usize) -> Vec<Event> {
        std::mem::take(&mut self.members[index].events)
    }

    /// Every message that a session has sent, and when.
    pub fn sent(&self, index: usize) -> &[(Duration, ClientMessage)] {
        &self.members[index].sent
    }

    /// Sends a message in a session's name, as a client that does not follow our rules might.
    pub fn inject(&mut self, index: usize, queue: u16, message: &[u8]) {
        self.members[index].connection.send(queue, message);
    }

    /// The counts of a session's connection.
    pub fn stats(&self, index: usize) -> LinkStats {
        self.members[index].connection.stats()
    }

    /// Has a session take its messages and tick only this often, as in a slow window.
    pub fn set_frame_time(&mut self, index: usize, time: Duration) {
        self.members[index].frame_time = time;
    }

    /// Changes the network from now on.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.link.set_conditions(conditions);
    }

    /// Loses each datagram, to or from the session of that index, for which `keep` is false.
    pub fn set_filter(&mut self, keep: impl FnMut(usize, Direction, &[u8]) -> bool + 'static) {
        self.filter = Box::new(keep);
    }

    /// Lets time pass.
    pub fn run_for(&mut self, time: Duration) {
        self.run_until(time, |_| false);
    }

    /// Lets time pass until `done` holds, for at most `limit`, and says whether it does.
    pub fn run_until(&mut self, limit: Duration, mut done: impl FnMut(&Self) -> bool) -> bool {
        let end = self.now + limit;
        loop {
            self.step();
            if done(self) {
                return true;
            }
            if self.now >= end {
                return false;
            }
            self.now = self.link.deadline().unwrap_or(end).min(self.next_tick).clamp(self.now, end);
        }
    }

    fn step(&mut self) {
        let (now, mut out) = (self.now, Vec::new());
        while let Some(((index, direction, port), datagram)) = self.link.receive(now) {
            match direction {
                Direction::ToServer => self.endpoint.receive(now, port, loopback(index), &datagram),
                Direction::ToClient => self.members[index].connection.receive(now, port, &datagram),
            };
        }
        bridge::hand_over(now, &mut self.endpoint, &mut self.server);
        let is_tick = now >= self.next_tick;
        if is_tick {
            self.next_tick = now + Server::TICK;
            self.server.settle(now);
            self.server.tick(now);
            self.server.drain().for_each(|output| bridge::obey(now, output, &mut self.endpoint));
            while let Some((port, to)) = self.endpoint.poll_transmit(now, &mut out) {
                self.carry(to.port().into(), Direction::ToClient, port, &out);
            }
        }
        for index in 0..self.members.len() {
            self.members[index].step(now, is_tick);
            while let Some(port) = self.members[index].connection.poll_transmit(now, &mut out) {
                self.carry(index, Direction::ToServer, port, &out);
            }
        }
    }

    fn carry(&mut self, index: usize, direction: Direction, port: Port, datagram: &[u8]) {
        if (self.filter)(index, direction, datagram) {
            self.link.send(self.now, (index, direction, port), datagram);
        }
    }
}

impl Member {
    fn step(&mut self, now: Duration, is_tick: bool) {
        if now < self.next_frame {
            return;
        }
        if is_tick {
            self.next_frame = now + self.frame_time;
        }
        while let Some(event) = self.connection.poll_event() {
            client::hand_over(event, now, loopback(9000), &mut self.session);
        }
        if is_tick {
            let LinkStats { resent, requested, .. } = self.connection.stats();
            self.session.count_repairs(resent + requested);
            self.session.tick(now);
        }
        while let Some(message) = self.session.poll_message() {
            self.connection.send(message.queue(), &message.to_bytes());
            self.sent.push((now, message));
        }
        self.events.extend(std::iter::from_fn(|| self.session.poll_event()));
        if self.session.is_over() {
            self.connection.disconnect();
        }
    }
}
