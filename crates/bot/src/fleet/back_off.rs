//! How long to stay away after a lost or refused login.

use std::time::Duration;

/// ACE keeps an account's old connection for 2 s after refusing a new one.
const FIRST: Duration = Duration::from_millis(2500);
const LONGEST: Duration = Duration::from_secs(240);
/// Staying in the world this long resets the back-off.
const STEADY: Duration = Duration::from_secs(60);

/// Doubles each time, with up to a quarter more by chance, so that fleets do not come back together.
#[derive(Debug, Default)]
pub(super) struct BackOff {
    last: Duration,
}

impl BackOff {
    /// The wait after an attempt that was in the world for `stayed`.
    pub(super) fn next(&mut self, stayed: Duration) -> Duration {
        self.last = if stayed >= STEADY { FIRST } else { (self.last * 2).clamp(FIRST, LONGEST) };
        self.last.mul_f64(1.0 + fastrand::f64() / 4.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_a_ceiling_and_start_over_after_a_steady_visit() {
        let mut back_off = BackOff::default();
        let stays = [0, 0, 59, 0, 0, 0, 0, 0, 0, 60, 0];
        for (stayed, least) in stays.into_iter().zip([2.5, 5., 10., 20., 40., 80., 160., 240., 240., 2.5, 5.])
        {
            let wait = back_off.next(Duration::from_secs(stayed)).as_secs_f64();
            assert!((least..=least * 1.25).contains(&wait), "{wait} for {least}");
        }
    }
}
