//! A server on the network.

pub(crate) mod bridge;
mod http;
mod metrics;
mod ports;
mod runner;

use crate::{Error, Limits, socket};
use arwic_server::{Operation, Server};
use metrics::Board;
use ports::Ports;
use runner::Runner;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

/// Where a [`Host`] listens.
#[derive(Debug, Clone)]
pub struct HostOptions {
    /// Loopback by default.
    pub bind: IpAddr,
    /// P: UDP is on P and P+1. With 0, the default, any free ports are taken.
    pub port: u16,
    /// Whether to take WebSocket clients on TCP P+2. Off by default.
    pub websocket: bool,
    /// The web pages that may open a WebSocket, such as `https://game.example`. Programs need no entry.
    pub origins: Vec<String>,
    /// What clients may ask of the transport.
    pub limits: Limits,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            bind: Ipv4Addr::LOCALHOST.into(),
            port: 0,
            websocket: false,
            origins: Vec::new(),
            limits: Limits::default(),
        }
    }
}

enum Request {
    Operate(Operation, Sender<Result<String, String>>),
    Stop,
}

/// Runs a [`Server`] on a thread of its own. Dropping it stops the server cleanly.
pub struct Host {
    address: SocketAddr,
    requests: Sender<Request>,
    board: Arc<Board>,
    thread: Option<JoinHandle<Result<(), Error>>>,
    monitor: Option<http::Monitor>,
}

impl Host {
    /// Binds the ports and starts ticking.
    pub fn start(server: Server, options: HostOptions) -> Result<Self, Error> {
        socket::allow_many();
        let ports = Ports::bind(options.bind, options.port, options.websocket)?;
        let (address, board, (requests, inbox)) = (ports.address, Arc::<Board>::default(), mpsc::channel());
        let runner = Runner::new(server, ports, &options, Arc::clone(&board)).map_err(Error::Thread)?;
        let thread = std::thread::Builder::new().name("server".into()).spawn(move || runner.run(&inbox));
        Ok(Self { address, requests, board, thread: Some(thread.map_err(Error::Thread)?), monitor: None })
    }

    /// Where a client on this machine finds the first port.
    pub fn address(&self) -> SocketAddr {
        SocketAddr::new(socket::reachable(self.address.ip()), self.address.port())
    }

    /// Answers HTTP requests for `/metrics` and `/health` from now on, and says at which address.
    pub fn serve_metrics(&mut self, address: SocketAddr) -> Result<SocketAddr, Error> {
        let monitor =
            http::Monitor::start(ports::listen(address)?, Arc::clone(&self.board)).map_err(Error::Thread)?;
        Ok(self.monitor.insert(monitor).address)
    }

    /// The metrics, in Prometheus's text format.
    pub fn metrics(&self) -> String {
        self.board.render()
    }

    /// Carries out an operator's order, and gives the server's answer.
    pub fn operate(&self, operation: Operation) -> Result<String, Error> {
        let (reply, answer) = mpsc::channel();
        self.requests.send(Request::Operate(operation, reply)).map_err(|_| Error::Stopped)?;
        answer.recv().map_err(|_| Error::Stopped)?.map_err(Error::Operation)
    }

    /// Whether the server's thread is alive.
    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Tells the players, saves, and frees the ports.
    pub fn stop(mut self) -> Result<(), Error> {
        self.join()
    }

    fn join(&mut self) -> Result<(), Error> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        // If it cannot hear this, it has stopped already.
        let _ = self.requests.send(Request::Stop);
        thread.join().unwrap_or(Err(Error::Stopped))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Err(error) = self.join() {
            tracing::error!("{error}");
        }
    }
}
