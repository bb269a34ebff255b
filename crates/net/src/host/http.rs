//! `/metrics` and `/health`, on a thread of their own so that they answer even when the simulation is stuck.

use super::metrics::Metrics;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;

const STOP: Token = Token(0);
const TRAFFIC: Token = Token(1);
/// The most connections that are read at once. One more closes the oldest.
const MAX_CONNECTIONS: usize = 32;
const MAX_REQUEST: usize = 8192;

/// The HTTP thread, which stops when this is dropped.
pub(super) struct MetricsServer {
    address: SocketAddr,
    stop: Waker,
    thread: Option<JoinHandle<()>>,
}

impl MetricsServer {
    pub(super) fn start(listener: std::net::TcpListener, metrics: Arc<Metrics>) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let mut listener = TcpListener::from_std(listener);
        let poll = Poll::new()?;
        poll.registry().register(&mut listener, TRAFFIC, Interest::READABLE)?;
        let stop = Waker::new(poll.registry(), STOP)?;
        let thread = std::thread::Builder::new()
            .name("metrics".into())
            .spawn(move || run(poll, &listener, &metrics))?;
        Ok(Self { address, stop, thread: Some(thread) })
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for MetricsServer {
    fn drop(&mut self) {
        if let (Ok(()), Some(thread)) = (self.stop.wake(), self.thread.take()) {
            let _ = thread.join();
        }
    }
}

fn run(mut poll: Poll, listener: &TcpListener, metrics: &Metrics) {
    let mut events = Events::with_capacity(64);
    let mut connections = VecDeque::new();
    while !events.iter().any(|event| event.token() == STOP) {
        while let Ok((mut stream, _)) = listener.accept() {
            if connections.len() == MAX_CONNECTIONS {
                connections.pop_front();
            }
            if poll.registry().register(&mut stream, TRAFFIC, Interest::READABLE).is_ok() {
                connections.push_back((stream, Vec::new()));
            }
        }
        connections.retain_mut(|(stream, request)| serve(stream, request, metrics));
        // Polling fails only when a signal interrupts it, and the loop then polls again.
        let _ = poll.poll(&mut events, None);
    }
}

/// Reads what has arrived, and answers if that completes the request. Returns whether more is still to come.
fn serve(stream: &mut TcpStream, request: &mut Vec<u8>, metrics: &Metrics) -> bool {
    let read = Read::take(&*stream, (MAX_REQUEST - request.len()) as u64).read_to_end(request);
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    let (status, body) = match parsed.parse(request) {
        Ok(httparse::Status::Complete(_)) => answer(parsed.path.unwrap_or_default(), metrics),
        Ok(_) if read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) => return true,
        _ => ("400 Bad Request", String::new()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    // An answer is a few kilobytes, which a new socket's buffer always has room for.
    let _ = stream.write_all((head + if parsed.method == Some("HEAD") { "" } else { &body }).as_bytes());
    false
}

fn answer(target: &str, metrics: &Metrics) -> (&'static str, String) {
    match (target.split('?').next(), metrics.health_problem()) {
        (Some("/metrics"), _) => ("200 OK", metrics.render()),
        (Some("/health" | "/healthz"), None) => ("200 OK", "ok\n".into()),
        (Some("/health" | "/healthz"), Some(problem)) => ("503 Service Unavailable", format!("{problem}\n")),
        _ => ("404 Not Found", "try /metrics or /health\n".into()),
    }
}
