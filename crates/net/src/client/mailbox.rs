//! Passes one connection's events and counts from the network thread to its client.

use arwic_transport::{ClientConnection, ClientEvent, LinkStats};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The most bytes that are held for a client that does not tick.
const CAPACITY: usize = 16 << 20;

#[derive(Debug, Default)]
struct Contents {
    events: Vec<ClientEvent>,
    /// The memory that `events` takes.
    bytes: usize,
    stats: LinkStats,
    server_time: Option<f64>,
    /// How many messages had been queued when the server had last acknowledged them all.
    acknowledged: u64,
    is_closed: bool,
    /// Whether the client is blocked on the condition variable. Notifying it otherwise would waste a system call.
    has_waiter: bool,
}

#[derive(Debug, Default)]
pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    /// Whether anything has changed since the last [`Self::take`]. It can be read without the lock.
    has_updates: AtomicBool,
    changed: Condvar,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves a connection's events into the mailbox. `queued` is how many messages it has been given to send.
    pub(super) fn fill(&self, connection: &mut ClientConnection, queued: u64) {
        let mut contents = self.lock();
        while let Some(event) = connection.poll_event() {
            let data = if let ClientEvent::Message(message) = &event { message.bytes.len() } else { 0 };
            contents.bytes += size_of::<ClientEvent>() + data;
            contents.events.push(event);
        }
        contents.stats = connection.stats();
        contents.server_time = connection.server_time();
        let newly_acknowledged = contents.acknowledged != queued && connection.is_acknowledged();
        if newly_acknowledged {
            contents.acknowledged = queued;
        }
        if newly_acknowledged || !contents.events.is_empty() {
            self.notify(&contents);
        }
    }

    /// Tells the client that the network thread has dropped the connection.
    pub(super) fn close(&self) {
        let mut contents = self.lock();
        contents.is_closed = true;
        self.notify(&contents);
    }

    fn notify(&self, contents: &Contents) {
        self.has_updates.store(true, Ordering::Release);
        if contents.has_waiter {
            self.changed.notify_one();
        }
    }

    pub(super) fn has_updates(&self) -> bool {
        self.has_updates.load(Ordering::Acquire)
    }

    pub(super) fn take(&self) -> Vec<ClientEvent> {
        if !self.has_updates.swap(false, Ordering::AcqRel) {
            return Vec::new();
        }
        let mut contents = self.lock();
        contents.bytes = 0;
        std::mem::take(&mut contents.events)
    }

    pub(super) fn is_full(&self) -> bool {
        self.lock().bytes >= CAPACITY
    }

    pub(super) fn stats(&self) -> LinkStats {
        self.lock().stats
    }

    pub(super) fn server_time(&self) -> Option<f64> {
        self.lock().server_time
    }

    pub(super) fn acknowledged(&self) -> u64 {
        self.lock().acknowledged
    }

    pub(super) fn wait_for_updates(&self, limit: Duration) {
        self.wait_until(limit, |_| self.has_updates());
    }

    pub(super) fn wait_until_closed(&self, limit: Duration) {
        self.wait_until(limit, |contents| contents.is_closed);
    }

    fn wait_until(&self, limit: Duration, done: impl Fn(&Contents) -> bool) {
        let mut contents = self.lock();
        contents.has_waiter = true;
        let waited = self.changed.wait_timeout_while(contents, limit, |contents| !done(contents));
        let (mut contents, _) = waited.unwrap_or_else(PoisonError::into_inner);
        contents.has_waiter = false;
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
        let refusal = Fragment { sequence: 0, id: 0, count: 1, index: 0, queue: 9, data: &data };
        let mut datagram = Vec::new();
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
