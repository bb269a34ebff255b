//! A clock that cuts time into equal steps.

use std::time::Duration;

/// One step of a simulation.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The time at which the step ends.
    pub end: Duration,
    /// Its length.
    pub seconds: f32,
}

/// Cuts time into equal steps, so that a body takes the same path at any frame rate.
///
/// Time that does not fill a step accumulates until it does. After a stall, only the last `max_catch_up` is
/// simulated, so one slow frame cannot cause ever slower ones. The clock is not borrowed between steps, so it can
/// be a field of whatever it steps.
///
/// ```
/// use arwic_motion::FixedStep;
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut clock = FixedStep::new(ms(50), ms(5000), ms(0));
/// let mut ends = Vec::new();
/// while let Some(step) = clock.next_step(ms(120)) {
///     ends.push(step.end);
/// }
/// assert_eq!(ends, [ms(50), ms(100)]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FixedStep {
    step: Duration,
    max_catch_up: Duration,
    time: Duration,
}

impl FixedStep {
    /// A clock at the time `start`. A step lasts at least a millisecond, and at least one step is caught up.
    pub fn new(step: Duration, max_catch_up: Duration, start: Duration) -> Self {
        let step = step.max(Duration::from_millis(1));
        Self { step, max_catch_up: max_catch_up.max(step), time: start }
    }

    /// The time that the simulation has reached: the end of the last step.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Sets the time without simulating what lies between, as after a teleport.
    pub fn skip_to(&mut self, now: Duration) {
        self.time = now;
    }

    /// Takes the next whole step, if it ends by `now`.
    pub fn next_step(&mut self, now: Duration) -> Option<Step> {
        (self.catch_up(now) >= self.step).then(|| self.take(self.step))
    }

    /// Takes the next whole step, or else a shorter one that ends at `now`.
    ///
    /// Use it for a body that must be up to date after every call, because it is drawn with no interpolation.
    pub fn next_step_or_remainder(&mut self, now: Duration) -> Option<Step> {
        let length = self.catch_up(now).min(self.step);
        (!length.is_zero()).then(|| self.take(length))
    }

    /// Drops the time that is too old to catch up on, and returns how much is left to simulate.
    fn catch_up(&mut self, now: Duration) -> Duration {
        self.time = self.time.max(now.saturating_sub(self.max_catch_up));
        now.saturating_sub(self.time)
    }

    fn take(&mut self, length: Duration) -> Step {
        self.time += length;
        Step { end: self.time, seconds: length.as_secs_f32() }
    }
}
