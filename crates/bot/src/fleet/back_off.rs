//! How long to stay away after a lost or refused login, and when to stay away for good.

use std::time::{Duration, Instant};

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

/// An account is taken back this often from someone else who logs in with it, within [`CONTEST`].
const MAX_TAKEN_BACK: usize = 2;
const CONTEST: Duration = Duration::from_secs(600);

/// The recent times at which another login ended ours. Without a limit, two fleets would displace each other for ever.
#[derive(Debug, Default)]
pub(super) struct Displacements(Vec<Instant>);

impl Displacements {
    /// Counts one more.
    pub(super) fn is_one_too_many(&mut self, now: Instant) -> bool {
        self.0.retain(|earlier| now - *earlier < CONTEST);
        self.0.push(now);
        self.0.len() > MAX_TAKEN_BACK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_displacement_in_ten_minutes_is_one_too_many() {
        let (mut displacements, start) = (Displacements::default(), Instant::now());
        let verdicts = [0, 5, 11, 16, 17]
            .map(|minute| displacements.is_one_too_many(start + Duration::from_secs(60 * minute)));
        assert_eq!(verdicts, [false, false, false, false, true]);
    }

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
