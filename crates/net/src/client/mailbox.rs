//! What the network thread leaves for one client.

use arwic_transport::{ClientConnection, ClientEvent, LinkStats};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The most bytes that wait for a caller who does not tick.
const CAPACITY: usize = 16 << 20;

#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Status {
    pub(super) stats: LinkStats,
    /// How many messages had been queued when the server had last acknowledged them all.
    pub(super) acknowledged: u64,
    ended: bool,
}

#[derive(Debug, Default)]
struct Contents {
    events: Vec<ClientEvent>,
    bytes: usize,
    status: Status,
    /// Waking nobody is still a system call.
    awaited: bool,
}

#[derive(Debug, Default)]
pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    news: AtomicBool,
    changed: Condvar,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Empties a connection's events into the box. It has been given `queued` messages so far.
    pub(super) fn fill(&self, connection: &mut ClientConnection, queued: u64) {
        let mut contents = self.open();
        while let Some(event) = connection.poll_event() {
            let data = if let ClientEvent::Message(message) = &event { message.bytes.len() } else { 0 };
            contents.bytes += size_of::<ClientEvent>() + data;
            contents.events.push(event);
        }
        contents.status.stats = connection.stats();
        let acknowledged = contents.status.acknowledged != queued && connection.is_acknowledged();
        if acknowledged {
            contents.status.acknowledged = queued;
        }
        if acknowledged || !contents.events.is_empty() {
            self.announce(&contents);
        }
    }

    pub(super) fn end(&self) {
        let mut contents = self.open();
        contents.status.ended = true;
        self.announce(&contents);
    }

    fn announce(&self, contents: &Contents) {
        self.news.store(true, Ordering::Release);
        if contents.awaited {
            self.changed.notify_one();
        }
    }

    pub(super) fn has_news(&self) -> bool {
        self.news.load(Ordering::Acquire)
    }

    pub(super) fn take(&self) -> Vec<ClientEvent> {
        if !self.news.swap(false, Ordering::AcqRel) {
            return Vec::new();
        }
        let mut contents = self.open();
        contents.bytes = 0;
        std::mem::take(&mut contents.events)
    }

    pub(super) fn is_full(&self) -> bool {
        self.open().bytes >= CAPACITY
    }

    pub(super) fn status(&self) -> Status {
        self.open().status
    }

    pub(super) fn wait_for_news(&self, limit: Duration) {
        self.wait_until(limit, |_| self.has_news());
    }

    pub(super) fn wait_for_end(&self, limit: Duration) {
        self.wait_until(limit, |contents| contents.status.ended);
    }

    fn wait_until(&self, limit: Duration, done: impl Fn(&Contents) -> bool) {
        let mut contents = self.open();
        contents.awaited = true;
        let waited = self.changed.wait_timeout_while(contents, limit, |contents| !done(contents));
        waited.unwrap_or_else(PoisonError::into_inner).0.awaited = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_transport::{ClientOptions, Fragment, Header, LoginRequest, PacketBuilder, Port};

    #[test]
    fn it_is_full_at_16_mib_until_it_is_emptied() {
        // A server may send a refusal before any handshake, as often as it likes.
        let data = [&0xF7DC_u32.to_le_bytes()[..], &[0; 444]].concat();
        let (refusal, mut datagram) =
            (Fragment { sequence: 0, id: 0, count: 1, index: 0, queue: 9, data: &data }, Vec::new());
        PacketBuilder::new(&mut datagram, Header::default()).fragment(&refusal).finish(Some(1));
        let login = LoginRequest::new("ann", "secret".into());
        let mut connection = ClientConnection::new(Duration::ZERO, login, ClientOptions::default());
        let mailbox = Mailbox::default();
        for _ in (0..100_000).take_while(|_| !mailbox.is_full()) {
            connection.receive(Duration::ZERO, Port::First, &datagram);
            mailbox.fill(&mut connection, 0);
        }
        assert!((CAPACITY / 512..CAPACITY / 448).contains(&mailbox.take().len()) && !mailbox.is_full());
    }
}
