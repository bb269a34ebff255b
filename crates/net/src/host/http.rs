//! `/metrics` and `/health`, on a thread of their own so that they answer even when the simulation is stuck.

use super::metrics::Board;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;

const STOP: Token = Token(0);
const TRAFFIC: Token = Token(1);
/// The most requests that are read at once. The oldest makes room.
const MAX_CALLERS: usize = 32;
const MAX_REQUEST: usize = 8192;

pub(super) struct Monitor {
    pub(super) address: SocketAddr,
    stop: Waker,
    thread: Option<JoinHandle<()>>,
}

impl Monitor {
    pub(super) fn start(listener: std::net::TcpListener, board: Arc<Board>) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let (address, mut listener, poll) =
            (listener.local_addr()?, TcpListener::from_std(listener), Poll::new()?);
        poll.registry().register(&mut listener, TRAFFIC, Interest::READABLE)?;
        let stop = Waker::new(poll.registry(), STOP)?;
        let thread =
            std::thread::Builder::new().name("metrics".into()).spawn(move || run(poll, &listener, &board))?;
        Ok(Self { address, stop, thread: Some(thread) })
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        if let (Ok(()), Some(thread)) = (self.stop.wake(), self.thread.take()) {
            let _ = thread.join();
        }
    }
}

fn run(mut poll: Poll, listener: &TcpListener, board: &Board) {
    let (mut events, mut callers) = (Events::with_capacity(64), VecDeque::new());
    while !events.iter().any(|event| event.token() == STOP) {
        while let Ok((mut stream, _)) = listener.accept() {
            if callers.len() == MAX_CALLERS {
                callers.pop_front();
            }
            if poll.registry().register(&mut stream, TRAFFIC, Interest::READABLE).is_ok() {
                callers.push_back((stream, Vec::new()));
            }
        }
        callers.retain_mut(|(stream, request)| is_still_asking(stream, request, board));
        // The only failure that polling can have is an interruption by a signal.
        let _ = poll.poll(&mut events, None);
    }
}

/// Reads what has come, and answers if that completes the request.
fn is_still_asking(stream: &mut TcpStream, request: &mut Vec<u8>, board: &Board) -> bool {
    let read = Read::take(&*stream, (MAX_REQUEST - request.len()) as u64).read_to_end(request);
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    let (status, body) = match parsed.parse(request) {
        Ok(httparse::Status::Complete(_)) => answer(parsed.path.unwrap_or_default(), board),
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

fn answer(target: &str, board: &Board) -> (&'static str, String) {
    match (target.split('?').next(), board.trouble()) {
        (Some("/metrics"), _) => ("200 OK", board.render()),
        (Some("/health" | "/healthz"), None) => ("200 OK", "ok\n".into()),
        (Some("/health" | "/healthz"), Some(trouble)) => ("503 Service Unavailable", format!("{trouble}\n")),
        _ => ("404 Not Found", "try /metrics or /health\n".into()),
    }
}
