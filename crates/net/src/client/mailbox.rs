//! What the network thread leaves for one client.

use arwic_transport::{ClientConnection, ClientEvent, LinkStats};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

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
        contents.events.extend(std::iter::from_fn(|| connection.poll_event()));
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
        if self.news.swap(false, Ordering::AcqRel) {
            std::mem::take(&mut self.open().events)
        } else {
            Vec::new()
        }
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
