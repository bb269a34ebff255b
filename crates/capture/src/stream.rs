//! One direction of one connection.

use crate::Checksums;
use crate::keys::{Keys, SkipBudget};
use arwic_transport::{Assembler, Fragment, Packet};
use std::borrow::Cow;
use std::time::Duration;

/// The most that one direction keeps of messages that lack a part.
const MAX_PARTIAL: usize = 4 << 20;
/// How many recent message numbers are remembered, so that a resent message is not shown twice.
const DUPLICATE_WINDOW: u32 = 8192;

pub(crate) struct Stream {
    keys: Option<Box<Keys>>,
    /// The keys come from the handshake or have fitted a packet. Until then they may be another connection's.
    keys_are_proven: bool,
    assembler: Assembler,
    delivered: Delivered,
}

impl Stream {
    pub(crate) fn new(seed: Option<u32>, keys_are_proven: bool) -> Self {
        let delivered = Delivered { newest: 0, bits: [0; _] };
        Self { keys: seed.map(Keys::new), keys_are_proven, assembler: Assembler::new(MAX_PARTIAL), delivered }
    }

    /// Counts the packet's checksum, and says whether to believe its contents.
    #[inline]
    pub(crate) fn check_checksum(
        &mut self,
        packet: &Packet<'_>,
        counts: &mut Checksums,
        budget: &mut SkipBudget,
    ) -> bool {
        let (count, is_trusted) = match (packet.key(), &mut self.keys) {
            (None, _) if packet.plain_checksum_ok() => (&mut counts.plain_ok, true),
            (None, _) => (&mut counts.bad, false),
            (Some(_), None) => (&mut counts.encrypted_unverifiable, true),
            (Some(key), Some(keys)) => {
                let fits = keys.verify(packet.header.sequence, key, budget);
                self.keys_are_proven |= fits;
                if fits { (&mut counts.encrypted_ok, true) } else { (&mut counts.bad, !self.keys_are_proven) }
            }
        };
        *count += 1;
        is_trusted
    }

    /// The message that the fragment completes, the first time that it does.
    #[inline]
    pub(crate) fn assemble<'a>(&mut self, time: Duration, fragment: &Fragment<'a>) -> Option<Cow<'a, [u8]>> {
        if self.delivered.contains(fragment.sequence) {
            return None;
        }
        let message = self.assembler.push(time, fragment)?;
        self.delivered.insert(fragment.sequence);
        Some(message)
    }

    pub(crate) fn has_delivered(&self) -> bool {
        self.delivered.bits.iter().any(|&word| word != 0)
    }

    /// The bytes kept for messages that lack a part.
    pub(crate) fn held(&self) -> usize {
        self.assembler.held()
    }

    pub(crate) fn drop_partial(&mut self) {
        self.assembler = Assembler::new(MAX_PARTIAL);
    }
}

/// A bit for each of the message numbers up to the newest.
struct Delivered {
    newest: u32,
    bits: [u64; DUPLICATE_WINDOW as usize / 64],
}

impl Delivered {
    fn place(number: u32) -> (usize, u64) {
        ((number % DUPLICATE_WINDOW / 64) as usize, 1 << (number % 64))
    }

    fn is_recent(&self, number: u32) -> bool {
        self.newest.wrapping_sub(number) < DUPLICATE_WINDOW
    }

    fn contains(&self, number: u32) -> bool {
        let (word, bit) = Self::place(number);
        self.is_recent(number) && self.bits[word] & bit != 0
    }

    fn insert(&mut self, number: u32) {
        if !self.is_recent(number) {
            let ahead = number.wrapping_sub(self.newest);
            if ahead >= DUPLICATE_WINDOW {
                self.bits.fill(0);
            } else {
                for (word, bit) in (1..ahead).map(|step| Self::place(self.newest.wrapping_add(step))) {
                    self.bits[word] &= !bit;
                }
            }
            self.newest = number;
        }
        let (word, bit) = Self::place(number);
        self.bits[word] |= bit;
    }
}
