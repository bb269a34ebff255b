//! The server's thread: read, tick, write.

use super::metrics::Board;
use super::ports::Ports;
use super::{HostOptions, Request, bridge};
use crate::websocket::Gateway;
use crate::{Error, socket};
use arwic_server::{Output, Server};
use arwic_transport::{Port, ServerEndpoint};
use cpu_time::ThreadTime;
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};
use std::io;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

const PORTS: [Port; 2] = [Port::First, Port::Second];
/// The most datagrams read from one port before the clock is looked at, so that a flood cannot hold up a tick.
const READ_BUDGET: usize = 256;
/// How long a server that is stopping goes on resending its farewell.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) struct Runner {
    server: Server,
    endpoint: ServerEndpoint,
    websocket: Option<Gateway>,
    poll: Poll,
    events: Events,
    udp: [UdpSocket; 2],
    readable: [bool; 2],
    board: Arc<Board>,
    started: Instant,
    outputs: Vec<Output>,
    out: Vec<u8>,
}

fn secret() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the random source worked when the server started");
    u128::from_le_bytes(bytes)
}

impl Runner {
    pub(super) fn new(
        server: Server,
        ports: Ports,
        options: &HostOptions,
        board: Arc<Board>,
    ) -> io::Result<Self> {
        let (poll, Ports { mut udp, websocket, .. }) = (Poll::new()?, ports);
        for (index, socket) in udp.iter_mut().enumerate() {
            poll.registry().register(socket, Token(index), Interest::READABLE)?;
        }
        getrandom::u32().map_err(|error| io::Error::other(error.to_string()))?;
        let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() - bridge::CLOCK_EPOCH;
        Ok(Self {
            server,
            endpoint: ServerEndpoint::new(options.limits, clock.max(0.0), secret),
            websocket: websocket.map(|listener| Gateway::new(listener, &options.origins)).transpose()?,
            poll,
            events: Events::with_capacity(256),
            udp,
            readable: [true; 2],
            board,
            started: Instant::now(),
            outputs: Vec::new(),
            out: Vec::new(),
        })
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn run(mut self, requests: &Receiver<Request>) -> Result<(), Error> {
        let mut next_tick = Duration::ZERO;
        loop {
            let cpu = ThreadTime::try_now();
            let reading = self.read_until(next_tick);
            let now = self.now();
            for request in requests.try_iter() {
                let Request::Operate(operation, reply) = request else { return self.stop() };
                let _ = reply.send(self.server.operate(now, operation).map_err(|error| error.to_string()));
            }
            if let Some(websocket) = &mut self.websocket {
                websocket.read(now, &mut self.server);
            }
            self.server.tick(now);
            self.write(now);
            let cpu = cpu.and_then(|cpu| cpu.try_elapsed()).unwrap_or_default();
            let websockets = self.websocket.as_ref().map_or(0, Gateway::connections);
            self.board.post(
                reading + (self.now() - now),
                cpu,
                self.server.stats(),
                self.endpoint.stats(),
                websockets,
            );
            // Ticks that were missed are not made up for.
            next_tick = now.max(next_tick + Server::TICK);
        }
    }

    /// Takes what arrives until `end`, and says how much of that time was work.
    fn read_until(&mut self, end: Duration) -> Duration {
        let (mut buffer, mut busy) = ([0; _], Duration::ZERO);
        loop {
            let wait =
                if self.readable.contains(&true) { Duration::ZERO } else { end.saturating_sub(self.now()) };
            // The only failure that polling can have is an interruption by a signal.
            let _ = self.poll.poll(&mut self.events, Some(wait));
            let now = self.now();
            for event in &self.events {
                if let Some(readable) = self.readable.get_mut(event.token().0) {
                    *readable = true;
                }
            }
            let mut drained = true;
            for ((port, socket), readable) in PORTS.into_iter().zip(&self.udp).zip(&mut self.readable) {
                for _ in 0..READ_BUDGET {
                    let Some((datagram, from)) =
                        readable.then(|| socket::receive(socket, &mut buffer)).flatten()
                    else {
                        *readable = false;
                        break;
                    };
                    self.endpoint.receive(now, port, from, datagram);
                }
                drained &= !*readable;
            }
            bridge::hand_over(now, &mut self.endpoint, &mut self.server);
            busy += self.now() - now;
            // A late tick still reads for a while, or a busy server would fall behind its sockets for good.
            if self.now() >= end && (drained || busy >= Server::TICK / 2) {
                return busy;
            }
        }
    }

    fn write(&mut self, now: Duration) {
        self.outputs.extend(self.server.drain());
        for output in self.outputs.drain(..) {
            let unclaimed = match &mut self.websocket {
                Some(websocket) => websocket.obey(now, output),
                None => Some(output),
            };
            if let Some(output) = unclaimed {
                bridge::obey(now, output, &mut self.endpoint);
            }
        }
        if let Some(websocket) = &mut self.websocket {
            websocket.write(now, &mut self.server);
        }
        while let Some((port, to)) = self.endpoint.poll_transmit(now, &mut self.out) {
            socket::send(&self.udp[usize::from(port == Port::Second)], &self.out, to);
        }
        bridge::hand_over(now, &mut self.endpoint, &mut self.server);
    }

    fn stop(mut self) -> Result<(), Error> {
        let saved = self.server.shutdown(self.now());
        let end = self.now() + FAREWELL;
        self.write(self.now());
        while !self.endpoint.is_acknowledged() && self.now() < end {
            self.read_until(self.now() + Server::TICK);
            self.write(self.now());
        }
        Ok(saved?)
    }
}
