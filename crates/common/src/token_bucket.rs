//! The rate limiter.

use std::time::Duration;

/// A bucket counts in billionths of a token. Nanoseconds times a whole rate is then a whole number, which an `f64`
/// holds exactly up to nine million tokens, so a peer that keeps exactly to its limit is never refused by rounding.
const PARTS: f64 = 1e9;

/// How fast a [`TokenBucket`] refills, and how much it holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rate {
    per_second: f64,
    /// In billionths of a token.
    capacity: f64,
}

impl Rate {
    /// `per_second` tokens come back each second, and at most `burst` can be saved up.
    pub const fn new(per_second: f64, burst: f64) -> Self {
        Self { per_second, capacity: burst * PARTS }
    }
}

/// A rate limit that allows a burst. A token is whatever the caller counts: a packet, a byte, a metre.
///
/// The caller passes the time and the [`Rate`], so the rate may change between calls. It then applies to all the
/// time since the last refill.
///
/// ```
/// use arwic_common::{Rate, TokenBucket};
/// use std::time::Duration;
///
/// const LOGINS: Rate = Rate::new(2.0, 1.0);
/// let mut bucket = TokenBucket::full();
/// assert!(bucket.try_take(Duration::ZERO, LOGINS, 1.0));
/// assert!(!bucket.try_take(Duration::from_millis(499), LOGINS, 1.0));
/// assert!(bucket.try_take(Duration::from_millis(500), LOGINS, 1.0));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct TokenBucket {
    /// In billionths of a token. It is negative while the bucket is in debt.
    level: f64,
    refilled_at: Duration,
}

impl Default for TokenBucket {
    fn default() -> Self {
        Self::full()
    }
}

impl TokenBucket {
    /// A bucket that starts with the whole burst of whichever rate it is first used with.
    pub const fn full() -> Self {
        Self { level: f64::INFINITY, refilled_at: Duration::ZERO }
    }

    /// A bucket that holds `tokens` at `now`.
    pub const fn with_tokens(tokens: f64, now: Duration) -> Self {
        Self { level: tokens * PARTS, refilled_at: now }
    }

    /// Takes `tokens` if there are that many. A refusal costs nothing.
    #[inline]
    #[must_use]
    pub fn try_take(&mut self, now: Duration, rate: Rate, tokens: f64) -> bool {
        self.refill(now, rate);
        let has_enough = self.level >= tokens * PARTS;
        if has_enough {
            self.spend(tokens);
        }
        has_enough
    }

    /// Adds the tokens earned up to `now`, and returns how many there are. The number is negative in debt.
    #[inline]
    pub fn refill(&mut self, now: Duration, rate: Rate) -> f64 {
        self.level = self.level_at(now, rate);
        self.refilled_at = self.refilled_at.max(now);
        self.level / PARTS
    }

    /// Takes `tokens` after a [`refill`](Self::refill), for work whose cost is known only once it is done. Taking
    /// more than there is leaves a debt that later refills pay off.
    #[inline]
    pub fn spend(&mut self, tokens: f64) {
        self.level -= tokens * PARTS;
    }

    /// Whether all that was taken has come back, so that the bucket can be dropped and later made anew.
    pub fn is_full(&self, now: Duration, rate: Rate) -> bool {
        self.level_at(now, rate) >= rate.capacity
    }

    #[inline]
    fn level_at(&self, now: Duration, rate: Rate) -> f64 {
        let elapsed = now.saturating_sub(self.refilled_at);
        let nanoseconds = elapsed.as_secs() as f64 * 1e9 + f64::from(elapsed.subsec_nanos());
        (self.level + nanoseconds * rate.per_second).min(rate.capacity)
    }
}
