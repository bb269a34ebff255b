//! A session, joined to a server or to a recording.

mod line;
mod mailbox;
mod network;

pub use network::Network;

use crate::{Conditions, Error, LinkStats, ServerAddress};
use arwic_capture::Recorded;
use arwic_client::{Options, Session};
use arwic_protocol::Direction;
use arwic_transport::{ClientEvent, ClientOptions, Ending, Message, Port};
use arwic_wire::Password;
use arwic_world::Cache;
use mailbox::Mailbox;
use network::{Handle, Order};
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// How to reach a server.
#[derive(Debug, Clone)]
pub struct ConnectOptions {
    /// The account's password.
    pub password: Password,
    /// How long ConnectResponse waits for the server's password check: 200 ms suits ACE.
    pub handshake_delay: Duration,
    /// How long each of the server's two ports may stay silent in the handshake.
    pub handshake_timeout: Duration,
    /// A bad network to simulate, in each direction.
    pub conditions: Conditions,
    /// Seeds it.
    pub seed: u64,
    /// A pcap file to write the traffic to, without the password.
    pub record: Option<PathBuf>,
}

impl ConnectOptions {
    /// The defaults, which suit ACE.
    pub fn new(password: impl Into<Password>) -> Self {
        let ClientOptions { handshake_delay, handshake_timeout, .. } = ClientOptions::default();
        let (password, conditions) = (password.into(), Conditions::default());
        Self { password, handshake_delay, handshake_timeout, conditions, seed: 0, record: None }
    }
}

/// The process's cache of worlds, in `arwic/worlds` under the user's cache folder (`$XDG_CACHE_HOME` on Linux).
pub fn user_cache() -> Cache {
    static CACHE: LazyLock<Cache> = LazyLock::new(|| {
        let folders = directories::ProjectDirs::from("", "", "arwic");
        folders.map_or_else(Cache::default, |folders| Cache::in_folder(folders.cache_dir().join("worlds")))
    });
    CACHE.clone()
}

/// How fast a recording plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// As it happened.
    RealTime,
    /// All of it in the first tick.
    AtOnce,
}

/// A [`Session`] and what feeds it. Call [`Self::tick`] or [`Self::wait`] often, and take the session's events.
///
/// The transport runs on a thread of its own, so a slow caller never delays an ack. Dropping a client disconnects it.
pub struct Client {
    session: Session,
    started: Instant,
    /// What a replay has skipped.
    skipped: Duration,
    source: Source,
}

enum Source {
    Live(Live),
    Replay(VecDeque<Recorded>, Pace),
}

struct Live {
    network: Network,
    handle: Handle,
    mailbox: Arc<Mailbox>,
    server: SocketAddr,
    /// How many messages have been handed to the network thread.
    sent: u64,
    left: bool,
    /// How long Disconnect may take to get out.
    patience: Duration,
}

impl Client {
    /// Starts to log in. It returns once the server's name is looked up; the rest comes as the session's events.
    ///
    /// Unless `options` has a cache with a folder, a world that the server sends is kept in [`user_cache`].
    pub fn connect(
        server: &ServerAddress,
        connect: ConnectOptions,
        mut options: Options,
    ) -> Result<Self, Error> {
        if options.cache.folder().is_none() {
            options.cache = user_cache();
        }
        Network::start()?.connect(server.resolve()?, connect, options)
    }

    /// Plays the server's messages from a capture, which need not hold a handshake.
    pub fn replay(capture: impl AsRef<Path>, options: Options, pace: Pace) -> Result<Self, Error> {
        let unreadable = |cause| Error::Replay { file: capture.as_ref().into(), cause };
        let mut messages = VecDeque::from(arwic_capture::read_session(&capture).map_err(unreadable)?);
        messages.retain(|message| message.direction == Direction::ToClient);
        let skipped = messages.front().map_or(Duration::ZERO, |first| first.time);
        let session = Session::new(Options { replay: true, ..options });
        Ok(Self { session, started: Instant::now(), skipped, source: Source::Replay(messages, pace) })
    }

    /// Moves messages both ways and lets the session's time pass. It never blocks.
    pub fn tick(&mut self) {
        let now = self.now();
        match &mut self.source {
            Source::Live(live) => {
                for event in live.mailbox.take() {
                    hand_over(event, now, live.server, &mut self.session);
                }
            }
            Source::Replay(messages, pace) => {
                while let Some(message) =
                    messages.pop_front_if(|next| *pace == Pace::AtOnce || next.time <= now)
                {
                    self.session.receive(message.time, &message.bytes);
                }
                self.skipped += self.session.now().saturating_sub(now);
            }
        }
        let LinkStats { resent, requested, .. } = self.stats();
        self.session.count_repairs(resent + requested);
        self.session.tick(self.now());
        self.flush();
    }

    /// Sends what is queued, sleeps until something arrives or `limit` has passed, and ticks.
    pub fn wait(&mut self, limit: Duration) {
        self.flush();
        match &self.source {
            Source::Live(live) => live.mailbox.wait_for_news(limit),
            Source::Replay(messages, Pace::AtOnce) if !messages.is_empty() => {}
            Source::Replay(messages, _) => {
                std::thread::sleep(
                    messages.front().map_or(limit, |next| next.time.saturating_sub(self.now()).min(limit)),
                );
            }
        }
        self.tick();
    }

    /// Whether messages wait for the next tick. It costs next to nothing, for those who run many clients.
    pub fn has_news(&self) -> bool {
        match &self.source {
            Source::Live(live) => live.mailbox.has_news(),
            Source::Replay(messages, _) => messages.front().is_some_and(|next| next.time <= self.now()),
        }
    }

    /// Sends what commands have queued, without waiting for the next tick.
    pub fn flush(&mut self) {
        let Source::Live(live) = &mut self.source else { return };
        let outgoing = std::iter::from_fn(|| self.session.poll_outgoing());
        let messages: Vec<_> = outgoing.map(|(queue, bytes)| Message { queue, bytes }).collect();
        if !messages.is_empty() {
            live.sent += messages.len() as u64;
            live.network.order(live.handle, Order::Send(messages));
        }
        if self.session.is_over() && !std::mem::replace(&mut live.left, true) {
            live.network.order(live.handle, Order::Leave);
        }
    }

    /// The state of the game.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// For commands and events. What they send goes out at the next tick.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The session's clock.
    pub fn now(&self) -> Duration {
        self.started.elapsed() + self.skipped
    }

    /// The round trip, resends and other counts. A replay has none.
    pub fn stats(&self) -> LinkStats {
        match &self.source {
            Source::Live(live) => live.mailbox.status().stats,
            Source::Replay(..) => LinkStats::default(),
        }
    }

    /// Whether the server has acknowledged all that was sent up to the last tick.
    pub fn is_acknowledged(&self) -> bool {
        match &self.source {
            Source::Live(live) => live.mailbox.status().acknowledged == live.sent,
            Source::Replay(..) => true,
        }
    }

    /// Whether this is a replay with nothing left to play.
    pub fn is_replay_finished(&self) -> bool {
        matches!(&self.source, Source::Replay(messages, _) if messages.is_empty())
    }

    /// Closes the session, and returns when Disconnect is out and any recording is complete.
    pub fn disconnect(&mut self) {
        self.session.close();
        self.flush();
        if let Source::Live(live) = &self.source {
            live.mailbox.wait_for_end(live.patience);
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.disconnect();
    }
}

/// Gives a session what its connection has to tell.
pub(crate) fn hand_over(event: ClientEvent, now: Duration, server: SocketAddr, session: &mut Session) {
    match event {
        ClientEvent::Connected => {}
        ClientEvent::Message(message) => session.receive(now, &message.bytes),
        ClientEvent::Ended(ending) => session.connection_lost(explain(ending, server)),
    }
}

fn explain(ending: Ending, server: SocketAddr) -> String {
    match ending {
        Ending::NoAnswer(Port::First) => {
            format!("No answer from {server}. Check the address, and that the server is running.")
        }
        Ending::NoAnswer(Port::Second) => format!(
            "The server answered on UDP port {}, but its port {} stayed silent. A firewall must let both through.",
            server.port(),
            Port::Second.number(server.port())
        ),
        Ending::Silence => format!("The connection is lost: the server at {server} has fallen silent."),
        Ending::Unheard => {
            format!("The connection is lost: the server at {server} no longer hears this client.")
        }
        Ending::Dismissed => format!("The server at {server} closed the connection."),
    }
}
