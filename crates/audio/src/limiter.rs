//! Keeps the mix from clipping when many sounds come at once.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The largest sample that passes, which is 1 dB below full scale.
const CEILING: f32 = 0.89;
/// How many frames the sound is held back, so that the gain can fall smoothly before a peak comes out.
const LOOK_AHEAD: usize = 64;
/// The seconds in which the gain would return from nothing to full.
const RELEASE_SECONDS: f32 = 0.5;

/// Turns the whole mix down for as long as it would pass the ceiling. Anything quieter is left as it is.
pub(crate) struct Limiter {
    delayed: [Frame; LOOK_AHEAD],
    /// Where the oldest frame is.
    cursor: usize,
    gain: f32,
    /// The gain that the loudest of the delayed frames needs, and how far the gain falls towards it each frame.
    target: f32,
    fall: f32,
    /// The frames until the last that was too loud has come out.
    hold: usize,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        Self { delayed: [Frame::ZERO; LOOK_AHEAD], cursor: 0, gain: 1.0, target: 1.0, fall: 0.0, hold: 0 }
    }

    fn follow(&mut self, peak: f32, rise: f32) {
        // The gain may rise while a frame is delayed, so the frame is judged by the most that it could become.
        let needed = CEILING / peak;
        if needed < (self.gain + rise * LOOK_AHEAD as f32).min(1.0) {
            self.target = self.target.min(needed);
            self.fall = self.fall.max((self.gain - needed) / LOOK_AHEAD as f32);
            self.hold = LOOK_AHEAD + 1;
        }
        if self.hold > 0 {
            self.hold -= 1;
            self.gain = (self.gain - self.fall).max(self.target).min(self.gain);
        } else {
            self.gain = (self.gain + rise).min(1.0);
            self.target = self.gain;
            self.fall = 0.0;
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], frame_seconds: f64, _: &Info) {
        let rise = frame_seconds as f32 / RELEASE_SECONDS;
        for frame in frames {
            self.follow(frame.left.abs().max(frame.right.abs()), rise);
            *frame = std::mem::replace(&mut self.delayed[self.cursor], *frame) * self.gain;
            self.cursor = (self.cursor + 1) % LOOK_AHEAD;
        }
    }
}
