//! Putting fragments together.

use crate::Fragment;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

/// The bytes charged against a memory limit for each part or message, on top of its length, so that empty ones count.
pub(crate) const OVERHEAD: usize = 128;
/// How long a partial message waits for another part.
const MAX_AGE: Duration = Duration::from_secs(120);

/// Joins the fragments of one direction, in any order and from any point in the stream.
///
/// Partial messages are dropped by age and, lowest number first, at a memory limit.
#[derive(Debug)]
pub struct Assembler {
    partial: BTreeMap<u32, Partial>,
    held: usize,
    max_bytes: usize,
}

#[derive(Debug)]
struct Partial {
    count: u16,
    touched: Duration,
    /// In order of arrival.
    data: Vec<u8>,
    parts: BTreeMap<u16, Range<usize>>,
}

impl Partial {
    fn cost(&self) -> usize {
        self.data.len() + self.parts.len() * OVERHEAD
    }

    fn join(self) -> Vec<u8> {
        if self.parts.values().is_sorted_by_key(|part| part.start) {
            return self.data;
        }
        let mut message = Vec::with_capacity(self.data.len());
        for part in self.parts.into_values() {
            message.extend_from_slice(&self.data[part]);
        }
        message
    }
}

impl Assembler {
    /// An assembler that keeps at most `max_bytes` bytes of partial messages.
    pub fn new(max_bytes: usize) -> Self {
        Self { partial: BTreeMap::new(), held: 0, max_bytes }
    }

    /// Takes a fragment, and gives its message if that is now whole. A message of one part is not copied.
    ///
    /// A repeated part is ignored while its message is partial; whole messages are not remembered.
    #[inline]
    pub fn push<'a>(&mut self, now: Duration, fragment: &Fragment<'a>) -> Option<Cow<'a, [u8]>> {
        match fragment.count {
            1 => Some(fragment.data.into()),
            _ => self.push_part(now, fragment).map(Cow::Owned),
        }
    }

    fn push_part(&mut self, now: Duration, fragment: &Fragment<'_>) -> Option<Vec<u8>> {
        let &Fragment { sequence, count, index, data, .. } = fragment;
        if index >= count {
            return None;
        }
        self.drop_first_while(|_, partial| now.saturating_sub(partial.touched) > MAX_AGE);
        let empty = || Partial { count, touched: now, data: Vec::new(), parts: BTreeMap::new() };
        let partial = self.partial.entry(sequence).or_insert_with(empty);
        if partial.count != count || partial.parts.contains_key(&index) {
            return None;
        }
        partial.parts.insert(index, partial.data.len()..partial.data.len() + data.len());
        partial.data.extend_from_slice(data);
        partial.touched = now;
        self.held += data.len() + OVERHEAD;
        if partial.parts.len() == usize::from(count) {
            self.held -= partial.cost();
            return self.partial.remove(&sequence).map(Partial::join);
        }
        while self.held > self.max_bytes {
            self.held -= self.partial.pop_first()?.1.cost();
        }
        None
    }

    /// The bytes that partial messages count for.
    pub fn held(&self) -> usize {
        self.held
    }

    pub(crate) fn forget_below(&mut self, sequence: u32) {
        self.drop_first_while(|number, _| number < sequence);
    }

    fn drop_first_while(&mut self, unwanted: impl Fn(u32, &Partial) -> bool) {
        while let Some(first) = self.partial.first_entry().filter(|first| unwanted(*first.key(), first.get()))
        {
            self.held -= first.remove().cost();
        }
    }
}
