//! Delivers whole messages, each once and in the order of their sequence numbers.

use super::Message;
use crate::assembler::OVERHEAD;
use crate::{Assembler, Fragment};
use std::collections::BTreeMap;
use std::time::Duration;

/// A message is at least its opcode.
const MIN_MESSAGE: usize = 4;
/// The next message is given up once later packets have kept coming for this long with no part of it.
const MISSING_MESSAGE_TIMEOUT: Duration = Duration::from_secs(10);
/// A pause between packets counts at most this much towards that timeout, so that an outage loses no message.
const MAX_COUNTED_PAUSE: Duration = Duration::from_secs(2);

/// Puts messages in order. Packets reach it already in order, so a resend cannot bring a message that it lacks.
#[derive(Debug)]
pub(super) struct Sequencer {
    next: u32,
    assembler: Assembler,
    early: BTreeMap<u32, Message>,
    early_bytes: usize,
    max_bytes: usize,
    stuck_for: Duration,
    last_packet: Duration,
    /// Messages given up on.
    pub(super) lost: u64,
}

impl Sequencer {
    /// Partial messages and early ones may each take `max_bytes` bytes.
    pub(super) fn new(first: u32, max_bytes: usize) -> Self {
        Self {
            next: first,
            assembler: Assembler::new(max_bytes),
            early: BTreeMap::new(),
            early_bytes: 0,
            max_bytes,
            stuck_for: Duration::ZERO,
            last_packet: Duration::ZERO,
            lost: 0,
        }
    }

    /// Takes the fragments of one packet.
    pub(super) fn push<'a>(
        &mut self,
        now: Duration,
        fragments: impl Iterator<Item = Fragment<'a>>,
        deliver: &mut impl FnMut(Message),
    ) {
        if self.held() > 0 {
            self.stuck_for += now.saturating_sub(self.last_packet).min(MAX_COUNTED_PAUSE);
        }
        self.last_packet = now;
        for fragment in fragments {
            if fragment.sequence < self.next || self.early.contains_key(&fragment.sequence) {
                continue;
            }
            if fragment.sequence == self.next && self.stuck_for < MISSING_MESSAGE_TIMEOUT {
                self.stuck_for = Duration::ZERO;
            }
            let Some(bytes) = self.assembler.push(now, &fragment) else { continue };
            let message = Message { queue: fragment.queue, bytes: bytes.into_owned() };
            if fragment.sequence == self.next {
                self.release(message, deliver);
            } else {
                self.early_bytes += message.bytes.len() + OVERHEAD;
                self.early.insert(fragment.sequence, message);
            }
        }
        if self.stuck_for >= MISSING_MESSAGE_TIMEOUT || self.early_bytes > self.max_bytes {
            while let Some((sequence, message)) = self.take_early(|_| true) {
                self.lost += u64::from(sequence.wrapping_sub(self.next));
                self.next = sequence;
                self.release(message, deliver);
            }
        }
    }

    /// A packet is gone for good, so the next whole message need not wait for those before it.
    pub(super) fn skip_missing(&mut self) {
        self.stuck_for = MISSING_MESSAGE_TIMEOUT;
    }

    pub(super) fn held(&self) -> usize {
        self.assembler.held() + self.early_bytes
    }

    /// Delivers the next message, and those that were waiting for it.
    fn release(&mut self, message: Message, deliver: &mut impl FnMut(Message)) {
        let mut ready = Some(message);
        while let Some(message) = ready {
            if message.bytes.len() >= MIN_MESSAGE {
                deliver(message);
            }
            let next = self.next.wrapping_add(1);
            self.next = next;
            ready = self.take_early(|sequence| sequence == next).map(|(_, message)| message);
        }
        self.stuck_for = Duration::ZERO;
        self.assembler.forget_below(self.next);
    }

    fn take_early(&mut self, wanted: impl Fn(u32) -> bool) -> Option<(u32, Message)> {
        let (sequence, message) =
            self.early.first_entry().filter(|first| wanted(*first.key()))?.remove_entry();
        self.early_bytes -= message.bytes.len() + OVERHEAD;
        Some((sequence, message))
    }
}
