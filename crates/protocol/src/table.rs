//! The hash tables of the wire.

use crate::prelude::*;
use arwic_wire::{Count, Plain};

/// Pairs in the order in which they were sent. Collect into one to build it.
#[derive(Debug, Clone, PartialEq)]
pub struct Table<K, V> {
    /// The size of the sender's hash table.
    pub buckets: u16,
    pub entries: Vec<(K, V)>,
}

impl<K: PartialEq, V> Table<K, V> {
    pub fn get(&self, key: K) -> Option<&V> {
        self.entries.iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// Adds the pair, or replaces the key's value.
    pub fn insert(&mut self, key: K, value: V) {
        match self.entries.iter_mut().find(|(own, _)| *own == key) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((key, value)),
        }
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<K, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { buckets: 32, entries: entries.into_iter().collect() }
    }
}

impl<K: Wire, V: Wire> Wire for Table<K, V> {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (count, buckets): (u16, u16) = reader.read()?;
        Ok(Self { buckets, entries: reader.items::<Plain, _>(count.into())? })
    }

    fn write(&self, writer: &mut Writer) {
        let count = u16::from_len(self.entries.len());
        writer.write(&(count, self.buckets));
        writer.items::<Plain, _>(&self.entries[..count.into()]);
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries.iter().map(|(key, value)| (key, value)))
    }
}
