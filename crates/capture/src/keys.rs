//! Verifies keyed checksums in a capture, which may start late, miss packets and hold some twice.

use arwic_transport::Isaac;
use arwic_wire::DataId;

/// How many recent keys are kept for packets that are sent again.
const RECENT_KEYS: usize = 1024;
/// How many keys are generated past a packet's number. Packet n usually has key n - 2, or an earlier one if some
/// packets had a number and no key.
const LOOK_AHEAD: u64 = 32;
/// A packet number further ahead than this may be damaged, so its key is looked for in a copy of the stream.
const MAX_CHEAP_SKIP: u64 = 64;

/// The two seeds of a handshake. Parses from `S2C,C2S` in hexadecimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seeds {
    /// The ISAAC seed of the server's packets. It comes first in ConnectRequest.
    pub s2c: u32,
    /// The ISAAC seed of the client's packets.
    pub c2s: u32,
}

/// Text that is not a pair of seeds.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected two hexadecimal seeds, the server's first, such as 0x6A98D361,0x1C08CCF5")]
pub struct ParseSeedsError;

impl std::str::FromStr for Seeds {
    type Err = ParseSeedsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seed = |text: &str| text.parse().map(|DataId(seed)| seed).or(Err(ParseSeedsError));
        let (s2c, c2s) = text.split_once(',').ok_or(ParseSeedsError)?;
        Ok(Self { s2c: seed(s2c)?, c2s: seed(c2s)? })
    }
}

/// How many keys may still be generated to skip ahead, so that wild packet numbers cannot make a capture slow.
pub(crate) struct SkipBudget(u64);

impl Default for SkipBudget {
    /// Enough for both directions of a connection that has run for days.
    fn default() -> Self {
        Self(1 << 24)
    }
}

#[derive(Clone)]
pub(crate) struct Keys {
    stream: Isaac,
    recent: [u32; RECENT_KEYS],
    generated: u64,
    /// Where in `recent` the next packet's key should be.
    expected: usize,
}

impl Keys {
    pub(crate) fn new(seed: u32) -> Box<Self> {
        Box::new(Self { stream: Isaac::new(seed), recent: [0; RECENT_KEYS], generated: 0, expected: 0 })
    }

    /// Whether `key` is one that the packet with this number could have.
    #[inline]
    pub(crate) fn verify(&mut self, sequence: u32, key: u32, budget: &mut SkipBudget) -> bool {
        budget.0 += MAX_CHEAP_SKIP;
        let skip = (u64::from(sequence) + LOOK_AHEAD).saturating_sub(self.generated);
        if skip <= MAX_CHEAP_SKIP {
            return self.find(skip, key);
        }
        let Some(left) = budget.0.checked_sub(skip) else { return false };
        budget.0 = left;
        let mut ahead = self.clone();
        let found = ahead.find(skip, key);
        if found {
            *self = ahead;
        }
        found
    }

    fn find(&mut self, skip: u64, key: u32) -> bool {
        for _ in 0..skip {
            self.recent[self.generated as usize % RECENT_KEYS] = self.stream.next_key();
            self.generated += 1;
        }
        let kept = &self.recent[..self.generated.min(RECENT_KEYS as u64) as usize];
        let at = if kept.get(self.expected) == Some(&key) {
            Some(self.expected)
        } else {
            kept.iter().position(|&own| own == key)
        };
        at.map(|at| self.expected = (at + 1) % RECENT_KEYS).is_some()
    }
}
