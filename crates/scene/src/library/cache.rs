//! A table of loaded things that any thread may add to, and that forgets what nobody uses.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct Cache<K, V>(Mutex<FxHashMap<K, Entry<V>>>);

struct Entry<V> {
    value: V,
    asked_since_sweep: bool,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<K, Entry<V>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value under a key. `load` runs unlocked; if two threads race, both get the first one's result.
    pub(super) fn get(&self, key: K, load: impl FnOnce(&K) -> V) -> V {
        if let Some(entry) = self.lock().get_mut(&key) {
            entry.asked_since_sweep = true;
            return entry.value.clone();
        }
        let value = load(&key);
        self.lock().entry(key).or_insert(Entry { value, asked_since_sweep: true }).value.clone()
    }

    /// Forgets what is not in use and was not asked for since the last sweep.
    pub(super) fn sweep(&self, in_use: impl Fn(&V) -> bool) {
        let stale = |_: &K, entry: &mut Entry<V>| {
            !std::mem::take(&mut entry.asked_since_sweep) && !in_use(&entry.value)
        };
        // They are freed after the lock is let go.
        let _stale: Vec<_> = self.lock().extract_if(stale).collect();
    }
}
