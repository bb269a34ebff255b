//! The keys that a receiver will accept.

use crate::Isaac;
use std::collections::VecDeque;

/// The next key and 256 more.
const WINDOW: usize = 257;

/// Accepts any of the 257 earliest unused keys of a stream, each once.
///
/// Keys are generated once and kept, so a miss costs one scan of a kilobyte and loses nothing.
#[derive(Debug, Clone)]
pub struct KeyWindow {
    stream: Isaac,
    unused: VecDeque<u32>,
}

/// Where [`KeyWindow::find`] saw a key.
#[derive(Clone, Copy)]
pub(crate) struct Found(usize);

impl KeyWindow {
    /// The window at the start of a seed's stream.
    pub fn new(seed: u32) -> Self {
        Self { stream: Isaac::new(seed), unused: VecDeque::new() }
    }

    /// Uses up `key` if it is in the window.
    #[inline]
    pub fn accept(&mut self, key: u32) -> bool {
        self.find(key).map(|found| self.spend(found)).is_some()
    }

    #[inline]
    pub(crate) fn find(&mut self, key: u32) -> Option<Found> {
        if self.unused.is_empty() {
            self.unused.push_back(self.stream.next_key());
        }
        if self.unused[0] == key { Some(Found(0)) } else { self.search(key) }
    }

    fn search(&mut self, key: u32) -> Option<Found> {
        let missing = WINDOW - self.unused.len();
        self.unused.reserve_exact(missing);
        self.unused.extend((0..missing).map(|_| self.stream.next_key()));
        // `contains` is vectorised, and most keys that are not the first are junk.
        self.unused.contains(&key).then(|| self.unused.iter().position(|&unused| unused == key).map(Found))?
    }

    #[inline]
    pub(crate) fn spend(&mut self, Found(at): Found) {
        if at == 0 {
            self.unused.pop_front()
        } else {
            self.unused.remove(at)
        };
    }

    /// Uses up a key and all before it. The peer will never use those, and keeping them would shrink the window.
    pub(crate) fn spend_through(&mut self, Found(at): Found) {
        self.unused.drain(..=at);
    }
}
