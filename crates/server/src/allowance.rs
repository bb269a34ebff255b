//! A budget that refills with time.

use std::time::Duration;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Allowance {
    left: f32,
    counted: Duration,
}

impl Allowance {
    pub(crate) fn new(left: f32, now: Duration) -> Self {
        Self { left, counted: now }
    }

    /// What may be spent now.
    pub(crate) fn refill(&mut self, now: Duration, per_second: f32, most: f32) -> f32 {
        self.left = (self.left + now.saturating_sub(self.counted).as_secs_f32() * per_second).min(most);
        self.counted = now;
        self.left
    }

    pub(crate) fn spend(&mut self, amount: f32) {
        self.left -= amount;
    }
}
