//! The thread that runs clients' connections.

use super::connection::Connection;
use crate::socket;
use arwic_transport::Message;
use mio::{Events, Poll, Registry, Token, Waker};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

const WAKER: Token = Token(0);

/// Names a connection on its thread. It is also the poll token of the connection's socket.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ConnectionId(Token);

enum Request {
    Add(ConnectionId, Box<Connection>),
    Send(ConnectionId, Vec<Message>),
    Disconnect(ConnectionId),
    Stop,
}

/// A handle to the thread, which stops when this is dropped.
pub(super) struct NetworkThread {
    requests: Sender<Request>,
    waker: Arc<Waker>,
    registry: Registry,
    started: Instant,
    next_token: AtomicUsize,
}

impl NetworkThread {
    pub(super) fn spawn() -> io::Result<Self> {
        let poll = Poll::new()?;
        let registry = poll.registry().try_clone()?;
        let waker = Arc::new(Waker::new(poll.registry(), WAKER)?);
        let (requests, inbox) = mpsc::channel();
        let started = Instant::now();
        // Dropping the last reference to a waker cancels its pending wake, so the thread holds one too.
        let thread_waker = Arc::clone(&waker);
        std::thread::Builder::new().name("network".into()).spawn(move || {
            run(poll, &inbox, started);
            drop(thread_waker);
        })?;
        Ok(Self { requests, waker, registry, started, next_token: AtomicUsize::new(WAKER.0 + 1) })
    }

    /// The clock of the thread's connections.
    pub(super) fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Moves a connection to the thread.
    pub(super) fn add(&self, mut connection: Connection) -> io::Result<ConnectionId> {
        let id = ConnectionId(Token(self.next_token.fetch_add(1, Ordering::Relaxed)));
        connection.register(&self.registry, id.0)?;
        self.request(Request::Add(id, Box::new(connection)));
        Ok(id)
    }

    pub(super) fn send(&self, id: ConnectionId, messages: Vec<Message>) {
        self.request(Request::Send(id, messages));
    }

    pub(super) fn disconnect(&self, id: ConnectionId) {
        self.request(Request::Disconnect(id));
    }

    fn request(&self, request: Request) {
        if self.requests.send(request).is_err() || self.waker.wake().is_err() {
            tracing::error!("the network thread has stopped");
        }
    }
}

impl Drop for NetworkThread {
    fn drop(&mut self) {
        self.request(Request::Stop);
    }
}

struct Entry {
    connection: Box<Connection>,
    /// The time under which the connection is listed in the set of deadlines.
    deadline: Option<Duration>,
}

fn run(mut poll: Poll, requests: &Receiver<Request>, started: Instant) {
    let mut entries = FxHashMap::<ConnectionId, Entry>::default();
    let mut deadlines = BTreeSet::<(Duration, ConnectionId)>::new();
    let mut events = Events::with_capacity(256);
    // The connections that have work to do in this round.
    let mut due = Vec::new();
    let mut receive_buffer: socket::Buffer = [0; _];
    let mut send_buffer = Vec::new();
    loop {
        let timeout = deadlines.first().map(|(at, _)| at.saturating_sub(started.elapsed()));
        // Polling fails only when a signal interrupts it, and the loop then polls again.
        let _ = poll.poll(&mut events, timeout);
        for request in requests.try_iter() {
            match request {
                Request::Add(id, connection) => {
                    entries.insert(id, Entry { connection, deadline: None });
                    due.push(id);
                }
                Request::Send(id, messages) => {
                    entries.entry(id).and_modify(|entry| entry.connection.send(&messages));
                    due.push(id);
                }
                Request::Disconnect(id) => {
                    entries.entry(id).and_modify(|entry| entry.connection.disconnect());
                    due.push(id);
                }
                Request::Stop => return,
            }
        }
        for event in &events {
            let id = ConnectionId(event.token());
            entries.entry(id).and_modify(|entry| entry.connection.mark_readable());
            due.push(id);
        }
        let now = started.elapsed();
        due.extend(deadlines.iter().take_while(|(at, _)| *at <= now).map(|(_, id)| id));
        for id in due.drain(..) {
            let Some(entry) = entries.get_mut(&id) else { continue };
            let next = entry.connection.update(started.elapsed(), &mut receive_buffer, &mut send_buffer);
            if next != entry.deadline {
                if let Some(old) = entry.deadline {
                    deadlines.remove(&(old, id));
                }
                if let Some(new) = next {
                    deadlines.insert((new, id));
                }
                entry.deadline = next;
            }
            if next.is_none() {
                entries.remove(&id);
            }
        }
    }
}
