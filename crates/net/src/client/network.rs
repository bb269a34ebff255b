//! The thread that runs clients' connections.

use super::line::Line;
use super::mailbox::Mailbox;
use super::{Client, ConnectOptions, Live, Source};
use crate::Error;
use arwic_client::{Options, Session};
use arwic_transport::Message;
use mio::{Events, Interest, Poll, Registry, Token, Waker};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

const WAKER: Token = Token(0);
/// How long a disconnect waits for the thread, beside any simulated delay.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) type Handle = Token;

pub(super) enum Order {
    Send(Vec<Message>),
    Leave,
}

enum Request {
    Open(Handle, Box<Line>),
    Order(Handle, Order),
    Stop,
}

/// One network thread, for any number of clients. It ends when this and all of them are dropped.
#[derive(Clone)]
pub struct Network(Arc<Shared>);

struct Shared {
    requests: Sender<Request>,
    waker: Arc<Waker>,
    registry: Registry,
    started: Instant,
    opened: AtomicUsize,
}

impl Network {
    /// Starts the thread.
    pub fn start() -> Result<Self, Error> {
        crate::socket::allow_many();
        let start = || {
            let poll = Poll::new()?;
            let (registry, waker) =
                (poll.registry().try_clone()?, Arc::new(Waker::new(poll.registry(), WAKER)?));
            let ((requests, inbox), started) = (mpsc::channel(), Instant::now());
            // A waker that is dropped takes its pending wake with it, so the thread keeps it too.
            let kept = Arc::clone(&waker);
            std::thread::Builder::new().name("network".into()).spawn(move || {
                run(poll, &inbox, started);
                drop(kept);
            })?;
            Ok(Self(Arc::new(Shared { requests, waker, registry, started, opened: AtomicUsize::new(0) })))
        };
        start().map_err(Error::Thread)
    }

    /// Starts to log in, on a socket of its own.
    pub fn connect(
        &self,
        server: SocketAddr,
        connect: ConnectOptions,
        options: Options,
    ) -> Result<Client, Error> {
        let mailbox = Arc::new(Mailbox::default());
        let patience = PATIENCE + connect.conditions.delay + connect.conditions.jitter;
        let mut line =
            Line::open(self.0.started.elapsed(), server, &options.account, connect, Arc::clone(&mailbox))?;
        let handle = Token(self.0.opened.fetch_add(1, Ordering::Relaxed) + 1);
        self.0.registry.register(&mut line.socket, handle, Interest::READABLE).map_err(Error::Socket)?;
        self.0.request(Request::Open(handle, Box::new(line)));
        let live = Live { network: self.clone(), handle, mailbox, server, sent: 0, left: false, patience };
        let (session, source) = (Session::new(options), Source::Live(live));
        Ok(Client { session, started: Instant::now(), skipped: Duration::ZERO, source })
    }

    pub(super) fn order(&self, handle: Handle, order: Order) {
        self.0.request(Request::Order(handle, order));
    }
}

impl Shared {
    fn request(&self, request: Request) {
        if self.requests.send(request).is_err() || self.waker.wake().is_err() {
            tracing::error!("the network thread has stopped");
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.request(Request::Stop);
    }
}

fn run(mut poll: Poll, requests: &Receiver<Request>, started: Instant) {
    let mut lines = FxHashMap::<Handle, Box<Line>>::default();
    let mut deadlines = BTreeSet::<(Duration, Handle)>::new();
    let (mut events, mut due) = (Events::with_capacity(256), Vec::new());
    let (mut buffer, mut out) = ([0; _], Vec::new());
    loop {
        let timeout = deadlines.first().map(|(at, _)| at.saturating_sub(started.elapsed()));
        // The only failure that polling can have is an interruption by a signal.
        let _ = poll.poll(&mut events, timeout);
        for request in requests.try_iter() {
            match request {
                Request::Open(handle, mut line) => {
                    line.readable = true;
                    lines.insert(handle, line);
                    due.push(handle);
                }
                Request::Order(handle, order) => {
                    lines.entry(handle).and_modify(|line| line.obey(order));
                    due.push(handle);
                }
                Request::Stop => return,
            }
        }
        for event in &events {
            lines.entry(event.token()).and_modify(|line| line.readable = true);
            due.push(event.token());
        }
        let now = started.elapsed();
        due.extend(deadlines.iter().take_while(|(at, _)| *at <= now).map(|(_, handle)| handle));
        for handle in due.drain(..) {
            let Some(line) = lines.get_mut(&handle) else { continue };
            let next = line.service(started.elapsed(), &mut buffer, &mut out);
            if next != line.armed {
                if let Some(old) = std::mem::replace(&mut line.armed, next) {
                    deadlines.remove(&(old, handle));
                }
                deadlines.extend(next.map(|at| (at, handle)));
            }
            if next.is_none() {
                lines.remove(&handle);
            }
        }
    }
}
