//! The game's hash tables, and the three ways in which records store them.

use std::marker::PhantomData;

use arwic_wire::{Codec, Count, Packed, Plain, Reader, Result, Wire, Writer};
use serde::{Serialize, Serializer};

use crate::limits::read_list;

/// Values by key. It keeps the stored order, so a record is written back as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<K, V> {
    entries: Vec<(K, V)>,
    /// Indices in order of key; empty if the entries are in that order themselves.
    order: Vec<u32>,
    /// The stored size of the game's hash table, which means nothing to a reader.
    buckets: u16,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), order: Vec::new(), buckets: 1 }
    }
}

impl<K: Ord + Copy, V> Table<K, V> {
    /// The value under `key`.
    pub fn get(&self, key: K) -> Option<&V> {
        let index = if self.order.is_empty() {
            self.entries.binary_search_by_key(&key, |entry| entry.0).ok()?
        } else {
            let place = self.order.binary_search_by_key(&key, |&index| self.entries[index as usize].0);
            self.order[place.ok()?] as usize
        };
        Some(&self.entries[index].1)
    }

    /// Keys and values, in stored order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, &V)> + Clone {
        self.entries.iter().map(|(key, value)| (*key, value))
    }

    /// Values, in stored order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.entries.iter().map(|(_, value)| value)
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// For a record in which the game reads the count and the buckets together, as one 32-bit count.
    pub(crate) fn without_buckets(self) -> Self {
        Self { buckets: 0, ..self }
    }
}

impl<K: Ord + Copy, V> From<Vec<(K, V)>> for Table<K, V> {
    fn from(entries: Vec<(K, V)>) -> Self {
        let mut order = Vec::new();
        if !entries.is_sorted_by_key(|entry| entry.0) {
            order.extend(0..entries.len() as u32);
            order.sort_by_key(|&index| entries[index as usize].0);
        }
        Self { entries, order, buckets: 1 }
    }
}

impl<K: Ord + Copy, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Vec::from_iter(entries).into()
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries.iter().map(|(key, value)| (key, value)))
    }
}

impl<K: Ord + Copy + Wire, V> Table<K, V> {
    pub(crate) fn read_entries<'a>(
        reader: &mut Reader<'a>,
        count: usize,
        mut value: impl FnMut(&mut Reader<'a>) -> Result<V>,
    ) -> Result<Self> {
        read_list(reader, count, |reader| Ok((reader.read()?, value(reader)?))).map(Self::from)
    }

    pub(crate) fn write_entries(&self, writer: &mut Writer, mut value: impl FnMut(&V, &mut Writer)) {
        for entry in &self.entries {
            writer.write(&entry.0);
            value(&entry.1, writer);
        }
    }

    pub(crate) fn read_hashed<'a>(
        reader: &mut Reader<'a>,
        value: impl FnMut(&mut Reader<'a>) -> Result<V>,
    ) -> Result<Self> {
        let (buckets, count): (u8, Packed) = reader.read()?;
        Ok(Self { buckets: buckets.into(), ..Self::read_entries(reader, count.to_len(), value)? })
    }

    pub(crate) fn write_hashed(&self, writer: &mut Writer, value: impl FnMut(&V, &mut Writer)) {
        writer.write(&(self.buckets as u8, Packed::from_len(self.len())));
        self.write_entries(writer, value);
    }
}

/// A count of type `N`, then the entries.
pub(crate) struct Counted<N = u32, C = Plain>(PhantomData<(N, C)>);

impl<K: Ord + Copy + Wire, V, N: Count + Wire, C: Codec<V>> Codec<Table<K, V>> for Counted<N, C> {
    fn read(reader: &mut Reader<'_>) -> Result<Table<K, V>> {
        let count = reader.read::<N>()?.to_len();
        Table::read_entries(reader, count, C::read)
    }
    fn write(table: &Table<K, V>, writer: &mut Writer) {
        writer.write(&N::from_len(table.len()));
        table.write_entries(writer, C::write);
    }
}

/// A bucket byte and a packed count, then the entries.
pub(crate) struct Hashed<C = Plain>(PhantomData<C>);

impl<K: Ord + Copy + Wire, V, C: Codec<V>> Codec<Table<K, V>> for Hashed<C> {
    fn read(reader: &mut Reader<'_>) -> Result<Table<K, V>> {
        Table::read_hashed(reader, C::read)
    }
    fn write(table: &Table<K, V>, writer: &mut Writer) {
        table.write_hashed(writer, C::write);
    }
}

/// A 16-bit count and a 16-bit number of buckets, then the entries.
pub(crate) struct Packable<C = Plain>(PhantomData<C>);

impl<K: Ord + Copy + Wire, V, C: Codec<V>> Codec<Table<K, V>> for Packable<C> {
    fn read(reader: &mut Reader<'_>) -> Result<Table<K, V>> {
        let (count, buckets): (u16, u16) = reader.read()?;
        Ok(Table { buckets, ..Table::read_entries(reader, count.into(), C::read)? })
    }
    fn write(table: &Table<K, V>, writer: &mut Writer) {
        writer.write(&(u16::from_len(table.len()), table.buckets));
        table.write_entries(writer, C::write);
    }
}
