//! Things to do later, in order of time and then of asking.

use std::collections::BTreeMap;
use std::time::Duration;

pub(crate) struct Timers<T> {
    queue: BTreeMap<(Duration, u64), T>,
    asked: u64,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self { queue: BTreeMap::new(), asked: 0 }
    }
}

impl<T> Timers<T> {
    pub(crate) fn add(&mut self, due: Duration, task: T) {
        self.asked += 1;
        self.queue.insert((due, self.asked), task);
    }

    pub(crate) fn pop_due(&mut self, now: Duration) -> Option<T> {
        self.queue.first_entry().filter(|first| first.key().0 <= now).map(|first| first.remove())
    }
}
