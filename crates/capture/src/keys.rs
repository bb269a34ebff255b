//! Verifying keyed checksums as an onlooker, who may join late, miss packets and see some twice.

use arwic_transport::Isaac;
use arwic_wire::DataId;

/// How many recent keys are kept for packets that are sent again.
const KEPT: usize = 1024;
/// Packet n usually has key n - 2, and an earlier one once a packet has taken a number and no key.
const LOOK_AHEAD: u64 = 32;
/// A longer leap may be a damaged number, so it is tried on a copy.
const SHORT_LEAP: u64 = 64;

/// The two seeds of a handshake. Parses from `S2C,C2S` in hexadecimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seeds {
    /// Keys the server's packets. It comes first in ConnectRequest.
    pub s2c: u32,
    /// Keys the client's packets.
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

/// How many keys may still be generated in leaps, so that wild packet numbers cannot make a capture slow.
pub(crate) struct LeapBudget(u64);

impl Default for LeapBudget {
    /// Enough for both directions of a connection that has run for days.
    fn default() -> Self {
        Self(1 << 24)
    }
}

#[derive(Clone)]
pub(crate) struct Keys {
    stream: Isaac,
    recent: [u32; KEPT],
    generated: u64,
    /// Where in `recent` the next packet's key should be.
    expected: usize,
}

impl Keys {
    pub(crate) fn new(seed: u32) -> Box<Self> {
        Box::new(Self { stream: Isaac::new(seed), recent: [0; KEPT], generated: 0, expected: 0 })
    }

    /// Whether `key` is one that the packet with this number could have.
    #[inline]
    pub(crate) fn verify(&mut self, sequence: u32, key: u32, budget: &mut LeapBudget) -> bool {
        budget.0 += SHORT_LEAP;
        let leap = (u64::from(sequence) + LOOK_AHEAD).saturating_sub(self.generated);
        if leap <= SHORT_LEAP {
            return self.find(leap, key);
        }
        let Some(left) = budget.0.checked_sub(leap) else { return false };
        budget.0 = left;
        let mut ahead = self.clone();
        let found = ahead.find(leap, key);
        if found {
            *self = ahead;
        }
        found
    }

    fn find(&mut self, leap: u64, key: u32) -> bool {
        for _ in 0..leap {
            self.recent[self.generated as usize % KEPT] = self.stream.next_key();
            self.generated += 1;
        }
        let kept = &self.recent[..self.generated.min(KEPT as u64) as usize];
        let at = if kept.get(self.expected) == Some(&key) {
            Some(self.expected)
        } else {
            kept.iter().position(|&own| own == key)
        };
        at.map(|at| self.expected = (at + 1) % KEPT).is_some()
    }
}
