//! A cache that any thread may add to, and that evicts what nobody uses.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct Cache<K, V>(Mutex<FxHashMap<K, Entry<V>>>);

struct Entry<V> {
    value: V,
    /// Whether it was asked for since the last eviction.
    is_recent: bool,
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
            entry.is_recent = true;
            return entry.value.clone();
        }
        let value = load(&key);
        self.lock().entry(key).or_insert(Entry { value, is_recent: true }).value.clone()
    }

    /// Removes the values that are not in use and were not asked for since the last call.
    pub(super) fn evict_unused(&self, in_use: impl Fn(&V) -> bool) {
        let is_stale =
            |_: &K, entry: &mut Entry<V>| !std::mem::take(&mut entry.is_recent) && !in_use(&entry.value);
        // Freeing can be slow, so the values are collected and then dropped after the lock is released.
        let _stale: Vec<_> = self.lock().extract_if(is_stale).collect();
    }
}

/// Whether something other than the cache holds a value.
pub(super) fn is_shared<T>(value: &Option<Arc<T>>) -> bool {
    value.as_ref().is_some_and(|value| Arc::strong_count(value) > 1)
}
