//! The server's clock, which runs on between the times that it tells.

use std::time::Duration;

#[derive(Debug, Default)]
pub(crate) struct ServerClock {
    /// The last time that was told, and when that was on the session's clock.
    told: Option<(f64, Duration)>,
}

impl ServerClock {
    pub(crate) fn sync(&mut self, now: Duration, seconds: f64) {
        if seconds.is_finite() && self.told.is_none_or(|(told, _)| told != seconds) {
            self.told = Some((seconds, now));
        }
    }

    pub(crate) fn at(&self, now: Duration) -> Option<f64> {
        self.told.map(|(seconds, then)| seconds + now.saturating_sub(then).as_secs_f64())
    }
}
