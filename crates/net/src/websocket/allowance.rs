//! A rate limit that allows a burst.

use std::time::Duration;

pub(super) struct Allowance {
    each: Duration,
    burst: Duration,
    /// When all that has been taken will have grown back.
    full_at: Duration,
}

impl Allowance {
    pub(super) fn new((at_once, a_second): (u32, u32)) -> Self {
        let each = Duration::from_secs(1) / a_second;
        Self { each, burst: each * at_once, full_at: Duration::ZERO }
    }

    /// Takes `amount` if that much is left.
    pub(super) fn take(&mut self, now: Duration, amount: u32) -> bool {
        let full_at = self.full_at.max(now) + self.each * amount;
        let allowed = full_at <= now + self.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }

    pub(super) fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now
    }
}
